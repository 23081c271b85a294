"""Packmasters and their beasts (SKV-22 to SKV-27)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.battle import Battle
from rules.hooks import SpecialRule
from rules.movement.rates import pace_of
from rules.names import UnitId
from rules.parts import Trait
from rules.units import Model, Unit

_LEFT_BEHIND = 10  # SKV-23: the longest charge that the Packmasters can keep up with


class Packmaster(SpecialRule, slug="packmaster"):
    title, rule = "Packmasters", "SKV-22"

    def charge_pace(self, unit: Unit, inches: float) -> float:
        """SKV-23. The beasts wait for no Packmaster, but they do for a character."""
        others = [model for model in unit.living if "packmaster" not in model.part.rules]
        return pace_of(unit, others) if _beasts(unit) else inches

    def fights(self, unit: Unit, model: Model) -> bool:
        return unit.this_turn.charge_length <= _LEFT_BEHIND


class Dim(SpecialRule, slug="stupid-without-packmaster"):
    title, rule = "Stupid without a Packmaster", "SKV-27"

    def after_casualties(self, battle: Battle, unit_id: UnitId, slain: Sequence[Model]) -> None:
        unit = battle.unit(unit_id)
        beasts = _beasts(unit)
        if beasts and "packmaster" not in unit.rules and Trait.STUPIDITY not in unit.rules:
            part = replace(beasts[0].part, rules=(*beasts[0].part.rules, Trait.STUPIDITY))
            models = (replace(model, part=part) if model in beasts else model for model in unit.models)
            battle.change(unit_id, models=tuple(models))
            battle.log("SKV-27", f"With no Packmaster left, {unit.name_is} subject to stupidity.", unit_id)


def _beasts(unit: Unit) -> list[Model]:
    return [model for model in unit.models if model.is_trooper and "packmaster" not in model.part.rules]
