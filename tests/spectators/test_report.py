import re
from base64 import b64decode
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from games.agreements import changes
from games.battles import services
from games.battles.models import Battle, Visibility
from games.reports import forums, raster
from games.reports.prose import plain
from games.reports.writing import report_of
from rules.chapters.terrain.generation import BARE_TABLE
from rules.corrections import Place, SetWounds, pools
from rules.model.position import Army
from rules.names import Phase, Side
from rules.orders import Move
from rules.rulebook import force_from
from rules.terms import Scenario, Terms
from tests.rules import field
from tests.site.playing import BOTH, answer, answer_until, rosters, start_battle, table
from tests.table.positions import dwarf_warriors, halberdiers, south_to_play

RUDE = "<script>[url=x]*a*\x01"


@pytest.fixture
def players(south, north):
    return {Side.SOUTH: south, Side.NORTH: north}


def skirmish(players, *, undone=False, name="Halberdiers"):
    """One advance, and a concession."""
    position = south_to_play(halberdiers(name=name), dwarf_warriors(), last=Phase.MOVEMENT)
    position = replace(position, armies=position.armies | {Side.SOUTH: Army(name, (force_from("empire"),))})
    battle = services.start_from(position, players)
    battle = services.give_order(battle.key, BOTH, battle.version, Move("halberdiers", (36, 18)))
    if undone:
        battle = services.undo(battle.key, BOTH, battle.version)
    return services.concede(battle.key, BOTH, Side.NORTH)


def fetched(client, battle, path=""):
    return client.get(f"/battles/{battle.key}/report/{path}")


def test_a_live_battle_has_no_report_yet(client, battle):
    assert "still being fought" in fetched(client, battle).text
    paths = ("maps/0.svg", "maps/0.png", "download/", "for-forums/")
    assert {fetched(client, battle, path).status_code for path in paths} == {404}


def test_what_was_taken_back_is_left_out(players):
    kept, undone = (report_of(skirmish(players, undone=undone)).chapters[1] for undone in (False, True))
    assert re.search("Halberdiers (went forward|pushed ahead|moved up)", plain(kept.paragraphs[0]))
    assert undone.title in ("A lull", "Watching and waiting")
    assert "Move</text>" in kept.map
    assert "Move</text>" not in undone.map


def test_a_turn_in_which_nothing_moved_has_no_map(client, players):
    battle = skirmish(players, undone=True)
    assert [fetched(client, battle, path).text.count('alt="Map: ') for path in ("", "download/")] == [1, 1]
    archive = ZipFile(BytesIO(fetched(client, battle, "for-forums/").content))
    assert [name for name in archive.namelist() if name.endswith(".png")] == ["maps/0.png"]
    assert "maps/1.png" not in archive.read("report.md").decode()


def test_the_download_needs_nothing_but_itself(client, players):
    response = fetched(client, skirmish(players), "download/")
    assert response["Content-Disposition"] == 'attachment; filename="halberdiers-against-the-dwarfs.html"'
    sources = re.findall('(?:src|href)="(.*?)"', response.text)
    assert len(sources) == 2
    for source in sources:
        assert "Warriors 10" in b64decode(source.removeprefix("data:image/svg+xml;base64,")).decode()
    assert not re.search(r"url\(|@import", response.text)


def test_the_forum_download_has_every_map_that_it_names(client, players, settings):
    settings.PUBLIC_URL = "http://testserver"
    battle = skirmish(players)
    archive = ZipFile(BytesIO(fetched(client, battle, "for-forums/").content))
    named = re.findall(r"!\[.*\]\((.*)\)", archive.read("report.md").decode())
    linked = re.findall(r"\[img\](.*)\[/img\]", archive.read("report.bbcode.txt").decode())
    assert named == ["maps/0.png", "maps/1.png"]
    assert [archive.read(name) for name in named] == [client.get(link).content for link in linked]
    assert archive.read(named[0]).startswith(b"\x89PNG")
    assert fetched(client, battle, "maps/2.png").status_code == 404


def test_a_png_has_its_labels_with_no_font_installed(players):
    drawn = report_of(skirmish(players)).chapters[0].map
    assert raster.png(drawn) != raster.png(re.sub("<text.*?</text>", "", drawn))


def test_maps_drawn_together_keep_their_order_when_some_were_drawn_before():
    square = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1080 {}"/>'.format
    raster.png(square(2))
    images = raster.pngs([square(height) for height in (1, 2, 3, 1)])
    assert [int.from_bytes(image[20:24]) for image in images] == [1, 2, 3, 1]  # a PNG's height


def test_names_stay_text_in_every_form(client, players):
    battle = skirmish(players, name=RUDE)
    for path in ("", "download/"):
        assert "<script>[" not in fetched(client, battle, path).text
    assert "<script>[url=x]*a* 15" in fromstring(fetched(client, battle, "maps/1.svg").content).itertext()
    markdown, bbcode = (forums.written(report_of(battle), m, "") for m in (forums.MARKDOWN, forums.BBCODE))
    assert r"\<script\>\[url=x\]\*a\*" in markdown
    assert not re.search(r"(?<!\\)(<|\[url)", markdown)
    assert "[url" not in bbcode


@pytest.mark.parametrize(
    "scenario", [Scenario.PITCHED_BATTLE, Scenario.SECRET_DISPOSITIONS, Scenario.TREASURE_HUNT]
)
def test_a_battle_conceded_at_once_has_a_report(client, players, scenario):
    battle = answer(start_battle(players, rosters(), table(), Terms(scenario=scenario)))
    battle = services.concede(battle.key, BOTH, Side.SOUTH)
    assert len(report_of(battle).chapters) == 1
    assert all(army.rolls for army in report_of(battle).armies)
    assert fetched(client, battle).status_code == 200


def test_a_whole_battle_has_a_chapter_for_each_turn_and_is_linked_to(browser_of, battle, south):
    battle = answer_until(battle, lambda state: state.position.result)
    whens = [chapter.when.partition(":")[0] for chapter in report_of(battle).chapters]
    assert whens == ["Deployment", *(f"Turn {n}" for n in (1, 1, 2, 2, 3, 3, 4, 4))]
    for page in ("/lobby/", "/watch/", battle.get_absolute_url()):
        html = browser_of(south).get(page).text
        assert f"/battles/{battle.key}/report/" in html
        assert f"/battles/{battle.key}/replay/" in html


def forum_file(client, battle, name):
    return ZipFile(BytesIO(fetched(client, battle, "for-forums/").content)).read(name).decode()


@pytest.mark.parametrize(
    ("address", "visibility"), [("", Visibility.PUBLIC), ("http://testserver", Visibility.PRIVATE)]
)
def test_bbcode_links_to_no_map_that_a_forum_could_not_fetch(
    browser_of, players, settings, address, visibility
):
    settings.PUBLIC_URL, battle = address, skirmish(players)
    Battle.objects.update(visibility=visibility)
    bbcode = forum_file(browser_of(players[Side.SOUTH]), battle, "report.bbcode.txt")
    assert "http" not in bbcode
    assert "(Map: Deployment. Upload maps/0.png here.)" in bbcode


def test_the_forum_download_lists_magic_items(client, players):
    heroes = field.south("hero", "empire/hero", (36, 10)), field.north("foe", "empire/hero", (36, 40))
    secrets = field.Field(*heroes).carries("hero", "ogre-blade").position.secrets
    battle = services.start_from(replace(south_to_play(*heroes), secrets=secrets), players)
    battle = services.concede(battle.key, BOTH, Side.NORTH)
    for name in ("report.md", "report.bbcode.txt"):
        assert "points, with Ogre Blade" in forum_file(client, battle, name)


def test_the_report_and_the_result_link_to_the_dice_check(client, players):
    battle = skirmish(players)
    link = f'<a class="button" href="/battles/{battle.key}/dice/">Check the dice</a>'
    assert link in fetched(client, battle).text
    assert link in client.get(battle.get_absolute_url()).text


@pytest.mark.parametrize("kind", ["place", "wounds"])
def test_an_agreed_correction_is_noted_and_is_no_deed(players, kind):
    position = south_to_play(halberdiers(), dwarf_warriors(), last=Phase.MOVEMENT)
    correction = (
        Place("halberdiers", 36, 22, 0) if kind == "place" else SetWounds(next(iter(pools(position))), 3)
    )
    battle = services.start_from(position, players)
    changes.carry_out(battle, Side.SOUTH, correction)
    chapter = report_of(services.concede(battle.key, BOTH, Side.NORTH)).chapters[1]
    assert list(map(plain, chapter.paragraphs)) == ["The players agreed a correction to the Halberdiers."]
    assert "Move</text>" not in chapter.map


def test_a_generated_table_is_not_named_as_a_place(players):
    battle = start_battle(players, rosters(), BARE_TABLE, Terms(turns=4))
    opening = report_of(services.concede(battle.key, BOTH, Side.NORTH)).chapters[0]
    assert BARE_TABLE.name not in plain(opening.paragraphs[0])


def test_each_turns_score_is_the_one_that_was_stored(players):
    battle = start_battle(players, rosters(), table(), Terms(turns=4))
    battle = answer_until(battle, lambda state: not state.question)
    battle.log.update(south_points=17, north_points=3)
    standings = {chapter.standing for chapter in report_of(battle).chapters[1:]}
    assert standings == {f"Victory points: 17 to 3 for {battle.south_army}."}
