"""CHR-9 to CHR-12: shooting at characters."""

import pytest

from rules.dice import MISFIRE
from rules.orders import Fire, Shoot
from rules.refusal import Refusal
from tests.rules.combat.melee import (
    MIDDLE,
    PASS,
    red,
    red_hero,
)
from tests.rules.field import (
    BASE,
    SHOOTING,
    Field,
    north,
    south,
)

AT_HIM, AT_THEM = Shoot("bows", "villain"), Shoot("bows", "red")
MOUNTED = {"options": ["warhorse"]}


def bows(unit_id="bows", at=(36, 14)):
    return south(unit_id, "empire/crossbowmen", at)


def led(models, *others, **hero):
    return Field(bows(), red(models=models), red_hero(**hero), *others).join("villain", "red")


def beside(gap, models=5, **hero):
    """He stands this far east of red, who are nearer to the crossbow."""
    return Field(bows(), red(models=models), red_hero(at=(36 + 3 * BASE + gap, 24), **hero))


def hurt(played):
    return (played.position.host_of("villain") or played["villain"]).model("villain.1").wounds


def test_chr_9_in_a_unit_of_five_in_all_he_cannot_be_shot_at():
    with pytest.raises(Refusal, match="CHR-9"):
        led(4).play(SHOOTING, AT_HIM)


def test_chr_9_and_hits_on_the_unit_fall_on_the_troopers():
    played = led(4).play(SHOOTING, AT_THEM, dice=[6, 6])
    assert (played["red"].strength, hurt(played)) == (4, 0)


def test_chr_9_in_a_smaller_unit_each_hit_falls_on_a_random_model():
    played = [led(3).play(SHOOTING, AT_THEM, dice=[6, lot, 6, *PASS * (lot < 4)]) for lot in range(1, 5)]
    assert [(hurt(each), each["red"].strength) for each in played] == [(0, 3), (0, 3), (0, 3), (1, 4)]


def test_chr_9_the_size_is_judged_before_each_volley():
    field = led(4, bows("more", (38, 14)))
    assert hurt(field.play(SHOOTING, AT_THEM, Shoot("more", "red"), dice=[6, 6, 6, 4, 6])) == 1


def test_chr_10_within_five_inches_of_five_friends_he_is_safe_unless_he_is_the_closest_target():
    with pytest.raises(Refusal, match="CHR-10"):
        beside(5).play(SHOOTING, AT_HIM)


def test_chr_10_as_the_closest_target_he_can_be_shot():
    assert hurt(Field(bows(), red(), red_hero(at=(39, 22))).play(SHOOTING, AT_HIM, dice=[6, 6])) == 1


@pytest.mark.parametrize(("gap", "models"), [(5.1, 5), (1, 4)])
def test_chr_10_farther_off_or_beside_fewer_he_can_be_shot_freely(gap, models):
    assert hurt(beside(gap, models).play(SHOOTING, AT_HIM, dice=[6, 6])) == 1


def test_chr_11_a_rider_can_be_picked_out_of_a_unit_on_foot():
    assert hurt(led(10, **MOUNTED).play(SHOOTING, AT_HIM, dice=[6, 6])) == 1


def test_chr_11_or_from_beside_one():
    assert hurt(beside(1, **MOUNTED).play(SHOOTING, AT_HIM, dice=[6, 6])) == 1


@pytest.mark.parametrize("entry", ["empire/knights-panther", "empire/ogres"])
def test_chr_11_but_not_out_of_cavalry_or_ogres(entry):
    field = Field(bows(), north("red", entry, MIDDLE, models=5), red_hero(**MOUNTED)).join("villain", "red")
    with pytest.raises(Refusal, match="CHR-9"):
        field.play(SHOOTING, AT_HIM)


def cannonade(models, dice, **hero):
    """The ball lands on him, and sticks."""
    field = Field(south("gun", "empire/great-cannon", (36, 10)), red(models=models), red_hero(**hero))
    spot = field.join("villain", "red")["red"].bases["villain.1"].centre
    return field.play(SHOOTING, Fire("gun", spot, 12.5), dice=[2, MISFIRE, *dice])


def test_chr_12_look_out_sir_passes_the_hit_to_a_trooper_on_1_to_5():
    played = cannonade(4, [5, 2])
    assert (played["red"].strength, hurt(played)) == (4, 0)


def test_chr_12_on_a_6_he_is_hit():
    assert hurt(cannonade(4, [6, 2, 1])) == 1


def test_chr_12_fewer_than_five_give_no_warning():
    assert hurt(cannonade(3, [2, 1])) == 1


def test_chr_12_nor_do_smaller_companions():
    assert hurt(cannonade(10, [2, 1], **MOUNTED)) == 1
