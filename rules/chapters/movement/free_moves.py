"""Plans the moves of those who turn as they please: lone characters, machines, skirmishers and snaking files.

Each goes in a straight line, and takes a further order to get round a corner.
"""

from collections.abc import Callable, Collection
from itertools import pairwise
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from rules.chapters.movement.block_move import Stop, blocked_by, why_short
from rules.chapters.movement.manoeuvres import cannot, explained, left_to_go
from rules.chapters.movement.rates import movement_rate_of, why_not_march
from rules.chapters.movement.surroundings import ENEMY_MARGIN, Surroundings
from rules.chapters.movement.terrain_effects import Slide, go, mobility_of
from rules.engine.events import Drawing, Mark
from rules.engine.paths import Path
from rules.engine.plans import Plan
from rules.geometry.points import Point, Pose, along, bearing_to, between, heading, swing
from rules.geometry.shapes import TOUCH, Shape, centred_box, nearest_points, overlaps, touches
from rules.geometry.tolerances import HAIR, NEGLIGIBLE, SLIGHT_ANGLE
from rules.hooks.kinds import tether_rule
from rules.model.formations.layout import (
    SKIRMISH_SPREAD,
    Stand,
    about_centre,
    in_open_order,
    is_linked,
    poses_on,
    stand_outline,
    stand_pose,
    standing_at,
)
from rules.model.formations.unformed import Snake
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import ModelId, UnitId
from rules.orders import Move
from rules.refusal import Refusal
from rules.utils.grammar import inches

TETHER = 6  # how far a unit may stray from the regiment that it is attached to
_HALVINGS = 7
_JUST_SHORT = 0.999
_STEPS_AN_INCH = 20  # along a snake's trail

# The unit as it would stand after this fraction of the move that was ordered.
Progress = Callable[[float], Unit]


class _Attempt(Struct, frozen=True):
    unit: Unit
    stop: Stop | None = None
    fraction: float = 0  # of this attempt, that the most hindered model could manage


def plan_roaming(position: Position, unit: Unit, order: Move, through: Collection[UnitId] = ()) -> Plan:
    """Plans a move of the whole unit, so that the middle of its front comes to a spot."""
    if (facing := order.facing) is None:
        turns = not unit.machine and dist(unit.pose.at, order.to) >= 1
        facing = bearing_to(unit.pose.at, order.to) if turns else unit.pose.facing
    keeps_facing = abs(swing(unit.pose.facing, facing)) < 1
    keeps_shape = len(unit.stands) == 1 or unit.machine or (keeps_facing and is_linked(unit))
    front = Pose(*order.to, facing % 360)
    end = unit.at(front) if keeps_shape else _spread_behind(unit, Pose(*order.to, facing))

    def progress(fraction: float) -> Unit:
        if fraction == 1:
            return end
        part_way = about_centre(end, between(unit.centre, end.centre, fraction), facing)
        return part_way if keeps_shape else _spread_behind(unit, part_way.pose)

    return _plan(position, unit, progress, stop_short=order.stop_short, through=through)


def plan_open_order(position: Position, unit: Unit, files: int) -> Plan:
    return _plan(position, unit, lambda _: _spread_behind(replace(unit, files=files), unit.pose))


def plan_one_model(position: Position, unit: Unit, order: Move) -> Plan:
    """Plans the move of one skirmisher (SKI-3, SKI-4)."""
    stand = next((stand for stand in unit.stands if any(model.id == order.model for model in stand)), None)
    if not stand or not unit.skirmishing:
        raise Refusal("SKI-3", f"Only skirmishers move one by one, and that is not one of {unit.name}.")
    start = stand_pose(unit, stand)
    facing = start.facing if order.facing is None else order.facing

    def progress(fraction: float) -> Unit:
        return standing_at(unit, poses_on(stand, Pose(*between(start.at, order.to, fraction), facing)))

    return _plan(position, unit, progress, stop_short=order.stop_short)


def plan_snake(position: Position, unit: Unit, order: Move) -> Plan:
    """Plans a move in which the first model goes to the spot, and the rest follow in his steps (MOV-12)."""
    if not can_snake(unit):
        raise Refusal("MOV-12", f"{unit.name} must be in single file to snake.")
    file = sorted(unit.models, key=lambda model: -model.y) if unit.formed else list(unit.models)
    unit = replace(unit, models=tuple(file))
    steps = [unit.pose_of(model).at for model in file]

    def progress(fraction: float) -> Unit:
        poses = [Pose(*between(steps[0], order.to, fraction), bearing_to(steps[0], order.to))]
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
        return standing_at(replace(unit, formation_slug=Snake.slug), places)

    return _plan(position, unit, progress, stop_short=order.stop_short)


def can_snake(unit: Unit) -> bool:
    in_file = unit.formation.rectangular and unit.files == 1 and len(unit.stands) == len(unit.models) > 1
    return in_file or (unit.formation.follows_leader and len(unit.models) > 1)


def plan_contact(position: Position, unit: Unit, target: Unit, through: Collection[UnitId] = ()) -> Plan:
    """Plans a move straight to the nearest point of a friendly unit."""
    if unit.touches(target) or overlaps(unit.outline, target.outline):
        return Plan("MOV-1", "", (unit,))
    pairs = (nearest_points(own, other) for own in unit.footprint for other in target.footprint)
    gap, here, there = min(pairs)

    def progress(fraction: float) -> Unit:
        return unit.at(unit.pose.moved(bearing_to(here, there), gap * fraction))

    margin = 0 if position.is_engaged(target.id) else ENEMY_MARGIN
    return _plan(position, unit, progress, through=through, margin=margin)


def _plan(
    position: Position,
    unit: Unit,
    progress: Progress,
    *,
    stop_short: bool = False,
    through: Collection[UnitId] = (),
    margin: float = ENEMY_MARGIN,
) -> Plan:
    """Plans a move.

    `through` is the unit that it is leaving, which does not bar its way but may not be where it ends.
    """
    reach = 2 * max(movement_rate_of(unit, [model]) for model in unit.living)
    if not unit.machine:
        # Crew who are leaving a gun can step round it.
        guns = [other.id for other in position.on_table if other.abandoned and unit.touches(other)]
        through = [*through, *guns]
    on_the_way = Surroundings(position, unit, reach, ignoring=through, margin=margin)
    at_the_end = Surroundings(position, unit, reach, margin=margin) if through else on_the_way

    def attempt(fraction: float) -> _Attempt:
        return _attempt(position, unit, progress(fraction), on_the_way, at_the_end)

    whole = attempt(1)
    if not whole.stop:
        return _described(unit, whole.unit)
    if stop_short and not (part := _furthest(attempt, whole.fraction)).stop:
        return _described(unit, part.unit, whole.stop)
    raise cannot(unit, whole.stop)


def _furthest(attempt: Callable[[float], _Attempt], limit: float) -> _Attempt:
    """Returns the attempt just short of this fraction of a move or, if that fails, the furthest that halving
    finds.
    """
    low, high = 0.0, limit * _JUST_SHORT
    best = attempt(high)
    if not best.stop:
        return best
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        trial = attempt(middle)
        if trial.stop:
            high = middle
        else:
            low, best = middle, trial
    return best


def _described(unit: Unit, after: Unit, stop: Stop | None = None) -> Plan:
    gone = max(dist(unit.pose_of(model).at, after.bases[model.id].centre) for model in unit.models)
    pairs = zip(unit.models, after.models, strict=True)
    if gone < TOUCH and not any(_has_turned(unit.pose_of(was), after.pose_of(now)) for was, now in pairs):
        raise cannot(unit, stop) if stop else Refusal("MOV-1", f"{unit.name_is} there already.")
    distance = (after.this_turn.spent - unit.this_turn.spent) or gone
    verb = "march" if after.this_turn.marched else "move"
    deed = f"{verb} {inches(distance)}" if distance >= NEGLIGIBLE else "turn on the spot"
    warning = f"It stops short: {explained(unit, stop).reason}." if stop else ""
    marks, path = (Mark(Drawing.PATH, (unit.centre, after.centre)),), Path.straight(unit, after, distance)
    rule = after.formation.move_rule
    return Plan(
        rule, f"{unit.name}: {deed}.", (after,), marks, outlook=left_to_go(after), warning=warning, path=path
    )


def _has_turned(before: Pose, after: Pose) -> bool:
    return abs(swing(before.facing, after.facing)) >= SLIGHT_ANGLE


def _attempt(
    position: Position, before: Unit, after: Unit, on_the_way: Surroundings, at_the_end: Surroundings
) -> _Attempt:
    moved: dict[ModelId, float] = {}
    so_far = before.this_turn
    marched, hampered, crossing = so_far.marched, so_far.manoeuvred, so_far.crossing
    stopped = []
    for stand, shape, start, end in _pieces(before, after):
        length, used, ids = dist(start, end), stand[0].moved, [model.id for model in stand]
        if length < HAIR:
            lead = after.model(stand[0].id)
            if lead and _has_turned(before.pose_of(stand[0]), after.pose_of(lead)):
                moved |= dict.fromkeys(ids, max(used, HAIR))
            continue
        going, stop = _slide(position, before, stand, shape, start, end, on_the_way)
        if stop:
            stopped.append(_Attempt(after, stop, going.inches / length))
            continue
        marched |= used + going.cost > _walk(before, stand) + HAIR
        hampered |= going.cost > length + TOUCH
        crossing |= going.crossing
        moved |= dict.fromkeys(ids, used + going.cost)
    if stopped:
        return min(stopped, key=lambda attempt: attempt.fraction)
    if solid := at_the_end.obstruction(after.footprint):
        return _Attempt(after, blocked_by(solid), 1)
    if fault := _out_of_order(position, before, after):
        return _Attempt(after, fault, 1)
    models = tuple(replace(model, moved=moved.get(model.id, model.moved)) for model in after.models)
    spent = max(so_far.spent, *(model.moved for model in models))
    done = replace(after, models=models).having(
        spent=spent, moved=True, marched=marched, manoeuvred=hampered, crossing=crossing
    )
    return _Attempt(done)


def _slide(
    position: Position, unit: Unit, stand: Stand, shape: Shape, start: Point, end: Point, around: Surroundings
) -> tuple[Slide, Stop | None]:
    """Moves a stand at a walk if that gets it there, or else at a march. Failing both, it takes the longer."""
    step, length, walk = heading(bearing_to(start, end)), dist(start, end), _walk(unit, stand)
    room, solid = around.room(shape, step, min(length, 2 * walk + TOUCH))
    tries = []
    for marching in (False,) if why_not_march(unit) else (False, True):
        mobility = mobility_of(unit, marching=marching)
        budget = (2 * walk if marching else walk) - stand[0].moved
        going = go(position.table, shape, step, room, mobility, budget, walk / 2, unit.this_turn.crossing)
        if going.inches >= length - TOUCH / 2:
            return going, None
        tries.append((going, mobility))
    going, mobility = max(tries, key=lambda pair: pair[0].inches)
    return going, why_short(going, mobility, solid if going.inches >= room else None)


def _walk(unit: Unit, stand: Stand) -> float:
    return movement_rate_of(unit, (model for model in stand if not model.is_machine))


def _pieces(before: Unit, after: Unit) -> list[tuple[Stand, Shape, Point, Point]]:
    """Returns what moves by itself: who is on it, its shape, and where its middle starts and ends."""
    if before.machine:
        return [(before.models, before.outline, before.centre, after.centre)]
    ends = {stand[0].id: stand_pose(after, stand).at for stand in after.stands}
    pieces = [
        (stand, stand_outline(before, stand), stand_pose(before, stand).at, ends[stand[0].id])
        for stand in before.stands
    ]
    if after.formation.follows_leader:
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
    if regiment is before:
        return None
    if after.distance_to(regiment) > max(TETHER + TOUCH, before.distance_to(regiment)):
        return Stop(tether_rule(before), f'it must stay within {TETHER}" of {regiment.name}')
    return None


def _moved_alone(before: Unit, after: Unit) -> bool:
    starts = {stand[0].id: stand_pose(before, stand).at for stand in before.stands}
    return sum(dist(starts[stand[0].id], stand_pose(after, stand).at) > TOUCH for stand in after.stands) == 1


def _spread_behind(unit: Unit, front: Pose) -> Unit:
    """Spreads a unit out behind a new front, each stand taking the place that matches where it stands now."""
    now = {stand[0].id: front.to_local(stand_pose(unit, stand).at) for stand in unit.stands}
    stands = sorted(unit.stands, key=lambda stand: -round(now[stand[0].id][1], 2))
    rows = (stands[start : start + unit.files] for start in range(0, len(stands), unit.files))
    ordered = [stand for row in rows for stand in sorted(row, key=lambda stand: now[stand[0].id][0])]
    return in_open_order(unit, ordered, Pose(*front.at, front.facing % 360))


def _back_along(trail: list[Point]) -> list[Pose]:
    """Returns places a short step apart from the head of a trail to its tail, each facing the head."""
    poses = []
    for ahead, behind in pairwise(trail):
        course = bearing_to(behind, ahead)
        steps = range(1, int(dist(ahead, behind) * _STEPS_AN_INCH) + 1)
        poses += [Pose(*along(ahead, course, -n / _STEPS_AN_INCH), course) for n in steps]
    return poses
