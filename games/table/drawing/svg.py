"""Writes SVG. A battle has thousands of elements, which is too many for a template to be quick."""

from collections.abc import Iterable
from functools import cache
from html import escape

from django.utils.safestring import SafeString

from rules.geometry.points import Point, Pose, heading
from rules.geometry.shapes import Shape

Attribute = str | float | bool | None


def tag(name: str, /, *children: str, **attributes: Attribute) -> SafeString:
    """Writes an element. Text is escaped. `stroke_width` is written `stroke-width`, and `class_` is written `class`."""
    written = "".join(map(_attribute, attributes, attributes.values()))
    return SafeString(f"<{name}{written}>{joined(children)}</{name}>" if children else f"<{name}{written}/>")


def joined(pieces: Iterable[str]) -> SafeString:
    return SafeString("".join(map(_escaped, pieces)))


def classes(*names: str, **conditions: object) -> str:
    return " ".join((*filter(None, names), *(name for name, holds in conditions.items() if holds)))


def number(value: float, places: int = 2) -> str:
    return f"{round(value, places) + 0:g}"  # adding 0 turns -0.0 into 0.0


def spot(point: Point) -> str:
    """Writes a point for SVG, whose y runs down the screen while the referee's runs north."""
    return f"{number(point[0])} {number(-point[1])}"


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(spot, points))


def polygon(points: Iterable[Point]) -> str:
    return line(points) + "Z"


def polygons(shapes: Iterable[Shape]) -> str:
    return "".join(polygon(shape.points) for shape in shapes)


def dots(points: Iterable[Point]) -> str:
    """Writes lines of no length, which a round cap turns into discs."""
    return "".join(f"M{spot(point)}h0" for point in points)


def moved_to(point: Point) -> str:
    return f"translate({spot(point)})"


def turned(degrees: float) -> str:
    return f"rotate({number(degrees)})" if degrees else ""


def placed(pose: Pose) -> str:
    """Writes a pose as a matrix, because a transition between two matrices turns the shorter way."""
    east, north = heading(pose.facing)
    return f"matrix({' '.join(number(n, 4) for n in (north, east, -east, north))} {spot(pose.at)})"


def _attribute(key: str, value: Attribute) -> str:
    if isinstance(value, bool) or value in (None, ""):
        return f" {_name(key)}" if value else ""
    return f' {_name(key)}="{number(value) if isinstance(value, float) else _escaped(value)}"'


@cache
def _name(key: str) -> str:
    return key.rstrip("_").replace("_", "-")


def _escaped(text: object) -> str:
    """Escapes text unless it is safe.

    Django's `conditional_escape` spends most of its time looking for lazy strings.
    """
    return text if isinstance(text, SafeString) else escape(str(text))
