"""Resolves flight from a combat, and the pursuit (COM-28 to COM-33, PSY-11)."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.combat.standards import lose_standards
from rules.chapters.harm.casualties import destroy
from rules.chapters.magic.items.revealing import as_known_to
from rules.chapters.movement.fleeing import Flight, distance_run, flee, lost_to_the_ground, running_roll
from rules.chapters.movement.rates import running_dice
from rules.chapters.movement.straight_moves import charge_by_accident, move_straight
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.travel import (
    PlannedMove,
    anyone_interrupts,
    travel,
    travel_as_planned,
    will_be_interrupted,
)
from rules.chapters.psychology.attitudes import hates, is_frenzied
from rules.chapters.psychology.leadership import leadership, leadership_test
from rules.engine.events import EventKind
from rules.engine.paths import MoveReason
from rules.engine.plans import Plan
from rules.engine.questions import Choice, Option
from rules.geometry.points import Pose, bearing_to
from rules.geometry.tolerances import HAIR
from rules.hooks import actions
from rules.model.formations.layout import about_centre, faced
from rules.model.formations.ranks import regrouped
from rules.model.items import RevealOn
from rules.model.models import Fate
from rules.model.parts import Role, Trait
from rules.model.position import Position
from rules.model.units import Category, Unit, Whereabouts
from rules.names import UnitId
from rules.refusal import Reason
from rules.utils.grammar import inches

HOLD_BACK = "hold-back"
_ALONG_THE_EDGE = 24  # inches each way in which returning pursuers look for room
_IN_FROM_THE_EDGE = 0.3


def rout(battle: Battle, unit_ids: Sequence[UnitId]) -> None:
    """Moves these fleeing units, and then any enemies who have beaten them and give chase."""
    give_chase(battle, run_off(battle, unit_ids))


def run_off(battle: Battle, unit_ids: Sequence[UnitId]) -> dict[UnitId, Flight]:
    """Moves these fleeing units. Returns each enemy who is to pursue, with the flight that it follows."""
    unit_ids = [key for key in unit_ids if battle.unit(key).on_table and battle.unit(key).fleeing]
    foes = dict.fromkeys(foe.id for key in unit_ids for foe in battle.position.foes_of(key))
    chases = {foe: quarry for foe in foes if (quarry := _choose_quarry(battle, foe, unit_ids))}
    for key in unit_ids:
        if key in battle.position.this_phase.broken:
            captor = next((pursuer for pursuer, quarry in chases.items() if quarry == key), None)
            lose_standards(battle, battle.unit(key), captor)
    flights = {key: flee(battle, key) for key in unit_ids if battle.unit(key).on_table}
    return {pursuer: flights[quarry] for pursuer, quarry in chases.items() if quarry in flights}


def give_chase(battle: Battle, chases: Mapping[UnitId, Flight]) -> None:
    """Moves each pursuer who is still free to go."""
    for pursuer, flight in chases.items():
        unit = battle.unit(pursuer)
        if unit.on_table and not unit.fleeing and not battle.position.is_engaged(pursuer):
            _pursue(battle, pursuer, flight)


def _choose_quarry(battle: Battle, unit_id: UnitId, running: Sequence[UnitId]) -> UnitId | None:
    position, unit = battle.position, battle.unit(unit_id)
    if not _is_free_to_pursue(position, unit):
        return None
    quarries = [foe for foe in position.foes_of(unit_id) if foe.id in running]
    sheltered = is_sheltered(position, unit_id)
    options = [
        Option(foe.id, f"Pursue the crew of {foe.name}" if foe.machine else f"Pursue {foe.name}")
        for foe in quarries
    ]
    compelled = _must_pursue(unit, quarries)
    if not compelled:
        known = as_known_to(position, unit.side, RevealOn.LEADERSHIP)
        test = (
            "No test is needed behind an obstacle."
            if sheltered
            else f"Needs a test on Leadership {leadership(known, known.units[unit_id]).value}."
        )
        options.append(Option(HOLD_BACK, "Hold back", test))
    rule = "CREW-11" if any(foe.machine for foe in quarries) else "COM-31"
    question = Choice(
        side=unit.side,
        kind="pursuit",
        rule=rule,
        prompt=f"The enemy is running from {unit.name}.",
        about="decide whether to pursue",
        units=(unit_id, *(foe.id for foe in quarries)),
        options=tuple(options),
        barred={HOLD_BACK: compelled} if compelled else {},
    )
    choice = battle.choose(question)
    if choice != HOLD_BACK:
        return choice
    if sheltered:
        battle.log(rule, f"{unit.name}: {unit.verb('hold')} back behind the obstacle.", unit_id)
        return None
    return None if leadership_test(battle, unit_id, rule, "test to hold back") else quarries[0].id


def is_sheltered(position: Position, unit_id: UnitId) -> bool:
    """Returns whether it has defended an obstacle, and so may hold back without a test."""
    return any(e.defender == unit_id and e.across_obstacle for e in position.engagements_of(unit_id))


def _is_free_to_pursue(position: Position, unit: Unit) -> bool:
    if not unit.won_last_round or unit.fleeing or unit.garrison or Trait.HELD in unit.rules:
        return False
    foes = position.foes_of(unit.id)
    if any(not foe.fleeing or actions.BE_PURSUED.forbidden(foe, unit) for foe in foes):
        return False
    return running_dice(unit) > 0 and not actions.PURSUE.forbidden(unit)


def _must_pursue(unit: Unit, quarries: Sequence[Unit]) -> Reason | None:
    is_driven = any(model.part.role in (Role.CREW, Role.CHARACTER) for model in unit.aboard)
    if unit.body and unit.category is Category.MACHINE and not is_driven:
        return "CHA-10", "There is nobody aboard to hold it back."
    if is_frenzied(unit):
        return "PSY-19", "Frenzied troops always pursue."
    if Trait.MUST_PURSUE in unit.rules or Trait.EAGER in unit.rules:
        return "COM-28", f"{unit.name} must always pursue."
    if any(hates(unit.rules, quarry) for quarry in quarries):
        return "PSY-23", "Troops must pursue an enemy that they hate."
    return None


def _pursue(battle: Battle, unit_id: UnitId, flight: Flight) -> None:
    battle.disengage(unit_id)
    battle.put(regrouped(battle.unit(unit_id)).disengaged())
    unit, quarry = battle.unit(unit_id), battle.unit(flight.runners)
    course = bearing_to(unit.centre, flight.end)
    roll = running_roll(battle, unit_id, "COM-29", "pursue")
    unit = battle.unit(unit_id)  # he may have spent a re-roll
    distance = distance_run(battle.position, unit, course, roll)
    plan = partial(_plan_pursuit, battle, unit, quarry.id, course, distance)
    chase = plan() if anyone_interrupts(battle.position) else None
    if chase and will_be_interrupted(battle, chase.path, MoveReason.PURSUE):
        # Ruling: it must first get through whatever stops it, and goes no further than its quarry.
        travel(battle, chase, MoveReason.PURSUE)
        if (unit := battle.unit(unit_id)).living and not unit.fleeing:
            _try_to_catch(battle, unit, flight, roll, distance)
    else:
        before = battle.position
        _try_to_catch(battle, unit, flight, roll, distance)
        travel(battle, chase if chase and battle.position is before else plan(), MoveReason.PURSUE)


def _try_to_catch(battle: Battle, unit: Unit, flight: Flight, roll: int, distance: float) -> None:
    if not (quarry := battle.unit(flight.runners)).on_table:
        return
    caught, race = distance > flight.inches + HAIR, f"{inches(distance)} against {inches(flight.inches)}"
    outcome = (
        f"{unit.verb('catch')} {quarry.name}, {race}, and {unit.verb('destroy')} {quarry.pronoun('them')}"
        if caught
        else f"{unit.verb('fail')} to catch {quarry.name}, {race}"
    )
    text, reasons = f"{unit.name}: {outcome}.", lost_to_the_ground(roll, distance)
    battle.log(
        "COM-29",
        text,
        unit.id,
        units=(unit.id, quarry.id),
        reasons=reasons,
        kind=EventKind.RUN_DOWN,
        succeeded=caught,
    )
    if caught:
        destroy(battle, quarry.id, Fate.RUN_DOWN, by=unit.id)


def _plan_pursuit(
    battle: Battle, unit: Unit, quarry_id: UnitId, course: float, distance: float
) -> PlannedMove:
    chase = move_straight(battle.position, unit, course, distance, margin=0, behind=quarry_id, edges=False)
    deed = f"{unit.name}: {unit.verb('pursue')}"

    def arrive() -> None:
        if battle.position.table.is_left_by(chase.unit.outline):
            battle.change(unit.id, whereabouts=Whereabouts.PURSUING)
            battle.log("COM-33", f"{deed} off the table, to return next turn.", unit.id, marks=chase.marks)
            return
        if round(chase.inches, 1):
            battle.log("COM-30", f"{deed} {inches(chase.inches)}.", unit.id, marks=chase.marks)
        if chase.met and chase.met.side is not unit.side:
            charge_by_accident(battle, unit.id, chase.met.id, "COM-32")

    def rest(used: float) -> PlannedMove:
        return _plan_pursuit(battle, battle.unit(unit.id), quarry_id, course, max(distance - used, 0))

    return PlannedMove(
        chase.unit.having(moved=True, halted=("COM-30", "it has pursued")), chase.path, arrive, rest
    )


@step("combat.pursuers_return")
def pursuers_return(battle: Battle) -> None:
    """Brings back units that pursued off the table (COM-33). One that finds no room tries again next turn."""
    for unit in battle.position.units.values():
        away = (
            unit.whereabouts is Whereabouts.PURSUING and unit.models and unit.side is battle.position.active
        )
        if away and not unit.this_turn.halted and (back := _back_on_table(battle.position, unit)):
            back = replace(back, whereabouts=Whereabouts.TABLE).having(moved=True, returned=True)
            travel_as_planned(
                battle, Plan("COM-33", f"{unit.name}: {unit.verb('return')} from the pursuit.", (back,))
            )


def _back_on_table(position: Position, unit: Unit) -> Unit | None:
    table, (x, y) = position.table, unit.centre
    edges = [Pose(x, 0, 0), Pose(x, table.depth, 180), Pose(0, y, 90), Pose(table.width, y, 270)]
    edge = min(edges, key=lambda pose: pose.to_local(unit.centre)[1])
    unit = faced(unit, edge.facing)
    around = Surroundings(position, unit)
    for sideways in sorted(range(-_ALONG_THE_EDGE, _ALONG_THE_EDGE + 1), key=abs):
        back = about_centre(unit, edge.to_table(sideways, unit.tray[2] / 2 + _IN_FROM_THE_EDGE), edge.facing)
        if not around.obstruction(back.footprint):
            return back
    return None
