"""Writes to a WebSocket by one plain call, since ASGI's `send` goes through every wrapper for each viewer."""

from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from games.workers.tasks import start_task

Writer = Callable[[str], None]

# The name of an ASGI extension. Its `text` is a writer, which does nothing once the socket is closing.
EXTENSION = "misfire.write"


def writer_for(scope: Mapping[str, Any], send: Callable[[str], Coroutine[Any, Any, None]]) -> Writer:
    """Returns the server's own writer. If it has none, texts go by `send`, in order, on the event loop's next turn."""
    if extension := scope.get("extensions", {}).get(EXTENSION):
        writer: Writer = extension["text"]
        return writer
    return lambda text: start_task(send(text))
