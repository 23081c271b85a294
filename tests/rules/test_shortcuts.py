"""The referee keeps results, and skips work by bounds. Each test compares that with doing all the work afresh."""

import gc
from functools import cache
from hashlib import sha256
from itertools import product
from random import Random
from types import FunctionType, ModuleType

import pytest
from msgspec import json
from msgspec.structs import replace

from rules import referee
from rules.battle import Battle, without_dice
from rules.chapters import screens, sight
from rules.chapters.deployment import orders, placing
from rules.chapters.movement import charge_paths
from rules.chapters.movement.block_move import BlockMove
from rules.chapters.movement.intended_moves import PlainRoutes
from rules.chapters.movement.route_search import RouteSearch
from rules.chapters.movement.routes import cheapest_first
from rules.chapters.terrain.chart import PIECES, River
from rules.chapters.terrain.generation import laying
from rules.chapters.terrain.pieces import is_hopeless, lay
from rules.dice import SeededDice
from rules.engine.records import Recall, Records
from rules.geometry.points import Pose, along
from rules.model.position import Position
from rules.model.units import UNIT_FACTS
from rules.names import Side
from rules.orders import Move, PlaceTerrain
from rules.refusal import Refusal
from rules.saving import state_from_data, state_to_data
from rules.scenarios.tables import tables
from rules.selfplay.battles import exchanges, random_battle
from rules.utils.sorting import lazily_sorted
from tests.rules.movement.sequences import sequence

ARMIES = ("orcs-and-goblins", "skaven", "dwarfs")


@cache
def opening(army):
    return random_battle(f"shortcuts-{army}", points=2000, army=army)


@cache
def battle_of(army):
    return list(exchanges(army, opening(army)))


def positions_in_play(every):
    states = (exchange.ruling.state for army in ARMIES for exchange in battle_of(army))
    return [state.position for state in states if state.position.turn][::every]


def as_text(value):
    return json.encode(value, enc_hook=lambda each: getattr(each, "points", None) or id(each))


@pytest.mark.parametrize("army", ARMIES)
def test_a_battle_is_the_same_if_it_is_read_afresh_before_every_order(army):
    dice = SeededDice(sha256(army.encode()).digest())
    referee.begin(opening(army), dice)
    for exchange in battle_of(army):
        afresh = state_from_data(json.decode(json.encode(state_to_data(exchange.before))))
        assert referee.answer(afresh, afresh.question.side, exchange.order, dice) == exchange.ruling


def test_every_fact_that_a_unit_keeps_is_still_true():
    units = {id(unit): unit for position in positions_in_play(1) for unit in position.units.values()}
    checked = set()
    for unit in units.values():
        for name, kept in vars(unit).items():
            if name.startswith(("rules.chapters", "rules.hooks", "rules.model")) or "." not in name:
                checked.add(name)
                assert as_text(kept) == as_text(UNIT_FACTS.definitions[name](replace(unit))), name
    assert {"rules", "outline", "rules.chapters.movement.rates.moves_left"} <= checked


def test_a_copy_keeps_only_the_facts_that_its_changes_leave_alone():
    unit = sequence(0).field["unit"]
    rules, outline = unit.rules, unit.outline
    assert unit.having(moved=True).outline is outline
    moved = unit.at(unit.pose.advanced(1))
    assert vars(moved)["rules"] is rules
    assert "outline" not in vars(moved)
    assert "rules" not in vars(unit.changed(models=unit.models[1:]))


@pytest.mark.parametrize("army", ARMIES)
def test_a_state_keeps_no_earlier_position_alive(army):
    for exchange in battle_of(army)[::25]:
        state, seen = exchange.ruling.state, {}
        found = [state]
        while found := [each for each in gc.get_referents(*found) if id(each) not in seen]:
            seen |= {id(each): each for each in found}
            found = [each for each in found if not isinstance(each, type | FunctionType | ModuleType)]
        own = {id(state.position), id(state.open_step.start if state.open_step else state.position)}
        assert {key for key, each in seen.items() if isinstance(each, Position)} == own


def test_a_step_that_is_run_again_does_not_repeat_its_slow_work():
    first = without_dice(sequence(0).field.position)
    assert [first.once("aim", lambda aim=aim: aim) for aim in (1, 2)] == [1, 2]
    again = Battle(first.position, SeededDice(b""), None, Recall(Records(), results=first.records.results))
    assert [again.once("aim", lambda: 3) for _ in range(3)] == [1, 2, 3]


def test_sight_is_the_same_if_every_line_is_tested_against_everything(monkeypatch):
    def sightings():
        return [
            sight.Sight(position, viewer, target, all_round=all_round).exists()
            for position in positions_in_play(90)
            for viewer in position.troops(position.active)
            for target, all_round in product(position.enemies_of(viewer), (False, True))
        ]

    quickly = sightings()
    monkeypatch.setattr(screens, "may_come_between", lambda _, __, things: [thing for _, thing in things])
    monkeypatch.setattr(screens.Screens, "hide_all", lambda *_: False)
    assert sightings() == quickly
    assert set(quickly) == {False, True}


def test_charges_are_the_same_if_every_wheel_is_followed_past_everything(monkeypatch):
    def arrivals():
        return [
            charge_paths.find_charge(position, unit, enemy, charge_paths.faces_threatened(unit, enemy)[0])
            for position in map(replace, positions_in_play(20))
            for unit in position.troops(position.active)
            for enemy in position.troops(position.active.enemy)
            if unit.formed
        ]

    def look_at_everything(move, *_):
        move._by_the_wheel, move._under_the_wheel = move._around, move._table.rough_ground

    quickly = arrivals()
    monkeypatch.setattr(charge_paths, "_LONG_WHEEL", float("inf"))
    monkeypatch.setattr(BlockMove, "completes", lambda move, legs: not move.follow(legs).stop)
    monkeypatch.setattr(BlockMove, "_look_round", look_at_everything)
    assert arrivals() == quickly
    assert any(quickly)


def test_no_plain_route_is_cheaper_than_its_kinds_bound_and_the_cheapest_come_first():
    for seed in range(60):
        field, random = sequence(seed).field, Random(seed)
        search = RouteSearch(field.position, field["unit"])
        goal = Pose(
            *along(search.unit.pose.at, random.uniform(0, 360), random.uniform(0, 12)), seed * 31 % 360
        )
        for least, routes in search.router.plain(goal):
            assert all(costed.price >= least for costed in routes())
        plain = [
            search.router.costed(route) for route in PlainRoutes(search, Move("unit", goal.at, goal.facing))
        ]
        assert plain == cheapest_first(plain)


def test_a_river_that_looks_hopeless_is_refused():
    random, hopeless = Random(0), 0
    rivers = [slug for slug, piece in PIECES.items() if isinstance(piece, River)]
    for table, slug, _ in product(tables().values(), rivers, range(15)):
        question = laying(replace(opening(ARMIES[0]), table=table), Side.SOUTH, "BAT-4", "A river", slug)
        order = PlaceTerrain(slug, (random.uniform(0, 72), random.uniform(0, 24)), random.randrange(360))
        if is_hopeless(table, question, order):
            hopeless += 1
            with pytest.raises(Refusal):
                lay(table, question, order)
    assert hopeless


def test_a_group_is_made_only_when_the_reader_gets_as_far_as_its_bound():
    made = []

    def group(least, *costs):
        return least, lambda: made.append(least) or [(cost,) for cost in costs]

    rows = lazily_sorted([group(5, 7, 5), group(0, 6, 1, 4), group(9, 9)])
    assert ([next(rows), next(rows)], made) == ([(1,), (4,)], [0])
    assert list(rows) == [(5,), (6,), (7,), (9,)]


@pytest.mark.parametrize("army", ARMIES)
def test_deployment_is_the_same_if_every_place_is_sorted(army, monkeypatch):
    def deployed():
        dice = SeededDice(b"deployment")
        state = referee.begin(opening(army), dice).state
        while not state.position.turn:
            state = referee.answer(state, state.question.side, state.question.default, dice).state
        return state

    quickly = deployed()
    monkeypatch.setattr(
        placing, "lazily_sorted", lambda rows: sorted(spot for _, row in rows for spot in row())
    )
    monkeypatch.setattr(placing, "taken_in_row", lambda *_: set())
    monkeypatch.setattr(orders, "_is_full", lambda *_: False)
    assert deployed() == quickly
