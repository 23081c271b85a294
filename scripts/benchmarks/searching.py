"""A search for the costliest of each kind of work that a battle can ask of the server."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from time import process_time
from typing import NamedTuple, TypeVar

from msgspec import json

from benchmarks.extremes import Case, changed, drawn_up, random_case, roster_of
from games.battles.scenes import Scene
from games.table import render
from games.table.screens import Screen
from rules import referee
from rules.analysis.advice import simulated_odds
from rules.analysis.advice.offers import advise
from rules.dice import SeededDice
from rules.engine.questions import Choice, Orders
from rules.engine.views import see
from rules.model.position import Position
from rules.names import Phase, Side, UnitId
from rules.orders import AdvanceLine, Move, Order
from rules.referee import State
from rules.refusal import Refusal
from rules.rulebook import battle_of
from rules.scenarios.tables import tables
from rules.terms import Terms

T = TypeVar("T")

PREVIEW, SELECTION, SURVEY, ODDS, ORDER = KINDS = ("preview", "selection", "survey", "odds", "order")
_DICE = b"searching"

_ORDERS_A_PHASE = 3
_LONGEST_LINE = 60  # units, which is all that one order may advance
_LONGEST_PLAY = 5  # seconds of one case, after which its battle is left
_AFRESH = 0.4  # the share of cases that owe nothing to earlier ones


class Find(NamedTuple):
    seconds: float  # of processor time
    case: Case
    state: State
    asked: dict[str, object]  # the socket's message, or for odds the address's query


class Search:
    def __init__(self, seed: int) -> None:
        self._random = Random(f"costs/{seed}")
        self.worst: dict[str, Find] = {}
        self.played: list[Find] = []  # each case's last state, and the cost of all its play

    def run(self, seconds: float) -> None:
        """Tries new cases, and changes to the costliest so far, for so much processor time."""
        end = process_time() + seconds
        while process_time() < end or len(self.worst) < len(KINDS):
            if not self.worst or self._random.random() < _AFRESH:
                case = random_case(self._random)
            else:
                case = changed(self._random.choice(list(self.worst.values())).case, self._random)
            try:
                position = drawn_up(case)
            except Refusal:
                continue
            if all(position.troops(side) for side in Side):
                self._deploy(case)
                self._play(case, position)

    def _deploy(self, case: Case) -> None:
        """Leaves the first side's deployment to the referee."""
        rosters = {Side.SOUTH: roster_of(case.south), Side.NORTH: roster_of(case.north)}
        dice = SeededDice(_DICE)
        state = referee.begin(battle_of(rosters, tables()[case.table], Terms(turns=4)), dice).state
        while state.question and not state.position.turn:
            state = self._give(case, state, state.question.default, dice)

    def _play(self, case: Case, position: Position) -> None:
        """Plays South's turn and North's charges, with the best offers of a few units in each phase."""
        dice, start = SeededDice(_DICE), process_time()
        state, given = referee.begin(position, dice).state, list[object]()
        while (question := state.question) and process_time() < start + _LONGEST_PLAY:
            if state.position.active is Side.NORTH and state.position.phase is Phase.SHOOTING:
                break
            given.append(moment := (state.position.active, question.kind))
            order = self._look_over(case, state) if given.count(moment) <= _ORDERS_A_PHASE else None
            state = self._give(case, state, order or question.default, dice)
        self.played.append(Find(process_time() - start, case, state, {}))

    def _look_over(self, case: Case, state: State) -> Order | None:
        """Asks what a player would, and gives an order that is on offer."""
        scene, question = _scene(state), state.question
        if isinstance(question, Choice):
            self._time(ODDS, case, state, {"answers": ""}, lambda: simulated_odds.of_answers(scene.view))
        if not (question and (units := question.units or list(state.position.units))):
            return None
        unit = self._random.choice([units[0], units[-1], self._random.choice(units)])
        select: dict[str, object] = {"action": "select", "unit": unit}
        self._time(SELECTION, case, state, select, lambda: render.selection(scene, unit))
        survey: dict[str, object] = {"action": "survey", "unit": unit, "threats": True}
        self._time(SURVEY, case, state, survey, lambda: render.survey(scene, unit, True))
        self._time(ODDS, case, state, {"unit": unit}, lambda: simulated_odds.of_combat(scene.view, unit))
        if not isinstance(question, Orders):
            return None
        offers = [offer.order for offer in advise(scene.view, unit).offers if not offer.refusal]
        for order in (*offers[:1], *self._drags(state.position, question, unit)):
            self._preview(case, state, order)
        return offers[0] if offers else None

    def _drags(self, position: Position, question: Orders, unit: UnitId) -> list[Order]:
        if question.kind != "moves":
            return []
        spot = self._random.uniform(0, position.table.width), self._random.uniform(0, position.table.depth)
        return [
            Move(unit, spot, self._random.uniform(0, 360), stop_short=True),
            AdvanceLine(question.units[:_LONGEST_LINE], 8),
        ]

    def _preview(self, case: Case, state: State, order: Order) -> None:
        scene, text = _scene(state), json.encode(order).decode()
        self._time(
            PREVIEW, case, state, {"action": "preview", "order": text}, lambda: render.preview(scene, order)
        )
        with suppress(Refusal):
            self._time(ODDS, case, state, {"order": text}, lambda: simulated_odds.of_order(scene.view, order))

    def _give(self, case: Case, state: State, order: Order, dice: SeededDice) -> State:
        """An order's cost is its ruling and the drawing of its update."""

        def ruled() -> State:
            assert state.question
            after = referee.answer(state, state.question.side, order, dice).state
            Screen(_scene(after)).changes_since(Screen(_scene(state)), [])
            return after

        return self._time(
            ORDER, case, state, {"action": "order", "order": json.encode(order).decode()}, ruled
        )

    def _time(self, kind: str, case: Case, state: State, asked: dict[str, object], job: Callable[[], T]) -> T:
        start = process_time()
        result = job()
        find = Find(process_time() - start, case, state, asked)
        if kind not in self.worst or find.seconds > self.worst[kind].seconds:
            self.worst[kind] = find
        return result


def _scene(state: State) -> Scene:
    view = see(state.position, state.question, state.question.side if state.question else None)
    return Scene("key", 1, view, dict.fromkeys(Side, "player"), True, "", "")
