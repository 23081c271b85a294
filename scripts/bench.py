"""Time the referee over self-played battles, by kind of order.

    .venv/bin/python scripts/bench.py [--battles N] [--seed S]

An order's time is the processor time of all that the referee does before its next question, so the order that sets
off a round of combat pays for that round. Orders that lead to charge moves or to blows are therefore listed again.
"""

import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from rules.orders import Choose, Done, kind_of
from rules.selfplay.battles import Exchange, exchanges

CONSEQUENCES = {"any that moves chargers": "MOV-24", "any that fights a combat": "COM-7"}


def kinds(exchange: Exchange) -> Iterator[str]:
    question, order = exchange.before.question, exchange.order
    assert question
    yield f"{kind_of(order)}: {question.kind}" if isinstance(order, Choose | Done) else kind_of(order)
    rules = {event.rule for event in exchange.ruling.events}
    yield from (name for name, rule in CONSEQUENCES.items() if rule in rules)
    yield "all orders"


def main() -> None:
    parser = ArgumentParser(description="Time the referee over self-played battles, by kind of order.")
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    times: dict[str, list[float]] = defaultdict(list)
    for number in range(options.battles):
        for exchange in exchanges(f"{options.seed}/{number}"):
            for kind in kinds(exchange):
                times[kind].append(1000 * exchange.seconds)
    print("| Order | Count | Median ms | 99th percentile ms |\n|---|--:|--:|--:|")
    for kind, taken in sorted(times.items(), key=lambda pair: -len(pair[1])):
        slow = sorted(taken)[int(0.99 * len(taken))]
        print(f"| {kind} | {len(taken):,} | {median(taken):.1f} | {slow:.1f} |")


if __name__ == "__main__":
    main()
