import pytest

from rules.armies.legality import faults
from rules.armies.muster import muster_army
from rules.armies.ready_made import ready_made
from rules.names import Side
from rules.units import Category


def test_there_is_one_for_each_list():
    assert ready_made().keys() == {"skaven-1000", "empire-1000", "dwarfs-1000"}


@pytest.mark.parametrize("slug", ready_made())
def test_it_is_legal_and_spends_its_points_and_has_machines(slug):
    roster = ready_made()[slug]
    units = muster_army(roster, Side.SOUTH)
    assert faults(roster) == []
    assert 990 <= sum(unit.cost for unit in units) <= 1000
    assert sum(unit.category is Category.MACHINE for unit in units) >= 2
