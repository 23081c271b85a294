"""Sockets to the whole ASGI application, called in this process."""

import json

from channels.testing import WebsocketCommunicator

from config.asgi import application
from tests.server import PATIENCE


class Socket(WebsocketCommunicator):
    def __init__(self, path, cookie="", address="192.0.2.1", forwarded=""):
        headers = {"host": "testserver", "origin": "http://testserver", "cookie": cookie}
        headers["x-forwarded-for"] = forwarded
        super().__init__(
            application, path, [(name.encode(), value.encode()) for name, value in headers.items()]
        )
        self.scope["client"] = [address, 1234]

    async def opens(self):
        """Its first frame, or None if it is not let in."""
        return await self.hears() if (await self.connect(PATIENCE))[0] else None

    async def says(self, message):
        await self.send_input({"type": "websocket.receive", "text": json.dumps(message)})

    async def hears(self):
        """A frame's text, or the code with which it is closed."""
        heard = await self.receive_output(PATIENCE)
        return heard.get("text") or heard["code"]

    async def asks(self, message):
        """All that comes before the answer to a further message, which is not even JSON."""
        await self.says(message)
        await self.send_input({"type": "websocket.receive", "text": "?"})
        frames = ""
        while "it is not JSON" not in (frame := await self.hears()):
            frames += frame
        return frames
