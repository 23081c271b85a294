"""Scenes made straight from the referee, with no database."""

import re

from games.battles.scenes import NumberedEvent, Scene
from games.table.deeds import Log
from games.table.screens import Screen
from rules import referee
from rules.dice import SeededDice
from rules.engine.views import see
from rules.names import Side
from rules.utils.caching import Memo

PLAYERS = {Side.SOUTH: "south-player", Side.NORTH: "north-player"}


class Game:
    def __init__(self, position, seed=b"misfire"):
        self._dice = SeededDice(seed)
        self.version, self._memo = 1, Memo()
        self.state = referee.begin(position, self._dice).state

    def scene(self, audience=None):
        view = see(self.state.position, self.state.question, audience)
        return Scene("key", self.version, view, PLAYERS, False, "fingerprint", "", memo=self._memo)

    def give(self, order):
        """The log entries that the order makes."""
        ruling = referee.answer(self.state, self.state.question.side, order, self._dice)
        self.state, self.version = ruling.state, self.version + 1
        return logged(*ruling.events)


def logged(*events):
    return [NumberedEvent(number, event) for number, event in enumerate(events, 1)]


def whole_of(scene, log):
    return Screen(scene).whole(log)


def panel_of(name, scene):
    return Screen(scene).page([])[name]


def changes_between(before, after, log, earlier=()):
    return Screen(after).changes_since(Screen(before), log, Log().after(earlier))


def swapped(html):
    """The ids of the elements that a fragment changes."""
    return set(re.findall(r'<\w+ id="([^"]+)"[^>]*hx-swap-oob', html))
