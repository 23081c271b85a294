"""The socket of a campaign's page."""

import pytest
from asgiref.sync import sync_to_async as call
from django.db import OperationalError

from benchmarks.staging import cookie_of
from games.campaigns import consumers, store
from games.workers import pubsub
from tests.abuse.sockets import Socket
from tests.campaigns.stored import Stored
from tests.server import PATIENCE


@pytest.mark.django_db(transaction=True)
async def test_it_goes_on_after_the_database_has_failed_a_poll(south, north, monkeypatch):
    await call(Stored)(south, north, key="followed")
    versions = iter([1, OperationalError(), 2])

    def version(consumer):
        if isinstance(found := next(versions, 2), Exception):
            raise found
        return found

    monkeypatch.setattr(consumers, "HEARTBEAT", 0.01)
    monkeypatch.setattr(consumers.CampaignConsumer, "_version", version)
    socket = Socket("/ws/campaigns/followed/", await call(cookie_of)(south))
    assert 'value="2"' in await socket.opens()
    await call(pubsub.publish)(store.topic_of("followed"), {"version": 3})
    assert 'value="3"' in await socket.receive_from(PATIENCE)
    await socket.disconnect(timeout=PATIENCE)
