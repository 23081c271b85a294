"""Break Through (BAT-24)."""

from rules.position import Scenario
from rules.scenarios.scenario import Role, ScenarioRules


class BreakThrough(ScenarioRules):
    scenario = Scenario.BREAK_THROUGH
    name = "Break Through"
    rule = "BAT-24"
    briefing = (
        "One army must force its way past the other, and off the far edge. "
        "The blocker deploys everything first."
    )
    roles = Role("Attacker"), Role("Blocker")
