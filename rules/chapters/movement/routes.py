"""Works out routes of turns, wheels and advances that bring a block to a chosen pose, on an empty table.

A pose is three numbers, so three wheels or advances are enough to reach it, with turns before, between or after them.
"""

from cmath import rect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations_with_replacement, pairwise, product
from math import degrees, dist, fsum, inf, radians, tau
from typing import NamedTuple

from rules.chapters.movement.block_move import Leg, LegKind, turned
from rules.chapters.movement.rates import turn_cost, wheel_radius, why_not_turn
from rules.geometry.linkages import Joint, Motion, angle_between, lengths_to_circle, solutions
from rules.geometry.points import Point, Pose, swing
from rules.geometry.shapes import TOUCH
from rules.geometry.tolerances import ROUNDING
from rules.model.formations.layout import about_centre
from rules.model.units import Unit

Route = tuple[Leg, ...]

_TURNS = tuple(Leg(LegKind.TURN, angle) for angle in (180, 90, -90))
_HANDS = (0, 1, -1)  # ahead, a wheel to the right, and a wheel to the left
# Inches added in comparing routes, so that the plainest is chosen, and even free turns are not made needlessly.
_FUSS_OF_A_TURN = 1.0
_FUSS_OF_A_LEG = 0.02
_FUSS_OF_A_DEGREE = 0.04  # of wheeling, in a route that also turns
_FUSS_OF_RESHAPING = 8.0
_LEEWAY = 0.1  # inches: more than a route can save by ending only near enough to its goal

OBLIQUE = 45  # degrees: a smaller change of facing is never meant as a turn

# A wheel or advance whose amount is still to be found: how many fixed legs come before it, and its hand.
_Slot = tuple[int, int]


class Costed(NamedTuple):
    price: float  # its cost and its fuss, by which routes are compared
    cost: float  # inches of a move, on open ground
    route: Route


class _Stance(NamedTuple):
    """A block between two legs, in the complex numbers of `rules.geometry.linkages`."""

    front: complex
    ahead: complex
    shape: Unit  # which has the right ranks and files, wherever it stands

    @property
    def centre(self) -> complex:
        return self.front + self.ahead * _to_centre(self.shape)

    def joint(self, hand: int) -> Joint:
        if not hand:
            return Joint(False, self.ahead)
        return Joint(True, self.front + self.ahead * 1j * self.shape.tray[hand > 0])

    def motion_to(self, goal: Pose) -> Motion:
        rotation = rect(1, radians(goal.facing)) / self.ahead
        return Motion(rotation, _complex(goal.at) - rotation * self.front)


class Router:
    """The routes of one block."""

    def __init__(self, unit: Unit) -> None:
        self.turn_cost = turn_cost(unit)
        self.turns = () if why_not_turn(unit) else _TURNS
        self._unit = unit
        self._start = _Stance(_complex(unit.pose.at), rect(1, radians(unit.pose.facing)), unit)
        self._swapped: dict[int, Unit] = {}
        self.work = 0  # one for each linkage solved, and for each leg measured or placed

    def costed(self, route: Route) -> Costed:
        shape, cost, wheeling = self._unit, 0.0, 0.0
        self.work += len(route)
        for leg in route:
            if leg.kind is LegKind.TURN:
                shape, cost = self._shape_after(shape, leg.amount), cost + self.turn_cost
            elif leg.kind is LegKind.WHEEL:
                cost += radians(abs(leg.amount)) * wheel_radius(shape)
                wheeling += abs(leg.amount)
            else:
                cost += leg.amount
        fuss = len(route) * _FUSS_OF_A_LEG
        if turns := turns_in(route):
            fuss += (
                turns * _FUSS_OF_A_TURN + wheeling * _FUSS_OF_A_DEGREE + reshapes(route) * _FUSS_OF_RESHAPING
            )
        return Costed(cost + fuss, cost, route)

    def least_price(self, turns: int, goal: Pose) -> float:
        """Returns roughly the least that a route with this many turns is priced at."""
        return turns * (self.turn_cost + _FUSS_OF_A_TURN) + dist(self._unit.pose.at, goal.at)

    def end_of(self, route: Route) -> tuple[Pose, Unit]:
        """Returns where a route ends, and a block of the shape that it ends in."""
        front, ahead, shape = self._stances(route)[-1]
        return Pose(front.imag, front.real, degrees(angle_between(1, ahead)) % 360), shape

    def turned(self, unit: Unit, angle: float) -> Unit:
        """Returns the block after a turn, without laying its models out again."""
        return about_centre(self._shape_after(unit, angle), unit.centre, unit.pose.facing + angle)

    def toward(self, to: Point, *first: Leg) -> Iterator[Costed]:
        """Yields the routes to a spot that are a wheel and an advance, after any legs given, ending in any facing."""
        stance = self._stances(first)[-1]
        for hand in (1, -1):
            pivot = stance.joint(hand).vector
            arm, wanted = stance.front - pivot, _complex(to) - pivot
            for length in lengths_to_circle(arm, stance.ahead, abs(wanted))[:1]:
                angle = angle_between(arm + length * stance.ahead, wanted)
                if (wheel := _leg(hand, angle)) and (advance := _leg(0, length)):
                    yield self.costed(tidied((*first, wheel, advance)))

    def onward(self, goal: Pose, *first: Leg, last: Route = ()) -> Iterator[Costed]:
        """Yields the routes that have up to three wheels and advances between the legs given, whatever they cost."""
        return self._fitted((*first, *last), _slots_after(len(first)), goal)

    def plain(self, goal: Pose) -> Iterator[tuple[float, Callable[[], Iterator[Costed]]]]:
        """Yields the kinds of route that turn only to set off and to face the old way again.

        Each comes as the least that one can be priced at, and the function that works them out.
        """
        yield 0, partial(self.onward, goal)
        for turn in self.turns:
            for last in ((), (opposite(turn),)):
                turns = (turn, *last)
                least = len(turns) * (self.turn_cost + _FUSS_OF_A_TURN) + self._least_travel(turns, goal)
                yield least - _LEEWAY, partial(self.onward, goal, turn, last=last)

    def turning(self, turns: Route, goal: Pose, budget: float) -> Iterator[Costed]:
        """Yields every route within a budget that has these turns, and up to three other legs."""
        budget -= len(turns) * self.turn_cost
        if budget >= 0 and (not turns or self._least_travel(turns, goal) <= budget):
            yield from self._fitted(turns, _slots(len(turns), self._kept_apart(turns)), goal, budget)

    def refitted(self, route: Route, free: Sequence[int], goal: Pose) -> Iterator[Costed]:
        """Yields the route with the legs at these indices made longer or shorter, so that it ends at the goal."""
        stances = self._stances(route)
        joints = [stances[n].joint(_hand(route[n])) for n in free]
        for changes in solutions(joints, stances[-1].motion_to(goal)):
            legs = list(route)
            for n, change in zip(free, changes, strict=True):
                hand, amount = _hand(route[n]), route[n].amount
                if not (leg := _leg(hand, change + (radians(amount) if hand else amount))):
                    break
                legs[n] = leg
            else:
                yield self.costed(tidied(legs))

    def _fitted(
        self, fixed: Route, choices: Sequence[Sequence[_Slot]], goal: Pose, budget: float = inf
    ) -> Iterator[Costed]:
        """Yields the routes that reach the goal with further legs in each choice of slots among the fixed ones."""
        stances = self._stances(fixed)
        motion, radii = stances[-1].motion_to(goal), [wheel_radius(stance.shape) for stance in stances]
        joints = {(n, hand): stance.joint(hand) for n, stance in enumerate(stances) for hand in _HANDS}
        self.work += len(choices)
        for slots in choices:
            for amounts in solutions([joints[slot] for slot in slots], motion):
                cost = 0.0
                for (n, hand), amount in zip(slots, amounts, strict=True):
                    cost += (hand * amount) % tau * radii[n] if hand else amount
                    if cost > budget or (amount < 0 and not hand):
                        break
                else:
                    legs = list(fixed)
                    for (n, hand), amount in reversed(list(zip(slots, amounts, strict=True))):
                        legs[n:n] = filter(None, [_leg(hand, amount)])
                    yield self.costed(tidied(legs))

    def _kept_apart(self, turns: Route) -> tuple[int, ...]:
        """Returns the places between turns that need a leg, as the two would otherwise come to one turn or none."""
        files = [stance.shape.files for stance in self._stances(turns)]
        return tuple(
            n
            for n, (one, other) in enumerate(pairwise(turns), 1)
            if 180 in (one.amount, other.amount) or files[n - 1] == files[n + 1]
        )

    def _least_travel(self, turns: Route, goal: Pose) -> float:
        """Returns a lower bound on the cost of the wheels and advances that go with these turns."""
        stances = self._stances(turns)
        motion, centre = stances[-1].motion_to(goal), self._start.centre
        radius = min(wheel_radius(stance.shape) for stance in stances)
        return max(abs(angle_between(1, motion.rotation)) * radius, abs(motion.of(centre) - centre))

    def _stances(self, route: Sequence[Leg]) -> list[_Stance]:
        """Returns the block before each leg, and at the end."""
        stances = [self._start]
        self.work += len(route)
        for leg in route:
            front, ahead, shape = stance = stances[-1]
            if leg.kind is LegKind.AHEAD:
                front += ahead * leg.amount
            else:
                rotation = rect(1, radians(leg.amount))
                ahead *= rotation
                if leg.kind is LegKind.WHEEL:
                    pivot = stance.joint(_hand(leg)).vector
                    front = pivot + (front - pivot) * rotation
                else:
                    shape = self._shape_after(shape, leg.amount)
                    front = stance.centre - ahead * _to_centre(shape)
            stances.append(_Stance(front, ahead, shape))
        return stances

    def _shape_after(self, shape: Unit, turn: float) -> Unit:
        if turn == 180:
            return shape
        if shape.files not in self._swapped:
            self._swapped[shape.files] = turned(shape, turn)
        return self._swapped[shape.files]


def cheapest_first(routes: Iterable[Costed]) -> list[Costed]:
    return sorted(routes, key=lambda costed: costed.price)


def turns_in(route: Iterable[Leg]) -> int:
    return [leg.kind for leg in route].count(LegKind.TURN)


def quarter_turns_in(route: Iterable[Leg]) -> int:
    return sum(leg.kind is LegKind.TURN and leg.amount != 180 for leg in route)


def sharpest_wheel(route: Iterable[Leg]) -> float:
    return max((abs(leg.amount) for leg in route if leg.kind is LegKind.WHEEL), default=0)


def reshapes(route: Sequence[Leg]) -> bool:
    """Returns whether it leaves the block facing much the same way with its ranks and files swapped."""
    angle = fsum(leg.amount for leg in route if leg.kind is not LegKind.AHEAD)
    return quarter_turns_in(route) % 2 == 1 and abs(swing(0, angle)) < OBLIQUE


def opposite(turn: Leg) -> Leg:
    return turn if turn.amount == 180 else Leg(LegKind.TURN, -turn.amount)


def tidied(legs: Sequence[Leg]) -> Route:
    """Returns a route without its empty legs, and with each run of advances or of like wheels as one."""
    kept: list[Leg] = []
    for leg in legs:
        if abs(leg.amount) <= TOUCH / 2:
            continue
        if kept and leg.kind is kept[-1].kind is not LegKind.TURN and _hand(leg) == _hand(kept[-1]):
            leg = Leg(leg.kind, kept.pop().amount + leg.amount)
        kept.append(leg)
    return tuple(kept)


@cache
def _slots(turns: int, filled: tuple[int, ...] = ()) -> list[tuple[_Slot, ...]]:
    """Returns each way to put up to three legs among some turns, with a leg in each of the places to be `filled`.

    Three turns leave too many ways unless both places between them are filled, so only one leg is then a wheel.
    """
    found = (
        tuple(zip(places, hands, strict=True))
        for legs in range(4)
        for places in combinations_with_replacement(range(turns + 1), legs)
        if set(filled) <= set(places)
        for hands in product(_HANDS, repeat=legs)
        if (any(hands) or legs < 3) and (turns < 3 or len(filled) == 2 or sum(map(abs, hands)) < 2)
    )
    return [slots for slots in found if all(one != other for one, other in pairwise(slots))]


@cache
def _slots_after(legs: int) -> list[list[_Slot]]:
    """Returns each way to put up to three legs together, after so many others."""
    return [[(legs, hand) for _, hand in slots] for slots in _slots(0)]


def _leg(hand: int, amount: float) -> Leg | None:
    """Returns a wheel of some radians clockwise, the long way round if need be; or an advance, which cannot go back."""
    if hand:
        return Leg(LegKind.WHEEL, hand * degrees((hand * amount + ROUNDING) % tau - ROUNDING))
    return Leg(LegKind.AHEAD, amount) if amount > -ROUNDING else None


def _hand(leg: Leg) -> int:
    return 0 if leg.kind is LegKind.AHEAD else 1 if leg.amount > 0 else -1


def _complex(point: Point) -> complex:
    return complex(point[1], point[0])


def _to_centre(shape: Unit) -> complex:
    left, right, depth = shape.tray
    return complex(-depth / 2, (left + right) / 2)
