"""Defines the base of every way of shooting, and checks who is in a state to shoot."""

from math import dist
from typing import ClassVar

from rules.battle import Battle
from rules.chapters.movement.rates import check_not_held
from rules.chapters.sight import Sight
from rules.engine.plans import Plan
from rules.hooks import actions
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit, remembered_by_makeup, remembered_for_now
from rules.model.weapons import Weapon
from rules.names import UnitId
from rules.orders import Fire, Shoot
from rules.refusal import Refusal

METHODS: dict[str, "Method"] = {}


class Method:
    """Subclass with `slug="..."`, which is what a weapon's `method` names."""

    # Whether a `Shoot` order may name a building or a wall (BLD-4).
    hits_structures: ClassVar[bool] = False
    fires_over_friends: ClassVar[bool] = True  # if it can see over them, as from a hill

    def __init_subclass__(cls, slug: str = "") -> None:
        if slug:
            METHODS[slug] = cls()

    def has_target(self, position: Position, unit: Unit) -> bool:
        """Returns whether it is worth asking its player about. A shot out of range is legal, but cannot hit."""
        reach = max(weapon.range for model in shooters(unit) if (weapon := model.part.missile_weapon))
        enemies = sorted(position.enemies_of(unit), key=lambda enemy: dist(enemy.centre, unit.centre))
        near = (enemy for enemy in enemies if not position.may_measure or unit.is_within(reach, enemy))
        return any(can_see_to_shoot(position, unit, enemy) for enemy in near)

    def plan(self, position: Position, unit: Unit, order: Shoot | Fire) -> Plan:
        raise NotImplementedError

    def shoot(self, battle: Battle, order: Shoot | Fire) -> None:
        raise NotImplementedError

    def stand_and_shoot(self, battle: Battle, unit_id: UnitId, charger_id: UnitId) -> None:
        raise NotImplementedError


@remembered_by_makeup
def weapon_of(unit: Unit) -> Weapon | None:
    """Returns its missile weapon: a machine's, or else the troops', or else that of a character with them."""
    return next((weapon for part in unit.parts if (weapon := part.missile_weapon)), None)


def armament(unit: Unit) -> Weapon:
    """Returns the weapon of a unit that is known to have one."""
    weapon = weapon_of(unit)
    assert weapon
    return weapon


def method_of(unit: Unit) -> Method | None:
    weapon = weapon_of(unit)
    return METHODS[weapon.method] if weapon and shooters(unit) else None


def needs_clear_line(unit: Unit) -> bool:
    """Returns whether it is a gun that cannot fire over its own troops, however high it stands."""
    weapon = weapon_of(unit) if unit.machine else None
    return bool(weapon and not METHODS[weapon.method].fires_over_friends)


def has_moved(unit: Unit, model: Model) -> bool:
    """Returns whether the model counts as moving (SKI-3).

    Of skirmishers who moved one by one, only those who did count.
    """
    one_by_one = unit.skirmishing and any(other.moved for other in unit.models)
    return model.moved > 0 or (unit.this_turn.moved and not one_by_one) or Trait.ON_THE_MOVE in unit.granted


@remembered_for_now
def shooters(unit: Unit) -> list[Model]:
    """Returns those who have that kind of weapon in working order, and may still shoot it this turn."""
    if not (main := weapon_of(unit)):
        return []
    armed = {
        part.id: weapon
        for part in unit.parts
        if (weapon := part.missile_weapon)
        and weapon.method == main.method
        and (part.profile.bs or weapon.method != "volley")
    }
    return [
        model
        for model in unit.models
        if model.part.id in armed
        and model.id not in unit.this_turn.have_shot
        and not model.stupefied
        and not (has_moved(unit, model) and armed[model.part.id].move_or_shoot)
        and (model.is_character or not actions.FIRE.forbidden(unit, model))
    ]


def may_shoot(unit: Unit) -> bool:
    """Returns whether its moves this turn have left it anyone who can shoot."""
    return not unit.this_turn.marched and bool(shooters(unit))


def sight_of(position: Position, unit: Unit, target: Unit, only: Model | None = None) -> Sight:
    weapon = weapon_of(unit)
    all_round = bool(weapon and weapon.pivots) or position.is_diving(target.id)
    return Sight(position, unit, target, [only] if only else (), all_round=all_round)


def can_see_to_shoot(position: Position, unit: Unit, target: Unit) -> bool:
    return bool(able := shooters(unit)) and sight_of(position, unit, target).exists(able)


def check_ready(position: Position, unit: Unit) -> Method:
    """Returns the unit's way of shooting, or refuses if it may not shoot now (SHO-1)."""
    done, weapon = unit.this_turn, weapon_of(unit)
    if not unit.on_table:
        raise Refusal("SHO-1", f"{unit.name_is} not on the table.")
    if not weapon:
        raise Refusal("SHO-1", f"{unit.name_has} nothing to shoot with.")
    if unit.fleeing or position.is_engaged(unit.id):
        state = "fleeing" if unit.fleeing else "in close combat"
        raise Refusal("ART-3" if unit.machine else "SHO-1", f"{unit.name} cannot shoot while {state}.")
    check_not_held(unit)
    if reason := actions.SHOOT.forbidden(unit, position):
        raise Refusal(*reason)
    if done.silenced:
        raise Refusal(done.silenced[0], f"{unit.name} cannot shoot: {unit.as_subject_of(done.silenced[1])}.")
    if done.marched:
        raise Refusal("MOV-8", f"{unit.name} cannot shoot after marching.")
    if (done.moved or Trait.ON_THE_MOVE in unit.granted) and weapon.move_or_shoot and not shooters(unit):
        raise Refusal(
            weapon.rule, f"{unit.name_has} moved, and a {weapon.name} cannot move and shoot in one turn."
        )
    if not (method := method_of(unit)):
        why = "shot already this turn" if done.have_shot else "nobody who can shoot this turn"
        raise Refusal("SHO-1", f"{unit.name_has} {why}.")
    return method


def note_shots(battle: Battle, unit_id: UnitId, models: list[Model]) -> None:
    battle.change_turn(
        unit_id, have_shot=(*battle.unit(unit_id).this_turn.have_shot, *(model.id for model in models))
    )
