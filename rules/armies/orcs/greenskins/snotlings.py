"""Makes Snotlings keep near a Mob, and copy the nearest (ORC-18)."""

from rules.armies.orcs.greenskins.races import BLACK_ORC
from rules.battle import Battle, step
from rules.chapters.combat.pursuit import rout
from rules.chapters.movement.charge_moves import go_toward
from rules.chapters.movement.charges import declare, may_charge, targets_in_reach
from rules.chapters.movement.fleeing import must_flee, threat_to
from rules.chapters.movement.rallying import face_the_enemy
from rules.chapters.movement.rates import moves_left
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.travel import travel
from rules.chapters.psychology.attitudes import is_frenzied
from rules.engine.events import EventKind
from rules.engine.paths import MoveReason
from rules.geometry.points import bearing_to, swing
from rules.hooks import Rolls, SpecialRule, actions, places, triggers
from rules.hooks.families import at, forbids, on
from rules.model.formations.layout import faced
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Category, Effect, Unit
from rules.names import Phase, Side, UnitId

RULE = "ORC-18"
RANGE = 12

_HURRYING = (RULE, "it must hurry toward the enemy, as the nearest Mob is in the fight")
_STRAYED = (RULE, "it has had to run back toward a Mob")
_FRENZIED = Effect(RULE, "Copying a frenzy", (Trait.FRENZY,))


class Snotlings(SpecialRule, slug="snotlings"):
    """Marks the Snotlings. As a rule of the army, it puts their steps into the movement phase."""

    title, rule = "Snotlings", RULE
    rolls = Rolls.IN_COMBAT  # they copy a frenzy as the phase begins, which only simulated odds play through

    @forbids(actions.TEST_NERVE)
    def takes_no_tests(self, unit: Unit, position: Position) -> bool:
        return bool(copied_by(position, unit))

    @on(triggers.PHASE_BEGINS)
    def copy_frenzy(self, battle: Battle, unit_id: UnitId, phase: Phase) -> None:
        position, unit = battle.position, battle.unit(unit_id)
        if phase is Phase.COMBAT and position.is_engaged(unit_id):
            mob = copied_by(position, unit)
            if mob and "greenskin:savage-orc" in mob.rules and is_frenzied(mob):
                battle.change(unit_id, effects=(*unit.effects, _FRENZIED))
                battle.log(RULE, f"{unit.does('copy')} the frenzy of {mob.name}.", unit_id)

    @at(places.CHARGES_DECLARED)
    def queue_charges(self, battle: Battle, side: Side) -> None:
        for key in _active(battle.position, side):
            battle.then(copy_charge, key)

    @at(places.AFTER_RALLYING)
    def queue_rallies(self, battle: Battle, side: Side) -> None:
        for key in _active(battle.position, side):
            battle.then(copy_rally, key)

    @at(places.CHARGERS_MOVED)
    def queue_moves(self, battle: Battle, side: Side) -> None:
        for key in _active(battle.position, side):
            battle.then(scurry, key)


def take_snotlings_along(battle: Battle, mob_id: UnitId) -> None:
    """Queues the flight of those who copy a Mob. Call it before the Mob runs, as another may be nearer afterwards."""
    position = battle.position
    for unit in _snotlings(position, battle.unit(mob_id).side):
        if not unit.fleeing and (mob := copied_by(position, unit)) and mob.id == mob_id:
            battle.then(copy_flight, unit.id, mob_id)


def _snotlings(position: Position, side: Side) -> list[Unit]:
    """Returns a side's Snotlings on foot."""
    return [unit for unit in position.troops(side) if "snotlings" in unit.rules and not unit.body]


def _active(position: Position, side: Side) -> list[UnitId]:
    return [unit.id for unit in _snotlings(position, side)] if side is position.active else []


def _nearest_mob(position: Position, unit: Unit) -> Unit | None:
    regiments = (friend for friend in position.friends_of(unit) if friend.category is Category.REGIMENT)
    mobs = (friend for friend in regiments if "animosity" in friend.rules or BLACK_ORC in friend.rules)
    return min(mobs, key=unit.distance_to, default=None)


def copied_by(position: Position, unit: Unit) -> Unit | None:
    """Returns the Mob that these Snotlings copy, if any is near enough. Those in a Pump Wagon copy none."""
    mob = _nearest_mob(position, unit) if unit.on_table and not unit.body else None
    return mob if mob and unit.is_within(RANGE, mob) else None


@step("orcs.snotlings.copy_charge")
def copy_charge(battle: Battle, unit_id: UnitId) -> None:
    """Declares their charge if their Mob is charging or fighting. With no enemy in reach, they will hurry instead."""
    position, unit = battle.position, battle.unit(unit_id)
    mob = copied_by(position, unit)
    if not mob or not may_charge(position, unit):
        return
    if not (position.is_engaged(mob.id) or any(charge.unit == mob.id for charge in position.charges)):
        return
    battle.log(RULE, f"{unit.does('copy')} {mob.name}, and must make for the enemy.", unit_id)
    if targets := [enemy for enemy in targets_in_reach(position, unit) if enemy.living]:
        declare(battle, unit_id, min(targets, key=unit.distance_to).id)
    else:
        battle.change_turn(unit_id, halted=_HURRYING)


@step("orcs.snotlings.copy_flight")
def copy_flight(battle: Battle, unit_id: UnitId, mob_id: UnitId) -> None:
    unit = battle.unit(unit_id)
    if unit.on_table and not unit.fleeing:
        text = f"{unit.does('copy')} {battle.unit(mob_id).name}, and {unit.verb('flee')}."
        battle.log(RULE, text, unit_id, kind=EventKind.SPECIAL, subject="snotlings-flee", flees=True)
        must_flee(battle, unit_id, threat_to(battle.position, unit))
        rout(battle, [unit_id])


@step("orcs.snotlings.copy_rally")
def copy_rally(battle: Battle, unit_id: UnitId) -> None:
    unit = battle.unit(unit_id)
    mob = copied_by(battle.position, unit)
    if unit.fleeing and not unit.this_turn.began_fleeing and mob and not mob.fleeing:
        text = f"{unit.does('copy')} {mob.name}, and {unit.verb('stop')} running."
        battle.log(RULE, text, unit_id, kind=EventKind.RALLY_TEST, succeeded=True)
        face_the_enemy(battle, unit_id)


@step("orcs.snotlings.scurry")
def scurry(battle: Battle, unit_id: UnitId) -> None:
    """Moves them toward the enemy if they must hurry, or else back toward a Mob if they have strayed."""
    position, unit = battle.position, battle.unit(unit_id)
    if not unit.on_table or unit.fleeing or unit.garrison or position.is_engaged(unit_id):
        return
    if unit.this_turn.halted == _HURRYING:
        if enemy := min(position.troops(unit.side.enemy), key=unit.distance_to, default=None):
            _run_toward(battle, unit, enemy, max(moves_left(unit)))
    elif (
        may_charge(position, unit) and not copied_by(position, unit) and (mob := _nearest_mob(position, unit))
    ):
        # The extra inches pay for a wheel, so that they end within range.
        needed = unit.distance_to(mob) - RANGE + unit.frontage
        _run_toward(battle, unit, mob, min(max(moves_left(unit)), needed))
        battle.change_turn(unit_id, halted=_STRAYED)


def _run_toward(battle: Battle, unit: Unit, goal: Unit, distance: float) -> None:
    """Moves them toward a unit. If it is behind them, they first turn about."""
    if abs(swing(unit.pose.facing, bearing_to(unit.centre, goal.centre))) > 90:
        about = faced(unit, unit.pose.facing + 180)
        if not Surroundings(battle.position, unit, 0).obstruction(about.footprint):
            battle.put(about)
    deed = f"{unit.verb('scamper')} toward {goal.name},"
    travel(battle, go_toward(battle, unit.id, goal, distance, deed, RULE), MoveReason.MOVE)
