"""What takes the server long thought, to go on beside a crowd: the computer's turns, and simulated odds."""

from collections.abc import Sequence
from itertools import count
from urllib.request import Request, urlopen

from django.urls import reverse
from msgspec import json

from benchmarks.reenactment import Reenactment
from benchmarks.server import Server
from benchmarks.staging import Rehearsal, opening_of
from games.accounts.computer import computer
from games.battles.models import Battle
from games.battles.services import start_from
from rules.analysis.advice.odds_text import needs_simulation
from rules.names import Side

COMPUTERS_BATTLES = 2  # it holds both seats, and so never waits


class Thinking:
    def __init__(self, server: Server, rehearsals: Sequence[Rehearsal]) -> None:
        self._battles = Battle.objects.filter(south=computer())
        self._seeds = (f"{rehearsals[0].seed}/computer/{number}" for number in count())
        self._odds = _request_for_odds(server, rehearsals)

    def prompt(self) -> None:
        with urlopen(self._odds) as response:
            assert b"trial shots" in response.read()
        if self._battles.exclude(awaiting="").count() < COMPUTERS_BATTLES:
            start_from(opening_of(next(self._seeds)), dict.fromkeys(Side, computer()))


def _request_for_odds(server: Server, rehearsals: Sequence[Rehearsal]) -> Request:
    rehearsal, earlier = next(
        (rehearsal, earlier)
        for rehearsal in rehearsals
        for earlier, exchange in enumerate(rehearsal.exchanges)
        if needs_simulation(exchange.before.position, exchange.order)
    )
    play = Reenactment(rehearsal)
    play.skip_to(play.version + earlier)
    path = reverse("table:odds", args=[play.key], query={"order": json.encode(play.cue.order).decode()})
    return Request(server.url + path, headers={"Cookie": play.cookies[play.cue.side]})
