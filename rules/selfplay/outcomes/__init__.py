"""Reads from a rehearsal what came of each kind of claim: whether it happened, or how much.

These functions read events and positions, and never call the odds. Each raises `Void` if what the claim supposes has
failed. An army's own kinds are read by the `outcomes.py` in its folder.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.chapters.harm.casualties import went_down_with_it
from rules.chapters.psychology.panic import has_lost_a_quarter
from rules.engine.claims import Claim
from rules.engine.events import EventKind
from rules.model.parts import Trait
from rules.model.units import Unit
from rules.names import Phase, Side, UnitId
from rules.selfplay.rehearsals import Rehearsal, Stage, Void

Outcome = Callable[[Rehearsal, Claim], float]

OUTCOMES: dict[str, Outcome] = {}

CHARGE_MOVE = "movement.move_charger"


def outcome(*kinds: str) -> Callable[[Outcome], Outcome]:
    """Registers the function that reads what came of these kinds of claim."""

    def register(read: Outcome) -> Outcome:
        OUTCOMES.update(dict.fromkeys(kinds, read))
        return read

    return register


def suppose(condition: object) -> None:
    if not condition:
        raise Void


class Hurt(NamedTuple):
    side: Side
    unit: UnitId  # in which the model stood
    wounds: int
    slain: bool


def hurt_in(stages: Iterable[Stage]) -> Iterator[Hurt]:
    """Yields each model's new wounds in each stage. Wounds that are undone count as less than nothing."""
    for stage in stages:
        changed = [unit for key, unit in stage.after.units.items() if stage.before.units.get(key) is not unit]
        now = {model.id: model for unit in changed for model in (*unit.lost, *unit.models)}
        for unit in stage.before.units.values() if now else ():
            for model in unit.models:
                after = now.get(model.id, model)
                if after.wounds != model.wounds and not went_down_with_it(model, after):
                    yield Hurt(unit.side, unit.id, after.wounds - model.wounds, not after.wounds_left)


def placing(unit: Unit) -> object:
    return unit.on_table and (unit.pose, unit.fleeing, [(model.x, model.y) for model in unit.models])


def is_tested(rehearsal: Rehearsal, stages: list[Stage], victims: list[Hurt]) -> bool:
    """Returns whether these losses bring a Panic test that was not due before them (PSY-8, PSY-9)."""
    start = rehearsal.start
    struck = [start.units[key] for key in dict.fromkeys(hurt.unit for hurt in victims) if key in start.units]
    steady = [start.regiment_of(unit) for unit in struck if not has_lost_a_quarter(start, unit)]
    testers = {key for unit in steady for key in (unit.id, *(guest.home for guest in unit.joiners))}  # CHR-8
    led = {unit.id: unit.side for unit in struck if unit.includes(Trait.GENERAL)}
    if (testers or led) and start.phase is not Phase.MOVEMENT:
        last = rehearsal.find(lambda stage: stage.runs("psychology.panic_at_casualties"))
        later = [stage for stage in rehearsal.before(last) if not any(stage is own for own in stages)]
        suppose(
            not any(
                hurt.unit in testers or hurt.unit in led
                for hurt in hurt_in(s for s in later if not s.logged(EventKind.PANIC_TEST))
            )
        )
        stages = [*stages, *later, last]
    tests = (test for stage in stages for test in stage.logged(EventKind.PANIC_TEST))
    return any(test.side in led.values() if test.rule == "PSY-8" else test.actor in testers for test in tests)
