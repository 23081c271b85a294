"""Treasure Hunt (BAT-25)."""

from rules.position import Scenario
from rules.scenarios.scenario import ScenarioRules


class TreasureHunt(ScenarioRules):
    scenario = Scenario.TREASURE_HUNT
    name = "Treasure Hunt"
    rule = "BAT-25"
    briefing = (
        "Both armies race for a treasure, each at a speed named in secret. "
        "The faster finds it, but leaves more stragglers on the road."
    )
