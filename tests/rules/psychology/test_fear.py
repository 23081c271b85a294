"""PSY-12 to PSY-16: fear and terror."""

import pytest

from rules.orders import Advance, Charge, Shoot
from rules.refusal import Refusal
from tests.rules.combat.melee import (
    FAIL,
    PASS,
    blue,
    blue_flankers,
    blue_in_rear,
    ld_tests,
    misses,
    needed,
    red,
    red_hero,
    runs,
    shift,
    wounds,
)
from tests.rules.field import (
    COMBAT,
    MOVEMENT,
    SHOOTING,
    START,
    Field,
    patch,
    south,
)

FEAR, TERROR = ("fear",), ("terror",)
CHARGE = Charge("blue", "red")


def chargers(gap=6, **details):
    return blue(at=(36, 24 - gap), **details)


def charge(attacker, defender, *dice):
    return Field(attacker, defender).play(MOVEMENT, CHARGE, dice=[die for roll in dice for die in roll])


def test_psy_12_a_unit_charged_by_a_feared_enemy_tests_and_on_a_pass_fights_as_usual():
    field = charge(chargers(rules=FEAR), red(a=1), PASS)
    assert ld_tests(field) == [("PSY-12", "red", 7)]
    assert needed(field.play(COMBAT, dice=misses(5)), "COM-7") == [4]


def test_psy_12_there_is_no_test_if_the_charger_is_out_of_reach():
    assert ld_tests(charge(chargers(8.1, rules=FEAR), red())) == []


def test_psy_12_on_a_failure_it_flees_if_outnumbered():
    played = charge(chargers(models=6, rules=FEAR), red(), FAIL, runs(8))
    assert (played.status("red"), shift(played, red())) == ("fleeing", (0, 8))


def test_psy_12_otherwise_it_hits_only_on_6_in_the_first_round():
    field = charge(chargers(rules=FEAR), red(a=1), FAIL)
    assert [needed(field.play(COMBAT, dice=misses(5)), "COM-7") for _ in range(2)] == [[6], [4]]


def test_psy_12_it_tests_for_each_feared_charger_and_counts_them_together():
    field = Field(chargers(rules=FEAR), red(models=8), blue_flankers(gap=6, rules=FEAR))
    played = field.play(MOVEMENT, CHARGE, Charge("flankers", "red"), dice=PASS + FAIL + runs(12))
    assert (ld_tests(played), played.status("red")) == ([("PSY-12", "red", 7)] * 2, "fleeing")


def test_psy_13_a_unit_that_passes_its_test_charges_a_feared_enemy():
    played = charge(chargers(), red(rules=FEAR), PASS)
    assert (ld_tests(played), played.status("blue")) == ([("PSY-13", "blue", 7)], "engaged")


def test_psy_13_on_a_failure_it_stays_where_it_is():
    played = charge(chargers(), red(rules=FEAR), FAIL)
    assert (shift(played, chargers()), played.status("blue")) == ((0, 0), "ready")


def test_psy_13_and_may_not_be_moved_that_turn():
    field = Field(chargers(), red(rules=FEAR), blue("others", (10, 10)))
    with pytest.raises(Refusal, match="PSY-13"):
        field.play(MOVEMENT, CHARGE, Advance("blue", 1), dice=FAIL)


def test_psy_13_but_may_still_shoot():
    field = Field(south("blue", "empire/crossbowmen", (36, 18), models=5), red(rules=FEAR))
    played = field.play((MOVEMENT, SHOOTING), CHARGE, Shoot("blue", "red"), dice=FAIL + wounds(1, of=5))
    assert played["red"].strength == 4


def test_psy_14_a_unit_that_fails_to_charge_a_terror_causer_flees():
    played = charge(chargers(), red(rules=TERROR), FAIL, runs(6))
    assert (played.status("blue"), shift(played, chargers())) == ("fleeing", (0, -6))


def test_psy_14_so_does_one_that_is_charged_by_it_whatever_the_numbers():
    assert charge(chargers(models=1, rules=TERROR), red(models=20), FAIL, runs(8)).status("red") == "fleeing"


def test_psy_14_but_not_from_out_of_reach():
    assert ld_tests(charge(chargers(8.1, rules=TERROR), red())) == []


@pytest.mark.parametrize(("gap", "dice", "status"), [(8, FAIL, "fleeing"), (8.1, [], "ready")])
def test_psy_14_a_unit_tests_if_it_starts_its_turn_within_eight_inches(gap, dice, status):
    assert Field(chargers(gap), red(rules=TERROR)).play(START, dice=dice).status("blue") == status


def test_psy_14_terrain_that_hides_the_creature_spares_the_test():
    field = Field(chargers(), red(rules=TERROR), terrain=[patch("building", 30, 20, 42, 22)])
    assert ld_tests(field.play(START)) == []


def test_psy_14_troops_in_between_and_facing_away_do_not():
    field = Field(chargers(facing=180), red(rules=TERROR), red("screen", (36, 22), models=10, files=10))
    assert ld_tests(field.play(START, dice=PASS)) == [("PSY-14", "blue", 7)]


def test_psy_15_a_unit_takes_one_terror_test_a_battle():
    field = Field(chargers(), red(rules=TERROR)).play(START, dice=PASS)
    assert ld_tests(field.play(START)) == []


def test_psy_15_it_stands_for_the_fear_test_too():
    assert ld_tests(charge(chargers(rules=TERROR), red(), PASS)) == [("PSY-14", "red", 7)]


def test_psy_15_after_that_terror_counts_as_fear():
    field = Field(chargers(), red(rules=TERROR)).play(START, dice=PASS).play(MOVEMENT, CHARGE, dice=FAIL)
    assert (ld_tests(field), field.status("blue")) == ([("PSY-13", "blue", 7)], "ready")


@pytest.mark.parametrize(
    ("ours", "theirs", "tests"),
    [
        (FEAR, FEAR, []),
        (FEAR, TERROR, [("PSY-13", "blue", 7)]),
        (TERROR, TERROR, []),
        (TERROR, FEAR, [("PSY-12", "red", 7)]),
    ],
)
def test_psy_16_fear_causers_feel_only_terror_and_that_as_fear(ours, theirs, tests):
    assert ld_tests(charge(chargers(rules=ours), red(rules=theirs), PASS * len(tests))) == tests


def test_psy_16_a_fear_causer_takes_no_test_for_terror_nearby():
    assert ld_tests(Field(chargers(rules=FEAR), red(rules=TERROR)).play(START)) == []


@pytest.mark.parametrize(("charger", "tests"), [(chargers(), 1), (blue_in_rear("blue", ranks=3, gap=4), 0)])
def test_psy_16_a_frightening_character_in_a_unit_is_feared_only_from_his_own_face(charger, tests):
    field = Field(charger, red(models=14), red_hero(rules=FEAR)).join("villain", "red")
    assert len(ld_tests(field.play(MOVEMENT, CHARGE, dice=PASS * tests))) == tests


def test_psy_16_he_is_on_the_flank_too_if_he_stands_at_the_end_of_the_front_rank():
    field = Field(blue(at=(31, 25), facing=90), red(files=2), red_hero(rules=FEAR)).join("villain", "red")
    assert field["red"].bases["villain.1"].centre[0] < 36
    assert ld_tests(field.play(MOVEMENT, CHARGE, dice=PASS)) == [("PSY-13", "blue", 7)]
