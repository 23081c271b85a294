"""The Giant's special rule: when he falls and rises (ORC-21), and when he makes his own attacks (ORC-22)."""

from collections.abc import Sequence

from rules.armies.orcs.giants.attacks import CLUB, DISTRACTED, EATING, JUMPING, YELLING, attack_with
from rules.armies.orcs.giants.falling import FALLEN, RISING, fall_dead, keeps_his_feet, reaches_obstacle
from rules.battle import Battle
from rules.chapters.combat.attacks import Attacks
from rules.chapters.combat.rounds import Round, SpecialAttack
from rules.chapters.combat.striking_order import Fighter
from rules.chapters.harm.casualties import destroy
from rules.engine.paths import MoveReason, Path
from rules.hooks import Rolls, actions, scores, triggers
from rules.hooks.families import forbids, modifies, on
from rules.hooks.kinds import Interrupts
from rules.model.combats import Reaction, Reactions
from rules.model.models import Fate, Model
from rules.model.position import Position
from rules.model.target_number import TargetNumber
from rules.model.units import Unit
from rules.names import Phase, UnitId

_ON_FOOT = (MoveReason.MOVE, MoveReason.CHARGE, MoveReason.FLEE, MoveReason.PURSUE, MoveReason.COMPULSORY)


class Giant(SpecialAttack, Interrupts, slug="giant"):
    title, rule = "Giant", "ORC-21"
    rolls = Rolls.IN_COMBAT | Rolls.WHEN_SHOT_AT  # he falls when he is slain
    on_average = ((Attacks("Giant", 0, CLUB.strength, CLUB), 4.5),)  # between a swing and a jump

    def attack(self, battle: Battle, round_: Round, fighters: list[Fighter]) -> list[Fighter]:
        for giant in fighters:
            attack_with(battle, round_, giant)
        return []

    @forbids(actions.FIGHT)
    def cannot_attack(self, unit: Unit, model: Model) -> bool:
        return any(effect.title in (FALLEN.title, EATING, DISTRACTED) for effect in unit.effects)

    @forbids(actions.PURSUE)
    def cannot_pursue(self, unit: Unit) -> bool:
        return any(effect.title in (FALLEN.title, EATING) for effect in unit.effects)

    @forbids(actions.BE_DRIVEN_OFF)
    def lies_where_he_fell(self, unit: Unit) -> bool:
        return FALLEN in unit.effects

    @modifies(scores.COMBAT_RESULT)
    def add_yell(self, total: TargetNumber, unit: Unit, battle: Battle) -> TargetNumber:
        return total.plus(2, "for the Giant's yell") if YELLING in unit.effects else total

    @modifies(scores.CHARGE_REACTIONS)
    def hold_while_down(self, reactions: Reactions, unit: Unit, position: Position) -> Reactions:
        if FALLEN not in unit.effects:
            return reactions
        return reactions.only(Reaction.HOLD, self.rule, f"{unit.name} is flat on the ground.")

    @modifies(scores.RUNNING_DICE)
    def running_dice(self, dice: int, unit: Unit) -> int:
        return 0 if FALLEN in unit.effects else dice

    @on(triggers.BEATEN)
    def stagger(self, battle: Battle, unit_id: UnitId) -> None:
        keeps_his_feet(battle, unit_id, "is beaten")

    @on(triggers.ABOUT_TO_FLEE)
    def stumble(self, battle: Battle, unit_id: UnitId) -> None:
        if not battle.unit(unit_id).this_turn.began_fleeing:
            keeps_his_feet(battle, unit_id, "runs on")

    @on(triggers.FLED)
    def stop_jumping(self, battle: Battle, unit_id: UnitId, rolls: dict[int, int]) -> None:
        effects = battle.unit(unit_id).effects
        battle.change(unit_id, effects=tuple(effect for effect in effects if effect.title != JUMPING))

    def first_point(self, position: Position, own: Unit, path: Path, reason: MoveReason) -> float | None:
        is_walking = path.start.id == own.id and reason in _ON_FOOT
        return reaches_obstacle(position.table, path) if is_walking else None

    def interrupt(self, battle: Battle, own_id: UnitId, mover_id: UnitId, reason: MoveReason) -> None:
        if not keeps_his_feet(battle, own_id, "steps over an obstacle") and reason is MoveReason.FLEE:
            battle.log(self.rule, f"{battle.unit(own_id).name} has fallen in flight, and dies.", own_id)
            destroy(battle, own_id, Fate.RUN_DOWN)

    @on(triggers.CASUALTIES)
    def topple(self, battle: Battle, unit_id: UnitId, slain: Sequence[Model]) -> None:
        unit = battle.unit(unit_id)
        if slain and not unit.models and FALLEN not in unit.effects:
            battle.then(fall_dead, unit_id)

    @on(triggers.PHASE_BEGINS)
    def begin_to_rise(self, battle: Battle, unit_id: UnitId, phase: Phase) -> None:
        unit = battle.unit(unit_id)
        if phase is Phase.MOVEMENT and unit.side is battle.position.active and FALLEN in unit.effects:
            battle.change_turn(unit_id, halted=RISING)

    @on(triggers.PHASE_ENDS)
    def rise(self, battle: Battle, unit_id: UnitId, model: Model) -> None:
        unit = battle.unit(unit_id)
        if battle.position.phase is Phase.MOVEMENT and unit.this_turn.halted == RISING:
            battle.change(unit_id, effects=tuple(effect for effect in unit.effects if effect != FALLEN))
            battle.log(self.rule, f"{unit.name} is back on his feet.", unit_id)
