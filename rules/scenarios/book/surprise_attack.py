"""Surprise Attack (BAT-20)."""

from rules.position import Scenario
from rules.scenarios.scenario import ScenarioRules


class SurpriseAttack(ScenarioRules):
    scenario = Scenario.SURPRISE_ATTACK
    name = "Surprise Attack"
    rule = "BAT-20"
    briefing = (
        "Whoever is ready first attacks. "
        "That player creeps forward while the other is still deploying, and takes the first turn."
    )
