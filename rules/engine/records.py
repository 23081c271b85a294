"""Keeps the dice, cards and answers that a step has had, and hands them back when it is run again."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from rules.orders import Order
from rules.utils.facts import cached_property

Text = TypeVar("Text", bound=str)


class RecordedRoll(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    die: str  # a `Die`, or the number of faces of any other; empty if the release that rolled did not say
    faces: tuple[int, ...]  # those that came up
    throws: tuple[int, ...] = ()  # the number of each among the battle's throws, if the dice were seeded

    def fits(self, die: str, faces: Collection[int]) -> bool:
        return self.die == die if self.die else all(face in faces for face in self.faces)

    def with_more(self, faces: tuple[int, ...], throws: tuple[int, ...]) -> "RecordedRoll":
        is_numbered = len(self.throws) == len(self.faces)
        return RecordedRoll(self.die, self.faces + faces, self.throws + throws if is_numbered else ())


class Records(Struct, omit_defaults=True, dict=True, forbid_unknown_fields=True):
    """A step's dice, cards and answers, each keyed by `purpose/subject/occurrence`."""

    dice: dict[str, RecordedRoll] = {}
    cards: dict[str, str] = {}
    answers: dict[str, Order] = {}

    @cached_property
    def results(self) -> dict[str, Any]:
        """Returns what the step has worked out. It is never stored, as the step can work it out again."""
        return {}

    def __len__(self) -> int:
        return len(self.dice) + len(self.cards) + len(self.answers)

    def __or__(self, other: "Records") -> "Records":
        return Records(self.dice | other.dice, self.cards | other.cards, self.answers | other.answers)

    def throws_of(self, faces: Sequence[int], die: str) -> tuple[int, ...]:
        """Gives the number of the latest throw that showed each face, or nothing if one of them has none."""
        rolls = (roll for roll in reversed(self.dice.values()) if roll.die == die)
        thrown = [pair for roll in rolls for pair in zip(roll.faces, roll.throws, strict=False)]
        found = []
        for face in faces:
            if (pair := next((pair for pair in thrown if pair[0] == face), None)) is None:
                return ()
            thrown.remove(pair)
            found.append(pair[1])
        return tuple(found)


class WronglyLentError(Exception):
    """A record was lent to another purpose, and its own has now asked for it."""

    def __init__(self, key: str) -> None:
        self.key = key


class Recall:
    """Hands out a step's records, each once.

    A new release may have reworded a purpose. While `lending` is on, a roll or draw that has no record of its own
    therefore takes a similar one that fits, unless its key is `reserved`.
    """

    def __init__(
        self, records: Records, reserved: Collection[str] = (), results: Mapping[str, Any] | None = None
    ) -> None:
        self.results = results or {}
        self.unused = records | Records()
        self.lending = True
        self._reserved = reserved
        self._lent: set[str] = set()

    def roll(self, key: str, die: str, faces: Collection[int]) -> RecordedRoll | None:
        if not (rolls := self.unused.dice) and not self._lent:
            return None
        found = self._find(key, [other for other, roll in rolls.items() if roll.fits(die, faces)])
        return rolls.pop(found) if found else None

    def card(self, key: str, among: Sequence[Text]) -> Text | None:
        cards = self.unused.cards
        found = self._find(key, [other for other, card in cards.items() if card in among])
        return among[among.index(cards.pop(found))] if found else None

    def answer(self, key: str) -> Order | None:
        return self.unused.answers.pop(key, None)

    def confirm_loans(self) -> None:
        """Lets each lent record stay where it is, because the step has come out as the players saw it."""
        self._lent.clear()

    def _find(self, key: str, fitting: list[str]) -> str | None:
        if key in fitting:
            return key
        if key in self._lent:
            raise WronglyLentError(key)
        for other in fitting if self.lending else ():
            if other not in self._reserved and _is_similar(key, other):
                self._lent.add(other)
                return other
        return None


def _is_similar(key: str, other: str) -> bool:
    """Returns whether two keys share their purpose or their subject."""
    (purpose, *subject, _), (other_purpose, *other_subject, _) = key.split("/"), other.split("/")
    return purpose == other_purpose or subject == other_subject
