"""Limits the work that odds may take, and simulates them when exact odds would take more.

Work is counted in steps, each about as costly as adding one outcome to another. It is counted before it is done, so
a position gives the same odds each time. Only a simulation for a page also has a limit in time, as one run may be slow.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from heapq import nlargest
from math import fsum, inf, prod
from operator import itemgetter
from random import Random
from time import process_time

from rules.analysis.odds.chances import NOTHING, Chances, Odds, average, together

STEPS = 300_000  # for all the exact odds of one preview, card or question
RUNS = 300  # of a simulation
FEWEST_RUNS = 30
MOST_OUTCOMES = 400  # that `likeliest` keeps

_ROUND = 6  # runs, so that each face of a die has its share
_FULL_SIZE = 400  # models; a simulation of more has fewer runs
_LEAST_KEPT = 0.99  # the share of the chances that the likeliest outcomes must hold, to stand for them all


class OverBudget(Exception):
    """The odds must be simulated, and the budget allows no runs."""


class Adder(ABC):
    """A way to add up independent chances."""

    @abstractmethod
    def together(self, *each: Chances) -> Chances:
        """Gives the totals when all of these happen."""

    def repeated(self, chances: Chances, times: int) -> Chances:
        return self.together(*[chances] * times)

    def spend(self, steps: int) -> None:  # noqa: B027
        """Counts other work that grows with the number of outcomes."""


class Budget:
    """What is left to spend on some odds. With no `runs`, odds that cannot be exact raise `OverBudget`.

    Simulations with one `seed` throw the same dice, so their errors do not cancel when they are added up.
    """

    def __init__(self, runs: int = RUNS, steps: int = STEPS, seconds: float = inf, seed: int = 0) -> None:
        self._seed = seed
        self._until = process_time() + seconds
        self._runs, self._exact = runs, _Exact(steps)
        self.runs_made = 0  # by the latest simulation

    def prepare(self, steps: int) -> None:
        """Counts work that a simulation would have to do as well."""
        if not self._runs:
            self._exact.spend(steps)

    def work_out(self, odds_by: Callable[[Adder], Odds], models: int) -> Odds:
        """Gives exact odds if the steps allow, and otherwise simulates them."""
        try:
            return odds_by(self._exact)
        except OverBudget:
            sampler = _Sampler(self._seed)
            return self.simulate(lambda _: odds_by(sampler), models)

    def simulate(self, one_run: Callable[[int], Odds], models: int) -> Odds:
        """Averages some runs, each of which involves so many models."""
        if not self._runs:
            raise OverBudget
        affordable = self._runs * _FULL_SIZE // max(models, 1) // _ROUND * _ROUND
        made: list[Odds] = []
        for run in range(min(self._runs, max(affordable, FEWEST_RUNS))):
            if made and run % _ROUND == 0 and process_time() >= self._until:
                break
            made.append(one_run(self._seed * RUNS + run))
        self.runs_made = len(made)
        return average(type(made[0]), [(odds, 1 / len(made)) for odds in made])


def likeliest(chances: Chances) -> Chances:
    """Drops the rarest of very many outcomes, and makes the rest up to a whole again."""
    kept = dict(nlargest(MOST_OUTCOMES, chances.items(), key=itemgetter(1)))
    if (whole := fsum(kept.values())) < _LEAST_KEPT:
        raise OverBudget
    return {total: chance / whole for total, chance in kept.items()}


class _Exact(Adder):
    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        if steps > self._left:
            raise OverBudget
        self._left -= steps

    def together(self, *each: Chances) -> Chances:
        so_far = NOTHING
        for chances in each:
            self.spend((len(so_far) + 3) * (len(chances) + 3))  # each is also read once or twice
            so_far = together(chances, start=so_far)
        return so_far


class _Sampler(Adder):
    """Draws one outcome of each, on dice that are not the battle's."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def together(self, *each: Chances) -> Chances:
        total = sum(self._drawn(chances, 1) for chances in each)
        return {total: prod(fsum(chances.values()) for chances in each)}

    def repeated(self, chances: Chances, times: int) -> Chances:
        return {self._drawn(chances, times): 1}

    def _drawn(self, chances: Chances, times: int) -> int:
        return sum(self._random.choices(list(chances), list(chances.values()), k=times))
