"""Writes and reads a battle's past. Each log entry has a patch from the version before, so no rule is run.

A version's data has its ground, position, question and open step, as in the battle's row, and its units by their ids.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import Raw, json

from games.battles import mapping
from games.battles.models import LARGE_COLUMNS, Battle, LogEntry
from rules import saving
from rules.model.units import Unit
from rules.names import Phase, Side, UnitId
from rules.referee import State
from rules.utils import patches

_STRIDE = 50  # one entry in so many is whole, so that no version costs more than that to open


class Checkpoint(NamedTuple):
    version: int
    turn: int
    active: Side
    phase: Phase


def is_whole(version: int) -> bool:
    return version % _STRIDE == 1


def patch_for(
    battle: Battle,
    before: Mapping[UnitId, Unit] | None,
    columns: Mapping[str, Any],
    after: Mapping[UnitId, Unit],
) -> str:
    """Returns the patch from a battle's row and the units `before`, to new columns and the units `after`.

    With no units before, the patch is whole.
    """
    old = {name: Raw(getattr(battle, name)) for name in LARGE_COLUMNS}
    new = old | {name: Raw(columns[name]) for name in LARGE_COLUMNS if name in columns}
    was = {} if before is None else old | {"units": dict(saving.units_to_data(before, like=after))}
    now = new | {"units": dict(saving.units_to_data(after, like=before or {}))}
    return mapping.as_text(patches.diff(Raw(json.encode(was)), Raw(json.encode(now))))


def units_after(units: Mapping[UnitId, Unit], entry: LogEntry) -> dict[UnitId, Unit]:
    """Applies an entry of the present format to the units before it. One that has not changed is the same object."""
    patch = json.decode(entry.changes).get("units", {})
    changed = patches.keys_in(patch)
    before = {key: saving.unit_to_data(unit) if key in changed else unit for key, unit in units.items()}
    return {
        key: saving.UNIT.read(unit, entry.format) if key in changed else unit
        for key, unit in patches.patched(before, patch).items()
    }


def state_at(battle: Battle, version: int) -> State:
    """Returns a battle's state at a version. Versions run from 1 to the battle's own."""
    first = version - (version - 1) % _STRIDE
    entries = battle.log.filter(version__range=(first, version)).order_by("version")
    data: saving.Data = {}
    reached = None
    for reached, format_number, changes in entries.values_list("version", "format", "changes").iterator(10):  # noqa: B007
        data = patches.patched(data, json.decode(changes))
    if reached != version:
        raise LogEntry.DoesNotExist
    units = (saving.UNIT.read(unit, format_number) for unit in data["units"].values())
    return mapping.state_from(data, format_number, saving.TABLE.read(data["ground"], format_number), units)


def deadline_at(battle: Battle, version: int) -> timedelta | None:
    return battle.log.values_list("deadline", flat=True).get(version=version)


def states(battle: Battle) -> Iterator[tuple[LogEntry, State]]:
    """Yields every version in turn, those that were taken back too. A unit that has not changed is the same object."""
    data: saving.Data = {"units": {}}
    units: dict[UnitId, Unit] = {}
    for entry in battle.log.order_by("version").iterator(chunk_size=100):
        was, data = data, patches.patched(data, json.decode(entry.changes))
        if data["ground"] is not was.get("ground"):
            table = saving.TABLE.read(data["ground"], entry.format)
        units = {
            key: units[key] if unit is was["units"].get(key) else saving.UNIT.read(unit, entry.format)
            for key, unit in data["units"].items()
        }
        yield entry, mapping.state_from(data, entry.format, table, units.values())


def checkpoints(battle: Battle) -> list[Checkpoint]:
    """Returns the versions that led to the present one, oldest first: not those that were undone or rewound."""
    columns = ("restores", "version", "turn", "active", "phase")
    wanted, found = battle.version, []
    for restores, version, turn, active, phase in battle.log.order_by("-version").values_list(*columns):
        if version == wanted:
            wanted = restores or version - 1
            if not restores:
                found.append(Checkpoint(version, turn, Side(active), Phase(phase)))
    return found[::-1]


def phase_at(turn: int, active: str, phase: str) -> tuple[int, str, str]:
    """Identifies one phase of a battle. Deployment is one, though the sides alternate."""
    return turn, active if turn else "", phase


def phase_starts(passed: Iterable[Checkpoint]) -> list[Checkpoint]:
    """Returns the first question of each phase in which anything was asked."""
    phases = groupby(passed, key=lambda each: phase_at(each.turn, each.active, each.phase))
    return [next(group) for _, group in phases]


def standing_versions(battle: Battle) -> set[int]:
    """Returns the versions that have not been undone or rewound."""
    return {checkpoint.version for checkpoint in checkpoints(battle)}
