"""Gives the odds of a pursuit, and the ground that it would cover. The referee makes both moves."""

from functools import cache
from math import ceil

from msgspec import Struct

from rules.analysis.odds.branching import FirstPart, odds_of
from rules.analysis.odds.budget import Budget
from rules.analysis.odds.running import FLEE, RunningBattle, Totals, totals_from
from rules.analysis.odds.simulation import AverageDice
from rules.chapters.combat.pursuit import give_chase, run_off
from rules.chapters.movement.fleeing import Flight
from rules.dice import Dice
from rules.engine.questions import Question
from rules.model.models import Fate
from rules.model.position import Position
from rules.model.units import Unit, Whereabouts
from rules.names import UnitId
from rules.orders import Choose, Order

_AVERAGE = 3.5  # of a die
_TO_CHASE = 60  # steps of the budget, for each unit, and each model that moves

_Fled = tuple[Position, dict[UnitId, Flight]]  # the position after the flight, and whom each pursuer follows


class PursuitOdds(Struct, frozen=True):
    """The chances of a pursuit in which no other unit joins."""

    catches: float = 0
    quarry_lost: float = 0  # without being caught: it leaves the table, or has nowhere to run
    meets_enemy: float = 0  # other than its quarry
    leaves_table: float = 0


def pursuit_odds(
    position: Position, unit_id: UnitId, quarry_id: UnitId, budget: Budget | None = None
) -> PursuitOdds:
    """Returns the odds for a unit that is being asked whether to pursue."""
    position = _with_sole_pursuer(position, unit_id)
    flight = FirstPart(lambda dice: _after_flight(position, quarry_id, dice, totals_from(dice)))

    def chase(dice: Dice) -> PursuitOdds:
        after = _after_pursuit(flight(dice), quarry_id, dice, totals_from(dice))
        return _outcome(position, after, unit_id, quarry_id)

    return odds_of(chase, position, budget or Budget(), _steps_to_chase(position, unit_id))


def ends_of_pursuit(
    position: Position, unit_id: UnitId, quarry_id: UnitId, budget: Budget | None = None
) -> tuple[Unit, list[Unit]]:
    """Returns the pursuer where it ends on average rolls, and where it may end on its best.

    A longer flight may swerve where a shorter need not, so its best is given for an average, a short and a long one.
    """
    position = _with_sole_pursuer(position, unit_id)

    def totals_of(flee: float, pursue: float) -> Totals:
        return lambda purpose, count: ceil(count * (flee if purpose == FLEE else pursue))

    @cache
    def flight(flee: float) -> _Fled:
        return _after_flight(position, quarry_id, AverageDice(), totals_of(flee, _AVERAGE))

    def end(flee: float, pursue: float) -> Unit:
        (budget or Budget()).prepare(_steps_to_chase(position, unit_id))
        return _after_pursuit(flight(flee), quarry_id, AverageDice(), totals_of(flee, pursue)).units[unit_id]

    return end(_AVERAGE, _AVERAGE), [end(flee, 6) for flee in (_AVERAGE, 2, 5)]


def _steps_to_chase(position: Position, unit_id: UnitId) -> int:
    movers = sum(len(unit.models) for unit in (position.units[unit_id], *_running(position)))
    return _TO_CHASE * (len(position.units) + movers)


def _with_sole_pursuer(position: Position, unit_id: UnitId) -> Position:
    """Returns the position with nobody else free to pursue, as a view does not say what they have chosen."""
    others = (unit for unit in position.on_table if unit.won_last_round and unit.id != unit_id)
    return position.with_units(*(unit.changed(won_last_round=False) for unit in others))


def _running(position: Position) -> list[Unit]:
    """Returns the units that have still to make their first flee move."""
    return [unit for unit in position.on_table if unit.flees_from]


def _chasing(position: Position, quarry_id: UnitId, dice: Dice, totals_by: Totals | None) -> RunningBattle:
    def answer(_: Position, question: Question) -> Order:
        return Choose(quarry_id) if question.kind == "pursuit" else question.default

    return RunningBattle(position, dice, totals_by, answer)


def _after_flight(position: Position, quarry_id: UnitId, dice: Dice, totals_by: Totals | None) -> _Fled:
    battle = _chasing(position, quarry_id, dice, totals_by)
    chases = run_off(battle, list(dict.fromkeys((*(unit.id for unit in _running(position)), quarry_id))))
    return battle.position, chases


def _after_pursuit(fled: _Fled, quarry_id: UnitId, dice: Dice, totals_by: Totals | None) -> Position:
    position, chases = fled
    give_chase(battle := _chasing(position, quarry_id, dice, totals_by), chases)
    return battle.position


def _outcome(position: Position, after: Position, unit_id: UnitId, quarry_id: UnitId) -> PursuitOdds:
    earlier = {model.id for unit in position.units.values() for model in unit.lost}
    lost = (model for unit in after.units.values() for model in unit.lost if model.id not in earlier)
    run_down = {model.id for model in lost if model.fate is Fate.RUN_DOWN and model.slain_by == unit_id}
    quarry = position.units[quarry_id]
    catches = any(model.id in run_down for model in quarry.living)
    return PursuitOdds(
        catches=catches,
        quarry_lost=not catches and not any(after.find(model.id) for model in quarry.living),
        meets_enemy=after.is_engaged(unit_id) or bool(run_down - {model.id for model in quarry.models}),
        leaves_table=after.units[unit_id].whereabouts is Whereabouts.PURSUING,
    )
