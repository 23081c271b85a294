"""Time in which the site was down, and what the server clears by itself."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from games.agreements import services as agreements
from games.battles import downtime, services
from games.battles.models import Battle, Heartbeat
from games.battles.services import undo
from games.battles.signals import site_restored, site_resumed
from games.live.feeds import Feed
from games.lobby import challenges
from games.lobby.expiry import clear_stale_rows
from games.lobby.models import Challenge
from games.rosters.after_migrate import stock_ready_made
from games.rosters.models import Army
from rules.orders import Done
from rules.refusal import Refusal
from tests.fair_play.field import NORTH, SOUTH, VOLLEY, fresh, give, let_pass
from tests.fair_play.test_undo_and_the_opponent import at_deployment, deploy_one
from tests.site.playing import asked


@pytest.fixture
def timed(battle):
    Battle.objects.update(deadline=timedelta(hours=1))
    downtime.catch_up()
    return fresh(battle)


@pytest.fixture
def downtimes():
    heard = []

    def note(downtime, **_):
        heard.append(round(downtime / timedelta(hours=1)))

    site_resumed.connect(note)
    yield heard
    site_resumed.disconnect(note)


def stop_site(battle, **time):
    let_pass(battle, **time)
    Heartbeat.objects.update(last_beat=F("last_beat") - timedelta(**time))


def minutes_used(battle):
    """Rounds to ten minutes, so that a slow machine makes no difference."""
    return round((timezone.now() - fresh(battle).waiting_since) / timedelta(minutes=10)) * 10


def test_a_claim_finds_the_gap_itself_and_the_player_keeps_the_time_that_he_had(timed):
    let_pass(timed, minutes=40)
    stop_site(timed, hours=2)
    with pytest.raises(Refusal, match="time has run out"):
        agreements.claim(timed.key, NORTH)
    assert minutes_used(timed) == 40
    let_pass(timed, minutes=21)
    agreements.claim(timed.key, NORTH)
    assert fresh(timed).winner == "north"


def test_one_who_was_late_before_the_site_stopped_is_still_late(timed):
    let_pass(timed, minutes=70)
    stop_site(timed, hours=2)
    agreements.claim(timed.key, NORTH)
    assert fresh(timed).winner == "north"


def test_of_several_processes_only_the_first_makes_up_for_a_gap(timed, downtimes):
    let_pass(timed, minutes=40)
    stop_site(timed, hours=2)
    for _ in range(3):
        downtime.catch_up()
    assert (downtimes, minutes_used(timed)) == ([2], 40)


def test_an_order_that_lands_before_the_first_beat_gains_nobody_time(timed):
    stop_site(timed, hours=2)
    give(timed, Done(), VOLLEY)
    downtime.catch_up()
    assert minutes_used(timed) == 0


def test_an_undo_does_not_charge_the_downtime_after_all(south, north):
    battle = at_deployment(south, north)
    side = asked(battle)
    downtime.catch_up()
    let_pass(battle, minutes=20)
    stop_site(battle, days=2)
    downtime.catch_up()
    services.undo(battle.key, (side,), deploy_one(fresh(battle)).version)
    assert minutes_used(battle) == 20


def test_a_clock_that_is_set_back_leaves_no_wait_in_the_future_and_hides_no_later_gap(timed, downtimes):
    stop_site(timed, days=-365)
    downtime.catch_up()
    assert (downtimes, minutes_used(timed)) == ([], 0)
    stop_site(timed, hours=3)
    downtime.catch_up()
    assert (downtimes, minutes_used(timed)) == ([3], 0)


def test_downtime_counts_toward_neither_the_30_days_nor_the_week_of_a_warning(battle):
    let_pass(battle, days=40)
    agreements.warn(battle.key, NORTH)
    downtime.catch_up()
    stop_site(battle, days=10)
    with pytest.raises(Refusal, match="time has run out"):
        agreements.claim(battle.key, NORTH)
    assert round((fresh(battle).due - timezone.now()) / timedelta(days=1)) == 7


def test_a_restore_starts_every_wait_afresh(battle):
    let_pass(battle, days=40)
    agreements.warn(battle.key, NORTH)
    let_pass(battle, days=8)
    site_restored.send(None)
    assert (fresh(battle).due, minutes_used(battle)) == (None, 0)
    with pytest.raises(Refusal, match="23 days"):
        agreements.warn(battle.key, NORTH)


def test_open_pages_are_sent_the_clock_as_it_is_after_downtime(timed):
    stop_site(timed, hours=2)
    feed = Feed(timed.key)
    feed.catch_up([SOUTH])
    feed.whole(SOUTH)
    downtime.catch_up()
    assert f'data-due="{int(fresh(timed).due.timestamp())}"' in feed.catch_up([SOUTH])[SOUTH]


# --- Tidying


def issued_by(player, days_ago):
    stock_ready_made()
    challenge = Challenge(challenger=player, army=Army.objects.get(slug="empire-1000"), turns=4)
    challenge.expires -= timedelta(days=days_ago)
    challenges.issue(challenge)
    return challenge


def test_stale_challenges_and_expired_logins_are_cleared(south, north, browser_of):
    _, recent, taken = (issued_by(south, days_ago) for days_ago in (31, 29, 31))
    challenges.accept(taken, north, taken.army)
    browser_of(south)
    Session.objects.update(expire_date=timezone.now() - timedelta(minutes=1))
    live = browser_of(north).session.session_key
    clear_stale_rows()
    assert set(Challenge.objects.all()) == {recent, taken}
    assert [session.pk for session in Session.objects.all()] == [live]


def test_a_challenge_says_when_it_expires_and_outlasts_downtime(south, browser_of):
    challenge = issued_by(south, days_ago=35)
    Heartbeat.objects.create(pk=1, last_beat=timezone.now() - timedelta(days=10))
    clear_stale_rows()
    expires = Challenge.objects.get().expires
    assert f"{expires.day} {expires:%B}" in browser_of(south).get(challenge.get_absolute_url()).text


def test_an_undo_after_a_restore_does_not_bring_back_the_old_clock(south, north):
    battle = at_deployment(south, north)
    slow = asked(battle)
    let_pass(battle, days=365)
    site_restored.send(None)
    while asked(fresh(battle)) is slow:
        deploy_one(fresh(battle))
    assert not undo(battle.key, (slow,), fresh(battle).version).may_warn
