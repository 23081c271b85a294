"""Getting past what lies between a unit and its goal."""

from math import dist

from rules.computer.strategy import HURRYING, Goal, stands_to_shoot
from rules.geometry.points import Point, along, bearing_to, swing
from rules.geometry.shapes import Shape, chord
from rules.movement.rates import flies
from rules.position import Position
from rules.terrain import Ground
from rules.units import Unit

_ROUNDED = 2  # inches from a corner at which it has been passed


class Way:
    """Straight to the goal, or by a corner of the first thing in the way: bad ground, or troops who stay put."""

    def __init__(self, position: Position, unit: Unit, goal: Goal) -> None:
        self._goal, self._clearance = goal.at, unit.frontage / 2 + 0.2
        here = unit.centre
        met = [
            (crossing[0], shape)
            for shape in _hindrances(position, unit, goal)
            if not (shape.contains(here) or shape.contains(goal.at))
            and (crossing := chord(shape, here, goal.at, -self._clearance))
        ]
        self._hindrance = min(met, key=lambda pair: pair[0])[1] if met else None
        self._corner = self._nearer_corner(position, here, self._hindrance) if self._hindrance else goal.at

    def next_from(self, point: Point) -> Point:
        blocked = self._hindrance and chord(self._hindrance, point, self._goal, -self._clearance)
        return self._corner if blocked and dist(point, self._corner) > _ROUNDED else self._goal

    def length_from(self, point: Point) -> float:
        via = self.next_from(point)
        return dist(point, via) + dist(via, self._goal)

    def _nearer_corner(self, position: Position, here: Point, shape: Shape) -> Point:
        wide = [along(p, bearing_to(shape.centre, p), 1.5 * self._clearance + 0.5) for p in shape.points]
        ahead = [
            (x, y)
            for x, y in wide
            if dist(here, (x, y)) > _ROUNDED
            and dist((x, y), self._goal) < dist(here, self._goal) + self._clearance
            and 0 < x < position.table.width
            and 0 < y < position.table.depth
        ]
        ahead.sort(key=lambda corner: swing(bearing_to(here, shape.centre), bearing_to(here, corner)))
        edges = ahead[:1] + ahead[-1:]
        return min(edges, key=lambda edge: dist(here, edge) + dist(edge, self._goal), default=self._goal)


def _hindrances(position: Position, unit: Unit, goal: Goal) -> list[Shape]:
    if flies(unit):
        return []
    ground = (f.shape for f in position.table.features if f.ground not in (Ground.OPEN, Ground.OBSTACLE))
    troops = [friend for friend in position.friends_of(unit) if stands_to_shoot(friend)]
    if goal.urgency == HURRYING:
        troops = [friend for friend in troops if not friend.ranked] + position.enemies_of(unit)
    return [*ground, *(other.outline for other in troops)]
