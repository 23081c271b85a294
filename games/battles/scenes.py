"""Builds a `Scene`, which is a stored battle as one audience may see it, and reads that audience's log."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from msgspec import Struct, field

from games.battles.annulment import with_standing_result
from games.battles.models import Battle, LogEntry, Seats
from games.battles.states import state_of
from rules.dice import fingerprint
from rules.engine.events import Event, EventKind
from rules.engine.views import View, see
from rules.names import Audience, Side
from rules.referee import State
from rules.utils.caching import Memo

LOG_PAGE = 100  # events that are read at a time
SHORTEST_PAGE = 30
_LONGEST_NAME = 32  # characters of a username that the table has room for


class Scene(Struct, frozen=True):
    key: str
    version: int
    view: View
    players: dict[Side, str]
    both_seats: bool
    fingerprint: str
    seed: str  # empty until the battle is over
    score: tuple[float, float] = (0, 0)  # south's and north's
    may_undo: bool = False
    due: datetime | None = None
    under_warning: bool = False
    may_warn: bool = False
    memo: Memo = field(default_factory=Memo)  # one battle's scenes may share their drawings


class NumberedEvent(Struct, frozen=True):
    number: int  # from 1, and with no gaps, for each audience
    event: Event
    takes_back: int = 0  # how many of the lines before it, if it notes an undo or a rewind


def scene_for(battle: Battle, seats: Seats) -> Scene:
    return scene_of(battle, state_of(battle), seats, Memo())


def scene_of(battle: Battle, state: State, seats: Seats, memo: Memo) -> Scene:
    """Returns the scene of a state that the caller has read already."""
    return Scene(
        key=battle.key,
        version=battle.version,
        view=see(with_standing_result(battle, state.position), state.question, battle.seat_in_use(seats)),
        players={side: _shortened(battle.player(side).username) for side in Side},
        both_seats=len(seats) > 1,
        fingerprint=fingerprint(bytes.fromhex(battle.seed)),
        seed=battle.seed if battle.over else "",
        score=(battle.south_points, battle.north_points),
        may_undo=any(map(battle.may_undo, seats)),
        due=battle.due,
        under_warning=battle.under_warning,
        may_warn=battle.may_warn,
        memo=memo,
    )


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def turns_for(battle: Battle, audience: Audience, before: int | None = None) -> list[NumberedEvent]:
    """Returns a page of the log: the latest events with numbers below `before`, from the start of a turn."""
    return whole_turns(_log_backwards(battle, audience, before), SHORTEST_PAGE)


def whole_turns(stretches: Iterable[list[NumberedEvent]], least: int) -> list[NumberedEvent]:
    """Joins ever earlier stretches of a log, until it can begin with a turn and have at least so many events."""
    lines: list[NumberedEvent] = []
    for stretch in stretches:
        lines = stretch + lines
        if lines and lines[0].number == 1:
            break
        for index in range(len(lines) - least + 1):
            if lines[index].event.kind is EventKind.TURN:
                return lines[index:]
    return lines


def _log_backwards(battle: Battle, audience: Audience, before: int | None) -> Iterator[list[NumberedEvent]]:
    while stretch := log_for(battle, audience, before):
        yield stretch
        before = stretch[0].number


def log_for(
    battle: Battle, audience: Audience, before: int | None = None, limit: int = LOG_PAGE
) -> list[NumberedEvent]:
    """Returns the latest events with numbers below `before`, oldest first."""
    last = battle.event_count(audience) if before is None else min(before - 1, battle.event_count(audience))
    first = max(last - limit + 1, 1)
    if first > last:
        return []
    count = Battle.count_column(audience)
    entries = battle.log.only("battle", "format", "events", "restores", count).order_by("version")
    closing = entries.filter(**{f"{count}__gte": last}).values("version")[:1]
    spanning = entries.filter(version__lte=closing, **{f"{count}__gte": first})
    return [line for line in lines_of(battle, list(spanning), audience) if first <= line.number <= last]


def lines_of(battle: Battle, entries: Sequence[LogEntry], audience: Audience) -> list[NumberedEvent]:
    standing: dict[int | None, int] = {}
    if restored := [entry.restores for entry in entries if entry.restores]:
        counts = battle.log.filter(version__in=restored).values_list("version", Battle.count_column(audience))
        standing.update(counts)
    lines = []
    for entry in entries:
        events = entry.events_for(audience)
        before = entry.event_count(audience) - len(events)
        takes_back = before - standing.get(entry.restores, before)
        lines += [NumberedEvent(number, event, takes_back) for number, event in enumerate(events, before + 1)]
    return lines
