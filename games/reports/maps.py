"""Draws a turn as a map: where each unit went, who shot whom, and who was destroyed."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist, fsum, inf
from operator import itemgetter
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.table.drawing.pictures import CHALK, SOOT, block, picture
from games.table.drawing.scenery import scenery
from games.table.drawing.svg import joined, line, polygon, polygons, tag
from rules.analysis.advice.cards import headcount
from rules.analysis.story.deeds import Gait, Turn
from rules.chapters.scenario.base import Emblem
from rules.chapters.scenario.registry import scenario_of
from rules.geometry.points import Point, Pose, along, bearing_to
from rules.geometry.shapes import chord
from rules.model.position import Position
from rules.model.terrain import Table
from rules.model.units import Unit
from rules.names import Side
from rules.rosters.catalogue import ColourScheme

FONT = "Source Sans Pro"
_SCALE = 20  # pixels to the inch
_FOOT = 2.6  # inches, like every length here
_TYPE = 1.1
_LETTER = 0.52 * _TYPE  # an average one's width
_LONGEST_NAME = 24  # letters
_GOLD = "#ffd766"


class _Style(NamedTuple):
    width: float
    dashes: str
    meaning: str


_GAITS = {
    Gait.MOVE: _Style(0.28, "", "Move"),
    Gait.CHARGE: _Style(0.7, "", "Charge"),
    Gait.FLIGHT: _Style(0.28, "0.7 0.5", "Flight"),
}
_SHOT = _Style(0.16, "0.16 0.34", "Deadly shot or spell")


_Edges = tuple[float, float, float, float]  # west, east, south and north


class _Box(NamedTuple):
    x: float  # of its middle
    y: float
    width: float
    depth: float

    @property
    def edges(self) -> _Edges:
        x, y, width, depth = self
        return x - width / 2, x + width / 2, y - depth / 2, y + depth / 2


def is_still(turn: Turn, schemes: dict[Side, ColourScheme]) -> bool:
    """Returns whether a turn's map would show nothing that the last did not."""
    if turn.journeys or turn.shots or turn.graves:
        return False

    def shown(position: Position) -> list[str]:
        return [*_ground(position, schemes), *map(_caption, position.on_table)]

    return shown(turn.start) == shown(turn.end)


def of_turn(turn: Turn, schemes: dict[Side, ColourScheme]) -> str:
    under, over = [], []
    for journey in turn.journeys:
        unit, ink = journey.unit, schemes[journey.unit.side].ink
        outline = polygons(unit.footprint)
        under.append(tag("path", d=outline, fill=ink, fill_opacity=0.25, stroke=ink, stroke_width=0.08))
        end = _short_of(turn.end.units.get(unit.id), unit.centre, journey.end)
        over.append(_arrow(unit.centre, end, _GAITS[journey.gait], ink))
    for shot in turn.shots:
        shooter, target = (_whereabouts(turn, unit) for unit in shot)
        if shooter and target:
            end = _short_of(target, shooter.centre, target.centre)
            over.append(_arrow(shooter.centre, end, _SHOT, _GOLD))
    over += [_cross(unit.centre, schemes[unit.side].ink) for unit in turn.graves]
    return of_position(turn.end, schemes, under, over, turn)


def of_position(
    position: Position,
    schemes: dict[Side, ColourScheme],
    under: Sequence[str] = (),
    over: Sequence[str] = (),
    turn: Turn | None = None,
) -> str:
    words = tag(
        "g",
        *_labels(position, turn.graves if turn else (), list(_trails(turn)) if turn else [], schemes),
        *_legend(position, schemes, is_turn=bool(over)),
        font_family=f"'{FONT}', 'Source Sans 3', Calibri, Carlito, sans-serif",
        font_size=_TYPE,
        font_weight=600,
    )
    return picture(position.table, _SCALE, *_ground(position, schemes, under), *over, words, foot=_FOOT)


def _ground(position: Position, schemes: dict[Side, ColourScheme], under: Sequence[str] = ()) -> list[str]:
    """Draws the table and all that stands on it."""
    troops = (block(unit, schemes[unit.side], edge=0.12) for unit in position.on_table)
    return [scenery(position.table), *under, *troops, *_objectives(position)]


def _objectives(position: Position) -> Iterator[str]:
    for objective in scenario_of(position.terms).objectives(position):
        if objective.emblem is Emblem.TREASURE:
            star = polygon(along(objective.points[0], 36 * n, 0.45 if n % 2 else 1.1) for n in range(10))
            yield tag("path", d=star, fill=_GOLD, stroke=SOOT, stroke_width=0.1)
        else:
            d = (polygon if objective.emblem is Emblem.GROUND else line)(objective.points)
            yield tag("path", d=d, fill="none", stroke=_GOLD, stroke_width=0.3, stroke_dasharray="1 0.5")


def _whereabouts(turn: Turn, unit: Unit) -> Unit | None:
    """Returns a unit as it ended the turn, or else as it last stood on the table."""
    graves = (grave for grave in turn.graves if grave.id == unit.id)
    return next((each for each in (turn.end.standing_in(unit.id), *graves, unit) if each.on_table), None)


def _short_of(unit: Unit | None, start: Point, end: Point) -> Point:
    """Returns where the way to a unit's middle first meets it, so that an arrow does not cover it."""
    if unit is None or not unit.on_table or not (crossing := chord(unit.outline, start, end)):
        return end
    return along(start, bearing_to(start, end), max(crossing[0] * dist(start, end), min(2, dist(start, end))))


def _arrow(start: Point, end: Point, style: _Style, colour: str) -> SafeString:
    head, tip = 0.55 + 1.3 * style.width, Pose(*end, bearing_to(start, end))
    shaft = line([start, tip.to_table(0, -min(0.9 * head, dist(start, end)))])
    point = polygon([end, tip.to_table(-0.62 * head, -head), tip.to_table(0.62 * head, -head)])
    edge = tag("path", d=shaft, stroke=SOOT, stroke_width=style.width + 0.16, stroke_dasharray=style.dashes)
    core = tag("path", d=shaft, stroke=colour, stroke_width=style.width, stroke_dasharray=style.dashes)
    return joined([edge, tag("path", d=point, fill=colour, stroke=SOOT, stroke_width=0.08), core])


def _cross(at: Point, colour: str) -> SafeString:
    bars = "".join(line([along(at, bearing, 0.9), along(at, bearing, -0.9)]) for bearing in (45, 135))
    return joined(
        tag("path", d=bars, stroke=paint, stroke_width=width, stroke_linecap="round")
        for paint, width in ((SOOT, 0.56), (colour, 0.32))
    )


def _trails(turn: Turn) -> Iterator[_Box]:
    """Yields little boxes along each arrow, for labels to keep off."""
    for journey in turn.journeys:
        start = journey.unit.centre
        for inch in range(round(dist(start, journey.end))):
            yield _Box(*along(start, bearing_to(start, journey.end), inch), 0.8, 0.8)


def _labels(
    position: Position, graves: Sequence[Unit], trails: list[_Box], schemes: dict[Side, ColourScheme]
) -> Iterator[str]:
    """Draws each unit's name. The biggest units choose first, and each takes the place nearby that covers least."""
    named = [(unit, _box_of(unit)) for unit in position.on_table]
    named += [(unit, _Box(*unit.centre, 1.6, 1.6)) for unit in graves]
    taken = [box.edges for box in (*trails, *(box for _, box in named))]
    for unit, box in sorted(named, key=lambda pair: -pair[1].width * pair[1].depth):
        is_dead = unit in graves
        text = _printable(unit.name) if is_dead else _caption(unit)
        places = _places(box, len(text) * _LETTER, unit.side, position.table)
        vicinity = box._replace(width=box.width + 2 * len(text) * _LETTER + 1, depth=box.depth + 9 * _TYPE)
        cost, best = _clearest(places, _meeting(vicinity, taken))
        taken.append(best.edges)
        if cost > 1:
            edge = (best.x, best.y + (_TYPE if best.y < box.y else -_TYPE) / 2)
            yield tag("path", d=line([(box.x, box.y), edge]), stroke=CHALK, stroke_width=0.06)
        yield tag(
            "text",
            text,
            x=best.x,
            y=0.33 * _TYPE - best.y,
            text_anchor="middle",
            fill=schemes[unit.side].ink if is_dead else CHALK,
            stroke=SOOT,
            stroke_width=0.26,
            paint_order="stroke",
        )


def _caption(unit: Unit) -> str:
    return _printable(unit.name) + (f" {headcount(unit)}" if headcount(unit) else "")


def _clearest(places: Iterable[tuple[float, _Box]], taken: list[_Edges]) -> tuple[float, _Box]:
    """Returns the best place for a label, by its own cost and what it would cover. The cheapest come first."""
    least = inf
    for cost, place in sorted(places, key=itemgetter(0)):
        if cost >= least:
            break
        if (total := cost + 4 * _covered(place, taken)) < least:
            least, best = total, (cost, place)
    return best


def _covered(box: _Box, others: list[_Edges]) -> float:
    """Returns the area that a box shares with each of the others, added up."""
    west, east, south, north = box.edges
    return fsum(
        (min(east, e) - max(west, w)) * (min(north, n) - max(south, s))
        for w, e, s, n in _meeting(box, others)
    )


def _meeting(box: _Box, others: list[_Edges]) -> list[_Edges]:
    west, east, south, north = box.edges
    return [(w, e, s, n) for w, e, s, n in others if s < north and south < n and w < east and west < e]


def _places(unit: _Box, width: float, side: Side, table: Table) -> Iterator[tuple[float, _Box]]:
    """Yields places for a label, each with a cost that rises with distance. The unit's own table edge is cheaper."""
    back = -1 if side is Side.SOUTH else 1

    def at(right: float, up: float) -> _Box:
        x = min(max(unit.x + right, width / 2), table.width - width / 2)
        return _Box(x, min(max(unit.y + up, _TYPE / 2), table.depth - _TYPE / 2), width, _TYPE)

    for row in range(4):
        away = unit.depth / 2 + _TYPE * (row + 0.7)
        for aside in (0, -width / 3, width / 3):
            for way, cost in ((back, 0), (-back, 0.4)):
                yield 1.2 * row + cost + 0.3 * bool(aside), at(aside, way * away)
    for way in (-1, 1):
        yield 0.8, at(way * ((unit.width + width) / 2 + 0.3), 0)


def _box_of(unit: Unit) -> _Box:
    shape = unit.outline
    width, depth = shape.east - shape.west, shape.north - shape.south
    return _Box(shape.west + width / 2, shape.south + depth / 2, width, depth)


def _legend(position: Position, schemes: dict[Side, ColourScheme], *, is_turn: bool) -> Iterator[str]:
    yield tag("rect", width=position.table.width, height=_FOOT, fill=SOOT)
    y, x = -_FOOT / 2, 1.0
    styles = (*_GAITS.values(), _SHOT, None) if is_turn else ()
    for style in styles:
        colour = _GOLD if style is _SHOT else CHALK
        yield _arrow((x, y), (x + 3, y), style, colour) if style else _cross((x + 2.2, y), colour)
        meaning = style.meaning if style else "Destroyed"
        yield tag("text", meaning, x=x + 3.6, y=0.33 * _TYPE - y, fill=CHALK)
        x += 5 + len(meaning) * _LETTER
    for side in () if is_turn else Side:
        name = _printable(position.armies[side].name, 2 * _LONGEST_NAME)
        yield tag("rect", x=x, y=-y - 0.5, width=2, height=1, fill=schemes[side].coat)
        yield tag("text", name, x=x + 2.6, y=0.33 * _TYPE - y, fill=CHALK)
        x += 5 + len(name) * _LETTER


def _printable(name: str, longest: int = _LONGEST_NAME) -> str:
    """Shortens a name and drops its control characters, which XML cannot hold."""
    name = "".join(filter(str.isprintable, name))
    return name if len(name) <= longest else name[: longest - 1] + "…"
