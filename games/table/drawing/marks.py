"""The referee's marks: arcs, aim lines, templates. The style sheet says how each kind looks and moves."""

from collections.abc import Iterable

from django.utils.safestring import SafeString

from games.table.drawing.svg import dots, joined, line, moved_to, placed, polygon, tag
from rules.events import Drawing, Mark
from rules.geometry.points import Point, Pose, bearing_to, middle

_AREAS = (Drawing.FLAME, Drawing.ARC, Drawing.ZONE, Drawing.REACH)
_CIRCLES = (Drawing.TEMPLATE, Drawing.BLAST, Drawing.RING)
_ARROWS = (Drawing.PATH, Drawing.CHARGE, Drawing.SHOT, Drawing.SCATTER)
_BALLS = (Drawing.LOB, Drawing.BOUNCE)


def marks(drawn: Iterable[Mark], facing: float = 0) -> SafeString:
    """An area's label goes on its edge, where that is furthest along `facing`."""
    return joined(_mark(mark, facing) for mark in drawn if mark.points)


def pin(point: Point, content: str) -> SafeString:
    """Stays upright and the same size, however the table is turned and zoomed."""
    return tag("g", tag("g", content, class_="pinned"), transform=moved_to(point))


def _mark(mark: Mark, facing: float) -> SafeString:
    centre = Pose(*middle(mark.points), facing)
    edge = max(mark.points, key=lambda point: centre.to_local(point)[1])
    caption = (
        pin(edge if mark.drawing in _AREAS else centre.at, tag("text", mark.label)) if mark.label else ""
    )
    return tag("g", *_strokes(mark), caption, class_=f"mark {mark.drawing}")


def _strokes(mark: Mark) -> list[SafeString]:
    points = mark.points
    if mark.drawing in _AREAS:
        return [tag("path", d=polygon(points))]
    if mark.drawing in _CIRCLES:
        return [tag("g", tag("circle", r=mark.radius), transform=moved_to(points[0]))]
    if mark.drawing is Drawing.STRUCK:
        return [tag("path", d=dots(points))]
    strokes = [tag("path", class_="line", d=line(points), pathLength=1)]
    if mark.drawing in _BALLS:
        strokes.append(tag("path", class_="ball", d=line(points), pathLength=1))
    if mark.drawing in _ARROWS and len(points) > 1:
        tip = Pose(*points[-1], bearing_to(points[-2], points[-1]))
        strokes.append(tag("use", href="#art-arrow", transform=placed(tip)))
    return strokes
