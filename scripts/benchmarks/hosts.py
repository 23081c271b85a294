"""Battles between armies of any size, brought to the moment that is wanted."""

from collections.abc import Callable

from msgspec.structs import replace

from benchmarks.builder import army_of
from games.accounts.models import Player
from games.battles import services
from games.battles.models import Battle
from games.battles.states import state_of
from rules.armies.ready_made import ready_made
from rules.armies.roster import Roster
from rules.names import Phase, Side
from rules.position import Position
from rules.questions import Orders
from rules.referee import State
from rules.rulebook import battle_of
from rules.scenarios.cutting_down import cut_down
from rules.scenarios.tables import tables
from rules.terms import Terms


def host_of(points: int, army: str) -> Roster:
    slug = f"{army}-1000"
    return army_of(points // 1000, slug) if points >= 1000 else cut_down(ready_made()[slug], points)


def begun(points: int, player: Player, swollen: int = 1) -> Battle:
    """`swollen` multiplies each regiment, since a table has room for more models in fewer units."""

    def army(name: str) -> Roster:
        roster = host_of(points, name)
        lines = (replace(u, models=u.models * swollen) if u.models >= 10 else u for u in roster.units)
        return replace(roster, units=tuple(lines))

    armies = {Side.SOUTH: army("empire"), Side.NORTH: army("skaven")}
    opening = battle_of(armies, tables()["open-downs"], Terms(points, turns=4))
    return services.start_from(opening, dict.fromkeys(Side, player), seed=b"hosts")


def played_until(battle: Battle, reached: Callable[[State], bool]) -> Battle:
    """By each question's default."""
    while (state := state_of(battle)).question and not reached(state):
        battle = services.give_order(battle.key, tuple(Side), battle.version, state.question.default)
    return battle


def south_is_to(phase: Phase, kind: str) -> Callable[[State], bool]:
    def reached(state: State) -> bool:
        question = state.question
        asked = isinstance(question, Orders) and question.side is Side.SOUTH and kind in question.accepts
        return asked and state.position.phase is phase

    return reached


def models_in(position: Position) -> int:
    return sum(len(unit.models) for unit in position.on_table)
