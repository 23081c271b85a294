"""Last Stand (BAT-23)."""

from fractions import Fraction

from rules.position import Scenario
from rules.scenarios.scenario import Role, ScenarioRules


class LastStand(ScenarioRules):
    scenario = Scenario.LAST_STAND
    name = "Last Stand"
    rule = "BAT-23"
    briefing = (
        "A small force is surrounded in the middle of the table by twice its points. "
        "The defenders have +1 Leadership, and go first."
    )
    roles = Role("Attacker"), Role("Defender", Fraction(1, 2))
