"""What the page shows of the odds of dives, pursuits, spells and shots at characters."""

import re
from html import unescape

import pytest
from msgspec.structs import replace

from games.table import render
from games.table.screens import Screen
from rules.analysis.advice import odds_text, simulated_odds
from rules.analysis.advice.offers import advise
from rules.orders import Cast, Charge
from rules.terms import Measuring
from tests.rules.field import NORTH, SOUTH
from tests.table.odds_positions import about_to_cast, about_to_dive, about_to_fire, about_to_pursue, measured
from tests.table.scenes import Game, changes_between


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def test_a_dive_gives_contact_and_the_fight_on_its_offer_and_its_preview():
    scene = Game(about_to_dive()).scene(SOUTH)
    assert re.search(r"Dive on Warriors .*Contact 83%, win \d+%", words(render.selection(scene, "griffon")))
    preview = words(render.preview(scene, Charge("griffon", "warriors")))
    assert "Makes contact, if they hold 83%" in preview
    assert "Breaks or destroys them" in preview


def test_the_question_of_pursuit_gives_its_odds_and_draws_its_path_for_the_pursuer_alone():
    game = Game(about_to_pursue())
    scene = game.scene(SOUTH)
    pursue, hold_back = simulated_odds.of_answers(scene.view)
    assert re.fullmatch(r"Catch them 44%, run into another enemy \d+%\.", pursue)
    assert "58%" in hold_back
    assert words(Screen(scene).page([])["pursuits"]).startswith("up to ")
    assert not Screen(game.scene(NORTH)).page([])["pursuits"]
    game.give(scene.view.question.default)
    assert '<g id="pursuits" hx-swap-oob="innerHTML"></g>' in changes_between(scene, game.scene(SOUTH), [])


def test_by_eye_a_pursuit_has_no_path_and_only_the_odds_of_holding_back():
    scene = Game(measured(about_to_pursue(), Measuring.BY_EYE)).scene(SOUTH)
    assert [bool(note) for note in simulated_odds.of_answers(scene.view)] == [False, True]
    assert not Screen(scene).page([])["pursuits"]


def test_each_casting_gives_its_odds_at_once_or_when_they_are_simulated():
    scene = Game(about_to_cast()).scene(SOUTH)
    card = words(render.selection(scene, "seer"))
    assert "At Wizard Takes hold 42%." in card
    assert "At Halberdiers Working out the odds" in card
    brief = simulated_odds.in_brief(scene.view, Cast("seer", "SKS-1", "halberdiers"))
    assert re.fullmatch(r"Harm (over )?9\d%, about 3\.\d slain, a Panic test \d\d%\.", brief)


def at_the_hero(scene):
    return next(o for o in advise(scene.view, "gun").offers if o.label == "Fire at Hero, with Halberdiers")


def test_a_gun_may_be_laid_on_a_character_in_a_regiment():
    scene = Game(about_to_fire()).scene(SOUTH)
    preview = words(render.preview(scene, at_the_hero(scene).order))
    assert re.search(r"Hits Hero \d+% Slays Hero \d+%", preview)


@pytest.mark.parametrize("measuring", [Measuring.GUNS_GUESSED, Measuring.BY_EYE])
def test_a_gun_that_must_guess_is_given_no_chance_of_hitting_him(measuring):
    scene = Game(measured(about_to_fire(), measuring)).scene(SOUTH)
    assert "%" not in words(render.preview(scene, at_the_hero(scene).order) + render.selection(scene, "gun"))


def test_no_next_round_is_foretold_between_a_pursuer_and_its_fleeing_foe():
    position = about_to_pursue()
    pursuer, foe = position.units["halberdiers"], position.units["spears"]
    assert [odds_text.of_combat(position, unit) for unit in (pursuer, foe)] == [[], []]
    assert odds_text.of_combat(position.with_units(replace(foe, fleeing=False)), pursuer)
