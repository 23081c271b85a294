"""Finds what is in a unit's way: other units, impassable ground and the table's edge (MOV-10, MOV-13)."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from rules.geometry.motion import approach, in_corridor, room_inside
from rules.geometry.points import Point
from rules.geometry.shapes import TOUCH, Shape, gap, overlaps
from rules.model.position import Position
from rules.model.terrain import Ground
from rules.model.units import Unit
from rules.names import UnitId

ENEMY_MARGIN = 1.0  # MOV-10
ANYWHERE = 200  # inches: further than across any table


class Solid(Struct, frozen=True):
    name: str
    shapes: tuple[Shape, ...] = ()
    outline: Shape | None = None
    margin: float = 0
    unit: Unit | None = None

    @property
    def rule(self) -> str:
        return "MOV-13" if self.shapes and not self.unit else "MOV-10"

    def __str__(self) -> str:
        return f'{self.name} (enemies must stay 1" apart)' if self.margin else self.name


TABLE_EDGE = Solid("the table's edge")


class Surroundings:
    """Everything solid within some distance of a unit that is about to move or change shape."""

    def __init__(
        self,
        position: Position,
        unit: Unit,
        reach: float = ANYWHERE,
        *,
        ignoring: Collection[UnitId] = (),
        margin: float = ENEMY_MARGIN,
        edges: bool = True,
    ) -> None:
        self._table = position.table if edges else None
        self.solids: list[Solid] = []
        here = unit.outline
        # Turning about can carry a corner as far again as the unit is long.
        reach += margin + max(here.east - here.west, here.north - here.south)
        for other in position.on_table:
            is_near = other.outline.near(here, reach)
            if is_near and other.is_obstacle and other.id != unit.id and other.id not in ignoring:
                keep = _margin_from(unit, other, margin) if margin else 0
                self.solids.append(Solid(other.name, other.footprint, other.outline, keep, other))
        # A garrison's own walls are not in its way, nor in the way of a character who is leaving it.
        indoors = [
            u.centre
            for u in (unit, *(position.units[key] for key in ignoring))
            if u.garrison and u.side is unit.side
        ]
        for feature in position.table.features:
            shut = feature.ground is Ground.IMPASSABLE or (
                feature.ablaze and margin and not overlaps(here, feature.shape)
            )
            barred = shut and feature.shape.near(here, reach)
            if barred and not any(map(feature.shape.contains, indoors)):
                self.solids.append(Solid(f"the {feature.name}", (feature.shape,), feature.shape))

    def within(self, area: Shape) -> "Surroundings":
        """Returns as much of it as can obstruct a shape that is inside this area."""
        part = Surroundings.__new__(Surroundings)
        part._table = None if self._table and self._table.holds(area) else self._table
        part.solids = [
            solid for solid in self.solids if solid.outline and solid.outline.near(area, solid.margin)
        ]
        return part

    @property
    def is_empty(self) -> bool:
        return not (self.solids or self._table)

    def obstruction(self, shapes: Iterable[Shape]) -> Solid | None:
        """Returns what keeps these shapes from standing where they are."""
        for shape in shapes:
            if self._table and not self._table.holds(shape):
                return TABLE_EDGE
            for solid in self.solids:
                if solid.outline and solid.outline.near(shape, solid.margin) and _crowds(shape, solid):
                    return solid
        return None

    def room(self, shape: Shape, step: Point, limit: float) -> tuple[float, Solid | None]:
        """Returns how far a shape can slide, up to a limit, and what stops it short of that."""
        stopper = None
        if self._table and (room := room_inside(shape, step, self._table.width, self._table.depth)) < limit:
            limit, stopper = room, TABLE_EDGE
        dx, dy = step
        for solid in self.solids:
            if solid.outline and in_corridor(shape, dx * limit, dy * limit, solid.outline, solid.margin):
                for piece in solid.shapes:
                    if (room := approach(shape, step, limit, piece, solid.margin)) < limit:
                        limit, stopper = room, solid
        return limit, stopper


def _margin_from(unit: Unit, other: Unit, margin: float) -> float:
    """Returns how far it must keep from another (MOV-10). One that is too near already need only come no nearer."""
    if other.side is unit.side or not other.living:
        return 0
    if unit.on_table and other.outline.near(unit.outline, margin):
        margin = min(margin, unit.distance_to(other))
    return margin if margin > TOUCH else 0


def _crowds(shape: Shape, solid: Solid) -> bool:
    if not solid.margin:
        return any(overlaps(shape, piece) for piece in solid.shapes)
    least = solid.margin - TOUCH
    return any(piece.near(shape, least) and gap(shape, piece) < least for piece in solid.shapes)


def has_room(position: Position, unit: Unit, *, ignoring: Collection[UnitId] = ()) -> bool:
    """Returns whether a unit, rearranged where it stands, overlaps nothing. It may touch the enemy."""
    return not Surroundings(position, unit, 0, ignoring=ignoring, margin=0).obstruction(unit.footprint)
