"""Putting a unit into contact with no regard for how it gets there, as magic and a dive both do."""

from msgspec.structs import replace

from rules.formation import faced
from rules.geometry.points import Pose
from rules.movement.lining_up import edges_toward, face_of, line_up
from rules.names import Face
from rules.position import Position
from rules.surroundings import has_room
from rules.units import Unit, Whereabouts


def put_against(position: Position, unit: Unit, target: Unit, face: Face) -> Unit | None:
    beyond = face_of(target, face).pose.advanced(20).at
    edges = edges_toward(target, beyond) if target.loose else [face_of(target, face)]
    edge = min(edges, key=lambda edge: edge.distance(beyond)).pose
    facing = (edge.facing + 180) % 360
    after = replace(faced(unit, facing), pose=Pose(*edge.at, facing), whereabouts=Whereabouts.TABLE)
    if has_room(position, after) and after.touches(target):
        return after
    if unit.ranked:
        return None
    # The middle of the face is taken, so look along it, from somewhere that touches nobody.
    after, placed = line_up(position, replace(after, pose=Pose(-50, -50, 0)), edges, None, around=edge.at)
    return after if len(placed) == len(unit.stands) else None
