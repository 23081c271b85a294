"""Runs a suspended step again, under rules that may have changed since it was suspended.

Usually the step repeats itself exactly, and goes on from its question. If it does not, it keeps the dice and cards
that still fit, logs only the lines that the players have not seen, and stops at its first unanswered question.
"""

from collections.abc import Collection, Sequence
from math import isclose

from msgspec import Struct, to_builtins

from rules.battle import Battle, Player
from rules.dice import Dice
from rules.engine.events import Event
from rules.engine.formats.checksums import UNKNOWN, Checksum, checksum
from rules.engine.questions import Orders, Question
from rules.engine.records import Recall, Records
from rules.model.position import Position
from rules.orders import Order


def checksums(events: Sequence[Event]) -> tuple[Checksum, ...]:
    return tuple(checksum(event.rule, event.text, event.units, event.dice) for event in events)


class Leftovers(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the players saw of a step under earlier rules, and the present rules have not yet come to."""

    records: Records
    shown: tuple[Checksum, ...]
    until: str = ""  # the question at which the earlier rules had stopped, if it is still ahead


class OpenStep(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What it takes to run a suspended step again."""

    start: Position
    records: Records
    shown: tuple[Checksum, ...]  # its events so far, which the players have seen
    leftovers: Leftovers | None = None


def key_of(question: Question) -> str:
    """Identifies a question, whatever its wording and options."""
    units = () if isinstance(question, Orders) else question.units
    return "/".join((question.side, question.kind, *units))


class Rerun:
    """One run of an open step. `player` is asked only if the step comes back to where the players last saw it."""

    def __init__(
        self,
        step: OpenStep,
        seen: Position,
        asked: Question,
        dice: Dice,
        player: Player,
        reserved: Collection[str] = (),
    ) -> None:
        self._step, self._seen, self._asked, self._player = step, seen, asked, player
        self._old = step.leftovers or Leftovers(Records(), ())
        self._until = self._old.until or key_of(asked)
        self._recall = Recall(self._old.records | step.records, reserved, step.records.results)
        self._caught_up_at: int | None = None  # the number of events when it came to the question `_until`
        self.is_unchanged = False
        start = step.start.changed(agenda=step.start.agenda[1:])
        self.battle = Battle(start, dice, self._answer, self._recall)

    def new_events(self) -> list[Event]:
        return self._compare()[0]

    def leftovers(self) -> Leftovers | None:
        records, shown = self._recall.unused, self._compare()[1]
        if not (records or shown):
            return None
        return Leftovers(records, tuple(shown), self._until if self._caught_up_at is None else "")

    def _answer(self, position: Position, question: Question) -> Order | None:
        if self._caught_up_at is None and key_of(question) == self._until:
            self._caught_up_at, self._recall.lending = len(self.battle.events), False
        if not self.is_unchanged and self._is_as_seen(position, question):
            self.is_unchanged = True
            self._recall.confirm_loans()
        return self._player(position, question) if self.is_unchanged else None

    def _is_as_seen(self, position: Position, question: Question) -> bool:
        new, missing = self._compare()
        return (
            key_of(question) == key_of(self._asked)
            and not (new or self.battle.has_rolled)
            and len(missing) <= len(self._old.shown)
            and len(self._recall.unused) <= len(self._old.records)
            and (position == self._seen or _is_close(to_builtins(position), to_builtins(self._seen)))
        )

    def _compare(self) -> tuple[list[Event], list[Checksum]]:
        """Gives the events that have not been shown, and the shown lines that no event matches."""
        missing = [*self._step.shown, *self._old.shown]
        if not missing:
            return self.battle.events, []
        unmatched = []
        for place, line in enumerate(checksums(self.battle.events)):
            if line in missing:
                missing.remove(line)
            else:
                unmatched.append((place, line))
        new = []
        for place, line in unmatched:
            may_be_reworded = self._caught_up_at is None or place < self._caught_up_at
            alike = (old for old in missing if old.facts in (line.facts, UNKNOWN.facts))
            if may_be_reworded and (same := next(alike, None)):
                missing.remove(same)
            else:
                new.append(self.battle.events[place])
        return new, missing


def _is_close(one: object, other: object) -> bool:
    """Compares plain data, but for rounding, which differs between releases and between versions of Python."""
    match one, other:
        case float() as first, float() as second:
            return isclose(first, second, abs_tol=1e-9)
        case dict() as these, dict() as those:
            return these.keys() == those.keys() and all(_is_close(these[key], those[key]) for key in these)
        case [*these_items], [*those_items]:
            return len(these_items) == len(those_items) and all(map(_is_close, these_items, those_items))
    return one == other
