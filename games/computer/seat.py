"""Plays the computer's moves in every battle that waits on it. It needs only the rows, so it survives a restart."""

import asyncio
import logging
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.accounts.computer import computer
from games.accounts.models import Player
from games.battles import services
from games.battles.access import seats_of
from games.battles.models import Battle
from games.battles.queries import awaiting
from games.battles.signals import battle_moved
from games.battles.states import state_of
from games.computer.tutorial import courtesy_to
from games.limits.callers import Caller
from games.workers.processes import in_process, process_turn
from games.workers.tasks import keeps_running
from games.workers.threads import in_worker
from rules.computer.player import answer
from rules.engine.questions import Question
from rules.engine.views import View, see
from rules.names import Side
from rules.orders import Cast, Charge, Choose, Fire, Move, Order, Shoot
from rules.refusal import Refusal

SWEEP = timedelta(seconds=10)  # a battle that has waited this long has been dropped by whoever had it
# Seconds after an order, in which a person can see what it did.
PAUSES: dict[type[Order], float] = {Move: 0.4, Choose: 0.4, Charge: 0.9, Shoot: 1.1, Cast: 1.4, Fire: 2}
_TIMEOUT = 60  # seconds of thought, on a very busy machine

logger = logging.getLogger(__name__)


class Asked(NamedTuple):
    key: str
    version: int
    question: Question
    view: View
    opponent: Caller
    courtesy: Order | None  # the answer that the tutorial needs


class ComputerSeats:
    """One task for each battle that waits on the computer. If two processes have one, the version check settles it."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._loop = asyncio.get_running_loop()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()

    async def keep(self) -> None:
        battle_moved.connect(self._battle_moved)
        try:
            idle = timedelta()
            while True:
                for key in await in_worker(self._waiting, idle):
                    self._wake(key)
                idle = SWEEP
                await asyncio.sleep(SWEEP.total_seconds())
        finally:
            battle_moved.disconnect(self._battle_moved)
            for task in self._tasks.values():
                task.cancel()

    def _battle_moved(self, battle: Battle, **_: object) -> None:
        if self._is_awaited(battle):
            transaction.on_commit(
                lambda: self._loop.call_soon_threadsafe(self._wake, battle.key), robust=True
            )

    def _is_awaited(self, battle: Battle) -> bool:
        return battle.awaiting in seats_of(self._player, battle)

    def _waiting(self, idle: timedelta) -> list[str]:
        now = timezone.now()  # an order may be dated later, if the clock has been set back
        battles = Battle.objects.filter(awaiting(self._player)).exclude(last_order__range=(now - idle, now))
        return list(battles.values_list("key", flat=True))

    def _wake(self, key: str) -> None:
        self._woken.add(key)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._play(key))

    async def _play(self, key: str) -> None:
        try:
            while key in self._woken:
                self._woken.discard(key)
                if asked := await in_worker(self._asked, key):
                    async with process_turn(asked.opponent.person):
                        order = asked.courtesy or await _think(asked)
                    await in_worker(_give, asked, order)
                    await asyncio.sleep(PAUSES.get(type(order), 0))
        except Exception:
            logger.exception("The computer could not move in battle %s, and will try again.", key)
        finally:
            del self._tasks[key]

    def _asked(self, key: str) -> Asked | None:
        if not (battle := Battle.objects.filter(key=key).first()):  # its player has deleted it
            return None
        state = state_of(battle)
        if not (state.question and self._is_awaited(battle)):
            return None
        side = state.question.side
        opponent = battle.north_id if side is Side.SOUTH else battle.south_id
        view, courtesy = see(state.position, state.question, side), courtesy_to(opponent, state.question)
        return Asked(key, battle.version, state.question, view, Caller(opponent, address=""), courtesy)


async def _think(asked: Asked) -> Order:
    """Returns the computer's order, or the default if it fails or takes too long."""
    try:
        async with asyncio.timeout(_TIMEOUT):
            with suppress(BrokenProcessPool):
                return await in_process(answer, asked.view)
            return await in_process(answer, asked.view)  # in a new worker
    except Exception:
        logger.exception("The computer could not think in battle %s, and gives the default.", asked.key)
        return asked.question.default


def _give(asked: Asked, order: Order) -> None:
    """Gives the computer's order, or else the default. If the battle has moved on or been deleted, both are refused."""
    for attempt in (order, asked.question.default):
        with suppress(Refusal, Battle.DoesNotExist):
            services.give_order(asked.key, (asked.question.side,), asked.version, attempt)
            return


@keeps_running
async def keep_the_computers_seats() -> None:
    await ComputerSeats(await in_worker(computer)).keep()
