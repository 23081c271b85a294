import pytest

from rules.armies.ready_made import ready_made
from rules.campaigns import conquest, course, fielding
from rules.campaigns.fielding import Host
from rules.names import Side
from rules.refusal import Refusal
from rules.terms import Scenario
from tests.campaigns.wars import BLUE, RED, linked_war


def points(war):
    return war.allowance(RED).points, war.allowance(BLUE).points


def test_cam_1_the_scouts_meet_with_no_machines():
    war = linked_war(1000)
    assert war.clash.scenario is Scenario.MEETING_ENGAGEMENT
    assert points(war) == (1000, 1000)
    with pytest.raises(Refusal, match=r"Scouts take no war machines.*CAM-1"):
        fielding.check(war.war, war.clash, RED, Host(ready_made()["empire-1000"]))


def test_cam_1_the_loser_of_the_scouting_defends_with_half_the_points():
    war = linked_war()
    war.result(BLUE)
    assert (war.clash.scenario, war.clash.attacker) == (Scenario.LAST_STAND, BLUE)
    assert points(war) == (750, 1500)
    assert war.allowance(RED).most_machines is None


def test_cam_1_the_loser_of_the_raid_ambushes_with_two_thirds():
    war = linked_war()
    war.result(BLUE)
    war.result(RED)
    assert (war.clash.scenario, war.clash.attacker) == (Scenario.AMBUSH, BLUE)
    assert points(war) == (1500, 1000)


def test_cam_1_the_big_battle_is_shaped_by_all_three_before_it():
    war = linked_war()
    for winner in (BLUE, RED, RED):
        war.result(winner)
    assert war.clash.scenario is Scenario.PITCHED_BATTLE
    assert points(war) == (2000, 1750)
    assert fielding.terms_of(war.war, war.clash).terrain_by is Side.NORTH
    assert [war.allowance(realm).most_machines for realm in (RED, BLUE)] == [None, 1]


@pytest.mark.parametrize(
    ("winners", "champion"), [((RED, RED, RED, BLUE), BLUE), ((BLUE, RED, BLUE, None), BLUE)]
)
def test_cam_1_the_big_battle_decides_it_or_else_the_most_wins(winners, champion):
    war = linked_war()
    for winner in winners:
        war.result(winner)
    assert (war.war.over, war.war.champion, len(war.war.clashes)) == (True, champion, 4)


def test_cam_2_after_draws_roles_go_by_roll_off_and_nobody_is_rewarded():
    war = linked_war()
    war.result(None, dice=(3, 3, 2, 5))
    assert war.clash.attacker == BLUE
    assert [event.dice for event in war.events if event.rule == "CAM-2"] == [(3, 3), (2, 5)]
    war.result(None, dice=(6, 1))
    assert war.clash.attacker == RED
    war.result(None)
    assert points(war) == (1500, 1500)
    assert fielding.terms_of(war.war, war.clash).terrain_by is None
    assert [war.allowance(realm).most_machines for realm in (RED, BLUE)] == [None, None]
    war.result(None)
    assert (war.war.over, war.war.champion) == (True, None)


def test_it_has_no_third_player_no_challenges_and_no_battle_that_can_be_called_off():
    war = linked_war()
    with pytest.raises(Refusal, match="is for two"):
        war.join(())
    with pytest.raises(Refusal):
        war.do(conquest.challenge, RED, BLUE)
    with pytest.raises(Refusal, match="needs a result"):
        war.do(course.move_along, war.clash.id)
