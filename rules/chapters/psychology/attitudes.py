"""Says what troops feel about each other: who is immune, frenzied, afraid or full of hate."""

from collections.abc import Iterable
from enum import IntEnum

from rules.chapters.movement.rates import charge_move
from rules.hooks import actions
from rules.model.parts import Part, Trait
from rules.model.position import Position
from rules.model.units import Unit

COWED = "cowed"  # a counter, on a character who has failed a Fear test by himself and stood (PSY-12)


class Dread(IntEnum):
    NONE = 0
    FEAR = 1
    TERROR = 2


def is_frenzied(unit: Unit) -> bool:
    return Trait.FRENZY in unit.rules and Trait.IMMUNE not in unit.rules


def is_in_frenzy(position: Position, unit: Unit) -> bool:
    """Returns whether it is frenzied, with an enemy near enough to think of nothing else (PSY-20)."""
    if not is_frenzied(unit) or unit.fleeing:
        return False
    enemies = position.troops(unit.side.enemy)
    return position.is_engaged(unit.id) or any(unit.is_within(charge_move(unit), enemy) for enemy in enemies)


def relies_on_friends(position: Position, unit: Unit) -> bool:
    """Returns whether it is spared its tests only for as long as another unit stays near it."""
    return bool(actions.TEST_NERVE.forbidden(unit, position))


def ignores_psychology(position: Position, unit: Unit) -> bool:
    """Returns whether it takes no psychology tests just now (PSY-1, PSY-20, PSY-27, COM-22)."""
    if not unit.on_table or not unit.living or unit.fleeing or unit.stupefied:
        return True
    exempt = Trait.IMMUNE in unit.rules or relies_on_friends(position, unit)
    return exempt or is_in_frenzy(position, unit)


def is_unbreakable(position: Position, unit: Unit) -> bool:
    """Returns whether it takes no Break test just now (COM-19)."""
    return Trait.UNBREAKABLE in unit.rules or relies_on_friends(position, unit)


def causes(parts: Iterable[Part]) -> Dread:
    rules = [rule for part in parts for rule in (*part.rules, *part.confers)]
    if Trait.TERROR in rules:
        return Dread.TERROR
    return Dread.FEAR if Trait.FEAR in rules else Dread.NONE


def dread(unit: Unit, of: Iterable[Part]) -> Dread:
    """Returns what a unit feels on meeting these (PSY-15, PSY-16)."""
    if Trait.IMMUNE in unit.rules:
        return Dread.NONE
    of = list(of)
    felt = Dread(
        max(causes(of) - causes((unit.members[0].part, *(part for part in unit.parts if part.confers))), 0)
    )
    if any(f"{Trait.FEARS}:{part.race}" in unit.rules for part in of):
        felt = max(felt, Dread.FEAR)
    return Dread.FEAR if felt is Dread.TERROR and unit.met_terror else felt


def hates(rules: Iterable[str], enemy: Unit) -> bool:
    """Returns whether troops with these rules hate an enemy (PSY-22, PSY-23). Frenzy leaves no room for it (PSY-20)."""
    rules = list(rules)
    if Trait.FRENZY in rules and Trait.IMMUNE not in rules:
        return False
    hated = (Trait.HATRED, *(f"{Trait.HATRED}:{part.race}" for part in enemy.parts))
    spared = [rule.partition(":")[2] for rule in rules if rule.startswith(f"{Trait.HATES_ALL_BUT}:")]
    if spared and any(part.race not in spared for part in enemy.parts):
        return True
    return (Trait.IMMUNE not in rules or Trait.KEEPS_HATRED in rules) and any(rule in hated for rule in rules)
