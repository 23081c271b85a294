"""Writes the HTML of live pages, from the Jinja templates in `templates/live`."""

from collections.abc import Mapping
from functools import cache

from django.template import engines
from django.utils.safestring import SafeString
from jinja2 import Template

from games.table.drawing.svg import tag


def fragment(name: str, context: Mapping[str, object]) -> SafeString:
    return SafeString(_template(name).render(context).strip())


def macro(template: str, name: str, *arguments: object) -> SafeString:
    """Calls one of a template's macros, which writes a small piece several times faster than a template does."""
    return SafeString(getattr(_template(template).module, name)(*arguments))


def into(target: str, content: str, swap: str = "innerHTML") -> SafeString:
    """Wraps content for htmx to swap into the element with this id."""
    return tag("div", content, id=target, hx_swap_oob=swap)


def into_layer(target: str, content: str, swap: str = "innerHTML") -> SafeString:
    """Wraps a drawing to be swapped into a layer of the table. The caller puts it in an `svg`, or it parses as HTML."""
    return tag("g", content, id=target, hx_swap_oob=swap)


def into_svg(target: str, content: str, swap: str = "innerHTML") -> SafeString:
    return tag("svg", into_layer(target, content, swap))


@cache
def _template(name: str) -> Template:
    template: Template = engines["jinja2"].env.get_template(f"{name}.html")  # type: ignore[attr-defined]
    return template
