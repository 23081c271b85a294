"""All that changes a battle. Each function is one transaction, and a `Refusal` leaves all as it was."""

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.battles import mapping, news, records, states
from games.battles.models import Battle, LogEntry, Seats, Visibility
from rules import referee, rulebook
from rules.armies.roster import Roster
from rules.dice import SeededDice
from rules.names import Side
from rules.orders import Order
from rules.position import Position, Terms
from rules.referee import Ruling, State
from rules.refusal import Refusal
from rules.secrets import heard
from rules.terrain import Table

_CONCESSION = {"order": "concede"}


def start_battle(
    players: dict[Side, Player],
    rosters: dict[Side, Roster],
    table: Table,
    terms: Terms,
    visibility: str = Visibility.PUBLIC,
    seed: bytes | None = None,
) -> Battle:
    """A Pitched Battle, with its own copy of each army."""
    return start_from(rulebook.battle_of(rosters, table, terms), players, visibility, seed)


@transaction.atomic
def start_from(
    position: Position,
    players: dict[Side, Player],
    visibility: str = Visibility.PUBLIC,
    seed: bytes | None = None,
) -> Battle:
    """A battle that begins with whatever is on a position's agenda."""
    battle = Battle(south=players[Side.SOUTH], north=players[Side.NORTH], visibility=visibility)
    if seed:
        battle.seed = seed.hex()
    battle.save()
    dice = _dice_of(battle)
    _record(battle, None, referee.begin(position, dice), dice)
    return battle


@transaction.atomic
def give_order(key: str, seats: Seats, version: int, order: Order) -> Battle:
    """`version` is the one that the player was looking at."""
    battle = _locked(key)
    if (side := battle.seat_in_use(seats)) is None:
        raise Refusal("", "You are watching this battle: only its players can give orders.")
    if version != battle.version:
        raise Refusal("", "The battle has moved on since that order was given. Look again, and order afresh.")
    state, dice = states.state_of(battle), _dice_of(battle)
    _record(battle, state, referee.answer(state, side, order, dice), dice, side, order)
    return battle


@transaction.atomic
def concede(key: str, seats: Seats, side: Side) -> Battle:
    if side not in seats:
        raise Refusal("", "Only the player of that side can concede for it.")
    battle = _locked(key)
    state = states.state_of(battle)
    _record(battle, state, referee.concede(state, side), _dice_of(battle), side, _CONCESSION)
    return battle


def _locked(key: str) -> Battle:
    return Battle.objects.select_for_update().get(key=key)


def _dice_of(battle: Battle) -> SeededDice:
    return SeededDice(bytes.fromhex(battle.seed), battle.dice_thrown)


def _record(
    battle: Battle,
    before: State | None,
    ruling: Ruling,
    dice: SeededDice,
    side: Side | None = None,
    order: object = None,
) -> None:
    counts = {
        Battle.count_column(audience): battle.heard_by(audience) + len(heard(ruling.events, audience))
        for audience in (*Side, None)
    }
    progress = {"version": battle.version + 1, "dice_thrown": dice.thrown, "last_order": timezone.now()}
    columns = mapping.columns(ruling.state) | counts | progress
    changed = [name for name, value in columns.items() if getattr(battle, name) != value]
    for name in changed:
        setattr(battle, name, columns[name])
    battle.save(update_fields=changed)

    units = mapping.write_units(battle, before.position if before else None, ruling.state.position)
    LogEntry.objects.create(
        battle=battle,
        version=battle.version,
        given=battle.last_order,
        side=side or "",
        order=mapping.as_text(order) if order else "",
        events=mapping.as_text(ruling.events),
        changed_units=mapping.as_text(units),
        **counts,
    )
    if battle.over:
        records.write_up(battle, ruling.state.position)
    states.remember(battle, ruling.state)
    news.announce(battle)
