"""Keeps what each audience of a battle was last shown, and draws what it must be sent next. Its methods block."""

from collections.abc import Collection

from games.battles import states
from games.battles.models import Battle, Seats
from games.battles.scenes import Scene, lines_of, log_for, scene_of
from games.battles.states import Version
from games.live.extra_panels import EXTRA_PANELS
from games.table.screens import Screen
from rules.utils.caching import Memo

Updates = dict[Seats, str]  # the HTML for each audience


class Feed:
    def __init__(self, key: str) -> None:
        self._key, self._memo = key, Memo()
        self._version: Version | None = None
        self._screens: dict[Seats, Screen] = {}
        self._wholes: Updates = {}

    @property
    def battle(self) -> Battle | None:
        return self._version and self._version.battle

    @property
    def scenes(self) -> dict[Seats, Scene]:
        return {seats: screen.scene for seats, screen in self._screens.items()}

    def catch_up(self, audiences: Collection[Seats], announced: int = 0) -> Updates:
        """Moves on to the latest version, and returns what that changes for each audience that has been shown one."""
        was, now = self.battle, self._latest(announced)
        before = {seats: screen for seats, screen in self._screens.items() if seats in audiences}
        self._version, self._screens = now, {seats: self._screen(now, seats) for seats in before}
        battle, wholes, self._wholes = now.battle, self._wholes, {}
        if not was or was.revision != battle.revision or battle.version - was.version not in (0, 1):
            return {seats: self.whole(seats) for seats in before}
        entries = (
            [now.entry or battle.log.get(version=battle.version)] if battle.version > was.version else []
        )
        updates = {}
        for seats, screen in self._screens.items():
            seat = screen.scene.view.audience
            logged, earlier = lines_of(battle, entries, seat), []
            if before[seats].scene.view.audience != seat:
                earlier = log_for(battle, seat, before=logged[0].number if logged else None)
            updates[seats] = screen.changes_since(before[seats], logged, earlier)
        if not (entries or any(updates.values())):
            self._wholes = wholes
        return updates

    def whole(self, seats: Seats) -> str:
        """Returns the whole page for an audience, as of the last `catch_up`."""
        assert self._version
        if seats not in self._screens:
            self._screens[seats] = self._screen(self._version, seats)
        if seats not in self._wholes:
            battle, screen = self._version.battle, self._screens[seats]
            panels = (panel(battle, seats) for panel in EXTRA_PANELS.values())
            self._wholes[seats] = "".join(
                (screen.whole(log_for(battle, screen.scene.view.audience)), *panels)
            )
        return self._wholes[seats]

    def extra_panel(self, name: str) -> Updates:
        battle, self._wholes = self._row(), {}
        return {seats: EXTRA_PANELS[name](battle, seats) for seats in self._screens}

    def close(self) -> None:
        self._memo.clear()  # scenes and their memo refer to each other

    def _latest(self, announced: int) -> Version:
        """Returns the version that was announced from memory, if it is the next one. Otherwise reads the row."""
        shown, known = self.battle, states.cached(self._key)
        if shown and known and known.battle.version == announced == shown.version + 1:
            return known
        return states.version_of(self._row())

    def _row(self) -> Battle:
        return Battle.objects.select_related("south", "north").get(key=self._key)

    def _screen(self, version: Version, seats: Seats) -> Screen:
        return Screen(scene_of(version.battle, version.state, seats, self._memo))
