"""WPN-1 to WPN-9 and WPN-22: weapons in close combat."""

import pytest

from rules.names import Face
from rules.orders import Charge
from tests.rules.combat.melee import (
    MIDDLE,
    STANDARD,
    blows,
    blue_hero,
    fight,
    misses,
    needed,
    options,
    red,
    red_flankers,
    red_hero,
)
from tests.rules.field import (
    COMBAT,
    MOVEMENT,
    south,
)

HAND_WEAPON = {"weapon": "hand weapon"}


def troops(entry, models=5, **details):
    return south("blue", entry, MIDDLE, models=models, files=5, **details)


def hero(*kit, **details):
    return blue_hero(at=MIDDLE, options=kit, **{"a": 1} | details)


def dummy(**details):
    """Toughness 5, so that the score to wound tells Strength 3 to 6 apart."""
    return red(t=5, **details)


def strengths(played):
    return [9 - need for need in needed(played, "SHO-11")]


HIT = [6, 1]  # one attack that hits and fails to wound


def test_wpn_1_a_unit_picks_its_weapon_as_a_combat_begins_and_keeps_it():
    field = fight(troops("empire/greatswords", 1), dummy(i=1), charging=True)
    assert options(field.play(COMBAT, dice=HIT, answers=HAND_WEAPON), "weapon") == [
        ["double-handed weapon", "hand weapon"]
    ]
    assert (strengths(field.play(COMBAT, dice=HIT)), field.asked) == ([3], [])


def test_wpn_1_it_picks_afresh_for_the_next_combat():
    field = fight(troops("empire/greatswords", 1), red(models=1), red("next", (36, 32)), charging=True)
    field.play(COMBAT, dice=[6, 6], answers=HAND_WEAPON)
    assert field.play((MOVEMENT, COMBAT), Charge("blue", "next"), dice=misses(1)).questions("weapon")


def test_wpn_1_a_character_picks_each_round():
    field = fight(hero("double-handed-weapon"), dummy())
    assert strengths(field.play(COMBAT, dice=HIT, answers=HAND_WEAPON)) == [4]
    assert strengths(field.play(COMBAT, dice=HIT, answers={"weapon": "double-handed weapon"})) == [6]


def test_wpn_2_a_weapons_strength_worsens_the_save():
    field = fight(troops("empire/halberdiers", 1), red(options=["light-armour", "shield"], i=1))
    assert needed(field.play(COMBAT, dice=[6, 6, 6]), "SHO-12") == [6]


@pytest.mark.parametrize(
    ("weapon", "save"),
    [
        ("additional-hand-weapon", 5),
        ("double-handed-weapon", 5),
        ("halberd", 5),
        ("flail", 5),
        ("pistol", 5),
        ("spear", 4),
    ],
)
def test_wpn_2_a_two_handed_weapon_denies_the_shield(weapon, save):
    field = fight(hero(weapon, "heavy-armour", "shield", ws=0), red(models=1, a=1))
    assert needed(field.play(COMBAT, dice=[6, 6]), "SHO-12") == [save]


def test_wpn_3_a_second_hand_weapon_adds_an_attack():
    played = fight(hero("additional-hand-weapon", a=3), red()).play(COMBAT, dice=misses(4))
    assert blows(played) == [("hero", 4)]


def test_wpn_3_but_not_on_horseback():
    played = fight(hero("additional-hand-weapon", "warhorse", a=3), red(i=1)).play(COMBAT, dice=misses(4))
    assert blows(played) == [("hero", 3), ("hero", 1)]


def test_wpn_4_a_double_handed_weapon_adds_two_strength_and_strikes_last_even_when_charging():
    field = fight(troops("empire/greatswords", 1), dummy(models=1, a=1, i=1), charging=True)
    played = field.play(COMBAT, dice=misses(1) + HIT)
    assert (blows(played), strengths(played)) == ([("red", 1), ("blue", 1)], [5])


def test_wpn_4_two_of_them_strike_by_initiative_whoever_charged():
    quick = red_hero(at=MIDDLE, options=["double-handed-weapon"], a=1)
    played = fight(troops("empire/greatswords", 1), quick, charging=True).play(COMBAT, dice=misses(2))
    assert blows(played) == [("villain", 1), ("blue", 1)]


def test_wpn_4_the_riders_mount_still_strikes_as_a_charger():
    field = fight(troops("empire/knights-of-the-white-wolf", 1), dummy(models=1, a=1, i=9), charging=True)
    played = field.play(COMBAT, dice=HIT + misses(1) + HIT)
    assert ([unit for unit, _ in blows(played)], strengths(played)) == (["blue", "red", "blue"], [3, 6])


def test_wpn_5_a_halberd_adds_one_strength():
    assert strengths(fight(troops("empire/halberdiers", 1), dummy(i=1)).play(COMBAT, dice=HIT)) == [4]


@pytest.mark.parametrize("charged", [False, True])
def test_wpn_6_a_flail_adds_two_strength_in_the_first_round_whoever_charged(charged):
    pair = hero("flail"), dummy()
    field = fight(*(pair[::-1] if charged else pair), charging=True)
    assert [strengths(field.play(COMBAT, dice=HIT)) for _ in range(2)] == [[6], [4]]


@pytest.mark.parametrize(("models", "attacks"), [(5, 5), (8, 8), (15, 10)])
def test_wpn_7_a_spearman_right_behind_a_fighting_one_fights_too(models, attacks):
    field = fight(red(models=models), troops("empire/spearmen", models), charging=True)
    assert blows(field.play(COMBAT, dice=misses(attacks))) == [("blue", attacks)]


def test_wpn_7_only_behind_those_who_fight():
    field = fight(red(models=1, options=[STANDARD], i=1), troops("empire/spearmen", 10))
    assert blows(field.play(COMBAT, dice=misses(6))) == [("blue", 6)]


def test_wpn_7_not_in_the_round_that_they_charge_nor_with_any_more_strength():
    field = fight(troops("empire/spearmen", 10), dummy(models=10, i=1), charging=True)
    field.play(COMBAT, dice=[6, *misses(4), 1])
    assert (blows(field), strengths(field)) == ([("blue", 5)], [3])
    assert blows(field.play(COMBAT, dice=misses(10))) == [("blue", 10)]


def test_wpn_7_only_to_the_front():
    field = fight(red_flankers(i=1), troops("empire/spearmen", 10), face=Face.LEFT)
    assert blows(field.play(COMBAT, dice=misses(2))) == [("blue", 2)]


@pytest.mark.parametrize(("weapon", "charging"), [("spear", 5), ("lance", 6)], ids=["wpn_8", "wpn_9"])
def test_wpn_8_and_wpn_9_a_riders_spear_or_lance_adds_strength_in_the_round_he_charges(weapon, charging):
    field = fight(hero(weapon, "warhorse"), dummy(i=1), charging=True)
    assert [strengths(field.play(COMBAT, dice=HIT * 2)) for _ in range(2)] == [[charging, 3], [4, 3]]


def test_wpn_9_a_lance_adds_nothing_when_he_is_charged():
    field = fight(dummy(), hero("lance", "warhorse"), charging=True)
    assert strengths(field.play(COMBAT, dice=HIT * 2)) == [4, 3]


def test_wpn_22_a_pistol_adds_one_attack_at_strength_4_and_minus_2_to_save():
    knight = red_hero(at=MIDDLE, options=["heavy-armour", "shield"], t=5)
    played = fight(hero("pistol", s=3, a=2), knight).play(COMBAT, dice=[6, 1, 6, 6, 6, 6, 6])
    assert blows(played) == [("hero", 2), ("hero", 1)]
    assert (strengths(played), needed(played, "SHO-12")) == ([3, 4], [4, 6])


def test_wpn_22_with_two_pistols_every_attack_is_a_shot():
    knight = red_hero(at=MIDDLE, options=["heavy-armour", "shield"], t=5)
    played = fight(troops("empire/pistoliers", 1), knight).play(COMBAT, dice=[6] * 6)
    assert (blows(played), strengths(played), needed(played, "SHO-12")) == ([("blue", 2)], [4], [6])
