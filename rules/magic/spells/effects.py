"""The functions that a spell's `effect` may name."""

from collections.abc import Callable

from rules.battle import Battle
from rules.magic.spells import areas, curse, fires, harms, madness, wiles
from rules.magic.targets import Casting
from rules.sorcery import InPlay

EFFECTS: dict[str, Callable[[Battle, Casting], None]] = {
    effect.__name__: effect
    for effect in (
        *(areas.breath, areas.cloud, areas.cracks_call, areas.vermintide),
        *(harms.hits, harms.fireballs, harms.each_model, harms.warpscroll, harms.wither, harms.plague),
        *(wiles.grant, wiles.might, wiles.heal, wiles.fear, wiles.putrefy, wiles.magic_move),
        *(fires.kindle, madness.madness, curse.horned_curse),
    )
}

# What spells in play do in each later magic phase.
RECURRING: dict[str, Callable[[Battle, InPlay], None]] = {
    "SKS-8": areas.tide_runs_on,
    "SKS-12": wiles.frenzy_takes_toll,
}
