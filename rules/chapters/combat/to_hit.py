"""Works out and rolls the scores to hit in close combat (COM-7, COM-8, PSY-23)."""

from functools import partial

from rules.battle import Battle
from rules.chapters.combat.attacks import PUT_ASIDE, Attacks
from rules.chapters.combat.contact import Foe
from rules.chapters.combat.foes import name_of_foe, striker_of
from rules.chapters.harm.scores import enhanced
from rules.chapters.magic.items.rerolls import character_id, rerolled
from rules.chapters.psychology.attitudes import COWED, hates
from rules.engine.events import EventKind
from rules.hooks import rules_named, scores
from rules.model.blows import HitRoll
from rules.model.combats import Engagement
from rules.model.items import HIGHEST, Roll
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.target_number import TargetNumber
from rules.model.weapons import HAND_WEAPON
from rules.names import UnitId
from rules.utils.grammar import counted


def to_hit(attacker: int, defender: int) -> TargetNumber:
    """Returns the score to hit by Weapon Skill alone (COM-7)."""
    if attacker > defender:
        need = 3
    elif defender > 2 * attacker:
        need = 5
    else:
        need = 4
    return TargetNumber(need, (f"{need}+ for WS {attacker} against WS {defender}",))


def on_a_die(need: int) -> int:
    """Returns the score that a die must show. Ruling: whatever the modifiers, a 1 misses and a 6 hits."""
    return max(2, min(6, need))


def defence_of(position: Position, foe: Foe) -> int:
    """Returns the Weapon Skill to strike against (CHA-5). A body has the best of its living crew's."""
    if Trait.HELPLESS in position.units[foe.unit].rules:
        return 0
    if not foe.model.is_body or foe.model.part.profile.ws:
        part = enhanced(position.units[foe.unit], foe.model.part)
        parrying = () if foe.model.counter(PUT_ASIDE) else part.weapons
        return min(part.profile.ws + sum(weapon.skill for weapon in parrying), HIGHEST)
    crew = (m for m in position.units[foe.unit].aboard if Trait.FIGHTS_AHEAD not in m.part.rules)
    return max((enhanced(position.units[foe.unit], model.part).profile.ws for model in crew), default=0)


def need_to_hit(position: Position, unit_id: UnitId, attacks: Attacks, foe: Foe) -> TargetNumber | None:
    """Returns the score to hit with all its modifiers, or None if it hits without a roll."""
    if attacks.weapon.always_hits or not (defence := defence_of(position, foe)):
        return None
    handicap = _handicap(_engagement(position, unit_id, foe), unit_id, striker_of(position, unit_id, attacks))
    return handicap or _modified(position, unit_id, attacks, foe, to_hit(attacks.ws, defence))


def rerolls_misses(position: Position, unit_id: UnitId, attacks: Attacks, foe: Foe) -> bool:
    """Returns whether hatred re-rolls the misses (PSY-23)."""
    fight = _engagement(position, unit_id, foe)
    eager = fight is not None and not fight.rounds and not position.units[unit_id].stupefied
    return eager and hates(attacks.rules, position.units[foe.unit])


def roll_to_hit(battle: Battle, unit_id: UnitId, attacks: Attacks, foe: Foe, number: int) -> HitRoll:
    position = battle.position
    armed = "" if attacks.weapon == HAND_WEAPON else f" with {attacks.weapon.name}"
    opening = f"{attacks.name}{armed}: {counted(number, 'attack')} at {name_of_foe(position, foe)}"
    units = unit_id, foe.unit
    if attacks.weapon.always_hits:
        battle.log(
            attacks.weapon.rule, f"{opening}, which cannot miss.", unit_id, units=units, sure_hits=number
        )
        return HitRoll(number)
    if not (need := need_to_hit(position, unit_id, attacks, foe)):
        rule = "CREW-13" if foe.model.is_machine else "STA-2"
        battle.log(
            rule, f"{opening}, with no roll to hit against WS 0.", unit_id, units=units, sure_hits=number
        )
        return HitRoll(number)
    dice = battle.roll("hit", unit_id, number)
    hatred = rerolls_misses(position, unit_id, attacks, foe)
    if not hatred:  # STA-4
        striker = character_id(striker_of(position, unit_id, attacks))
        dice = rerolled(battle, striker, Roll.HIT, dice, lambda die: die >= need.value)
    hits = sum(die >= need.value for die in dice)
    log = partial(battle.log, unit_id=unit_id, need=need.value, kind=EventKind.TO_HIT)
    text, reasons = f"{opening}, {counted(hits, 'hit')}.", (*need.reasons, *attacks.remarks)
    log("COM-7", text, units=units, dice=dice, reasons=reasons)
    if hatred and hits < number:
        again = battle.roll("hit again", unit_id, number - hits)
        more = sum(die >= need.value for die in again)
        log("PSY-23", f"Hatred re-rolls the misses: {more} more.", dice=again)
        hits += more
    return HitRoll(hits, dice, need.value, number * (7 - need.value) / 6)


def _engagement(position: Position, unit_id: UnitId, foe: Foe) -> Engagement | None:
    return next((e for e in position.engagements if e.involves(unit_id) and e.involves(foe.unit)), None)


def _modified(
    position: Position, unit_id: UnitId, attacks: Attacks, foe: Foe, need: TargetNumber
) -> TargetNumber:
    need = need.modified(attacks.weapon.to_hit, f"for the {attacks.weapon.name}")
    need = scores.TO_HIT_IN_COMBAT.among(rules_named(attacks.rules)).of(need, position.units[unit_id])
    need = scores.TO_BE_HIT_IN_COMBAT.of(need, position.units[foe.unit], foe.model)
    return TargetNumber(on_a_die(need.value), need.reasons)


def _handicap(fight: Engagement | None, unit_id: UnitId, striker: Model | None) -> TargetNumber | None:
    if fight and fight.attacker == unit_id and fight.across_obstacle:
        return TargetNumber(6, ("6 across a defended obstacle (COM-8)",))
    afraid = fight and (fight.cowed or (striker and striker.counter(COWED)))
    if fight and fight.defender == unit_id and afraid and not fight.rounds:
        return TargetNumber(6, ("6 for a failed Fear test (PSY-12)",))
    return None
