"""Taking a result back, and the ways out of a war."""

from contextlib import suppress
from random import Random

import pytest

from rules.campaigns import conquest, course, renown
from rules.campaigns.course import Tidings
from rules.campaigns.invariants import breaches_of
from rules.campaigns.renown import Exploit
from rules.campaigns.scribe import Scribe
from rules.campaigns.war import Kind, Stage
from rules.dice import SeededDice
from rules.refusal import Refusal
from tests.campaigns.wars import BLUE, GREEN, HAMLETS, RED, SPY, TOWN, VILLAGE, Council, linked_war

GOLDEN_PEAKS = (6, 1, 3, 6)
HERO = Exploit("empire/hero", "Hero", True, gains=("Slew a hero.",))


def test_a_result_that_is_taken_back_leaves_the_realms_as_they_were():
    war = Council(realms=(SPY + VILLAGE * 2, HAMLETS))
    war.stake()
    before = war.war
    war.result(RED, TOWN, exploits={RED: (HERO,)}, spies_caught=(RED,))
    war.do(conquest.take_spoils, 1, RED, 7)
    war.do(conquest.challenge, BLUE, RED)
    war.do(course.take_back, 1)
    assert (war.war.realms, war.war.clashes, war.war.unowned) == (before.realms, before.clashes, ())
    with pytest.raises(Refusal):
        war.do(course.take_back, 1)


def test_taking_a_result_back_gives_no_second_throw_for_the_prize():
    war = Council()
    war.stake()
    war.result(RED, GOLDEN_PEAKS)
    prize = war.war.territories[7]
    for winner in (BLUE, None, RED):
        war.do(course.take_back, 1)
        war.result(winner)
        assert war.war.territories.get(7) == (prize if winner else None)
    war.do(course.take_back, 1)
    war.do(course.move_along, 1)
    war.join(HAMLETS)
    war.stake(GREEN, BLUE)
    war.result(GREEN)
    assert war.war.territories[war.clash.prize].benefit == prize.benefit


def test_cam_2_nor_a_second_roll_off():
    war = linked_war()
    war.result(None, dice=(2, 2, 1, 4))
    war.do(course.take_back, 1)
    war.result(RED)
    war.do(course.take_back, 1)
    war.result(None)
    assert war.clash.attacker == BLUE


def test_only_the_latest_result_and_only_until_the_next_battle_begins():
    war = linked_war()
    war.result(RED)
    war.result(RED)
    with pytest.raises(Refusal, match="Only the latest"):
        war.do(course.take_back, 1)
    war.do(course.muster, 3, RED)
    assert course.may_take_back(war.war).id == 2
    war.do(course.muster, 3, BLUE)
    with pytest.raises(Refusal, match="Only the latest"):
        war.do(course.take_back, 2)


def test_the_final_and_the_title_go_back_with_the_result_that_brought_them():
    war = Council(target=4)
    war.conquer()
    war.do(course.take_back, 1)
    assert [clash.final for clash in war.war.clashes.values()] == [False]
    war.result(RED)
    war.do(conquest.take_spoils, 1, RED, 7)
    war.result(RED)
    war.do(course.take_back, war.clash.id)
    assert (war.war.over, war.war.champion, war.clash.stage) == (False, None, Stage.MUSTERING)


def test_a_name_given_since_is_kept():
    war = linked_war()
    war.result(RED, exploits={RED: (HERO,)})
    war.result(RED)
    war.do(renown.give_name, RED, 1, "Ulrich")
    war.do(course.take_back, 2)
    assert [each.name for each in war.realm(RED).renowned] == ["Ulrich"]


def test_cam_10_to_resign_is_to_lose_the_battle_that_was_staked():
    war = Council(realms=[HAMLETS] * 3)
    war.stake()
    war.do(course.resign, BLUE, dice=TOWN)
    war.do(conquest.take_spoils, 1, RED, 10)
    assert (war.lands(RED), war.war.over, conquest.may_challenge(war.war, RED)) == (
        [1, 2, 3, 4],
        False,
        [GREEN],
    )
    assert course.may_take_back(war.war) is None


def test_the_last_realm_at_war_wins_it():
    war = linked_war()
    war.do(course.resign, RED)
    assert (war.war.over, war.war.champion) == (True, BLUE)


def test_a_rival_who_leaves_before_any_battle_leaves_the_war_open():
    war = Council()
    war.agree()
    war.do(course.resign, BLUE)
    war.join(HAMLETS)
    assert conquest.may_challenge(war.war, RED) == [GREEN]


def test_the_organiser_shares_the_spoils_for_a_winner_who_has_gone():
    war = Council()
    war.stake()
    war.do(course.settle, 1, RED, dice=TOWN)
    war.do(course.move_along, 1)
    assert (war.lands(RED), war.lands(BLUE)) == ([1, 2, 3, 7], [4, 5, 6])


def _any_deed(random, scribe):
    """Whether or not it is legal."""
    war = scribe.war
    realm, rival = (random.randint(1, len(war.realms)) for _ in range(2))
    clash = random.choice([each.id for each in war.open_clashes] or [0])
    lands = [each.id for each in war.realms[realm].territories]
    tidings = Tidings(random.choice((realm, realm, None)), spies_caught=(rival,))
    deeds = {
        (course.join, f"Realm {len(war.realms)}", "empire"): 3 if len(war.realms) < 4 else 0,
        (conquest.challenge, realm, rival): 10,
        (conquest.accept, clash, realm): 10,
        (conquest.decline, clash, realm): 1,
        (
            conquest.stake,
            clash,
            realm,
            tuple(random.sample(lands, min(len(lands), random.randint(1, 2)))),
        ): 40,
        (course.muster, clash, realm): 10,
        (conquest.take_spoils, clash, realm, random.choice([*war.territories, 0])): 40,
        (course.take_back, war.latest.clash.id if war.latest else 0): 1,
        (course.move_along, clash): 1,
        (course.resign, realm): 0.1,
        (course.call_time, "Time"): 0.05,
    }
    deed, *args = random.choices([*deeds, (course.conclude, clash, tidings)], [*deeds.values(), 8])[0]
    deed(scribe, *args)
    course.carry_on(scribe)


@pytest.mark.parametrize("kind", Kind)
def test_whatever_players_try_the_books_balance_and_the_war_ends(kind):
    for seed in range(15):
        random, dice = Random(seed), SeededDice(bytes([seed]))
        war = Council(kind, [() if kind is Kind.LINKED else HAMLETS], target=6).war
        for _ in range(20_000):
            scribe = Scribe(war, dice)
            with suppress(Refusal):
                _any_deed(random, scribe)
                war = scribe.war
                assert breaches_of(war) == [], seed
            if war.over:
                break
        assert war.over, seed
