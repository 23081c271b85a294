"""How a run ended, in the form that `trial --json` prints."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from rules.events import Event
from rules.formation import trimmed
from rules.geometry.points import Point, Pose
from rules.names import UnitId
from rules.parts import Role
from rules.position import Position
from rules.scenarios.victory import is_lost


class UnitOutcome(Struct, frozen=True):
    status: str
    lost: bool
    at: Point
    facing: float
    wounds: dict[str, int]


class Happening(Struct, frozen=True):
    rule: str
    dice: tuple[int, ...]
    text: str
    reasons: tuple[str, ...]


class Outcome(Struct, frozen=True):
    units: dict[UnitId, UnitOutcome]
    events: list[Happening]


def outcome_of(history: Sequence[Position], events: Iterable[Event], unit_ids: Iterable[UnitId]) -> Outcome:
    """`history` runs from the first position to the last."""
    return Outcome(
        {unit_id: _unit_outcome(history, unit_id) for unit_id in unit_ids},
        [Happening(event.rule, event.dice, event.text, event.reasons) for event in events],
    )


def _unit_outcome(history: Sequence[Position], unit_id: UnitId) -> UnitOutcome:
    position = history[-1]
    unit = position.units[unit_id]
    alive = (model for other in position.units.values() for model in other.models if model.home == unit_id)
    wounds: dict[str, int] = {}
    for model in sorted((*alive, *unit.lost), key=lambda model: list(Role).index(model.part.role)):
        wounds[model.part.role.value] = wounds.get(model.part.role, 0) + model.wounds
    wrecked = any(model.is_machine for model in unit.lost)
    pose = _last_pose(history, unit_id, wrecked=wrecked)
    return UnitOutcome(
        status="gone" if wrecked else position.status(unit_id),
        lost=is_lost(position, unit_id),
        at=(round(pose.x, 3), round(pose.y, 3)),
        facing=round(pose.facing, 3) % 360,
        wounds=wounds,
    )


def _last_pose(history: Sequence[Position], unit_id: UnitId, *, wrecked: bool) -> Pose:
    """A character shares his regiment's. A wreck stays where it was, wherever its crew have gone."""
    for position in reversed(history):
        unit = position.host_of(unit_id) or position.units[unit_id]
        if unit.machine if wrecked else unit.models:
            return trimmed(unit).pose
    return history[0].units[unit_id].pose
