"""What a player is shown of an army that he is asked to accept: its faults and its home-made units, no more."""

from collections import Counter
from typing import Any, NamedTuple

from django import template
from msgspec.structs import astuple, replace

from rules.armies.disclosure import open_faults, without_secrets
from rules.armies.home_made import RACES, HomeMade, equipment_for, rules_for
from rules.armies.muster import muster
from rules.armies.roster import Roster, RosterUnit, cost
from rules.geometry.points import MM
from rules.names import Side
from rules.parts import NO_SAVE, Part

register = template.Library()


class Row(NamedTuple):
    name: str
    profile: list[str]
    save: str = ""


class Design(NamedTuple):
    line: RosterUnit
    points: str
    rows: list[Row]
    facts: list[str]


@register.simple_tag
def departures(roster: Roster) -> dict[str, Any]:
    """Empty for a legal army of listed units."""
    faults, shown = open_faults(roster), without_secrets(roster)
    designs = [_design(line, line.home_made) for line in shown.units if line.home_made]
    return {"faults": faults, "designs": designs} if faults or designs else {}


def _design(line: RosterUnit, design: HomeMade) -> Design:
    parts = Counter(replace(model.part, berth=None) for model in muster(line, Side.SOUTH).models)
    rows = [_row(part, number) for part, number in parts.items()]
    first = next(iter(parts))
    if first.steed:
        rows.append(Row(first.steed.name.capitalize(), _figures(astuple(first.steed.profile))))
    width, depth = (round(side / MM) for side in first.base)
    facts = [
        *([f"Level {design.level} wizard"] if design.level else []),
        *(equipment_for(design.kind)[piece] for piece in design.equipment),
        *(option.replace("-", " ").capitalize() for option in line.options),
        *(rules_for(design.kind)[rule] for rule in design.rules),
        *([RACES[design.race]] if design.race else []),
        f"Base {width} by {depth} mm",
    ]
    return Design(line, f"{cost(line):g}", rows, facts)


def _row(part: Part, number: int) -> Row:
    need = part.save().value
    name = f"{number} x {part.name}" if number > 1 else part.name
    return Row(name, _figures(astuple(part.profile)), f"{need}+" if need < NO_SAVE else "")


def _figures(profile: tuple[float, ...]) -> list[str]:
    return [f"{value:g}" if value else "-" for value in profile]
