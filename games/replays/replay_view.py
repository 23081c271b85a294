"""Gives the scene and the log of any past version of a battle, as one viewer may see it."""

from typing import NamedTuple

from django.http import Http404
from msgspec.structs import replace

from games.battles import history
from games.battles.annulment import with_standing_result
from games.battles.models import Battle, LogEntry, Seats
from games.battles.scenes import SHORTEST_PAGE, NumberedEvent, Scene, scene_of, whole_turns
from games.battles.states import size_of_state
from rules.engine.events import Event
from rules.engine.views import see, see_all
from rules.names import Side
from rules.referee import State
from rules.utils.caching import MB, Memo, cached

RECENT = 30  # orders whose events are read at a time
_COUNTS = [Battle.count_column(audience) for audience in (*Side, None)]


# Each step begins where the last ended, and an order that is committed never changes.
@cached(
    32 * MB,
    key=lambda battle, version: (battle.key, battle.revision, version),
    size=lambda _, state: size_of_state(state),
)
def state_at(battle: Battle, version: int) -> State:
    if not 1 <= version <= battle.version:
        raise Http404
    return history.state_at(battle, version)


class ReplayView(NamedTuple):
    battle: Battle
    seats: Seats

    @property
    def sees_all(self) -> bool:
        return self.battle.over or len(self.seats) > 1

    def scene(self, version: int) -> Scene:
        """Returns the scene at a version. It has no question, since nothing in the past can be answered."""
        state, seat = state_at(self.battle, version), next(iter(self.seats), None)
        if self.sees_all:
            view = see_all(with_standing_result(self.battle, state.position), state.question)
        else:
            view = replace(see(state.position, state.question, seat), question=None)
        score = self.battle.log.values_list("south_points", "north_points").get(version=version)
        return replace(scene_of(self.battle, state, (), Memo()), version=version, view=view, score=score)

    def log(self, version: int, least: int = SHORTEST_PAGE) -> list[NumberedEvent]:
        """Returns a page of the log as it stood at a version, from the start of a turn."""
        ends = range(version, 0, -RECENT)
        return whole_turns((self.lines(end - RECENT + 1, end) for end in ends), least)

    def lines(self, first: int, last: int) -> list[NumberedEvent]:
        """Returns the events of these versions."""
        entries = self.battle.log.filter(version__range=(first, last)).order_by("version")
        columns = ("battle", "version", "restores", "format", "events", *_COUNTS)
        lines: list[NumberedEvent] = []
        for entry in entries.only(*columns):
            events = self._heard(entry)
            before = self._count(entry) - len(events)
            restored = entry.restores and self.battle.log.only("battle", *_COUNTS).get(version=entry.restores)
            takes_back = before - self._count(restored) if restored else 0
            lines += [NumberedEvent(n, event, takes_back) for n, event in enumerate(events, before + 1)]
        return lines

    def _count(self, entry: LogEntry) -> int:
        """Returns how many events the viewer has heard by the end of an entry."""
        if self.sees_all:
            return sum(map(entry.event_count, Side)) - entry.event_count(None)
        return entry.event_count(next(iter(self.seats), None))

    def _heard(self, entry: LogEntry) -> list[Event]:
        if self.sees_all:
            return [self._told_to_all(event) for event in entry.all_events()]
        return entry.events_for(next(iter(self.seats), None))

    def _told_to_all(self, event: Event) -> Event:
        """Returns an event with the name of the army that it was secret to, since its text says only "you"."""
        if not event.secret_to:
            return event
        army = self.battle.army_name(event.secret_to)
        return replace(event, text=f"In secret, to {army}: {event.text}")
