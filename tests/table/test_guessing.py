"""While guns are being laid, the page gives no distance and no odds away (ART-6)."""

import re

import pytest
from msgspec.structs import replace

from games.table import render
from rules.chapters.sequence.turn import phases
from rules.orders import Done, Fire, Shoot
from rules.terms import Measuring
from tests.rules.field import MOVEMENT, NORTH, SHOOTING, SOUTH, Field, north, south
from tests.rules.shooting.test_guessing import GUESSING_WEAPONS
from tests.table.scenes import Game, panel_of

OURS = ("gun", "laid", "bows", "helblaster")


def game(entry, near, far, phase=SHOOTING):
    """Two enemies stand so many inches from the line, in the same quarters of the table whichever is nearer."""
    field = Field(
        south("gun", entry, (26, 4)),
        south("laid", "empire/mortar", (46, 4)),
        south("bows", "empire/hand-gunners", (20, 4), models=5),
        south("helblaster", "empire/helblaster-volley-gun", (32, 4)),
        north("rats", "skaven/clanrats", (26, 4 + near), models=4),
        north("slaves", "skaven/clanrats", (46, 4 + far), models=4, name="Slaves"),
        measuring=Measuring.GUNS_GUESSED,
    )
    return Game(replace(field.position, agenda=phases(phase, phase)))


def shown(played, audience=SOUTH):
    scene = played.scene(audience)
    orders = (Fire("gun", (26, 8), 12), Fire("bows", (26, 8), 12), *(Shoot(key, "rats") for key in OURS))
    parts = [panel_of("question", scene), panel_of("banner", scene)]
    parts += [render.preview(scene, order) for order in orders]
    for key in (*OURS, "rats"):
        parts += render.selection(scene, key), render.survey(scene, key, True)
    # A line that is drawn to the enemy ends where he can be seen to stand, but it must have no label.
    html = re.sub(r'<path [^>]*>|<use [^>]*>|aim&#34;:\[.*?\]|data-pose="[^"]*"', "", "".join(parts))
    return html.replace('<g class="mark shot"></g>', "")


@pytest.mark.parametrize("entry", GUESSING_WEAPONS)
def test_the_page_reads_the_same_however_far_off_the_enemies_are(entry):
    games = game(entry, 7, 40), game(entry, 40, 7)
    assert shown(games[0]) == shown(games[1])
    logs = [played.give(Fire("laid", (46, 8), 20)) for played in games]
    assert logs[0] == logs[1]
    for audience in (SOUTH, NORTH):
        assert shown(games[0], audience) == shown(games[1], audience)


def test_bows_are_measured_once_the_guessing_has_ended():
    played = game("empire/great-cannon", 10, 40)
    assert "data-guessing" in panel_of("banner", played.scene())
    played.give(Done())
    assert "data-guessing" not in panel_of("banner", played.scene())
    assert "Slain, on average" in render.preview(played.scene(SOUTH), Shoot("bows", "rats"))


def test_the_sight_of_a_gun_has_no_distance_even_in_the_movement_phase():
    scene = game("empire/great-cannon", 10, 40, MOVEMENT).scene(SOUTH)
    lines = {key: render.survey(scene, key, False) for key in ("gun", "bows")}
    assert {key: ("mark shot" in html, "<text" in html) for key, html in lines.items()} == {
        "gun": (True, False),
        "bows": (True, True),
    }
