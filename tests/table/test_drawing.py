"""The art: everything that the referee can put on the table has a drawing."""

import re
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string
from msgspec.structs import replace

from games.table import render
from games.table.drawing import figures, pictures
from games.table.drawing.marks import marks
from games.table.drawing.scenery import scenery
from rules.engine.events import Drawing, Mark
from rules.model.models import Duty
from rules.model.terrain import Feature, Table, Terrain
from rules.names import Side
from rules.rosters.catalogue import catalogues
from rules.rosters.mustering import muster
from rules.rosters.roster import RosterUnit
from tests.table.positions import dwarf_warriors, halberdiers, placed, south_to_play
from tests.table.scenes import Game, changes_between, swapped, whole_of

ENTRIES = [f"{army}/{slug}" for army, catalogue in catalogues().items() for slug in catalogue.entries]
OUTLINES = [
    ((5, 5), (15, 5), (15, 13), (5, 13)),
    ((1, 1), (1.2, 1), (1, 1.2)),
    ((0, 0), (9, 0), (9, 0.3), (0, 0.3)),
]


def pieces_in(svg):
    return set(re.findall(r'href="#art-([\w-]+)"', svg))


@pytest.fixture(scope="module")
def art():
    sheets = "".join(render_to_string(f"table/art/{name}.svg") for name in ("figures", "engines"))
    return set(re.findall(r'id="art-([\w-]+)"', sheets))


@pytest.mark.parametrize("entry", ENTRIES)
def test_every_entry_can_be_shown_in_every_phase_in_which_it_takes_orders(entry):
    game = Game(
        south_to_play(placed("unit", entry, (36, 10)), halberdiers((20, 10)), dwarf_warriors((36, 34)))
    )
    while question := game.state.question:
        before = game.scene(question.side)
        assert 'id="unit-unit"' in whole_of(before, []) or not before.view.position.units["unit"].on_table
        assert 'data-card="unit"' in render.selection(before, "unit")
        log = game.give(question.default)
        assert "version" in swapped(changes_between(before, game.scene(question.side), log))


@pytest.mark.parametrize("entry", ENTRIES)
def test_every_model_has_a_silhouette_of_its_own(entry, art):
    for model in muster(RosterUnit("unit", entry), Side.SOUTH).models:
        assert set() < pieces_in(figures.figure(model.part, model.duty)) <= art - {"pawn"}


def test_every_piece_that_can_be_asked_for_is_drawn(art):
    alone = {name for name, figure in figures.FIGURES.items() if figure.kind != "team"}
    held = {piece for figure in figures.FIGURES.values() for piece in (figure.tool, figure.crew) if piece}
    assert alone | held | set(figures.ARMS.values()) <= art


def test_a_knight_is_drawn_with_his_steed_and_his_equipment():
    (knight,) = muster(RosterUnit("unit", "empire/knights-panther"), Side.SOUTH).parts
    assert pieces_in(figures.figure(knight, Duty.NONE)) == {"horse", "barding", "man", "lance", "shield"}
    assert "standard" in pieces_in(figures.figure(knight, Duty.STANDARD))
    assert "pawn" in pieces_in(figures.figure(replace(knight, figure="unheard-of"), Duty.NONE))


@pytest.mark.parametrize("outline", OUTLINES)
@pytest.mark.parametrize("kind", Terrain)
def test_every_kind_of_terrain_is_drawn_in_any_shape(kind, outline):
    table = Table(features=(Feature(kind, outline),))
    assert len(ElementTree.fromstring(scenery(table)).findall(".//path")) > 1
    assert len(ElementTree.fromstring(pictures.empty_table(table)).findall("path")) == 1


@pytest.mark.parametrize("drawing", Drawing)
def test_every_kind_of_mark_is_drawn_where_it_is(drawing):
    svg = marks([Mark(drawing, ((3, 4), (5, 9), (1, 9)), radius=2, label="a < b")])
    assert "3 -4" in svg
    assert ElementTree.fromstring(svg).find(".//text").text == "a < b"
