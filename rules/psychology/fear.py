"""Fear and terror (PSY-12 to PSY-16)."""

from collections.abc import Iterable

from rules.battle import Battle
from rules.names import Face, UnitId
from rules.parts import Part
from rules.position import Position
from rules.psychology.leadership import leadership_test
from rules.psychology.nerve import characters_test_alone, lose_nerve
from rules.psychology.temper import Dread, causes, dread, is_heedless
from rules.sight import Sight
from rules.units import Unit

TERROR_RANGE = 8  # PSY-14


def parts_met(enemy: Unit, face: Face) -> Iterable[Part]:
    """PSY-16: characters stand in the front rank, so nobody meets them from any other side."""
    return enemy.parts if face is Face.FRONT else [model.part for model in enemy.members]


def felt(position: Position, unit: Unit, parts: Iterable[Part]) -> Dread:
    return Dread.NONE if is_heedless(position, unit) else dread(unit, parts)


def passes_terror_test(battle: Battle, unit_id: UnitId, enemy: Unit) -> bool:
    """PSY-14, PSY-15."""
    battle.change(unit_id, met_terror=True)
    return leadership_test(battle, unit_id, "PSY-14", f"Terror test for {enemy.name}")


def dares_to_charge(battle: Battle, unit_id: UnitId, target: Unit, face: Face) -> bool:
    """PSY-13, PSY-14."""
    match felt(battle.position, battle.unit(unit_id), parts_met(target, face)):
        case Dread.TERROR if not passes_terror_test(battle, unit_id, target):
            lose_nerve(battle, unit_id, target.centre)
            return False
        case Dread.FEAR if not leadership_test(
            battle, unit_id, "PSY-13", f"Fear test to charge {target.name}"
        ):
            battle.change_turn(
                unit_id, charged=False, silenced=None, halted=("PSY-13", "it was too afraid to charge")
            )
            return False
    return True


def terror_nearby(position: Position, unit: Unit) -> Unit | None:
    """PSY-14: terrain that hides the creature spares the test, but troops in between and facing do not."""
    for enemy in position.troops(unit.side.enemy):
        near = causes(enemy.parts) is Dread.TERROR and unit.is_within(TERROR_RANGE, enemy)
        if near and Sight(position, unit, enemy, all_round=True, through_troops=True).exists():
            return enemy
    return None


def face_terror(battle: Battle, unit_id: UnitId, enemy: Unit) -> None:
    position = battle.position

    def binds(unit: Unit) -> bool:
        return felt(position, unit, enemy.parts) is Dread.TERROR

    if not binds(battle.unit(unit_id)):
        if not battle.unit(unit_id).met_terror:
            characters_test_alone(battle, unit_id, binds, lambda key: passes_terror_test(battle, key, enemy))
    elif not passes_terror_test(battle, unit_id, enemy):
        lose_nerve(battle, unit_id, enemy.centre)
