"""Runs the long-lived tasks and periodic jobs of each server process, and restarts any that fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from datetime import timedelta
from functools import wraps
from typing import Any

from django.db import DatabaseError

from games.workers import garbage
from games.workers.threads import in_worker

Job = Callable[[], None]
Task = Callable[[], Awaitable[None]]
_PAUSE = 5.0  # seconds, before a task that has failed is started again

logger = logging.getLogger(__name__)
_tasks: list[Task] = [garbage.collect_as_memory_grows]
_running: set[asyncio.Task[None]] = set()


def periodic(every: timedelta) -> Callable[[Job], Job]:
    """Runs a job as the server starts, and then at this interval."""

    def register(job: Job) -> Job:
        @keeps_running
        @wraps(job)
        async def repeat() -> None:
            while True:
                try:
                    await in_worker(job)
                except DatabaseError as error:
                    logger.warning("The database refused %s.%s: %s", job.__module__, job.__name__, error)
                await asyncio.sleep(every.total_seconds())

        return job

    return register


def keeps_running(task: Task) -> Task:
    """Registers a task that every server process runs and restarts. It must be safe for two to run it at once."""
    _tasks.append(task)
    return task


def start_tasks() -> None:
    for task in _tasks:
        start_task(_keep_up(task))


def start_task(work: Coroutine[Any, Any, None]) -> None:
    """Runs a coroutine that nobody awaits. The event loop alone would let it be collected before it ends."""
    task = asyncio.get_event_loop().create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)


async def _keep_up(task: Task) -> None:
    while True:
        try:
            await task()
        except Exception:
            logger.exception("%s failed, and will be started again.", task.__qualname__)
        await asyncio.sleep(_PAUSE)
