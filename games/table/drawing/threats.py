"""Draws each enemy's threats, and those that reach one unit. The style sheet gives each kind its look."""

from collections.abc import Iterable, Sequence
from itertools import groupby, repeat
from math import dist

from django.utils.safestring import SafeString

from games.table.drawing.marks import pin
from games.table.drawing.svg import classes, joined, line, polygon, tag
from rules.analysis.advice.threats import Threat
from rules.geometry.points import Point, along, between
from rules.geometry.shapes import bounds_of
from rules.model.position import Position
from rules.model.terrain import Table
from rules.model.units import Unit
from rules.names import UnitId

# In inches.
_CLEAR_OF_EDGE = 8  # so that no label is cut off
_ROOM_ENOUGH = 6  # between a label and the middle of a unit, or another label
_BESIDE, _FURTHEST_LABEL = 5, 24  # from a unit to its label

_SHARES = (0.3, 0.4, 0.5, 0.2, 0.6, 0.7, 0.8)  # of the way along a line, where its label may go


def outlines(position: Position, threats: Iterable[Threat], selected: UnitId) -> SafeString:
    """Draws a group for each enemy. Its labels show only while it is selected or pointed at."""
    groups = []
    for key, own in groupby(threats, lambda threat: threat.enemy.id):
        labels = _Labels(position, among_troops=key == selected)
        drawn = (_outline(position.table, threat, labels) for threat in own)
        groups.append(tag("g", *drawn, class_=classes("enemy", selected=key == selected), data_enemy=key))
    return joined(groups)


def lines_to(position: Position, unit: Unit, threats: Sequence[Threat]) -> SafeString:
    """Draws a labelled line to a unit from each enemy that threatens it. Divers are named beside it."""
    labels, drawn = _Labels(position, among_troops=True), []
    beside = [along(unit.centre, bearing, _BESIDE) for bearing in range(0, 360, 45)]
    for threat in threats:
        if threat.enemy.on_table:
            ends = threat.enemy.centre, unit.centre
            label = labels.add(threat.words, [between(*ends, share) for share in _SHARES])
            drawn.append(_threat(threat, line(ends), label))
        else:
            drawn.append(_threat(threat, "", labels.add(f"{threat.enemy.name} may dive", beside)))
    return tag("g", *drawn or [labels.add("No charge or shot reaches it now", beside)], class_="reaching")


class _Labels:
    """Puts each label where it is furthest from the others, and from the troops if `among_troops`."""

    def __init__(self, position: Position, *, among_troops: bool) -> None:
        self._table = position.table
        self._taken = [unit.centre for unit in position.on_table] if among_troops else []

    def add(self, words: str, places: Sequence[Point]) -> SafeString:
        """Draws a label at one of some places, the earliest of those that are clear."""
        place = max(map(self._on_cloth, places if self._taken else places[:1]), key=self._room_at)
        self._taken.append(place)
        return pin(place, tag("text", words))

    def _room_at(self, place: Point) -> float:
        return min([_ROOM_ENOUGH, *map(dist, repeat(place), self._taken)])

    def _on_cloth(self, point: Point) -> Point:
        x, y = point
        return (
            min(max(x, _CLEAR_OF_EDGE), self._table.width - _CLEAR_OF_EDGE),
            min(max(y, _CLEAR_OF_EDGE), self._table.depth - _CLEAR_OF_EDGE),
        )


def _outline(table: Table, threat: Threat, labels: _Labels) -> SafeString:
    pose = threat.enemy.pose
    if not threat.enemy.on_table:
        rim = bounds_of([(0, 0), (table.width, table.depth)], -0.5)
        return _threat(threat, polygon(rim.points), labels.add(threat.words, [rim.centre, *rim.points]))
    ahead = min(threat.reach or _BESIDE, _FURTHEST_LABEL)
    turns = (0, -20, 20, -40, 40) if threat.needs_sight else range(0, 360, 45)
    label = labels.add(threat.words, [along(pose.at, pose.facing + turn, ahead) for turn in turns])
    return _threat(threat, polygon(threat.outline) if threat.outline else "", label)


def _threat(threat: Threat, path: str, label: SafeString) -> SafeString:
    return tag("g", tag("path", d=path) if path else "", label, class_=f"threat by-{threat.kind}")
