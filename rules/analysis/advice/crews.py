"""Finds the war machine that a unit is or came from, and where each of its crew is now."""

from rules.chapters.machines.crews import crew_of, machine_left_by
from rules.model.models import Model
from rules.model.parts import Role
from rules.model.position import Position
from rules.model.units import Unit


def machine_model(unit: Unit) -> Model | None:
    """Returns the machine that a unit began the battle with, even if it is destroyed."""
    return None if unit.conjured else unit.machine or next((m for m in unit.lost if m.is_machine), None)


def gun_of(position: Position, unit: Unit) -> Unit | None:
    """Returns the unit itself if it is or was a war machine, and for a loose crew the one that paid for them."""
    if machine_model(unit):
        return unit
    crew = crew_of(unit)
    gun = position.units.get(crew[0].home if crew else machine_left_by(unit))
    return gun if gun and machine_model(gun) else None


def own_crew(position: Position, gun: Unit) -> list[tuple[Model, Unit | None]]:
    """Returns the crewmen that a machine began with, always in one order, each with his unit unless he is lost."""
    living = [(model, unit) for unit in position.units.values() for model in unit.notables]
    everyone: list[tuple[Model, Unit | None]] = [*living, *((model, None) for model in gun.lost)]
    crew = [
        (model, unit) for model, unit in everyone if model.home == gun.id and model.part.role is Role.CREW
    ]
    return sorted(crew, key=lambda pair: pair[0].id)


def has_outlived_its_machine(unit: Unit) -> bool:
    """Returns whether a machine's unit became a loose crew when it was destroyed, and some of them still live."""
    fallen = sum(model.part.role is Role.CREW for model in unit.lost)
    return unit.skirmishing and bool(machine_model(unit)) and fallen < unit.starting_models


def moved_on(position: Position, unit: Unit) -> list[tuple[Model, Unit]]:
    """Returns the living men of a loose crew that has taken a machine over, and so left its own unit empty."""
    gun = gun_of(position, unit) if unit.skirmishing and not unit.models else None
    return [(model, now) for model, now in own_crew(position, gun) if now] if gun else []
