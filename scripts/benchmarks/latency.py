"""A proxy on the loopback that makes a server seem far away, for HTTP and WebSockets alike."""

import asyncio
from contextlib import suppress
from typing import Self


class SlowLink:
    """Holds all data for half a round trip, and a new connection for a whole one. Bandwidth is not limited."""

    def __init__(self, server_port: int, round_trip: float) -> None:
        self.round_trip = round_trip  # seconds
        self.requests = self.bytes_received = 0  # by the browser
        self._server_port = server_port
        self._connections: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._listener.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        self._connections.add(asyncio.create_task(self._serve(from_browser, to_browser)))

    async def _serve(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        await asyncio.sleep(self.round_trip)  # TCP's handshake
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        await asyncio.gather(
            self._carry(from_browser, to_server, outward=True),
            self._carry(from_server, to_browser, outward=False),
        )

    async def _carry(self, source: asyncio.StreamReader, to: asyncio.StreamWriter, *, outward: bool) -> None:
        later = asyncio.get_running_loop().call_later
        try:
            with suppress(ConnectionError):
                while data := await source.read(2**16):
                    if outward:
                        self.requests += data.startswith((b"GET /", b"POST /"))
                    else:
                        self.bytes_received += len(data)
                    later(self.round_trip / 2, to.write, data)
        finally:
            later(self.round_trip / 2, to.close)
