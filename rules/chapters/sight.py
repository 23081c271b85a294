"""Works out who can see whom (UNI-4, SHO-2 to SHO-4, SKI-5), and who has cover (SHO-9)."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from msgspec import Struct

from rules.geometry.points import Point, Pose, along, bearing_to
from rules.geometry.shapes import (
    TOUCH,
    Circle,
    Shape,
    bounds_of,
    chord,
    gap,
    hull,
    may_come_between,
    overlaps,
    within,
)
from rules.model.formations.ranks import in_front_rank
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import POSITION_FACTS, Position, between_units
from rules.model.terrain import Feature, Ground, Table, Terrain
from rules.model.units import Unit
from rules.names import Face, UnitId
from rules.utils.facts import cached_property

INTO_A_WOOD = 2  # SHO-3
_NARROW_GAP = 2  # CHA-2
# Ruling: this near to an obstacle is touching it. Nobody can drag a regiment to a hair's breadth.
AGAINST_OBSTACLE = 0.5

_MOST_SUSPECTS = 12
_HIDING = (Terrain.WOOD, Terrain.BUILDING)

_Place = tuple[Point, float, Model]  # one of the target's models, with its middle and its height
_Thing = Unit | Feature | tuple[Unit, Unit]  # the last is the gap between two machines


class _Screen(Struct, frozen=True):
    shape: Shape
    thing: _Thing

    @property
    def foot(self) -> Point:
        """Returns the spot whose height it has."""
        return self.thing.centre if isinstance(self.thing, Unit) else self.shape.centre


class Sight:
    """The lines of sight from one unit to another, with what stands between them found once."""

    def __init__(
        self,
        position: Position,
        viewer: Unit,
        target: Unit,
        only: Sequence[Model] = (),
        *,
        all_round: bool = False,
        through_troops: bool = False,
    ) -> None:
        self._table = position.table
        self._viewer, self._target = viewer, target
        self._only = only
        self._corners = target.outline.points
        self._on_a_slope = _is_by_a_hill(position.table, viewer)
        self._all_round = all_round or viewer.garrison
        self._position = position
        self._through_troops = through_troops
        self._facing_away = self._faces_away()

    def exists(self, models: Iterable[Model] | None = None) -> bool:
        return not self._facing_away and any(map(self._first_seen, models or self._viewer.living))

    def nearest(self, model: Model) -> tuple[float, Model] | None:
        """Returns the nearest of the target's models that this one sees, and its range."""
        if not (seen := self._first_seen(model)):
            return None
        return gap(_measured_from(self._viewer, model), _measured_from(self._target, seen)), seen

    def _faces_away(self) -> bool:
        """Returns whether the target is outside the arc of a block's whole front, so that no model need look."""
        viewer = self._viewer
        if not viewer.formation.rectangular or self._all_round or self._on_a_slope:
            return False
        left, right, _ = viewer.tray
        return _wholly_outside_arc(viewer.pose, 2 * max(-left, right), self._corners)

    def _first_seen(self, model: Model) -> Model | None:
        if not (pose := self._viewpoint(model)):
            return None
        eye = pose if self._all_round else pose.advanced(model.depth / 2)
        if not self._all_round and _wholly_outside_arc(eye, model.width, self._corners):
            return None
        spot = eye.at
        height = self._table.height_at(pose.at) if self._on_a_slope else 0
        if self._is_wholly_hidden(spot, max(height, self._target_height)):
            return None
        comrades = self._comrades_of(model)
        screens = self._screens_up_to(height) + comrades
        for centre, level, other in sorted(self._places, key=lambda place: dist(place[0], spot)):
            if self._target_height:
                screens = self._screens_up_to(max(height, level)) + comrades
            for point in self._points_on(other, centre):
                in_view = self._all_round or _in_arc(eye, model.width, point)
                if in_view and self._clear(spot, point, screens):
                    return other
        return None

    def _is_wholly_hidden(self, eye: Point, height: float) -> bool:
        """Returns whether one screen hides the whole target. Its shadow is convex, so it need only hide the corners.

        What has hidden others from this viewer is tried first, which often saves the survey.
        """
        suspects, corners = _known_screens(self._position).setdefault(self._viewer.id, []), self._corners

        def first_to_hide(things: list[_Screen]) -> _Screen | None:
            for whole in [each for each in things if chord(each.shape, eye, corners[0])]:
                if all(chord(whole.shape, eye, corner) for corner in corners[1:]):
                    for screen in self._screens_of(whole.thing):
                        is_wide = screen.shape is whole.shape or all(
                            chord(screen.shape, eye, c) for c in corners
                        )
                        if is_wide and self._reaches(screen, height):
                            return whole
            return None

        if first_to_hide(suspects):
            return True
        if (found := first_to_hide(self._between)) and len(suspects) < _MOST_SUSPECTS:
            suspects.append(found)
        return bool(found)

    def _viewpoint(self, model: Model) -> Pose | None:
        """Returns where a model looks from, unless its own unit is in its way."""
        viewer = self._viewer
        if viewer.garrison:
            return self._window(model)
        return viewer.pose_of(model) if may_look_out(self._table, viewer, model) else None

    def _screens_up_to(self, height: float) -> list[Shape]:
        return [screen.shape for screen in self._screens if not height or self._reaches(screen, height)]

    def _reaches(self, screen: _Screen, height: float) -> bool:
        """Returns whether a screen stands as high as this. A hill hides nothing from one who is on a hill."""
        if not height or (isinstance(screen.thing, Feature) and screen.thing.is_hill):
            return not height
        return self._table.height_at(screen.foot) >= height

    def _window(self, model: Model) -> Pose | None:
        """Returns where a garrison's model looks from (BLD-2).

        Each wall has room for one model an inch on each storey.
        """
        viewer, aim = self._viewer, self._target.centre
        storeys = max(f.storeys for f in self._table.features if f.shape.contains(viewer.centre))
        windows = [
            Pose(*along(start, bearing_to(start, end), n + 0.5), 0)
            for start, end in viewer.block.edges
            if Pose(*start, bearing_to(start, end)).to_local(aim)[0] > 0
            for n in range(int(dist(start, end) + TOUCH))
        ] * storeys
        place = viewer.models.index(model)
        return windows[place] if place < len(windows) else None

    def _points_on(self, model: Model, centre: Point) -> Iterator[Point]:
        yield centre
        yield from self._target.bases[model.id].points

    def _clear(self, eye: Point, point: Point, screens: list[Shape]) -> bool:
        for n, screen in enumerate(screens):
            if chord(screen, eye, point):
                screens[0], screens[n] = screen, screens[0]  # it is likely to hide the next point too
                return False
        for wood in self._woods:
            if stretch := chord(wood, eye, point):
                right_through = stretch[0] > 0 and stretch[1] < 1
                if right_through or (stretch[1] - stretch[0]) * dist(eye, point) > INTO_A_WOOD:
                    return False
        return True

    @cached_property
    def _places(self) -> list[_Place]:
        target = self._target
        uphill = _is_by_a_hill(self._table, target)
        return [
            (centre, self._table.height_at(centre) if uphill else 0, model)
            for centre, model in zip(target.centres, target.models, strict=True)
            if not self._only or model in self._only
        ]

    @cached_property
    def _target_height(self) -> float:
        return max(level for _, level, _ in self._places) if _is_by_a_hill(self._table, self._target) else 0

    @cached_property
    def _between(self) -> list[_Screen]:
        """Returns all that may stand in between, each thing as one rough screen."""
        return may_come_between(self._viewer.outline, self._target.outline, _all_that_hides(self._position))

    @cached_property
    def _screens(self) -> list[_Screen]:
        return [screen for whole in self._between for screen in self._screens_of(whole.thing)]

    @cached_property
    def _woods(self) -> list[Shape]:
        """Returns the woods that one of the two stands in."""
        features = (each.thing for each in self._between if isinstance(each.thing, Feature))
        return [each.shape for each in features if self._is_wood_entered(each) and not self._is_held(each)]

    def _screens_of(self, thing: _Thing) -> list[_Screen]:
        viewer, target = self._viewer, self._target
        if isinstance(thing, Feature):
            return (
                [] if self._is_held(thing) or self._is_wood_entered(thing) else [_Screen(thing.shape, thing)]
            )
        if isinstance(thing, Unit):
            if not self._is_screened_by(thing):
                return []
            if len(thing.footprint) > 1 and self._overlaps_either(thing.outline):
                return [_Screen(shape, thing) for shape in thing.footprint]
            return [_Screen(thing.outline, thing)]
        unit, mate = thing
        is_between = self._is_screened_by(unit) and mate.id not in (viewer.id, target.id)
        both = _closed_gap(self._position, unit, mate) if is_between else None
        return [_Screen(both, thing)] if both and not self._overlaps_either(both) else []

    def _is_held(self, feature: Feature) -> bool:
        return any(
            unit.garrison and feature.shape.contains(unit.centre) for unit in (self._viewer, self._target)
        )

    def _is_wood_entered(self, feature: Feature) -> bool:
        """Returns whether it is a wood that one of the two stands in, and so may be seen into (SHO-3)."""
        return feature.kind is Terrain.WOOD and self._overlaps_either(feature.shape)

    def _overlaps_either(self, shape: Shape) -> bool:
        return overlaps(shape, self._viewer.outline) or overlaps(shape, self._target.outline)

    def _is_screened_by(self, unit: Unit) -> bool:
        if unit.id in (self._viewer.id, self._target.id):
            return False
        return Trait.LARGE in unit.rules or not self._sees_over_troops

    @cached_property
    def _sees_over_troops(self) -> bool:
        rules = (self._viewer.rules, self._target.rules, *(model.part.rules for model in self._only))
        return self._through_troops or any(Trait.LARGE in each for each in rules)

    def _comrades_of(self, model: Model) -> list[Shape]:
        viewer = self._viewer
        if not viewer.loose:
            return []
        others = (m for m in viewer.models if m.id != model.id and not (m.team and m.team == model.team))
        return [viewer.bases[other.id] for other in others]


@between_units
def sees(position: Position, viewer: Unit, target: Unit) -> bool:
    return Sight(position, viewer, target).exists()


def may_look_out(table: Table, viewer: Unit, model: Model) -> bool:
    """Returns whether a model is not behind a rank of its own unit, or stands higher than that."""
    if not viewer.formation.rectangular or in_front_rank(model) or model.aboard:
        return True
    if not _is_by_a_hill(table, viewer):
        return False
    pose = viewer.pose_of(model)
    return table.height_at(pose.at) > table.height_at(pose.to_table(0, model.depth)) + TOUCH


def _is_by_a_hill(table: Table, unit: Unit) -> bool:
    return any(hill.shape.near(unit.outline, 0) for hill in table.hills)


@POSITION_FACTS.function("table", "units")
def _all_that_hides(position: Position) -> list[tuple[Circle, _Screen]]:
    """Returns each thing that can block sight, with a shape that holds it."""
    screens = [_Screen(unit.outline, unit) for unit in position.on_table if unit.is_obstacle]
    screens += [_Screen(feature.shape, feature) for feature in position.table.features if _hides(feature)]
    screens += [
        _Screen(bounds_of((*unit.outline.points, *mate.outline.points)), (unit, mate))
        for unit in position.on_table
        if unit.battery
        for mate in position.battery_mates(unit)
        if mate.id > unit.id and unit.outline.near(mate.outline, _NARROW_GAP + TOUCH)
    ]
    return [(screen.shape.circle, screen) for screen in screens]


@POSITION_FACTS.function("table", "units")
def _known_screens(position: Position) -> dict[UnitId, list[_Screen]]:
    """Returns what has so far hidden a whole unit from each viewer. It changes only the order of the search."""
    return {}


@between_units
def _closed_gap(position: Position, unit: Unit, mate: Unit) -> Shape | None:
    """Returns the outline of two machines of a squadron or battery, if nobody can see between them (CHA-2)."""
    return hull((*unit.outline.points, *mate.outline.points)) if unit.is_within(_NARROW_GAP, mate) else None


def _measured_from(unit: Unit, model: Model) -> Shape:
    return unit.block if unit.garrison else unit.base_of(model)


def _hides(feature: Feature) -> bool:
    return feature.kind in _HIDING or feature.is_hill


def _in_arc(eye: Pose, width: float, point: Point) -> bool:
    right, ahead = eye.to_local(point)
    return ahead >= -TOUCH and abs(right) <= width / 2 + ahead + TOUCH


def _wholly_outside_arc(eye: Pose, width: float, corners: Sequence[Point]) -> bool:
    behind = to_the_right = to_the_left = True
    for corner in corners:
        right, ahead = eye.to_local(corner)
        behind = behind and ahead < -TOUCH
        to_the_right = to_the_right and right > width / 2 + ahead + TOUCH
        to_the_left = to_the_left and -right > width / 2 + ahead + TOUCH
        if not (behind or to_the_right or to_the_left):
            return False
    return True


def sees_structure(position: Position, unit: Unit, feature: Feature) -> bool:
    """Returns whether a unit sees, from its middle and in any direction, the middle or a corner of a building or
    wall.
    """
    on_high = position.table.height_at(unit.centre) > 0
    troops = (other for other in position.on_table if other.is_obstacle and not other.garrison)
    screens = [other.outline for other in troops if other.id != unit.id]
    screens += [other.shape for other in position.table.features if _hides(other) and other != feature]
    points = (feature.shape.centre, *feature.shape.points)
    return on_high or any(
        not any(chord(screen, unit.centre, point) for screen in screens) for point in points
    )


def zone_of(unit: Unit, point: Point) -> Face:
    """Returns which of a unit's four zones a point is in (UNI-5)."""
    left, right, depth = unit.tray
    x, y = unit.pose.to_local(point)
    beyond = {Face.FRONT: y, Face.REAR: -depth - y, Face.RIGHT: x - right, Face.LEFT: left - x}
    return max(beyond, key=beyond.__getitem__)


def cover_of(position: Position, target: Unit, seen_from: Point) -> Feature | None:
    """Returns the best cover that a unit has against someone at this point (SHO-9)."""
    covers = [
        f for f in position.table.features if f.cover and f.shape.near(target.outline, AGAINST_OBSTACLE)
    ]
    if not covers:
        return None
    bases = sorted(target.bases.values(), key=lambda base: dist(base.centre, seen_from))

    def shelters(feature: Feature) -> bool:
        if target.garrison or feature.ground not in (Ground.OBSTACLE, Ground.IMPASSABLE):
            return 2 * sum(feature.shape.contains(base.centre) for base in bases) >= len(bases)
        nearest = bases[: target.files]
        behind = [b for b in nearest if within(b, feature.shape, AGAINST_OBSTACLE)]
        return 2 * sum(bool(chord(feature.shape, seen_from, base.centre)) for base in behind) >= len(nearest)

    return max(filter(shelters, covers), key=lambda feature: feature.cover, default=None)
