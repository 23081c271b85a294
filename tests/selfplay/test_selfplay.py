import json
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from rules.armies.legality import faults
from rules.events import Event
from rules.geometry.points import Pose
from rules.referee import Ruling, State
from rules.selfplay import battles
from rules.selfplay.armies import random_roster
from rules.selfplay.invariants import dead_ends, leaks, models_unaccounted, overlapping_bases
from tests.rules.field import SOUTH, Field, north, patch, south


def selfplay(*arguments):
    out = StringIO()
    call_command("selfplay", "--json", *arguments, stdout=out)
    return json.loads(out.getvalue())


def test_battles_finish_without_a_fault():
    report = selfplay("--battles", "12", "--seed", "7")
    assert (report["battles"], report["finished"], report["faults"]) == (12, 12, [])
    assert {"MOV-24", "COM-18", "SHO-7", "BAT-12"} <= set(report["rules_seen"])


def test_a_seed_always_gives_the_same_battle():
    first, second = ([exchange.ruling.events for exchange in battles.exchanges("3/0")] for _ in range(2))
    assert first == second


def test_a_crash_is_reported_as_a_fault(monkeypatch):
    monkeypatch.setattr(battles, "breaches", lambda *_: 1 / 0)
    with pytest.raises(CommandError, match="Faults found: 1"):
        selfplay("--battles", "1")


def test_a_number_of_battles_that_makes_no_sense_is_refused():
    with pytest.raises(CommandError) as refused:
        selfplay("--battles", "0")
    assert refused.value.returncode == 2


@pytest.mark.parametrize("seed", range(20))
def test_random_armies_are_legal(seed):
    assert faults(random_roster(Random(seed), 2000)) == []


def position(terrain=()):
    foot = south("foot", "empire/halberdiers", (36, 10), models=10, files=5)
    return Field(foot, north("foe", "empire/hero", (36, 30)), terrain=terrain).position


@pytest.mark.parametrize(
    ("at", "complaint"),
    [((36, 30.5), "foot overlaps foe"), ((1, 10), "edge"), ((50, 12), "stands in the lake")],
)
def test_a_unit_in_the_wrong_place_is_noticed(at, complaint):
    before = position([patch("lake", 48, 8, 52, 12)])
    after = before.with_units(replace(before.units["foot"], pose=Pose(*at, 0)))
    assert complaint in " ".join(overlapping_bases(before, after))


def test_a_model_that_vanishes_or_comes_back_is_noticed():
    whole = position()
    foot = whole.units["foot"]
    vanished = whole.with_units(replace(foot, models=foot.models[:-1]))
    slain = whole.with_units(replace(foot, models=foot.models[:-1], lost=foot.models[-1:]))
    assert list(models_unaccounted(whole, slain)) == []
    assert "vanished ['foot.10']" in next(models_unaccounted(whole, vanished))
    assert "back to life" in next(models_unaccounted(slain, whole))


def test_a_battle_that_stops_without_a_result_is_noticed():
    assert list(dead_ends(State(position())))


@pytest.mark.parametrize(("secret_to", "complaints"), [(None, 1), (SOUTH, 0)])
def test_a_secret_item_named_in_public_is_noticed(secret_to, complaints):
    field = Field(south("hero", "empire/hero", (36, 10))).carries("hero", "ogre-blade")
    event = Event("ITM-2", "He draws the Ogre Blade.", secret_to=secret_to)
    assert len(list(leaks(Ruling(State(field.position), (event,))))) == complaints
