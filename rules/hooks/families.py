"""The families of hook, and the decorators by which a special rule's method answers one.

Each hook's type lists what its handlers are given after the unit. A hook asks the unit's rules. If it is marked
`of_model`, it asks those of the model that is its first argument.
"""

from collections.abc import Callable, Iterable
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from rules.battle import Battle
from rules.hooks import SpecialRule, rules_in_force, rules_named
from rules.model.units import Unit
from rules.names import Side, UnitId

T = TypeVar("T")
P = ParamSpec("P")
Rule = TypeVar("Rule", bound=SpecialRule)


class Hook:
    def __init__(self, *, of_model: bool = False) -> None:
        self._key, self._of_model = self, of_model
        self._rules: Iterable[SpecialRule] | None = None

    def among(self, rules: Iterable[SpecialRule]) -> Self:
        """Returns the same hook, asking these rules in place of those in force. It reads no more than it needs."""
        hook = type(self)(of_model=self._of_model)
        hook._key, hook._rules = self._key, rules
        return hook

    def _asked(self, unit: Unit, arguments: tuple[Any, ...]) -> Iterable[SpecialRule]:
        if self._rules is not None:
            return self._rules
        return rules_in_force(unit, arguments[0] if self._of_model else None)


class Score(Hook, Generic[T, P]):
    """A value that each handler is given in turn, and returns with its change."""

    def of(self, value: T, unit: Unit, *args: P.args, **kwargs: P.kwargs) -> T:
        for rule in self._asked(unit, args):
            for handler in rule.handlers.get(self._key, ()):
                value = handler(value, unit, *args, **kwargs)
        return value


class _Question(Hook, Generic[T]):
    """A hook whose handlers are asked in turn, until one of them has a result."""

    def _first_result(self, rules: Iterable[SpecialRule], *args: Any, **kwargs: Any) -> T | None:
        for rule in rules:
            for handler in rule.handlers.get(self._key, ()):
                result: T | None = handler(*args, **kwargs)
                if result:
                    return result
        return None


class Action(_Question[T], Generic[T, P]):
    """Something that a unit may do, unless a handler returns a reason against it, or True."""

    def forbidden(self, unit: Unit, *args: P.args, **kwargs: P.kwargs) -> T | None:
        return self._first_result(self._asked(unit, args), unit, *args, **kwargs)


class Trigger(_Question[T], Generic[T, P]):
    """A moment at which handlers may roll, ask and change the battle. A result stops the rest."""

    def fire(self, battle: Battle, unit: Unit, *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Calls the handlers of the unit as it is given, so that its slain still have their rules."""
        return self._first_result(self._asked(unit, args), battle, unit.id, *args, **kwargs)

    def concerns(self, unit: Unit) -> bool:
        """Returns whether any of the unit's rules has a handler for it."""
        return any(self._key in rule.handlers for rule in self._asked(unit, ()))


class TurnPlace:
    """A named place in the battle or the turn, at which an army may put steps on the agenda."""

    def __init__(self) -> None:
        self._steps: list[Callable[[Battle], None]] = []

    def always(self, step: Callable[[Battle], None]) -> Callable[[Battle], None]:
        """Adds a step for every battle, as a spell or an item needs, since any army might come by it."""
        self._steps.append(step)
        return step

    def reach(self, battle: Battle) -> None:
        for step in self._steps:
            battle.then(step)
        for side in Side:
            for rule in rules_named(battle.position.armies[side].all_rules):
                for handler in rule.handlers.get(self, ()):
                    handler(battle, side)


def _answering(hook: Hook | TurnPlace) -> Callable[[Any], Any]:
    def mark(method: Any) -> Any:
        method.hooks = (*getattr(method, "hooks", ()), hook)
        return method

    return mark


Modifier = Callable[Concatenate[Rule, T, Unit, P], T]
Ban = Callable[Concatenate[Rule, Unit, P], T | None]
Response = Callable[Concatenate[Rule, Battle, UnitId, P], T | None]
ArmyStep = Callable[[Rule, Battle, Side], None]


def modifies(score: Score[T, P]) -> Callable[[Modifier[Rule, T, P]], Modifier[Rule, T, P]]:
    return _answering(score)


def forbids(action: Action[T, P]) -> Callable[[Ban[Rule, P, T]], Ban[Rule, P, T]]:
    return _answering(action)


def on(trigger: Trigger[T, P]) -> Callable[[Response[Rule, P, T]], Response[Rule, P, T]]:
    return _answering(trigger)


def at(place: TurnPlace) -> Callable[[ArmyStep[Rule]], ArmyStep[Rule]]:
    return _answering(place)
