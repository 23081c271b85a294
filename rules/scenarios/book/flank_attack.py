"""Flank Attack (BAT-21)."""

from rules.position import Scenario
from rules.scenarios.scenario import Role, ScenarioRules


class FlankAttack(ScenarioRules):
    scenario = Scenario.FLANK_ATTACK
    name = "Flank Attack"
    rule = "BAT-21"
    briefing = (
        "One general sends at least a third of the army round the enemy's flank. "
        "It arrives in the third turn, from whichever side is then chosen."
    )
    roles = Role("Flanker"), Role("Defender")
