"""Flying, flying high, and being driven off (FLY-1, FLY-3, FLY-5)."""

from math import dist

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.events import Drawing, Mark
from rules.formation import about_centre, faced
from rules.geometry.points import Pose, along, bearing_to
from rules.geometry.shapes import overlaps
from rules.movement.flight import threat_to
from rules.movement.rates import FLIGHT, check_free, flies
from rules.names import UnitId, inches
from rules.orders import FlyHigh, Move
from rules.parts import Trait
from rules.plans import Plan, plans
from rules.position import Position
from rules.refusal import Refusal
from rules.surroundings import Surroundings
from rules.terrain import Terrain
from rules.units import Unit, Whereabouts

_BACK_OFF = 0.5  # between the spots tried for a landing


def is_grounded(position: Position, unit: Unit) -> bool:
    """FLY-1: a flyer cannot take off from a wood."""
    return Trait.FLIES in unit.rules and unit.on_table and _in_a_wood(position, unit)


def plan_flight(position: Position, unit: Unit, order: Move) -> Plan | None:
    """None if it has yet to take off and is sent into a wood, where it can only walk."""
    check_free(position, unit)
    course = bearing_to(unit.pose.at, order.to)
    wanted, left = dist(unit.pose.at, order.to), FLIGHT - unit.this_turn.spent
    turned, around = (
        faced(unit, course if order.facing is None else order.facing),
        Surroundings(position, unit),
    )

    def landed(distance: float) -> Unit:
        return replace(turned, pose=Pose(*along(unit.pose.at, course, distance), turned.pose.facing))

    if (
        not unit.this_turn.flew
        and _in_a_wood(position, landed(wanted))
        and unit.is_within(12, landed(wanted))
    ):
        return None
    trouble = (
        f"it has {inches(left)} of flight left"
        if wanted > left + 0.01
        else _bar_to_landing(position, around, landed(wanted))
    )
    distance = min(wanted, left)
    while order.stop_short and distance > 0 and _bar_to_landing(position, around, landed(distance)):
        distance -= _BACK_OFF
    if trouble and (not order.stop_short or distance <= 0.01):
        raise Refusal("FLY-1", f"{unit.name} cannot fly there: {trouble}.")
    if landed(distance).pose == unit.pose:
        raise Refusal("FLY-1", f"{unit.name_is} there already.")
    after = landed(distance).having(moved=True, flew=True, spent=unit.this_turn.spent + distance)
    path = (Mark(Drawing.LOB, (unit.centre, after.centre)),)
    return Plan(
        "FLY-1",
        f"{unit.name}: fly {inches(distance)}.",
        (after,),
        path,
        warning=trouble and f"It stops short: {trouble}.",
    )


@plans(FlyHigh)
def plan_flying_high(position: Position, unit: Unit, order: FlyHigh) -> Plan:
    check_free(position, unit)
    if not flies(unit) or unit.this_turn.moved:
        raise Refusal("FLY-5", "Flying high is the whole move of a flyer that is not in a wood.")
    after = replace(unit, whereabouts=Whereabouts.ALOFT).having(
        moved=True, halted=("FLY-5", "it has just gone up")
    )
    return Plan(
        "FLY-5", f"{unit.name}: fly high, out of reach. It can come down anywhere in a later turn.", (after,)
    )


def check_may_descend(unit: Unit) -> None:
    if unit.this_turn.halted or Trait.HELD in unit.rules:
        raise Refusal("FLY-5", f"{unit.name} must stay aloft until its next turn.")


def plan_landing(position: Position, unit: Unit, order: Move) -> Plan:
    check_may_descend(unit)
    facing = unit.side.forward if order.facing is None else order.facing
    after = replace(faced(unit, facing), pose=Pose(*order.to, facing % 360))
    if trouble := _bar_to_landing(position, Surroundings(position, after), after):
        raise Refusal("FLY-5", f"{unit.name} cannot land there: {trouble}.")
    after = replace(after, whereabouts=Whereabouts.TABLE).having(
        moved=True, halted=("FLY-5", "it has just come down")
    )
    return Plan("FLY-5", f"{unit.name}: come down from on high.", (after,))


@step
def drive_off_flyers(battle: Battle) -> None:
    """FLY-3."""
    for combat in battle.position.combats:
        for unit in map(battle.unit, combat.units):
            beaten = (
                combat.winner is unit.side.enemy and not unit.fleeing and battle.position.is_engaged(unit.id)
            )
            if (
                beaten
                and Trait.FLIES in unit.rules
                and Trait.HELD not in unit.rules
                and not _in_a_wood(battle.position, unit)
            ):
                _drive_off(battle, unit.id)


def _drive_off(battle: Battle, unit_id: UnitId) -> None:
    position, unit = battle.position, battle.unit(unit_id)
    dice = battle.roll("driven off", unit_id, 3)
    course, around = bearing_to(threat_to(position, unit), unit.centre), Surroundings(position, unit)
    # Further if it needs room to land, or nearer if the table ends first.
    further = (sum(dice) + n * _BACK_OFF for n in range(2 * FLIGHT))
    nearer = (sum(dice) - n * _BACK_OFF for n in range(1, 2 * sum(dice) - 1))
    spots = (
        about_centre(unit, along(unit.centre, course, distance), unit.pose.facing)
        for distance in (*further, *nearer)
    )
    if not (after := next((spot for spot in spots if not _bar_to_landing(position, around, spot)), None)):
        battle.log(
            "FLY-3", f"{unit.name} would be driven off, but there is nowhere to land.", unit_id, dice=dice
        )
        return
    battle.put(after)
    battle.update(
        engagements=tuple(
            engagement for engagement in position.engagements if not engagement.involves(unit_id)
        ),
        duels=tuple(duel for duel in position.duels if not any(map(unit.model, duel))),
    )
    path = (Mark(Drawing.LOB, (unit.centre, after.centre)),)
    battle.log(
        "FLY-3",
        f"{unit.name_is} driven off {inches(dist(unit.centre, after.centre))}.",
        unit_id,
        dice=dice,
        marks=path,
    )


def _in_a_wood(position: Position, unit: Unit) -> bool:
    woods = (feature.shape for feature in position.table.features if feature.kind is Terrain.WOOD)
    return any(overlaps(shape, wood) for wood in woods for shape in unit.footprint)


def _bar_to_landing(position: Position, around: Surroundings, landed: Unit) -> str:
    if solid := around.obstruction(landed.footprint):
        return f"{solid} is in the way"
    return "a flyer cannot land in a wood" if _in_a_wood(position, landed) else ""
