"""MAG-27: what guards a unit against spells, apart from the one attempt to counter."""

from rules.battle import Battle
from rules.hooks import hooks
from rules.items import Moment
from rules.magic.items.revealing import reveal
from rules.miniatures import Model
from rules.names import UnitId
from rules.units import Unit

_DISPELS_ON = 4


def is_warded(battle: Battle, unit_id: UnitId, model: Model | None, *, hostile: bool) -> bool:
    """Roll each protection of a unit, or of one model in it, until one dispels the spell."""
    if hostile:
        reveal(battle, battle.unit(unit_id).models, Moment.SPELL)
    guards = hooks(battle.unit(unit_id))
    return any(guard.wards_off(battle, unit_id, model, hostile=hostile) for guard in guards)


def is_pushed(unit: Unit, model: Model) -> bool:
    """Whether it is part of an engine that stands in a regiment, and so is a target of its own (BELL-17)."""
    return (model.aboard or model.is_body) and any(other.is_trooper for other in unit.models)


def dispels_on_four(battle: Battle, unit_id: UnitId, rule: str, guard: str) -> bool:
    (die,) = dice = battle.roll("protection", unit_id)
    dispelled = die >= _DISPELS_ON
    outcome = "dispels the spell" if dispelled else "fails to stop the spell"
    battle.log(rule, f"{guard} {outcome}.", unit_id, dice=dice, need=_DISPELS_ON, dispelled=dispelled)
    return dispelled
