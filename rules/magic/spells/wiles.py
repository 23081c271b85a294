"""Spells that heal, hinder, frighten, move and transform."""

from msgspec.structs import replace

from rules.armies.muster import muster
from rules.armies.roster import RosterUnit
from rules.battle import Battle
from rules.harm import count_shot_down, slay
from rules.magic import moving
from rules.magic.items import powers
from rules.magic.items.boons import waste_away
from rules.magic.lasting import put_in_play
from rules.magic.spells.book import spell_named
from rules.magic.spells.harms import target_of
from rules.magic.targets import Casting
from rules.movement.charge_paths import face_touched, met_by
from rules.movement.landing import put_against
from rules.movement.running import engage
from rules.names import Face, counted
from rules.parts import Trait
from rules.psychology.fear import felt
from rules.psychology.leadership import leadership_test
from rules.psychology.nerve import lose_nerve
from rules.psychology.panic import panic_test
from rules.scenarios.placing import standing
from rules.sorcery import InPlay
from rules.surroundings import has_room
from rules.units import Unit


def lasting(battle: Battle, casting: Casting) -> InPlay:
    position, target = battle.position, casting.target
    key = f"{casting.key}/{casting.caster.model.id}/{position.turn}/{position.active}/{len(position.magic.cast)}"
    unit_id = target.unit.id if target.unit else None
    return InPlay(
        key, casting.key, casting.caster.unit.side, casting.caster.model.id, unit_id, bound=bool(casting.item)
    )


def grant(battle: Battle, casting: Casting) -> None:
    put_in_play(battle, lasting(battle, casting), casting.spell.grants)
    battle.log(
        casting.spell.rule,
        f"{casting.spell.name} takes hold of {casting.target.name}.",
        target_of(battle, casting).id,
    )


def might(battle: Battle, casting: Casting) -> None:
    """ITM-36."""
    put_in_play(battle, lasting(battle, casting), (f"mighty:{casting.caster.model.id}",))


def frenzy_takes_toll(battle: Battle, spell: InPlay) -> None:
    """SKS-12."""
    weapon = spell_named(spell.spell).weapon
    if weapon and spell.target and battle.unit(spell.target).on_table:
        waste_away(battle, spell.target, weapon)


def heal(battle: Battle, casting: Casting) -> None:
    assert casting.target.model
    powers.heal(battle, casting.target.model.id, 1, casting.spell.rule)


def fear(battle: Battle, casting: Casting) -> None:
    """BMS-5."""
    unit = battle.position.regiment_of(target_of(battle, casting))
    dreadful = replace(casting.caster.model.part, rules=(Trait.FEAR,))
    if not felt(battle.position, unit, [dreadful]):
        battle.log("BMS-5", f"{unit.name_is} beyond fear.", unit.id)
    elif not leadership_test(battle, unit.id, "BMS-5", "Fear test", failure="They flee."):
        lose_nerve(battle, unit.id, casting.caster.unit.centre)


def putrefy(battle: Battle, casting: Casting) -> None:
    """SKS-6."""
    panic_test(battle, target_of(battle, casting).id, "SKS-6", "Putrefy")
    if (unit := target_of(battle, casting)).living and not unit.fleeing:
        grant(battle, casting)


def magic_move(battle: Battle, casting: Casting) -> None:
    unit, model = target_of(battle, casting), casting.target.model
    moving.magic_move(battle, unit, model and unit.model(model.id), casting.spell.move)


def horned_curse(battle: Battle, casting: Casting) -> None:
    """SKS-13."""
    unit, changed = target_of(battle, casting), []
    for model in (model for model in unit.models if model.part.profile.ld):
        dice = battle.roll("curse", model.id, 3)
        if dice[0] + dice[1] > dice[2] + model.part.profile.t:
            changed.append(model)
        outcome = "becomes a Clanrat" if model in changed else "resists"
        reason = f"{dice[0] + dice[1]} against {dice[2]} plus Toughness {model.part.profile.t}"
        battle.log("SKS-13", f"{model.part.name} {outcome}.", unit.id, dice=dice, reasons=(reason,))
    if changed:
        count_shot_down(battle, unit.id, changed)
        slay(battle, unit.id, changed, final=True)
        _conjure_clanrats(battle, casting, unit, len(changed))


def _conjure_clanrats(battle: Battle, casting: Casting, before: Unit, number: int) -> None:
    """Ruling: they fight the survivors from the front, or else another side; with no room at all they scatter."""
    position, survivors = battle.position, battle.unit(before.id)
    key = f"{before.id}+rats-{len(position.units)}"
    line = RosterUnit(key, "skaven/clanrats", f"Cursed {before.name}", number, files=min(number, 5))
    rats = standing(
        replace(muster(line, casting.caster.unit.side), cost=0, conjured=True),
        before.pose.at,
        before.pose.facing,
    )
    if survivors.on_table:
        places = (put_against(position, rats, survivors, face) for face in Face)
        placed = next(filter(None, places), None)
    else:
        placed = rats if has_room(position, rats) else None
    if not placed:
        battle.log("SKS-13", "The new Clanrats have no room to form up, and scatter.", casting.caster.unit.id)
        return
    battle.put(placed)
    battle.log("SKS-13", f"{counted(number, 'Clanrat')} will fight for {battle.name_of(placed.side)}.", key)
    if survivors.living and not survivors.fleeing:
        battle.put(met_by(battle.position, placed, survivors))
        engage(battle, key, survivors.id, face_touched(placed, survivors), rounds=1)
