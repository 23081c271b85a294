"""A result is applied exactly once."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from games.agreements import services as agreements
from games.battles.models import Battle
from games.battles.signals import battle_ended
from games.battles.states import state_of
from games.campaigns import agreeing, organising, services, store
from games.campaigns.models import Campaign, Proposal, Result
from rules.campaigns import course
from rules.campaigns.renown import Exploit
from rules.campaigns.war import Stage
from rules.dice import FACES, SeededDice
from rules.names import Side
from rules.refusal import Refusal
from tests.campaigns.stored import SEED, Stored, all_rows, concede

HERO = Exploit("empire/hero", "Hero", True, gains=("Slew a hero.",))


@pytest.fixture
def staked(south, north):
    return Stored(south, north).stake()


def at_once(*deeds):
    """How many were not refused."""
    start = Barrier(len(deeds))

    def attempt(deed):
        start.wait()
        try:
            deed()
        except Refusal:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(deeds)) as threads:
        return sum(threads.map(attempt, deeds))


def test_the_rows_give_back_the_war_that_was_written(staked):
    fallen = Exploit("skaven/chieftain", "Chieftain", True, gains=("Slew a hero.",), fate="was slain")
    proposal = Proposal.objects.get(pk=staked.report(exploits={1: (HERO,), 2: (fallen,)}))
    with store.editing(staked.key) as opened:
        course.conclude(opened.context, 1, proposal.outcome)
    assert staked.war == opened.war
    assert (len(staked.war.realms[2].fallen), len(staked.war.unowned)) == (1, 1)


def test_every_die_is_in_the_chronicle_and_follows_from_the_seed(staked):
    staked.enter()
    events = [event for passage in staked.row.chronicle.order_by("pk") for event in passage.events]
    logged = [(event.die, face) for event in events for face in event.dice]
    dice = SeededDice(bytes.fromhex(SEED))
    assert logged == [(die, dice.throw(FACES[die])) for die, _ in logged]
    assert Campaign.objects.get().dice_thrown == len(logged) >= 14


def test_cam_10_to_concede_is_to_lose_and_the_battle_is_linked_from_the_chronicle(staked):
    battle = staked.begin()
    concede(battle, Side.SOUTH)
    assert (staked.clash.stage, staked.clash.winner) == (Stage.SPOILS, 2)
    assert staked.row.chronicle.first().result.battle == battle


def test_a_battle_claimed_on_time_is_won_in_the_campaign_too(staked):
    battle = staked.begin()
    Battle.objects.update(deadline=timedelta(hours=1), waiting_since=timezone.now() - timedelta(hours=2))
    claimant = Side(battle.awaiting).enemy
    agreements.claim(battle.key, (claimant,))
    assert staked.clash.winner == staked.clash.realm_on(claimant)
    assert "out of time" in staked.row.chronicle.first().events[1].text


def test_a_crash_while_the_result_is_written_leaves_the_battle_unfinished_too(staked, monkeypatch):
    battle = staked.begin()
    before = all_rows()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(store, "publish", lambda *_: 1 / 0)
        concede(battle, Side.SOUTH)
    assert all_rows() == before
    concede(battle, Side.NORTH)
    assert (staked.clash.winner, Result.objects.count()) == (1, 1)


def test_word_of_the_same_ending_a_second_time_changes_nothing(staked):
    battle = concede(staked.begin(), Side.SOUTH)
    before = all_rows()
    battle_ended.send(Battle, battle=battle, state=state_of(battle))
    assert all_rows() == before


def test_the_database_itself_refuses_a_second_result(staked):
    battle = concede(staked.begin(), Side.SOUTH)
    for second in ({"clash": 1}, {"clash": 2, "battle": battle}):
        with pytest.raises(IntegrityError), transaction.atomic():
            staked.row.results.create(**second)


@pytest.mark.django_db(transaction=True)
def test_of_two_concessions_and_a_ruling_at_once_one_counts(staked, south):
    battle = staked.begin()
    done = at_once(
        lambda: concede(battle, Side.SOUTH),
        lambda: concede(battle, Side.NORTH),
        lambda: organising.settle(staked.key, south, 1, 2),
    )
    battle.refresh_from_db()
    assert (done, Result.objects.count(), battle.over) == (1, 1, True)
    assert staked.clash.winner == {"south": 1, "north": 2}[battle.winner]


@pytest.mark.django_db(transaction=True)
def test_a_confirmation_sent_twice_at_once_counts_once(staked, north):
    proposal = staked.report()
    assert at_once(*[lambda: agreeing.answer(staked.key, north, proposal, agrees=True)] * 3) == 1
    assert (staked.war.realms[1].won, len(staked.war.territories)) == (1, 7)


@pytest.mark.django_db(transaction=True)
def test_two_musters_at_once_begin_one_battle(staked):
    assert at_once(lambda: staked.muster(1), lambda: staked.muster(2)) == 2
    assert (Battle.objects.count(), staked.clash.stage) == (1, Stage.FIGHTING)


def test_a_result_from_a_real_table_needs_the_other_players_word(south, north, stranger):
    war = Stored(south, north, stranger).stake()
    first, second = war.report(1), war.report(2)
    for player, proposal in ((south, second), (stranger, second), (north, first)):
        with pytest.raises(Refusal):
            agreeing.answer(war.key, player, proposal, agrees=True)
    agreeing.answer(war.key, north, second, agrees=False)
    assert (war.clash.stage, Proposal.objects.count()) == (Stage.MUSTERING, 0)


def test_a_battle_does_not_begin_online_over_a_reported_result(staked, north):
    proposal = staked.report()
    with pytest.raises(Refusal, match="must be answered or withdrawn first"):
        staked.begin()
    agreeing.answer(staked.key, north, proposal, agrees=True)
    assert (staked.clash.winner, Battle.objects.count()) == (1, 0)


def test_cam_12_the_date_brings_the_final_once(south, north):
    war = Stored(south, north, final_on=timezone.localdate() + timedelta(days=1))
    services.keep_time(war.row)
    assert war.war.clashes == {}
    Campaign.objects.update(final_on=timezone.localdate())
    for _ in range(2):
        services.keep_time(Campaign.objects.get())
    assert [clash.final for clash in war.war.clashes.values()] == [True]
