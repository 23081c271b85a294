"""Aims and rolls ordinary shooting, by Ballistic Skill (SHO-5 to SHO-10)."""

from collections.abc import Callable
from functools import partial
from math import fsum, prod

from msgspec import Struct
from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.magic.items.rerolls import character_id, rerolled
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.rerolls import reroll_group_of, roll_with_reroll
from rules.chapters.shooting.hits import land_hits
from rules.chapters.shooting.methods import Method, has_moved, note_shots, shooters, sight_of
from rules.chapters.shooting.pivoting import turn_to_face
from rules.chapters.shooting.targets import Target, is_shot_as_character, target_named
from rules.chapters.sight import cover_of, may_look_out
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.plans import Plan
from rules.engine.questions import Choice, Option
from rules.geometry.shapes import TOUCH
from rules.hooks import rules_in_force, scores
from rules.model.blows import Blow, HitRoll
from rules.model.items import HIGHEST, RevealOn, Roll
from rules.model.models import Model
from rules.model.parts import Size, Trait
from rules.model.position import Position
from rules.model.target_number import TargetNumber
from rules.model.terrain import HARD_COVER
from rules.model.units import Unit
from rules.model.weapons import Weapon
from rules.names import ModelId, UnitId
from rules.orders import Fire, Shoot
from rules.refusal import Refusal
from rules.utils.grammar import counted, inches

_SLING_RANGE = 9  # WPN-15
_BEYOND_HOPE = 10  # SHO-10


class Shots(Struct, frozen=True):
    """Shots that are rolled together."""

    weapon: Weapon
    strength: int
    need: TargetNumber
    reroll_group: str = ""  # whose they are, if they may be thrown again
    character: ModelId = ""  # his are rolled apart, as he may have luck of his own


class Volley(Struct, frozen=True):
    target: Target
    shooters: list[Model]  # all who see the target, in range or not
    shots: dict[Shots, int]
    range: float


class Volleys(Method, slug="volley"):
    def plan(self, position: Position, unit: Unit, order: Shoot | Fire) -> Plan:
        volley = ordered_volley(position, order)
        marks = (_line_of_fire(unit, volley.target),)
        text = f"{unit.name}: shoot at {volley.target.name}"
        if not position.may_measure:
            return Plan("SHO-6", f"{text}.", marks=marks)
        text = f"{text}, {inches(volley.range)} away."
        if not volley.shots:
            return Plan("SHO-6", text, marks=marks).missing(
                position, unit, volley.target.unit.id, "Out of range"
            )
        rolls = " and ".join(
            f"{counted(number, 'shot')} at {max(shots.need.value, 1)}+"
            for shots, number in volley.shots.items()
        )
        engaged = position.is_engaged(volley.target.unit.id)
        warning = "It is in combat: half the hits will fall on your own troops." if engaged else ""
        plan = Plan(
            "SHO-7",
            f"{text} {rolls} to hit.",
            marks=marks,
            to_hit=next(iter(volley.shots)).need,
            brief=f"{inches(volley.range)}: {rolls}.",
            warning=warning,
        )
        if all(shots.need.value >= _BEYOND_HOPE for shots in volley.shots):
            return plan.missing(
                position, unit, volley.target.unit.id, f"It needs {_BEYOND_HOPE} or more to hit"
            )
        return plan

    def shoot(self, battle: Battle, order: Shoot | Fire) -> None:
        assert isinstance(order, Shoot)
        _reveal_wards(battle, order.target, lambda at: ordered_volley(at, order))
        position, unit = battle.position, battle.unit(order.unit)
        volley = ordered_volley(position, order)
        aiming = {model.id for model in volley.shooters}
        rest = [model for model in shooters(unit) if model.id not in aiming]
        spent = volley.shooters if _may_divide(position, unit, volley, rest) else volley.shooters + rest
        note_shots(battle, unit.id, spent)
        self._loose(battle, unit.id, volley, "SHO-6", "shoot")

    def stand_and_shoot(self, battle: Battle, unit_id: UnitId, charger_id: UnitId) -> None:
        def volley_in(at: Position) -> Volley:
            return aim(at, at.units[unit_id], Target(at.units[charger_id]), at_chargers=True)

        self.shoot_out_of_turn(battle, unit_id, volley_in, "MOV-20", "stand and shoot")

    def shoot_out_of_turn(
        self, battle: Battle, unit_id: UnitId, volley_in: Callable[[Position], Volley], rule: str, verb: str
    ) -> None:
        """Shoots a volley that was not ordered in the shooting phase."""
        _reveal_wards(battle, volley_in(battle.position).target.unit.id, volley_in)
        self._loose(battle, unit_id, volley_in(battle.position), rule, verb)

    def land(self, battle: Battle, target: Target, hits: int, blow: Blow) -> None:
        land_hits(battle, target, hits, blow)

    def _loose(self, battle: Battle, unit_id: UnitId, volley: Volley, rule: str, verb: str) -> None:
        unit, target = battle.unit(unit_id), volley.target
        may_double = any(shots.weapon.two_shots == "by-choice" for shots in volley.shots)
        doubled = may_double and _shoots_twice(battle, unit)
        gunners = [model for model in volley.shooters if model.team or model.is_machine]
        turn_to_face(battle, unit_id, gunners, target.unit.centre)
        in_vain = "" if volley.shots else ", out of range"
        text = f"{unit.name}: {verb} at {target.name}, {inches(volley.range)} away{in_vain}."
        marks = (_line_of_fire(unit, target),)
        battle.log(rule, text, unit_id, units=(unit_id, target.unit.id), marks=marks, kind=EventKind.SHOT)
        hits: dict[Blow, int] = {}
        homes = {model.id: model.home for model in volley.shooters}
        for together in _rolled_together(volley):
            loosed = [
                _in_flight(battle, target, shots, volley.shots[shots], doubled=doubled) for shots in together
            ]
            throw, group = partial(_throw, battle, unit_id, loosed), together[0].reroll_group
            model = next((m for m in volley.shooters if group and reroll_group_of(unit, m) == group), None)
            throws = roll_with_reroll(battle, unit_id, model, throw) if model else throw()
            for shots, thrown in zip(together, throws, strict=True):
                author = homes.get(shots.character, "")
                blow = Blow(shots.strength, unit_id, shots.weapon, dealer=shots.character, author=author)
                hits[blow] = hits.get(blow, 0) + thrown.hits
        for blow, number in hits.items():
            if number and battle.unit(target.unit.id).models:
                self.land(battle, target, number, blow)


def _rolled_together(volley: Volley) -> list[list[Shots]]:
    groups: dict[str | Shots, list[Shots]] = {}
    for shots in volley.shots:
        groups.setdefault(shots.reroll_group or shots, []).append(shots)
    return list(groups.values())


def _in_flight(
    battle: Battle, target: Target, shots: Shots, number: int, *, doubled: bool
) -> tuple[Shots, int]:
    if doubled and shots.weapon.two_shots == "by-choice":
        shots, number = replace(shots, need=shots.need.modified(-1, "for shooting twice")), 2 * number
    for rule in (rule for rule in rules_in_force(target.unit) if rule.deflects_on):
        dice = battle.roll("shield", target.unit.id, number)
        turned = sum(die >= rule.deflects_on for die in dice)
        text = f"The Shield turns aside {turned} of {counted(number, 'shot')}."
        battle.log(rule.rule, text, target.unit.id, dice=dice, need=rule.deflects_on)
        number -= turned
    return shots, number


def _throw(battle: Battle, unit_id: UnitId, loosed: list[tuple[Shots, int]]) -> list[HitRoll]:
    return [_with_repeats(battle, unit_id, shots, number) for shots, number in loosed]


def _with_repeats(battle: Battle, unit_id: UnitId, shots: Shots, number: int) -> HitRoll:
    """Rolls to hit. With a repeater, each hit earns another shot."""
    scores, rounds = scores_to_hit(shots.need), shots.weapon.repeats or 1
    chance = prod(max(7 - score, 0) / 6 for score in scores)
    expected = number * fsum(chance**nth for nth in range(1, rounds + 1))
    hits, dice = 0, list[int]()
    for _ in range(rounds):
        number, rolled = (
            _roll_to_hit(battle, unit_id, number, shots.need, shots.character) if number else (0, ())
        )
        hits += number
        dice += rolled
    return HitRoll(hits, tuple(dice), scores[0], expected)


def _reveal_wards(battle: Battle, target_id: UnitId, volley_in: Callable[[Position], Volley]) -> None:
    """Reveals any secret items that make the shots harder to land (MAG-62)."""

    def scores(at: Position) -> list[int]:
        return [min(shots.need.value, _BEYOND_HOPE) for shots in volley_in(at).shots]

    reveal(battle, battle.position.standing_in(target_id).models, RevealOn.SHOT_AT, effect=scores)


def aim(
    position: Position, unit: Unit, target: Target, *, at_chargers: bool = False, most: int | None = None
) -> Volley:
    sight = sight_of(position, unit, target.unit, target.model)
    seeing = [(model, seen[0]) for model in shooters(unit) if (seen := sight.nearest(model))]
    seeing = sorted(seeing, key=lambda pair: pair[1])[:most]
    return volley_of(position, unit, target, seeing, at_chargers=at_chargers)


def volley_of(
    position: Position,
    unit: Unit,
    target: Target,
    seeing: list[tuple[Model, float]],
    *,
    at_chargers: bool = False,
) -> Volley:
    """Returns the volley of these shooters, each given with his range, the nearest first."""
    of_target = _target_modifiers(position, unit, target, at_chargers)
    shots: dict[Shots, int] = {}
    for model, distance in seeing:
        weapon, profile = model.part.missile_weapon, model.part.profile
        assert weapon
        moved = has_moved(unit, model)
        if distance > weapon.range + TOUCH and not at_chargers:
            continue
        need = TargetNumber(7 - profile.bs, (f"{7 - profile.bs}+ for BS {profile.bs}",))
        if moved and not weapon.thrown:
            need = need.modified(-1, "for moving")
        if distance > weapon.range / 2 + TOUCH and not (weapon.thrown or position.is_diving(target.unit.id)):
            need = need.modified(-1, "for long range")
        for amount, reason in of_target:
            need = need.modified(amount, reason)
        need = scores.TO_HIT_SHOOTING.of(need, unit, model)
        need = scores.TO_BE_HIT_BY_SHOOTING.of(need, target.unit, target.aimed_at)
        if weapon.repeats and need.value < 2:
            need = TargetNumber(2, (*need.reasons, f"a 1 always misses with a {weapon.name}"))
        key = Shots(
            weapon,
            weapon.strength or min(profile.s + weapon.bonus, HIGHEST),
            need,
            reroll_group_of(unit, model),
            character_id(model),
        )
        twice = weapon.two_shots == "when-near-and-still" and not moved and distance <= _SLING_RANGE
        shots[key] = shots.get(key, 0) + (2 if twice else 1)
    return Volley(target, [model for model, _ in seeing], shots, seeing[0][1] if seeing else 0)


def ordered_volley(position: Position, order: Shoot | Fire) -> Volley:
    """Returns the volley of an order. It is kept on the position, as the check and the shot both need it."""
    known: dict[Shoot | Fire, Volley] = vars(position).setdefault("volleys", {})
    if order not in known:
        known[order] = _take_aim(position, position.units[order.unit], order)
    return known[order]


def _take_aim(position: Position, unit: Unit, order: Shoot | Fire) -> Volley:
    if not isinstance(order, Shoot):
        raise Refusal("SHO-5", f"{unit.does('shoot')} at a target, with no guessing.")
    target = target_named(position, unit, order.target)
    if order.shots and not target.is_single:
        raise Refusal(
            "SHO-5", "A unit may hold back some of its shots only when it shoots at a single model."
        )
    return aim(position, unit, target, most=order.shots)


def _may_divide(position: Position, unit: Unit, volley: Volley, rest: list[Model]) -> bool:
    """Returns whether those who have not shot may do so at something else (SHO-5)."""
    if not rest or volley.target.is_single:
        return True
    # Rear ranks see nothing, so "all its shooters" are those who see anything.
    if not (rest := [model for model in rest if may_look_out(position.table, unit, model)]):
        return False
    sights = [
        sight_of(position, unit, enemy)
        for enemy in position.enemies_of(unit)
        if enemy.id != volley.target.unit.id
    ]
    able = [model for model in rest if any(sight.exists([model]) for sight in sights)]
    return bool(able) and not any(all(sight.exists([m]) for m in able + volley.shooters) for sight in sights)


def _target_modifiers(
    position: Position, unit: Unit, target: Target, at_chargers: bool
) -> list[tuple[int, str]]:
    """Returns the modifiers for the target (SHO-8). A machine is not a single model or skirmishers (CREW-2)."""
    modifiers = []
    if Trait.LARGE in target.aimed_at.part.rules:
        modifiers.append((+1, "for a large target"))
    if at_chargers:
        modifiers.append((-1, "for a charging target"))
    if is_shot_as_character(target.unit) or (target.is_single and target.aimed_at.part.size is Size.MAN):
        modifiers.append((-1, "for a single model"))
    elif target.unit.skirmishing:
        modifiers.append((-1, "for skirmishers"))
    if not position.is_diving(target.unit.id) and (cover := cover_of(position, target.unit, unit.pose.at)):
        kind = "hard" if cover.cover == HARD_COVER else "soft"
        modifiers.append((-cover.cover, f"for {kind} cover ({cover.name})"))
    return modifiers


def scores_to_hit(need: TargetNumber) -> tuple[int, ...]:
    """Returns what a shot must roll, and then what it must roll again if it needs more than 6 (SHO-10)."""
    return (max(1, need.value),) if need.value <= 6 else (6, need.value - 3)


def _roll_to_hit(
    battle: Battle, unit_id: UnitId, shots: int, need: TargetNumber, character: ModelId
) -> tuple[int, tuple[int, ...]]:
    """Returns the hits, and the first die of each shot."""
    if need.value >= _BEYOND_HOPE:
        text = f"{counted(shots, 'shot')} would need {need.value}, and cannot hit."
        battle.log("SHO-10", text, unit_id, reasons=need.reasons)
        return 0, ()
    if need.value <= 1:
        text = f"{counted(shots, 'shot')} cannot miss: {counted(shots, 'hit')}."
        battle.log("SHO-7", text, unit_id, reasons=need.reasons)
        return shots, ()
    score, *follow_up = scores_to_hit(need)
    dice = battle.roll("hit", unit_id, shots)
    first = dice = rerolled(battle, character, Roll.HIT, dice, lambda die: die >= score)
    hits = sum(die >= score for die in dice)
    scored = counted(hits, "six", "sixes") if need.value > 6 else counted(hits, "hit")
    text = f"{counted(shots, 'shot')}: {scored}."
    battle.log("SHO-7", text, unit_id, dice=dice, need=score, reasons=need.reasons, kind=EventKind.TO_HIT)
    if follow_up and hits:
        dice, score = battle.roll("hit again", unit_id, hits), follow_up[0]
        hits = sum(die >= score for die in dice)
        text = f"To score {need.value}, a 6 must be followed by {score}+: {counted(hits, 'hit')}."
        battle.log("SHO-10", text, unit_id, dice=dice, need=score, kind=EventKind.TO_HIT)
    return hits, first


def _shoots_twice(battle: Battle, unit: Unit) -> bool:
    question = Choice(
        side=unit.side,
        kind="rate-of-fire",
        rule="WPN-14",
        prompt=f"How will {unit.name} shoot?",
        about="choose a rate of fire",
        units=(unit.id,),
        options=(Option("once", "One shot each"), Option("twice", "Two shots each", "At -1 to hit.")),
    )
    return battle.choose(question) == "twice"


def _line_of_fire(unit: Unit, target: Target) -> Mark:
    end = target.unit.bases[target.model.id].centre if target.model else target.unit.centre
    return Mark(Drawing.SHOT, (unit.pose.at, end))
