"""Bounces a lone Squig, with a rider or without, and bites whoever it lands on (ORC-16, ORC-17)."""

from functools import partial

from rules.battle import Battle
from rules.chapters.harm.allocation import locate
from rules.chapters.harm.casualties import destroy
from rules.chapters.harm.wounds import harm
from rules.chapters.movement.making_way import at_nearest_free_place
from rules.chapters.movement.surroundings import has_room
from rules.chapters.movement.travel import PlannedMove, travel
from rules.dice import Die
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.paths import MoveReason, Path
from rules.geometry.points import along
from rules.geometry.shapes import overlaps, shared_area
from rules.model.blows import Blow
from rules.model.formations.layout import about_centre
from rules.model.models import Fate, Model
from rules.model.position import Position
from rules.model.terrain import Ground, Terrain
from rules.model.units import Unit
from rules.model.weapons import Weapon
from rules.names import UnitId
from rules.utils.grammar import counted, inches

WATER = (Terrain.LAKE, Terrain.DEEP_RIVER, Terrain.SHALLOW_RIVER, Terrain.STREAM, Terrain.FORD)
_BITE = Weapon("bite", "ORC-17")


def bounce_wild(battle: Battle, unit_id: UnitId) -> None:
    """Bounces a wild Squig, a unit of one model, until it finds open ground or a double removes it (ORC-16)."""
    while (squig := battle.unit(unit_id)).on_table:
        dice = battle.roll("bounce", unit_id, 2)
        if dice[0] == dice[1]:
            battle.log("ORC-16", f"{squig.name} rolls a double, and is gone.", unit_id, dice=dice)
            destroy(battle, unit_id, Fate.FLED)
        elif not bounce(battle, unit_id, scatter(battle, squig, "ORC-16"), dice, "ORC-16"):
            return


def scatter(battle: Battle, unit: Unit, rule: str) -> float:
    """Rolls a random direction for a unit."""
    arrow = battle.roll("arrow", unit.id, die=Die.BEARING)
    battle.log(rule, f"{unit.name} goes in a random direction.", unit.id, dice=arrow, die=Die.BEARING)
    return arrow[0]


def bounce(battle: Battle, unit_id: UnitId, bearing: float, dice: tuple[int, ...], rule: str) -> bool:
    """Makes one bounce, out of any combat, and returns whether it landed on someone and so must bounce again.

    Ruling: the next bounce starts from the nearest free place.
    """
    battle.disengage(unit_id)
    squig = battle.unit(unit_id).disengaged().having(moved=True, halted=(rule, "it moves only by bouncing"))
    position, landed = battle.position, after_bouncing(squig, bearing, sum(dice))
    arc = Mark(Drawing.LOB, (squig.centre, landed.centre))
    log = partial(battle.log, rule, unit_id=unit_id, dice=dice, marks=(arc,))
    text = f"{squig.name} bounces {inches(sum(dice))}"
    if end := fatal_landing(position, landed):
        log(f"{text} {end}, and is lost.")
        destroy(battle, unit_id, Fate.SLAIN)
        return False
    beneath = model_beneath(position, landed)

    def arrive() -> None:
        log(f"{text}.")
        if beneath:
            _bite(battle, squig, *beneath, rule)

    after = landed if has_room(position, landed) else at_nearest_free_place(position, landed)
    travel(battle, PlannedMove(after, Path.ending(after), arrive), MoveReason.COMPULSORY)
    return bool(beneath)


def after_bouncing(squig: Unit, bearing: float, distance: float) -> Unit:
    return about_centre(squig, along(squig.centre, bearing, distance), bearing)


def fatal_landing(position: Position, landed: Unit) -> str:
    """Returns where it has landed, as in "into the lake", if that is the end of it."""
    if position.table.is_left_by(landed.outline):
        return "off the table"
    under = (feature for feature in position.table.features if overlaps(feature.shape, landed.outline))
    return next((f"into the {f.name}" for f in under if f.kind in WATER or f.ground is Ground.IMPASSABLE), "")


def model_beneath(position: Position, landed: Unit) -> tuple[Unit, Model] | None:
    """Returns the model that it covers most, with his unit."""
    covered = [
        (unit, model)
        for unit in position.on_table
        if unit.outline.near(landed.outline, 0) and unit.id != landed.id and unit.is_obstacle
        for model in unit.standing
        if overlaps(unit.bases[model.id], landed.outline)
    ]
    return max(covered, key=lambda c: shared_area(landed.outline, c[0].bases[c[1].id]), default=None)


def _bite(battle: Battle, squig: Unit, unit: Unit, model: Model, rule: str) -> None:
    part = squig.models[0].part
    profile = (part.steed or part).profile
    whom = unit.name if model.is_trooper or model.is_body else model.part.name
    battle.log(
        rule,
        f"{squig.name} lands on {whom}, for {counted(profile.a, 'hit')} at Strength {profile.s}.",
        squig.id,
        units=(squig.id, unit.id),
        marks=(Mark(Drawing.STRUCK, (unit.pose_of(model).at,)),),
        kind=EventKind.SPECIAL,
        subject="squig-lands",
    )
    blow = Blow(profile.s, squig.id, _BITE, missile=False, one_model=True)
    harm(battle, unit.id, locate(battle, unit, profile.a, model, in_combat=True), blow)
