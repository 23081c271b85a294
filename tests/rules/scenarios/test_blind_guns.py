"""Deployment warns of a gun with no line of fire, and the referee deploys none so."""

import pytest
from msgspec.structs import replace

from rules import referee
from rules.analysis.advice.deploying import blind_guns
from rules.armies.ready_made import ready_made
from rules.chapters.deployment.lines_of_fire import blinded_by, needs_a_view
from rules.chapters.machines.rolled_moves import Course, Steering
from rules.chapters.machines.steering import Steered
from rules.dice import SeededDice
from rules.engine.plans import Plan
from rules.names import Side
from rules.rulebook import battle_of
from rules.scenarios.tables import tables
from rules.terms import Terms
from tests.rules.field import Field, north, patch, south

CANNON, HELBLASTER = "empire/great-cannon", "empire/helblaster-volley-gun"
HILL = patch("hill", 31, 0, 41, 9, (36, 5))


def warnings(unit, *others, terrain=()):
    position = Field(replace(unit, models=()), *others, terrain=terrain).position
    return list(blind_guns(position, Plan("BAT-8", "", (unit,))))


def line(at=(36, 11), side=south):
    return side("foot", "empire/halberdiers", at, models=20, files=20)


@pytest.mark.parametrize("kind", ["wood", "building", "hill"])
def test_a_gun_is_warned_of_terrain_that_hides_the_ground_ahead(kind):
    said = warnings(south("gun", CANNON, (36, 6)), terrain=[patch(kind, 26, 8, 46, 14)])
    assert said == [f"Great Cannon would have no line of fire ahead, for the {kind}."]


def test_missile_troops_are_warned_of_friends_in_front():
    bows = south("bows", "empire/crossbowmen", (36, 6), models=5, files=5)
    assert warnings(bows, line()) == [
        "Crossbowmen would have no line of fire ahead, for your own Halberdiers."
    ]


def test_a_unit_is_warned_that_it_would_blind_a_gun():
    gun = south("gun", CANNON, (36, 6))
    assert warnings(line(), gun) == ["This would leave Great Cannon no line of fire ahead."]
    assert warnings(line((55, 11)), gun) == []
    assert warnings(line(), gun, terrain=[patch("wood", 20, 12, 52, 16)]) == []  # it was blind already


@pytest.mark.parametrize(("entry", "warned"), [(CANNON, False), (HELBLASTER, True)])
def test_a_hill_helps_only_a_gun_that_may_fire_over_friends(entry, warned):
    assert bool(warnings(south("gun", entry, (36, 6)), line(), terrain=[HILL])) == warned


def test_a_gap_low_ground_or_an_enemy_in_front_needs_no_warning():
    gun = south("gun", CANNON, (36, 6))
    assert warnings(gun, line((46, 11))) == []
    assert warnings(gun, terrain=[patch("marsh", 26, 8, 46, 14)]) == []
    assert warnings(gun, line(side=north)) == []


@pytest.mark.parametrize("table", tables())
@pytest.mark.parametrize("army", ready_made())
def test_the_referee_deploys_no_gun_blind_and_nothing_that_must_roll_into_trouble(army, table):
    roster, dice = ready_made()[army], SeededDice(b"deployment")
    opening = battle_of(dict.fromkeys(Side, roster), tables()[table], Terms(roster.points, turns=4))
    state = referee.begin(opening, dice).state
    while state.question.kind != "first-turn":
        state = referee.answer(state, state.question.side, state.question.default, dice).state
    position = state.position
    assert not any(unit.lost or unit.in_reserve for unit in position.units.values())
    for unit in position.on_table:
        if needs_a_view(unit):
            assert blinded_by(position, unit) == [], unit.id
        if Steered.of(unit):
            assert Course(position, unit, 7, Steering()).stopper is None, unit.id
