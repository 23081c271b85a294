"""Caches each battle's latest version in memory, and brings it up to date from the database when it is stale."""

from copy import copy
from functools import reduce
from typing import NamedTuple

from django.db import transaction

from games.battles import history, mapping
from games.battles.models import LARGE_COLUMNS, Battle, LogEntry
from rules.engine.formats.documents import FORMAT
from rules.referee import State
from rules.utils.caching import MB, Cache

MOST_BEHIND = 10  # log entries; when the cache is further behind, the rows are quicker to read


class Latest(NamedTuple):
    battle: Battle  # its row as this process last saw it, which must be copied to be changed
    state: State
    entry: LogEntry | None  # which led to it, if this process has that at hand


_latest: Cache[Latest] = Cache(256 * MB)


def cached(key: str) -> Latest | None:
    """Returns the latest version that this process knows of. Another process may have written a newer one."""
    return _latest.get(key)


def state_of(battle: Battle) -> State:
    """Returns a battle's present state.

    If its rows must be read, `battle` is first brought up to date, so that the two always agree.
    """
    return latest_of(battle).state


def latest_of(battle: Battle) -> Latest:
    """Returns a battle's present state as `state_of` does, with the row and any log entry that is at hand."""
    known = _latest.get(battle.key)
    if known and known.battle.revision == battle.revision:
        behind = battle.version - known.battle.version
        if not behind:
            return known._replace(battle=battle)
        if 0 < behind <= MOST_BEHIND and known.battle.format == FORMAT and not battle.get_deferred_fields():
            entries = battle.entries_since(known.battle.version)
            if len(entries) == behind:  # or else it has just been deleted
                return _caught_up(known, battle, entries)
    with transaction.atomic():  # no order may land between one row and the next
        columns = [field.name for field in Battle._meta.fields]
        battle.refresh_from_db(fields=columns, from_queryset=Battle.objects.select_for_update())
        return remember(battle, mapping.read(battle))


def _caught_up(known: Latest, battle: Battle, entries: list[LogEntry]) -> Latest:
    """Applies the log entries that other processes have written, which needs no lock and reads no unit's row."""
    units = reduce(history.units_after, entries, known.state.position.units)
    table = known.state.position.table if battle.ground == known.battle.ground else None
    return remember(battle, mapping.state_with(battle, units.values(), table), entries[-1])


def remember(battle: Battle, state: State, entry: LogEntry | None = None) -> Latest:
    """Caches a version once the transaction commits. One that is rolled back may come again, and be different."""
    kept = Latest(copy(battle), state, entry)
    texts = [getattr(battle, name) for name in LARGE_COLUMNS] + (
        [entry.changes, entry.events] if entry else []
    )
    size = size_of_state(state) + sum(map(len, texts))
    transaction.on_commit(lambda: _latest.put(battle.key, kept, size))
    return Latest(battle, state, entry)


def forget_all() -> None:
    _latest.clear()


def size_of_state(state: State) -> int:
    """Estimates its bytes, with the geometry that units work out and keep. Measuring would slow every order."""
    units = state.position.units.values()
    return 40_000 + sum(4000 + 1800 * (len(unit.models) + len(unit.lost)) for unit in units)
