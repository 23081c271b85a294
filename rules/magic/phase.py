"""The magic phase (MAG-8, MAG-9, MAG-13, MAG-38), and the dealing of spells before the battle (MAG-3)."""

from collections import Counter

from rules.battle import Battle, step
from rules.magic.cards import cards_held, deal_the_winds, hand_of, keep_cards, play_cards
from rules.magic.casting import casting_ordered, confirm_and_cast
from rules.magic.countering import LET_IT_BE, chance_of, dispel_score, roll_to_dispel
from rules.magic.items.bearing import usable
from rules.magic.lasting import described, end_spell, prune_spells
from rules.magic.spells.book import spell_named, spells
from rules.magic.spells.effects import RECURRING
from rules.magic.targets import casters
from rules.magic.wizards import level_of
from rules.names import Side, UnitId
from rules.orders import Cast, Done, Use, kind_of
from rules.position import Position
from rules.psychology.panic import panic_at_casualties
from rules.questions import Choice, Option, Orders
from rules.sorcery import Card


@step
def deal_spells(battle: Battle) -> None:
    """MAG-3, MAG-43: higher levels first, from one copy of each deck."""
    units = battle.position.units
    entries = {
        m: units[m.home].entry.partition("/")[2]
        for unit in units.values()
        for m in unit.models
        if m.part.level
    }
    initiates = [spell.only for spell in spells().values()]
    precedence = {model: (entry in initiates, model.part.level) for model, entry in entries.items()}
    decks = Counter({key: spell.copies for key, spell in spells().items() if spell.deck})
    while precedence:
        first = max(precedence.values())
        wizard = battle.pick("deal", "", [model for model, rank in precedence.items() if rank == first])
        del precedence[wizard]
        dealt: list[str] = []
        for _ in range(wizard.part.level):
            left = map(spell_named, decks.elements())
            if deck := [
                s.rule for s in left if s.deck == wizard.part.deck and s.only in ("", entries[wizard])
            ]:
                dealt.append(battle.draw("spell", wizard.id, deck))
                decks[dealt[-1]] -= 1
        side = units[wizard.home].side
        battle.update_secrets(
            side, spells=battle.position.secrets_of(side).spells | {wizard.id: tuple(dealt)}
        )
        battle.log(
            "MAG-3", f"{wizard.part.name}, of level {wizard.part.level}, is dealt his spells.", wizard.home
        )
        names = ", ".join(spell_named(key).title for key in dealt) or "none, for the deck has run out"
        battle.log("MAG-3", f"They are: {names}.", wizard.home, secret_to=side)


@step
def magic_phase(battle: Battle) -> None:
    """MAG-13: it is skipped when nobody is known to have any use for it."""
    position = battle.position
    if position.magic.in_play or any(known_casters(position, side) for side in Side):
        battle.log("MAG-8", "The magic phase", side=position.active, heading=True)
        for stage in (
            deal_the_winds,
            sustain_spells,
            casting_spells,
            panic_at_casualties,
            dispel_spells_in_play,
        ):
            battle.then(stage)
        for side in (position.active, position.active.enemy):
            battle.then(keep_cards, side)


def known_casters(position: Position, side: Side) -> list[UnitId]:
    """Wizards, and those who have shown a bound spell."""
    return [
        caster.model.home
        for caster in casters(position, side)
        if caster.level
        or any(item.spell and item in caster.model.part.items for item in usable(position, caster.model))
    ]


@step
def sustain_spells(battle: Battle) -> None:
    for spell in battle.position.magic.in_play:
        book = spell_named(spell.spell)
        if book.lasts == "one-turn" and spell.side is battle.position.active:
            end_spell(battle, spell, "its turn is over", "MAG-37")
        elif spell.spell in RECURRING:
            RECURRING[spell.spell](battle, spell)
    prune_spells(battle)


@step
def casting_spells(battle: Battle) -> None:
    position, side = battle.position, battle.position.active
    if position.magic.drained or not (ready := known_casters(position, side)):
        return
    order, plan = battle.take_order(
        Orders(
            side=side,
            kind="casting",
            rule="MAG-14",
            prompt="Cast your spells.",
            about="cast spells",
            units=tuple(dict.fromkeys(ready)),
            accepts=(kind_of(Cast), kind_of(Use), kind_of(Done)),
            finish="End magic",
        )
    )
    if isinstance(order, Done):
        return
    if isinstance(order, Cast):
        confirm_and_cast(battle, casting_ordered(position, position.units[order.unit], order))
    else:
        battle.carry_out(plan)
    prune_spells(battle)
    battle.then(casting_spells)


@step
def dispel_spells_in_play(battle: Battle) -> None:
    """MAG-38."""
    side = battle.position.active
    for spell in battle.position.magic.in_play:
        position = battle.position
        if spell.side is side or not cards_held(position, side):
            continue
        caster = position.find(spell.caster)
        need = dispel_score(position, side, None if spell.bound else level_of(caster[1]) if caster else 0)
        options = [Option(LET_IT_BE, "Leave it")]
        if Card.DISPEL in hand_of(position, side):
            options.append(Option(Card.DISPEL, Card.DISPEL, f"It works on {chance_of(need.value)}."))
        question = Choice(
            side=side,
            kind="dispel-in-play",
            rule="MAG-38",
            prompt=f"{described(position, spell)} is still in play.",
            about="decide whether to dispel a spell in play",
            units=(spell.target,) if spell.target else (),
            options=tuple(options),
        )
        if battle.choose(question, always=True) == Card.DISPEL:
            play_cards(battle, side, Card.DISPEL)
            if roll_to_dispel(
                battle, side, need, spell_named(spell.spell).name, may_reinforce=not spell.bound
            ):
                end_spell(battle, spell, "")
