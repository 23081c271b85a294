"""Carries out one casting, from the order to the spell's effect (MAG-14, MAG-28, MAG-30)."""

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.magic.aims import Casting
from rules.chapters.magic.cards import play_cards
from rules.chapters.magic.countering import counter
from rules.chapters.magic.in_play import prune_spells
from rules.chapters.magic.items.powers import power_of
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.magic.paying import Payment, WayToPay, payment_named
from rules.chapters.magic.spell_wards import SpellProof
from rules.chapters.magic.spells.areas import wards_off
from rules.chapters.magic.spells.catalogue import spell_named
from rules.chapters.magic.spells.effects import EFFECTS
from rules.chapters.magic.targets import aim_ordered, casters, repertoire
from rules.chapters.magic.wizards import Caster
from rules.chapters.monsters.dogfights import remove_separated
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.plans import Plan, plans
from rules.engine.questions import Orders
from rules.hooks import triggers
from rules.model.items import RevealOn
from rules.model.magic import Card, Rebound
from rules.model.position import Position
from rules.model.units import Unit
from rules.orders import Cast, Done, kinds_of
from rules.refusal import Refusal

REBOUND = "rebound"


def casting_ordered(position: Position, unit: Unit, order: Cast) -> tuple[Casting, Payment]:
    """Returns the casting and the payment that an order names, if they are legal."""
    who = [caster for caster in casters(position, unit.side) if caster.model.home == unit.id]
    if not who:
        raise Refusal("MAG-4", f"Nobody in {unit.name} is able to cast.")
    for caster in who:
        for key, item in repertoire(position, caster):
            if order.spell == (item.name if item else key):
                casting = Casting(caster, key, aim_ordered(position, caster, spell_named(key), order), item)
                return casting, payment_named(position, casting, order.pay)
    raise Refusal("MAG-15", f"{who[0].name} cannot cast that now: he lacks it, or has cast it.")


@plans(Cast)
def plan_casting(position: Position, unit: Unit, order: Cast) -> Plan:
    casting, payment = casting_ordered(position, unit, order)
    text = f"Cast {casting.spell.name} at {casting.target.name}{payment.phrase}."
    outlook = "It cannot be countered." if payment.way.total_power else ""
    preview = EFFECTS[casting.effect].preview
    marks = (*_line_of(casting), preview(casting)) if preview else _line_of(casting)
    return Plan(
        casting.spell.rule, text, marks=marks, outlook=outlook, warning=payment.warning, claims=payment.claims
    )


def cast_as_ordered(battle: Battle, order: Cast) -> None:
    casting, payment = casting_ordered(battle.position, battle.unit(order.unit), order)
    battle.update_magic(rebound=None)
    _cast(battle, casting, payment)


def cast_innate(battle: Battle, casting: Casting) -> None:
    """Casts a creature's own magic, which costs nothing. Its `item` makes it count as a bound spell (MAG-40)."""
    _cast(battle, casting, Payment(WayToPay(), "innate"))
    prune_spells(battle)


def _cast(battle: Battle, casting: Casting, payment: Payment) -> None:
    """Pays for a spell, lets the enemy counter it, and applies it (MAG-14)."""
    caster, casting = casting.caster, replace(casting, total_power=payment.way.total_power)
    payment.way.spend(battle, casting, payment)
    play_cards(battle, casting.side, Card.POWER, payment.cards)
    _declare(battle, casting, payment)
    if payment.way.backfires(battle, casting, payment) or is_hampered(battle, casting):
        return
    countered = None if casting.total_power else counter(battle, casting)
    if not countered:
        take_effect(battle, casting)
    payment.way.after_casting(battle, casting)
    if casting.item:
        power_of(casting.item).after_casting(battle, caster, casting.item)
    if countered and countered.rebounds:
        _rebound(battle, countered.rebounds, 1 if casting.item else casting.spell.power)


def take_effect(battle: Battle, casting: Casting) -> None:
    """Applies a spell that has not been countered, unless its target's protections stop it."""
    if not _is_stopped_at_target(battle, casting):
        aloft = battle.position.aloft
        EFFECTS[casting.effect].apply(battle, casting)
        for flyer in aloft:
            remove_separated(battle, flyer)


def _is_stopped_at_target(battle: Battle, casting: Casting) -> bool:
    """Rolls the target's protections. A spell that covers an area goes on past a target that is only immune."""
    unit, spell = casting.target.unit, casting.spell
    if not unit or spell.radius or (spell.pointed and SpellProof.of(unit)):
        return False
    return wards_off(battle, casting, unit, casting.target.model)


def mark_as_cast(battle: Battle, casting: Casting) -> None:
    """Counts a spell as cast in this phase (MAG-15). The count gives a lasting spell a key of its own."""
    name = casting.item.name if casting.item else casting.spell.rule
    battle.update_magic(cast=(*battle.position.magic.cast, (casting.caster.model.id, name)))


def _declare(battle: Battle, casting: Casting, payment: Payment) -> None:
    """Makes a spell public, and marks it as cast in this phase whatever comes of it (MAG-15)."""
    caster, spell, magic = casting.caster, casting.spell, battle.position.magic
    wizard = caster.model.id
    mark_as_cast(battle, casting)
    if not casting.item and spell.rule not in (known := magic.known.get(wizard, ())):
        battle.update_magic(known=magic.known | {wizard: (*known, spell.rule)})
    brief = f"{caster.name} casts {spell.name} at {casting.target.name}"
    marks = _line_of(casting)
    battle.log(
        spell.rule,
        f"{brief}{payment.phrase}.",
        brief=brief.removesuffix(f" at {caster.name}"),
        side=casting.side,
        units=casting.units,
        marks=marks,
        reasons=(spell.text,),
        kind=EventKind.SPELL,
        actor=caster.model.home,
        subject=spell.name,
    )
    if (target := casting.target.unit) and target.side is not casting.side and payment.cards:
        reveal(battle, target.models, RevealOn.POWER_PAID)
        triggers.SPELL_PAID_FOR.fire(battle, battle.unit(target.id), payment.cards)


def is_hampered(battle: Battle, casting: Casting) -> bool:
    """Rolls for anything on the table that makes a wizard lose his spell. A bound spell is safe, as is a flyer."""
    caster = casting.caster
    return not (casting.item or caster.is_aloft) and any(
        triggers.SPELL_CAST.fire(battle, unit, caster.unit, caster.model) for unit in battle.position.on_table
    )


def _rebound(battle: Battle, wizard: Caster, power: int) -> None:
    """Offers a wizard a free spell (MAG-30). He is asked whatever spells he has, to keep them secret."""
    if not battle.position.find(wizard.model.id):
        return
    battle.update_magic(rebound=Rebound(wizard.model.id, power))
    question = Orders(
        side=wizard.unit.side,
        kind=REBOUND,
        rule="MAG-30",
        prompt=f"{wizard.name} may cast a spell of power {power} or less, for nothing.",
        about="choose a spell to rebound",
        units=(wizard.model.home,),
        accepts=kinds_of(Cast, Done),
        finish="Cast nothing",
    )
    order, _ = battle.take_order(question)
    if isinstance(order, Cast):
        cast_as_ordered(battle, order)
    else:
        battle.update_magic(rebound=None)
        battle.log("MAG-30", f"{wizard.name} casts nothing in reply.", wizard.unit.id)


def _line_of(casting: Casting) -> tuple[Mark, ...]:
    """Returns the line from the caster to his target, if they are on the table."""
    line = Mark(Drawing.SPELL, (casting.caster.base.centre, casting.target.centre))
    return () if casting.caster.is_aloft else (line,)
