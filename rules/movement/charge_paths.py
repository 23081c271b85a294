"""How a charger gets to its target and lines itself up (MOV-16, MOV-17, MOV-24, MOV-25). Nothing here rolls."""

from collections import Counter
from collections.abc import Iterator
from math import degrees, dist, inf, radians

from msgspec import Struct
from msgspec.structs import replace

from rules.formation import cell_size, trimmed
from rules.geometry.motion import passage
from rules.geometry.points import Point, Pose, bearing_to, heading, swing
from rules.geometry.shapes import TOUCH, Shape, box, nearest_points, overlaps
from rules.movement.going import WALKING
from rules.movement.journey import Journey, Leg, Way, wheeled
from rules.movement.lining_up import Edge, close_behind, edges_toward, face_of, fronts_of, line_up
from rules.movement.rates import charge_move, pace
from rules.names import Face
from rules.position import Position
from rules.sight import cover_of, zone_of
from rules.surroundings import Surroundings, has_room
from rules.terrain import Ground
from rules.units import Unit

_WHEELS_TRIED = 14


class Arrival(Struct, frozen=True):
    charger: Unit
    target: Unit
    inches: float
    trail: tuple[Point, ...]


class _Run(Struct, frozen=True):
    """A wheel and then a straight, ending in contact."""

    angle: float
    straight: float
    length: float
    pose: Pose

    @property
    def legs(self) -> tuple[Leg, Leg]:
        return Leg(Way.WHEEL, self.angle), Leg(Way.AHEAD, self.straight)


def faces_threatened(charger: Unit, target: Unit) -> list[Face]:
    """MOV-17: the face in whose zone most of the chargers stand; several if it is even."""
    if target.loose:
        return [Face.FRONT]
    zones = Counter(zone_of(target, charger.pose.to_table(model.x, model.y)) for model in charger.models)
    return [face for face in Face if zones[face] == max(zones.values())]


def defends_obstacle(position: Position, target: Unit, charger: Unit, face: Face) -> bool:
    """COM-8."""
    cover = cover_of(position, target, charger.centre)
    return bool(cover and cover.ground is Ground.OBSTACLE and (face is Face.FRONT or not target.ranked))


def find_charge(position: Position, charger: Unit, target: Unit, face: Face) -> Arrival | None:
    """Where a charge would end, or None if it is out of reach."""
    reach = charge_move(charger)
    if not charger.is_within(reach, target):
        return None
    if not charger.ranked:
        return _charge_one_by_one(position, charger, target, face, reach)
    charger = trimmed(charger)
    if target.loose or target.fleeing:
        return _charge_to_touch(position, charger, target, reach)
    # Ruling: chargers fight across a defended obstacle from on top of it, and pay nothing to get there.
    toll = 0 if defends_obstacle(position, target, charger, face) else reach / 2
    stand_off = _room_for_crew(position, target, face)
    goal, edge = _grown(target, face, stand_off), face_of(target, face, stand_off)
    around = Surroundings(position, charger, reach, ignoring=[target.id], margin=0)
    ranked_runs = []
    for run in _runs(charger, [goal], reach - stand_off, edge.pose.facing + 180):
        if pivot := _contact_on(charger, run.pose, goal, edge):
            flush = run.pose.swung(pivot, swing(run.pose.facing, edge.pose.facing + 180))
            ranked_runs.append((-_files_in_contact(charger, flush, edge), run.length, run, pivot))
    for _, _, run, pivot in sorted(ranked_runs, key=lambda entry: entry[:2]):
        journey = Journey(position.table, charger, around, WALKING, reach - stand_off + TOUCH, toll).follow(
            run.legs
        )
        if not journey.stop and (pair := _aligned(position, journey.unit, target, pivot, edge)):
            return Arrival(pair[0], met_by(position, *pair), journey.spent + stand_off, tuple(journey.trail))
    return None


def swung_flush(position: Position, charger: Unit, target: Unit) -> tuple[Unit, Unit, Face]:
    """COM-32: for a unit that has run into an enemy. If there is no room to align, they fight as they stand."""
    if target.loose or not charger.ranked:
        face = faces_threatened(charger, target)[0]
        return charger, met_by(position, charger, target), face
    _, _, point = nearest_points(charger.block, target.block)
    touched = [face for face in Face if face_of(target, face).distance(point) < 5 * TOUCH] or list(Face)
    face = min(
        touched, key=lambda face: abs(swing(charger.pose.facing, target.pose.facing + face.outward + 180))
    )
    charger, target = _aligned(position, charger, target, point, face_of(target, face)) or (charger, target)
    return charger, met_by(position, charger, target), face


def met_by(position: Position, charger: Unit, target: Unit) -> Unit:
    """The target, once its crew (CREW-8) or its skirmishers (SKI-8) have lined up against the charger."""
    position = position.with_units(charger, target)
    if target.machine and target.living:
        return line_up(position, target, fronts_of(charger), None, around=target.centre)[0]
    if target.loose and charger.ranked and not target.fleeing:
        return line_up(position, target, fronts_of(charger), pace(target))[0]
    return target


def wheel_toward(charger: Unit, target: Unit) -> float:
    """The wheel with which a charge would begin if it could go any distance."""
    runs = _runs(charger, list(target.footprint), 200, charger.pose.facing)
    aim = swing(charger.pose.facing, bearing_to(charger.pose.at, target.centre))
    return min((run.angle for run in runs), key=abs, default=aim)


def _charge_to_touch(position: Position, charger: Unit, target: Unit, reach: float) -> Arrival | None:
    """SKI-8, MOV-21: any model will do, and there is no aligning."""
    around = Surroundings(position, charger, reach, ignoring=_passed_by(position, target), margin=0)
    toll = 0 if not target.fleeing and defends_obstacle(position, target, charger, Face.FRONT) else reach / 2
    for run in sorted(
        _runs(charger, list(target.footprint), reach, charger.pose.facing), key=lambda run: run.length
    ):
        journey = Journey(position.table, charger, around, WALKING, reach + TOUCH, toll).follow(run.legs)
        if not journey.stop and (target.fleeing or has_room(position, journey.unit)):
            return Arrival(
                journey.unit, met_by(position, journey.unit, target), journey.spent, tuple(journey.trail)
            )
    return None


def _passed_by(position: Position, target: Unit) -> list[str]:
    """CREW-10: a charge after fleeing troops goes past anything that has been left lying."""
    return [target.id, *(unit.id for unit in position.on_table if unit.abandoned and target.fleeing)]


def _charge_one_by_one(
    position: Position, charger: Unit, target: Unit, face: Face, reach: float
) -> Arrival | None:
    """SKI-6, CHR-2."""
    stand_off = _room_for_crew(position, target, face)
    if target.loose or target.fleeing:
        edges = edges_toward(target, charger.centre)
    else:
        edges = [face_of(target, face, stand_off)]
    cleared = position.with_units(
        *(replace(position.units[key], models=()) for key in _passed_by(position, target)[1:])
    )
    after, arrived = line_up(cleared, charger, edges, reach - stand_off)
    if not arrived:
        return None
    there = {stand[0].id for stand in arrived}
    laggards = [stand for stand in after.stands if stand[0].id not in there]
    lead = arrived[0][0].id
    after = close_behind(position, after, laggards, after.bases[lead].centre, reach)
    trail = charger.bases[lead].centre, after.bases[lead].centre
    return Arrival(after, met_by(position, after, target), dist(*trail) + stand_off, trail)


def _room_for_crew(position: Position, target: Unit, face: Face) -> float:
    """CREW-8: how far short of a machine its chargers stop, for the crew to stand between."""
    if not target.machine or not target.living:
        return 0
    edge = face_of(target, face)
    sticking_out = max(edge.pose.to_local(point)[1] for point in target.outline.points)
    if position.is_engaged(target.id):
        return 0
    return max(sticking_out, min(model.depth for model in target.living))


def _grown(target: Unit, face: Face, by: float) -> Shape:
    left, right, depth = target.tray
    grow = {other: by * (other is face) for other in Face}
    return box(
        target.pose,
        left - grow[Face.LEFT],
        right + grow[Face.RIGHT],
        -depth - grow[Face.REAR],
        grow[Face.FRONT],
    )


def _runs(charger: Unit, goals: list[Shape], reach: float, square_on: float) -> Iterator[_Run]:
    """A spread of the wheels that lead to a goal within reach, the ground aside."""
    corners = charger.block.points[:2]
    bearings = [
        swing(charger.pose.facing, bearing_to(c, p)) for c in corners for goal in goals for p in goal.points
    ]
    most = min(degrees(reach / charger.frontage), 120)
    low, high = max(min(bearings), -most), min(max(bearings), most)
    if low > high:
        return
    stride = (high - low) / _WHEELS_TRIED
    angles = [0, swing(charger.pose.facing, square_on), *(low + n * stride for n in range(_WHEELS_TRIED + 1))]
    runs = [run for angle in angles if abs(angle) <= most and (run := _run(charger, goals, angle, reach + 1))]
    if runs and (shortest := min(runs, key=lambda run: run.length)).length > reach - 0.5:
        # It is a near thing, so look more closely.
        nearby = (shortest.angle + n * stride / 6 for n in range(-5, 6) if n)
        runs += [run for angle in nearby if (run := _run(charger, goals, angle, reach + 1))]
    yield from (run for run in runs if run.length <= reach + TOUCH)


def _run(charger: Unit, goals: list[Shape], angle: float, reach: float) -> _Run | None:
    pose, wheel = wheeled(charger, charger.pose, angle), charger.frontage * radians(abs(angle))
    front, step, straight = _front_rank(charger, pose), heading(pose.facing), inf
    for goal in goals:
        if met := passage(front, step, min(reach - wheel, straight) + 2 * TOUCH, goal):
            if met[0] == 0 and overlaps(front, goal):
                return None
            straight = min(straight, met[0])
    return None if straight is inf else _Run(angle, straight, wheel + straight, pose.advanced(straight))


def _contact_on(charger: Unit, pose: Pose, goal: Shape, edge: Edge) -> Point | None:
    """Where the charger touches the goal, if that is on the proper face."""
    askew = abs(swing(pose.facing, edge.pose.facing + 180))
    if askew >= 89:
        return None
    point = nearest_points(_front_rank(charger, pose), goal)[2]
    return point if edge.distance(point) < 3 * TOUCH else None


def _files_in_contact(charger: Unit, pose: Pose, edge: Edge) -> int:
    width = cell_size(charger)[0]
    middle = pose.to_local(edge.pose.at)[0]
    files = (charger.tray[0] + (n + 0.5) * width for n in range(charger.files))
    return sum(abs(x - middle) <= edge.half_length + width / 2 + TOUCH for x in files)


def _aligned(
    position: Position, charger: Unit, target: Unit, pivot: Point, edge: Edge
) -> tuple[Unit, Unit] | None:
    """MOV-25: the charger swings flush if it can, and otherwise the target does."""
    angle = swing(charger.pose.facing, edge.pose.facing + 180)
    swung = replace(charger, pose=charger.pose.swung(pivot, angle))
    if has_room(position, swung):
        return swung, target
    if not position.is_engaged(target.id):
        target = replace(target, pose=target.pose.swung(pivot, -angle))
        position = position.with_units(charger, target)
        if has_room(position, charger) and has_room(position, target):
            return charger, target
    return None


def _front_rank(charger: Unit, pose: Pose) -> Shape:
    return box(pose, charger.tray[0], charger.tray[1], -0.5, 0)
