"""Two battles that differ only in what one side has planned look the same to everyone else, until it is done."""

import pytest

from games.battles.scenes import Scene
from games.table import render
from rules.names import Side
from rules.orders import Deploy, DeployAll
from rules.secrets import heard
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
        render.page(scene, logged(*heard(game.events, audience))),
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
