"""Deals the impact hits of chariots and other bodies that charge (CHA-11, CHA-12)."""

from collections.abc import Iterator
from itertools import cycle, islice

from rules.battle import Battle
from rules.chapters.combat.contact import Foe, contacts
from rules.chapters.harm.allocation import locate, locate_in_crowd
from rules.chapters.harm.wounds import Harm, harm
from rules.engine.questions import Choice, Option
from rules.hooks.kinds import OnWheels
from rules.model.blows import Blow
from rules.model.models import Model
from rules.model.position import Position
from rules.model.units import Unit
from rules.model.weapons import Weapon
from rules.names import UnitId
from rules.utils.grammar import counted

_TROOPERS, _SPREAD, _SPREAD_HIGH = "rank-and-file", "spread", "spread-characters-first"


def impact(battle: Battle, unit_id: UnitId) -> Iterator[tuple[UnitId, Harm]]:
    """Yields the harm done to each enemy."""
    if victims := smashed_into(battle.position, battle.unit(unit_id)):
        yield from run_over(battle, battle.unit(unit_id), victims)


def smashed_into(position: Position, unit: Unit) -> list[Unit]:
    """Returns those whom it has just charged, if it has a body that deals impact hits."""
    if not unit.body or unit.body.part.impact is None:
        return []
    if not all(wheels.has_impact(unit) for wheels in OnWheels.of(unit)):
        return []
    return [
        position.units[e.defender] for e in position.engagements if e.attacker == unit.id and not e.rounds
    ]


def under_the_wheels(unit: Unit, victims: list[Unit]) -> list[Foe]:
    """Returns the models that its body touches, or failing any, one of the rank and file. A rider is above it."""
    assert unit.body
    touched = [foe for foe in contacts(unit, victims).get(unit.body.id, ()) if not foe.model.aboard]
    return touched or [Foe(victims[0].id, victims[0].standing[-1])]


def run_over(battle: Battle, unit: Unit, victims: list[Unit]) -> Iterator[tuple[UnitId, Harm]]:
    assert unit.body
    assert unit.body.part.impact is not None
    touched = under_the_wheels(unit, victims)
    wheels = OnWheels.of(unit)[0]
    rule, thrown = wheels.impact_rule, f"{wheels.impact_dice}D6".removeprefix("1")
    strength, bonus, name = unit.body.part.profile.s, unit.body.part.impact, battle.unit(unit.body.home).name
    dice = battle.roll("impact", unit.id, wheels.impact_dice)
    hits = sum(dice) + bonus
    text = f"{name} smashes into {victims[0].name}: {counted(hits, 'hit')} at Strength {strength}."
    battle.log(
        rule,
        text,
        unit.id,
        units=(unit.id, victims[0].id),
        dice=dice,
        sure_hits=hits,
        reasons=(f"{thrown}+{bonus}" if bonus else thrown,),
    )
    struck = list(islice(cycle(_order_of_hits(battle, unit, touched)), hits))
    blow = Blow(strength, unit.id, Weapon("impact", rule), missile=False, striker=unit.body)
    for key in dict.fromkeys(foe.unit for foe in struck):
        target, models = battle.unit(key), [foe.model for foe in struck if foe.unit == key]
        located = [model for model in models if not model.is_body]
        if target.body and (on_body := len(models) - len(located)):
            located += locate(battle, target, on_body, target.body, in_combat=True)
        yield key, _with_overflow(battle, key, located, blow)


def _with_overflow(battle: Battle, unit_id: UnitId, struck: list[Model], blow: Blow) -> Harm:
    """Resolves impact hits. Any that are left when the last trooper falls go at random to the characters (CHA-12)."""
    has_characters = any(model.is_character for model in battle.unit(unit_id).standing)
    if not has_characters or not all(model.is_trooper for model in struck):
        return harm(battle, unit_id, struck, blow)
    total = Harm()
    while struck and (troopers := sum(model.is_trooper for model in battle.unit(unit_id).models)):
        total += harm(battle, unit_id, struck[:troopers], blow)
        struck = struck[troopers:]
    if struck:
        total += harm(battle, unit_id, locate_in_crowd(battle, battle.unit(unit_id), len(struck)), blow)
    return total


def _order_of_hits(battle: Battle, unit: Unit, touched: list[Foe]) -> list[Foe]:
    """Returns the models that take the hits in turn."""
    troopers = [foe for foe in touched if foe.model.is_trooper]
    others = [foe for foe in touched if not foe.model.is_trooper and not (foe.model.is_machine and troopers)]
    if not troopers or not others:
        return troopers or others
    question = Choice(
        side=unit.side,
        kind="impact",
        rule="CHA-12",
        prompt="Where do the impact hits fall?",
        about="place impact hits",
        units=(unit.id, touched[0].unit),
        options=(
            Option(_TROOPERS, "All on the rank and file"),
            Option(_SPREAD_HIGH, "Evenly on all it touches", "Odd ones go to the characters."),
            Option(_SPREAD, "Evenly, troopers first", "Odd ones go to the troopers."),
        ),
    )
    choice = battle.choose(question)
    return {_TROOPERS: troopers, _SPREAD: troopers + others, _SPREAD_HIGH: others + troopers}[choice]
