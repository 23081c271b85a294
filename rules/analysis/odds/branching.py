"""Finds exact odds by having the referee play every way in which a few dice can fall.

Where there are too many ways, the same play is simulated.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod
from typing import Generic, TypeVar

from rules.analysis.odds.budget import STEPS, Budget
from rules.analysis.odds.chances import Odds, average
from rules.analysis.odds.simulation import TrialDice
from rules.dice import Dice
from rules.model.position import Position

T = TypeVar("T")

_MOST_WAYS = 256  # as many as two rolls of 3D6 have totals
_MOST_STEPS = 5 * STEPS  # beyond this a simulation is better, as it can stop early

_Rolls = list[tuple[Mapping[int, float], int]]  # the chances of each roll, and how it fell


class _TooManyWays(Exception):
    pass


class Branch:
    """Dice that fall as they are told for a while, and then show their highest faces.

    High faces tend to lead to the most further rolls, so a play that has too many ways is found out at once.
    """

    def __init__(self, opening: Sequence[int], most_ways: int) -> None:
        self._opening, self._most_ways = opening, most_ways
        self._forks: list[Mapping[int, float]] = []
        self._taken: list[int] = []

    def choose(self, chances: Mapping[int, float]) -> int:
        """Returns one of these outcomes, and notes the others."""
        self._forks.append(chances)
        if self.ways > self._most_ways:
            raise _TooManyWays
        place = len(self._taken)
        self._taken.append(self._opening[place] if place < len(self._opening) else max(chances))
        return self._taken[-1]

    def throw(self, faces: tuple[int, ...]) -> int:
        return self.choose({face: number / len(faces) for face, number in Counter(faces).items()})

    def draw(self, among: Sequence[str], purpose: str) -> int:
        return self.throw(tuple(range(len(among))))

    @property
    def so_far(self) -> _Rolls:
        return list(zip(self._forks, self._taken, strict=True))

    def repeats(self, rolls: _Rolls) -> bool:
        """Makes these rolls its first, if they are how it opens. Returns whether they were."""
        if list(self._opening[: len(rolls)]) != [outcome for _, outcome in rolls]:
            return False
        for chances, _ in rolls:
            self.choose(chances)
        return True

    @property
    def ways(self) -> int:
        """Returns how many branches there would be, if all made the same rolls as this."""
        return prod(map(len, self._forks))

    @property
    def chance(self) -> float:
        return prod(fork[taken] for fork, taken in zip(self._forks, self._taken, strict=True))

    def alternatives(self) -> Iterator[list[int]]:
        """Yields the opening of each branch that parts from this one after its own opening."""
        for place in range(len(self._opening), len(self._taken)):
            others = (outcome for outcome in self._forks[place] if outcome != self._taken[place])
            yield from ([*self._taken[:place], outcome] for outcome in others)


class FirstPart(Generic[T]):
    """The first part of a play. A branch in which its dice fall as they last did is given the same result."""

    def __init__(self, play: Callable[[Dice], T]) -> None:
        self._play = play
        self._latest: tuple[_Rolls, T] | None = None

    def __call__(self, dice: Dice) -> T:
        if not isinstance(dice, Branch):
            return self._play(dice)
        if not (self._latest and dice.repeats(self._latest[0])):
            result = self._play(dice)
            self._latest = dice.so_far, result
        return self._latest[1]


def odds_of(play: Callable[[Dice], Odds], position: Position, budget: Budget, steps: int) -> Odds:
    """Returns the average of what a play gives. `steps` is the cost of playing it once."""
    ways: list[tuple[Odds, float]] = []
    openings: list[list[int]] = [[]]
    budget.prepare(steps)
    paid_for = 1
    try:
        while openings:
            branch = Branch(openings.pop(), min(_MOST_WAYS, _MOST_STEPS // steps))
            ways.append((play(branch), branch.chance))
            budget.prepare(steps * max(branch.ways - paid_for, 0))
            paid_for = max(paid_for, branch.ways)
            openings += branch.alternatives()
    except _TooManyWays:
        models = sum(len(unit.models) for unit in position.on_table)
        return budget.simulate(lambda run: play(TrialDice(run)), models)
    return average(type(ways[0][0]), ways)
