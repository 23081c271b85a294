"""Reads what came of a deed from its events: who fell and who fled.

Events keep these numbers only in their text. Each pattern reads the end of it, which no unit's name can imitate.
"""

import re
from collections.abc import Iterable, Sequence

from rules.engine.events import Event, EventKind
from rules.names import UnitId
from rules.utils.grammar import counted

_LOSS = re.compile(
    r"(?:The )?(?P<who>.*): (?:(?P<fate>slain|destroyed)"
    r"|(?:(?P<wounds>\d+) wounds?)?(?:, )?(?:(?P<slain>\d+) slain)?(?:, (?P<left>\w+) (?:left|down))?)\."
)
_FLIGHT = re.compile(r' flees?(?P<how_far> [\d.]+"| off the table)?(?: for good)?\.$')
_SCORE = re.compile(r" score (\d+)\.$")


def losses(events: Iterable[Event]) -> str:
    """Returns the casualties that some events tell of, such as "3 slain, Hero slain". It is empty if there are none."""
    slain, wounds, fallen = 0, 0, []
    for event in events:
        if event.kind is EventKind.CASUALTIES and (loss := _LOSS.fullmatch(event.text)):
            if loss["fate"]:
                fallen.append(f"{loss['who']} {loss['fate']}")
            elif int(loss["slain"] or 0):
                slain += int(loss["slain"])
            else:
                wounds += int(loss["wounds"] or 0)
            if loss["left"] == "none":
                fallen.append("none left")
    return ", ".join([f"{slain} slain"] * bool(slain) + [counted(wounds, "wound")] * bool(wounds) + fallen)


def losses_by_unit(events: Sequence[Event]) -> dict[UnitId, str]:
    hurt = dict.fromkeys(event.units[0] for event in events if event.kind is EventKind.CASUALTIES)
    lost = {key: losses(event for event in events if event.units[:1] == (key,)) for key in hurt}
    return {key: words for key, words in lost.items() if words}


def flights(events: Iterable[Event]) -> dict[UnitId, str]:
    """Returns the units that fled, each with how far, if that is known yet."""
    return {
        event.units[0]: flight["how_far"] or ""
        for event in events
        if event.units and (event.marks or event.kind) and (flight := _FLIGHT.search(event.text))
    }


def score_in(event: Event) -> int | None:
    """Returns a side's score in a combat, if the event gives it."""
    score = _SCORE.search(event.text) if event.kind is EventKind.COMBAT_SCORE and event.side else None
    return int(score[1]) if score else None
