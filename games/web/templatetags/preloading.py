"""A tag that names a script's imports in the page, or the browser would find them one round trip after another."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^import [^"]*"(\.[^"]+)"', re.MULTILINE)


@register.simple_tag
def preload_imports(script: str) -> SafeString:
    return format_html_join(
        "", '<link rel="modulepreload" href="{}">', ([static(name)] for name in _modules(script))
    )


@cache
def _modules(script: str) -> list[str]:
    """Returns a module, and all that it imports directly or through others."""
    found = [script]
    for name in found:
        for path in _IMPORT.findall(Path(str(finders.find(name))).read_text("utf-8")):
            if (imported := posixpath.normpath(posixpath.join(posixpath.dirname(name), path))) not in found:
                found.append(imported)
    return found
