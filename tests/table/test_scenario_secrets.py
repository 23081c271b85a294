"""Two battles that differ only in what one side has planned look the same to everyone else, until it is done."""

from math import dist

import pytest
from msgspec import json
from msgspec.structs import replace

from games.battles.scenes import Scene
from games.table import render
from games.table.screens import Screen
from rules import referee
from rules.analysis.story.score import running_score
from rules.armies.ready_made import ready_made
from rules.computer import player as computer
from rules.dice import SeededDice
from rules.engine.views import see, visible_events
from rules.model.position import Step
from rules.model.terrain import Table
from rules.names import Side
from rules.orders import Advance, Deploy, DeployAll, Move
from rules.refusal import Refusal
from rules.rosters.roster import RosterUnit
from rules.rulebook import battle_of
from rules.scenarios.tables import tables
from rules.terms import Scenario, Terms
from rules.trial.report import report
from tests.rules.scenarios.war_game import GENERAL, GUN, WarGame, regiments
from tests.table.scenes import PLAYERS, logged

PROBES = (Deploy("n-a", (20, 9)), Deploy("n-a", (20, 38)), Deploy("s-a", (20, 9)))

# Two ways for the south to answer, and how many more default answers pass before they can be told apart.
TWINS = {
    "secret-dispositions": (
        [Deploy("s-a", (20, 9), files=2), DeployAll()],
        [
            Deploy("s-gun", (50, 9)),
            *(Deploy(f"s-{key}", (x, 9)) for key, x in zip("abc", (15, 25, 35), strict=True)),
            Deploy("s-general", (42, 5)),
        ],
        0,
    ),
    "meeting-engagement": (["s-a", "s-b", "s-c"], ["s-a", "all machines", "s-c"], 1),
    "flank-attack": (["send"], ["s-a", "s-gun", "send"], 0),
    "treasure-hunt": (["2"], ["11"], 0),
}


def shown(game, audience):
    scene = Scene("key", 1, game.view(audience), PLAYERS, False, "fingerprint", "")
    return [
        scene.view,
        Screen(scene).page(logged(*visible_events(game.events, audience))),
        *(render.preview(scene, order) for order in PROBES),
        *(render.selection(scene, key) for key in game.position.units),
    ]


@pytest.mark.parametrize("scenario", TWINS)
def test_bat_18_bat_19_bat_21_bat_25_a_plan_shows_only_to_its_own_side(scenario):
    *plans, more = TWINS[scenario]
    one, other = (
        WarGame(scenario, [GENERAL, GUN, *regiments("abc")], regiments("abcdef")).give(*plan)
        for plan in plans
    )
    for number in range(more + 1):
        if number:
            one.give(one.question.default)
            other.give(other.question.default)
        assert one.question.side is Side.NORTH
        assert one.view(Side.SOUTH) != other.view(Side.SOUTH)
        for audience in (Side.NORTH, None):
            assert shown(one, audience) == shown(other, audience)


# --- Secret Dispositions


def left_to_the_referee(seed, answer=lambda view: view.question.default):
    """Where the south's regiments and machines stand once it has deployed, and all that the north was shown."""
    armies = {Side.SOUTH: ready_made()["empire-2000"], Side.NORTH: ready_made()["skaven-2000"]}
    position = battle_of(
        armies, tables()["millers-fields"], Terms(scenario=Scenario.SECRET_DISPOSITIONS, turns=4)
    )
    dice = SeededDice(seed)
    state = referee.begin(replace(position, agenda=(Step("battle.open_deployment"),)), dice).state
    told = []
    while state.question.side is Side.SOUTH:
        order = answer(see(state.position, state.question, Side.SOUTH))
        ruling = referee.answer(state, Side.SOUTH, order, dice)
        state = ruling.state
        told.append(
            (see(state.position, state.question, Side.NORTH), visible_events(ruling.events, Side.NORTH))
        )
    return {unit.id: unit.pose.at for unit in state.position.on_table}, told


@pytest.mark.parametrize("answer", [lambda view: DeployAll(), computer.answer], ids=["player", "computer"])
def test_bat_18_the_referees_placing_cannot_be_repeated_in_another_battle(answer):
    (first, told), *others = (left_to_the_referee(bytes([n]), answer) for n in range(4))
    for places, also_told in others:
        assert also_told == told, "the same number of updates, each with the same news"
        assert len(places) == len(first)
        assert sum(dist(at, first[key]) < 2 for key, at in places.items() if key in first) <= len(first) / 3


def test_bat_18_the_same_seed_places_an_army_the_same():
    assert left_to_the_referee(b"one") == left_to_the_referee(b"one")


# --- Flank Attack

FRONTAL = [GENERAL, RosterUnit("men", "empire/halberdiers", models=20, files=5)]
FLANKERS = (
    [RosterUnit("x1", "empire/knights-panther", models=6), RosterUnit("x2", "empire/halberdiers", models=10)],
    [RosterUnit("y1", "empire/wizard"), RosterUnit("y2", "empire/wizard"), RosterUnit("y3", GUN.entry)],
)


def flank_attack(flankers, *others):
    """The same frontal force, with these sent round the flank."""
    game = WarGame("flank-attack", [*flankers, *FRONTAL, *others], regiments("ab"), table=Table())
    before = [shown_publicly(game)]
    sent, wanted = game.position.secrets_of(Side.SOUTH).flankers, [f"s-{line.id}" for line in flankers]
    game.give(*(key for key in game.options[1:] if (key in sent) != (key in wanted)))
    assert before == [shown_publicly(game)]
    return game.give("send"), before


def shown_publicly(game):
    ids = ("s-x1", "s-x2", "s-y1", "s-y3", "s-men", "s-general")
    scenes = [
        Scene("key", 1, game.view(audience), PLAYERS, False, "fingerprint", "")
        for audience in (Side.NORTH, None)
    ]
    return [
        (
            scene.view,
            Screen(scene).page(logged(*visible_events(game.events, scene.view.audience))),
            [render.selection(scene, key) for key in ids],
            running_score(game.position),
            game.dice.thrown,
        )
        for scene in scenes
    ]


def test_bat_21_armies_that_differ_only_in_their_flankers_look_the_same_until_those_arrive():
    (one, opening), (other, same_opening) = map(flank_attack, FLANKERS)
    assert opening == same_opening
    while one.question.kind != "flank-edge":
        assert shown_publicly(one) == shown_publicly(other)
        for game in (one, other):
            game.give(game.question.default)
    assert shown_publicly(one) == shown_publicly(other)
    assert "Knights Panther" not in str(shown_publicly(one))
    assert "s-x1" in one.view(Side.SOUTH).position.units
    assert "s-x1" in one.give("west").view(Side.NORTH).position.units


def test_bat_21_a_refusal_does_not_show_which_flankers_there_are():
    game, _ = flank_attack(FLANKERS[0])
    game.until(lambda _: game.question.side is Side.NORTH and game.position.turn)
    for target in ("s-x1", "s-nobody"):
        with pytest.raises(Refusal, match="There is no such unit"):
            game.give(Move(target, (36, 20)))


@pytest.mark.parametrize("flankers", FLANKERS, ids=["regiments", "wizards"])
def test_bat_21_a_reported_ruling_has_no_unseen_flankers(flankers):
    game, _ = flank_attack(flankers)
    game.until(lambda _: game.question.side is Side.NORTH and game.question.kind == "moves")
    before, order = game.state, Advance("n-a", 1)
    saved = report(before, [order], [], game.give(order).position, [Side.NORTH])
    assert b"s-men" in json.encode(saved)
    assert f"s-{flankers[0].id}".encode() not in json.encode(saved)


def test_bat_21_a_detachment_does_not_name_a_parent_that_is_still_unseen():
    detachment = RosterUnit("bows", "empire/crossbowmen", models=5, attached_to="x2")
    game, _ = flank_attack(FLANKERS[0], detachment)
    game.until_turn()
    assert game.view(Side.SOUTH).position.units["s-bows"].parent == "s-x2"
    assert "s-bows" in game.view(Side.NORTH).position.units
    assert b"s-x2" not in json.encode(game.view(Side.NORTH))
