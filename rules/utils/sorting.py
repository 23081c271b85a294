"""Sorts things that are dear to work out, for a reader who may want only the first few."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heapify, heappop
from operator import itemgetter
from typing import Any, TypeVar

Row = TypeVar("Row", bound=tuple[Any, ...])


def lazily_sorted(groups: Iterable[tuple[float, Callable[[], Iterable[Row]]]]) -> Iterator[Row]:
    """Yields the rows of all the groups in order. Each row starts with its cost.

    A group is the least that any of its rows can cost, and a function that makes them. That is called only if needed.
    """
    waiting: list[Row] = []
    for least, make in sorted(groups, key=itemgetter(0)):
        while waiting and waiting[0][0] < least:
            yield heappop(waiting)
        waiting += make()
        heapify(waiting)
    yield from sorted(waiting)
