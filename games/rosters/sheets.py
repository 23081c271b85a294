"""A roster laid out for reading. Every number on it comes from the referee."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import astuple, replace

from rules.armies.legality import Fault, allowance_of, faults, nonsense_in
from rules.armies.muster import muster
from rules.armies.roster import Roster, RosterUnit, cost
from rules.items import Item
from rules.magic.items.hoard import item_named
from rules.names import Side
from rules.parts import NO_SAVE, Part, Role
from rules.units import Category, Duty, Unit

_HEADINGS = {
    Category.CHARACTER: "Characters",
    Category.REGIMENT: "Regiments",
    Category.MONSTER: "Monsters",
    Category.MACHINE: "War machines",
}
_COMMAND = {Duty.STANDARD: "standard bearer", Duty.MUSICIAN: "musician"}


class ProfileRow(NamedTuple):
    name: str
    number: int  # 0 for a steed
    profile: tuple[float, ...]
    save: str


class Line(NamedTuple):
    unit: Unit
    points: float  # with its magic items
    rows: list[ProfileRow]
    equipment: list[str]
    items: list[Item]
    champion_items: list[Item]
    company: str  # whom it starts with
    note: str  # where its entry departs from the book


class Section(NamedTuple):
    heading: str
    lines: list[Line]

    @property
    def points(self) -> float:
        return sum(line.points for line in self.lines)


class Sheet(NamedTuple):
    sections: list[Section]
    faults: list[Fault]
    keeps_secrets: bool = False

    @property
    def points(self) -> float:
        return sum(section.points for section in self.sections)

    @property
    def models(self) -> int:
        return sum(line.unit.strength for section in self.sections for line in section.lines)


def sheet_of(roster: Roster) -> Sheet:
    return Sheet(_sections(roster), faults(roster))


def public_sheet_of(roster: Roster) -> Sheet:
    """MAG-62, SKV-11: with no trace of magic items or assassins, not even in the points or the faults."""
    lines = (replace(line, items=(), champion_items=()) for line in roster.units)
    shown = tuple(line for line in lines if _makes_sense(line) and not line.listed.hidden)
    vague = [Fault("", "It does not keep to its army list.")] if faults(roster) else []
    return Sheet(_sections(replace(roster, units=shown)), vague, keeps_secrets=True)


def _sections(roster: Roster) -> list[Section]:
    # The sheet's faults say why any line is left out.
    roster = replace(roster, units=tuple(filter(_makes_sense, roster.units)))
    sections = (
        Section(
            heading, [_line(roster, line) for line in roster.units if allowance_of(roster, line) is category]
        )
        for category, heading in _HEADINGS.items()
    )
    return [section for section in sections if section.lines]


def _makes_sense(line: RosterUnit) -> bool:
    return nonsense_in(line) is None


def _line(roster: Roster, line: RosterUnit) -> Line:
    unit = muster(line, Side.SOUTH)
    parts = Counter(model.part for model in unit.models)
    rows = [ProfileRow(part.name, number, _profile(part), _save(part)) for part, number in parts.items()]
    steeds = dict.fromkeys(part.steed for part in parts if part.steed)
    rows += [ProfileRow(steed.name.capitalize(), 0, astuple(steed.profile), "") for steed in steeds]
    kit = [
        *(f"level {part.level} wizard" for part in parts if part.level),
        *(weapon.name for part in parts for weapon in part.weapons),
        *(armour.replace("-", " ") for part in parts for armour in part.armour),
        *(name for duty, name in _COMMAND.items() if any(model.duty is duty for model in unit.models)),
    ]
    return Line(
        unit,
        cost(line, roster.units),
        rows,
        list(dict.fromkeys(kit)),
        [item_named(slug) for slug in line.items],
        [item_named(slug) for slug in line.champion_items],
        _company(line, roster.line(line.attached_to)),
        line.listed.note,
    )


def _company(line: RosterUnit, host: RosterUnit | None) -> str:
    if not host:
        return ""
    if host.listed.is_single:
        return f"Rides the {host.title}."
    if line.listed.state_troops:
        return f"A detachment of the {host.title}."
    return f"{'Hidden among' if line.listed.hidden else 'With'} the {host.title}."


def _profile(part: Part) -> tuple[float, ...]:
    """A fitting, such as a bell, has no Wounds that could run out."""
    return astuple(replace(part.profile, w=0) if part.role is Role.FITTING else part.profile)


def _save(part: Part) -> str:
    need = part.save().value
    return f"{need}+" if need < NO_SAVE else ""
