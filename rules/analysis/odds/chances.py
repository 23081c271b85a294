"""Adds and mixes independent chances."""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

Odds = TypeVar("Odds", bound=Struct)

# The chance of each total.
Chances = dict[int, float]

NOTHING: Chances = {0: 1}
_NEGLIGIBLE = 1e-7


def at_least(score: int) -> float:
    """Returns the chance of this score or more on one D6."""
    return min(max(7 - score, 0), 6) / 6


def with_reroll(chance: float) -> float:
    return 1 - (1 - chance) ** 2


def either(ways: Iterable[tuple[Chances, float]]) -> Chances:
    """Returns the totals when one of these happens, each with its own chance."""
    mixed: Chances = defaultdict(float)
    for chances, weight in ways:
        for total, chance in chances.items() if weight else ():
            mixed[total] += chance * weight
    return mixed


def perhaps(chances: Chances, chance: float) -> Chances:
    return either([(chances, chance), (NOTHING, 1 - chance)])


def together(*each: Chances, start: Chances = NOTHING) -> Chances:
    """Gives the totals when all of these happen. Chances of several pools multiply, and need a `Budget`."""
    so_far = start
    for chances in each:
        added: Chances = defaultdict(float)
        for first, weight in so_far.items():
            for second, chance in chances.items():
                added[first + second] += weight * chance
        so_far = {total: chance for total, chance in added.items() if chance > _NEGLIGIBLE}
    return so_far


def average(kind: type[Odds], ways: Iterable[tuple[Odds, float]]) -> Odds:
    """Averages odds field by field, so that what is true or false in each way becomes a chance."""
    weighted = ([amount * chance for amount in astuple(odds)] for odds, chance in ways)
    return kind(*map(fsum, zip(*weighted, strict=True)))
