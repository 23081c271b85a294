"""SKV-4 and SKV-8."""

import pytest

from rules.orders import Charge
from tests.rules.combat.melee import (
    ESCAPE,
    FAIL,
    MIDDLE,
    PASS,
    beaten,
    blue,
    blue_flankers,
    fight,
    ld_tests,
    red,
    red_hero,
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


def rats(unit_id="red", entry="clanrats", at=MIDDLE, models=20, **details):
    return red(unit_id, at, entry=f"skaven/{entry}", models=models, **details)


def slaves(unit_id="red", at=MIDDLE, **details):
    return rats(unit_id, "skavenslaves", at, models=5, **details)


def against_terror(unit, *others):
    """The Leadership on which it tests for something dreadful."""
    field = Field(unit, blue(at=(36, 17), rules=("terror",)), *others, active=NORTH)
    ((_, _, leadership),) = ld_tests(field.play(START, dice=PASS))
    return leadership


def warlord(at=(36, 36), **details):
    return red_hero("warlord", at, entry="skaven/warlord", **details)


@pytest.mark.parametrize(("models", "leadership"), [(5, 5), (9, 6), (15, 7), (20, 8), (30, 8)])
def test_skv_4_clanrats_add_their_rank_bonus_to_leadership(models, leadership):
    assert against_terror(rats(models=models)) == leadership


@pytest.mark.parametrize(
    ("entry", "leadership"), [("stormvermin", 8), ("skavenslaves", 7), ("plague-monks", 8)]
)
def test_skv_4_so_do_the_other_regiments(entry, leadership):
    field = Field(rats(entry=entry), rats("runners", at=(42, 24), fleeing=True), active=NORTH)
    assert ld_tests(field.play(START, dice=PASS)) == [("PSY-4", "red", leadership)]


@pytest.mark.parametrize(("warlords", "leadership"), [(7, 10), (9, 10)])
def test_skv_4_it_is_added_to_the_generals_up_to_10(warlords, leadership):
    assert against_terror(rats(), warlord(ld=warlords)) == leadership


def test_skv_4_the_general_lends_only_his_bare_leadership():
    field = beaten(rats(models=5), rats("guard", at=(36, 32)), warlord()).join("warlord", "guard")
    assert ld_tests(field.play(COMBAT, dice=PASS)) == [("COM-18", "red", 7 - 1)]


def test_skv_4_it_is_added_to_a_characters_in_a_break_test():
    field = beaten(rats(models=9), red_hero(entry="skaven/chieftain"), models=10).join("villain", "red")
    assert ld_tests(field.play(COMBAT, dice=PASS)) == [("COM-18", "red", 6 + 1 - 1)]


def test_skv_4_it_is_the_bonus_that_the_casualties_have_left():
    played = fight(blue(a=1, s=5), rats(models=10)).play(COMBAT, dice=wounds(2, of=5) + PASS)
    assert ld_tests(played) == [("COM-18", "red", 5 - 1)]


def test_skv_4_a_unit_that_has_lost_its_rank_bonus_adds_nothing():
    played = Field(blue_flankers(gap=4), rats()).play(
        (MOVEMENT, COMBAT), Charge("flankers", "red"), dice=PASS
    )
    assert ld_tests(played) == [("COM-18", "red", 5 - 1)]


def test_skv_4_nor_does_a_fleeing_one():
    played = Field(rats(fleeing=True), active=NORTH).play(MOVEMENT, dice=PASS)
    assert ld_tests(played) == [("MOV-28", "red", 5)]


def onlookers(gap):
    return rats("clanrats", at=(36 + 5 * BASE + gap, 24), models=5), slaves(
        "slaves", (36 - 5 * BASE - gap, 24)
    )


def test_skv_8_only_other_slaves_test_when_slaves_break():
    played = beaten(slaves(), *onlookers(6)).play(COMBAT, dice=FAIL + PASS + ESCAPE)
    assert ld_tests(played) == [("COM-18", "red", 3), ("PSY-5", "slaves", 4)]


def test_skv_8_or_flee_nearby():
    played = Field(slaves(fleeing=True), *onlookers(2), active=NORTH).play(START, dice=PASS)
    assert ld_tests(played) == [("PSY-4", "slaves", 4)]


def test_skv_8_slaves_do_test_for_their_betters():
    played = Field(rats(fleeing=True), *onlookers(2), active=NORTH).play(START, dice=PASS * 2)
    assert [unit for _, unit, _ in ld_tests(played)] == ["clanrats", "slaves"]
