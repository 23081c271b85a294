"""An event of format 1 is given the kind and the figures that the rules now give it."""

import msgspec
import pytest

from rules.armies.ready_made import ready_made
from rules.engine.events import EventKind
from rules.model.terrain import Table
from rules.names import Side
from rules.rulebook import battle_of
from rules.saving import EVENTS
from rules.selfplay.battles import exchanges
from rules.terms import Terms

_FIGURES = ("test", "flees", "distance", "score", "sure_hits", "loss", "brief")
_NEW = ("kind", "actor", "target", "subject", "succeeded", *_FIGURES)


def as_format_1(event):
    flags = {
        "healing": event.kind is EventKind.HEALING,
        "misfire": event.kind is EventKind.MISFIRE,
        "dispelled": event.kind is EventKind.DISPEL and event.succeeded,
    }
    data = msgspec.json.decode(msgspec.json.encode(event))
    return {
        name: value
        for name, value in (data | flags).items()
        if name not in _NEW and (value or name == "rule")
    }


def meaning(event):
    """Format 1 named a caster or an engine by its regiment, and did not say whose standard was taken."""
    named = event.kind not in (EventKind.SPELL, EventKind.SPECIAL, EventKind.CAPTURE)
    figures = [getattr(event, name) for name in _FIGURES]
    return event.text, event.kind, event.subject, named and (event.actor, event.target), figures


@pytest.mark.parametrize("number", range(6))
def test_the_upgrade_finds_each_events_kind(number):
    released = [
        roster for key, roster in ready_made().items() if key.startswith(("skaven", "empire", "dwarfs"))
    ]
    rosters = {Side.SOUTH: released[number], Side.NORTH: released[number - 2]}
    played = exchanges(f"kinds/{number}", battle_of(rosters, Table(), Terms()))
    events = [event for exchange in played for event in exchange.ruling.events]
    # Format 1 marked only the dispels that succeeded.
    events = [e for e in events if e.kind or e.flees or e.sure_hits]
    events = [e for e in events if e.kind is not EventKind.DISPEL or e.succeeded]
    upgraded = EVENTS.read([as_format_1(event) for event in events], 1)
    assert len({event.kind for event in events}) > 10
    assert list(map(meaning, upgraded)) == list(map(meaning, events))
