import pytest
from asgiref.sync import sync_to_async as call
from channels.testing import WebsocketCommunicator

from config.asgi import application
from games.campaigns import services
from tests.campaigns.stored import Stored
from tests.server import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)

HEADERS = [(b"host", b"localhost:8000"), (b"origin", b"http://localhost:8000")]


def socket_to(key):
    return WebsocketCommunicator(application, f"/ws/campaigns/{key}/", HEADERS)


async def test_cam_7_a_follower_is_told_each_version_and_nothing_more(south, north):
    war = await call(lambda: Stored(south, north).agree())()
    socket = socket_to(war.key)
    await socket.connect(PATIENCE)
    heard = [await socket.receive_from(PATIENCE)]
    await call(services.stake)(war.key, south, 1, [1])
    heard.append(await socket.receive_from(PATIENCE))
    await socket.disconnect(timeout=PATIENCE)
    assert heard == [f'<data id="latest" value="{each}" hx-swap-oob="true" hidden></data>' for each in (4, 5)]


async def test_a_private_campaign_is_no_different_from_none(south):
    war = await call(Stored)(south, visibility="private")
    for key in (war.key, "no-such-war"):
        socket = socket_to(key)
        accepted, _ = await socket.connect(PATIENCE)
        await socket.disconnect(timeout=PATIENCE)
        assert not accepted
