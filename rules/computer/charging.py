"""Which charges to declare, by the odds of the fights that they would start."""

from collections.abc import Iterator
from math import inf

from rules.computer.ground import Prospects, caution, turns_to_come
from rules.computer.matchups import clash
from rules.computer.missions import may_charge_at
from rules.computer.strategy import is_missile_unit
from rules.computer.trying import plan_of
from rules.computer.worth import worth
from rules.forecast.fights import FightOdds, charge_odds, declared_charge_odds, fight_odds
from rules.movement.charge_paths import faces_threatened
from rules.movement.charges import may_charge
from rules.movement.rates import charge_move
from rules.movement.reactions import GO_ON
from rules.orders import Charge, Order
from rules.position import Position
from rules.questions import Choice, Orders
from rules.secrets import View
from rules.units import Unit

_WOUNDS_COUNT = 0.5  # only a whole unit scores, so wounds are worth less than they cost
_LATER_ROUNDS = 0.35  # against the first
_PRE_EMPTS = 0.4  # of the danger that it is in where it stands
_EXPOSURE = 0.6  # of the danger that it would be in where it ends
_COMMITTED = 15  # points that a unit must add to a fight, to be worth tying up in it
_A_VOLLEY = 25  # points that missile troops give up by charging


def declare(view: View, question: Orders) -> Order | None:
    """The best first: the rest are then weighed with its help counted."""
    charges = [pair for key in question.units for pair in _worth_making(view, view.position.units[key])]
    return max(charges, key=lambda pair: pair[0])[1] if charges else None


def _worth_making(view: View, unit: Unit) -> Iterator[tuple[float, Charge]]:
    position = view.position
    if not may_charge(position, unit):
        return
    # One that will be charged if it waits had better get its blow in first.
    waiting = _A_VOLLEY * is_missile_unit(unit) - _PRE_EMPTS * Prospects(position, unit).danger(unit.pose)
    for enemy in position.enemies_of(unit):
        order = Charge(unit.id, enemy.id)
        if not unit.is_within(charge_move(unit), enemy) or not may_charge_at(position, unit, enemy):
            continue
        if (plan := plan_of(view, order)) and not plan.warning and plan.units:
            exposure = Prospects(position, plan.units[0], besides=enemy).danger(plan.units[0].pose)
            if (gain := _gain(position, order, exposure * _EXPOSURE)) > waiting:
                yield gain, order


def _gain(position: Position, order: Charge, exposure: float) -> float:
    """The points that a charge is expected to make, less its `exposure` to the rest of the enemy."""
    unit, enemy = position.units[order.unit], position.units[order.target]
    earlier = next((charge.unit for charge in position.charges if charge.target == enemy.id), None)
    if enemy.fleeing or enemy.abandoned:
        return -inf if earlier else worth(position, enemy) / 2 - exposure
    odds = charge_odds(position, order)
    if not (fight := odds.fight):
        return -inf
    gain = _balance(position, unit, enemy, fight)
    # Where friends are fighting already, only the difference that it makes is its own.
    friend = earlier or next((foe.id for foe in position.foes_of(enemy.id)), None)
    if friend and (
        unaided := declared_charge_odds(position, friend).fight
        if earlier
        else fight_odds(position, friend, enemy.id)
    ):
        gain -= _balance(position, position.units[friend], enemy, unaided) + _COMMITTED
    gain += odds.scatters * (worth(position, enemy) / 2 - gain)
    return odds.goes_in * (gain - exposure * (1 - fight.breaks_them / 2))


def _balance(position: Position, unit: Unit, enemy: Unit, fight: FightOdds) -> float:
    prize, stake = worth(position, enemy), worth(position, unit) * caution(position, unit)
    gain = fight.breaks_them * prize - fight.is_broken * stake
    gain += _WOUNDS_COUNT * (fight.points_dealt - fight.points_suffered)
    if turns_to_come(position, enemy.side):
        # Whoever has the better of the first round is likely to have the better of the rest.
        drags_on = max(1 - fight.breaks_them - fight.is_broken, 0)
        gain += drags_on * _LATER_ROUNDS * (fight.win * prize - fight.lose * stake)
    return gain


def pick_target(view: View, question: Choice) -> str | None:
    """For a charge that frenzy compels, or one that may be redirected."""
    position = view.position
    unit, *enemies = (position.standing_in(key) for key in question.units)

    def gain(enemy: Unit) -> float:
        won, lost = clash(unit, enemy, faces_threatened(unit, enemy)[0])
        return won * worth(position, enemy) - lost * worth(position, unit)

    best = max(enemies, key=gain)
    return None if question.options[0].value == GO_ON and gain(best) < 0 else best.id
