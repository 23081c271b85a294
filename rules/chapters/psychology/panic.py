"""Takes panic tests, and finds the units that must take them (PSY-3 to PSY-11)."""

from collections.abc import Sequence

from rules.battle import Battle, step
from rules.chapters.psychology.attitudes import ignores_psychology, is_in_frenzy
from rules.chapters.psychology.failed_tests import characters_test_alone, lose_nerve
from rules.chapters.psychology.leadership import leadership_test
from rules.engine.events import EventKind
from rules.geometry.points import Point
from rules.hooks import actions
from rules.model.models import Fate
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Face, Side, UnitId

NEAR_FLIGHT = 4  # PSY-4, PSY-7
NEAR_ROUT = 12  # PSY-5
_ALARMING = 5  # PSY-6: chargers enough to cause a test


def panic_test(
    battle: Battle, unit_id: UnitId, rule: str, cause: str, threat: Point | None = None, *, wait: bool = False
) -> None:
    """Takes a panic test, once for each cause in a phase (PSY-3). An attached unit's regiment tests for both."""
    position = battle.position
    unit = position.regiment_of(position.units[unit_id])
    if not unit.on_table or (unit.id, rule) in position.this_phase.tests:
        return
    together = [mate.id for mate in position.battery_of(unit)]
    battle.update_phase(tests=(*position.this_phase.tests, *((key, rule) for key in together)))

    def passes(key: UnitId) -> bool:
        return leadership_test(
            battle, key, rule, f"Panic test for {cause}", flees=True, kind=EventKind.PANIC_TEST
        )

    if ignores_psychology(position, unit):
        if Trait.IMMUNE in unit.rules or is_in_frenzy(position, unit):
            characters_test_alone(
                battle, unit.id, lambda alone: not ignores_psychology(position, alone), passes
            )
    elif not passes(unit.id):
        for key in together:
            if battle.unit(key).living and not battle.unit(key).fleeing:
                lose_nerve(battle, key, threat, wait=wait)


def witnesses(position: Position, sources: Sequence[Unit], inches: float) -> dict[UnitId, list[Unit]]:
    """Returns each unit near enough to be alarmed by these friends, and which of them alarm it."""
    found: dict[UnitId, list[Unit]] = {}
    for source in sources:
        for friend in position.friends_of(source):
            tester = position.regiment_of(friend)
            if (
                tester.id in (source.id, source.attached_to)
                or source.id == friend.attached_to
                or tester is not friend
            ):
                continue
            ignored = actions.CAUSE_PANIC.forbidden(source, friend) or actions.PANIC_AT.forbidden(
                friend, source
            )
            if not ignored and friend.is_within(inches, source):
                found.setdefault(friend.id, []).append(source)
    return found


def outnumbered_by_flight(position: Position, runners: Sequence[Unit]) -> list[UnitId]:
    """Returns those near these units who do not outnumber them (PSY-4, PSY-7, CREW-12)."""
    near = witnesses(position, runners, NEAR_FLIGHT)
    return [
        key
        for key, friends in near.items()
        if _numbers(position, position.units[key]) <= sum(f.strength for f in friends)
    ]


def _numbers(position: Position, unit: Unit) -> int:
    return sum(mate.strength for mate in position.battery_of(unit))


def charged_in_flank(battle: Battle, unit_id: UnitId) -> None:
    """Tests an engaged unit that is charged in the flank or rear by five models, in any formation (PSY-6)."""
    position, unit = battle.position, battle.unit(unit_id)
    for charge in position.charges:
        charger = position.units[charge.unit]
        arriving = charge.target == unit_id and not charge.answered and charge.in_reach
        flanked = arriving and charge.face is not Face.FRONT
        fighting_others = any(foe.id != charger.id for foe in position.foes_of(unit_id))
        if (
            flanked
            and fighting_others
            and not (unit.machine or unit.garrison)
            and charger.strength >= _ALARMING
        ):
            panic_test(battle, unit_id, "PSY-6", f"a charge in the {charge.face}", charger.centre)


def has_lost_a_quarter(position: Position, unit: Unit, more: int = 0) -> bool:
    """Returns whether this phase's missiles have killed a quarter of it, if `more` were to fall too (PSY-9)."""
    slain = sum(position.this_phase.shot_down.get(mate.id, 0) for mate in position.battery_of(unit))
    had = _numbers(position, unit) + slain
    regiment = position.regiment_of(unit)
    if regiment is not unit:
        had += regiment.strength
    return slain + more > 0 and 4 * (slain + more) >= had


def heavy_casualties(battle: Battle, unit_id: UnitId, threat: Point | None = None) -> None:
    """Tests a unit that has lost a quarter of its number (PSY-9)."""
    if (unit := battle.unit(unit_id)).living and has_lost_a_quarter(battle.position, unit):
        panic_test(battle, unit_id, "PSY-9", "losing a quarter of its number", threat)


def panic_at_missiles(battle: Battle) -> None:
    """Tests each unit whose losses in this phase have come to a quarter (PSY-9)."""
    for key in battle.position.this_phase.shot_down:
        heavy_casualties(battle, key, battle.position.this_phase.shot_by.get(key))


@step("psychology.panic_at_friends_run_down")
def panic_at_friends_run_down(battle: Battle) -> None:
    """Tests the units near friends whom chargers have run down (PSY-7)."""
    for key in outnumbered_by_flight(battle.position, battle.position.this_phase.run_down):
        panic_test(battle, key, "PSY-7", "friends run down nearby")


@step("psychology.panic_at_casualties")
def panic_at_casualties(battle: Battle) -> None:
    """Tests, at the end of a phase, for heavy casualties and then for a general's death."""
    panic_at_missiles(battle)
    for side in Side:
        position = battle.position
        if side not in position.mourned and position.troops(side) and _general_is_slain(position, side):
            battle.update(mourned=(*position.mourned, side))
            battle.log(
                "PSY-8", f"{battle.name_of(side)}: the general is dead, and the whole army wavers.", side=side
            )
            for unit in battle.position.troops(side):
                panic_test(battle, unit.id, "PSY-8", "the general's death")


def _general_is_slain(position: Position, side: Side) -> bool:
    fallen = (model for unit in position.units.values() if unit.side is side for model in unit.lost)
    return any(Trait.GENERAL in model.part.rules and model.fate is not Fate.FLED for model in fallen)
