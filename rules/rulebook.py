"""The whole book. Importing it enrols every step, order, weapon and special rule with the referee."""

from rules.armies import dwarfs, empire, skaven
from rules.machines import bolt_throwers, cannons, chariots, crews, flame_cannons, stone_throwers, volley_guns
from rules.magic import wizardry
from rules.magic.items import boons, wards
from rules.magic.spells import areas, harms, wiles
from rules.monsters import beasts, bonds, breath, gaze
from rules.movement import reforming
from rules.scenarios.pitched_battle import concede, pitched_battle
from rules.shooting import volleys
from rules.turn import phases

ENROLLED = (
    *(dwarfs, empire, skaven),
    *(bolt_throwers, cannons, chariots, crews, flame_cannons, stone_throwers, volley_guns),
    *(areas, boons, harms, wards, wiles, wizardry),
    *(beasts, bonds, breath, gaze, reforming, volleys),
)

__all__ = ["concede", "phases", "pitched_battle"]
