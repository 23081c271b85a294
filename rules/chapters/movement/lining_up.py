"""Puts models that move one by one into contact with an enemy (SKI-6 to SKI-8, CREW-8)."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import dist

from msgspec import Struct

from rules.chapters.movement.rates import flies
from rules.chapters.movement.surroundings import ANYWHERE, Surroundings
from rules.chapters.movement.terrain_effects import go, mobility_of
from rules.chapters.sight import zone_of
from rules.geometry.motion import approach
from rules.geometry.points import Point, Pose, bearing_to, heading
from rules.geometry.shapes import TOUCH, centred_box, chord, overlaps, touches
from rules.geometry.tolerances import CLEARANCE, HAIR
from rules.model.formations.layout import Stand, poses_on, stand_pose, stand_size, standing_at
from rules.model.position import Position
from rules.model.terrain import Terrain
from rules.model.units import Unit
from rules.names import Face, ModelId


class Edge(Struct, frozen=True):
    """A stretch that models can stand against. Its pose is at its middle, looking outward."""

    pose: Pose
    half_length: float

    def nearest(self, point: Point) -> float:
        """Returns how far along it, from the middle, a point is level with."""
        return max(-self.half_length, min(self.half_length, self.pose.to_local(point)[0]))

    def distance(self, point: Point) -> float:
        return dist(point, self.pose.to_table(self.nearest(point), 0))


def face_of(unit: Unit, face: Face, stand_off: float = 0) -> Edge:
    left, right, depth = unit.tray
    return _side_of(unit.pose.shifted((left + right) / 2, -depth / 2), unit.frontage, depth, face, stand_off)


def edges_toward(unit: Unit, point: Point) -> list[Edge]:
    """Returns where a unit can be met by someone coming from a point: one face of a block, or a side of each
    model.
    """
    if not unit.loose:
        return [face_of(unit, zone_of(unit, point))]
    edges = []
    for model in unit.models:
        pose = unit.pose_of(model)
        quarter = round((bearing_to(pose.at, point) - pose.facing) / 90) % 4
        edges.append(_side_of(pose, model.width, model.depth, list(Face)[quarter]))
    return edges


def fronts_of(unit: Unit) -> list[Edge]:
    if not unit.loose:
        return [face_of(unit, Face.FRONT)]
    return [_side_of(unit.pose_of(lead), lead.width, lead.depth, Face.FRONT) for lead, *_ in unit.stands]


def line_up(
    position: Position, unit: Unit, edges: Sequence[Edge], reach: float | None, *, around: Point | None = None
) -> tuple[Unit, list[Stand]]:
    """Stands as many as it can against these edges, the nearest first. Returns the unit, and who has moved.

    With no `reach` they are simply placed. They gather `around` a point if one is given.
    """
    surroundings = Surroundings(position, unit, reach or ANYWHERE, margin=0)
    taken = {model.id: unit.bases[model.id] for model in unit.standing}  # a rider has no ground of his own
    starts = {stand: stand_pose(unit, stand).at for stand in unit.stands if not stand[0].is_machine}

    def precedence(stand: Stand) -> tuple[bool, float]:
        """Returns the key that puts the nearest first, and a character with a machine after its crew."""
        return stand[0].is_hero and bool(unit.machine), min(edge.distance(starts[stand]) for edge in edges)

    waiting = sorted(_out_of_contact(unit, starts, surroundings), key=precedence)
    poses: dict[ModelId, Pose] = {}
    moved = []
    places_for = cache(lambda width, depth: _places(edges, around or starts[waiting[0]], width, depth))
    for stand in waiting:
        width, depth = stand_size(stand)
        start, own = starts[stand], {model.id for model in stand}
        for place in sorted(places_for(width, depth), key=lambda place: dist(place.at, around or start)):
            if reach is not None and dist(place.at, start) > reach + TOUCH:
                continue
            shape = centred_box(place, width, depth)
            crowded = any(overlaps(shape, base) for key, base in taken.items() if key not in own)
            if crowded or surroundings.obstruction([shape]):
                continue
            if reach is None or _can_walk(position, unit, stand, surroundings, place.at, reach):
                poses |= poses_on(stand, place)
                taken |= {model.id: centred_box(poses[model.id], *model.part.base) for model in stand}
                moved.append(stand)
                break
    return (standing_at(unit, poses) if poses else unit), moved


def _out_of_contact(unit: Unit, stands: Iterable[Stand], surroundings: Surroundings) -> list[Stand]:
    enemies = (solid for solid in surroundings.solids if solid.unit and solid.unit.side is not unit.side)
    ground = [shape for enemy in enemies for shape in enemy.shapes]
    return [
        stand
        for stand in stands
        if not any(touches(unit.bases[m.id], shape) for m in stand for shape in ground)
    ]


def close_behind(
    position: Position, unit: Unit, laggards: Sequence[Stand], toward: Point, reach: float
) -> Unit:
    """Moves those who found no place as far toward the fight as they can go, without touching the enemy."""
    surroundings = Surroundings(position, unit, reach, margin=CLEARANCE)
    taken = {model.id: unit.bases[model.id] for model in unit.standing}
    poses: dict[ModelId, Pose] = {}
    starts = {stand: stand_pose(unit, stand) for stand in laggards}
    for stand in sorted(starts, key=lambda stand: dist(starts[stand].at, toward)):
        start = starts[stand]
        course, shape = bearing_to(start.at, toward), centred_box(start, *stand_size(stand))
        step = heading(course)
        room, _ = surroundings.room(shape, step, min(reach, dist(start.at, toward)))
        own = {model.id for model in stand}
        for key, base in taken.items():
            if key not in own:
                room = approach(shape, step, room, base)
        room = go(position.table, shape, step, room, mobility_of(unit), reach, reach / 2).inches
        poses |= poses_on(stand, start.moved(course, room))
        taken |= {model.id: centred_box(poses[model.id], *model.part.base) for model in stand}
    return standing_at(unit, poses) if poses else unit


def _side_of(centre: Pose, width: float, depth: float, face: Face, stand_off: float = 0) -> Edge:
    across, out = (width, depth) if face in (Face.FRONT, Face.REAR) else (depth, width)
    outward = Pose(*centre.at, (centre.facing + face.outward) % 360)
    return Edge(outward.advanced(out / 2 + stand_off), across / 2)


def _places(edges: Sequence[Edge], anchor: Point, width: float, depth: float) -> list[Pose]:
    """Returns places side by side along each edge, one of them as near to the anchor as it can wholly be."""
    places = []
    for edge in edges:
        slack = max(edge.half_length - width / 2, 0)
        first = max(-slack, min(slack, edge.nearest(anchor)))
        most = int(2 * edge.half_length / width) + 1
        for along in (first + n * width for n in range(-most, most + 1)):
            if abs(along) <= edge.half_length + width / 2 + HAIR:
                places.append(Pose(*edge.pose.to_table(along, depth / 2), (edge.pose.facing + 180) % 360))
    return places


def _can_walk(
    position: Position, unit: Unit, stand: Stand, surroundings: Surroundings, to: Point, reach: float
) -> bool:
    start = stand_pose(unit, stand)
    if flies(unit):
        return not any(f.kind is Terrain.WOOD and f.shape.contains(to) for f in position.table.features)
    if any(chord(shape, start.at, to) for solid in surroundings.solids for shape in solid.shapes):
        return False
    base = centred_box(start, *stand_size(stand))
    step, length = heading(bearing_to(start.at, to)), dist(start.at, to)
    going = go(position.table, base, step, length, mobility_of(unit), reach + TOUCH, reach / 2)
    return going.inches >= length - TOUCH
