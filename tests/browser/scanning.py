"""Finding every form and order button in the templates."""

import re
from collections import Counter

from tests.server import ROOT

_TEMPLATES = ROOT / "templates"
_TAG = re.compile(r"<(\w+)((?:\{%.*?%\}|[^>])*)>", re.DOTALL)
_ACTS = re.compile(r"hx-post=|formaction=|data-(?:order|offer|policy|concede|pace)=")
_ORDER_BUTTONS = re.compile(r'\sid="(?:confirm|undo)"')  # which scripts know by their ids
# What tells one control from the others of its template: the first of these that it has.
_NAMES = (
    r"""(?:action|hx-post)="\{(?:% url |\{ url\()'([\w:-]+)'""",
    r'\sname="([a-z-]*[a-z])',
    r'\s(?:id|data-kind|data-pace)="([a-z-]*[a-z])',
    r"data-(order|offer|policy|concede)=",
)


def controls_in(text):
    """Names each one. Those that would share a name are numbered from the second."""
    seen = Counter()
    for tag, attributes in _TAG.findall(text):
        if (
            tag == "form"
            or _ACTS.search(attributes)
            or (tag == "button" and _ORDER_BUTTONS.search(attributes))
        ):
            name = next((found[1] for each in _NAMES if (found := re.search(each, attributes))), tag)
            seen[name] += 1
            yield name if seen[name] == 1 else f"{name} {seen[name]}"
    if re.search(r"\{% extends .*account/form.html", text):
        yield "form"


def every_control():
    return {
        f"{path.relative_to(_TEMPLATES).with_suffix('').as_posix()}: {name}"
        for path in _TEMPLATES.rglob("*.html")
        for name in controls_in(path.read_text(encoding="utf-8"))
    }
