"""Fanatics, Giants, Trolls, Squigs and Hoppers at the table's edges and at buildings."""

import pytest
from msgspec.structs import replace

from rules.armies.orcs.giants.falling import FALLEN
from rules.battle import Battle
from rules.chapters.buildings.damage import damage
from rules.chapters.buildings.doors import inside
from rules.chapters.movement.travel import PlannedMove, travel
from rules.engine.paths import MoveReason, Path
from rules.geometry.shapes import overlaps
from rules.orders import Advance, Demolish, Move, Occupy, Shoot
from rules.refusal import Refusal
from tests.rules.field import (
    BASE,
    COMBAT,
    MOVEMENT,
    NORTH,
    SHOOTING,
    START,
    Field,
    ScriptedDice,
    north,
    patch,
    south,
)
from tests.rules.orcs.test_fanatics import foot, hiding, loose, mob

ARMY = "orcs-and-goblins"
HOUSE = patch("building", 33, 30, 39, 34)
INDOORS = (36, 32)


def garrison(models=10, **details):
    men = north("men", "empire/halberdiers", (36, 28), models=models, files=5, **details)
    return inside(men, HOUSE)


def at_the_house(*units, **details):
    return Field(*units, terrain=[HOUSE], **details)


def holding_the_house(*others, **details):
    return hiding(1, inside(mob(), HOUSE), *others, terrain=[HOUSE], **details)


# --- Fanatics


def test_orc_13_bld_2_they_come_out_of_a_building_at_eight_inches_from_its_walls():
    field = holding_the_house(foot()).play(MOVEMENT, Advance("foot", 4), dice=[2, 3])
    assert field["foot"].pose.y == pytest.approx(22, abs=0.1)
    assert field["loon-0"].centre[1] == pytest.approx(25 - BASE / 2, abs=0.2)
    assert (field["mob"].garrison, field["mob"].strength) == (True, 20)


@pytest.mark.parametrize("toward", [(60, 31), (45, 40), (36, 47), (30, 29.9), (36.1, 32)])
def test_orc_13_he_leaves_by_any_wall_or_corner(toward):
    field = holding_the_house(foot()).play(MOVEMENT, Advance("foot", 4), Move("loon-0", toward), dice=[2, 3])
    assert field["loon-0"].on_table


@pytest.mark.parametrize("bearing", [10, 30, 45, 100, 200, 315])
def test_orc_13_the_building_that_he_leaves_at_random_does_not_kill_him(bearing):
    battle = Battle(holding_the_house(foot()).position, ScriptedDice([bearing, 1, 2]), lambda *_: None)
    travel(battle, PlannedMove(foot((36, 23)), Path.ending(foot((36, 23))), lambda: None), MoveReason.MAGIC)
    assert battle.unit("loon-0").on_table


def test_orc_13_going_into_a_building_near_the_enemy_releases_them():
    field = hiding(1, mob((36, 35)), foot((36, 23)), terrain=[HOUSE], active=NORTH)
    field.play(MOVEMENT, Occupy("mob", INDOORS), dice=[1, 2])
    assert (field["mob"].garrison, field["loon-0"].on_table) == (True, True)


def test_orc_13_so_does_coming_out_of_one():
    field = holding_the_house(foot((36, 20)), active=NORTH).play(MOVEMENT, Move("mob", (36, 26)), dice=[1, 2])
    assert (field["mob"].garrison, field["loon-0"].on_table) == (False, True)


def test_orc_13_bld_6_they_are_buried_with_their_mob():
    battle = Battle(holding_the_house(foot()).position, ScriptedDice([]), lambda *_: None)
    damage(battle, HOUSE, 5, "BLD-4")
    field = holding_the_house()
    field.position = battle.position.with_units(foot((36, 28)))
    assert not field.play(START)["mob"].models
    assert "loon-0" not in field.position.units


def test_orc_13_a_mob_against_the_edge_loses_one_who_is_sent_off_it():
    field = hiding(1, mob((36, 48 - 4 * BASE)), foot((36, 35)))
    field.play(MOVEMENT, Advance("foot", 4), Move("loon-0", (36, 48)), dice=[2, 3])
    assert (field.status("loon-0"), field["mob"].strength) == ("gone", 20)


def test_orc_14_he_dies_at_a_building_and_its_garrison_is_unharmed():
    field = at_the_house(mob((10, 40)), replace(garrison(), side=foot().side), loose((36, 26)), active=NORTH)
    field.play(MOVEMENT, dice=[4, 5, 0])
    assert (field.status("loon"), field["men"].strength) == ("gone", 10)
    assert field.position.table.features == (HOUSE,)


@pytest.mark.parametrize("bearing", [135, 250])
def test_orc_14_he_is_not_stopped_by_a_wall_or_a_unit_that_he_whirls_away_from(bearing):
    for field in (
        at_the_house(mob((10, 40)), loose((36, 30 - BASE)), active=NORTH),
        Field(mob((36, 30)), loose((36, 30 - BASE)), active=NORTH),
    ):
        field.play(MOVEMENT, dice=[2, 3, bearing])
        assert (field.status("loon"), field["mob"].strength) == ("ready", 20)


def test_orc_14_he_may_whirl_away_from_the_edge_that_he_touches():
    field = Field(mob(), loose((10, 0)), active=NORTH).play(MOVEMENT, dice=[2, 3, 45])
    assert field["loon"].on_table


def test_orc_14_he_is_put_on_the_table_when_there_is_none_behind_the_unit():
    position, men = Field(mob(), foot(), loose((37, 1))).position, foot((36, 4 * BASE))
    battle = Battle(position, ScriptedDice([1, 1]), lambda *_: None)
    travel(battle, PlannedMove(men, Path.ending(men), lambda: None), MoveReason.MAGIC)
    assert battle.position.table.holds(battle.unit("loon").outline)
    assert not overlaps(battle.unit("loon").outline, men.outline)


def test_orc_14_bld_1_a_unit_on_its_way_into_a_building_runs_into_him():
    field = at_the_house(mob((10, 40)), foot((36, 27)), loose((36, 28)))
    field.play(MOVEMENT, Occupy("foot", INDOORS), Occupy("foot", INDOORS), dice=[2, 6, 6])
    assert (field["foot"].strength, field["foot"].garrison) == (18, True)


# --- Giants


def giant(at=(36, 30), facing=0, **details):
    return south("giant", f"{ARMY}/giants", at, facing, **details)


def storming(attacker, **details):
    return at_the_house(attacker, garrison(**details)).engage(attacker.id, "men")


def giants_attack(field, key):
    return {"giant-attack": f"{key}/men/{field['men'].models[0].part.id}"}


def test_orc_21_bld_4_he_falls_on_a_building_and_harms_neither_it_nor_its_garrison():
    field = storming(giant(), profile={"a": 0})
    field.play(COMBAT, dice=[6, 0], answers=giants_attack(field, "jump"))
    assert FALLEN in field["giant"].effects
    assert (field["men"].strength, field.position.table.features) == (10, (HOUSE,))


def test_orc_21_a_building_shelters_those_beyond_it():
    hut = patch("building", 33, 30, 39, 32)
    beyond = north("men", "empire/halberdiers", (36, 32.5), models=5, files=5)
    field = Field(giant(fleeing=True), beyond, terrain=[hut]).play(MOVEMENT, dice=[6, 6, 6, 0])
    assert field["men"].strength == 5


def test_orc_22_bld_3_his_attacks_on_a_garrison_need_no_roll_to_hit():
    field = storming(giant(), profile={"a": 0}, part={"rules": ("unbreakable",)})
    field.play(COMBAT, dice=[3, 2, 2, 2], answers=giants_attack(field, "swing"))
    assert field["men"].strength == 7


def test_orc_21_bld_3_a_fallen_giant_is_not_pushed_back():
    field = storming(giant(effects=(FALLEN,)), models=1).play(COMBAT, dice=[6, 6, 1, 1])
    assert field["giant"].models[0].wounds == 1
    assert (field["giant"].pose.y, field.status("giant")) == (30, "engaged")


def test_orc_22_bld_4_he_can_attack_an_empty_building():
    field = at_the_house(giant(), north("men", "empire/halberdiers", (10, 40)))
    field.play((MOVEMENT, COMBAT), Demolish("giant", INDOORS), dice=[6])
    assert field.position.table.features[0].damage == 1


def test_orc_21_he_may_fall_over_the_edge_and_is_not_lost_for_it():
    men = north("men", "empire/halberdiers", (36, 2), profile={"a": 0})
    field = Field(giant((36, 2)), men).engage("giant", "men")
    field.play(COMBAT, dice=[6, 180], answers=giants_attack(field, "jump"))
    assert (field["giant"].on_table, FALLEN in field["giant"].effects) == (True, True)


def test_orc_21_one_who_flees_off_the_table_falls_on_nobody():
    field = Field(giant((36, 1), 180, fleeing=True), north("men", "empire/halberdiers", (36, 40)))
    field.play(MOVEMENT, dice=[6, 6, 1, 3, 3])
    assert field.status("giant") == "gone"
    assert "topples" not in field.log


# --- Trolls


def trolls(at=(36, 30), facing=0, models=2, **details):
    return south("trolls", f"{ARMY}/trolls", at, facing, models=models, files=models, **details)


@pytest.mark.parametrize("unit", [trolls((36, 29)), giant((36, 29))])
def test_bld_1_neither_trolls_nor_a_giant_can_go_in(unit):
    with pytest.raises(Refusal, match="man-sized"):
        at_the_house(unit).play(MOVEMENT, Occupy(unit.id, INDOORS))


@pytest.mark.parametrize(("at", "stop"), [((36, 29), 30), ((10, 47), 48)])
def test_orc_19_psy_26_stupid_trolls_stop_at_a_building_or_the_edge(at, stop):
    field = at_the_house(trolls(at)).play((START, MOVEMENT), dice=[6, 6, 1])
    assert field["trolls"].pose.y == pytest.approx(stop, abs=0.05)


def test_orc_19_psy_26_stupid_trolls_blunder_into_a_fight_with_a_garrison():
    field = at_the_house(trolls((36, 28.5)), garrison(part={"rules": ("immune-to-psychology",)}))
    assert field.play((START, MOVEMENT), dice=[6, 6, 1]).status("trolls") == "engaged"


def test_orc_19_bld_3_vomit_hits_a_garrison_without_a_roll():
    field = storming(trolls(), profile={"a": 0}, part={"rules": ("unbreakable",)})
    assert field.play(COMBAT, dice=[2, 2], answers={"vomit": "2"})["men"].strength == 8


@pytest.mark.parametrize("at", [(36, 34 + 40 / 25.4), (40 / 25.4, 40 / 25.4)])
def test_orc_19_a_troll_gets_up_where_he_fell_with_a_wall_or_a_corner_behind_him(at):
    bows = north("bows", "empire/crossbowmen", (at[0] + 2, at[1] + 8), models=3, files=3)
    field = at_the_house(trolls(at), bows, active=NORTH)
    field.play(SHOOTING, Shoot("bows", "trolls"), dice=[6] * 6 + [4, 1, 1])
    assert (field["trolls"].strength, field["trolls"].pose.at) == (2, at)


# --- Squigs and Hoppers


def hunters(at=(36, 29), facing=0, **details):
    return south("herd", f"{ARMY}/squig-hunters", at, facing, models=5, files=3, **details)


def wild_squigs(field):
    return [unit for unit in field.position.on_table if unit.name.endswith("Wild Squig")]


def test_orc_16_squigs_that_go_wild_indoors_bounce_out_or_are_lost():
    bows = north("bows", "empire/crossbowmen", (36, 42), profile={"bs": 6})
    field = at_the_house(inside(hunters(), HOUSE), bows, active=NORTH)
    bounces = [3, 4, 180, 1, 2, 270, 3, 4, 90]
    field.play(SHOOTING, Shoot("bows", "herd"), dice=[6, 5, 6, *bounces, 1, 1])
    assert (len(wild_squigs(field)), field["herd"].garrison) == (2, True)
    assert 'bounces 3" into the building, and is lost' in field.log


def test_orc_16_the_squigs_of_a_mob_that_flees_off_the_table_stay_unless_they_bounce_off_it():
    field = Field(hunters((36, 1), 180, fleeing=True), north("men", "empire/halberdiers", (36, 40)))
    field.play(MOVEMENT, dice=[6, 6, 3, 3, 3, 4, 0, 3, 4, 180, 3, 4, 45])
    assert (field.status("herd"), len(wild_squigs(field))) == ("gone", 2)


def hopper(at):
    return south("hopper", f"{ARMY}/squig-hoppers", at)


@pytest.mark.parametrize(("dice", "status"), [([2, 3], "gone"), ([4, 5], "ready")])
def test_orc_17_he_clears_a_building_or_dies_on_it_and_never_bites_its_garrison(dice, status):
    field = at_the_house(hopper((36, 27)), garrison()).play(MOVEMENT, Move("hopper", (36, 40)), dice=dice)
    assert (field.status("hopper"), field["men"].strength) == (status, 10)


@pytest.mark.parametrize(("at", "terrain"), [((10, BASE), []), ((36, 34 + BASE), [HOUSE])])
def test_orc_17_he_can_bounce_away_from_an_edge_or_a_wall_that_he_touches(at, terrain):
    field = Field(hopper(at), north("men", "empire/halberdiers", (60, 40)), terrain=terrain)
    assert field.play(MOVEMENT, Move("hopper", (at[0] + 9, at[1] + 9)), dice=[2, 3])["hopper"].on_table


def test_orc_17_one_who_bites_a_model_in_a_corner_bounces_on_from_the_table():
    men = north("men", "empire/halberdiers", (2.5 * BASE, 48 - 2 * BASE), models=10, files=5)
    field = Field(hopper((0.5, 42.9)), men)
    field.play(MOVEMENT, Move("hopper", (0.5, 48)), Move("hopper", (9, 30)), dice=[2, 3, 6, 1, 2, 3])
    assert (field["hopper"].on_table, field["men"].strength) == (True, 9)
