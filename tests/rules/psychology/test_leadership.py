"""PSY-1, PSY-2, GEN-2 and GEN-3: who tests, on what, and who may try again."""

import pytest

from rules.names import Face
from rules.orders import Charge
from tests.rules.combat.melee import (
    ESCAPE,
    FAIL,
    MIDDLE,
    PASS,
    beaten,
    blows,
    blue,
    blue_hero,
    fight,
    ld_tests,
    misses,
    red,
    red_flankers,
    red_hero,
    runs,
    wounds,
)
from tests.rules.field import (
    BASE,
    COMBAT,
    MOVEMENT,
    NORTH,
    START,
    Field,
)

IMMUNE = "immune-to-psychology"


def alarmed(unit, *others):
    """Blue stand beside fleeing friends."""
    return Field(unit, blue("runners", (30, 24), models=10, fleeing=True), *others)


def general(gap=6, **details):
    """Leadership 9, this far behind a red unit of one rank."""
    return red_hero("general", (36, 24 + BASE + gap), entry="empire/general", **details)


def bearer(gap=6, **details):
    return red_hero("bearer", (36, 24 + BASE + gap), entry="empire/battle-standard", **details)


@pytest.mark.parametrize(("dice", "status"), [([3, 4], "ready"), ([4, 4], "fleeing")])
def test_psy_1_a_test_is_passed_if_two_dice_are_no_higher_than_leadership(dice, status):
    assert alarmed(blue()).play(START, dice=dice).status("blue") == status


def test_psy_1_the_immune_ignore_panic_terror_and_stupidity():
    field = alarmed(blue(rules=(IMMUNE, "stupidity")), red(at=(36, 30), rules=("terror",)))
    assert ld_tests(field.play(START)) == []


def test_psy_1_they_ignore_fear():
    field = Field(blue(at=(36, 18), rules=(IMMUNE,)), red(rules=("fear",)))
    assert field.play(MOVEMENT, Charge("blue", "red")).status("blue") == "engaged"


def test_psy_1_they_feel_neither_frenzy_nor_hatred():
    field = fight(blue(a=1, rules=(IMMUNE, "frenzy", "hatred")), red(), charging=True)
    assert blows(field.play(COMBAT, dice=misses(5))) == [("blue", 5)]


def test_psy_1_they_may_still_choose_to_flee_a_charge():
    field = Field(blue(at=(36, 18)), red(rules=(IMMUNE,)))
    played = field.play(MOVEMENT, Charge("blue", "red"), dice=runs(8), answers={"charge-reaction": "flee"})
    assert played.status("red") == "fleeing"


@pytest.mark.parametrize(("his", "used"), [(8, 8), (5, 7)])
def test_psy_2_a_unit_tests_on_the_better_of_its_own_leadership_and_its_characters(his, used):
    field = alarmed(blue(), blue_hero(ld=his)).join("hero", "blue")
    assert ld_tests(field.play(START, dice=PASS)) == [("PSY-4", "blue", used)]


def test_psy_2_a_character_who_has_not_joined_it_lends_nothing():
    assert ld_tests(beaten(red(), red_hero(at=(36, 26))).play(COMBAT, dice=PASS)) == [("COM-18", "red", 6)]


def test_psy_2_nor_does_one_slain_in_the_round():
    field = fight(blue_hero(at=MIDDLE, a=2), red(), red_hero()).join("villain", "red")
    played = field.play(COMBAT, dice=wounds(2, of=2) + PASS, answers={"blows": [((0, 2),)]})
    assert ld_tests(played) == [("COM-18", "red", 7 - 2)]


@pytest.mark.parametrize(("gap", "leadership"), [(12, 9), (12.1, 7)])
def test_gen_2_units_within_twelve_inches_take_break_tests_on_the_generals_leadership(gap, leadership):
    assert ld_tests(beaten(red(), general(gap)).play(COMBAT, dice=PASS)) == [
        ("COM-18", "red", leadership - 1)
    ]


def test_gen_2_and_psychology_tests():
    field = Field(red(rules=("stupidity",)), general(), active=NORTH)
    assert ld_tests(field.play(START, dice=PASS)) == [("PSY-24", "red", 9)]


def test_gen_2_and_tests_to_rally():
    field = Field(red(fleeing=True), general(), active=NORTH)
    assert ld_tests(field.play(MOVEMENT, dice=PASS)) == [("MOV-28", "red", 9)]


def test_gen_2_a_unit_keeps_its_own_if_that_is_better():
    assert ld_tests(beaten(red(ld=10), general()).play(COMBAT, dice=PASS)) == [("COM-18", "red", 9)]


def test_gen_2_not_while_he_flees():
    assert ld_tests(beaten(red(), general(fleeing=True)).play(COMBAT, dice=PASS)) == [("COM-18", "red", 6)]


def test_gen_2_the_range_is_from_the_general_himself_and_not_from_his_regiment():
    field = beaten(red(), red("guard", (55, 24), models=20, files=20), general()).join("general", "guard")
    assert ld_tests(field.play(COMBAT, dice=PASS)) == [("COM-18", "red", 6)]


def test_gen_2_the_enemys_general_is_no_help():
    field = beaten(red(), blue_hero(at=(36, 20), entry="empire/general"))
    assert ld_tests(field.play(COMBAT, dice=PASS)) == [("COM-18", "red", 6)]


def test_gen_3_a_failed_break_test_is_rolled_again_within_twelve_inches_of_the_battle_standard():
    played = beaten(red(), bearer(12)).play(COMBAT, dice=FAIL + PASS)
    assert ld_tests(played) == [("COM-18", "red", 6), ("GEN-3", "red", 6)]
    assert played.status("red") == "engaged"


def test_gen_3_but_only_once():
    assert (
        beaten(red(), bearer()).play(COMBAT, dice=FAIL + FAIL + PASS + runs(2) * 2).status("red") == "fleeing"
    )


@pytest.mark.parametrize("details", [{"gap": 12.1}, {"gap": 11, "fleeing": True}])
def test_gen_3_not_farther_off_nor_while_the_bearer_flees(details):
    assert beaten(red(), bearer(**details)).play(COMBAT, dice=FAIL + ESCAPE).status("red") == "fleeing"


def test_gen_3_no_other_test_is_rolled_again():
    field = alarmed(blue(), blue_hero(entry="empire/battle-standard")).join("hero", "blue")
    assert field.play(START, dice=FAIL).status("blue") == "fleeing"


def test_gen_3_a_bearer_who_breaks_serves_for_the_rest_of_the_phase():
    field = beaten(red(models=4), red_flankers(models=4), bearer(), models=10).join("bearer", "red")
    played = field.engage("raiders", "blue", Face.LEFT).play(COMBAT, dice=FAIL * 3 + PASS + runs(6))
    assert (played.status("red"), played.status("raiders")) == ("fleeing", "engaged")
