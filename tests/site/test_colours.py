from itertools import product

import pytest

from games.battles.colours import are_distinct, colour_schemes
from games.battles.models import Battle
from rules.names import Side

RACES = ("skaven", "empire", "dwarfs", "orcs-and-goblins", "")
COLOURS = ["#" + "".join(channels) for channels in product(("00", "40", "80", "b0", "ff"), repeat=3)]


def coats(south="", north="", races=("empire", "skaven")):
    worn = colour_schemes({Side.SOUTH: south, Side.NORTH: north}, dict(zip(Side, races, strict=True)))
    return tuple(worn[side].coat for side in Side)


def test_armies_that_are_unlike_wear_their_own_colours():
    assert coats("#22aa44", "#cc2299") == ("#22aa44", "#cc2299")
    assert coats(races=("skaven", "dwarfs")) == ("#8747b0", "#2f74c8")


@pytest.mark.parametrize(
    ("south", "north"), [("#cc2222", "#cc2222"), ("#cc2222", "#e05030"), ("#777777", "#ffffff")]
)
def test_north_gives_way_in_a_clash(south, north):
    kept, changed = coats(south, north)
    assert kept == south
    assert changed in ("#2f74c8", "#d98a1f")


def test_red_never_faces_green():
    assert coats("#22aa44", "#cc2222") == ("#22aa44", "#2f74c8")


def test_an_army_that_chose_no_colour_gives_way_to_one_that_did():
    assert coats(north="#cc2222") == ("#2f74c8", "#cc2222")


def test_any_two_armies_can_be_told_apart():
    assert all(are_distinct(*coats(*pair)) for pair in product(["", *COLOURS], repeat=2))
    assert all(are_distinct(*coats(races=pair)) for pair in product(RACES, repeat=2))


def test_a_private_battles_colours_are_private(browser_of, battle, south, stranger):
    Battle.objects.update(visibility="private")
    assert browser_of(south).get(f"/colours/{battle.key}.css")["Content-Type"] == "text/css"
    assert browser_of(stranger).get(f"/colours/{battle.key}.css").status_code == 404


def test_a_browser_keeps_the_colours_but_not_a_refusal_and_no_proxy_keeps_either(
    browser_of, battle, south, stranger
):
    Battle.objects.update(visibility="private")
    kept = browser_of(south).get(f"/colours/{battle.key}.css")["Cache-Control"].split(", ")
    assert {"private", "max-age=3600"} <= set(kept)
    assert "Cache-Control" not in browser_of(stranger).get(f"/colours/{battle.key}.css")
