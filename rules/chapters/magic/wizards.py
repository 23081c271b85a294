"""Keeps track of wizards' levels and spells, and of who may cast or counter (MAG-1 to MAG-6)."""

from msgspec import Struct

from rules.battle import Battle
from rules.chapters.magic.spells.catalogue import spell_named
from rules.geometry.shapes import Shape
from rules.hooks import actions
from rules.model.models import Model
from rules.model.parts import Armour, Trait
from rules.model.position import Position
from rules.model.units import Unit, Whereabouts, remembered_by_makeup
from rules.names import Side
from rules.refusal import Reason

LEVELS_LOST = "levels-lost"  # a counter


class Caster(Struct, frozen=True):
    """A wizard, or the bearer of a bound spell, and the unit that he stands in."""

    unit: Unit
    model: Model

    @property
    def name(self) -> str:
        return self.model.part.name

    @property
    def level(self) -> int:
        return level_of(self.model)

    @property
    def is_aloft(self) -> bool:
        return self.unit.whereabouts is Whereabouts.ALOFT

    @property
    def base(self) -> Shape:
        return self.unit.base_of(self.model)


def level_of(model: Model) -> int:
    return max(model.part.level - model.counter(LEVELS_LOST), 0)


@remembered_by_makeup
def wizards_in(unit: Unit) -> list[Model]:
    return [model for model in unit.models if model.part.level]


def is_able(unit: Unit) -> bool:
    """Returns whether those in a unit can work magic on the table (MAG-4)."""
    return unit.on_table and has_its_wits(unit)


def has_its_wits(unit: Unit) -> bool:
    """Returns whether nothing but its whereabouts could stop its wizards (MAG-23). A net does not (BMS-10)."""
    stilled = Trait.HELPLESS in unit.rules or Trait.FROZEN in unit.rules
    return not (unit.fleeing or unit.stupefied or unit.turncoat or stilled)


def able_wizards(position: Position, side: Side) -> list[Caster]:
    """Returns a side's wizards who can work magic, the highest level first."""
    units = filter(wizards_in, position.troops(side))
    wizards = [
        Caster(unit, m)
        for unit in filter(is_able, units)
        for m in wizards_in(unit)
        if level_of(m) and not m.stupefied
    ]
    return sorted(wizards, key=lambda wizard: -wizard.level)


def may_counter(position: Position, caster: Caster) -> bool:
    return not actions.COUNTER.forbidden(caster.unit, caster.model, position)


def counterers(position: Position, side: Side) -> list[Caster]:
    """Returns the able wizards whom no rule forbids to counter, the highest level first."""
    return [wizard for wizard in able_wizards(position, side) if may_counter(position, wizard)]


def mightiest(position: Position, side: Side) -> Caster | None:
    """Returns the wizard whose level a side dispels with."""
    return next(iter(counterers(position, side)), None)


def why_not_cast(position: Position, caster: Caster) -> Reason | None:
    """Returns what stops an able wizard from casting the spells that he knows."""
    if is_armoured(caster.model):
        return "MAG-5", "He cannot cast it in armour."
    return actions.CAST.forbidden(caster.unit, caster.model, position)


def is_armoured(model: Model) -> bool:
    """Returns whether a model wears armour that would stop him casting (MAG-5)."""
    return any(piece is not Armour.BARDING for piece in model.part.armour)


def spells_of(position: Position, model: Model) -> tuple[str, ...]:
    """Returns a wizard's spells. In a view, an enemy wizard has only those that he has cast."""
    own = position.secrets_of(position.units[model.home].owner).spells
    return own.get(model.id, position.magic.known.get(model.id, ()))


def lose_spell(battle: Battle, model: Model, spell: str) -> None:
    side, known = battle.unit(model.home).owner, battle.position.magic.known
    kept = list(spells_of(battle.position, model))
    if spell in kept:
        kept.remove(spell)
    battle.update_secrets(side, spells=battle.position.secrets_of(side).spells | {model.id: tuple(kept)})
    if spell in (shown := known.get(model.id, ())):
        # Even if he has a second copy, for nobody else may learn of that.
        battle.update_magic(known=known | {model.id: tuple(other for other in shown if other != spell)})


def lose_level(battle: Battle, model: Model) -> None:
    """Takes a level and a random spell from a wizard (MAG-6). Ruling: the spell is shown."""
    lost = model.counter(LEVELS_LOST) + 1
    battle.change_model(model.id, lambda wizard: wizard.counting(LEVELS_LOST, lost))
    text = f"{model.part.name} falls to level {level_of(model) - 1}"
    if spells := spells_of(battle.position, model):
        spell = battle.draw("spell lost", model.id, spells)
        lose_spell(battle, model, spell)
        text += f", and forgets {spell_named(spell).title}"
    battle.log("MAG-6", f"{text}.", model.home)
