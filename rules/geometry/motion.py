"""Finds how far a convex polygon can slide in a straight line."""

from math import inf

from rules.geometry.points import Point
from rules.geometry.shapes import TOUCH, Shape, nearest_points, overlaps


def passage(mover: Shape, step: Point, limit: float, fixed: Shape) -> tuple[float, float] | None:
    """Returns how far the mover goes before it meets a shape, and before it is out the other side.

    None if they would not overlap within the limit: sliding along an edge is not a meeting.
    """
    dx, dy = step
    if not in_corridor(mover, dx * limit, dy * limit, fixed, 0) or _goes_by(mover, step, fixed, 0):
        return None
    meet, part, sink, surface = -inf, inf, 0.0, limit
    spans = [(nx, ny, low, high, *fixed.reach(nx, ny)) for nx, ny, low, high in mover.axes]
    spans += [(nx, ny, *mover.reach(nx, ny), low, high) for nx, ny, low, high in fixed.axes]
    for nx, ny, low, high, fixed_low, fixed_high in spans:
        rate = dx * nx + dy * ny
        if -1e-9 < rate < 1e-9:
            if high - fixed_low <= TOUCH or fixed_high - low <= TOUCH:
                return None
            continue
        first, last = (fixed_low - high) / rate, (fixed_high - low) / rate
        if rate < 0:
            first, last = last, first
        slack = TOUCH / abs(rate)
        meet, part = first if first > meet else meet, last if last < part else part
        sink = first + slack if first + slack > sink else sink
        surface = last - slack if last - slack < surface else surface
        if sink >= surface:
            return None
    return max(meet, 0), part


def approach(mover: Shape, step: Point, limit: float, fixed: Shape, margin: float = 0) -> float:
    """Returns how far the mover can go, up to the limit, and stay a margin clear of a shape.

    A mover that starts inside the margin may go anywhere that takes it no closer.
    """
    dx, dy = step
    if not in_corridor(mover, dx * limit, dy * limit, fixed, margin):
        return limit
    if margin == 0 or overlaps(mover, fixed, -TOUCH):
        met = passage(mover, step, limit, fixed)
        return met[0] if met else limit
    if _goes_by(mover, step, fixed, margin + TOUCH):
        return limit
    # The gap is a convex function of the distance gone, so Newton's method never overshoots.
    gone = 0.0
    while gone < limit:
        moved = Shape([(x + dx * gone, y + dy * gone) for x, y in mover.points])
        inches, (ax, ay), (bx, by) = nearest_points(moved, fixed)
        closing = ((bx - ax) * dx + (by - ay) * dy) / inches
        if closing <= 1e-4:
            break
        if inches <= margin + TOUCH / 100:
            return gone
        gone += (inches - margin) / closing
    return limit


def room_inside(mover: Shape, step: Point, width: float, depth: float) -> float:
    """Returns how far the mover can go before it crosses the edge of a table of this size."""
    room = inf
    for rate, low, high, size in (
        (step[0], mover.west, mover.east, width),
        (step[1], mover.south, mover.north, depth),
    ):
        if rate > 1e-9:
            room = min(room, (size - high) / rate)
        elif rate < -1e-9:
            room = min(room, low / -rate)
    return max(room, 0)


def _goes_by(mover: Shape, step: Point, fixed: Shape, margin: float) -> bool:
    """Returns whether a shape lies more than a margin to one side of the mover's way."""
    dx, dy = step
    (left, right), (fixed_left, fixed_right) = mover.reach(dy, -dx), fixed.reach(dy, -dx)
    return fixed_left - right > margin or left - fixed_right > margin


def in_corridor(mover: Shape, dx: float, dy: float, fixed: Shape, margin: float) -> bool:
    """Returns False only if a slide certainly stays a margin clear of a shape, as a quick first test."""
    return (
        mover.west + (dx if dx < 0 else 0) - margin <= fixed.east  # plain tests beat min() and max()
        and fixed.west <= mover.east + (dx if dx > 0 else 0) + margin
        and mover.south + (dy if dy < 0 else 0) - margin <= fixed.north
        and fixed.south <= mover.north + (dy if dy > 0 else 0) + margin
    )
