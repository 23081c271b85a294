"""Draws each enemy's threats, and those that reach one unit. The style sheet gives each kind its look."""

from collections.abc import Iterable, Sequence
from itertools import groupby, repeat
from math import dist

from django.utils.safestring import SafeString

from games.table.drawing.marks import pin
from games.table.drawing.svg import classes, joined, line, polygon, tag
from rules.analysis.advice.threats import Kind, Threat
from rules.geometry.points import Point, along, between
from rules.geometry.shapes import bounds_of
from rules.model.position import Position
from rules.model.terrain import Table
from rules.model.units import Unit
from rules.names import UnitId

_CLEAR_OF_EDGE = 6  # inches, so that no label is cut off
_LINE = 14  # pixels between labels that share a place
_SHARES = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)  # of the way along a line, where its label may go
_FURTHEST_LABEL = 24  # inches from its unit


def outlines(table: Table, threats: Iterable[Threat], selected: UnitId) -> SafeString:
    """Draws a group for each enemy. Its labels show only while it is selected or pointed at."""
    return joined(
        tag(
            "g",
            *(_outline(table, threat) for threat in own),
            class_=classes("enemy", selected=key == selected),
            data_enemy=key,
        )
        for key, own in groupby(threats, lambda threat: threat.enemy.id)
    )


def lines_to(position: Position, unit: Unit, threats: Sequence[Threat]) -> SafeString:
    """Draws a labelled line to a unit from each enemy that threatens it. Divers are named behind it."""
    behind = _on_cloth(position.table, along(unit.centre, unit.pose.facing, -unit.tray[2] / 2 - 3))
    if not threats:
        return tag("g", _label(behind, "No charge or shot reaches it now"), class_="reaching")
    drawn, taken = [], [other.centre for other in position.on_table]
    for threat in threats:
        if threat.enemy.on_table:
            ends = threat.enemy.centre, unit.centre
            taken.append(_clearest([between(*ends, share) for share in _SHARES], taken))
            drawn.append(_threat(threat, line(ends), _label(taken[-1], threat.words)))
    divers = (threat for threat in threats if not threat.enemy.on_table)
    drawn += [
        _threat(threat, "", _label(behind, f"{threat.enemy.name} may dive", row))
        for row, threat in enumerate(divers)
    ]
    return tag("g", *drawn, class_="reaching")


def _outline(table: Table, threat: Threat) -> SafeString:
    enemy = threat.enemy
    if not enemy.on_table:
        rim = bounds_of([(0, 0), (table.width, table.depth)], -0.5)
        return _threat(threat, polygon(rim.points), _label(rim.centre, threat.words))
    ahead = min(threat.reach or _CLEAR_OF_EDGE, _FURTHEST_LABEL)
    place = _on_cloth(table, along(enemy.pose.at, enemy.pose.facing, ahead))
    row = int(threat.kind is Kind.MISSILE)  # its label may fall on that of a charge
    return _threat(
        threat, polygon(threat.outline) if threat.outline else "", _label(place, threat.words, row)
    )


def _threat(threat: Threat, path: str, label: SafeString) -> SafeString:
    return tag("g", tag("path", d=path) if path else "", label, class_=f"threat by-{threat.kind}")


def _label(place: Point, words: str, row: int = 0) -> SafeString:
    return pin(place, tag("text", words, y=row * _LINE or None))


def _clearest(places: list[Point], taken: list[Point]) -> Point:
    return max(places, key=lambda place: min(map(dist, repeat(place), taken)))


def _on_cloth(table: Table, point: Point) -> Point:
    x, y = point
    return (
        min(max(x, _CLEAR_OF_EDGE), table.width - _CLEAR_OF_EDGE),
        min(max(y, _CLEAR_OF_EDGE), table.depth - _CLEAR_OF_EDGE),
    )
