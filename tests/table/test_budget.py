"""Odds are exact within a budget that is counted before the work, and are simulated apart beyond it."""

import re
from html import unescape
from random import Random

import pytest
from msgspec import Struct
from msgspec.structs import astuple, replace

from games.battles import services
from games.battles.scenes import scene_for
from games.table import render
from rules.analysis.advice.offers import advise
from rules.analysis.odds import budget
from rules.analysis.odds.budget import FEWEST_RUNS, RUNS, STEPS, Budget, OverBudget
from rules.analysis.odds.fights import charge_odds
from rules.analysis.odds.shots import shot_odds
from rules.analysis.standing_orders import StandingOrders
from rules.chapters.sequence.turn import phases
from rules.computer.player import answer
from rules.orders import Charge, Choose, Fire, Shoot
from tests.rules.field import COMBAT, MOVEMENT, NORTH, SOUTH, Field, north, south
from tests.table.scenes import Game, panel_of

CHARGE = Charge("us", "them-6")


def rank_against_swarms(entry="skaven/rat-swarm"):
    knights = south("us", "empire/knights-panther", (36, 10), models=30, files=30)
    swarms = (north(f"them-{n}", entry, (36 + 1.7 * (n - 6), 16)) for n in range(12))
    return replace(Field(knights, *swarms, measuring=True).position, agenda=phases(MOVEMENT, COMBAT))


@pytest.fixture
def additions(monkeypatch):
    """How many outcomes each exact sum has added."""
    counted, together = [], budget.together

    def counting(chances, start):
        counted.append(len(chances) * len(start))
        return together(chances, start=start)

    monkeypatch.setattr(budget, "together", counting)
    return counted


def test_a_wide_charge_is_previewed_and_offered_within_the_budget(additions):
    scene = Game(rank_against_swarms()).scene(SOUTH)
    assert "Working out the odds" in render.preview(scene, CHARGE)
    assert 0 < sum(additions) <= STEPS
    additions.clear()
    assert 'class="pending"' in render.selection(scene, "us")
    assert sum(additions) <= STEPS


def test_a_horde_of_skirmishers_has_only_its_nearest_charges_planned_on_its_card():
    horde = south("us", "empire/archers", (36, 30), models=170)
    foes = (north(f"them-{n}", "skaven/chieftain", (30 + 2 * n, 33)) for n in range(6))
    position = replace(Field(horde, *foes, measuring=True).position, agenda=phases(MOVEMENT, MOVEMENT))
    offers = advise(Game(position).scene(SOUTH).view, "us").offers
    assert [offer.note.split()[0] for offer in offers] == ["In"] * 2 + ["Pick"] * 4
    assert all(offer.doubtful for offer in offers[2:])


def test_beyond_the_budget_the_same_odds_are_simulated_every_time(additions):
    position, allowed = rank_against_swarms(), Budget()
    odds = charge_odds(position, CHARGE, allowed)
    assert sum(additions) <= STEPS
    assert allowed.runs_made == RUNS
    assert odds.fight.win + odds.fight.draw + odds.fight.lose == pytest.approx(1)
    assert odds == charge_odds(position, CHARGE)
    with pytest.raises(OverBudget):
        charge_odds(position, CHARGE, Budget(runs=0))


def test_the_computer_weighs_a_wide_charge_within_a_budget_for_each_target(additions):
    played = Game(rank_against_swarms())
    played.give(answer(played.scene(SOUTH).view))
    assert 0 < sum(additions) <= 12 * STEPS


@pytest.mark.parametrize(("models", "runs"), [(1, RUNS), (400, RUNS), (2000, 60), (10**6, FEWEST_RUNS)])
def test_a_larger_simulation_has_fewer_runs(models, runs):
    made, odds = [], charge_odds(rank_against_swarms(), CHARGE, Budget(runs=1, steps=0))
    Budget().simulate(lambda run: made.append(run) or odds.fight, models)
    assert len(made) == runs


@pytest.mark.parametrize("seed", range(6))
def test_a_simulated_fight_agrees_with_the_exact_odds(seed):
    random = Random(seed)
    ours = random.choice(["empire/halberdiers", "empire/knights-panther", "empire/ogres", "empire/war-wagon"])
    theirs = random.choice(["skaven/clanrats", "dwarfs/warriors", "skaven/plague-monks"])
    size = {} if "wagon" in ours else {"models": random.randint(5, 10), "files": 5}
    position = Field(
        south("us", ours, (36, 10), **size), north("them-6", theirs, (36, 14), models=15, files=5)
    ).position
    exact, simulated = Budget(runs=0), Budget(runs=1500, steps=0)
    expected, found = (charge_odds(position, CHARGE, each).fight for each in (exact, simulated))
    assert (exact.runs_made, simulated.runs_made) == (0, 1500)
    assert astuple(found)[:4] == pytest.approx(astuple(expected)[:4], rel=0.05, abs=0.25)  # wounds and points
    assert astuple(found)[4:] == pytest.approx(astuple(expected)[4:], abs=0.04)  # chances


@pytest.mark.parametrize(
    ("entry", "size", "order"),
    [
        ("empire/crossbowmen", {"models": 10, "files": 10}, Shoot("us", "rats")),
        ("dwarfs/cannon", {}, Fire("us", (36, 23), 7)),
    ],
)
def test_a_simulated_shot_agrees_with_the_exact_odds(entry, size, order):
    position = Field(
        south("us", entry, (36, 10), **size), north("rats", "skaven/clanrats", (36, 22), models=15, files=5)
    ).position
    found = shot_odds(position, order, budget=Budget(runs=1500, steps=0))
    assert astuple(found) == pytest.approx(astuple(shot_odds(position, order)), rel=0.12, abs=0.05)


def test_the_page_fetches_simulated_odds_for_a_charge_its_reaction_and_its_combat(
    transactional_db, client, stranger
):
    position = rank_against_swarms("skaven/chieftain")  # who, unlike a swarm, may flee
    battle = services.start_from(position, {SOUTH: stranger, NORTH: stranger}, seed=b"swarms")
    battle = services.set_standing_orders(battle.key, NORTH, StandingOrders(army={}))
    client.force_login(stranger)

    def address_in(html):
        return unescape(re.search(r'class="odds" hx-get="([^"]+)"', html)[1])

    def give(order):
        return services.give_order(battle.key, (SOUTH, NORTH), battle.version, order)

    preview = address_in(render.preview(scene_for(battle, (SOUTH,)), CHARGE))
    # The worker stops when its time is up, so the number depends on the machine.
    assert 0 < int(re.search(r"<dd>(\d+) trial rounds</dd>", client.get(preview).text)[1]) <= RUNS
    assert client.get(f"{preview}&brief=").text.startswith("Win ")
    assert client.get(preview.replace("them-6", "nobody")).text == ""
    battle = give(CHARGE)
    assert client.get(preview).text == ""
    question = panel_of("question", scene_for(battle, (NORTH,)))
    assert 'id="answer-odds-1"' in question
    assert re.search(r'id="answer-odds-\d"[^>]*>Win .* be broken', client.get(address_in(question)).text)
    battle = give(Choose("hold"))
    while not (scene := scene_for(battle, (SOUTH, NORTH))).view.position.is_engaged("us"):
        battle = give(scene.view.question.default)
    assert "trial rounds" in client.get(address_in(render.selection(scene, "us"))).text


def test_a_simulation_that_is_out_of_time_stops_after_one_round_of_runs():
    budget = Budget(seconds=0)
    odds = budget.simulate(lambda run: Sample(float(run)), models=10)
    assert (budget.runs_made, odds.value) == (6, pytest.approx(2.5))


class Sample(Struct):
    value: float
