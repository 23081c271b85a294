"""A roster laid out for reading. Every number on it comes from the referee."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import astuple, replace

from rules.armies.catalogue import look_up
from rules.armies.legality import Fault, faults
from rules.armies.muster import muster
from rules.armies.roster import Roster, RosterUnit
from rules.names import Side
from rules.parts import NO_SAVE, Part, Role
from rules.refusal import Refusal
from rules.units import Category, Duty, Unit

_HEADINGS = {
    Category.CHARACTER: "Characters",
    Category.REGIMENT: "Regiments",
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
    rows: list[ProfileRow]
    equipment: list[str]
    host: str  # the regiment that it starts with
    note: str  # where its entry departs from the book


class Section(NamedTuple):
    heading: str
    lines: list[Line]

    @property
    def points(self) -> float:
        return sum(line.unit.cost for line in self.lines)


class Sheet(NamedTuple):
    sections: list[Section]
    faults: list[Fault]

    @property
    def points(self) -> float:
        return sum(section.points for section in self.sections)

    @property
    def models(self) -> int:
        return sum(line.unit.strength for section in self.sections for line in section.lines)


def sheet_of(roster: Roster) -> Sheet:
    units = {line.id: unit for line in roster.units if (unit := _mustered(line))}
    sections = [
        Section(heading, [_line(unit, units) for unit in units.values() if unit.category is category])
        for category, heading in _HEADINGS.items()
    ]
    return Sheet([section for section in sections if section.lines], faults(roster))


def _mustered(line: RosterUnit) -> Unit | None:
    try:
        return muster(line, Side.SOUTH)
    except Refusal:
        return None  # the sheet's faults say why


def _line(unit: Unit, units: dict[str, Unit]) -> Line:
    parts = Counter(model.part for model in unit.models)
    rows = [ProfileRow(part.name, number, _profile(part), _save(part)) for part, number in parts.items()]
    steeds = dict.fromkeys(part.steed for part in parts if part.steed)
    rows += [ProfileRow(steed.name.capitalize(), 0, astuple(steed.profile), "") for steed in steeds]
    kit = [
        *(weapon.name for part in parts for weapon in part.weapons),
        *(armour.replace("-", " ") for part in parts for armour in part.armour),
        *(name for duty, name in _COMMAND.items() if any(model.duty is duty for model in unit.models)),
    ]
    host = units.get(unit.attached_to or "")
    return Line(unit, rows, list(dict.fromkeys(kit)), host.name if host else "", look_up(unit.entry)[1].note)


def _profile(part: Part) -> tuple[float, ...]:
    """A fitting, such as a bell, has no Wounds that could run out."""
    return astuple(replace(part.profile, w=0) if part.role is Role.FITTING else part.profile)


def _save(part: Part) -> str:
    need = part.save().value
    return f"{need}+" if need < NO_SAVE else ""
