"""Plans flight, flying high and landing, and drives off beaten flyers (FLY-1, FLY-3, FLY-5)."""

from functools import partial
from math import dist

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.movement.fleeing import threat_to
from rules.chapters.movement.landing import bar_to_landing, in_a_wood
from rules.chapters.movement.rates import FLIGHT, check_free, flies, flight_of, movement_rate
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.travel import PlannedMove, travel
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.paths import MoveReason, Path
from rules.engine.plans import Plan, plans
from rules.geometry.points import Pose, along, bearing_to
from rules.hooks import actions
from rules.model.formations.layout import about_centre, faced
from rules.model.formations.ranks import regrouped
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit, Whereabouts
from rules.orders import FlyHigh, Move
from rules.refusal import Refusal
from rules.terms import Limit
from rules.utils.grammar import inches

_STRIDE = 0.5  # between the spots tried for a landing
_SLACK = 0.01
_DRIVEN_OFF_DICE = 3


def is_grounded(position: Position, unit: Unit) -> bool:
    """Returns whether it is a flyer in a wood, from which it cannot take off (FLY-1)."""
    has_flyer = Trait.FLIES in unit.rules or unit.includes(Trait.FLIES)
    return has_flyer and unit.on_table and in_a_wood(position, unit)


def plan_flight(position: Position, unit: Unit, order: Move) -> Plan | None:
    """Plans a flight, or returns None if it has yet to take off and is sent into a wood nearby, where it must
    walk.
    """
    course = bearing_to(unit.pose.at, order.to)
    wanted, left = dist(unit.pose.at, order.to), flight_of(unit) - unit.this_turn.spent
    turned = faced(unit, course if order.facing is None else order.facing)
    around = Surroundings(position, unit)

    def landed(distance: float) -> Unit:
        return turned.at(Pose(*along(unit.pose.at, course, distance), turned.pose.facing))

    if not unit.this_turn.flew and wanted <= 2 * movement_rate(unit) and in_a_wood(position, landed(wanted)):
        return None
    trouble = bar_to_landing(position, around, landed(wanted))
    if wanted > left + _SLACK:
        trouble = f"it has {inches(left)} of flight left"
    distance = min(wanted, left)
    while order.stop_short and distance > 0 and bar_to_landing(position, around, landed(distance)):
        distance -= _STRIDE
    if trouble and (not order.stop_short or distance <= _SLACK):
        raise Refusal("FLY-1", f"{unit.name} cannot fly there: {trouble}.")
    if landed(distance).pose == unit.pose:
        raise Refusal("FLY-1", f"{unit.name_is} there already.")
    after = landed(distance).having(moved=True, flew=True, spent=unit.this_turn.spent + distance)
    marks, path = (Mark(Drawing.LOB, (unit.centre, after.centre)),), Path.straight(unit, after, distance)
    warning = f"It stops short: {trouble}." if trouble else ""
    return Plan("FLY-1", f"{unit.name}: fly {inches(distance)}.", (after,), marks, warning=warning, path=path)


@plans(FlyHigh)
def plan_flying_high(position: Position, unit: Unit, order: FlyHigh) -> Plan:
    if Limit.NO_FLYING_HIGH in position.terms.limits:
        raise Refusal("BAT-27", "The players have agreed that nobody flies high in this battle.")
    check_free(position, unit)
    if not flies(unit) or unit.this_turn.moved:
        raise Refusal("FLY-5", "Flying high is the whole move of a flyer that is not in a wood.")
    after = replace(unit, whereabouts=Whereabouts.ALOFT)
    after = after.having(moved=True, halted=("FLY-5", "it has just gone up"))
    they = unit.pronoun("they").title()
    text = f"{unit.name}: fly high, out of reach. {they} can come down anywhere in a later turn."
    return Plan("FLY-5", text, (after,), kind=EventKind.FLY_HIGH)


def check_may_descend(unit: Unit) -> None:
    if unit.this_turn.halted or Trait.HELD in unit.rules:
        raise Refusal("FLY-5", f"{unit.name} must stay aloft until its next turn.")


def plan_landing(position: Position, unit: Unit, order: Move) -> Plan:
    check_may_descend(unit)
    facing = unit.side.forward if order.facing is None else order.facing
    after = faced(unit, facing).at(Pose(*order.to, facing % 360))
    if trouble := bar_to_landing(position, Surroundings(position, after), after):
        raise Refusal("FLY-5", f"{unit.name} cannot land there: {trouble}.")
    after = replace(after, whereabouts=Whereabouts.TABLE)
    after = after.having(moved=True, flew=True, halted=("FLY-5", "it has just come down"))
    return Plan("FLY-5", f"{unit.name}: come down from on high.", (after,))


@step("monsters.drive_off_flyers")
def drive_off_flyers(battle: Battle) -> None:
    """Drives off each flyer that has lost a combat without breaking (FLY-3)."""
    for combat in battle.position.combats:
        for unit in map(battle.unit, combat.units):
            beaten = combat.winner is unit.side.enemy and battle.position.is_engaged(unit.id)
            if beaten and not unit.fleeing and _can_take_off(battle.position, unit):
                dice = battle.roll("driven off", unit.id, _DRIVEN_OFF_DICE)
                flyer = regrouped(unit)
                course = bearing_to(threat_to(battle.position, flyer), flyer.centre)
                travel(battle, _drive_off(battle, flyer, course, sum(dice), dice), MoveReason.COMPULSORY)


def _can_take_off(position: Position, unit: Unit) -> bool:
    rooted = Trait.HELD in unit.rules or actions.BE_DRIVEN_OFF.forbidden(unit)
    return Trait.FLIES in unit.rules and not rooted and not in_a_wood(position, unit)


def _drive_off(
    battle: Battle, unit: Unit, course: float, roll: float, dice: tuple[int, ...] = ()
) -> PlannedMove | None:
    """Takes a beaten flyer out of its combat and plans its move, unless it has nowhere to land."""
    if not (after := _refuge(battle.position, unit, course, roll)):
        text = f"{unit.name} would be driven off, but there is nowhere to land."
        battle.log("FLY-3", text, unit.id, dice=dice)
        return None
    battle.disengage(unit.id)
    ends = unit.centre, after.centre
    text = f"{unit.name_is} driven off {inches(dist(*ends))}."
    return PlannedMove(
        after,
        Path.straight(unit, after.having(flew=True), roll),
        partial(battle.log, "FLY-3", text, unit.id, dice=dice, marks=(Mark(Drawing.LOB, ends),)),
        lambda used: _drive_off(battle, battle.unit(unit.id), course, roll - used),
        dice,
    )


def _refuge(position: Position, unit: Unit, course: float, roll: float) -> Unit | None:
    """Returns where it lands: further than the roll if it needs room, or nearer if the table ends first."""
    around = Surroundings(position, unit)
    further = (roll + n * _STRIDE for n in range(round(FLIGHT / _STRIDE)))
    nearer = (roll - n * _STRIDE for n in range(1, round(roll / _STRIDE)))
    for distance in (*further, *nearer):
        landed = about_centre(unit, along(unit.centre, course, distance), unit.pose.facing)
        if not bar_to_landing(position, around, landed):
            return landed
    return None
