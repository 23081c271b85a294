"""Lets units enter, hold and leave buildings (BLD-1 to BLD-3)."""

from math import ceil

from rules.battle import Battle, step
from rules.chapters.buildings.doors import inside, outside
from rules.chapters.movement.rates import check_free, movement_rate, moves_left
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.terrain_effects import go, mobility_of
from rules.chapters.movement.travel import travel_as_planned
from rules.engine.events import Drawing, Mark
from rules.engine.paths import MoveReason, Path, Waypoint
from rules.engine.plans import Plan, plans
from rules.engine.questions import Choice, Option
from rules.geometry.points import bearing_to, heading
from rules.geometry.shapes import nearest_points
from rules.geometry.tolerances import NEGLIGIBLE, NUDGE
from rules.hooks import actions
from rules.model.combats import Engagement
from rules.model.parts import Size
from rules.model.position import Position
from rules.model.terrain import Feature
from rules.model.units import Category, Unit
from rules.names import Face, UnitId
from rules.orders import Occupy
from rules.refusal import Refusal
from rules.utils.grammar import inches

_PUSHED_BACK = 2  # BLD-3


def capacity(building: Feature) -> int:
    """Returns how many models a building holds. Ruling: only a rectangular one can be entered."""
    return int(building.shape.area + NUDGE) * building.storeys if building.is_rectangle else 0


def garrison_of(position: Position, building: Feature) -> Unit | None:
    return next(
        (unit for unit in position.on_table if unit.garrison and building.shape.contains(unit.centre)), None
    )


@plans(Occupy)
def plan_occupying(position: Position, unit: Unit, order: Occupy) -> Plan:
    check_free(position, unit)
    building = next((f for f in position.table.features if f.storeys and f.shape.contains(order.at)), None)
    if not building or unit.garrison:
        raise Refusal("BLD-1", "There is no building there that it could go into.")
    too_big = any(model.part.size is not Size.MAN for model in unit.models)
    if unit.attached_to or too_big or unit.category is Category.MONSTER:
        raise Refusal("BLD-1", "Only a whole unit of man-sized troops on foot can go into a building.")
    if holder := garrison_of(position, building):
        raise Refusal("BLD-1", f"{holder.name_is} in the {building.name} already.")
    if (number := len(unit.members)) > capacity(building):
        raise Refusal(
            "BLD-1", f"The {building.name} holds {capacity(building)} models, and {unit.name_has} {number}."
        )
    gap, here, there = min(nearest_points(shape, building.shape) for shape in unit.footprint)
    walk, course = moves_left(unit)[0], heading(bearing_to(here, there))
    room, _ = Surroundings(position, unit, gap).room(unit.outline, course, gap)
    going = go(position.table, unit.outline, course, room, mobility_of(unit), walk, movement_rate(unit) / 2)
    if unit.this_turn.marched or going.inches < gap - NEGLIGIBLE:
        raise Refusal(
            "BLD-1", f"{unit.name} cannot reach the {building.name} at a walk, with {inches(walk)} left."
        )
    after = inside(unit, building).having(moved=True, halted=("BLD-1", "it has just gone into a building"))
    at_the_door = unit.at(unit.pose.moved(bearing_to(here, there), gap))
    going_in = Waypoint(after, going.cost, pivot=there)  # a pivot through no angle is a leg of no length
    path = Path((Waypoint(unit), Waypoint(at_the_door, going.cost), going_in))
    marks = (Mark(Drawing.PATH, (here, there)),)
    return Plan("BLD-1", f"{unit.name}: occupy the {building.name}.", (after,), marks, path=path)


def plan_leaving_building(position: Position, unit: Unit, bearing: float, files: int = 0) -> Plan:
    """Plans coming out. Ruling: forming up costs as much as the unit is deep, and it cannot then march."""
    check_free(position, unit)
    if not (after := outside(position, unit, bearing, files)):
        raise Refusal("BLD-1", f"There is no room for {unit.name} to form up on that side.")
    after = after.having(moved=True, manoeuvred=True, spent=min(after.tray[2], movement_rate(unit)))
    return Plan("BLD-1", f"{unit.name}: come out of the building.", (after,))


@step("buildings.repel_attackers")
def repel_attackers(battle: Battle, unit_id: UnitId) -> None:
    """Pushes back attackers who are beaten but do not break, and lets the garrison follow (BLD-3)."""
    garrison = battle.unit(unit_id)
    if not (garrison.garrison and garrison.won_last_round and garrison.on_table):
        return
    repelled = []
    for foe in battle.position.foes_of(unit_id):
        if len(battle.position.foes_of(foe.id)) > 1 or actions.BE_DRIVEN_OFF.forbidden(foe):
            continue
        course = foe.pose.facing + 180
        around = Surroundings(battle.position, foe, _PUSHED_BACK, margin=0)
        room = min(around.room(shape, heading(course), _PUSHED_BACK)[0] for shape in foe.footprint)
        battle.disengage(foe.id)
        text = f"{foe.name}: pushed back {inches(room)} from the building."
        plan = Plan("BLD-3", text, (foe.at(foe.pose.moved(course, room)),))
        travel_as_planned(battle, plan, MoveReason.COMPULSORY)
        repelled.append(foe.id)
    if repelled and not battle.position.is_engaged(unit_id):
        _follow_up(battle, unit_id, battle.unit(repelled[0]))


def _follow_up(battle: Battle, unit_id: UnitId, foe: Unit) -> None:
    position, unit = battle.position, battle.unit(unit_id)
    # Two ranks are all that fit between the wall and the enemy.
    after = outside(position, unit, foe.pose.facing + 180, ceil(len(unit.stands) / 2), margin=0)
    if not after or not after.formed:
        return
    around = Surroundings(position, after, _PUSHED_BACK, margin=0)
    room, solid = around.room(after.block, heading(after.pose.facing), _PUSHED_BACK)
    if not solid or solid.unit is not foe:
        return
    question = Choice(
        side=unit.side,
        kind="follow-up",
        rule="BLD-3",
        prompt=f"{unit.name_has} thrown back {foe.name}.",
        about="decide whether to come out",
        units=(unit_id, foe.id),
        options=(Option("stay", "Stay in the building"), Option("follow", "Come out and fight on")),
    )
    if battle.choose(question) == "follow":
        battle.update(engagements=(*position.engagements, Engagement(unit_id, foe.id, Face.FRONT, rounds=1)))
        after = after.at(after.pose.advanced(room))
        plan = Plan("BLD-3", f"{unit.name}: follow up, out of the building.", (after,))
        travel_as_planned(battle, plan, MoveReason.PURSUE)
