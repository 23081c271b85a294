"""Works out exact chances, for showing before a risky choice."""

from collections import defaultdict
from functools import cache
from math import fsum

_DOUBT = 1e-8  # the least chance, in odds that leave something out


@cache
def totals(dice: int) -> dict[int, float]:
    """Returns the chance of each total on this many D6."""
    if not dice:
        return {0: 1}
    chances: dict[int, float] = defaultdict(float)
    for total, chance in totals(dice - 1).items():
        for face in range(1, 7):
            chances[total + face] += chance / 6
    return dict(chances)


def chance_between(dice: int, low: float, high: float) -> float:
    return fsum(chance for total, chance in totals(dice).items() if low <= total <= high)


def uncertain(chance: float) -> float:
    """Returns a chance that is neither certain nor impossible, for odds that leave something out."""
    return min(max(chance, _DOUBT), 1 - _DOUBT)


def per_cent(chance: float) -> str:
    """Formats a chance, never as 0% or 100% for what is only nearly so."""
    return (
        "under 1%" if 1e-12 < chance < 0.005 else "over 99%" if 0.995 < chance < 1 - 1e-9 else f"{chance:.0%}"
    )
