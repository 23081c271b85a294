"""Defines caches for whatever players can make larger or more numerous. Each is bounded, in bytes or by one battle."""

import gc
from collections.abc import Callable, Hashable
from functools import update_wrapper
from operator import itemgetter
from sys import getsizeof
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any, Generic, ParamSpec, TypeVar, TypeVarTuple

from cachetools import LRUCache
from cachetools.keys import hashkey

T = TypeVar("T")
P = ParamSpec("P")
Inputs = TypeVarTuple("Inputs")

MB = 2**20
_PER_ENTRY = 400  # bytes of the cache's own bookkeeping
_CODE = (type, FunctionType, ModuleType)


def size_of(*values: object) -> int:
    """Returns the bytes of these and of all the data that they refer to, even if others share it."""
    seen: dict[int, object] = {}
    while found := {
        id(each): each for each in values if id(each) not in seen and not isinstance(each, _CODE)
    }:
        seen |= found
        values = tuple(gc.get_referents(*found.values()))
    return sum(map(getsizeof, seen.values()))


class Cache(Generic[T]):
    """Forgets the least recently used entries when it is full. Threads may share it."""

    def __init__(self, most_bytes: int) -> None:
        self._entries: LRUCache[Hashable, tuple[T, int]] = LRUCache(most_bytes, getsizeof=itemgetter(1))
        self._lock = Lock()

    def __getitem__(self, key: Hashable) -> T:
        with self._lock:
            return self._entries[key][0]

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._entries.get(key, (None,))[0]

    def put(self, key: Hashable, value: T, size: int) -> None:
        """Keeps the value in place of any other, unless it is larger than the whole cache."""
        with self._lock:
            self._entries.pop(key, None)
            if size + _PER_ENTRY <= self._entries.maxsize:
                self._entries[key] = value, size + _PER_ENTRY

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


class Cached(Generic[P, T]):
    """A function whose results are kept."""

    def __init__(
        self,
        function: Callable[P, T],
        most_bytes: int,
        key: Callable[..., Hashable],
        size: Callable[[Any, T], int],
    ) -> None:
        self._function, self._key, self._size = function, key, size
        self._cache: Cache[T] = Cache(most_bytes)
        self.cache_clear = self._cache.clear
        update_wrapper(self, function, updated=())

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        key = self._key(*args, **kwargs)
        try:
            return self._cache[key]
        except KeyError:
            pass
        result = self._function(*args, **kwargs)
        self._cache.put(key, result, self._size(key, result))
        return result


def cached(
    most_bytes: int, key: Callable[..., Hashable] = hashkey, size: Callable[[Any, Any], int] = size_of
) -> Callable[[Callable[P, T]], Cached[P, T]]:
    """Keeps a function's latest results. `size` is given each new key and its result."""
    return lambda function: Cached(function, most_bytes, key, size)


class Memo:
    """Keeps the latest result of each function that it calls, and calls it again only when its inputs differ.

    The inputs need not be hashable, and those that are the same objects compare at once. A function must depend on
    nothing else. So threads may share a memo, and so may audiences: only one who has a secret gets what came of it.
    """

    def __init__(self) -> None:
        self._latest: dict[Hashable, tuple[object, Any]] = {}

    def __call__(self, work: Callable[[*Inputs], T], *inputs: *Inputs, of: Hashable = None) -> T:
        """Returns `work(*inputs)`. A function that serves many things has a result kept for each `of`."""
        latest = self._latest.get((work, of))
        if latest is None or latest[0] != inputs:
            latest = self._latest[work, of] = inputs, work(*inputs)
        result: T = latest[1]
        return result

    def clear(self) -> None:
        self._latest.clear()
