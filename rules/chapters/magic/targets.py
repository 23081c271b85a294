"""Lists the spells that a caster may cast, and their targets (MAG-15 to MAG-18, MAG-36, MAG-39)."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import dist

from msgspec.structs import replace

from rules.chapters.harm.casualties import pool_of
from rules.chapters.magic.aims import Aim, Casting, aim_at_model, aim_at_unit
from rules.chapters.magic.items.uses import usable
from rules.chapters.magic.moving import can_be_moved
from rules.chapters.magic.spells.catalogue import Aimed, Spell, spell_named, variants_of
from rules.chapters.magic.spells.effects import EFFECTS
from rules.chapters.magic.wizards import Caster, has_its_wits, spells_of, why_not_cast
from rules.chapters.movement.surroundings import ANYWHERE
from rules.chapters.shooting.targets import conspicuous, shelter_of
from rules.chapters.sight import Sight
from rules.geometry.points import Point, along, bearing_to
from rules.geometry.shapes import TOUCH, chord, disc, within
from rules.hooks import actions
from rules.hooks.kinds import OnWheels
from rules.model.items import Item
from rules.model.models import Duty, Model
from rules.model.parts import Role, Trait
from rules.model.position import Position
from rules.model.units import Category, Unit, remembered_by_makeup
from rules.names import Side
from rules.orders import Cast
from rules.refusal import Refusal
from rules.utils.grammar import inches

_ROUNDING = 1e-9  # inches


def casters(position: Position, side: Side) -> Iterator[Caster]:
    """Yields everyone who could be asked to cast. Only characters and wizards carry spells.

    Those who are flying high are among them only if an enemy is up there too (FLY-5).
    """
    aloft = _aloft(position, side) if _aloft(position, side.enemy) else []
    for unit in filter(has_its_wits, filter(_spell_carriers, position.troops(side) + aloft)):
        yield from (Caster(unit, model) for model in _spell_carriers(unit))


@remembered_by_makeup
def _spell_carriers(unit: Unit) -> list[Model]:
    return [
        model for model in unit.models if (model.part.level or model.is_character) and not model.stupefied
    ]


def _aloft(position: Position, side: Side) -> list[Unit]:
    return [unit for unit in position.aloft if unit.side is side]


def repertoire(position: Position, caster: Caster) -> Iterator[tuple[str, Item | None]]:
    """Yields the spells that he has still to cast in this phase, each with any item that it is bound in."""
    model, spent = caster.model, position.magic.cast
    known = spells_of(position, model) if caster.level and not why_not_cast(position, caster) else ()
    if rebound := position.magic.rebound:  # MAG-30
        known = tuple(
            r for r in known if model.id == rebound.wizard and spell_named(r).power <= rebound.power
        )
    for rule, copies in Counter(known).items():
        if spent.count((model.id, rule)) < copies:
            yield from ((key, None) for key in variants_of(rule))
    held = Trait.HELD in caster.unit.rules and not caster.level  # MAG-39
    if rebound or held or actions.CAST_FROM_ITEM.forbidden(caster.unit, model):
        return
    for item in usable(position, model):
        if item.spell and (model.id, item.name) not in spent:
            yield item.spell, item


def castings(position: Position, caster: Caster) -> Iterator[Casting]:
    """Yields each of his spells at each of its targets, whether or not he can pay."""
    for key, item in repertoire(position, caster):
        for target in aims_for(position, caster, spell_named(key)):
            yield Casting(caster, key, target, item)


def aims_for(position: Position, caster: Caster, spell: Spell, named: str | None = None) -> Iterator[Aim]:
    """Yields a spell's legal targets (MAG-16). The model that an order has `named` wins a tie for the nearest."""
    return filter(partial(_is_legal, position, caster, spell), _candidates(position, caster, spell, named))


def _is_legal(position: Position, caster: Caster, spell: Spell, aim: Aim) -> bool:
    if caster.is_aloft:
        return True
    base = caster.base
    if not any(within(base, shape, spell.range) for shape in aim.shapes):
        return False
    if spell.needs_sight and not _sees(position, caster, aim):
        return False
    if spell.move and not (aim.unit and can_be_moved(aim.unit, aim.model)):
        return False
    return not (aim.unit and _is_sheltered(position, caster, spell, aim.unit))


def _aims_aloft(position: Position, caster: Caster, spell: Spell, named: str | None) -> Iterator[Aim]:
    """Yields the enemies that are flying high, who are all in range and in sight of one who is too."""
    for enemy in _aloft(position, caster.unit.side.enemy) if spell.aloft else ():
        if spell.aimed is Aimed.ENEMY_MODEL:
            yield from models_of(enemy, enemy.centre, named)
        else:
            yield aim_at_unit(enemy)


def aim_ordered(position: Position, caster: Caster, spell: Spell, order: Cast) -> Aim:
    if order.target and not order.at:  # the other targets matter only to a refusal
        named = (aim for aim in _candidates(position, caster, spell, order.target) if aim.key == order.target)
        if found := next(filter(partial(_is_legal, position, caster, spell), named), None):
            return found
    aims = list(aims_for(position, caster, spell, order.target))
    if order.at:
        return _aim_at_spot(caster, spell, aims, order.at)
    if not aims:
        raise Refusal("MAG-15", f"{spell.name} has no target in range.")
    if len(aims) == 1 and not order.target:
        return aims[0]
    names = ", ".join(dict.fromkeys(aim.name for aim in aims))
    raise Refusal("MAG-16", f"{spell.name} can be cast only at: {names}.")


def _aim_at_spot(caster: Caster, spell: Spell, aims: list[Aim], spot: Point) -> Aim:
    """Returns an aim at a spot. Its target is the nearest enemy that way, or the one beneath (MAG-19)."""
    here, point = caster.base.centre, disc(spot, TOUCH)
    if not spell.pointed or caster.is_aloft:
        raise Refusal("MAG-16", f"{spell.name} is cast at a target, and not at a spot.")
    if spell.pointed == "toward":
        line = here, along(here, bearing_to(here, spot), ANYWHERE)
        ahead = (aim for aim in aims if any(chord(shape, *line, 0) for shape in aim.shapes))
        return replace(next(ahead, Aim("", "the ground")), spot=spot)
    beneath = next((aim for aim in aims if aim.unit and within(point, aim.unit.outline, 0)), None)
    if not beneath or not within(caster.base, point, spell.range):
        raise Refusal("MAG-19", f"{spell.name} must be centred on an enemy, within {inches(spell.range)}.")
    return replace(beneath, spot=spot)


def _is_sheltered(position: Position, caster: Caster, spell: Spell, target: Unit) -> bool:
    """Returns whether a spell for a whole unit may not pick out this lone character, as a shot may not (MAG-18)."""
    if (
        spell.aimed is not Aimed.ENEMY_UNIT
        or spell.pointed
        or spell.one_model
        or not shelter_of(position, target)
    ):
        return False
    away = caster.unit.distance_to(target)
    nearer = (
        enemy for enemy in position.troops(target.side) if caster.unit.distance_to(enemy) < away - TOUCH
    )
    return any(not spell.needs_sight or _sees(position, caster, aim_at_unit(enemy)) for enemy in nearer)


def _sees(position: Position, caster: Caster, aim: Aim) -> bool:
    assert aim.unit
    only = [aim.model] if aim.model and not aim.model.is_trooper else []
    return Sight(position, caster.unit, aim.unit, only, all_round=True).exists([caster.model])


def _candidates(position: Position, caster: Caster, spell: Spell, named: str | None) -> Iterator[Aim]:
    if caster.is_aloft:
        yield from _aims_aloft(position, caster, spell, named)
        return
    own = caster.unit
    enemies = sorted(position.enemies_of(own), key=lambda enemy: dist(enemy.centre, own.centre))
    friends = position.troops(own.side)
    match spell.aimed:
        case Aimed.SELF:
            yield aim_at_model(own, caster.model)
        case Aimed.OWN_UNIT:
            yield aim_at_unit(own)
        case Aimed.ENEMY_UNIT:
            for enemy in enemies:
                yield aim_at_unit(enemy)
                yield from (aim_at_model(enemy, model) for model in conspicuous(enemy) if model.is_body)
        case Aimed.ENEMY_IN_COMBAT:
            yield from (aim_at_unit(enemy) for enemy in enemies if position.is_engaged(enemy.id))
        case Aimed.FRIENDLY_UNIT:
            yield from map(aim_at_unit, friends)
        case Aimed.ANY_UNIT:
            yield from map(aim_at_unit, (*friends, *(enemy for enemy in enemies if enemy.living)))
        case Aimed.ENEMY_MODEL:
            yield from (aim for enemy in enemies for aim in models_of(enemy, own.centre, named))
        case Aimed.ENEMY_INDIVIDUAL:
            yield from (aim for enemy in enemies if enemy.living for aim in _individuals(enemy))
        case Aimed.WOUNDED_FRIEND:
            hurt = ((unit, m) for unit in friends for m in unit.models if m.wounds and m.part.profile.ld)
            yield from (aim_at_model(unit, model) for unit, model in hurt)
        case Aimed.FRIENDLY_INDIVIDUAL:
            for friend in friends:
                yield from _individuals(friend)
                if (body := friend.body) and OnWheels.of(friend):
                    yield Aim(body.id, position.units[body.home].name, friend, body)
        case None:
            yield from EFFECTS[spell.effect].find_targets(position, caster)


def _individuals(unit: Unit) -> Iterator[Aim]:
    """Yields a lone character or monster, or else the characters who have joined the unit."""
    alone = unit.category in (Category.CHARACTER, Category.MONSTER) and len(unit.standing) == 1
    return (aim_at_model(unit, model) for model in (unit.standing if alone else unit.joiners))


def models_of(unit: Unit, seen_from: Point, named: str | None = None) -> Iterator[Aim]:
    """Yields each character and each part of a machine, and the nearest trooper but for a standard bearer (MAG-18)."""

    def nearness(model: Model) -> float:
        # Rounding alone must not make a stored order illegal.
        return -dist(unit.bases[model.id].centre, seen_from) + _ROUNDING * (model.id == named)

    nearest_last = sorted(unit.models, key=lambda model: (model.duty is not Duty.STANDARD, nearness(model)))
    for model in {pool_of(model): model for model in nearest_last}.values():
        if model.part.role is not Role.FITTING or model.part.profile.t:
            yield aim_at_model(unit, model)
