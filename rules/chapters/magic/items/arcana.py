"""Applies the Potion of Knowledge and the Skull Staff (ITM-117, ITM-126)."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.combat.contact import contacts
from rules.chapters.magic.aims import Casting
from rules.chapters.magic.items.powers import ItemPower, power_of
from rules.chapters.magic.items.rerolls import is_not_one, roll_for
from rules.chapters.magic.items.revealing import reveal, reveal_item, secret_items
from rules.chapters.magic.items.uses import exhaust, is_exhausted, usable, use_up
from rules.chapters.magic.paying import Payment, WayToPay
from rules.chapters.magic.wizards import Caster, wizards_in
from rules.geometry.shapes import within
from rules.hooks import SpecialRule, scores, triggers
from rules.hooks.families import modifies, on
from rules.model.items import Item, RevealOn, Roll
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.target_number import TargetNumber
from rules.model.units import Effect, Unit
from rules.names import ModelId, UnitId

_WEARS_OFF_ON = (1, 2)  # ITM-117
_NEAR = 12  # inches (ITM-126)
_SENSED = Effect("ITM-126", "Someone hides among them", ())  # until the turn ends


class GivesKnowledge(ItemPower, slug="knowledge"):
    """It needs no order of its own, since `Potion` offers it."""


class Potion(WayToPay):
    def offers(self, position: Position, caster: Caster, power: int) -> Iterable[Payment]:
        warning = "It then wears off one time in three, and one time in eighteen it leaves him stupid."
        potions = self._potions(position, caster.model)
        return [Payment(self, "potion", f"the {item.name}", warning=warning) for item in potions]

    def spend(self, battle: Battle, casting: Casting, payment: Payment) -> None:
        use_up(battle, casting.caster.model, self._potions(battle.position, casting.caster.model)[0])

    def after_casting(self, battle: Battle, casting: Casting) -> None:
        if not (found := battle.position.find(casting.caster.model.id)):
            return
        unit, wizard = found
        (item,) = self._potions(battle.position, wizard)
        if not is_exhausted(battle, unit.id, wizard, item.rule, item.name, _WEARS_OFF_ON):
            return
        exhaust(battle, wizard, item)
        die = roll_for(battle, wizard, Roll.MISHAP, "potion", is_not_one)
        outcome = "keeps his wits" if is_not_one(die) else "is left stupid for the rest of the battle"
        battle.log(item.rule, f"{wizard.part.name} {outcome}.", unit.id, dice=(die,), need=2)
        if not is_not_one(die):
            stupid = replace(
                wizard.part, rules=(*wizard.part.rules, Trait.STUPIDITY.value, Trait.ADDLED.value)
            )
            battle.change_model(wizard.id, lambda model: replace(model, part=stupid))

    def _potions(self, position: Position, wizard: Model) -> list[Item]:
        return [item for item in usable(position, wizard) if isinstance(power_of(item), GivesKnowledge)]


class SkullStaff(SpecialRule, slug="skull-staff"):
    title, rule = "Skull Staff", "ITM-126"

    @modifies(scores.OWN_DISPEL)
    def add_one(self, need: TargetNumber, unit: Unit, wizard: Model) -> TargetNumber:
        return need.modified(1, "for the Skull Staff")

    @on(triggers.PHASE_ENDS)
    def expose(self, battle: Battle, unit_id: UnitId, bearer: Model) -> None:
        for model in _enemies_near(battle.position, battle.unit(unit_id), bearer):
            battle.secrets_read.add(battle.unit(model.home).owner)
            for item in secret_items(battle.position, model):
                reveal_item(battle, model, item)
        for host in _hiding_items(battle, battle.unit(unit_id), bearer):
            if _SENSED not in host.effects:
                battle.change(host.id, effects=(*host.effects, _SENSED))
                text = f"The Skull Staff senses magic on someone who hides among {host.name}."
                battle.log(self.rule, text, unit_id, units=(unit_id, host.id))

    @on(triggers.ROUND_BEGINS)
    def spoil_surprise(
        self, battle: Battle, unit_id: UnitId, bearer: Model, retired: Sequence[ModelId]
    ) -> None:
        """Takes the first strike from one who springs out against the bearer, if his items have given him away."""
        position, unit = battle.position, battle.unit(unit_id)
        for foe in contacts(unit, position.foes_of(unit_id)).get(bearer.id, []):
            model = foe.model
            if model.counter(Trait.STRIKES_FIRST) and (model.part.items or secret_items(position, model)):
                battle.change_model(model.id, lambda killer: killer.counting(Trait.STRIKES_FIRST, 0))
                battle.log(self.rule, f"{model.part.name} does not surprise {bearer.part.name}.", unit_id)


def _hiding_items(battle: Battle, unit: Unit, wizard: Model) -> list[Unit]:
    """Returns the enemy units near a wizard in which someone hides with a magic item."""
    secrets = battle.position.secrets_of(unit.side.enemy)
    hosts = (h.host for h in secrets.hidden if any(model.id in secrets.items for model in h.unit.models))
    return [
        host
        for host in map(battle.unit, dict.fromkeys(hosts))
        if host.on_table and within(unit.bases[wizard.id], host.outline, _NEAR)
    ]


def reveal_near_enemies(battle: Battle) -> None:
    """Reveals the arcana that work on enemies near their wizard."""
    position = battle.position
    wizards = ((unit, model) for unit in position.on_table for model in wizards_in(unit))
    reveal(
        battle,
        [model for unit, model in wizards if any(_enemies_near(position, unit, model))],
        RevealOn.ENEMY_NEAR,
    )


def _enemies_near(position: Position, unit: Unit, wizard: Model) -> Iterator[Model]:
    base = unit.base_of(wizard)
    near = (enemy for enemy in position.enemies_of(unit) if within(base, enemy.outline, _NEAR))
    return (model for enemy in near for model in enemy.models if within(base, enemy.base_of(model), _NEAR))
