"""Any version of a battle, as one viewer may see it. None costs more to open than another."""

from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.http import Http404
from msgspec import json
from msgspec.structs import replace

from games.battles import history
from games.battles.models import Battle, LogEntry, Seats
from games.battles.scenes import Logged, Scene, scene_of
from rules.events import Event
from rules.referee import State
from rules.secrets import see, see_all

RECENT = 30  # orders whose events are shown after a jump


# Each step begins where the last ended, and an order that is committed never changes.
@cached(LRUCache(maxsize=200), key=lambda battle, version: (battle.key, version), lock=Lock())
def state_at(battle: Battle, version: int) -> State:
    if not 1 <= version <= battle.version:
        raise Http404
    return history.state_at(battle, version)


class Hindsight(NamedTuple):
    battle: Battle
    seats: Seats

    @property
    def sees_all(self) -> bool:
        return self.battle.over or len(self.seats) > 1

    def scene(self, version: int) -> Scene:
        """With no question, since nothing in the past can be answered."""
        state, seat = state_at(self.battle, version), next(iter(self.seats), None)
        if self.sees_all:
            view = see_all(state.position, state.question)
        else:
            view = replace(see(state.position, state.question, seat), question=None)
        score = self.battle.log.values_list("south_points", "north_points").get(version=version)
        return replace(scene_of(self.battle, state, ()), version=version, view=view, score=score)

    def log(self, first: int, last: int) -> list[Logged]:
        """The events of these versions, numbered from 1."""
        entries = self.battle.log.filter(version__range=(first, last)).only("battle", "events")
        events = (event for entry in entries.order_by("version") for event in self._heard(entry))
        return [Logged(number, event) for number, event in enumerate(events, 1)]

    def recent_log(self, version: int) -> list[Logged]:
        return self.log(version - RECENT + 1, version)

    def _heard(self, entry: LogEntry) -> list[Event]:
        if self.sees_all:
            return json.decode(entry.events, type=list[Event])
        return entry.events_for(next(iter(self.seats), None))
