"""The plan of battle: whether the army attacks or waits, and where each unit is bound."""

from math import dist

from msgspec import Struct

from rules.computer.ground import reach, turns_to_come
from rules.computer.matchups import clash
from rules.computer.worth import VICTORY_POINT, worth
from rules.geometry.points import Point
from rules.names import Face, Side
from rules.position import Position
from rules.shooting.methods import weapon_of
from rules.units import Category, Unit

_LONG_RANGE = 18
_OUTGUNS = 1.3  # times the enemy's firepower, with which it pays to let him come
_HOLDS_GROUND = 5  # BAT-17: models

# Points for each inch gained toward a goal.
WAITING, ADVANCING, HURRYING = 0, 4, 40


class Goal(Struct, frozen=True):
    at: Point
    urgency: float
    quarry: Unit | None = None


def is_missile_unit(unit: Unit) -> bool:
    """Its troops shoot, and far enough to make that their trade."""
    weapon = unit.members[0].part.missile_weapon
    return bool(unit.machine or (weapon and weapon.range >= _LONG_RANGE and not unit.body))


def goal_of(position: Position, unit: Unit) -> Goal | None:
    if not (enemies := position.troops(unit.side.enemy)):
        return None
    if is_missile_unit(unit):
        quarry = min(enemies, key=lambda enemy: dist(enemy.centre, unit.centre))
        return Goal(quarry.centre, ADVANCING, quarry)
    quarry = max(enemies, key=lambda enemy: _appeal(position, unit, enemy))
    waits = _lets_the_enemy_come(position, unit.side) and not unit.is_within(reach(unit) + 4, quarry)
    return Goal(quarry.centre, WAITING if waits else ADVANCING, quarry)


def _appeal(position: Position, unit: Unit, enemy: Unit) -> float:
    """The nearest enemy that it can beat, or one that a friend has pinned."""
    won, lost = clash(unit, enemy, Face.LEFT if position.is_engaged(enemy.id) else Face.FRONT)
    gain = won * worth(position, enemy) - lost * worth(position, unit)
    turns_away = dist(unit.centre, enemy.centre) / max(reach(unit), 1)
    outruns = enemy.fleeing or reach(enemy) > 1.5 * reach(unit)
    return gain / (3 if outruns else 1) - 1.5 * VICTORY_POINT * turns_away


def _lets_the_enemy_come(position: Position, side: Side) -> bool:
    early = position.turn <= 2
    return early and _firepower(position, side) > _OUTGUNS * _firepower(position, side.enemy)


def _firepower(position: Position, side: Side) -> float:
    return sum(unit.cost for unit in position.troops(side) if is_missile_unit(unit) and weapon_of(unit))


class Quarters:
    """BAT-17: what a regiment adds to the score by standing in each quarter of the table."""

    def __init__(self, position: Position, unit: Unit) -> None:
        self._middle = position.table.width / 2, position.table.depth / 2
        self._taken = {
            self._quarter(friend.centre) for friend in position.friends_of(unit) if holds_ground(friend)
        }
        self._prize = holds_ground(unit) * VICTORY_POINT / (1 + 2 * turns_to_come(position, unit.side))

    def at(self, point: Point) -> float:
        """It gains a quarter, or denies the enemy one, unless a friend does so already."""
        return 0 if self._quarter(point) in self._taken else self._prize

    def _quarter(self, point: Point) -> tuple[bool, bool]:
        return point[0] > self._middle[0], point[1] > self._middle[1]


def holds_ground(unit: Unit) -> bool:
    return unit.category is Category.REGIMENT and unit.strength >= _HOLDS_GROUND and not unit.fleeing


def may_leave_its_post(position: Position, unit: Unit, enemy: Unit) -> bool:
    return True


def keeps_its_post(position: Position, unit: Unit) -> bool:
    return False
