from xml.etree.ElementTree import fromstring

import pytest
from django.utils.html import strip_tags
from msgspec.structs import replace

from games.battles import services
from games.battles.models import Battle, Visibility
from games.battles.states import state_of
from games.live import spectator_counts
from games.live.extra_panels import EXTRA_PANELS
from games.spectators.views import PAGE
from rules.chapters.scenario.registry import SCENARIOS
from rules.names import Phase, Side
from rules.terms import Scenario, Terms
from tests.site.playing import BOTH, answer, answer_until, rosters, start, start_battle, table
from tests.table.positions import dwarf_warriors, halberdiers, south_to_play


def thumbnail(battle):
    return f"/battles/{battle.key}/thumbnails/{battle.version}.svg"


def blocks_in(response):
    return sum(path.get("fill") == "#17110b" for path in fromstring(response.content).iter())


def test_only_public_battles_are_shown_whether_live_or_finished(browser_of, south, north):
    live = {visibility: start(south, north, visibility) for visibility in Visibility}
    ended = {v: services.concede(start(south, north, v).key, BOTH, Side.SOUTH) for v in Visibility}
    for page in ("/watch/", "/watch/lists/"):
        html = browser_of(south).get(page).text
        shown = [battle for battle in (*live.values(), *ended.values()) if battle.key in html]
        assert shown == [live[Visibility.PUBLIC], ended[Visibility.PUBLIC]]


@pytest.mark.parametrize("rows", [1, 3 * PAGE])
def test_the_number_of_queries_is_fixed(client, south, north, rows, django_assert_num_queries):
    for awaiting in (Side.SOUTH, "") * rows:
        Battle.objects.create(south=south, north=north, awaiting=awaiting, visibility=Visibility.PUBLIC)
    with django_assert_num_queries(4):  # a count, a page of keys, those battles, and the finished ones
        response = client.get("/watch/?live=999")
    assert len(response.context["cards"]) == min(rows, PAGE)
    assert ('href="?live=2#live"' in response.text) == (rows > PAGE)


def test_the_score_and_the_viewers_are_on_the_card_and_at_the_table(client, south, north):
    routed = replace(dwarf_warriors(), fleeing=True)
    battle = services.start_from(south_to_play(halberdiers(), routed), {Side.SOUTH: south, Side.NORTH: north})
    spectator_counts.report(battle.key, 3)
    assert (battle.south_points, battle.north_points) == (2, 0)  # a unit in flight, and a quarter held
    html = client.get("/watch/").text
    assert "3 watching" in html
    assert "<b>2<small> VP" in html
    at_the_table = " ".join(strip_tags(client.get(battle.get_absolute_url()).text).split())
    assert f"The Empire {south.username} 2 VP" in at_the_table
    assert "Of those, table quarters give 1 and 0" in at_the_table
    assert "3 watching" in EXTRA_PANELS["viewers"](battle, ())


@pytest.mark.parametrize(("scenario", "scored"), [(Scenario.AMBUSH, True), (Scenario.BREAK_THROUGH, False)])
def test_victory_points_are_shown_only_where_they_decide(client, south, north, scenario, scored):
    start_battle({Side.SOUTH: south, Side.NORTH: north}, rosters(), table(), Terms(scenario=scenario))
    html = client.get("/watch/").text
    assert (SCENARIOS[scenario].name in html, " VP" in html) == (True, scored)


def test_a_thumbnail_shows_the_troops_of_its_own_version(client, battle):
    empty = thumbnail(battle)
    battle = answer_until(battle, lambda state: state.position.turn)
    response = client.get(thumbnail(battle))
    assert blocks_in(response) == len(state_of(battle).position.on_table)
    assert blocks_in(client.get(empty)) == 0
    assert {"private", "immutable"} <= set(response["Cache-Control"].split(", "))
    assert client.get(f"/battles/{battle.key}/thumbnails/{battle.version + 1}.svg").status_code == 404


def test_a_thumbnail_shows_no_secret_deployment(client, south, north):
    terms = Terms(scenario=Scenario.SECRET_DISPOSITIONS)
    battle = start_battle({Side.SOUTH: south, Side.NORTH: north}, rosters(), table(), terms)
    while not state_of(battle).position.on_table:
        battle = answer(battle)
    assert battle.phase == Phase.DEPLOYMENT
    assert blocks_in(client.get(thumbnail(battle))) == 0


def test_a_private_battle_has_no_page_here_for_a_stranger(browser_of, south, north, stranger):
    battle = services.concede(start(south, north, Visibility.PRIVATE).key, BOTH, Side.SOUTH)
    replay = ("replay/", "replay/1/", "replay/1/to/2/", "replay/1/unit/", "replay/1/news/")
    report = ("report/", "report/maps/0.svg", "report/download/")
    for path in ("thumbnails/1.svg", "chat/spectators/", *replay, *report):
        statuses = [
            browser_of(who).get(f"/battles/{battle.key}/{path}").status_code
            for who in (south, stranger, None)
        ]
        assert statuses == [200, 404, 404], path
