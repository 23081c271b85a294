"""Finds a free place for a lone model, and moves units that are no obstacle out from under others."""

from itertools import product

from rules.battle import Battle
from rules.chapters.movement.surroundings import Surroundings
from rules.geometry.points import along
from rules.geometry.shapes import TOUCH, overlaps
from rules.model.formations.layout import about_centre
from rules.model.position import Position
from rules.model.units import Unit

_DISTANCES = [n / 10 for n in range(300)]
_BEARINGS = range(0, 360, 15)
_BEHIND = 1  # inch


def at_nearest_free_place(position: Position, unit: Unit) -> Unit:
    """Returns a lone model where it is, or else at the nearest place where it overlaps nothing."""
    around = Surroundings(position, unit, margin=0)
    others = [other.outline for other in position.on_table if not other.is_obstacle and other.id != unit.id]
    places = (
        about_centre(unit, along(unit.centre, bearing, inches), unit.pose.facing)
        for inches, bearing in product(_DISTANCES, _BEARINGS)
    )
    free = (
        there
        for there in places
        if not around.obstruction(there.footprint) and not any(overlaps(there.outline, o) for o in others)
    )
    return next(free, unit)


def make_way(battle: Battle) -> None:
    """Puts each unit that is no obstacle 1" behind any unit that has come to stand on it."""
    for unit in [unit for unit in battle.position.on_table if not unit.is_obstacle]:
        if above := next((other for other in battle.position.on_table if _stands_on(other, unit)), None):
            right, _ = above.pose.to_local(unit.centre)
            rear = min(above.pose.to_local(corner)[1] for corner in above.outline.points)
            spot = above.pose.to_table(right, rear - _BEHIND - unit.models[0].depth / 2)
            battle.put(at_nearest_free_place(battle.position, about_centre(unit, spot, above.pose.facing)))
            battle.log("MOV-10", f"{unit.name_is} put behind {above.name}.", unit.id)


def _stands_on(other: Unit, unit: Unit) -> bool:
    is_near = other.outline.near(unit.outline, 0) and other.id != unit.id
    return is_near and any(overlaps(shape, unit.outline, 2 * TOUCH) for shape in other.footprint)
