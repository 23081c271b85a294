"""Keeps what is worked out from an immutable value on that value, and on any copy of it for which that still holds."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T")
V = TypeVar("V", bound=Struct)


class cached_property(functools.cached_property[T]):  # noqa: N801
    """The standard one without its lock, which in Python 3.11 costs more than most of what it guards."""

    if not TYPE_CHECKING:  # the standard one's types are right

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value


class Facts(Generic[V]):
    """The facts of one class of values, each with the fields that it reads.

    A fact must not hold a value of the same class, or every copy would keep the ones before it alive.
    """

    def __init__(self) -> None:
        self.definitions: dict[str, Callable[[V], object]] = {}
        self._reads: dict[str, frozenset[str]] = {}
        self._unaffected: dict[tuple[str, ...], frozenset[str]] = {}  # by a change of these fields

    def property(self, *fields: str) -> Callable[[Callable[[V], T]], cached_property[T]]:
        """Makes a cached property of a method that reads only these fields."""

        def define(fact: Callable[[V], T]) -> cached_property[T]:
            self._define(fact.__name__, fact, fields)
            return cached_property(fact)

        return define

    def function(self, *fields: str) -> Callable[[Callable[[V], T]], Callable[[V], T]]:
        """Keeps the result of a function that reads only these fields of its argument."""

        def define(fact: Callable[[V], T]) -> Callable[[V], T]:
            name = f"{fact.__module__}.{fact.__name__}"
            self._define(name, fact, fields)

            @functools.wraps(fact)
            def recall(value: V) -> T:
                known: dict[str, T] = value.__dict__
                if name not in known:
                    known[name] = fact(value)
                return known[name]

            return recall

        return define

    def changed(self, value: V, changes: Mapping[str, object]) -> V:
        """Returns a copy with other fields, which keeps the facts that read none of them."""
        fields = tuple(changes)
        if (kept := self._unaffected.get(fields)) is None:
            kept = frozenset(name for name, reads in self._reads.items() if reads.isdisjoint(fields))
            self._unaffected[fields] = kept
        copy = replace(value, **changes)
        known = copy.__dict__
        known.update(value.__dict__)
        if not kept.issuperset(known):
            for name in known.keys() - kept:
                del known[name]
        return copy

    def _define(self, name: str, fact: Callable[[V], object], fields: Iterable[str]) -> None:
        self.definitions[name], self._reads[name] = fact, frozenset(fields)
        self._unaffected.clear()
