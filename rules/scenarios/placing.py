"""Where units may be deployed (BAT-7), and where the referee puts them when it is asked to."""

from collections.abc import Iterator
from itertools import islice, product
from math import dist, inf

from msgspec.structs import replace

from rules.geometry.points import Point, Pose
from rules.geometry.shapes import Shape, box, overlaps
from rules.movement.going import ground_under
from rules.movement.roaming import TETHER
from rules.names import Side
from rules.position import Position
from rules.shooting.methods import weapon_of
from rules.surroundings import Surroundings
from rules.terrain import Ground, Table
from rules.units import Category, Unit, Whereabouts

_FROM_CENTRE_LINE = 12
_ELBOW_ROOM = (1.2, 0.05)  # between friends: enough to wheel in, or failing that, any at all
_TEAM_ROOM = 0.8  # round a team, so that it is plain whose it is
_SPOTS_WEIGHED = 14
_LANE = 14  # how far ahead it cares what lies


def zone(table: Table, side: Side) -> Shape:
    margin = 12 if table.width > 48 else 6
    edge = Pose(table.width / 2, 0 if side is Side.SOUTH else table.depth, side.forward)
    return box(
        edge, margin - table.width / 2, table.width / 2 - margin, 0, table.depth / 2 - _FROM_CENTRE_LINE
    )


def standing(unit: Unit, at: Point, facing: float) -> Unit:
    return replace(unit, whereabouts=Whereabouts.TABLE, pose=Pose(*at, facing % 360))


def way_into(area: Shape, unit: Unit) -> Point:
    """The least shift, east and north, that brings a unit wholly inside a zone."""
    shape = unit.outline
    east = max(area.west - shape.west, 0) + min(area.east - shape.east, 0)
    north = max(area.south - shape.south, 0) + min(area.north - shape.north, 0)
    return east, north


def is_inside(area: Shape, unit: Unit) -> bool:
    return all(area.contains(point, 0.01) for point in unit.outline.points)


def best_place(position: Position, unit: Unit) -> Unit | None:
    """A sensible place in the battle line: foot in the centre, missiles beside them, horse and guns wide."""
    area = zone(position.table, unit.side)
    if (
        unit.attached_to
        and unit.category is not Category.CHARACTER
        and (team := beside_regiment(position, unit, area))
    ):
        return team
    spots = sorted(_spots(position, unit, area))
    around = Surroundings(position, standing(unit, area.centre, unit.side.forward))
    model = standing(unit, (0, 0), 0).outline
    for elbow_room in _ELBOW_ROOM:
        poses = ((cost, Pose(*at, unit.side.forward)) for cost, at in spots)
        free = (
            (cost, pose) for cost, pose in poses if _is_free(position, model, pose, area, around, elbow_room)
        )
        best: tuple[float, Pose] | None = None
        for cost, pose in islice(free, _SPOTS_WEIGHED):
            if best and cost >= best[0]:
                break
            if (cost := cost + _awkwardness(position, unit, pose)) < (best[0] if best else inf):
                best = cost, pose
        if best:
            return standing(unit, best[1].at, best[1].facing)
    return None


def beside_regiment(position: Position, team: Unit, area: Shape | None = None) -> Unit | None:
    """Level with its front rank if there is room, and otherwise as near as may be."""
    regiment = position.regiment_of(team)
    left, right, _ = regiment.tray
    around = Surroundings(position, standing(team, regiment.pose.at, regiment.pose.facing), TETHER * 2)
    for elbow_room, back, out in product((_TEAM_ROOM, 0), range(TETHER + 1), (1, 2, 3, 4)):
        for x in (right + out + team.frontage / 2, left - out - team.frontage / 2):
            placed = standing(team, regiment.pose.to_table(x, -back), regiment.pose.facing)
            if (area and not is_inside(area, placed)) or around.obstruction(placed.footprint):
                continue
            if not elbow_room or not any(placed.is_within(elbow_room, f) for f in position.friends_of(team)):
                return placed
    return None


def _spots(position: Position, unit: Unit, area: Shape) -> Iterator[tuple[float, Point]]:
    """Places for the middle of its front, each with how far it is from what the unit would like."""
    front = Pose(area.centre[0], area.north if unit.side is Side.SOUTH else area.south, unit.side.forward)
    half, depth = int((area.east - area.west) / 2), int(area.north - area.south)
    shoots, rides = weapon_of(unit), any(part.steed for part in unit.parts)
    wide = half * (0.8 if rides else 0.6 if unit.machine else 0.45 if shoots else 0)
    crests = [hill.crest or hill.shape.centre for hill in position.table.hills if unit.machine]
    for back in range(0, depth, 3):
        for across in range(-half, half + 1):
            at = front.to_table(across, -back)
            cost = abs(abs(across) - wide) + 4 * back
            for crest in crests:
                cost = min(cost, 2 * dist(at, crest) - 6) if dist(at, crest) < 4 else cost
            yield cost, at


def _is_free(
    position: Position, shape: Shape, pose: Pose, area: Shape, around: Surroundings, elbow_room: float
) -> bool:
    """`shape` is the unit's outline in its own frame."""
    ground = box(pose, shape.west, shape.east, shape.south, shape.north)
    if (
        ground.west < area.west
        or ground.east > area.east
        or ground.south < area.south - 0.01
        or ground.north > area.north + 0.01
    ):
        return False
    if around.obstruction(
        [box(pose, shape.west - elbow_room, shape.east + elbow_room, shape.south, shape.north)]
    ):
        return False
    return all(feature.ground is not Ground.OBSTACLE for feature in ground_under(position.table, ground))


def _awkwardness(position: Position, unit: Unit, pose: Pose) -> float:
    """For bad ground under or ahead of it, and for standing before or behind a friend."""
    left, right, depth = unit.tray
    lane, column = box(pose, left, right, -depth, _LANE), box(pose, left, right, -_LANE, _LANE)
    on_high = position.table.height_at(pose.to_table(0, -depth / 2)) > 0
    penalty = 0
    for feature in position.table.features:
        hinders = feature.ground is not Ground.OPEN or (weapon_of(unit) and not on_high)
        if hinders and overlaps(lane, feature.shape):
            penalty += 3 if feature.ground is Ground.OBSTACLE else 9
    in_line = (friend for friend in position.friends_of(unit) if overlaps(column, friend.outline))
    # A hill lets it see over troops below, but not over a gun on the same hill.
    return penalty + sum(30 if friend.machine and unit.machine else 0 if on_high else 6 for friend in in_line)
