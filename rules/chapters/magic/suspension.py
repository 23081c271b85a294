"""Takes one model out of play, so that it neither acts nor is harmed nor blocks anyone, and brings it back."""

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.characters.joining import parted
from rules.chapters.magic.moving import in_the_way
from rules.chapters.magic.spell_wards import is_pushed
from rules.chapters.movement.surroundings import has_room
from rules.model.models import Model
from rules.model.position import Position
from rules.model.units import Effect, Unit, Whereabouts
from rules.names import UnitId
from rules.rosters.naming import named_apart

_FURTHEST = 24  # inches from its old place, at which it may be put down
_SPLIT = "+suspended"  # ends the id of a unit that holds one of a regiment's own models


def can_be_suspended(unit: Unit, model: Model) -> bool:
    """Returns whether it can be parted from the table. Nobody in a building can, nor an engine that is pushed."""
    return not (unit.garrison or (is_pushed(unit, model) and not unit.guest_mount))


def suspend(battle: Battle, unit: Unit, model: Model, effect: Effect) -> UnitId:
    """Suspends a model with its mount, machine or team, and returns the unit that holds it meanwhile."""
    if guest := next((guest for guest in unit.joiners if model in unit.party_of(guest)), None):
        rest, lifted = parted(battle.position, unit, guest)
    elif unit.machine or model.aboard or model.is_body or len(unit.stands) == 1:
        rest, lifted = unit, unit
    else:
        stand = next(stand for stand in unit.stands if model in stand)
        rest = unit.with_models(other for other in unit.models if other not in stand)
        lifted = named_apart(battle.position, _split_off(unit, stand))
    battle.update(duels=tuple(duel for duel in battle.position.duels if not any(map(lifted.model, duel))))
    battle.put(rest, replace(lifted, whereabouts=Whereabouts.SUSPENDED, effects=(*lifted.effects, effect)))
    for key in {lifted.id} if rest.models else {lifted.id, rest.id}:
        battle.disengage(key)
        battle.call_off_charge(key)
    return lifted.id


def _split_off(unit: Unit, stand: tuple[Model, ...]) -> Unit:
    first = stand[0]
    apart = Unit(
        id=first.id + _SPLIT,
        side=unit.side,
        name=first.part.name,
        entry=unit.entry,
        category=unit.category,
        cost=0,
        starting_models=0,
        models=stand,
        formation_slug=unit.formation_slug,
        pose=unit.pose_of(first),
        parent=unit.id,
        conjured=True,
    )
    return unit.formation.arrange(apart)


def suspended_by(position: Position, rule: str) -> list[Unit]:
    held = (unit for unit in position.units.values() if unit.whereabouts is Whereabouts.SUSPENDED)
    return [unit for unit in held if unit.models and any(effect.rule == rule for effect in unit.effects)]


def put_back(battle: Battle, unit_id: UnitId, rule: str) -> Unit | None:
    """Returns a suspended model to its regiment, or else to the nearest clear ground. None if there is no room."""
    position, unit = battle.position, battle.unit(unit_id)
    freed = replace(
        unit, whereabouts=Whereabouts.TABLE, effects=tuple(e for e in unit.effects if e.rule != rule)
    )
    if not (unit.parent and unit.id.endswith(_SPLIT)):
        back = on_clear_ground(position, freed)
    elif back := _rejoined(position, position.units[unit.parent], unit):
        battle.put(replace(unit, models=(), effects=()))
    if back:
        battle.put(back)
    return back


def _rejoined(position: Position, home: Unit, apart: Unit) -> Unit | None:
    whole = replace(home, models=(*home.models, *apart.models))
    if not home.models:
        whole = replace(whole, pose=apart.pose, whereabouts=Whereabouts.TABLE, fleeing=False)
        return on_clear_ground(position, home.formation.arrange(whole))
    if not home.formed and position.is_engaged(home.id):
        return None
    whole = home.formation.arrange(whole)
    return whole if not home.on_table or has_room(position, whole) else None


def on_clear_ground(position: Position, unit: Unit) -> Unit | None:
    """Returns the unit at the nearest spot where it could be put down, trying straight back first."""
    poses = (
        unit.pose.moved(unit.pose.facing + 180 + turn, step)
        for step in range(_FURTHEST)
        for turn in range(0, 360, 45)
    )
    places = (unit.at(pose) for pose in poses)
    return next((landed for landed in places if not in_the_way(position, landed)), None)
