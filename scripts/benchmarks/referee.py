"""The referee alone, over self-played battles, by kind of order.

An order's time is the processor time of all that the referee does before its next question, so the order that sets
off a round of combat pays for that round. Orders that lead to charge moves or to blows are therefore listed again.
"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Run, percentile, print_table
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


def measure(run: Run) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for number in range(run.count(200)):
        for exchange in exchanges(f"{run.seed}/{number}"):
            for kind in kinds(exchange):
                times[kind].append(1000 * exchange.seconds)
    commonest_first = sorted(times.items(), key=lambda pair: -len(pair[1]))
    print_table(
        ("Order", "Count", "Median ms", "99th percentile ms"),
        ((kind, len(taken), median(taken), percentile(taken, 99)) for kind, taken in commonest_first),
    )
