"""Tournament Battle (BAT-26)."""

from rules.position import Limit, Scenario
from rules.scenarios.scenario import ScenarioRules


class TournamentBattle(ScenarioRules):
    scenario = Scenario.TOURNAMENT_BATTLE
    name = "Tournament Battle"
    rule = "BAT-26"
    briefing = (
        "A four-turn Meeting Engagement under tournament limits, usually at 2,000 points. "
        "Each player places a hill, and a wood or two buildings."
    )
    limits = Limit.RIDDEN_MONSTERS, Limit.FEW_MACHINES, Limit.LESSER_WIZARDS, Limit.LESSER_ITEMS
