"""Dice and charts in the log."""

import re

import pytest

from games.table.deeds import Log
from games.table.log import log_page
from rules.dice import MISFIRE, Die
from rules.engine.events import Chart, ChartRow, Event
from tests.table.scenes import logged


def drawn(**details):
    return log_page(Log().after(logged(Event("SHO-7", "A roll.", **details))), {})


@pytest.mark.parametrize(
    ("details", "dice"),
    [
        ({"dice": (3, 4), "need": 4}, ["pips-3 failure", "pips-4 success"]),
        ({"dice": (6, 1), "limit": 7}, ["pips-6 success", "pips-1 success"]),
        ({"dice": (6, 2), "limit": 7}, ["pips-6 failure", "pips-2 failure"]),
        ({"dice": (5,)}, ["pips-5"]),
        ({"dice": (10, MISFIRE), "die": Die.ARTILLERY}, ["artillery", "misfire"]),
    ],
)
def test_each_die_shows_its_face_and_whether_it_succeeded(details, dice):
    assert [look.strip() for look in re.findall(r'class="die ([^"]+)"', drawn(**details))] == dice


def test_a_chart_lights_the_row_that_was_rolled():
    chart = Chart("Misfire", (ChartRow(1, 2, "Destroyed"), ChartRow(3, 6, "Delayed")))
    assert re.findall(r"<tr aria-current.*?<td>(\w+)", drawn(dice=(3,), chart=chart)) == ["Delayed"]


def test_an_entry_gives_its_reasons_and_links_its_rule():
    html = drawn(reasons=("4+ for BS 3", "-1 long range"))
    assert "4+ for BS 3, -1 long range" in html
    assert 'href="/rules/#SHO-7"' in html
