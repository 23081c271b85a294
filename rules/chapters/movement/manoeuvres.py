"""Plans the move of a formed unit: to a spot, or by one exact manoeuvre (MOV-1 to MOV-8, MOV-11)."""

from rules.chapters.movement.block_move import OUT_OF_MOVE, BlockMove, Leg, LegKind, Stop
from rules.chapters.movement.intended_moves import PlainRoutes, intended_move, nearest_move
from rules.chapters.movement.rates import flies, movement_rate, moves_left, why_not_march
from rules.chapters.movement.route_search import RouteSearch
from rules.chapters.movement.routes import Route, turns_in
from rules.engine.events import Drawing, Mark
from rules.engine.plans import Plan
from rules.geometry.tolerances import HAIR, NEGLIGIBLE, SLIGHT_ANGLE
from rules.hooks import actions
from rules.model.formations.ranks import trimmed
from rules.model.position import Position
from rules.model.units import Unit
from rules.orders import Move
from rules.refusal import Refusal
from rules.utils.grammar import inches

_FURTHEST_BACK_OFF = 12  # tries, when a block's rear does not fit where its front stopped


def plan_route(position: Position, unit: Unit, order: Move) -> Plan:
    """Plans a route that gets a block to a spot or, if the order allows, the one that ends nearest."""
    search = RouteSearch(position, trimmed(unit))
    if move := intended_move(search, order):
        return _plan(search.unit, move)
    plain = PlainRoutes(search, order)
    cheapest = plain.cheapest
    why = _why_short(search, cheapest, _furthest(search.attempts(cheapest)))
    if not order.stop_short:
        raise cannot(search.unit, why)
    route, move = nearest_move(search, order, plain)
    if why is OUT_OF_MOVE and turns_in(route) and search.router.turn_cost:
        why = Stop("MOV-8", f"it can go only {inches(search.walk)}, as it cannot both turn and march")
    return _as_far_as_fits(search, route, move, why)


def plan_leg(position: Position, unit: Unit, leg: Leg, *, stop_short: bool = False) -> Plan:
    search = RouteSearch(position, trimmed(unit))
    attempts = search.attempts((leg,))
    if not attempts[-1].stop:
        return _plan(search.unit, attempts[-1])
    if stop_short:
        return _as_far_as_fits(search, (leg,), _furthest(attempts), OUT_OF_MOVE)
    raise cannot(search.unit, _furthest(attempts).stop)


def _as_far_as_fits(search: RouteSearch, route: Route, best: BlockMove, why: Stop) -> Plan:
    """Plans a route that stopped short, drawn back until there is room for the whole block.

    `why` is the reason to give if the route was followed to its end, which is not where the block was sent.
    """
    stop = _why_short(search, route, best) if best.stop else why
    for tries in range(_FURTHEST_BACK_OFF):
        if not best.legs:
            break
        if best.fits():
            return _plan(search.unit, best, explained(search.unit, stop).reason)
        stop = best.stop or stop
        best = search.follow(route, best.marching, best.spent * (1 - 1 / (_FURTHEST_BACK_OFF - tries)))
    raise cannot(search.unit, stop)


def _why_short(search: RouteSearch, route: Route, move: BlockMove) -> Stop:
    """Returns why a move stopped. One that pays for turns cannot march, so what counts is the walk that it has left."""
    stop, cost = move.stop or OUT_OF_MOVE, search.router.costed(route).cost
    ran_out = stop is OUT_OF_MOVE or stop.rule == LegKind.TURN.value
    if ran_out and turns_in(route) and search.router.turn_cost and cost > search.walk:
        return Stop(
            "MOV-4", f"with turning, that takes {inches(cost)}, and it has {inches(search.walk)} left"
        )
    if (
        stop is OUT_OF_MOVE
        and search.march
        and not move.marching
        and not (turns_in(route) and search.router.turn_cost)
    ):
        return Stop("MOV-13", "the ground slows it, and there is no marching there")
    return stop


def cannot(unit: Unit, stop: Stop | None) -> Refusal:
    stop = explained(unit, stop or OUT_OF_MOVE)
    return Refusal(stop.rule, f"{unit.name} cannot make that move: {stop.reason}.")


def explained(unit: Unit, stop: Stop) -> Stop:
    """Returns a stop with its reason in full: running out of move says how much there was."""
    if stop is not OUT_OF_MOVE:
        return stop
    walk, march = moves_left(unit)
    if not walk and not movement_rate(unit) and (stuck := actions.MOVE.forbidden(unit)):
        return Stop(*stuck)
    if barred := why_not_march(unit):
        return Stop(barred[0], f"it can go only {inches(walk)}, and {barred[1]}")
    return Stop("MOV-7", f"it can go only {inches(march)}, even marching")


def _furthest(attempts: list[BlockMove]) -> BlockMove:
    return max(attempts, key=lambda block_move: block_move.spent)


def _plan(unit: Unit, block_move: BlockMove, warning: str = "") -> Plan:
    if not block_move.legs:
        raise Refusal("MOV-1", f"{unit.name_is} there already.")
    spent = unit.this_turn.spent + block_move.spent
    marched = spent > movement_rate(unit) + unit.this_turn.extra + HAIR
    moved = block_move.unit.having(
        spent=spent,
        moved=True,
        marched=marched,
        manoeuvred=unit.this_turn.manoeuvred or block_move.hampered,
        crossing=block_move.crossing,
    )
    legs = [
        leg
        for leg in block_move.legs
        if abs(leg.amount) >= (SLIGHT_ANGLE if leg.kind is LegKind.WHEEL else NEGLIGIBLE)
    ] or block_move.legs
    rule = "MOV-7" if marched else legs[0].kind.value
    text = f"{unit.name}: {', '.join(map(str, legs))}{', at the march' if marched else ''}."
    trail = Mark(Drawing.PATH, tuple((round(x, 2), round(y, 2)) for x, y in dict.fromkeys(block_move.trail)))
    warning = warning and f"It stops short: {warning}."
    path = block_move.path.to(moved)
    return Plan(rule, text, (moved,), (trail,), outlook=left_to_go(moved), warning=warning, path=path)


def left_to_go(unit: Unit) -> str:
    walk, march = moves_left(unit)
    if max(walk, march) < NEGLIGIBLE:
        return "No move left."
    if flies(unit):
        return f"{inches(walk)} of flight left."
    if walk < NEGLIGIBLE:
        return f"{inches(march)} left by marching."
    return f"{inches(walk)} left, or {inches(march)} by marching." if march else f"{inches(walk)} left."
