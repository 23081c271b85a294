"""Spells that heal, hinder, frighten, move and transform."""

from msgspec.structs import replace

from rules.armies.muster import muster
from rules.armies.roster import RosterUnit
from rules.battle import Battle
from rules.harm import count_shot_down, slay
from rules.items import Moment
from rules.magic import moving
from rules.magic.items import powers
from rules.magic.items.boons import waste_away
from rules.magic.items.revealing import reveal, revealing
from rules.magic.lasting import put_in_play
from rules.magic.spells.book import spell_named
from rules.magic.spells.harms import models_in_target, target_of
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

_CURSED_FILES = 5  # SKS-13


def lasting(battle: Battle, casting: Casting) -> InPlay:
    position, target = battle.position, casting.target.unit
    key = f"{casting.key}/{position.turn}/{position.active}/{len(position.magic.cast)}"
    caster = casting.caster.model.id
    return InPlay(
        key, casting.key, casting.side, caster, target.id if target else None, bound=bool(casting.item)
    )


def grant(battle: Battle, casting: Casting) -> None:
    spell, unit = casting.spell, target_of(battle, casting)
    put_in_play(battle, lasting(battle, casting), spell.grants)
    battle.log(spell.rule, f"{spell.name} takes hold of {unit.name}.", unit.id)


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
    dreadful = [replace(casting.caster.model.part, rules=(Trait.FEAR,))]
    if felt(battle.position, unit, dreadful):
        reveal(battle, unit.models, Moment.FEAR)
    if not felt(battle.position, battle.unit(unit.id), dreadful):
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
    living = [model for model in models_in_target(battle, casting) if model.part.profile.ld]
    for model in revealing(battle, living, Moment.HIT):
        dice = battle.roll("curse", model.id, 3)
        if dice[0] + dice[1] > dice[2] + model.part.profile.t:
            changed.append(model)
        outcome = "becomes a Clanrat" if model in changed else "resists"
        reason = f"{dice[0] + dice[1]} against {dice[2]} plus Toughness {model.part.profile.t}"
        battle.log("SKS-13", f"{model.part.name} {outcome}.", unit.id, dice=dice, reasons=(reason,))
    if changed:
        count_shot_down(battle, unit.id, changed)
        slay(battle, unit.id, changed, final=True, by=casting.caster.model.home)
        _conjure_clanrats(battle, casting, unit, len(changed))


def _conjure_clanrats(battle: Battle, casting: Casting, before: Unit, number: int) -> None:
    """Ruling: they fight the survivors from the front, or else another side; with no room at all they scatter."""
    position, survivors = battle.position, battle.unit(before.id)
    key = f"cursed+{len(position.units)}"
    line = RosterUnit(
        key, "skaven/clanrats", f"Cursed {before.name}", number, files=min(number, _CURSED_FILES)
    )
    mustered = replace(muster(line, casting.side), cost=0, conjured=True)
    rats = standing(mustered, before.pose.at, before.pose.facing)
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
