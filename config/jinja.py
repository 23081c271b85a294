"""Sets up Jinja for the templates in `templates/live`, which orders wait on. It is far quicker than Django's own."""

import re
from typing import Any

from django.template import defaultfilters
from django.urls import reverse
from jinja2 import Environment
from jinja2.ext import Extension
from msgspec.structs import astuple

from games.battles.mapping import as_text
from games.campaigns.templatetags.campaigns import campaign_of
from games.table.drawing.marks import marks
from games.table.odds import split_at_odds

_LINE_OF_ONE_TAG = re.compile(r"^(\{%[^%]*%\}|\{#.*#\})\n", re.MULTILINE)
_INDENTATION = re.compile(r"^\s+", re.MULTILINE)


class _Compact(Extension):
    """Puts a template on one line as it is compiled, so that no indentation is sent."""

    def preprocess(self, source: str, *_: object, **__: object) -> str:
        return _LINE_OF_ONE_TAG.sub(r"\1", _INDENTATION.sub("", source)).replace("\n", " ").strip()


def environment(**options: Any) -> Environment:
    jinja = Environment(**options, extensions=[_Compact])
    jinja.globals.update(url=lambda name, *args: reverse(name, args=args), campaign_of=campaign_of)
    jinja.filters.update(as_json=as_text, characteristics=astuple, marks=marks, split_at_odds=split_at_odds)
    for name in ("capfirst", "date", "floatformat", "pluralize"):
        jinja.filters[name] = getattr(defaultfilters, name)
    return jinja
