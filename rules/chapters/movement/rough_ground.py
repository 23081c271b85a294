"""Deals the hits that rough ground does to anything on wheels (CHA-4)."""

from rules.battle import Battle
from rules.chapters.harm.allocation import locate
from rules.chapters.harm.wounds import harm
from rules.geometry.shapes import hull, overlaps, touches
from rules.hooks.kinds import OnWheels
from rules.model.blows import Blow
from rules.model.terrain import ROUGH
from rules.model.units import Unit
from rules.model.weapons import Weapon
from rules.names import UnitId
from rules.utils.grammar import counted

_CRASH = Weapon("jolt", "CHA-4", strength=6)


def check_rough_ground(battle: Battle, before: Unit | None) -> None:
    """Crashes a unit on wheels whose move crossed rough ground. `before` is the unit as it set off."""
    if not (before and before.on_table and before.body):
        return
    unit = battle.unit(before.id)
    wheels = OnWheels.of(unit)
    if not (wheels and unit.on_table and unit.body) or unit.pose == before.pose or unit.this_turn.jolted:
        return
    start, end = before.bases[before.body.id], unit.bases[unit.body.id]
    track, stops = hull((*start.points, *end.points)), wheels[0].stopped_by_rough
    for feature in battle.position.table.features:
        ran_into = stops and touches(end, feature.shape) and not touches(start, feature.shape)
        if feature.ground in ROUGH and (ran_into or overlaps(track, feature.shape)):
            crash(battle, unit.id, feature.name)
            return


def crash(battle: Battle, unit_id: UnitId, into: str) -> None:
    """Deals D6 hits at Strength 6, placed as for shooting."""
    battle.change_turn(unit_id, jolted=True)
    unit = battle.unit(unit_id)
    assert unit.body
    rule = OnWheels.of(unit)[0].rough_ground_rule
    (hits,) = dice = battle.roll("jolt", unit_id)
    text = f"{battle.unit(unit.body.home).name} runs into the {into}: {counted(hits, 'hit')} at Strength 6."
    battle.log(rule, text, unit_id, dice=dice)
    blow = Blow(_CRASH.strength, unit_id, _CRASH, missile=False)
    harm(battle, unit_id, locate(battle, unit, hits, unit.body), blow)
