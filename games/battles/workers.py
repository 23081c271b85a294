"""Where sockets do their blocking work: queries, rulings and rendering.

Channels' `database_sync_to_async` has one thread for every socket, so one slow call stalls them all.
It also reopens SQLite for each call, which takes longer than most orders do.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import connection

T = TypeVar("T")
P = ParamSpec("P")

_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="battle")


async def in_worker(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return job(*args, **kwargs)
        finally:
            if connection.vendor != "sqlite":
                connection.close()  # back to its pool

    return await sync_to_async(run, thread_sensitive=False, executor=_threads)()
