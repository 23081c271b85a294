"""Finds how a charger gets to its target and lines itself up, without rolling (MOV-16, MOV-17, MOV-24, MOV-25)."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import degrees, dist, fsum, radians

from msgspec import Struct
from msgspec.structs import replace

from rules.chapters.movement.block_move import BlockMove, Leg, LegKind, wheeled
from rules.chapters.movement.landing import in_a_wood, put_against, room_for_crew
from rules.chapters.movement.lining_up import Edge, close_behind, edges_toward, face_of, fronts_of, line_up
from rules.chapters.movement.rates import charge_move, flies, movement_rate
from rules.chapters.movement.surroundings import ANYWHERE, Surroundings, has_room
from rules.chapters.movement.terrain_effects import mobility_of
from rules.chapters.sight import AGAINST_OBSTACLE, cover_of, zone_of
from rules.engine.paths import Path
from rules.geometry.motion import passage
from rules.geometry.points import Point, Pose, bearing_to, heading, swing
from rules.geometry.shapes import TOUCH, Shape, box, nearest_points, overlaps, within
from rules.geometry.tolerances import CLEARANCE
from rules.model.formations.ranks import cell_size, trimmed
from rules.model.position import Position, between_units
from rules.model.terrain import ROUGH, Ground
from rules.model.units import Unit
from rules.names import Face

_WHEELS_TRIED = 14
_WIDEST_WHEEL = 120  # degrees
_MOST_ASKEW = 89  # degrees from square, beyond which it has not struck that face at all
_HALVINGS = 5
_LONG_WHEEL = 0.5  # inches


class Arrival(Struct, frozen=True):
    charger: Unit
    target: Unit
    inches: float
    trail: tuple[Point, ...]
    path: Path


class _Run(Struct, frozen=True):
    """A wheel and then a straight, ending in contact."""

    angle: float
    straight: float
    length: float
    pose: Pose
    contact: Point

    @property
    def legs(self) -> tuple[Leg, Leg]:
        return Leg(LegKind.WHEEL, self.angle), Leg(LegKind.AHEAD, self.straight)


def faces_threatened(charger: Unit, target: Unit) -> list[Face]:
    """Returns the face in whose zone most of the chargers stand; several if it is even (MOV-17)."""
    if target.loose:
        return [Face.FRONT]
    zones = Counter(zone_of(target, charger.pose.to_table(model.x, model.y)) for model in charger.standing)
    return [face for face in Face if zones[face] == max(zones.values())]


def defends_obstacle(position: Position, target: Unit, charger: Unit, face: Face) -> bool:
    """Returns whether the target is behind an obstacle or in a building, for this charger (COM-8, BLD-3)."""
    if target.garrison:
        return True
    if flies(charger):
        return False  # FLY-2
    cover = cover_of(position, target, charger.centre)
    return bool(cover and cover.ground is Ground.OBSTACLE and (face is Face.FRONT or not target.formed))


@between_units
def find_charge(position: Position, charger: Unit, target: Unit, face: Face) -> Arrival | None:
    """Returns where a charge would end, or None if it is out of reach."""
    reach = charge_move(charger)
    if not charger.is_within(reach, target):
        return None
    if not charger.formed:
        return _charge_one_by_one(position, charger, target, face, reach)
    charger = trimmed(charger)
    if flies(charger):
        return _charge_through_the_air(position, charger, target, face, reach)
    if target.loose or target.fleeing:
        return _charge_to_touch(position, charger, target, reach)
    return _charge_at_face(position, charger, target, face, reach)


def _charge_at_face(
    position: Position, charger: Unit, target: Unit, face: Face, reach: float
) -> Arrival | None:
    """Finds the charge by the wheel that brings the most files to bear, and of those the shortest (MOV-24)."""
    # Ruling: chargers fight across a defended obstacle from on top of it, and pay nothing to get there.
    toll = 0 if defends_obstacle(position, target, charger, face) else reach / 2
    stand_off = room_for_crew(position, target, face)
    goal, edge = _grown(target, face, stand_off), face_of(target, face, stand_off)
    around = Surroundings(position, charger, reach, ignoring=[target.id], margin=0)
    crew_line = fsum(model.width for model in target.living) / 2 if stand_off else 0
    to_fight = replace(edge, half_length=max(edge.half_length, crew_line))
    choices = []
    ends = [edge.pose.to_table(side * edge.half_length, 0) for side in (-1, 1)]
    for run in _runs(charger, [ends], reach - stand_off, edge.pose.facing + 180):
        askew = swing(run.pose.facing, edge.pose.facing + 180)
        if abs(askew) < _MOST_ASKEW:
            files = _files_in_contact(charger, run.pose.swung(run.contact, askew), to_fight)
            choices.append((-files, round(run.length, 2), abs(run.angle), run))
    for *_, run in sorted(choices, key=lambda choice: choice[:3]):
        start = wheeled(charger, charger.pose, run.angle)
        if passage(_front_rank(charger, start), heading(start.facing), run.straight, goal):
            continue  # it would meet some other face first
        move = _followed(position, charger, around, run, reach - stand_off, toll)
        if move and (pair := _aligned(position, move.unit, target, run.contact, edge)):
            return _arrival(position, *pair, move, stand_off)
    return None


def _followed(
    position: Position, charger: Unit, around: Surroundings, run: _Run, reach: float, toll: float
) -> BlockMove | None:
    """Returns the move along a run, if nothing stops it."""

    def move_from(pose: Pose, spent: float) -> BlockMove:
        return BlockMove(position.table, charger.at(pose), around, mobility, reach + TOUCH - spent, toll)

    mobility, wheel = mobility_of(charger), run.length - run.straight
    # A long wheel is slow to follow, so the straight is tried first, as if the wheel were on open ground.
    if wheel > _LONG_WHEEL and not move_from(wheeled(charger, charger.pose, run.angle), wheel).completes(
        run.legs[1:]
    ):
        return None
    move = move_from(charger.pose, 0)
    return move if move.completes(run.legs) else None


def face_touched(charger: Unit, target: Unit) -> Face:
    """Returns the face in contact. On a corner, it is the one that the charger is more nearly square to."""
    if target.loose:
        return Face.FRONT
    if not charger.formed:
        # Skirmishers may spread far beyond the face that they touch, so only the nearest counts.
        nearest = min(charger.footprint, key=lambda base: dist(base.centre, target.centre))
        return zone_of(target, nearest.centre)
    point = nearest_points(charger.block, target.block)[2]
    touched = [face for face in Face if face_of(target, face).distance(point) < 5 * TOUCH] or list(Face)
    return min(
        touched, key=lambda face: abs(swing(charger.pose.facing, target.pose.facing + face.outward + 180))
    )


def swung_flush(position: Position, charger: Unit, target: Unit) -> tuple[Unit, Unit, Face]:
    """Aligns a unit with an enemy that it has run into (COM-32). If there is no room, they fight as they stand."""
    face = face_touched(charger, target)
    if not charger.formed:
        return *_closed_one_by_one(position, charger, target, face), face
    if target.loose:
        return charger, met_by(position, charger, target), face
    # It may have met a model that is lapping round, and so be short of the block.
    point = min(nearest_points(charger.block, shape) for shape in target.footprint)[2]
    charger, target = _aligned(position, charger, target, point, face_of(target, face)) or (charger, target)
    return *_leaving_room_for_crew(position.with_units(charger, target), charger, target, face), face


def _closed_one_by_one(position: Position, charger: Unit, target: Unit, face: Face) -> tuple[Unit, Unit]:
    """Lines up a lone model or skirmishers who have run into an enemy, as if they had charged from just short of it.

    Ruling: skirmishers within their Movement of the enemy reach it (SKI-6).
    """
    back = room_for_crew(position, target, face) + CLEARANCE
    short = charger.at(charger.pose.advanced(-back))
    reach = movement_rate(charger) + 2 * back
    arrival = _charge_one_by_one(position.with_units(short), short, target, face, reach)
    if arrival and has_room(position.with_units(arrival.target), arrival.charger):
        return arrival.charger, arrival.target
    return charger, met_by(position, charger, target)


def _leaving_room_for_crew(position: Position, charger: Unit, target: Unit, face: Face) -> tuple[Unit, Unit]:
    """Sets back a charger that has run right up to a machine, if its crew can then stand between (CREW-8)."""
    if room := room_for_crew(position, target, face):
        short = room - face_of(target, face).pose.to_local(charger.pose.at)[1]
        backed = charger.at(charger.pose.advanced(-short))
        if short > 0 and has_room(position, backed):
            crew = met_by(position, backed, target)
            if backed.touches(crew):
                return backed, crew
    return charger, met_by(position, charger, target)


def met_by(position: Position, charger: Unit, target: Unit) -> Unit:
    """Returns the target, once its crew (CREW-8) or its skirmishers (SKI-8) have lined up against the charger."""
    position = position.with_units(charger, target)
    if target.machine and target.living:
        target = line_up(position, target, fronts_of(charger), None, around=target.centre)[0]
        # ART-8: all of them fight, so any who find no place in front of the charger go round it.
        sides = [face_of(charger, face) for face in (Face.LEFT, Face.RIGHT) if not charger.loose]
        return line_up(position, target, sides, None, around=target.centre)[0] if sides else target
    if target.loose and charger.formed and not target.fleeing:
        return line_up(position, target, fronts_of(charger), movement_rate(target))[0]
    return target


def wheel_toward(charger: Unit, target: Unit) -> float:
    """Returns the wheel with which a charge would begin if it could go any distance."""
    if not target.models:
        return swing(charger.pose.facing, bearing_to(charger.pose.at, target.pose.at))
    runs = _runs(charger, [target.outline.points], ANYWHERE, charger.pose.facing)
    aim = swing(charger.pose.facing, bearing_to(charger.pose.at, target.centre))
    return min((run.angle for run in runs), key=abs, default=aim)


def _charge_to_touch(position: Position, charger: Unit, target: Unit, reach: float) -> Arrival | None:
    """Finds a charge that ends on touching any model, with no aligning (SKI-8, MOV-21)."""
    around = Surroundings(position, charger, reach, ignoring=_passed_by(position, target), margin=0)
    toll = 0 if not target.fleeing and defends_obstacle(position, target, charger, Face.FRONT) else reach / 2
    goals = [shape.points for shape in target.footprint if shape.near(charger.block, reach)]
    for run in sorted(_runs(charger, goals, reach, charger.pose.facing), key=lambda run: run.length):
        move = _followed(position, charger, around, run, reach, toll)
        if move and (target.fleeing or has_room(position, move.unit)):
            return _arrival(position, move.unit, target, move)
    return None


def _arrival(
    position: Position, charger: Unit, target: Unit, move: BlockMove, stand_off: float = 0
) -> Arrival:
    met = met_by(position, charger, target)
    return Arrival(charger, met, move.spent + stand_off, tuple(move.trail), move.path)


def _charge_through_the_air(
    position: Position, charger: Unit, target: Unit, face: Face, reach: float
) -> Arrival | None:
    """Finds the charge of a block of flyers, which needs no clear way, only room to land (FLY-2).

    Skirmishers have no front, so it lands on the nearest side of them that has room.
    """
    places = (put_against(position, charger, target, side) for side in (Face if target.loose else [face]))
    landings = [place for place in places if place and not in_a_wood(position, place)]
    if not landings:
        return None
    after = min(landings, key=lambda place: dist(charger.pose.at, place.pose.at))
    trail = charger.pose.at, after.pose.at
    if dist(*trail) > reach + TOUCH:
        return None
    path = Path.straight(charger, after.having(flew=True), dist(*trail))
    return Arrival(after, met_by(position, after, target), dist(*trail), trail, path)


def _passed_by(position: Position, target: Unit) -> list[str]:
    """Returns the units that do not block a charge: its target, and abandoned machines if the target is fleeing
    (CREW-10).
    """
    return [target.id, *(unit.id for unit in position.on_table if unit.abandoned and target.fleeing)]


def _charge_one_by_one(
    position: Position, charger: Unit, target: Unit, face: Face, reach: float
) -> Arrival | None:
    """Finds the charge of skirmishers or a lone character, whose models move separately (SKI-6, CHR-2)."""
    stand_off = room_for_crew(position, target, face)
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
    if charger.skirmishing and not (target.loose or target.fleeing or stand_off):
        # Those who find no room, and who began in another zone, go straight at the face before them.
        zones = dict.fromkeys(zone_of(target, centre) for centre in charger.centres)
        after, others = line_up(cleared, after, [face_of(target, zone) for zone in zones], reach)
        arrived += others
    there = {stand[0].id for stand in arrived}
    laggards = [stand for stand in after.stands if stand[0].id not in there]
    lead = arrived[0][0].id
    after = close_behind(position, after, laggards, after.bases[lead].centre, reach)
    trail = charger.bases[lead].centre, after.bases[lead].centre
    path = Path.straight(charger, after.having(flew=flies(charger)), dist(*trail))
    return Arrival(after, met_by(position, after, target), dist(*trail) + stand_off, trail, path)


def _grown(target: Unit, face: Face, by: float) -> Shape:
    """Returns the target's block, with one face pushed out by some inches."""
    left, right, depth = target.tray
    grow = {other: by if other is face else 0 for other in Face}
    return box(
        target.pose,
        left - grow[Face.LEFT],
        right + grow[Face.RIGHT],
        -depth - grow[Face.REAR],
        grow[Face.FRONT],
    )


def _runs(charger: Unit, goals: Sequence[Sequence[Point]], reach: float, square_on: float) -> list[_Run]:
    """Returns a spread of the wheels that lead within reach to one of these outlines, the ground aside."""
    corners = charger.block.points[:2]
    bearings = [swing(charger.pose.facing, bearing_to(c, p)) for c in corners for goal in goals for p in goal]
    most = min(degrees(reach / charger.frontage), _WIDEST_WHEEL)
    low, high = max(min(bearings, default=180), -most), min(max(bearings, default=-180), most)
    if low > high:
        return []
    stride = (high - low) / _WHEELS_TRIED
    angles = [0, swing(charger.pose.facing, square_on), *(low + n * stride for n in range(_WHEELS_TRIED + 1))]
    runs = [run for angle in angles if abs(angle) <= most and (run := _run(charger, goals, angle))]
    if not runs:
        return []
    shortest = min(runs, key=lambda run: run.length)
    if reach - 0.5 < shortest.length < reach + 1:
        # It is a near thing, so look more closely.
        nearby = (shortest.angle + n * stride / 6 for n in range(-5, 6) if n)
        runs += [run for angle in nearby if (run := _run(charger, goals, angle))]
    # The last wheel that is in reach may be the one that brings another file to bear.
    runs.sort(key=lambda run: run.angle)
    for pair in [pair for pair in pairwise(runs) if (pair[0].length <= reach) != (pair[1].length <= reach)]:
        near, far = sorted(pair, key=lambda run: run.length)
        for _ in range(_HALVINGS):
            if between := _run(charger, goals, (near.angle + far.angle) / 2):
                near, far = (between, far) if between.length <= reach else (near, between)
        runs.append(near)
    return [run for run in runs if run.length <= reach + TOUCH]


def _run(charger: Unit, goals: Sequence[Sequence[Point]], angle: float) -> _Run | None:
    """Returns the run that, after this wheel, ends at the first outline ahead of the charger's front."""
    pose, (left, right, _) = wheeled(charger, charger.pose, angle), charger.tray
    ahead: list[tuple[float, float]] = []
    for goal in goals:
        met, corners = [], [*map(pose.to_local, goal)]
        ax, ay = corners[-1]
        for bx, by in corners:
            if left <= bx <= right:
                met.append((by, bx))
            if (ax < left) != (bx < left):
                met.append((ay + (by - ay) * (left - ax) / (bx - ax), left))
            if (ax < right) != (bx < right):
                met.append((ay + (by - ay) * (right - ax) / (bx - ax), right))
            ax, ay = bx, by
        if met and max(met)[0] > -TOUCH:
            ahead.append(min(met))
    straight, across = min(ahead, default=(-1, 0))
    if straight < -TOUCH:
        return None
    straight = max(straight, 0)
    length = charger.frontage * radians(abs(angle)) + straight
    return _Run(angle, straight, length, pose.advanced(straight), pose.to_table(across, straight))


def _files_in_contact(charger: Unit, pose: Pose, edge: Edge) -> int:
    width = cell_size(charger)[0]
    middle = pose.to_local(edge.pose.at)[0]
    files = (charger.tray[0] + (n + 0.5) * width for n in range(charger.files))
    return sum(abs(x - middle) <= edge.half_length + width / 2 + TOUCH for x in files)


def _aligned(
    position: Position, charger: Unit, target: Unit, pivot: Point, edge: Edge
) -> tuple[Unit, Unit] | None:
    """Swings the charger flush, or the target if the charger has no room or would enter rough ground (MOV-25)."""
    angle = swing(charger.pose.facing, edge.pose.facing + 180)
    swung = charger.at(charger.pose.swung(pivot, angle))
    by_charger = (swung, target) if has_room(position, swung) else None
    if by_charger and not _enters_rough_ground(position, charger, swung, target):
        return by_charger
    # An abandoned machine does not count as engaged, but must not swing away from those who attack it.
    is_held = any(engagement.involves(target.id) for engagement in position.engagements)
    if not is_held and not target.garrison:
        target = target.at(target.pose.swung(pivot, -angle))
        position = position.with_units(charger, target)
        if has_room(position, charger) and has_room(position, target):
            return charger, target
    return by_charger


def _enters_rough_ground(position: Position, charger: Unit, swung: Unit, target: Unit) -> bool:
    """Returns whether lining up takes a charger into rough ground that neither it nor its target is at."""
    return any(
        overlaps(swung.block, feature.shape)
        and not overlaps(charger.block, feature.shape)
        and not within(target.block, feature.shape, AGAINST_OBSTACLE)
        for feature in position.table.features
        if feature.ground in ROUGH
    )


def _front_rank(charger: Unit, pose: Pose) -> Shape:
    return box(pose, charger.tray[0], charger.tray[1], -0.5, 0)
