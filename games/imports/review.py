"""What the review page shows of a reading."""

from typing import NamedTuple

from django.conf import settings
from msgspec.structs import replace

from games.rosters.edits import new_id
from games.rosters.models import LONGEST_NAME
from rules.armies.reading.findings import LEAVE_OUT, Answers, Line, Reading
from rules.armies.reading.lists import read
from rules.armies.reading.report import options_of
from rules.armies.roster import Roster, RosterUnit, cost, packmasters_in
from rules.names import counted
from rules.refusal import Refusal

_OWN_FIELDS = 7  # of the page: its token, list, name, limit, two for the army, and the button
_SKETCH_FIELDS = 3  # of a home-made line: its kind, profile and points


class Shown(NamedTuple):
    title: str
    details: str


class Row(NamedTuple):
    line: Line
    units: list[Shown]
    points: float | None

    @property
    def differs(self) -> bool:
        return None not in (self.points, self.line.written.points) and self.points != self.line.written.points

    @property
    def state(self) -> str:
        if self.line.is_open:
            return "open"
        if self.line.what and self.line.what.answer == LEAVE_OUT:
            return "left-out"
        has_doubts = self.line.notes or any(not question.answer for question in self.line.questions)
        return "doubtful" if has_doubts else "read"


def read_for_review(source: str, army: str | None = None, answers: Answers | None = None) -> Reading:
    """Refused if its page would send back more fields than Django accepts."""
    reading = read(source, army, answers)
    fields = sum(
        bool(line.what) + _SKETCH_FIELDS * bool(line.sketch) + len(line.questions) for line in reading.lines
    )
    if fields + _OWN_FIELDS > settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:
        raise Refusal("", "This list has too many home-made or unknown lines to check at once. Shorten it.")
    return reading


def rows_of(reading: Reading) -> list[Row]:
    roster = reading.roster
    return [
        Row(
            line,
            [_shown(unit, roster) for unit in line.units],
            sum(cost(unit, roster.units) for unit in line.units) if line.units else None,
        )
        for line in reading.lines
    ]


def _shown(unit: RosterUnit, roster: Roster) -> Shown:
    entry, masters, details = unit.listed, packmasters_in(unit), options_of(unit)
    title = entry.name if entry.is_single else f"{unit.models - masters} {entry.name}"
    if entry.pack:
        details.insert(0, counted(masters, entry.pack.name))
    if host := roster.line(unit.attached_to):
        details.append(f"with {host.title}")
    return Shown(f"{title} “{unit.name}”" if unit.name else title, ", ".join(details))


def as_saved(reading: Reading, name: str, points: int) -> Roster:
    units = tuple(replace(unit, name=unit.name[:LONGEST_NAME]) for unit in reading.units)
    roster = replace(reading.roster, name=name, points=points, units=units)
    # The reader's ids count the list's lines. In a battle's page, a gap among them would betray an assassin.
    return roster if reading.exported else roster.with_ids(new_id() for _ in units)
