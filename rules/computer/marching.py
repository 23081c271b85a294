"""One unit's move: a few places are weighed, and the referee says how near it can get to the best."""

from collections.abc import Iterator
from math import dist, inf, radians

from rules.computer.ground import Prospects, reach, turns_to_come
from rules.computer.strategy import HURRYING, Goal, Quarters, is_missile_unit
from rules.computer.trying import plan_of
from rules.geometry.points import Point, Pose, along, bearing_to, swing
from rules.geometry.shapes import Shape, chord
from rules.movement.rates import flies, moves_left
from rules.orders import Move, Order, Reform
from rules.position import Position
from rules.secrets import View
from rules.terrain import Ground
from rules.units import Unit

_ROUTES_PLANNED = 4
_WORTH_MOVING = 3  # points
_ASKEW = 0.35  # points for each degree that a block faces away from its goal
_AHEAD_OF_THE_LINE = 4  # inches that cost nothing
_ABOUT_FACE = 60  # degrees, beyond which a block may as well reform


def best_move(view: View, unit: Unit, goal: Goal) -> Order | None:
    """None if it is as well off where it is."""
    scales = _Scales(view.position, unit, goal)
    ideas = [(scales.weigh(pose), order) for pose, order in _ideas(unit, goal, scales.waypoint)]
    best, chosen = scales.weigh(unit.pose) + _WORTH_MOVING, None
    for hope, order in sorted(ideas, key=lambda idea: -idea[0])[:_ROUTES_PLANNED]:
        if hope <= best:
            break
        if (plan := plan_of(view, order)) and (merit := scales.weigh(plan.units[0].pose)) > best:
            best, chosen = merit, order
    return chosen


class _Scales:
    def __init__(self, position: Position, unit: Unit, goal: Goal) -> None:
        self._unit, self._goal = unit, goal
        self._prospects, self._quarters = Prospects(position, unit), Quarters(position, unit)
        self._limit = inf if goal.urgency >= HURRYING or flies(unit) else _line_of_battle(position, unit)
        self._has_future = goal.urgency >= HURRYING or turns_to_come(position, unit.side) > 0
        self.waypoint = _way_round(position, unit, goal.at)

    def weigh(self, pose: Pose) -> float:
        unit, centre = self._unit, pose.to_table(0, -self._unit.tray[2] / 2)
        merit = self._prospects.at(pose) + self._quarters.at(centre)
        if self._has_future:
            too_far = max(_progress(unit, pose.at) - self._limit, 0)
            merit -= self._goal.urgency * (dist(centre, self.waypoint) + 1.5 * too_far)
            merit -= _ASKEW * unit.ranked * abs(swing(pose.facing, bearing_to(centre, self.waypoint)))
        return merit


def _ideas(unit: Unit, goal: Goal, waypoint: Point) -> Iterator[tuple[Pose, Order]]:
    """Orders, each with where it would end on open ground."""
    here, facing = unit.pose.at, unit.pose.facing
    course, furthest = bearing_to(unit.centre, waypoint), max(moves_left(unit))
    turn = swing(facing, course)
    if unit.ranked and abs(turn) > _ABOUT_FACE:
        turned = Pose(*unit.centre, course).advanced(unit.tray[2] / 2)
        yield turned, Reform(unit.id, unit.files, round(course))
    for bearing in dict.fromkeys((course, facing, course - 35, course + 35)):
        wheel = radians(abs(swing(facing, bearing))) * unit.frontage * unit.ranked
        for share in (1, 0.75, 0.5, 0.25) if bearing in (course, facing) else (1,):
            if (inches := (furthest - wheel) * share) > 0:
                to = along(here, bearing, min(inches + wheel / 2, dist(here, waypoint) + 1))
                yield Pose(*to, bearing), _move(unit, to)
    if not unit.ranked:
        for bearing in (course + 90, course - 90, course + 180):
            to = along(here, bearing, min(furthest, 8))
            yield Pose(*to, course), _move(unit, to, course)
    if flies(unit) and goal.quarry:
        for side in (100, -100, 180):
            bearing = goal.quarry.pose.facing + side
            to = along(goal.at, bearing, 3 + goal.quarry.frontage)
            if dist(here, to) < furthest:
                yield Pose(*to, bearing + 180), _move(unit, to, bearing + 180)


def _move(unit: Unit, to: Point, facing: float | None = None) -> Move:
    facing = None if facing is None else round(facing) % 360
    return Move(unit.id, (round(to[0], 2), round(to[1], 2)), facing, stop_short=True)


def _progress(unit: Unit, point: Point) -> float:
    """Inches toward the enemy's edge."""
    return Pose(0, 0, unit.side.forward).to_local(point)[1]


def _line_of_battle(position: Position, unit: Unit) -> float:
    """How far forward it may go, and still have a friend come up beside it."""
    fronts = (
        _progress(unit, friend.pose.at) + (0 if friend.this_turn.moved else reach(friend))
        for friend in position.friends_of(unit)
        if friend.ranked and not friend.fleeing and not is_missile_unit(friend)
    )
    return max(fronts, default=inf) + _AHEAD_OF_THE_LINE


def _way_round(position: Position, unit: Unit, goal: Point) -> Point:
    """The goal; or, if bad ground or a friend who stays put lies before it, the nearer way past that."""
    if flies(unit):
        return goal
    here, clearance = unit.centre, unit.frontage / 2 + 0.3
    hindrances = [f.shape for f in position.table.features if f.ground not in (Ground.OPEN, Ground.OBSTACLE)]
    hindrances += [
        friend.outline
        for friend in position.friends_of(unit)
        if is_missile_unit(friend) and not friend.attached_to
    ]
    in_the_way = [
        (met[0], shape)
        for shape in hindrances
        if not (shape.contains(here) or shape.contains(goal))
        and (met := chord(shape, here, goal, -clearance))
    ]
    if not in_the_way:
        return goal
    return _past(position, min(in_the_way, key=lambda pair: pair[0])[1], here, goal, clearance + 0.7)


def _past(position: Position, shape: Shape, here: Point, goal: Point, clearance: float) -> Point:
    line = Pose(*here, bearing_to(here, goal))
    corners = sorted(line.to_local(point) for point in shape.points)
    sides = (
        line.to_table(right + room, max(ahead, 2 * clearance))
        for (right, ahead), room in ((corners[0], -clearance), (corners[-1], clearance))
    )
    table = position.table
    ways = [(x, y) for x, y in sides if 0 < x < table.width and 0 < y < table.depth]
    return min(ways, key=lambda way: dist(here, way) + dist(way, goal), default=goal)
