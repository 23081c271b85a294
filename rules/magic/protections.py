"""MAG-27: what guards a unit against spells, apart from the one attempt to counter."""

from rules.battle import Battle
from rules.hooks import hooks
from rules.items import Moment
from rules.magic.items.revealing import reveal
from rules.names import Side, UnitId
from rules.units import Model


def is_warded(
    battle: Battle, unit_id: UnitId, model: Model | None, casting_side: Side, *, total_power: bool = False
) -> bool:
    """Roll each protection of a unit that a spell is aimed at, or has reached.

    Items heed only hostile spells, and against Total Power they count for nothing (MAG-28).
    """
    hostile = battle.unit(unit_id).side is not casting_side and not total_power
    if hostile:
        reveal(battle, battle.unit(unit_id).models, Moment.SPELL)
    return any(
        hook.wards_off(battle, unit_id, model, hostile=hostile) for hook in hooks(battle.unit(unit_id))
    )


def dispels_on_four(battle: Battle, unit_id: UnitId, rule: str, guard: str) -> bool:
    (die,) = dice = battle.roll("protection", unit_id)
    outcome = "dispels the spell" if die >= 4 else "fails to stop the spell"
    battle.log(rule, f"{guard} {outcome}.", unit_id, dice=dice, need=4)
    return die >= 4
