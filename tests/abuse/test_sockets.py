"""Every socket and every message, as each of four visitors; and the limits on them."""

from typing import get_args

import pytest
from asgiref.sync import sync_to_async as call

from games.battles.models import Battle, Visibility
from games.campaigns.models import Campaign
from games.limits import concurrency, rates
from games.limits.callers import Caller
from games.live import consumers
from games.live.socket_limits import TURNED_AWAY
from games.table.socket_messages import SocketMessage, Sync
from tests.abuse.markup import words_in
from tests.abuse.sockets import Socket
from tests.abuse.world import MARK, ROLES, World, cookie_of, every_row
from tests.server import PATIENCE
from tests.site.playing import start

pytestmark = pytest.mark.django_db(transaction=True)

ADVANCE = '{"order": "advance", "unit": "s-boyz", "inches": 1}'
# What each message holds, and what comes of it for each of ROLES. It is the owner's move.
MESSAGES = {
    "select": ({"unit": "s-boyz"}, "shown shown shown shown"),
    "survey": ({"unit": "s-boyz", "threats": True}, "shown shown shown shown"),
    "preview": ({"order": ADVANCE}, "barred barred barred shown"),
    "point": ({"spots": [[10, 10], [20, 20]]}, "watching watching shown shown"),
    "sync": ({}, "shown shown shown shown"),
    "order": ({"order": ADVANCE}, "watching watching refused done"),
    "undo": ({}, "watching watching refused done"),
    "delegate": ({"policy": ""}, "watching watching refused refused"),  # there is no combat to hurry
    "concede": ({"side": "south"}, "refused refused refused done"),
}


@pytest.fixture
async def dial():
    sockets = []

    def dialling(*arguments, **options):
        sockets.append(Socket(*arguments, **options))
        return sockets[-1]

    yield dialling
    for socket in sockets:
        await socket.disconnect(timeout=PATIENCE)


@pytest.fixture
def path(south, north):
    return f"/ws/battles/{start(south, north).key}/"


async def outcome(socket, message):
    before = await call(every_row)()
    frames = await socket.asks(message)
    changed = await call(every_row)() != before
    words_in(frames)
    assert "referee failed" not in frames
    if 'id="refusal"' in frames:
        assert not changed
        return "watching" if "You are watching" in frames else "refused"
    return "done" if changed else "barred" if 'class="refused' in frames else "shown" if frames else "ignored"


def test_every_message_has_an_expectation():
    assert {kind.__struct_config__.tag for kind in get_args(SocketMessage)} == MESSAGES.keys()


async def test_each_visitor_may_send_what_is_his_due_and_every_frame_keeps_the_marker_as_text(dial):
    world = await call(World)()
    sockets = [dial(f"/ws/battles/{world.battle.key}/", world.cookies[role]) for role in ROLES]
    for socket in sockets:
        assert MARK in words_in(await socket.opens())
    for action, (fields, expected) in MESSAGES.items():
        found = []
        for socket in sockets:
            await world.battle.arefresh_from_db()
            message = {"action": action, "version": world.battle.version, **fields}
            assert await outcome(socket, dict.fromkeys(message, MARK)) == "refused"
            found.append(await outcome(socket, message))
        assert (action, found) == (action, expected.split())


async def test_only_its_players_reach_a_private_battle_or_campaign(dial):
    world = await call(World)()

    async def let_in(path):
        return [await dial(path, world.cookies[role]).opens() is not None for role in ROLES]

    for path, model in (
        (f"/ws/battles/{world.battle.key}/", Battle),
        (f"/ws/campaigns/{world.war.key}/", Campaign),
    ):
        assert await let_in(path) == [True] * 4
        await model.objects.aupdate(visibility=Visibility.PRIVATE)
        assert await let_in(path) == [False, False, True, True]
    assert await let_in("/ws/elsewhere/") == [False] * 4
    follower = dial(path, world.cookies["owner"])
    await follower.opens()
    await follower.says("anything")
    assert "takes no messages" in await follower.hears()
    assert await follower.hears() == TURNED_AWAY


async def test_messages_are_weighed_and_a_flood_is_refused_and_then_cut_off(dial, path, frozen):
    flood, same_address, other = dial(path), dial(path), dial(path, address="192.0.2.2")
    for socket in (flood, same_address, other):
        await socket.opens()
    await flood.says({"action": "select", "unit": ""})
    await flood.hears()
    for _ in range(rates.MESSAGES.most // Sync.cost - 1):
        await flood.says({"action": "sync"})
        assert 'id="troops"' in await flood.hears()
    await same_address.says({"action": "sync"})
    assert "too many messages in a short time. Try again in 1 second." in await same_address.hears()
    assert 'id="troops"' in await other.asks({"action": "sync"})
    for _ in range(consumers.MOST_REFUSED):
        await flood.says({"action": "sync"})
        assert "too many messages" in await flood.hears()
    assert await flood.hears() == TURNED_AWAY


async def turned_away(socket):
    words = await socket.opens()
    return 'id="refusal"' in words and await socket.hears() == TURNED_AWAY and words_in(words)


async def test_one_visitor_has_so_many_sockets_and_gets_each_back_as_it_closes(dial, path, monkeypatch):
    monkeypatch.setattr(concurrency.SOCKETS, "each", 1)
    first = dial(path)
    assert not await turned_away(first)
    assert "Too many open pages at once" in await turned_away(dial(path))
    await first.disconnect(timeout=PATIENCE)
    assert not await turned_away(dial(path))


async def test_a_process_has_so_many_sockets_but_for_an_unlimited_address(dial, path, monkeypatch, unlimited):
    monkeypatch.setattr(concurrency.SOCKETS, "in_all", 1)
    assert not await turned_away(dial(path))
    assert "as many open pages as it can take" in await turned_away(dial(path, address="192.0.2.2"))
    assert not await turned_away(dial(path, address=unlimited))


async def test_a_full_battle_still_has_room_for_its_players(dial, path, south, monkeypatch):
    monkeypatch.setattr(concurrency, "MOST_VIEWERS", 1)
    assert not await turned_away(dial(path))
    assert "as many spectators" in await turned_away(dial(path, address="192.0.2.2"))
    assert not await turned_away(dial(path, await call(cookie_of)(south)))


async def test_connecting_over_and_over_is_refused_by_the_address_that_the_proxy_gives(
    dial, path, settings, frozen
):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    rates.CONNECTIONS.spend(Caller(None, "198.51.100.1"), rates.CONNECTIONS.most)
    assert "too many connections" in await turned_away(dial(path, forwarded="203.0.113.9, 198.51.100.1"))
    assert not await turned_away(dial(path, forwarded="198.51.100.1, 203.0.113.9"))
