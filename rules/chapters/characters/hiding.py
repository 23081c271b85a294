"""Reveals models that hide in a unit, such as characters who wait until it fights."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.combat.contact import contacts
from rules.chapters.combat.fighters import targets_of
from rules.chapters.combat.stepping_up import posted
from rules.chapters.movement.surroundings import has_room
from rules.engine.events import EventKind
from rules.geometry.shapes import overlaps
from rules.model.formations.layout import standing_at
from rules.model.formations.ranks import cell_of
from rules.model.joining import joined
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.secrets import Hidden
from rules.model.units import Category, Unit
from rules.names import ModelId, Side, UnitId
from rules.rosters.catalogue import look_up
from rules.rosters.naming import named_apart

_PUSHED_BACK = (1, 2, 3)  # inches, tried in turn


def unmask_the_hidden(battle: Battle, unit_ids: Sequence[UnitId], retired: Sequence[ModelId]) -> None:
    """Reveals those who hide in the units of a combat, once its challenges are settled (CHR-14).

    Ruling: one for whom his unit has no room stays hidden until it has.
    """
    for side in Side:
        battle.secrets_read.add(side)
        for hidden in battle.position.secrets_of(side).hidden:
            position = battle.position
            is_due = hidden.host in unit_ids and _is_time(position, hidden)
            if is_due and (units := _revealed_in_host(position, hidden, retired)):
                brought_out(battle, hidden)
                battle.put(*units)
                text = f"{units[1].name} springs from among {units[0].name}!"
                rule = look_up(hidden.unit.entry)[1].hiding_rule
                battle.log(rule, text, hidden.unit.id, kind=EventKind.UNMASKING)


def brought_out(battle: Battle, hidden: Hidden) -> Unit:
    """Takes a unit out of the secrets, and returns it. Unless it is a character, its price joins its host's."""
    unit, host = named_apart(battle.position, hidden.unit), battle.unit(hidden.host)
    still = tuple(other for other in battle.position.secrets_of(unit.side).hidden if other is not hidden)
    battle.update_secrets(unit.side, hidden=still)
    if unit.category is Category.CHARACTER:
        return unit
    battle.change(host.id, cost=host.cost + unit.cost)
    return replace(unit, cost=0, parent=host.id)


def _is_time(position: Position, hidden: Hidden) -> bool:
    """Returns whether he is a character, and his unit is in combat. Other hidden models come out by their own rules.

    He is lost with the last of it, even if a character who joined it fights on.
    """
    survives = any(model.home == hidden.host for model in position.units[hidden.host].models)
    return hidden.unit.category is Category.CHARACTER and survives and position.is_engaged(hidden.host)


def _revealed_in_host(
    position: Position, hidden: Hidden, retired: Sequence[ModelId]
) -> tuple[Unit, Unit] | None:
    """Returns the host with him in a fighting place, and his own unit."""
    host, unit = position.units[hidden.host], named_apart(position, hidden.unit)
    killer = unit.models[0].counting(Trait.STRIKES_FIRST, 1)
    grown, emptied = joined(host, replace(unit, models=(killer,)))
    placed = (
        _among_skirmishers(position, host, killer)
        if host.loose
        else _in_block(position, grown, killer, retired)
    )
    return (placed, emptied) if placed else None


def _in_block(position: Position, grown: Unit, killer: Model, retired: Sequence[ModelId]) -> Unit | None:
    fighting = targets_of(position.with_units(grown), grown, retired)
    if grown.formed and killer.id not in fighting:
        places = (cell_of(grown, m) for m in grown.models if m.id in fighting and m.is_trooper)
        grown = posted(grown, killer, places) or grown
    return grown if has_room(position, grown) else None


def _among_skirmishers(position: Position, host: Unit, killer: Model) -> Unit | None:
    """Puts him in the place of one who is fighting, and moves that one back."""
    fighting = contacts(host, position.foes_of(host.id))
    troopers = [model for model in reversed(host.models) if model.id in fighting and model.is_trooper]
    grown = replace(host, models=(*host.models, killer))
    for inches, trooper in product(_PUSHED_BACK, troopers):
        place = host.pose_of(trooper)
        after = standing_at(grown, {killer.id: place, trooper.id: place.advanced(-inches)})
        comrades = (base for key, base in after.bases.items() if key != trooper.id)
        if has_room(position, after) and not any(
            overlaps(after.bases[trooper.id], base) for base in comrades
        ):
            return after
    return None
