"""Chooses where the referee puts units when it is asked to deploy them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import dist, inf

from msgspec.structs import replace

from rules.chapters.deployment.lanes import Lanes
from rules.chapters.deployment.packing import Packing, is_crowded, own_outline, taken_in_row
from rules.chapters.deployment.widths import other_widths
from rules.chapters.deployment.zones import Front, Zone
from rules.chapters.movement.free_moves import TETHER
from rules.chapters.movement.rates import wheels_only
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.terrain_effects import obstacles_under
from rules.chapters.shooting.methods import weapon_of
from rules.geometry.points import Point, Pose
from rules.geometry.shapes import TOUCH, Shape, bounds_in, bounds_of, box, overlaps
from rules.geometry.tolerances import CLEARANCE
from rules.model.position import Position
from rules.model.terrain import Ground, Table
from rules.model.units import Category, Unit, Whereabouts
from rules.utils.sorting import lazily_sorted

_ELBOW_ROOM = (1.2, 0.05)  # between friends: enough to wheel in, or failing that, any at all
_TEAM_ROOM = 0.8  # round a team, so that it is plain whose it is
_SPOTS_WEIGHED = 14
_BLOCKED = 10_000  # for a blocked lane: far more than all other costs together
_LANE = 14  # how far ahead it cares what lies
_ROUND_A_CENTRE = 6  # how wide it goes where there are several fronts, so that it still faces the enemy
_TO_A_HILL = 8  # how far a gun that leans one way will go aside for high ground
_CROWDING = 8  # for each friend that a front has already, where there are several
_BY_A_CREST, _ON_A_CREST = 4, 6  # how near to a crest a gun gains by it, and the most that it gains

_Spot = tuple[float, Point, float]  # how far it is from what the unit would like, the place, and the facing


def standing(unit: Unit, at: Point, facing: float) -> Unit:
    return unit.changed(whereabouts=Whereabouts.TABLE, pose=Pose(*at, facing % 360))


def follows(unit: Unit) -> bool:
    """Returns whether it is a team, or the like, that is placed with its regiment."""
    return bool(unit.attached_to) and unit.category is not Category.CHARACTER


def best_place(position: Position, unit: Unit, zone: Zone, lean: float | None = None) -> Unit | None:
    """Places a unit as it was mustered, or failing that in another number of files.

    A `lean` from -1 to 1 draws it to the left or the right of the line, in place of its usual post.
    """
    zone = replace(zone, shuns=tuple(s for s in zone.shuns if s.near(zone.area, zone.distance + 0.01)))
    if follows(unit) and (team := beside_regiment(position, unit, zone)):
        return team
    packing = Packing(position, unit, zone)
    if not zone.backs_to_edge and len(zone.fronts) == 1 and is_crowded(position, unit.side, zone):
        return next(
            filter(None, (_packed(position, each, zone, packing) for each in _widths(unit, zone))), None
        )
    for formed in _widths(unit, zone):
        # Packing is much the quicker way to learn that there is no room.
        may_fit = formed is unit or zone.backs_to_edge or _packed(position, formed, zone, packing)
        if may_fit and (placed := _in_line(position, formed, zone, lean)):
            return placed
        if may_fit and not zone.backs_to_edge and (placed := _packed(position, formed, zone, packing)):
            return placed
    return None


def _widths(unit: Unit, zone: Zone) -> Iterator[Unit]:
    yield unit
    yield from (unit.formation.arrange(unit, files) for files in other_widths(unit, zone))


def _packed(position: Position, unit: Unit, zone: Zone, packing: Packing) -> Unit | None:
    shape = own_outline(unit)
    for pose in packing.snug_poses(shape):
        placed = standing(unit, pose.at, pose.facing)
        if _is_free(position, shape, pose, zone, Surroundings(position, placed, 0), 0):
            return placed
    return None


def _in_line(position: Position, unit: Unit, zone: Zone, lean: float | None) -> Unit | None:
    """Returns a sensible place in the battle line: foot in the centre, missiles beside them, horse and guns wide."""
    shape = own_outline(unit)
    around = Surroundings(position, standing(unit, zone.area.centre, unit.side.forward))
    around = around.within(bounds_of(zone.area.points, max(_ELBOW_ROOM) + CLEARANCE))
    friends = position.friends_of(unit)
    lines = [_Line(position, unit, zone, front, lean) for front in zone.fronts]
    best, least = None, inf
    for elbow_room in _ELBOW_ROOM:
        to_weigh = inf if wheels_only(unit) else _SPOTS_WEIGHED
        for cost, at, facing in lazily_sorted(row for line in lines for row in line.rows(elbow_room)):
            if cost >= least or not to_weigh:
                break
            if not _is_free(position, shape, pose := Pose(*at, facing), zone, around, elbow_room):
                continue
            to_weigh -= 1
            if (whole_cost := cost + _penalty(position.table, unit, friends, pose)) < least:
                best, least = pose, whole_cost
        if best and least < _BLOCKED / 2:
            break
        least -= _BLOCKED / 2  # so that a tighter place is taken only for a clearer lane
    return standing(unit, best.at, best.facing) if best else None


def places_on_the_edge(position: Position, unit: Unit, zone: Zone) -> Iterator[Unit]:
    """Yields each place with its back to a zone's rear edge, however near that is to what the zone shuns."""
    front, shape = zone.fronts[0], own_outline(unit)
    around = Surroundings(position, standing(unit, zone.area.centre, front.pose.facing))
    for across in range(-int(front.half), int(front.half) + 1):
        placed = zone.backed(standing(unit, front.pose.to_table(across, 0), front.pose.facing))
        if _is_free(position, shape, placed.pose, replace(zone, shuns=()), around, 0):
            yield placed


def beside_regiment(position: Position, team: Unit, zone: Zone | None = None) -> Unit | None:
    """Places a team level with its regiment's front rank if there is room, and otherwise as near as may be."""
    regiment = position.regiment_of(team)
    left, right, _ = regiment.tray
    around = Surroundings(position, standing(team, regiment.pose.at, regiment.pose.facing), TETHER * 2)
    lanes, is_settled = Lanes(position, team, regiment.pose), not (zone and zone.backs_to_edge)
    first_base = bounds_in(team.pose, team.footprint[0])
    for elbow_room, back, out in product((_TEAM_ROOM, 0), range(TETHER + 1), (1, 2, 3, 4)):
        for x in (right + out + team.frontage / 2, left - out - team.frontage / 2):
            if elbow_room and lanes.blocked_in_row(-back, [x]):
                continue
            pose = regiment.pose.shifted(x, -back)
            if is_settled and around.obstruction([box(pose, *first_base)]):
                continue  # a quick first test
            placed = standing(team, pose.at, pose.facing)
            if zone and zone.backs_to_edge:
                placed = zone.backed(placed)
            if around.obstruction(placed.footprint):
                continue
            if zone and (not zone.holds(placed) or zone.is_too_near(placed.outline)):
                continue
            if not elbow_room or not any(placed.is_within(elbow_room, f) for f in position.friends_of(team)):
                return placed
    return None


class _Line:
    """The places along one front for the middle of a unit's front, and what each costs it."""

    def __init__(self, position: Position, unit: Unit, zone: Zone, front: Front, lean: float | None) -> None:
        self._front, self._shape = front, own_outline(unit)
        self._lanes = Lanes(position, unit, front.pose)
        half, has_others = int(front.half), len(zone.fronts) > 1
        shoots, rides = weapon_of(unit), wheels_only(unit) or any(part.steed for part in unit.parts)
        wide = half * (0.8 if rides else 0.6 if unit.machine else 0.45 if shoots else 0)
        wide = min(wide, _ROUND_A_CENTRE) if has_others else wide
        crests = [hill.summit for hill in position.table.hills if unit.machine]
        left, right = -wide, wide
        if lean is not None:
            left = right = lean * half * (0.9 if wide else 0.65)
            crests = [crest for crest in crests if abs(front.pose.to_local(crest)[0] - left) < _TO_A_HILL]
        self._crests = crests
        facing_so = [
            friend for friend in position.friends_of(unit) if friend.pose.facing == front.pose.facing
        ]
        self._taken = [bounds_in(front.pose, friend.outline) for friend in facing_so]
        for west, east, back, fore in (bounds_in(front.pose, shape) for shape in zone.shuns):
            self._taken.append((west, east, back - zone.distance, fore + zone.distance))
        self._crowding = _CROWDING * len(facing_so) * has_others
        self._asides = {n: min(abs(n - left), abs(n - right)) for n in range(-half, half + 1)}
        self._backs = (
            [front.depth + self._shape.south] if zone.backs_to_edge else range(0, int(front.depth), 3)
        )

    def rows(self, elbow_room: float) -> Iterator[tuple[float, Callable[[], Iterator[_Spot]]]]:
        """Yields rows of places, each after the least that a place in it can cost."""
        for back in self._backs:
            aheads = (self._front.pose.to_local(crest)[1] for crest in self._crests)
            has_crest = any(abs(ahead + back) < _BY_A_CREST + TOUCH for ahead in aheads)
            least = -_ON_A_CREST if has_crest else 4 * back + self._crowding
            yield least, partial(self._spots, back, elbow_room)

    def _spots(self, back: float, elbow_room: float) -> Iterator[_Spot]:
        """Yields a row's places, without those that are plainly taken."""
        pose = self._front.pose
        places = self._asides.keys() - taken_in_row(self._shape, self._taken, back, elbow_room)
        blocked = self._lanes.blocked_in_row(-back, places)
        for across in places:
            at, cost = pose.to_table(across, -back), self._asides[across] + 4 * back + self._crowding
            for crest in self._crests:
                cost = min(cost, 2 * dist(at, crest) - _ON_A_CREST) if dist(at, crest) < _BY_A_CREST else cost
            yield cost + _BLOCKED * blocked.get(across, 0), at, pose.facing


def _is_free(
    position: Position, shape: Shape, pose: Pose, zone: Zone, around: Surroundings, elbow_room: float
) -> bool:
    """Returns whether a place is free. `shape` is the unit's outline in its own frame."""
    ground, area = box(pose, shape.west, shape.east, shape.south, shape.north), zone.area
    outside = max(
        area.west - ground.west, ground.east - area.east, area.south - ground.south, ground.north - area.north
    )
    if outside > 0.01 or zone.is_too_near(ground) or obstacles_under(position.table, ground):
        return False
    with_room = box(pose, shape.west - elbow_room, shape.east + elbow_room, shape.south, shape.north)
    return not around.obstruction([with_room])


def _penalty(table: Table, unit: Unit, friends: list[Unit], pose: Pose) -> float:
    """Returns a place's penalty for bad ground under or ahead of it, and for standing before or behind a friend."""
    left, right, depth = unit.tray
    lane, column = box(pose, left, right, -depth, _LANE), box(pose, left, right, -_LANE, _LANE)
    on_high = table.height_at(pose.to_table(0, -depth / 2)) > 0
    penalty, needs_a_view = 0, weapon_of(unit) and not on_high
    for feature in table.features:
        if (needs_a_view or feature.ground is not Ground.OPEN) and overlaps(lane, feature.shape):
            penalty += 3 if feature.ground is Ground.OBSTACLE else 9
    in_line = [friend for friend in friends if overlaps(column, friend.outline)]
    # A hill lets it see over troops below, but not over a gun on the same hill.
    return penalty + sum(30 if _obstructs(unit, friend) else 0 if on_high else 6 for friend in in_line)


def _obstructs(one: Unit, other: Unit) -> bool:
    """Returns whether they are two guns in line, or one is in the path of something on wheels."""
    return bool((one.machine and other.machine) or wheels_only(one) or wheels_only(other))
