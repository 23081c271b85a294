"""Draws a unit's label: its name, who is with it, and badges for its state and for the effects on it."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from django.utils.safestring import SafeString
from msgspec import Struct

from games.table.drawing.emblems import Emblem, emblem, emblem_of
from games.table.drawing.svg import Attribute, classes, joined, moved_to, tag
from rules.analysis.advice.cards import headcount
from rules.chapters.magic.spells.catalogue import spell_named
from rules.model.magic import InPlay
from rules.model.units import Unit
from rules.names import Side, UnitId

_SPELLED_OUT = ("engaged", "charging", "fleeing", "abandoned")  # the states whose badges bear a word
_NAME_WIDTH, _COMPANY_WIDTH = 14, 20  # characters
_LINE, _BADGE = 11, 13  # pixels


class Label(Struct, frozen=True):
    unit: UnitId
    side: Side
    state: str
    emblem: Emblem
    name: str
    count: str
    company: tuple[str, ...]  # its mount, the characters with it, and whatever it pushes
    effects: tuple[str, ...]
    is_delayed: bool


def label_of(unit: Unit, state: str, guests: dict[UnitId, str], spells: Sequence[InPlay]) -> Label:
    """Returns a unit's label. `guests` has the names of the other units that stand in it."""
    bodies = {unit.body.home} if unit.body else set()
    rider = unit.rider.home if unit.rider and unit.id in bodies else ""
    company = [name if home in bodies else f"★ {name}" for home, name in guests.items() if home != rider]
    heads = headcount(unit)
    return Label(
        unit.id,
        unit.side,
        state,
        emblem_of(unit),
        name=guests.get(rider, unit.name),
        count=(f"{heads} crew" if unit.machine else str(heads)) if heads else "",
        company=(*[f"on {unit.name}"] * (rider in guests), *company),
        effects=(*(effect.title for effect in unit.effects), *(spell_named(s.spell).name for s in spells)),
        is_delayed=bool(unit.delay),
    )


def label(drawn: Label, **more: Attribute) -> SafeString:
    """Draws a label at its unit's emblem. Only the browser knows its size, and so where beside the unit it fits."""
    *first, last = _wrapped(drawn.name, _NAME_WIDTH, 3)
    name = [*first, joined([last, tag("tspan", f" · {drawn.count}") if drawn.count else ""])]
    company = [row for each in drawn.company for row in _wrapped(each, _COMPANY_WIDTH, 2)]
    parts = {
        "state": [_badge(drawn.state, drawn.state)] if drawn.state in _SPELLED_OUT else [],
        "naming": _rows(name, 1),
        "company": _rows(company, 1 + len(name)),
        "badges": [_badge(*badge, x=_BADGE * n or None) for n, badge in enumerate(_small_badges(drawn))],
    }
    box = tag("g", *(tag("g", *inside, class_=part) for part, inside in parts.items() if inside))
    return tag(
        "g",
        emblem(drawn.emblem, is_fighting=drawn.state == "engaged"),
        tag("g", tag("path"), box, class_="pinned"),
        id=f"label-{drawn.unit}",
        class_=classes("label", drawn.side, drawn.state),
        transform=moved_to(drawn.emblem.at),
        **more,
    )


def _wrapped(text: str, width: int, most: int) -> list[str]:
    return [text] if len(text) <= width else wrap(text, width, max_lines=most, placeholder="…") or [""]


def _rows(rows: Sequence[str], first: int) -> list[SafeString]:
    return [tag("text", row, y=_LINE * n) for n, row in enumerate(rows, first)]


def _small_badges(drawn: Label) -> Iterator[tuple[str, str]]:
    """Yields each badge's piece of art and its title."""
    if drawn.state and drawn.state not in _SPELLED_OUT:
        yield drawn.state, drawn.state
    if drawn.is_delayed:
        yield "delayed", "Delayed"
    yield from (("effect", title) for title in drawn.effects)


def _badge(piece: str, title: str, x: int | None = None) -> SafeString:
    return tag("use", tag("title", title), href=f"#art-badge-{piece}", x=x)
