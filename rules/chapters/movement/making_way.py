"""Finds a free place for a lone model, and moves units that are no obstacle out from under others."""

from itertools import product

from rules.battle import Battle, before_asking
from rules.chapters.movement.surroundings import Surroundings
from rules.geometry.points import along
from rules.geometry.shapes import TOUCH, overlaps
from rules.model.formations.layout import about_centre
from rules.model.position import POSITION_FACTS, Position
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


@before_asking
def make_way(battle: Battle) -> None:
    """Puts each unit that is no obstacle 1" behind any unit that has come to stand on it."""
    if not _has_anyone_underfoot(battle.position):
        return
    for unit in _no_obstacles(battle.position):
        if above := _standing_on(battle.position, unit):
            right, _ = above.pose.to_local(unit.centre)
            rear = min(above.pose.to_local(corner)[1] for corner in above.outline.points)
            spot = above.pose.to_table(right, rear - _BEHIND - unit.models[0].depth / 2)
            battle.put(at_nearest_free_place(battle.position, about_centre(unit, spot, above.pose.facing)))
            battle.log("MOV-10", f"{unit.name_is} put behind {above.name}.", unit.id)


@POSITION_FACTS.function("units")
def _has_anyone_underfoot(position: Position) -> bool:
    return any(_standing_on(position, unit) for unit in _no_obstacles(position))


def _no_obstacles(position: Position) -> list[Unit]:
    return [unit for unit in position.on_table if not unit.is_obstacle]


def _standing_on(position: Position, unit: Unit) -> Unit | None:
    here = unit.outline
    near = [other for other in position.on_table if other.outline.near(here, 0) and other.id != unit.id]
    return next(
        (other for other in near if any(overlaps(shape, here, 2 * TOUCH) for shape in other.footprint)), None
    )
