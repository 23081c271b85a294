"""MOV-18 to MOV-22: what a charged unit may do, and in what order it all happens."""

import pytest

from rules.orders import Advance, Charge
from tests.rules.field import BASE, MOVEMENT, NORTH, SOUTH, Field
from tests.rules.movement.drill import ARCHERS, FRONTAGE, about, foe, foot, place, refused

CHARGE = Charge("foot", "foe")
SHOOT, FLEE = {"charge-reaction": "stand-and-shoot"}, {"charge-reaction": "flee"}
MISSES = [1] * 5
FEAR = {"rules": ("fear",)}


def bows(y=16, **details):
    return foe((36, y), entry=ARCHERS, **details)


def on_offer(field):
    return [option.value for option in field.play(MOVEMENT, CHARGE).questions("charge-reaction")[0].options]


def test_mov_18_every_charge_is_declared_before_any_reaction():
    field = Field(foot(), foe(), foot((50, 10), name="second"), foe((50, 16), name="other"))
    field.play(MOVEMENT, CHARGE, Charge("second", "other"))
    assert field.rules == ["MOV-15", "MOV-15", "MOV-19", "MOV-19", "MOV-24", "MOV-24"]


def test_mov_18_chargers_test_then_targets_then_shots_are_fired_then_others_flee():
    field = Field(
        *(foot((10, 10), name="chaser"), foe((10, 17), name="runners")),
        *(foot(part=FEAR), bows()),
        *(foot((60, 10), name="timid"), foe((60, 16), name="horrors", part=FEAR)),
    )
    orders = Charge("chaser", "runners"), CHARGE, Charge("timid", "horrors")
    answers = {"charge-reaction": ["flee", "stand-and-shoot", "hold"]}
    field.play(MOVEMENT, *orders, dice=[1, 1, 1, 1, *MISSES, 6, 6], answers=answers)
    steps = ["PSY-13", "PSY-12", "MOV-20", "COM-24", "MOV-26"]
    assert [rule for rule in field.rules if rule in steps] == steps


def test_mov_18_a_target_out_of_reach_takes_no_fear_test():
    assert "PSY-12" not in Field(foot(part=FEAR), foe((36, 19))).play(MOVEMENT, CHARGE).rules


def test_mov_18_a_target_that_fear_puts_to_flight_does_not_shoot():
    field = Field(foot(models=15, part=FEAR), bows()).play(MOVEMENT, CHARGE, dice=[6, 6, 6, 6], answers=SHOOT)
    assert (field.status("foe"), field.logged("SHO-7")) == ("fleeing", [])


def test_mov_18_a_charger_panicked_by_the_shooting_flees_in_the_compulsory_moves():
    volley = [6, 6, 6, 1, 1, 6, 6, 6]
    field = Field(foot((36, 20)), bows(26)).play(MOVEMENT, CHARGE, dice=[*volley, 6, 6, 2, 3], answers=SHOOT)
    assert (field.status("foot"), field.status("foe")) == ("fleeing", "ready")
    assert field["foot"].centre == about((36, 20 - BASE - 5))


def test_mov_19_the_reactions_are_hold_stand_and_shoot_and_flee():
    assert on_offer(Field(foot(), bows())) == ["hold", "stand-and-shoot", "flee"]
    assert on_offer(Field(foot(), foe())) == ["hold", "flee"]


def test_mov_19_a_fleeing_unit_must_flee():
    field = Field(foot(), foe(facing=0, fleeing=True)).play(MOVEMENT, CHARGE, dice=[4, 4])
    assert not field.questions("charge-reaction")
    assert field["foe"].pose.y == about(24)


def test_mov_19_an_engaged_unit_may_flee_but_not_shoot():
    field = Field(foot(models=4, files=4), bows(), foot((36, 16 + 2 * BASE), 180, name="behind"))
    assert on_offer(field.engage("behind", "foe")) == ["hold", "flee"]


def test_mov_19_a_unit_gives_one_reaction_to_all_its_chargers():
    field = Field(foot((33, 10)), foot((39, 10), name="second"), foe(models=20, files=10))
    assert len(field.play(MOVEMENT, CHARGE, Charge("second", "foe")).questions("charge-reaction")) == 1


def test_mov_20_standing_and_shooting_is_at_minus_one():
    field = Field(foot(), bows()).play(MOVEMENT, CHARGE, dice=[5, 4, 4, 4, 4, 4], answers=SHOOT)
    assert field.logged("SHO-7")[0].need == 5
    assert (field["foot"].strength, field.status("foot")) == (9, "engaged")


def test_mov_20_the_chargers_must_start_more_than_half_their_charge_move_away():
    assert "stand-and-shoot" in on_offer(Field(foot(), bows(14.1)))
    with refused("MOV-20"):
        Field(foot(), bows(14)).play(MOVEMENT, CHARGE, answers=SHOOT)


def test_mov_20_the_chargers_must_be_in_the_shooters_arc():
    assert on_offer(Field(foot(), bows(17, facing=0))) == ["hold", "flee"]


def test_mov_20_chargers_who_start_out_of_range_are_shot_at_the_weapons_maximum():
    field = Field(foot(), foe((36, 17), entry="empire/pistoliers", models=5))
    assert field.play(MOVEMENT, CHARGE, dice=MISSES, answers=SHOOT).logged("SHO-7")[0].need == 6


def test_mov_20_one_volley_is_fired_at_one_of_the_chargers():
    field = Field(foot((33, 10)), foot((39, 10), name="second"), bows())
    answers = SHOOT | {"stand-and-shoot-target": "second"}
    field.play(MOVEMENT, CHARGE, Charge("second", "foe"), dice=[6, 1, 1, 1, 1, 6], answers=answers)
    assert (field["foot"].strength, field["second"].strength) == (10, 9)


def test_mov_20_having_moved_in_its_own_turn_does_not_matter():
    field = Field(foot(), foe((36, 17), entry="empire/crossbowmen"), active=NORTH)
    field.play(MOVEMENT, Advance("foe", 1)).turn_of(SOUTH).play(MOVEMENT, CHARGE, dice=MISSES, answers=SHOOT)
    assert field.logged("SHO-7")[0].need == 5


def test_mov_21_a_unit_flees_directly_away_and_the_charge_fails():
    field = Field(foot(), foe()).play(MOVEMENT, CHARGE, dice=[1, 2], answers=FLEE)
    assert (field.status("foe"), field["foe"].centre) == ("fleeing", about((36, 19 + BASE)))
    assert (field["foe"].pose.facing, field["foot"].pose.y) == about((0, 14))


def test_mov_21_a_unit_that_the_charge_move_still_touches_is_destroyed():
    field = Field(foot(), foe()).play(MOVEMENT, CHARGE, dice=[1, 1], answers=FLEE)
    assert (field.status("foe"), place(field["foot"])) == ("gone", about((36, 18, 0)))


def test_mov_21_the_charger_goes_on_for_its_full_move():
    field = Field(foot(), foe((36, 12))).play(MOVEMENT, CHARGE, dice=[1, 1], answers=FLEE)
    assert field["foot"].pose.y == about(18)


def test_mov_21_the_charger_stops_an_inch_short_of_other_enemies():
    field = Field(foot(), foe((36, 12)), foe((36, 18), name="reserve", models=20))
    field.play(MOVEMENT, CHARGE, dice=[1, 1], answers=FLEE)
    assert (field.status("foe"), field["foot"].pose.y) == ("gone", about(17))


def test_mov_21_a_unit_flees_from_the_nearest_charger():
    field = Field(foot(), foe(), foot((36 - FRONTAGE / 2 - 4, 16 + BASE), 90, name="near"))
    field.play(MOVEMENT, CHARGE, Charge("near", "foe"), dice=[6, 6], answers=FLEE)
    assert field["foe"].centre == about((48, 16 + BASE))


def test_mov_21_a_failed_charge_still_heads_for_a_target_that_has_left_the_table():
    field = Field(foot((30, 38)), foe((36, 44))).play(MOVEMENT, CHARGE, dice=[6, 6], answers=FLEE)
    assert field.status("foe") == "gone"
    assert 5 < field["foot"].pose.facing < 60


def screened():
    """A screen that hides the reserve, and flees clear through it."""
    screen = foe((36, 12), models=9, files=9)
    return Field(foot(), screen, foe((36, 16), name="reserve", entry=ARCHERS, models=20))


def test_mov_22_a_charger_may_redirect_when_its_target_runs_out_of_reach():
    field = Field(foot(), foe(), foe((41, 15), name="other"))
    answers = {"charge-reaction": ["flee", "hold"], "redirect": "other"}
    field.play(MOVEMENT, CHARGE, dice=[6, 6], answers=answers)
    assert [foe.id for foe in field.position.foes_of("foot")] == ["other"]


def test_mov_22_redirecting_is_a_choice():
    field = Field(foot(), foe(), foe((41, 15), name="other")).play(
        MOVEMENT, CHARGE, dice=[6, 6], answers=FLEE
    )
    assert (len(field.questions("redirect")), field.status("foot")) == (1, "ready")


@pytest.mark.parametrize(("other", "dice"), [((41, 13), [1, 1]), ((44, 20), [6, 6]), ((43, 8), [6, 6])])
def test_mov_22_only_if_the_first_is_out_of_reach_and_the_second_in_reach_and_sight(other, dice):
    field = Field(foot(), foe(), foe(other, name="other", models=20))
    assert not field.play(MOVEMENT, CHARGE, dice=dice, answers=FLEE).questions("redirect")


def test_mov_22_a_unit_that_was_in_sight_all_along_may_stand_and_shoot():
    field = Field(foot(), foe(), foe((41, 15), name="other", entry=ARCHERS))
    answers = {"charge-reaction": ["flee", "stand-and-shoot"], "redirect": "other"}
    assert field.play(MOVEMENT, CHARGE, dice=[6, 6, *MISSES], answers=answers).logged("SHO-7")


def test_mov_22_a_unit_that_the_flight_uncovered_cannot_stand_and_shoot():
    answers = {"charge-reaction": ["flee", "stand-and-shoot"], "redirect": "reserve"}
    with refused("MOV-22"):
        screened().play(MOVEMENT, CHARGE, dice=[6, 6], answers=answers)


def test_mov_22_a_charge_is_redirected_only_once():
    field = Field(foot(), foe(), foe((41, 15), name="second"), foe((31, 15), name="third"))
    field.play(MOVEMENT, CHARGE, dice=[6] * 4, answers=FLEE | {"redirect": "second"})
    assert (len(field.questions("redirect")), field.status("foot")) == (1, "ready")


def test_mov_18_an_engaged_target_that_panics_flees_and_is_pursued_before_the_charger_moves():
    field = Field(foot(), foe(facing=0), foot((36, 16), 180, name="anvil", won_last_round=True)).engage(
        "anvil", "foe"
    )
    field.play(MOVEMENT, CHARGE, dice=[6, 6, 6, 6, 1, 1])
    steps = ["PSY-6", "COM-24", "COM-30", "MOV-26"]
    assert [rule for rule in field.rules if rule in steps] == steps


def test_mov_19_an_engaged_unit_that_flees_is_pursued_by_those_who_won_the_last_round():
    anvil = foot((36, 16), 180, name="anvil", won_last_round=True)
    field = Field(foot((36, 2)), foe(facing=0), anvil).engage("anvil", "foe")
    assert field.play(MOVEMENT, CHARGE, dice=[1, 1, 1, 2], answers=FLEE).status("foe") == "gone"
