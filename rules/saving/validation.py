"""Checks that stored data names only steps, rules, spells and entries that this release has.

An unknown name would otherwise fail much later, or for a special rule do nothing at all.
"""

from collections.abc import Container, Iterable

from rules.battle import STEPS
from rules.chapters.magic.items.powers import POWERS
from rules.chapters.magic.spells.catalogue import spells
from rules.chapters.shooting.methods import METHODS
from rules.hooks import special_rule
from rules.model.items import Item
from rules.model.parts import Part
from rules.model.position import Position
from rules.model.units import Unit
from rules.refusal import Refusal
from rules.rosters.catalogue import look_up


def check_position(position: Position) -> None:
    """Checks all but what is in its `units`, which are checked as each is read."""
    _check("unit", position.units, {key for key, unit in position.units.items() if unit.id == key})
    magic, secrets = position.magic, position.secrets.values()
    _check("step", (step.name for step in position.agenda), STEPS)
    _check_rules(rule for army in position.armies.values() for rule in army.all_rules)
    for known in (magic.known, *(side.spells for side in secrets)):
        _check("spell", (spell for held in known.values() for spell in held), spells())
    _check("spell", (spell.spell for spell in magic.in_play), spells())
    _check_items(item for side in secrets for carried in side.items.values() for item in carried)
    hidden = (each.unit for side in secrets for each in side.hidden)
    for unit in (*hidden, *position.this_phase.run_down, *position.this_phase.wiped_out):
        check_unit(unit, {model.part for model in unit.models})


def check_unit(unit: Unit, parts: Iterable[Part]) -> None:
    look_up(unit.entry)
    _check_rules(rule for effect in unit.effects for rule in effect.grants)
    for part in parts:
        check_part(part)


def check_part(part: Part) -> None:
    _check_rules((*part.rules, *part.confers))
    _check("way of shooting", (weapon.method for weapon in part.weapons), METHODS)
    _check_items(part.items)


def _check_items(items: Iterable[Item]) -> None:
    for item in items:
        _check_rules((*item.rules, *item.confers))
        _check("spell", [item.spell] if item.spell else [], spells())
        _check("power", [item.power] if item.power else [], POWERS)


def _check_rules(slugs: Iterable[str]) -> None:
    for slug in slugs:
        special_rule(slug)


def _check(kind: str, names: Iterable[str], known: Container[str]) -> None:
    for name in names:
        if name not in known:
            raise Refusal("", f"there is no {kind} called “{name}”")
