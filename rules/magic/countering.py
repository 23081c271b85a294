"""Counter magic (MAG-24 to MAG-35, MAG-38, MAG-40)."""

from collections.abc import Iterator

from msgspec import Struct

from rules.battle import Battle
from rules.blow import Blow
from rules.events import Reckoning
from rules.harm import harm
from rules.items import Item
from rules.magic.cards import cards_held, hand_of, play_cards, set_hand
from rules.magic.items.bearing import exhaust, usable, use_up
from rules.magic.lasting import end_spell
from rules.magic.targets import Casting, casters
from rules.magic.wizards import Caster, able_wizards, lose_level, lose_spell
from rules.names import Side, counted
from rules.odds import per_cent
from rules.parts import Trait
from rules.position import Position
from rules.questions import Choice, Option
from rules.sorcery import Card
from rules.weapons import Weapon

LET_IT_BE = "none"
_ROLLED = (Card.DISPEL, Card.DESTROY_SPELL, Card.REBOUND, Card.MENTAL_DUEL)
_SIDE_EFFECTS = {
    Card.DESTROY_SPELL: " Then the spell may be destroyed.",
    Card.REBOUND: " Then you may cast one of your own for nothing.",
    Card.MENTAL_DUEL: " Then the wizards duel, and the loser is wounded.",
}
_DUEL = Weapon("mental duel", "MAG-31", always_wounds=True, no_save=True, magical=True)


class Countered(Struct, frozen=True):
    """A spell has been stopped."""

    rebounds: Caster | None = None  # MAG-30


def counter(battle: Battle, casting: Casting) -> Countered | None:
    """The opponent's one attempt. He is asked whenever, for all that the caster knows, he could make one."""
    position, side = battle.position, casting.caster.unit.side.enemy
    wizard = next(iter(able_wizards(position, side)), None)
    if not (cards_held(position, side) or wizard or _has_runesmith(position, side)):
        return None
    need = dispel_score(position, side, None if casting.item else casting.caster.level)
    scrolls = {f"{bearer.model.id}/{item.name}": (bearer, item) for bearer, item in _scrolls(position, side)}
    options = [
        Option(LET_IT_BE, "Let it be cast"),
        *_card_options(position, side, need, has_wizard=bool(wizard)),
    ]
    options += [
        Option(key, item.name, f"{item.text} Carried by {bearer.name}.")
        for key, (bearer, item) in scrolls.items()
    ]
    question = Choice(
        side=side,
        kind="counter",
        rule="MAG-24",
        prompt=f"{casting.caster.name} casts {casting.spell.name} at {casting.target.name}. {casting.spell.text}",
        about="decide whether to counter a spell",
        units=tuple(unit.id for unit in (casting.target.unit, casting.caster.unit) if unit),
        options=tuple(options),
    )
    choice = battle.choose(question, always=True)
    if choice == LET_IT_BE:
        return None
    if choice in scrolls:
        _read_scroll(battle, casting, *scrolls[choice])
        return Countered()
    play_cards(battle, side, card := Card(choice))
    if card is Card.DRAIN_MAGIC:
        _drain_magic(battle, side, wizard)
        return Countered()
    battle.log("MAG-24", f"{battle.name_of(side)} play {card}.", side=side)
    if not roll_to_dispel(battle, side, need, casting.spell.name, may_reinforce=not casting.item):
        return None
    if wizard and card is Card.DESTROY_SPELL:
        _destroy_spell(battle, casting, wizard)
    elif wizard and card is Card.MENTAL_DUEL and not casting.item:
        _mental_duel(battle, casting.caster, wizard)
    return Countered(wizard if card is Card.REBOUND else None)


def dispel_score(position: Position, side: Side, caster_level: int | None) -> Reckoning:
    """MAG-25. A bound spell has no level. Ruling: a side counters through its mightiest able wizard."""
    if caster_level is None:
        return Reckoning(4, ("4+ against a bound spell",))
    if any(Trait.RESISTS_MAGIC in unit.rules for unit in position.units.values() if unit.side is side):
        return Reckoning(4, ("4+ for Dwarfs",))
    level = max((wizard.level for wizard in able_wizards(position, side)), default=0)
    need = 5 if level < caster_level else 4 if level == caster_level else 3
    return Reckoning(need, (f"{need}+ for level {level} against level {caster_level}",))


def chance_of(need: int) -> str:
    """MAG-26: a 1 always fails, and a 6 always succeeds."""
    score = max(2, min(6, need))
    return f"{score}+, a chance of {per_cent((7 - score) / 6)}"


def roll_to_dispel(battle: Battle, side: Side, need: Reckoning, spell: str, *, may_reinforce: bool) -> bool:
    """MAG-26."""
    boosts = _commit_power(
        battle, side, "boost", f"Will you boost the attempt to dispel {spell}?", need.value, -1
    )
    need = need.modified(boosts, "for boosting")
    if may_reinforce:
        prompt = f"Will you reinforce {spell} against being dispelled?"
        need = need.modified(
            -_commit_power(battle, side.enemy, "reinforce", prompt, need.value, +1), "for reinforcing"
        )
    score = max(2, min(6, need.value))
    (die,) = dice = battle.roll("dispel", side)
    text = f"{spell} is dispelled." if die >= score else f"{spell} is not dispelled."
    battle.log("MAG-25", text, side=side, dice=dice, need=score, reasons=need.reasons)
    return die >= score


def _commit_power(battle: Battle, side: Side, kind: str, prompt: str, need: int, each: int) -> int:
    if not cards_held(battle.position, side):
        return 0
    # Boosting past 2+ can still be worth it, since the caster answers; reinforcing past 6 never is.
    most = hand_of(battle.position, side).count(Card.POWER)
    useful = range(min(most, max(6 - need, 0) if each > 0 else most) + 1)
    options = tuple(
        Option(
            str(n),
            counted(n, "Power card") if n else "No",
            f"It is dispelled on {chance_of(need + each * n)}.",
        )
        for n in useful
    )
    question = Choice(
        side=side, kind=kind, rule="MAG-26", prompt=prompt, about=f"decide whether to {kind}", options=options
    )
    if number := int(battle.choose(question, always=True)):
        play_cards(battle, side, Card.POWER, number)
        battle.log(
            "MAG-26", f"{battle.name_of(side)} {kind} with {counted(number, 'Power card')}.", side=side
        )
    return number


def _card_options(position: Position, side: Side, need: Reckoning, *, has_wizard: bool) -> Iterator[Option]:
    """MAG-34: with no wizard, only Dispel and Drain Magic."""
    for card in dict.fromkeys(reversed(hand_of(position, side))):
        if card is Card.DRAIN_MAGIC:
            risk = " Your wizard loses a level on 4+." if has_wizard else ""
            yield Option(card, card, f"It cannot fail, and ends the phase and every spell in play.{risk}")
        elif card is Card.DISPEL or (card in _ROLLED and has_wizard):
            yield Option(card, card, f"It works on {chance_of(need.value)}.{_SIDE_EFFECTS.get(card, '')}")


def _has_runesmith(position: Position, side: Side) -> bool:
    return any(Trait.RUNESMITH in bearer.model.part.rules for bearer in casters(position, side))


def _scrolls(position: Position, side: Side) -> Iterator[tuple[Caster, Item]]:
    for bearer in casters(position, side):
        if bearer.level or Trait.RUNESMITH in bearer.model.part.rules:
            yield from (
                (bearer, item)
                for item in usable(position, bearer.model)
                if item.power in ("dispel", "destroy")
            )


def _read_scroll(battle: Battle, casting: Casting, bearer: Caster, item: Item) -> None:
    """ITM-29, ITM-30."""
    use_up(battle, bearer.model, item)
    battle.log(item.rule, f"{bearer.name} uses it, and {casting.spell.name} is dispelled.", bearer.unit.id)
    if item.power == "destroy":
        _destroy_on(battle, casting, bearer, 6 if casting.item else 4, item.rule)


def _destroy_spell(battle: Battle, casting: Casting, wizard: Caster) -> None:
    """MAG-29."""
    if casting.item:
        _destroy_on(battle, casting, wizard, 6, "MAG-29")
    elif _contest(battle, casting.caster, wizard, "MAG-29") is wizard:
        _destroy(battle, casting, "MAG-29")


def _destroy_on(battle: Battle, casting: Casting, by: Caster, need: int, rule: str) -> None:
    (die,) = dice = battle.roll("destroy", by.model.id)
    battle.log(
        rule,
        f"To destroy it for good: {'success' if die >= need else 'failure'}.",
        by.unit.id,
        dice=dice,
        need=need,
    )
    if die >= need:
        _destroy(battle, casting, rule)


def _destroy(battle: Battle, casting: Casting, rule: str) -> None:
    if casting.item:
        exhaust(battle, casting.caster.model, casting.item)
    else:
        lose_spell(battle, casting.caster.model, casting.spell.rule)
    battle.log(
        rule,
        f"{casting.caster.name} loses {casting.spell.name} for the rest of the battle.",
        casting.caster.unit.id,
    )


def _mental_duel(battle: Battle, caster: Caster, wizard: Caster) -> None:
    """MAG-31."""
    if winner := _contest(battle, caster, wizard, "MAG-31"):
        loser = caster if winner is wizard else wizard
        harm(battle, loser.unit.id, [loser.model], Blow(0, winner.unit.id, _DUEL))


def _contest(battle: Battle, caster: Caster, wizard: Caster, rule: str) -> Caster | None:
    dice = battle.roll("contest", caster.model.id, 2)
    first, second = dice[0] + caster.level, dice[1] + wizard.level
    text = f"A D6 plus his level: {caster.name} {first}, {wizard.name} {second}."
    battle.log(rule, text, wizard.unit.id, dice=dice)
    return None if first == second else caster if first > second else wizard


def _drain_magic(battle: Battle, side: Side, wizard: Caster | None) -> None:
    """MAG-32."""
    battle.log(
        "MAG-32", "Drain Magic! The spell fails, both hands are discarded, and the phase ends.", side=side
    )
    for spell in battle.position.magic.in_play:
        end_spell(battle, spell, "magic is drained", "MAG-32")
    for holder in Side:
        set_hand(battle, holder, ())
    battle.update_magic(drained=True)
    if wizard:
        (die,) = dice = battle.roll("drain", wizard.model.id)
        battle.log(
            "MAG-32",
            f"{wizard.name} is {'drained too' if die >= 4 else 'unharmed'}.",
            wizard.unit.id,
            dice=dice,
        )
        if die >= 4:
            lose_level(battle, wizard.model)
