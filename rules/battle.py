"""The handle through which a rule reads and changes the position, rolls dice and asks questions.

A rule runs top to bottom. When it asks something that nobody has answered yet, `Suspended` unwinds it.
Later the whole step is run again from its starting position, and its records hand back the same dice
and answers. So a step must be deterministic, and must not hold a unit across a call that may change it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from msgspec.structs import replace

from rules.dice import FACES, Dice, Die, SeededDice, throw_several
from rules.engine.events import Event
from rules.engine.plans import Plan, plan_for
from rules.engine.questions import Allotment, Choice, Orders, Question
from rules.engine.records import Recall, RecordedRoll, Records, Text
from rules.model.models import Model
from rules.model.position import Position, Step
from rules.model.units import Unit
from rules.names import ModelId, Side, UnitId
from rules.orders import Allot, Choose, Order
from rules.refusal import Refusal

T = TypeVar("T")
Ids = ParamSpec("Ids")

# Answers a question at once, or gives None to suspend the step.
Player = Callable[[Position, Question], Order | None]

StepFunction: TypeAlias = Callable[Concatenate["Battle", Ids], None]

STEPS: dict[str, Callable[..., None]] = {}
_STEP_NAMES: dict[Callable[..., None], str] = {}
_BEFORE_ASKING: list[Callable[["Battle"], None]] = []


class Suspended(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


def step(name: str) -> Callable[[StepFunction[Ids]], StepFunction[Ids]]:
    """Registers a function as a step, which can wait on the agenda. Battles store it by this name."""

    def register(rule: StepFunction[Ids]) -> StepFunction[Ids]:
        assert STEPS.setdefault(name, rule) is rule, f"two steps are called {name}"
        _STEP_NAMES[rule] = name
        return rule

    return register


def before_asking(rule: Callable[["Battle"], None]) -> Callable[["Battle"], None]:
    """Registers a rule that runs before every question, since players then see a step that is half done."""
    _BEFORE_ASKING.append(rule)
    return rule


def queued(rule: StepFunction[Ids], *ids: Ids.args, **_: Ids.kwargs) -> Step:
    """Returns a step with its arguments, as the agenda holds it."""
    return Step(_STEP_NAMES[rule], tuple(map(str, ids)))


class Battle:
    """Lives for one step."""

    def __init__(self, position: Position, dice: Dice, player: Player, recall: Recall | None = None) -> None:
        self.position = position
        self.records = Records()
        self.has_rolled = False  # whether it has had a die or a card that was not on record
        self.events: list[Event] = []
        self.secrets_read: set[Side] = (
            set()
        )  # whose secrets it has looked into: finding none tells something too
        self._dice = dice
        self._player = player
        self._recall = recall or Recall(Records())
        self._occurrences: dict[str, int] = {}
        self._sequels = 0

    # --- The position

    def unit(self, unit_id: UnitId) -> Unit:
        return self.position.units[unit_id]

    def put(self, *units: Unit) -> None:
        """Stores units that were made from the present position."""
        self.position = self.position.with_units(*units)

    def change(self, unit_id: UnitId, **changes: Any) -> None:
        self.put(self.unit(unit_id).changed(**changes))

    def change_turn(self, unit_id: UnitId, **changes: Any) -> None:
        self.position = self.position.with_turn(unit_id, **changes)

    def update(self, **changes: Any) -> None:
        self.position = self.position.changed(**changes)

    def update_phase(self, **changes: Any) -> None:
        self.update(this_phase=replace(self.position.this_phase, **changes))

    def update_magic(self, **changes: Any) -> None:
        self.update(magic=replace(self.position.magic, **changes))

    def update_situation(self, **changes: Any) -> None:
        self.update(situation=replace(self.position.situation, **changes))

    def update_secrets(self, side: Side, **changes: Any) -> None:
        secrets = replace(self.position.secrets_of(side), **changes)
        self.update(secrets=self.position.secrets | {side: secrets})

    def change_model(self, model_id: ModelId, change: Callable[[Model], Model]) -> None:
        """Changes a model wherever it stands, if it is still alive."""
        if found := self.position.find(model_id):
            self.put(found[0].with_model(change(found[1])))

    def disengage(self, unit_id: UnitId) -> None:
        """Takes a unit out of its combat, and its characters out of their challenges."""
        position, unit = self.position, self.unit(unit_id)
        self.update(
            engagements=tuple(fight for fight in position.engagements if not fight.involves(unit_id)),
            duels=tuple(duel for duel in position.duels if not any(map(unit.model, duel))),
        )

    def call_off_charge(self, unit_id: UnitId) -> None:
        self.update(charges=tuple(charge for charge in self.position.charges if charge.unit != unit_id))

    def name_of(self, side: Side) -> str:
        return self.position.armies[side].name

    # --- Time

    def then(self, rule: StepFunction[Ids], *ids: Ids.args, **_: Ids.kwargs) -> None:
        """Queues a step to run after the present step and its earlier sequels, but before all else that waits."""
        agenda, place = self.position.agenda, self._sequels
        self.update(agenda=(*agenda[:place], queued(rule, *ids, **_), *agenda[place:]))
        self._sequels += 1

    def once(self, purpose: str, work: Callable[[], T]) -> T:
        """Does slow work that comes before a question, and keeps the result for when the step is run again."""
        key, known = self._key("once", purpose), self._recall.results
        result: T = known[key] if key in known else work()
        self.records.results[key] = result
        return result

    # --- The log

    def log(self, rule: str, text: str, unit_id: UnitId | None = None, **details: Any) -> None:
        """Adds an event. If it has a kind, its actor and target are its first two units, unless they are given."""
        if unit_id:
            details = {"side": self.unit(unit_id).side, "units": (unit_id,), **details}
        if "kind" in details:
            details = dict(zip(("actor", "target"), details.get("units", ()), strict=False)) | details
        if "dice" in details:
            details["throws"] = self.records.throws_of(details["dice"], details.get("die", Die.D6))
        self.events.append(Event(rule, text, **details))

    def carry_out(self, plan: Plan) -> None:
        self.put(*plan.units)
        self.events.append(plan.event())
        if plan.sequel:
            STEPS[plan.sequel.name](self, *plan.sequel.ids)

    # --- Dice

    def roll(self, purpose: str, subject: str, count: int = 1, die: Die = Die.D6) -> tuple[int, ...]:
        return self._throw(purpose, subject, count, die, FACES[die])

    def pick(self, purpose: str, subject: str, among: Sequence[T]) -> T:
        """Picks one of several equals at random (STA-6)."""
        if len(among) == 1:
            return among[0]
        (face,) = self._throw(purpose, subject, 1, str(len(among)), tuple(range(1, len(among) + 1)))
        return among[face - 1]

    def draw(self, purpose: str, subject: str, among: Sequence[Text]) -> Text:
        """Draws one of some cards, in secret."""
        key = self._key(purpose, subject)
        if (card := self._recall.card(key, among)) is None:
            card, self.has_rolled = among[self._dice.draw(among, key)], True
        self.records.cards[key] = str(card)
        return card

    def _throw(
        self, purpose: str, subject: str, count: int, die: str, faces: tuple[int, ...]
    ) -> tuple[int, ...]:
        key = self._key(purpose, subject)
        if count < 1:
            return ()
        roll = self._recall.roll(key, die, faces) or RecordedRoll(str(die), ())
        if (short := count - len(roll.faces)) > 0:
            fresh, throws = throw_several(self._dice, faces, short)
            roll, self.has_rolled = roll.with_more(fresh, throws), True
        self.records.dice[key] = roll
        return roll.faces[:count]

    # --- Questions

    def choose(self, question: Choice, *, always: bool = False) -> str:
        """Asks a choice. Pass `always` if the options depend on a secret, since not asking would give it away."""
        if len(question.options) == 1 and not always:
            return question.options[0].value
        answer, _ = self._ask(question, question.check)
        assert isinstance(answer, Choose)
        return answer.option

    def allot(self, question: Allotment) -> tuple[tuple[int, ...], ...]:
        answer, _ = self._ask(question, question.check)
        assert isinstance(answer, Allot)
        return answer.blows

    def take_order(self, question: Orders) -> tuple[Order, Plan]:
        return self._ask(question, lambda order: plan_for(self.position, question, order))

    def _ask(self, question: Question, check: Callable[[Order], T]) -> tuple[Order, T]:
        for rule in _BEFORE_ASKING:
            rule(self)
        key = self._key(question.kind, "" if isinstance(question, Orders) else ",".join(question.units))
        if (answer := self._recall.answer(key)) is not None:
            with suppress(Refusal):  # the rules have changed since this was answered, so it is asked afresh
                return self._accept(key, answer, check)
        if (answer := self._player(self.position, question)) is None:
            raise Suspended(question)
        return self._accept(key, answer, check)

    def _accept(self, key: str, answer: Order, check: Callable[[Order], T]) -> tuple[Order, T]:
        checked = check(answer)
        self.records.answers[key] = answer
        return answer, checked

    def _key(self, purpose: str, subject: str) -> str:
        key = f"{purpose}/{subject}"
        self._occurrences[key] = self._occurrences.get(key, 0) + 1
        return f"{key}/{self._occurrences[key]}"


def without_dice(position: Position) -> Battle:
    """Returns a handle for changes outside the run of play, which neither roll nor ask."""
    return Battle(position, SeededDice(b"offstage"), lambda *_: None)
