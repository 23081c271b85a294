"""What the relay does when a viewer's standing changes."""

import asyncio

import pytest
from asgiref.sync import sync_to_async as call

from games.battles import services
from games.battles.models import Battle, Visibility
from games.live import relay
from rules.names import Side
from rules.orders import Charge, Choose
from tests.server import PATIENCE
from tests.table.positions import dwarf_cannon, halberdiers, south_to_play

pytestmark = pytest.mark.django_db(transaction=True)


class Viewer:
    is_guest = False

    def __init__(self, *seats):
        self.seats, self.heard = seats, asyncio.Queue()

    def show(self, html):
        self.heard.put_nowait(html)

    async def close(self, code):
        self.heard.put_nowait(code)

    async def hears(self):
        return await asyncio.wait_for(self.heard.get(), PATIENCE)


@pytest.fixture
def battle(south):
    return services.start_from(south_to_play(halberdiers(), dwarf_cannon()), dict.fromkeys(Side, south))


@pytest.fixture
async def join(battle):
    joined = []

    async def join(*seats):
        viewer = Viewer(*seats)
        joined.append((room := relay.Relay.join(battle.key, viewer), viewer))
        await room.show_whole(viewer)
        return viewer, await viewer.hears()

    yield join
    for room, viewer in joined:
        room.leave(viewer)


async def make_private(battle):
    await Battle.objects.filter(pk=battle.pk).aupdate(visibility=Visibility.PRIVATE)


async def test_spectators_are_shut_out_when_an_administrator_makes_a_battle_private(
    battle, join, admin_client
):
    spectator, _ = await join()
    address = f"/admin/battles/battle/{battle.pk}/change/"
    form = {"visibility": Visibility.PRIVATE}
    for inline in (await call(admin_client.get)(address)).context["inline_admin_formsets"]:
        form |= {f"{inline.formset.prefix}-{count}_FORMS": 0 for count in ("TOTAL", "INITIAL")}
    assert (await call(admin_client.post)(address, form)).status_code == 302
    assert await spectator.hears() == relay.SHUT_OUT


async def test_the_next_order_of_a_battle_made_private_reaches_its_players_alone(battle, join):
    (spectator, _), (player, _) = await join(), await join(Side.SOUTH)
    await make_private(battle)
    await call(services.give_order)(battle.key, player.seats, battle.version, Charge("halberdiers", "gun"))
    assert 'id="log"' in await player.hears()
    assert await spectator.hears() == relay.SHUT_OUT
    assert spectator.heard.empty()


async def test_one_who_was_let_in_just_before_is_shown_nothing(battle, join):
    await make_private(battle)
    spectator, heard = await join()
    assert heard == relay.SHUT_OUT
    assert spectator.heard.empty()


async def test_one_in_both_seats_gets_the_whole_log_of_the_seat_that_is_asked(battle, join):
    player, _ = await join(*Side)
    for order, asked in ((Charge("halberdiers", "gun"), Side.NORTH), (Choose("hold"), Side.SOUTH)):
        battle = await call(services.give_order)(battle.key, player.seats, battle.version, order)
        html = await player.hears()
        assert battle.awaiting == asked
        assert '<div id="log" hx-swap-oob="innerHTML">' in html
        assert html.count('class="entry') == battle.event_count(asked)
    assert 0 < html.count(' fresh"') < html.count('class="entry')
