"""Which answer to a charge comes first."""

import pytest
from msgspec.structs import replace

from rules.analysis.advice import predictions, reacting
from rules.analysis.advice.answers import advised_first
from rules.engine.views import see
from rules.orders import Charge, Done
from rules.terms import Measuring
from tests.rules.field import north, south
from tests.table.test_promises import game


def charged(target, away, charger=("empire/knights-panther", 8), **terms):
    entry, models = charger
    victim = north("victim", target[0], (36, 10 + away), models=target[1], files=5)
    played = game(south("foe", entry, (36, 10), models=models, files=models), victim)
    played.give(Charge("foe", "victim"))
    if played.state.question.kind != "charge-reaction":
        played.give(Done())
    view = see(played.state.position, played.state.question, played.state.question.side)
    return replace(view.position, terms=replace(view.position.terms, **terms)), view.question


def first(position, question):
    return advised_first(position, question)[0].value


@pytest.mark.parametrize("has_exact_odds", [True, False])
@pytest.mark.parametrize(
    ("target", "away", "charger", "advised"),
    [
        (("empire/halberdiers", 5), 11, ("empire/knights-panther", 8), "flee"),
        (("empire/halberdiers", 5), 2, ("empire/knights-panther", 8), "hold"),  # they would be caught
        (("empire/crossbowmen", 5), 11, ("empire/knights-panther", 8), "flee"),
        (("empire/halberdiers", 20), 7, ("empire/halberdiers", 5), "hold"),
        (("empire/crossbowmen", 20), 7, ("empire/halberdiers", 5), "stand-and-shoot"),
    ],
)
def test_flight_comes_first_only_when_it_is_far_safer(
    target, away, charger, advised, has_exact_odds, monkeypatch
):
    if not has_exact_odds:
        monkeypatch.setattr(reacting, "exact_odds_of_options", lambda *_: None)
    assert first(*charged(target, away, charger)) == advised


def test_by_eye_the_advice_does_not_depend_on_the_distance():
    assert {
        first(*charged(("empire/halberdiers", 5), away, measuring=Measuring.BY_EYE)) for away in (2, 11)
    } == {"hold"}


def test_nobody_is_advised_to_flee_with_no_turn_left_to_rally_in():
    position, question = charged(("empire/halberdiers", 5), 11, turns=1)
    assert first(position, question) == "flee"
    assert first(replace(position, first=position.active.enemy), question) == "hold"


def test_the_advice_uses_the_odds_that_the_buttons_have_had_worked_out(monkeypatch):
    position, question = charged(("empire/halberdiers", 5), 11)
    assert predictions.exact_odds_of_options(position, question)
    monkeypatch.delattr(predictions, "of_options")
    assert first(position, question) == "flee"
