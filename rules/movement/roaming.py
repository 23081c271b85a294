"""Moving those who turn as they please: lone characters, machines, skirmishers and snaking files.

Each goes in a straight line, and takes a further order to get round a corner.
"""

from collections.abc import Callable, Collection
from itertools import pairwise
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from rules.events import Drawing, Mark
from rules.formation import (
    SKIRMISH_SPREAD,
    Stand,
    about_centre,
    is_linked,
    open_order_places,
    poses_on,
    stand_pose,
    standing_at,
)
from rules.geometry.points import Point, Pose, along, bearing_to, heading, swing
from rules.geometry.shapes import Shape, centred_box, hull, nearest_points, overlaps, touches
from rules.hooks import tether_rule
from rules.movement.going import gait_of, go
from rules.movement.journey import Stop, blocked_by, why_short
from rules.movement.manoeuvres import cannot, explained, left_to_go
from rules.movement.rates import pace_of, why_not_march
from rules.names import ModelId, UnitId, inches
from rules.plans import Plan
from rules.position import Position
from rules.refusal import Refusal
from rules.surroundings import ENEMY_MARGIN, Surroundings
from rules.units import Formation, Unit

TETHER = 6  # how far a unit may stray from the regiment that it is attached to (WARP-16)
_HALVINGS = 7

# The unit as it would stand after this fraction of the move that was ordered.
Progress = Callable[[float], Unit]


class _Attempt(Struct, frozen=True):
    unit: Unit
    stop: Stop | None = None
    fraction: float = 0  # of this attempt, that the most hindered model could manage


def plan_roaming(
    position: Position,
    unit: Unit,
    to: Point,
    facing: float | None,
    *,
    stop_short: bool,
    through: Collection[UnitId] = (),
) -> Plan:
    """The whole unit, so that the middle of its front comes to a spot."""
    if facing is None:
        facing = (
            unit.pose.facing if unit.machine or dist(unit.pose.at, to) < 1 else bearing_to(unit.pose.at, to)
        )
    keeps_shape = (
        len(unit.stands) == 1
        or unit.machine
        or (abs(swing(unit.pose.facing, facing)) < 1 and is_linked(unit))
    )

    def progress(fraction: float) -> Unit:
        end = (
            replace(unit, pose=Pose(*to, facing % 360))
            if keeps_shape
            else _in_open_order(unit, Pose(*to, facing))
        )
        if fraction == 1:
            return end
        centre = along(
            unit.centre, bearing_to(unit.centre, end.centre), dist(unit.centre, end.centre) * fraction
        )
        end = about_centre(end, centre, facing)
        return end if keeps_shape else _in_open_order(unit, end.pose)

    return _plan(position, unit, progress, stop_short=stop_short, through=through)


def plan_open_order(position: Position, unit: Unit, files: int) -> Plan:
    return _plan(
        position, unit, lambda _: _in_open_order(replace(unit, files=files), unit.pose), stop_short=False
    )


def plan_one_model(
    position: Position, unit: Unit, model_id: ModelId, to: Point, facing: float | None, *, stop_short: bool
) -> Plan:
    """SKI-3, SKI-4."""
    stand = next((stand for stand in unit.stands if any(model.id == model_id for model in stand)), None)
    if not stand or not unit.skirmishing:
        raise Refusal("SKI-3", f"Only skirmishers move one by one, and that is not one of {unit.name}.")
    start = stand_pose(unit, stand)

    def progress(fraction: float) -> Unit:
        at = along(start.at, bearing_to(start.at, to), dist(start.at, to) * fraction)
        return standing_at(unit, poses_on(stand, Pose(*at, start.facing if facing is None else facing)))

    return _plan(position, unit, progress, stop_short=stop_short)


def plan_snake(position: Position, unit: Unit, to: Point, *, stop_short: bool) -> Plan:
    """MOV-12: the first model goes to the spot, and the rest follow in his steps."""
    if not can_snake(unit):
        raise Refusal("MOV-12", f"{unit.name} must be in single file to snake.")
    file = sorted(unit.models, key=lambda model: -model.y) if unit.ranked else list(unit.models)
    unit = replace(unit, models=tuple(file))
    steps = [unit.pose_of(model).at for model in file]

    def progress(fraction: float) -> Unit:
        course = bearing_to(steps[0], to)
        poses = [Pose(*along(steps[0], course, dist(steps[0], to) * fraction), course)]
        trail = [poses[0].at, *steps, along(steps[-1], unit.pose_of(file[-1]).facing + 180, 2 * len(file))]
        bases = [centred_box(poses[0], *file[0].part.base)]
        for pose in _back_along(trail):
            base = centred_box(pose, *file[len(poses)].part.base)
            if not any(overlaps(base, other) for other in bases[-3:]):
                poses.append(pose)
                bases.append(base)
                if len(poses) == len(file):
                    break
        places = {model.id: pose for model, pose in zip(file, poses, strict=False)}
        return standing_at(replace(unit, formation=Formation.SNAKE), places)

    return _plan(position, unit, progress, stop_short=stop_short)


def can_snake(unit: Unit) -> bool:
    in_file = unit.ranked and unit.files == 1 and len(unit.stands) == len(unit.models) > 1
    return in_file or (unit.formation is Formation.SNAKE and len(unit.models) > 1)


def plan_contact(position: Position, unit: Unit, target: Unit, through: Collection[UnitId] = ()) -> Plan:
    """Straight to the nearest point of a friendly unit."""
    if unit.touches(target) or overlaps(unit.outline, target.outline):
        return Plan("MOV-1", "", (unit,))
    pairs = (nearest_points(own, other) for own in unit.footprint for other in target.footprint)
    gap, here, there = min(pairs)

    def progress(fraction: float) -> Unit:
        return replace(unit, pose=unit.pose.moved(bearing_to(here, there), gap * fraction))

    margin = 0 if position.is_engaged(target.id) else ENEMY_MARGIN
    return _plan(position, unit, progress, stop_short=False, through=through, margin=margin)


def _plan(
    position: Position,
    unit: Unit,
    progress: Progress,
    *,
    stop_short: bool,
    through: Collection[UnitId] = (),
    margin: float = ENEMY_MARGIN,
) -> Plan:
    """`through` is the unit that it is leaving, which does not bar its way but may not be where it ends."""
    reach = 2 * max(pace_of(unit, [model]) for model in unit.living)
    if not unit.machine:
        # Crew who are leaving a gun can step round it.
        through = [
            *through,
            *(other.id for other in position.on_table if other.abandoned and unit.touches(other)),
        ]
    on_the_way = Surroundings(position, unit, reach, ignoring=through, margin=margin)
    at_the_end = Surroundings(position, unit, reach, margin=margin) if through else on_the_way

    def attempt(fraction: float) -> _Attempt:
        return _attempt(position, unit, progress(fraction), on_the_way, at_the_end)

    best = attempt(1)
    stop = best.stop
    if stop:
        if not stop_short:
            raise cannot(unit, stop)
        low, high = 0.0, best.fraction * 0.999
        best = attempt(high)
        for _ in range(_HALVINGS if best.stop else 0):
            trial = attempt(middle := (low + high) / 2)
            low, high, best = (low, middle, best) if trial.stop else (middle, high, trial)
        if best.stop:
            raise cannot(unit, stop)
    after = best.unit
    gone = max(dist(unit.pose_of(model).at, after.bases[model.id].centre) for model in unit.models)
    if gone < 0.01 and all(
        abs(swing(unit.pose_of(m).facing, after.pose_of(n).facing)) < 0.5
        for m, n in zip(unit.models, after.models, strict=True)
    ):
        raise cannot(unit, stop) if stop else Refusal("MOV-1", f"{unit.name_is} there already.")
    rule = {Formation.SKIRMISH: "SKI-3", Formation.SNAKE: "MOV-12", Formation.MACHINE: "ART-2"}.get(
        after.formation, "CHR-2"
    )
    spent = after.this_turn.spent - unit.this_turn.spent
    deed = f"{'march' if after.this_turn.marched else 'move'} {inches(spent or gone)}"
    deed = deed if (spent or gone) >= 0.05 else "turn on the spot"
    warning = f"It stops short: {explained(unit, stop).reason}." if stop else ""
    path = Mark(Drawing.PATH, (unit.centre, after.centre))
    return Plan(rule, f"{unit.name}: {deed}. {left_to_go(after)}", (after,), (path,), warning=warning)


def _attempt(
    position: Position, before: Unit, after: Unit, on_the_way: Surroundings, at_the_end: Surroundings
) -> _Attempt:
    moved: dict[ModelId, float] = {}
    marched, hampered, crossing = (
        before.this_turn.marched,
        before.this_turn.manoeuvred,
        before.this_turn.crossing,
    )
    worst: _Attempt | None = None
    for stand, shape, start, end in _pieces(before, after):
        if (length := dist(start, end)) < 0.001:
            lead = after.model(stand[0].id)
            if lead and abs(swing(before.pose_of(stand[0]).facing, after.pose_of(lead).facing)) >= 0.5:
                moved |= dict.fromkeys((model.id for model in stand), max(stand[0].moved, 0.001))
            continue
        step, walk, used = (
            heading(bearing_to(start, end)),
            pace_of(before, (m for m in stand if not m.is_machine)),
            stand[0].moved,
        )
        room, solid = on_the_way.room(shape, step, min(length, 2 * walk + 0.01))
        goings = []
        for at_march in (False, True)[: 1 if why_not_march(before) else 2]:
            gait, budget = gait_of(before, marching=at_march), walk * (1 + at_march) - used
            goings.append(
                go(position.table, shape, step, room, gait, budget, walk / 2, before.this_turn.crossing)
            )
        going = next((going for going in goings if going.inches >= length - 0.005), None)
        if going is None:
            marching, going = max(enumerate(goings), key=lambda pair: pair[1].inches)
            stop = why_short(
                going, gait_of(before, marching=bool(marching)), solid if going.inches >= room else None
            )
            if not worst or going.inches / length < worst.fraction:
                worst = _Attempt(after, stop, going.inches / length)
            continue
        marched |= used + going.cost > walk + 0.001
        hampered |= going.cost > length + 0.01
        crossing |= going.crossing
        moved |= dict.fromkeys((model.id for model in stand), used + going.cost)
    if worst:
        return worst
    if solid := at_the_end.obstruction(after.footprint):
        return _Attempt(after, blocked_by(solid), 1)
    if fault := _out_of_order(position, before, after):
        return _Attempt(after, fault, 1)
    models = tuple(replace(model, moved=moved.get(model.id, model.moved)) for model in after.models)
    spent = max(before.this_turn.spent, *(model.moved for model in models))
    done = replace(after, models=models).having(
        spent=spent, moved=True, marched=marched, manoeuvred=hampered, crossing=crossing
    )
    return _Attempt(done)


def _pieces(before: Unit, after: Unit) -> list[tuple[Stand, Shape, Point, Point]]:
    """What moves by itself: who is on it, its shape, and where its middle starts and ends."""
    if before.machine:
        return [(before.models, before.outline, before.centre, after.centre)]
    ends = {stand[0].id: stand_pose(after, stand).at for stand in after.stands}
    pieces = []
    for stand in before.stands:
        shape = (
            before.bases[stand[0].id]
            if len(stand) == 1
            else hull(p for m in stand for p in before.bases[m.id].points)
        )
        pieces.append((stand, shape, stand_pose(before, stand).at, ends[stand[0].id]))
    if after.formation is Formation.SNAKE:
        return [(before.models, *pieces[0][1:])]
    return pieces


def _out_of_order(position: Position, before: Unit, after: Unit) -> Stop | None:
    if after.loose and len(after.stands) > 1:
        clash = touches if after.skirmishing and _moved_alone(before, after) else overlaps
        bases = [(model.team or model.id, after.bases[model.id]) for model in after.models]
        if any(a != b and clash(one, other) for n, (a, one) in enumerate(bases) for b, other in bases[:n]):
            return Stop("SKI-1", "its models would be in each other's way")
        if not is_linked(after) and is_linked(before):
            return Stop("SKI-1", f'every model must stay within {SKIRMISH_SPREAD}" of the rest')
    regiment = position.regiment_of(before)
    if regiment is not before and after.distance_to(regiment) > max(
        TETHER + 0.01, before.distance_to(regiment)
    ):
        return Stop(tether_rule(before), f'it must stay within {TETHER}" of {regiment.name}')
    return None


def _moved_alone(before: Unit, after: Unit) -> bool:
    starts = {stand[0].id: stand_pose(before, stand).at for stand in before.stands}
    return sum(dist(starts[stand[0].id], stand_pose(after, stand).at) > 0.01 for stand in after.stands) == 1


def _in_open_order(unit: Unit, front: Pose) -> Unit:
    """Spread out behind a new front, each stand taking the place that matches where it stands now."""
    places = open_order_places(unit, unit.files)
    now = {stand[0].id: front.to_local(stand_pose(unit, stand).at) for stand in unit.stands}
    stands = sorted(unit.stands, key=lambda stand: -round(now[stand[0].id][1], 2))
    poses: dict[ModelId, Pose] = {}
    for start in range(0, len(stands), unit.files):
        row = sorted(stands[start : start + unit.files], key=lambda stand: now[stand[0].id][0])
        for stand, place in zip(row, places[start:], strict=False):
            poses |= poses_on(stand, Pose(*front.to_table(*place), front.facing))
    return standing_at(unit, poses, Pose(*front.at, front.facing % 360))


def _back_along(trail: list[Point]) -> list[Pose]:
    """Places a short step apart from the head of a trail to its tail, each facing the head."""
    poses = []
    for ahead, behind in pairwise(trail):
        course = bearing_to(behind, ahead)
        poses += [
            Pose(*along(ahead, course, -n / 20), course) for n in range(1, int(dist(ahead, behind) * 20) + 1)
        ]
    return poses
