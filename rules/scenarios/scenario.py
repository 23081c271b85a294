"""What a scenario may change. The defaults are the standard battle's (BAT-7 to BAT-17)."""

from fractions import Fraction
from typing import ClassVar

from msgspec import Struct

from rules.names import Side
from rules.position import Limit, Scenario, Terms
from rules.scenarios.register import SCENARIOS


class Role(Struct, frozen=True):
    name: str
    share: Fraction = Fraction(1)  # of the agreed points


class ScenarioRules:
    scenario: ClassVar[Scenario]
    name: ClassVar[str]
    rule: ClassVar[str]
    briefing: ClassVar[str]
    victory: ClassVar[str] = "The side with more victory points at the end wins."
    roles: ClassVar[tuple[Role, ...]] = ()  # none, or the attacker's and then the defender's
    limits: ClassVar[tuple[Limit, ...]] = ()

    def __init_subclass__(cls) -> None:
        SCENARIOS[cls.scenario] = cls()

    def role_of(self, terms: Terms, side: Side) -> Role | None:
        return self.roles[side is not terms.attacker] if self.roles and terms.attacker else None
