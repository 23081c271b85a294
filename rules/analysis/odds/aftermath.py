"""Reads what a shot or a spell has done, on a position that the referee has played."""

from collections.abc import Sequence

from rules.analysis.odds.simulation import played_out, scratch_battle, wounds_between
from rules.chapters.harm.regeneration import regenerate
from rules.chapters.psychology.attitudes import ignores_psychology
from rules.chapters.psychology.panic import has_lost_a_quarter, panic_test
from rules.dice import Dice
from rules.engine.events import EventKind
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Side, UnitId


def regenerated(position: Position, dice: Dice) -> Position:
    """Returns the position after those who regenerate have rolled, as they will when the phase ends."""
    battle = scratch_battle(position, dice)
    regenerate(battle)
    return played_out(battle.position, dice)


def forces_panic(before: Position, after: Position, side: Side) -> bool:
    """Returns whether one of a side's units has taken a Panic test, or now owes one (PSY-8, PSY-9)."""
    tested = {key for key, _ in after.this_phase.tests[len(before.this_phase.tests) :]}

    def panics(unit: Unit) -> bool:
        now = after.units[unit.id]
        if unit.id in tested:
            has_run = now.this_turn.began_fleeing and not unit.fleeing
            return has_run or _anyone_tests(before, unit) or _anyone_tests(after, now)
        is_shaken = unit.id in after.this_phase.shot_down and now.living and has_lost_a_quarter(after, now)
        return bool(is_shaken) and may_yet_panic(before, after, unit.id)

    slain = [model for whose, model, _, dead in wounds_between(before, after) if dead and whose is side]
    return any(panics(unit) for unit in before.on_table if unit.side is side) or army_wavers(
        after, side, slain
    )


def army_wavers(position: Position, side: Side, slain: Sequence[Model]) -> bool:
    """Returns whether a side's general is among the slain, and anyone is left to test for that (PSY-8)."""
    if not any(Trait.GENERAL in model.part.rules for model in slain):
        return False
    left = (unit for unit in position.troops(side) if any(model not in slain for model in unit.living))
    return any(_anyone_tests(position, unit) for unit in left)


def may_yet_panic(before: Position, after: Position, unit_id: UnitId) -> bool:
    """Returns whether new losses could make a unit test. They may leave it too far from the enemy for frenzy."""
    was_shaken = has_lost_a_quarter(before, before.units[unit_id])
    return not was_shaken and _anyone_tests(after, after.units[unit_id])


def _anyone_tests(position: Position, unit: Unit) -> bool:
    """Returns whether a Panic test for it is taken: by itself, its regiment, or a character alone (CHR-8)."""
    tester = position.regiment_of(unit)
    if not (ignores_psychology(position, tester) and tester.joiners):
        return not ignores_psychology(position, tester)
    battle = scratch_battle(position)
    battle.update_phase(tests=())
    panic_test(battle, tester.id, "PSY-9", "its losses")
    return any(event.kind is EventKind.PANIC_TEST for event in battle.events)
