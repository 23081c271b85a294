"""Warp-lightning, and the generator's misfires."""

import pytest

from rules.dice import MISFIRE
from tests.rules.combat.melee import PASS, blue, red, red_hero
from tests.rules.engines.yard import LENGTH, bell_hurt, counting, doomwheel, hurt, lone_bell, rolled, wagon
from tests.rules.field import MOVEMENT, NORTH, SHOOTING, Field, north, patch

SIX, SHORT = [2, 2, 2], [1, 1, 1]  # a bolt's reach


def one_bolt(at=(36, 10), **details):
    return counting(doomwheel(at, **details), "bolts-lost", 2)


def mob(y=16, **details):
    return red(at=(36, y), models=20, **details)


def loose(*units, dice, terrain=()):
    return Field(*units, terrain=terrain).play(SHOOTING, dice=dice)


def test_doom_6_it_looses_three_bolts():
    assert loose(doomwheel(), mob(), dice=[4, *[*SIX, 3] * 3])["red"].strength == 17


def test_doom_6_the_engineer_may_withhold_them():
    assert Field(doomwheel(), mob()).play(SHOOTING, answers={"lightning": "withhold"})["red"].strength == 20


def test_doom_6_there_is_no_lightning_in_the_enemy_turn():
    assert not Field(doomwheel(), mob(), active=NORTH).play(SHOOTING).questions("lightning")


def test_doom_6_it_looses_them_after_moving():
    played = Field(one_bolt(), mob(22)).play((MOVEMENT, SHOOTING), dice=[*SIX, 4, *SIX, 3])
    assert played["red"].strength == 19


def test_doom_6_it_looses_none_while_fleeing():
    assert not loose(doomwheel(fleeing=True), mob(), dice=[]).questions("lightning")


def test_doom_6_doom_15_with_the_engineer_dead_it_fires_unasked():
    played = Field(one_bolt(), mob()).wound("wheel", "engineer", 1).play(SHOOTING, dice=[4, *SIX, 3])
    assert (played["red"].strength, played.questions("lightning")) == (19, [])


def test_doom_18_with_the_rats_dead_there_is_no_lightning():
    assert not Field(doomwheel(), mob()).wound("wheel", "rats", 6).play(SHOOTING).questions("lightning")


@pytest.mark.parametrize(("strength", "need"), [(2, 6), (4, 5), (6, 3), (8, 2), (10, 2)])
def test_doom_7_one_artillery_die_is_the_strength_of_every_bolt(strength, need):
    played = loose(doomwheel(), mob(t=5), dice=[strength, *[*SIX, 1] * 3])
    assert [event.need for event in played.logged("SHO-11")] == [need] * 3


def test_doom_7_on_a_misfire_there_are_no_bolts():
    played = loose(doomwheel(), mob(), dice=[MISFIRE, 5])
    assert (played.logged("DOOM-9"), rolled(played, "DOOM-8")) == ([], [(5,)])


@pytest.mark.parametrize("die", [1, 2])
def test_doom_8_backblast_is_d3_hits_at_strength_3_on_the_rats(die):
    assert hurt(loose(doomwheel(), dice=[MISFIRE, die, 3, 2, 3, 6]), "wheel") == {"rats": 2}


@pytest.mark.parametrize("die", [3, 4])
def test_doom_8_damage_costs_a_bolt_for_good(die):
    played = loose(doomwheel(), mob(), dice=[MISFIRE, die])
    for _ in range(2):
        assert len(played.play(SHOOTING, dice=[4, *SHORT * 2]).logged("DOOM-9")) == 2


def test_doom_8_with_no_bolts_left_no_die_is_rolled():
    assert not loose(one_bolt(), mob(), dice=[MISFIRE, 3]).play(SHOOTING).questions("lightning")


@pytest.mark.parametrize("die", [5, 6])
def test_doom_8_out_of_control_twice_is_still_one_random_move(die):
    played = loose(doomwheel(), dice=[MISFIRE, die]).play(SHOOTING, dice=[MISFIRE, die])
    assert played.play(MOVEMENT, dice=[*SIX, 45])["wheel"].pose.facing == pytest.approx(45)
    assert played.play(MOVEMENT, dice=SIX).questions("steering")


@pytest.mark.parametrize(("dice", "slain"), [([2, 2, 1], 0), ([*SIX, 6], 1)])
def test_doom_9_a_bolt_reaches_3d6_from_the_base(dice, slain):
    assert loose(one_bolt(), mob(), dice=[4, *dice])["red"].strength == 20 - slain


def test_doom_9_it_strikes_the_nearest_even_a_friend_behind():
    played = loose(one_bolt(), mob(), blue(at=(36, 10 - LENGTH - 3), models=10), dice=[4, 6, 6, 6, 6])
    assert (played["blue"].strength, played["red"].strength) == (9, 20)


@pytest.mark.parametrize("kind", ["wood", "building", "wall", "hill"])
def test_doom_9_terrain_does_not_matter(kind):
    played = loose(one_bolt(), mob(), terrain=[patch(kind, 30, 11, 42, 15)], dice=[4, *SIX, 3])
    assert played["red"].strength == 19


def test_doom_9_models_in_contact_are_struck_without_a_roll_and_no_hit_strays():
    played = Field(doomwheel((36, 24)), mob(24)).engage("wheel", "red").play(SHOOTING, dice=[4, 3, 3, 3])
    assert (played["red"].strength, hurt(played, "wheel")) == (17, {})


def test_doom_9_of_equally_near_models_the_best_save_draws_it_and_nobody_looks_out():
    field = Field(one_bolt(), mob(files=3), red_hero(options=["heavy-armour"])).join("villain", "red")
    assert hurt(field.play(SHOOTING, dice=[8, *SIX, 2, 1]), "villain", "red") == {"character": 1}


def test_doom_9_a_nearer_model_draws_it_whatever_his_save():
    knight = red_hero(at=(43.5, 8), facing=270, options=["heavy-armour"])
    assert loose(one_bolt(), mob(), knight, dice=[8, 6, 6, 6, 2])["red"].strength == 19


def test_doom_9_further_ties_are_random():
    pair = red_hero("fore", (36, 14)), red_hero("aft", (36, 10 - LENGTH - 4), 0)
    struck = [loose(one_bolt(), *pair, dice=[8, *SIX, die, 2, 1]) for die in (1, 2)]
    assert sorted(bool(hurt(played, "fore")) for played in struck) == [False, True]


def test_doom_9_each_bolt_looks_for_the_nearest_afresh():
    played = loose(doomwheel(), red_hero(at=(36, 13)), mob(), dice=[8, *SIX, 2, 2, *SIX, 2, *SHORT])
    assert (played.status("villain"), played["red"].strength) == ("gone", 19)


@pytest.mark.parametrize(("die", "wounds"), [(2, 2), (6, 3)])
def test_doom_10_a_bolt_deals_d6_wounds_to_one_model(die, wounds):
    ogres = north("ogres", "empire/ogres", (36, 16), models=6, files=3)
    assert hurt(loose(one_bolt(), ogres, dice=[8, *SIX, 2, die]), "ogres") == {"troopers": wounds}


@pytest.mark.parametrize(("strength", "save"), [(2, 2), (4, 3), (6, 5)])
def test_doom_10_saves_are_modified_by_its_strength(strength, save):
    knights = north("knights", "empire/knights-panther", (36, 16), models=5, files=5)
    played = loose(one_bolt(), knights, dice=[strength, *SIX, 6, save])
    assert played.logged("SHO-12")[0].need == save


@pytest.mark.parametrize(("facing", "tie"), [(180, []), (0, [1])], ids=["gun nearest", "crew nearest"])
@pytest.mark.parametrize(("dice", "wounds"), [([4, 2, 2], {"machine": 2}), ([5, 2, *PASS], {"crew": 1})])
def test_doom_10_on_a_machine_it_is_randomised(facing, tie, dice, wounds):
    gun = north("gun", "empire/great-cannon", (36, 16), facing)
    assert hurt(loose(one_bolt(), gun, dice=[10, *SIX, *tie, *dice]), "gun") == wounds


def test_doom_10_on_a_chariot_it_is_randomised():
    assert hurt(loose(one_bolt(), wagon((36, 18)), dice=[10, *SIX, 2, 2]), "wagon") == {"creature": 1}


def test_doom_10_bell_11_a_friendly_bolt_on_the_bell_does_not_ring_it():
    played = lone_bell(one_bolt((36, 14), facing=180), dice=2).play(SHOOTING, dice=[10, *SIX, 4])
    assert (bell_hurt(played), played.logged("BELL-19")) == ({}, [])
