"""The whole book. Importing it enrols every step, order, weapon, special rule and scenario with the referee."""

from importlib import import_module
from pathlib import Path

from rules.armies.catalogue import catalogues
from rules.scenarios.course import after_step, battle_of, cut_short
from rules.scenarios.limits import faults_under
from rules.scenarios.register import SCENARIOS, points_for, scenario_of
from rules.turn import phases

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

_CHAPTERS = (
    *("buildings", "characters", "combat", "honours", "machines", "magic"),
    *("monsters", "movement", "psychology", "scenarios", "shooting"),
)


def _enrol(folder: str) -> None:
    """Rules enrol themselves as they are defined, so it is enough to import every module."""
    here = Path(__file__).parent
    for path in sorted((here / folder).rglob("*.py")):
        parts = path.relative_to(here.parent).with_suffix("").parts
        import_module(".".join(parts).removesuffix(".__init__"))


for _folder in (*_CHAPTERS, *(f"armies/{army}" for army in catalogues())):
    _enrol(_folder)
