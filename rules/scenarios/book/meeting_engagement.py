"""Meeting Engagement (BAT-19)."""

from rules.position import Scenario
from rules.scenarios.scenario import ScenarioRules


class MeetingEngagement(ScenarioRules):
    scenario = Scenario.MEETING_ENGAGEMENT
    name = "Meeting Engagement"
    rule = "BAT-19"
    briefing = (
        "Two columns blunder into one another on the road. "
        "Each player writes a secret order of march, and must deploy in that order."
    )
