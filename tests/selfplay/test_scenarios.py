import pytest

from rules.selfplay.battles import exchanges, random_battle
from rules.selfplay.invariants import breaches
from rules.terms import Scenario


@pytest.mark.parametrize("scenario", Scenario)
def test_each_scenario_is_played_to_its_end_without_a_fault(scenario):
    for exchange in exchanges(scenario, random_battle(scenario, scenario, 1000)):
        assert breaches(exchange.before.position, exchange.ruling) == []
    assert exchange.ruling.state.position.result


def test_scenarios_are_drawn_at_random():
    assert len({random_battle(str(seed), points=1000).terms.scenario for seed in range(6)}) > 2
