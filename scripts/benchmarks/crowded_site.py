"""A site with a crowd at it, as a program of its own, so that `crowd` can run it on another commit's code.

It reads one round of orders from each line, and answers with their times and the servers' memory.
"""

import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from msgspec import json

from benchmarks.crowd import ORDERS_IN_ALL, Crowd, Outcome, Round
from benchmarks.server import Server
from benchmarks.sites import Site
from benchmarks.staging import Rehearsal, copy_of, plan_for, rehearse, stage, stored
from benchmarks.stores import PostgreSQL, Redis
from benchmarks.thinking import Thinking
from benchmarks.viewers import Table, Viewers
from games.battles.services import give_order
from rules.names import Side

VIEWERS = 10  # of each battle
_COPIES = 20  # of each rehearsal, each at another point in it


def serve_rounds() -> None:
    crowd = json.decode(sys.stdin.readline(), type=Crowd)
    played = (rehearse(f"crowd/{crowd.seed}/{number}", turns=6) for number in count())
    long_enough = (each for each in played if len(each.exchanges) > ORDERS_IN_ALL + 3 * _COPIES)
    rehearsals = list(islice(long_enough, crowd.battles // _COPIES))
    with ExitStack() as stack:
        servers = _servers(stack, crowd.processes)
        tables = [table for rehearsal in rehearsals for table in _tables(servers, rehearsal)]
        viewers, thread = (
            stack.enter_context(Viewers(plan_for(tables))),
            stack.enter_context(ThreadPoolExecutor()),
        )
        print(flush=True)
        for line in sys.stdin:
            asked = json.decode(line, type=Round)
            thinking = Thinking(servers[0], rehearsals) if asked.beside_thought else None
            playing = thread.submit(
                viewers.play, asked.orders, asked.rate and 1000 * len(tables) / asked.rate
            )
            while not wait([playing], timeout=1).done:
                if thinking:
                    thinking.prompt()
            outcome = Outcome([timing.ms for timing in playing.result()], sum(map(_megabytes, servers)))
            print(json.encode(outcome).decode(), flush=True)


def _servers(stack: ExitStack, processes: int) -> list[Server]:
    folder = Path(stack.enter_context(TemporaryDirectory()))
    if processes == 1:
        site = Site(folder)
    else:
        site = Site(
            folder, stack.enter_context(PostgreSQL()).new_database(), stack.enter_context(Redis()).url
        )
    stack.enter_context(site.opened())
    call_command("migrate", verbosity=0)
    return [stack.enter_context(site.server()) for _ in range(processes)]


def _tables(servers: list[Server], rehearsal: Rehearsal) -> Iterator[Table]:
    battle, stride = stored(rehearsal), (len(rehearsal.exchanges) - ORDERS_IN_ALL) // _COPIES
    for given, exchange in enumerate(rehearsal.exchanges[: stride * _COPIES]):
        if given % stride == 0:
            yield stage(servers, copy_of(battle), rehearsal.exchanges[given:], VIEWERS)
        battle = give_order(battle.key, tuple(Side), battle.version, exchange.order)


def _megabytes(server: Server) -> int:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])) // 1024
