"""Moves units that flee, and finds them a way past whatever blocks them (COM-22 to COM-27)."""

from math import hypot

from msgspec import Struct
from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.buildings.doors import outside
from rules.chapters.harm.casualties import destroy
from rules.chapters.magic.items.rerolls import character_id, is_not_one, rerolled
from rules.chapters.movement.rates import may_take_wing, running_bonus, running_dice
from rules.chapters.movement.surroundings import ENEMY_MARGIN, Surroundings
from rules.chapters.movement.terrain_effects import go, mobility_of
from rules.chapters.movement.travel import PlannedMove, travel
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.paths import MoveReason, Path
from rules.geometry.points import Point, bearing_to, heading, middle
from rules.geometry.tolerances import HAIR, NEGLIGIBLE
from rules.hooks import triggers
from rules.hooks.kinds import Machine
from rules.model.formations.layout import faced
from rules.model.formations.ranks import regrouped
from rules.model.items import Roll
from rules.model.models import Fate
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import ThisTurn, Unit
from rules.names import Face, UnitId
from rules.utils.grammar import inches

_SWERVES = (0, *(hand * angle for angle in range(15, 91, 15) for hand in (1, -1)))  # COM-26
_OVERSHOOT = [n / 4 for n in range(80)]  # how much further it may go to get clear of what it has run into


class Flight(Struct, frozen=True):
    runners: UnitId
    inches: float  # to compare with a pursuer's
    end: Point


def must_flee(battle: Battle, unit_id: UnitId, threat: Point) -> None:
    """Marks a unit as fleeing, though its first move may come later."""
    unit = battle.unit(unit_id)
    # MAG-23: a spell that holds it ends if it must flee.
    if unit.effects:
        unit = unit.changed(effects=tuple(each for each in unit.effects if Trait.HELD not in each.grants))
    battle.put(unit.changed(fleeing=True, flees_from=threat, stupefied=False).having(began_fleeing=True))
    battle.call_off_charge(unit_id)


def threat_to(position: Position, unit: Unit) -> Point:
    """Returns the point from which it would run (COM-23, PSY-10).

    That is between its enemies, if they are on adjoining faces. Otherwise it is the largest enemy that it is
    fighting, or else the nearest.
    """
    faces = {e.face if e.defender == unit.id else Face.FRONT for e in position.engagements_of(unit.id)}
    east, north = middle(
        [heading(unit.pose.facing + face.outward) for face in Face if face in faces] or [(0, 0)]
    )
    if len(faces) > 1 and hypot(east, north) > HAIR:
        return unit.centre[0] + east, unit.centre[1] + north
    if foes := position.foes_of(unit.id):
        return max(foes, key=lambda foe: foe.strength).centre
    if enemies := position.troops(unit.side.enemy):
        return min(enemies, key=unit.distance_to).centre
    return unit.pose.moved(unit.side.forward, 12).at


def flee(battle: Battle, unit_id: UnitId) -> Flight:
    """Makes one flee move: away from what it `flees_from`, or else toward its own table edge (COM-25)."""
    unit = battle.unit(unit_id)
    course = bearing_to(unit.flees_from, unit.centre) if unit.flees_from else unit.side.forward + 180
    rule = "COM-24" if unit.flees_from else "COM-25"
    unit_id = _break_off(battle, unit_id)
    unit = battle.unit(unit_id)
    if not running_dice(unit):
        battle.log("CHA-8", f"{unit.name} must flee but cannot move, and so is destroyed.", unit_id)
        destroy(battle, unit_id, Fate.RUN_DOWN)
        return Flight(unit_id, 0, unit.centre)
    separately = any(each.flees_separately for each in Machine.of(unit))
    teams = [stand[0].team for stand in unit.stands if stand[0].team] if separately else []
    rolls = {team: running_roll(battle, unit_id, rule, "flee") for team in teams or [0]}

    move, distance = _plan_flight(battle, unit_id, course, min(rolls.values()), rolls)
    travel(battle, move, MoveReason.FLEE)
    return Flight(unit_id, distance, (move.after if move else unit).centre)


def _plan_flight(
    battle: Battle, unit_id: UnitId, course: float, roll: float, rolls: dict[int, int]
) -> tuple[PlannedMove | None, float]:
    """Plans a flee move, and returns its length too. A unit with nowhere to run is destroyed instead (COM-26)."""
    unit = battle.unit(unit_id)
    if not (found := escape(battle.position, unit, course, roll)):
        battle.log("COM-26", f"{unit.name}: trapped with nowhere to run, and destroyed.", unit_id)
        destroy(battle, unit_id, Fate.RUN_DOWN)
        return None, 0
    after, distance = found

    def arrive() -> None:
        marks = (Mark(Drawing.PATH, (unit.centre, after.centre)),)
        if not battle.position.table.is_left_by(after.outline):
            text = f"{unit.name}: {unit.verb('flee')} {inches(distance)}."
            is_barred = distance < distance_run(battle.position, unit, after.pose.facing, roll) - NEGLIGIBLE
            reasons = ("the enemy bars the way",) if is_barred else lost_to_the_ground(roll, distance)
            battle.log(
                "COM-23", text, unit_id, marks=marks, reasons=reasons, flees=True, distance=round(distance, 1)
            )
            triggers.FLED.fire(battle, after, rolls)
        else:
            text = f"{unit.name}: {unit.verb('flee')} off the table for good."
            battle.log("COM-27", text, unit_id, marks=marks, kind=EventKind.LEFT_THE_TABLE, flees=True)
            destroy(battle, unit_id, Fate.FLED)

    def rest(used: float) -> PlannedMove | None:
        return _plan_flight(battle, unit_id, course, roll - used, rolls)[0]

    return PlannedMove(after, Path.straight(unit, after, roll), arrive, rest), distance


def running_roll(battle: Battle, unit_id: UnitId, rule: str, verb: str) -> int:
    """Rolls the distance to flee or pursue (COM-24, COM-29)."""
    unit = battle.unit(unit_id)
    dice = battle.roll(verb, unit_id, running_dice(unit))
    if len(unit.standing) == 1:
        dice = rerolled(battle, character_id(unit.standing[0]), Roll.RUNNING, dice, is_not_one)
    bonus = running_bonus(unit)
    total = sum(dice) + bonus.value
    text = f"{unit.name}: {unit.verb('roll')} {inches(total)} to {verb}."
    battle.log(rule, text, unit_id, dice=dice, reasons=bonus.reasons)
    return total


def distance_run(position: Position, unit: Unit, course: float, roll: float, *, forced: bool = True) -> float:
    """Returns what the ground leaves of a roll (COM-24).

    An obstacle that it has been fighting across costs nothing.
    """
    mobility, step = mobility_of(unit, forced=forced), heading(course)
    return go(position.table, unit.outline, step, roll, mobility, roll, roll / 2, paid=forced).inches


def lost_to_the_ground(roll: float, distance: float) -> tuple[str, ...]:
    """Returns why a run is shorter than its roll."""
    lost = round(roll - distance, 1)
    return (f"{inches(lost)} lost to obstacles or difficult ground",) if lost > 0 else ()


def _break_off(battle: Battle, unit_id: UnitId) -> UnitId:
    """Takes a unit out of its fight, and parts it from what it cannot carry. Returns the id of those who run."""
    battle.put(regrouped(battle.unit(unit_id)).disengaged().changed(flees_from=None))
    runners = triggers.ABOUT_TO_FLEE.fire(battle, battle.unit(unit_id)) or unit_id
    battle.disengage(runners)
    charges = battle.position.charges
    battle.update(charges=tuple(replace(c, runners=runners) if c.target == unit_id else c for c in charges))
    if runners != unit_id:
        battle.change(unit_id, fleeing=False, this_turn=ThisTurn())
    return runners


def escape(position: Position, unit: Unit, course: float, roll: float) -> tuple[Unit, float] | None:
    """Finds where a flight ends: round things if it can, through friends if it must, and last of all close past
    enemies (COM-26). If they leave it no way past, it halts short of them.
    """
    if unit.garrison:
        doors = (outside(position, unit, course + turn, margin=0) for turn in (0, 90, -90, 180))
        out = next(filter(None, doors), None)
        return escape(position.with_units(out), out, out.pose.facing, roll) if out else None
    reach = roll + _OVERSHOOT[-1]
    # Abandoned machines are never in the way, and no unit is in a flyer's (FLY-4).
    ignored = [other.id for other in position.on_table if other.abandoned or may_take_wing(unit)]
    with_friends = ignored + [other.id for other in position.friends_of(unit)]
    for passable, margin in ((ignored, ENEMY_MARGIN), (with_friends, ENEMY_MARGIN), (with_friends, 0)):
        on_the_way = Surroundings(position, unit, reach, ignoring=passable, margin=margin, edges=False)
        at_the_end = (
            Surroundings(position, unit, reach, margin=margin, edges=False) if passable else on_the_way
        )
        for swerve in _SWERVES:
            bearing = (course + swerve) % 360
            distance = distance_run(position, unit, bearing, roll)
            room = distance + _OVERSHOOT[-1]
            for shape in unit.footprint:
                room, _ = on_the_way.room(shape, heading(bearing), room)
            if room < distance:
                continue
            turned = faced(unit, bearing)
            for extra in (extra for extra in _OVERSHOOT if distance + extra <= room):
                after = turned.at(turned.pose.advanced(distance + extra))
                if not at_the_end.obstruction(after.footprint):
                    return after, distance
    return _short_of_the_enemy(
        position, unit, course, distance_run(position, unit, course, roll), with_friends
    )


def _short_of_the_enemy(
    position: Position, unit: Unit, course: float, distance: float, passable: list[UnitId]
) -> tuple[Unit, float] | None:
    """Finds a flight that ends 1" from an enemy who bars the way. None if it cannot move, or terrain stops it."""
    turned = faced(unit, course)
    on_the_way = Surroundings(position, unit, distance, ignoring=passable, edges=False)
    stops = (on_the_way.room(shape, heading(course), distance) for shape in turned.footprint)
    room, stopper = min(stops, key=lambda stop: stop[0])
    after = turned.at(turned.pose.advanced(room))
    is_clear = not Surroundings(position, unit, distance, edges=False).obstruction(after.footprint)
    return (after, room) if stopper and stopper.unit and room > NEGLIGIBLE and is_clear else None
