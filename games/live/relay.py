"""Keeps a battle's viewers up to date. A process has one relay for each battle that it has viewers of.

An update is drawn once for each audience, by the thread that brings its notice. For an order given in this process,
that is the thread which has just committed it. The event loop then hands the same text to every socket.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, Protocol

from django.core.exceptions import ObjectDoesNotExist

from games.battles import notifications
from games.battles.models import Battle, Seats, Visibility
from games.battles.scenes import Scene
from games.live.extra_panels import EXTRA_PANELS
from games.live.feeds import Feed, Updates
from games.table import render
from games.workers import pubsub
from games.workers.threads import in_worker
from rules.refusal import Refusal

START_AFRESH = 4500  # a close code on which the page connects again
SHUT_OUT = 4403  # one on which it does not

logger = logging.getLogger(__name__)


class Viewer(Protocol):
    seats: Seats
    is_guest: bool  # he was let in though the battle was private

    async def show(self, html: str) -> None: ...

    async def close(self, code: int) -> None: ...


class _Delivery(NamedTuple):
    updates: Updates
    scenes: dict[Seats, Scene]  # from which they were drawn
    is_private: bool
    newcomer: Viewer | None
    whole: str  # the newcomer's view


RELAYS: dict[str, "Relay"] = {}


class Relay:
    def __init__(self, key: str) -> None:
        self._key, self._loop = key, asyncio.get_running_loop()
        self._feed, self._drawing = Feed(key), threading.Lock()
        # Only the event loop changes the rest.
        self._sending = asyncio.Lock()  # so that each viewer gets each version once, and in order
        self._members: dict[Seats, set[Viewer]] = {}
        self._viewers: set[Viewer] = set()  # the members who have had the whole view, and so get changes
        self._scenes: dict[Seats, Scene] = {}
        pubsub.subscribe(notifications.topic_of(key), self._hear)

    @classmethod
    def join(cls, key: str, viewer: Viewer) -> "Relay":
        if key not in RELAYS:
            RELAYS[key] = cls(key)
        RELAYS[key]._members.setdefault(viewer.seats, set()).add(viewer)
        return RELAYS[key]

    @staticmethod
    def crowd_at(key: str) -> int:
        return sum(map(len, RELAYS[key]._members.values())) if key in RELAYS else 0

    @property
    def spectators(self) -> int:
        return len(self._members.get((), ()))

    @property
    def battle(self) -> Battle | None:
        """Returns the row from which its viewers were last drawn."""
        return self._feed.battle

    def leave(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)
        self._members.get(viewer.seats, set()).discard(viewer)
        self._members = {seats: members for seats, members in self._members.items() if members}
        if not self._members:
            self._end()

    def scene(self, seats: Seats) -> Scene:
        return self._scenes[seats]

    async def show_whole(self, viewer: Viewer) -> None:
        await asyncio.wrap_future(await in_worker(self._draw, self._catch_up, viewer))

    async def look_again(self, *, panels: bool = False) -> None:
        """Reads the battle again and sends any change, in case notices were lost."""
        await in_worker(self._draw, self._catch_up)
        for name in EXTRA_PANELS if panels else ():
            await in_worker(self._draw, partial(self._feed.extra_panel, name))

    def _hear(self, notice: pubsub.Notice) -> None:
        if "panel" in notice:
            self._draw(partial(self._feed.extra_panel, notice["panel"]))
        else:
            self._draw(partial(self._catch_up, notice["version"]))

    def _catch_up(self, announced: int = 0) -> Updates:
        return self._feed.catch_up(self._members, announced)

    def _draw(self, draw: Callable[[], Updates], newcomer: Viewer | None = None) -> Future[None]:
        """Draws updates, and a newcomer's whole view, and has the event loop send them after any earlier ones."""
        delivery: _Delivery | Exception
        with self._drawing:
            try:
                updates, whole = draw(), self._feed.whole(newcomer.seats) if newcomer else ""
                is_private = bool(self.battle and self.battle.visibility == Visibility.PRIVATE)
                delivery = _Delivery(updates, self._feed.scenes, is_private, newcomer, whole)
            except Exception as error:
                delivery = error
            return asyncio.run_coroutine_threadsafe(self._deliver(delivery), self._loop)

    async def _deliver(self, delivery: _Delivery | Exception) -> None:
        async with self._sending:
            try:
                if isinstance(delivery, Exception):
                    raise delivery
                await self._send(delivery)
            except ObjectDoesNotExist:
                await self._dismiss(SHUT_OUT, render.refusal(Refusal("", "This battle has been deleted.")))
            except Exception:
                logger.exception("The relay of battle %s failed; its viewers will connect again.", self._key)
                await self._dismiss(START_AFRESH)

    async def _send(self, delivery: _Delivery) -> None:
        self._scenes |= delivery.scenes
        if delivery.is_private:
            for spectator in [each for each in self._members.get((), ()) if not each.is_guest]:
                self.leave(spectator)
                await spectator.close(SHUT_OUT)
        for seats, html in sorted(delivery.updates.items(), reverse=True):  # players first
            for viewer in self._viewers.intersection(self._members.get(seats, ())) if html else ():
                await viewer.show(html)
        if (newcomer := delivery.newcomer) and newcomer in self._members.get(newcomer.seats, ()):
            self._viewers.add(newcomer)
            await newcomer.show(delivery.whole)

    async def _dismiss(self, code: int, last_word: str = "") -> None:
        self._end()  # first, so that a page which connects again gets a new relay
        for member in [member for members in self._members.values() for member in members]:
            self.leave(member)
            if last_word:
                await member.show(last_word)
            await member.close(code)

    def _end(self) -> None:
        if RELAYS.get(self._key) is self:
            del RELAYS[self._key]
            pubsub.unsubscribe(notifications.topic_of(self._key), self._hear)
            self._feed.close()
