"""Gives war machine crews their rules: serving a machine, abandoning it, and taking over another (CREW-7 to
CREW-17).
"""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.movement.free_moves import plan_contact
from rules.chapters.movement.rates import check_free
from rules.chapters.movement.surroundings import has_room
from rules.engine.plans import Plan, plans
from rules.hooks import actions, scores, triggers
from rules.hooks.families import forbids, modifies, on
from rules.hooks.kinds import Machine
from rules.model.combats import Reaction, Reactions
from rules.model.formations.layout import standing_at
from rules.model.formations.unformed import Gun, Skirmish
from rules.model.joining import taking_in
from rules.model.models import Model
from rules.model.parts import Role
from rules.model.position import Position
from rules.model.units import ThisTurn, Unit
from rules.names import UnitId
from rules.orders import LeaveMachine
from rules.refusal import Reason, Refusal
from rules.rosters.naming import named_apart
from rules.utils.grammar import counted

_AT_HAND = 0.25  # Ruling: near enough to count as touching, since nobody can drag to a hair's breadth
_LOOSE = "-crew"  # follows a machine's id, in that of a crew that has left it


def crew_of(unit: Unit) -> list[Model]:
    return [model for model in unit.models if model.part.role is Role.CREW]


def machine_left_by(unit: Unit) -> UnitId:
    """Returns the id of the machine from which a loose crew was parted, or nothing for any other unit."""
    return "" if unit.cost else unit.id.rpartition(_LOOSE)[0]


def wants_crew(unit: Unit) -> bool:
    return unit.on_table and "crewed-machine" in unit.rules and not crew_of(unit)


def has_fired(unit: Unit) -> bool:
    """Returns whether its machine has fired this turn. A character who joins it may also count as having shot."""
    return unit.machine is not None and unit.machine.id in unit.this_turn.have_shot


def has_idle_crew(position: Position, unit: Unit) -> bool:
    """Returns whether a machine has a crew who have not moved, fired or fought this turn."""
    busy = unit.this_turn.moved or has_fired(unit) or position.is_engaged(unit.id)
    return bool(crew_of(unit)) and not busy


class NeverCharges(Machine):
    """The base of a machine or crew that neither charges nor pursues (ART-2, ART-8)."""

    no_charge: ClassVar[Reason]

    @forbids(actions.CHARGE)
    def why_not_charge(self, unit: Unit) -> Reason:
        return self.no_charge

    @forbids(actions.PURSUE)
    def never_pursues(self, unit: Unit) -> bool:
        return True


class CrewedMachine(NeverCharges, slug="crewed-machine"):
    title, rule = "War machine", "CREW-1"
    shatters, battery_rule = True, "ART-7"
    no_charge = "ART-2", "A war machine never charges."

    @modifies(scores.MOVEMENT)
    def movement(self, inches: float, unit: Unit, model: Model) -> float:
        """Reduces its Movement by the share of its crew that are missing (ART-2)."""
        return inches * min(len(crew_of(unit)) / unit.starting_models, 1)

    @modifies(scores.CHARGE_REACTIONS)
    def hold_or_flee(self, reactions: Reactions, unit: Unit, position: Position) -> Reactions:
        return reactions.without(
            Reaction.STAND_AND_SHOOT, "CREW-7", "A machine is too cumbersome: its crew hold or flee."
        )

    def plan_join(self, position: Position, unit: Unit, target: Unit) -> Plan:
        machine, crew = plan_leaving(position, unit, LeaveMachine(unit.id)).units
        plan = plan_taking_over(position.with_units(machine, crew), crew, target)
        return replace(plan, text=f"Abandoning {unit.name}, {plan.text}").leaving(machine)

    def after_combat(self, position: Position, unit: Unit) -> Unit:
        out_of_place = any(model.facing or model.y > -unit.tray[2] for model in crew_of(unit))
        return at_their_posts(position, unit) if out_of_place else unit

    @on(triggers.ABOUT_TO_FLEE)
    def abandon_machine(self, battle: Battle, unit_id: UnitId) -> UnitId:
        machine, crew = _parted(battle.position, battle.unit(unit_id))
        battle.put(machine, crew)
        rule = "CREW-11" if unit_id in battle.position.this_phase.broken else "CREW-10"
        battle.log(rule, f"{machine.name_is} abandoned, as its crew run.", unit_id)
        battle.log("CREW-12", f"{crew.name}: now a fleeing unit of {crew.strength}.", crew.id)
        return crew.id

    @forbids(actions.SHOOT)
    def why_not_shoot(self, unit: Unit, position: Position) -> Reason | None:
        if not crew_of(unit):
            return "ART-4", f"{unit.name_has} no crew to fire it."
        if unit.this_turn.moved:
            return "ART-3", f"{unit.name} cannot move and fire in one turn."
        if unit.delay and not has_fired(unit):
            return "ART-5", f"{unit.name} must miss {counted(unit.delay, 'more shooting phase')}."
        return None

    @on(triggers.SHOOTING_ENDS)
    def count_delay(self, battle: Battle, unit_id: UnitId) -> None:
        """Adds a turn's delay for a short crew, and counts off a turn spent on one (ART-4, ART-5)."""
        unit = battle.unit(unit_id)
        if has_fired(unit) and crew_of(unit) and unit.starting_models - len(crew_of(unit)) >= 2:
            battle.change(unit_id, delay=unit.delay + 1)
            battle.log("ART-4", f"With so few crew, {unit.name} needs an extra turn to reload.", unit_id)
        if unit.delay and has_idle_crew(battle.position, unit):
            battle.put(replace(unit, delay=unit.delay - 1).having(mended=True))
            outlook = "that ends the delay" if unit.delay == 1 else f"{unit.delay - 1} more to miss"
            battle.log(
                "ART-5", f"{unit.name} misses this turn while its crew work on it; {outlook}.", unit_id
            )

    @on(triggers.CASUALTIES)
    def after_casualties(self, battle: Battle, unit_id: UnitId, slain: Sequence[Model]) -> None:
        unit = battle.unit(unit_id)
        if unit.abandoned:
            battle.change(unit_id, fleeing=False, flees_from=None)
            battle.log("CREW-17", f"{unit.name_has} no crew left.", unit_id)
        elif unit.models and not unit.machine:
            battle.put(_as_loose_crew(battle.position, unit))
            if crew_of(unit):
                battle.log("ART-10", f"The crew of {unit.name} are left without a machine.", unit_id)

    @modifies(scores.LOST)
    def is_lost(self, lost: bool, unit: Unit, position: Position) -> bool:
        """Counts a machine as lost if it is gone, has no crew or is fleeing (CREW-17)."""
        return not (unit.machine and crew_of(unit)) or unit.fleeing


class Crew(NeverCharges, slug="crew"):
    """What holds for a crewman while he has no machine."""

    title, rule = "War machine crew", "CREW-16"
    no_charge = rule, "Crew never fight away from a machine, so they cannot charge."

    @modifies(scores.CHARGE_REACTIONS)
    def must_flee(self, reactions: Reactions, unit: Unit, position: Position) -> Reactions:
        reason = "Crew away from a machine always flee when charged."
        return reactions if unit.machine else reactions.only(Reaction.FLEE, "CREW-16", reason)

    @forbids(actions.STAND_IN_COMBAT)
    def why_not_stand(self, unit: Unit) -> Reason | None:
        return None if unit.machine else ("CREW-16", "crew will not fight without a machine")

    def plan_join(self, position: Position, unit: Unit, target: Unit) -> Plan:
        return plan_taking_over(position, unit, target)

    def after_move(self, position: Position, plan: Plan) -> Plan:
        """Has a crew that ends its move touching an abandoned machine take it over (CREW-15)."""
        crew = plan.units[0]
        unmanned = (unit for unit in position.on_table if unit.side is crew.side and wants_crew(unit))
        machine = next((unit for unit in unmanned if crew.is_within(_AT_HAND, unit)), None)
        return _taken_over(position, plan, machine) if machine and not crew.machine else plan


@plans(LeaveMachine)
def plan_leaving(position: Position, unit: Unit, order: LeaveMachine) -> Plan:
    """Plans a crew's leaving of its machine (CREW-15)."""
    check_free(position, unit)
    if not unit.machine or not crew_of(unit):
        raise Refusal("CREW-15", f"{unit.name_is} not a machine with a crew.")
    warning = "Unless a crew serves it at the end, it counts as destroyed."
    return Plan("CREW-15", f"The crew of {unit.name} leave it.", _parted(position, unit), warning=warning)


def plan_taking_over(position: Position, crew: Unit, machine: Unit) -> Plan:
    check_free(position, crew)
    if machine.side is not crew.side or not wants_crew(machine) or position.is_engaged(machine.id):
        raise Refusal("CREW-15", "A crew can take over only a friendly machine that has no crew.")
    return _taken_over(position, plan_contact(position, crew, machine), machine)


def _taken_over(position: Position, approach: Plan, machine: Unit) -> Plan:
    crew = approach.units[0]
    emptied = replace(crew, models=(), trophies=())
    manned = taking_in(replace(machine, trophies=machine.trophies + crew.trophies), crew)
    manned = at_their_posts(position.with_units(emptied), manned)
    manned = manned.having(moved=True, halted=("CREW-15", "a new crew has just reached it"))
    text = f"{crew.name} take over {machine.name}."
    return Plan("CREW-15", text, (manned, emptied), approach.marks, path=approach.path)


def at_their_posts(position: Position, unit: Unit) -> Unit:
    """Returns the unit with its crew behind the machine, if there is room (CREW-9)."""
    tidy = Gun().arrange(unit)
    return tidy if has_room(position, tidy) else unit


def _parted(position: Position, unit: Unit) -> tuple[Unit, Unit]:
    """Returns the machine alone, and everyone who was with it as a unit of their own (CREW-12)."""
    assert unit.machine
    crew_id = unit.id + _LOOSE
    while crew_id in position.units and (position.units[crew_id].models or position.units[crew_id].cost):
        crew_id += "+"
    # A crew's starting number is that of the machine that it began the battle with.
    starting = position.units[unit.living[0].home].starting_models
    crew = replace(unit, id=crew_id, models=unit.living, lost=(), cost=0, delay=0, starting_models=starting)
    machine = replace(unit, models=(unit.machine,), trophies=(), met_terror=False, this_turn=ThisTurn())
    return machine, _as_loose_crew(position, crew)


def _as_loose_crew(position: Position, unit: Unit) -> Unit:
    loose = replace(unit, name=f"{unit.name} crew", formation_slug=Skirmish.slug, files=len(unit.models))
    return standing_at(named_apart(position, loose), {})
