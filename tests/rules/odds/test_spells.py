"""The odds of a spell that is not countered, against what the referee rolls."""

import pytest
from msgspec.structs import astuple, replace

from rules.analysis.odds.budget import Budget
from rules.analysis.odds.spells import spell_odds
from rules.battle import queued, without_dice
from rules.chapters.harm.regeneration import regenerate
from rules.chapters.magic.casting import cast_as_ordered
from rules.chapters.magic.phase import casting_spells
from rules.chapters.magic.spells.catalogue import spell_named, spells
from rules.chapters.magic.targets import aims_for, casters
from rules.chapters.psychology.panic import panic_at_casualties
from rules.engine.events import EventKind
from rules.engine.views import see
from rules.model.magic import Card
from rules.orders import Cast
from tests.rules.field import NORTH, SOUTH, Field, north, patch, south
from tests.rules.magic.coven import POWER, mage
from tests.rules.odds.trials import as_seen_in, fallen, logged, played
from tests.rules.test_forecast import wounds_on

CASTING = (queued(casting_spells), queued(regenerate), queued(panic_at_casualties))


def foot(y=22, **details):
    return north("foe", "empire/halberdiers", (36, y), **{"models": 10, "files": 5} | details)


def friends(y=22):
    return south("friends", "orcs-and-goblins/orc-boyz", (36, y), models=5, files=5)


def able_to_cast(spell, *units, **details):
    field = Field(mage(4), *units, **details)
    return field.knows("mage", spell_named(spell).rule).holds(SOUTH, POWER, POWER, POWER)


def in_combat(spell):
    return able_to_cast(spell, foot(), friends()).engage("friends", "foe")


# Each has the figure that it is there for.
CASTINGS = {
    "BMS-4": ("panic", "foe", lambda spell: able_to_cast(spell, foot())),
    "BMS-5": ("flight", "foe", lambda spell: able_to_cast(spell, foot())),
    "BMS-6": ("any_harm", "foe", lambda spell: able_to_cast(spell, foot())),
    "SKS-1": (
        "any_harm",
        "foe",
        lambda spell: able_to_cast(spell, north("foe", "orcs-and-goblins/trolls", (36, 22), models=3)),
    ),
    "SKS-6": ("takes_hold", "foe", in_combat),
    "SKS-7": ("own_harm", "foe", lambda spell: able_to_cast(spell, foot(26), friends(19))),
    "SKS-8": ("any_harm", "foe", lambda spell: able_to_cast(spell, foot(27))),
    "SKS-10": ("panic", None, lambda spell: able_to_cast(spell, foot(models=20))),
    "SKS-11": ("takes_hold", None, lambda spell: able_to_cast(spell, north("foe", "empire/hero", (36, 22)))),
    "SKS-13": ("panic", "foe", lambda spell: able_to_cast(spell, foot(models=8, profile={"t": 5}))),
    "WAA-1": (
        "any_harm",
        None,
        lambda spell: able_to_cast(spell, north("foe", "empire/master-wizard", (36, 22))),
    ),
    "WAA-9": ("own_harm", "foe", in_combat),
}


def first_casting(position, spell):
    aims = aims_for(position, next(casters(position, SOUTH)), spell_named(spell))
    return Cast("mage", spell, next(aims).key)


@pytest.mark.parametrize("spell", CASTINGS)
def test_a_spell_does_what_the_odds_say(spell):
    figure, target, set_up = CASTINGS[spell]
    position, budget = set_up(spell).position, Budget()
    order = Cast("mage", spell, target) if target else first_casting(position, spell)
    odds, runs = spell_odds(position, order, budget), played(position, CASTING, order)
    ends = [run.state.position for run in runs]
    assert 0.02 < getattr(odds, figure) < 0.98
    assert odds.wounds == as_seen_in((wounds_on(end, NORTH) for end in ends), budget)
    assert odds.slain == as_seen_in(
        (sum(not m.wounds_left for m in fallen(run, NORTH)) for run in runs), budget
    )
    assert odds.any_harm == as_seen_in((wounds_on(end, NORTH) > 0 for end in ends), budget)
    assert odds.own_harm == as_seen_in((wounds_on(end, SOUTH) > 0 for end in ends), budget)
    assert odds.takes_hold == as_seen_in((bool(end.magic.in_play) for end in ends), budget)
    assert odds.panic == as_seen_in(
        (any(e.side is NORTH for e in logged(run, EventKind.PANIC_TEST)) for run in runs), budget
    )
    if spell == "BMS-5":
        assert odds.flight == as_seen_in((end.units["foe"].fleeing for end in ends), budget)


@pytest.mark.parametrize("spell", [key for key, spell in spells().items() if spell_named(spell.rule).deck])
def test_every_spell_of_every_deck_has_odds_that_show_its_effect(spell):
    """Only those that heal or move have nothing to foretell."""
    duellist = north("duellist", "empire/hero", (36, 14), profile={"t": 1})
    others = foot(19), friends(10), south("hurt", "empire/hero", (33, 14))
    field = able_to_cast(spell, duellist, *others, terrain=[patch("wood", 44, 10, 50, 16)])
    position = field.engage("duellist", "mage").wound("hurt", "character", 1).position
    odds = spell_odds(position, first_casting(position, spell), Budget(runs=30))
    book = spell_named(spell)
    assert any(astuple(odds)) != bool(book.move or book.effect == "heal")


def test_a_spell_that_turns_on_a_die_or_two_has_exact_odds_on_the_page():
    madness = CASTINGS["SKS-11"][2]("SKS-11").position
    assert spell_odds(madness, first_casting(madness, "SKS-11"), Budget(0)).takes_hold == pytest.approx(
        15 / 36
    )
    fire = able_to_cast("SKS-3", terrain=[patch("wood", 44, 10, 50, 16)]).position
    assert spell_odds(fire, first_casting(fire, "SKS-3-terrain"), Budget(0)).takes_hold == pytest.approx(
        4 / 6
    )


def test_a_known_protection_counts_and_a_secret_one_does_not():
    immune = able_to_cast("BMS-7", foot(part={"rules": ("spell-proof",)})).position
    assert spell_odds(immune, Cast("mage", "BMS-7", "foe")).takes_hold == 0
    hero = north("foe", "empire/hero", (36, 22))
    warded = able_to_cast("BMS-7", hero).carries("foe", "amulet-of-fire").position
    assert spell_odds(warded, Cast("mage", "BMS-7", "foe")).takes_hold == pytest.approx(0.5)
    assert spell_odds(see(warded, None, SOUTH).position, Cast("mage", "BMS-7", "foe")).takes_hold == 1


def test_mag_37_a_second_copy_takes_hold_in_place_of_the_first():
    curse = Cast("mage", "BMS-7", "foe")
    field = (
        Field(mage(2), foot()).knows("mage", "BMS-7", "BMS-7").holds(SOUTH, Card.TOTAL_POWER, POWER, POWER)
    )
    battle = without_dice(field.position)
    cast_as_ordered(battle, replace(curse, pay="total-power"))
    assert len(battle.position.magic.in_play) == 1
    assert spell_odds(battle.position, curse).takes_hold == 1
