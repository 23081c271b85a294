"""Starts battles, and applies orders, undos, rewinds and concessions. A `Refusal` leaves all as it was."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games.accounts.models import Player
from games.battles import allowances, history, states
from games.battles.models import STANDING_ORDERS, Battle, Seats, Visibility
from games.battles.seeds import dice_of, reseed
from games.battles.writing import EncodedRuling, StaleBattle, encode, save_ruling, update_battle
from rules import referee
from rules.analysis.standing_orders import StandingOrders, answer_by, from_now_on, hurrying
from rules.dice import Dice
from rules.engine.events import Event
from rules.engine.views import see
from rules.model.position import Position
from rules.names import Side
from rules.orders import Order
from rules.referee import Deputy, Ruling, State
from rules.refusal import Refusal

Standing = dict[Side, StandingOrders]

MOST_RECALLS = 2  # times that undo may take the move back from an opponent, before he has given an order


def start_from(
    position: Position,
    players: dict[Side, Player],
    visibility: str = Visibility.PUBLIC,
    seed: bytes | None = None,
    deadline: timedelta | None = None,
) -> Battle:
    """Starts a battle that begins with whatever is on a position's agenda."""
    return save_opening(open_battle(position, players, visibility, seed, deadline))


class Opening(NamedTuple):
    """A battle that has been ruled on as far as its first question, and not yet saved."""

    battle: Battle
    encoded: EncodedRuling


def open_battle(
    position: Position,
    players: dict[Side, Player],
    visibility: str,
    seed: bytes | None,
    deadline: timedelta | None,
) -> Opening:
    """Does the slow part of starting a battle, for which nothing need be locked."""
    battle = Battle(
        south=players[Side.SOUTH], north=players[Side.NORTH], visibility=visibility, deadline=deadline
    )
    if seed:
        battle.seed = seed.hex()
    dice = dice_of(battle)
    return Opening(battle, encode(battle, None, referee.begin(position, dice), dice))


@transaction.atomic
def save_opening(opening: Opening) -> Battle:
    opening.battle.save()
    save_ruling(opening.battle, opening.encoded)
    return opening.battle


def give_order(key: str, seats: Seats, version: int, order: Order) -> Battle:
    """Has the referee rule on an order, and saves the ruling. `version` is the one that the player was looking at."""

    def obey(battle: Battle, state: State) -> None:
        side = _commander(battle, seats, version)
        allowances.check_order(battle, state, side, order)
        _answer(battle, state, side, order, battle.standing())

    if (known := states.cached(key)) and known.battle.version == version:
        with suppress(StaleBattle):
            obey(battle := copy(known.battle), known.state)
            return battle
    return _ruling_first(key, obey)


def set_standing_orders(key: str, side: Side, orders: StandingOrders) -> Battle:
    """Saves a side's standing orders, which also answer the waiting question if they can."""
    return _ruling_first(key, lambda battle, state: _stand(battle, state, side, orders))


def delegate(key: str, seats: Seats, version: int, policy: str) -> Battle:
    """Answers the open question by a new standing order. With no policy, the referee fights this phase's combats."""

    def hand_over(battle: Battle, state: State) -> None:
        side = _commander(battle, seats, version)
        view, own = see(state.position, state.question, side), battle.standing()[side]
        _stand(battle, state, side, from_now_on(own, view, policy) if policy else hurrying(own, view))

    return _ruling_first(key, hand_over)


@transaction.atomic
def concede(key: str, seats: Seats, side: Side) -> Battle:
    if side not in seats:
        raise Refusal("", "Only the player of that side can concede for it.")
    return intervene(key, side, "concede", lambda state, _: referee.concede(state, side))


@transaction.atomic
def intervene(key: str, side: Side, action: str, rule: Callable[[State, Dice], Ruling]) -> Battle:
    """Saves a ruling from outside the run of play. It closes undo, and leaves the awaited player's clock running."""
    battle = _unfinished(key)
    state, dice = states.state_of(battle), dice_of(battle)
    ruling = rule(state, dice)
    encoded = encode(battle, state, ruling, dice)
    save_ruling(battle, encoded, side, {"order": action}, waiting_since=_running_clock(battle, ruling))
    return battle


@transaction.atomic
def undo(key: str, seats: Seats, version: int) -> Battle:
    """Takes back the latest order that still stands, if nothing has been learned from it."""
    battle = _unfinished(key)
    seat = _commander(battle, seats, version)
    if battle.undo_side not in seats:
        if battle.awaiting != seat and battle.used(seat, "recalls") >= MOST_RECALLS:
            raise Refusal("", "You have taken the move back from your opponent twice, so that order stands.")
        raise Refusal("", "Nothing can be undone past a die, a revealed secret or the opponent's answer.")
    side = Side(battle.undo_side)
    allowances.check_detour(battle, side)
    if _keeps_waiting(battle, side, battle.awaiting):
        update_battle(battle, {f"{side}_recalls": battle.used(side, "recalls") + 1})
    undone = battle.log.get(version=history.checkpoints(battle)[-1].version)
    earlier = battle.log.get(version=undone.version - 1)
    used = undone.given - earlier.waiting_since  # this time is not given back
    clock = battle.waiting_since if battle.awaiting == side else timezone.now() - used
    state = history.state_at(battle, earlier.version)
    text = f"{state.position.armies[side].name} take back their last order."
    note = Event("TRN-1", text, side, reasons=tuple(event.text for event in undone.events_for(None)[:1]))
    _stop_hurrying(battle, side)
    ruling = Ruling(state, (note,), reversible=earlier.undo_side == side)
    encoded = encode(battle, states.state_of(battle), ruling, dice_of(battle))
    save_ruling(battle, encoded, side, {"order": "undo"}, restores=earlier.version, waiting_since=clock)
    return battle


@transaction.atomic
def rewind(key: str, side: Side, version: int, note: Event) -> Battle:
    """Goes back to an earlier version. The caller has both players' agreement, and `note` says so."""
    battle = _unfinished(key)
    if not 1 <= version < battle.version:
        raise Refusal("", "The battle has had no such moment to go back to.")
    note = replace(note, reasons=(*note.reasons, reseed(battle)))
    ruling = Ruling(history.state_at(battle, version), (note,))
    _stop_hurrying(battle, *Side)
    update_battle(battle, {"deadline": history.deadline_at(battle, version)})
    encoded = encode(battle, states.state_of(battle), ruling, dice_of(battle))
    save_ruling(battle, encoded, side, {"order": "rewind"}, restores=version)
    return battle


def _ruling_first(key: str, act: Callable[[Battle, State], None]) -> Battle:
    """Runs `act` with nothing locked, as SQLite has one lock for all battles.

    If the row was stale, locks it and retries.
    """

    def attempt(battle: Battle) -> Battle:
        act(battle, states.state_of(battle))
        return battle

    try:
        return attempt(Battle.objects.get(key=key))
    except StaleBattle:
        with transaction.atomic():
            return attempt(locked(key))


def _stand(battle: Battle, state: State, side: Side, orders: StandingOrders) -> None:
    standing = battle.standing() | {side: orders}
    asked = state.question if battle.awaiting == side else None
    if asked and (order := referee.deputed(_deputy(standing), state.position, asked)):
        _answer(battle, state, side, order, standing)
    else:
        _keep_standing_orders(battle, standing)
        states.remember(battle, state)


def _answer(battle: Battle, state: State, side: Side, order: Order, standing: Standing) -> None:
    dice = dice_of(battle)
    ruling = referee.answer(state, side, order, dice, _deputy(standing))
    asked = ruling.state.question
    # An order buys a player no time if he could take it back, or give it over and over.
    no_progress = ruling.reversible or (asked == state.question and dice.thrown == battle.dice_thrown)
    clock = _running_clock(battle, ruling) if no_progress else None
    if asked and _keeps_waiting(battle, side, asked.side) and battle.used(side, "recalls") >= MOST_RECALLS:
        ruling = replace(ruling, reversible=False)
    encoded = encode(battle, state, ruling, dice)
    with transaction.atomic():
        update_battle(battle, {f"{side.enemy}_recalls": 0})
        _keep_standing_orders(battle, standing)
        save_ruling(battle, encoded, side, order, waiting_since=clock)


def _keeps_waiting(battle: Battle, side: Side, awaited: str) -> bool:
    """Returns whether an undo by this side would take the move from another player."""
    return awaited != side and battle.south_id != battle.north_id


def _keep_standing_orders(battle: Battle, standing: Standing) -> None:
    if standing != battle.standing():
        update_battle(battle, {"standing_orders": STANDING_ORDERS.dumps(standing)})


def _stop_hurrying(battle: Battle, *sides: Side) -> None:
    """Stops the referee from fighting these sides' combats for them, so that a restored one waits for its players."""
    standing = battle.standing()
    _keep_standing_orders(battle, standing | {side: replace(standing[side], hurried=None) for side in sides})


def _running_clock(battle: Battle, ruling: Ruling) -> datetime | None:
    """Returns when the awaited player's clock started, or None if the move has passed to the other side."""
    question = ruling.state.question
    return battle.waiting_since if question and question.side == battle.awaiting else None


def _deputy(standing: Standing) -> Deputy:
    return lambda view: answer_by(standing[view.audience], view) if view.audience else None


def _commander(battle: Battle, seats: Seats, version: int) -> Side:
    if (side := battle.seat_in_use(seats)) is None:
        raise Refusal("", "You are watching this battle: only its players can give orders.")
    if version != battle.version:
        raise Refusal("", "The battle has moved on since that order was given. Look again, and order afresh.")
    return side


def locked(key: str) -> Battle:
    """Returns a battle, locked until the caller's transaction ends."""
    return Battle.objects.select_for_update().get(key=key)


def _unfinished(key: str) -> Battle:
    if (battle := locked(key)).over:
        raise Refusal("", "The battle is over.")
    return battle
