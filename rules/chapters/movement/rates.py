"""Works out how far troops move, march, charge and run, and whether they may."""

from collections.abc import Iterable
from math import hypot

from rules.hooks import scores
from rules.hooks.kinds import OnWheels
from rules.model.models import Model
from rules.model.parts import Armour, Trait
from rules.model.position import Position
from rules.model.target_number import TargetNumber
from rules.model.units import Unit, remembered_anywhere, remembered_by_makeup, remembered_for_now
from rules.refusal import Reason, Refusal

MARCH_BLOCK = 8  # MOV-7
FLIGHT = 24  # FLY-1


@remembered_anywhere
def movement_rate(unit: Unit) -> float:
    """Returns the Movement of its slowest model (MOV-1)."""
    return movement_rate_of(unit, unit.living)


def movement_rate_of(unit: Unit, models: Iterable[Model]) -> float:
    """Returns the Movement of the slowest of these models of a unit (MOV-2)."""
    paces = []
    for model in {(model.part.id, model.team): model for model in models}.values():
        part = model.part
        inches = (part.steed.profile if part.steed else part.profile).m
        if Trait.STURDY not in part.rules:
            if Armour.HEAVY in part.armour and Armour.SHIELD in part.armour:
                inches -= 1
            if Armour.BARDING in part.armour:
                inches -= 1
        paces.append(scores.MOVEMENT.of(inches, unit, model))
    return max(min(paces, default=0), 0)


def flight_of(unit: Unit) -> float:
    """Returns how far a flyer can fly in a turn, whether or not it charges (FLY-1, MON-11)."""
    return movement_rate(unit) if Trait.FLITS in unit.rules else FLIGHT


@remembered_for_now
def charge_move(unit: Unit) -> float:
    """Returns how far it can charge (MOV-16).

    A character who charges out of a regiment has spent a step in leaving it.
    """
    if unit.this_turn.must_go:
        return unit.this_turn.must_go
    if flies(unit):
        return flight_of(unit)  # FLY-2
    return 2 * scores.CHARGE_MOVEMENT.of(movement_rate(unit), unit) - unit.this_turn.spent


def flies(unit: Unit) -> bool:
    """Returns whether it can take to the air this turn (FLY-1)."""
    return may_take_wing(unit) and not unit.joiners and (unit.this_turn.flew or not unit.this_turn.moved)


def may_take_wing(unit: Unit) -> bool:
    """Returns whether it is a flyer that did not begin the turn in a wood (FLY-1, FLY-4)."""
    return Trait.FLIES in unit.rules and not unit.this_turn.grounded


def running_dice(unit: Unit) -> int:
    """Returns the number of dice that it rolls to flee or pursue (COM-24)."""
    dice = 3 if movement_rate(unit) > 6 or may_take_wing(unit) else 2  # FLY-4
    return scores.RUNNING_DICE.of(dice, unit)


def running_bonus(unit: Unit) -> TargetNumber:
    """Returns what is added to its roll to flee or pursue."""
    return scores.RUNNING_ROLL.of(TargetNumber(0), unit)


@remembered_anywhere
def is_fast_cavalry(unit: Unit) -> bool:
    """Returns whether it is fast cavalry (MOV-11)."""
    return (
        all(model.part.steed and model.part.save().value >= 5 for model in unit.members)
        and movement_rate(unit) >= 6
    )


def turn_cost(unit: Unit) -> float:
    """Returns the inches that a turn on the spot costs it (MOV-4, MOV-11)."""
    return 0 if is_fast_cavalry(unit) else movement_rate(unit) / 4


@remembered_anywhere
def wheel_radius(unit: Unit) -> float:
    """Returns the inches that each radian of a wheel costs it, outside a charge (MOV-3).

    That is its frontage, unless it is so deep that its centre goes further than its outer model. One that can never
    turn its tail into its front gains nothing by that.
    """
    to_centre = hypot(unit.frontage, unit.tray[2]) / 2
    return to_centre if to_centre > unit.frontage and not why_not_turn(unit) else unit.frontage


@remembered_by_makeup
def wheels_only(unit: Unit) -> str:
    """Returns the rule, if any, by which it can neither march nor turn on the spot (CHA-3)."""
    return next((rule.wheeling_rule for rule in OnWheels.of(unit)), "")


def why_not_turn(unit: Unit) -> str:
    """Returns the rule, if any, by which it cannot turn on the spot."""
    return wheels_only(unit) or ("" if unit.formation.rectangular else "MOV-4")


def why_not_march(unit: Unit) -> Reason | None:
    if unit.machine:
        return "MOV-9", "war machines never march"
    if rule := wheels_only(unit):
        return rule, "it never marches"
    if unit.this_turn.enemy_near:
        return "MOV-7", f'it cannot march, as the enemy was within {MARCH_BLOCK}" when the turn began'
    if unit.this_turn.returned:
        return "COM-33", "it cannot march in the turn in which it comes back from a pursuit"
    if unit.this_turn.manoeuvred:
        return "MOV-8", "it cannot march after turning, changing formation or crossing rough ground"
    return None


def is_pinned(position: Position, unit: Unit) -> bool:
    """Returns whether it can make no move of its own, being off the table, fleeing, in combat or held by a spell."""
    return not unit.on_table or unit.fleeing or position.is_engaged(unit.id) or Trait.HELD in unit.rules


def check_not_held(unit: Unit) -> None:
    if hold := next((effect for effect in unit.effects if Trait.HELD in effect.grants), None):
        raise Refusal(hold.rule, f"{unit.name} can do nothing. {hold.title}.")


def check_free(position: Position, unit: Unit) -> None:
    """Refuses a unit that is in no state to be given a move or a charge."""
    if not unit.on_table:
        raise Refusal("MOV-1", f"{unit.name_is} not on the table.")
    if unit.abandoned:
        raise Refusal("ART-2", f"{unit.name_has} no crew.")
    if unit.fleeing:
        raise Refusal("COM-22", f"{unit.name_is} fleeing, and can do nothing else.")
    if position.is_engaged(unit.id):
        raise Refusal("MOV-1", f"{unit.name_is} in close combat, and cannot move.")
    check_not_held(unit)
    if unit.this_turn.halted:
        rule, reason = unit.this_turn.halted
        raise Refusal(rule, f"{unit.name} can make no move now: {unit.as_subject_of(reason)}.")


@remembered_for_now
def moves_left(unit: Unit) -> tuple[float, float]:
    """Returns the inches that it has left at a walk, and at a march if it may."""
    if flies(unit):
        return max(flight_of(unit) - unit.this_turn.spent, 0), 0
    walk = movement_rate(unit) + unit.this_turn.extra - unit.this_turn.spent
    return max(walk, 0), 0 if why_not_march(unit) else max(walk + movement_rate(unit), 0)
