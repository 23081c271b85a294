"""Runs sockets' blocking work (queries, rulings and rendering) in a thread pool.

Channels' `database_sync_to_async` has one thread for every socket, so one slow call stalls them all. It also reopens
SQLite for each call, which takes longer than most orders do.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any, TypeVar, TypeVarTuple

from django.conf import settings
from django.db import connection

from games.limits.locks import lock_named
from games.workers import garbage

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

TIME_SLICE = 0.02  # seconds that a job keeps its turn, before the next one runs beside it


class _Threads:
    """Uses its first thread whenever that is free. SQLite empties a connection's cache when another one writes."""

    def __init__(self, count: int) -> None:
        self._first, self._others = (ThreadPoolExecutor(n, "battle") for n in (1, count - 1))
        self._firsts_job: Future[Any] | None = None

    def start(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
        if self._firsts_job and not self._firsts_job.done():
            return asyncio.wrap_future(self._others.submit(job, *arguments))
        self._firsts_job = self._first.submit(job, *arguments)
        return asyncio.wrap_future(self._firsts_job)


_threads = _Threads(8)


async def in_worker(job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Runs a job in a thread.

    On SQLite jobs take turns: with no network to wait for, they would only fight over the interpreter.
    """
    if settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
        async with lock_named("workers"):
            running = _threads.start(job, *arguments)
            await asyncio.wait([running], timeout=TIME_SLICE)
    else:
        running = _threads.start(_with_pooled_connection, job, *arguments)
    result = await running
    garbage.after_job()
    return result


def _with_pooled_connection(job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    with closing(connection):  # which gives it back to the pool
        return job(*arguments)
