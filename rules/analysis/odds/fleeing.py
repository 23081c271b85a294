"""Gives the odds of getting away from a charge. The referee makes the flee move."""

from msgspec import Struct

from rules import orders
from rules.analysis.odds.branching import odds_of
from rules.analysis.odds.budget import Budget
from rules.analysis.odds.fights import with_charge
from rules.analysis.odds.running import RunningBattle, totals_from
from rules.chapters.machines.rolled_moves import Course, Steering
from rules.chapters.movement.charge_moves import arrival_at, move_charger
from rules.chapters.movement.charges import in_the_way_of, setting_off
from rules.chapters.movement.fleeing import flee, must_flee
from rules.chapters.movement.rates import running_dice
from rules.chapters.movement.reactions import charges_at
from rules.chapters.movement.travel import anyone_interrupts, anyone_will_interrupt
from rules.chapters.psychology.fear import dread_of
from rules.dice import Dice
from rules.geometry.points import bearing_to, swing
from rules.hooks import triggers
from rules.model.combats import Charge
from rules.model.position import Position
from rules.model.units import Unit
from rules.utils.probability import chance_between, uncertain

_TO_TRY_A_ROLL = 60  # steps of the budget, for each charger, and each unit or runner


class _FlightOdds(Struct, frozen=True):
    gets_away: float


def chance_to_outrun(position: Position, order: orders.Charge, budget: Budget) -> float:
    """Returns the chance that fleeing troops, who must flee again (MOV-19), escape a legal charge."""
    position, unit = setting_off(position, position.units[order.unit])
    position = with_charge(position, unit.id, order.target)
    return chance_to_get_away(position, position.units[order.target], budget)


def chance_to_get_away(position: Position, unit: Unit, budget: Budget | None = None) -> float:
    """Returns the chance that it ends its flight on the table, beyond the reach of all its chargers (MOV-21)."""
    charges = charges_at(position, unit.id)
    nearest = min((position.units[charge.unit] for charge in charges), key=unit.distance_to)
    earlier = [each for charge in charges for each in in_the_way_of(position, position.units[charge.unit])]
    in_order = [charge for charge in position.charges if charge in charges or charge in earlier]
    may_be_interrupted = anyone_will_interrupt(position)

    def one_flight(dice: Dice) -> _FlightOdds:
        battle = RunningBattle(position, dice, totals_from(dice))
        must_flee(battle, unit.id, nearest.centre)
        runners = flee(battle, unit.id).runners
        for charge in in_order:
            fled = battle.unit(runners)
            is_played = may_be_interrupted and not charge.momentum  # only the move itself can tell
            is_chasing = charge in charges and battle.unit(charge.unit).on_table and not is_played
            if not fled.on_table or (is_chasing and _catches(battle.position, charge, fled)):
                return _FlightOdds(False)
            if is_played or (charge in earlier and not charge.momentum):
                move_charger(battle, charge.unit)  # it may clear a later charger's way, or block it (MOV-23)
        return _FlightOdds(battle.unit(runners).on_table and not battle.position.is_engaged(runners))

    steps = _TO_TRY_A_ROLL * len(in_order) * (len(position.units) + len(unit.models))
    chance = odds_of(one_flight, position, budget or Budget(), steps).gets_away
    may_roll_astray = anyone_interrupts(position) and any(charge.momentum for charge in charges)
    may_be_spared = chance < 1 / 2 and any(_may_balk(position, charge) for charge in charges)
    return uncertain(chance) if may_roll_astray or may_be_spared else chance


def rough_chance_to_get_away(position: Position, unit: Unit, to_spare: float) -> float:
    """Returns the chance that it runs further than its chargers have to spare, but not as far as the nearest edge."""
    x, y = unit.centre
    to_edge = min(x, y, position.table.width - x, position.table.depth - y)
    return chance_between(running_dice(unit), to_spare + 0.5, to_edge - 1)


def _may_balk(position: Position, charge: Charge) -> bool:
    """Returns whether a charger has still to pass a test before it sets off."""
    unit, target = position.units[charge.unit], position.units[charge.target]
    return bool(dread_of(position, unit, target, charge.face)) or triggers.ABOUT_TO_ACT.concerns(unit)


def _catches(position: Position, charge: Charge, fled: Unit) -> bool:
    if not (momentum := charge.momentum):
        return bool(arrival_at(position, charge, fled))
    unit = position.units[charge.unit].at(momentum.at)
    turn = swing(unit.pose.facing, bearing_to(unit.centre, fled.centre)) * momentum.may_turn
    return Course(position, unit, momentum.left, Steering(pivot=turn)).met is fled
