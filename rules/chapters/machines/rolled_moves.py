"""Finds the course of something on wheels that must go a rolled distance, whatever is in the way (CHA-10)."""

from math import ceil, radians

from msgspec import Struct
from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.combat.impact import run_over
from rules.chapters.harm.casualties import destroy
from rules.chapters.movement.charge_paths import swung_flush
from rules.chapters.movement.straight_moves import ADJUSTMENTS, engage
from rules.chapters.movement.surroundings import TABLE_EDGE, Solid, Surroundings
from rules.dice import Die
from rules.engine.paths import Path, Waypoint
from rules.geometry.points import Point, Pose, bearing_to, heading, swing
from rules.geometry.shapes import centred_box, hull, overlaps
from rules.geometry.tolerances import HAIR, ROUNDING
from rules.hooks.kinds import OnWheels
from rules.model.formations.layout import about_centre
from rules.model.models import Fate
from rules.model.position import Position
from rules.model.terrain import ROUGH, Table
from rules.model.units import Unit
from rules.names import UnitId

_STRIDE = 0.25
_ALONG_THE_SLOPE = 0.1  # degrees from the contour, within which it is neither up nor down

STEERING = "steering"  # the kind of question that asks for the course of a move that was rolled


class Steering(Struct, frozen=True):
    """A pivot on the spot, a straight of so many inches, one wheel, and then straight on."""

    pivot: float = 0
    after: float = 0
    angle: float = 0


class Course:
    """Runs when it is made. `stopper` is whatever ended it early: a unit, some terrain, or the table's edge."""

    def __init__(
        self,
        position: Position,
        unit: Unit,
        distance: float,
        steering: Steering,
        *,
        careering: bool = False,
        past: Unit | None = None,
    ) -> None:
        """Runs the course.

        One that is `careering` feels no slopes, ploughs through rough ground, and may leave the table. It may
        run `past` a machine whose crew it is chasing (CREW-10).
        """
        self._table, self._careering = position.table, careering
        reach, ignored = 2 * distance + max(ADJUSTMENTS) * bool(past), [past.id] if past else []
        self._around = Surroundings(position, unit, reach, ignoring=ignored, margin=0, edges=not careering)
        self._wheels = OnWheels.of(unit)[0]
        self._rough = [
            Solid(f"the {f.name}", (f.shape,), f.shape) for f in position.table.features if f.ground in ROUGH
        ]
        if self._wheels.stopped_by_rough and not careering:
            self._around.solids += [s for s in self._rough if not overlaps(s.shapes[0], unit.block)]
        self.unit = unit
        self.left = self._distance = distance
        self.felt_slope = False
        self.stopper: Solid | None = None
        self.trail: list[Point] = [unit.centre]
        self._pivot(steering.pivot)
        self._waypoints = [Waypoint(unit), Waypoint(self.unit)]
        self._straight(steering.after)
        self._wheel(steering.angle)
        self._straight(2 * distance)
        if past and self.unit.touches(past):
            self._get_clear_of(past)

    @property
    def path(self) -> Path:
        return Path(tuple(self._waypoints))

    def follow_on_from(self, first: "Course") -> None:
        """Makes this the second part of one move."""
        used = first._distance - first.left
        self.trail[:0] = first.trail
        self._waypoints = [*first._waypoints, *(replace(w, cost=w.cost + used) for w in self._waypoints)]

    @property
    def met(self) -> Unit | None:
        return self.stopper.unit if self.stopper else None

    @property
    def crashed(self) -> bool:
        return bool(self.stopper and self.stopper is not TABLE_EDGE and not self.met)

    @property
    def ploughed(self) -> Solid | None:
        """Returns the rough ground that it goes through without being stopped, even if it only sets off in it."""
        start, body = self._waypoints[0].unit, self.unit.body
        if self._wheels.stopped_by_rough or not body or self.unit.pose == start.pose:
            return None
        track = hull((*start.bases[body.id].points, *self.unit.bases[body.id].points))
        return next((solid for solid in self._rough if overlaps(track, solid.shapes[0])), None)

    def _pivot(self, angle: float) -> None:
        """Turns it on the spot, backing off a little if it must to make room."""
        if not angle:
            return
        turned = about_centre(self.unit, self.unit.centre, self.unit.pose.facing + angle)
        for back in (0, 0.25, 0.5, 1):
            trial = turned.at(turned.pose.moved(self.unit.pose.facing, -back))
            if not self._around.obstruction([trial.block]):
                self.unit = trial
                return

    def _straight(self, most: float) -> None:
        if self.stopper or self.left <= 0 or most <= 0:
            return
        room, solid = self._around.room(self.unit.block, heading(self.unit.pose.facing), most)
        gone = 0.0
        while gone < room and self.left > ROUNDING:
            here = Pose(*self.unit.centre, self.unit.pose.facing).advanced(gone + HAIR)
            rate = self._rate(here)
            self.felt_slope |= rate != 1 and self._wheels.feels_slopes
            stride = min(_STRIDE, room - gone, self.left / rate)
            gone, self.left = gone + stride, self.left - stride * rate
        self._arrive(self.unit.pose.advanced(gone))
        self.stopper = solid if gone >= room - ROUNDING else None

    def _wheel(self, angle: float) -> None:
        """Wheels it about the middle of one side, paying for the travel of the other."""
        travel = self.unit.frontage * radians(abs(angle))
        travel *= self._rate(Pose(*self.unit.centre, self.unit.pose.facing))
        if self.stopper or self.left <= 0 or travel < HAIR:
            return
        start = self.unit.pose
        pivot = start.to_table(self.unit.tray[angle > 0], -self.unit.tray[2] / 2)
        most, done, stride = min(1, self.left / travel), 0.0, 1 / ceil(travel / _STRIDE * 2)
        while done < most and stride * travel > HAIR:
            fraction = min(done + stride, most)
            trial = self.unit.at(start.swung(pivot, angle * fraction))
            if solid := self._around.obstruction([trial.block]):
                self.stopper, stride = solid, stride / 2
            else:
                done = fraction
        self.left -= travel * done
        self._arrive(start.swung(pivot, angle * done), pivot, angle * done)

    def _get_clear_of(self, machine: Unit) -> None:
        """Ends the course at the nearest place, further on or further back, that is clear of a machine."""
        if self.met and self.met.fleeing and self.met.side is not self.unit.side:
            # They are run down, and leave their ground free.
            self._around.solids = [solid for solid in self._around.solids if solid is not self.stopper]
        else:
            self.stopper = None
        trials = (self.unit.at(self.unit.pose.advanced(shift)) for shift in ADJUSTMENTS)
        clear = (t for t in trials if not t.touches(machine) and not self._around.obstruction([t.block]))
        self._arrive(next(clear, self._waypoints[0].unit).pose)

    def _rate(self, middle: Pose) -> float:
        """Returns the cost of an inch, with its middle here. Rough ground halves its pace (CHA-4)."""
        if self._careering:
            return 1
        if not self._wheels.stopped_by_rough:
            base = centred_box(middle, self.unit.frontage, self.unit.tray[2])
            if any(overlaps(solid.shapes[0], base) for solid in self._rough):
                return 2
        return slope_rate(self._table, middle) if self._wheels.feels_slopes else 1

    def _arrive(self, pose: Pose, pivot: Point | None = None, angle: float = 0) -> None:
        self.unit = self.unit.at(pose)
        self._waypoints.append(Waypoint(self.unit, self._distance - self.left, pivot, angle))
        self.trail.append(self.unit.centre)


def slope_rate(table: Table, travel: Pose) -> float:
    """Returns the cost of an inch here. Toward a hill's crest is uphill."""
    for hill in table.hills:
        if hill.shape.contains(travel.at):
            off_line = abs(swing(travel.facing, bearing_to(travel.at, hill.crest or hill.shape.centre)))
            if abs(off_line - 90) <= _ALONG_THE_SLOPE:
                return 1
            return 2 if off_line < 90 else 0.5
    return 1


def random_steering(battle: Battle, unit: Unit, rule: str, why: str) -> Steering:
    (bearing,) = dice = battle.roll("arrow", unit.id, die=Die.BEARING)
    battle.log(rule, f"{unit.name} {why}, on a bearing of {bearing}°.", unit.id, dice=dice, die=Die.BEARING)
    return Steering(pivot=swing(unit.pose.facing, bearing))


def collide(battle: Battle, unit_id: UnitId, other_id: UnitId, rule: str, *, cowed: bool = False) -> None:
    """Resolves running into a unit. Friends take the impact hits at once; enemies are charged."""
    unit, other = battle.unit(unit_id), battle.unit(other_id)
    if other.side is unit.side:
        battle.log(rule, f"{unit.name} runs into its own {other.name}!", unit_id, units=(unit_id, other_id))
        list(run_over(battle, unit, [other]))
    elif other.fleeing:
        battle.log(
            rule, f"{unit.name} catches {other.name} in flight, and crushes {other.pronoun('them')}.", unit_id
        )
        battle.update_phase(run_down=(*battle.position.this_phase.run_down, other))
        destroy(battle, other_id, Fate.RUN_DOWN, by=unit_id)
    else:
        unit, other, face = swung_flush(battle.position, unit, other)
        battle.put(unit, other)
        text = f"{unit.name} crashes into {other.name}, which counts as a charge."
        battle.log(rule, text, unit_id, units=(unit_id, other_id))
        engage(battle, unit_id, other_id, face, cowed=cowed, across_obstacle=other.garrison)
