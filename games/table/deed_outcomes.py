"""Sums up what came of a deed: who fell and who fled."""

from collections.abc import Iterable, Sequence

from rules.engine.events import Event, EventKind
from rules.names import Side, UnitId
from rules.utils.grammar import counted, inches


def losses(events: Iterable[Event]) -> str:
    """Returns the casualties that some events tell of, such as "3 slain, Hero slain". It is empty if there are none."""
    lost = [event.loss for event in events if event.loss]
    fallen = {loss.who for loss in lost if loss.fate}
    crew = sum(loss.slain for loss in lost if loss.of_crew)
    troops = sum(loss.slain for loss in lost) - crew
    wounds = sum(loss.wounds for loss in lost if loss.who not in fallen)
    none_left = any(loss.none_left for loss in lost)
    parts = (
        troops and f"{troops} slain",
        crew and f"{crew} crew slain",
        "none left" if none_left else wounds and counted(wounds, "wound"),
        *(f"{loss.who} {loss.fate}" for loss in lost if loss.fate),
    )
    return ", ".join(part for part in parts if isinstance(part, str))


def losses_by_unit(events: Sequence[Event]) -> dict[UnitId, str]:
    hurt = dict.fromkeys(event.units[0] for event in events if event.loss)
    lost = {key: losses(event for event in events if event.units[:1] == (key,)) for key in hurt}
    return {key: words for key, words in lost.items() if words}


def flights(events: Iterable[Event]) -> dict[UnitId, str]:
    """Returns the units that fled, each with how far, if that is known yet."""
    return {event.units[0]: _how_far(event) for event in events if event.flees}


def scores(events: Iterable[Event]) -> dict[Side, Event]:
    """Returns the event that gives each side's score in a combat."""
    return {event.side: event for event in events if event.kind is EventKind.COMBAT_SCORE and event.side}


def _how_far(flight: Event) -> str:
    if flight.kind is EventKind.LEFT_THE_TABLE:
        return " off the table"
    return "" if flight.distance is None else f" {inches(flight.distance)}"
