"""Items that are used by an order, and the brew that is drunk before the battle."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.blow import Blow
from rules.events import Chart, ChartRow
from rules.harm import harm
from rules.hooks import hooks
from rules.items import Item
from rules.magic.cards import draw_card
from rules.magic.items.bearing import usable, use_up
from rules.magic.items.revealing import reveal_item, secret_items
from rules.magic.lasting import described
from rules.magic.spells.book import spell_named
from rules.magic.wizards import is_able
from rules.names import ModelId, Phase, counted
from rules.orders import Use
from rules.parts import Trait
from rules.plans import Plan, plans
from rules.position import Position, Step
from rules.refusal import Refusal
from rules.units import Effect, Model, Unit
from rules.weapons import Weapon

_BREWS = {
    ChartRow(1, 1, "It does nothing."): (),
    ChartRow(2, 3, "They hate everyone but Skaven."): (f"{Trait.HATES_ALL_BUT}:skaven",),
    ChartRow(4, 5, "They are frenzied."): (Trait.FRENZY,),
    ChartRow(6, 6, "Double Movement and Attacks, but it may kill them."): (
        "double-pace",
        Trait.DOUBLE_ATTACKS,
        "burning-out",
    ),
}
_BREW = Chart("Skavenbrew", tuple(_BREWS))
_BACKLASH = Weapon("Chalice of Sorcery", "ITM-32", always_wounds=True, no_save=True, magical=True)


def uses_open_to(position: Position, unit: Unit) -> Iterator[tuple[str, Use, Plan]]:
    """Everything that a `Use` order could name for this unit now: a label, the order, and its plan."""
    standing_in = position.host_of(unit.id) or unit
    if not standing_in.on_table:
        return
    for hook in hooks(unit):
        for what, plan in hook.powers(position, unit).items():
            yield plan.brief, Use(unit.id, what), plan
    for bearer in (model for model in standing_in.models if model.home == unit.id and model.is_character):
        for spell in position.magic.in_play:
            if spell.caster == bearer.id and spell_named(spell.spell).lasts == "in-play":
                what = described(position, spell)
                plan = Plan(
                    "MAG-36",
                    f"{bearer.part.name} ends {what}.",
                    (standing_in,),
                    sequel=Step("release_spell", (spell.key,)),
                )
                yield f"End {what}", Use(unit.id, spell.key), plan
        for item in usable(position, bearer):
            for label, target in _ways_to_use(position, standing_in, bearer, item):
                sequel = Step(use_item.__name__, (bearer.id, item.name, target.id))
                plan = Plan(
                    item.rule,
                    f"{bearer.part.name}: {label[0].lower()}{label[1:]}.",
                    (standing_in,),
                    sequel=sequel,
                )
                yield label, Use(unit.id, item.name, target.id), replace(plan, brief=item.text)


def _ways_to_use(position: Position, unit: Unit, bearer: Model, item: Item) -> Iterator[tuple[str, Model]]:
    if item.power == "restore" and bearer.wounds:
        yield f"Take the {item.name}", bearer
    elif item.power == "tankard":
        yield from ((f"Pass {item.name} to {m.part.name}", m) for m in unit.living if m.wounds)
    elif item.power == "chalice":
        drunk = (bearer.id, item.name) in position.magic.cast
        if position.phase is Phase.MAGIC and is_able(unit) and not drunk:
            yield f"Drink from the {item.name}", bearer
    elif item.spell and position.phase is not Phase.MAGIC and item in secret_items(position, bearer):
        # Ruling: a side with no wizard is asked to cast only once it is known to have something to cast.
        yield f"Make ready the {item.name}", bearer


@plans(Use)
def plan_use(position: Position, unit: Unit, order: Use) -> Plan:
    for _, use, plan in uses_open_to(position, unit):
        if use.what == order.what and order.target in (None, use.target):
            return plan
    raise Refusal("MAG-62", f"{unit.name_has} nothing of that name to use just now.")


@step
def use_item(battle: Battle, bearer_id: ModelId, name: str, target_id: ModelId) -> None:
    found = battle.position.find(bearer_id)
    assert found
    unit, bearer = found
    item = next(item for item in usable(battle.position, bearer) if item.name == name)
    if item.spell:
        reveal_item(battle, bearer, item)
        return
    use_up(battle, bearer, item)
    if item.power == "chalice":
        _drink_from_chalice(battle, unit, bearer, item)
    else:
        heal(battle, target_id, bearer.wounds if item.power == "restore" else 1, item.rule)


def heal(battle: Battle, model_id: ModelId, wounds: int, rule: str) -> None:
    if found := battle.position.find(model_id):
        unit, model = found
        battle.put(unit.with_model(replace(model, wounds=model.wounds - wounds)))
        battle.log(rule, f"{model.part.name} regains {counted(wounds, 'Wound')}.", unit.id, healing=True)


def _drink_from_chalice(battle: Battle, unit: Unit, bearer: Model, item: Item) -> None:
    battle.update_magic(cast=(*battle.position.magic.cast, (bearer.id, item.name)))
    card = draw_card(battle, unit.side)
    battle.log(item.rule, f"You draw: {card or 'nothing'}.", side=unit.side, secret_to=unit.side)
    (die,) = dice = battle.roll("chalice", bearer.id)
    battle.log(
        item.rule,
        f"He draws a card, and {'is burned by' if die == 6 else 'masters'} its power.",
        unit.id,
        dice=dice,
    )
    if die == 6:
        harm(battle, unit.id, [bearer], Blow(0, unit.id, _BACKLASH, missile=False))


@step
def drink_brews(battle: Battle) -> None:
    """ITM-26."""
    for unit in battle.position.on_table:
        for bearer in (model for model in unit.models if model.is_character):
            for item in [item for item in usable(battle.position, bearer) if item.power == "brew"]:
                use_up(battle, bearer, item)
                (die,) = dice = battle.roll("brew", unit.id)
                row = _BREW.row(die)
                battle.log(item.rule, f"{unit.name} drink. {row.text}", unit.id, dice=dice, chart=_BREW)
                if grants := _BREWS[row]:
                    effect = Effect(item.rule, f"Skavenbrew: {row.text}", grants, for_good=True)
                    battle.change(unit.id, effects=(*battle.unit(unit.id).effects, effect))
