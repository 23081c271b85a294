"""From an order to its arrival at the last viewer, beside boardgame.io."""

from collections import defaultdict
from itertools import product
from statistics import median

from django.db import connection
from msgspec import json

from benchmarks import rival
from benchmarks.figures import Run, percentile, print_table
from benchmarks.server import Server
from benchmarks.staging import Rehearsal, plan_for, rehearse, stage, stored
from benchmarks.viewers import Timing, timed
from rules.orders import Advance, Move
from rules.saving import position_to_data

AUDIENCES = (2, 50, 500)


def measure(run: Run) -> None:
    warm_up, *battles = (rehearse(f"orders/{run.seed}/{number}") for number in range(2 if run.quick else 4))
    exchanges = [exchange for battle in battles for exchange in battle.exchanges]
    state = json.encode(
        position_to_data(next(e for e in exchanges if e.before.position.turn).before.position)
    )
    print(f"{len(exchanges)} orders of {len(battles)} whole battles. A position is {len(state):,} bytes.\n")

    results: dict[tuple[int, str], list[Timing]] = defaultdict(list)
    with Server() as server:

        def play(battle: Rehearsal, viewers: int) -> list[Timing]:
            return timed(plan_for([stage([server], stored(battle), battle.exchanges, viewers)]))

        play(warm_up, 3)
        empty = _database_bytes()
        # The servers take turns, as the machine's speed drifts.
        for viewers, battle in product(AUDIENCES, battles):
            results[viewers, "Misfire"] += play(battle, viewers)
            for variant in rival.VARIANTS:
                moves = rival.time_moves(state, variant, viewers, 20 + run.count(30))
                results[viewers, f"boardgame.io, {variant}"] += moves[20:]  # the first warm it up
        on_disk = (_database_bytes() - empty) / len(AUDIENCES) / len(battles)

    def middle(viewers: int, server: str) -> float:
        return median(timing.ms for timing in results[viewers, server])

    print_table(
        ("Server", "Viewers", "Median ms", "95th percentile ms", "Misfire's median to this"),
        (
            (
                name,
                viewers,
                middle(viewers, name),
                percentile((t.ms for t in timings), 95),
                middle(viewers, "Misfire") / middle(viewers, name),
            )
            for (viewers, name), timings in results.items()
        ),
    )
    sent = zip(exchanges, results[AUDIENCES[-1], "Misfire"], strict=True)
    moves_sent = [timing for exchange, timing in sent if isinstance(exchange.order, Move | Advance)]
    least, most = median(t.least for t in moves_sent), median(t.size for t in moves_sent)
    print(
        f"A move sends a median of {least:,.0f} bytes to a spectator, and {most:,.0f} to the player who made it."
    )
    print(f"A whole battle adds {on_disk / 1e6:.2f} MB to the database.")


def _database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])
