"""Two hundred battles at once on one process, for ten minutes."""

import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle, islice
from statistics import median
from time import monotonic

from benchmarks.figures import Run, percentile, print_table
from benchmarks.server import Server
from benchmarks.staging import plan_for, rehearse, stage
from benchmarks.thinking import Thinking
from benchmarks.viewers import timed

BATTLES, VIEWERS = 200, 10
INTERVAL, ORDERS = 5000, 120  # ms between a battle's orders, and how many it has


def measure(run: Run) -> None:
    orders = run.count(ORDERS)
    rehearsals = [rehearse(f"crowd/{run.seed}/{number}", turns=6) for number in range(run.count(20))]
    with Server() as server, ThreadPoolExecutor() as thread:
        alone = [timed(plan_for([stage(server, each, VIEWERS, orders)]))[0] for each in rehearsals]
        staged = [stage(server, each, VIEWERS, orders) for each in islice(cycle(rehearsals), BATTLES)]
        thinking = Thinking(server, rehearsals)
        crowd, started = thread.submit(timed, plan_for(staged, INTERVAL)), monotonic()
        memory: list[int] = []
        while not wait([crowd], timeout=1).done:
            thinking.prompt()
            if monotonic() - started > 60 * (len(memory) + 1):
                memory.append(_megabytes(server))
        times = {
            name: [timing.ms for table in tables for timing in table]
            for name, tables in (("One battle at a time", alone), (f"{BATTLES} at once", crowd.result()))
        }
    idle = percentile(times["One battle at a time"], 95)
    print_table(
        ("Load", "Orders", "Median ms", "95th percentile ms", "That to the idle figure"),
        (
            (name, len(ms), median(ms), percentile(ms, 95), percentile(ms, 95) / idle)
            for name, ms in times.items()
        ),
    )
    print(f"Meanwhile {thinking}.")
    print(f"Resident megabytes, minute by minute: {', '.join(map(str, memory))}.")


def _megabytes(server: Server) -> int:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])) // 1024
