"""The referee's front door: start a battle, answer its question, or play it through."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules import rulebook
from rules.battle import STEPS, Battle, Player, Records, Suspended, offstage
from rules.dice import Dice
from rules.events import Event
from rules.names import Side
from rules.orders import Order
from rules.plans import plan_for
from rules.position import Position
from rules.questions import Orders, Question
from rules.refusal import Refusal
from rules.secrets import View, heard, see

# Answers for a player at once, from what he can see, or gives None for him to be asked.
Deputy = Callable[[View], Order | None]


class OpenStep(Struct, frozen=True):
    """What it takes to run a suspended step again."""

    start: Position
    records: Records
    published: int  # how many of its events the players have already seen


class State(Struct, frozen=True):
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
    """Work through a position's agenda as far as its first question."""
    return _run(position, dice, _nobody)


def answer(state: State, side: Side, order: Order, dice: Dice, deputy: Deputy | None = None) -> Ruling:
    """Take one order and go on to the next question. A `Refusal` means that nothing was rolled or changed."""
    question, open_step = state.question, state.open_step
    if question is None or open_step is None:
        raise Refusal("", "The battle is over.")
    if side is not question.side:
        raise Refusal("", f"It is for {state.position.armies[question.side].name} to {question.about}.")
    answers, watched, probed = _Answers(question, order, deputy), _WatchedDice(dice), set[Side]()
    try:
        ruling = _run(open_step.start, watched, answers.give, open_step, probed=probed)
    except Refusal as refusal:
        if watched.used:
            # As a refusal, it would let a player learn of a die and then order differently.
            raise AssertionError("an order was refused after a die was rolled") from refusal
        raise
    if not answers.order_taken:
        note = Event("TRN-1", "The rules have changed since that question was asked, so it has lapsed.", side)
        return Ruling(ruling.state, (note, *ruling.events))
    learned = side.enemy in probed | answers.deputed_for or _shows_a_secret(state.position, ruling, side)
    final = watched.used or learned or _sights_an_enemy(state.position, ruling.state.position, side)
    reversible = not final and ruling.state.question is not None
    return replace(ruling, reversible=reversible, deputed=tuple(answers.deputed))


class _Answers:
    """All that is said within one ruling: the player's order, and then whatever a deputy can answer."""

    def __init__(self, question: Question, order: Order, deputy: Deputy | None) -> None:
        self._question, self._order, self._deputy = question, order, deputy
        self.order_taken = False
        self.deputed: list[Order] = []
        self.deputed_for: set[Side] = set()

    def give(self, position: Position, asked: Question) -> Order | None:
        if not self.order_taken:
            self.order_taken = _is_the_same(asked, self._question)
            return self._order if self.order_taken else None
        if given := self._deputy and deputed(self._deputy, position, asked):
            self.deputed.append(given)
            self.deputed_for.add(asked.side)
        return given


def _is_the_same(asked: Question, stored: Question) -> bool:
    """A change to the rules may bring up some other question first, which the order does not answer."""
    same_units = isinstance(asked, Orders) or asked.units == stored.units
    return same_units and (asked.side, asked.kind) == (stored.side, stored.kind)


def deputed(deputy: Deputy, position: Position, question: Question) -> Order | None:
    """A deputy's answer, if it is legal. Dice may have been rolled, so it is too late to refuse one."""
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
    """A side may rearrange its own secrets, so long as the enemy hears nothing of it."""
    changed = {each for each in Side if before.secrets_of(each) != ruling.state.position.secrets_of(each)}
    return side.enemy in changed or bool(changed and heard(ruling.events, side.enemy))


def _sights_an_enemy(before: Position, after: Position, side: Side) -> bool:
    """Where the enemy deploys, and in what order, is news even when the referee does the placing."""
    was, now = (
        {unit.id for unit in see(position, None, side).position.on_table if unit.side is not side}
        for position in (before, after)
    )
    return bool(now - was)


def concede(state: State, side: Side) -> Ruling:
    """BAT-11: either player may, whoever is being asked."""
    armies = state.position.armies
    return cut_short(
        state, side.enemy, f"{armies[side].name} concede: a victory for {armies[side.enemy].name}."
    )


def cut_short(state: State, winner: Side | None, verdict: str) -> Ruling:
    """Ends a battle as it stands, with a result that was reached off the table."""
    if state.position.result:
        raise Refusal("", "The battle is over.")
    battle = offstage(state.position)
    rulebook.cut_short(battle, winner, verdict)
    return Ruling(State(battle.position), tuple(battle.events))


def play(
    position: Position,
    dice: Dice,
    player: Callable[[Position, Question], Order],
    watch: Callable[[Position], None] | None = None,
) -> Ruling:
    """Work through the whole agenda, with a player who answers at once. `watch` sees it before each step."""
    return _run(position, dice, player, watch=watch)


def _nobody(position: Position, question: Question) -> None:
    return None


def _run(
    position: Position,
    dice: Dice,
    player: Player,
    resumed: OpenStep | None = None,
    watch: Callable[[Position], None] | None = None,
    probed: set[Side] | None = None,
) -> Ruling:
    events: list[Event] = []
    while position.agenda:
        if watch:
            watch(position)
        step = position.agenda[0]
        records = Records(dict(resumed.records.dice), dict(resumed.records.answers)) if resumed else None
        published, resumed = resumed.published if resumed else 0, None
        battle = Battle(replace(position, agenda=position.agenda[1:]), dice, player, records)
        try:
            STEPS[step.name](battle, *step.ids)
            rulebook.after_step(battle, position)
        except Suspended as suspended:
            open_step = OpenStep(position, battle.records, len(battle.events))
            state = State(battle.position, suspended.question, open_step)
            return Ruling(state, (*events, *battle.events[published:]))
        finally:
            if probed is not None:
                probed |= battle.probed
        events += battle.events[published:]
        position = battle.position
    return Ruling(State(position), tuple(events))


class _WatchedDice:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.used = False

    def throw(self, faces: tuple[int, ...]) -> int:
        self.used = True
        return self._dice.throw(faces)

    def draw(self, among: Sequence[str], purpose: str) -> int:
        self.used = True
        return self._dice.draw(among, purpose)
