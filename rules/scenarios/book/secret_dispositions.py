"""Secret Dispositions (BAT-18)."""

from rules.position import Scenario
from rules.scenarios.scenario import ScenarioRules


class SecretDispositions(ScenarioRules):
    scenario = Scenario.SECRET_DISPOSITIONS
    name = "Secret Dispositions"
    rule = "BAT-18"
    briefing = (
        "The armies form up under cover of darkness. "
        "Each player deploys unseen, and dawn shows both lines at once."
    )
