"""Where sockets do their blocking work: queries, rulings and rendering.

Channels' `database_sync_to_async` has one thread for every socket, so one slow call stalls them all.
It also reopens SQLite for each call, which takes longer than most orders do.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Lock
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import connection

T = TypeVar("T")
P = ParamSpec("P")

PATIENCE = 0.15  # seconds that a job waits for its turn, before it runs beside a slow one

_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="battle")
_turn = Lock()


async def in_worker(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        # Closing gives PostgreSQL's connection back to its pool.
        with _in_turn() if connection.vendor == "sqlite" else closing(connection):
            return job(*args, **kwargs)

    return await sync_to_async(run, thread_sensitive=False, executor=_threads)()


@contextmanager
def _in_turn() -> Iterator[None]:
    """With no network to wait for, jobs that run together only fight over the interpreter and SQLite's lock."""
    taken = _turn.acquire(timeout=PATIENCE)
    try:
        yield
    finally:
        if taken:
            _turn.release()
