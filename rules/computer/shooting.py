"""Each unit shoots at whatever it can expect to do most harm to."""

from collections.abc import Iterator
from math import dist

from rules.computer.matchups import rating
from rules.computer.trying import plan_of
from rules.computer.worth import worth, worth_of_wounds
from rules.forecast.nerve import chance_to_pass
from rules.forecast.shots import is_rehearsed, shot_odds
from rules.machines.artillery import Artillery, guess_range, nearest_guess
from rules.orders import Fire, Order, Shoot
from rules.position import Position
from rules.questions import Orders
from rules.secrets import View
from rules.shooting.methods import armament, method_of
from rules.units import Unit
from rules.weapons import Weapon

_TARGETS_WEIGHED = 4
_UNDER_A_TEMPLATE = 8  # models
_FLAME = 12  # inches: any further, and warpfire is likelier to burn its crew than the enemy
_REHEARSALS = 18
_STAYS_ROUTED = 0.7
_ROLL_ON = 8  # inches that a shot may go beyond its guess


def shoot(view: View, question: Orders) -> Order | None:
    return next(
        (order for key in question.units if (order := _best_shot(view, view.position.units[key]))), None
    )


def _best_shot(view: View, unit: Unit) -> Order | None:
    position, weapon = view.position, armament(unit)
    shortlist: list[tuple[Shoot | Fire, Unit]] = []
    for order, enemy in _shots(position, unit, weapon):
        if (plan := plan_of(view, order)) and not plan.warning:
            if is_rehearsed(unit):  # too slow to weigh against others, so the first that pays stands
                if _pays(position, weapon, order):
                    return order
                continue
            shortlist.append((order, enemy))
            if len(shortlist) == _TARGETS_WEIGHED:
                break
    if len(shortlist) > 1:
        shortlist.sort(key=lambda shot: -_expected_gain(position, *shot))
    return shortlist[0][0] if shortlist else None


def _pays(position: Position, weapon: Weapon, order: Shoot | Fire) -> bool:
    """A flame may leap further than was meant, and onto friends."""
    if weapon.method != "warpfire":
        return True
    odds = shot_odds(position, order, runs=_REHEARSALS)
    return odds.points > odds.own_points


def _shots(position: Position, unit: Unit, weapon: Weapon) -> Iterator[tuple[Shoot | Fire, Unit]]:
    """At each enemy in range, the most promising first."""
    method = method_of(unit)
    enemies = (enemy for enemy in position.troops(unit.side.enemy) if not position.is_engaged(enemy.id))
    for enemy in sorted(enemies, key=lambda enemy: -_promise(position, unit, weapon, enemy)):
        if isinstance(method, Artillery):
            least, most = guess_range(weapon)
            guess = dist(unit.centre, enemy.centre) - unit.tray[2] / 2 - method.allowance
            if least - _ROLL_ON < guess < most + 2 and guess >= weapon.least_range - 2:
                yield Fire(unit.id, enemy.centre, nearest_guess(weapon, guess)), enemy
        elif unit.is_within(useful_range(weapon), enemy):
            yield Shoot(unit.id, enemy.id), enemy


def useful_range(weapon: Weapon) -> float:
    return _FLAME if weapon.method == "warpfire" else weapon.range


def _promise(position: Position, unit: Unit, weapon: Weapon, enemy: Unit) -> float:
    """A first guess at a target's value. Guns do best against a crowd, and the rest at short range."""
    if unit.machine and weapon.wounds:
        wounds = min(enemy.strength, _UNDER_A_TEMPLATE) / (5 if enemy.loose else 3.5) + bool(enemy.body)
    else:
        near = dist(unit.centre, enemy.centre) < weapon.range / 2 + 2
        wounds = rating(enemy).frailty * (2 if near else 1.3)
    return worth_of_wounds(position, enemy, wounds) / (3 if enemy.fleeing else 1)


def _expected_gain(position: Position, order: Shoot | Fire, enemy: Unit) -> float:
    odds = shot_odds(position, order)
    harm = odds.any_harm and odds.any_harm * worth_of_wounds(position, enemy, odds.wounds / odds.any_harm)
    routs = odds.panic * (1 - chance_to_pass(position, enemy)) * worth(position, enemy) * _STAYS_ROUTED
    return (harm + routs) / (3 if enemy.fleeing else 1) - odds.own_points
