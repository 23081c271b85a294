"""Engines of war and buildings, on the table and on their cards."""

import re
from itertools import islice

import pytest
from django.utils.html import strip_tags
from msgspec.structs import replace

from games.battles.scenes import Scene
from games.table import render
from games.table.drawing.scenery import scenery
from games.table.fragments import macro
from rules.engine.views import see
from rules.model.terrain import Table
from rules.model.units import Effect
from rules.names import Phase, Side
from rules.orders import Move, Occupy
from rules.scenarios.siege import siege_of_the_guns
from rules.selfplay.battles import exchanges
from rules.selfplay.player import RandomPlayer
from rules.trial.setting import already_wounded
from tests.table.positions import (
    doomwheel,
    dwarf_warriors,
    halberdiers,
    house,
    placed,
    pushed_bell,
    south_to_play,
)
from tests.table.scenes import PLAYERS, Game, whole_of


def card_of(position, unit):
    return render.selection(Game(position).scene(Side.SOUTH), unit)


def gauges(html):
    """The Wounds left to each figure on a card. One that only ever had one shows its state."""
    tiles = re.findall(
        r"<small[^>]*>([^<]+)</small>\s*<b>([^<]+)</b>(?:[^/]*aria-label=\"(\d+ of \d+))?", html
    )
    return {name: wounds or state for name, state, wounds in tiles}


def profile(html, name):
    cells = re.findall(r"<td>([^<]*)", html[html.index(name, html.index("statline")) :])
    return dict(zip(("M", "WS", "BS", "S", "T", "W"), cells, strict=False))


def label(html, unit):
    rows = re.search(rf'id="label-{unit}".*?class="pinned"(.*?)</g></g></g></g>', html)[1]
    return [strip_tags(row) for _, row in re.findall(r"<(text|title).*?>(.*?)</\1>", rows)]


def select_every_unit(state):
    view = see(state.position, state.question, state.question.side)
    scene = Scene("key", 1, view, PLAYERS, False, "", "")
    for unit in state.position.units:
        assert (f'data-card="{unit}"' in render.selection(scene, unit)) == (unit in view.position.units)
    return view


@pytest.mark.parametrize("seed", ["cards/1", "cards/2", "cards/3"])
def test_every_unit_can_be_selected_throughout_a_battle(seed):
    for exchange in islice(exchanges(seed), 0, None, 7):
        select_every_unit(exchange.before)


def test_every_unit_can_be_selected_at_every_question_of_the_siege():
    game, player = Game(siege_of_the_guns()), RandomPlayer("siege")
    while game.state.question:
        game.give(player.answer(select_every_unit(game.state)))
    assert game.state.position.result


@pytest.mark.parametrize("unit", ["clanrats", "bell", "seer"])
def test_a_pushed_bell_shows_its_parts_and_dice_whichever_of_its_units_is_selected(unit):
    position = already_wounded(south_to_play(*pushed_bell(), dwarf_warriors()), "bell", "carriage", 2)
    html = card_of(position, unit)
    assert gauges(html) == {"Bell carriage": "4 of 6", "Grey Seer": "4 of 4", "Striker": "aboard"}
    assert "The Bell is silent" in html


def test_a_dead_part_leaves_the_table_and_is_shown_slain_on_the_card():
    position = south_to_play(doomwheel(), dwarf_warriors())
    assert "#art-engineer" in whole_of(Game(position).scene(), [])
    position = already_wounded(position, "wheel", "engineer", 1)
    assert "#art-engineer" not in whole_of(Game(position).scene(), [])
    assert gauges(card_of(position, "wheel"))["Warlock Engineer"] == "slain"


def test_a_card_leaves_out_a_fittings_wounds_and_a_guns_skill_and_gives_its_caveat():
    position = south_to_play(doomwheel(), placed("gun", "empire/mortar", (10, 10)), dwarf_warriors())
    wheel, gun = card_of(position, "wheel"), card_of(position, "gun")
    assert [profile(wheel, "Warpstone generator")[key] for key in "TW"] == ["5", "\N{EN DASH}"]
    assert "stand-in" in wheel
    assert [profile(gun, name)["BS"] for name in ("Mortar", "Crewman")] == ["\N{EN DASH}", "3"]
    assert gauges(gun) == {"Machine": "3 of 3", "Crewman": "serving"}


def test_labels_name_a_pushed_engine_and_lasting_effects_and_do_not_count_to_one():
    scared = replace(dwarf_warriors(), effects=(Effect("BELL-19", "Fears Skaven", (), Side.NORTH),))
    html = whole_of(Game(south_to_play(doomwheel(), *pushed_bell(), scared)).scene(), [])
    assert label(html, "wheel") == ["Doomwheel"]
    assert "Screaming Bell" in label(html, "clanrats")
    assert label(html, "warriors")[-1] == "Fears Skaven"


def test_a_course_is_drawn_as_wide_as_the_wheel_and_a_pivot_is_offered_only_after_a_stop():
    wheel = doomwheel()
    game = Game(south_to_play(wheel, dwarf_warriors()))
    assert re.search(
        r'class="track"[^>]*stroke-width="1.97"',
        render.preview(game.scene(Side.SOUTH), Move("wheel", (40, 30))),
    )
    assert 'name="pivot"' not in render.selection(game.scene(Side.SOUTH), "wheel")
    stalled = wheel.with_model(wheel.body.counting("stalled", 1))
    assert 'name="pivot"' in card_of(south_to_play(stalled, dwarf_warriors()), "wheel")


def test_a_garrison_is_a_flag_on_its_building():
    game = Game(south_to_play(halberdiers(), dwarf_warriors(), features=(house(),), last=Phase.SHOOTING))
    game.give(Occupy("halberdiers", (36, 20)))
    html = whole_of(game.scene(), [])
    assert "#art-flag" in html
    assert "#art-halberd" not in html
    assert label(html, "halberdiers") == ["Halberdiers · 15", "garrison"]


def test_a_building_shows_its_wounds_and_its_fire():
    whole, hurt = (scenery(Table(features=(f,))) for f in (house(), house(damage=2, burning=True)))
    assert "5 of 5 Wounds<" in whole
    assert "3 of 5 Wounds, burning<" in hurt
    assert [(svg.count('class="hole"'), "#art-blaze" in svg) for svg in (whole, hurt)] == [
        (0, False),
        (2, True),
    ]


def test_odds_stand_out_and_the_rest_stays_text():
    assert (
        macro("parts", "with_odds", "3D6. <i> bursts: under 1%.")
        == "<b>3D6</b>. &lt;i&gt; bursts: <b>under 1%</b>."
    )


def test_a_guns_card_does_not_name_it_again_as_its_own_weapon():
    card = card_of(south_to_play(placed("gun", "empire/great-cannon", (36, 10)), dwarf_warriors()), "gun")
    assert re.search(r"Great Cannon\s+60&#34;, S10, D6 wounds, no save\s", strip_tags(card))
