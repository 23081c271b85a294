import pytest

from tests.site.playing import start


@pytest.fixture
def battle(south, north):
    return start(south, north)
