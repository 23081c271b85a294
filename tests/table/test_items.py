"""A panel that is patched item by item comes out as if it had been sent whole."""

import re

import pytest

from rules import rulebook
from rules.armies.ready_made import ready_made
from rules.names import Side
from rules.orders import Advance
from rules.scenarios.tables import tables
from rules.selfplay.player import RandomPlayer
from rules.terms import Terms
from tests.table.scenes import Game, changes_between, panel_of, swapped

PATCH = re.compile(r'<(button|small|i)\b[^>]* id="([^"]+)"[^>]*( hx-swap-oob="(outerHTML|delete)")>.*?</\1>')


def big_battle():
    rosters = {Side.SOUTH: ready_made()["empire-2000"], Side.NORTH: ready_made()["skaven-2000"]}
    return Game(rulebook.battle_of(rosters, tables()["millers-fields"], Terms(2000, turns=2)))


def patched(panel, update):
    for patch in PATCH.finditer(update):
        new = "" if patch[4] == "delete" else patch[0].replace(patch[3], "")
        if old := re.search(rf'<(button|small)\b[^>]* id="{re.escape(patch[2])}".*?</\1>', panel):
            panel = panel.replace(old[0], new)
    return panel


@pytest.mark.django_db  # the result looks for a campaign
@pytest.mark.parametrize("seed", ["one", "two"])
def test_patches_make_the_panel_that_a_fresh_page_has(seed):
    game, player, patches = big_battle(), RandomPlayer(seed), {"question": 0, "armies": 0}
    while asked := game.state.question:
        before = game.scene(asked.side)
        log = game.give(player.answer(before.view))
        after = game.scene(asked.side)
        update = changes_between(before, after, log)
        for name in patches.keys() - swapped(update):
            was, now = (panel_of(name, scene) for scene in (before, after))
            assert patched(was, update).replace(" ", "") == now.replace(" ", "")
            patches[name] += was != now
    assert min(patches.values()) > 3


def test_a_plain_move_sends_its_own_player_under_2_kb():
    game = big_battle()
    while game.state.question.kind != "moves":
        game.give(game.state.question.default)
    side, unit = game.state.question.side, game.state.question.units[-1]
    before = game.scene(side)
    log = game.give(Advance(unit, 2))
    update = changes_between(before, game.scene(side), log)
    assert f"due-{unit}" in update
    assert len(update.encode()) < 2000
