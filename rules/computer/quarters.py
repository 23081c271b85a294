"""What a regiment adds to the score by standing in each quarter of the table (BAT-17)."""

from itertools import product
from math import dist

from rules.computer.ground import reach, turns_to_come
from rules.computer.worth import VICTORY_POINT
from rules.geometry.points import Point
from rules.position import Position
from rules.scenarios.victory import is_a_force
from rules.units import Unit

_INSIDE = 3  # inches from the lines between the quarters
_FORESIGHT = 3  # turns


class Quarters:
    def __init__(self, position: Position, unit: Unit) -> None:
        self._unit, self._turns = unit, turns_to_come(position, unit.side)
        self._middle = position.table.width / 2, position.table.depth / 2
        self._taken = {self._quarter(f.centre) for f in position.friends_of(unit) if is_a_force(f)}
        self._prize = is_a_force(unit) * VICTORY_POINT / (1 + 2 * self._turns)

    def at(self, point: Point) -> float:
        """It gains a quarter, or denies the enemy one, unless a friend does so already."""
        return 0 if self._quarter(point) in self._taken else self._prize

    def last_chance(self) -> Point | None:
        """A spot in a better quarter, if it must set off now to get there by the end."""
        here = self._unit.centre
        sides = (
            (min(at, mid - _INSIDE), max(at, mid + _INSIDE))
            for at, mid in zip(here, self._middle, strict=True)
        )
        better = [(x, y) for x, y in product(*sides) if self.at((x, y)) > self.at(here)]
        if self._turns > _FORESIGHT or not better:
            return None
        spot = min(better, key=lambda spot: dist(spot, here))
        marches = dist(spot, here) / max(reach(self._unit), 1)
        return spot if self._turns - 0.3 < marches < self._turns + 1.2 else None

    def _quarter(self, point: Point) -> tuple[bool, bool]:
        return point[0] > self._middle[0], point[1] > self._middle[1]
