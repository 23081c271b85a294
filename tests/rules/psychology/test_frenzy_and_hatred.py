"""PSY-17 to PSY-23: frenzy and hatred."""

import pytest

from rules.orders import Charge
from rules.refusal import Refusal
from tests.rules.combat.melee import (
    ESCAPE,
    FAIL,
    MIDDLE,
    PASS,
    STANDARD,
    beaten,
    blows,
    blue,
    blue_hero,
    fight,
    ld_tests,
    misses,
    options,
    red,
    shift,
)
from tests.rules.field import (
    COMBAT,
    MOVEMENT,
    NORTH,
    START,
    Field,
)

FRENZY, HATRED = ("frenzy",), ("hatred",)


def frenzied(gap=6, **details):
    return blue(at=(36, 24 - gap), **{"rules": FRENZY} | details)


@pytest.mark.parametrize(("gap", "status"), [(8, "engaged"), (8.1, "ready")])
def test_psy_17_frenzied_troops_must_charge_an_enemy_in_reach(gap, status):
    assert Field(frenzied(gap), red()).play(MOVEMENT).status("blue") == status


def test_psy_17_not_one_that_they_cannot_see():
    assert Field(frenzied(facing=180), red()).play(MOVEMENT).status("blue") == "ready"


def test_psy_17_their_player_picks_among_the_targets():
    field = Field(frenzied(5), red(at=(33, 24)), red("other", (39.5, 24)))
    played = field.play(MOVEMENT, answers={"frenzied-charge": "other"})
    assert (played.status("red"), played.status("other")) == ("ready", "engaged")


def test_psy_17_declaring_a_hopeless_charge_at_another_unit_is_no_way_out():
    field = Field(frenzied(), red(), red("far", (50, 44)))
    with pytest.raises(Refusal, match="PSY-17"):
        field.play(MOVEMENT, Charge("blue", "far"))


def test_psy_18_frenzy_doubles_the_profiles_attacks_before_a_weapon_adds_one():
    priest = blue_hero(at=MIDDLE, entry="skaven/plague-priest", options=["additional-hand-weapon"], a=3)
    assert blows(fight(priest, red()).play(COMBAT, dice=misses(7))) == [("hero", 7)]


def test_psy_18_two_doublings_count_as_one():
    assert blows(fight(blue(a=1, rules=FRENZY * 2), red()).play(COMBAT, dice=misses(10))) == [("blue", 10)]


def test_psy_18_a_mount_is_not_frenzied_by_its_rider():
    rider = blue_hero(at=MIDDLE, options=["warhorse"], a=3, rules=FRENZY)
    assert blows(fight(rider, red(i=1)).play(COMBAT, dice=misses(7))) == [("hero", 6), ("hero", 1)]


@pytest.mark.parametrize("obstacle", [False, True])
def test_psy_19_frenzied_troops_always_pursue(obstacle):
    field = fight(red(), blue(options=[STANDARD], rules=FRENZY), across_obstacle=obstacle)
    played = field.play(COMBAT, dice=FAIL + ESCAPE)
    assert (shift(played, blue()), played.questions("pursuit")) == ((0, 2), [])


@pytest.mark.parametrize(("gap", "tests"), [(8, 0), (8.1, 1)])
def test_psy_20_they_ignore_panic_while_an_enemy_is_within_their_charge_move(gap, tests):
    field = Field(frenzied(gap), red(), blue("runners", (42, 16), fleeing=True))
    assert len(ld_tests(field.play(START, dice=PASS * tests))) == tests


def test_psy_20_and_terror():
    played = Field(frenzied(), red(rules=("terror",))).play((START, MOVEMENT))
    assert (ld_tests(played), played.status("blue")) == ([], "engaged")


def test_psy_20_and_stupidity():
    assert ld_tests(Field(frenzied(rules=("frenzy", "stupidity")), red()).play(START)) == []


def test_psy_20_they_cannot_then_choose_to_flee_a_charge():
    field = Field(frenzied(), red(m=8), active=NORTH)
    assert not field.play(MOVEMENT, Charge("red", "blue")).questions("charge-reaction")


def test_psy_20_from_farther_off_they_can():
    field = Field(frenzied(10), red(m=8), active=NORTH)
    assert options(field.play(MOVEMENT, Charge("red", "blue")), "charge-reaction") == [["hold", "flee"]]


def test_psy_20_they_take_break_tests():
    assert beaten(red(rules=FRENZY)).play(COMBAT, dice=FAIL + ESCAPE).status("red") == "fleeing"


def test_psy_21_losing_a_round_ends_frenzy_for_good():
    field = beaten(red(a=1, rules=FRENZY)).play(COMBAT, dice=misses(10) + PASS)
    assert blows(field.play(COMBAT, dice=misses(5) + PASS)) == [("red", 5)]


def test_psy_21_a_draw_does_not():
    field = fight(blue(), red(a=1, rules=FRENZY)).play(COMBAT, dice=misses(10))
    assert blows(field.play(COMBAT, dice=misses(10))) == [("red", 10)]


@pytest.mark.parametrize(("dice", "status"), [([5, 5], "engaged"), ([5, 6, *ESCAPE], "fleeing")])
def test_psy_22_against_a_hated_enemy_the_break_test_is_on_an_unmodified_10(dice, status):
    assert beaten(red(ld=5, rules=HATRED), models=20).play(COMBAT, dice=dice).status("red") == status


def test_psy_22_not_against_any_other():
    played = beaten(red(rules=("hatred:elves",))).play(COMBAT, dice=PASS)
    assert ld_tests(played) == [("COM-18", "red", 6)]


def test_psy_23_misses_are_rolled_again_once_in_the_first_round():
    field = fight(red(), blue(a=1, rules=HATRED), charging=True)
    played = field.play(COMBAT, dice=[4, 4, 1, 1, 1, 4, 3, 3, 6, 6, 6, *PASS])
    assert played["red"].strength == 2


def test_psy_23_but_not_in_later_rounds():
    assert not fight(blue(a=1, rules=HATRED), red()).play(COMBAT, dice=misses(5)).logged("PSY-23")


def test_psy_23_a_hated_enemy_must_be_pursued():
    played = beaten(rules=HATRED).play(COMBAT, dice=FAIL + ESCAPE)
    assert (shift(played, blue()), played.questions("pursuit")) == ((0, 2), [])
