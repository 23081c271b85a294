"""MON-6 and MON-7: when a rider and his monster are parted."""

import pytest

from rules.orders import Charge, Move, Shoot
from tests.rules.combat.melee import STANDARD, blows, blue, fight, ld_tests, misses, red, shift
from tests.rules.field import COMBAT, MOVEMENT, NORTH, SHOOTING, SOUTH, START, Field, north
from tests.rules.monsters.menagerie import beast, ridden


def reacted(monster, die, *others, engaged=False):
    """Its rider has been killed in the enemy's turn, and it has rolled this reaction."""
    mount, rider = ridden(monster)
    field = Field(mount, rider, *others, active=NORTH).wound("rider", "rider", 2)
    if engaged:
        field.engage("beast", "red")
    return field.play(START, dice=[die]).turn_of(SOUTH)


def test_mon_6_it_rolls_once_at_the_end_of_the_phase_in_which_its_rider_dies():
    bow = north("bow", "empire/archers", (36, 34), models=1, files=1)
    field = Field(*ridden(beast("hydra"), w=1), bow, active=NORTH)
    played = field.play(SHOOTING, Shoot("bow", "beast"), dice=[6, 5, 6, 6])
    assert played.rules[-1] == "MON-6"
    assert played.turn_of(SOUTH).play(START).events == [], "it takes no more tests for being bound"


def test_mon_6_if_the_mount_dies_the_rider_fights_on_afoot():
    mount, rider = ridden(beast("pegasus", profile={"w": 1}), a=3, i=1, ld=10)
    field = fight(mount, red(a=1, s=5), rider)
    played = field.play(COMBAT, dice=[6, *misses(2), 6, *misses(3), 1, 1])
    assert blows(played) == [("red", 3), ("beast", 3)]
    assert played.status("rider") == "engaged"
    assert [(model.aboard, model.part.is_mounted) for model in played["beast"].models] == [(False, False)]


def test_mon_6_a_rider_afoot_takes_orders_like_any_character():
    field = Field(*ridden(beast("pegasus"))).wound("beast", "monster", 3).play(START)
    assert field.play(MOVEMENT, Move("rider", (36, 26)))["rider"].pose.at == (36, 26)


def test_mon_6_on_a_1_a_flyer_leaves_for_good():
    assert reacted(beast("griffon"), 1).play(MOVEMENT).status("beast") == "gone"


def test_mon_6_and_any_other_makes_for_the_nearest_edge_at_top_speed():
    hydra = beast("hydra", (20, 24))
    assert shift(reacted(hydra, 1).play(MOVEMENT), hydra) == (-12, 0)


def test_mon_6_but_it_fights_out_a_combat_first():
    field = reacted(beast("griffon", profile={"a": 4}), 1, red(), engaged=True)
    assert blows(field.play((MOVEMENT, COMBAT), dice=misses(4))) == [("beast", 4)]


@pytest.mark.parametrize(("die", "victim"), [(2, "blue"), (3, "red"), (5, "red")])
def test_mon_6_whom_it_charges(die, victim):
    field = reacted(beast("gigantic-spider"), die, blue(at=(36, 19)), red(at=(36, 31)))
    assert [foe.id for foe in field.play(MOVEMENT).position.foes_of("beast")] == [victim]


@pytest.mark.parametrize(("die", "inches"), [(2, 12), (3, 12), (5, 0), (6, 0)])
def test_mon_6_how_far_it_goes_toward_an_enemy_out_of_reach(die, inches):
    hydra = beast("hydra")
    played = reacted(hydra, die, red(at=(36, 44))).play(MOVEMENT)
    assert shift(played, hydra) == pytest.approx((0, inches), abs=0.05)
    assert played.asked == [], "its player has no say"


def test_mon_6_on_a_4_it_goes_where_the_scatter_die_points():
    hydra = beast("hydra")
    east, north = shift(reacted(hydra, 4).play(MOVEMENT, dice=[90]), hydra)
    assert (east, north) == pytest.approx((12, 0), abs=1)


def test_mon_6_and_charges_whatever_lies_that_way():
    field = reacted(beast("hydra"), 4, red(at=(36, 28)), red("behind", (36, 16), 0))
    assert [foe.id for foe in field.play(MOVEMENT, dice=[180]).position.foes_of("beast")] == ["behind"]


def test_mon_6_one_that_is_leaving_breathes_only_to_return_fire():
    field = reacted(beast("hydra"), 1, north("bow", "empire/archers", (36, 28), models=1, files=1))
    assert field.play(SHOOTING).status("bow") == "ready"
    field.turn_of(NORTH).play(SHOOTING, Shoot("bow", "beast"), dice=[1])
    assert "looses" in field.turn_of(SOUTH).play(SHOOTING, dice=[1]).log
    assert "looses" not in field.play(SHOOTING).log


def test_mon_6_a_guard_turns_to_breathe_on_the_nearest_enemy():
    field = reacted(beast("hydra"), 6, red(at=(36, 16), facing=0, models=1, files=1))
    played = field.play((MOVEMENT, SHOOTING), dice=[4, 6])
    assert (played["beast"].pose.facing, played.status("red")) == (180, "gone")


def test_mon_6_a_guard_takes_no_tests_and_is_not_driven_off():
    played = reacted(beast("griffon"), 6, red(options=[STANDARD]), engaged=True).play(COMBAT)
    assert (ld_tests(played), played.status("beast")) == ([], "engaged")


def test_mon_6_its_player_cannot_make_it_flee_a_charge():
    field = reacted(beast("hydra"), 5, red(at=(36, 30))).turn_of(NORTH)
    played = field.play(MOVEMENT, Charge("red", "beast"))
    assert (played.questions("charge-reaction"), played.status("beast")) == ([], "engaged")


def test_mon_7_it_fights_its_own_side_as_the_opponents_until_that_combat_is_over():
    field = reacted(beast("hydra", profile={"a": 1}), 2, blue(at=(36, 30), facing=180, models=1, files=1))
    assert field.play(MOVEMENT)["beast"].side is NORTH
    played = field.play(COMBAT, dice=[6, 6])
    assert (played.status("blue"), played["beast"].side) == ("gone", SOUTH)
