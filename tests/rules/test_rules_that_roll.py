"""A special rule that throws its own dice in a round or a volley must say so, or the odds would miss them."""

import inspect
from functools import cache

import pytest
from msgspec.structs import replace

from rules.analysis.odds.budget import Budget, OverBudget
from rules.analysis.odds.fights import fight_odds
from rules.analysis.odds.shots import shot_odds, stand_and_shoot_odds
from rules.analysis.odds.simulation import TrialDice, played_out, scratch_battle, simulated_round
from rules.battle import Battle
from rules.chapters.shooting.methods import METHODS, weapon_of
from rules.hooks import SPECIAL_RULES, Rolls, SpecialRule, rules_named, special_rule, triggers
from rules.hooks.families import on
from rules.orders import Fire, Shoot
from rules.rosters.catalogue import army_lists
from tests.rules.field import Field, north, south

ARGUMENT = "4"  # which suits every rule that takes one
RUNS = 12


@cache
def hosts():
    """The first catalogue entry that has each rule."""
    found = {}
    for race, catalogue in army_lists().items():
        for slug in (f"{race}/{key}" for key in catalogue.entries):
            for part in north("it", slug).parts:
                for rule in part.rules:
                    found.setdefault(rule.partition(":")[0], slug)
    return found


def bearer(slug):
    """A unit that has the rule by right, or else a hero with a bow who is given it."""
    if slug in hosts():
        return north("it", hosts()[slug], (36, 24))
    bow = weapon_of(south("bows", "empire/crossbowmen"))
    part = {"rules": (f"{slug}:{ARGUMENT}",), "weapons": (bow,)}
    return north("it", "empire/hero", (36, 24), part=part, profile={"w": 4})


def frail(unit):
    """The unit on its last Wounds and easily hurt, so that what follows from its losses is seen too."""
    return unit.with_models(
        replace(m, part=replace(m.part, profile=replace(m.part.profile, t=1, w=1))) for m in unit.models
    )


def soldiers(entry, y):
    return south("foe", entry, (36, y), models=10, files=10, profile={"s": 6, "a": 3, "bs": 5})


def in_combat(unit):
    foe = soldiers("empire/swordsmen", min(y for _, y in unit.outline.points))
    return Field(foe, unit).engage("foe", "it").position


def under_fire(unit):
    return Field(soldiers("empire/crossbowmen", 12), unit).position


def volley(position, shooter, target, run):
    dice, weapon = TrialDice(run), weapon_of(position.units[shooter])
    if weapon and weapon.method == "volley":  # other shots are simulated anyway, or are a cannon's
        battle = scratch_battle(position, dice)
        METHODS["volley"].shoot(battle, Shoot(shooter, target))
        played_out(battle.position, dice)


def where_it_rolls(slug, monkeypatch):
    """Watches for dice thrown within one of the rule's methods, or within a step that one of them has queued."""
    unit, queued, thrown = bearer(slug), set(), []
    rule = next(
        rule
        for part in unit.parts
        for name in part.rules
        if name.partition(":")[0] == slug
        for rule in rules_named([name])
    )
    then, throw = Battle.then, Battle._throw

    def is_running():
        frame = inspect.currentframe()
        while frame := frame.f_back:
            if frame.f_code in queued or (
                frame.f_code.co_varnames[:1] == ("self",) and frame.f_locals["self"] is rule
            ):
                return True
        return False

    def watch_then(battle, step, *ids):
        if is_running():
            queued.add(step.__code__)
        then(battle, step, *ids)

    def watch_throw(battle, *details):
        thrown.append(is_running())
        return throw(battle, *details)

    monkeypatch.setattr(Battle, "then", watch_then)
    monkeypatch.setattr(Battle, "_throw", watch_throw)
    forms, found = (unit, frail(unit)), Rolls.NOWHERE
    fighting, apart = [in_combat(each) for each in forms], [under_fire(each) for each in forms]
    plays = {
        Rolls.IN_COMBAT: lambda run: simulated_round(fighting[run % 2], ("foe", "it"), run),
        Rolls.WHEN_SHOT_AT: lambda run: volley(apart[run % 2], "foe", "it", run),
        Rolls.WHEN_SHOOTING: lambda run: volley(apart[0], "it", "foe", run),
    }
    for where, play in plays.items():
        thrown.clear()
        for run in range(RUNS):
            play(run)
        assert thrown or where is Rolls.WHEN_SHOOTING
        if any(thrown):
            found |= where
    return rule, found


@pytest.mark.parametrize("slug", list(SPECIAL_RULES))
def test_a_rule_declares_wherever_it_rolls(slug, monkeypatch):
    rule, found = where_it_rolls(slug, monkeypatch)
    assert found in rule.rolls, f"{type(rule).__name__} must declare `rolls = {found}`"


class Mending(SpecialRule):
    """Undoes every wound on a roll that cannot fail."""

    rolls = Rolls.IN_COMBAT | Rolls.WHEN_SHOT_AT

    @on(triggers.WOUNDED)
    def mend(self, battle, unit_id, part, wounds, blow):
        battle.roll("mending", unit_id)
        battle.change(unit_id, models=tuple(replace(m, wounds=0) for m in battle.unit(unit_id).models))


@pytest.fixture
def mender(monkeypatch):
    monkeypatch.setitem(SPECIAL_RULES, "mending", Mending)
    yield north("it", "empire/hero", (36, 24), part={"rules": ("mending",)}, profile={"w": 40})
    special_rule.cache_clear()


def test_the_watch_sees_a_rule_roll(mender, monkeypatch):
    assert where_it_rolls("mending", monkeypatch)[1] == Rolls.IN_COMBAT | Rolls.WHEN_SHOT_AT


def test_the_odds_of_a_fight_follow_a_rule_that_rolls(mender):
    odds = fight_odds(in_combat(mender), "foe", budget=Budget(30))
    assert odds.dealt == 0
    assert odds.suffered > 0
    assert odds.win + odds.draw + odds.lose == pytest.approx(1)
    with pytest.raises(OverBudget):
        fight_odds(in_combat(mender), "foe", budget=Budget(0))


def test_the_odds_of_shots_follow_a_rule_that_rolls(mender):
    position, gun = under_fire(mender), south("gun", "dwarfs/cannon", (36, 10))
    assert shot_odds(position, Shoot("foe", "it"), runs=30).wounds == 0
    assert stand_and_shoot_odds(position, position.units["foe"], mender, Budget(30)).wounds == 0
    assert shot_odds(Field(gun, mender).position, Fire("gun", mender.centre, 8), runs=30).wounds == 0


def test_a_simulated_round_agrees_with_the_exact_odds(mender):
    def swordsmen(*rules):
        return north(
            "it",
            "empire/swordsmen",
            (36, 24),
            models=20,
            files=5,
            part={"rules": rules},
            profile={"s": 6, "a": 4},
        )

    exact, simulated = (fight_odds(in_combat(unit), "foe") for unit in (swordsmen(), swordsmen("mending")))
    assert simulated != exact
    assert (simulated.dealt, simulated.suffered) == pytest.approx((exact.dealt, exact.suffered), abs=0.5)
    assert (simulated.win, simulated.breaks_them, simulated.is_broken) == pytest.approx(
        (exact.win, exact.breaks_them, exact.is_broken), abs=0.1
    )
