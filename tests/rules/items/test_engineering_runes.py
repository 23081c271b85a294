"""Runes on war machines."""

import pytest

from rules.dice import MISFIRE
from rules.orders import Fire, Shoot
from tests.rules.combat.melee import red
from tests.rules.field import SHOOTING, Field, south
from tests.rules.items.trove import still_secret

HIT, ARROW = 5, 1
ON_TARGET, FAR_SHORT = Fire("gun", (36, 24), 14.5), Fire("gun", (36, 24), 5)


def runic(machine, rune):
    return Field(south("gun", f"dwarfs/{machine}", (36, 10)), red(models=1, t=8, w=9)).carries("gun", rune)


def test_mag_63_accuracy_rolls_an_arrow_again():
    played = runic("small-stone-thrower", "rune:accuracy").play(SHOOTING, ON_TARGET, dice=[ARROW, HIT, 10, 1])
    assert (len(played.logged("SHO-11")), still_secret(played)) == (1, [])


def test_mag_62_accuracy_stays_secret_while_the_stone_flies_true():
    played = runic("small-stone-thrower", "rune:accuracy").play(SHOOTING, ON_TARGET, dice=[HIT, 10, 1])
    assert still_secret(played) == ["Rune of Accuracy"]


@pytest.mark.parametrize(("dice", "burst"), [([2, 2], False), ([MISFIRE, 1], True)])
def test_mag_63_forging_rolls_a_misfire_again_but_only_once(dice, burst):
    played = runic("cannon", "rune:forging").play(SHOOTING, FAR_SHORT, dice=[MISFIRE, *dice])
    assert (played.status("gun") == "gone") is burst


def test_mag_62_forging_stays_secret_until_a_misfire():
    played = runic("cannon", "rune:forging").play(SHOOTING, FAR_SHORT, dice=[2, 2])
    assert still_secret(played) == ["Rune of Forging"]


@pytest.mark.parametrize(
    ("machine", "rune", "order", "dice", "strength"),
    [
        ("small-stone-thrower", "rune:penetrating", ON_TARGET, [HIT, 10], 8),
        ("big-stone-thrower", "rune:penetrating", ON_TARGET, [HIT, 10], 10),
        ("bolt-thrower", "rune:penetrating+penetrating", Shoot("gun", "red"), [6], 7),
    ],
)
def test_mag_63_penetrating_adds_strength_from_the_first_shot(machine, rune, order, dice, strength):
    assert f"Strength {strength} against" in runic(machine, rune).play(SHOOTING, order, dice=[*dice, 1]).log
