"""Offers the enemy his one attempt to stop a spell, and resolves it (MAG-24, MAG-29 to MAG-32, MAG-34)."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.harm.wounds import harm
from rules.chapters.magic.aims import Casting
from rules.chapters.magic.cards import (
    cards_held,
    discard_personal_cards,
    hand_of,
    set_hand,
    spare_cards,
)
from rules.chapters.magic.dispelling import (
    best_player,
    card_option,
    dispel_score,
    play_counter,
    players_of,
    roll_to_dispel,
)
from rules.chapters.magic.in_play import end_spell
from rules.chapters.magic.items.powers import ItemPower, power_of
from rules.chapters.magic.items.rerolls import rerolled, roll_for
from rules.chapters.magic.items.uses import destroy_item, usable, use_up
from rules.chapters.magic.targets import casters
from rules.chapters.magic.wizards import (
    Caster,
    counterers,
    lose_level,
    lose_spell,
    may_counter,
)
from rules.chapters.monsters.dogfights import remove_separated
from rules.engine.events import EventKind
from rules.engine.questions import Choice, Option
from rules.hooks import SpecialRule
from rules.model.blows import Blow
from rules.model.items import Item, Roll
from rules.model.magic import Card
from rules.model.position import Position
from rules.model.target_number import TargetNumber
from rules.model.weapons import Weapon
from rules.names import Side
from rules.utils.grammar import with_the

LET_IT_BE = "none"
_AFTER_DISPELLING = {
    Card.DESTROY_SPELL: "Then the spell may be destroyed.",
    Card.REBOUND: "Then you may cast one of your own for nothing.",
    Card.MENTAL_DUEL: "Then the wizards duel, and the loser is wounded.",
}
_DRAINED_ON = 4  # MAG-32
_SCROLL_DESTROYS_ON = 4  # ITM-30
_ITEM_DESTROYED_ON = 6  # MAG-29, ITM-30
_DUEL = Weapon("mental duel", "MAG-31", always_wounds=True, no_save=True, magical=True)


class Countered(Struct, frozen=True):
    """A spell has been stopped."""

    rebounds: Caster | None = None  # MAG-30


class DispelsWithItems(SpecialRule):
    """A rule of a character who is no wizard, but may use an item to dispel."""


class Dispels(ItemPower, slug="dispel"):
    def dispel(self, battle: Battle, casting: Casting, bearer: Caster, item: Item) -> None:
        """Stops a spell with no roll (ITM-29)."""
        use_up(battle, bearer.model, item)
        text = f"{bearer.name} uses it, and {casting.spell.name} is dispelled."
        battle.log(item.rule, text, bearer.unit.id, kind=EventKind.DISPEL, succeeded=True)


class Destroys(Dispels, slug="destroy"):
    def dispel(self, battle: Battle, casting: Casting, bearer: Caster, item: Item) -> None:
        """Stops a spell, and rolls to destroy it (ITM-30)."""
        super().dispel(battle, casting, bearer, item)
        need = _ITEM_DESTROYED_ON if casting.item else _SCROLL_DESTROYS_ON
        _destroy_on(battle, casting, bearer, need, item.rule)


def counter(battle: Battle, casting: Casting) -> Countered | None:
    """Asks the enemy whether he counters, whenever he might for all that the caster knows."""
    position, side = battle.position, casting.side.enemy
    dispellers = _dispellers(position, side)
    if not (cards_held(position, side) or dispellers):
        return None
    scrolls = {
        f"{bearer.model.id}/{item.name}": (bearer, item, power)
        for bearer in dispellers
        for item in usable(position, bearer.model)
        if isinstance(power := power_of(item), Dispels)
    }
    scroll_options = (
        Option(key, item.name, f"{item.text} Carried by {bearer.name}.")
        for key, (bearer, item, _) in scrolls.items()
    )
    spell = casting.spell.name
    if casting.item and casting.item.name != spell:
        spell += f" from {with_the(casting.item.name)}"
    question = Choice(
        side=side,
        kind="counter",
        rule="MAG-24",
        prompt=f"{casting.caster.name} casts {spell} at {casting.target.name}. {casting.spell.text}",
        about="decide whether to counter a spell",
        units=casting.units[::-1],
        options=(Option(LET_IT_BE, "Let it be cast"), *_card_options(position, casting), *scroll_options),
    )
    choice = battle.choose(question, always=True)
    if choice == LET_IT_BE:
        return None
    if choice in scrolls:
        bearer, item, power = scrolls[choice]
        power.dispel(battle, casting, bearer, item)
        return Countered()
    return _play_card(battle, casting, Card(choice))


def _play_card(battle: Battle, casting: Casting, card: Card) -> Countered | None:
    side = casting.side.enemy
    best = best_player(battle.position, side, card, _level_of(casting))
    wizard = play_counter(
        battle, side, card, best if card is Card.DISPEL else _played_through(battle, side, card)
    )
    if card is Card.DRAIN_MAGIC:
        _drain_magic(battle, side, wizard)
        return Countered()
    need = _score_against(battle.position, casting, wizard)
    if not roll_to_dispel(
        battle, side, need, casting.spell.name, wizard, casting.caster, may_reinforce=not casting.item
    ):
        return None
    if wizard and card is Card.DESTROY_SPELL:
        _destroy_spell(battle, casting, wizard)
    elif wizard and card is Card.MENTAL_DUEL and not casting.item:
        _mental_duel(battle, casting.caster, wizard)
    return Countered(wizard if card is Card.REBOUND else None)


def _played_through(battle: Battle, side: Side, card: Card) -> Caster | None:
    """Asks which wizard plays a special card, since he takes its risks or casts its spell (MAG-24)."""
    if not (wizards := {wizard.model.id: wizard for wizard in players_of(battle.position, side, card)}):
        return None
    question = Choice(
        side=side,
        kind="counterer",
        rule="MAG-24",
        prompt=f"Which wizard plays {card}?",
        about="choose a wizard to counter with",
        units=tuple(dict.fromkeys(wizard.unit.id for wizard in wizards.values())),
        options=tuple(Option(key, wizard.name, f"Level {wizard.level}") for key, wizard in wizards.items()),
    )
    return wizards[battle.choose(question)]


def _score_against(position: Position, casting: Casting, wizard: Caster | None) -> TargetNumber:
    return dispel_score(position, casting.side.enemy, wizard, _level_of(casting))


def _level_of(casting: Casting) -> int | None:
    return None if casting.item else casting.caster.level


def _card_options(position: Position, casting: Casting) -> Iterator[Option]:
    """Yields the cards that may counter. With no wizard, only Dispel and Drain Magic may (MAG-34)."""
    side = casting.side.enemy
    spare = (card for wizard in counterers(position, side) for card in spare_cards(position, wizard))
    for card in dict.fromkeys((*reversed(hand_of(position, side)), *spare)):
        wizard = best_player(position, side, card, _level_of(casting))
        option = card_option(position, side, card, _level_of(casting))
        if card is Card.DRAIN_MAGIC:
            risk = f" Your wizard loses a level on {_DRAINED_ON}+." if wizard else ""
            yield Option(card, card, f"It cannot fail, and ends the phase and every spell in play.{risk}")
        elif card is Card.DISPEL:
            yield option
        elif wizard and card in _AFTER_DISPELLING:
            yield replace(option, note=f"{option.note} {_AFTER_DISPELLING[card]}")


def _dispellers(position: Position, side: Side) -> list[Caster]:
    """Returns those who could use an item to dispel, if they carried one."""
    able = (each for each in casters(position, side) if not each.is_aloft and may_counter(position, each))
    return [each for each in able if each.level or DispelsWithItems.of(each.unit, each.model)]


def _destroy_spell(battle: Battle, casting: Casting, wizard: Caster) -> None:
    """Rolls to destroy a spell that has been dispelled (MAG-29)."""
    if casting.item:
        _destroy_on(battle, casting, wizard, _ITEM_DESTROYED_ON, "MAG-29")
    elif contest(battle, casting.caster, wizard, "MAG-29") is wizard:
        _destroy(battle, casting, "MAG-29")


def _destroy_on(battle: Battle, casting: Casting, by: Caster, need: int, rule: str) -> None:
    (die,) = dice = battle.roll("destroy", by.model.id)
    outcome = "success" if die >= need else "failure"
    battle.log(rule, f"To destroy it for good: {outcome}.", by.unit.id, dice=dice, need=need)
    if die >= need:
        _destroy(battle, casting, rule)


def _destroy(battle: Battle, casting: Casting, rule: str) -> None:
    caster, spell = casting.caster, casting.spell
    if casting.item:
        destroy_item(battle, caster.model, casting.item)
    else:
        lose_spell(battle, caster.model, spell.rule)
    battle.log(rule, f"{caster.name} loses {spell.title} for the rest of the battle.", caster.unit.id)


def _mental_duel(battle: Battle, caster: Caster, wizard: Caster) -> None:
    """Rolls a duel between two wizards, and wounds the loser (MAG-31)."""
    if winner := contest(battle, caster, wizard, "MAG-31"):
        loser = caster if winner is wizard else wizard
        harm(battle, loser.unit.id, [loser.model], Blow(0, winner.unit.id, _DUEL, author=winner.model.home))
        remove_separated(battle, loser.unit)


def contest(battle: Battle, caster: Caster, wizard: Caster, rule: str) -> Caster | None:
    """Rolls a D6 plus level for each wizard, and returns the winner, or None for a tie."""
    his, theirs = battle.roll("contest", caster.model.id, 2)
    lead = caster.level - wizard.level
    (his,) = rerolled(battle, caster.model.id, Roll.CONTEST, (his,), lambda die: die + lead >= theirs)
    (theirs,) = rerolled(battle, wizard.model.id, Roll.CONTEST, (theirs,), lambda die: die >= his + lead)
    first, second = his + caster.level, theirs + wizard.level
    text = f"A D6 plus his level: {caster.name} {first}, {wizard.name} {second}."
    battle.log(rule, text, wizard.unit.id, dice=(his, theirs))
    return None if first == second else caster if first > second else wizard


def _drain_magic(battle: Battle, side: Side, wizard: Caster | None) -> None:
    """Ends every spell and the phase, and rolls for the wizard's level (MAG-32)."""
    battle.log(
        "MAG-32",
        "The spell fails, both hands are discarded, and the phase ends.",
        side=side,
        kind=EventKind.DRAIN,
    )
    for spell in battle.position.magic.in_play:
        end_spell(battle, spell, "magic is drained", "MAG-32")
    for holder in Side:
        set_hand(battle, holder, ())
    discard_personal_cards(battle)
    battle.update_magic(drained=True)
    if wizard:
        die = roll_for(battle, wizard.model, Roll.MISHAP, "drain", lambda die: die < _DRAINED_ON)
        outcome = "drained too" if die >= _DRAINED_ON else "unharmed"
        battle.log("MAG-32", f"{wizard.name} is {outcome}.", wizard.unit.id, dice=(die,))
        if die >= _DRAINED_ON:
            lose_level(battle, wizard.model)
