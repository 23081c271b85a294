"""How much to measure, and how to print it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Run(NamedTuple):
    seed: int
    quick: bool
    against: str = ""  # another commit, to measure turn about

    def count(self, in_full: int) -> int:
        return max(in_full // 10, 1) if self.quick else in_full


def percentile(values: Iterable[float], percent: int) -> float:
    ordered = sorted(values)
    return ordered[len(ordered) * percent // 100]


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)
    print()


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.{2 if value < 3 else 1}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
