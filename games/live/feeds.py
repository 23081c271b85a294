"""Keeps what each audience of a battle was last shown, and draws what it must be sent next. Its methods block."""

from collections.abc import Collection
from copy import copy

from games.battles import states
from games.battles.models import Battle, LogEntry, Seats
from games.battles.scenes import Scene, lines_of, scene_of, turns_for
from games.battles.states import MOST_BEHIND, Latest
from games.live.extra_panels import EXTRA_PANELS
from games.table.deeds import Log
from games.table.screens import Screen
from rules.utils.caching import Memo

Updates = dict[Seats, str]  # the HTML for each audience


class Feed:
    def __init__(self, key: str) -> None:
        self._key, self._memo = key, Memo()
        self._shown: Latest | None = None
        self._screens: dict[Seats, Screen] = {}
        self._logs: dict[Seats, Log] = {}  # the deeds of the present turn
        self._wholes: Updates = {}

    @property
    def battle(self) -> Battle | None:
        return self._shown and self._shown.battle

    @property
    def scenes(self) -> dict[Seats, Scene]:
        return {seats: screen.scene for seats, screen in self._screens.items()}

    def catch_up(self, audiences: Collection[Seats], announced: int = 0) -> Updates:
        """Moves on to the latest version, and returns what that changes for each audience that has been shown one."""
        was = self.battle
        if was and 0 < announced < was.version:
            return {}
        now = self._latest(announced)
        battle, before = (
            now.battle,
            {seats: each for seats, each in self._screens.items() if seats in audiences},
        )
        is_same = was and was.stamp == battle.stamp
        if is_same and all(each.scene.may_warn == battle.may_warn for each in before.values()):
            return {}
        self._shown, self._screens, self._wholes = (
            now,
            {seats: self._screen(now, seats) for seats in before},
            {},
        )
        if not was or was.revision != battle.revision or not 0 <= battle.version - was.version <= MOST_BEHIND:
            return {seats: self.whole(seats) for seats in before}
        is_next = battle.version == was.version + 1
        entries = [now.entry] if now.entry and is_next else battle.entries_since(was.version)
        return {seats: self._changes(seats, screen, battle, entries) for seats, screen in before.items()}

    def whole(self, seats: Seats) -> str:
        """Returns the whole page for an audience, as of the last `catch_up`."""
        assert self._shown
        if seats not in self._screens:
            self._screens[seats] = self._screen(self._shown, seats)
        if seats not in self._wholes:
            battle, screen = self._shown.battle, self._screens[seats]
            # A panel that reads the state may bring its row up to date, and ours must stay at what was shown.
            panels = (panel(copy(battle), seats) for panel in EXTRA_PANELS.values())
            lines = turns_for(battle, screen.scene.view.audience)
            self._logs[seats] = Log().after(lines).this_turn()
            self._wholes[seats] = "".join((screen.whole(lines), *panels))
        return self._wholes[seats]

    def extra_panel(self, name: str) -> Updates:
        battle, self._wholes = self._row(), {}
        return {seats: EXTRA_PANELS[name](battle, seats) for seats in self._screens}

    def close(self) -> None:
        self._memo.clear()  # scenes and their memo refer to each other

    def _latest(self, announced: int) -> Latest:
        """Returns the version that was announced from memory, if it is the next one. Otherwise reads the row."""
        shown, known = self.battle, states.cached(self._key)
        if shown and known and known.battle.version == announced == shown.version + 1:
            return known
        return states.latest_of(self._row())

    def _row(self) -> Battle:
        return Battle.objects.select_related("south", "north").get(key=self._key)

    def _screen(self, version: Latest, seats: Seats) -> Screen:
        return Screen(scene_of(version.battle, version.state, seats, self._memo))

    def _changes(self, seats: Seats, before: Screen, battle: Battle, entries: list[LogEntry]) -> str:
        after, earlier = self._screens[seats], self._logs[seats]
        seat = after.scene.view.audience
        logged = lines_of(battle, entries, seat)
        if before.scene.view.audience != seat:
            earlier = Log().after(turns_for(battle, seat, before=logged[0].number if logged else None))
        self._logs[seats] = earlier.after(logged).this_turn()
        return after.changes_since(before, logged, earlier)
