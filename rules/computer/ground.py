"""What a unit stands to gain and lose by ending its move in a place."""

from collections.abc import Iterator
from math import dist, radians, sqrt

from rules.computer.matchups import clash
from rules.computer.missions import mission_of
from rules.computer.worth import worth
from rules.geometry.points import Pose, bearing_to, swing
from rules.geometry.shapes import Shape, gap
from rules.movement.rates import FLIGHT, pace
from rules.names import Face, Side
from rules.parts import Trait
from rules.position import Position
from rules.psychology.panic import NEAR_ROUT
from rules.scenarios.victory import tally
from rules.units import Unit

_ARC = 50  # degrees to each side, with a little for the unit's own width
_STILL_THERE = 0.45  # a target has its own turn in which to get away
_CLING = 1.2  # caution, with a lead
_LAST_STRAW = 1.2  # and more, when no turn is left in which to win back a loss
_CONTAGION = 0.08  # more for each friend that its rout might panic
_RECKLESS = 0.4  # caution, when the scenario is not won on points
_HE_CHOOSES = 0.7  # the enemy charges only when it suits him, so what we might win counts for less
_GETS_FREE = 0.25  # the chance that a unit now in combat can charge next turn


def turns_to_come(position: Position, side: Side) -> int:
    """A side's turns after the one that is being played."""
    return position.terms.turns - position.turn + (position.active is position.first is not side)


def lead_of(position: Position, side: Side) -> float:
    """In victory points. It is kept on the position, which never changes."""
    if "awards" not in vars(position):
        vars(position)["awards"] = tally(position)
    return sum(award.points * (1 if award.side is side else -1) for award in vars(position)["awards"])


def caution(position: Position, unit: Unit) -> float:
    """What a point lost is worth in points gained: more to one who leads, and less to one who must catch up."""
    mission = mission_of(position, unit)
    if mission.dash or mission.hunts:
        return _RECKLESS  # keeping safe will not win
    lead = lead_of(position, unit.side)
    cling = _CLING + _LAST_STRAW / (1 + turns_to_come(position, unit.side)) ** 2
    near = sum(dist(unit.centre, friend.centre) < NEAR_ROUT + 3 for friend in position.friends_of(unit))
    return (cling if lead > 0 else 1 / sqrt(cling) if lead else 1) * (1 + _CONTAGION * near)


def reach(unit: Unit) -> float:
    """Of its next charge."""
    return FLIGHT if Trait.FLIES in unit.rules else 2 * pace(unit)


class Prospects:
    """The charges that a unit may suffer and make in the next two turns."""

    def __init__(self, position: Position, unit: Unit, besides: Unit | None = None) -> None:
        self._position, self._unit = position, unit
        self._worth = worth(position, unit) * caution(position, unit)
        self._enemies = [
            (enemy, worth(position, enemy), position.is_engaged(enemy.id))
            for enemy in position.troops(unit.side.enemy)
            if enemy is not besides
            and dist(enemy.centre, unit.centre) < reach(unit) + max(reach(unit), reach(enemy)) + 8
        ]

    def at(self, pose: Pose) -> float:
        return self.hope(pose) - self.danger(pose)

    def hope(self, pose: Pose) -> float:
        """From the best charge that it could make."""
        unit, best = self._unit, 0.0
        for enemy, prize, engaged, away in self._near(pose, unit.side):
            if goes := _can_charge(unit, pose, enemy.outline, away):
                won, lost = clash(unit, enemy, _face_struck(Pose(*enemy.centre, enemy.pose.facing), pose))
                best = max(best, goes * (won * prize - lost * self._worth) * (1 if engaged else _STILL_THERE))
        return best

    def danger(self, pose: Pose) -> float:
        """From all that could charge it."""
        unit, block, total = self._unit, self._unit.block_at(pose), 0.0
        for enemy, prize, engaged, away in self._near(pose, unit.side.enemy):
            stuck = enemy.fleeing or enemy.machine or enemy.garrison
            if not stuck and (comes := _can_charge(enemy, enemy.pose, block, away)):
                lost, won = clash(enemy, unit, _face_struck(Pose(*block.centre, pose.facing), enemy.pose))
                loss = lost * self._worth - won * prize * _HE_CHOOSES
                total += comes * max(loss, 0) * (_GETS_FREE if engaged else 1)
        return min(total, self._worth)

    def _near(self, pose: Pose, charging: Side) -> Iterator[tuple[Unit, float, bool, float]]:
        """The enemies that a charge could join it with, and how far off each is."""
        block = self._unit.block_at(pose)
        for enemy, prize, engaged in self._enemies if turns_to_come(self._position, charging) else ():
            if block.near(enemy.outline, 0.4 + reach(enemy if enemy.side is charging else self._unit)):
                yield enemy, prize, engaged, gap(block, enemy.outline)


def _can_charge(charger: Unit, pose: Pose, target: Shape, away: float) -> float:
    """From 0 to 1, since the wheel is only estimated."""
    wheel = 0.0
    if charger.ranked:
        turns = [swing(pose.facing, bearing_to(pose.at, corner)) for corner in target.points]
        least = min(map(abs, turns))
        if (least > _ARC and away > 1.5) or least > 90:
            return 0
        wheel = 0 if min(turns) < 0 < max(turns) else radians(least) * charger.frontage / 2
    return min(max(reach(charger) + 0.4 - away - wheel, 0), 1)


def _face_struck(target: Pose, charger: Pose) -> Face:
    """Either flank will do."""
    return Face.FRONT if abs(swing(target.facing, bearing_to(target.at, charger.at))) < _ARC else Face.LEFT
