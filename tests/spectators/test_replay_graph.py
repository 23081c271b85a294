"""A replay's graph of the score, and its key moments."""

import re

import pytest
from msgspec.structs import replace

from games.battles import services
from games.replays import moments
from games.replays.graph import Graph, Score
from rules.engine.events import Event
from rules.model.terrain import Table
from rules.names import Side
from rules.orders import Charge, DeployAll, Move
from rules.rulebook import battle_of
from rules.terms import Scenario, Terms
from tests.site.playing import BOTH, answer, answer_until, rosters
from tests.table.positions import dwarf_warriors, halberdiers, south_to_play


@pytest.fixture
def players(south, north):
    return {Side.SOUTH: south, Side.NORTH: north}


def news(client, battle):
    return client.get(f"/battles/{battle.key}/replay/0/news/").text


def paths(svg):
    return {look: course for course, look in re.findall('<path d="(.*?)" class="(.*?)"', svg)}


def markers(html):
    return re.findall(r'<circle class="(\w+)"[^>]* data-version="(\d+)"[^>]*><title>(.*?)<', html)


def charged(players, **regiment):
    position = south_to_play(replace(halberdiers(), **regiment), dwarf_warriors(at=(36, 20)))
    battle = services.start_from(position, players, seed=b"misfire")
    battle = services.give_order(battle.key, BOTH, battle.version, Charge("halberdiers", "warriors"))
    return answer_until(battle, lambda state: state.position.engagements or not state.question)


def test_the_score_is_drawn_in_steps_and_the_gap_is_the_leaders():
    drawn = Graph(5).drawn([], [Score(1, 0, 0), Score(2, 2, 0), Score(4, 2, 4)], [])
    assert paths(drawn) == {
        "score south": "M0 90V90H25V56H75V56H100",
        "score north": "M0 90V90H25V90H75V22H100",
        "lead south": "M25 56H75V90H25z",
        "lead north": "M75 56H100V22H75z",
    }


def test_points_that_were_taken_back_leave_the_graph(client, players):
    battle = services.start_from(
        south_to_play(halberdiers(at=(37, 15)), dwarf_warriors(at=(37, 40))), players
    )
    battle = services.give_order(battle.key, BOTH, battle.version, Move("halberdiers", (37, 18)))
    battle.log.filter(version=2).update(south_points=9)
    assert "lead south" in paths(news(client, battle))
    page = news(client, services.undo(battle.key, BOTH, battle.version))
    assert "lead south" not in paths(page)
    assert '<rect x="50%" width="50%" height="100%" class="undone"/>' in page


def test_a_scenario_without_points_has_turns_and_no_score(client, players):
    terms = Terms(turns=4, scenario=Scenario.BREAK_THROUGH)
    battle = services.start_from(battle_of(rosters(), Table(), terms), players, seed=b"misfire")
    page = news(client, answer_until(battle, lambda state: state.position.turn == 3))
    assert re.findall(r"<tspan>Turn </tspan>(\d)", page) == ["1", "2"]
    assert paths(page) == {}


def test_a_charge_is_a_key_moment_until_it_is_rewound(client, players):
    battle = charged(players)
    ((side, version, text), *_) = markers(news(client, battle))
    assert (side, version) == ("south", str(battle.version))
    assert "Halberdiers charge Warriors." in text
    assert markers(news(client, services.rewind(battle.key, Side.SOUTH, 1, Event("", "Back.")))) == []


def test_a_name_in_a_key_moment_stays_text(client, players):
    page = news(client, charged(players, name="<i>{Guards}"))
    assert "<title>&lt;i&gt;{Guards} charge" in page
    assert "<i>" not in page


def test_the_page_itself_does_not_wait_for_the_key_moments(client, players, monkeypatch):
    battle = charged(players)
    monkeypatch.delattr(moments, "DeedFinder")
    assert "score south" in paths(client.get(f"/battles/{battle.key}/replay/").text)


def test_an_army_that_deploys_unseen_is_not_given_away(client, players):
    terms = Terms(turns=4, scenario=Scenario.SECRET_DISPOSITIONS)
    battle = services.start_from(battle_of(rosters(), Table(), terms), players, seed=b"misfire")
    battle = services.give_order(battle.key, BOTH, battle.version, DeployAll())
    assert markers(news(client, battle)) == []
    while not battle.over:
        battle = answer(battle)
    assert len(paths(news(client, battle))) >= len(Side)
