"""Resolves hits, by the one path that all harm takes: wound, save, multiply, remove, react."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.harm.allocation import locate, locate_in_crowd, shielding_troopers
from rules.chapters.harm.casualties import count_missile_losses, next_casualty, pool_of, with_wounds
from rules.chapters.harm.regeneration import burn, regenerates, wound_for_now
from rules.chapters.harm.saves import roll_saves
from rules.chapters.harm.scores import enhanced, matchup, need_to_wound, wounds_for
from rules.chapters.magic.items.rerolls import character_id, is_not_one, rerolled
from rules.chapters.magic.items.revealing import as_they_are, reveal, revealing
from rules.dice import Die
from rules.engine.events import EventKind, Loss
from rules.hooks import triggers
from rules.hooks.kinds import AbsorbsHits
from rules.model.blows import Blow
from rules.model.items import RevealOn, Roll
from rules.model.models import Model
from rules.model.parts import Part, Role
from rules.model.target_number import TargetNumber
from rules.model.units import Unit
from rules.names import ModelId, Phase, UnitId
from rules.utils.grammar import counted


class Harm(Struct, frozen=True):
    wounds: int = 0
    surplus: int = 0  # beyond what the victims had left
    slain: tuple[Model, ...] = ()
    down: tuple[Model, ...] = ()  # slain, unless they regenerate

    def __add__(self, other: "Harm") -> "Harm":
        fallen = self.slain + other.slain, self.down + other.down
        return Harm(self.wounds + other.wounds, self.surplus + other.surplus, *fallen)


def harm(
    battle: Battle, unit_id: UnitId, struck: Sequence[Model], blow: Blow, *, aimed: bool = False
) -> Harm:
    """Resolves one hit on each model listed. Unless they are aimed, the usual casualties fall in their place."""
    before = battle.unit(unit_id)
    total = Harm()
    wounded: list[tuple[Part, int]] = []
    absorbed: list[tuple[AbsorbsHits, list[Model]]] = []
    for pool in _by_pool(struck):
        victims = (
            revealing(battle, pool, RevealOn.BURNED)
            if blow.weapon.fire
            else as_they_are(battle.position, pool)
        )
        part = victims[0].part
        if absorber := absorber_of(before, victims[0], blow):
            absorbed.append((absorber, victims))
            continue
        if victims[0].is_character:
            triggers.HIT.fire(battle, battle.unit(unit_id), victims[0], len(victims), blow)
            victims = as_they_are(battle.position, victims)
        victims, amounts = _unsaved(battle, unit_id, _roll_to_wound(battle, unit_id, victims, blow), blow)
        done = _suffer(battle, unit_id, victims, amounts, blow, aimed)
        total += done
        if done.wounds:
            wounded.append((part, done.wounds))
    if total.slain:
        if blow.missile:
            count_missile_losses(battle, unit_id, total.slain, blow.source)
        triggers.CASUALTIES.fire(battle, before, total.slain)
    for part, wounds in wounded:
        triggers.WOUNDED.fire(battle, before, part, wounds, blow)
    for rule, victims in absorbed:
        rule.after_absorbing(battle, unit_id, victims[0], len(victims), blow)
    return total


def harm_unit(battle: Battle, unit: Unit, hits: int, blow: Blow, aimed_at: Model | None = None) -> Harm:
    """Resolves hits that fall on a unit as shooting does. `unit` is as it stood before any of them (CHR-9)."""
    if not shielding_troopers(unit, aimed_at):
        return harm(battle, unit.id, locate(battle, unit, hits, aimed_at), blow)
    total = Harm()
    while hits and (struck := locate_in_crowd(battle, battle.unit(unit.id), hits)):
        total += harm(battle, unit.id, struck, blow)
        hits -= len(struck)
    return total


def absorber_of(unit: Unit, model: Model, blow: Blow) -> AbsorbsHits | None:
    """Returns the rule, if any, by which hits on this model do something other than wound."""
    rules = (*AbsorbsHits.of(unit), *AbsorbsHits.of(unit, model))
    return next((rule for rule in rules if rule.absorbs(model.part, blow)), None)


def _by_pool(models: Sequence[Model]) -> list[list[Model]]:
    pools: dict[str, list[Model]] = {}
    for model in models:
        pools.setdefault(pool_of(model), []).append(model)
    return list(pools.values())


def _roll_to_wound(battle: Battle, unit_id: UnitId, struck: list[Model], blow: Blow) -> list[Model]:
    if blow.automatic or blow.weapon.always_wounds:
        return struck
    struck = revealing(
        battle, struck, RevealOn.TOUGHNESS, effect=lambda part: _score(need_to_wound(part, blow))
    )
    part = enhanced(battle.unit(unit_id), struck[0].part)
    whom = _called(battle.unit(unit_id), struck[0])
    side, character = battle.unit(blow.source).side, character_id(struck[0])
    if (score := need_to_wound(part, blow)) is None:
        battle.log(
            "SHO-11", f"{matchup(part, blow)}: it cannot hurt {whom}.", unit_id, side=side, struck=character
        )
        return []
    need = score.value
    dice = battle.roll("wound", unit_id, len(struck))
    dice = rerolled(battle, _dealer(blow), Roll.WOUND, dice, lambda die: die >= need)
    wounded = [model for model, die in zip(struck, dice, strict=True) if die >= need]
    text = f"To wound {whom}: {len(wounded)} of {counted(len(struck), 'hit')}."
    battle.log(
        "SHO-11",
        text,
        unit_id,
        side=side,
        dice=dice,
        need=need,
        reasons=score.reasons,
        kind=EventKind.TO_WOUND,
        struck=character,
    )
    return wounded


def _score(need: TargetNumber | None) -> int | None:
    return need.value if need else None


def _dealer(blow: Blow) -> ModelId:
    return blow.dealer or character_id(blow.striker)


def _unsaved(
    battle: Battle, unit_id: UnitId, wounded: list[Model], blow: Blow
) -> tuple[list[Model], Sequence[int]]:
    """Rolls saves and multiplies wounds, in the weapon's order. Returns each hit's victim and its wounds (MAG-61)."""
    if not (wounded and blow.weapon.multiplies_first):
        wounded = roll_saves(battle, unit_id, wounded, blow)
        return wounded, _roll_wounds(battle, unit_id, wounded, blow)
    amounts = _roll_wounds(battle, unit_id, wounded, blow)
    if pool_of(wounded[0]) == wounded[0].id:
        amounts = [sum(amounts)]  # a ward must see all that threatens him at once
    singly = replace(blow, weapon=replace(blow.weapon, wounds=None))
    hits = zip(as_they_are(battle.position, wounded), amounts, strict=False)
    left = [unsaved for victim, n in hits if (unsaved := roll_saves(battle, unit_id, [victim] * n, singly))]
    return [unsaved[0] for unsaved in left], [len(unsaved) for unsaved in left]


def _roll_wounds(battle: Battle, unit_id: UnitId, victims: list[Model], blow: Blow) -> Sequence[int]:
    """Rolls how many wounds each hit deals, unless no result could do more than one (SHO-16)."""
    die: Die | None = blow.weapon.wounds
    surplus_matters = blow.overkill or blow.weapon.multiplies_first
    if not victims or die is None or (victims[0].part.profile.w == 1 and not surplus_matters):
        return [blow.weapon.fixed_wounds] * len(victims)
    dice = battle.roll("wounds", unit_id, len(victims), die)
    dice = rerolled(battle, _dealer(blow), Roll.WOUND, dice, is_not_one, die)
    (victim,) = revealing(
        battle, victims[:1], RevealOn.TOUGHNESS, effect=lambda part: wounds_for(max(dice), part, blow)
    )
    part = enhanced(battle.unit(unit_id), victim.part)
    less = f", less Toughness {part.profile.t}" if blow.weapon.less_toughness else ""
    text = f"The {blow.weapon.name} deals {die.upper()} wounds a hit{less}."
    battle.log("SHO-16", text, unit_id, side=battle.unit(blow.source).side, dice=dice, die=die)
    return [wounds_for(roll, part, blow) for roll in dice]


def _suffer(
    battle: Battle, unit_id: UnitId, victims: list[Model], amounts: Sequence[int], blow: Blow, aimed: bool
) -> Harm:
    if not victims:
        return Harm()
    whom = _called(battle.unit(unit_id), victims[0])
    dealt = 0
    slain: list[Model] = []
    down: list[Model] = []
    escaped = False
    may_revive = battle.position.phase is not Phase.COMBAT and bool(victims[0].part.profile.ld)
    for struck, amount in zip(victims, amounts, strict=True):
        # SHO-15: wounds on interchangeable models add up to whole casualties.
        left = min(amount, struck.part.profile.w)
        while left and not escaped and not (blow.one_model and (slain or down)):
            unit, aimed_at = battle.unit(unit_id), struck if aimed else None
            victim = next_casualty(battle.position, unit, pool_of(struck), aimed_at, blow.source)
            if not victim:
                break
            if blow.weapon.fire and regenerates(unit, victim):
                burn(battle, unit_id, victim)
                continue
            taken = min(left, victim.wounds_left)
            dealt, left = dealt + taken, left - taken
            if regenerates(unit, victim):
                wound_for_now(battle, victim, taken, blow)
                down += [victim] * (taken == victim.wounds_left)
                continue
            if taken == victim.wounds_left and may_revive and (may_revive := _revives(battle, unit, victim)):
                battle.change_model(victim.id, lambda model: replace(model, wounds=model.part.profile.w - 1))
                dealt -= 1
                break
            if taken == victim.wounds_left and triggers.ABOUT_TO_DIE.fire(battle, unit, victim):
                dealt, escaped = dealt - 1, True  # he keeps his last Wound, and the other hits find nobody
                break
            battle.position = with_wounds(battle.position, unit_id, victim, taken, blow.credit)
            if taken == victim.wounds_left:
                slain.append(victim)
    if dealt:
        unit, whom = battle.unit(unit_id), whom[0].upper() + whom[1:]
        if down:
            text, loss = f"{counted(dealt, 'wound')}, {len(down)} down", Loss(dealt)
        else:
            text, loss = _losses(unit, victims[0], whom.removeprefix("The "), dealt, len(slain))
        battle.log("SHO-15", f"{whom}: {text}.", unit_id, kind=EventKind.CASUALTIES, loss=loss)
    return Harm(dealt, 0 if escaped else sum(amounts) - dealt, tuple(slain), tuple(down))


def _revives(battle: Battle, unit: Unit, victim: Model) -> bool:
    """Returns whether an item in the unit gives a model back the last Wound that he is about to lose."""
    reveal(battle, unit.characters, RevealOn.FATAL_WOUND)
    return bool(triggers.FATAL_WOUND.fire(battle, battle.unit(unit.id), victim))


def _called(unit: Unit, model: Model) -> str:
    if model.aboard or model.is_body:
        return model.as_part
    if not model.is_trooper:
        return model.part.name
    return f"the crew of {unit.name}" if unit.machine else unit.name_for(model)


def _losses(unit: Unit, struck: Model, who: str, wounds: int, slain: int) -> tuple[str, Loss]:
    """Returns what some wounds did, in words and as data."""
    loss = Loss(0 if slain else wounds, slain)
    if struck.is_trooper:
        losses = f"{slain} slain" if slain == wounds else f"{counted(wounds, 'wound')}, {slain} slain"
        loss = replace(loss, of_crew=bool(unit.machine), none_left=not unit.heads)
        return f"{losses}, {unit.heads or 'none'} left", loss
    left = [model for model in unit.models if pool_of(model) == pool_of(struck)]
    if not left:
        fate = "slain" if struck.part.profile.ld else "destroyed"
        return fate, Loss(who=who, fate=fate)
    if struck.part.role is Role.FITTING:
        return counted(wounds, "wound"), Loss(wounds, who=who)
    if not slain:
        return f"{counted(wounds, 'wound')}, {min(model.wounds_left for model in left)} left", Loss(
            wounds, who=who
        )
    return f"{slain} slain, {len(left)} left", loss
