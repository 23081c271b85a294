"""Deploying the armies, a choice at a time (BAT-7, BAT-8)."""

from math import hypot

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.characters.joining import can_host, joined
from rules.formation import arranged
from rules.geometry.shapes import overlaps
from rules.harm import destroy
from rules.hooks import tether_rule
from rules.movement.going import ground_under
from rules.movement.reforming import can_form_ranks
from rules.movement.roaming import TETHER
from rules.names import Side, UnitId
from rules.orders import Deploy, DeployAll, kind_of
from rules.parts import Trait
from rules.plans import Plan, plans
from rules.position import Position
from rules.questions import Orders
from rules.refusal import Refusal
from rules.scenarios.placing import best_place, is_inside, standing, way_into, zone
from rules.scenarios.roll_offs import roll_off
from rules.sight import Sight
from rules.surroundings import Surroundings, has_room
from rules.terrain import Ground
from rules.units import Category, Fate, Formation, Unit, Whereabouts

_NUDGE = 3  # a unit put down this little outside its zone is slid in


def choices(position: Position, side: Side) -> list[list[Unit]]:
    """What a side has still to place: each regiment with its team, all the machines, and last all the characters."""
    waiting = [
        unit
        for unit in position.units.values()
        if unit.side is side
        and unit.whereabouts is Whereabouts.RESERVE
        and unit.models
        and Trait.INFILTRATES not in unit.rules
    ]
    groups: dict[str, list[Unit]] = {}
    for unit in sorted(
        waiting, key=lambda unit: (unit.category is Category.CHARACTER, bool(unit.attached_to))
    ):
        if unit.category is Category.CHARACTER:
            key = "all characters"
        else:
            key = unit.attached_to or ("all machines" if unit.category is Category.MACHINE else unit.id)
        groups.setdefault(key, []).append(unit)
    return list(groups.values())


@step
def deploy_choice(battle: Battle, side_name: str) -> None:
    """One player's turn to place something. It passes to the other until both have finished."""
    side, position = Side(side_name), battle.position
    if groups := choices(position, side):
        battle.update(active=side)
        troops = [group for group in groups if group[0].category is not Category.CHARACTER] or groups
        placed = _place_one(battle, side, [unit for group in troops for unit in group if not _follows(unit)])
        rest = next(group for group in groups if any(unit.id == placed for unit in group))
        battle.then(finish_choice, *(unit.id for unit in rest))
    if groups or choices(position, side.enemy):
        battle.then(deploy_choice, side.enemy)


@step
def finish_choice(battle: Battle, *unit_ids: UnitId) -> None:
    side = battle.unit(unit_ids[0]).side
    if waiting := [
        battle.unit(key) for key in unit_ids if battle.unit(key).whereabouts is Whereabouts.RESERVE
    ]:
        _place_one(battle, side, waiting)
        battle.then(finish_choice, *unit_ids)
    elif not choices(battle.position, side) and side not in battle.position.deployment.finished:
        deployment = battle.position.deployment
        battle.update(deployment=replace(deployment, finished=(*deployment.finished, side)))


@step
def infiltrate(battle: Battle) -> None:
    """BAT-9, SKV-9."""
    waiting = [
        unit
        for unit in battle.position.units.values()
        if unit.whereabouts is Whereabouts.RESERVE and unit.models
    ]
    if len({unit.side for unit in waiting}) > 1:
        first = roll_off(battle, "BAT-9", "to infiltrate first")
        waiting.sort(key=lambda unit: unit.side is not first)
    for unit in waiting:
        battle.then(finish_choice, unit.id)


def _follows(unit: Unit) -> bool:
    return bool(unit.attached_to) and unit.category is not Category.CHARACTER


def _prompt(units: list[Unit]) -> str:
    if len(units) > 1:
        return "Place a unit in your zone."
    where = "wherever the enemy cannot see" if Trait.INFILTRATES in units[0].rules else "in your zone"
    return f"Place {units[0].name} {where}."


def _place_one(battle: Battle, side: Side, units: list[Unit]) -> UnitId:
    deployment = battle.position.deployment
    if side not in deployment.automatic:
        order, plan = battle.take_order(
            Orders(
                side=side,
                kind="deployment",
                rule="BAT-8",
                prompt=_prompt(units),
                about="deploy",
                units=tuple(unit.id for unit in units),
                accepts=(kind_of(Deploy), kind_of(DeployAll)),
                finish="Deploy the rest for me",
            )
        )
        if isinstance(order, Deploy):
            battle.carry_out(plan)
            return order.unit
        battle.update(deployment=replace(deployment, automatic=(*deployment.automatic, side)))
    unit = units[0]
    if automatic := plan_automatically(battle.position, unit):
        battle.carry_out(automatic)
    else:
        battle.change(unit.id, whereabouts=Whereabouts.TABLE)
        battle.log("BAT-7", f"There is no room left for {unit.name}, which misses the battle.", unit.id)
        destroy(battle, unit.id, Fate.FLED)
    return unit.id


def plan_automatically(position: Position, unit: Unit) -> Plan | None:
    if unit.category is Category.CHARACTER:
        mounted = bool(unit.models[0].part.steed)
        hosts = [
            host
            for host in position.troops(unit.side)
            if host.ranked and can_host(host) and bool(host.members[0].part.steed) == mounted
        ]
        for host in sorted(
            hosts, key=lambda host: (host.id != unit.attached_to, len(host.guests), -host.cost)
        ):
            if plan := _joining(position, unit, host):
                return plan
    placed = best_place(position, unit)
    return _placing(placed) if placed else None


@plans(Deploy)
def plan_deployment(position: Position, unit: Unit, order: Deploy) -> Plan:
    area = zone(position.table, unit.side)
    if unit.category is Category.CHARACTER:
        host = next(
            (h for h in position.troops(unit.side) if can_host(h) and h.outline.contains(order.to)), None
        )
        if host:
            if plan := _joining(position, unit, host):
                return plan
            raise Refusal("CHR-3", f"There is no room for {host.name} to take in {unit.name}.")
    placed = standing(
        _formed(unit, order), order.to, unit.side.forward if order.facing is None else order.facing
    )
    east, north = way_into(area, placed)
    if Trait.INFILTRATES in unit.rules and hypot(east, north) > _NUDGE:
        _check_unseen(position, placed)
    else:
        placed = standing(placed, (order.to[0] + east, order.to[1] + north), placed.pose.facing)
        if hypot(east, north) > _NUDGE or not is_inside(area, placed):
            raise Refusal("BAT-7", f"{unit.name} must stand wholly inside your deployment zone.")
    if solid := Surroundings(position, placed, 0).obstruction(placed.footprint):
        raise Refusal("BAT-7", f"{unit.name} cannot stand there: {solid} is in the way.")
    for feature in ground_under(position.table, placed.outline):
        if feature.ground is Ground.OBSTACLE and not placed.loose:
            raise Refusal("MOV-14", f"{unit.name} cannot be deployed astride the {feature.name}.")
    if _follows(unit) and not placed.is_within(TETHER, regiment := position.regiment_of(unit)):
        raise Refusal(tether_rule(unit), f'{unit.name} must stand within {TETHER}" of {regiment.name}.')
    return _placing(placed)


def _check_unseen(position: Position, unit: Unit) -> None:
    if any(overlaps(shape, zone(position.table, unit.side.enemy)) for shape in unit.footprint):
        raise Refusal("SKV-9", f"{unit.name} may not infiltrate into the enemy's deployment zone.")
    position = position.with_units(unit)
    for enemy in position.troops(unit.side.enemy):
        if Sight(position, enemy, unit).exists():
            raise Refusal(
                "SKV-9", f"{unit.name} must infiltrate unseen, and {enemy.name} could see them there."
            )


def _formed(unit: Unit, order: Deploy) -> Unit:
    skirmish = unit.skirmishing if order.skirmish is None else order.skirmish
    if skirmish != unit.skirmishing and not (
        Trait.SKIRMISH in unit.rules if skirmish else can_form_ranks(unit)
    ):
        raise Refusal("SKI-1", f"{unit.name} {'may not skirmish' if skirmish else 'always skirmishes'}.")
    if not (unit.ranked or unit.skirmishing):
        return unit
    if order.files and order.files > len(unit.stands):
        raise Refusal("UNI-3", f"{unit.name} can be at most {len(unit.stands)} wide.")
    return arranged(unit, Formation.SKIRMISH if skirmish else Formation.RANKED, order.files or 0)


def _placing(unit: Unit) -> Plan:
    unit = unit if _follows(unit) else replace(unit, attached_to=None)
    return Plan(
        "BAT-8",
        f"{unit.name}: deploy{f', {unit.files} files wide' if unit.ranked and unit.files > 1 else ''}.",
        (unit,),
    )


def _joining(position: Position, character: Unit, host: Unit) -> Plan | None:
    grown, emptied = joined(host, character)
    if not has_room(position, grown) or not is_inside(zone(position.table, host.side), grown):
        return None
    return Plan("BAT-8", f"{character.name} takes his place with {host.name}.", (grown, emptied))
