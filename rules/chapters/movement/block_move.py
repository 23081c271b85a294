"""Follows a formed unit as it advances, wheels and turns, for as long as its move lasts."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from enum import Enum
from math import ceil, hypot, radians

from msgspec import Struct

from rules.chapters.movement.rates import turn_cost, why_not_turn
from rules.chapters.movement.surroundings import Solid, Surroundings
from rules.chapters.movement.terrain_effects import (
    MARCHING,
    Mobility,
    Slide,
    go,
    ground_under,
    obstacles_under,
)
from rules.engine.paths import Path, Waypoint
from rules.geometry.points import Point, Pose, heading
from rules.geometry.shapes import TOUCH, Shape, box, centred_box, overlaps, swept
from rules.geometry.tolerances import ROUNDING
from rules.model.formations.layout import about_centre
from rules.model.formations.ranks import Ranks, cell_size, rank_count
from rules.model.terrain import Feature, Ground, Table
from rules.model.units import MAKEUP, UNIT_FACTS, Unit
from rules.utils.grammar import inches

_WHEEL_STRIDE = 0.5  # inches of the outer model's travel between checks; no base is this thin
_FINEST_STRIDE = 0.002
_PARTS_OF_A_STRIDE = 255
_LEAST_LEG = 1e-4  # inches or degrees


class LegKind(Enum):
    """A manoeuvre, whose value is the rule that describes it."""

    AHEAD = "MOV-1"
    WHEEL = "MOV-3"
    TURN = "MOV-4"

    __hash__ = object.__hash__  # routes are hashed often, and an enum's own hash is slow


class Leg(Struct, frozen=True):
    kind: LegKind
    amount: float  # inches, or degrees clockwise

    def __str__(self) -> str:
        hand = "right" if self.amount > 0 else "left"
        match self.kind:
            case LegKind.AHEAD:
                return f"advance {inches(self.amount)}"
            case LegKind.WHEEL:
                return f"wheel {max(abs(self.amount), 1):.0f}° {hand}"
            case LegKind.TURN:
                return "turn about" if self.amount == 180 else f"turn {hand}"


class Stop(Struct, frozen=True):
    """Why a move ended early."""

    rule: str
    reason: str


OUT_OF_MOVE = Stop("MOV-1", "its move runs out")


def blocked_by(solid: Solid) -> Stop:
    return Stop(solid.rule, f"it is blocked by {solid}")


def halted_by(feature: Feature, rule: str) -> Stop:
    return Stop(rule, f"it halts at the {feature.name}")


def why_short(going: Slide, mobility: Mobility, solid: Solid | None) -> Stop:
    if going.halted_by:
        return halted_by(going.halted_by, mobility.rule)
    if solid:
        return blocked_by(solid)
    if feature := going.slowed_by:
        rule = "MOV-14" if feature.ground is Ground.OBSTACLE else "MOV-13"
        return Stop(rule, f"the {feature.name} slows it, and there is no marching there")
    return OUT_OF_MOVE


def wheeled(unit: Unit, pose: Pose, angle: float) -> Pose:
    """Returns the pose after a wheel about the front corner on the side to which it turns (MOV-3)."""
    return pose.swung(pose.to_table(unit.tray[angle > 0], 0), angle)


def turned(unit: Unit, angle: float) -> Unit:
    """Returns the unit after a turn on the spot (MOV-4)."""
    shape = unit if angle == 180 else unit.changed(**_after_quarter_turn(unit))
    return about_centre(shape, unit.centre, unit.pose.facing + angle)


@UNIT_FACTS.function(*MAKEUP, "tray", "files")
def _after_quarter_turn(unit: Unit) -> dict[str, object]:
    """Returns the fields that change when its ranks become its files."""
    shape = Ranks().arrange(unit, min(rank_count(unit), len(unit.stands)))
    return {field: getattr(shape, field) for field in ("models", "files", "tray", "formation_slug")}


class BlockMove:
    """A formed unit's move, followed leg by leg.

    Only the front rank need be clear on the way (MOV-3); `fits` checks the whole block at the end.
    """

    def __init__(
        self,
        table: Table,
        unit: Unit,
        around: Surroundings,
        mobility: Mobility,
        budget: float,
        toll: float,
        turn: Callable[[Unit, float], Unit] = turned,
        radius: Callable[[Unit], float] = lambda charger: charger.frontage,
    ) -> None:
        """`turn` lets one who tries many routes reuse the shapes that the block turns into. `radius` gives the inches
        that a radian of a wheel costs.
        """
        self._turned, self._radius = turn, radius
        self._table, self._around, self._mobility, self._toll = table, around, mobility, toll
        self._shape = unit
        self._budget = budget
        self.pose = unit.pose
        self.spent = 0.0
        self.crossing = unit.this_turn.crossing
        self.hampered = False  # by a turn or by the ground, so that it cannot go on to march
        self.legs: list[Leg] = []
        self.trail: list[Point] = [unit.pose.at]
        self.stop: Stop | None = None
        self.strides = 0  # places in its wheels at which it has looked for what is in the way
        self._start = unit
        self._stages: list[
            tuple[Unit, Pose, float, Point | None, float]
        ] = []  # what `path` needs of each leg
        self._block = unit.block
        self._all_or_nothing = False
        self._by_the_wheel = around
        self._under_the_wheel: list[Feature] = []

    @property
    def unit(self) -> Unit:
        return self._shape.at(self.pose)

    @property
    def path(self) -> Path:
        later = (
            Waypoint(shape.at(pose), cost, pivot, angle) for shape, pose, cost, pivot, angle in self._stages
        )
        return Path((Waypoint(self._start), *later))

    @property
    def marching(self) -> bool:
        return self._mobility.rule == MARCHING.rule

    def follow(self, legs: Iterable[Leg]) -> "BlockMove":
        for leg in legs:
            if self.stop or abs(leg.amount) <= _LEAST_LEG:
                continue
            match leg.kind:
                case LegKind.AHEAD:
                    self._advance(leg.amount)
                case LegKind.WHEEL:
                    self._wheel(leg.amount)
                case LegKind.TURN:
                    self._turn(leg.amount)
        return self

    def completes(self, legs: Iterable[Leg]) -> bool:
        """Follows the legs, and returns whether it reached their end. If not, where it stands means nothing."""
        self._all_or_nothing = True
        return not self.follow(legs).stop

    def fits(self) -> bool:
        if solid := self._around.obstruction([self._block]):
            self.stop = blocked_by(solid)
        return not solid

    def _advance(self, wanted: float) -> None:
        step, left = heading(self.pose.facing), self._budget - self.spent
        room, solid = self._around.room(self._front_rank(self.pose), step, min(wanted, left + TOUCH))
        going = go(self._table, self._block, step, room, self._mobility, left, self._toll, self.crossing)
        self.crossing = going.crossing
        self._arrive(self.pose.advanced(going.inches), Leg(LegKind.AHEAD, going.inches), going.cost)
        if going.inches < wanted - TOUCH / 2:
            self.stop = why_short(going, self._mobility, solid if going.inches >= room else None)

    def _wheel(self, angle: float) -> None:
        if self._is_astride():
            return
        start, travel = self.pose, self._radius(self._shape) * radians(abs(angle))
        done, cost, last_rate = 0.0, 0.0, 0.0
        stride = 1 / ceil(travel / _WHEEL_STRIDE)
        if self._has_open_ground(pivot := start.to_table(self._shape.tray[angle > 0], 0)):
            cost = min(travel, max(self._budget - self.spent, 0))
            done, stride = cost / travel, 0
            self.stop = OUT_OF_MOVE if cost < travel else None
            self.trail.append(wheeled(self._shape, start, angle * done / 2).at)
        else:
            affordable = (max(self._budget - self.spent, 0) + _WHEEL_STRIDE + TOUCH) / travel
            self._look_round(pivot, angle * min(affordable, 1))
        while done < 1 - ROUNDING and stride * travel > _FINEST_STRIDE:
            stride = min(stride, 1 - done)
            pose = start.swung(pivot, angle * (done + stride))
            rate, stop = self._footing(pose)
            last_rate = last_rate or self._footing(start)[0] or rate
            price = stride * travel * rate
            if not stop and rate != last_rate:
                share = self._share_at_rate(last_rate, angle * done, angle * stride)
                price += share * stride * travel * (last_rate - rate)
            if not stop and self.spent + cost + price > self._budget + ROUNDING:
                stop = OUT_OF_MOVE
            if stop:
                # Feel for the limit in ever smaller strides.
                self.stop, stride = (
                    stop,
                    0 if self._all_or_nothing and stop is not OUT_OF_MOVE else stride / 2,
                )
                continue
            done, cost, last_rate = done + stride, cost + price, rate
            self.trail.append(pose.at)
        if self.stop is OUT_OF_MOVE and (1 - done) * travel < TOUCH / 2:
            self.stop = None
        self._arrive(wheeled(self._shape, start, angle * done), Leg(LegKind.WHEEL, angle * done), cost)

    def _look_round(self, pivot: Point, angle: float) -> None:
        """Finds the few things that a wheel may meet, so that its strides need test no others."""
        self._by_the_wheel = self._around.within(swept(self._front_rank(self.pose), pivot, angle))
        whole = swept(self._block, pivot, angle)
        self._under_the_wheel = [f for f in self._table.rough_ground if f.shape.near(whole, 0)]

    def _share_at_rate(self, rate: float, angle: float, stride: float) -> float:
        """Returns the share of a stride of a wheel, in degrees, that is made before the ground changes."""

        def has_changed(part: int) -> bool:
            pose = wheeled(self._shape, self.pose, angle + stride * (part + 0.5) / _PARTS_OF_A_STRIDE)
            return self._footing(pose)[0] != rate

        return bisect_left(range(_PARTS_OF_A_STRIDE), True, key=has_changed) / _PARTS_OF_A_STRIDE

    def _has_open_ground(self, pivot: Point) -> bool:
        """Returns whether it could wheel right round without meeting anything, so that there is no need to feel
        the way.
        """

        def circled(depth: float) -> Shape:
            across = 2 * hypot(self._shape.frontage, depth)
            return centred_box(Pose(*pivot, 0), across, across)

        if self._around.obstruction([circled(cell_size(self._shape)[1])]):
            return False
        return not ground_under(self._table, circled(self._shape.tray[2]))

    def _footing(self, pose: Pose) -> tuple[float, Stop | None]:
        """Returns the cost of an inch at this point of a wheel, and what forbids it."""
        self.strides += 1
        around = self._by_the_wheel
        if not around.is_empty and (solid := around.obstruction([self._front_rank(pose)])):
            return 0, blocked_by(solid)
        rate = 1.0
        if not self._under_the_wheel:
            return rate, None
        block = self._shape.block_at(pose)
        for feature in self._under_the_wheel:
            if feature.kind in self._mobility.ignores or not overlaps(block, feature.shape):
                continue
            if feature.ground is Ground.OBSTACLE:
                return 0, Stop("MOV-14", f"it cannot wheel across the {feature.name}")
            already_in = self._mobility.may_leave and overlaps(self._block, feature.shape)
            if feature.ground in self._mobility.halts_at and not already_in:
                return 0, halted_by(feature, self._mobility.rule)
            rate = max(rate, self._mobility.rates.get(feature.ground, 1))
        return rate, None

    def _turn(self, angle: float) -> None:
        unit = self.unit
        cost = turn_cost(self._shape)
        if self._is_astride():
            return
        if rule := why_not_turn(unit):
            self.stop = Stop(rule, "it can wheel, but not turn on the spot")
        elif cost and self.marching:
            self.stop = Stop("MOV-8", "marchers cannot turn")
        elif self.spent + cost > self._budget + ROUNDING:
            self.stop = Stop("MOV-4", f"a turn costs {inches(cost)}, which it has not got left")
        elif solid := self._around.obstruction((after := self._turned(unit, angle)).footprint):
            self.stop = blocked_by(solid)
        elif obstacles_under(self._table, after.block):
            self.stop = Stop("MOV-14", "turning would put it astride an obstacle")
        else:
            self._shape = after
            self._arrive(after.pose, Leg(LegKind.TURN, angle), cost)

    def _is_astride(self) -> bool:
        for feature in obstacles_under(self._table, self._block):
            self.stop = Stop("MOV-14", f"it cannot manoeuvre astride the {feature.name}")
        return self.stop is not None

    def _arrive(self, pose: Pose, leg: Leg, cost: float) -> None:
        on_open_ground = {
            LegKind.AHEAD: leg.amount,
            LegKind.WHEEL: radians(abs(leg.amount)) * self._radius(self._shape),
            LegKind.TURN: 0,
        }
        self.hampered |= cost > on_open_ground[leg.kind] + TOUCH
        pivot = self.pose.to_table(self._shape.tray[leg.amount > 0], 0) if leg.kind is LegKind.WHEEL else None
        self.pose, self.spent = pose, self.spent + cost
        self._block = self._shape.block_at(pose)
        self._stages.append((self._shape, pose, self.spent, pivot, leg.amount if pivot else 0))
        self.trail.append(pose.at)
        if abs(leg.amount) > TOUCH / 2:
            self.legs.append(leg)

    def _front_rank(self, pose: Pose) -> Shape:
        left, right, _ = self._shape.tray
        return box(pose, left, right, -min(cell_size(self._shape)[1], 2), 0)
