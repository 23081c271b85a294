"""Deploys the armies, a choice at a time (BAT-8, BAT-9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.deployment.lanes import needs_a_lane
from rules.chapters.deployment.orders import infiltrates, plan_automatically
from rules.chapters.deployment.placing import follows
from rules.chapters.harm.casualties import destroy
from rules.chapters.roll_offs import roll_off
from rules.chapters.scenario.registry import scenario_of
from rules.chapters.shooting.methods import needs_clear_line
from rules.engine.plans import Plan
from rules.engine.questions import Orders
from rules.model.models import Fate
from rules.model.position import Position
from rules.model.units import Category, Unit, Whereabouts, remembered
from rules.names import Side, UnitId
from rules.orders import Deploy, DeployAll, kinds_of

MACHINES, MONSTERS, CHARACTERS = "all machines", "all monsters", "all characters"
_DRAWN_FROM = 3  # units
_LEANS = tuple(str(n / 10) for n in range(-10, 11))

Choices = dict[str, list[Unit]]  # by the id of a regiment, or one of the three names above


def in_reserve(position: Position, side: Side) -> list[Unit]:
    return [unit for unit in position.units.values() if unit.in_reserve and unit.side is side]


def choices(position: Position, side: Side) -> Choices:
    """Returns what a side has still to place: each regiment with its team, the machines, the monsters and the
    characters.
    """
    groups: Choices = {}
    for unit in sorted(_waiting(position, side), key=_precedence):
        groups.setdefault(_choice_of(unit), []).append(unit)
    return groups


def _waiting(position: Position, side: Side) -> Iterator[Unit]:
    late = scenario_of(position.terms).held_back(position, side)
    return (u for u in in_reserve(position, side) if u.id not in late and not infiltrates(position, u))


@remembered
def _precedence(unit: Unit) -> tuple[bool, ...]:
    """Puts characters last. Units that need clear ground ahead come first, while the front line has room for them."""
    is_character = _choice_of(unit) == CHARACTERS
    return is_character, bool(unit.attached_to), not needs_clear_line(unit), not needs_a_lane(unit)


@remembered
def _choice_of(unit: Unit) -> str:
    if unit.category is Category.CHARACTER or (unit.category is Category.MONSTER and unit.rider):
        return CHARACTERS
    if unit.category is Category.MONSTER and unit.body:
        return MONSTERS
    return unit.attached_to or (MACHINES if unit.category is Category.MACHINE else unit.id)


@step("deployment.deploy_in_turns")
def deploy_in_turns(battle: Battle) -> None:
    counts = {side: len(choices(battle.position, side)) for side in Side}
    if counts[Side.SOUTH] == counts[Side.NORTH]:
        starter = roll_off(battle, "BAT-8", "to start deploying")
    else:
        starter = max(Side, key=counts.__getitem__)
        battle.log("BAT-8", f"{battle.name_of(starter)} start deploying, having more to place.", side=starter)
    battle.then(deploy_choice, starter)


@step("deployment.deploy_choice")
def deploy_choice(battle: Battle, side_name: str) -> None:
    """Gives one player a turn to place something. It passes to the other until both have finished."""
    side, position = Side(side_name), battle.position
    if _begin_choice(battle, side):
        battle.then(deploy_choice, side.enemy)
    elif any(_waiting(position, side.enemy)):
        scenario_of(position.terms).instead_of_deploying(battle, side)
        battle.then(deploy_choice, side.enemy)


@step("deployment.deploy_army")
def deploy_army(battle: Battle, side_name: str) -> None:
    """Deploys all of one side's choices, one after another."""
    if _begin_choice(battle, Side(side_name)):
        battle.then(deploy_army, side_name)


def _begin_choice(battle: Battle, side: Side) -> bool:
    position = battle.position
    if not (groups := choices(position, side)):
        return False
    battle.update(active=side)
    due = scenario_of(position.terms).due(position, side, groups)
    placed = _place_one(battle, side, [unit for key in due for unit in groups[key] if not follows(unit)])
    rest = next(group for group in groups.values() if any(unit.id == placed for unit in group))
    battle.then(finish_choice, *(unit.id for unit in rest))
    return True


@step("deployment.finish_choice")
def finish_choice(battle: Battle, *unit_ids: UnitId) -> None:
    side = battle.unit(unit_ids[0]).side
    if waiting := [
        battle.unit(key) for key in unit_ids if battle.unit(key).whereabouts is Whereabouts.RESERVE
    ]:
        _place_one(battle, side, waiting)
        battle.then(finish_choice, *unit_ids)
    elif not any(_waiting(battle.position, side)) and side not in battle.position.deployment.finished:
        deployment = battle.position.deployment
        battle.update(deployment=replace(deployment, finished=(*deployment.finished, side)))


@step("deployment.infiltrate")
def infiltrate(battle: Battle) -> None:
    """Has the infiltrators placed, after everyone else (BAT-9)."""
    position = battle.position
    waiting = [unit for side in Side for unit in in_reserve(position, side) if infiltrates(position, unit)]
    if len({unit.side for unit in waiting}) > 1:
        first = roll_off(battle, "BAT-9", "to infiltrate first")
        waiting.sort(key=lambda unit: unit.side is not first)
    for unit in waiting:
        battle.then(finish_choice, unit.id)


def ask_to_place(battle: Battle, side: Side, units: list[Unit], rule: str, prompt: str) -> Plan | None:
    """Asks for a unit to be placed. Returns None if the player leaves the rest to the referee."""
    order, plan = battle.take_order(
        Orders(
            side=side,
            kind="deployment",
            rule=rule,
            prompt=prompt,
            about="deploy",
            units=tuple(unit.id for unit in units),
            accepts=kinds_of(Deploy, DeployAll),
            finish="Deploy the rest for me",
        )
    )
    return plan if isinstance(order, Deploy) else None


def _prompt(position: Position, units: list[Unit]) -> str:
    if len(units) > 1:
        return "Place a unit in your zone."
    where = "wherever the enemy cannot see" if infiltrates(position, units[0]) else "in your zone"
    return f"Place {units[0].name} {where}."


def _drawn(battle: Battle, units: list[Unit]) -> tuple[Unit, float]:
    """Draws the next unit and its lean in secret, so that the enemy cannot repeat the referee's placing (BAT-18)."""
    # The widest go early, or the gaps that chance leaves in the line would not take them.
    widest = [unit.id for unit in sorted(units, key=lambda unit: -unit.frontage)[:_DRAWN_FROM]]
    unit = battle.unit(battle.draw("next-to-deploy", f"{widest[0]}/{len(units)}", widest))
    return unit, float(battle.draw("place-in-line", unit.id, _LEANS))


def _place_one(battle: Battle, side: Side, units: list[Unit]) -> UnitId:
    position, deployment, unit = battle.position, battle.position.deployment, units[0]
    plan, logged = None, len(battle.events)
    if side not in deployment.automatic:
        plan = ask_to_place(battle, side, units, "BAT-8", _prompt(position, units))
        if not plan:
            battle.update(deployment=replace(deployment, automatic=(*deployment.automatic, side)))
    lean = None
    if deployment.unseen and not plan:
        unit, lean = _drawn(battle, units)
    if plan := plan or plan_automatically(position, unit, lean):
        battle.carry_out(plan)
        unit = next(waiting for waiting in units if any(placed.id == waiting.id for placed in plan.units))
    else:
        battle.change(unit.id, whereabouts=Whereabouts.TABLE)
        battle.log("BAT-7", f"{unit.does('miss')} the battle, as there is no room left.", unit.id)
        destroy(battle, unit.id, Fate.FLED)
    if deployment.unseen:
        battle.events[logged:] = [replace(event, secret_to=side) for event in battle.events[logged:]]
    return unit.id
