"""COM-18 to COM-21: Break tests."""

import pytest

from rules.names import Face
from tests.rules.combat.melee import (
    ESCAPE,
    FAIL,
    PASS,
    beaten,
    blue,
    blue_flankers,
    fight,
    flanked,
    ld_tests,
    red,
    red_flankers,
    red_hero,
    runs,
    wounds,
)
from tests.rules.field import (
    BASE,
    COMBAT,
)

FEAR = ("fear",)


@pytest.mark.parametrize(("dice", "status"), [([3, 3], "engaged"), ([3, 4, *ESCAPE], "fleeing")])
def test_com_18_a_loser_breaks_if_the_dice_and_the_margin_exceed_its_leadership(dice, status):
    assert beaten().play(COMBAT, dice=dice).status("red") == status


def test_com_18_a_double_one_does_not_save_a_unit_beaten_by_enough():
    field = fight(blue(models=20, a=1), red(models=7))
    assert field.play(COMBAT, dice=[*wounds(3, of=5), 1, 1, *ESCAPE]).status("red") == "fleeing"


def test_com_18_each_losing_unit_takes_its_own_test():
    field = beaten(red(), red_flankers(models=4, ld=9)).engage("raiders", "blue", Face.LEFT)
    played = field.play(COMBAT, dice=[4, 4, 4, 4, *runs(6)])
    assert ld_tests(played) == [("COM-18", "red", 6), ("COM-18", "raiders", 8)]
    assert (played.status("red"), played.status("raiders")) == ("fleeing", "engaged")


def test_com_19_troops_immune_to_psychology_take_break_tests():
    played = beaten(red(rules=("immune-to-psychology",))).play(COMBAT, dice=FAIL + ESCAPE)
    assert played.status("red") == "fleeing"


def test_com_19_troops_who_take_no_break_tests_still_panic():
    field = beaten(red(), red("friends", (46, 28), rules=("unbreakable",)))
    assert ld_tests(field.play(COMBAT, dice=FAIL + PASS + ESCAPE))[-1] == ("PSY-5", "friends", 7)


def test_com_20_a_loser_outnumbered_by_an_enemy_that_it_fears_breaks_without_a_test():
    played = beaten(models=6, rules=FEAR).play(COMBAT, dice=ESCAPE)
    assert (ld_tests(played), played.status("red")) == ([], "fleeing")


def test_com_20_equal_numbers_leave_it_a_test():
    assert beaten(rules=FEAR).play(COMBAT, dice=PASS).status("red") == "engaged"


def test_com_20_numbers_are_counted_after_the_casualties():
    assert beaten(rules=FEAR, a=1).play(COMBAT, dice=wounds(1, of=5) + ESCAPE).status("red") == "fleeing"


def test_com_20_the_feared_units_are_added_together():
    field = flanked(blue(rules=FEAR), red(models=8), blue_flankers(rules=FEAR))
    assert field.play(COMBAT, dice=runs(12) + runs(2) + runs(2)).status("red") == "fleeing"


def test_com_20_units_that_are_not_feared_are_left_out():
    field = flanked(blue(rules=FEAR), red(models=8), blue_flankers())
    assert field.play(COMBAT, dice=PASS).status("red") == "engaged"


def test_com_20_a_terror_causer_is_feared_too():
    assert beaten(models=6, rules=("terror",)).play(COMBAT, dice=ESCAPE).status("red") == "fleeing"


@pytest.mark.parametrize("rule", ["fear", "immune-to-psychology"])
def test_com_20_troops_who_feel_no_fear_take_their_test(rule):
    assert beaten(red(rules=(rule,)), models=6, rules=FEAR).play(COMBAT, dice=PASS).status("red") == "engaged"


def test_com_20_neither_hatred_nor_the_battle_standard_helps():
    bearer = red_hero(at=(46, 30), entry="empire/battle-standard")
    played = beaten(red(rules=("hatred",)), bearer, models=6, rules=FEAR).play(COMBAT, dice=PASS + ESCAPE)
    assert (ld_tests(played), played.status("red")) == ([("PSY-5", "villain", 7)], "fleeing")


def test_com_21_panic_is_measured_before_anyone_moves():
    field = beaten(red(), red("near", (51, 24)), red("in the way", (36, 42)))
    played = field.play(COMBAT, dice=FAIL + PASS + ESCAPE)
    assert ld_tests(played) == [("COM-18", "red", 6), ("PSY-5", "near", 7)]


def test_com_21_a_destroyed_unit_keeps_its_place_for_the_panic_tests():
    field = fight(blue(a=3), red(models=15), red("friends", (36, 24 + 3 * BASE + 11.9)))
    assert ld_tests(field.play(COMBAT, dice=wounds(15, of=15) + PASS)) == [("PSY-5", "friends", 7)]
