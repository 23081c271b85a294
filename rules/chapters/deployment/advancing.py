"""Moves units forward before the first turn (BAT-20)."""

from rules.battle import Battle, step
from rules.chapters.deployment.placing import follows
from rules.chapters.deployment.zones import edge_of
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.terrain_effects import mobility_of, obstacles_under
from rules.chapters.shooting.methods import weapon_of
from rules.engine.events import Drawing, Mark
from rules.engine.questions import Choice, Option
from rules.geometry.points import heading
from rules.geometry.shapes import hull, overlaps
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Side, UnitId
from rules.utils.grammar import inches

STRIDE = 4
_NO_NEARER = 8  # to the enemy
_STAY = Option("stay", "Stay put")
_PACE = 0.5  # the distance is tried in steps of this


def room_to_creep(position: Position, unit: Unit) -> float:
    """Returns how far it can go straight ahead, with any team that is attached to it."""
    party = [unit, *position.attached_to(unit.id)]
    room: float = STRIDE
    for mover in party:
        around = Surroundings(position, mover, STRIDE, ignoring=[u.id for u in party], margin=_NO_NEARER)
        for shape in mover.footprint:
            room, _ = around.room(shape, heading(unit.pose.facing), room)
    lengths = (n * _PACE for n in range(int(room / _PACE + 0.01), 0, -1))
    return next((n for n in lengths if all(_has_footing(position, u, _moved(u, unit, n)) for u in party)), 0)


def creeping(position: Position, side: Side) -> list[Option]:
    """Returns the units that have room to advance: first those that do not shoot, and of them the hindmost."""
    edge = edge_of(position.table, side)
    troops = sorted(
        (unit for unit in position.troops(side) if not follows(unit)),
        key=lambda unit: (bool(weapon_of(unit)), round(edge.to_local(unit.pose.at)[1])),
    )
    return [
        Option(unit.id, unit.name, inches(room)) for unit in troops if (room := room_to_creep(position, unit))
    ]


@step("deployment.creep_once_each")
def creep_once_each(battle: Battle, side_name: str, rule: str, *done: UnitId) -> None:
    side = Side(side_name)
    options = [option for option in creeping(battle.position, side) if option.value not in done]
    prompt = "Each of your units may advance once. Which is next?"
    if key := ask_who_creeps(battle, side, rule, prompt, options):
        creep(battle, key, rule)
        battle.then(creep_once_each, side, rule, *done, key)


def ask_who_creeps(
    battle: Battle, side: Side, rule: str, prompt: str, options: list[Option]
) -> UnitId | None:
    battle.update(active=side)
    question = Choice(
        side=side, kind="creep", rule=rule, prompt=prompt, about="steal forward", options=(*options, _STAY)
    )
    answer = battle.choose(question)
    return None if answer == _STAY.value else answer


def creep(battle: Battle, unit_id: UnitId, rule: str) -> None:
    position, unit = battle.position, battle.unit(unit_id)
    if length := room_to_creep(position, unit):
        battle.put(*(_moved(mover, unit, length) for mover in (unit, *position.attached_to(unit_id))))
        path = Mark(Drawing.PATH, (unit.centre, battle.unit(unit_id).centre))
        battle.log(
            rule, f"{unit.name}: {unit.verb('steal')} forward {inches(length)}.", unit_id, marks=(path,)
        )


def _moved(mover: Unit, leader: Unit, length: float) -> Unit:
    return mover.at(mover.pose.moved(leader.pose.facing, length))


def _has_footing(position: Position, before: Unit, after: Unit) -> bool:
    track, barred = hull((*before.outline.points, *after.outline.points)), mobility_of(before).halts_at
    if any(f.ground in barred and overlaps(track, f.shape) for f in position.table.features):
        return False
    return after.loose or not obstacles_under(position.table, after.outline)
