"""The battle page as it is first served."""

import pytest

from games.battles import services
from games.battles.models import Visibility
from games.battles.scenes import LOG_PAGE, log_for
from rules.engine.events import EventKind
from rules.names import Side
from rules.orders import Advance
from tests.fair_play.field import SOUTHS_TURN, give, meeting
from tests.table.positions import dwarf_warriors, halberdiers, south_to_play


@pytest.fixture
def start(south, north):
    def start(visibility=Visibility.PUBLIC):
        position = south_to_play(halberdiers(), dwarf_warriors())
        return services.start_from(position, {Side.SOUTH: south, Side.NORTH: north}, visibility)

    return start


def test_a_spectator_needs_no_account_and_is_offered_no_orders(client, start):
    html = client.get(f"/battles/{start().key}/").text
    assert 'id="unit-halberdiers"' in html
    assert "data-order" not in html
    assert "data-concede" not in html


def test_the_page_has_no_inline_style_or_script_and_not_the_seed(client, start, south):
    battle = start()
    client.force_login(south)
    html = client.get(f"/battles/{battle.key}/").text
    for forbidden in (" style=", "<style", "<script>", battle.seed):
        assert forbidden not in html


def test_only_north_sees_the_table_turned_round(client, start, south, north, stranger):
    address = f"/battles/{start().key}/"
    for player in (south, north, stranger):
        client.force_login(player)
        assert ('class="turned' in client.get(address).text) == (player == north)


def test_a_private_battle_and_its_log_are_for_its_players_alone(client, start, north, stranger):
    key = start(Visibility.PRIVATE).key
    for player, status in ((stranger, 404), (north, 200)):
        client.force_login(player)
        for address in (f"/battles/{key}/", f"/battles/{key}/log/5/"):
            assert client.get(address).status_code == status
    assert "Link for spectators" not in client.get(f"/battles/{key}/").text


def test_the_link_for_spectators_uses_the_public_address(client, start, settings):
    settings.PUBLIC_URL = "https://misfire.example"
    key = start().key
    assert f'value="https://misfire.example/battles/{key}/"' in client.get(f"/battles/{key}/").text


def test_earlier_turns_of_the_log_come_on_demand(client, south, north):
    battle = services.start_from(meeting(), {Side.SOUTH: south, Side.NORTH: north})
    battle = give(battle, *SOUTHS_TURN, *[Advance("warriors", 0.06)] * (LOG_PAGE - 1))
    *_, turn = (line.number for line in log_for(battle, None) if line.event.kind is EventKind.TURN)
    earlier = f"/battles/{battle.key}/log/{turn}/"
    assert f'hx-get="{earlier}"' in client.get(f"/battles/{battle.key}/").text
    html = client.get(earlier).text
    assert html.count('class="entry') == turn - 1 > 3
    assert "Earlier entries" not in html


def test_the_result_leads_on_to_the_lobby_and_to_a_new_battle(client, start):
    battle = start()
    address = f"/battles/{battle.key}/"
    onward = ('href="/challenges/new/">New battle', 'href="/lobby/">Back to the lobby')
    assert not any(link in client.get(address).text for link in onward)
    services.concede(battle.key, (Side.SOUTH,), Side.SOUTH)
    assert all(link in client.get(address).text for link in onward)
