"""Describes the ground on which a side may deploy (BAT-7), and how its troops must stand there."""

from math import dist

from msgspec import Struct

from rules.chapters.movement.surroundings import ENEMY_MARGIN
from rules.geometry.points import Point, Pose
from rules.geometry.shapes import TOUCH, Shape, box, within
from rules.model.position import Position
from rules.model.terrain import Table
from rules.model.units import Unit
from rules.names import Side

FROM_CENTRE_LINE = 12


class Front(Struct, frozen=True):
    """A line that troops form up on: its middle, how far it runs each way, and the room behind it."""

    pose: Pose
    half: float
    depth: float

    @property
    def ground(self) -> Shape:
        return box(self.pose, -self.half, self.half, -self.depth, 0)


class Zone(Struct, frozen=True):
    rule: str
    area: Shape  # square to the table
    fronts: tuple[Front, ...]
    shuns: tuple[Shape, ...] = ()  # every base keeps `distance` from these
    shunned: str = "the enemy"
    distance: float = ENEMY_MARGIN
    fixed_facing: bool = False  # as its front faces
    most_files: int = 0
    backs_to_edge: bool = False

    def facing_at(self, point: Point) -> float:
        return min(self.fronts, key=lambda front: dist(front.pose.at, point)).pose.facing

    def holds(self, unit: Unit) -> bool:
        return all(self.area.contains(point, 0.01) for point in unit.outline.points)

    def is_too_near(self, shape: Shape) -> bool:
        return any(within(shape, other, self.distance - 2 * TOUCH) for other in self.shuns)

    def way_in(self, unit: Unit) -> Point:
        """Returns the least shift, east and north, that brings a unit wholly inside."""
        area, shape = self.area, unit.outline
        east = max(area.west - shape.west, 0) + min(area.east - shape.east, 0)
        north = max(area.south - shape.south, 0) + min(area.north - shape.north, 0)
        return east, north

    def backed(self, unit: Unit) -> Unit:
        """Returns the unit moved straight back or forward, until its rear is on the edge."""
        front = self.fronts[0]
        rear = min(front.pose.to_local(point)[1] for point in unit.outline.points)
        return unit.at(unit.pose.moved(front.pose.facing, -front.depth - rear))


def edge_of(table: Table, side: Side) -> Pose:
    """Returns the middle of a side's table edge, looking across the table."""
    return Pose(table.width / 2, 0 if side is Side.SOUTH else table.depth, side.forward)


def band(position: Position, side: Side, rule: str, depth: float) -> Zone:
    """Returns a zone along a side's own edge, short of the table's sides."""
    table = position.table
    front = Front(
        edge_of(table, side).advanced(depth), table.width / 2 - (12 if table.width > 48 else 6), depth
    )
    return Zone(rule, front.ground, (front,), enemy_bases(position, side))


def enemy_bases(position: Position, side: Side) -> tuple[Shape, ...]:
    return tuple(shape for enemy in position.troops(side.enemy) for shape in enemy.footprint)
