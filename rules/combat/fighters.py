"""Who fights in a round, at whom, and when (COM-3 to COM-6, WPN-7, PSY-25)."""

from collections.abc import Mapping, Sequence
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.battle import Battle
from rules.combat.arms import Attacks, attacks_of, choose_weapon, steed_attacks
from rules.combat.contact import Contacts, Foe, contacts, machines_at_hand
from rules.formation import in_front_rank
from rules.harm import pool_of
from rules.names import Face, ModelId, Side, UnitId
from rules.parts import Role, Trait
from rules.position import Position
from rules.units import Model, Unit
from rules.weapons import Weapon


class Tier(IntEnum):
    """COM-4."""

    STRIKES_FIRST = 0
    CHARGING = 1
    BY_INITIATIVE = 2
    STRIKES_LAST = 3


class Fighter(Struct, frozen=True):
    """A model, or its steed, with blows to strike."""

    unit: UnitId
    side: Side
    model: Model
    attacks: list[tuple[Attacks, int]]
    foes: tuple[Foe, ...]  # one from each pool that it can strike
    moment: tuple[Tier, int, int]  # the least strikes first
    from_behind: bool = False


# What each pool of each unit is fighting with this round.
Wielded = dict[tuple[UnitId, str], Weapon]


def muster_fighters(
    battle: Battle, unit_ids: Sequence[UnitId], retired: Sequence[ModelId] = ()
) -> tuple[list[Fighter], Wielded]:
    position = battle.position
    fighters: list[Fighter] = []
    wielded: Wielded = {}
    fresh = [
        position.units[e.attacker].side
        for e in position.engagements
        if not e.rounds and e.attacker in unit_ids
    ]
    for unit in (position.units[key] for key in unit_ids):
        touching = _targets(position, unit, retired)
        engagements = [e for e in position.engagements if e.involves(unit.id)]
        charging = any(e.attacker == unit.id and not e.rounds for e in engagements)
        first_round = all(not e.rounds for e in engagements)
        for model in (model for model in unit.models if model.id in touching):
            if (unit.id, pool_of(model)) not in wielded:
                wielded[unit.id, pool_of(model)] = choose_weapon(battle, unit.id, model)
        behind = {} if charging else _second_rank(position, unit, touching, wielded)
        dazed = _too_stupid(battle, unit, touching)
        for model in unit.models:
            if not (foes := touching.get(model.id) or behind.get(model.id)) or model.id in dazed:
                continue
            part, weapon = model.part, wielded[unit.id, pool_of(model)]
            tier, turn = (Tier.CHARGING, fresh.index(unit.side)) if charging else (Tier.BY_INITIATIVE, 0)
            own = (
                Tier.STRIKES_FIRST
                if Trait.STRIKES_FIRST in part.rules
                else Tier.STRIKES_LAST
                if weapon.strikes_last
                else tier
            )
            targets = _one_of_each(foes)
            if part.profile.ws and part.profile.a:
                attacks = attacks_of(
                    part,
                    weapon,
                    frenzied=_is_frenzied(unit, model),
                    charging=charging,
                    first_round=first_round,
                )
                why = {
                    Tier.STRIKES_FIRST: "strikes first",
                    Tier.CHARGING: "strikes first for charging",
                    Tier.STRIKES_LAST: "strikes last",
                }
                remarks = (
                    why.get(own, f"strikes at Initiative {part.profile.i}"),
                    *["attacks doubled by frenzy"] * _is_frenzied(unit, model),
                )
                attacks = [(replace(batch, remarks=remarks), number) for batch, number in attacks]
                moment = own, turn if own is tier else 0, 0 if own is Tier.STRIKES_FIRST else -part.profile.i
                fighters.append(
                    Fighter(unit.id, unit.side, model, attacks, targets, moment, model.id in behind)
                )
            if part.steed and (attacks := steed_attacks(part)):
                fighters.append(
                    Fighter(unit.id, unit.side, model, attacks, targets, (tier, turn, -part.steed.profile.i))
                )
    return fighters, wielded


def _targets(position: Position, unit: Unit, retired: Sequence[ModelId]) -> Contacts:
    """CHR-15, CHR-16: those in a challenge strike only each other, and nobody else strikes them."""
    foes = position.foes_of(unit.id)
    apart = {*retired, *(model_id for duel in position.duels for model_id in duel)}
    touching = contacts(unit, foes + machines_at_hand(position, unit))
    targets = {
        key: [foe for foe in near if foe.model.id not in apart]
        for key, near in touching.items()
        if key not in apart
    }
    for duel in position.duels:
        for own, other in (duel, duel[::-1]):
            if unit.model(own):
                enemies = position.troops(unit.side.enemy)
                targets[own] = [Foe(enemy.id, model) for enemy in enemies if (model := enemy.model(other))]
    return {key: near for key, near in targets.items() if near}


def _one_of_each(foes: Sequence[Foe]) -> tuple[Foe, ...]:
    """Troopers and crew come first, since blows go at the first by default."""
    pools = {(foe.unit, pool_of(foe.model)): foe for foe in foes}
    return tuple(
        pools[key]
        for key in sorted(pools, key=lambda k: (pools[k].model.is_machine, not pools[k].model.is_trooper, k))
    )


def _second_rank(
    position: Position, unit: Unit, touching: Contacts, wielded: Mapping[tuple[UnitId, str], Weapon]
) -> Contacts:
    """WPN-7."""
    if not unit.ranked:
        return {}
    in_front = [
        e.other(unit.id)
        for e in position.engagements_of(unit.id)
        if e.attacker == unit.id or e.face is Face.FRONT
    ]
    ahead = {
        (round(m.x, 2), round(m.y - m.depth / 2, 2)): m
        for m in unit.models
        if m.id in touching and in_front_rank(m)
    }
    found = {}
    for model in unit.models:
        weapon = wielded.get((unit.id, pool_of(model)))
        if (
            weapon
            and weapon.second_rank
            and not model.part.steed
            and model.id not in touching
            and not model.lapping
        ):
            leader = ahead.get((round(model.x, 2), round(model.y + model.depth / 2, 2)))
            if leader and (foes := [foe for foe in touching[leader.id] if foe.unit in in_front]):
                found[model.id] = foes
    return found


def _too_stupid(battle: Battle, unit: Unit, touching: Contacts) -> list[ModelId]:
    """PSY-25."""
    stupid = [
        m.id for m in unit.models if unit.stupefied and m.id in touching and Trait.STUPIDITY in m.part.rules
    ]
    if not stupid:
        return []
    dice = battle.roll("stupid blows", unit.id, len(stupid) % 2)
    fighting = len(stupid) // 2 + sum(die >= 4 for die in dice)
    battle.log(
        "PSY-25",
        f"{unit.name}: only {fighting} of {len(stupid)} remember to fight.",
        unit.id,
        dice=dice,
        need=4,
    )
    return stupid[fighting:]


def _is_frenzied(unit: Unit, model: Model) -> bool:
    """CHR-7: a character is not frenzied by his company, but he is by what affects the whole unit for a time."""
    effects = () if model.part.role is Role.CREATURE else unit.effects  # PSY-18, DOOM-23
    rules = (*model.part.rules, *(rule for effect in effects for rule in effect.grants))
    return Trait.FRENZY in rules and Trait.IMMUNE not in rules
