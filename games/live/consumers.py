"""The WebSocket consumer of a battle page. It acts on the page's messages, and a relay sends it updates."""

import logging
from collections.abc import Callable
from typing import Any, cast

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import InternalError, OperationalError
from django.http import Http404

from games.accounts.models import Player, Visitor
from games.accounts.sessions import still_logged_in
from games.battles import services
from games.battles.access import battle_for, seats_of
from games.battles.models import Seats, Visibility
from games.limits import concurrency
from games.limits.callers import TooMuch, caller_on
from games.limits.locks import lock_named
from games.limits.rates import MESSAGES
from games.live import pointing
from games.live.inbox import Inbox
from games.live.relay import Relay
from games.live.writers import Writer, writer_for
from games.table import render
from games.table.socket_messages import (
    CommandMessage,
    Concede,
    Delegate,
    Give,
    PointAt,
    Preview,
    Select,
    SocketMessage,
    Survey,
    Sync,
    UndoOrder,
    read_message,
)
from games.workers.threads import in_worker
from rules.refusal import Refusal

MOST_REFUSED = 100  # messages that come too fast, before their socket is closed

logger = logging.getLogger(__name__)


class BattleConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # the relay listens for all of a battle's sockets
    seats: Seats
    is_guest: bool
    show: Writer
    _relay: Relay
    _refused = 0

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super().__call__(*args, **kwargs)
        finally:  # `disconnect` is not called after an error
            if hasattr(self, "_relay"):
                self._relay.leave(self)
                await self._inbox.close()

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Handles a message. Channels would first close old connections, on the one thread that all sockets share."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self._key = self.scope["url_route"]["kwargs"]["key"]
        self._user = cast(Visitor, self.scope["user"])
        self._caller, self.show = caller_on(self.scope), writer_for(self.scope, self.send)
        try:
            battle = await in_worker(battle_for, self._user, self._key)
        except Http404:
            await self.close()
            return
        self.seats = seats_of(self._user, battle)
        self.is_guest = battle.visibility == Visibility.PRIVATE
        await self.accept()
        is_full = Relay.crowd_at(self._key) >= concurrency.MOST_VIEWERS
        if is_full and not (self.seats or self._caller.unlimited):
            raise TooMuch("This battle has as many spectators as it can take. Try again later.")
        self._relay, self._inbox = Relay.join(self._key, self), Inbox(self._caller, self._answer)
        async with lock_named(self._caller.person):
            await self._relay.show_whole(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            self._inbox.put(self._paid_for(text_data))
        except TooMuch as refusal:
            self._refused += 1
            if self._refused >= MOST_REFUSED:
                raise
            self.show(render.refusal(refusal))

    async def _answer(self, message: SocketMessage | Refusal) -> None:
        try:
            await self._act_on(message)
        except Refusal as refusal:
            self.show(render.refusal(refusal))
        except (OperationalError, InternalError) as error:  # which is PostgreSQL's, when it is read-only
            logger.error("The database refused a message of battle %s: %s", self._key, error)
            self.show(render.refusal(Refusal("", "That could not be saved. Try again in a moment.")))
        except Exception:
            logger.exception("Battle %s could not deal with %r", self._key, message)
            self.show(render.refusal(Refusal("", "The referee failed on that. Nothing has changed.")))

    def _paid_for(self, text: str | None) -> SocketMessage | Refusal:
        try:
            message = read_message(text)
        except Refusal as unreadable:
            MESSAGES.spend(self._caller, Give.cost)
            return unreadable
        MESSAGES.spend(self._caller, message.cost)
        return message

    async def _act_on(self, message: SocketMessage | Refusal) -> None:
        match message:
            case Refusal():
                raise message
            case Give() | Delegate() | UndoOrder() | Concede():
                await in_worker(self._command, message)
            case Preview():
                await self._reply(message.number, render.preview, message.order)
            case Select():
                await self._reply(message.number, render.selection, message.unit)
            case Survey():
                await self._reply(message.number, render.survey, message.unit, message.threats, message.sight)
            case PointAt():
                await in_worker(pointing.point, self._relay.scene(self.seats), message.spots)
            case Sync():
                await self._relay.show_whole(self)

    async def _reply(self, number: int, draw: Callable[..., str], *about: object) -> None:
        scene = self._relay.scene(self.seats)
        self.show(render.receipt(number, scene) + await in_worker(draw, scene, *about))

    def _command(self, message: CommandMessage) -> None:
        user = self._user
        if isinstance(user, Player) and not still_logged_in(user, self.scope["session"].session_key):
            raise Refusal("", "You have been logged out. Log in again to give orders.")
        if isinstance(message, Give):
            services.give_order(self._key, self.seats, message.version, message.order)
        elif isinstance(message, Delegate):
            services.delegate(self._key, self.seats, message.version, message.policy)
        elif isinstance(message, UndoOrder):
            services.undo(self._key, self.seats, message.version)
        else:
            services.concede(self._key, self.seats, message.side)
