"""Reveals each secret item when it first has an effect, and makes it part of its bearer (MAG-62)."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from rules.battle import Battle, without_dice
from rules.engine.views import secret_while_unseen
from rules.model.items import HIGHEST, HIGHEST_LEVEL, Item, Kind, RevealOn
from rules.model.models import Model
from rules.model.parts import Part
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import ModelId, Side

Borne = tuple[Model, Item]


def reveal(
    battle: Battle,
    models: Iterable[Model],
    *moments: RevealOn,
    effect: Callable[[Position], object] | None = None,
) -> None:
    """Reveals what these models carry for such a moment. With `effect`, only what changes its result."""
    due = _due(battle, list(models), moments)
    for model, item in _fewest_needed(battle.position, due, effect) if due and effect else due:
        reveal_item(battle, model, item)


def one_by_one(battle: Battle, models: Sequence[Model], moment: RevealOn) -> Iterator[Item]:
    """Yields items, revealing each as it is taken, so that those which are not needed stay secret."""
    for model, item in _due(battle, models, [moment]):
        reveal_item(battle, model, item)
        yield item


def _due(battle: Battle, models: Sequence[Model], moments: Sequence[RevealOn]) -> list[Borne]:
    position = battle.position
    battle.secrets_read.update(position.units[home].owner for home in {model.home for model in models})
    return _carried(position, models, moments)


def _carried(position: Position, models: Iterable[Model], moments: Sequence[RevealOn]) -> list[Borne]:
    """Returns the secret items that these models have for such moments."""
    held = (pair for secrets in position.secrets.values() for pair in secrets.items.items())
    wanted = set(moments)
    if not (ids := {key for key, items in held for item in items if not wanted.isdisjoint(item.revealed)}):
        return []
    bearers = {model.id: model for model in models if model.id in ids}.values()
    carried = ((model, item) for model in bearers for item in secret_items(position, model))
    return [(model, item) for model, item in carried if not wanted.isdisjoint(item.revealed)]


def _fewest_needed(position: Position, due: list[Borne], effect: Callable[[Position], object]) -> list[Borne]:
    """Returns as few of the items as have the effect that all of them would."""

    def effect_of(shown: list[Borne]) -> object:
        trial = without_dice(position)
        for model, item in shown:
            reveal_item(trial, model, item)
        return effect(trial.position)

    wanted, kept = effect_of(due), due
    for borne in due:
        fewer = [other for other in kept if other is not borne]
        kept = fewer if effect_of(fewer) == wanted else kept
    return kept


def revealing(
    battle: Battle,
    models: Sequence[Model],
    *moments: RevealOn,
    effect: Callable[[Part], object] | None = None,
) -> list[Model]:
    """Reveals as `reveal` does, and returns the same models with their items applied."""

    def on_all(position: Position) -> object:
        return effect and [effect(model.part) for model in as_they_are(position, models)]

    reveal(battle, models, *moments, effect=on_all if effect else None)
    return as_they_are(battle.position, models)


def as_known_to(position: Position, side: Side, *moments: RevealOn) -> Position:
    """Returns the position with a side's secret items for such moments applied, for words that only it will read."""
    trial = without_dice(position)
    own = (model for unit in position.units.values() if unit.owner is side for model in unit.models)
    for model, item in _carried(position, own, moments):
        if position.units[model.home].owner is side:
            reveal_item(trial, model, item)
    return trial.position


def as_they_are(position: Position, models: Sequence[Model]) -> list[Model]:
    """Returns the same models as the position has them now. Troopers and the slain are returned as given."""
    return [found[1] if not m.is_trooper and (found := position.find(m.id)) else m for m in models]


def reveal_standards(battle: Battle, unit: Unit) -> None:
    """Reveals a unit's magic standards, as they are captured."""
    for model in unit.models:
        for item in secret_items(battle.position, model):
            if item.kind is Kind.STANDARD:
                reveal_item(battle, model, item)


def secret_items(position: Position, model: Model) -> tuple[Item, ...]:
    """Returns a model's unrevealed items. In a view, only the viewer's own models have any."""
    return position.secrets_of(position.units[model.home].owner).items.get(model.id, ())


def reveal_item(battle: Battle, model: Model, item: Item) -> None:
    """Applies one secret item to its bearer, and only now adds its price to his unit's cost."""
    home = battle.unit(model.home)
    _forget(battle, home.owner, model.id, item)

    def enchant(bearer: Model) -> Model:
        return replace(bearer, part=enchanted(bearer.part, item)) if bearer.id == model.id else bearer

    battle.change(home.id, cost=home.cost + item.points, lost=tuple(map(enchant, home.lost)))
    battle.change_model(model.id, enchant)
    bearer = home.name if model.is_trooper else model.part.name
    text = f"{bearer}: revealed, {item.name}. {item.text}"
    battle.log(item.rule, text, home.id, secret_to=secret_while_unseen(battle.position, home.id))


def enchanted(part: Part, item: Item) -> Part:
    profile = part.profile
    weapons = (*part.weapons, item.weapon) if item.weapon else part.weapons
    if item.strength:
        weapons = tuple(
            replace(weapon, strength=min(weapon.strength + item.strength, HIGHEST)) for weapon in weapons
        )
    return replace(
        part,
        profile=replace(
            profile,
            t=min(profile.t + item.toughness, HIGHEST),
            w=profile.w + item.wounds,
            ld=max(profile.ld, item.leadership),
        ),
        level=min(part.level + item.levels, HIGHEST_LEVEL) if part.level else 0,
        weapons=weapons,
        armour=tuple(piece for piece in part.armour if piece not in item.replaces),
        protections=(*part.protections, item.protection) if item.protection else part.protections,
        rules=(*part.rules, *item.rules),
        confers=(*part.confers, *item.confers),
        items=(*part.items, item),
    )


def _forget(battle: Battle, side: Side, model_id: ModelId, item: Item) -> None:
    items = dict(battle.position.secrets_of(side).items)
    carried = list(items.pop(model_id))
    carried.remove(item)
    battle.update_secrets(side, items=items | {model_id: tuple(carried)} if carried else items)
