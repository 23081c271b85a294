"""Finds the troops and terrain that stand between two units, and may block their sight (SHO-2 to SHO-4, CHA-2)."""

from collections.abc import Sequence

from msgspec import Struct

from rules.geometry.points import Point
from rules.geometry.shapes import (
    TOUCH,
    Circle,
    Shape,
    bounds_of,
    chord,
    hide_together,
    hull,
    may_come_between,
    overlaps,
)
from rules.model.parts import Trait
from rules.model.position import POSITION_FACTS, Position, between_units
from rules.model.terrain import Feature, Terrain
from rules.model.units import Unit
from rules.names import UnitId
from rules.utils.facts import cached_property

_NARROW_GAP = 2  # CHA-2
_MOST_SUSPECTS = 12
_HIDING = (Terrain.WOOD, Terrain.BUILDING)

_Thing = Unit | Feature | tuple[Unit, Unit]  # the last is the gap between two machines


class _Screen(Struct, frozen=True):
    shape: Shape
    thing: _Thing


class Screens:
    """What stands between a viewer and its target. Nothing is worked out until it is needed."""

    def __init__(self, position: Position, viewer: Unit, target: Unit, *, through_troops: bool) -> None:
        self._position, self._through_troops = position, through_troops
        self._viewer, self._target = viewer, target
        self._by_height: dict[float, list[Shape]] = {}

    def up_to(self, height: float) -> list[Shape]:
        """Returns the shapes that block a line at this height."""
        if height not in self._by_height:
            self._by_height[height] = [each.shape for each in self._exact if self._reaches(each, height)]
        return self._by_height[height]

    @cached_property
    def woods(self) -> list[Shape]:
        """Returns the woods that one of the two stands in, which can be seen into a little way."""
        features = (each.thing for each in self._rough if isinstance(each.thing, Feature))
        return [each.shape for each in features if self._is_wood_entered(each) and not self._is_held(each)]

    def hide_all(self, eye: Point, height: float) -> bool:
        """Returns True only if the whole target is hidden from an eye, as a quick first test."""
        # Once the screens have all been found, a sweep of them is the quicker test.
        is_behind_one = not self._by_height and self._one_hides_all(eye, height)
        return is_behind_one or hide_together(self.up_to(height), eye, self._target.outline)

    def _one_hides_all(self, eye: Point, height: float) -> bool:
        """Returns whether a single screen hides the whole target.

        What has hidden others from this viewer is tried first, which often saves looking over the table.
        """
        suspects = _known_screens(self._position).setdefault(self._viewer.id, [])
        if self._first_to_hide(suspects, eye, height):
            return True
        if (found := self._first_to_hide(self._rough, eye, height)) and len(suspects) < _MOST_SUSPECTS:
            suspects.append(found)
        return bool(found)

    def _first_to_hide(self, rough: Sequence[_Screen], eye: Point, height: float) -> _Screen | None:
        corners = self._target.outline.points

        def is_wide_enough(screen: _Screen) -> bool:  # its shadow is convex, so only the corners matter
            return all(chord(screen.shape, eye, corner) for corner in corners)

        in_line = [each for each in rough if chord(each.shape, eye, corners[0])]
        for whole in filter(is_wide_enough, in_line):
            for part in self._screens_of(whole.thing):
                if (part.shape is whole.shape or is_wide_enough(part)) and self._reaches(part, height):
                    return whole
        return None

    @cached_property
    def _rough(self) -> list[_Screen]:
        """Returns each thing that may stand in between, with a shape that holds all of it."""
        return may_come_between(self._viewer.outline, self._target.outline, _all_that_hides(self._position))

    @cached_property
    def _exact(self) -> list[_Screen]:
        return [screen for whole in self._rough for screen in self._screens_of(whole.thing)]

    def _screens_of(self, thing: _Thing) -> list[_Screen]:
        if isinstance(thing, Feature):
            return (
                [] if self._is_held(thing) or self._is_wood_entered(thing) else [_Screen(thing.shape, thing)]
            )
        if isinstance(thing, Unit):
            if not self._is_screened_by(thing):
                return []
            ends = self._viewer, self._target
            is_mingled = len(thing.footprint) > 1 and any(
                _mingles(self._position, thing, end) for end in ends
            )
            return [_Screen(shape, thing) for shape in (thing.footprint if is_mingled else [thing.outline])]
        unit, mate = thing
        is_between = self._is_screened_by(unit) and mate.id not in (self._viewer.id, self._target.id)
        both = _closed_gap(self._position, unit, mate) if is_between else None
        return [_Screen(both, thing)] if both and not self._overlaps_either(both) else []

    def _reaches(self, screen: _Screen, height: float) -> bool:
        """Returns whether a screen stands as high as this. A hill counts as standing on the flat."""
        thing = screen.thing
        if not height or (isinstance(thing, Feature) and thing.is_hill):
            return not height
        foot = thing.centre if isinstance(thing, Unit) else screen.shape.centre
        return self._position.table.height_at(foot) >= height

    def _is_screened_by(self, unit: Unit) -> bool:
        if unit.id in (self._viewer.id, self._target.id):
            return False
        return not self._through_troops or Trait.LARGE in unit.rules

    def _is_held(self, feature: Feature) -> bool:
        return any(
            end.garrison and feature.shape.contains(end.centre) for end in (self._viewer, self._target)
        )

    def _is_wood_entered(self, feature: Feature) -> bool:
        return feature.kind is Terrain.WOOD and self._overlaps_either(feature.shape)

    def _overlaps_either(self, shape: Shape) -> bool:
        return overlaps(shape, self._viewer.outline) or overlaps(shape, self._target.outline)


def hides(feature: Feature) -> bool:
    return feature.kind in _HIDING or feature.is_hill


@POSITION_FACTS.function("table", "units")
def _all_that_hides(position: Position) -> list[tuple[Circle, _Screen]]:
    screens = [_Screen(unit.outline, unit) for unit in position.on_table if unit.is_obstacle]
    screens += [_Screen(feature.shape, feature) for feature in position.table.features if hides(feature)]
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


def _mingles(position: Position, unit: Unit, other: Unit) -> bool:
    return unit.outline.near(other.outline, 0) and _outlines_overlap(position, unit, other)


@between_units
def _outlines_overlap(position: Position, unit: Unit, other: Unit) -> bool:
    return overlaps(unit.outline, other.outline)


@between_units
def _closed_gap(position: Position, unit: Unit, mate: Unit) -> Shape | None:
    """Returns the outline of two machines of a squadron or battery, if nobody can see between them (CHA-2)."""
    return hull((*unit.outline.points, *mate.outline.points)) if unit.is_within(_NARROW_GAP, mate) else None
