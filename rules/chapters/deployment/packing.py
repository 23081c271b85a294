"""Fits units into a crowded zone: as far forward as may be, and flush against whatever is there."""

from collections.abc import Iterator
from itertools import accumulate
from math import ceil, floor, fsum

from rules.chapters.deployment.zones import Front, Zone
from rules.geometry.points import Pose
from rules.geometry.shapes import Bounds, Shape, bounds_in
from rules.model.position import Position
from rules.model.terrain import Ground
from rules.model.units import Unit, remembered_anywhere
from rules.names import Side
from rules.utils.facts import cached_property

_CROWDED = 0.4  # of a zone's ground; with more, a line that is spaced to manoeuvre leaves units out
_GAP = 0.06  # so that neighbours are not in contact
_SLACK = 1e-6
_ORIGIN = Pose(0, 0, 0)


@remembered_anywhere
def own_outline(unit: Unit) -> Shape:
    """Returns its outline in its own frame."""
    return (unit if unit.pose == _ORIGIN else unit.at(_ORIGIN)).outline


def is_crowded(position: Position, side: Side, zone: Zone) -> bool:
    """Returns whether all that a side has placed, or has still to place, needs packing to fit."""
    army = (u for u in position.units.values() if u.side is side and u.models)
    present = (u for u in army if u.on_table or u.in_reserve)
    most = _CROWDED * zone.area.area
    return any(area > most for area in accumulate(own_outline(unit).area for unit in present))


class Packing:
    """The gaps in a zone, for one unit in any number of files. They are found when first needed."""

    def __init__(self, position: Position, unit: Unit, zone: Zone) -> None:
        self._position, self._unit, self._zone = position, unit, zone

    def snug_poses(self, shape: Shape) -> Iterator[Pose]:
        """Yields places, foremost first and from the left. `shape` is the unit's outline in its own frame."""
        width, depth = shape.east - shape.west, shape.north - shape.south
        for front, taken in zip(self._zone.fronts, self._plots, strict=True):
            for ahead in sorted({0, *(rear for _, _, rear, _ in taken if rear < 0)}, reverse=True):
                if (back := ahead - depth) < -front.depth:
                    break
                left, line, last = -front.half, ahead - _SLACK, front.half - width
                for start, end, rear, fore in taken:
                    if end > left and rear < line and fore > back:
                        if start - left >= width and left <= last:
                            yield front.pose.shifted(left - shape.west, ahead - shape.north)
                        left = end
                if left <= last:
                    yield front.pose.shifted(left - shape.west, ahead - shape.north)

    @cached_property
    def _plots(self) -> list[list[Bounds]]:
        """Returns the ground that is taken behind each front, from the left."""
        position, zone = self._position, self._zone
        return [
            sorted([*_taken(position, zone, front), *_kept_for_guns(position, self._unit, front)])
            for front in zone.fronts
        ]


def taken_in_row(shape: Shape, plots: list[Bounds], back: float, elbow_room: float) -> set[int]:
    """Returns the places across a front at which an outline, so far back, would be too near to some plots."""
    reach, taken = elbow_room - _GAP, set[int]()
    for left, right, rear, fore in plots:
        if rear + _GAP < shape.north - back and shape.south - back < fore - _GAP:
            taken.update(range(ceil(left - shape.east - reach), floor(right - shape.west + reach) + 1))
    return taken


def _kept_for_guns(position: Position, unit: Unit, front: Front) -> Iterator[Bounds]:
    """Yields ground in the right half of the line for the guns, which often come last and are of no use behind."""
    waiting = (u for u in position.units.values() if u.in_reserve and u.side is unit.side)
    if not unit.machine and (guns := [u.outline for u in waiting if u.machine and not u.attached_to]):
        width = fsum(gun.east - gun.west + 2 * _GAP for gun in guns)
        depth = max(gun.north - gun.south + 2 * _GAP for gun in guns)
        yield max(front.half - width, 0), front.half, -depth, 0


def _taken(position: Position, zone: Zone, front: Front) -> Iterator[Bounds]:
    barred = (f.shape for f in position.table.features if f.ground in (Ground.IMPASSABLE, Ground.OBSTACLE))
    units = (unit.outline for unit in position.on_table)
    for shapes, margin in ((barred, _GAP), (zone.shuns, zone.distance), (units, _GAP)):
        yield from (bounds_in(front.pose, shape, margin) for shape in shapes if shape.near(zone.area, margin))
