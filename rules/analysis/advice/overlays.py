"""Draws rough shapes that show a player how far a unit sees and goes.

Orders are checked exactly, never against these.
"""

from math import radians

from rules.chapters.machines.templates import outline_of
from rules.chapters.movement.block_move import wheeled
from rules.chapters.movement.rates import flies, wheel_radius
from rules.engine.events import Drawing, Mark
from rules.geometry.points import Point, along, heading
from rules.geometry.shapes import Shape, hull
from rules.model.position import Position
from rules.model.units import Unit
from rules.utils.grammar import inches


def arc_of(unit: Unit, length: float) -> Mark:
    """Returns a unit's arc of sight, out to a distance (UNI-4)."""
    right, left = unit.block.points[:2]
    facing = unit.pose.facing
    fan = [
        along(corner, facing + angle, length)
        for corner, start in ((left, -45), (right, 0))
        for angle in range(start, start + 46, 9)
    ]
    return Mark(Drawing.ARC, outline_of(Shape([left, *fan, right])))


def whole_arc(position: Position, unit: Unit) -> Mark:
    """Returns the arc out past the table's edge, so that it measures nothing."""
    return arc_of(unit, position.table.width + position.table.depth)


def all_round(unit: Unit, length: float) -> tuple[Point, ...]:
    """Returns the outline of the ground within a distance of a unit."""
    corners, points = unit.outline.points, []
    for east, north in map(heading, range(355, 0, -10)):
        _, x, y = max([(x * east + y * north, x, y) for x, y in corners])
        points.append((x + east * length, y + north * length))
    return tuple(points)


def reach_of(unit: Unit, length: float) -> Mark:
    """Returns how far a unit can go.

    A block on foot goes furthest straight ahead; anyone else goes as far in any direction.
    """
    if not unit.formed or flies(unit):
        return Mark(Drawing.REACH, all_round(unit, length), label=inches(length))
    points = list(unit.block.points[:2])
    for angle in range(-90, 91, 10):
        if (straight := length - wheel_radius(unit) * radians(abs(angle))) >= 0:
            pose = wheeled(unit, unit.pose, angle).advanced(straight)
            points += [pose.to_table(unit.tray[0], 0), pose.to_table(unit.tray[1], 0)]
    return Mark(Drawing.REACH, outline_of(hull(points)), label=inches(length))
