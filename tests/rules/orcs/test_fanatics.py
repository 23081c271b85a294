"""Fanatics: their release, their moves, and what they are worth."""

import pytest
from msgspec.structs import replace

from games.rosters.sheets import particulars
from rules import referee
from rules.analysis.advice.cards import card
from rules.analysis.standing_orders import BY_POST, StandingOrders, answer_by
from rules.analysis.story.deeds import Story
from rules.analysis.story.summary import rolls
from rules.armies.orcs.hoppers import hop
from rules.battle import Battle, queued, without_dice
from rules.chapters.movement.moves import plan_move
from rules.chapters.movement.overlaps import overlapping_bases
from rules.chapters.movement.travel import PlannedMove, hazards, travel
from rules.chapters.sight import Sight
from rules.chapters.victory.final_reveal import show_everything
from rules.chapters.victory.points import is_lost, tally
from rules.engine.paths import MoveReason, Path
from rules.engine.views import see
from rules.geometry.shapes import overlaps
from rules.model.formations.layout import about_centre
from rules.model.secrets import Hidden, Secrets
from rules.orders import Advance, Charge, Done, Move, Shoot
from rules.refusal import Refusal
from rules.rosters.roster import RosterUnit
from tests.rules.field import (
    MOVEMENT,
    NORTH,
    SHOOTING,
    SOUTH,
    START,
    Field,
    ScriptedDice,
    north,
    patch,
    south,
)

FANATIC = "orcs-and-goblins/fanatics"


def mob(at=(36, 30), **state):
    return north("mob", "orcs-and-goblins/night-goblins", at, models=20, files=5, **state)


def foot(at=(36, 19), models=20):
    return south("foot", "empire/halberdiers", at, models=models, files=5)


def horse():
    return south("horse", "empire/knights-panther", (36, 19), models=5, files=5)


def loose(at, key="loon"):
    return north(key, FANATIC, at, parent="mob", cost=0)


def hiding(number, *units, **details):
    field = Field(*units, **details)
    hidden = tuple(Hidden(north(f"loon-{n}", FANATIC, attached_to="mob"), "mob") for n in range(number))
    field.position = replace(field.position, secrets={NORTH: Secrets(hidden=hidden)})
    return field


def test_orc_13_a_move_halts_at_eight_inches_and_a_double_does_not_kill():
    field = hiding(1, mob(), foot()).play(MOVEMENT, Advance("foot", 4), dice=[2, 2])
    assert field["foot"].distance_to(field["mob"]) == pytest.approx(8, abs=0.1)
    assert field["loon-0"].on_table
    assert not field.position.secrets_of(NORTH).hidden


def test_orc_13_a_charger_takes_his_hits_and_must_go_on():
    field = hiding(1, mob(), horse())
    field.play(MOVEMENT, Charge("horse", "mob"), dice=[6, 6, 2, 6, 1])
    assert field["horse"].strength == 4  # with no armour save
    assert field.status("horse") == "engaged"


def test_orc_14_a_charger_who_loses_a_quarter_panics_at_once():
    field = hiding(1, mob(), horse())
    field.play(MOVEMENT, Charge("horse", "mob"), dice=[4, 4, 2, 6, 6, 6, 6, 1, 1])
    assert field.status("horse") == "fleeing"
    assert field.status("mob") == "ready"


def test_orc_13_his_player_points_the_way_and_the_mob_is_unharmed():
    field = hiding(1, mob(), foot())
    field.play(MOVEMENT, Advance("foot", 4), Move("loon-0", (60, 31)), dice=[3, 4])
    assert field["loon-0"].centre == pytest.approx((45.4, 31), abs=0.1)
    assert field["mob"].strength == 20


def test_orc_13_by_default_three_miss_each_other():
    field = hiding(3, mob(), foot()).play(MOVEMENT, Advance("foot", 4), dice=[2, 3] * 3)
    assert all(field[f"loon-{n}"].on_table for n in range(3))


def test_orc_13_standing_orders_can_take_the_default():
    field = hiding(1, mob(), foot()).play(MOVEMENT, Advance("foot", 4), dice=[2, 3])
    view = see(field.position, field.questions("direction")[0], NORTH)
    assert answer_by(StandingOrders(army=BY_POST), view) == Done()


def test_orc_13_one_who_ends_in_a_unit_goes_to_its_edge():
    field = hiding(1, mob(), foot()).play(MOVEMENT, Advance("foot", 4), dice=[4, 5, 1, 1])
    assert field["loon-0"].distance_to(field["foot"]) < 0.15


def test_orc_13_the_mobs_own_move_releases_them():
    field = hiding(1, mob(), foot(), active=NORTH).play(MOVEMENT, Advance("mob", 4), dice=[2, 3])
    assert field["foot"].distance_to(field["mob"]) == pytest.approx(8, abs=0.1)
    assert field["loon-0"].on_table


def test_orc_13_an_enemy_who_is_already_near_releases_them():
    assert hiding(1, mob(), foot((36, 23))).play(START, dice=[1, 2])["loon-0"].on_table


def test_orc_13_a_fleeing_mob_keeps_them_in():
    field = hiding(1, mob(fleeing=True), foot()).play(MOVEMENT, Advance("foot", 4))
    assert field.position.secrets_of(NORTH).hidden


def test_orc_13_a_preview_warns_whether_or_not_there_are_any():
    for number in (0, 3):
        position = hiding(number, mob(), foot(), measuring=True).position
        near, far = (plan_move(position, position.units["foot"], Move("foot", (36, y))) for y in (23, 21))
        assert ["may hide Fanatics" in text for _, text in hazards(position, near)] == [True]
        assert not hazards(position, far)


def test_itm_109_mushrooms_double_the_first_hits_only():
    boss = north("boss", "orcs-and-goblins/night-goblin-big-boss", (50, 40))
    behind = south("behind", "empire/halberdiers", (36, 18.5), models=20, files=10)
    field = hiding(1, mob(), foot((36, 23)), behind, boss).join("boss", "mob")
    field.carries("boss", "mad-cap-mushrooms").play(START, dice=[6, 6, 1, 1, 6, 6, 1, 6])
    assert (field["foot"].strength, field["behind"].strength) == (18, 19)


def test_orc_14_a_unit_that_walks_on_to_him_is_hit_once_and_he_is_put_behind():
    field = Field(mob((10, 40)), foot(), loose((36, 21)))
    field.play(MOVEMENT, Advance("foot", 4), Advance("foot", 2), dice=[2, 6, 6])
    assert field["foot"].strength == 18
    assert field["loon"].centre[1] < field["foot"].centre[1]
    assert field["loon"].distance_to(field["foot"]) == pytest.approx(1, abs=0.05)


def test_orc_14_he_hits_his_own_side():
    field = Field(mob(), loose((36, 27)), active=NORTH).play(MOVEMENT, dice=[4, 5, 0, 1, 6])
    assert field["mob"].strength == 19


@pytest.mark.parametrize(
    ("dice", "terrain"),
    [
        ([3, 3], []),
        ([6, 5, 180], []),
        *(([1, 3, 0], [patch(kind, 30, 12, 40, 13)]) for kind in ("wood", "wall", "stream")),
    ],
)
def test_orc_14_a_double_the_edge_or_terrain_kills_him(dice, terrain):
    field = Field(mob(), loose((36, 10)), terrain=terrain, active=NORTH).play(MOVEMENT, dice=dice)
    assert field.status("loon") == "gone"


def test_orc_14_two_who_meet_both_die():
    field = Field(mob(), loose((36, 10)), loose((36, 13), "other"), active=NORTH)
    field.play(MOVEMENT, dice=[2, 3, 0])
    assert field.status("loon") == field.status("other") == "gone"


def test_orc_14_he_cannot_be_charged_and_stops_no_march_nor_sight():
    field = Field(mob((36, 40)), foot(), loose((40, 21)))
    with pytest.raises(Refusal, match="cannot be charged"):
        Field(mob((36, 28)), horse(), loose((36, 22))).play(MOVEMENT, Charge("horse", "loon"))
    assert field.play(MOVEMENT, Advance("foot", 8))["foot"].this_turn.marched
    lone = south("lone", "empire/general", (36, 20))
    position = Field(mob(), lone, loose((36, 21))).position
    assert Sight(position, lone, position.units["mob"]).exists()


def test_orc_14_he_can_be_shot():
    bows = south("bows", "empire/crossbowmen", (36, 14), models=5, files=5)
    field = Field(mob((10, 40)), bows, loose((36, 21)))
    field.play(SHOOTING, Shoot("bows", "loon"), dice=[6, 1, 1, 1, 1, 6])
    assert field.status("loon") == "gone"


def test_orc_14_the_mob_scores_only_with_its_fanatics_and_includes_their_price():
    assert not is_lost(Field(mob(fleeing=True), loose((5, 5))).position, "mob")
    battle = without_dice(hiding(3, mob(fleeing=True)).position)
    show_everything(battle)
    assert battle.unit("mob").cost == mob().cost + 90
    assert [(award.side, award.points) for award in tally(battle.position)] == [(SOUTH, 1)]


@pytest.mark.parametrize("reason", [MoveReason.MAGIC, MoveReason.LANDING])
def test_orc_13_magic_or_a_landing_sends_them_out_at_random(reason):
    battle = Battle(hiding(1, mob(), foot()).position, ScriptedDice([90, 3, 4]), lambda *_: None)
    travel(battle, PlannedMove(foot((36, 25)), Path.ending(foot((36, 25))), lambda: None), reason)
    assert battle.unit("loon-0").centre[0] == pytest.approx(45.4, abs=0.1)


def test_orc_13_a_charger_may_be_wiped_out():
    field = hiding(1, mob(), horse()).play(MOVEMENT, Charge("horse", "mob"), dice=[4, 5, 5, *[6] * 5])
    assert (field.status("horse"), field.status("mob")) == ("gone", "ready")


def test_orc_14_a_flyer_is_hit_only_if_it_lands_on_him():
    def flight_to(y, dice):
        flyer = south("flyer", "empire/general", (36, 10), part={"rules": ("flies",)})
        return Field(mob((10, 40)), flyer, loose((36, 20))).play(MOVEMENT, Move("flyer", (36, y)), dice=dice)

    assert not flight_to(26, []).logged("ORC-14")
    assert flight_to(20.4, [1, 1]).logged("ORC-14")


def test_orc_14_a_unit_that_flees_over_him_is_hit_and_runs_on():
    runners = replace(foot(), fleeing=True)
    field = Field(mob((10, 40)), runners, loose((36, 14))).play(MOVEMENT, dice=[6, 6, 4, 4, 1, 6])
    assert field["foot"].strength == 19
    assert field["foot"].centre[1] < 10


def army_list(field):
    battle = without_dice(field.position)
    show_everything(battle)
    story = Story(field.position, [], battle.position, {})
    return [(roll.heading, roll.unit.cost, roll.kills, roll.fate) for roll in rolls(story)[NORTH]]


def test_orc_13_a_report_lists_those_who_never_came_out_at_their_own_price():
    assert army_list(hiding(2, mob(), foot())) == [
        ("20 Night Goblins", 50, 0, ""),
        ("Fanatic", 30, 0, ""),
        ("Second Fanatic", 30, 0, ""),
    ]
    assert army_list(hiding(1, mob(fleeing=True), foot()))[1] == ("Fanatic", 30, 0, "run down")


def test_orc_14_a_report_lists_a_loose_one_with_his_kills():
    field = hiding(1, mob(), foot()).play(MOVEMENT, Advance("foot", 4), dice=[4, 5, 2, 6, 6])
    assert army_list(field) == [("20 Night Goblins", 50, 0, ""), ("Fanatic", 30, 2, "")]


def test_orc_13_a_public_list_has_none_who_is_still_hidden():
    public = see(hiding(2, mob(), foot()).position, None, None).position
    assert [roll.heading for roll in rolls(Story(public, [], public, {}))[NORTH]] == ["20 Night Goblins"]


def test_orc_14_his_card_and_his_army_sheet_show_his_weapon_and_explain_his_profile():
    shown = card(see(Field(mob(), loose((10, 10))).position, None, SOUTH), "loon")
    assert [note.text for note in shown.lines[0].equipment] == ["ball and chain (no save)"]
    assert shown.caveat.startswith('His M and A are rolled: he moves 2D6", and deals D6 hits')
    assert particulars(RosterUnit("loon", FANATIC)).equipment == ["ball and chain (no save)"]


def test_he_makes_way_before_a_question_in_the_middle_of_a_step():
    hopper = south("hopper", "orcs-and-goblins/squig-hoppers", (36, 20))
    fanatic = about_centre(loose((36, 20)), (hopper.outline.east + 0.45, hopper.centre[1]), 0)
    field = Field(hopper, fanatic, mob((56, 40)))
    assert not overlaps(hopper.outline, fanatic.outline)
    start = replace(field.position, agenda=(queued(hop, "hopper"),))
    state = referee.begin(start, ScriptedDice([])).state
    assert state.question.kind == "direction"
    assert overlaps(state.position.units["hopper"].outline, fanatic.outline)
    assert list(overlapping_bases(start, state.position)) == []
    after = referee.answer(state, SOUTH, Move("hopper", (36, 40)), ScriptedDice([2, 3]))
    assert after.state.position.units["hopper"].centre[1] == pytest.approx(hopper.centre[1] + 5)
