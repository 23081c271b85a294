"""Combat between two units that are flying high (FLY-8)."""

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.combat.blows import exchange_blows
from rules.formation import faced
from rules.geometry.points import Pose
from rules.harm import destroy
from rules.names import Face, UnitId, counted
from rules.parts import Trait
from rules.position import Engagement
from rules.psychology.leadership import leadership, leadership_test
from rules.units import Fate, Whereabouts

_SKY = (-500.0, -500.0)  # where they meet face to face, out of everyone's reach


@step
def start_dogfight(battle: Battle, unit_id: UnitId, target_id: UnitId) -> None:
    battle.update(dogfights=(*battle.position.dogfights, (unit_id, target_id)))


@step
def dogfights(battle: Battle) -> None:
    for pair in battle.position.dogfights:
        battle.then(dogfight, *pair)
    battle.update(dogfights=())


@step
def dogfight(battle: Battle, attacker_id: UnitId, defender_id: UnitId) -> None:
    pair = battle.unit(attacker_id), battle.unit(defender_id)
    if not all(unit.models and unit.whereabouts is Whereabouts.ALOFT for unit in pair):
        return
    battle.log(
        "FLY-8",
        f"{pair[0].name} against {pair[1].name}, in the air",
        units=(attacker_id, defender_id),
        heading=True,
    )
    battle.put(
        *(
            replace(faced(unit, facing), pose=Pose(*_SKY, facing))
            for unit, facing in zip(pair, (0, 180), strict=True)
        )
    )
    on_the_ground = battle.position.engagements
    battle.update(engagements=(*on_the_ground, Engagement(attacker_id, defender_id, Face.FRONT)))
    score = exchange_blows(battle, [attacker_id, defender_id])
    battle.update(engagements=tuple(e for e in battle.position.engagements if not e.involves(attacker_id)))
    for unit in map(battle.unit, (attacker_id, defender_id)):
        if unit.models and Trait.FLIES not in unit.rules:
            battle.log("FLY-8", f"{unit.models[0].part.name} falls from the sky.", unit.id)
            destroy(battle, unit.id, Fate.SLAIN)
    winner, loser = sorted(pair, key=lambda unit: -score.wounds[unit.side])
    margin = score.wounds[winner.side] - score.wounds[loser.side]
    battle.log(
        "FLY-8",
        f"{winner.name} wins by {counted(margin, 'wound')}." if margin else "It is a draw.",
        winner.id,
    )
    if margin and battle.unit(loser.id).models and battle.unit(winner.id).models:
        _test_in_the_air(battle, loser.id, winner.id, margin)


def _test_in_the_air(battle: Battle, loser_id: UnitId, winner_id: UnitId, margin: int) -> None:
    loser = battle.unit(loser_id)
    limit = leadership(battle.position, loser).plus(-margin, "for losing the combat")
    if Trait.UNBREAKABLE in loser.rules or leadership_test(battle, loser_id, "COM-18", "Break test", limit):
        return
    flight, chase = battle.roll("flee", loser_id, 3), battle.roll("pursue", winner_id, 3)
    caught = sum(chase) > sum(flight)
    outcome = "is caught and destroyed" if caught else "flees the battle"
    battle.log(
        "FLY-8", f"{loser.name} {outcome}: {sum(flight)} against {sum(chase)}.", loser_id, dice=flight + chase
    )
    destroy(battle, loser_id, Fate.RUN_DOWN if caught else Fate.FLED)
