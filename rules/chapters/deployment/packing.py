"""Fits units into a crowded zone: as far forward as may be, and flush against whatever is there."""

from collections.abc import Iterator
from math import ceil, floor, fsum
from typing import NamedTuple

from rules.chapters.deployment.zones import Front, Zone
from rules.geometry.points import Pose
from rules.geometry.shapes import Shape
from rules.model.position import Position
from rules.model.terrain import Ground
from rules.model.units import Unit, remembered, remembered_anywhere
from rules.names import Side

_CROWDED = 0.4  # of a zone's ground; with more, a line that is spaced to manoeuvre leaves units out
_GAP = 0.06  # so that neighbours are not in contact
_SLACK = 1e-6
_ORIGIN = Pose(0, 0, 0)


class _Plot(NamedTuple):
    """A rectangle in the frame of a front."""

    left: float
    right: float
    back: float
    front: float


@remembered_anywhere
def own_outline(unit: Unit) -> Shape:
    """Returns its outline in its own frame."""
    return (unit if unit.pose == _ORIGIN else unit.at(_ORIGIN)).outline


def is_crowded(position: Position, side: Side, zone: Zone) -> bool:
    """Returns whether all that a side has placed, or has still to place, needs packing to fit."""
    army = (u for u in position.units.values() if u.side is side and u.models)
    present = (u for u in army if u.on_table or u.in_reserve)
    return fsum(own_outline(unit).area for unit in present) > _CROWDED * zone.area.area


def snug_poses(position: Position, unit: Unit, shape: Shape, zone: Zone, front: Front) -> Iterator[Pose]:
    """Yields places, foremost first and from the left. `shape` is the unit's outline in its own frame."""
    taken = sorted([*_taken(position, zone, front), *_kept_for_guns(position, unit, front)])
    for ahead in sorted({0, *(plot.back for plot in taken if plot.back < 0)}, reverse=True):
        back = ahead - (shape.north - shape.south)
        if back < -front.depth:
            return
        left, width = -front.half, shape.east - shape.west
        line = ahead - _SLACK
        row = [(start, end) for start, end, rear, fore in taken if rear < line and fore > back]
        for start, end in (*row, (front.half, front.half)):
            if start - left >= width and front.half - left >= width:
                yield front.pose.shifted(left - shape.west, ahead - shape.north)
            left = end if end > left else left


def taken_in_row(position: Position, unit: Unit, front: Front, back: float, elbow_room: float) -> set[int]:
    """Returns places across a front at which a unit, so far back, would certainly stand on a friendly block."""
    shape, reach, taken = own_outline(unit), elbow_room - _GAP, set[int]()
    for friend in position.friends_of(unit):
        if friend.formed and not friend.lapping and friend.pose.facing == front.pose.facing:
            (x, y), (left, right, depth) = front.pose.to_local(friend.pose.at), friend.tray
            if y - depth + _GAP < shape.north - back and shape.south - back < y - _GAP:
                first, last = x + left - shape.east - reach, x + right - shape.west + reach
                taken.update(range(ceil(first), floor(last) + 1))
    return taken


def _kept_for_guns(position: Position, unit: Unit, front: Front) -> Iterator[_Plot]:
    """Yields ground in the right half of the line for the guns, which often come last and are of no use behind."""
    waiting = (u for u in position.units.values() if u.in_reserve and u.side is unit.side)
    if not unit.machine and (guns := [u.outline for u in waiting if u.machine and not u.attached_to]):
        width = fsum(gun.east - gun.west + 2 * _GAP for gun in guns)
        depth = max(gun.north - gun.south + 2 * _GAP for gun in guns)
        yield _Plot(max(front.half - width, 0), front.half, -depth, 0)


def _taken(position: Position, zone: Zone, front: Front) -> Iterator[_Plot]:
    barred = (f.shape for f in position.table.features if f.ground in (Ground.IMPASSABLE, Ground.OBSTACLE))
    for shapes, margin in ((barred, _GAP), (zone.shuns, zone.distance)):
        yield from (_plot(shape, front, margin) for shape in shapes if shape.near(zone.area, margin))
    for unit in position.on_table:
        if unit.outline.near(zone.area, _GAP):
            plots = _plots_of(unit)
            yield plots.get(front.pose) or plots.setdefault(front.pose, _plot(unit.outline, front, _GAP))


@remembered
def _plots_of(unit: Unit) -> dict[Pose, _Plot]:
    """Returns its plot in the frame of each front that has asked."""
    return {}


def _plot(shape: Shape, front: Front, margin: float) -> _Plot:
    xs, ys = zip(*map(front.pose.to_local, shape.points), strict=True)
    return _Plot(min(xs) - margin, max(xs) + margin, min(ys) - margin, max(ys) + margin)
