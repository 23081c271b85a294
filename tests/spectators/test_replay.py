import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.battles import history, services
from games.replays import replay_view
from games.replays.timeline import chapters
from rules.engine.events import Event
from rules.model.magic import Card
from rules.names import Phase, Side
from rules.orders import Move
from tests.site.playing import BOTH, answer, answer_until, start
from tests.table.positions import dwarf_warriors, halberdiers, south_to_play


@pytest.fixture
def players(south, north):
    return {Side.SOUTH: south, Side.NORTH: north}


def replay(client, battle, path=""):
    return client.get(f"/battles/{battle.key}/replay/{path}")


def place_of(unit, html):
    return re.search(f'id="unit-{unit}"[^>]* transform="(.*?)"', html)[1]


def test_a_replay_shows_an_order_and_its_undoing(client, players):
    battle = services.start_from(south_to_play(halberdiers(), dwarf_warriors()), players)
    battle = services.give_order(battle.key, BOTH, battle.version, Move("halberdiers", (36, 18)))
    battle = services.undo(battle.key, BOTH, battle.version)
    first, second, third = (place_of("halberdiers", replay(client, battle, f"{n}/").text) for n in (1, 2, 3))
    assert first == third != second
    forward, back = replay(client, battle, "1/to/2/").text, replay(client, battle, "2/to/1/").text
    assert (place_of("halberdiers", forward), place_of("halberdiers", back)) == (second, first)
    assert "advance 3" in forward
    assert "advance 3" not in back
    assert "take back their last order" in replay(client, battle, "2/to/3/").text
    for path in ("2/to/3/", "1/to/3/", "3/"):
        assert re.findall(r'data-takes-back="(\d+)"', replay(client, battle, path).text) == ["1"]


@pytest.mark.parametrize("path", ["0/", "2/", "1/to/2/", "2/to/1/", f"{10**30}/", "2/unit/"])
def test_a_moment_that_has_not_come_is_not_found(client, battle, path):
    assert replay(client, battle, path).status_code == 404


def test_after_the_end_each_secret_says_whose_it_was(client, battle):
    battle = answer_until(battle, lambda state: any(s.hand for s in state.position.secrets.values()))
    services.concede(battle.key, BOTH, Side.NORTH)
    page = replay(client, battle, f"{battle.version}/").text
    assert set(re.findall("In secret, to ([^:]*): You are dealt", page)) == {
        battle.south_army,
        battle.north_army,
    }


def test_each_viewer_sees_only_his_own_secrets_until_the_end(browser_of, battle, south, north, stranger):
    battle = answer_until(battle, lambda state: any(s.hand for s in state.position.secrets.values()))
    version = battle.version
    secrets = replay_view.state_at(battle, version).position.secrets
    assert all(any(card in Card for card in secrets[side].hand) for side in Side)

    def shown(who):
        """Whose secrets are listed, and how many hands the log has dealt, on the page and after a jump."""
        pages = (replay(browser_of(who), battle, path).text for path in (f"{version}/", f"1/to/{version}/"))
        page, jump = (
            (re.findall('<h2 class="liveried (.*?)"', html), html.count("You are dealt")) for html in pages
        )
        assert page == jump
        return page

    assert [shown(who) for who in (south, north, stranger, None)] == [
        (["south"], 1),
        (["north"], 1),
        ([], 0),
        ([], 0),
    ]
    services.concede(battle.key, BOTH, Side.SOUTH)
    assert shown(None) == shown(north) == (["south", "north"], 2)


def test_a_step_reads_no_more_late_in_a_battle_than_early(client, south, north, monkeypatch):
    monkeypatch.setattr(history, "_STRIDE", 10)
    battle = answer_until(start(south, north), lambda state: state.position.result)
    assert any(map(history.is_whole, range(2, battle.version)))

    def queries(version):
        replay_view.state_at.cache_clear()
        with CaptureQueriesContext(connection) as captured:
            assert replay(client, battle, f"{version - 1}/to/{version}/").status_code == 200
        return [query["sql"] for query in captured if "battles_logentry" in query["sql"]]

    early, late = queries(2), queries(battle.version)
    assert len(early) == len(late)
    assert all(re.search(r'"version" (BETWEEN|=)', sql) for sql in late)


def test_a_page_is_told_of_new_orders_and_of_the_end(client, battle):
    assert replay(client, battle, "1/news/").status_code == 204
    answer(battle)
    assert 'data-last="2" data-live' in replay(client, battle, "1/news/").text
    services.concede(battle.key, BOTH, Side.SOUTH)
    assert 'data-last="3">' in replay(client, battle, "2/news/").text


def test_a_turn_that_is_played_again_is_listed_again(battle):
    battle = answer_until(battle, lambda state: state.position.turn)
    start_of_turn = battle.version
    battle = answer_until(battle, lambda state: state.position.turn == 2)
    battle = services.rewind(battle.key, Side.SOUTH, start_of_turn, Event("", "Back we go."))
    listed = chapters(battle)
    assert [chapter.title[:6] for chapter in listed] == ["Before", "Turn 1", "Turn 1", "Turn 2", "Turn 1"]
    assert listed[0].phases[0].phase is Phase.DEPLOYMENT
    assert (listed[1].phases[0].version, listed[-1].phases[0].version) == (start_of_turn, battle.version)


def test_orders_and_phases_that_were_rewound_are_marked(client, players):
    battle = answer_until(start(*players.values()), lambda state: state.position.turn)
    last, battle = battle.version, services.rewind(battle.key, Side.SOUTH, 2, Event("", "By agreement."))
    for path in ("", "1/news/"):
        page = replay(client, battle, path).text
        assert f'data-taken-back="{" ".join(map(str, range(3, last + 1)))}"' in page
        assert re.findall(r'value="(\d+)">[^<]*\(taken back\)', page) == [str(last)]
