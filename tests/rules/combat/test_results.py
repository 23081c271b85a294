"""COM-11 to COM-17: the combat result."""

import pytest

from rules.names import Face
from rules.orders import Charge
from tests.rules.combat.melee import (
    PASS,
    STANDARD,
    beaten,
    blue,
    blue_flankers,
    blue_hero,
    blue_in_rear,
    fight,
    flanked,
    ld_tests,
    misses,
    red,
    red_flankers,
    scores,
    wounds,
)
from tests.rules.field import (
    BASE,
    COMBAT,
    MOVEMENT,
    Field,
    patch,
)


def test_com_11_the_side_that_dealt_more_wounds_wins_by_the_difference():
    field = fight(blue(models=7, a=1), red(models=7, a=1))
    played = field.play(COMBAT, dice=wounds(3, of=5) + wounds(1, of=2) + PASS)
    assert scores(played) == (3, 1)
    assert ld_tests(played) == [("COM-18", "red", 7 - 2)]


def test_com_11_a_saved_wound_scores_nothing_and_a_draw_brings_no_test():
    played = fight(blue(a=1), red(options=["shield"])).play(COMBAT, dice=[*wounds(1, of=5), 6])
    assert (scores(played), ld_tests(played)) == ((0, 0), [])
    assert played.status("red") == "engaged"


def test_com_11_wounds_that_slay_nobody_still_score():
    assert scores(fight(blue(a=1), red(w=3)).play(COMBAT, dice=wounds(2, of=5) + PASS)) == (2, 0)


def test_com_11_wounds_beyond_what_the_victims_had_do_not_count():
    assert scores(fight(blue(a=2), red()).play(COMBAT, dice=wounds(8, of=10))) == (5, 0)


def test_com_11_a_side_that_is_wiped_out_loses_whatever_it_scored():
    field = fight(blue(models=1, a=3), red(models=1, a=1, w=4))
    played = field.play(COMBAT, dice=wounds(3, of=3) + wounds(1, of=1))
    assert (scores(played), ld_tests(played), played.status("red")) == ((3, 1), [], "ready")


@pytest.mark.parametrize(
    ("models", "files", "bonus"),
    [(5, 5, 0), (8, 5, 0), (9, 5, 1), (8, 4, 1), (15, 5, 2), (20, 5, 3), (30, 5, 3), (12, 3, 0), (14, 10, 1)],
)
def test_com_12_each_rank_of_four_behind_the_first_scores_up_to_three(models, files, bonus):
    played = fight(blue(models=models, files=files), red()).play(COMBAT, dice=PASS if bonus else [])
    assert scores(played) == (bonus, 0)


def test_com_12_ranks_count_as_at_the_start_of_the_round():
    field = fight(blue(a=1), red(models=10))
    assert scores(field.play(COMBAT, dice=wounds(2, of=5) + PASS)) == (2, 1)
    assert scores(field.play(COMBAT, dice=misses(5))) == (0, 0)


def test_com_12_only_a_sides_best_unit_counts():
    field = flanked(blue(models=10), red(), blue_flankers(models=15))
    assert scores(field.play(COMBAT, dice=PASS)) == (2 + 1, 0)


def test_com_12_a_joined_character_fills_a_place_in_the_ranks():
    field = fight(blue(models=8), red(), blue_hero()).join("hero", "blue")
    assert scores(field.play(COMBAT, dice=PASS)) == (1, 0)


def charge_on_three_ranks(charger, dice):
    return Field(charger, red(models=15)).play((MOVEMENT, COMBAT), Charge(charger.id, "red"), dice=dice)


def test_com_13_a_charge_in_the_flank_takes_away_the_rank_bonus():
    assert scores(charge_on_three_ranks(blue_flankers(gap=4), PASS)) == (1, 0)


def test_com_13_so_does_a_charge_in_the_rear():
    assert scores(charge_on_three_ranks(blue_in_rear(ranks=3, gap=4), PASS)) == (2, 0)


def test_com_13_but_not_one_by_four_models():
    assert scores(charge_on_three_ranks(blue_flankers(gap=4, models=4), PASS)) == (0, 2)


@pytest.mark.parametrize(("wounds", "result"), [(5, (1, 0)), (4, (0, 2))])
def test_com_13_a_monster_of_five_wounds_counts_as_five_models(wounds, result):
    monster = blue("monster", (42, 25), 270, models=1, w=wounds)
    assert scores(charge_on_three_ranks(monster, PASS)) == result


def test_com_13_the_bonus_stays_lost_once_the_flankers_are_gone():
    field = fight(blue(), red(models=15, a=2), blue_flankers(gap=4))
    field.play(MOVEMENT, Charge("flankers", "red"), dice=PASS)
    field.play(COMBAT, dice=[*misses(8), *wounds(5, of=6), *PASS], answers={"blows": [((0, 2),)]})
    assert field.status("flankers") == "gone"
    assert scores(field.play(COMBAT, dice=misses(10))) == (0, 0)


def test_com_13_the_bonus_is_back_for_the_next_combat():
    field = Field(blue_flankers(gap=4), red(models=15, a=2), blue(at=(36, 18)))
    field.play((MOVEMENT, COMBAT), Charge("flankers", "red"), dice=wounds(5, of=6) + PASS)
    field.play((MOVEMENT, COMBAT), Charge("blue", "red"), dice=misses(10) + PASS)
    assert scores(field) == (0, 2)


def test_com_14_standards_score_one_however_many_there_are():
    field = flanked(blue(options=[STANDARD]), red(), blue_flankers(models=4, options=[STANDARD]))
    assert scores(field.play(COMBAT, dice=PASS)) == (1, 0)


def test_com_14_the_battle_standard_scores_another():
    field = beaten(red(), blue_hero(entry="empire/battle-standard")).join("hero", "blue")
    assert scores(field.play(COMBAT, dice=PASS)) == (2, 0)


def test_com_14_a_slain_bearer_scores_nothing():
    field = fight(blue(a=1), red(options=[STANDARD]))
    assert scores(field.play(COMBAT, dice=wounds(4, of=5) + PASS)) == (4, 0)


def test_com_14_nor_does_one_who_is_in_neither_a_front_nor_a_fighting_rank():
    field = fight(blue(files=1, options=[STANDARD]), red(options=[STANDARD]))
    assert scores(field.play(COMBAT, dice=PASS)) == (0, 1)


@pytest.mark.parametrize(("crest", "result"), [((36, 30), (0, 1)), ((36, 18), (1, 0)), ((36, 24.2), (0, 0))])
def test_com_15_high_ground_goes_to_the_side_nearer_the_crest_by_over_half_an_inch(crest, result):
    field = fight(blue(), red(), terrain=[patch("hill", 26, 14, 46, 34, crest)])
    assert scores(field.play(COMBAT, dice=PASS if any(result) else [])) == result


def test_com_15_any_part_of_a_hill_is_above_the_flat():
    field = fight(blue(), red(), terrain=[patch("hill", 26, 24, 46, 34)])
    assert scores(field.play(COMBAT, dice=PASS)) == (0, 1)


def test_com_15_only_models_in_contact_count():
    field = fight(blue(), red(models=8), terrain=[patch("hill", 26, 24 + BASE, 46, 34)])
    assert scores(field.play(COMBAT)) == (0, 0)


def test_com_16_flank_and_rear_bonuses_add_together():
    field = flanked(blue(), red(), blue_flankers(), blue_in_rear())
    assert scores(field.engage("ambush", "red", Face.REAR, rounds=0).play(COMBAT, dice=PASS)) == (1 + 2, 0)


def test_com_16_two_flanks_count_once():
    field = flanked(blue(), red(), blue_flankers(), blue("others", (36 - 2.5 * BASE, 24 + 2.5 * BASE), 90))
    assert scores(field.engage("others", "red", Face.RIGHT).play(COMBAT, dice=PASS)) == (1, 0)


def test_com_16_five_models_must_be_left_after_the_blows():
    field = fight(blue_flankers(), red(a=1), face=Face.LEFT)
    assert scores(field.play(COMBAT, dice=wounds(1, of=1) + PASS)) == (0, 1)


def test_com_16_with_one_flank_attack_each_neither_side_scores():
    field = flanked(blue(), red(), blue_flankers(), red_flankers()).engage("raiders", "blue", Face.LEFT)
    assert scores(field.play(COMBAT)) == (0, 0)


def test_com_16_the_side_with_more_flank_attacks_scores():
    others = blue("others", (36 - 2.5 * BASE, 24 + 2.5 * BASE), 90)
    field = flanked(blue(), red(), blue_flankers(), red_flankers(), others)
    field.engage("raiders", "blue", Face.LEFT).engage("others", "red", Face.RIGHT)
    assert scores(field.play(COMBAT, dice=PASS * 2)) == (1, 0)


def two_rounds_from_the_rear(defender, ranks, second_test):
    field = fight(blue_in_rear(ranks=ranks), defender, face=Face.REAR, charging=True)
    return [scores(field.play(COMBAT, dice=dice))[0] for dice in (PASS, second_test)]


def test_com_17_a_single_rank_all_in_contact_gives_the_rear_bonus_for_one_round():
    assert two_rounds_from_the_rear(red(), 1, []) == [2, 0]


def test_com_17_a_rank_too_wide_to_be_all_in_contact_goes_on_giving_it():
    assert two_rounds_from_the_rear(red(models=9, files=9), 1, PASS) == [2, 2]


def test_com_17_so_do_two_ranks():
    assert two_rounds_from_the_rear(red(models=8), 2, PASS) == [2, 2]
