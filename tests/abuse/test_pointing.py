"""Who is shown a player's pointing, and the bounds on it."""

import json

import pytest
from asgiref.sync import sync_to_async as call

from games.battles import services
from games.limits import rates
from games.table.socket_messages import PointAt, read_message
from rules.names import Side
from rules.refusal import Refusal
from rules.terms import Measuring
from tests.abuse.sockets import Socket
from tests.abuse.world import cookie_of
from tests.server import PATIENCE
from tests.table.odds_positions import measured
from tests.table.positions import dwarf_cannon, halberdiers, south_to_play

pytestmark = pytest.mark.django_db(transaction=True)

ARROW = {"action": "point", "spots": [[10, 10], [20, 20]]}


@pytest.fixture
async def gather(south, north):
    """Opens a battle for its two players and a spectator."""
    sockets = []

    async def gather(measuring=Measuring.FREE):
        position = measured(south_to_play(halberdiers(), dwarf_cannon()), measuring)
        battle = await call(services.start_from)(position, {Side.SOUTH: south, Side.NORTH: north})
        for cookie in (await call(cookie_of)(south), await call(cookie_of)(north), ""):
            sockets.append(Socket(f"/ws/battles/{battle.key}/", cookie))
            await sockets[-1].opens()
        return sockets

    yield gather
    for socket in sockets:
        await socket.disconnect(timeout=PATIENCE)


async def test_both_players_see_an_arrow_in_its_sides_colour_and_a_spectator_does_not(gather):
    south, north, spectator = await gather()
    shown = await north.asks(ARROW)
    assert 'class="pointer north"' in shown
    assert 'd="M10 -10L20 -20"' in shown
    assert "translate(20 -20) rotate(-45)" in shown
    assert await south.hears() == shown
    heard = await spectator.asks(ARROW)
    assert "only its players can point" in heard
    assert 'id="pointing"' not in heard + await south.asks({"action": "select", "unit": ""})


async def test_a_spot_beyond_the_table_is_brought_to_its_edge(gather):
    south, *_ = await gather()
    shown = await south.asks({"action": "point", "spots": [[-1000, 1000]]})
    assert 'class="ping south"' in shown
    assert "translate(0 -48)" in shown


async def test_where_nothing_may_be_measured_an_arrow_is_a_ping_at_its_head(gather):
    south, *_ = await gather(Measuring.BY_EYE)
    shown = await south.asks(ARROW)
    assert shown == await south.asks({"action": "point", "spots": [[20, 20]]})
    assert 'class="ping south"' in shown


async def test_a_flood_of_pointing_is_refused_and_does_not_reach_the_opponent(gather, frozen):
    south, north, _ = await gather()
    heard = []
    for _ in range(rates.MESSAGES.most // PointAt.cost + 1):
        await south.says(ARROW)
        heard.append(await south.hears())
    assert "too many messages" in heard[-1]
    assert (allowed := "".join(heard).count('id="pointing"')) > 10
    assert (await north.asks({"action": "select", "unit": ""})).count('id="pointing"') == allowed


@pytest.mark.parametrize(
    "spots",
    [
        "[]",
        "null",
        "[1, 2]",
        "[[1]]",
        "[[1, 2, 3]]",
        '[["nan", 2]]',
        '[["inf", 2]]',
        "[[1001, 0]]",
        "[[1e999, 0]]",
        "[[NaN, 0]]",
        json.dumps([[1, 2]] * 3),
    ],
)
def test_anything_but_one_or_two_spots_near_the_table_is_refused(spots):
    with pytest.raises(Refusal, match="cannot be read"):
        read_message(f'{{"action": "point", "spots": {spots}}}')
