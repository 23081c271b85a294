"""The summary of what has happened since a player's last order."""

import re
from html import unescape

import pytest

from rules.orders import Advance
from tests.fair_play.field import SOUTHS_TURN, give, unit


@pytest.fixture
def told(battle, browser_of):
    return lambda player: browser_of(player).get(f"/battles/{battle.key}/meanwhile/").text


def lines_in(html):
    return [unescape(re.sub("<.*?>", "", line)) for line in re.findall("<li>(.*?)</li>", html)]


def test_a_player_is_told_of_the_harm_in_the_enemys_turn_until_he_gives_an_order(battle, north, south, told):
    assert told(north) == ""
    give(battle, *SOUTHS_TURN)
    assert lines_in(told(north)) == [
        f"Crossbowmen shoot Warriors: {len(unit(battle, 'warriors').lost)} slain"
    ]
    assert 'data-lights="bows warriors"' in told(north)
    assert f"/battles/{battle.key}/replay/1/" in told(north)
    assert told(south) == ""

    give(battle, Advance("warriors", 1))
    assert told(north) == ""


def test_one_deed_alone_is_left_to_the_log(battle, north, told):
    give(battle, Advance("halberdiers", 1))
    assert told(north) == ""
