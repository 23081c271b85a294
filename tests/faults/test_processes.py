"""Two processes serve one site, and fail in each way that they can."""

import os
import re
import resource
import socket
import subprocess
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from threading import Barrier

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection, transaction
from django.db.utils import ConnectionHandler
from django.urls import reverse
from msgspec.structs import replace
from websockets import ConnectionClosed

from benchmarks.clients import Page, fetch
from benchmarks.staging import cookie_of
from config.environment import database_at
from games.accounts.computer import computer
from games.accounts.models import Player
from games.battles import services
from games.battles.models import Battle
from games.campaigns import organising
from games.lobby.challenges import open_challenges
from games.lobby.models import Challenge
from games.rosters.models import LONGEST_NAME, Army
from games.rosters.store import save_new
from games.spectators import chat
from games.spectators.models import Room
from rules.analysis.standing_orders import StandingOrders
from rules.names import Side
from tests.campaigns.stored import Stored, concede
from tests.faults.racing import at_once, new_player
from tests.faults.waiting import eventually
from tests.server import MANAGE, PATIENCE
from tests.site.playing import (
    TERMS,
    all_rows,
    answer_until,
    default_order,
    rosters,
    start,
    start_battle,
    table,
)

SOUTH, NORTH = Side

only_on_postgresql = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


def propose_a_die(play, server, purpose):
    address = reverse("agreements:propose", args=[play.key, play.version])
    motion = {"type": "dice", "count": "1", "die": "d6", "purpose": purpose}
    assert fetch(server, address, play.cookies[SOUTH], motion) == (200, "")


# --- Sharing the work


def test_a_whole_battle_is_played_with_each_page_on_another_process(pair, site, play):
    with site.server() as third, play.players(*pair) as players, play.page(third) as spectator:
        play.play_to(play.end, players)
        spectator.reach(play.end)
    assert play.differences() == []
    assert play.battle.over


def test_chat_proposals_and_the_headcount_cross_between_processes(pair, play):
    here, there = pair
    with play.page(there, NORTH) as north, play.page(here), play.page(there):
        north.until("2 watching")

        room = [play.key, Room.PLAYERS]
        assert (
            fetch(here, reverse("spectators:say", args=room), play.cookies[SOUTH], {"text": "Ho!"})[0] == 204
        )
        north.until('id="latest-players"')
        assert "Ho!" in fetch(there, reverse("spectators:messages", args=room), play.cookies[NORTH])[1]

        propose_a_die(play, here, "for the hedge")
        accept = re.search(r'hx-post="([^"]+/accept/)"', north.until("for the hedge"))[1]
        assert fetch(here, accept, play.cookies[NORTH], {})[0] == 204
        north.reach(play.version + 1)


def test_pointing_crosses_between_processes(pair, play):
    here, there = pair
    with play.page(here, SOUTH) as south, play.page(there, NORTH) as north:
        south.send(action="point", spots=[[10, 10], [20, 20]])
        assert "translate(20 -20)" in north.until('id="pointing"')


def test_the_computer_answers_a_player_who_moves_from_process_to_process(pair):
    player = new_player()
    battle = start(player, computer())
    for server in pair * 2:
        with Page(server.url, battle.key, cookie_of(player)) as page:
            while (battle := Battle.objects.get(pk=battle.pk)).awaiting != SOUTH:
                page.reach(battle.version + 1)
            page.give(battle.version, default_order(battle))
            page.reach(battle.version + 1)
    orders = Counter(battle.log.values_list("side", flat=True))
    assert orders[SOUTH] == 4
    assert orders[NORTH] > 0


def test_a_campaigns_followers_hear_of_a_battle_that_ends_in_another_process(pair):
    campaign = Stored(new_player(), new_player(), key="followed").stake()
    battle = campaign.begin()
    cookie = cookie_of(battle.south)
    with Page(pair[0].url, campaign.key, cookie, of="campaigns") as follower:
        with Page(pair[1].url, battle.key, cookie) as player:
            player.send(action="concede", side=SOUTH)
            player.reach(battle.version + 1)
        assert campaign.clash.has_result
        follower.until(f'value="{campaign.row.version}"')


# --- Where the databases differ


def test_a_stranger_sees_the_newest_challenge_first(pair):
    army = Army.objects.first()
    issued = [Challenge.objects.create(challenger=new_player(), army=army, listed=True) for _ in range(2)]
    assert list(open_challenges(AnonymousUser())) == issued[::-1]


def test_two_armies_with_the_longest_of_names_fit_the_database(pair):
    player, name = new_player(), "n" * LONGEST_NAME
    roster = rosters()[SOUTH]
    roster = replace(roster, name=name, units=tuple(replace(line, name=name) for line in roster.units))
    armies = dict.fromkeys(Side, save_new(player, roster).as_roster())
    battle = start_battle(dict.fromkeys(Side, player), armies, table(), TERMS)
    assert Battle.objects.get(pk=battle.pk).south_army == f"{name} (south)"


# --- Races


def test_of_three_tabs_in_two_processes_that_answer_at_once_one_is_heard(pair, play):
    with ExitStack() as opened:
        tabs = {side: [opened.enter_context(play.page(s, side)) for s in (*pair, pair[0])] for side in Side}
        for _ in range(30):
            racing = tabs[play.cue.side]
            for tab in racing:
                tab.reach(play.version)
            for tab in racing:
                tab.give(play.version, play.cue.order)
            play.version += 1
            refusals = [text for tab in racing for text in tab.refusals()]
            assert ["moved on" in text for text in refusals] == [True, True]
    assert play.differences() == []


@only_on_postgresql
def test_a_player_may_chat_while_his_battle_is_being_written(pair, site):
    battle, both_have_written = start(new_player(), new_player()), Barrier(2, timeout=PATIENCE)

    @transaction.atomic
    def talk():
        chat.say(battle, Room.PLAYERS, battle.south, "Ho!")
        both_have_written.wait()

    @transaction.atomic
    def order():
        services.set_standing_orders(battle.key, SOUTH, StandingOrders({}))
        concede(battle, SOUTH)
        both_have_written.wait()

    at_once(site, talk, order)
    assert chat.latest(battle, Room.PLAYERS) != (0, 0)


@only_on_postgresql
def test_a_player_may_resign_from_a_campaign_as_its_battle_ends(pair, site):
    campaign = Stored(*(new_player() for _ in range(3)), key="resigned").stake()
    battle, held = campaign.begin(), Barrier(2, timeout=PATIENCE)

    def someone_waits():
        return connection.cursor().execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()

    @transaction.atomic
    def end():
        answer_until(battle, lambda state: state.position.turn)
        held.wait()
        eventually(someone_waits)
        concede(battle, SOUTH)

    def resign():
        held.wait()
        organising.resign(campaign.key, campaign.players[1])

    at_once(site, end, resign)
    assert campaign.war.realms[1].resigned
    assert campaign.row.results.count() == 1


# --- Outages


def test_play_goes_on_without_redis_and_nothing_is_missed_when_it_returns(troubled_pair, play, redis):
    here, there = troubled_pair
    login = {"login": new_player(password="open sesame").username, "password": "open sesame"}
    with play.players(here, there) as players, play.page(there) as spectator:
        with stopped(redis):
            assert fetch(here, "/health/") == (503, "Redis does not answer.\n")
            assert fetch(here, reverse("spectators:watch"))[0] == 200
            play.play_to(play.version + 1, players)
            spectator.reach(play.version)
            propose_a_die(play, here, "in the dark")
        players[NORTH].until("in the dark")
        play.play_to(play.version + 10, players)
        spectator.reach(play.version)
    assert play.differences() == []
    assert [fetch(server, "/health/") for server in troubled_pair] == [(200, "ok\n")] * 2
    assert fetch(there, reverse("account_login"), form=login)[0] == 302
    with play.page(here) as newcomer:
        assert newcomer.version == play.version


@contextmanager
def stopped(redis):
    redis.stop()
    try:
        yield
    finally:
        redis.start()


@only_on_postgresql
def test_without_redis_no_password_is_tried_and_each_account_page_says_why(troubled_pair, redis):
    here, player = troubled_pair[0], new_player(password="open sesame")
    login = {"login": player.username, "password": "open sesame"}
    attempts = (
        ("account_login", "", login),
        ("account_login", "", login | {"password": "a guess"}),
        ("account_signup", "", {"username": "latecomer", "password1": "open sesame"}),
        ("account_change_password", cookie_of(player), {"oldpassword": "a guess"}),
    )
    with stopped(redis):
        for route, cookie, form in attempts:
            status, page = fetch(here, reverse(route), cookie, form)
            assert (status, "nobody can log in" in page) == (503, True), route
        assert "Log out" in fetch(here, reverse("lobby:lobby"), cookie_of(player))[1]
    assert not Player.objects.filter(username="latecomer").exists()
    assert fetch(here, reverse("account_login"), form=login)[0] == 302


@contextmanager
def full_disk(servers):
    """An order fails at its commit, which is after its dice have been thrown."""
    if connection.vendor == "sqlite":
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        for server in servers:
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        try:
            yield
        finally:
            for server in servers:
                resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
    else:
        connection.cursor().execute("""
            CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
            CREATE CONSTRAINT TRIGGER refuse AFTER INSERT ON battles_logentry INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION refuse()""")
        try:
            yield
        finally:
            connection.cursor().execute("DROP FUNCTION refuse CASCADE")


def test_an_order_that_cannot_be_saved_is_refused_and_shows_no_die(troubled_pair, play):
    with play.players(*troubled_pair) as players:
        page, rows = players[play.cue.side], all_rows()
        with full_disk(troubled_pair):
            page.give(play.version, play.cue.order)
            assert ["could not be saved" in text for text in page.refusals()] == [True]
            assert page.version == play.version
        for each in players.values():
            each.send(action="sync")
            assert each.until('id="version"') == each.received[0]
        assert all_rows() == rows
        play.play_to(play.version + 10, players)
    assert play.differences() == []


@only_on_postgresql
def test_a_crash_of_postgresql_loses_no_order(troubled_pair, play, postgresql):
    with play.players(*troubled_pair) as players:
        play.play_to(play.version + 5, players)
    connection.close()
    postgresql.stop()
    postgresql.start()
    with play.players(*troubled_pair) as players:
        play.play_to(play.version + 5, players)
    assert play.differences() == []


@only_on_postgresql
def test_one_dead_connection_renews_the_whole_pool(troubled_pair, postgresql, tmp_path, monkeypatch):
    pooled = ConnectionHandler({"default": database_at(postgresql.new_database(), tmp_path)})["default"]
    monkeypatch.setattr("config.pooling.connection", pooled)
    pooled.pool.open()
    try:
        for held in [pooled.pool.getconn() for _ in range(8)]:
            pooled.pool.putconn(held)
        postgresql.stop()
        postgresql.start()
        with pooled.pool.connection() as fresh:
            assert fresh.execute("SELECT 1").fetchone() == (1,)
    finally:
        pooled.close_pool()


def test_a_viewer_who_stops_reading_is_dropped_and_holds_nobody_up(pair, play):
    here, _ = pair
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", here.port))
    warnings = here.errors().count("stopped reading")
    with (
        play.players(here, here) as players,
        Page(here.url, play.key, sock=narrow, max_queue=1) as deaf,
        play.page(here) as neighbour,
    ):
        views_in_a_megabyte = 2**20 // len(deaf.received[0])
        for _ in range(16):  # more than may be kept for him, with the system's own buffers
            with suppress(ConnectionClosed):
                for _ in range(views_in_a_megabyte):
                    deaf.send(action="sync")
                    neighbour.refusals()  # they take turns, so his messages never pile up and close the socket
            play.play_to(play.version + 1, players)
        eventually(lambda: here.errors().count("stopped reading") > warnings)
        with pytest.raises(ConnectionClosed):
            deaf.until("what is never sent")
        play.play_to(play.version + 5, players)
    assert play.differences() == []


def test_a_second_server_is_refused_unless_redis_links_them(new_site):
    site = new_site(shared=False)
    with site.server():
        command, environment = [*MANAGE, "serve", "--port", "0"], os.environ | site.environment
        second = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert (second.returncode, len(second.stderr.splitlines())) == (2, 1), second.stderr
    assert "Another Misfire is serving" in second.stderr
    with site.server() as successor:
        assert fetch(successor, "/health/")[0] == 200
