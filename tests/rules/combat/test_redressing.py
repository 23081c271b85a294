"""COM-34 to COM-37: widening, lapping round, and staying in contact."""

import pytest

from rules.battle import without_dice
from rules.chapters.sequence.battle import after_step
from rules.model.position import Step
from rules.names import Face
from rules.orders import Charge
from rules.refusal import Refusal
from tests.rules.combat.melee import (
    FAIL,
    MIDDLE,
    PASS,
    beaten,
    blows,
    blue,
    blue_flankers,
    blue_in_rear,
    fight,
    ld_tests,
    misses,
    red,
    runs,
    scores,
    shift,
    wounds,
)
from tests.rules.field import (
    BASE,
    COMBAT,
    MOVEMENT,
    NORTH,
    SOUTH,
    patch,
)

WIDEN, LAP = {"redress": "widen"}, {"redress": "lap-round"}


def lapping(played):
    return [played["blue"].bases[model.id].centre for model in played["blue"].models if model.lapping]


def lapped(loser=None, *others, terrain=(), **winner):
    field = fight(blue(**{"models": 15} | winner), loser or red(models=8), *others, terrain=terrain)
    return field.play(COMBAT, dice=PASS, answers=LAP)


def test_com_34_a_winner_may_widen_its_front_by_two_models_a_side_from_its_rear():
    played = fight(blue(models=15), red(models=12, files=12)).play(COMBAT, dice=PASS, answers=WIDEN)
    assert (played["blue"].files, played["blue"].strength, played["blue"].pose.at) == (9, 15, MIDDLE)


def test_com_34_the_new_files_fight_in_the_next_round():
    field = fight(blue(models=15, a=1), red(models=12, files=12))
    field.play(COMBAT, dice=misses(5) + PASS, answers=WIDEN)
    assert blows(field.play(COMBAT, dice=misses(9) + PASS)) == [("blue", 9)]


def test_com_34_it_widens_only_where_there_is_room():
    field = fight(blue(models=15), red(models=12, files=12), blue("friends", (36 + 5 * BASE, 23.9)))
    assert field.play(COMBAT, dice=PASS, answers=WIDEN)["blue"].files == 7


@pytest.mark.parametrize(("is_attacked_in_rear", "may_widen"), [(False, True), (True, False)])
def test_com_34_it_may_not_widen_out_of_contact_with_a_foe(is_attacked_in_rear, may_widen):
    behind = red("ambush", (36, 24 - 2 * BASE), 0)
    winner, loser = blue(models=7, won_last_round=True), red(models=12, files=12)
    field = fight(winner, loser, *[behind] * is_attacked_in_rear)
    if is_attacked_in_rear:
        field.engage("ambush", "blue", Face.REAR)
    field.run([Step("combat.redress", ("blue",))], answers=WIDEN if may_widen else None)
    assert any("widen" in question.offered for question in field.asked) == may_widen
    assert field["blue"].files == (7 if may_widen else 5)
    assert all(map(field["blue"].touches, field.position.foes_of("blue")))


def test_com_34_only_the_winner_is_asked():
    played = beaten(red(models=10), models=10).play(COMBAT, dice=PASS)
    assert [question.side for question in played.questions("redress")] == [SOUTH]


def test_com_34_nobody_is_asked_after_a_draw():
    assert fight(blue(models=10), red(models=10)).play(COMBAT).asked == []


def test_com_35_a_winner_may_lap_two_models_onto_each_flank():
    places = sorted((round((x - 36) / BASE, 1), round((y - 24) / BASE, 1)) for x, y in lapping(lapped()))
    assert places == [(-3, 0.5), (-3, 1.5), (3, 0.5), (3, 1.5)]


def test_com_35_its_front_must_reach_the_corner():
    assert [x > 36 for x, _ in lapping(lapped(red(at=(36 - BASE, 24), models=8)))] == [True, True]


def test_com_35_it_cannot_lap_round_a_wider_enemy():
    with pytest.raises(Refusal, match="COM-3"):
        lapped(red(models=9, files=9))


def test_com_35_there_must_be_room():
    played = lapped(terrain=[patch("building", 38.1, 24, 42, 28)])
    assert [x < 36 for x, _ in lapping(played)] == [True, True]


def test_com_35_a_further_win_extends_round_the_rear():
    played = lapped(models=20).play(COMBAT, dice=PASS, answers=LAP)
    assert sum(y > 24 + 2 * BASE for _, y in lapping(played)) == 4


def test_com_36_lapping_models_fight():
    field = fight(blue(models=15, a=1), red(models=8)).play(COMBAT, dice=misses(5) + PASS, answers=LAP)
    assert blows(field.play(COMBAT, dice=misses(9) + PASS)) == [("blue", 9)]


def test_com_36_they_leave_the_ranks_but_earn_the_flank_bonus():
    # Twelve are left in the block: one extra rank where there were two.
    assert scores(lapped(models=16).play(COMBAT, dice=PASS)) == (1 + 1, 0)


def test_com_36_they_earn_the_rear_bonus_too():
    field = lapped(red(models=8, ld=10), models=30).play(COMBAT, dice=PASS, answers=LAP)
    assert scores(field.play(COMBAT, dice=PASS)) == (3 + 1 + 2, 0)


def test_com_36_lapping_causes_no_panic_and_takes_away_no_ranks():
    field = lapped(red(models=10), models=25)
    assert ld_tests(field) == [("COM-18", "red", 5)]
    assert scores(field.play(COMBAT, dice=PASS)) == (3 + 1, 1)


def test_com_36_they_return_to_the_rear_if_their_unit_loses_a_round():
    field = fight(blue(models=15), red(models=10, a=1)).play(COMBAT, dice=misses(5) + PASS, answers=LAP)
    assert lapping(field.play(COMBAT, dice=wounds(2, of=7) + PASS)) == []


def test_com_36_and_when_the_combat_ends():
    played = lapped().play(COMBAT, dice=FAIL + PASS + runs(8), answers={"pursuit": "hold-back"})
    assert (lapping(played), played["blue"].tray) == ([], blue(models=15).tray)


def test_com_36_and_when_their_unit_is_charged():
    field = lapped(red(models=8), red("rescue", (36, 16), 0, models=4)).turn_of(NORTH)
    assert lapping(field.play(MOVEMENT, Charge("rescue", "blue"))) == []


def test_com_37_a_unit_engaged_in_the_flank_keeps_its_facing():
    played = fight(blue_flankers(), red(models=15), face=Face.LEFT).play(COMBAT, dice=PASS)
    assert played["red"].pose == red().pose


def test_com_37_the_charger_slides_back_into_contact_when_casualties_part_them():
    ambush = blue_in_rear(ranks=2, a=1)
    played = fight(ambush, red(models=7), face=Face.REAR).play(COMBAT, dice=wounds(2, of=5) + PASS)
    assert (shift(played, ambush), played["red"].pose) == ((0, round(-BASE, 2)), red().pose)
    assert played.status("red") == "engaged"


def test_com_37_flankers_follow_a_single_rank_as_it_shrinks():
    field = fight(blue_flankers(a=1), red(), face=Face.LEFT).play(COMBAT, dice=wounds(2, of=2) + PASS)
    assert field["flankers"].touches(field["red"])
    assert field["red"].pose == red().pose


def test_com_37_a_winner_slides_back_into_contact_before_it_redresses():
    winner = blue(at=(36, 24 - BASE), models=15, won_last_round=True)
    field = fight(winner, red(models=10))
    field.run([Step("combat.redress", ("blue",))], answers={"redress": "lap-round"})
    assert field["blue"].pose.at == pytest.approx(MIDDLE)
    assert len(lapping(field)) == 4


@pytest.mark.parametrize(("terrain", "closes"), [([], True), ([patch("building", 30, 23, 42, 23.5)], False)])
def test_com_37_units_that_a_step_moves_apart_close_up_or_are_parted(terrain, closes):
    before = fight(blue(), red(), terrain=terrain).position
    battle = without_dice(before.with_units(blue(at=(36, 22))))
    after_step(battle, before)
    assert battle.unit("blue").touches(battle.unit("red")) == closes
    assert battle.position.is_engaged("blue") == closes
