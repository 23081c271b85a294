"""MOV-13 and MOV-14: slow ground and obstacles. An enemy on the flank keeps the troops from marching."""

from math import radians

import pytest

from rules.orders import Advance, ChangeFormation, Move, Reform, Turn, Wheel
from rules.refusal import Refusal
from tests.rules.field import BASE, MOVEMENT, Field, patch, south
from tests.rules.movement.drill import FRONTAGE, HERO, about, foe, foot, refused

ONWARD = Move("foot", (36, 40), stop_short=True)


def field(*terrain, unit=None):
    return Field(unit or foot(), foe((44, 8)), terrain=terrain)


def wall(y, west=30, east=40):
    return patch("wall", west, y, east, y + 0.25)


def gone(played):
    return played.play(MOVEMENT, ONWARD)["foot"].pose.y - 10


@pytest.mark.parametrize(
    ("kind", "inches"),
    [("hill", 4), ("wood", 2), ("marsh", 2), ("field", 2), ("ruins", 2), ("steep-hill", 2), ("thicket", 1)],
)
def test_mov_13_each_kind_of_ground_has_its_rate(kind, inches):
    assert gone(field(patch(kind, 30, 5, 40, 17))) == about(inches)


def test_mov_13_only_the_part_of_a_move_made_in_slow_ground_is_slowed():
    assert gone(field(patch("wood", 30, 11, 40, 17))) == about(1 + 3 / 2)


def test_mov_13_a_unit_is_slowed_until_its_rear_rank_is_out():
    assert gone(field(patch("wood", 30, 2, 40, 10 - 2 * BASE + 1))) == about(1 + 2)


def test_mov_13_one_file_in_a_wood_slows_the_whole_unit():
    assert gone(field(patch("wood", 25, 5, 36 - FRONTAGE / 2 + 0.2, 17))) == about(2)


def test_mov_13_skirting_the_edge_of_a_wood_costs_nothing():
    assert gone(field(patch("wood", 25, 5, 36 - FRONTAGE / 2, 17))) == about(4)


def test_mov_13_two_slow_features_together_cost_only_the_worse_rate():
    assert gone(field(patch("steep-hill", 30, 5, 40, 17), patch("wood", 31, 6, 39, 16))) == about(2)


def test_mov_13_a_wheel_in_difficult_ground_costs_double():
    played = field(patch("wood", 30, 5, 40, 17)).play(MOVEMENT, Wheel("foot", 20))
    assert played["foot"].this_turn.spent == about(2 * FRONTAGE * radians(20))


def test_mov_13_a_lone_character_pays_for_ground():
    assert gone(field(patch("wood", 30, 5, 40, 17), unit=south("foot", HERO, (36, 10)))) == about(2)


@pytest.mark.parametrize("kind", ["lake", "building"])
def test_mov_13_nobody_enters_impassable_ground(kind):
    with refused("MOV-13", kind):
        field(patch(kind, 30, 12, 40, 17)).play(MOVEMENT, Advance("foot", 2.1))


def test_mov_14_crossing_an_obstacle_costs_half_the_move():
    assert gone(field(wall(10.1))) == about(2)


def test_mov_14_a_unit_with_less_than_half_its_move_left_halts_at_the_obstacle():
    assert gone(field(wall(12.5))) == about(2.5)


def test_mov_14_one_crossing_is_paid_for_once_however_the_move_is_divided():
    played = field(wall(10.5)).play(MOVEMENT, Advance("foot", 1), Advance("foot", 1))
    assert played["foot"].this_turn.spent == about(4)


def test_mov_14_two_sections_side_by_side_are_one_obstacle():
    assert gone(field(wall(11, 30, 36), wall(11, 36, 40))) == about(2)


def test_mov_14_a_unit_astride_an_obstacle_is_at_half_rate():
    assert gone(field(wall(9.5), unit=foot(models=25))) == about(2)


def test_mov_14_an_obstacle_adds_to_the_ground():
    assert gone(field(wall(10), patch("marsh", 30, 5, 40, 17))) == about(1)


@pytest.mark.parametrize(
    "order",
    [Wheel("foot", 10), Turn("foot", 180), ChangeFormation("foot", 10), Reform("foot", 10, 0)],
    ids=repr,
)
def test_mov_14_a_unit_astride_an_obstacle_cannot_manoeuvre(order):
    with refused("MOV-14", "astride"):
        field(wall(8.6)).play(MOVEMENT, order)


@pytest.mark.parametrize("unit", [foot(), south("foot", HERO, (36, 10))], ids=["regiment", "hero"])
def test_mov_13_a_move_too_long_for_the_ground_is_refused_with_the_ground_named(unit):
    with pytest.raises(Refusal, match="wood"):
        Field(unit, terrain=[patch("wood", 30, 5, 40, 17)]).play(MOVEMENT, Advance("foot", 3))
