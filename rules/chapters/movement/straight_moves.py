"""Plans moves that go straight on, such as pursuit and failed charges, and starts the combats in which moves end."""

from msgspec import Struct

from rules.battle import Battle
from rules.chapters.harm.casualties import destroy
from rules.chapters.movement.charge_paths import defends_obstacle, face_touched, swung_flush
from rules.chapters.movement.surroundings import ENEMY_MARGIN, Surroundings, has_room
from rules.chapters.sight import zone_of
from rules.engine.events import Drawing, Mark
from rules.engine.paths import Path
from rules.geometry.motion import approach
from rules.geometry.points import heading
from rules.model.combats import Charge, Engagement
from rules.model.formations.layout import faced
from rules.model.models import Fate
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Face, UnitId

TO_TURN_A_FLANK = 5  # models (COM-13)

# How far either way from its proper stopping place it may end, so as to be clear of an abandoned machine.
ADJUSTMENTS = sorted((n / 4 for n in range(-80, 25)), key=abs)


class StraightMove(Struct, frozen=True):
    unit: Unit  # where it ends
    inches: float
    met: Unit | None  # what it is touching, if that is what stopped it
    start: Unit

    @property
    def path(self) -> Path:
        return Path.straight(self.start, self.unit, self.inches)

    @property
    def marks(self) -> tuple[Mark]:
        return (Mark(Drawing.PATH, (self.start.centre, self.unit.centre)),)


def move_straight(
    position: Position,
    unit: Unit,
    course: float,
    distance: float,
    *,
    margin: float,
    behind: UnitId | None = None,
    edges: bool = True,
) -> StraightMove:
    """Returns a pivot and a straight move, past abandoned machines.

    It keeps a margin from enemies, and 1" `behind` one. It does not stop against an enemy's machine, which it would
    then attack (CREW-10, CREW-11).
    """
    lying = [other.id for other in position.on_table if other.abandoned]
    spoils = [other for other in position.enemies_of(unit) if other.abandoned]
    turned, furthest = faced(unit, course), distance + max(ADJUSTMENTS)
    mover = turned if has_room(position, turned, ignoring=lying) else unit
    on_the_way = Surroundings(position, mover, furthest, ignoring=lying, margin=margin, edges=edges)
    step, room, solid = heading(course), furthest, None
    for shape in mover.footprint:
        if behind and position.units[behind].on_table:
            for piece in position.units[behind].footprint:
                if (short := approach(shape, step, room, piece, ENEMY_MARGIN)) < room:
                    room, solid = short, None
        short, stopper = on_the_way.room(shape, step, room)
        if stopper:
            room, solid = short, stopper
    at_the_end = Surroundings(position, mover, furthest, margin=0, edges=edges)
    for gone in (min(distance, room) + adjustment for adjustment in ADJUSTMENTS):
        if not 0 <= gone <= room:
            continue
        met = solid.unit if solid and gone == room and not solid.margin else None
        for shape_now in (mover,) if met else (turned, mover):
            after = shape_now.at(shape_now.pose.moved(course, gone))
            at_a_machine = not met and any(after.touches(machine) for machine in spoils)
            if not at_a_machine and not at_the_end.obstruction(after.footprint):
                return StraightMove(after, gone, met, unit)
    return StraightMove(unit, 0, None, unit)


def charge_by_accident(battle: Battle, unit_id: UnitId, enemy_id: UnitId, rule: str) -> None:
    """Resolves running into an enemy, which counts as a charge (COM-32)."""
    unit, enemy = battle.unit(unit_id), battle.unit(enemy_id)
    if enemy.fleeing:
        battle.log(rule, f"{unit.name}: {unit.verb('run')} down {enemy.name}, who were fleeing.", unit_id)
        destroy(battle, enemy_id, Fate.RUN_DOWN, by=unit_id)
        return
    unit, enemy, face = swung_flush(battle.position, unit, enemy)
    battle.put(unit, enemy)
    deed = f"{unit.verb('run')} into {enemy.name}, and so {unit.verb('charge')} {enemy.pronoun('them')}"
    battle.log(rule, f"{unit.name}: {deed}.", unit_id, units=(unit_id, enemy_id))
    across_obstacle = defends_obstacle(battle.position, enemy, unit, face)
    engage(battle, unit_id, enemy_id, face, across_obstacle=across_obstacle)
    charge = Charge(unit_id, enemy_id, face, in_reach=True, in_pursuit=True)
    battle.update(charges=(*battle.position.charges, charge))


def engage(
    battle: Battle,
    unit_id: UnitId,
    target_id: UnitId,
    face: Face,
    *,
    cowed: bool = False,
    across_obstacle: bool = False,
    rounds: int = 0,
) -> None:
    """Locks a charger in combat with its target, and with any other enemy that it has come to touch (MOV-25)."""
    charger = battle.unit(unit_id)
    struck = [Engagement(unit_id, target_id, face, rounds, cowed=cowed, across_obstacle=across_obstacle)]
    for other in battle.position.troops(charger.side.enemy):
        if other.id != target_id and not other.fleeing and charger.touches(other):
            struck.append(Engagement(unit_id, other.id, face_touched(charger, other)))
            battle.log(
                "MOV-25", f"{other.name}: touched by {charger.name}, and drawn into the fight.", other.id
            )
    battle.update(engagements=(*battle.position.engagements, *struck))
    for engagement in struck:
        defender = battle.unit(engagement.defender)
        if engagement.face is not Face.FRONT and defender.formed and turns_a_flank(charger):
            if defender.rank_bonus:
                text = f"{defender.name}: struck in the {engagement.face}, they lose their rank bonus."
                battle.log("COM-13", text, defender.id)
            battle.change(defender.id, disordered=True)


def stay_in_the_fight(battle: Battle, left_id: UnitId, unit_id: UnitId) -> None:
    """Keeps one who has parted from a unit in combat fighting whoever touches him."""
    position, unit = battle.position, battle.unit(unit_id)
    fights = [
        Engagement(foe.id, unit_id, zone_of(unit, foe.centre), engagement.rounds)
        for engagement in position.engagements
        if engagement.involves(left_id) and (foe := position.units[engagement.other(left_id)]).touches(unit)
    ]
    battle.update(engagements=(*position.engagements, *fights))


def turns_a_flank(unit: Unit) -> bool:
    """Returns whether its weight tells in an enemy's flank or rear (COM-13, COM-16, SKI-10)."""
    return not unit.skirmishing and (
        unit.strength >= TO_TURN_A_FLANK or any(model.part.profile.w >= 5 for model in unit.living)
    )
