"""Takes the tests for fear and terror (PSY-12 to PSY-16)."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.characters.joining import dropping_back, parted
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.movement.lining_up import face_of
from rules.chapters.psychology.attitudes import COWED, Dread, causes, dread, ignores_psychology
from rules.chapters.psychology.failed_tests import characters_test_alone, failing_alone, lose_nerve, run_alone
from rules.chapters.psychology.leadership import leadership_test
from rules.chapters.sight import Sight
from rules.engine.events import EventKind
from rules.geometry.shapes import TOUCH
from rules.hooks import actions
from rules.model.items import RevealOn
from rules.model.models import Model
from rules.model.parts import Part, Trait
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Face, UnitId

TERROR_RANGE = 8  # PSY-14
_TOO_AFRAID = ("PSY-13", "it was too afraid to charge")


def parts_met(enemy: Unit, face: Face) -> Iterable[Part]:
    """Returns the parts that a charger meets (PSY-16).

    A frightening character counts only on the face that is struck.
    """
    if not enemy.formed or face is Face.FRONT:
        return enemy.parts
    edge = face_of(enemy, face)
    on_face = (
        m for m in enemy.models if any(edge.distance(point) < 2 * TOUCH for point in enemy.bases[m.id].points)
    )
    return [model.part for model in (*enemy.members, *on_face)]


def felt(position: Position, unit: Unit, parts: Iterable[Part]) -> Dread:
    return Dread.NONE if ignores_psychology(position, unit) else dread(unit, parts)


def dread_of(position: Position, unit: Unit, enemy: Unit, face: Face = Face.FRONT) -> Dread:
    """Returns what a unit feels on meeting this face of an enemy."""
    feeling = felt(position, unit, parts_met(enemy, face))
    if not feeling and actions.FACE_CALMLY.forbidden(unit, enemy) and not ignores_psychology(position, unit):
        return Dread.FEAR
    return feeling


def fails_fear_test(
    battle: Battle, unit_id: UnitId, cause: Part, rule: str, failure: str = "", *, flees: bool = False
) -> bool:
    """Takes the Fear test that a spell or a weapon forces on a unit, unless it is beyond fear."""
    unit, dreadful = battle.unit(unit_id), [replace(cause, rules=(Trait.FEAR,))]
    reveal(battle, unit.models, RevealOn.FEAR, effect=lambda at: felt(at, at.units[unit_id], dreadful))
    if not felt(battle.position, battle.unit(unit_id), dreadful):
        battle.log(rule, f"{unit.name_is} beyond fear.", unit_id)
        return False
    return not leadership_test(
        battle, unit_id, rule, "Fear test", failure=failure, flees=flees, kind=EventKind.FEAR_TEST
    )


def reveal_dread(battle: Battle, unit: Unit, *enemies: Unit) -> None:
    """Reveals any standard that would frighten this unit, and then any of its own that would steady it (MAG-62)."""
    if ignores_psychology(battle.position, unit):
        return

    def feelings(at: Position) -> list[Dread]:
        return [dread_of(at, at.units[unit.id], at.units[enemy.id]) for enemy in enemies]

    reveal(battle, (model for enemy in enemies for model in enemy.models), RevealOn.FEAR, effect=feelings)
    reveal(battle, unit.models, RevealOn.FEAR, effect=feelings)


def passes_terror_test(battle: Battle, unit_id: UnitId, enemy: Unit) -> bool:
    """Takes a terror test, and returns whether it is passed (PSY-14, PSY-15)."""
    battle.change(unit_id, met_terror=True)
    return leadership_test(
        battle, unit_id, "PSY-14", f"Terror test for {enemy.name}", flees=True, kind=EventKind.FEAR_TEST
    )


def dares_to_charge(battle: Battle, unit_id: UnitId, target: Unit, face: Face) -> bool:
    """Takes any fear or terror test that a charge needs, and returns whether it may go ahead (PSY-13, PSY-14)."""
    feeling = dread_of(battle.position, battle.unit(unit_id), target, face)
    if feeling is Dread.TERROR and not passes_terror_test(battle, unit_id, target):
        lose_nerve(battle, unit_id, target.centre)
        return False
    if feeling is Dread.FEAR and not _dares(battle, target, unit_id):
        battle.change_turn(unit_id, charged=False, silenced=None, halted=_TOO_AFRAID)
        return False
    if not feeling:
        fears = _feels(battle, Dread.FEAR, target, face)
        for guest in failing_alone(battle, unit_id, fears, partial(_dares, battle, target)):
            _stay_behind(battle, unit_id, guest)
    characters_face_terror(battle, unit_id, target, face)
    return True


def _dares(battle: Battle, target: Unit, unit_id: UnitId) -> bool:
    test, failure = f"Fear test to charge {target.name}", "They stay where they are."
    return leadership_test(battle, unit_id, "PSY-13", test, failure=failure, kind=EventKind.FEAR_TEST)


def _feels(battle: Battle, feeling: Dread, enemy: Unit, face: Face = Face.FRONT) -> Callable[[Unit], bool]:
    return lambda alone: dread_of(battle.position, alone, enemy, face) is feeling


def _stay_behind(battle: Battle, unit_id: UnitId, guest: Model) -> None:
    """Takes a character out of a unit that charges without him. Ruling: with no room behind it, he is carried along."""
    host, alone = parted(battle.position, battle.unit(unit_id), guest)
    if clear := dropping_back(battle.position.with_units(host), host, alone):
        battle.put(host, clear.having(halted=_TOO_AFRAID))
        battle.log("CHR-8", f"{alone.name} lets {host.name} charge without him.", alone.id)
    else:
        battle.log("CHR-8", f"{alone.name} has no room to drop back, and is carried along.", unit_id)


def characters_face_charger(battle: Battle, unit_id: UnitId, charger: Unit) -> None:
    """Tests the characters of a charged unit for the fear or terror that it does not feel (CHR-8, PSY-12)."""
    position, unit = battle.position, battle.unit(unit_id)

    def passes(key: UnitId) -> bool:
        return leadership_test(
            battle, key, "PSY-12", f"Fear test for {charger.name}", kind=EventKind.FEAR_TEST
        )

    if unit.on_table and not dread_of(position, unit, charger):
        for guest in failing_alone(battle, unit_id, _feels(battle, Dread.FEAR, charger), passes):
            if charger.strength > unit.strength:
                run_alone(battle, unit_id, guest)
            else:
                battle.change_model(guest.id, lambda model: model.counting(COWED, 1))
                battle.log("PSY-12", f"{guest.part.name} stands, but will hit only on 6.", unit_id)
    characters_face_terror(battle, unit_id, charger)


def characters_face_terror(battle: Battle, unit_id: UnitId, enemy: Unit, face: Face = Face.FRONT) -> None:
    """Tests characters for terror, when the unit that they are with feels none (CHR-8)."""
    unit = battle.unit(unit_id)
    if unit.on_table and not unit.met_terror:
        terrified = _feels(battle, Dread.TERROR, enemy, face)
        characters_test_alone(battle, unit_id, terrified, lambda key: passes_terror_test(battle, key, enemy))


def terror_nearby(position: Position, unit: Unit) -> Unit | None:
    """Returns a terrifying enemy nearby (PSY-14).

    Terrain that hides it spares the test, but troops and facing do not.
    """
    for enemy in position.troops(unit.side.enemy):
        near = causes(enemy.parts) is Dread.TERROR and unit.is_within(TERROR_RANGE, enemy)
        if near and Sight(position, unit, enemy, all_round=True, through_troops=True).exists():
            return enemy
    return None


def face_terror(battle: Battle, unit_id: UnitId, enemy: Unit) -> None:
    reveal_dread(battle, battle.unit(unit_id), enemy)
    if felt(battle.position, battle.unit(unit_id), enemy.parts) is not Dread.TERROR:
        characters_face_terror(battle, unit_id, enemy)
    elif not passes_terror_test(battle, unit_id, enemy):
        lose_nerve(battle, unit_id, enemy.centre)
