"""One casting, from paying for it to its effect (MAG-14, MAG-28, MAG-30, MAG-45, MAG-46)."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.battle import Battle
from rules.events import Drawing, Mark
from rules.harm import tries_again
from rules.hooks import hooks
from rules.items import Item, Moment, Power
from rules.magic.cards import hand_of, play_cards
from rules.magic.countering import counter
from rules.magic.items.bearing import exhaust, usable, use_up
from rules.magic.items.revealing import reveal
from rules.magic.protections import is_warded
from rules.magic.spawn import become_spawn
from rules.magic.spells.effects import EFFECTS
from rules.magic.targets import Casting, casters, castings
from rules.magic.wizards import WARPSTONE_EATEN, Caster
from rules.names import counted
from rules.odds import per_cent
from rules.orders import Cast
from rules.parts import Trait
from rules.plans import Plan, plans
from rules.position import Position
from rules.questions import Choice, Option
from rules.refusal import Refusal
from rules.sorcery import Card
from rules.units import Unit

THINK_AGAIN = "none"


class Payment(Struct, frozen=True):
    means: str = ""  # to follow "with"
    note: str = ""
    cards: int = 0
    warpstone: int = 0
    total_power: bool = False
    scroll: Item | None = None


FREE = Payment()
_EXHAUSTED_ON = (1, 2)  # ITM-34


def warpstone_left(caster: Caster) -> int:
    """MAG-44."""
    model = caster.model
    return model.part.level - model.counter(WARPSTONE_EATEN) if Trait.WARPSTONE in model.part.rules else 0


def payments(position: Position, casting: Casting) -> Iterator[Payment]:
    """Each way in which he could pay, the safest first."""
    if casting.item:
        yield FREE
        return
    hand, power = hand_of(position, casting.side), casting.spell.power
    for eaten in range(min(power, warpstone_left(casting.caster)) + 1):
        if power - eaten <= hand.count(Card.POWER):
            yield _in_kind(power - eaten, eaten)
    if Card.TOTAL_POWER in hand:
        yield Payment(Card.TOTAL_POWER, "It cannot be countered.", total_power=True)
    if scroll := next(
        (item for item in usable(position, casting.caster.model) if item.power is Power.PAY), None
    ):
        yield Payment(f"the {scroll.name}", scroll=scroll)


def _in_kind(cards: int, warpstone: int) -> Payment:
    means = [counted(cards, "Power card")] if cards else []
    if not warpstone:
        return Payment(means[0], cards=cards)
    means.append(f"{counted(warpstone, 'piece')} of warpstone")
    risk = f"The chance that he becomes a Chaos Spawn is {per_cent(warpstone / 6)}."
    return Payment(" and ".join(means), risk, cards, warpstone)


def casting_ordered(position: Position, unit: Unit, order: Cast) -> Casting:
    who = [caster for caster in casters(position, unit.side) if caster.model.home == unit.id]
    if not who:
        raise Refusal("MAG-4", f"Nobody in {unit.name} is able to cast.")
    ways = [c for caster in who for c in castings(position, caster) if c.order.spell == order.spell]
    if not ways:
        raise Refusal(
            "MAG-15",
            f"{who[0].name} cannot cast that now: he lacks it, has cast it, or has no target in range.",
        )
    target = order.target or (ways[0].target.key if len(ways) == 1 else None)
    casting = next((way for way in ways if way.target.key == target), None)
    if not casting:
        names = ", ".join(dict.fromkeys(way.target.name for way in ways))
        raise Refusal("MAG-16", f"{ways[0].spell.name} can be cast only at: {names}.")
    if not any(payments(position, casting)):
        raise Refusal("MAG-14", f"{casting.spell.name} needs {counted(casting.spell.power, 'Power card')}.")
    return casting


@plans(Cast)
def plan_casting(position: Position, unit: Unit, order: Cast) -> Plan:
    casting = casting_ordered(position, unit, order)
    text = f"{casting.caster.name}: cast {casting.spell.name} at {casting.target.name}. {casting.spell.text}"
    return Plan(casting.spell.rule, text, marks=(_line_of(casting),))


def confirm_and_cast(battle: Battle, casting: Casting) -> None:
    ways = list(payments(battle.position, casting))
    options = [
        Option(str(number), f"Cast with {way.means}" if way.means else "Cast it", way.note)
        for number, way in enumerate(ways)
    ]
    question = Choice(
        side=casting.side,
        kind="payment",
        rule="MAG-14",
        prompt=f"{casting.spell.name} at {casting.target.name}. {casting.spell.text}",
        about="cast spells",
        units=casting.units,
        options=(*options, Option(THINK_AGAIN, "Think again")),
    )
    if (choice := battle.choose(question, always=True)) != THINK_AGAIN:
        cast(battle, casting, ways[int(choice)])


def cast(battle: Battle, casting: Casting, payment: Payment) -> None:
    """MAG-14."""
    caster, casting = casting.caster, replace(casting, total_power=payment.total_power)
    _pay(battle, casting, payment)
    _declare(battle, casting, payment)
    if payment.warpstone and not _passes_warp_test(battle, caster, payment.warpstone):
        become_spawn(battle, caster)
        return
    if not casting.item and _is_hampered(battle, caster):
        return
    countered = None if casting.total_power else counter(battle, casting)
    if not countered and not _is_warded_off(battle, casting):
        EFFECTS[casting.spell.effect](battle, casting)
    if casting.item and casting.item.power is Power.FITFUL:
        _may_fail_for_good(battle, caster, casting.item)
    if countered and countered.rebounds:
        _rebound(battle, countered.rebounds, 1 if casting.item else casting.spell.power)


def _pay(battle: Battle, casting: Casting, payment: Payment) -> None:
    wizard = casting.caster.model
    if item := casting.item or payment.scroll:
        use_up(battle, wizard, item)
    if payment.total_power:
        play_cards(battle, casting.side, Card.TOTAL_POWER)
    play_cards(battle, casting.side, Card.POWER, payment.cards)
    eaten = wizard.counter(WARPSTONE_EATEN) + payment.warpstone
    battle.change_model(wizard.id, lambda model: model.counting(WARPSTONE_EATEN, eaten))


def _declare(battle: Battle, casting: Casting, payment: Payment) -> None:
    """It is spent for the phase whatever comes of it (MAG-15), and is a secret no longer."""
    caster, spell, magic = casting.caster, casting.spell, battle.position.magic
    wizard = caster.model.id
    battle.update_magic(cast=(*magic.cast, (wizard, casting.item.name if casting.item else spell.rule)))
    if not casting.item and spell.rule not in (known := magic.known.get(wizard, ())):
        battle.update_magic(known=magic.known | {wizard: (*known, spell.rule)})
    means = f" with {payment.means}" if payment.means else ""
    text = f"{caster.name} casts {spell.name} at {casting.target.name}{means}."
    marks = (_line_of(casting),)
    battle.log(spell.rule, text, side=casting.side, units=casting.units, marks=marks, reasons=(spell.text,))
    if (target := casting.target.unit) and target.side is not casting.side and payment.cards:
        reveal(battle, target.models, Moment.POWER_PAID)
        for hook in hooks(battle.unit(target.id)):
            hook.spell_paid_for(battle, target.id, payment.cards)


def _passes_warp_test(battle: Battle, caster: Caster, eaten: int) -> bool:
    (die,) = dice = battle.roll("warp test", caster.model.id)
    outcome = "passed" if die > eaten else "failed"
    text = f"Warp test, after {counted(eaten, 'piece')} of warpstone: {outcome}."
    battle.log("MAG-46", text, caster.unit.id, dice=dice, need=eaten + 1)
    return die > eaten or tries_again(battle, caster.unit.id, caster.model, eaten + 1, save=False)


def _is_hampered(battle: Battle, caster: Caster) -> bool:
    fields = ((unit, hook) for unit in battle.position.on_table for hook in hooks(unit))
    return any(hook.hampers_casting(battle, unit.id, caster.unit, caster.model) for unit, hook in fields)


def _is_warded_off(battle: Battle, casting: Casting) -> bool:
    if not (unit := casting.target.unit):
        return False
    return is_warded(battle, unit.id, casting.target.model, hostile=casting.rouses_items_of(unit))


def _rebound(battle: Battle, wizard: Caster, power: int) -> None:
    if not (found := battle.position.find(wizard.model.id)):
        return
    ways = [c for c in castings(battle.position, Caster(*found)) if not c.item and c.spell.power <= power]
    options = [Option(str(n), f"{c.spell.name} at {c.target.name}", c.spell.text) for n, c in enumerate(ways)]
    question = Choice(
        side=wizard.unit.side,
        kind="rebound",
        rule="MAG-30",
        prompt=f"{wizard.name} may cast a spell of power {power} or less, for nothing.",
        about="choose a spell to rebound",
        units=(wizard.unit.id,),
        options=(Option(THINK_AGAIN, "Cast nothing"), *options),
    )
    if (choice := battle.choose(question, always=True)) != THINK_AGAIN:
        cast(battle, ways[int(choice)], FREE)


def _may_fail_for_good(battle: Battle, caster: Caster, item: Item) -> None:
    (die,) = dice = battle.roll("exhaustion", caster.model.id)
    outcome = "is exhausted" if die in _EXHAUSTED_ON else "keeps its power"
    battle.log(item.rule, f"{item.name} {outcome}.", caster.unit.id, dice=dice, need=max(_EXHAUSTED_ON) + 1)
    if die in _EXHAUSTED_ON:
        exhaust(battle, caster.model, item)


def _line_of(casting: Casting) -> Mark:
    return Mark(Drawing.SPELL, (casting.caster.base.centre, casting.target.centre))
