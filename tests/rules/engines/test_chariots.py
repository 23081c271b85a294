"""Chariots, of which the War Wagon is the one in the army lists."""

import pytest
from msgspec.structs import replace

from rules.names import Face
from rules.orders import Advance, Charge, Fire, Shoot, Turn, Wheel
from rules.refusal import Refusal
from tests.rules.combat.melee import (
    FAIL,
    MIDDLE,
    PASS,
    STANDARD,
    blue,
    fight,
    ld_tests,
    misses,
    needed,
    red,
    red_hero,
    scores,
    shift,
)
from tests.rules.engines.yard import HIT, LENGTH, TWO_UP, UNARMED, doomwheel, hurt, strikers, wagon
from tests.rules.field import COMBAT, MOVEMENT, NORTH, SHOOTING, START, Field, north, patch

STEADY = {"rules": ("unbreakable",)}


def idle(**details):
    return wagon(MIDDLE, profile=UNARMED, **details)


def under_fire(shots=1, entry="empire/crossbowmen"):
    return Field(wagon(), north("gun", entry, (36, 20), models=shots, files=shots), active=NORTH)


def shoot(field, dice):
    return field.play(SHOOTING, Shoot("gun", "wagon"), dice=dice)


def attacked(**details):
    return fight(red_hero(at=MIDDLE, **{"a": 1, "s": 10} | details), idle())


def driverless(*others, at=MIDDLE, terrain=()):
    return Field(wagon(at), *others, terrain=terrain).wound("wagon", "crew", 6)


def test_cha_1_it_is_a_large_target_and_its_body_has_toughness_7_and_no_save():
    played = shoot(under_fire(), [3, 4, 6])
    assert (needed(played, "SHO-7"), needed(played, "SHO-11")) == ([3], [6])
    assert hurt(played, "wagon") == {"body": 1}


@pytest.mark.parametrize(("x", "tests"), [(42, 1), (44, 2)])
def test_cha_2_a_squadron_within_5_inches_tests_as_one(x, tests):
    squadron = wagon(battery="wagon"), wagon((x, 10), unit_id="second", battery="wagon")
    rout = blue(at=(40, 12), models=10, fleeing=True)
    assert len(ld_tests(Field(*squadron, rout).play(START, dice=PASS * tests))) == tests


def test_cha_2_if_one_is_in_combat_the_rest_move_freely():
    field = fight(wagon(MIDDLE, battery="wagon"), red(), wagon((41, 20), unit_id="second", battery="wagon"))
    assert field.play(MOVEMENT, Advance("second", 3))["second"].pose.y == pytest.approx(23)


def test_cha_3_it_moves_at_its_creatures_rate_and_never_marches():
    assert Field(wagon()).play(MOVEMENT, Advance("wagon", 8))["wagon"].pose.y == pytest.approx(18)
    with pytest.raises(Refusal, match="CHA-3"):
        Field(wagon()).play(MOVEMENT, Advance("wagon", 8.1))


@pytest.mark.parametrize(("gap", "status"), [(16, "engaged"), (16.2, "ready")])
def test_cha_3_it_charges_at_double_rate(gap, status):
    played = Field(wagon(), red(at=(36, 10 + gap))).play(MOVEMENT, Charge("wagon", "red"))
    assert played.status("wagon") == status


def test_cha_3_it_wheels_as_often_as_it_can_pay_for_but_cannot_turn():
    played = Field(wagon()).play(MOVEMENT, Wheel("wagon", 30), Advance("wagon", 2), Wheel("wagon", 30))
    assert played["wagon"].pose.facing == pytest.approx(60)
    with pytest.raises(Refusal, match="CHA-3"):
        Field(wagon()).play(MOVEMENT, Turn("wagon", 90))


@pytest.mark.parametrize("kind", ["marsh", "wall"])
def test_cha_4_it_may_not_enter_rough_ground(kind):
    with pytest.raises(Refusal, match="CHA-4"):
        Field(wagon(), terrain=[patch(kind, 30, 11, 42, 11.3)]).play(MOVEMENT, Advance("wagon", 2))


def test_cha_4_forced_through_in_flight_it_takes_d6_hits_at_strength_6_once():
    rough = [patch("marsh", 1, 22.5, 71, 23), patch("marsh", 1, 21, 71, 21.5)]
    field = Field(wagon(MIDDLE, 180, fleeing=True), terrain=rough)
    assert hurt(field.play(MOVEMENT, dice=[*FAIL, 4, 4, 4, 2, 4, 4, 4, 5]), "wagon") == {"body": 1}


def test_cha_5_it_is_hit_against_its_crew_and_without_a_roll_when_they_are_dead():
    assert needed(attacked(ws=3).play(COMBAT, dice=[1]), "COM-7") == [4]
    assert hurt(attacked().wound("wagon", "crew", 6).play(COMBAT, dice=[1, 2]), "wagon")["body"] == 1


@pytest.mark.parametrize(
    ("die", "dice", "part"),
    [(1, [1, 6], "crew"), (2, [6], "creature"), (3, [6], "creature"), *((n, [6], "body") for n in (4, 5, 6))],
)
def test_cha_6_the_shooting_column(die, dice, part):
    assert hurt(shoot(under_fire(), [3, die, *dice]), "wagon") == {part: 1}


@pytest.mark.parametrize(
    ("die", "dice", "part"),
    [(1, [6], "body"), (2, [6], "creature"), (3, [6], "creature"), *((n, [1, 6], "crew") for n in (4, 5, 6))],
)
def test_cha_6_the_close_combat_column(die, dice, part):
    assert hurt(attacked().play(COMBAT, dice=[6, die, *dice, *PASS]), "wagon") == {part: 1}


@pytest.mark.parametrize(("die", "name"), [(3, "Wagon gunner"), (4, "Wagon halberdier")])
def test_cha_6_unlike_crewmen_have_equal_chances(die, name):
    assert [model.part.name for model in shoot(under_fire(), [3, 1, die, 6])["wagon"].lost] == [name]


def test_cha_6_a_part_that_is_gone_is_rolled_again():
    assert hurt(shoot(under_fire().wound("wagon", "creature", 2), [3, 2, 4, 6]), "wagon")["body"] == 1


def test_cha_7_surplus_wounds_pass_to_no_other_part_and_do_not_count():
    played = attacked(a=3).play(COMBAT, dice=[6, 6, 6, 2, 2, 2, 6, 6, 6, *PASS])
    assert (hurt(played, "wagon"), scores(played)) == ({"creature": 2}, (0, 2))


def test_cha_8_lost_creatures_cut_its_speed_in_proportion():
    lame = Field(wagon()).wound("wagon", "creature", 1)
    assert lame.play(MOVEMENT, Advance("wagon", 4))["wagon"].pose.y == pytest.approx(14)
    with pytest.raises(Refusal, match="CHA-3"):
        lame.play(MOVEMENT, Advance("wagon", 4.1))


def test_cha_8_with_no_creatures_the_crew_fight_on():
    played = fight(wagon(MIDDLE), red(i=1)).wound("wagon", "creature", 2).play(COMBAT, dice=misses(6))
    assert sum(dice for _, dice in strikers(played)) == 6


def beaten_wagon(horses=2):
    return fight(red(options=[STANDARD]), idle()).wound("wagon", "creature", 2 - horses)


def test_cha_8_immobile_and_forced_to_flee_it_is_destroyed():
    field = Field(wagon(), blue(at=(40, 10), fleeing=True)).wound("wagon", "creature", 2)
    assert field.play((START, MOVEMENT), dice=[*FAIL, *PASS]).status("wagon") == "gone"


def test_cha_9_with_the_body_wrecked_creatures_and_ordinary_crew_are_removed():
    assert shoot(under_fire().wound("wagon", "body", 4), [3, 4, 6]).status("wagon") == "gone"


def test_cha_10_with_no_crew_it_runs_2d6_in_a_random_direction():
    assert shift(driverless().play(MOVEMENT, dice=[2, 5, 90]), wagon(MIDDLE)) == (7, 0)


def test_cha_10_it_goes_no_further_than_it_could_charge():
    played = driverless().wound("wagon", "creature", 1).play(MOVEMENT, dice=[5, 6, 90])
    assert shift(played, wagon(MIDDLE)) == (8, 0)


def test_cha_10_on_a_double_it_is_removed():
    assert driverless().play(MOVEMENT, dice=[3, 3]).status("wagon") == "gone"


def test_cha_10_off_the_table_it_is_lost():
    assert driverless(at=(36, 46)).play(MOVEMENT, dice=[2, 5, 0]).status("wagon") == "gone"


def test_cha_10_it_charges_an_enemy_that_it_meets_and_then_stays_put():
    played = driverless(red(at=(36, 28))).play(MOVEMENT, dice=[2, 5, 0])
    assert [(e.attacker, e.rounds) for e in played.position.engagements] == [("wagon", 0)]
    assert played.play(MOVEMENT)["wagon"].pose.y == pytest.approx(28)


def test_cha_10_friends_take_the_impact_at_once():
    played = driverless(blue(at=(36, 31), models=20)).play(MOVEMENT, dice=[2, 5, 0, 2, 2, 2])
    assert (played["blue"].strength, played.status("wagon")) == (18, "ready")


def test_cha_10_it_takes_no_leadership_tests():
    assert beaten_wagon().wound("wagon", "crew", 6).play(COMBAT).status("wagon") == "engaged"


def test_cha_11_charging_it_deals_d6_hits_and_the_slain_do_not_strike_back():
    played = fight(idle(), red(a=1, models=3, files=3, **STEADY), charging=True)
    played.play(COMBAT, dice=[3, 2, 2, 1, 1])
    assert (strikers(played), scores(played)) == ([("Halberdier", 1)], (2, 0))


def test_cha_11_saves_are_modified_by_its_strength():
    knights = red(part={"armour": TWO_UP}, **STEADY)
    assert needed(fight(idle(), knights, charging=True).play(COMBAT, dice=[1, 2, 6]), "SHO-12") == [6]


def test_cha_11_pursuit_into_a_fresh_enemy_is_a_charge():
    field = fight(idle(), red(), red("fresh", (36, 30), **STEADY), charging=True)
    field.play(COMBAT, dice=[1, 2, *FAIL, *PASS, 1, 1, 3, 3, 3])
    assert field.turn_of(NORTH).play(COMBAT, dice=[2, 2, 2])["fresh"].strength == 3


def led():
    return fight(idle(), red(models=8, files=3, **STEADY), red_hero(w=4, **STEADY), charging=True).join(
        "villain", "red"
    )


@pytest.mark.parametrize(
    ("choice", "wounds"),
    [
        ("rank-and-file", {"troopers": 4}),
        ("spread", {"troopers": 3, "character": 1}),
        ("spread-characters-first", {"troopers": 2, "character": 2}),
    ],
)
def test_cha_12_impact_hits_fall_on_the_troopers_or_are_spread_evenly(choice, wounds):
    played = led().play(COMBAT, dice=[4, 2, 2, 2, 2], answers={"impact": choice})
    assert hurt(played, "red", "villain") == wounds


def test_cha_12_they_fall_on_a_lone_character():
    played = fight(idle(), red_hero(at=MIDDLE), charging=True).play(COMBAT, dice=[2, 2, 2])
    assert played.status("villain") == "gone"


def test_cha_12_on_a_chariot_they_use_the_close_combat_column():
    target = replace(doomwheel(MIDDLE, 180, profile=UNARMED), side=NORTH)
    played = fight(idle(), target, charging=True).play(COMBAT, dice=[1, 4, 2, *PASS])
    assert hurt(played, "wheel") == {"rats": 1}


@pytest.mark.parametrize(
    ("at", "facing", "face", "attacks"), [(MIDDLE, 180, Face.FRONT, 8), ((36, 24 - LENGTH), 0, Face.REAR, 6)]
)
def test_cha_13_the_crew_fight_all_round_and_the_creatures_only_to_the_front(at, facing, face, attacks):
    field = Field(wagon(MIDDLE), red_hero(at=at, facing=facing)).engage("villain", "wagon", face)
    assert sum(dice for _, dice in strikers(field.play(COMBAT, dice=misses(attacks)))) == attacks


@pytest.mark.parametrize(("move", "need"), [([], 4), ([Advance("wagon", 1)], 5)])
def test_cha_13_the_crew_shoot_at_minus_one_after_moving(move, need):
    played = Field(wagon(), red(at=(36, 20))).play(
        (MOVEMENT, SHOOTING), *move, Shoot("wagon", "red"), dice=misses(3)
    )
    assert needed(played, "SHO-7") == [need]


def test_cha_13_the_crew_shoot_only_in_the_front_arc():
    with pytest.raises(Refusal, match="SHO-2"):
        Field(wagon(MIDDLE), red(at=(36, 30)), red("behind", (36, 12), 0)).play(
            SHOOTING, Shoot("wagon", "behind")
        )


@pytest.mark.parametrize(("horses", "flight"), [(2, [2, 2, 2]), (1, [3, 3])])
def test_cha_15_it_flees_by_its_present_movement(horses, flight):
    assert shift(beaten_wagon(horses).play(COMBAT, dice=[*FAIL, *flight, 1, 1]), idle()) == (0, -6)


def test_cha_15_caught_it_is_destroyed():
    assert beaten_wagon().play(COMBAT, dice=[*FAIL, 1, 1, 1, 2, 2]).status("wagon") == "gone"


def test_cha_16_a_ball_or_a_bolt_hits_one_part():
    ball = under_fire(entry="dwarfs/cannon").play(SHOOTING, Fire("gun", (36, 10), 7), dice=[2, 10, 4, 2, 3])
    assert hurt(ball, "wagon") == {"body": 3}
    assert hurt(shoot(under_fire(entry="dwarfs/bolt-thrower"), [3, 2, 6]), "wagon") == {"creature": 1}


def test_cha_16_a_stone_on_the_front_half_finds_the_creatures_and_not_the_body():
    field = under_fire(entry="dwarfs/small-stone-thrower")
    field.play(SHOOTING, Fire("gun", (36.3, 9.5), 10.5), dice=[HIT, 2, 4, 2, 2])
    assert hurt(field, "wagon") == {"creature": 2}
