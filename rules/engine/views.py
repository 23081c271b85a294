"""Makes the view that each audience is shown, which leaves out all that is secret from it.

Pages, previews, odds and computer players take a `View`, never a `State`. A view has no open step, so no
recorded dice; it has only its own side's `Secrets`, and no enemy unit that the scenario hides;
and only the side that is asked has the question.
"""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.events import Event
from rules.engine.questions import Question
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Audience, Side, UnitId
from rules.terms import Scenario

# Each scenario adds the function that gives the units which only their own side knows of.
UNSEEN: dict[Scenario, Callable[[Position], list[Unit]]] = {}


class Waiting(Struct, frozen=True):
    """All that is public about the open question."""

    side: Side
    about: str


class View(Struct, frozen=True):
    audience: Audience
    position: Position
    waiting: Waiting | None
    question: Question | None


def see(position: Position, question: Question | None, audience: Audience) -> View:
    own_secrets = {side: secrets for side, secrets in position.secrets.items() if side is audience}
    position = as_shown_to(position.changed(secrets=own_secrets, agenda=()), audience)
    if position.deployment.unseen:  # BAT-18: nor does a view say who has left his placing to the referee
        position = replace(position, deployment=replace(position.deployment, automatic=()))
    if question is None:
        return View(audience, position, None, None)
    own = question if question.side is audience else None
    return View(audience, position, Waiting(question.side, question.about), own)


def see_all(position: Position, question: Question | None) -> View:
    """Returns the view for a battle that has since ended, in which nothing is a secret any more."""
    return replace(see(position, question, None), position=replace(position, agenda=()))


def visible_events(events: Iterable[Event], audience: Audience) -> list[Event]:
    """Gives the events that an audience may know of. A gap in the throws' numbers could tell of a secret roll."""
    known = (event for event in events if event.secret_to in (None, audience))
    return [replace(event, throws=()) if event.throws else event for event in known]


def without_unseen(position: Position, audience: Audience) -> Position:
    """Leaves out the units that the scenario hides from an audience."""
    unseen = UNSEEN[position.terms.scenario](position)
    hidden = {unit.id for unit in unseen if unit.side is not audience}
    if not hidden:
        return position
    return replace(position, units={key: unit for key, unit in position.units.items() if key not in hidden})


def as_shown_to(position: Position, audience: Audience) -> Position:
    """Leaves out the hidden units, and their detachments' links to them. These units must never be stored."""
    seen = without_unseen(position, audience)
    if seen is position:
        return position
    hidden = position.units.keys() - seen.units.keys()
    detachments = (unit for unit in seen.units.values() if unit.parent in hidden)
    return seen.with_units(*(replace(unit, parent=None) for unit in detachments))


def secret_while_unseen(position: Position, unit_id: UnitId) -> Audience:
    """Gives the `secret_to` of a log line that names a unit."""
    return None if unit_id in without_unseen(position, None).units else position.units[unit_id].side
