"""Measures convex polygons at rest: whether they overlap, how far apart they are, and what a line cuts."""

from collections.abc import Iterable, Sequence
from itertools import product, starmap
from math import cos, dist, fsum, hypot, inf, pi, radians, sin, sqrt
from typing import TypeVar

from rules.geometry.points import Point, Pose, bearing_to, heading, middle

# The one tolerance: shapes this close are in contact, and must sink further than this to overlap.
TOUCH = 0.01

T = TypeVar("T")

Circle = tuple[float, float, float]  # its middle and its radius
Bounds = tuple[float, float, float, float]  # left, right, back and front, in the frame of some pose
Axis = tuple[float, float, float, float]  # a unit normal, and the shape's least and greatest reach along it


class Shape:
    """A convex polygon, its corners in anticlockwise order."""

    __slots__ = ("_area", "_axes", "_centre", "_circle", "east", "north", "points", "south", "west")

    def __init__(self, points: Sequence[Point], axes: list[Axis] | None = None) -> None:
        self.points = points
        west, south = east, north = points[0]
        for x, y in points:  # plain tests beat min() and max()
            if x < west:
                west = x
            elif x > east:
                east = x
            if y < south:
                south = y
            elif y > north:
                north = y
        self.west, self.east, self.south, self.north = west, east, south, north
        self._axes = axes
        self._area: float | None = None
        self._centre: Point | None = None
        self._circle: Circle | None = None

    @property
    def edges(self) -> Iterable[tuple[Point, Point]]:
        return zip(self.points, (*self.points[1:], self.points[0]), strict=True)

    @property
    def axes(self) -> list[Axis]:
        if self._axes is None:
            self._axes = []
            for (ax, ay), (bx, by) in self.edges:
                length = hypot(bx - ax, by - ay)
                nx, ny = (by - ay) / length, (ax - bx) / length
                self._axes.append((nx, ny, *self.reach(nx, ny)))
        return self._axes

    @property
    def circle(self) -> Circle:
        """Returns the middle and the radius of a circle that holds it."""
        if self._circle is None:
            across, up = (self.east - self.west) / 2, (self.north - self.south) / 2
            self._circle = self.west + across, self.south + up, hypot(across, up)
        return self._circle

    @property
    def centre(self) -> Point:
        if self._centre is None:
            self._centre = middle(self.points)
        return self._centre

    @property
    def area(self) -> float:
        if self._area is None:
            self._area = _area(self.points)
        return self._area

    def reach(self, nx: float, ny: float) -> tuple[float, float]:
        low, high = inf, -inf
        for x, y in self.points:  # the referee's innermost loop: plain tests beat min() and max()
            along = x * nx + y * ny
            if along < low:
                low = along
            if along > high:
                high = along
        return low, high

    def contains(self, point: Point, margin: float = 0) -> bool:
        x, y = point
        if not (
            self.west - margin <= x <= self.east + margin and self.south - margin <= y <= self.north + margin
        ):
            return False
        return all(low - margin <= x * nx + y * ny <= high + margin for nx, ny, low, high in self.axes)

    def near(self, other: "Shape", inches: float) -> bool:
        """Returns False only if the two are certainly further apart than this, as a quick first test."""
        return (
            self.west - inches <= other.east
            and other.west - inches <= self.east
            and self.south - inches <= other.north
            and other.south - inches <= self.north
        )


def box(pose: Pose, left: float, right: float, back: float, front: float) -> Shape:
    """Returns the rectangle with these bounds in a pose's frame. Its corners start at the front right."""
    east, north = heading(pose.facing)
    x, y = pose.x, pose.y
    across, ahead = x * north - y * east, x * east + y * north
    return Shape(
        (
            (x + right * north + front * east, y - right * east + front * north),
            (x + left * north + front * east, y - left * east + front * north),
            (x + left * north + back * east, y - left * east + back * north),
            (x + right * north + back * east, y - right * east + back * north),
        ),
        [(north, -east, across + left, across + right), (east, north, ahead + back, ahead + front)],
    )


def centred_box(pose: Pose, width: float, depth: float) -> Shape:
    return box(pose, -width / 2, width / 2, -depth / 2, depth / 2)


def bounds_of(points: Sequence[Point], margin: float = 0) -> Shape:
    """Returns the least upright box round some points, with a margin."""
    tight = Shape(points)
    return box(
        Pose(0, 0, 0), tight.west - margin, tight.east + margin, tight.south - margin, tight.north + margin
    )


def bounds_in(frame: Pose, shape: Shape, margin: float = 0) -> Bounds:
    """Returns the least rectangle round a shape that is square to a pose, with a margin."""
    east, north = heading(frame.facing)
    x, y = frame.x * north - frame.y * east, frame.x * east + frame.y * north
    if frame.facing == 0:  # most frames are square to the table
        left, right, back, front = shape.west, shape.east, shape.south, shape.north
    elif frame.facing == 180:
        left, right, back, front = -shape.east, -shape.west, -shape.north, -shape.south
    else:
        (left, right), (back, front) = shape.reach(north, -east), shape.reach(east, north)
    return left - x - margin, right - x + margin, back - y - margin, front - y + margin


def disc(centre: Point, radius: float, corners: int = 48) -> Shape:
    angles = (2 * pi * n / corners for n in range(corners))
    return Shape([(centre[0] + radius * cos(a), centre[1] + radius * sin(a)) for a in angles])


def hull(points: Iterable[Point]) -> Shape:
    """Returns the smallest convex shape round some points."""
    ordered = sorted({(round(x * 1e9) / 1e9, round(y * 1e9) / 1e9) for x, y in points})

    def half(run: Iterable[Point]) -> list[Point]:
        kept: list[Point] = []
        for point in run:
            x, y = point
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2], kept[-1]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 1e-7:
                    break
                kept.pop()
            kept.append(point)
        return kept[:-1]

    return Shape(half(ordered) + half(reversed(ordered)))


def overlaps(a: Shape, b: Shape, depth: float = TOUCH) -> bool:
    if not a.near(b, -depth):
        return False
    for first, second in ((a, b), (b, a)):
        for nx, ny, low, high in first.axes:
            other_low, other_high = second.reach(nx, ny)
            if high - other_low <= depth or other_high - low <= depth:
                return False
    return True


def nearest_point(shape: Shape, point: Point) -> tuple[float, Point]:
    """Returns the distance from a point to a shape's outline, and where on the outline that is."""
    px, py = point
    best, found = inf, point
    ax, ay = shape.points[-1]
    for bx, by in shape.points:
        dx, dy = bx - ax, by - ay
        t = ((px - ax) * dx + (py - ay) * dy) / (dx * dx + dy * dy)
        qx, qy = (ax, ay) if t <= 0 else (bx, by) if t >= 1 else (ax + t * dx, ay + t * dy)
        squared = (px - qx) ** 2 + (py - qy) ** 2
        if squared < best:
            best, found = squared, (qx, qy)
        ax, ay = bx, by
    return best**0.5, found


def nearest_points(a: Shape, b: Shape) -> tuple[float, Point, Point]:
    """Returns the distance between shapes that do not overlap, and the point on each at which it is measured."""
    best = inf, a.points[0], b.points[0]
    for corner in a.points:
        inches, point = nearest_point(b, corner)
        if inches < best[0]:
            best = inches, corner, point
    for corner in b.points:
        inches, point = nearest_point(a, corner)
        if inches < best[0]:
            best = inches, point, corner
    return best


def gap(a: Shape, b: Shape) -> float:
    if overlaps(a, b, 0):
        return 0
    if len(a.axes) == len(b.axes) == 2:  # two rectangles, as all bases are
        return sqrt(min(_least_square_to_box(a, b.points), _least_square_to_box(b, a.points)))
    return nearest_points(a, b)[0]


def _least_square_to_box(rectangle: Shape, points: Sequence[Point]) -> float:
    """Returns the square of the distance from a rectangle to the nearest of some points."""
    (ux, uy, left, right), (vx, vy, back, front) = rectangle.axes
    least = inf
    for x, y in points:
        u, v = x * ux + y * uy, x * vx + y * vy
        u = left - u if u < left else u - right if u > right else 0
        v = back - v if v < back else v - front if v > front else 0
        if (square := u * u + v * v) < least:
            least = square
    return least


def gap_to_point(shape: Shape, point: Point) -> float:
    return 0 if shape.contains(point) else nearest_point(shape, point)[0]


def within(a: Shape, b: Shape, inches: float) -> bool:
    if not a.near(b, inches + TOUCH):
        return False
    if dist(a.points[0], b.points[0]) <= inches:
        return True
    # Bounds settle most cases: the gap along the line between their middles, and that between two corners.
    (ax, ay, _), (bx, by, _) = a.circle, b.circle
    if length := hypot(bx - ax, by - ay):
        step = (bx - ax) / length, (by - ay) / length
        if b.reach(*step)[0] - a.reach(*step)[1] > inches + 2 * TOUCH:
            return False
    return min(starmap(dist, product(a.points, b.points))) <= inches or gap(a, b) <= inches + TOUCH


def touches(a: Shape, b: Shape) -> bool:
    """Returns whether two shapes are in contact, by edge or corner."""
    return overlaps(a, b, -2 * TOUCH)


def chord(shape: Shape, start: Point, end: Point, inset: float = TOUCH) -> tuple[float, float] | None:
    """Returns the stretch of a line that runs inside a shape, as fractions of its length. Grazing does not count."""
    (ax, ay), (bx, by) = start, end
    if (
        (ax < shape.west and bx < shape.west)
        or (ax > shape.east and bx > shape.east)
        or (ay < shape.south and by < shape.south)
        or (ay > shape.north and by > shape.north)
    ):
        return None
    enter, leave = 0.0, 1.0
    for nx, ny, low, high in shape.axes:
        origin = ax * nx + ay * ny
        rate = bx * nx + by * ny - origin
        if -1e-12 < rate < 1e-12:
            if not low + inset < origin < high - inset:
                return None
            continue
        first, second = (low + inset - origin) / rate, (high - inset - origin) / rate
        if rate < 0:
            first, second = second, first
        enter = first if first > enter else enter
        leave = second if second < leave else leave
        if enter >= leave:
            return None
    return enter, leave


def hide_together(screens: Sequence[Shape], eye: Point, target: Shape) -> bool:
    """Returns True only if every line from a point to a shape is cut by some screen, as a quick first test.

    It sweeps a line across the target from left to right, and passes over the shadow of each screen in one step.
    """
    (x, y), (east, north) = eye, heading(bearing_to(eye, target.centre))
    if (near := target.reach(east, north)[0] - x * east - y * north) <= TOUCH:
        return False

    def slopes(shape: Shape, inset: float = 0) -> list[float]:
        found = []
        for px, py in shape.points:
            right, ahead = (px - x) * north - (py - y) * east, (px - x) * east + (py - y) * north
            found.append((right - inset) / (ahead if ahead > TOUCH else TOUCH))
        return found

    def end_of(slope: float) -> Point:
        return x + near * (slope * north + east), y + near * (north - slope * east)

    slope, *_, last = sorted(slopes(target))
    while slope < last:
        end = end_of(slope)
        for screen in screens:
            if chord(screen, eye, end):
                edge = min(max(slopes(screen, 3 * TOUCH)), last)
                # A shadow is convex, so a screen that cuts two lines cuts all those between.
                if edge > slope and chord(screen, eye, end_of(edge)):
                    slope = edge
                    break
        else:
            return False
    return True


def may_come_between(one: Shape, other: Shape, things: Iterable[tuple[Circle, T]]) -> list[T]:
    """Leaves out the things that no line from one shape to the other can cross, as a quick first test."""
    (ax, ay, _), (bx, by, _) = one.circle, other.circle
    length = hypot(bx - ax, by - ay)
    dx, dy = ((bx - ax) / length, (by - ay) / length) if length else (1, 0)
    ends = Shape((*one.points, *other.points))
    (near, far), (left, right) = ends.reach(dx, dy), ends.reach(dy, -dx)
    return [
        thing
        for (x, y, radius), thing in things
        if left - radius <= x * dy - y * dx <= right + radius
        and near - radius <= x * dx + y * dy <= far + radius
    ]


def swept(shape: Shape, pivot: Point, angle: float) -> Shape:
    """Returns an upright box that holds a shape all the way as it swings clockwise by some degrees."""
    before, after = Pose(*pivot, 0), Pose(*pivot, angle)
    ends = [*shape.points, *(after.to_table(*before.to_local(point)) for point in shape.points)]
    radius = max(dist(pivot, point) for point in shape.points)
    bulge = radius * (1 - cos(radians(min(abs(angle), 360)) / 2))
    return bounds_of(ends, bulge + TOUCH)


def shared_area(a: Shape, b: Shape) -> float:
    """Returns the area of `a` that lies under `b`."""
    if not a.near(b, 0):
        return 0
    kept = list(a.points)
    for start, end in b.edges:
        sides = [_cross(start, end, point) for point in kept]
        if min(sides) >= 0:
            continue
        clipped = []
        for n, (x, y) in enumerate(kept):
            (px, py), before, here = kept[n - 1], sides[n - 1], sides[n]
            if (before < 0) != (here < 0):
                t = before / (before - here)
                clipped.append((px + t * (x - px), py + t * (y - py)))
            if here >= 0:
                clipped.append((x, y))
        if not (kept := clipped):
            return 0
    return _area(kept)


def _cross(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _area(points: Sequence[Point]) -> float:
    return abs(fsum(_cross(points[0], points[n - 1], points[n]) for n in range(2, len(points)))) / 2
