from typing import get_type_hints

import pytest

from rules import changes
from rules.clashes import Charge
from rules.events import Event
from rules.position import Position, Situation, ThisPhase
from rules.sorcery import Magic, Secrets
from rules.units import ThisTurn, Unit


@pytest.mark.parametrize(
    ("keywords", "value"),
    [
        (changes.UnitChanges, Unit),
        (changes.TurnChanges, ThisTurn),
        (changes.PositionChanges, Position),
        (changes.PhaseChanges, ThisPhase),
        (changes.SituationChanges, Situation),
        (changes.ChargeChanges, Charge),
        (changes.MagicChanges, Magic),
        (changes.SecretsChanges, Secrets),
        (changes.EventDetails, Event),
    ],
)
def test_each_keyword_is_a_field_of_the_same_type(keywords, value):
    assert get_type_hints(keywords).items() <= get_type_hints(value).items()
