"""A rehearsed battle, played again through servers that may fail, and then checked against the rehearsal."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import json

from benchmarks.clients import Page
from benchmarks.server import Server
from benchmarks.staging import Rehearsal, cookie_of, stored
from games.battles import mapping, services
from rules import referee
from rules.dice import SeededDice, Throw
from rules.names import Side
from rules.orders import Order
from rules.referee import Ruling

Players = Mapping[Side, Page]


class Cue(NamedTuple):
    """What is ordered at one version, and what must come of it."""

    side: Side
    order: Order
    ruling: Ruling
    throws: list[Throw]


class Reenactment:
    def __init__(self, rehearsal: Rehearsal) -> None:
        self.battle = stored(rehearsal)
        self.key, self.version = self.battle.key, self.battle.version  # the latest that a player has seen
        self.cookies = {side: cookie_of(self.battle.player(side)) for side in Side}
        self.cues = dict(enumerate(_cues(rehearsal, bytes.fromhex(self.battle.seed)), self.version))
        self.end = self.version + len(self.cues)

    @property
    def cue(self) -> Cue:
        return self.cues[self.version]

    def page(self, server: Server, side: Side | None = None) -> Page:
        return Page(server.url, self.key, self.cookies[side] if side else "")

    @contextmanager
    def players(self, south: Server, north: Server) -> Iterator[Players]:
        with self.page(south, Side.SOUTH) as near, self.page(north, Side.NORTH) as far:
            yield {Side.SOUTH: near, Side.NORTH: far}

    def next_roll(self) -> int:
        """The first version, from this one on, whose order throws dice."""
        return next(version for version in range(self.version, self.end) if self.cues[version].throws)

    def skip_to(self, version: int) -> None:
        """With no server, and so before any page is open."""
        while self.version < version:
            self.version = services.give_order(
                self.key, (self.cue.side,), self.version, self.cue.order
            ).version

    def play_to(self, version: int, players: Players) -> None:
        while self.version < version:
            page = players[self.cue.side]
            page.reach(self.version)
            page.give(self.version, self.cue.order)
            page.reach(self.version + 1)
            self.version += 1

    def differences(self) -> list[str]:
        """From the rehearsal: an order that is lost or repeated, or a die that fell another way."""
        self.battle.refresh_from_db()
        if self.battle.version != self.version:
            return [f"version {self.version} was seen, and {self.battle.version} is stored"]
        found = []
        logged = {version: rest for version, *rest in self.battle.log.values_list("version", *_COLUMNS)}
        for version in range(min(self.cues), self.version):
            cue = self.cues[version]
            expected = [mapping.as_text(value) for value in (cue.order, cue.ruling.events, cue.throws)]
            if logged.get(version + 1) != expected:
                found.append(f"the order of version {version} came out differently")
        if mapping.read(self.battle) != self.cues[self.version - 1].ruling.state:
            found.append("the position is not the rehearsal's")
        return found


_COLUMNS = ("order", "events", "throws")


def _cues(rehearsal: Rehearsal, seed: bytes) -> Iterator[Cue]:
    dice = SeededDice(seed)
    state = referee.begin(rehearsal.opening, dice).state
    for exchange in rehearsal.exchanges:
        assert state.question
        side, dice = state.question.side, SeededDice(seed, dice.thrown)
        order = json.decode(json.encode(exchange.order), type=Order)  # as it arrives: a facing of 22 is 22.0
        ruling = referee.answer(state, side, order, dice)
        yield Cue(side, order, ruling, dice.throws)
        state = ruling.state
