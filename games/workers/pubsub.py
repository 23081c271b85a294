"""Delivers notices to listeners: to this process's by a call, and to other processes' through Redis."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from secrets import token_hex
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction
from redis import RedisError

from games.workers.tasks import keeps_running, start_task
from games.workers.threads import in_worker

Notice = dict[str, Any]
Listener = Callable[[Notice], None]

# This topic's notices come while Redis is failing, and once more, as `recovered`, when it is back.
MISSED = "missed"

_GROUP = "notices"
_THIS_PROCESS = token_hex(8)
_BEAT = 1.0  # seconds between the pings that a process sends itself
_TIMEOUT = 3.0  # seconds for a notice to be sent, or a ping to come back

logger = logging.getLogger(__name__)
_listeners: dict[str, tuple[Listener, ...]] = {}
_server_loop: asyncio.AbstractEventLoop | None = None


def subscribe(topic: str, listener: Listener) -> None:
    """Has a listener called with each notice of a topic. It is never called on the event loop, so it may block."""
    _listeners[topic] = (*_listeners.get(topic, ()), listener)


def unsubscribe(topic: str, listener: Listener) -> None:
    _listeners[topic] = tuple(each for each in _listeners.get(topic, ()) if each != listener)
    if not _listeners[topic]:
        del _listeners[topic]


@contextmanager
def queue_of(*topics: str) -> Iterator[asyncio.Queue[Notice]]:
    """Collects notices for a task of the running event loop."""
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[Notice]()

    def listener(notice: Notice) -> None:
        loop.call_soon_threadsafe(queue.put_nowait, notice)

    for topic in topics:
        subscribe(topic, listener)
    try:
        yield queue
    finally:
        for topic in topics:
            unsubscribe(topic, listener)


def publish(topic: str, notice: Notice) -> None:
    """Sends a notice once any open transaction commits. A server never waits for Redis, which may lose it."""

    def send() -> None:
        if layer := get_channel_layer():
            if _server_loop:
                asyncio.run_coroutine_threadsafe(_send(layer, topic, notice), _server_loop)
            else:
                async_to_sync(_send)(layer, topic, notice)
        _deliver(topic, notice)

    transaction.on_commit(send, robust=True)  # what is committed stands, even if its notice fails


def _deliver(topic: str, notice: Notice) -> None:
    for listener in _listeners.get(topic, ()):
        listener(notice)


async def _send(layer: BaseChannelLayer, topic: str, notice: Notice) -> None:
    with suppress(RedisError, TimeoutError):  # the pings report it, and listeners then look for themselves
        async with asyncio.timeout(_TIMEOUT):
            await layer.group_send(_GROUP, {"from": _THIS_PROCESS, "topic": topic, "notice": notice})


@keeps_running
async def follow_other_processes() -> None:
    """Delivers other processes' notices, and pings this one through Redis to learn whether any are being lost."""
    global _server_loop
    if not (layer := get_channel_layer()):
        return
    _server_loop = asyncio.get_running_loop()
    channel, pings = await layer.new_channel(), asyncio.Queue[int]()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_ping(layer, channel, pings))
        while True:
            sent = await layer.receive(channel)
            if sent["from"] != _THIS_PROCESS and sent["topic"] in _listeners:
                start_task(in_worker(_deliver, sent["topic"], sent["notice"]))
            elif sent["from"] == _THIS_PROCESS and sent["topic"] == "ping":
                pings.put_nowait(sent["notice"]["beat"])


async def _ping(layer: BaseChannelLayer, channel: str, pings: asyncio.Queue[int]) -> None:
    was_sound = False
    for beat in count():
        sound = False
        with suppress(RedisError, TimeoutError):
            async with asyncio.timeout(_TIMEOUT):
                await layer.group_add(_GROUP, channel)
                await _send(layer, "ping", {"beat": beat})
                while not sound:
                    sound = await pings.get() == beat
        if was_sound and not sound:
            logger.warning("Redis does not answer. Open battles will go on, more slowly, until it does.")
        if not (was_sound and sound):
            await in_worker(_deliver, MISSED, {"recovered": sound})
        was_sound = sound
        await asyncio.sleep(_BEAT)
