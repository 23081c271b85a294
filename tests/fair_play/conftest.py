import pytest

from games.battles import services
from rules.names import Side
from tests.fair_play.field import meeting
from tests.site.playing import SEED


@pytest.fixture
def battle(south, north):
    return services.start_from(meeting(), {Side.SOUTH: south, Side.NORTH: north}, seed=SEED)
