"""Works out who has won a round, and by how much (COM-11 to COM-17, CMD-5)."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.combat.contact import contacts
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.movement.straight_moves import turns_a_flank
from rules.chapters.sight import zone_of
from rules.engine.events import EventKind
from rules.hooks import scores
from rules.model.combats import Combat, Engagement
from rules.model.formations.ranks import in_front_rank, rank_count, regrouped
from rules.model.items import RevealOn
from rules.model.models import Duty, Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.target_number import TargetNumber
from rules.model.units import Unit
from rules.names import Face, Side, UnitId
from rules.utils.grammar import counted

FACE_BONUS = {Face.FRONT: 0, Face.LEFT: 1, Face.RIGHT: 1, Face.REAR: 2}  # COM-16, COM-17
_LEVEL = 0.5  # COM-15


def decide(battle: Battle, combat: Combat) -> Combat:
    """Works out the result, and notes it on the units."""
    contested = all(_still_in(battle.position, combat, side) for side in Side)
    if contested and not _is_an_assault(battle.position, combat):
        reveal(battle, (model for key in combat.units for model in battle.unit(key).models), RevealOn.RESULT)
    position = battle.position
    standing = {side: _still_in(position, combat, side) for side in Side}
    results = {side: result_of(battle, combat, side) for side in Side}
    lead = results[Side.SOUTH].value - results[Side.NORTH].value
    log = partial(battle.log, "COM-11", units=combat.units)
    for side in (position.active, position.active.enemy):
        text = f"{battle.name_of(side)} score {results[side].value}."
        log(
            text,
            side=side,
            score=results[side].value,
            reasons=results[side].reasons,
            kind=EventKind.COMBAT_SCORE,
        )

    if not contested:
        winner, margin = next((side for side in Side if standing[side]), None), 0
    elif lead:
        winner, margin = Side.SOUTH if lead > 0 else Side.NORTH, abs(lead)
    else:
        winner, margin = _musicians_roll_off(battle, standing), 1
    if not winner:
        verdict = "The combat is drawn." if contested else "Nobody is left."
    elif contested:
        verdict = f"{battle.name_of(winner)} win the combat by {margin}."
    else:
        verdict = f"{battle.name_of(winner)} win, with no enemy left to fight."
    log(verdict, side=winner, score=margin if winner and contested else None, kind=EventKind.COMBAT_RESULT)
    _record_result(battle, combat, winner)
    return replace(combat, winner=winner, margin=margin if winner else 0)


def _ordinary_result(position: Position, combat: Combat, side: Side) -> TargetNumber:
    units = _still_in(position, combat, side)
    models = [
        model for unit in units for model in _to_the_fore(position, unit) if model.id not in combat.retired
    ]
    wounds = combat.wounds.get(side, 0)
    total = TargetNumber(wounds, (counted(wounds, "wound"),))
    if _is_an_assault(position, combat):
        return total.plus(combat.overkill.get(side, 0), "for overkill")
    total = total.plus(max((combat.ranks.get(unit.id, 0) for unit in units), default=0), "for ranks")
    total = with_standards(total, models)
    enemies = _still_in(position, combat, side.enemy)
    swooped_on = bool(enemies) and all(enemy.this_turn.flew for enemy in enemies)  # FLY-2
    ground_counts = position.table.hills and not swooped_on
    if ground_counts and _height(position, combat, side) > _height(position, combat, side.enemy) + _LEVEL:
        total = total.plus(1, "for high ground")
    ours, theirs = _outflanking(position, combat, side), _outflanking(position, combat, side.enemy)
    if ours["flank"] > theirs["flank"]:
        total = total.plus(FACE_BONUS[Face.LEFT], "for a flank attack")
    if ours["rear"] > theirs["rear"]:
        total = total.plus(FACE_BONUS[Face.REAR], "for a rear attack")
    return total.plus(combat.overkill.get(side, 0), "for overkill")


def with_standards(total: TargetNumber, models: Sequence[Model]) -> TargetNumber:
    """Returns a score with the bonuses for any standards that these models bear (COM-14)."""
    if any(model.duty is Duty.STANDARD for model in models):
        total = total.plus(1, "for a standard")
    if any(Trait.BATTLE_STANDARD in model.part.rules for model in models):
        total = total.plus(1, "for the battle standard")
    return total


def result_of(battle: Battle, combat: Combat, side: Side) -> TargetNumber:
    """Returns a side's combat result, with what its units' special rules add. Only those rules may roll."""
    total = _ordinary_result(battle.position, combat, side)
    if not _is_an_assault(battle.position, combat):
        for unit in _still_in(battle.position, combat, side):
            total = scores.COMBAT_RESULT.of(total, unit, battle)
    return total


def _is_an_assault(position: Position, combat: Combat) -> bool:
    """Returns whether it is an assault on a building, where only wounds count (BLD-3)."""
    return any(position.units[key].garrison for key in combat.units)


def _to_the_fore(position: Position, unit: Unit) -> list[Model]:
    """Returns those in a front or a fighting rank (COM-14)."""
    behind = [m for m in unit.models if not _leads(unit, m) and (m.duty is Duty.STANDARD or m.is_character)]
    fighting = contacts(unit, position.foes_of(unit.id)) if behind else {}
    return [model for model in unit.models if model not in behind or model.id in fighting]


def _leads(unit: Unit, model: Model) -> bool:
    """Returns whether a model is as far forward as its formation and its part allow."""
    return in_front_rank(model) or not unit.formation.rectangular or bool(model.part.rank)


def _still_in(position: Position, combat: Combat, side: Side) -> list[Unit]:
    return [unit for key in combat.units if (unit := position.units[key]).side is side and unit.living]


def _height(position: Position, combat: Combat, side: Side) -> float:
    heights = [0.0]
    for unit in _still_in(position, combat, side):
        if any(hill.shape.near(unit.outline, 0) for hill in position.table.hills):
            heights += [
                position.table.height_at(unit.bases[key].centre)
                for key in contacts(unit, position.foes_of(unit.id))
            ]
    return max(heights)


def _outflanking(position: Position, combat: Combat, side: Side) -> Counter[str]:
    """Returns how many of a side's units are in an enemy's flank, and in its rear (COM-16, COM-17, COM-36)."""
    found: Counter[str] = Counter()
    for unit in filter(turns_a_flank, _still_in(position, combat, side)):
        faces = []
        for engagement in position.engagements_of(unit.id):
            foe = position.units[engagement.other(unit.id)]
            if not foe.formation.has_faces:
                continue
            faces += [zone_of(foe, unit.bases[model.id].centre) for model in unit.models if model.lapping]
            faced_about = engagement.face is Face.REAR and engagement.rounds and _all_turned_to(foe, unit)
            if engagement.attacker == unit.id and not faced_about:
                faces.append(engagement.face)
        found["flank"] += Face.LEFT in faces or Face.RIGHT in faces
        found["rear"] += Face.REAR in faces
    return found


def _all_turned_to(unit: Unit, enemy: Unit) -> bool:
    return rank_count(unit) == 1 and len(contacts(unit, [enemy])) == len(unit.standing)


def musicians_in(units: list[Unit]) -> int:
    """Returns how many musicians they have to the fore (CMD-5)."""
    return sum(m.duty is Duty.MUSICIAN and _leads(unit, m) for unit in units for m in unit.models)


def _musicians_roll_off(battle: Battle, standing: dict[Side, list[Unit]]) -> Side | None:
    """Returns the side whose musicians win a level combat, if either's do (CMD-5)."""
    playing = {side: musicians_in(units) for side, units in standing.items()}
    if not all(playing.values()):
        side = next((side for side in Side if playing[side]), None)
        if side:
            battle.log(
                "CMD-5", f"The scores are level, but only {battle.name_of(side)} have a musician.", side=side
            )
        return side
    best = {}
    for side in (battle.position.active, battle.position.active.enemy):
        dice = battle.roll("musicians", side, playing[side])
        best[side] = max(dice)
        text = f"The scores are level, so the musicians of {battle.name_of(side)} roll."
        battle.log("CMD-5", text, side=side, dice=dice)
    return max(best, key=best.__getitem__) if best[Side.SOUTH] != best[Side.NORTH] else None


def _record_result(battle: Battle, combat: Combat, winner: Side | None) -> None:
    position = battle.position

    def after_round(fight: Engagement) -> Engagement:
        held_off = fight.across_obstacle and position.units[fight.attacker].side is not winner
        return replace(fight, rounds=fight.rounds + 1, across_obstacle=held_off)

    engagements = (after_round(e) if e.attacker in combat.units else e for e in position.engagements)
    battle.update(engagements=tuple(engagements))
    for unit in (position.units[key] for key in combat.units if position.units[key].models):
        battle.change(unit.id, won_last_round=unit.side is winner)
        if winner and unit.side is not winner:
            _beaten(battle, unit.id)


def _beaten(battle: Battle, unit_id: UnitId) -> None:
    """Takes a beaten unit's lapping models back, and ends its frenzy (COM-36, PSY-21)."""
    unit = battle.unit(unit_id)
    unit = unit if Trait.OVERWHELMS in unit.rules else regrouped(unit)
    if Trait.FRENZY in unit.rules or unit.includes(Trait.FRENZY):
        unit = replace(unit, effects=tuple(e for e in unit.effects if Trait.FRENZY not in e.grants))
        unit = unit.with_models(map(_calmed, unit.models))
        battle.log("PSY-21", f"{unit.name}: beaten, and frenzied no more.", unit_id)
    battle.put(unit)


def _calmed(model: Model) -> Model:
    return replace(model, part=model.part.without(Trait.FRENZY))
