"""Shows what a unit sees, and where each enemy could strike if its turn came now."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.analysis.advice.overlays import all_round, arc_of, whole_arc
from rules.analysis.advice.shooting import middle_model
from rules.chapters.machines.artillery import Artillery, guess_range, guesses_range
from rules.chapters.machines.chariots import Chariot
from rules.chapters.machines.steering import Steered
from rules.chapters.monsters.diving import may_dive
from rules.chapters.monsters.reactions import HUNTS, LURKS, RAMPAGES, WANDERS, instinct_of
from rules.chapters.movement.charges import is_bound_to_charge, may_charge
from rules.chapters.movement.rates import charge_move, flies, is_pinned, movement_rate
from rules.chapters.shooting.methods import armament, check_ready, weapon_of
from rules.chapters.sight import sees
from rules.engine.events import Drawing, Mark
from rules.geometry.points import Point
from rules.geometry.shapes import Shape, box, overlaps
from rules.hooks import triggers
from rules.model.parts import Role, Trait
from rules.model.position import Position
from rules.model.units import ThisTurn, Unit
from rules.names import Side
from rules.orders import Fire, Shoot
from rules.refusal import Refusal
from rules.utils.grammar import inches

_RANDOM_DICE = 2  # rolled by troops who move only at random
_FRESH_TURN = ThisTurn()


class Kind(StrEnum):
    CHARGE = "charge"
    MISSILE = "missile"
    COMPULSORY = "compulsory"
    FLIGHT = "flight"


class Threat(Struct, frozen=True):
    enemy: Unit  # as it would begin its turn
    kind: Kind
    words: str
    outline: tuple[Point, ...] = ()  # rough, and empty if there is no limit that may be shown
    reach: float = 0
    needs_sight: bool = True


def sightings(position: Position, unit: Unit) -> Iterator[Mark]:
    """Yields its arc, and a line to each enemy that it sees."""
    if not unit.loose:
        yield whole_arc(position, unit)
    for enemy in position.enemies_of(unit):
        if sees(position, unit, enemy):
            is_a_guess = must_guess(position, unit) or must_guess(position, enemy)
            label = inches(unit.distance_to(enemy)) if position.may_measure and not is_a_guess else ""
            yield Mark(Drawing.SHOT, (unit.pose.at, enemy.centre), label=label)


def must_guess(position: Position, unit: Unit) -> bool:
    """Returns whether it is a gun whose distance from an enemy is never told."""
    return position.terms.guns_are_guessed and guesses_range(unit)


def threats_from(position: Position, side: Side) -> Iterator[Threat]:
    """Yields the threats of a side's units, for players who may measure."""
    if not position.may_measure:
        return
    for unit in position.on_table:
        if unit.side is side and unit.living and not is_pinned(position, unit):
            rested = _rested(unit)
            yield from _by_moving(position, rested)
            yield from _by_shooting(position, rested)
    for unit in position.aloft:
        if unit.side is side and may_dive(rested := _rested(unit)):
            yield Threat(rested, Kind.FLIGHT, "May dive anywhere")


def reaches(position: Position, threat: Threat, unit: Unit) -> bool:
    """Returns whether a threat has a unit within its reach, and in sight if it needs that."""
    enemy = threat.enemy
    if not enemy.on_table:
        return unit.is_obstacle
    if threat.outline and not enemy.is_within(threat.reach, unit):
        return False
    if threat.kind is Kind.MISSILE:
        return _may_shoot_at(position, enemy, unit)
    if threat.needs_sight:
        return unit.is_obstacle and sees(position, enemy, unit)
    return overlaps(Shape(threat.outline), unit.outline)


def chargers_of(position: Position, unit: Unit) -> Iterator[Unit]:
    """Yields the enemies that see it, and have it within their charge move."""
    for enemy in map(_rested, position.troops(unit.side.enemy)) if unit.is_obstacle else ():
        is_near = _is_free_to_charge(position, enemy) and enemy.is_within(charge_move(enemy), unit)
        if is_near and sees(position, enemy, unit):
            yield enemy


def _rested(unit: Unit) -> Unit:
    """Returns the unit as it will begin its next turn."""
    if any(model.moved for model in unit.models):
        unit = unit.changed(models=tuple(replace(model, moved=0) for model in unit.models))
    return unit if unit.this_turn == _FRESH_TURN else unit.now(_FRESH_TURN)


def _is_free_to_charge(position: Position, unit: Unit) -> bool:
    return not unit.machine and may_charge(position, unit)


def _by_moving(position: Position, unit: Unit) -> Iterator[Threat]:
    if steered := Steered.of(unit):
        if dice := steered[0].movement_dice(unit):
            yield _any_way(unit, f'Must roll {dice}D6"', 6 * dice)
    elif instinct_of(unit) in (RAMPAGES, HUNTS, WANDERS, LURKS):
        yield _any_way(unit, f"Attacks by instinct {inches(charge_move(unit))}", charge_move(unit))
    elif _moves_at_random(unit):
        yield _any_way(unit, f'Must move {_RANDOM_DICE}D6"', 6 * _RANDOM_DICE)
    elif _is_free_to_charge(position, unit) and (reach := charge_move(unit)):
        kind, verb = (Kind.FLIGHT, "Flying charge") if flies(unit) else (Kind.CHARGE, "Charge")
        if is_bound_to_charge(unit):
            kind, verb = Kind.COMPULSORY, "Must charge"
        yield Threat(unit, kind, f"{verb} {inches(reach)}", _ahead(unit, reach), reach)
        if Trait.STUPIDITY in unit.rules:
            yield _shambling(unit)


def _moves_at_random(unit: Unit) -> bool:
    if unit.body:  # a chariot does only once nobody drives it (CHA-10)
        is_driven = any(model.part.role in (Role.CREW, Role.CHARACTER) for model in unit.aboard)
        return not is_driven and bool(Chariot.of(unit) and movement_rate(unit))
    return triggers.COMPULSORY_MOVE.concerns(unit)


def _any_way(unit: Unit, words: str, reach: float) -> Threat:
    return Threat(unit, Kind.COMPULSORY, words, all_round(unit, reach), reach, needs_sight=False)


def _shambling(unit: Unit) -> Threat:
    reach = movement_rate(unit) / 2  # PSY-26
    lane = tuple(box(unit.pose, unit.tray[0], unit.tray[1], 0, reach).points)
    return Threat(unit, Kind.COMPULSORY, f"May shamble {inches(reach)}", lane, reach, needs_sight=False)


def _by_shooting(position: Position, unit: Unit) -> Iterator[Threat]:
    if not weapon_of(unit):
        return
    try:
        method = check_ready(position, unit)
    except Refusal:
        return
    weapon = armament(unit)
    name = weapon.name[0].upper() + weapon.name[1:]
    if must_guess(position, unit):
        yield Threat(unit, Kind.MISSILE, f"{name}, by guess")
        return
    # A gun's shot carries beyond its longest guess.
    beyond = method.allowance if isinstance(method, Artillery) else 0
    reach = weapon.range + beyond
    outline = all_round(unit, reach) if weapon.pivots else _ahead(unit, reach)
    yield Threat(unit, Kind.MISSILE, f"{name}{', about' if beyond else ''} {inches(reach)}", outline, reach)


def _ahead(unit: Unit, reach: float) -> tuple[Point, ...]:
    """Returns its arc, or a ring if its models look different ways."""
    looks_about = unit.garrison or (unit.loose and any(model.facing for model in unit.models))
    return all_round(unit, reach) if looks_about else arc_of(unit, reach).points


def _may_shoot_at(position: Position, enemy: Unit, unit: Unit) -> bool:
    try:
        method = check_ready(position, enemy)
        if isinstance(method, Artillery):
            method.plan(position, enemy, Fire(enemy.id, middle_model(unit), guess_range(armament(enemy))[0]))
        else:
            method.plan(position, enemy, Shoot(enemy.id, unit.id))
    except Refusal:
        return False
    return not position.is_engaged(unit.id)
