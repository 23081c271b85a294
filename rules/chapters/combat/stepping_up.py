"""Moves characters and skirmishers into a fight that their unit is already in (CHR-4, CHR-6, SKI-7)."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.chapters.combat.contact import contacts
from rules.chapters.movement.lining_up import edges_toward, line_up
from rules.chapters.movement.rates import movement_rate
from rules.engine.plans import Plan, plans
from rules.model.formations.ranks import Cell, cell_of
from rules.model.models import Model
from rules.model.position import Position
from rules.model.units import Unit, remembered_by_makeup
from rules.orders import StepUp
from rules.refusal import Refusal
from rules.utils.grammar import counted


def posted(unit: Unit, character: Model, cells: Iterable[Cell]) -> Unit | None:
    """Returns the unit with a character in the first of these places that he fits, without enlarging it."""
    for cell in cells if unit.formation.rectangular and not character.aboard else ():
        after = unit.with_models(replace(m, post=cell) if m.id == character.id else m for m in unit.models)
        moved = after.model(character.id)
        if moved and after.tray == unit.tray and cell_of(after, moved) == cell:
            return after
    return None


@remembered_by_makeup
def _at_posts(unit: Unit) -> list[str]:
    return [model.id for model in unit.models if model.post]


def off_post(unit: Unit, keeping: Iterable[str] = ()) -> Unit:
    """Returns the unit with its characters back in the front rank."""
    kept = list(keeping)
    if all(key in kept for key in _at_posts(unit)):
        return unit
    return unit.with_models(model if model.id in kept else replace(model, post=None) for model in unit.models)


@plans(StepUp)
def plan_stepping_up(position: Position, unit: Unit, order: StepUp) -> Plan:
    host = position.standing_in(unit.id)
    foes = position.foes_of(host.id)
    if not foes or host.fleeing:
        raise Refusal("CHR-6", f"{unit.name_is} not in a combat.")
    if host.loose:
        edges = [edge for foe in foes for edge in edges_toward(foe, host.centre)]
        after, moved = (
            (host, []) if host.this_turn.moved else line_up(position, host, edges, 2 * movement_rate(host))
        )
        if not moved:
            raise Refusal("SKI-7", f"No more of {host.name} can get into the fight this turn.")
        text = f"{host.name}: {counted(len(moved), 'more', 'more')} into the fight."
        return Plan("SKI-7", text, (after.having(moved=True),))
    fighting = contacts(host, foes)
    places = [cell_of(host, m) for m in host.models if m.id in fighting and m.is_trooper and not m.lapping]
    for character in host.models:
        if character.is_character and character.home == unit.id and character.id not in fighting:
            placed = posted(host, character, places)
            if placed and character.id in contacts(placed, foes):
                return Plan(
                    "CHR-6", f"{character.part.name} pushes through to where he can fight.", (placed,)
                )
    raise Refusal("CHR-6", f"{unit.name_has} no character who can move to a better place to fight.")


def may_step_up(position: Position, unit: Unit) -> bool:
    if unit.models and unit.formed and not any(m.home == unit.id for m in unit.characters):
        return False
    try:
        plan_stepping_up(position, unit, StepUp(unit.id))
    except Refusal:
        return False
    return True
