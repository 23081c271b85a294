"""Keeps the ground clear ahead of units that shoot over it or roll across it, as the referee deploys an army."""

from collections.abc import Collection
from enum import IntEnum
from math import inf

from rules.chapters.deployment.lines_of_fire import AHEAD, needs_a_view
from rules.chapters.movement.rates import wheels_only
from rules.chapters.screens import hides
from rules.chapters.shooting.methods import needs_clear_line
from rules.geometry.points import Pose
from rules.geometry.shapes import Bounds, Shape, bounds_in, box
from rules.model.position import Position
from rules.model.terrain import Ground, Table
from rules.model.units import Unit, remembered, remembered_by_makeup


class Blocked(IntEnum):
    """Whose lane is blocked. The higher is the worse."""

    OWN = 1
    FRIENDS = 2


# Some places, the lane that is blocked there, and the two heights between which a unit may stand there all the same.
_Barred = tuple[Bounds, Blocked, float, float]


@remembered_by_makeup
def needs_a_lane(unit: Unit) -> bool:
    return needs_a_view(unit) or bool(wheels_only(unit))


class Lanes:
    """Tells whether a unit would have its own lane clear, and leave its friends' clear. It faces as `frame` does."""

    def __init__(self, position: Position, unit: Unit, frame: Pose) -> None:
        self._table, self._unit, self._frame = position.table, unit, frame
        left, right, depth = unit.tray
        friends = position.friends_of(unit)
        self._barred: list[_Barred] = []
        for friend in filter(needs_a_lane, friends):
            eye = _eye_height(position.table, friend, friend.pose) if _fires_over(friend) else 0
            places = self._meeting(_lane_of(friend), (left, right, -depth, 0))
            self._barred.append((places, Blocked.FRIENDS, -inf if eye else inf, eye))
        for shape, foot in self._obstacles(friends) if needs_a_lane(unit) else ():
            self._barred.append((self._meeting(shape, (left, right, 0, AHEAD)), Blocked.OWN, foot, inf))

    def blocked_in_row(self, ahead: float, places: Collection[float]) -> dict[float, Blocked]:
        """Returns those of a row's places for the middle of its front at which a lane would be blocked."""
        found: dict[float, Blocked] = {}
        for (left, right, back, front), whose, low, high in self._barred:
            for across in places if back < ahead < front else ():
                is_met = left < across < right and across not in found
                if is_met and (low == inf or not low < self._height_at(across, ahead) < high):
                    found[across] = whose
        return found

    def _height_at(self, across: float, ahead: float) -> float:
        return _eye_height(self._table, self._unit, self._frame.shifted(across, ahead))

    def _obstacles(self, friends: list[Unit]) -> list[tuple[Shape, float]]:
        """Returns what may block its lane, each with the height above which that is no matter (SHO-4)."""
        table, unit = self._table, self._unit
        over_friends = _fires_over(unit)
        found = [(each.outline, table.height_at(each.centre) if over_friends else inf) for each in friends]
        if wheels_only(unit):
            return found + [(f.shape, inf) for f in table.features if f.ground is not Ground.OPEN]
        screens = filter(hides, table.features)
        return found + [(f.shape, 0 if f.is_hill else table.height_at(f.shape.centre)) for f in screens]

    def _meeting(self, shape: Shape, own: Bounds) -> Bounds:
        """Returns the places at which a rectangle in the unit's own frame would meet a shape."""
        left, right, back, front = bounds_in(self._frame, shape)
        return left - own[1], right - own[0], back - own[3], front - own[2]


@remembered
def _lane_of(unit: Unit) -> Shape:
    return box(unit.pose, unit.tray[0], unit.tray[1], 0, AHEAD)


def _eye_height(table: Table, unit: Unit, pose: Pose) -> float:
    return table.height_at(pose.to_table(0, -unit.standing[0].depth / 2))


def _fires_over(unit: Unit) -> bool:
    """Returns whether it may shoot over friends who stand lower."""
    return needs_a_view(unit) and not needs_clear_line(unit)
