"""Works out which move a player means by sending a block to a spot, and what comes nearest if it cannot get there."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import atan2, degrees, dist, hypot, radians, sin

from rules.chapters.movement.block_move import OUT_OF_MOVE, BlockMove, Leg, LegKind
from rules.chapters.movement.route_search import RouteSearch
from rules.chapters.movement.routes import (
    OBLIQUE,
    Costed,
    Route,
    cheapest_first,
    opposite,
    reshapes,
    sharpest_wheel,
    tidied,
    turns_in,
)
from rules.chapters.shooting.methods import may_shoot
from rules.geometry.linkages import NEAR_ENOUGH
from rules.geometry.points import Point, Pose, swing
from rules.geometry.tolerances import HAIR, SLIGHT_ANGLE
from rules.orders import Move
from rules.utils.sorting import lazily_sorted

_ROUTES_TRIED = 4  # as far as they go, when none arrives
_ON_THE_SPOT = 0.25  # inches
_NEAR = 0.5  # inches
# These are in degrees.
_SIDELONG = 75  # a spot that needs a sharper wheel is beside or behind the block, and not ahead of it
_NEARLY_SQUARE = 10  # a change of facing that is this near a right angle is meant as a turn

_Ranked = tuple[float, int, int, Route]  # its price, and then the order of finding, which settles a tie


def intended_move(search: RouteSearch, order: Move) -> BlockMove | None:
    """Returns a move that does what the order means, if it finds one. It prefers one that keeps the unit's shot."""
    start, to, facing = search.unit.pose, order.to, order.facing
    if facing is None:
        return _keeping_its_shot(search, partial(_to_spot, search, to))
    exactly = partial(search.to_pose, Pose(*to, facing))
    if not order.stop_short or abs(swing(start.facing, facing)) < SLIGHT_ANGLE:
        return _keeping_its_shot(search, exactly, keep_shape=order.stop_short)
    roughly = partial(_facing_about, search, to, facing)
    if dist(start.at, to) < _ON_THE_SPOT:
        return _keeping_its_shot(search, roughly)
    move = _keeping_its_shot(search, exactly, keep_shape=True)
    if move and reshapes(move.legs):
        # Nobody wants his line made into a column for the sake of the last half inch.
        plainer = roughly(False)
        if plainer and not turns_in(plainer.legs) and dist(plainer.pose.at, to) < _NEAR:
            return plainer
    return move or _keeping_its_shot(search, roughly)


def _keeping_its_shot(
    search: RouteSearch, find: Callable[[bool], BlockMove | None], *, keep_shape: bool = False
) -> BlockMove | None:
    """Returns the move that is found if it may march; or one at a walk, if marching would cost it its shot.

    With `keep_shape`, as in a drag, the shot is not worth swapping the block's ranks and files for.
    """
    move = find(True)
    if move and move.spent > search.walk + HAIR and may_shoot(search.unit.having(moved=True)):
        walk = find(False)
        if walk and not (keep_shape and reshapes(walk.legs)):
            return walk
    return move


def _to_spot(search: RouteSearch, to: Point, may_march: bool) -> BlockMove | None:
    """Returns a move to a spot with no facing given.

    The block wheels toward a spot that is ahead of it, and goes round what is in its way. It steps sideways or back
    to any other, and keeps its facing, if its move allows that.
    """
    pose, routes = search.unit.pose, _routes_toward(search, to)
    if dist(pose.at, to) > search.budget(0, may_march) + NEAR_ENOUGH:
        return search.first_of(routes, may_march)
    if _is_ahead(search, to):
        move = search.first_of(routes, may_march)
        return move or search.first_of(
            search.detours(to, partial(search.router.toward, to), may_march), may_march
        )
    steps = search.short_routes(Pose(*to, pose.facing), may_march)
    gentle = (costed for costed in steps if sharpest_wheel(costed.route) < OBLIQUE)
    return search.first_of(gentle, may_march) or search.first_of(routes, may_march)


def _is_ahead(search: RouteSearch, to: Point) -> bool:
    return any(sharpest_wheel(costed.route) <= _SIDELONG for costed in search.router.toward(to))


def _routes_toward(search: RouteSearch, to: Point) -> list[Costed]:
    right, ahead = search.unit.pose.to_local(to)
    well_ahead = ahead > 2 * abs(right) + search.unit.frontage / 2  # so that no turn helps
    found = list(search.router.toward(to))
    for turn in () if well_ahead else search.router.turns:
        found += filter(_is_plain, search.router.toward(to, turn))
    return cheapest_first(found)


def _is_plain(costed: Costed) -> bool:
    return not turns_in(costed.route) or sharpest_wheel(costed.route) <= _SIDELONG


def _facing_about(search: RouteSearch, to: Point, facing: float, may_march: bool) -> BlockMove | None:
    """Returns a move to a spot and a change of facing there, which carries the block's front a little way off it."""
    way: list[Leg] = []
    if dist(search.unit.pose.at, to) >= _ON_THE_SPOT:
        if not (arrival := _to_spot(search, to, may_march)):
            return None
        way = list(arrival.legs)
    while way and way[-1].kind is LegKind.TURN:
        way.pop()
    pose, shape = search.router.end_of(tuple(way))
    angle = swing(pose.facing, facing)
    routes = [(*way, Leg(LegKind.WHEEL, angle))]
    if way and way[-1].kind is LegKind.AHEAD:  # the wheel itself covers the last of the way
        rest = way[-1].amount - shape.frontage / 2 * sin(radians(abs(angle)))
        routes = [(*way[:-1], Leg(LegKind.AHEAD, max(rest, 0)), Leg(LegKind.WHEEL, angle))]
    for turn in sorted(search.router.turns, key=lambda turn: abs(swing(turn.amount, angle))):
        if abs(angle) > OBLIQUE and abs(rest := swing(turn.amount, angle)) < 90:
            wheel = Leg(LegKind.WHEEL, rest if abs(rest) >= SLIGHT_ANGLE else 0)
            is_meant = abs(rest) <= _NEARLY_SQUARE
            routes.insert(0 if is_meant else len(routes), (*way, turn, wheel))
    return search.first_of((search.router.costed(tidied(route)) for route in routes), may_march)


class PlainRoutes:
    """The routes that a player would think of, whatever they cost, the cheapest first.

    The dearer kinds are worked out only if someone reads that far.
    """

    def __init__(self, search: RouteSearch, order: Move) -> None:
        found, facing = [], order.facing
        if facing is None:
            found = _routes_toward(search, order.to)
            facing = None if _is_ahead(search, order.to) else search.unit.pose.facing
        kinds = [] if facing is None else search.router.plain(Pose(*order.to, facing))
        self._kinds: list[tuple[float, Callable[[], Iterator[Costed]]]] = [
            (0.0, partial(iter, found)),
            *kinds,
        ]
        self._known: dict[int, list[_Ranked]] = {}

    def __iter__(self) -> Iterator[Route]:
        groups = ((least, partial(self._of_kind, kind)) for kind, (least, _) in enumerate(self._kinds))
        return (ranked[-1] for ranked in lazily_sorted(groups))

    @property
    def cheapest(self) -> Route:
        return next(iter(self))

    def without_turns(self) -> list[Route]:
        """Returns the cheapest that has no turn, if there is one. Only a kind whose bound is 0 can have such."""
        kinds = (kind for kind, (least, _) in enumerate(self._kinds) if not least)
        found = sorted(ranked for kind in kinds for ranked in self._of_kind(kind))
        return [route for *_, route in found if not turns_in(route)][:1]

    def _of_kind(self, kind: int) -> list[_Ranked]:
        if kind not in self._known:
            plain = filter(_is_plain, self._kinds[kind][1]())
            self._known[kind] = [(costed.price, kind, n, costed.route) for n, costed in enumerate(plain)]
        return self._known[kind]


def nearest_move(search: RouteSearch, order: Move, plain: PlainRoutes) -> tuple[Route, BlockMove]:
    """Returns the move that ends nearest to a spot that cannot be reached, with the route that it set out on."""
    unit, to, facing, routes = search.unit, order.to, order.facing, []
    for route in islice(plain, _ROUTES_TRIED):
        routes.append(route)
        if all(attempt.stop is OUT_OF_MOVE for attempt in search.attempts(route)):
            break  # and the other routes are longer still
    routes += plain.without_turns()
    near = dist(unit.pose.at, to) < search.budget(0, True) + unit.frontage
    if near or search.attempts(plain.cheapest)[0].stop is not OUT_OF_MOVE:
        routes += _rough_routes(search, to, facing)

    def miss(move: BlockMove) -> float:
        askew = 0 if facing is None else radians(abs(swing(move.pose.facing, facing)))
        # Nobody who points at a far spot wants a clever shuffle that gets an inch nearer to it.
        is_shuffle = turns_in(move.legs) and abs(swing(unit.pose.facing, move.pose.facing)) >= SLIGHT_ANGLE
        return dist(move.pose.at, to) + askew * unit.frontage / 2 + bool(is_shuffle)

    tried = ((route, attempt) for route in routes for attempt in search.attempts(route))
    return min(tried, key=lambda pair: miss(pair[1]))


def _rough_routes(search: RouteSearch, to: Point, facing: float | None) -> list[Route]:
    """Returns routes that only come near a spot: straight on, a wheel toward it, and a step sideways or back."""
    unit = search.unit
    right, ahead = unit.pose.to_local(to)
    straight = Leg(LegKind.AHEAD, max(ahead, 0))
    toward = degrees(atan2(right, straight.amount + unit.frontage))
    angle = toward if facing is None else swing(unit.pose.facing, facing)
    rest = max(hypot(right, ahead) - radians(abs(angle)) * unit.frontage / 2, 0) if ahead > 0 else 0
    routes: list[Route] = [(straight,), (Leg(LegKind.WHEEL, angle), Leg(LegKind.AHEAD, rest))]
    if search.router.turns and ahead < abs(right):
        turn = 180 if -ahead > abs(right) else 90 if right > 0 else -90
        out = Leg(LegKind.TURN, turn), Leg(LegKind.AHEAD, max(abs(right), -ahead))
        if len(gone := search.follow(out, False, search.walk - search.router.turn_cost).legs) == len(out):
            routes.append((*gone, opposite(out[0])))
    return routes
