"""Exact odds, each a Counter of outcomes and their chances, that owe nothing to the referee."""

from collections import Counter
from fractions import Fraction
from math import sqrt


def die(*faces):
    return Counter({face: Fraction(number, len(faces)) for face, number in Counter(faces).items()})


NONE, D3, D6 = die(0), die(1, 2, 3), die(1, 2, 3, 4, 5, 6)
MISFIRE = 0
ARTILLERY = die(2, 4, 6, 8, 10, MISFIRE)


def then(first, second):
    """`second` gives the odds that follow from each outcome of the first."""
    odds = Counter()
    for outcome, chance in first.items():
        odds.update({result: chance * more for result, more in second(outcome).items()})
    return +odds


def read(odds, as_outcome):
    return then(odds, lambda outcome: die(as_outcome(outcome)))


def maybe(chance, odds=None):
    """With this chance, one or whatever `odds` give; otherwise nothing."""
    return then({True: chance, False: 1 - chance}, lambda happens: (odds or die(1)) if happens else NONE)


def total(number, odds):
    return then(total(number - 1, odds), lambda a: read(odds, lambda b: a + b)) if number else NONE


def at_most(most, odds):
    return read(odds, lambda number: min(number, most))


def at_least(score, dice=1):
    return sum(chance for rolled, chance in total(dice, D6).items() if rolled >= score)


def assert_odds(seen, exact):
    """Nothing impossible happens, and the mean and each outcome are within 3.5 standard errors."""
    tally = Counter(seen)
    runs = tally.total()
    assert sum(exact.values()) == 1
    assert tally.keys() <= exact.keys()
    for outcome, chance in exact.items():
        assert abs(tally[outcome] - runs * chance) <= 3.5 * sqrt(runs * chance * (1 - chance)) + 1, outcome
    mean = sum(outcome * chance for outcome, chance in exact.items())
    variance = sum((outcome - mean) ** 2 * chance for outcome, chance in exact.items())
    assert abs(sum(tally.elements()) / runs - mean) <= 3.5 * sqrt(variance / runs)
