"""Ambush (BAT-22)."""

from fractions import Fraction

from rules.position import Scenario
from rules.scenarios.scenario import Role, ScenarioRules


class Ambush(ScenarioRules):
    scenario = Scenario.AMBUSH
    name = "Ambush"
    rule = "BAT-22"
    briefing = (
        "A column on the march is caught from the side by a smaller force. "
        "The ambusher goes first, and the column's machines are not ready in its first turn."
    )
    roles = Role("Ambusher", Fraction(2, 3)), Role("Ambushed")
