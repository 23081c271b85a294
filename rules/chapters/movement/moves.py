"""Runs the remaining moves (MOV-1), and plans each order to move, manoeuvre or join a unit."""

from contextlib import suppress
from math import dist

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.buildings.garrisons import plan_leaving_building
from rules.chapters.characters.joining import leaving, plan_joining
from rules.chapters.combat.stepping_up import may_step_up
from rules.chapters.monsters.flying import plan_flight, plan_landing
from rules.chapters.movement.block_move import Leg, LegKind
from rules.chapters.movement.free_moves import (
    TETHER,
    plan_one_model,
    plan_open_order,
    plan_roaming,
    plan_snake,
)
from rules.chapters.movement.manoeuvres import plan_leg, plan_route
from rules.chapters.movement.rates import check_free, flies, movement_rate, moves_left
from rules.chapters.movement.reforming import can_form_ranks
from rules.chapters.movement.travel import travel_as_planned, travel_in_line
from rules.engine.paths import MoveReason
from rules.engine.plans import Plan, Planner, plans
from rules.engine.questions import Orders
from rules.geometry.points import along, bearing_to
from rules.geometry.shapes import TOUCH
from rules.geometry.tolerances import NEGLIGIBLE
from rules.hooks.kinds import Machine, tether_rule
from rules.model.formations.layout import is_linked
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit, Whereabouts
from rules.names import UnitId
from rules.orders import (
    Advance,
    AdvanceLine,
    ChangeFormation,
    Demolish,
    Done,
    FlyHigh,
    Join,
    LeaveMachine,
    Move,
    Occupy,
    Reform,
    SpreadOut,
    StepUp,
    Turn,
    Use,
    Wheel,
    kinds_of,
)
from rules.refusal import Refusal

_ACCEPTED = kinds_of(
    Move,
    Advance,
    AdvanceLine,
    Wheel,
    Turn,
    ChangeFormation,
    Reform,
    SpreadOut,
    Join,
    LeaveMachine,
    StepUp,
    Occupy,
    Demolish,
    FlyHigh,
    Use,
    Done,
)


@step("movement.remaining_moves")
def remaining_moves(battle: Battle) -> None:
    position = battle.position
    if ready := [unit.id for unit in position.commanded if can_move(position, unit) or may_heal(unit)]:
        battle.then(order_a_move, *ready)
    else:
        _end_movement(battle)


@step("movement.order_a_move")
def order_a_move(battle: Battle, *ready: UnitId) -> None:
    position = battle.position
    question = Orders(
        side=position.active,
        kind="moves",
        rule="MOV-1",
        prompt="Move your troops.",
        about="move",
        units=ready,
        accepts=_ACCEPTED,
        finish="End movement",
    )
    order, plan = battle.take_order(question)
    if isinstance(order, Done):
        _end_movement(battle)
        return
    if isinstance(order, AdvanceLine):
        travel_in_line(battle, plan, order.units)
    elif isinstance(order, Demolish | LeaveMachine | Use):
        battle.carry_out(plan)
    else:
        lands = any(unit.id == plan.units[0].id for unit in position.aloft)
        travel_as_planned(battle, plan, MoveReason.LANDING if lands else MoveReason.MOVE)
    battle.then(remaining_moves)


def _end_movement(battle: Battle) -> None:
    position = battle.position
    for unit in position.troops(position.active):
        if plan := _closing_up(battle.position, battle.unit(unit.id)):
            travel_as_planned(battle, plan)


def may_heal(unit: Unit) -> bool:
    """Returns whether a character here is wounded (ITM-24, ITM-28).

    Asking only those with a potion would betray it.
    """
    return any(model.wounds for model in unit.characters)


def can_move(position: Position, unit: Unit) -> bool:
    if Trait.HELD in unit.rules:
        return False
    if position.is_engaged(unit.id):
        homes = dict.fromkeys((unit.id, *(model.home for model in unit.characters if not model.aboard)))
        return any(may_step_up(position, position.units[key]) for key in homes)
    if unit.this_turn.rallied:
        return can_form_ranks(unit)
    if unit.fleeing or unit.this_turn.halted:
        return False
    if unit.skirmishing and any(model.moved < movement_rate(unit) - NEGLIGIBLE for model in unit.models):
        return True
    return max(moves_left(unit)) >= NEGLIGIBLE


@plans(Move)
def plan_move(position: Position, unit: Unit, order: Move) -> Plan:
    return _plan_move(position, unit, order, plan_route)


def plan_move_ahead(position: Position, unit: Unit, inches: float) -> Plan:
    """Plans a move straight ahead, which goes round nothing, and stops short if it must."""
    ahead = unit.pose.advanced(inches)
    return _plan_move(position, unit, Move(unit.id, ahead.at, ahead.facing, stop_short=True), _straight_on)


def _straight_on(position: Position, unit: Unit, order: Move) -> Plan:
    return plan_leg(position, unit, Leg(LegKind.AHEAD, dist(unit.pose.at, order.to)), stop_short=True)


def _plan_move(position: Position, unit: Unit, order: Move, plan_block: Planner[Move]) -> Plan:
    if unit.whereabouts is Whereabouts.ALOFT:
        return plan_landing(position, unit, order)
    position, unit, host = leaving(position, unit)
    check_free(position, unit)
    if flies(unit) and not order.model and (flight := plan_flight(position, unit, order)):
        plan = flight
    elif unit.garrison:
        plan = plan_leaving_building(position, unit, bearing_to(unit.centre, order.to))
    elif order.model:
        plan = plan_one_model(position, unit, order)
    elif order.snake or (unit.formation.follows_leader and len(unit.models) > 1):
        plan = plan_snake(position, unit, order)
    elif unit.formed:
        plan = plan_block(position, unit, order)
    else:
        plan = plan_roaming(position, unit, order, through=[host.id] if host else [])
    if host:
        text = f"{unit.name} leaves {host.name}:{plan.text.removeprefix(f'{unit.name}:')}"
        plan = replace(plan, rule="CHR-5", text=text).leaving(host)
    for rule in Machine.of(unit):
        plan = rule.after_move(position, plan)
    return plan


@plans(Advance, Wheel, Turn)
def plan_manoeuvre(position: Position, unit: Unit, order: Advance | Wheel | Turn) -> Plan:
    if isinstance(order, Advance) and unit.on_table and (flies(unit) or not unit.formed):
        return plan_move(position, unit, Move(unit.id, unit.pose.advanced(order.inches).at, unit.pose.facing))
    check_free(position, unit)
    if not unit.formed:
        raise Refusal("MOV-3", f"{unit.name_is} not a formed unit: move it to a spot, facing any way.")
    if isinstance(order, Advance):
        return plan_leg(position, unit, Leg(LegKind.AHEAD, order.inches))
    kind = LegKind.WHEEL if isinstance(order, Wheel) else LegKind.TURN
    return plan_leg(position, unit, Leg(kind, order.degrees))


@plans(Join)
def plan_join(position: Position, unit: Unit, order: Join) -> Plan:
    target = position.named(order.target)
    for rule in Machine.of(unit):
        if plan := rule.plan_join(position, unit, target):
            return plan
    for rule in Machine.of(target):
        if plan := rule.plan_being_joined(position, target, unit):
            return plan
    return plan_joining(position, unit, target)


def _closing_up(position: Position, unit: Unit) -> Plan | None:
    """Plans the move of stragglers whom their player has left out of place, if they can make one (SKI-1)."""
    regiment = position.regiment_of(unit)
    with suppress(Refusal):
        check_free(position, unit)
        excess = 0 if regiment is unit else unit.distance_to(regiment) - TETHER
        if excess > TOUCH:
            to = along(unit.pose.at, bearing_to(unit.centre, regiment.centre), excess + 1)
            plan = plan_roaming(position, unit, Move(unit.id, to, unit.pose.facing, stop_short=True))
            return replace(plan, rule=tether_rule(unit), text=f"{unit.does('close')} up on {regiment.name}.")
        if unit.skirmishing and not is_linked(unit):
            plan = plan_open_order(position, unit, unit.files)
            return replace(plan, rule="SKI-1", text=f"{unit.name}: close up into one group.")
    return None
