"""Releases a Mob's hidden Fanatics when an enemy comes near (ORC-13), with any Mad Cap Mushrooms (ITM-109)."""

from functools import partial

from msgspec.structs import replace

from rules.armies.orcs.bouncing import scatter
from rules.armies.orcs.fanatics.aiming import best_aim, setting_off
from rules.armies.orcs.fanatics.loose import OUT_OF_CONTROL, Fanatic
from rules.armies.orcs.fanatics.whirling import MAD_CAP, whirl
from rules.armies.orcs.rolled_distances import FURTHEST
from rules.battle import Battle, step
from rules.chapters.characters.hiding import brought_out
from rules.chapters.magic.items.powers import ItemPower, power_of
from rules.chapters.magic.items.uses import usable, use_up
from rules.chapters.movement.directions import ask_direction
from rules.chapters.movement.making_way import at_nearest_free_place
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.paths import MoveReason, Path
from rules.geometry.points import along
from rules.hooks import scores, triggers
from rules.hooks.families import modifies, on
from rules.hooks.kinds import Interrupts
from rules.model.formations.layout import about_centre
from rules.model.position import Position
from rules.model.secrets import Hidden
from rules.model.units import Unit, Whereabouts
from rules.names import Phase, UnitId

RANGE = 8


class MadCapMushrooms(ItemPower, slug="mad-cap"):
    """Marks the item that `release` looks for. No order uses it."""


class HidesFanatics(Interrupts, slug="hides-fanatics"):
    """Every Mob that could hide some has this rule, so that it gives nothing away."""

    title, rule = "May hide Fanatics", "ORC-13"
    usual_wounds = 1  # someone must draw them out; `computer.py` says who

    def first_point(self, position: Position, own: Unit, path: Path, reason: MoveReason) -> float | None:
        mover = path.end
        if not _may_release(position, own):
            return None
        if mover.id == own.id:
            near = position.troops(own.side.enemy)
        else:
            near = [own] if mover.side is not own.side and mover.living and mover.is_obstacle else []
        near = [unit for unit in near if path.may_come_within(RANGE, unit)]
        return path.first(lambda there: any(there.is_within(RANGE, u) for u in near)) if near else None

    def will_interrupt(self, position: Position, own: Unit) -> bool:
        return bool(_hidden_in(position, own))

    def warning(self, position: Position, own: Unit, path: Path) -> str:
        # It would be a free measurement for those who judge by eye.
        if own.side is path.end.side or not position.may_measure or _has_enemy_near(position, own):
            return ""
        return f'This comes within 8" of {own.name}, who may hide Fanatics.'

    def interrupt(self, battle: Battle, own_id: UnitId, mover_id: UnitId, reason: MoveReason) -> None:
        release(battle, own_id, at_random=reason in (MoveReason.MAGIC, MoveReason.LANDING))

    @on(triggers.PHASE_BEGINS)
    def look_out(self, battle: Battle, unit_id: UnitId, phase: Phase) -> None:
        """Catches an enemy who is near without any move, as when the Mob has rallied."""
        mob = battle.unit(unit_id)
        if _may_release(battle.position, mob) and _has_enemy_near(battle.position, mob):
            battle.then(release_unprovoked, unit_id)

    @modifies(scores.LOST)
    def lost_with_its_fanatics(self, is_lost: bool, mob: Unit, position: Position) -> bool:
        return is_lost and not any(fanatic.on_table for fanatic in _released_by(position, mob))


def is_suspect(position: Position, mob: Unit) -> bool:
    """Returns whether a unit might still hide Fanatics, as far as its enemy can tell."""
    return bool(HidesFanatics.of(mob)) and _may_release(position, mob) and not _has_enemy_near(position, mob)


def _may_release(position: Position, mob: Unit) -> bool:
    return mob.on_table and not mob.fleeing and not _released_by(position, mob)


def _has_enemy_near(position: Position, mob: Unit) -> bool:
    return any(mob.is_within(RANGE, enemy) for enemy in position.troops(mob.side.enemy))


def _hidden_in(position: Position, mob: Unit) -> list[Hidden]:
    return [h for h in position.secrets_of(mob.owner).hidden if h.host == mob.id and Fanatic.of(h.unit)]


def _released_by(position: Position, mob: Unit) -> list[Unit]:
    return [unit for unit in position.units.values() if unit.parent == mob.id]


@step("orcs.fanatics.release")
def release_unprovoked(battle: Battle, mob_id: UnitId) -> None:
    mob = battle.unit(mob_id)
    battle.secrets_read.add(mob.owner)
    if _may_release(battle.position, mob):
        release(battle, mob_id, at_random=False)


def release(battle: Battle, mob_id: UnitId, *, at_random: bool) -> None:
    """Sends out each of a Mob's Fanatics in turn."""
    for hidden in _hidden_in(battle.position, battle.unit(mob_id)):
        if not (mob := battle.unit(mob_id)).on_table:
            return
        fanatic = replace(
            brought_out(battle, hidden),
            whereabouts=Whereabouts.TABLE,
            attached_to=None,
        ).having(halted=OUT_OF_CONTROL)
        aim = battle.once("aim", partial(best_aim, battle.position, mob, fanatic))
        battle.put(at_nearest_free_place(battle.position, setting_off(mob, fanatic, aim)))
        battle.log(
            "ORC-13",
            f"{fanatic.name} bursts out of {mob.name}!",
            fanatic.id,
            units=(fanatic.id, mob_id),
            marks=(Mark(Drawing.RING, (battle.unit(fanatic.id).centre,), 2),),
            kind=EventKind.SPECIAL,
            subject="fanatic-released",
        )
        _feed_mushrooms(battle, mob_id, fanatic)
        fanatic = battle.unit(fanatic.id)
        if at_random:
            bearing = scatter(battle, fanatic, "ORC-13")
            edge = setting_off(mob, fanatic, along(mob.centre, bearing, FURTHEST)).centre
            fanatic = about_centre(fanatic, edge, bearing)
        else:
            fanatic = ask_direction(battle, fanatic, aim)
        whirl(battle, fanatic, battle.roll("whirl", fanatic.id, 2), spared=mob_id)


def _feed_mushrooms(battle: Battle, mob_id: UnitId, fanatic: Unit) -> None:
    """Feeds him any Mushrooms that a character in the Mob has. Ruling: the first Fanatic out eats them."""
    for bearer in battle.unit(mob_id).characters:
        for item in usable(battle.position, bearer):
            if isinstance(power_of(item), MadCapMushrooms):
                use_up(battle, bearer, item)
                battle.change_model(fanatic.models[0].id, lambda model: model.counting(MAD_CAP, 1))
                battle.log(item.rule, f"{fanatic.name} eats the {item.name}.", fanatic.id)
                return
