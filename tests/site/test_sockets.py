"""The whole ASGI application, called in this process. What each socket gets is compared with `render`'s own."""

import asyncio
import json
from collections import Counter
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async as call
from channels.testing import WebsocketCommunicator

from config.asgi import application
from games.battles import access, notifications, services
from games.battles.models import Battle, Visibility
from games.battles.scenes import log_for, scene_for, turns_for
from games.battles.states import MOST_BEHIND, state_of
from games.live import relay, upkeep
from games.live.extra_panels import EXTRA_PANELS
from games.table import render
from games.table.screens import Screen
from games.table.socket_messages import LONGEST_MESSAGE
from games.workers import pubsub
from rules import referee
from rules.names import Side
from rules.orders import Choose
from rules.refusal import Refusal
from tests.server import PATIENCE, ROOT
from tests.site.playing import BOTH, all_rows, answer, asked, default_order, order_message, start
from tests.table.scenes import changes_between, swapped, whole_of

pytestmark = pytest.mark.django_db(transaction=True)


class Page(WebsocketCommunicator):
    async def says(self, message):
        await self.send_input({"type": "websocket.receive", "text": json.dumps(message)})

    async def hears(self):
        return await self.receive_from(PATIENCE)

    async def heard_nothing_since(self, battle, seats):
        """Messages come in order, so anything unread would come before this answer."""
        await self.says({"action": "sync"})
        return await self.hears() == await whole(battle, seats)


@pytest.fixture
async def knock(browser_of):
    """Gives a socket, or None if it was turned away."""
    pages = []

    async def knocking(key, player=None, origin="http://localhost:8000", host="localhost:8000"):
        client = await call(browser_of)(player)
        cookie = client.cookies.output(attrs=[], header="", sep=";")
        headers = {"host": host, "origin": origin, "cookie": cookie}
        sent = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        page = Page(application, f"/ws/battles/{key}/", sent)
        page.client = client
        pages.append(page)
        return page if (await page.connect(PATIENCE))[0] else None

    yield knocking
    for page in pages:
        await page.disconnect(timeout=PATIENCE)


@pytest.fixture
def visit(knock):
    """Gives a socket that has had the whole view."""

    async def visiting(battle, player=None):
        page = await knock(battle.key, player)
        await page.hears()
        return page

    return visiting


@call
def whole(battle, seats):
    battle = Battle.objects.get(pk=battle.pk)
    scene = scene_for(battle, seats)
    asides = "".join(aside(battle, seats) for aside in EXTRA_PANELS.values())
    return whole_of(scene, turns_for(battle, scene.view.audience)) + asides


@call
def changes_since(before, heard, seats):
    battle = Battle.objects.get(key=before.key)
    after = scene_for(battle, seats)
    log = log_for(battle, after.view.audience)
    return changes_between(before, after, log[heard:], log[:heard])


async def test_each_audience_gets_its_own_whole_view_on_connecting(knock, battle, south, north, stranger):
    for visitor, seats in ((south, (Side.SOUTH,)), (north, (Side.NORTH,)), (stranger, ()), (None, ())):
        assert await (await knock(battle.key, visitor)).hears() == await whole(battle, seats)


async def test_a_private_battle_is_closed_to_all_but_its_players(knock, south, north, stranger):
    key = (await call(start)(south, north, Visibility.PRIVATE)).key
    assert [bool(await knock(key, visitor)) for visitor in (north, stranger, None)] == [True, False, False]


async def test_a_guest_follows_a_private_battle(visit, south, north, stranger, monkeypatch):
    monkeypatch.setattr(access, "GUEST_LISTS", [lambda user, _: user == stranger])
    battle = await call(start)(south, north, Visibility.PRIVATE)
    guest = await visit(battle, stranger)
    await call(answer)(battle)
    assert 'id="version"' in await guest.hears()


@pytest.mark.parametrize("key", ["no-such-battle", "not/a/key"])
async def test_there_is_no_socket_without_a_battle(knock, key):
    assert not await knock(key)


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        ("http://elsewhere.example", "localhost:8000"),
        ("http://localhost:9000", "localhost:8000"),
        ("http://elsewhere.example", "elsewhere.example"),
        ("null", "localhost:8000"),
        ("", "localhost:8000"),
    ],
)
async def test_another_sites_page_is_turned_away(knock, battle, south, origin, host):
    assert not await knock(battle.key, south, origin, host)


async def test_an_https_site_takes_no_socket_from_its_own_name_over_http(knock, battle, settings):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "https://misfire.example", ["misfire.example"]
    assert await knock(battle.key, None, "https://misfire.example", "misfire.example")
    assert not await knock(battle.key, None, "http://misfire.example", "misfire.example")


async def test_an_order_reaches_everyone_and_is_rendered_once_an_audience(visit, battle, monkeypatch):
    side = asked(battle)
    seated = [(side,), (side.enemy,), (), (), ()]
    pages = [await visit(battle, battle.player(*seats) if seats else None) for seats in seated]
    before = [await call(scene_for)(battle, seats) for seats in seated]
    rendered, changes = Counter(), Screen.changes_since

    def counting(new, *since):
        rendered[new.scene.view.audience] += 1
        return changes(new, *since)

    monkeypatch.setattr(Screen, "changes_since", counting)
    await pages[0].says(await call(order_message)(battle))
    received = [await page.hears() for page in pages]
    assert rendered == {Side.SOUTH: 1, Side.NORTH: 1, None: 1}
    for html, scene, seats in zip(received, before, seated, strict=True):
        assert html == await changes_since(scene, battle.heard_public, seats)


async def test_one_socket_can_play_both_seats(visit, south):
    battle = await call(start)(south, south)
    page, sides = await visit(battle, south), set()
    while len(sides) < 2:
        sides.add(asked(battle))
        version = battle.version
        await page.says(await call(order_message)(battle))
        await page.hears()
        await battle.arefresh_from_db()
        assert battle.version == version + 1


async def test_a_bad_message_is_refused_to_its_sender_alone_and_changes_nothing(visit, battle):
    side = asked(battle)
    player, opponent = [await visit(battle, battle.player(seat)) for seat in (side, side.enemy)]
    spectator, good, rows = await visit(battle), await call(order_message)(battle), await call(all_rows)()
    for page, message, complaint in (
        (opponent, good, "It is for"),
        (spectator, good, "only its players"),
        (spectator, {"action": "concede", "side": side}, "Only the player"),
        (opponent, {"action": "concede", "side": side}, "Only the player"),
        (player, good | {"version": battle.version - 1}, "moved on"),
        (player, good | {"version": 10**30}, "moved on"),
        (player, good | {"version": "soon"}, "message cannot be read"),
        (player, good | {"order": "{"}, "not JSON"),
        (player, good | {"order": "[" * 10_000}, "not JSON"),
        (player, good | {"order": '{"order": "parley"}'}, "order cannot be given"),
        (
            player,
            good | {"order": '{"order": "wheel", "unit": "u", "degrees": "nan"}'},
            "order cannot be given",
        ),
        (player, good | {"padding": " " * LONGEST_MESSAGE}, "at most"),
        (player, await call(order_message)(battle, Choose("parley")), "/rules/#"),
        (player, {"action": "<script>"}, "&lt;script&gt;"),
        (player, {"action": "select"}, "message cannot be read"),
        (player, ["order"], "message cannot be read"),
    ):
        await page.says(message)
        assert complaint in await page.hears(), message
    await player.send_to(bytes_data=b"\xff")
    assert "must be text" in await player.hears()

    assert await call(all_rows)() == rows
    for page, seats in ((player, (side,)), (opponent, (side.enemy,)), (spectator, ())):
        assert await page.heard_nothing_since(battle, seats)


async def test_an_order_sent_from_two_tabs_at_once_is_taken_once(visit, battle):
    tabs = [await visit(battle, battle.player(asked(battle))) for _ in range(2)]
    message = await call(order_message)(battle)
    await asyncio.gather(*(tab.says(message) for tab in tabs))
    async with asyncio.timeout(PATIENCE):
        while sum(tab.output_queue.qsize() for tab in tabs) < 3:  # an update each, and one refusal
            await asyncio.sleep(0.01)
    heard = [await tab.hears() for tab in tabs for _ in range(tab.output_queue.qsize())]
    assert sum("moved on" in html for html in heard) == 1
    assert (await Battle.objects.aget()).version == battle.version + 1


async def test_a_socket_gives_no_orders_after_its_player_logs_out(visit, battle):
    page = await visit(battle, battle.player(asked(battle)))
    await page.client.alogout()
    await page.says(await call(order_message)(battle))
    assert "logged out" in await page.hears()
    assert (await Battle.objects.aget()).version == battle.version


async def test_a_concession_ends_the_battle_for_a_spectator_too(visit, battle, north):
    player, spectator = await visit(battle, north), await visit(battle)
    before = await call(scene_for)(battle, ())
    await player.says({"action": "concede", "side": "north"})
    assert await spectator.hears() == await changes_since(before, battle.heard_public, ())
    assert (await Battle.objects.aget()).winner == Side.SOUTH


async def test_a_selection_or_preview_answers_its_sender_alone(visit, battle):
    seats = (asked(battle),)
    page, spectator = await visit(battle, battle.player(*seats)), await visit(battle)
    scene, rows = await call(scene_for)(battle, seats), await call(all_rows)()
    unit = next(iter(scene.view.position.units))
    await page.says({"action": "select", "unit": unit})
    assert await page.hears() == render.selection(scene, unit)
    await page.says(await call(order_message)(battle) | {"action": "preview"})
    assert await page.hears() == render.preview(scene, await call(default_order)(battle))
    assert await spectator.heard_nothing_since(battle, ())
    assert await call(all_rows)() == rows


async def test_the_reply_to_a_numbered_query_begins_with_its_number_and_version(visit, battle):
    page = await visit(battle, battle.player(asked(battle)))
    queries = (
        {"action": "select", "unit": ""},
        {"action": "survey", "unit": "", "threats": True},
        await call(order_message)(battle) | {"action": "preview"},
    )
    for number, query in enumerate(queries, 7):
        await page.says(query | {"number": number})
        assert (await page.hears()).startswith(f"<!--reply {number} {battle.version}--><")


@pytest.mark.parametrize("lost", [1, MOST_BEHIND])
async def test_after_lost_notices_all_that_was_missed_is_sent(visit, battle, monkeypatch, lost):
    page, before, latest = await visit(battle), await call(scene_for)(battle, ()), battle
    with monkeypatch.context() as silence:
        silence.setattr(notifications, "announce", lambda battle: None)
        for _ in range(lost):
            latest = await call(answer)(latest)
    await call(answer)(latest)
    missed = changes_since(before, battle.heard_public, ()) if lost == 1 else whole(battle, ())
    assert await page.hears() == await missed


async def test_an_order_that_lands_while_a_page_connects_is_not_lost(visit, battle, monkeypatch):
    page, before = await visit(battle), await call(scene_for)(battle, ())

    def overtaken(row, seats):
        with monkeypatch.context() as elsewhere:
            elsewhere.setattr(notifications, "announce", lambda battle: None)
            answer(Battle.objects.get())
        state_of(row)
        return ""

    with monkeypatch.context() as patch:
        patch.setitem(EXTRA_PANELS, "overtaken", overtaken)
        await visit(battle, battle.south)
    await call(notifications.announce)(await Battle.objects.aget())
    assert await page.hears() == await changes_since(before, battle.heard_public, ())


async def test_if_a_send_fails_the_viewers_are_told_to_connect_again(visit, battle, monkeypatch, caplog):
    pages = [await visit(battle, battle.south), await visit(battle)]
    for viewer in relay.RELAYS[battle.key]._viewers:
        monkeypatch.setattr(viewer, "show", lambda _: 1 / 0)
    await call(answer)(battle)
    assert [(await page.receive_output(PATIENCE))["code"] for page in pages] == [relay.START_AFRESH] * 2
    assert "ZeroDivisionError" in caplog.text


async def test_the_heartbeat_finds_an_order_that_had_no_notice(visit, battle, monkeypatch):
    monkeypatch.setattr(upkeep, "HEARTBEAT", 0.05)
    monkeypatch.setattr(notifications, "announce", lambda battle: None)
    page, before = await visit(battle), await call(scene_for)(battle, ())
    await call(answer)(battle)
    heartbeat = asyncio.create_task(upkeep.find_missed_changes())
    assert await page.hears() == await changes_since(before, battle.heard_public, ())
    heartbeat.cancel()


async def test_a_battles_sockets_share_one_subscription_which_ends_with_the_last(visit, battle):
    pages, topic = [await visit(battle) for _ in range(3)], notifications.topic_of(battle.key)
    for page in pages:
        assert len(pubsub._listeners[topic]) == 1
        await page.disconnect(timeout=PATIENCE)
    assert topic not in pubsub._listeners
    assert battle.key not in relay.RELAYS


async def test_a_clock_that_changes_with_no_order_is_sent_without_a_version(visit, battle):
    page = await visit(battle)
    await Battle.objects.aupdate(deadline=timedelta(days=1))
    await call(notifications.announce)(battle)
    assert swapped(await page.hears()) == {"fair_play"}


async def test_a_fault_in_the_referee_is_logged_and_the_battle_goes_on(visit, battle, monkeypatch, caplog):
    page = await visit(battle, battle.player(asked(battle)))
    message, rows = await call(order_message)(battle), await call(all_rows)()
    with monkeypatch.context() as broken:
        broken.setattr(referee, "answer", lambda *order: 1 / 0)
        await page.says(message)
        assert await page.hears() == render.refusal(
            Refusal("", "The referee failed on that. Nothing has changed.")
        )
    assert "ZeroDivisionError" in caplog.text
    assert await call(all_rows)() == rows
    await page.says(message)
    await page.hears()
    assert (await Battle.objects.aget()).version == battle.version + 1


async def test_if_a_relay_fails_its_viewers_are_told_to_connect_again(knock, visit, battle, monkeypatch):
    page = await visit(battle)
    monkeypatch.setattr(Screen, "changes_since", lambda *scenes: 1 / 0)
    await call(services.concede)(battle.key, BOTH, Side.SOUTH)
    assert (await page.receive_output(PATIENCE))["code"] == relay.START_AFRESH
    assert await (await knock(battle.key)).hears() == await whole(battle, ())
    assert f"START_AFRESH = {relay.START_AFRESH};" in (ROOT / "static/js/sockets.js").read_text()
