"""Keeps a battle's viewers up to date. A process has one relay for each battle that it has viewers of.

An update is drawn once for each audience, by the thread that brings its notice. For an order given in this process,
that is the thread which has just committed it. The event loop then hands the same text to every socket.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from django.core.exceptions import ObjectDoesNotExist

from games.battles import notifications
from games.battles.models import Battle, Seats, Visibility
from games.battles.scenes import Scene
from games.live import pointing
from games.live.extra_panels import EXTRA_PANELS
from games.live.feeds import Feed, Updates
from games.live.writers import Writer
from games.table import render
from games.workers import pubsub
from games.workers.tasks import start_task
from games.workers.threads import in_worker
from rules.refusal import Refusal

START_AFRESH = 4500  # a close code on which the page connects again
SHUT_OUT = 4403  # one on which it does not

logger = logging.getLogger(__name__)


class Viewer(Protocol):
    seats: Seats
    is_guest: bool  # he was let in though the battle was private
    show: Writer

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
        await in_worker(self._draw, self._catch_up, viewer)

    async def look_again(self, *, panels: bool = False) -> None:
        """Reads the battle again and sends any change, in case notices were lost."""
        await in_worker(self._draw, self._catch_up)
        for name in EXTRA_PANELS if panels else ():
            await in_worker(self._draw, partial(self._feed.extra_panel, name))

    def _hear(self, notice: pubsub.Notice) -> None:
        if "panel" in notice:
            self._draw(partial(self._feed.extra_panel, notice["panel"]))
        elif "pointer" in notice:
            self._draw(partial(self._for_players, pointing.drawn(notice["pointer"], notice["spots"])))
        else:
            self._draw(partial(self._catch_up, notice["version"]))

    def _for_players(self, html: str) -> Updates:
        return {seats: html for seats in self._feed.scenes if seats}

    def _catch_up(self, announced: int = 0) -> Updates:
        return self._feed.catch_up(self._members, announced)

    def _draw(self, draw: Callable[[], Updates], newcomer: Viewer | None = None) -> None:
        """Draws updates, and a newcomer's whole view, and has the event loop send them after any earlier ones."""
        delivery: _Delivery | Exception
        with self._drawing:
            try:
                updates, whole = draw(), self._feed.whole(newcomer.seats) if newcomer else ""
                is_private = bool(self.battle and self.battle.visibility == Visibility.PRIVATE)
                delivery = _Delivery(updates, self._feed.scenes, is_private, newcomer, whole)
            except Exception as error:
                delivery = error
            self._loop.call_soon_threadsafe(self._deliver, delivery)

    def _deliver(self, delivery: _Delivery | Exception) -> None:
        try:
            if isinstance(delivery, Exception):
                raise delivery
            self._send(delivery)
        except ObjectDoesNotExist:
            self._dismiss(SHUT_OUT, render.refusal(Refusal("", "This battle has been deleted.")))
        except Exception:
            logger.exception("The relay of battle %s failed; its viewers will connect again.", self._key)
            self._dismiss(START_AFRESH)

    def _send(self, delivery: _Delivery) -> None:
        self._scenes |= delivery.scenes
        if delivery.is_private:
            for spectator in [each for each in self._members.get((), ()) if not each.is_guest]:
                self._close(spectator, SHUT_OUT)
        for seats, html in sorted(delivery.updates.items(), reverse=True):  # players first
            for viewer in self._viewers.intersection(self._members.get(seats, ())) if html else ():
                viewer.show(html)
        if (newcomer := delivery.newcomer) and newcomer in self._members.get(newcomer.seats, ()):
            self._viewers.add(newcomer)
            newcomer.show(delivery.whole)

    def _dismiss(self, code: int, last_word: str = "") -> None:
        for member in [member for members in self._members.values() for member in members]:
            if last_word:
                member.show(last_word)
            self._close(member, code)

    def _close(self, viewer: Viewer, code: int) -> None:
        self.leave(viewer)
        start_task(viewer.close(code))

    def _end(self) -> None:
        if RELAYS.get(self._key) is self:
            del RELAYS[self._key]
            pubsub.unsubscribe(notifications.topic_of(self._key), self._hear)
            self._feed.close()
