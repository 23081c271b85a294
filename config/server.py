"""Adapts daphne. Nothing else in the project reaches into it, Twisted or autobahn.

Left alone, daphne takes any number of connections, spools a request's body of any size to the disk, and queues messages
without limit for a viewer who has stopped reading. It also frames a message once for each socket, and sends it only on
the event loop's next turn. `tests/site/test_daphne.py` fails if an internal that is used here changes.
"""

import logging
import sys
from collections.abc import Callable
from typing import Any

from daphne import http_protocol, server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from games.live import writers
from rules.utils.caching import Memo

# On Windows the loop uses select(), which raises past 512 sockets and so ends the server.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else None
MOST_UNREAD = 2 * 1024 * 1024  # bytes beyond what the system's buffers hold: many whole views of a battle
_LINGER = 5  # seconds; hanging up on a browser that is still sending would hide the answer from it

logger = logging.getLogger(__name__)
_frames = Memo()  # a relay sends the same text to one socket after another


def adapt(daphne: server.Server, before_shutdown: Callable[[], None]) -> None:
    """Changes a server that is ready to run, for which daphne has no settings."""
    http_protocol.WebRequest = _BoundedRequest
    daphne.ws_factory.protocol = _DirectSocket
    server.reactor.addSystemEventTrigger("before", "shutdown", before_shutdown)
    create = daphne.create_application

    def create_with_writer(protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, _DirectSocket):
            scope["extensions"] = {writers.EXTENSION: {"text": protocol.serverSend}}
        return create(protocol, scope)

    daphne.create_application = create_with_writer
    if most := MOST_CONNECTIONS:
        build = daphne.http_factory.buildProtocol

        def build_if_room(address: Any) -> Any:  # Twisted closes a connection that is given no protocol
            watched = {*server.reactor.getReaders(), *server.reactor.getWriters()}
            return build(address) if len(watched) < most else None

        daphne.http_factory.buildProtocol = build_if_room


class _DirectSocket(WebSocketProtocol):  # type: ignore[misc]
    """A socket that sends at once, and is dropped when its viewer stops reading. His page connects again."""

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()  # the HTTP channel that this socket grew out of

    def serverSend(self, content: str, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        transport, frame = self.transport, _frames(_frame_of, self.factory, content)
        queued = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if queued > MOST_UNREAD:
            logger.warning("A viewer of %s had stopped reading, and was dropped.", self.request.path)
            self.dropConnection(abort=True)
            return
        sent = 0 if queued or not transport.connected else transport.writeSomeData(frame)
        if sent != len(frame):
            # Twisted queues the rest, and deals with any error that came in place of a count.
            transport.write(frame[sent:] if isinstance(sent, int) else frame)


def _frame_of(factory: Any, text: str) -> bytes:
    frame: bytes = factory.prepareMessage(text.encode(), doNotCompress=True).payloadHybi
    return frame


class _BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """A request that refuses a large body while it is still arriving, and leaves forms for Django to parse."""

    _received = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._allow(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._allow(self._received):
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self._refused:
            super().process()

    def _allow(self, size: int) -> bool:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self._refused:
            self._refused = True
            self.requestHeaders.removeHeader(b"Expect")  # or Twisted would invite the rest
            self.transport.write(_too_large())
            self.channel.callLater(_LINGER, self.transport.abortConnection)
        return not self._refused


def _too_large() -> bytes:
    megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 1e6
    words = f"That is too large: a form and its files may be {megabytes:g} MB at most.\n"
    return (
        "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
        f"Content-Type: text/plain\r\nContent-Length: {len(words)}\r\n\r\n{words}"
    ).encode()
