"""Defines points, bearings and poses, and the arithmetic on them."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, cos, degrees, dist, fsum, radians, sin

from msgspec import Struct

Point = tuple[float, float]

MM = 1 / 25.4


@lru_cache(maxsize=4096)
def heading(bearing: float) -> Point:
    """Returns the step of one inch along a bearing."""
    angle = radians(bearing)
    return sin(angle), cos(angle)


def bearing_to(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], end[1] - start[1])) % 360


def swing(start: float, end: float) -> float:
    """Returns the shorter rotation from one bearing to another; clockwise is positive."""
    return (end - start + 180) % 360 - 180


def along(start: Point, bearing: float, inches: float) -> Point:
    east, north = heading(bearing)
    return start[0] + east * inches, start[1] + north * inches


def between(start: Point, end: Point, fraction: float) -> Point:
    """Returns the point that is this fraction of the way from one to the other."""
    return along(start, bearing_to(start, end), dist(start, end) * fraction)


def middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return fsum(xs) / len(xs), fsum(ys) / len(ys)


class Pose(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A place and a facing. In its own frame, x is to the right and y is ahead."""

    x: float
    y: float
    facing: float

    @property
    def at(self) -> Point:
        return self.x, self.y

    def to_table(self, right: float, ahead: float) -> Point:
        east, north = heading(self.facing)
        return self.x + right * north + ahead * east, self.y - right * east + ahead * north

    def to_local(self, point: Point) -> Point:
        east, north = heading(self.facing)
        dx, dy = point[0] - self.x, point[1] - self.y
        return dx * north - dy * east, dx * east + dy * north

    def shifted(self, right: float, ahead: float) -> "Pose":
        """Returns the pose at a point in its own frame, facing the same way."""
        return Pose(*self.to_table(right, ahead), self.facing)

    def moved(self, bearing: float, inches: float) -> "Pose":
        east, north = heading(bearing)
        return Pose(self.x + east * inches, self.y + north * inches, self.facing)

    def advanced(self, inches: float) -> "Pose":
        return self.moved(self.facing, inches)

    def swung(self, pivot: Point, angle: float) -> "Pose":
        """Returns the pose rotated clockwise about a point on the table."""
        (x, y), (east, north) = pivot, heading(angle)
        right, ahead = self.x - x, self.y - y
        return Pose(
            x + right * north + ahead * east, y - right * east + ahead * north, (self.facing + angle) % 360
        )
