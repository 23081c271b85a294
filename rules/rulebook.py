"""The whole book. Importing it enrols every step, order, weapon and special rule with the referee."""

from rules.armies import dwarfs, empire, skaven
from rules.machines import cannons, crews, stone_throwers
from rules.movement import reforming
from rules.scenarios.pitched_battle import concede, pitched_battle
from rules.shooting import volleys
from rules.turn import phases

ENROLLED = (cannons, crews, dwarfs, empire, reforming, skaven, stone_throwers, volleys)

__all__ = ["concede", "phases", "pitched_battle"]
