"""Closes a player's sockets, in every process, as soon as the login that opened them ends."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.sessions import Login, ended_among
from games.workers import pubsub
from games.workers.tasks import keeps_running
from games.workers.threads import in_worker

# Close codes, which `static/js/sockets.js` knows too.
LOGIN_ENDED = 4401  # the page connects again, as its browser may have a newer login
LOGGED_OUT = 4402  # it has none, and offers Log in

RECHECK_EVERY = 15.0  # seconds

_TOPIC = "logins"

Application = Callable[..., Awaitable[Any]]


class Socket:
    """Sends nothing more once it is closed, whatever its consumer still has on the way."""

    def __init__(self, send: Application) -> None:
        self._send = send
        self._accepted = self._closed = False

    async def send(self, message: dict[str, Any]) -> None:
        if not self._closed:
            self._accepted |= message["type"] == "websocket.accept"
            self._closed = message["type"] == "websocket.close"
            await self._send(message)

    async def close(self, code: int, last_word: str = "") -> None:
        if not self._accepted:  # a browser tells its page nothing of a handshake that is refused
            await self.send({"type": "websocket.accept"})
        if last_word:
            await self.send({"type": "websocket.send", "text": last_word})
        await self.send({"type": "websocket.close", "code": code})


_sockets: defaultdict[int, dict[Socket, Login]] = defaultdict(dict)  # this process's, by player


def while_logged_in(application: Application) -> Application:
    """Wraps every socket. A page gives `?player=` with the id of the player for whom it was made."""

    async def watched(scope: Any, receive: Application, send: Application) -> None:
        user, socket = scope["user"], Socket(send)
        expected = parse_qs(scope.get("query_string", b"").decode("latin-1")).get("player")
        if expected and expected != [str(user.pk)]:
            await socket.close(LOGGED_OUT)
        elif not user.is_authenticated:
            await application(scope, receive, send)
        else:
            _sockets[user.pk][socket] = Login(scope["session"].session_key, user.pk, user.password)
            try:
                await application(scope, receive, socket.send)
            finally:
                del _sockets[user.pk][socket]
                if not _sockets[user.pk]:
                    del _sockets[user.pk]

    return watched


async def close_ended(player_id: int | None = None) -> None:
    """Rechecks the logins of one player's sockets, or of all, and closes those that have ended."""
    groups = _sockets.values() if player_id is None else [_sockets.get(player_id, {})]
    if logins := {socket: login for group in groups for socket, login in group.items()}:
        ended = await in_worker(ended_among, set(logins.values()))
        for socket, login in logins.items():
            if login in ended:
                await socket.close(LOGIN_ENDED)


@keeps_running
async def recheck_logins() -> None:
    """Rechecks a player's logins on a notice. At intervals it rechecks all, for those that expire or had none."""
    with pubsub.queue_of(_TOPIC, pubsub.MISSED) as notices:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(RECHECK_EVERY):
                    while True:
                        await close_ended((await notices.get()).get("player"))
            await close_ended()


def _publish(player_id: int) -> None:
    pubsub.publish(_TOPIC, {"player": player_id})


@receiver(post_delete, sender=Session)
def _session_deleted(instance: Session, **_: object) -> None:
    if instance.expire_date > timezone.now() and (player_id := instance.get_decoded().get(SESSION_KEY)):
        _publish(int(player_id))


@receiver([post_save, post_delete], sender=Player)
def _player_changed(
    instance: Player, created: bool = False, update_fields: frozenset[str] | None = None, **_: object
) -> None:
    if not created and (update_fields is None or update_fields & {"password", "is_active"}):
        _publish(instance.pk)
