"""Gives the scene and the log of any past version of a battle, as one viewer may see it."""

from typing import NamedTuple

from django.http import Http404
from msgspec.structs import replace

from games.battles import history
from games.battles.annulment import with_standing_result
from games.battles.models import Battle, LogEntry, Seats
from games.battles.scenes import NumberedEvent, Scene, scene_of
from games.battles.states import size_of_state
from rules.engine.events import Event
from rules.engine.views import see, see_all
from rules.referee import State
from rules.utils.caching import MB, Memo, cached

RECENT = 30  # orders whose events are shown after a jump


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

    def log(self, first: int, last: int) -> list[NumberedEvent]:
        """Returns the events of these versions, numbered from 1."""
        entries = self._entries(first, last)
        earliest = min((entry.restores + 1 for entry in entries if entry.restores), default=first)
        earlier = self._entries(earliest, first - 1) if earliest < first else []
        heard = {entry.version: self._heard(entry) for entry in (*earlier, *entries)}
        lines: list[NumberedEvent] = []
        for entry in entries:
            undone = range(entry.restores + 1, entry.version) if entry.restores else ()
            takes_back = sum(len(heard[version]) for version in undone)
            numbered = enumerate(heard[entry.version], len(lines) + 1)
            lines += [NumberedEvent(number, event, takes_back) for number, event in numbered]
        return lines

    def recent_log(self, version: int) -> list[NumberedEvent]:
        return self.log(version - RECENT + 1, version)

    def _entries(self, first: int, last: int) -> list[LogEntry]:
        entries = self.battle.log.filter(version__range=(first, last)).order_by("version")
        return list(entries.only("battle", "version", "restores", "format", "events"))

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
