"""MOV-27 to MOV-29: rallying, and compulsory moves."""

import pytest

from rules.orders import Advance, Charge, Reform, Shoot
from tests.rules.field import MOVEMENT, START, Field, south
from tests.rules.movement.drill import ARCHERS, HERO, about, foe, foot, preview, refused


def runners(**details):
    return foot((36, 20), 180, fleeing=True, **details)


def rallied(*orders):
    return Field(runners(entry=ARCHERS), foe((36, 40))).play(MOVEMENT, *orders, dice=[3, 4])


@pytest.mark.parametrize(("left", "status"), [(5, "ready"), (4, "fleeing")])
def test_mov_27_a_quarter_of_the_unit_must_remain(left, status):
    field = Field(runners(models=20)).wound("foot", "troopers", 20 - left)
    assert field.play(MOVEMENT, dice=[1, 1]).status("foot") == status


def test_mov_27_a_joined_character_is_not_counted_and_shares_the_units_fate():
    field = Field(runners(models=20), south("hero", HERO)).join("hero", "foot").wound("foot", "troopers", 16)
    assert field.play(MOVEMENT, dice=[1, 1]).status("hero") == "fleeing"


def test_mov_27_a_champion_is_counted():
    field = Field(runners(models=20, options=("champion",))).wound("foot", "troopers", 15)
    assert field.play(MOVEMENT, dice=[1, 1]).status("foot") == "ready"


def test_mov_27_a_unit_does_not_rally_in_the_turn_in_which_it_panicked():
    field = Field(runners(), foot((42, 20), name="shaken"))
    field.play((START, MOVEMENT), dice=[6, 6, 1, 1, 1, 1])
    assert [event.units for event in field.logged("MOV-28")] == [("foot",)]
    assert field.status("shaken") == "fleeing"


def test_mov_28_a_unit_that_passes_a_leadership_test_rallies_where_it_stands():
    field = rallied()
    assert (field.status("foot"), field["foot"].centre) == ("ready", about(runners().centre))


def test_mov_28_a_rallied_unit_takes_any_formation_and_facing():
    unit = rallied(Reform("foot", 10, 70))["foot"]
    assert (unit.files, unit.pose.facing, unit.centre) == (10, 70, about(runners().centre))


@pytest.mark.parametrize("order", [Advance("foot", 1), Shoot("foot", "foe")])
def test_mov_28_a_rallied_unit_neither_moves_nor_shoots(order):
    with refused("MOV-28"):
        preview(rallied(), order)


def test_mov_28_a_unit_that_fails_flees_on():
    field = Field(runners()).play(MOVEMENT, dice=[4, 4, 2, 3])
    assert (field.status("foot"), field["foot"].pose.y) == ("fleeing", about(15))


@pytest.mark.parametrize(("entry", "dice"), [("knights-panther", 2), ("knights-of-the-white-wolf", 3)])
def test_mov_2_the_reduced_move_decides_the_flee_dice(entry, dice):
    field = Field(runners(entry=f"empire/{entry}")).play(MOVEMENT, dice=[6, 6, *[2] * dice])
    assert field["foot"].pose.y == about(20 - 2 * dice)


def test_mov_29_flight_comes_first_then_stupidity_then_the_chargers():
    dullards = foot((10, 10), name="dullards", part={"rules": ("stupidity",)})
    field = Field(dullards, runners(), foot((60, 10), name="chargers"), foe((60, 16)))
    field.play((START, MOVEMENT), Charge("chargers", "foe"), dice=[6, 6, 6, 6, 1, 1, 1])
    steps = ["COM-25", "PSY-26", "MOV-24"]
    assert [rule for rule in field.rules if rule in steps] == steps


@pytest.mark.parametrize(("dice", "status"), [([6, 3], "ready"), ([6, 4, 1, 1], "fleeing")])
def test_sta_3_a_leadership_test_passes_on_two_dice_no_higher_than_leadership(dice, status):
    assert Field(runners(profile={"ld": 9})).play(MOVEMENT, dice=dice).status("foot") == status
