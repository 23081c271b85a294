"""Battles that are played once in memory, and then again, order for order, through a server."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count, cycle
from random import Random
from typing import NamedTuple

from django.conf import settings
from django.test import Client
from msgspec import json

from benchmarks.server import Server
from benchmarks.viewers import Move, Plan, Table, Viewer
from games.accounts.models import Player
from games.battles.models import Battle, BattleUnit, LogEntry, MachinePart
from games.battles.models.battles import new_key
from games.battles.services import set_standing_orders, start_from
from rules.analysis.standing_orders import StandingOrders
from rules.armies.ready_made import ready_made
from rules.model.position import Position
from rules.names import Side
from rules.rulebook import battle_of
from rules.scenarios.tables import tables
from rules.selfplay.battles import Exchange, exchanges
from rules.terms import Terms

POINTS = 2000

_numbers = count()


class Rehearsal(NamedTuple):
    seed: str
    opening: Position
    exchanges: list[Exchange]


def opening_of(seed: str, turns: int = 4) -> Position:
    """Two ready-made armies, on a ready-made table."""
    random = Random(seed)
    armies = random.sample([roster for roster in ready_made().values() if roster.points == POINTS], 2)
    table = random.choice(list(tables().values()))
    return battle_of(dict(zip(Side, armies, strict=True)), table, Terms(POINTS, turns))


def rehearse(seed: str, turns: int = 4) -> Rehearsal:
    opening = opening_of(seed, turns)
    return Rehearsal(seed, opening, list(exchanges(seed, opening)))


def stored(rehearsal: Rehearsal) -> Battle:
    """With the rehearsal's dice, and no standing orders, so that it asks the same questions."""
    battle = start_from(rehearsal.opening, _new_players(), seed=sha256(rehearsal.seed.encode()).digest())
    for side in Side:
        battle = set_standing_orders(battle.key, side, StandingOrders(army={}))
    return battle


def stage(servers: Sequence[Server], battle: Battle, to_come: list[Exchange], viewers: int) -> Table:
    """Seats viewers at a battle, on each server in turn. The first two are its players, logged in."""
    cookies = [*(cookie_of(battle.player(side)) for side in Side), *[""] * (viewers - 2)]
    return Table(
        path=f"/ws/battles/{battle.key}/",
        viewers=[Viewer(server.url, cookie) for server, cookie in zip(cycle(servers), cookies)],
        orders=[_move(version, exchange) for version, exchange in enumerate(to_come, battle.version)],
    )


def copy_of(battle: Battle) -> Battle:
    """Copies a battle as it stands, for new players. Its log has only the latest entry."""
    twin = Battle.objects.get(pk=battle.pk)
    twin.pk, twin.key, (twin.south, twin.north) = None, new_key(), _new_players().values()
    twin.save()
    units, parts, entry = (
        {unit.pk: unit for unit in battle.units.all()},
        [*battle.machine_parts.all()],
        battle.log.latest("version"),
    )
    rows: list[BattleUnit | MachinePart | LogEntry] = [*units.values(), *parts, entry]
    for row in rows:
        row.pk, row.battle = None, twin
    BattleUnit.objects.bulk_create(units.values())
    for part in parts:
        part.serves = units[part.serves_id]
    MachinePart.objects.bulk_create(parts)
    entry.save()
    return twin


def _new_players() -> dict[Side, Player]:
    return {side: Player.objects.create_user(f"{side}-{next(_numbers)}") for side in Side}


def plan_for(staged: list[Table]) -> Plan:
    return Plan(staged, 'id="version"', 'id="version"', 'id="refusal"')


def cookie_of(player: Player) -> str:
    client = Client()
    client.force_login(player)
    return f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"


def _move(version: int, exchange: Exchange) -> Move:
    assert exchange.before.question
    message = {"action": "order", "version": version, "order": json.encode(exchange.order).decode()}
    return Move(list(Side).index(exchange.before.question.side), json.encode(message).decode())
