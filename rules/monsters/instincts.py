"""What a monster does once nobody controls it (MON-6, MON-7)."""

from contextlib import suppress

from rules.battle import Battle, step
from rules.characters.turncoats import change_sides
from rules.dice import Die
from rules.events import Chart, ChartRow
from rules.geometry.points import Point, along, bearing_to, swing
from rules.harm import destroy
from rules.movement.charge_paths import faces_threatened, find_charge
from rules.movement.charges import declare
from rules.movement.flight import distance_run
from rules.movement.moves import plan_move
from rules.movement.rates import charge_move, pace
from rules.movement.reactions import answer_charges
from rules.movement.running import rush
from rules.names import UnitId
from rules.orders import Move, Shoot
from rules.parts import Trait
from rules.position import Position
from rules.refusal import Refusal
from rules.shooting.methods import check_ready, note_shots, shooters, weapon_of
from rules.sight import Sight
from rules.units import Fate, Unit

INSTINCT = "instinct"  # a counter: the row of the chart that it lives by

LEAVES = ChartRow(1, 1, "It leaves the battle by the quickest way.")
RAMPAGES = ChartRow(2, 2, "It attacks the nearest unit, friend or foe.")
HUNTS = ChartRow(3, 3, "It attacks the nearest enemy.")
WANDERS = ChartRow(4, 4, "It goes at random, and attacks whatever it meets.")
LURKS = ChartRow(5, 5, "It stays, but charges any enemy that comes within reach.")
GUARDS = ChartRow(6, 6, "It stands guard over the body.")
INSTINCTS = Chart("Monster reaction", (LEAVES, RAMPAGES, HUNTS, WANDERS, LURKS, GUARDS))

_OBEYS_NOBODY = ("MON-6", "it obeys nobody")


def instinct_of(unit: Unit) -> ChartRow | None:
    return INSTINCTS.row(number) if unit.body and (number := unit.body.counter(INSTINCT)) else None


@step
def act_on_instinct(battle: Battle, unit_id: UnitId) -> None:
    position, unit = battle.position, battle.unit(unit_id)
    row = instinct_of(unit)
    if not unit.models or unit.fleeing or position.is_engaged(unit_id) or Trait.HELD in unit.rules:
        return
    if row is LEAVES:
        _leave(battle, unit)
    elif row is WANDERS:
        (bearing,) = dice = battle.roll("arrow", unit_id, die=Die.BEARING)
        battle.log(
            "MON-6", f"{unit.name} wanders, on a bearing of {bearing}°.", unit_id, dice=dice, die=Die.BEARING
        )
        ahead = [
            other
            for other in _prey(position, unit, row)
            if abs(swing(bearing, bearing_to(unit.centre, other.centre))) <= 45
        ]
        if not _charge_first_in_reach(battle, unit, ahead):
            _go_toward(battle, unit, along(unit.pose.at, bearing, charge_move(unit)))
    elif row is not GUARDS:
        seen = [
            other
            for other in _prey(position, unit, row)
            if Sight(position, unit, other, all_round=True).exists()
        ]
        if not _charge_first_in_reach(battle, unit, seen if row is LURKS else seen[:1]) and row is not LURKS:
            for other in (seen or _prey(position, unit, row))[:1]:
                _go_toward(battle, unit, other.centre)
    battle.change_turn(unit_id, halted=_OBEYS_NOBODY)


@step
def shoot_on_instinct(battle: Battle, unit_id: UnitId) -> None:
    position, unit = battle.position, battle.unit(unit_id)
    weapon, row = weapon_of(unit), instinct_of(unit)
    if not weapon or not unit.on_table:
        return
    near = [other for other in _prey(position, unit, row) if unit.is_within(weapon.range, other)]
    if near and row is not LEAVES:
        with suppress(Refusal):
            method = check_ready(position, unit)
            method.shoot(battle, Shoot(unit_id, near[0].id))
    note_shots(battle, unit_id, shooters(battle.unit(unit_id)))


def _prey(position: Position, unit: Unit, row: ChartRow | None) -> list[Unit]:
    """The nearest first, and an enemy before a friend who is as near."""
    others = position.troops(unit.side.enemy) + (
        position.friends_of(unit) if row in (RAMPAGES, WANDERS) else []
    )
    return sorted(others, key=unit.distance_to)


def _charge_first_in_reach(battle: Battle, unit: Unit, targets: list[Unit]) -> bool:
    for target in targets:
        if find_charge(battle.position, unit, target, faces_threatened(unit, target)[0]):
            if target.side is unit.side:
                battle.log("MON-7", f"{unit.name} turns on its own side.", unit.id)
                change_sides(battle, unit.id)
            declare(battle, unit.id, target.id)
            battle.then(answer_charges)
            return True
    return False


def _go_toward(battle: Battle, unit: Unit, to: Point) -> None:
    with suppress(Refusal):
        battle.carry_out(plan_move(battle.position, unit, Move(unit.id, to, stop_short=True)))


def _leave(battle: Battle, unit: Unit) -> None:
    if Trait.FLIES not in unit.rules:
        table, (x, y) = battle.position.table, unit.centre
        course = min(
            {0: table.depth - y, 90: table.width - x, 180: y, 270: x}.items(), key=lambda way: way[1]
        )[0]
        distance = distance_run(battle.position, unit, course, 2 * pace(unit))
        move = rush(battle.position, unit, course, distance, margin=1, edges=False)
        battle.put(move.unit.having(moved=True))
        if table.holds(move.unit.outline):
            battle.log("MON-6", f"{unit.name} makes for the table's edge.", unit.id, marks=(move.mark,))
            return
    battle.log("MON-6", f"{unit.name} leaves the battle for good.", unit.id)
    destroy(battle, unit.id, Fate.FLED)
