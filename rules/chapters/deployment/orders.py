"""Checks where one unit is deployed, or finds it a place (BAT-7, BAT-9)."""

from math import hypot

from msgspec.structs import replace

from rules.chapters.characters.joining import can_host, may_join
from rules.chapters.deployment.placing import best_place, follows, standing
from rules.chapters.deployment.zones import Zone
from rules.chapters.movement.free_moves import TETHER
from rules.chapters.movement.reforming import can_form_ranks
from rules.chapters.movement.surroundings import Surroundings, has_room
from rules.chapters.movement.terrain_effects import ground_under
from rules.chapters.scenario.registry import deployment_zone, scenario_of
from rules.chapters.sight import Sight
from rules.engine.plans import Plan, plans
from rules.geometry.shapes import overlaps
from rules.hooks.kinds import tether_rule
from rules.model.formations.ranks import Ranks, cell_size, places_filled, rank_count
from rules.model.formations.unformed import Skirmish
from rules.model.joining import joined
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.terrain import Ground
from rules.model.units import Category, Unit
from rules.orders import Deploy
from rules.refusal import Refusal
from rules.utils.grammar import inches

_NUDGE = 3  # a unit put down this little outside its zone is slid in


def infiltrates(position: Position, unit: Unit) -> bool:
    """Returns whether a unit deploys as infiltrators. It cannot while a character is with it (SKV-9)."""
    is_able = Trait.INFILTRATES in unit.rules and not unit.guests
    return is_able and scenario_of(position.terms).allows_infiltration(position, unit)


def plan_automatically(position: Position, unit: Unit, lean: float | None = None) -> Plan | None:
    zone = deployment_zone(position, unit.side)
    if unit.category is Category.CHARACTER:
        mounted = bool(unit.models[0].part.steed)
        hosts = [
            host
            for host in position.troops(unit.side)
            if host.formed and can_host(host, unit) and bool(host.members[0].part.steed) == mounted
        ]
        for host in sorted(
            hosts, key=lambda host: (host.id != unit.attached_to, len(host.guests), -host.cost)
        ):
            if plan := _joining(position, unit, host, zone):
                return plan
    unit = _formed(unit, zone) if zone.most_files else unit
    placed = best_place(position, unit, zone, lean) or scenario_of(position.terms).last_resort(position, unit)
    return _placing(placed) if placed else None


@plans(Deploy)
def plan_deployment(position: Position, unit: Unit, order: Deploy) -> Plan:
    zone = deployment_zone(position, unit.side)
    if may_join(unit):
        host = next(
            (h for h in position.troops(unit.side) if can_host(h, unit) and h.outline.contains(order.to)),
            None,
        )
        if host:
            if plan := _joining(position, unit, host, zone):
                return plan
            raise Refusal("CHR-3", f"There is no room for {host.name} to take in {unit.name}.")
    facing = zone.facing_at(order.to) if order.facing is None or zone.fixed_facing else order.facing
    placed = standing(_formed(unit, zone, order.files, skirmish=order.skirmish), order.to, facing)
    try:
        placed = _inside(zone, placed)
    except Refusal:
        if not infiltrates(position, unit):
            raise
        _check_unseen(position, placed)
    if solid := Surroundings(position, placed, 0).obstruction(placed.footprint):
        raise Refusal("BAT-7", f"{unit.name} cannot stand there: {solid} is in the way.")
    for feature in ground_under(position.table, placed.outline):
        if feature.ground is Ground.OBSTACLE and not placed.loose:
            raise Refusal("MOV-14", f"{unit.name} cannot be deployed astride the {feature.name}.")
    if follows(unit) and not placed.is_within(TETHER, regiment := position.regiment_of(unit)):
        raise Refusal(tether_rule(unit), f'{unit.name} must stand within {TETHER}" of {regiment.name}.')
    return _placing(placed)


def _inside(zone: Zone, unit: Unit) -> Unit:
    """Returns the unit where it was put, or slid a little way into the zone."""
    if zone.backs_to_edge and zone.area.contains(unit.pose.at, _NUDGE):
        unit = zone.backed(unit)
    east, north = zone.way_in(unit)
    unit = standing(unit, (unit.pose.x + east, unit.pose.y + north), unit.pose.facing)
    if hypot(east, north) > _NUDGE or not zone.holds(unit):
        raise Refusal(zone.rule, f"{unit.name} must stand wholly inside your deployment zone.")
    if any(map(zone.is_too_near, unit.footprint)):
        raise Refusal(zone.rule, f"{unit.name} must be at least {inches(zone.distance)} from {zone.shunned}.")
    return unit


def _check_unseen(position: Position, unit: Unit) -> None:
    theirs = [front.ground for front in deployment_zone(position, unit.side.enemy).fronts]
    if any(overlaps(shape, ground) for shape in unit.footprint for ground in theirs):
        raise Refusal("BAT-9", f"{unit.name} may not infiltrate into the enemy's deployment zone.")
    position = position.with_units(unit)
    for enemy in position.troops(unit.side.enemy):
        if Sight(position, enemy, unit).exists():
            raise Refusal(
                "BAT-9",
                f"{unit.name} must infiltrate unseen, and {enemy.name} could see {unit.pronoun('them')} there.",
            )


def _formed(unit: Unit, zone: Zone, files: int | None = None, *, skirmish: bool | None = None) -> Unit:
    skirmish = unit.skirmishing if skirmish is None else skirmish
    if skirmish != unit.skirmishing and not (
        Trait.SKIRMISH in unit.rules if skirmish else can_form_ranks(unit)
    ):
        habit = "may not skirmish" if skirmish else f"always {unit.verb('skirmish')}"
        raise Refusal("SKI-1", f"{unit.name} {habit}.")
    if not (unit.formed or unit.skirmishing):
        return unit
    if files and files > len(unit.stands):
        raise Refusal("UNI-3", f"{unit.name} can be at most {len(unit.stands)} wide.")
    if zone.most_files:
        files = min(files or unit.files, zone.most_files)
    return (Skirmish() if skirmish else unit.formation if unit.formed else Ranks()).arrange(unit, files or 0)


def _placing(unit: Unit) -> Plan:
    unit = unit if follows(unit) else replace(unit, attached_to=None)
    width = f", {unit.files} files wide" if unit.formation.rectangular and unit.files > 1 else ""
    return Plan("BAT-8", f"{unit.name}: deploy{width}.", (unit,))


def _is_full(position: Position, host: Unit, zone: Zone) -> bool:
    """Returns True only if a block has no place free, and no room for another rank, as a quick first test."""
    if not host.formed or places_filled(host) < rank_count(host) * host.files:
        return False
    left, right, depth = host.tray
    deeper = host.changed(tray=(left, right, depth + cell_size(host)[1]))
    return not (zone.holds(deeper) and has_room(position, deeper))


def _joining(position: Position, character: Unit, host: Unit, zone: Zone) -> Plan | None:
    keeps_its_front = not zone.backs_to_edge and character.frontage <= host.frontage
    if keeps_its_front and _is_full(position, host, zone):
        return None
    grown, emptied = joined(host, character)
    if zone.backs_to_edge:
        # Only a unit that has just come on beside him can take him in, and it makes room by stepping forward.
        faces_front = host.pose.facing == zone.facing_at(host.centre)
        if not (faces_front and host.this_turn.moved and zone.holds(host)):
            return None
        grown = zone.backed(grown)
    if not has_room(position, grown) or not zone.holds(grown):
        return None
    return Plan("BAT-8", f"{character.name} takes his place with {host.name}.", (grown, emptied))
