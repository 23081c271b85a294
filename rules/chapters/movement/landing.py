"""Finds where a unit can be put down without crossing the ground, as by magic or flight."""

from msgspec.structs import replace

from rules.chapters.movement.lining_up import edges_toward, face_of, line_up
from rules.chapters.movement.surroundings import Surroundings, has_room
from rules.geometry.points import Pose
from rules.geometry.shapes import overlaps
from rules.geometry.tolerances import CLEARANCE
from rules.model.formations.layout import faced
from rules.model.position import Position
from rules.model.terrain import Terrain
from rules.model.units import Unit, Whereabouts
from rules.names import Face

SHORT_OF_PREY = 1  # FLY-7: where a diver waits while the tests are taken

_WELL_CLEAR = 20  # inches from a face, from where it is plain which models stand on it
_NOWHERE = Pose(-50, -50, 0)  # touches nobody


def room_for_crew(position: Position, target: Unit, face: Face) -> float:
    """Returns how far short of a machine its attackers stop, for the crew to stand between (CREW-8)."""
    if not target.machine or not target.living or position.is_engaged(target.id):
        return 0
    edge = face_of(target, face)
    sticking_out = max(edge.pose.to_local(point)[1] for point in target.outline.points)
    return max(sticking_out, min(model.depth for model in target.living))


def put_against(position: Position, unit: Unit, target: Unit, face: Face) -> Unit | None:
    """Returns the unit in the middle of a face, short of it by the room that a crew needs. None if it does not fit."""
    stand_off = room_for_crew(position, target, face)
    beyond = face_of(target, face).pose.advanced(_WELL_CLEAR).at
    edges = edges_toward(target, beyond) if target.loose else [face_of(target, face, stand_off)]
    edge = min(edges, key=lambda edge: edge.distance(beyond)).pose
    front = Pose(*edge.at, (edge.facing + 180) % 360)
    after = faced(unit, front.facing)
    if after.loose:  # a model goes in the middle, and not a gap
        front = front.shifted(-min(after.standing, key=lambda m: (-round(m.y, 1), abs(m.x))).x, 0)
    after = replace(after, pose=front, whereabouts=Whereabouts.TABLE)
    if has_room(position, after) and (stand_off or after.touches(target)):
        return after
    if unit.formed:
        return None
    # The middle of the face is taken, so look along it.
    after, placed = line_up(position, after.at(_NOWHERE), edges, None, around=edge.at)
    return after if len(placed) == len(unit.stands) else None


def in_a_wood(position: Position, unit: Unit) -> bool:
    woods = (feature.shape for feature in position.table.features if feature.kind is Terrain.WOOD)
    return any(overlaps(shape, wood) for wood in woods for shape in unit.footprint)


def bar_to_landing(position: Position, around: Surroundings, landed: Unit) -> str:
    """Returns why a flyer may not come down as it is placed, if there is a reason (FLY-1)."""
    if solid := around.obstruction(landed.footprint):
        return f"{solid} is in the way"
    return "a flyer cannot land in a wood" if in_a_wood(position, landed) else ""


def in_place_of_prey(position: Position, diver: Unit, prey: Unit) -> Unit:
    """Returns a diver on the ground that its target has left, if there is room (FLY-6).

    A crew leaves its machine standing, so the diver comes down beyond that (CREW-10).
    """
    ahead = SHORT_OF_PREY + diver.tray[2]
    if is_left := prey.on_table and prey.abandoned:
        ahead = max(diver.pose.to_local(point)[1] for point in prey.outline.points) + diver.tray[2]
    landed = diver.at(diver.pose.advanced(ahead + CLEARANCE * is_left))
    return diver if bar_to_landing(position, Surroundings(position, diver), landed) else landed
