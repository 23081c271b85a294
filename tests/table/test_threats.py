"""Each enemy's threats: their kinds, whom they reach, and what they must not give away."""

import re

import pytest
from msgspec.structs import replace

from games.table import render
from rules.analysis.advice.threats import reaches, threats_from
from rules.chapters.sequence.turn import phases
from rules.model.terrain import Table
from rules.model.units import Whereabouts
from rules.orders import Deploy
from rules.rosters.roster import Roster, RosterUnit
from rules.rulebook import battle_of
from rules.terms import Measuring, Terms
from tests.rules.field import MOVEMENT, NORTH, SOUTH, Field, north, patch, south
from tests.table.scenes import Game

US = south("us", "empire/halberdiers", (36, 10), models=10, files=5)


def foe(entry, away=20, **details):
    return north("foe", entry, (36, 10 + away), **details)


def threats(*units, measuring=True):
    position = Field(US, *units, measuring=measuring).position
    return [(threat.kind, threat.words) for threat in threats_from(position, NORTH)]


def survey(selected, *units, measuring=True):
    position = replace(Field(*units, measuring=measuring).position, agenda=phases(MOVEMENT, MOVEMENT))
    return render.survey(Game(position).scene(SOUTH), selected, True).partition('<g class="sight"')[0]


def labels(drawn):
    return re.findall(r"<text[^>]*>([^<]*)", drawn.replace("&quot;", '"'))


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        (foe("empire/crossbowmen", models=5), [("charge", 'Charge 8"'), ("missile", 'Crossbow 30"')]),
        (foe("empire/helblaster-volley-gun"), [("missile", 'Helblaster 24"')]),
        (foe("skaven/doomwheel"), [("compulsory", 'Must roll 3D6"'), ("missile", 'Pistol 6"')]),
        (foe("skaven/plague-monks", models=5), [("compulsory", 'Must charge 10"')]),
        (
            foe("empire/halberdiers", part={"rules": ("fanatic", "no-obstacle")}),
            [("compulsory", 'Must move 2D6"')],
        ),
        (
            foe("empire/halberdiers", part={"rules": ("stupidity",)}),
            [("charge", 'Charge 8"'), ("compulsory", 'May shamble 2"')],
        ),
        (foe("skaven/harpies", models=5), [("flight", 'Flying charge 24"')]),
        (foe("skaven/harpies", models=5, whereabouts=Whereabouts.ALOFT), [("flight", "May dive anywhere")]),
        (foe("empire/crossbowmen", models=5, fleeing=True), []),
        (foe("empire/great-cannon", delay=1), []),
    ],
)
def test_an_enemy_has_a_threat_of_each_kind_that_it_could_make(unit, expected):
    assert threats(unit) == expected


def test_what_an_enemy_did_in_its_last_turn_does_not_lessen_its_threats():
    bows = foe("empire/crossbowmen", models=5)
    moved = bows.with_models(replace(model, moved=3) for model in bows.models).having(moved=True, spent=3)
    assert threats(moved) == threats(bows)


@pytest.mark.parametrize(
    ("unit", "terrain", "kinds"),
    [
        (foe("empire/crossbowmen", 7.9, models=5), [], ["charge", "missile"]),
        (foe("empire/crossbowmen", 8.1, models=5), [], ["missile"]),
        (foe("empire/crossbowmen", 30.1, models=5), [], []),
        (foe("empire/crossbowmen", 7, models=5, facing=0), [], []),
        (foe("empire/crossbowmen", 7, models=5), [patch("wood", 20, 12, 52, 15)], []),
        (foe("empire/great-cannon"), [], ["missile"]),
        (foe("empire/great-cannon"), [patch("wood", 20, 12, 52, 15)], []),
        (foe("skaven/doomwheel", 17), [], ["compulsory"]),
        (foe("skaven/doomwheel", 19), [], []),
        (foe("skaven/harpies", 36, models=5, whereabouts=Whereabouts.ALOFT), [], ["flight"]),
    ],
)
def test_a_threat_reaches_a_unit_that_is_in_range_and_in_sight(unit, terrain, kinds):
    position = Field(US, unit, terrain=terrain, measuring=True).position
    assert [each.kind for each in threats_from(position, NORTH) if reaches(position, each, US)] == kinds


def test_selecting_marks_an_enemy_or_draws_what_reaches_a_friend():
    units = US, foe("empire/crossbowmen", models=5), north("far", "skaven/clanrats", (60, 40), models=5)
    calm, enemy, own = (survey(key, *units) for key in ("", "foe", "us"))
    assert re.findall(r'class="enemy" data-enemy="(\w+)"', calm) == ["foe", "far"]
    assert re.findall(r'class="enemy selected" data-enemy="(\w+)"', enemy) == ["foe"]
    assert "reaching" not in calm + enemy
    assert labels(own.partition("reaching")[2]) == ['Crossbow 30"']
    assert labels(survey("us", US, units[2]).partition("reaching")[2]) == ["No charge or shot reaches it now"]


def test_by_eye_there_are_no_threats():
    assert threats(foe("empire/crossbowmen", models=5), measuring=False) == []
    assert labels(survey("us", US, foe("empire/crossbowmen", models=5), measuring=False)) == []


def test_a_gun_that_guesses_is_told_no_range_and_shows_none():
    guessed = {"measuring": Measuring.GUNS_GUESSED}
    near, far = (survey("us", US, foe("empire/mortar", away), **guessed) for away in (5, 36))
    assert labels(near) == labels(far) == ["Mortar, by guess"] * 2
    assert "<path" not in near.partition("reaching")[0]
    gun = south("us", "empire/great-cannon", (36, 10))
    assert "reaching" not in survey("us", gun, foe("empire/crossbowmen", models=5), **guessed)


def test_a_secret_item_changes_no_threat():
    field = Field(US, foe("empire/hero", 10), measuring=True)
    plain = field.position
    shown = [
        render.survey(Game(replace(position, agenda=phases(MOVEMENT, MOVEMENT))).scene(SOUTH), "us", True)
        for position in (plain, field.carries("foe", "ogre-blade").position)
    ]
    assert shown[0] == shown[1]


def test_the_preview_of_a_deployment_warns_of_a_blind_gun():
    guns = tuple(RosterUnit(key, "empire/great-cannon") for key in "ab")
    rosters = {
        SOUTH: Roster("South", "empire", 1000, (RosterUnit("foot", "empire/halberdiers", models=5), *guns)),
        NORTH: Roster("North", "empire", 1000, guns),
    }
    played = Game(battle_of(rosters, Table(features=(patch("wood", 10, 13, 36, 18),)), Terms()))
    while played.state.question.kind != "deployment":
        played.give(played.state.question.default)
    scene = played.scene(SOUTH)
    gun = next(key for key in scene.view.question.units if scene.view.position.units[key].machine)
    assert "no line of fire ahead, for the wood" in render.preview(scene, Deploy(gun, (22, 11)))
    assert "line of fire" not in render.preview(scene, Deploy(gun, (50, 11)))
