"""Applies the spells that heal, help, hinder, frighten and move."""

from rules.battle import Battle
from rules.chapters.magic import moving
from rules.chapters.magic.aims import Casting
from rules.chapters.magic.in_play import put_in_play
from rules.chapters.magic.items import potions
from rules.chapters.magic.spells.damage import target_of
from rules.chapters.magic.spells.effects import SpellEffect
from rules.chapters.psychology.failed_tests import lose_nerve
from rules.chapters.psychology.fear import fails_fear_test
from rules.model.magic import InPlay


def lasting(battle: Battle, casting: Casting) -> InPlay:
    """Returns the record of a casting that stays in play."""
    position, target = battle.position, casting.target.unit
    key = f"{casting.key}/{position.turn}/{position.active}/{len(position.magic.cast)}"
    caster = casting.caster.model.id
    return InPlay(
        key, casting.key, casting.side, caster, target.id if target else None, bound=bool(casting.item)
    )


@SpellEffect
def grant(battle: Battle, casting: Casting) -> None:
    spell, unit = casting.spell, target_of(battle, casting)
    put_in_play(battle, lasting(battle, casting), spell.grants)
    battle.log(spell.rule, f"{spell.name} takes hold of {unit.name}.", unit.id)


@SpellEffect
def heal(battle: Battle, casting: Casting) -> None:
    assert casting.target.model
    potions.heal(battle, casting.target.model.id, 1, casting.spell.rule)


@SpellEffect
def fear(battle: Battle, casting: Casting) -> None:
    """Makes the target take a Fear test, and flee if it fails (BMS-5)."""
    unit = battle.position.regiment_of(target_of(battle, casting))
    if fails_fear_test(battle, unit.id, casting.caster.model.part, "BMS-5", flees=True):
        lose_nerve(battle, unit.id, casting.caster.unit.centre)


@SpellEffect
def magic_move(battle: Battle, casting: Casting) -> None:
    unit, model = target_of(battle, casting), casting.target.model
    moving.magic_move(battle, unit, model and unit.model(model.id), casting.spell.move)
