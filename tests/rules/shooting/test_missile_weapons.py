"""WPN-10 to WPN-21, and WPN-23."""

import pytest

from rules.orders import Advance, Charge, Turn
from tests.rules.field import MOVEMENT, NORTH, SHOOTING, Field, south
from tests.rules.movement.drill import HERO, preview, refused
from tests.rules.shooting.butts import SHOOT, archer, mark, shots, to_hit

BOTH_PHASES = MOVEMENT, SHOOTING
STEP = Advance("foot", 0.5)

# Range, Strength in the hands of a model of Strength 2, and the save modifier.
WEAPONS = {
    "wpn_10": ("short-bow", 16, 3, 0),
    "wpn_11": ("bow", 24, 3, 0),
    "wpn_12": ("long-bow", 30, 3, 0),
    "wpn_13": ("crossbow", 30, 4, -1),
    "wpn_14": ("repeating-crossbow", 24, 3, 0),
    "wpn_15": ("sling", 18, 3, 0),
    "wpn_16": ("javelin", 8, 2, 0),
    "wpn_17": ("throwing-axe", 4, 3, 0),
    "wpn_18": ("throwing-knife", 6, 2, 0),
    "wpn_19": ("hand-gun", 24, 4, -2),
    "wpn_20": ("pistol", 6, 4, -2),
}


@pytest.mark.parametrize(("weapon", "reach", "strength", "modifier"), WEAPONS.values(), ids=WEAPONS)
def test_each_weapon_has_the_range_strength_and_save_modifier_of_the_table(weapon, reach, strength, modifier):
    shooter, knights = archer(weapon=weapon, profile={"s": 2}), "empire/knights-panther"  # T3, saving on 2+
    field = Field(shooter, mark(reach, entry=knights)).play(SHOOTING, SHOOT, dice=[6, 6, 6])
    assert (field.logged("SHO-11")[0].need, field.logged("SHO-12")[0].need) == (7 - strength, 2 - modifier)
    assert shots(Field(shooter, mark(reach + 0.1)), 0) == 0


@pytest.mark.parametrize(("weapon", "rule"), [("crossbow", "WPN-13"), ("hand-gun", "WPN-19")])
@pytest.mark.parametrize("orders", [[STEP], [Turn("foot", 180)] * 2])
def test_wpn_13_and_19_crossbows_and_hand_guns_cannot_move_and_shoot(weapon, rule, orders):
    with refused(rule):
        preview(Field(archer(weapon=weapon), mark()).play(MOVEMENT, *orders), SHOOT)


def test_wpn_13_a_character_with_a_bow_may_shoot_from_crossbowmen_who_have_moved():
    hero = south("hero", HERO, options=("long-bow",))
    field = Field(archer(weapon="crossbow", models=4), hero, mark()).join("hero", "foot")
    assert to_hit(field, STEP, span=BOTH_PHASES) == 3


@pytest.mark.parametrize(("rate", "dice", "score"), [("once", 1, 4), ("twice", 2, 5)])
def test_wpn_14_a_repeating_crossbow_shoots_once_or_twice_at_minus_one(rate, dice, score):
    field = Field(archer(weapon="repeating-crossbow"), mark())
    field.play(SHOOTING, SHOOT, dice=[1] * dice, answers={"rate-of-fire": rate})
    assert field.logged("SHO-7")[0].need == score


def test_wpn_14_it_may_shoot_twice_at_chargers():
    field = Field(archer(weapon="repeating-crossbow"), mark(6), active=NORTH)
    answers = {"charge-reaction": "stand-and-shoot", "rate-of-fire": "twice"}
    assert (
        field.play(MOVEMENT, Charge("foe", "foot"), dice=[1, 1], answers=answers).logged("SHO-7")[0].need == 6
    )


def test_wpn_14_it_may_move_and_shoot():
    assert to_hit(Field(archer(weapon="repeating-crossbow"), mark()), STEP, span=BOTH_PHASES) == 5


@pytest.mark.parametrize(("away", "number"), [(9, 2), (9.1, 1)])
def test_wpn_15_a_sling_shoots_twice_within_nine_inches(away, number):
    assert shots(Field(archer(weapon="sling"), mark(away)), number) == number


def test_wpn_15_but_only_once_after_moving():
    assert to_hit(Field(archer(weapon="sling"), mark(6)), STEP, span=BOTH_PHASES) == 5


def test_wpn_17_a_throwing_axes_bonus_worsens_the_save():
    field = Field(archer(weapon="throwing-axe"), mark(3, entry="empire/knights-panther"))
    assert field.play(SHOOTING, SHOOT, dice=[6, 6, 6]).logged("SHO-12")[0].need == 3


def test_sta_1_a_bonus_does_not_take_strength_above_ten():
    field = Field(archer(weapon="throwing-axe", profile={"s": 10}), mark(3, profile={"t": 10}))
    assert field.play(SHOOTING, SHOOT, dice=[6, 1]).logged("SHO-11")[0].need == 4


def test_wpn_20_a_pistol_takes_the_usual_penalties():
    assert to_hit(Field(archer(weapon="pistol"), mark(4)), STEP, span=BOTH_PHASES) == 6


@pytest.mark.parametrize(("weapon", "away"), [("javelin", 8), ("throwing-axe", 4), ("throwing-knife", 6)])
def test_wpn_21_thrown_weapons_ignore_long_range_and_moving(weapon, away):
    assert to_hit(Field(archer(weapon=weapon), mark(away)), STEP, span=BOTH_PHASES) == 4


def test_wpn_23_hand_guns_fire_every_turn():
    field = Field(archer(weapon="hand-gun"), mark())
    assert [shots(field, 1), shots(field, 1)] == [1, 1]
