"""Odds, aids and warnings as the page shows them, and what is withheld from those who judge by eye."""

import re

import pytest
from msgspec.structs import replace

from games.table import render
from games.table.screens import Screen
from rules.analysis.advice import odds_text
from rules.analysis.advice.idle import left_idle, the_line
from rules.analysis.advice.offering import preview
from rules.analysis.advice.offers import advise
from rules.analysis.odds.fights import charge_odds
from rules.chapters.sequence.turn import phases
from rules.engine.questions import Choice, Orders
from rules.engine.views import see
from rules.model.magic import Card
from rules.orders import Advance, AdvanceLine, Charge, Done, Fire, Move, Shoot
from rules.selfplay.battles import exchanges
from rules.utils.probability import per_cent
from tests.rules.field import MOVEMENT, NORTH, SHOOTING, SOUTH, Field, north, south
from tests.table.scenes import Game


def game(unit, phase, *, away, measuring=True):
    rats = north("rats", "skaven/clanrats", (36, 10 + away), models=20, files=5)
    return Game(replace(Field(unit, rats, measuring=measuring).position, agenda=phases(phase, phase)))


def troops(entry, models=10):
    return south("us", entry, (36, 10), models=models, files=5 if models > 1 else 0)


def test_a_charge_shows_its_odds_before_it_is_declared():
    scene, order = game(troops("empire/halberdiers"), MOVEMENT, away=6).scene(SOUTH), Charge("us", "rats")
    win = per_cent(charge_odds(scene.view.position, order).fight.win)
    assert f"<dt>Wins the round</dt><dd>{win}</dd>" in render.preview(scene, order)
    assert f"Win {win}" in render.selection(scene, "us")


def test_a_reaction_shows_the_odds_of_each_answer():
    played = game(troops("empire/halberdiers"), MOVEMENT, away=2)
    played.give(Charge("us", "rats"))
    question = Screen(played.scene(NORTH)).page([])["question"]
    assert "be broken" in question
    assert "to spare" not in question
    assert "Clanrats get away <b>58%</b>" in question  # 7 or more, to be over 8" away


def test_a_move_says_who_could_then_charge():
    scene = game(troops("empire/halberdiers"), MOVEMENT, away=15).scene(SOUTH)
    assert "In charge reach of" not in render.preview(scene, Advance("us", 4))
    assert "In charge reach of</dt><dd>Clanrats" in render.preview(scene, Advance("us", 6))


@pytest.mark.parametrize("measuring", [True, False])
@pytest.mark.parametrize(
    ("entry", "models", "inches", "said"),
    [
        ("empire/crossbowmen", 10, 1, ["none, after moving"]),
        ("empire/great-cannon", 1, 1, ["none, after moving"]),
        ("empire/archers", 10, 4, []),
        ("empire/archers", 10, 6, ["none, after marching"]),
        ("empire/halberdiers", 10, 6, []),
    ],
)
def test_a_move_says_if_it_costs_the_shot(entry, models, inches, said, measuring):
    played = game(troops(entry, models), MOVEMENT, away=30, measuring=measuring)
    if played.state.question.kind == "charges":
        played.give(Done())
    shown = render.preview(played.scene(SOUTH), Advance("us", inches))
    assert re.findall(r"Shooting this turn</dt><dd>([^<]+)", shown) == said


@pytest.mark.parametrize(("entry", "models"), [("empire/halberdiers", 10), ("empire/hero", 1)])
def test_what_is_left_of_a_move_is_in_its_preview_and_not_in_the_log(entry, models):
    played = game(troops(entry, models), MOVEMENT, away=30)
    assert "3&#34; left, or 7&#34; by marching." in render.preview(played.scene(SOUTH), Advance("us", 1))
    (entry,) = played.give(Advance("us", 1))
    assert entry.event.text.endswith('1".')


def test_a_gun_is_laid_on_a_model_and_not_on_the_gap_between_two():
    teams = north("teams", "skaven/jezzail", (36, 30), models=2)
    position = replace(
        Field(troops("empire/great-cannon", 1), teams, measuring=True).position,
        agenda=phases(SHOOTING, SHOOTING),
    )
    (offer,) = advise(Game(position).scene(SOUTH).view, "us").offers
    assert not any(base.contains(teams.centre) for base in teams.bases.values())
    assert any(base.contains(offer.order.aim) for base in teams.bases.values())


def test_the_whole_line_leaves_out_those_who_have_moved_unless_all_have():
    blocks = [
        south(key, "empire/halberdiers", (x, 10), models=10, files=5)
        for key, x in (("a", 20), ("b", 30), ("c", 40))
    ]
    played = Game(
        replace(
            Field(*blocks, north("foe", "empire/hero", (36, 46)), measuring=True).position,
            agenda=phases(MOVEMENT, MOVEMENT),
        )
    )

    def line():
        return [unit.id for unit in the_line(played.state.position, played.state.question)]

    played.give(Advance("a", 1))
    assert line() == ["b", "c"]
    (entry,) = played.give(AdvanceLine(("b", "c"), 5))
    assert entry.event.text.endswith('advance up to 5", all of them marching.')
    assert line() == ["a", "b", "c"]


def test_slow_odds_are_fetched_apart_from_the_preview():
    scene = game(troops("empire/mortar", 1), SHOOTING, away=20).scene(SOUTH)
    assert 'hx-get="/battles/key/odds/?order=' in render.preview(scene, Fire("us", (36, 31), 21))


def test_slow_odds_are_fetched_apart_from_the_card_for_each_target():
    scene = game(troops("empire/mortar", 1), SHOOTING, away=20).scene(SOUTH)
    assert re.search(r'Fire at Clanrats <small>[^<]*<span class="pending">', render.selection(scene, "us"))
    scene = game(troops("empire/great-cannon", 1), SHOOTING, away=20).scene(SOUTH)
    assert "pending" not in render.selection(scene, "us")


def test_sight_and_threats_are_drawn_for_those_who_measure():
    scene = game(troops("empire/halberdiers"), MOVEMENT, away=15).scene(SOUTH)
    assert "mark shot" not in render.survey(scene, "us", True, sight=False)
    drawn = render.survey(scene, "us", True)
    assert "mark shot" in drawn
    assert "15&quot;" in drawn
    assert drawn.count("mark arc") == drawn.count('class="enemy"') == 1


@pytest.mark.parametrize(
    ("entry", "models", "phase", "order"),
    [
        ("empire/halberdiers", 10, MOVEMENT, Charge("us", "rats")),
        ("empire/hand-gunners", 10, SHOOTING, Shoot("us", "rats")),
        ("empire/great-cannon", 1, SHOOTING, Fire("us", (36, 20), 20)),
        ("skaven/warpfire-thrower", 1, SHOOTING, Shoot("us", "rats")),
        ("skaven/poison-wind-globadiers", 2, SHOOTING, Shoot("us", "rats")),
    ],
)
def test_by_eye_the_page_reads_the_same_however_far_off_the_enemy_is(entry, models, phase, order):
    def shown(away, measuring):
        unit = south("us", entry, (36, 10), models=models)
        scene = game(unit, phase, away=away, measuring=measuring).scene(SOUTH)
        parts = render.selection(scene, "us"), render.preview(scene, order), render.survey(scene, "us", True)
        # A line that is drawn to the enemy ends where he can be seen to stand.
        html = re.sub(r'<g class="mark (shot|charge)">.*?</g>', "", "".join(parts))
        return re.sub(r"aim&#34;:\[.*?\]", "", html)

    assert shown(5, measuring=False) == shown(30, measuring=False)
    assert shown(5, measuring=True) != shown(7, measuring=True)


def test_ending_a_phase_asks_again_only_if_someone_seems_forgotten():
    played = game(troops("empire/halberdiers"), MOVEMENT, away=30)
    assert "End it anyway" in Screen(played.scene(SOUTH)).page([])["question"]
    played.give(Advance("us", 1))
    assert "End it anyway" not in Screen(played.scene(SOUTH)).page([])["question"]
    posted = game(troops("empire/crossbowmen"), MOVEMENT, away=30)
    assert "End it anyway" not in Screen(posted.scene(SOUTH)).page([])["question"]


@pytest.mark.parametrize("seed", ["odds/0", "odds/1"])
def test_odds_can_be_given_all_through_a_battle_between_random_armies(seed):
    given = []
    for exchange in exchanges(seed):
        question = exchange.before.question
        view = see(exchange.before.position, question, question.side)
        position = view.position
        if isinstance(question, Choice):
            given += odds_text.of_answers(position, question).values()
        if isinstance(question, Orders) and not odds_text.needs_simulation(position, exchange.order):
            given += (
                p.odds for p in odds_text.of_order(position, exchange.order, preview(view, exchange.order))
            )
        if question.kind != "moves":
            given += (
                p.odds for unit in position.troops(question.side) for p in odds_text.of_combat(position, unit)
            )
    chances = [int(number) for text in given for number in re.findall(r"(-?\d+)%", text)]
    assert chances
    assert all(0 <= chance <= 100 for chance in chances)


def test_a_move_that_is_refused_can_still_be_turned():
    scene = game(troops("empire/halberdiers"), MOVEMENT, away=30).scene(SOUTH)
    shown = render.preview(scene, Move("us", (36, 30), 90))
    assert "cannot make that move" in shown
    assert 'data-pose="36 30 90"' in shown


def test_a_charge_at_fleeing_troops_shows_their_chance_to_get_away():
    rats = north("rats", "skaven/clanrats", (36, 16), facing=0, models=20, files=5, fleeing=True)
    field = Field(troops("empire/halberdiers"), rats, measuring=True)
    scene = Game(replace(field.position, agenda=phases(MOVEMENT, MOVEMENT))).scene(SOUTH)
    assert "get away 72% of the time" in render.selection(scene, "us")  # their rear is 2.85" off: 6 or more
    assert "Wins the round" not in render.preview(scene, Charge("us", "rats"))


def test_charges_are_not_asked_for_when_none_could_reach():
    def asked(x):
        rats = north("rats", "skaven/clanrats", (x, 17.8), models=20, files=5)
        field = Field(troops("empire/halberdiers"), rats, measuring=True)
        assert field["us"].is_within(8, field["rats"])
        return (
            Game(replace(field.position, agenda=phases(MOVEMENT, MOVEMENT))).scene(SOUTH).view.question.kind
        )

    assert asked(36) == "charges"
    assert asked(41.5) == "moves"  # the wheel takes it out of reach


def test_troops_who_have_rallied_are_offered_a_turn_toward_the_enemy_and_not_forgotten():
    played = game(troops("empire/halberdiers"), MOVEMENT, away=30)
    view = played.scene(SOUTH).view
    rallied = view.position.with_units(view.position.units["us"].having(rallied=True, moved=True))
    assert [offer.label for offer in advise(replace(view, position=rallied), "us").offers] == [
        "Face Clanrats"
    ]
    assert [unit.id for unit in left_idle(rallied, view.question).units] == ["us"]


@pytest.mark.parametrize(("cards", "idle"), [((), []), ((Card.POWER,) * 3, ["us"])])
def test_a_wizard_is_said_to_be_idle_only_if_he_could_cast(cards, idle):
    field = Field(troops("empire/wizard", 1), north("rats", "skaven/clanrats", (36, 20), models=20, files=5))
    field.knows("us", "BMS-7")
    field.holds(SOUTH, *cards)
    question = Orders(
        side=SOUTH, kind="casting", rule="", prompt="", about="", units=("us",), accepts=(), finish=""
    )
    assert [unit.id for unit in left_idle(field.position, question).units] == idle
