"""Shows what a unit sees, and where the enemy can strike."""

from collections.abc import Iterator

from rules.analysis.advice.overlays import arc_of, whole_arc
from rules.chapters.machines.artillery import guesses_range
from rules.chapters.movement.charges import may_charge
from rules.chapters.movement.rates import charge_move
from rules.chapters.sight import sees
from rules.engine.events import Drawing, Mark
from rules.model.position import Position
from rules.model.units import ThisTurn, Unit
from rules.names import Side
from rules.utils.grammar import inches


def sightings(position: Position, unit: Unit) -> Iterator[Mark]:
    """Yields its arc, and a line to each enemy that it sees."""
    if not unit.loose:
        yield whole_arc(position, unit)
    for enemy in position.enemies_of(unit):
        if sees(position, unit, enemy):
            is_a_guess = position.terms.guns_are_guessed and (guesses_range(unit) or guesses_range(enemy))
            label = inches(unit.distance_to(enemy)) if position.may_measure and not is_a_guess else ""
            yield Mark(Drawing.SHOT, (unit.pose.at, enemy.centre), label=label)


def threatened_by(position: Position, side: Side) -> list[Mark]:
    """Returns how far each of a side's units could charge, if its turn came now."""
    if not position.may_measure:
        return []
    return [arc_of(unit, charge_move(unit)) for unit in _free_to_charge(position, side)]


def chargers_of(position: Position, unit: Unit) -> Iterator[Unit]:
    """Yields the enemies that see it, and have it within their charge move."""
    for enemy in _free_to_charge(position, unit.side.enemy) if unit.is_obstacle else ():
        if enemy.is_within(charge_move(enemy), unit) and sees(position, enemy, unit):
            yield enemy


def _free_to_charge(position: Position, side: Side) -> Iterator[Unit]:
    rested = (unit.now(ThisTurn()) for unit in position.troops(side))
    return (unit for unit in rested if may_charge(position, unit) and not unit.machine)
