import pytest
from django.test import Client

from tests.site.playing import start


@pytest.fixture
def battle(south, north):
    return start(south, north)


@pytest.fixture
def browser_of():
    """A client that is logged in as someone, or with None as nobody."""

    def logged_in(player):
        client = Client()
        if player:
            client.force_login(player)
        return client

    return logged_in
