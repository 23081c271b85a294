"""The whole book. Importing it enrols every step, order, weapon and special rule with the referee."""

from rules.armies import dwarfs, empire, skaven
from rules.honours import bestowing, spies
from rules.machines import bolt_throwers, cannons, chariots, crews, flame_cannons, stone_throwers, volley_guns
from rules.magic import wizardry
from rules.magic.items import boons, wards
from rules.magic.spells import areas, harms, wiles
from rules.monsters import beasts, bonds, breath, gaze
from rules.movement import reforming
from rules.scenarios import book
from rules.scenarios.course import after_step, battle_of, cut_short
from rules.scenarios.limits import faults_under
from rules.scenarios.register import SCENARIOS, points_for, scenario_of
from rules.shooting import volleys
from rules.turn import phases

ENROLLED = (
    *(dwarfs, empire, skaven),
    *(bolt_throwers, cannons, chariots, crews, flame_cannons, stone_throwers, volley_guns),
    *(bestowing, spies),
    *(areas, boons, harms, wards, wiles, wizardry),
    *(beasts, bonds, book, breath, gaze, reforming, volleys),
)

__all__ = [
    "SCENARIOS",
    "after_step",
    "battle_of",
    "cut_short",
    "faults_under",
    "phases",
    "points_for",
    "scenario_of",
]
