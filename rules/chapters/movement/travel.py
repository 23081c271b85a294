"""Carries out every kind of move, and lets special rules interrupt it part way (`rules.hooks.kinds.Interrupts`)."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import combinations
from math import ceil, dist, inf
from typing import NamedTuple

from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.movement.landing import in_a_wood
from rules.chapters.movement.making_way import make_way
from rules.chapters.movement.rates import movement_rate
from rules.chapters.movement.rough_ground import check_rough_ground
from rules.chapters.movement.surroundings import has_room
from rules.chapters.movement.terrain_effects import UNHINDERED, Slide, go, mobility_of
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.paths import MoveReason, Path
from rules.engine.plans import Plan
from rules.geometry.points import bearing_to, heading
from rules.geometry.shapes import TOUCH, overlaps
from rules.geometry.tolerances import HAIR
from rules.hooks.kinds import Interrupts
from rules.model.position import Position
from rules.model.terrain import Table
from rules.model.units import Unit, remembered_by_makeup
from rules.names import UnitId
from rules.utils.grammar import inches

_DRAW_BACK = 0.05  # inches at a time

# Other moves cross no ground, or have a rule of their own for what they run into.
_OVER_THE_GROUND = (MoveReason.MOVE, MoveReason.CHARGE, MoveReason.FLEE, MoveReason.PURSUE)


class PlannedMove(NamedTuple):
    after: Unit  # as it stands if nothing interrupts it
    path: Path
    arrive: Callable[[], None]  # logs the move, and does what comes of it
    # Plans what is left after an interruption, given the inches used. A move with no such plan halts there.
    rest: "Callable[[float], PlannedMove | None] | None" = None
    dice: tuple[int, ...] = ()  # those that `arrive` would log, which an interruption logs in its place


class _Interruption(NamedTuple):
    inches: float
    own: Unit
    rule: Interrupts


def travel(battle: Battle, move: PlannedMove | None, reason: MoveReason) -> bool:
    """Makes a move, with any interruptions and what is left after them. Returns whether it was interrupted."""
    done: list[tuple[UnitId, Interrupts]] = []
    while move:
        found = _first_interruption(battle, move.path, reason, done)
        start, before = battle.position, battle.position.units.get(move.after.id)
        used = _halt(battle, move, found) if found else None
        if used is None:
            battle.put(move.after)
            move.arrive()
        arrived = battle.position
        make_way(battle)
        if reason in _OVER_THE_GROUND:
            check_rough_ground(battle, before)
        if not found:
            break
        mover_id = move.path.end.id
        # Those beneath the mover will already have made way, if its arrival asked a question.
        arrived = arrived.with_units(*(u for u in start.on_table if not u.is_obstacle and u.id != mover_id))
        # Other rules may interrupt at the same point.
        while found and (mover := battle.position.standing_in(mover_id)).on_table:
            done.append((found.own.id, found.rule))
            found.rule.interrupt(battle, found.own.id, mover.id, reason)
            here = Path.ending(battle.position.standing_in(mover_id))
            found = _first_interruption(battle, here, reason, done) or _displaced(
                arrived, mover_id, reason, done
            )
        mover = battle.unit(mover_id)
        is_halted = mover.this_turn.halted != arrived.units[mover_id].this_turn.halted
        is_unable = not mover.on_table or not mover.living or is_halted
        is_stopped = is_unable or (mover.fleeing and reason is not MoveReason.FLEE)
        move = None if used is None or is_stopped or not move.rest else move.rest(used)
    return bool(done)


def travel_as_planned(battle: Battle, plan: Plan, reason: MoveReason = MoveReason.MOVE) -> bool:
    """Carries out an order's plan, which halts if it is interrupted. Returns whether it was."""
    return travel(battle, as_planned(battle, plan), reason)


def as_planned(battle: Battle, plan: Plan) -> PlannedMove:
    return PlannedMove(
        plan.units[0], plan.path or Path.ending(plan.units[0]), partial(battle.carry_out, plan)
    )


def travel_in_line(battle: Battle, plan: Plan, unit_ids: Sequence[UnitId]) -> None:
    """Advances a line. If any unit would be interrupted they go one by one, and those after it stay where they are."""
    position = battle.position
    if any(
        _first_interruption(battle, as_planned(battle, part).path, MoveReason.MOVE) for part in plan.parts
    ):
        for part in plan.parts:
            if travel_as_planned(battle, part):
                return
    else:
        battle.carry_out(plan)
        for key in unit_ids:
            check_rough_ground(battle, position.units.get(key))


def hazards(position: Position, plan: Plan) -> list[tuple[Interrupts, str]]:
    """Returns the rules that may interrupt a planned move, as far as anyone can tell, each with its warning."""
    public = position.changed(secrets={})
    return [
        (each.rule, warning)
        for path in (part.path for part in plan.parts or (plan,))
        if path
        for each in _possible_interruptions(position, path, MoveReason.MOVE)
        if (warning := each.rule.warning(public, each.own, path))
    ]


def anyone_interrupts(position: Position) -> bool:
    """Returns whether any unit on the table has a rule that can interrupt a move."""
    return any(map(_interrupts, position.on_table))


def anyone_will_interrupt(position: Position) -> bool:
    """Returns whether any such rule would act, if a move came its way. This reads secrets."""
    return any(rule.will_interrupt(position, own) for own in position.on_table for rule in _interrupts(own))


def will_be_interrupted(battle: Battle, path: Path, reason: MoveReason) -> bool:
    return bool(_first_interruption(battle, path, reason))


def _first_interruption(
    battle: Battle, path: Path, reason: MoveReason, done: Collection[tuple[UnitId, Interrupts]] = ()
) -> _Interruption | None:
    for each in _possible_interruptions(battle.position, path, reason, done):
        battle.secrets_read.add(each.own.owner)
        if each.rule.will_interrupt(battle.position, each.own):
            return each
    return None


def _displaced(
    arrived: Position, mover_id: UnitId, reason: MoveReason, done: Collection[tuple[UnitId, Interrupts]]
) -> _Interruption | None:
    """Returns an interruption by a unit that the mover came to stand on, and that has since made way for it."""
    met = _possible_interruptions(arrived, Path.ending(arrived.standing_in(mover_id)), reason, done)
    return next((e for e in met if not e.own.is_obstacle and e.rule.will_interrupt(arrived, e.own)), None)


def _possible_interruptions(
    position: Position, path: Path, reason: MoveReason, done: Collection[tuple[UnitId, Interrupts]] = ()
) -> list[_Interruption]:
    mover = path.start
    units = [mover, *(unit for unit in position.on_table if unit.id != mover.id)]
    rules = [(own, rule) for own in units for rule in _interrupts(own) if (own.id, rule) not in done]
    if not rules or not path.end.on_table:
        return []
    public = position.changed(secrets={})
    found = [
        _Interruption(point, own, rule)
        for own, rule in rules
        if (point := rule.first_point(public, own, path, reason)) is not None
    ]
    return sorted(found, key=lambda each: each.inches)


@remembered_by_makeup
def _interrupts(unit: Unit) -> list[Interrupts]:
    return Interrupts.of(unit)


def _halt(battle: Battle, move: PlannedMove, found: _Interruption) -> float | None:
    """Stops the mover at an interruption, and returns the inches used. Returns None if that is the path's end."""
    path, position = move.path, battle.position.with_units(*move.path.left_behind)
    back = (max(found.inches - n * _DRAW_BACK, 0) for n in range(ceil(found.inches / _DRAW_BACK) + 1))
    # A character who is leaving a unit has no room until he is clear of it, so he goes on that far.
    on = (found.inches + n * _DRAW_BACK for n in range(ceil((path.length - found.inches) / _DRAW_BACK)))
    gone = next((point for point in (*back, *on) if _may_stand(position, path.at(point))), inf)
    if max(gone, found.inches) >= path.length:
        return None
    unit, used = _part_way(position.table, path, gone) if gone else (path.start, 0)
    battle.put(*path.left_behind, unit)
    legs = path.waypoints[: path.waypoints.index(path.leg_at(gone)[1])]
    trail = Mark(Drawing.PATH, (*(point.unit.centre for point in legs), unit.centre))
    text = f"{unit.name}: {unit.verb('halt')} after {inches(gone)}."
    battle.log(found.rule.rule, text, unit.id, dice=move.dice, marks=(trail,), kind=EventKind.INTERRUPTION)
    return used


def _may_stand(position: Position, unit: Unit) -> bool:
    if unit.loose and any(overlaps(a, b) for a, b in combinations(unit.footprint, 2)):
        return False
    return has_room(position, unit) and not (unit.this_turn.flew and in_a_wood(position, unit))


def _part_way(table: Table, path: Path, gone: float) -> tuple[Unit, float]:
    """Returns the mover this far along a path with only that much of its move spent, and the inches used."""
    start, end, share = path.leg_at(gone)
    unit, before, after = path.at(gone), path.start.this_turn, path.end.this_turn
    mobility = UNHINDERED if after.flew else mobility_of(unit, forced=True)
    step = heading(bearing_to(start.unit.centre, end.unit.centre))

    def going_to(there: Unit) -> Slide:
        length = dist(start.unit.centre, there.centre)
        return go(
            table, start.unit.outline, step, length, mobility, inf, movement_rate(unit) / 2, before.crossing
        )

    so_far, whole = going_to(unit), going_to(end.unit)
    if not end.pivot and whole.cost > whole.inches + TOUCH:
        share = so_far.cost / whole.cost
    used = start.cost + share * (end.cost - start.cost)
    had = {model.id: model.moved for model in path.start.models}
    models = tuple(replace(m, moved=had[m.id] + share * (m.moved - had[m.id])) for m in unit.models)
    one_by_one = any(model.moved != had[model.id] for model in models)
    spent = max(before.spent, *(model.moved for model in models)) if one_by_one else before.spent + used
    this_turn = replace(
        before,
        spent=spent,
        moved=True,
        flew=after.flew,
        marched=before.marched or (after.marched and spent > movement_rate(unit) + before.extra + HAIR),
        manoeuvred=before.manoeuvred or (after.manoeuvred and used > gone + TOUCH),
        crossing=so_far.crossing,
    )
    return replace(unit, models=models, this_turn=this_turn), used
