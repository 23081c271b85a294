"""Corrects a unit's place, wounds or status, when both players agree that a ruling was wrong."""

from enum import StrEnum
from math import dist
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import referee
from rules.battle import STEPS, Battle, queued, without_dice
from rules.chapters.combat.contact import restore_contact
from rules.chapters.combat.stepping_up import off_post
from rules.chapters.harm.casualties import next_casualty, pool_of, wound_outright
from rules.chapters.magic.phase import casting_spells
from rules.chapters.movement.charges import declare_charges, order_a_charge
from rules.chapters.movement.lining_up import edges_toward, line_up
from rules.chapters.movement.moves import order_a_move, remaining_moves
from rules.chapters.movement.overlaps import overlapping_bases
from rules.chapters.movement.surroundings import ENEMY_MARGIN, Surroundings
from rules.chapters.shooting.phase import order_a_shot, shooting
from rules.chapters.sight import zone_of
from rules.dice import Dice
from rules.engine.events import Drawing, Event, EventKind, Mark
from rules.geometry.points import Pose
from rules.model.combats import Engagement
from rules.model.formations.ranks import regrouped, trimmed
from rules.model.models import Fate, Model
from rules.model.position import Position
from rules.model.units import ThisTurn, Unit
from rules.names import UnitId
from rules.orders import Angle, Length, Name
from rules.referee import Ruling, State
from rules.refusal import Refusal
from rules.utils.grammar import counted, inches


class Status(StrEnum):
    STEADY = "steady"
    FLEEING = "fleeing"
    FRESH = "fresh"


STATUSES = {
    Status.STEADY: "neither fleeing nor stupefied",
    Status.FLEEING: "fleeing",
    Status.FRESH: "yet to move or shoot this turn",
}


class Place(Struct, frozen=True, tag="place", forbid_unknown_fields=True):
    """For the middle of its front edge. Put within an inch of an enemy, it lines up to fight."""

    unit: Name
    x: Length
    y: Length
    facing: Angle
    charging: bool = False


class SetWounds(Struct, frozen=True, tag="wounds", forbid_unknown_fields=True):
    pool: Annotated[str, Meta(max_length=400)]
    left: Annotated[int, Meta(ge=0, le=10_000)]


class SetStatus(Struct, frozen=True, tag="status", forbid_unknown_fields=True):
    unit: Name
    status: Status


Correction = Place | SetWounds | SetStatus


class Pool(Struct, frozen=True):
    """Models of one unit whose wounds are counted together."""

    unit: UnitId
    name: str
    alive: tuple[Model, ...]
    fallen: tuple[Model, ...]  # those who could be stood up again, the last to fall first

    @property
    def left(self) -> int:
        return sum(model.wounds_left for model in self.alive)

    @property
    def most(self) -> int:
        return sum(model.part.profile.w for model in (*self.alive, *self.fallen))


# The steps that wait between two orders with nothing half done, each with the one that finds who can act.
_ASKED_AFRESH = {
    order_a_charge: declare_charges,
    order_a_move: remaining_moves,
    order_a_shot: shooting,
    casting_spells: casting_spells,
}


def check_moment(state: State) -> None:
    """Refuses a correction while a rule is half done, since its dice and answers were for this position."""
    step = state.open_step
    if not step or STEPS[step.start.agenda[0].name] not in _ASKED_AFRESH or step.records:
        raise Refusal(
            "",
            "Not just now, as the referee is half way through a rule. A unit can be corrected when either "
            "player is next asked to declare charges, move, shoot or cast. Until then you can rewind.",
        )


def correct(state: State, correction: Correction, dice: Dice) -> Ruling:
    """Makes a correction. The open question is then asked afresh, or passed over if nobody can act."""
    check_moment(state)
    assert state.open_step
    start = state.open_step.start
    position, events = corrected(start, correction)
    afresh = queued(_ASKED_AFRESH[STEPS[start.agenda[0].name]])
    ruling = referee.begin(replace(position, agenda=(afresh, *position.agenda[1:])), dice)
    return Ruling(ruling.state, (*events, *ruling.events))


def corrected(position: Position, correction: Correction) -> tuple[Position, list[Event]]:
    """Returns the position after a correction, and its events.

    It neither rolls nor looks at a secret, so a view gives the same events as the true position.
    """
    battle = without_dice(position)
    match correction:
        case Place():
            _place(battle, _correctable(position, correction.unit), correction)
        case SetWounds():
            _set_wounds(battle, correction)
        case SetStatus():
            _set_status(battle, _correctable(position, correction.unit), correction.status)
    restore_contact(battle)
    _stand_down(battle, position)
    if any(overlapping_bases(position, battle.position)):
        raise Refusal("MOV-10", "There is no room for that. Correct the unit's place first.")
    return battle.position, battle.events


def _correctable(position: Position, unit_id: UnitId) -> Unit:
    unit = position.named(unit_id)
    if not unit.on_table:
        raise Refusal("", f"{unit.name_is} not on the table as a unit. To bring one back, rewind.")
    if any(unit_id in (charge.unit, charge.target) for charge in position.charges):
        raise Refusal(
            "", f"{unit.name_is} part of a charge. Undo the charge, or wait until it has been moved."
        )
    return unit


def _stand_down(battle: Battle, before: Position) -> None:
    """Closes up the units that a correction has taken out of a fight."""
    position = battle.position
    for unit in position.on_table:
        if before.is_engaged(unit.id) and not position.is_engaged(unit.id):
            battle.put(off_post(regrouped(unit)).disengaged())


# --- Its place


def _place(battle: Battle, unit: Unit, wanted: Place) -> None:
    if unit.garrison:
        raise Refusal("BLD-1", f"{unit.name_is} inside a building. To bring it out, rewind.")
    before = battle.position
    moved = trimmed(unit).at(Pose(wanted.x, wanted.y, wanted.facing % 360))
    near = [e for e in before.enemies_of(unit) if e.living and moved.is_within(ENEMY_MARGIN, e)]
    enemy = min(near, key=moved.distance_to, default=None)
    if enemy:
        moved = _lined_up(before, moved, enemy)
    if solid := Surroundings(before, moved, 0, margin=0).obstruction(moved.footprint):
        raise Refusal(solid.rule, f"{unit.name} cannot stand there, because of {solid.name}.")

    battle.put(moved)
    battle.disengage(unit.id)
    text = f"{unit.name}: moved {inches(dist(unit.centre, moved.centre))}, facing {moved.pose.facing:.0f}°"
    if enemy:
        face = zone_of(enemy, moved.centre)
        rounds = next((e.rounds for e in before.engagements_of(unit.id) if e.involves(enemy.id)), 0)
        fight = Engagement(unit.id, enemy.id, face, 0 if wanted.charging else rounds)
        battle.update(engagements=(*battle.position.engagements, fight))
        text += f", to fight {enemy.name}" + ("" if enemy.loose else f" in the {face}")
        if wanted.charging:
            battle.change_turn(unit.id, charged=True, moved=True, charge_length=unit.distance_to(enemy))
            text += ", as chargers"
    if left := [foe.name for foe in before.foes_of(unit.id) if foe is not enemy]:
        text += f", and out of combat with {' and '.join(left)}"
    battle.log("", f"{text}.", unit.id, marks=(Mark(Drawing.PATH, (unit.centre, moved.centre)),))


def _lined_up(position: Position, unit: Unit, enemy: Unit) -> Unit:
    if unit.machine or unit.fleeing or enemy.fleeing:
        raise Refusal("MOV-10", f'{unit.name} cannot engage {enemy.name}, and so must stay 1" away.')
    edges = edges_toward(enemy, unit.centre)
    if unit.loose:
        unit, _ = line_up(position, unit, edges, None)
    else:
        edge = min(edges, key=lambda edge: edge.distance(unit.pose.at))
        at = edge.pose.to_table(edge.nearest(unit.pose.at), 0)
        unit = unit.at(Pose(*at, (edge.pose.facing + 180) % 360))
    if not unit.touches(enemy):
        raise Refusal("MOV-10", f"There is no room for {unit.name} to line up against {enemy.name}.")
    return unit


# --- Its wounds


def pools(position: Position) -> dict[str, Pool]:
    """Returns the pools, by the keys that `SetWounds` takes. Of the fallen, only troopers can be brought back."""
    found = {}
    for unit in position.on_table:
        fallen = [m for m in reversed(unit.lost) if m.is_trooper and not m.team and m.fate is Fate.SLAIN]
        for key, model in {pool_of(model): model for model in (*unit.models, *fallen)}.items():
            alive, dead = (tuple(m for m in group if pool_of(m) == key) for group in (unit.models, fallen))
            if model.part.profile.w:
                name = unit.name if model.part.name == unit.name else f"{unit.name}, {model.part.name}"
                found[f"{unit.id}/{key}"] = Pool(unit.id, name, alive, dead)
    return found


def _set_wounds(battle: Battle, wanted: SetWounds) -> None:
    if (pool := pools(battle.position).get(wanted.pool)) is None:
        raise Refusal("", "There are no such models on the table.")
    _correctable(battle.position, pool.unit)
    if wanted.left == pool.left or wanted.left > pool.most:
        raise Refusal(
            "", f"{pool.name}: give a number from 0 to {pool.most}, other than the present {pool.left}."
        )
    text = f"{pool.name}: {counted(wanted.left, 'wound')} left, instead of {pool.left}."
    battle.log("", text, pool.unit, kind=EventKind.HEALING if wanted.left > pool.left else EventKind.OTHER)
    if wanted.left > pool.left:
        _heal(battle, pool, wanted.left - pool.left)
    for _ in range(pool.left - wanted.left):
        unit = battle.unit(pool.unit)
        victim = next_casualty(battle.position, unit, pool_of(pool.alive[0]), None, unit.id)
        assert victim
        wound_outright(battle, pool.unit, victim, final=True)


def _heal(battle: Battle, pool: Pool, wounds: int) -> None:
    unit = battle.unit(pool.unit)
    risen = []
    for model in (*pool.alive, *pool.fallen):
        if healed := min(wounds, model.wounds):
            wounds -= healed
            better = replace(model, wounds=model.wounds - healed, fate=Fate.ALIVE, slain_by="")
            unit = unit.with_model(better)
            risen += [better] * (model.fate is Fate.SLAIN)
    if risen:
        back = {model.id for model in risen}
        lost = tuple(model for model in unit.lost if model.id not in back)
        unit = unit.formation.arrange(replace(unit, models=(*unit.models, *risen), lost=lost))
        if solid := Surroundings(battle.position, unit, 0, margin=0).obstruction(unit.footprint):
            raise Refusal(
                solid.rule, f"The fallen have no room, because of {solid.name}. Move the unit first."
            )
    battle.put(unit)


# --- Its status


def _set_status(battle: Battle, unit: Unit, status: Status) -> None:
    match status:
        case Status.STEADY:
            after = replace(unit, fleeing=False, flees_from=None, stupefied=False)
            if unit.stupefied:
                after = after.having(halted=None, silenced=None)
        case Status.FLEEING:
            if unit.machine or unit.garrison or not unit.living:
                raise Refusal("", f"{unit.name} cannot flee as one unit from where it stands.")
            after = replace(unit, fleeing=True, stupefied=False)
            battle.disengage(unit.id)
        case Status.FRESH:
            done = unit.this_turn
            after = replace(
                unit,
                models=tuple(replace(model, moved=0) for model in unit.models),
                this_turn=ThisTurn(enemy_near=done.enemy_near, grounded=done.grounded),
            )
    if after == unit:
        raise Refusal("", f"{unit.name_is} {STATUSES[status]} already.")
    battle.put(after)
    battle.log("", f"{unit.name_is} now {STATUSES[status]}.", unit.id)
