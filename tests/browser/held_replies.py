"""Keeps back what the server sends down a battle page's socket, so that a test can see the page wait."""

import asyncio
import json

from tests.server import PATIENCE


class HeldReplies:
    def __init__(self):
        self._is_holding = False
        self._replies, self._sent = asyncio.Queue(), asyncio.Queue()

    @classmethod
    async def of(cls, viewer):
        """Reloads the page, and holds all that follows its first view."""
        held = cls()
        await viewer.page.route_web_socket("**/ws/**", held._connect)
        await viewer.page.reload()
        await viewer.at_rest()
        held.hold()
        return held

    def hold(self):
        self._is_holding, self._sent = True, asyncio.Queue()

    def release(self):
        self._is_holding = False
        while not self._replies.empty():
            self._page.send(self._replies.get_nowait())

    async def take_through(self, element):
        """Waits for a reply that fills the element with this id, and returns it after those that came first."""
        taken = []
        while not taken or f'id="{element}"' not in taken[-1]:
            taken.append(await asyncio.wait_for(self._replies.get(), PATIENCE))
        return taken

    def deliver(self, replies):
        for reply in replies:
            self._page.send(reply)

    async def close(self, code):
        await self._page.close(code=code)

    async def sent(self, action):
        """Waits for the page's next message of this kind, since the holding began."""
        while (message := await asyncio.wait_for(self._sent.get(), PATIENCE))["action"] != action:
            pass
        return message

    def _connect(self, page):
        self._page, server = page, page.connect_to_server()

        def from_page(message):
            self._sent.put_nowait(json.loads(message))
            server.send(message)

        page.on_message(from_page)
        server.on_message(lambda reply: (self._replies.put_nowait if self._is_holding else page.send)(reply))
