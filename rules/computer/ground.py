"""What a unit stands to gain and lose by ending its move in a place."""

from math import dist, radians

from rules.computer.matchups import clash
from rules.computer.worth import worth
from rules.geometry.points import Pose, bearing_to, swing
from rules.geometry.shapes import Shape, box, gap
from rules.movement.rates import FLIGHT, pace
from rules.names import Face, Side
from rules.parts import Trait
from rules.position import Position
from rules.units import Unit

_ARC = 50  # degrees to each side, with a little for the unit's own width
_STILL_THERE = 0.45  # a target has its own turn in which to get away
_GETS_FREE = 0.25  # the chance that a unit now in combat can charge next turn


def turns_to_come(position: Position, side: Side) -> int:
    """A side's turns after the one that is being played."""
    return position.terms.turns - position.turn + (position.active is position.first is not side)


def reach(unit: Unit) -> float:
    """Of its next charge."""
    return FLIGHT if Trait.FLIES in unit.rules else 2 * pace(unit)


class Prospects:
    """The charges that a unit may suffer and make in the next two turns."""

    def __init__(self, position: Position, unit: Unit) -> None:
        self._position, self._unit = position, unit
        self._worth = worth(position, unit)
        self._enemies = [
            (enemy, worth(position, enemy), position.is_engaged(enemy.id))
            for enemy in position.troops(unit.side.enemy)
            if dist(enemy.centre, unit.centre) < reach(unit) + max(reach(unit), reach(enemy)) + 8
        ]

    def at(self, pose: Pose) -> float:
        unit, position = self._unit, self._position
        left, right, depth = unit.tray
        block = box(pose, left, right, -depth, 0)
        dangers, chances = [0.0], [0.0]
        for enemy, prize, engaged in self._enemies:
            if not block.near(enemy.outline, max(reach(unit), reach(enemy))):
                continue
            away = gap(block, enemy.outline)
            if not (enemy.fleeing or enemy.machine or enemy.garrison):
                comes = _can_charge(enemy, enemy.pose, block, away) * (_GETS_FREE if engaged else 1)
                if comes:
                    lost, won = clash(enemy, unit, _face_struck(Pose(*block.centre, pose.facing), enemy.pose))
                    dangers.append(comes * (lost * self._worth - won * prize))
            if goes := _can_charge(unit, pose, enemy.outline, away):
                won, lost = clash(unit, enemy, _face_struck(Pose(*enemy.centre, enemy.pose.facing), pose))
                chances.append(goes * (won * prize - lost * self._worth) * (1 if engaged else _STILL_THERE))
        danger = min(sum(max(each, 0) for each in dangers), self._worth)
        return max(chances) * bool(turns_to_come(position, unit.side)) - danger * bool(
            turns_to_come(position, unit.side.enemy)
        )


def _can_charge(charger: Unit, pose: Pose, target: Shape, away: float) -> float:
    """From 0 to 1, since the wheel is only estimated."""
    wheel = 0.0
    if charger.ranked:
        turns = [swing(pose.facing, bearing_to(pose.at, corner)) for corner in target.points]
        least = min(map(abs, turns))
        if (least > _ARC and away > 1.5) or least > 90:
            return 0
        wheel = 0 if min(turns) < 0 < max(turns) else radians(least) * charger.frontage / 2
    return min(max(reach(charger) + 0.4 - away - wheel, 0), 1)


def _face_struck(target: Pose, charger: Pose) -> Face:
    """Either flank will do."""
    return Face.FRONT if abs(swing(target.facing, bearing_to(target.at, charger.at))) < _ARC else Face.LEFT
