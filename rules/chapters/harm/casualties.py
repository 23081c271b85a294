"""Chooses which models fall, and takes them off the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.battle import Battle
from rules.hooks import scores, triggers
from rules.model.models import Fate, Model
from rules.model.parts import Role
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import UnitId

_CAPTIVE = "captive"  # a counter


def pool_of(model: Model) -> str:
    """Returns the id that interchangeable targets share. A character or a machine is a pool of one."""
    return model.part.id if model.part.role in (Role.TROOPERS, Role.CREW, Role.CREATURE) else model.id


def next_casualty(
    position: Position, unit: Unit, pool: str, aimed_at: Model | None, source: UnitId
) -> Model | None:
    down = position.this_phase.down
    candidates = [model for model in unit.models if pool_of(model) == pool and model.id not in down]
    if not candidates and position.combats and any(m.is_trooper and pool_of(m) == pool for m in unit.lost):
        # Wounds beyond the troopers of the front ranks pass to those whose place is behind them.
        candidates = [model for model in unit.models if model.is_trooper and model.part.rank]
    if not candidates or candidates[0].id == pool:
        return candidates[0] if candidates else None
    if chosen := scores.NEXT_CASUALTY.of(None, unit, aimed_at):
        return chosen
    if aimed_at and (aimed_at.team or aimed_at.aboard or not unit.formed):
        return None if aimed_at.id in down else unit.model(aimed_at.id)
    threat = position.units[source].pose.at if source != unit.id and source in position.units else None
    return unit.formation.next_casualty(unit, candidates, threat)


def as_casualties(unit: Unit, victims: Sequence[Model]) -> list[Model]:
    """Returns those who are lost for these victims (CMD-2). A comrade takes up a standard or an instrument."""
    fallen: list[Model] = []
    for victim in victims:
        comrades = reversed(unit.models) if victim.duty and not victim.team else ()
        plain = (m for m in comrades if pool_of(m) == pool_of(victim) and not m.duty)
        fallen.append(next((m for m in plain if m not in (*victims, *fallen)), victim))
    return fallen


def slay(
    battle: Battle, unit_id: UnitId, victims: Sequence[Model], *, final: bool = False, by: UnitId = ""
) -> list[Model]:
    """Slays models with no roll, and returns those who die. Not even a card saves a wizard if it is `final`."""
    before = battle.unit(unit_id)
    fallen = [model for model in victims if final or not triggers.ABOUT_TO_DIE.fire(battle, before, model)]
    remove(battle, unit_id, fallen, Fate.SLAIN, by)
    triggers.CASUALTIES.fire(battle, before, fallen)
    return fallen


def strike_down(
    battle: Battle, unit_id: UnitId, victims: Sequence[Model], *, final: bool = False, by: UnitId = ""
) -> None:
    """Slays them, in a way that counts toward panic (PSY-9)."""
    count_shot_down(battle, unit_id, slay(battle, unit_id, victims, final=final, by=by))


def wound_outright(battle: Battle, unit_id: UnitId, victim: Model, *, final: bool = False) -> None:
    """Deals one wound that nothing saves."""
    if victim.wounds_left > 1:
        battle.position = with_wounds(battle.position, unit_id, victim, 1)
    else:
        slay(battle, unit_id, [victim], final=final)


def remove(battle: Battle, unit_id: UnitId, models: Sequence[Model], fate: Fate, by: UnitId = "") -> None:
    battle.position = _without(battle.position, unit_id, models, fate, by)


def take_captive(battle: Battle, unit_id: UnitId, victim: Model, by: UnitId) -> None:
    """Takes a model out of the battle alive. He counts as lost unless his captor is slain."""
    remove(battle, unit_id, [victim], Fate.FLED, by)
    *earlier, captive = battle.unit(victim.home).lost
    battle.change(victim.home, lost=(*earlier, captive.counting(_CAPTIVE, 1)))


def is_captive(model: Model) -> bool:
    return bool(model.counter(_CAPTIVE))


def has_freed_captive(position: Position, unit: Unit) -> bool:
    """Returns whether one of its own models was taken by a captor who has since been killed."""
    captors = (position.units[model.slain_by] for model in unit.lost if is_captive(model))
    return any(not c.models and any(model.fate is not Fate.FLED for model in c.lost) for c in captors)


def destroy(battle: Battle, unit_id: UnitId, fate: Fate, by: UnitId = "") -> None:
    remove(battle, unit_id, battle.unit(unit_id).models, fate, by)


def went_down_with_it(before: Model, after: Model) -> bool:
    """Returns whether a body was lost for want of its crew, or a rider with his body, and not by wounds of its own."""
    return (before.is_body or before.aboard) and after.fate is Fate.SLAIN and not after.slain_by


def count_shot_down(battle: Battle, unit_id: UnitId, slain: Sequence[Model]) -> None:
    so_far = battle.position.this_phase.shot_down
    number = so_far.get(unit_id, 0) + sum(
        model.is_trooper or (model.is_character and not model.aboard) for model in slain
    )
    battle.update_phase(shot_down=so_far | {unit_id: number})


def count_missile_losses(battle: Battle, unit_id: UnitId, slain: Sequence[Model], source: UnitId) -> None:
    """Counts them toward panic, and notes the enemy from whom the unit would run (PSY-9, PSY-10)."""
    count_shot_down(battle, unit_id, slain)
    if (shooter := battle.unit(source)).side is not battle.unit(unit_id).side:
        battle.update_phase(shot_by=battle.position.this_phase.shot_by | {unit_id: shooter.pose.at})


def with_wounds(position: Position, unit_id: UnitId, victim: Model, wounds: int, by: UnitId = "") -> Position:
    if wounds == victim.wounds_left:
        return _without(position, unit_id, [victim], Fate.SLAIN, by)
    unit = position.units[unit_id]
    return position.with_units(unit.with_model(replace(victim, wounds=victim.wounds + wounds)))


def _without(
    position: Position, unit_id: UnitId, models: Sequence[Model], fate: Fate, by: UnitId = ""
) -> Position:
    unit, leaving = position.units[unit_id], {model.id for model in models}
    position = position.with_units(unit.with_models(m for m in unit.models if m.id not in leaving))
    for model in (m for m in unit.models if m.id in leaving):
        wounds = model.part.profile.w if fate is Fate.SLAIN else model.wounds
        home = position.units[model.home]
        fallen = Model(
            model.id, model.home, model.part, wounds=wounds, duty=model.duty, team=model.team, fate=fate
        )
        position = position.with_units(home.changed(lost=(*home.lost, replace(fallen, slain_by=by))))
    duels = tuple(duel for duel in position.duels if not leaving.intersection(duel))
    engagements = position.engagements
    if not position.units[unit_id].models:
        engagements = tuple(engagement for engagement in engagements if not engagement.involves(unit_id))
    return position.changed(duels=duels, engagements=engagements)
