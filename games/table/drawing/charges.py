"""Draws an arrow for each charge that has been declared, and crossed swords where two units are fighting."""

from django.utils.safestring import SafeString

from games.table.drawing.marks import pin
from games.table.drawing.svg import joined, line, placed, tag
from rules.geometry.points import Point, Pose, bearing_to, middle
from rules.geometry.shapes import nearest_point
from rules.model.position import Position
from rules.model.units import Unit
from rules.utils.caching import Memo


def declared_charges(position: Position, memo: Memo) -> SafeString:
    """Draws the charges that have still to move, and the fights that earlier ones began."""
    pairs = [
        *((_arrow, charge.unit, charge.target) for charge in position.charges),
        *((_swords, fight.attacker, fight.defender) for fight in position.engagements),
    ]
    return joined(
        memo(draw, position.units[one], position.units[other], of=(one, other))
        for draw, one, other in pairs
        if all(unit in position.units and position.units[unit].on_table for unit in (one, other))
    )


def _arrow(charger: Unit, target: Unit) -> SafeString:
    start, end = _edge_toward(charger, target), _edge_toward(target, charger)
    if charger.formed:
        start = charger.pose.at
    tip = Pose(*end, bearing_to(start, target.centre if start == end else end))
    shaft = tag("path", d=line((start, end)))
    head = tag("g", tag("use", href="#art-charge"), transform=placed(tip))
    return tag("g", shaft, shaft, head, class_="declared")


def _swords(one: Unit, other: Unit) -> SafeString:
    contact = middle((_edge_toward(one, other), _edge_toward(other, one)))
    return pin(contact, tag("use", href="#art-fight"))


def _edge_toward(unit: Unit, other: Unit) -> Point:
    return nearest_point(unit.outline, other.centre)[1]
