"""The odds and the path of a pursuit, against what the referee rolls."""

import pytest

from rules.analysis.odds.branching import Branch
from rules.analysis.odds.budget import Budget
from rules.analysis.odds.pursuits import ends_of_pursuit, pursuit_odds
from rules.battle import queued
from rules.chapters.combat.phase import flight_and_pursuit
from rules.engine.events import EventKind
from rules.model.units import Whereabouts
from rules.names import Face
from tests.rules.field import BASE, Field, north, patch, south
from tests.rules.odds.trials import as_seen_in, logged, played

ROUT = (queued(flight_and_pursuit),)


def victors(y=24, entry="empire/halberdiers", **details):
    return south("us", entry, (36, y), **{"models": 10, "files": 5, "won_last_round": True} | details)


def beaten(y=24, entry="empire/spearmen", unit_id="them", x=36, **details):
    details = {"models": 10, "files": 5, "fleeing": True, "flees_from": (36, y - 1)} | details
    return north(unit_id, entry, (x, y), **details)


def rout_of(*units, **details):
    return Field(*units, **details).engage("us", "them").position


def two_quarries():
    wide, halves = (
        victors(files=10),
        ((key, 36 + hand * 2.5 * BASE) for key, hand in (("them", -1), ("more", 1))),
    )
    return (
        Field(wide, *(beaten(unit_id=key, x=x) for key, x in halves))
        .engage("us", "them")
        .engage("us", "more")
    )


# Each has the figure that it is there for.
ROUTS = {
    "on foot": ("catches", lambda: rout_of(victors(), beaten())),
    "by horse": ("catches", lambda: rout_of(victors(entry="empire/knights-panther", models=5), beaten())),
    "of Skaven": ("catches", lambda: rout_of(victors(), beaten(entry="skaven/clanrats"))),
    "into a wood": ("catches", lambda: rout_of(victors(), beaten(), terrain=[patch("wood", 30, 26, 42, 40)])),
    "by the edge": ("leaves_table", lambda: rout_of(victors(40), beaten(40))),
    "of troops who leave the table": ("quarry_lost", lambda: rout_of(victors(41), beaten(41))),
    "toward another enemy": (
        "meets_enemy",
        lambda: rout_of(
            victors(), beaten(), north("next", "empire/swordsmen", (36, 31), models=10, files=10)
        ),
    ),
    "of one of two": ("catches", lambda: two_quarries().position),
}


@pytest.mark.parametrize("name", ROUTS)
def test_a_pursuit_goes_as_the_odds_say(name):
    figure, position, budget = ROUTS[name][0], ROUTS[name][1](), Budget()
    odds = pursuit_odds(position, "us", "them", budget)
    runs = played(position, ROUT, answers={"pursuit": "them"})
    ends = [run.state.position for run in runs]
    races = [[e for e in logged(run, EventKind.RUN_DOWN) if e.target == "them"] for run in runs]
    met = [
        end.is_engaged("us") or any(e.target != "them" for e in logged(run, EventKind.RUN_DOWN))
        for run, end in zip(runs, ends, strict=True)
    ]
    assert 0.05 < getattr(odds, figure) < 0.95
    assert odds.catches == as_seen_in((any(e.succeeded for e in race) for race in races), budget)
    assert odds.quarry_lost == as_seen_in((not race for race in races), budget)
    assert odds.meets_enemy == as_seen_in(met, budget)
    assert odds.leaves_table == as_seen_in(
        (end.units["us"].whereabouts is Whereabouts.PURSUING for end in ends), budget
    )
    assert bool(budget.runs_made) == (name == "of one of two")


def test_equal_dice_catch_whenever_the_pursuer_rolls_more():
    ties = 146 / 1296
    assert pursuit_odds(rout_of(victors(), beaten()), "us", "them").catches == pytest.approx((1 - ties) / 2)


def test_the_odds_are_of_a_unit_that_pursues_alone():
    flankers = south(
        "help", "empire/swordsmen", (36 - 2.5 * BASE, 24.8), 90, models=2, files=2, won_last_round=True
    )
    position = (
        Field(flankers, victors(), beaten()).engage("help", "them", Face.RIGHT).engage("us", "them").position
    )
    alone = pursuit_odds(rout_of(victors(), beaten()), "us", "them")
    assert pursuit_odds(position, "us", "them").catches == pytest.approx(alone.catches)


def test_the_path_ends_where_an_average_roll_and_the_best_would_take_it():
    """On an average roll it stops an inch behind its quarry."""
    position = rout_of(victors(), beaten())
    likely, (furthest, *_) = ends_of_pursuit(position, "us", "them")
    assert (likely.pose.y, furthest.pose.y) == pytest.approx((24 + 6, 24 + 12))
    ends = [run.state.position.units["us"].pose.y for run in played(position, ROUT, runs=200)]
    assert max(ends) == pytest.approx(furthest.pose.y)


def test_a_short_flight_that_need_not_swerve_has_a_path_of_its_own():
    position = rout_of(victors(), beaten(), north("next", "dwarfs/warriors", (38, 32), models=10, files=5))
    _, (after_average, after_short, _) = ends_of_pursuit(position, "us", "them")
    assert not after_average.touches(position.units["next"])
    assert after_short.distance_to(position.units["next"]) < 0.5


def test_the_pursuit_of_a_horde_is_simulated_so_that_it_can_stop_early():
    position, budget = rout_of(victors(models=200, files=20), beaten(models=200, files=20)), Budget(seconds=0)
    pursuit_odds(position, "us", "them", budget)
    assert budget.runs_made == 6


@pytest.mark.parametrize("name", ROUTS)
def test_the_odds_are_the_same_if_the_flight_is_played_afresh_for_every_roll(name, monkeypatch):
    position = ROUTS[name][1]()
    quickly = pursuit_odds(position, "us", "them")
    monkeypatch.setattr(Branch, "repeats", lambda *_: False)
    assert pursuit_odds(position, "us", "them") == quickly
