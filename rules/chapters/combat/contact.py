"""Finds who touches whom in a combat (COM-3, CREW-9), and keeps them in contact (COM-37)."""

from collections.abc import Iterable
from math import fsum

from msgspec import Struct

from rules.battle import Battle
from rules.chapters.movement.charge_paths import met_by
from rules.chapters.movement.lining_up import edges_toward, line_up
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.sight import zone_of
from rules.geometry.points import bearing_to, heading
from rules.geometry.shapes import TOUCH, Shape, box, nearest_points, touches
from rules.geometry.tolerances import CLEARANCE
from rules.model.combats import Engagement
from rules.model.formations.ranks import in_front_rank
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit, remembered
from rules.names import Face, ModelId, UnitId

_PAST_THE_CREW = 1.0  # how far an attacker reaches to a machine, through a gap in its crew


class Foe(Struct, frozen=True):
    unit: UnitId
    model: Model


Contacts = dict[ModelId, list[Foe]]


def contacts(unit: Unit, enemies: Iterable[Unit]) -> Contacts:
    """Returns the enemy models that each of a unit's models touches, for those that touch any."""
    found: Contacts = {}
    enemy_bases: dict[ModelId, Shape] = {}
    for enemy in enemies:
        enemy_bases |= enemy.bases
        theirs = _facing(enemy, unit)
        for model, base in _facing(unit, enemy):
            if foes := [Foe(enemy.id, other) for other, shape in theirs if touches(base, shape)]:
                found.setdefault(model.id, []).extend(foes)
        if enemy.body and not (enemy.body.part.hit_chart and enemy.body.part.hit_chart.combat):
            # MON-5: those who touch a mount may strike its rider instead.
            for foes in found.values():
                if any(foe.model is enemy.body for foe in foes):
                    foes += [Foe(enemy.id, rider) for rider in enemy.aboard]
        if enemy.machine and enemy.living:
            for model in (m for m in unit.living if (in_front_rank(m) if unit.formed else m.id in found)):
                foe = Foe(enemy.id, enemy.machine)
                if foe not in found.get(model.id, ()) and _reaches_machine(unit, model, enemy):
                    found.setdefault(model.id, []).append(foe)
    if unit.body and (foes := found.get(unit.body.id, [])):
        # CHA-13: those aboard fight whoever touches the body.
        ahead = [foe for foe in foes if zone_of(unit, enemy_bases[foe.model.id].centre) is Face.FRONT]
        for model in unit.aboard:
            reached = ahead if Trait.FIGHTS_AHEAD in model.part.rules else foes
            if reached:
                found[model.id] = reached
    return {key: foes for key, foes in found.items() if not unit.machine or key != unit.machine.id}


def _facing(unit: Unit, enemy: Unit) -> list[tuple[Model, Shape]]:
    """Returns the models that touch the enemy's ground."""
    if unit.garrison:
        # BLD-3: as many defend the walls as would fill the attackers' frontage, characters first.
        frontage = fsum(model.width for model in enemy.standing if touches(enemy.bases[model.id], unit.block))
        defenders = sorted(unit.models, key=lambda model: not model.is_character)
        return [(model, unit.block) for model in defenders[: round(frontage / unit.models[-1].part.base[0])]]
    near = ((model, base) for model, base in _ground_held(unit) if base.near(enemy.outline, CLEARANCE))
    return [(model, base) for model, base in near if any(touches(base, shape) for shape in enemy.footprint)]


@remembered
def _ground_held(unit: Unit) -> list[tuple[Model, Shape]]:
    ground = unit.formation.fighting_ground(unit)
    return [(model, ground[model.id]) for model in unit.standing]


def _reaches_machine(unit: Unit, model: Model, enemy: Unit) -> bool:
    """Returns whether he is level with the machine or its corner, with no crewman directly before him (CREW-9).

    Ruling: half a base from the corner will do, or a full crew would nearly always screen it completely.
    """
    assert enemy.machine
    pose = unit.pose_of(model)
    ahead = box(pose, -model.width, model.width, 0, model.depth / 2 + _PAST_THE_CREW)
    before_him = pose.to_table(0, model.depth / 2 + CLEARANCE)
    screened = any(enemy.bases[crewman.id].contains(before_him) for crewman in enemy.living)
    return not screened and touches(ahead, enemy.bases[enemy.machine.id])


def foes_in_front(position: Position, unit_id: UnitId) -> list[UnitId]:
    """Returns the enemies that it fights with its front rank."""
    engagements = position.engagements_of(unit_id)
    return [e.other(unit_id) for e in engagements if e.attacker == unit_id or e.face is Face.FRONT]


def machines_at_hand(position: Position, unit: Unit) -> list[Unit]:
    """Returns the abandoned enemy machines that it touches, and so can strike (CREW-14)."""
    return [enemy for enemy in position.enemies_of(unit) if enemy.abandoned and unit.touches(enemy)]


def keep_contact(battle: Battle, before: Position) -> None:
    """Ends or closes up the engagements that a step has upset, so that no rule has to remember to."""
    _end_lapsed_engagements(battle)
    if any(_has_moved_apart(before, battle.position, each) for each in battle.position.engagements):
        restore_contact(battle)


def _has_moved_apart(before: Position, position: Position, engagement: Engagement) -> bool:
    pair = [
        (before.units.get(key), position.units[key]) for key in (engagement.attacker, engagement.defender)
    ]
    if position.combats and any(was and len(was.models) != len(now.models) for was, now in pair):
        return False  # a gap that blows have opened stays until the round is over
    return any(not was or was.pose != now.pose for was, now in pair) and _is_apart(position, engagement)


def _is_apart(position: Position, engagement: Engagement) -> bool:
    """Returns whether two units that should be in contact are not."""
    attacker, defender = position.units[engagement.attacker], position.units[engagement.defender]
    return not (attacker.fleeing or defender.fleeing or attacker.touches(defender))


def _end_lapsed_engagements(battle: Battle) -> None:
    position = battle.position
    lasting = tuple(engagement for engagement in position.engagements if _lasts(position, engagement))
    if lasting != position.engagements:
        battle.update(engagements=lasting)


def _lasts(position: Position, engagement: Engagement) -> bool:
    attacker, defender = position.units[engagement.attacker], position.units[engagement.defender]
    if not (attacker.on_table and defender.on_table):
        return False
    if position.combats or (attacker.living and defender.living):
        return True
    # CREW-14: nobody is tied to an abandoned machine. Only a charge at it is kept, for the blows to come.
    return not engagement.rounds and bool(attacker.living) and attacker.is_within(_PAST_THE_CREW, defender)


def restore_contact(battle: Battle) -> None:
    """Closes any gap that casualties have opened, and parts units that cannot be brought together (COM-37)."""
    _end_lapsed_engagements(battle)
    for engagement in battle.position.engagements:
        attacker, defender = battle.unit(engagement.attacker), battle.unit(engagement.defender)
        if attacker.fleeing or defender.fleeing:
            continue
        if defender.machine and defender.living and not _touches_crew(attacker, defender):
            defender = met_by(battle.position, attacker, defender)
            battle.put(defender)
        if attacker.touches(defender):
            continue
        position = battle.position
        if closed := _closed_on(position, attacker, defender) or _closed_on(position, defender, attacker):
            battle.put(closed)
    # Closing one gap may open another, so nobody is parted until all have moved.
    for engagement in battle.position.engagements:
        if _is_apart(position := battle.position, engagement):
            attacker, defender = battle.unit(engagement.attacker), battle.unit(engagement.defender)
            battle.update(engagements=tuple(e for e in position.engagements if e is not engagement))
            text = f"{attacker.name} and {defender.name} are no longer in contact."
            battle.log("COM-37", text, attacker.id)
    _end_parted_challenges(battle)


def _end_parted_challenges(battle: Battle) -> None:
    """Ends each challenge whose two parties are no longer in one combat (CHR-16)."""
    position = battle.position
    if position.duels:
        combats = [
            {m.id for key in group for m in position.units[key].models} for group in linked_groups(position)
        ]
        battle.update(
            duels=tuple(duel for duel in position.duels if any(ids.issuperset(duel) for ids in combats))
        )


def _touches_crew(unit: Unit, enemy: Unit) -> bool:
    return any(touches(enemy.bases[model.id], shape) for model in enemy.living for shape in unit.footprint)


def _closed_on(position: Position, unit: Unit, enemy: Unit) -> Unit | None:
    if unit.machine or unit.garrison:
        return None
    if unit.loose:
        after, moved = line_up(position, unit, edges_toward(enemy, unit.centre), None)
        return after if moved else None
    if any(unit.touches(foe) for foe in position.foes_of(unit.id)):
        return None
    gap, here, there = min(nearest_points(own, other) for own in unit.footprint for other in enemy.footprint)
    course, around = bearing_to(here, there), Surroundings(position, unit, gap, margin=0)
    if any(around.room(shape, heading(course), gap)[0] < gap - TOUCH / 2 for shape in unit.footprint):
        return None
    return unit.at(unit.pose.moved(course, gap))


def linked_groups(position: Position) -> list[tuple[UnitId, ...]]:
    groups: list[tuple[UnitId, ...]] = []
    for unit in position.on_table:
        if position.is_engaged(unit.id) and not any(unit.id in group for group in groups):
            group = [unit.id]
            for key in group:
                group += [foe.id for foe in position.foes_of(key) if foe.id not in group]
            groups.append(tuple(group))
    return groups
