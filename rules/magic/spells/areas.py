"""Spells that strike whatever lies under a template or along a line (MAG-19)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.battle import Battle
from rules.blow import Blow
from rules.buildings.damage import damage, structures
from rules.events import Drawing, Mark
from rules.geometry.points import Pose, bearing_to
from rules.geometry.shapes import Shape, chord, disc, hull
from rules.harm import count_shot_down, slay
from rules.machines.templates import (
    LARGE_ROUND,
    Struck,
    after_warnings,
    covered,
    hit_on,
    models_near,
    outline_of,
    strike,
    teardrop,
)
from rules.magic.lasting import change_spell, end_spell, put_in_play
from rules.magic.protections import is_warded
from rules.magic.spells.book import spell_named
from rules.magic.spells.harms import blow_of
from rules.magic.spells.wiles import lasting
from rules.magic.targets import Casting
from rules.names import ModelId, Side, counted, inches
from rules.sorcery import InPlay
from rules.units import Model, Unit


def breath(battle: Battle, casting: Casting) -> None:
    """SKS-4."""
    flame = teardrop(_facing_target(casting))
    battle.log(
        casting.spell.rule,
        "The fumes billow out.",
        casting.caster.unit.id,
        marks=(Mark(Drawing.FLAME, outline_of(flame)),),
    )
    _catch(battle, casting, flame)


def cloud(battle: Battle, casting: Casting) -> None:
    """SKS-9. Ruling: it is centred on its target."""
    spot = casting.target.centre
    battle.log(
        casting.spell.rule,
        "The cloud settles.",
        casting.caster.unit.id,
        marks=(Mark(Drawing.TEMPLATE, (spot,), LARGE_ROUND),),
    )
    _catch(battle, casting, disc(spot, LARGE_ROUND))


def _catch(battle: Battle, casting: Casting, template: Shape) -> None:
    caster, spell = casting.caster, casting.spell
    under = _unwarded(battle, covered(battle.position, template)[0], caster.model.id, caster.unit.side)
    strike(
        battle,
        hit_on(battle, caster.unit.id, under, spell.need, spell.rule, "in it"),
        blow_of(casting),
        spell.rule,
    )


def cracks_call(battle: Battle, casting: Casting) -> None:
    """SKS-7."""
    caster, start = casting.caster, _facing_target(casting)
    line = start.to_table(-0.002, 0), start.to_table(-0.002, casting.spell.range)
    battle.log("SKS-7", "The ground splits open.", caster.unit.id, marks=(Mark(Drawing.BOUNCE, line),))
    near = models_near(battle.position, Shape(line))
    crossed = [hit for hit in near if not hit.model.aboard and chord(hit.base, *line, 0)]
    crossed = _unwarded(battle, crossed, caster.model.id, caster.unit.side)
    for key in dict.fromkeys(hit.unit.id for hit in crossed):
        victims = after_warnings(battle, [hit for hit in crossed if hit.unit.id == key])
        if swallowed := [model for model in victims if _falls_in(battle, battle.unit(key), model)]:
            count_shot_down(battle, key, swallowed)
            slay(battle, key, _as_casualties(battle.unit(key), swallowed))
    for _, feature in list(structures(battle.position.table)):
        if feature.storeys and chord(feature.shape, *line):
            (wounds,) = dice = battle.roll("wounds", feature.name)
            battle.log(
                "SKS-7", f"The {feature.name} takes {counted(wounds, 'wound')}.", caster.unit.id, dice=dice
            )
            damage(battle, feature, wounds, "SKS-7")


def _falls_in(battle: Battle, unit: Unit, model: Model) -> bool:
    """MAG-21: a 6 always fails an Initiative test."""
    (die,) = dice = battle.roll("crack", model.id)
    lifeless = not model.part.profile.ld
    safe = die >= 5 if lifeless else die <= min(model.part.profile.i, 5)
    test = "it needs 5+" if lifeless else f"Initiative {model.part.profile.i}"
    battle.log(
        "SKS-7",
        f"{model.part.name} {'escapes' if safe else 'is swallowed up'}.",
        unit.id,
        dice=dice,
        reasons=(test,),
    )
    return not safe


def _as_casualties(unit: Unit, victims: Sequence[Model]) -> list[Model]:
    """CMD-2: someone takes up a fallen standard, so a block loses plain troopers in place of its command."""
    plain = [m for m in reversed(unit.models) if m.is_trooper and not m.duty and m not in victims]
    return [
        plain.pop(0) if unit.ranked and victim.duty and not victim.team and plain else victim
        for victim in victims
    ]


def vermintide(battle: Battle, casting: Casting) -> None:
    """SKS-8."""
    spell = replace(
        lasting(battle, casting), target=None, model=None, at=_facing_target(casting).advanced(LARGE_ROUND)
    )
    put_in_play(battle, spell)
    tide_runs(battle, spell)


def tide_runs(battle: Battle, spell: InPlay) -> None:
    caster, weapon = battle.position.find(spell.caster), spell_named(spell.spell).weapon
    if spell.side is not battle.position.active or not caster or not spell.at or not weapon:
        return
    dice = battle.roll("vermintide", spell.key, 3)
    end = spell.at.advanced(sum(dice))
    marks = Mark(Drawing.PATH, (spell.at.at, end.at)), Mark(Drawing.TEMPLATE, (end.at,), LARGE_ROUND)
    battle.log("SKS-8", f"The Vermintide runs {inches(sum(dice))}.", caster[0].id, dice=dice, marks=marks)
    change_spell(battle, spell, lambda moving: replace(moving, at=end))
    track = hull((*disc(spell.at.at, LARGE_ROUND, 16).points, *disc(end.at, LARGE_ROUND, 16).points))
    overrun = _unwarded(battle, covered(battle.position, track)[0], spell.caster, spell.side)
    strike(battle, overrun, Blow(weapon.strength, caster[0].id, weapon), "SKS-8")
    if not battle.position.table.holds(Shape([end.at])):
        end_spell(battle, spell, "it has left the table")


def _facing_target(casting: Casting) -> Pose:
    """The edge of the caster's base that is toward his target."""
    model = casting.caster.model
    here = casting.caster.unit.bases[model.id].centre
    return Pose(*here, bearing_to(here, casting.target.centre)).advanced(model.depth / 2)


def _unwarded(battle: Battle, reached: list[Struck], caster: ModelId, side: Side) -> list[Struck]:
    reached = [hit for hit in reached if hit.model.id != caster]
    units = dict.fromkeys(hit.unit.id for hit in reached)
    warded = [key for key in units if is_warded(battle, key, None, side)]
    return [hit for hit in reached if hit.unit.id not in warded]
