"""Gives the warpfire thrower its rules: its crew of two, its shot, and its misfires (WARP-2 to WARP-17)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.battle import Battle
from rules.chapters.buildings.damage import structure_named
from rules.chapters.harm.casualties import slay
from rules.chapters.machines.templates import (
    Struck,
    friends_beneath,
    may_harm_indirectly,
    models_near,
    outline_of,
    scorch,
    strike,
    swathe,
    teardrop,
    units_with_losses,
)
from rules.chapters.movement.free_moves import TETHER, plan_contact
from rules.chapters.movement.rates import check_free
from rules.chapters.movement.surroundings import Surroundings, has_room
from rules.chapters.psychology.panic import panic_test
from rules.chapters.shooting.methods import Method, has_moved, note_shots, shooters, sight_of
from rules.chapters.shooting.pivoting import turn_to_face
from rules.chapters.shooting.targets import Target, check_structure_in_sight, target_named
from rules.dice import MISFIRE, Die
from rules.engine.events import Chart, ChartRow, Drawing, EventKind, Mark
from rules.engine.plans import Plan
from rules.geometry.motion import approach
from rules.geometry.points import Point, Pose, along, bearing_to, heading
from rules.geometry.shapes import Shape, gap, gap_to_point, within
from rules.hooks import actions, scores, triggers
from rules.hooks.families import forbids, modifies, on
from rules.hooks.kinds import Machine, Tethered
from rules.model.blows import Blow
from rules.model.combats import Reaction, Reactions
from rules.model.formations.layout import Stand, poses_on, stand_outline, stand_pose, standing_at
from rules.model.models import Model
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import UnitId
from rules.orders import Fire, Shoot
from rules.refusal import Reason, Refusal
from rules.utils.grammar import counted, inches

_SHAKEN_TO_BURSTING = 9  # WARP-15


def working_teams(unit: Unit) -> list[Stand]:
    """Returns the teams that still have both crew (WARP-10)."""
    return [stand for stand in unit.stands if len(stand) == 2]


def odd_survivor(unit: Unit) -> Model | None:
    return next((stand[0] for stand in unit.stands if len(stand) == 1 and stand[0].team), None)


def team_numbered(unit: Unit, team: int) -> Stand | None:
    return next((stand for stand in working_teams(unit) if stand[0].team == team), None)


class WarpfireTeam(Tethered, Machine, slug="warpfire-team"):
    title, rule = "Warpfire thrower team", "WARP-3"
    tether_rule = "WARP-16"
    flees_separately = True
    shoots_at_any_charger = True  # WARP-13

    @forbids(actions.FIRE)
    def has_no_shot(self, unit: Unit, model: Model) -> bool:
        return all(team[0].id != model.id for team in working_teams(unit))

    @forbids(actions.SHOOT)
    def why_not_shoot(self, unit: Unit, position: Position) -> Reason | None:
        regiment = position.regiment_of(unit)
        if not working_teams(unit):
            return "WARP-10", f"{unit.name_has} no team of two left to work the weapon."
        if all(has_moved(unit, team[0]) for team in working_teams(unit)):
            return "WARP-2", "A warpfire thrower cannot move and fire in one turn."
        if regiment is not unit and not unit.is_within(TETHER, regiment):
            return (
                "WARP-16",
                f'{unit.name} cannot fire until it is back within {TETHER}" of {regiment.name}.',
            )
        return None

    @modifies(scores.CHARGE_REACTIONS)
    def stand_and_fire(self, reactions: Reactions, unit: Unit, position: Position) -> Reactions:
        if unit.attached_to and Reaction.STAND_AND_SHOOT not in reactions.barred:
            reason = "A regiment's team always fires when it is charged."
            return reactions.only(Reaction.STAND_AND_SHOOT, "WARP-17", reason)
        if working_teams(unit):
            reason = "The fuel is too dangerous to run with by choice."
            return reactions.without(Reaction.FLEE, "WARP-14", reason)
        return reactions

    @modifies(scores.NEXT_CASUALTY)
    def next_casualty(self, victim: Model | None, unit: Unit, aimed_at: Model | None) -> Model | None:
        """Returns the survivor of a broken team, who is the next to fall (WARP-12)."""
        return odd_survivor(unit) or victim

    @on(triggers.CASUALTIES)
    def report_useless_thrower(self, battle: Battle, unit_id: UnitId, slain: Sequence[Model]) -> None:
        unit = battle.unit(unit_id)
        if (survivor := odd_survivor(unit)) and any(model.team == survivor.team for model in slain):
            battle.log("WARP-10", f"{unit.name}: with one of its crew dead, a thrower is useless.", unit_id)

    @on(triggers.FLED)
    def risk_explosion(self, battle: Battle, unit_id: UnitId, rolls: dict[int, int]) -> None:
        """Runs each team on from where the slowest stopped, and blows up any that ran too far (WARP-15)."""
        for team, total in rolls.items():
            _run_on(battle, unit_id, team, total - min(rolls.values()))
        scorched: list[UnitId] = []
        for team, total in rolls.items():
            stand = team_numbered(battle.unit(unit_id), team)
            if stand and total >= _SHAKEN_TO_BURSTING:
                name = battle.unit(unit_id).name
                battle.log("WARP-15", f"{name}: a run of {inches(total)} is too much for the fuel!", unit_id)
                scorched += barrels_explode(battle, unit_id, stand, battle.unit(unit_id).pose_of(stand[1]).at)
        panic_at_warpfire(battle, unit_id, scorched)

    def plan_join(self, position: Position, unit: Unit, target: Unit) -> Plan:
        """Plans for a regiment's odd crewman to fall in with it, as one of its troopers from then on (WARP-12)."""
        survivor = odd_survivor(unit)
        if not survivor or target is not position.regiment_of(unit) or target is unit or target.fleeing:
            raise Refusal("WARP-12", "Only the survivor of a regiment's own team can join its ranks.")
        check_free(position, unit)
        approach = plan_contact(position, unit, target)
        trooper = next((model for model in target.models if not model.is_character), survivor)
        grown = target.with_models((*target.models, Model(survivor.id, survivor.home, trooper.part)))
        emptied = replace(unit, models=())
        if not has_room(position.with_units(emptied), grown):
            raise Refusal("WARP-12", f"There is no room for {target.name} to take him in.")
        text = f"The last of {unit.name} falls in with {target.name}."
        return Plan("WARP-12", text, (grown, emptied), approach.marks, path=approach.path)

    @modifies(scores.LOST)
    def is_lost(self, lost: bool, unit: Unit, position: Position) -> bool:
        """Counts the unit as lost if it is fleeing or has no whole team (BAT-16)."""
        return not working_teams(unit) or unit.fleeing


def _run_on(battle: Battle, unit_id: UnitId, team: int, further: float) -> None:
    unit = battle.unit(unit_id)
    stand = next((stand for stand in unit.stands if stand[0].team == team), None)
    if not stand or not further:
        return
    pose, shape = stand_pose(unit, stand), stand_outline(unit, stand)
    room, _ = Surroundings(battle.position, unit, further).room(shape, heading(pose.facing), further)
    for other in (model for model in unit.models if model.team != team):
        room = approach(shape, heading(pose.facing), room, unit.bases[other.id])
    battle.put(standing_at(unit, poses_on(stand, pose.advanced(room))))


_FURTHEST = 18  # the template's 8 inches, after the artillery die's 10


class _Aim(Struct, frozen=True):
    name: str
    at: Point
    distance: float
    gunners: list[Model]  # those who see it
    units: tuple[UnitId, ...] = ()


class Warpfire(Method, slug="warpfire"):
    hits_structures = True

    def plan(self, position: Position, unit: Unit, order: Shoot | Fire) -> Plan:
        aim = _ordered(position, unit, order)
        assert isinstance(order, Shoot)
        text = f"{unit.name}: loose warpfire at {aim.name}"
        if not position.may_measure:
            return Plan("WARP-3", f"{text}.")
        swathes = [swathe(_nozzle(unit, gunner, aim.at)) for gunner in aim.gunners]
        friends = dict.fromkeys(name for area in swathes for name in friends_beneath(position, unit, area))
        warning = f"The flame may fall on your own {' and '.join(friends)}." if friends else ""
        outlook = 'The 8" flame starts 2" to 10" from the nozzle; one shot in six misfires.'
        plan = Plan(
            "WARP-3",
            f"{text}, {inches(aim.distance)} away. {outlook}",
            marks=tuple(Mark(Drawing.FLAME, outline_of(area)) for area in swathes),
            brief=f"{inches(aim.distance)} away.",
            warning=warning,
        )
        may_suffer = any(
            may_harm_indirectly(position, position.units[key], area) for key in aim.units for area in swathes
        )
        if aim.distance <= _FURTHEST or may_suffer:
            return plan
        return plan.missing(position, unit, order.target, "Out of reach")

    def shoot(self, battle: Battle, order: Shoot | Fire) -> None:
        unit = battle.unit(order.unit)
        aim = _ordered(battle.position, unit, order)
        note_shots(battle, unit.id, shooters(unit))
        _fire(battle, unit.id, aim, "WARP-2")

    def stand_and_shoot(self, battle: Battle, unit_id: UnitId, charger_id: UnitId) -> None:
        """Fires at the charger where it starts, which is where it still is (WARP-13)."""
        aim = _at(battle.position, battle.unit(unit_id), Target(battle.unit(charger_id)))
        _fire(battle, unit_id, aim, "WARP-13")


def _ordered(position: Position, unit: Unit, order: Shoot | Fire) -> _Aim:
    if not isinstance(order, Shoot) or order.shots:
        raise Refusal("WARP-3", "Warpfire is shot by all a unit's teams at one target, with no guessing.")
    if feature := structure_named(position, order.target):
        check_structure_in_sight(position, unit, feature)
        return _Aim(
            f"the {feature.name}", feature.shape.centre, gap(unit.outline, feature.shape), shooters(unit)
        )
    try:
        return _at(position, unit, target_named(position, unit, order.target))
    except Refusal as refusal:
        raise Refusal("WARP-2" if refusal.rule == "SHO-2" else refusal.rule, refusal.reason) from None


def _at(position: Position, unit: Unit, target: Target) -> _Aim:
    sight = sight_of(position, unit, target.unit, target.model)
    gunners = [gunner for gunner in shooters(unit) if sight.exists([gunner])]
    centre = target.unit.bases[target.model.id].centre if target.model else target.unit.centre
    return _Aim(target.name, centre, unit.distance_to(target.unit), gunners, (target.unit.id,))


def _nozzle(unit: Unit, gunner: Model, aim: Point) -> Pose:
    at = unit.pose_of(gunner).at
    return Pose(*at, bearing_to(at, aim)).advanced(gunner.depth / 2)


def _fire(battle: Battle, unit_id: UnitId, aim: _Aim, rule: str) -> None:
    teams = "" if len(aim.gunners) == 1 else f", {counted(len(aim.gunners), 'team')} in turn"
    text = f"{battle.unit(unit_id).name}: loose warpfire at {aim.name}{teams}."
    battle.log(rule, text, unit_id, units=(unit_id, *aim.units))
    scorched: list[UnitId] = []
    for gunner in aim.gunners:
        if not team_numbered(battle.unit(unit_id), gunner.team):
            continue  # caught in another team's misfire
        turn_to_face(battle, unit_id, [gunner], aim.at)
        unit = battle.unit(unit_id)
        team = team_numbered(unit, gunner.team)
        assert team
        (slide,) = dice = battle.roll("artillery", unit_id, die=Die.ARTILLERY)
        if slide == MISFIRE:
            battle.log("WARP-3", "Misfire!", unit_id, dice=dice, die=Die.ARTILLERY, kind=EventKind.MISFIRE)
            scorched += misfire(battle, unit_id, team)
            continue
        nozzle = _nozzle(unit, team[0], aim.at)
        tip = nozzle.advanced(slide)
        flame = teardrop(tip)
        marks = Mark(Drawing.SHOT, (nozzle.at, tip.at)), Mark(Drawing.FLAME, outline_of(flame))
        text = f"The flame leaps {inches(slide)}."
        battle.log("WARP-3", text, unit_id, dice=dice, die=Die.ARTILLERY, marks=marks, kind=EventKind.SHOT)
        scorched += scorch(battle, flame, warpfire_blow(unit_id, team), "WARP-4", "WARP-5")
    panic_at_warpfire(battle, unit_id, scorched)


BLOWN_UP = ChartRow(1, 2, 'Both crew vanish in a ball of fire, which hits every model within D3+1".')
FUEL_ALIGHT = ChartRow(3, 4, 'The fuel is alight. Its carrier runs 2D6" at random, then explodes over D3".')
BLOCKED = ChartRow(5, 6, "The nozzle is blocked, and each of the two crew takes a warpfire hit.")
MISFIRES = Chart("Warpfire misfire", (BLOWN_UP, FUEL_ALIGHT, BLOCKED))


def warpfire_blow(unit_id: UnitId, team: Stand) -> Blow:
    """Returns the blow that a team's warpfire deals (WARP-5)."""
    weapon = team[0].part.missile_weapon
    assert weapon
    return Blow(weapon.strength, unit_id, weapon)


def panic_at_warpfire(battle: Battle, unit_id: UnitId, scorched: list[UnitId]) -> None:
    """Tests those who lost models (WARP-6). They run from the enemy who burned them, or else from the nearest."""
    team = battle.unit(unit_id)
    for key in scorched:
        threat = None if battle.unit(key).side is team.side else team.pose.at
        panic_test(battle, key, "WARP-6", "losses to warpfire", threat)


def misfire(battle: Battle, unit_id: UnitId, team: Stand) -> list[UnitId]:
    unit = battle.unit(unit_id)
    (die,) = dice = battle.roll("misfire", unit_id)
    row = MISFIRES.row(die)
    rule = {BLOWN_UP: "WARP-7", FUEL_ALIGHT: "WARP-8", BLOCKED: "WARP-9"}[row]
    battle.log(rule, row.text, unit_id, dice=dice, chart=MISFIRES)
    spot = stand_pose(unit, team).at
    if row is BLOCKED:
        return _burn(battle, unit_id, team, [Struck(unit, model) for model in team])
    if row is FUEL_ALIGHT:
        start, run = unit.pose_of(team[1]).at, battle.roll("run", unit_id, 2)
        (bearing,) = battle.roll("arrow", unit_id, die=Die.BEARING)
        spot = along(start, bearing, sum(run))
        marks = (Mark(Drawing.DASH, (start, spot)),)
        battle.log(rule, f"The fuel carrier runs {inches(sum(run))}, ablaze.", unit_id, dice=run, marks=marks)
        return barrels_explode(battle, unit_id, team, spot)
    ground = stand_outline(unit, team)
    dice = battle.roll("blast", unit_id, die=Die.D3)
    radius = dice[0] + 1
    marks = (Mark(Drawing.BLAST, (spot,), radius + team[0].depth * 0.75),)
    battle.log(rule, f"The fireball reaches {inches(radius)}.", unit_id, dice=dice, die=Die.D3, marks=marks)
    slay(battle, unit_id, team)
    near = models_near(battle.position, ground, radius)
    return _burn(battle, unit_id, team, [hit for hit in near if within(hit.base, ground, radius)])


def barrels_explode(battle: Battle, unit_id: UnitId, team: Stand, spot: Point) -> list[UnitId]:
    """Blows up a team's fuel, and returns the units that have lost a model (WARP-8)."""
    (radius,) = dice = battle.roll("blast", unit_id, die=Die.D3)
    text = f"The barrels explode, killing their carrier and showering everything within {inches(radius)}."
    battle.log("WARP-8", text, unit_id, dice=dice, die=Die.D3, marks=(Mark(Drawing.BLAST, (spot,), radius),))
    slay(battle, unit_id, team[1:])
    near = models_near(battle.position, Shape([spot]), radius)
    return _burn(battle, unit_id, team, [hit for hit in near if gap_to_point(hit.base, spot) <= radius])


def _burn(battle: Battle, unit_id: UnitId, team: Stand, hits: list[Struck]) -> list[UnitId]:
    """Hits these models with warpfire, and returns the units that have lost one."""
    return units_with_losses(strike(battle, hits, warpfire_blow(unit_id, team), "WARP-5"))
