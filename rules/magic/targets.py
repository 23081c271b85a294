"""What can be cast, and at what (MAG-15 to MAG-18, MAG-36, MAG-39)."""

from collections.abc import Iterator
from math import dist

from msgspec import Struct

from rules.combat.contact import contacts
from rules.geometry.points import Point
from rules.geometry.shapes import Shape, within
from rules.harm import pool_of
from rules.items import Item
from rules.magic.items.bearing import usable
from rules.magic.spells.book import Aimed, Spell, spell_named, ways_of_casting
from rules.magic.wizards import Caster, is_able, is_armoured, spells_of
from rules.names import Side
from rules.orders import Cast
from rules.parts import Role
from rules.position import Position
from rules.shooting.targets import conspicuous
from rules.sight import Sight
from rules.terrain import Feature, Terrain
from rules.units import Category, Model, Unit

FLAMMABLE = (Terrain.WOOD, Terrain.HEDGE, Terrain.BUILDING)  # SKS-3


class Aim(Struct, frozen=True):
    """What a spell is aimed at."""

    key: str  # as an order names it
    name: str
    unit: Unit | None = None
    model: Model | None = None
    feature: Feature | None = None

    @property
    def shapes(self) -> tuple[Shape, ...]:
        if self.feature:
            return (self.feature.shape,)
        assert self.unit
        return (self.unit.bases[self.model.id],) if self.model else self.unit.footprint

    @property
    def centre(self) -> Point:
        return self.unit.centre if self.unit and not self.model else self.shapes[0].centre


class Casting(Struct, frozen=True):
    caster: Caster
    key: str  # of the spell
    target: Aim
    item: Item | None = None  # in which it is bound

    @property
    def spell(self) -> Spell:
        return spell_named(self.key)

    @property
    def order(self) -> Cast:
        return Cast(self.caster.model.home, self.item.name if self.item else self.key, self.target.key)


def casters(position: Position, side: Side) -> Iterator[Caster]:
    """Everyone who could be asked to cast: only characters and wizards carry spells."""
    for unit in filter(is_able, position.troops(side)):
        yield from (Caster(unit, model) for model in unit.models if model.is_character or model.part.level)


def repertoire(position: Position, caster: Caster) -> Iterator[tuple[str, Item | None]]:
    """The spells that he has still to cast in this phase, each with the item that it is bound in."""
    model, magic = caster.model, position.magic
    known = spells_of(position, model) if caster.level and not is_armoured(model) else ()
    for rule in dict.fromkeys(known):
        lasting = sum(s.caster == model.id and s.spell == rule for s in magic.in_play) * (
            spell_named(rule).lasts == "in-play"
        )
        if max(magic.cast.count((model.id, rule)), lasting) < known.count(rule):
            yield from ((key, None) for key in ways_of_casting(rule))
    for item in usable(position, model):
        if item.spell and (model.id, item.name) not in magic.cast:
            yield item.spell, item


def castings(position: Position, caster: Caster) -> Iterator[Casting]:
    """Whether he can pay for them is another matter."""
    for key, item in repertoire(position, caster):
        for target in aims_for(position, caster, spell_named(key)):
            yield Casting(caster, key, target, item)


def aims_for(position: Position, caster: Caster, spell: Spell) -> Iterator[Aim]:
    base = caster.unit.bases[caster.model.id]
    for aim in _candidates(position, caster, spell.aimed):
        if any(within(base, shape, spell.range) for shape in aim.shapes) and (
            not spell.needs_sight or _sees(position, caster, aim)
        ):
            yield aim


def _sees(position: Position, caster: Caster, aim: Aim) -> bool:
    assert aim.unit
    only = [aim.model] if aim.model and not aim.model.is_trooper else []
    return Sight(position, caster.unit, aim.unit, only, all_round=True).exists([caster.model])


def _candidates(position: Position, caster: Caster, aimed: Aimed) -> Iterator[Aim]:
    own = caster.unit
    enemies = sorted(position.enemies_of(own), key=lambda enemy: dist(enemy.centre, own.centre))
    friends = position.troops(own.side)
    match aimed:
        case Aimed.SELF:
            yield _model(own, caster.model)
        case Aimed.OWN_UNIT:
            yield _unit(own)
        case Aimed.ENEMY_UNIT:
            for enemy in enemies:
                yield _unit(enemy)
                yield from (_model(enemy, model) for model in conspicuous(enemy) if model.is_body)
        case Aimed.ENEMY_IN_COMBAT:
            yield from (_unit(enemy) for enemy in enemies if position.is_engaged(enemy.id))
        case Aimed.FRIENDLY_UNIT:
            yield from map(_unit, friends)
        case Aimed.ANY_UNIT:
            yield from map(_unit, (*friends, *(enemy for enemy in enemies if enemy.living)))
        case Aimed.ENEMY_MODEL:
            yield from (aim for enemy in enemies for aim in models_of(enemy, own.centre))
        case Aimed.ENEMY_INDIVIDUAL:
            for enemy in enemies:
                alone = enemy.category in (Category.CHARACTER, Category.MONSTER) and len(enemy.standing) == 1
                yield from (_model(enemy, m) for m in (enemy.standing if alone else enemy.guests))
        case Aimed.WOUNDED_FRIEND:
            hurt = ((unit, m) for unit in friends for m in unit.models if m.wounds and m.part.profile.ld)
            yield from (_model(unit, model) for unit, model in hurt)
        case Aimed.FRIENDLY_CHARACTER:
            free = (
                (unit, m)
                for unit in friends
                for m in unit.models
                if m.is_character and (m.is_hero or unit.category is Category.MONSTER)
            )
            yield from (_model(unit, model) for unit, model in free)
        case Aimed.TOUCHING:
            if foes := contacts(own, position.foes_of(own.id)).get(caster.model.id):
                yield _unit(position.units[foes[0].unit])
        case Aimed.FLAMMABLE:
            for number, feature in enumerate(position.table.features):
                if feature.kind in FLAMMABLE and not feature.ablaze:
                    yield Aim(f"terrain-{number}", f"the {feature.name}", feature=feature)


def models_of(unit: Unit, seen_from: Point) -> Iterator[Aim]:
    """MAG-18: each character and each part of a machine, and the nearest of its troopers."""
    nearest_last = sorted(unit.models, key=lambda model: -dist(unit.bases[model.id].centre, seen_from))
    for model in {pool_of(model): model for model in nearest_last}.values():
        if model.part.role is not Role.FITTING or model.part.profile.t:
            yield _model(unit, model)


def _unit(unit: Unit) -> Aim:
    return Aim(unit.id, unit.name, unit)


def _model(unit: Unit, model: Model) -> Aim:
    name = f"one of {unit.name}" if model.is_trooper else model.part.name
    return Aim(model.id, name, unit, model)
