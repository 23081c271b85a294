"""Works out what the ground costs a move, and where it halts one (MOV-13, MOV-14)."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.chapters.movement.rates import may_take_wing
from rules.geometry.motion import passage
from rules.geometry.points import Point
from rules.geometry.shapes import Shape, overlaps
from rules.geometry.tolerances import ROUNDING
from rules.hooks.kinds import OnWheels
from rules.model.parts import Trait
from rules.model.terrain import ROUGH, Feature, Ground, Table, Terrain
from rules.model.units import Unit, remembered_by_makeup


class Mobility(Struct, frozen=True):
    """How one kind of mover copes with each kind of ground."""

    rates: Mapping[Ground, float]  # the cost of an inch
    halts_at: tuple[Ground, ...] = ()
    pays_for_obstacles: bool = True
    rule: str = "MOV-14"  # to quote when the ground stops it
    ignores: tuple[Terrain, ...] = ()
    may_leave: bool = False  # ground that it may not enter, if it starts there


_SLOW = {Ground.DIFFICULT: 2.0, Ground.VERY_DIFFICULT: 4.0}

WALKING = Mobility(_SLOW)
MARCHING = Mobility(_SLOW, halts_at=ROUGH, rule="MOV-8")
HAULING = Mobility(_SLOW, halts_at=ROUGH, may_leave=True, rule="ART-2")
DRIVING = Mobility(_SLOW, halts_at=ROUGH, may_leave=True, rule="CHA-4")
SKIRMISHING = Mobility({Ground.VERY_DIFFICULT: 2.0}, pays_for_obstacles=False)  # SKI-3
SKIRMISH_MARCHING = Mobility({}, halts_at=(Ground.VERY_DIFFICULT,), pays_for_obstacles=False)
UNHINDERED = Mobility({}, pays_for_obstacles=False)

_AT_HOME = {
    Trait.WOODSMEN: (Terrain.WOOD,),
    Trait.STRIDES: (Terrain.WALL, Terrain.HEDGE),
    Trait.WADES: (Terrain.MARSH, Terrain.STREAM, Terrain.SHALLOW_RIVER, Terrain.FORD),
    Trait.CLIMBS: (
        Terrain.WOOD,
        Terrain.THICKET,
        Terrain.STEEP_HILL,
        Terrain.FIELD,
        Terrain.RUINS,
        Terrain.WALL,
        Terrain.HEDGE,
    ),
}


def mobility_of(unit: Unit, *, marching: bool = False, forced: bool = False) -> Mobility:
    """Returns how a unit copes with the ground. A chariot enters rough ground only when `forced` to, as in flight."""
    if Trait.SURE_FOOTED in unit.rules or (forced and may_take_wing(unit)):
        return UNHINDERED
    if (
        unit.body
        and unit.body in unit.members
        and any(not forced or rule.stopped_by_rough for rule in OnWheels.of(unit))
    ):
        return DRIVING
    if unit.skirmishing:
        return SKIRMISH_MARCHING if marching else SKIRMISHING
    if unit.machine:
        return HAULING
    mobility = MARCHING if marching else WALKING
    return replace(mobility, ignores=_at_home_in(unit)) if _at_home_in(unit) else mobility


@remembered_by_makeup
def _at_home_in(unit: Unit) -> tuple[Terrain, ...]:
    shared = (trait for trait in _AT_HOME if all(trait in part.rules for part in unit.parts))
    return tuple(kind for trait in shared for kind in _AT_HOME[trait])


_Stretch = tuple[float, float, Feature]  # the inches at which a mover enters it, and leaves


class Slide(Struct, frozen=True):
    inches: float
    cost: float
    crossing: bool  # it has paid for an obstacle
    halted_by: Feature | None = None
    slowed_by: Feature | None = None  # if it ran out of move


def go(
    table: Table,
    shape: Shape,
    step: Point,
    inches: float,
    mobility: Mobility,
    budget: float,
    toll: float,
    paid: bool = False,
) -> Slide:
    """Slides a shape as far as the ground and the budget allow. `toll` is the price of crossing an obstacle.

    `paid` says that it has already paid this turn for any obstacle that it starts astride.
    """
    slow, obstacles, inches, halted_by = _ground_ahead(table, shape, step, inches, mobility)
    tolls = _tolls(obstacles, paid)
    changes = (*tolls, *(at for enter, leave, _ in slow for at in (enter, leave)))
    marks = sorted({0.0, *(at for at in changes if at < inches)})
    cost = 0.0
    for start, end in zip(marks, [*marks[1:], inches], strict=True):
        if start in tolls:
            if cost + toll > budget + ROUNDING:
                return Slide(start, cost, paid, tolls[start])
            cost, paid = cost + toll, True
        rate = max(
            (mobility.rates[f.ground] for enter, leave, f in slow if enter <= start < leave), default=1
        )
        if cost + (end - start) * rate > budget + ROUNDING:
            hindrance = next((f for enter, _, f in (*slow, *obstacles) if enter <= start), None)
            return Slide(start + max(budget - cost, 0) / rate, max(budget, cost), paid, slowed_by=hindrance)
        cost += (end - start) * rate
    return Slide(inches, cost, paid, halted_by)


def _ground_ahead(
    table: Table, shape: Shape, step: Point, inches: float, mobility: Mobility
) -> tuple[list[_Stretch], list[_Stretch], float, Feature | None]:
    """Returns the slow ground and the obstacles on the way; then how far it can go, and what would halt it there."""
    slow: list[_Stretch] = []
    obstacles: list[_Stretch] = []
    halted_by = None
    for feature in table.rough_ground:
        if feature.kind in mobility.ignores or not (span := passage(shape, step, inches, feature.shape)):
            continue
        ground = feature.ground
        if ground in mobility.halts_at and not (mobility.may_leave and overlaps(shape, feature.shape)):
            inches, halted_by = span[0], feature
        elif ground in mobility.rates:
            slow.append((*span, feature))
        elif ground is Ground.OBSTACLE and mobility.pays_for_obstacles:
            obstacles.append((*span, feature))
    return slow, obstacles, inches, halted_by


def _tolls(obstacles: list[_Stretch], paid: bool) -> dict[float, Feature]:
    """Returns where each crossing begins. Sections that are crossed together are one obstacle."""
    tolls, clear_at = {}, 0.0 if paid else -1.0
    for enter, leave, feature in sorted(obstacles, key=lambda span: span[0]):
        if enter > clear_at:
            tolls[enter] = feature
        clear_at = max(clear_at, leave)
    return tolls


def ground_under(table: Table, shape: Shape) -> list[Feature]:
    """Returns the slow ground and obstacles that a shape stands on."""
    return [feature for feature in table.rough_ground if overlaps(shape, feature.shape)]


def obstacles_under(table: Table, shape: Shape) -> list[Feature]:
    """Returns the walls and hedges that a shape stands astride."""
    return [f for f in table.rough_ground if f.ground is Ground.OBSTACLE and overlaps(shape, f.shape)]
