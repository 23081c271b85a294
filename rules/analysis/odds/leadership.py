"""Gives the odds of Leadership and Break tests."""

from collections.abc import Mapping
from functools import cache

from rules.analysis.odds.chances import with_reroll
from rules.chapters.combat.break_test import BreakTest, break_test_of
from rules.chapters.psychology.attitudes import relies_on_friends
from rules.chapters.psychology.leadership import leadership
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import UnitId
from rules.utils.probability import chance_between, uncertain


def chance_to_pass(position: Position, unit: Unit) -> float:
    """Returns the chance that it passes a test on its Leadership."""
    return _chance_within(leadership(position, unit).value, rerolls=Trait.REROLLS in unit.rules)


def chance_to_stand(position: Position, unit: Unit, margin: int) -> float:
    """Returns the chance that it stands, after losing by this much to those whom it is fighting."""
    foes = position.foes_of(unit.id)
    test = break_test_of(position, unit, foes)
    chance = chance_to_hold(test, margin, unit.strength, {foe.id: foe.strength for foe in foes})
    return uncertain(chance) if relies_on_friends(position, unit) else chance  # they may fall or run first


def chance_to_hold(test: BreakTest, margin: int, strength: int, foes: Mapping[UnitId, int]) -> float:
    """Returns the chance of not breaking, given the margin lost by, and the strengths left on each side."""
    if test.runs:
        return 0
    if test.unbreakable or margin <= 0:
        return 1
    if test.breaks_from_fear(strength, foes):
        return 0
    return _chance_within(test.limit_after(margin).value, rerolls=test.rerolls)


@cache
def _chance_within(limit: int, *, rerolls: bool) -> float:
    once = min(chance_between(2, 2, limit), 1)
    return with_reroll(once) if rerolls else once
