"""Takes a side's declarations of charges, and checks each one (MOV-15, MOV-17, PSY-17)."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from rules import orders
from rules.battle import STEPS, Battle, step
from rules.chapters.characters.joining import leaving, stepping_out
from rules.chapters.monsters.diving import may_dive, plan_dive
from rules.chapters.movement.charge_paths import Arrival, faces_threatened, find_charge
from rules.chapters.movement.rates import charge_move, check_free, movement_rate_of
from rules.chapters.movement.travel import travel_as_planned
from rules.chapters.psychology.attitudes import is_frenzied
from rules.chapters.sight import sees, zone_of
from rules.dice import SeededDice
from rules.engine.claims import Claim, clause
from rules.engine.events import Drawing, Mark
from rules.engine.paths import MoveReason
from rules.engine.plans import Plan, plans
from rules.engine.questions import Choice, Option, Orders
from rules.hooks import actions
from rules.model.combats import Charge
from rules.model.formations.ranks import regrouped
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit, Whereabouts
from rules.names import Face, UnitId
from rules.refusal import Refusal
from rules.utils.grammar import inches

_CHARGED = ("SHO-1", "it charged this turn")


@step("movement.declare_charges")
def declare_charges(battle: Battle) -> None:
    position = battle.position
    if ready := [unit.id for unit in position.commanded if _has_a_charge(position, unit)]:
        battle.then(order_a_charge, *ready)
    else:
        _compel_charges(battle)


@step("movement.order_a_charge")
def order_a_charge(battle: Battle, *ready: UnitId) -> None:
    position = battle.position
    question = Orders(
        side=position.active,
        kind="charges",
        rule="MOV-15",
        prompt="Declare your charges.",
        about="declare charges",
        units=ready,
        accepts=orders.kinds_of(orders.Charge, orders.Done),
        finish="No more charges" if position.charges else "No charges",
    )
    order, plan = battle.take_order(question)
    if not isinstance(order, orders.Charge):
        _compel_charges(battle)
        return
    if position.units[order.unit].whereabouts is Whereabouts.ALOFT:
        travel_as_planned(battle, plan, MoveReason.LANDING)
    else:
        battle.position, _ = setting_off(position, position.units[order.unit])
        declare(battle, order.unit, order.target)
    battle.then(declare_charges)


def _compel_charges(battle: Battle) -> None:
    position = battle.position
    for unit in position.troops(position.active):
        if is_bound_to_charge(unit):
            battle.then(frenzied_charge, unit.id)
        for guest in unit.guests:
            if Trait.FRENZY in guest.part.rules:
                battle.then(frenzied_charge, guest.home)  # CHR-8


@step("movement.frenzied_charge")
def frenzied_charge(battle: Battle, unit_id: UnitId) -> None:
    """Declares the charge of a frenzied unit that has an enemy in reach (PSY-17)."""
    try:
        position, unit = setting_off(battle.position, battle.unit(unit_id))
    except Refusal:
        return
    if not (targets := compelling_targets(position, unit)):
        return
    target = battle.choose(
        Choice(
            side=unit.side,
            kind="frenzied-charge",
            rule="PSY-17",
            prompt=f"{unit.name_is} frenzied, and must charge.",
            about="choose a target for a frenzied charge",
            units=(unit_id, *(enemy.id for enemy in targets)),
            options=tuple(Option(enemy.id, f"Charge {enemy.name}") for enemy in targets),
        )
    )
    battle.position = position
    battle.log("PSY-17", f"{unit.name}: frenzied, with an enemy in reach.", unit_id)
    declare(battle, unit_id, target)


@step("movement.declare_dive")
def declare_dive(battle: Battle, unit_id: UnitId, target_id: UnitId) -> None:
    declare(battle, unit_id, target_id, diving=True)


def declare(
    battle: Battle,
    unit_id: UnitId,
    target_id: UnitId,
    *,
    redirected: bool = False,
    unseen: bool = False,
    diving: bool = False,
) -> None:
    battle.put(regrouped(battle.unit(target_id)))
    unit, target = battle.unit(unit_id), battle.unit(target_id)
    faces = (_faces_to_dive_on if diving else _faces_to_strike)(battle.position, unit, target)
    face = battle.pick("face", unit_id, faces)
    others = (charge for charge in battle.position.charges if charge.unit != unit_id)
    in_sight = tuple(enemy.id for enemy in targets_in_sight(battle.position, unit, charge_move(unit)))
    charge = Charge(unit_id, target_id, face, in_sight, redirected=redirected, unseen=unseen, diving=diving)
    battle.update(charges=(*others, charge))
    battle.change_turn(unit_id, charged=True, halted=("MOV-15", "it has charged"), silenced=_CHARGED)
    deed = "redirect the charge" if redirected else "declare a charge"
    battle.log(
        "MOV-22" if redirected else "MOV-15",
        f"{unit.name}: {deed} at {_struck(target, face)}.",
        unit_id,
        units=(unit_id, target_id),
        marks=(Mark(Drawing.CHARGE, (unit.pose.at, target.centre)),),
    )


def _faces_to_strike(position: Position, unit: Unit, target: Unit) -> Sequence[Face]:
    """Returns the faces between which a die decides. One with no way to it is passed over, if another has one."""
    if len(faces := faces_threatened(unit, target)) == 1:
        return faces
    return [face for face in faces if _arrival_in_turn(position, unit, target, face)] or faces


def _faces_to_dive_on(position: Position, unit: Unit, target: Unit) -> Sequence[Face]:
    """Returns the faces for a poised diver. A flock has chosen its face, however far it spreads to either side."""
    return _faces_to_strike(position, unit, target) if target.loose else [zone_of(target, unit.centre)]


def _arrival_in_turn(position: Position, unit: Unit, target: Unit, face: Face) -> Arrival | None:
    """Returns where a charge would end, once those declared before it have moved."""
    field = _after_earlier_charges(position.with_units(regrouped(target)), unit)
    is_there = all(field.units[each.id].on_table for each in (unit, target))
    return find_charge(field, unit, field.units[target.id], face) if is_there else None


def _struck(target: Unit, face: Face) -> str:
    return target.name if target.loose else f"{target.name} in the {face}"


@plans(orders.Charge)
def plan_charge(position: Position, unit: Unit, order: orders.Charge) -> Plan:
    target = position.named(order.target)
    if not target.is_obstacle:
        raise Refusal("MOV-15", f"{target.name} cannot be charged.")
    if unit.whereabouts is Whereabouts.ALOFT:
        dive = plan_dive(position, unit, target, order.face)
        return _dive_in_turn(position, dive, target) if position.charges and target.on_table else dive
    if order.face:
        raise Refusal("FLY-6", "Only a dive may choose the face that it strikes.")
    if (host := position.host_of(unit.id)) and compelling_targets(position, host):
        raise Refusal("CHR-5", f"{unit.name} cannot leave a frenzied unit that is bound to charge.")
    position, unit = setting_off(position, unit)
    check_charger(position, unit)
    if target.side is unit.side or not target.on_table:
        raise Refusal("MOV-15", "A charge must be at an enemy unit on the table.")
    if not sees(position, unit, target):
        raise Refusal(
            "MOV-15",
            f"{unit.name} cannot see {target.name}: a charge needs a model in its front arc and in sight.",
        )
    compelling = compelling_targets(position, unit)
    if compelling and all(enemy.id != target.id for enemy in compelling):
        names = " or ".join(enemy.name for enemy in compelling)
        raise Refusal("PSY-17", f"Frenzied troops must charge an enemy that is in reach: {names}.")
    return _forecast(position, unit, target)


def _forecast(position: Position, unit: Unit, target: Unit) -> Plan:
    """Returns where a legal charge would end, for players who may measure."""
    face = (
        _faces_to_strike(position, unit, target) if position.may_measure else faces_threatened(unit, target)
    )[0]
    text = f"{unit.name}: charge {_struck(target, face)}"
    arrow = Mark(Drawing.CHARGE, (unit.pose.at, target.centre))
    if not position.may_measure:
        return Plan("MOV-15", f"{text}.", marks=(arrow,))
    reach, target = charge_move(unit), regrouped(target)
    if arrival := _arrival_in_turn(position, unit, target, face):
        way = f"{inches(arrival.inches)} of {inches(reach)}"
        path, arrives = Mark(Drawing.PATH, arrival.trail), Claim("reaches", unit.id, target.id)
        return Plan(
            "MOV-24",
            f"{text}, {way}.",
            (arrival.charger,),
            (path,),
            brief=f"{clause(position, arrives)}: {way}.",
            claims=(arrives,),
            path=arrival.path,
        )
    away = unit.distance_to(target)
    trouble = f"it is {inches(away)} away" if away > reach else "there is no clear way to it"
    if away <= reach and position.charges:
        trouble += " once your earlier chargers have moved"
    fails = Claim("reaches", unit.id, target.id, 0)
    return Plan(
        "MOV-26",
        f"{text}.",
        marks=(arrow,),
        warning=f"{clause(position, fails)}: {trouble}, with a charge move of {inches(reach)}.",
        claims=(fails,),
    )


def _dive_in_turn(position: Position, dive: Plan, target: Unit) -> Plan:
    """Returns a dive's plan, allowing for the chargers who move before it (MOV-23)."""
    if not position.may_measure:  # to say more would tell whether they reach
        return replace(dive, brief="A dive cannot fall short, but earlier chargers may block it.", claims=())
    diver = dive.units[0]
    position = position.with_units(diver)
    if _arrival_in_turn(position, diver, target, _faces_to_dive_on(position, diver, regrouped(target))[0]):
        return dive
    fails = Claim("reaches", diver.id, target.id, 0)
    warning = f"{clause(position, fails)}: there is no room for it once your earlier chargers have moved."
    return replace(dive, brief="", warning=warning, claims=(fails,))


def in_the_way_of(position: Position, unit: Unit) -> Iterator[Charge]:
    """Yields the other charges so far that start or end near enough to matter to one by this unit."""
    for charge in takewhile(lambda charge: charge.unit != unit.id, position.charges):
        charger, target = position.units[charge.unit], position.units[charge.target]
        reach = charge_move(unit) + max(charger.frontage, target.frontage)
        if (
            charger.on_table
            and target.on_table
            and any(unit.is_within(reach, each) for each in (charger, target))
        ):
            yield charge


def _after_earlier_charges(position: Position, unit: Unit) -> Position:
    """Returns the position after the earlier chargers have moved, if their targets hold (MOV-23)."""
    if not (earlier := list(in_the_way_of(position, unit))):
        return position
    trial = Battle(
        position.changed(secrets={}), SeededDice(b"offstage"), lambda _, question: question.default
    )
    for charge in earlier:
        STEPS["movement.move_charger"](trial, charge.unit)
    return trial.position


def setting_off(position: Position, unit: Unit) -> tuple[Position, Unit]:
    """Returns the position and the charger, once a character has stepped clear of his unit.

    Only frenzy lets him charge out of it (CHR-5).
    """
    position, unit, host = leaving(position, unit)
    if host is None:
        return position, unit
    if Trait.FRENZY not in unit.rules:  # CHR-8
        raise Refusal("CHR-5", f"{unit.name} can charge only with {host.name}, and not out of the unit.")
    if (clear := stepping_out(position, host, unit)) is None:
        raise Refusal("CHR-5", f"There is no room for {unit.name} to step out of {host.name}.")
    return position.with_units(clear), clear


def check_charger(position: Position, unit: Unit) -> None:
    if unit.this_turn.charged:
        raise Refusal("MOV-15", f"{unit.name_has} declared a charge already.")
    if unit.garrison:
        raise Refusal("BLD-1", "Troops cannot charge out of a building.")
    if reason := actions.CHARGE.forbidden(unit):
        raise Refusal(*reason)
    check_free(position, unit)


def may_charge(position: Position, unit: Unit) -> bool:
    try:
        check_charger(position, unit)
    except Refusal:
        return False
    return True


def targets_in_sight(position: Position, unit: Unit, within: float | None = None) -> Iterator[Unit]:
    for enemy in position.enemies_of(unit):
        is_near = within is None or unit.is_within(within, enemy)
        if enemy.is_obstacle and is_near and sees(position, unit, enemy):
            yield enemy


def targets_in_reach(position: Position, unit: Unit) -> list[Unit]:
    seen = targets_in_sight(position, unit, charge_move(unit))
    return [enemy for enemy in seen if find_charge(position, unit, enemy, faces_threatened(unit, enemy)[0])]


def is_bound_to_charge(unit: Unit) -> bool:
    return is_frenzied(unit) or Trait.EAGER in unit.rules


def compelling_targets(position: Position, unit: Unit) -> list[Unit]:
    """Returns the enemies of which a frenzied unit must charge one (PSY-17)."""
    if not is_bound_to_charge(unit) or not may_charge(position, unit):
        return []
    return [enemy for enemy in targets_in_reach(position, unit) if enemy.living]


def _has_a_charge(position: Position, unit: Unit) -> bool:
    """Returns whether the unit has anyone to charge, or a character with it has."""
    if unit.whereabouts is Whereabouts.ALOFT:
        return may_dive(unit)
    chargers = [unit.living] if may_charge(position, unit) else []
    if not (unit.fleeing or unit.this_turn.halted or position.is_engaged(unit.id)):
        chargers += [(guest,) for guest in unit.guests if Trait.FRENZY in guest.part.rules]
    if not chargers:
        return False
    if not position.may_measure:
        return any(targets_in_sight(position, unit))
    reach = max(charge_move(unit), *(2 * movement_rate_of(unit, models) for models in chargers))
    near = targets_in_sight(position, unit, reach)
    homes = (unit.id, *(guest.home for guest in unit.guests))
    # An earlier charger may clear the way, or block it; but he blocks it only if his target holds.
    fields = (position.changed(charges=()), position) if position.charges else (position,)
    return any(_would_reach(field, key, enemy.id) for enemy in near for field in fields for key in homes)


def _would_reach(position: Position, unit_id: UnitId, target_id: UnitId) -> bool:
    try:
        return not plan_charge(position, position.units[unit_id], orders.Charge(unit_id, target_id)).warning
    except Refusal:
        return False
