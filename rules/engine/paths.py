"""Defines the path of a moving unit, along which a special rule can find the point at which it interrupts."""

from collections.abc import Callable
from enum import StrEnum
from itertools import pairwise
from math import ceil, dist, fsum, radians

from msgspec import Struct
from msgspec.structs import replace

from rules.geometry.points import Point, Pose, between
from rules.geometry.tolerances import HAIR
from rules.model.formations.layout import about_centre, standing_at
from rules.model.units import Unit

_STRIDE = 0.2  # inches between the points that are tested, which is much less than any base


class MoveReason(StrEnum):
    MOVE = "move"  # by its player's order, or on to the table from an edge
    CHARGE = "charge"
    FLEE = "flee"
    PURSUE = "pursue"
    COMPULSORY = "compulsory"
    LANDING = "landing"  # from flying high
    MAGIC = "magic"


class Waypoint(Struct, frozen=True):
    """The mover at the end of one leg, which is straight unless it has a pivot."""

    unit: Unit
    cost: float = 0  # inches of its move used since it set off
    pivot: Point | None = None
    angle: float = 0  # degrees clockwise about the pivot


class Path(Struct, frozen=True):
    """The legs of a move. A path of one waypoint has only an end, as a landing or a magic move has."""

    waypoints: tuple[Waypoint, ...]
    left_behind: tuple[Unit, ...] = ()  # units that the mover parts from as it sets off

    @classmethod
    def straight(cls, before: Unit, after: Unit, cost: float) -> "Path":
        return cls((Waypoint(before), Waypoint(after, cost)))

    @classmethod
    def ending(cls, after: Unit) -> "Path":
        return cls((Waypoint(after),))

    @property
    def start(self) -> Unit:
        return self.waypoints[0].unit

    @property
    def end(self) -> Unit:
        return self.waypoints[-1].unit

    @property
    def length(self) -> float:
        return fsum(_length(*leg) for leg in pairwise(self.waypoints))

    def to(self, after: Unit) -> "Path":
        """Returns the same path, with the mover as it is left at the end."""
        return replace(self, waypoints=(*self.waypoints, Waypoint(after, self.waypoints[-1].cost)))

    def leg_at(self, inches: float) -> tuple[Waypoint, Waypoint, float]:
        """Returns the two ends of the leg that is this far along, and the fraction of it that has been gone."""
        for start, end in pairwise(self.waypoints):
            if inches < (length := _length(start, end)):
                return start, end, inches / length
            inches -= length
        return self.waypoints[-1], self.waypoints[-1], 1

    def at(self, inches: float) -> Unit:
        """Returns the mover as it would stand this far along. It turns or changes shape as a straight leg begins."""
        start, end, fraction = self.leg_at(inches)
        if inches <= 0 or start is end:
            return self.start if inches <= 0 else self.end
        before, after = start.unit, end.unit
        if end.pivot:
            return after.at(before.pose.swung(end.pivot, end.angle * fraction))
        if alone := _moving_alone(before, after):
            poses = {key: Pose(*between(at, to.at, fraction), to.facing) for key, (at, to) in alone.items()}
            return standing_at(after, poses)
        return about_centre(after, between(before.centre, after.centre, fraction), after.pose.facing)

    def may_come_within(self, inches: float, other: Unit) -> bool:
        """Returns False only if the mover certainly stays further than this from a unit, as a quick first test."""
        size = max(point.unit.outline.circle[2] for point in self.waypoints)
        return self.end.outline.near(other.outline, inches + self.length + 2 * size)

    def first(self, test: Callable[[Unit], bool]) -> float | None:
        """Returns the least distance at which a test holds for the mover, or None if it never does."""
        low, length = 0.0, self.length
        for high in (min(n * _STRIDE, length) for n in range(ceil(length / _STRIDE) + 1)):
            if test(self.at(high)):
                while high - low > HAIR:
                    middle = (low + high) / 2
                    low, high = (low, middle) if test(self.at(middle)) else (middle, high)
                return high
            low = high
        return length if test(self.end) else None


def _length(start: Waypoint, end: Waypoint) -> float:
    if end.pivot:
        return end.unit.frontage * radians(abs(end.angle))
    alone = _moving_alone(start.unit, end.unit).values()
    return max((dist(at, to.at) for at, to in alone), default=dist(start.unit.centre, end.unit.centre))


def _moving_alone(before: Unit, after: Unit) -> dict[str, tuple[Point, Pose]]:
    """Returns where each skirmisher who moves starts and ends, if the others stand still (SKI-3)."""
    if not (before.skirmishing and after.skirmishing):
        return {}
    starts = {model.id: before.pose_of(model).at for model in before.standing}
    ways = {model.id: (starts[model.id], after.pose_of(model)) for model in after.standing}
    moving = {key: (at, to) for key, (at, to) in ways.items() if dist(at, to.at) > HAIR}
    return moving if len(moving) < len(ways) else {}
