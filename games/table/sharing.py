"""Audiences are drawn for one after another, and mostly see the same. That is drawn only once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def as_last_time(draw: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Only for equal arguments, so that no audience can be handed another's secret. They need not be hashable."""
    last: list[tuple[tuple[*Arguments], T]] = []

    @wraps(draw)
    def drawn(*arguments: *Arguments) -> T:
        for earlier, result in last:
            if earlier == arguments:
                return result
        result = draw(*arguments)
        last[:] = [(arguments, result)]
        return result

    return drawn
