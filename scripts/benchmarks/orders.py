"""From an order to its arrival at the last viewer, beside boardgame.io."""

from statistics import median

from msgspec import json

from benchmarks import rival
from benchmarks.figures import Run, percentile, print_table
from benchmarks.server import Server
from benchmarks.staging import plan_for, rehearse, stage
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

    results: dict[tuple[int, str], list[Timing]] = {}
    with Server() as server:
        timed(plan_for([stage(server, warm_up, 3)]))
        for viewers in AUDIENCES:
            tables = (timed(plan_for([stage(server, battle, viewers)]))[0] for battle in battles)
            results[viewers, "Misfire"] = [timing for table in tables for timing in table]
            for variant in rival.VARIANTS:
                moves = rival.time_moves(state, variant, viewers, 20 + run.count(60))
                results[viewers, f"boardgame.io, {variant}"] = moves[20:]  # the first warm it up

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
