"""A login that ends takes its sockets with it, and a visitor with none is sent to log in."""

import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from benchmarks.staging import cookie_of
from games.accounts.sessions import Login, ended_among
from games.battles import services
from games.battles.models import Battle, Visibility
from games.web import socket_logins
from games.web.socket_logins import LOGGED_OUT, LOGIN_ENDED
from rules.names import Side
from tests.abuse.sockets import Socket
from tests.table.positions import dwarf_warriors, halberdiers, south_to_play


@pytest.fixture
def battle(transactional_db, south, north):
    position = south_to_play(halberdiers(), dwarf_warriors())
    started = services.start_from(position, {Side.SOUTH: south, Side.NORTH: north})
    Battle.objects.update(visibility=Visibility.PRIVATE)
    return started


@pytest.fixture
async def _listening():
    duty = asyncio.create_task(socket_logins.recheck_logins())
    await asyncio.sleep(0)
    yield
    duty.cancel()


async def opened(battle, player):
    cookie = await sync_to_async(cookie_of)(player)
    socket = Socket(f"/ws/battles/{battle.key}/?player={player.pk}", cookie)
    assert "scenery" in await socket.opens()
    return socket, cookie


async def close_code(socket):
    while isinstance(heard := await socket.hears(), str):
        pass
    await socket.disconnect()
    return heard


def log_out(player, cookie):
    client = Client()
    client.cookies.load(cookie)
    client.post("/accounts/logout/")


def change_password(player, cookie):
    player.set_unusable_password()
    player.save()


def ban(player, cookie):
    player.is_active = False
    player.save(update_fields=["is_active"])


@pytest.mark.usefixtures("_listening")
@pytest.mark.parametrize("end", [log_out, change_password, ban])
async def test_an_ended_login_closes_its_socket_and_cannot_open_another(battle, south, north, end):
    (socket, cookie), (opponents, _) = await opened(battle, south), await opened(battle, north)
    await sync_to_async(end)(south, cookie)
    assert await close_code(socket) == LOGIN_ENDED
    assert await Socket(f"/ws/battles/{battle.key}/?player={south.pk}", cookie).opens() == LOGGED_OUT
    assert "scenery" in await opponents.asks({"action": "sync"})
    await opponents.disconnect()


@pytest.mark.usefixtures("_listening")
async def test_logging_out_leaves_the_players_other_logins_alone(battle, south):
    (socket, cookie), (other_device, _) = await opened(battle, south), await opened(battle, south)
    await sync_to_async(log_out)(south, cookie)
    assert await close_code(socket) == LOGIN_ENDED
    assert "scenery" in await other_device.asks({"action": "sync"})
    await other_device.disconnect()


@pytest.mark.usefixtures("_listening")
async def test_deleting_an_account_closes_its_sockets(battle, stranger):
    await Battle.objects.aupdate(visibility=Visibility.PUBLIC)
    socket, _ = await opened(battle, stranger)
    await stranger.adelete()
    assert await close_code(socket) == LOGIN_ENDED


async def test_the_regular_recheck_finds_an_expired_login(battle, south):
    socket, _ = await opened(battle, south)
    await Session.objects.aupdate(expire_date=timezone.now() - timedelta(seconds=1))
    await socket_logins.close_ended()
    assert await close_code(socket) == LOGIN_ENDED


def test_any_number_of_logins_is_rechecked_in_one_query(south, north, django_assert_num_queries):
    live = {Login(cookie_of(each).split("=")[1], each.pk, each.password) for each in (south, south, north)}
    some = next(iter(live))
    ended = {some._replace(session_key="gone"), some._replace(password="old"), some._replace(player_id=0)}
    with django_assert_num_queries(1):
        assert ended_among(live | ended) == ended


@pytest.mark.parametrize("path", ["/battles/{}/", "/battles/{}/replay/", "/campaigns/{}/", "/armies/{}/"])
def test_a_private_page_and_a_missing_one_both_lead_to_the_login(battle, stranger, browser_of, path):
    for address in (path.format(battle.key), path.format("nothing")):
        response = Client().get(address, headers={"Accept": "text/html"})
        assert response.url == f"/accounts/login/?next={address}"
        assert browser_of(stranger).get(address, headers={"Accept": "text/html"}).status_code == 404


def test_a_logged_out_visitor_is_told_that_he_is_only_watching(battle, south, browser_of):
    Battle.objects.update(visibility=Visibility.PUBLIC)
    page = Client().get(battle.get_absolute_url()).text
    assert "You are only watching" in page
    assert f"/accounts/login/?next={battle.get_absolute_url()}" in page
    assert "You are only watching" not in browser_of(south).get(battle.get_absolute_url()).text
