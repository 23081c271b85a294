"""Works out the picture of a combat: each side's blows, what they did, its score, and the Break tests."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.table.deed_outcomes import losses, scores
from games.table.deed_wording import Units
from rules.engine.events import Event, EventKind
from rules.model.units import Unit
from rules.names import Side


class Corner(NamedTuple):
    """One side of a combat."""

    side: Side
    units: list[Unit]
    blows: int
    hits: int
    harm: str  # that it did
    parts: tuple[str, ...]  # of its score
    score: int | None
    has_won: bool


class Picture(NamedTuple):
    corners: list[Corner]
    tests: list[tuple[Unit, Event]]  # each unit's last Break test


def picture_of(events: Sequence[Event], units: Units) -> Picture:
    tests = {event.units[0]: event for event in events if event.kind is EventKind.BREAK_TEST}
    corners = [_corner(side, events, units) for side in Side]
    return Picture(corners, [(units[key], test) for key, test in tests.items() if key in units])


def _corner(side: Side, events: Sequence[Event], units: Units) -> Corner:
    own = [event for event in events if event.side is side]
    rolls = [event for event in own if event.kind is EventKind.TO_HIT]
    sure = sum(event.sure_hits for event in own)
    scored = scores(events).get(side)
    return Corner(
        side,
        [units[key] for key in events[0].units if key in units and units[key].side is side],
        blows=sure + sum(len(roll.dice) for roll in rolls if roll.target),  # a re-roll names no target
        hits=sure + sum(die >= roll.need for roll in rolls for die in roll.dice),
        harm=losses(event for event in events if event.side is side.enemy),
        parts=tuple(re.sub(" for (an? |the )?", " ", part) for part in scored.reasons) if scored else (),
        score=scored.score if scored else None,
        has_won=any(event.kind is EventKind.COMBAT_RESULT for event in own),
    )
