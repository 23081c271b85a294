"""The first button of a question is one that a sensible player would press."""

import re
from math import copysign

import pytest
from msgspec.structs import replace

from games.table.screens import Screen
from rules.analysis.advice.answers import way_out
from rules.analysis.advice.offering import preview
from rules.armies.skaven.bell.ringing import DICE
from rules.chapters.machines.volley_guns import SPENT
from rules.chapters.sequence.turn import phases
from rules.model.position import Step
from rules.orders import Cast, Charge, Choose, Done, Fire, Shoot
from tests.rules.field import MOVEMENT, SHOOTING, SOUTH, Field, north, south
from tests.table.positions import lone_bell, south_to_play, wizards_duel
from tests.table.scenes import Game

WHEEL = south("wheel", "skaven/doomwheel", (36, 10))


def rats(make, y):
    return make(f"rats-{y}", "skaven/clanrats", (36, y), models=10, files=5)


def game(phase, *units, measuring=True, **dice):
    return Game(replace(Field(*units, measuring=measuring).position, agenda=phases(phase, phase)), **dice)


def panel(played):
    return Screen(played.scene(played.state.question.side)).page([])["question"]


def primary(played, kind):
    assert played.state.question.kind == kind
    (label,) = re.findall(r'class="button primary[^>]*>(.*?)(?:<small|</button)', panel(played))
    return re.sub("<.*?>", "", label).strip()


@pytest.mark.parametrize(
    ("others", "measuring", "label"),
    [
        ([rats(north, 16)], True, "Loose the lightning"),
        ([rats(north, 22), rats(south, 15)], True, "Withhold it"),
        ([rats(north, 22), rats(south, 15)], False, "Withhold it"),
        ([rats(north, 26)], True, "Withhold it"),
        ([rats(north, 26)], False, "Loose the lightning"),  # or it would tell the distance
        ([rats(north, 40)], True, "Withhold it"),
    ],
)
def test_lightning_is_for_an_enemy_in_reach(others, measuring, label):
    assert primary(game(SHOOTING, WHEEL, *others, measuring=measuring), "lightning") == label


def test_by_eye_the_way_out_tells_no_distance():
    played = game(MOVEMENT, WHEEL, rats(south, 17), rats(north, 40), measuring=False)
    played.give(Done())
    assert way_out(played.state.position, played.state.question).note == ""


def test_a_doomwheel_goes_straight_at_an_enemy_and_round_a_friend():
    assert primary(game(MOVEMENT, WHEEL, rats(north, 14)), "steering") == "Straight ahead"
    played = game(MOVEMENT, WHEEL, rats(south, 17), rats(north, 40))
    assert "runs over your own Clanrats" in panel(played)
    assert primary(played, "steering").startswith("Wheel ")
    order, view = way_out(played.state.position, played.state.question).order, played.scene(SOUTH).view
    assert not preview(view, order).warning
    assert preview(view, replace(order, degrees=order.degrees - copysign(15, order.degrees))).warning


@pytest.mark.parametrize(("dice", "label"), [(2, "Strike the Bell"), (3, "Hold the stroke")])
def test_the_bell_is_not_struck_until_it_bursts(dice, label):
    bell, seer = lone_bell((36, 10))
    position = south_to_play(bell.with_model(bell.body.counting(DICE, dice)), seer, rats(north, 40))
    assert primary(Game(replace(position, agenda=(Step("skaven.bell.toll", ("bell",)),))), "bell") == label


def test_an_organ_gun_does_not_risk_every_barrel():
    played = game(SHOOTING, south("gun", "dwarfs/organ-gun", (36, 10)), rats(north, 30))
    played.give(Fire("gun", (36, 30), 14))
    assert primary(played, "barrels") == "3 barrels"


@pytest.mark.parametrize("spent", [0, 1, 2])
def test_a_helblaster_fires_three_barrels_however_many_it_has_spent_before(spent):
    gun = south("gun", "empire/helblaster-volley-gun", (36, 10))
    played = game(
        SHOOTING, gun.with_model(gun.machine.counting(SPENT, spent)), rats(north, 20), seed=b"sound"
    )
    played.give(Shoot("gun", "rats-20"))
    for _ in range(2):
        assert primary(played, "another-barrel") == "Fire another barrel"
        played.give(Choose("fire"))
    assert primary(played, "another-barrel") == "Cease fire"


def test_those_who_can_stand_and_shoot_do():
    bows = north("bows", "empire/crossbowmen", (36, 18), models=10, files=10)
    played = game(MOVEMENT, rats(south, 10), bows)
    played.give(Charge("rats-10", "bows"))
    assert primary(played, "charge-reaction") == "Stand and shoot"


@pytest.mark.parametrize(
    ("entry", "y", "label"),
    [("reiksguard-knights", 12, "Run on after the crew"), ("halberdiers", 18, "Stop and attack Cannon")],
)
def test_chargers_run_on_only_after_a_crew_that_they_can_catch(entry, y, label):
    chargers = south("us", f"empire/{entry}", (36, 10), models=5, files=5)
    played = game(MOVEMENT, chargers, north("gun", "dwarfs/cannon", (36, y)))
    played.give(Charge("us", "gun"))
    played.give(Choose("flee"))
    assert primary(played, "crew-fled") == label


def test_a_spell_is_met_with_a_card_that_risks_nothing():
    played = Game(wizards_duel("SKS-1"))
    played.give(Cast("seer", "SKS-1", "halberdiers"))
    assert primary(played, "counter") in ("Dispel", "Destroy Spell")


def test_a_frenzied_charge_gives_the_odds_of_each_target():
    monks = south("monks", "skaven/plague-monks", (36, 10), models=5, files=5, part={"rules": ("frenzy",)})
    foes = (north(f"foe-{x}", "empire/halberdiers", (x, 15), models=10, files=5) for x in (33, 39))
    played = game(MOVEMENT, monks, *foes)
    played.give(Done())
    assert played.state.question.kind == "frenzied-charge"
    assert panel(played).count("be broken") == 2


def test_a_redirected_charge_gives_its_odds():
    knights = south("us", "empire/reiksguard-knights", (36, 10), models=5, files=5)
    played = game(
        MOVEMENT, knights, rats(north, 24), north("other", "skaven/clanrats", (30, 20), models=10, files=5)
    )
    played.give(Charge("us", "rats-24"))
    played.give(Choose("flee"))
    assert played.state.question.kind == "redirect"
    assert panel(played).count("be broken") == 1
