"""Which charges to declare, by the odds of the fights that they would start."""

from collections.abc import Iterator

from rules.computer.ground import Prospects
from rules.computer.matchups import clash
from rules.computer.strategy import is_missile_unit, may_leave_its_post
from rules.computer.trying import plan_of
from rules.computer.worth import worth
from rules.forecast.fights import FightOdds, charge_odds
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
    waiting = min(Prospects(position, unit).at(unit.pose), 0) / 2 + _A_VOLLEY * is_missile_unit(unit)
    for enemy in position.enemies_of(unit):
        order = Charge(unit.id, enemy.id)
        if not unit.is_within(charge_move(unit), enemy) or not may_leave_its_post(position, unit, enemy):
            continue
        if not (plan := plan_of(view, order)) or plan.warning:
            continue
        if enemy.fleeing or enemy.abandoned:
            if all(charge.target != enemy.id for charge in position.charges):
                yield worth(position, enemy) / 2, order
        elif (odds := charge_odds(position, order)).fight:
            fought = (1 - odds.scatters) * balance(position, unit, enemy, odds.fight)
            gain = odds.goes_in * (fought + odds.scatters * worth(position, enemy) / 2)
            if gain > waiting:
                yield gain, order


def balance(position: Position, unit: Unit, enemy: Unit, fight: FightOdds) -> float:
    """The points that a round of combat is expected to gain."""
    routs = fight.breaks_them * worth(position, enemy) - fight.is_broken * worth(position, unit)
    return routs + _WOUNDS_COUNT * (fight.points_dealt - fight.points_suffered)


def pick_target(view: View, question: Choice) -> str | None:
    """For a charge that frenzy compels, or one that may be redirected."""
    position = view.position
    unit, *enemies = (position.host_of(key) or position.units[key] for key in question.units)

    def gain(enemy: Unit) -> float:
        won, lost = clash(unit, enemy, faces_threatened(unit, enemy)[0])
        return won * worth(position, enemy) - lost * worth(position, unit)

    best = max(enemies, key=gain)
    return None if question.options[0].value == GO_ON and gain(best) < 0 else best.id
