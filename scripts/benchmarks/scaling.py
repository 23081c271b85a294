"""Timing the same jobs on a small input and on a large one."""

import sys
from collections.abc import Callable, Mapping
from statistics import median
from time import process_time
from typing import NamedTuple

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.figures import print_table
from games.accounts.models import Player

Job = Callable[[], object]

_ENOUGH = 1.5  # seconds on one job, after which it has no more rounds


class Size(NamedTuple):
    title: str
    jobs: Mapping[str, Job]
    enter: Job = lambda: None  # before each of its jobs, and not timed


class Pages:
    """Whole requests, from the lookup of the session to the rendered page."""

    def __init__(self, player: Player) -> None:
        self._client = Client(headers={"Host": "localhost"})
        self._client.force_login(player)

    def at(self, path: str, sent: Mapping[str, object] | None = None, status: int = 200) -> Job:
        def ask() -> None:
            response = self._client.get(path) if sent is None else self._client.post(path, sent)
            if response.status_code != status:
                sys.exit(f"{path} gave {response.status_code}.")

        return ask


def compare(small: Size, large: Size, rounds: int) -> None:
    """In turn, and by processor time, so that a busy machine slows both alike."""
    rows = []
    for name in small.jobs:
        times: tuple[list[float], list[float]] = ([], [])
        while len(times[0]) < rounds and sum(times[1]) < _ENOUGH:
            queries = []
            for size, taken in zip((small, large), times, strict=True):
                size.enter()
                with CaptureQueriesContext(connection) as captured:
                    start = process_time()
                    size.jobs[name]()
                    taken.append(process_time() - start)
                queries.append(str(len(captured)))
        less, more = (1000 * median(taken) for taken in times)
        rows.append((name, less, more, more / less, " and ".join(queries)))
    print_table(("Job", f"{small.title}, ms", f"{large.title}, ms", "Ratio", "Queries"), rows)
