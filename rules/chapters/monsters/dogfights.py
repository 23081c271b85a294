"""Resolves combat between two units that are flying high (FLY-8)."""

from rules.battle import Battle, step
from rules.chapters.combat.blows import exchange_blows
from rules.chapters.combat.rounds import WoundsDealt
from rules.chapters.harm.casualties import destroy
from rules.chapters.psychology.leadership import (
    declared_limit,
    leadership,
    leadership_test,
    reveal_leadership,
    unmodified_leadership,
)
from rules.engine.events import EventKind
from rules.geometry.points import Pose
from rules.model.combats import Engagement
from rules.model.formations.layout import faced
from rules.model.models import Fate
from rules.model.parts import Trait
from rules.model.units import Unit, Whereabouts
from rules.names import Face, UnitId
from rules.utils.grammar import counted

_SKY = -500.0  # how far north they meet face to face, out of reach of everyone on the table
_CHASE_DICE = 3


@step("monsters.start_dogfight")
def start_dogfight(battle: Battle, unit_id: UnitId, target_id: UnitId) -> None:
    battle.update(dogfights=(*battle.position.dogfights, (unit_id, target_id)))


@step("monsters.dogfights")
def dogfights(battle: Battle) -> None:
    for pair in battle.position.dogfights:
        battle.then(dogfight, *pair)
    battle.update(dogfights=())


@step("monsters.dogfight")
def dogfight(battle: Battle, attacker_id: UnitId, defender_id: UnitId) -> None:
    attacker, defender = pair = battle.unit(attacker_id), battle.unit(defender_id)
    if not all(map(_is_aloft, pair)):
        return
    title = f"{attacker.name} against {defender.name}, in the air"
    battle.log("FLY-8", title, units=(attacker_id, defender_id), heading=True, kind=EventKind.COMBAT)
    score = _clash(battle, attacker, defender)
    for unit in pair:
        remove_separated(battle, unit)
    winner, loser = sorted(pair, key=lambda unit: -score.wounds[unit.side])
    margin = score.wounds[winner.side] - score.wounds[loser.side]
    verdict = f"{winner.does('win')} by {counted(margin, 'wound')}." if margin else "It is a draw."
    victor = winner.side if margin else None
    battle.log(
        "FLY-8",
        verdict,
        side=victor,
        score=margin or None,
        units=(attacker_id, defender_id),
        kind=EventKind.COMBAT_RESULT,
    )
    if margin and all(_is_aloft(battle.unit(unit.id)) for unit in pair):
        _test_in_the_air(battle, loser.id, winner.id, margin)
    for unit in pair:
        battle.change(unit.id, weapon="")
        if not battle.unit(unit.id).on_table:  # MAG-33: an Escape has brought him down
            battle.change(unit.id, pose=unit.pose)


def _is_aloft(unit: Unit) -> bool:
    return bool(unit.models) and unit.whereabouts is Whereabouts.ALOFT


def _clash(battle: Battle, attacker: Unit, defender: Unit) -> WoundsDealt:
    for unit, facing in ((attacker, 0), (defender, 180)):
        battle.put(faced(unit, facing).at(Pose(defender.centre[0], _SKY, facing)))
    on_the_ground = battle.position.engagements
    battle.update(engagements=(*on_the_ground, Engagement(attacker.id, defender.id, Face.FRONT)))
    score = exchange_blows(battle, [attacker.id, defender.id])
    battle.update(engagements=on_the_ground)
    return score


def remove_separated(battle: Battle, before: Unit) -> None:
    """Removes a rider who has lost his mount, or a mount that has lost its rider. This is a ruling."""
    unit = battle.unit(before.id)
    if not _is_aloft(unit) or not before.aboard or unit.aboard:
        return
    if unit.body:
        battle.log("FLY-8", f"{unit.name} has lost its rider, and flies away for good.", unit.id)
        destroy(battle, unit.id, Fate.FLED)
    else:
        battle.log("FLY-8", f"{unit.models[0].part.name} falls from the sky.", unit.id)
        destroy(battle, unit.id, Fate.SLAIN)


def _test_in_the_air(battle: Battle, loser_id: UnitId, winner_id: UnitId, margin: int) -> None:
    reveal_leadership(battle, loser_id, to_break=True)
    loser = battle.unit(loser_id)
    if not (limit := unmodified_leadership(battle.position, loser)):  # ITM-22
        limit = leadership(battle.position, loser).plus(-margin, "for losing the combat")
        limit = declared_limit(battle, loser_id, "Break test", limit, to_break=True)
    if Trait.UNBREAKABLE in loser.rules or leadership_test(
        battle, loser_id, "COM-18", "Break test", limit, kind=EventKind.BREAK_TEST
    ):
        return
    flight = battle.roll("flee", loser_id, _CHASE_DICE)
    chase = battle.roll("pursue", winner_id, _CHASE_DICE)
    caught = sum(chase) > sum(flight)
    outcome = f"{loser.name_is} caught and destroyed" if caught else f"{loser.does('flee')} the battle"
    text = f"{outcome}: {sum(flight)} against {sum(chase)}."
    battle.log("FLY-8", text, loser_id, dice=flight + chase)
    destroy(battle, loser_id, Fate.RUN_DOWN if caught else Fate.FLED, by=winner_id)
