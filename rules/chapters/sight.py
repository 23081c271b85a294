"""Works out who can see whom (UNI-4, SHO-2 to SHO-4, SKI-5), and who has cover (SHO-9)."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from rules.chapters.screens import Screens, hides
from rules.geometry.points import Point, Pose, along, bearing_to
from rules.geometry.shapes import (
    TOUCH,
    Shape,
    chord,
    gap,
    within,
)
from rules.model.formations.ranks import in_front_rank
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position, between_units
from rules.model.terrain import Feature, Ground, Table
from rules.model.units import Unit
from rules.names import Face
from rules.utils.facts import cached_property

INTO_A_WOOD = 2  # SHO-3
# Ruling: this near to an obstacle is touching it. Nobody can drag a regiment to a hair's breadth.
AGAINST_OBSTACLE = 0.5

_Place = tuple[Point, float, Model]  # one of the target's models, with its middle and its height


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
        if self._screens.hide_all(spot, max(height, self._target_height)):
            return None
        comrades = self._comrades_of(model)
        screens = self._screens.up_to(height) + comrades
        for centre, level, other in sorted(self._places, key=lambda place: dist(place[0], spot)):
            if self._target_height:
                screens = self._screens.up_to(max(height, level)) + comrades
            for point in self._points_on(other, centre):
                in_view = self._all_round or _in_arc(eye, model.width, point)
                if in_view and self._clear(spot, point, screens):
                    return other
        return None

    def _viewpoint(self, model: Model) -> Pose | None:
        """Returns where a model looks from, unless its own unit is in its way."""
        viewer = self._viewer
        if viewer.garrison:
            return self._window(model)
        return viewer.pose_of(model) if may_look_out(self._table, viewer, model) else None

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
        for wood in self._screens.woods:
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
    def _screens(self) -> Screens:
        """Returns what stands in between. It waits until someone has the target in his arc, since often nobody has."""
        rules = (self._viewer.rules, self._target.rules, *(model.part.rules for model in self._only))
        through_troops = self._through_troops or any(Trait.LARGE in each for each in rules)
        return Screens(self._position, self._viewer, self._target, through_troops=through_troops)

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


def _measured_from(unit: Unit, model: Model) -> Shape:
    return unit.block if unit.garrison else unit.base_of(model)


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
    screens += [other.shape for other in position.table.features if hides(other) and other != feature]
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
