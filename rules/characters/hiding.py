"""Characters who lurk unseen in a unit until it fights (SKV-11, SKV-12)."""

from msgspec.structs import replace

from rules.battle import Battle
from rules.characters.joining import joined
from rules.combat.contact import contacts
from rules.combat.stepping_up import posted
from rules.formation import cell_of
from rules.movement.landing import NOWHERE
from rules.movement.lining_up import edges_toward, line_up
from rules.names import Side
from rules.parts import Trait
from rules.position import Position
from rules.sorcery import Hidden
from rules.surroundings import has_room
from rules.units import Unit


def unmask_the_hidden(battle: Battle) -> None:
    """Ruling: one for whom his unit has no room stays hidden until it has."""
    for side in Side:
        for hidden in battle.position.secrets_of(side).hidden:
            position = battle.position
            if _is_time(position, hidden) and (units := _sprung(position, hidden)):
                still = tuple(other for other in position.secrets_of(side).hidden if other is not hidden)
                battle.update_secrets(side, hidden=still)
                battle.put(*units)
                text = f"{hidden.unit.name} springs from among {units[0].name}!"
                battle.log("SKV-12", text, hidden.unit.id)


def _is_time(position: Position, hidden: Hidden) -> bool:
    """SKV-11: he is lost with the last of his unit, even if a character who joined it fights on."""
    survives = any(model.home == hidden.host for model in position.units[hidden.host].models)
    return survives and position.is_engaged(hidden.host)


def _sprung(position: Position, hidden: Hidden) -> tuple[Unit, Unit] | None:
    """The host with him in a fighting place, and his own unit."""
    host, foes = position.units[hidden.host], position.foes_of(hidden.host)
    killer = hidden.unit.models[0].counting(Trait.STRIKES_FIRST, 1)
    alone = replace(hidden.unit, models=(killer,))
    if host.loose:
        edges = [edge for foe in foes for edge in edges_toward(foe, host.centre)]
        alone, placed = line_up(position, replace(alone, pose=NOWHERE), edges, None, around=host.centre)
        return joined(host, replace(alone, whereabouts=host.whereabouts)) if placed else None
    grown, emptied = joined(host, alone)
    fighting = contacts(grown, foes)
    if grown.ranked and killer.id not in fighting:
        places = [
            cell_of(grown, model) for model in grown.models if model.id in fighting and model.is_trooper
        ]
        grown = posted(grown, killer, places) or grown
    return (grown, emptied) if has_room(position, grown) else None
