"""Resolves the breath of green, white and blue dragons. That of red and black ones is data (MON-8)."""

from functools import partial
from math import inf

from rules.battle import Battle
from rules.chapters.harm.casualties import pool_of
from rules.chapters.harm.wounds import Harm, harm
from rules.chapters.machines.templates import Struck, models_near
from rules.chapters.magic.aims import aim_at_model
from rules.chapters.monsters.breath import Breath
from rules.chapters.movement.rates import is_pinned
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.travel import PlannedMove, travel
from rules.chapters.psychology.fear import fails_fear_test
from rules.chapters.shooting.methods import armament, note_shots, shooters
from rules.chapters.shooting.targets import Target
from rules.chapters.sight import Sight
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.paths import MoveReason, Path
from rules.engine.plans import Plan
from rules.engine.questions import Choice, Option
from rules.geometry.points import bearing_to, heading
from rules.geometry.shapes import TOUCH, gap, touches
from rules.model.blows import Blow
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Effect, Unit
from rules.names import UnitId
from rules.orders import Fire, Shoot
from rules.utils.grammar import inches

_BOLT_HITS_ON = 4


class ChokingBreath(Breath, slug="choking-breath"):
    def aftermath(self, battle: Battle, unit_id: UnitId, done: dict[UnitId, Harm]) -> None:
        """Drives back each unit that was hit and fails a Fear test. One that could not move takes no test."""
        dragon = battle.unit(unit_id)
        rule = armament(dragon).rule
        for unit in map(battle.unit, done):
            if is_pinned(battle.position, unit) or unit.machine or unit.garrison or not unit.living:
                continue
            if fails_fear_test(
                battle, unit.id, (dragon.body or dragon.models[0]).part, rule, "They back away."
            ):
                (roll,) = dice = battle.roll("backing away", unit.id)
                move = _back_away(battle, unit.id, bearing_to(dragon.centre, unit.centre), roll, rule, dice)
                travel(battle, move, MoveReason.COMPULSORY)


def _back_away(
    battle: Battle, unit_id: UnitId, course: float, distance: float, rule: str, dice: tuple[int, ...] = ()
) -> PlannedMove:
    """Plans a straight move with no turn, which stops at whatever is in the way."""
    unit = battle.unit(unit_id)
    around = Surroundings(battle.position, unit, distance)
    gone = min(around.room(shape, heading(course), distance)[0] for shape in unit.footprint)
    after = unit.at(unit.pose.moved(course, gone))
    text, marks = (
        f"{unit.does('back')} away {inches(gone)}.",
        (Mark(Drawing.PATH, (unit.centre, after.centre)),),
    )
    return PlannedMove(
        after,
        Path.straight(unit, after, gone),
        partial(battle.log, rule, text, unit_id, dice=dice, marks=marks),
        lambda used: _back_away(battle, unit_id, course, distance - used, rule),
        dice,
    )


class FreezingBreath(Breath, slug="freezing-breath"):
    def aftermath(self, battle: Battle, unit_id: UnitId, done: dict[UnitId, Harm]) -> None:
        """Freezes each unit that was wounded, until its own next turn is over."""
        rule = armament(battle.unit(unit_id)).rule
        for unit in (battle.unit(key) for key, harmed in done.items() if harmed.wounds):
            if unit.living and not unit.fleeing:
                frozen = Effect(rule, "Frozen", (Trait.HELD, Trait.FROZEN), until=unit.side.enemy)
                battle.change(unit.id, effects=(*(e for e in unit.effects if e != frozen), frozen))
                battle.log(rule, f"{unit.name_is} frozen, and can do nothing but fight back.", unit.id)


class LightningBreath(Breath, slug="lightning-breath"):
    def plan_at(self, position: Position, unit: Unit, target: Target) -> Plan:
        weapon = armament(unit)
        plan = Plan(
            weapon.rule,
            f"{unit.name}: lightning at {target.name}. It hits one model on {_BOLT_HITS_ON}+, and may leap on.",
            marks=(Mark(Drawing.LIGHTNING, (unit.pose.at, target.unit.centre)),),
        )
        if position.may_measure and not _in_range(position, unit, target.unit, weapon.range):
            return plan.missing(position, unit, target.unit.id, "Out of range")
        return plan

    def shoot(self, battle: Battle, order: Shoot | Fire) -> None:
        assert isinstance(order, Shoot)
        note_shots(battle, order.unit, shooters(battle.unit(order.unit)))
        dragon, target = battle.unit(order.unit), battle.position.standing_in(order.target)
        _loose_bolt(battle, dragon, target, armament(dragon).range)

    def stand_and_shoot(self, battle: Battle, unit_id: UnitId, charger_id: UnitId) -> None:
        """Waits for the chargers to come into range (MOV-20)."""
        _loose_bolt(battle, battle.unit(unit_id), battle.unit(charger_id), inf)


def _loose_bolt(battle: Battle, dragon: Unit, target: Unit, reach: float) -> None:
    weapon, within_reach = armament(dragon), _in_range(battle.position, dragon, target, reach)
    text = f"{dragon.does('breathe')} lightning at {target.name}{'' if within_reach else ', out of range'}."
    battle.log(weapon.rule, text, dragon.id, units=(dragon.id, target.id), kind=EventKind.SHOT)
    hits: list[Struck] = []
    while within_reach and (hit := _next_victim(battle, dragon, within_reach, hits)):
        hits.append(hit)
        within_reach = _leaps(battle.position, dragon, hit, hits)
    for key in dict.fromkeys(hit.unit.id for hit in hits):
        victims = [hit.model for hit in hits if hit.unit.id == key]
        harm(battle, key, victims, Blow(weapon.strength, dragon.id, weapon), aimed=True)


def _in_range(position: Position, dragon: Unit, target: Unit, reach: float) -> list[Struck]:
    """Returns the target's models that the bolt could strike first, the nearest first."""
    near = sorted((Struck(target, m) for m in target.models), key=lambda each: gap(dragon.outline, each.base))
    return [
        each
        for each in near
        if gap(dragon.outline, each.base) <= reach
        and (each.model.is_trooper or Sight(position, dragon, target, [each.model], all_round=True).exists())
    ]


def _leaps(position: Position, dragon: Unit, start: Struck, hits: list[Struck]) -> list[Struck]:
    """Returns the models of one side to which the bolt could leap from this one."""
    return [
        other
        for other in models_near(position, start.base, TOUCH)
        if other.unit.side is start.unit.side and other.unit.id != dragon.id
        if other not in (start, *hits) and touches(start.base, other.base)
    ]


def _next_victim(
    battle: Battle, dragon: Unit, within_reach: list[Struck], hits: list[Struck]
) -> Struck | None:
    """Rolls for the bolt to strike or to leap, and if it does, returns the model that its player picks."""
    rule, deed = armament(dragon).rule, "leaps" if hits else "strikes"
    (die,) = dice = battle.roll("lightning", dragon.id)
    if die < _BOLT_HITS_ON:
        text = "The lightning goes no further." if hits else "The lightning misses."
        battle.log(rule, text, dragon.id, dice=dice, need=_BOLT_HITS_ON)
        return None
    # Of like troopers it takes the one with the fewest ways on, but some, so that it seldom runs into a corner.
    ranked = sorted(within_reach, key=lambda each: len(_leaps(battle.position, dragon, each, hits)) or inf)
    hit = _choose_victim(battle, dragon, ranked)
    mark = Mark(Drawing.LIGHTNING, (hits[-1].base.centre if hits else dragon.pose.at, hit.base.centre))
    text = f"The lightning {deed}, and hits {_name_of(hit)}."
    battle.log(rule, text, dragon.id, dice=dice, need=_BOLT_HITS_ON, marks=(mark,))
    return hit


def _choose_victim(battle: Battle, dragon: Unit, within_reach: list[Struck]) -> Struck:
    """Asks which kind of model is hit. Characters are offered first, and of like models, the first in the list."""
    kinds = {(each.unit.id, pool_of(each.model)): each for each in reversed(within_reach)}.values()
    victims = {each.model.id: each for each in sorted(kinds, key=lambda each: not each.model.is_character)}
    question = Choice(
        side=dragon.side,
        kind="lightning-victim",
        rule=armament(dragon).rule,
        prompt="Whom does the lightning hit?",
        about="choose a victim for lightning",
        units=(dragon.id,),
        options=tuple(
            Option(key, f"Hit {_name_of(each)}", f"Toughness {each.model.part.profile.t}")
            for key, each in victims.items()
        ),
    )
    return victims[battle.choose(question)]


def _name_of(hit: Struck) -> str:
    return aim_at_model(hit.unit, hit.model).name
