"""Two hundred battles at once on one process, for ten minutes; and lighter loads to compare it with."""

import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle, islice
from statistics import median
from time import monotonic

from benchmarks.figures import Run, percentile, print_table
from benchmarks.server import Server
from benchmarks.staging import Rehearsal, plan_for, rehearse, stage
from benchmarks.thinking import Thinking
from benchmarks.viewers import Plan, Timing, timed

BATTLES, VIEWERS = 200, 10
INTERVAL, ORDERS = 5000, 120  # ms between a battle's orders, and how many it has

Timings = list[list[Timing]]  # for each battle, each of its orders


def measure(run: Run) -> None:
    orders = run.count(ORDERS)
    rehearsals = [rehearse(f"crowd/{run.seed}/{number}", turns=6) for number in range(run.count(20))]
    with Server() as server:

        def plan(battles: list[Rehearsal], interval: float = 0) -> Plan:
            return plan_for([stage(server, battle, VIEWERS, orders) for battle in battles], interval)

        def crowd(size: int, interval: float) -> list[Plan]:
            return [plan(list(islice(cycle(rehearsals), size)), interval)]

        loads = {"One battle at a time": _in_turn([plan([each]) for each in rehearsals])}
        thinking = Thinking(server, rehearsals)
        loads["The same, beside long thought"], _ = _beside(thinking, server, [plan([e]) for e in rehearsals])
        # As many orders a second as half the crowd gives, from fewer battles, so that it is soon over.
        lighter = crowd(len(rehearsals), INTERVAL * len(rehearsals) / (BATTLES / 2))
        loads["20 orders a second"], _ = _beside(thinking, server, lighter)
        loads[f"{BATTLES} at once"], memory = _beside(thinking, server, crowd(BATTLES, INTERVAL))
    times = {name: [timing.ms for battle in battles for timing in battle] for name, battles in loads.items()}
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


def _in_turn(plans: list[Plan]) -> Timings:
    return [battle for plan in plans for battle in timed(plan)]


def _beside(thinking: Thinking, server: Server, plans: list[Plan]) -> tuple[Timings, list[int]]:
    """And the server's megabytes at each minute."""
    memory: list[int] = []
    with ThreadPoolExecutor() as thread:
        playing, started = thread.submit(_in_turn, plans), monotonic()
        while not wait([playing], timeout=1).done:
            thinking.prompt()
            if monotonic() - started > 60 * (len(memory) + 1):
                memory.append(
                    int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])) // 1024
                )
        return playing.result(), memory
