import builtins
import json
import sys
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from rules.chapters.movement.overlaps import overlapping_bases
from rules.engine.events import Event
from rules.geometry.points import Pose
from rules.model.units import Category
from rules.referee import Ruling, State
from rules.rosters.catalogue import catalogues
from rules.rosters.legality import faults
from rules.selfplay import battles
from rules.selfplay.armies import random_roster, roster_of_monsters, roster_of_rarities
from rules.selfplay.battles import random_battle
from rules.selfplay.invariants import broken_engagements, dead_ends, leaks, models_unaccounted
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


@pytest.mark.parametrize("army", catalogues())
def test_armies_that_bring_out_rare_rules_are_legal_and_have_characters_in_the_ranks(army):
    roster = roster_of_rarities(Random(army), 2000, army)
    assert faults(roster) == faults(roster_of_monsters(Random(army), 2000)) == []
    assert any(line.attached_to for line in roster.units if line.listed.category is Category.CHARACTER)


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
    assert len(list(leaks(field.position, Ruling(State(field.position), (event,))))) == complaints


@pytest.mark.parametrize(("named", "complaints"), [("Gork's War Banner", 0), ("War Banner", 1)])
def test_a_longer_name_is_no_leak_of_the_item_that_it_ends_with(named, complaints):
    field = Field(south("hero", "empire/hero", (36, 10))).carries("hero", "war-banner")
    event = Event("ITM-42", f"Revealed, {named}.")
    assert len(list(leaks(field.position, Ruling(State(field.position), (event,))))) == complaints


def test_an_item_that_is_revealed_and_lost_at_once_is_no_leak_of_its_twin():
    heroes = south("hero", "empire/hero", (36, 10)), north("foe", "empire/hero", (36, 30))
    before = Field(*heroes).carries("hero", "ogre-blade").carries("foe", "ogre-blade").position
    after = Field(*heroes).carries("foe", "ogre-blade").position
    event = Event("ITM-2", "He draws the Ogre Blade.")
    assert list(leaks(before, Ruling(State(after), (event,)))) == []
    assert list(leaks(after, Ruling(State(after), (event,)))) == ["the public is told of Ogre Blade"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({}, ""), ({"models": ()}, "not enemies on the table"), ({"pose": Pose(36, 20, 0)}, "not in contact")],
)
def test_an_engagement_that_outlives_its_unit_or_its_contact_is_noticed(change, complaint):
    heroes = south("hero", "empire/hero", (36, 24)), north("foe", "empire/hero", (36, 24))
    before = Field(*heroes).engage("hero", "foe").position
    after = before.with_units(replace(before.units["hero"], **change))
    assert [fault.rpartition("they are ")[2] for fault in broken_engagements(before, State(after))] == (
        [complaint] if complaint else []
    )


@pytest.mark.parametrize("seed", ["3/1", "3/5"])
def test_no_rule_adds_fractions_with_sum(seed, monkeypatch):
    """Python 3.12 changed how `sum` rounds, so a seed would go differently there. Use `math.fsum`."""
    callers, plain_sum = set(), sum

    def watched_sum(values, start=0):
        values, caller = list(values), sys._getframe(1)
        if any(isinstance(value, float) and value * 64 % 1 for value in values):
            callers.add((caller.f_globals["__name__"], caller.f_lineno))
        return plain_sum(values, start)

    monkeypatch.setattr(builtins, "sum", watched_sum)
    assert list(battles.exchanges(seed, battles.random_battle(seed, points=1000)))
    assert not {caller for caller in callers if caller[0].startswith("rules.")}


def test_one_side_has_the_army_that_is_asked_for():
    for seed in ("0/0", "0/1", "0/2", "0/3"):
        assert "dwarfs" in {
            army.main_force.army for army in random_battle(seed, army="dwarfs").armies.values()
        }


def test_an_unknown_army_is_refused():
    with pytest.raises(CommandError, match="--army must be one of") as refused:
        call_command("selfplay", army="gnomes")
    assert refused.value.returncode == 2
