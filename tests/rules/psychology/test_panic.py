"""PSY-3 to PSY-11: panic."""

import pytest

from rules.names import Face
from rules.orders import Charge, Shoot
from tests.rules.combat.melee import (
    ESCAPE,
    FAIL,
    MIDDLE,
    PASS,
    STANDARD,
    beaten,
    blue,
    blue_flankers,
    blue_hero,
    blue_in_rear,
    fight,
    ld_tests,
    red,
    red_flankers,
    red_hero,
    runs,
    shift,
    wounds,
)
from tests.rules.field import (
    BASE,
    COMBAT,
    MOVEMENT,
    NORTH,
    SHOOTING,
    START,
    Field,
    south,
)

WIDTH = 5 * BASE


def runners(unit_id="runners", gap=2, **details):
    """Fleeing, this far east of blue."""
    return blue(unit_id, (36 + WIDTH + gap, 24), fleeing=True, **details)


def friends(gap=6, **details):
    """This far east of red."""
    return red("friends", (36 + WIDTH + gap, 24), **details)


def panics(played):
    return [(rule, unit) for rule, unit, _ in ld_tests(played) if rule.startswith("PSY")]


def test_psy_3_an_engaged_unit_tests_too():
    assert panics(fight(blue(), red(), runners()).play(START, dice=PASS)) == [("PSY-4", "blue")]


def test_psy_3_two_charges_in_the_flank_and_rear_are_one_cause():
    field = fight(blue(), red(), blue_flankers(gap=4), blue_in_rear(gap=6))
    played = field.play(MOVEMENT, Charge("ambush", "red"), Charge("flankers", "red"), dice=PASS)
    assert panics(played) == [("PSY-6", "red")]


def test_psy_3_different_causes_in_one_phase_are_tested_apart():
    general = red_hero(at=MIDDLE, entry="empire/general", w=5)
    played = fight(blue(a=2), general, friends()).play(COMBAT, dice=wounds(5, of=6) + PASS * 2)
    assert panics(played) == [("PSY-5", "friends"), ("PSY-8", "friends")]


@pytest.mark.parametrize(("gap", "tests"), [(4, 1), (4.1, 0)])
def test_psy_4_fleeing_friends_within_four_inches_cause_a_test(gap, tests):
    assert (
        panics(Field(blue(), runners(gap=gap)).play(START, dice=PASS * tests)) == [("PSY-4", "blue")] * tests
    )


@pytest.mark.parametrize(("models", "tests"), [(10, 1), (11, 0)])
def test_psy_4_unless_the_unit_outnumbers_them_all_put_together(models, tests):
    field = Field(blue(models=models), runners(), runners("more", gap=-2 * WIDTH - 2))
    assert len(panics(field.play(START, dice=PASS * tests))) == tests


def test_psy_4_only_at_the_start_of_its_own_turn():
    assert panics(Field(blue(), runners(), active=NORTH).play(START)) == []


def test_psy_4_fleeing_enemies_cause_none():
    assert panics(Field(blue(), red(at=(36, 26), fleeing=True)).play(START)) == []


def test_psy_4_a_unit_that_fails_does_not_spread_it_further_that_turn():
    field = Field(blue(), runners(), blue("next", (36 - WIDTH - 2, 24)))
    assert panics(field.play(START, dice=FAIL)) == [("PSY-4", "blue")]


@pytest.mark.parametrize(("gap", "tests"), [(12, 1), (12.1, 0)])
def test_psy_5_friends_who_break_within_twelve_inches_cause_a_test(gap, tests):
    played = beaten(red(), friends(gap, models=30)).play(COMBAT, dice=FAIL + PASS * tests + ESCAPE)
    assert panics(played) == [("PSY-5", "friends")] * tests


def test_psy_5_so_do_friends_wiped_out():
    played = fight(blue(a=1), red(), friends()).play(COMBAT, dice=wounds(5, of=5) + PASS)
    assert panics(played) == [("PSY-5", "friends")]


def test_psy_5_so_does_a_regiment_slain_around_a_character_who_lives():
    field = fight(blue(a=1), red(models=4), red_hero(), friends()).join("villain", "red")
    assert panics(field.play(COMBAT, dice=wounds(4, of=5) + PASS * 2)) == [("PSY-5", "friends")]


@pytest.mark.parametrize(("w", "tests"), [(4, 0), (5, 1)])
def test_psy_5_a_single_models_death_counts_only_if_it_has_five_wounds(w, tests):
    field = fight(blue(a=2), red_hero(at=MIDDLE, w=w), friends())
    assert len(panics(field.play(COMBAT, dice=wounds(5, of=6) + PASS * tests))) == tests


def test_psy_5_a_single_model_that_breaks_always_counts():
    played = beaten(red_hero(at=MIDDLE), friends()).play(COMBAT, dice=FAIL + PASS + ESCAPE)
    assert panics(played) == [("PSY-5", "friends")]


def test_psy_5_one_test_covers_every_unit_that_breaks():
    field = beaten(red(), red_flankers(models=4), friends(4)).engage("raiders", "blue", Face.LEFT)
    played = field.play(COMBAT, dice=FAIL * 2 + PASS + runs(6) * 2 + runs(2))
    assert panics(played) == [("PSY-5", "friends")]


def test_psy_5_a_unit_that_has_just_taken_a_break_test_is_excused():
    field = beaten(red(), red_flankers(models=4)).engage("raiders", "blue", Face.LEFT)
    assert panics(field.play(COMBAT, dice=FAIL + PASS + runs(6))) == []


@pytest.mark.parametrize("charger", [blue_flankers("late", gap=4), blue_in_rear("late", gap=4)])
def test_psy_6_an_engaged_unit_tests_when_charged_in_the_flank_or_rear(charger):
    played = fight(blue(), red(), charger).play(MOVEMENT, Charge("late", "red"), dice=PASS)
    assert panics(played) == [("PSY-6", "red")]


@pytest.mark.parametrize(
    "charger", [blue_flankers(gap=4, models=4), blue_flankers(gap=9)], ids=["few", "far"]
)
def test_psy_6_not_by_four_models_nor_from_out_of_reach(charger):
    assert panics(fight(blue(), red(), charger).play(MOVEMENT, Charge("flankers", "red"))) == []


def test_psy_6_nor_if_it_was_not_engaged():
    assert panics(Field(red(), blue_flankers(gap=4)).play(MOVEMENT, Charge("flankers", "red"))) == []


def test_psy_6_nor_in_its_front():
    field = fight(blue_in_rear(), red(), blue(at=(36, 20)), face=Face.REAR)
    assert panics(field.play(MOVEMENT, Charge("blue", "red"))) == []


@pytest.mark.parametrize(("gap", "models", "tests"), [(3.9, 5, 1), (4.1, 5, 0), (3.9, 6, 0)])
def test_psy_7_friends_run_down_within_four_inches_cause_a_test_unless_outnumbered(gap, models, tests):
    field = Field(blue(at=(36, 22)), red(), red("friends", (36 + WIDTH + gap, 26), models=models))
    dice = runs(2) + PASS * tests
    played = field.play(MOVEMENT, Charge("blue", "red"), dice=dice, answers={"charge-reaction": "flee"})
    assert (played.status("red"), panics(played)) == ("gone", [("PSY-7", "friends")] * tests)


def generals_last_stand(**details):
    general = red_hero(at=MIDDLE, entry="empire/general")
    return fight(blue(**details), general, red("left", (6, 36)), red("right", (66, 36)))


def test_psy_8_the_whole_army_tests_when_its_general_is_slain_and_on_its_own_leadership():
    played = generals_last_stand(a=1).play(COMBAT, dice=wounds(3, of=3) + PASS * 2)
    assert ld_tests(played) == [("PSY-8", "left", 7), ("PSY-8", "right", 7)]


def test_psy_8_it_tests_only_in_that_phase():
    field = generals_last_stand(a=1).play(COMBAT, dice=wounds(3, of=3) + PASS * 2)
    assert panics(field.play((START, COMBAT))) == []


def test_psy_8_a_general_who_is_run_down_is_slain():
    played = generals_last_stand(options=[STANDARD]).play(COMBAT, dice=FAIL + runs(2) + runs(6) + PASS * 2)
    assert panics(played) == [("PSY-8", "left"), ("PSY-8", "right")]


def test_psy_8_one_who_flees_off_the_table_is_not():
    field = Field(blue_hero(at=(36, 2), entry="empire/general", fleeing=True), blue())
    played = field.play(MOVEMENT, dice=FAIL + runs(6))
    assert (played.status("hero"), panics(played)) == ("gone", [])


def bows(unit_id="bows", at=(36, 14)):
    return south(unit_id, "empire/archers", at, models=5, files=5)


@pytest.mark.parametrize(("models", "tests"), [(8, 1), (9, 0)])
def test_psy_9_losing_a_quarter_to_shooting_causes_a_test(models, tests):
    played = Field(bows(), red(models=models)).play(
        SHOOTING, Shoot("bows", "red"), dice=wounds(2, of=5) + PASS * tests
    )
    assert panics(played) == [("PSY-9", "red")] * tests


def test_psy_9_the_phases_losses_add_up_to_one_test_at_its_end():
    field = Field(bows(), bows("more", (41, 14)), red(models=8))
    played = field.play(SHOOTING, Shoot("bows", "red"), Shoot("more", "red"), dice=wounds(1, of=5) * 2 + PASS)
    assert panics(played) == [("PSY-9", "red")]


def test_psy_9_losses_in_combat_do_not_count():
    assert panics(fight(blue(a=1), red()).play(COMBAT, dice=wounds(3, of=5) + PASS)) == []


def test_psy_9_chargers_test_at_once_for_standing_fire_and_never_arrive():
    field = Field(bows(at=(36, 18)), red(), active=NORTH)
    dice = wounds(2, of=5) + FAIL + runs(6)
    played = field.play(
        MOVEMENT, Charge("red", "bows"), dice=dice, answers={"charge-reaction": "stand-and-shoot"}
    )
    assert (panics(played), played.status("red"), played.status("bows")) == (
        [("PSY-9", "red")],
        "fleeing",
        "ready",
    )


def test_psy_10_a_unit_that_panics_at_the_start_of_its_turn_waits_for_the_compulsory_moves():
    played = Field(blue(), runners()).play(START, dice=FAIL)
    assert (played.status("blue"), shift(played, blue())) == ("fleeing", (0, 0))


def test_psy_10_it_has_no_chance_to_rally_and_runs_from_the_nearest_enemy():
    field = Field(blue(), runners(), red(at=(36, 10), facing=0), red("far", (10, 24)))
    played = field.play((START, MOVEMENT), dice=FAIL + PASS + runs(6))
    assert ld_tests(played) == [("PSY-4", "blue", 7), ("MOV-28", "runners", 7)]
    assert shift(played, blue()) == (0, 6)


def test_psy_10_after_shooting_it_runs_at_once_from_the_shooters_though_another_enemy_is_nearer():
    field = Field(bows(), red(), blue(at=(30, 24 + BASE / 2), facing=90))
    played = field.play(SHOOTING, Shoot("bows", "red"), dice=wounds(2, of=5) + FAIL + runs(6))
    assert shift(played, red()) == (0, 6)


def test_psy_11_enemies_who_won_the_last_round_pursue_a_unit_that_panics():
    field = fight(blue(won_last_round=True), red(), blue_flankers(gap=6))
    played = field.play(MOVEMENT, Charge("flankers", "red"), dice=FAIL + runs(4) + runs(5))
    assert played.status("red") == "gone"


def test_psy_11_a_winner_that_panics_at_a_rout_nearby_is_not_pursued_by_those_it_beat():
    others = red("winners", (46, 24), options=[STANDARD]), blue("losers", (46, 24))
    field = beaten(red(), *others).engage("winners", "losers")
    played = field.play(COMBAT, dice=FAIL + PASS + FAIL + runs(6) * 3)
    assert (played.status("winners"), played.status("losers")) == ("fleeing", "ready")
    assert shift(played, others[1]) == (0, 0)


def test_psy_11_others_do_not_and_its_flight_alarms_nobody():
    field = fight(blue(), red(), blue_flankers(gap=6), red("friends", (26, 24)))
    played = field.play((MOVEMENT, COMBAT), Charge("flankers", "red"), dice=FAIL + runs(12))
    assert (played.status("red"), shift(played, blue())) == ("fleeing", (0, 0))
    assert panics(played) == [("PSY-6", "red")]


def test_psy_11_a_unit_that_panics_keeps_its_standard():
    field = fight(blue(won_last_round=True), red(options=[STANDARD]), blue_flankers(gap=6))
    played = field.play(MOVEMENT, Charge("flankers", "red"), dice=FAIL + runs(12) + runs(2))
    assert played["blue"].trophies == ()
    assert "standard" in [model.duty for model in played["red"].models]
