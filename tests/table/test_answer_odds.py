"""The odds of a question's answers that are too costly to go with its update."""

from games.table import odds
from rules.analysis.advice import odds_text, simulated_odds
from rules.analysis.advice.answers import advised_first
from rules.analysis.odds.budget import Budget
from rules.orders import Charge
from tests.rules.field import NORTH, north
from tests.table.positions import halberdiers, south_to_play
from tests.table.scenes import Game


def test_the_page_fetches_them_and_they_are_exact_as_self_play_checks_them():
    game = Game(south_to_play(halberdiers(), north("foe", "empire/crossbowmen", (36, 22), models=10)))
    game.give(Charge("halberdiers", "foe"))
    scene = game.scene(NORTH)
    position, question = scene.view.position, scene.view.question
    known, address = odds.of_answers(scene, question)
    assert (known, "answers=" in address) == ({}, True)
    exact = odds_text.of_answers(position, question, Budget(runs=0))
    shown = [option.value for option in advised_first(position, question)]
    fetched = dict(zip(shown, simulated_odds.of_answers(scene.view), strict=True))
    assert "%" in exact["hold"]
    assert {value: note for value, note in fetched.items() if note} == exact
