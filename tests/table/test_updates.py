"""What is sent when something happens."""

from msgspec.structs import replace

from games.table import render
from games.table.drawing import troops
from games.table.screens import Screen
from rules import rulebook
from rules.armies.ready_made import ready_made
from rules.engine.events import Event
from rules.model.position import Army
from rules.names import Side
from rules.orders import Advance, Charge, Choose, Join, LeaveMachine, Move
from rules.refusal import Refusal
from rules.rulebook import force_from
from rules.scenarios.tables import tables
from rules.terms import Terms
from tests.table.positions import dwarf_cannon, dwarf_warriors, halberdiers, placed, south_to_play
from tests.table.scenes import Game, changes_between, logged, swapped, whole_of


def sent(game, order, audience=None):
    before = game.scene(audience)
    log = game.give(order)
    return changes_between(before, game.scene(audience), log)


def pitched_battle():
    rosters = {Side.SOUTH: ready_made()["empire-1000"], Side.NORTH: ready_made()["skaven-1000"]}
    return Game(rulebook.battle_of(rosters, tables()["millers-fields"], Terms(turns=4)))


def test_a_plain_move_sends_a_spectator_no_models_and_under_2_kb():
    game = pitched_battle()
    while game.state.question.kind != "moves":
        game.give(game.state.question.default)
    unit = game.state.question.units[0]
    html = sent(game, Advance(unit, 2))
    assert swapped(html) == {"version", f"unit-{unit}", f"label-{unit}", "log"}
    assert len(html.encode()) < 2000


def test_changing_ends_redraws_the_scenery():
    assert "scenery" in swapped(sent(pitched_battle(), Choose("change")))
    assert "scenery" not in swapped(sent(pitched_battle(), Choose("keep")))


def test_a_character_who_joins_a_regiment_is_drawn_in_it_and_not_alone():
    game = Game(south_to_play(halberdiers(), placed("hero", "empire/hero", (41, 15)), dwarf_warriors()))
    html = sent(game, Join("hero", "halberdiers"))
    assert '<g id="unit-hero" hx-swap-oob="delete"/>' in html
    assert 'data-character="hero"' in html


def test_a_crew_that_leaves_its_gun_is_added_to_the_table():
    game = Game(south_to_play(placed("gun", "empire/great-cannon", (30, 10)), dwarf_warriors()))
    html = sent(game, LeaveMachine("gun"))
    assert {"troops", "labels", "models-gun"} <= swapped(html)
    assert "<title>abandoned</title>" in html


def test_only_the_side_that_is_asked_is_sent_the_answers():
    game = Game(south_to_play(halberdiers(), dwarf_cannon()))
    game.give(Charge("halberdiers", "gun"))
    assert "data-order" in whole_of(game.scene(Side.NORTH), [])
    for audience in (Side.SOUTH, None):
        html = whole_of(game.scene(audience), [])
        assert "data-order" not in html
        assert "(north-player)</span> to" in html


def test_anyone_may_read_a_card_but_only_its_owner_is_offered_orders():
    game = Game(south_to_play(halberdiers(), dwarf_warriors()))
    assert "data-offer" in render.selection(game.scene(Side.SOUTH), "halberdiers")
    for audience in (Side.NORTH, None):
        html = render.selection(game.scene(audience), "halberdiers")
        assert "15 of 15" in html
        assert "data-offer" not in html


def test_selecting_nothing_clears_the_card():
    html = render.selection(Game(south_to_play(halberdiers(), dwarf_warriors())).scene(), "")
    assert swapped(html) == {"card", "options", "advice"}
    assert "article" not in html


def test_a_preview_draws_a_ghost_or_says_why_not():
    scene = Game(south_to_play(halberdiers(), dwarf_warriors())).scene(Side.SOUTH)
    assert 'class="ghost south" transform="matrix(1 0 0 1 36 -18)"' in render.preview(
        scene, Move("halberdiers", (36, 18))
    )
    refused = render.preview(scene, Move("halberdiers", (36, 35)))
    assert 'class="refused"' in refused
    assert 'class="ghost' not in refused


def test_names_stay_text():
    name = '<i id="x">'
    position = south_to_play(halberdiers(name=name), dwarf_warriors())
    game = Game(replace(position, armies=dict.fromkeys(Side, Army(name, (force_from("empire"),)))))
    scene = replace(game.scene(Side.SOUTH), players=dict.fromkeys(Side, name))
    for html in (
        whole_of(scene, []),
        render.selection(scene, "halberdiers"),
        render.preview(scene, Advance("halberdiers", 1)),
        render.refusal(Refusal(name, name)),
        sent(game, Advance("halberdiers", 1)),
    ):
        assert "&lt;i" in html
        assert name not in html


def test_one_who_changes_seats_is_sent_that_seats_log_and_loses_the_other_seats_card():
    game = Game(south_to_play(halberdiers(), dwarf_cannon()))
    before = game.scene(Side.SOUTH)
    events = [line.event for line in game.give(Charge("halberdiers", "gun"))]
    old, *log = logged(Event("SHO-7", "Long ago."), *events)
    html = changes_between(before, game.scene(Side.NORTH), log, [old])
    assert html.count('id="log"') == 1  # htmx finds every target before it swaps any
    assert {"card", "options", "advice"} <= swapped(html)
    assert '<div id="log" hx-swap-oob="innerHTML">' in html
    assert html.index("Long ago.") < html.index(" fresh")


def test_a_positions_pieces_are_worked_out_once_for_all_audiences(monkeypatch):
    game, made, piece = Game(south_to_play(halberdiers(), dwarf_warriors())), [], troops.DrawnUnit
    monkeypatch.setattr(troops, "DrawnUnit", lambda unit, *rest: made.append(unit) or piece(unit, *rest))
    for _ in range(3):
        for audience in (*Side, None):
            Screen(game.scene(audience))
        game.give(Advance("halberdiers", 1))
    assert (made.count("halberdiers"), len(made)) == (3, 4)
