"""The referee's results over many runs, against odds that are worked out here from the rules."""

from collections import Counter
from math import comb, sqrt

from tests.trial.files import BOWS, GUN, HALBERDS, north, order, playing, south


def assert_odds(seen, exact):
    """Each outcome is within four standard errors of its chance, and there is no other."""
    tally = Counter(seen)
    runs = tally.total()
    assert tally.keys() <= exact.keys()
    for outcome, chance in exact.items():
        assert abs(tally[outcome] - runs * chance) <= 4 * sqrt(runs * chance * (1 - chance)), outcome


def successes(tries, chance, most):
    """The binomial distribution, with everything from `most` upward taken together."""
    odds = {n: comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(most)}
    return odds | {most: 1 - sum(odds.values())}


def test_crew_3_crossbows_against_a_cannon_that_has_lost_a_crewman(trial):
    file = playing("shooting", BOWS, GUN | {"wounds": {"crew": 1}}, orders=[order("shoot", BOWS, GUN)])
    wounds = [run["units"]["gun"]["wounds"] for run in trial.runs(file, 1500)]
    assert_odds((w["crew"] - 1 for w in wounds), successes(10, 1 / 2 * 2 / 6 * 1 / 2, 2))
    assert_odds((w["machine"] for w in wounds), successes(10, 1 / 2 * 4 / 6 * 1 / 6, 3))


def test_jez_3_jezzails_against_knights(trial):
    jezzails = south("jezzails", "skaven/jezzail", models=3)
    knights = north("knights", "empire/knights-panther", models=5, files=5)
    runs = trial.runs(
        playing("shooting", jezzails, knights, orders=[order("shoot", jezzails, knights)]), 1000
    )
    slain = (run["units"]["knights"]["wounds"]["troopers"] for run in runs)
    assert_odds(slain, successes(3, 1 / 2 * 5 / 6 * 4 / 6, 3))


def test_art_19_one_cannon_in_eighteen_blows_up(trial):
    cannon = south("cannon", "empire/great-cannon")
    file = playing("shooting", cannon, GUN, orders=[order("fire", cannon, aim=[36, 24], guess=4)])
    cannons = [run["units"]["cannon"] for run in trial.runs(file, 1500)]
    fates = ((c["status"], c["lost"], c["wounds"]["crew"]) for c in cannons)
    assert_odds(fates, {("gone", True, 3): 1 / 18, ("ready", False, 0): 17 / 18})


def test_mov_21_troops_who_flee_four_inches_or_less_are_caught_and_suffer_no_wounds(trial):
    bows = north("bows", "empire/crossbowmen", 23.5, models=5, files=5)
    orders = [order("charge", HALBERDS, bows)]
    file = playing("movement", HALBERDS, bows, orders=orders, answers={"charge-reaction": "flee"})
    fates = (
        (u["status"], u["wounds"]["troopers"])
        for u in (run["units"]["bows"] for run in trial.runs(file, 500))
    )
    assert_odds(fates, {("gone", 0): 6 / 36, ("fleeing", 0): 30 / 36})


def test_units_placed_in_contact_fight_and_neither_counts_as_charging(trial):
    """So the halberdiers strike first by Initiative, although it is the Dwarfs' turn."""
    dwarfs = north("dwarfs", "dwarfs/warriors", 20, models=10, files=5)
    runs = trial.runs(playing("combat", HALBERDS, dwarfs, active="north"), 1000)
    slain = (min(run["units"]["dwarfs"]["wounds"]["troopers"], 3) for run in runs)
    assert_odds(slain, successes(5, 1 / 2 * 1 / 2 * 5 / 6, 3))
