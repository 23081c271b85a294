"""How the Doomwheel rolls, and what it runs into."""

from math import pi

import pytest

from rules.geometry.shapes import overlaps, touches
from rules.orders import Charge, Move, Steer, Turn
from rules.refusal import Refusal
from tests.rules.combat.melee import PASS, blue, red
from tests.rules.engines.yard import LENGTH, UNARMED, WIDTH, counting, doomwheel, hurt
from tests.rules.field import COMBAT, MOVEMENT, Field, north, patch

TEN = [3, 3, 4]
HARMLESS_CRASH = [1, 2, 1]  # one hit, on the wheel, which does not wound


def roll(*others, dice=TEN, steer=(), terrain=(), wheel=None, **answers):
    field = Field(wheel or doomwheel(), *others, terrain=terrain)
    return field.play(MOVEMENT, *steer, dice=dice, **answers)


def place(played):
    return pytest.approx(tuple(played["wheel"].pose.at), abs=0.06)


@pytest.mark.parametrize("dice", [[1, 1, 1], [2, 5, 3], [6, 6, 6]])
def test_doom_1_it_goes_the_whole_of_3d6(dice):
    assert place(roll(dice=dice)) == (36, 10 + sum(dice))


@pytest.mark.parametrize("y", [12, 40])
def test_doom_1_the_player_has_no_say_in_the_distance(y):
    assert place(roll(steer=[Move("wheel", (36, y))])) == (36, 20)


def test_doom_1_it_is_steered_after_its_dice_and_before_other_troops_move():
    played = roll(blue(at=(20, 10)))
    kinds = [question.kind for question in played.asked]
    assert kinds.index("steering") == len(kinds) - 2
    assert '10"' in played.questions("steering")[0].prompt


def test_doom_1_it_has_no_second_move():
    with pytest.raises(Refusal, match="DOOM-1"):
        roll(blue(at=(20, 10)), steer=[Steer("wheel"), Move("wheel", (36, 21))])


def test_doom_1_it_stays_still_in_the_enemy_turn():
    assert place(Field(doomwheel(), red()).turn_of(red().side).play(MOVEMENT)) == (36, 10)


def test_doom_2_reaching_an_enemy_is_a_charge():
    played = roll(red(at=(36, 16)))
    assert (place(played), played.status("wheel")) == ((36, 16), "engaged")
    assert [(e.attacker, e.rounds) for e in played.position.engagements] == [("wheel", 0)]


@pytest.mark.parametrize(("y", "status"), [(20, "engaged"), (20.5, "ready")])
def test_doom_2_the_roll_must_reach(y, status):
    assert roll(red(at=(36, y))).status("wheel") == status


def test_doom_2_it_declares_no_charge():
    with pytest.raises(Refusal, match="DOOM-2"):
        roll(red(at=(36, 16)), blue(at=(30, 12)), steer=[Charge("wheel", "red")])


def bows(y):
    return north("bows", "empire/crossbowmen", (36, y), models=5, files=5)


def test_doom_2_its_target_may_stand_and_shoot():
    played = roll(bows(16), dice=[*TEN, 5, 4, 4, 4, 4, 5, 2], answers={"charge-reaction": "stand-and-shoot"})
    assert (hurt(played, "wheel"), played.status("wheel")) == ({"rats": 1}, "engaged")


def test_doom_2_the_rolled_distance_is_the_charge_move_for_standing_and_shooting():
    with pytest.raises(Refusal, match="MOV-20"):
        roll(bows(14.5), answers={"charge-reaction": "stand-and-shoot"})


@pytest.mark.parametrize(("flight", "status"), [([1, 2], "gone"), ([3, 3], "fleeing")])
def test_doom_2_a_target_that_flees_is_followed_for_the_inches_left(flight, status):
    played = roll(red(at=(36, 16)), dice=[*TEN, *flight], answers={"charge-reaction": "flee"})
    assert played.status("red") == status


def test_doom_2_it_still_goes_its_whole_distance_after_a_target_that_escapes():
    assert place(roll(red(at=(36, 16)), dice=[*TEN, 6, 6], answers={"charge-reaction": "flee"})) == (36, 20)


def test_doom_2_friends_take_the_impact_at_once_and_no_combat_follows():
    played = roll(blue(at=(36, 18), models=20), dice=[*TEN, 1, 2, 2, 1])
    assert (played["blue"].strength, played.status("blue"), played.status("wheel")) == (18, "ready", "ready")


def test_doom_2_friends_may_flee_from_it():
    played = roll(blue(at=(36, 18)), dice=[*TEN, 5, 5], answers={"charge-reaction": "flee"})
    assert (played.status("blue"), played["blue"].strength) == ("fleeing", 5)
    assert played.questions("charge-reaction")[0].side == "south"


@pytest.mark.parametrize(("degrees", "hand"), [(90, 1), (-90, -1)])
def test_doom_3_it_wheels_about_one_side_and_pays_for_the_travel_of_the_other(degrees, hand):
    wheel = roll(steer=[Steer("wheel", after=2, degrees=degrees)])["wheel"]
    left = 10 - 2 - WIDTH * pi / 2
    assert wheel.pose.facing == pytest.approx(degrees % 360)
    assert wheel.centre == pytest.approx(
        (36 + hand * (WIDTH / 2 + left), 12 - LENGTH / 2 + WIDTH / 2), abs=0.01
    )


def test_doom_3_it_may_wheel_by_any_angle():
    assert roll(steer=[Steer("wheel", degrees=200)])["wheel"].pose.facing == pytest.approx(200)


def test_doom_3_a_wheel_ends_when_the_move_runs_out():
    played = roll(dice=[1, 1, 1], steer=[Steer("wheel", degrees=180)])
    assert played["wheel"].pose.facing == pytest.approx(3 / WIDTH * 180 / pi, abs=0.1)


def test_doom_3_it_wheels_only_once():
    assert len(roll(steer=[Steer("wheel", degrees=30)]).questions("steering")) == 1


def test_doom_3_faq_1_it_cannot_turn_on_the_spot():
    with pytest.raises(Refusal, match="DOOM-3"):
        roll(steer=[Steer("wheel", pivot=90)])
    with pytest.raises(Refusal):
        roll(blue(at=(20, 10)), steer=[Turn("wheel", 90)])


@pytest.mark.parametrize("kind", ["wall", "hedge", "wood", "marsh", "thicket", "building", "lake"])
def test_doom_4_it_stops_at_obstacles_and_difficult_ground_and_takes_hits(kind):
    played = roll(terrain=[patch(kind, 33, 15, 39, 16)], dice=[*TEN, 1, 2, 5])
    assert (place(played), hurt(played, "wheel")) == ((36, 15), {"wheel": 1})


def test_doom_4_the_hits_are_d6_at_strength_6_by_the_shooting_column():
    # Three on the wheel, where close combat would put them on the rats; Strength 6 wounds it on 5.
    played = roll(terrain=[patch("wall", 33, 15, 39, 15.3)], dice=[*TEN, 3, 4, 4, 4, 4, 5, 6])
    assert hurt(played, "wheel") == {"wheel": 2}


def test_doom_4_the_table_edge_stops_it_without_harm():
    played = roll(wheel=doomwheel((36, 44)))
    assert (place(played), hurt(played, "wheel")) == ((36, 48), {})


@pytest.mark.parametrize(
    ("others", "terrain", "dice", "y"),
    [
        ([], [patch("wall", 33, 45, 39, 45.3)], HARMLESS_CRASH, 45),
        ([], [], [], 48),
        ([blue(at=(36, 46))], [], [1, 1, 1, 1], 45.2),
    ],
    ids=["wall", "edge", "friends"],
)
def test_doom_4_once_stopped_its_next_move_alone_begins_with_a_free_pivot(others, terrain, dice, y):
    played = roll(*others, wheel=doomwheel((36, 40)), terrain=terrain, dice=[*TEN, *dice])
    played.play(MOVEMENT, Steer("wheel", pivot=180), dice=TEN)
    assert place(played) == (36, y - LENGTH - 10)
    with pytest.raises(Refusal, match="DOOM-3"):
        played.play(MOVEMENT, Steer("wheel", pivot=90), dice=TEN)


@pytest.mark.parametrize(("crest", "gone"), [((36, 39), 5), ((36, 2), 20)], ids=["up", "down"])
def test_doom_5_an_inch_uphill_costs_two_and_downhill_half(crest, gone):
    assert place(roll(terrain=[patch("hill", 26, 1, 46, 40, crest)])) == (36, 10 + gone)


def test_doom_5_over_the_crest_it_pays_each_rate_in_turn():
    # From its centre: 2" of flat, 2" up for four, 4" down for two, and 2" of flat.
    y = 10 - LENGTH / 2
    played = roll(terrain=[patch("hill", 30, y + 2, 42, y + 8, (36, y + 4))])
    assert played["wheel"].pose.y == pytest.approx(20, abs=0.1)


def test_doom_5_a_wheel_made_uphill_costs_double_too():
    hill = patch("hill", 26, 1, 46, 40, (36, 39))
    played = roll(terrain=[hill], dice=[1, 1, 1], steer=[Steer("wheel", degrees=80)])
    assert played["wheel"].pose.facing == pytest.approx(1.5 / WIDTH * 180 / pi, abs=3)


def test_doom_8_out_of_control_its_next_move_alone_is_random():
    played = roll(wheel=counting(doomwheel(), "jammed", 1), dice=[*TEN, 90])
    assert played["wheel"].centre == pytest.approx((46, 10 - LENGTH / 2))
    assert not played.questions("steering")
    assert played.play(MOVEMENT, dice=TEN).questions("steering")


@pytest.mark.parametrize("wheel", [counting(doomwheel((36, 24)), "jammed", 1), doomwheel((36, 24))])
def test_doom_11_it_never_runs_wild_in_combat(wheel):
    field = Field(wheel, red()).engage("wheel", "red").wound("wheel", "engineer", not wheel.body.counters)
    assert place(field.play(MOVEMENT)) == (36, 24)


def test_doom_15_with_the_engineer_dead_every_move_is_straight_in_a_random_direction():
    field = Field(doomwheel((36, 24))).wound("wheel", "engineer", 1)
    assert not field.play(MOVEMENT, dice=[*TEN, 270]).questions("steering")
    field.play(MOVEMENT, dice=[2, 2, 2, 180])
    assert field["wheel"].centre == pytest.approx((26, 24 - LENGTH / 2 - 6))


def test_doom_15_running_wild_it_collides_as_usual():
    field = Field(doomwheel(), red(at=(42, 8), facing=270)).wound("wheel", "engineer", 1)
    assert field.play(MOVEMENT, dice=[*TEN, 90]).status("wheel") == "engaged"


@pytest.mark.parametrize(("wounds", "dice"), [(1, 3), (2, 2), (3, 2), (4, 1), (5, 1), (6, 0)])
def test_doom_18_every_two_wounds_on_the_rats_cost_a_die(wounds, dice):
    played = Field(doomwheel()).wound("wheel", "rats", wounds).play(MOVEMENT, dice=[4] * dice)
    assert place(played) == (36, 10 + 4 * dice)


def test_doom_18_rats_shot_dead_on_the_way_move_it_no_further():
    field = Field(doomwheel(), bows(14)).wound("wheel", "rats", 5)
    field.play(MOVEMENT, dice=[6, 5, 1, 1, 1, 1, 5, 2], answers={"charge-reaction": "stand-and-shoot"})
    assert field.status("wheel") == "ready"


def test_doom_19_in_flight_it_goes_3d6_and_makes_no_other_move():
    played = roll(wheel=doomwheel((36, 24), 180, fleeing=True), dice=[6, 6, *TEN])
    assert place(played) == (36, 14)


def test_doom_11_a_charge_in_the_movement_phase_has_its_impact_in_the_combat_phase():
    played = roll(red(at=(36, 16), models=10), wheel=doomwheel(profile=UNARMED))
    assert played["red"].strength == 10
    assert played.play(COMBAT, dice=[1, 2, 2, 1, *PASS])["red"].strength == 8


@pytest.mark.parametrize("facing", [0, 90, 160, 180, 270])
def test_crew_8_from_any_side_it_meets_the_crew_and_overlaps_nobody(facing):
    played = roll(north("gun", "dwarfs/cannon", (36, 16), facing), wheel=doomwheel(profile=UNARMED))
    gun, wheel = played["gun"], played["wheel"]
    assert any(touches(gun.bases[model.id], wheel.block) for model in gun.living)
    assert not any(overlaps(base, wheel.block) for base in gun.footprint)


def test_doom_2_crew_8_a_crew_that_holds_stands_between_it_and_their_gun():
    played = roll(north("gun", "dwarfs/cannon", (36, 16)), wheel=doomwheel(profile=UNARMED))
    gun, wheel = played["gun"], played["wheel"]
    assert any(touches(gun.bases[model.id], wheel.block) for model in gun.living)
