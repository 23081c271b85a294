"""Starts a battle, takes the answer to its question, or plays it through. This is the only way into the rules."""

from collections.abc import Callable, Iterable, Iterator
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from rules import rulebook  # noqa: F401  (it loads every rule)
from rules.battle import STEPS, Battle, Player, Suspended, without_dice
from rules.chapters.sequence.battle import after_step, end_early
from rules.dice import Dice
from rules.engine.events import Event
from rules.engine.plans import plan_for
from rules.engine.questions import Orders, Question
from rules.engine.records import WronglyLentError
from rules.engine.resuming import Leftovers, OpenStep, Rerun, checksums
from rules.engine.views import View, see, visible_events, without_unseen
from rules.model.position import Position
from rules.names import Side
from rules.orders import Order
from rules.refusal import Refusal

# Answers for a player at once, from what he can see, or gives None for him to be asked.
Deputy = Callable[[View], Order | None]


_LAPSED = (
    "The rules have changed since that question was asked, so the answer was not taken. "
    "Dice and cards already seen are kept wherever they still apply."
)


class State(Struct, frozen=True, forbid_unknown_fields=True):
    """A battle at rest: waiting on a question, or finished."""

    position: Position
    question: Question | None = None
    open_step: OpenStep | None = None


class Ruling(Struct, frozen=True):
    state: State
    events: tuple[Event, ...]
    reversible: bool = False  # it rolled nothing, showed no secret and drew no answer from the other side
    deputed: tuple[Order, ...] = ()  # the answers that a deputy gave along the way


def begin(position: Position, dice: Dice) -> Ruling:
    """Works through a position's agenda as far as its first question."""
    return _Run(dice, _nobody).go_on(position)


def answer(state: State, side: Side, order: Order, dice: Dice, deputy: Deputy | None = None) -> Ruling:
    """Take one order and go on to the next question. A `Refusal` means that nothing was rolled or changed."""
    question = state.question
    if question is None:
        raise Refusal("", "The battle is over.")
    if side is not question.side:
        raise Refusal("", f"It is for {state.position.armies[question.side].name} to {question.about}.")
    answers = _Answers(order, deputy)
    run = _Run(dice, answers.give)
    try:
        ruling = run.resume(state)
    except Refusal as refusal:
        if run.has_rolled:
            # As a refusal, it would let a player learn of a die and then order differently.
            raise AssertionError("an order was refused after a die was rolled") from refusal
        raise
    if not answers.order_taken:
        return Ruling(ruling.state, (Event("TRN-1", _LAPSED, side), *ruling.events))
    learned = side.enemy in run.secrets_read | answers.deputed_for or _shows_a_secret(
        state.position, ruling, side
    )
    # Or a player could end his guessing, measure, and take that back.
    learned |= ruling.state.position.may_measure and not state.position.may_measure
    final = run.has_rolled or learned or _sights_an_enemy(state.position, ruling.state.position, side)
    reversible = not final and ruling.state.question is not None
    return replace(ruling, reversible=reversible, deputed=tuple(answers.deputed))


def reopen(state: State, dice: Dice) -> Ruling:
    """Runs the open step again under the present rules, as far as its question, and gives all of its events."""
    assert state.open_step
    unseen = replace(state.open_step, shown=(), leftovers=None)
    return _Run(dice, _nobody).resume(replace(state, open_step=unseen))


class _Answers:
    """All that is said within one ruling: the player's order, and then whatever a deputy can answer."""

    def __init__(self, order: Order, deputy: Deputy | None) -> None:
        self._order, self._deputy = order, deputy
        self.order_taken = False
        self.deputed: list[Order] = []
        self.deputed_for: set[Side] = set()

    def give(self, position: Position, asked: Question) -> Order | None:
        if not self.order_taken:
            self.order_taken = True
            return self._order
        if given := self._deputy and deputed(self._deputy, position, asked):
            self.deputed.append(given)
            self.deputed_for.add(asked.side)
        return given


def deputed(deputy: Deputy, position: Position, question: Question) -> Order | None:
    """Returns a deputy's answer, if it is legal. Dice may have been rolled, so it is too late to refuse one."""
    if (order := deputy(see(position, question, question.side))) is None:
        return None
    try:
        if isinstance(question, Orders):
            plan_for(position, question, order)
        else:
            question.check(order)
    except Refusal:
        return None
    return order


def _shows_a_secret(before: Position, ruling: Ruling, side: Side) -> bool:
    """Returns whether a ruling gave a secret away. A side may rearrange its own, if the enemy hears nothing."""
    changed = {each for each in Side if before.secrets_of(each) != ruling.state.position.secrets_of(each)}
    return side.enemy in changed or bool(changed and visible_events(ruling.events, side.enemy))


def _sights_an_enemy(before: Position, after: Position, side: Side) -> bool:
    """Returns whether an enemy unit has come into view, which is news even if the referee placed it."""
    was, now = (without_unseen(position, side) for position in (before, after))
    enemies = (unit.id for unit in now.on_table if unit.side is not side)
    return any(key not in was.units or not was.units[key].on_table for key in enemies)


def concede(state: State, side: Side) -> Ruling:
    """Ends the battle with a win for the enemy. Either player may concede, whoever is being asked (BAT-11)."""
    loser, winner = (state.position.armies[each].name for each in (side, side.enemy))
    return cut_short(state, side.enemy, f"{loser} concede: a victory for {winner}.")


def cut_short(state: State, winner: Side | None, verdict: str) -> Ruling:
    """Ends a battle as it stands, with a result that was reached off the table."""
    if state.position.result:
        raise Refusal("", "The battle is over.")
    battle = without_dice(state.position)
    end_early(battle, winner, verdict)
    return Ruling(State(battle.position), tuple(battle.events))


def play(
    position: Position,
    dice: Dice,
    player: Callable[[Position, Question], Order],
    watch: Callable[[Position], None] | None = None,
) -> Ruling:
    """Works through the whole agenda, with a player who answers at once. `watch` sees it before each step."""
    return _Run(dice, player, watch).go_on(position)


def step_by_step(state: State, dice: Dice, player: Callable[[Position, Question], Order]) -> Iterator[Ruling]:
    """Plays on from the open question with a player who answers at once, and yields what each step comes to."""
    ruling = _Run(dice, player, most_steps=1).resume(state)
    while not ruling.state.question:
        yield ruling
        if not ruling.state.position.agenda:
            return
        ruling = _Run(dice, player, most_steps=1).go_on(ruling.state.position)


def _nobody(position: Position, question: Question) -> None:
    return None


class _Run:
    """Works through an agenda until it is empty, or a question has no answer."""

    def __init__(
        self,
        dice: Dice,
        player: Player,
        watch: Callable[[Position], None] | None = None,
        most_steps: float = inf,
    ) -> None:
        self._steps_left = most_steps
        self._dice, self._player, self._watch = dice, player, watch
        self._events: list[Event] = []
        self.has_rolled = False
        self.secrets_read: set[Side] = set()

    def go_on(self, position: Position) -> Ruling:
        while position.agenda and self._steps_left:
            if self._watch:
                self._watch(position)
            battle = Battle(position.changed(agenda=position.agenda[1:]), self._dice, self._player)
            question = self._take_step(battle, position)
            self._note(battle.events, battle.position)
            if question:
                return self._suspend(battle, position, question)
            position = battle.position
        return Ruling(State(position), tuple(self._events))

    def resume(self, state: State, reserved: frozenset[str] = frozenset()) -> Ruling:
        step = state.open_step
        assert step
        assert state.question
        rerun = Rerun(step, state.position, state.question, self._dice, self._player, reserved)
        try:
            question = self._take_step(rerun.battle, step.start)
        except WronglyLentError as error:
            return self.resume(state, reserved | {error.key})
        self._note(rerun.new_events(), rerun.battle.position)
        if question:
            return self._suspend(rerun.battle, step.start, question, rerun.leftovers())
        if not rerun.is_unchanged:
            self._player = _nobody  # the order was for a question that is no longer asked
        return self.go_on(rerun.battle.position)

    def _note(self, events: Iterable[Event], position: Position) -> None:
        self._events += (replace(event, phase=position.phase) for event in events)

    def _take_step(self, battle: Battle, start: Position) -> Question | None:
        """Runs the first step of `start`'s agenda, and gives the question that suspends it, if any does."""
        step = start.agenda[0]
        self._steps_left -= 1
        try:
            STEPS[step.name](battle, *step.ids)
            after_step(battle, start)
        except Suspended as suspended:
            return suspended.question
        finally:
            self.has_rolled |= battle.has_rolled
            self.secrets_read |= battle.secrets_read
        return None

    def _suspend(
        self, battle: Battle, start: Position, question: Question, leftovers: Leftovers | None = None
    ) -> Ruling:
        step = OpenStep(start, battle.records, checksums(battle.events), leftovers)
        return Ruling(State(battle.position, question, step), tuple(self._events))
