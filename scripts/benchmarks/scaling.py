"""Timing the same jobs on a small input and on a large one."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from statistics import median
from time import process_time
from typing import NamedTuple

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.figures import print_table
from games.accounts.models import Player
from rules.utils.caching import Cache, Cached

Job = Callable[[], object]

_ENOUGH = 1.5  # seconds on one job, after which it has no more rounds


class Staged(NamedTuple):
    """A job that is made afresh for each round, so that no round finds the results of the one before."""

    prepare: Callable[[], Job]  # not timed


Jobs = Iterator[tuple[str, Job | Staged]]


class Size(NamedTuple):
    title: str
    jobs: Mapping[str, Job | Staged]
    enter: Job = lambda: None  # before each of its jobs, and not timed


class Pages:
    """Whole requests, from the lookup of the session to the rendered page."""

    def __init__(self, player: Player | None = None) -> None:
        self._client = Client(headers={"Host": "localhost"})
        if player:
            self._client.force_login(player)

    def at(self, path: str, sent: Mapping[str, object] | None = None, status: int = 200) -> Job:
        def ask() -> None:
            response = self._client.get(path) if sent is None else self._client.post(path, sent)
            if response.status_code != status:
                sys.exit(f"{path} gave {response.status_code}.")

        return ask


def forget() -> None:
    """Empties every cache that players fill."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith(("games.", "rules.")) else ():
            if type(value) is Cached:
                value.cache_clear()
            elif type(value) is Cache:
                value.clear()


def cold(job: Job, after: Job = lambda: None) -> Staged:
    """Returns a job as its first user meets it, when the caches hold only what `after` left there."""

    def prepare() -> Job:
        forget()
        after()
        return job

    return Staged(prepare)


@contextmanager
def taken_back() -> Iterator[None]:
    """Rolls back what a job wrote, so that it can be done again. Its commit is not timed."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _processor_time() -> float:
    """Returns the seconds used by this process, and by those of its children that have ended."""
    return process_time() + os.times().children_user + os.times().children_system


def compare(small: Size, large: Size, rounds: int) -> None:
    """In turn, and by processor time, so that a busy machine slows both alike."""
    rows = []
    for name in small.jobs:
        times: tuple[list[float], list[float]] = ([], [])
        while len(times[0]) < rounds and sum(times[1]) < _ENOUGH:
            queries = []
            for size, taken in zip((small, large), times, strict=True):
                size.enter()
                job = size.jobs[name]
                job = job.prepare() if isinstance(job, Staged) else job
                with CaptureQueriesContext(connection) as captured:
                    start = _processor_time()
                    job()
                    taken.append(_processor_time() - start)
                queries.append(str(len(captured)))
        less, more = (1000 * median(taken) for taken in times)
        rows.append((name, less, more, more / less, " and ".join(queries)))
    print_table(("Job", f"{small.title}, ms", f"{large.title}, ms", "Ratio", "Queries"), rows)
