"""Defines the Flank Attack scenario (BAT-21)."""

from math import ceil, fsum

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.deployment.orders import plan_automatically
from rules.chapters.deployment.placing import follows
from rules.chapters.deployment.sequence import ask_to_place, in_reserve
from rules.chapters.deployment.zones import Front, Zone, enemy_bases
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.movement.rates import MARCH_BLOCK, movement_rate
from rules.chapters.movement.travel import travel_as_planned
from rules.chapters.scenario.base import Emblem, Objective, ScenarioRules, attacker_in
from rules.engine.plans import Plan
from rules.engine.questions import Choice, ClearGround, Option
from rules.geometry.points import Pose
from rules.geometry.shapes import box
from rules.hooks import places
from rules.model.items import RevealOn
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.terrain import Table
from rules.model.units import Category, Unit, Whereabouts
from rules.names import Side, UnitId
from rules.rosters.naming import renamed, with_ordinal, without_ordinal
from rules.terms import Scenario
from rules.utils.grammar import counted

_ARRIVAL = 3  # the turn
_MARGIN = 12  # kept clear of terrain at each short edge, and of flankers at each long one
_EDGES = {"west": 90, "east": 270}  # and the way that troops face as they come on
_SEND, _SUGGEST = "send", "suggest"

_Parties = dict[UnitId, list[Unit]]  # each unit, with those that were mustered with it


class FlankAttack(ScenarioRules):
    scenario = Scenario.FLANK_ATTACK

    def clear_ground(self, position: Position, side: Side | None) -> tuple[ClearGround, ...]:
        reason, half = f'Only a river may lie within {_MARGIN}" of the short edges.', position.table.depth / 2
        strips = (box(_edge(position.table, facing), -half, half, 0, _MARGIN) for facing in _EDGES.values())
        return tuple(ClearGround(self.rule, reason, tuple(strip.points), but_rivers=True) for strip in strips)

    def deploy(self, battle: Battle) -> None:
        side = attacker_in(battle.position)
        battle.update_secrets(side, flankers=_suggested(_parties(battle.position, side)))
        battle.then(split_the_army)
        super().deploy(battle)

    def zone(self, position: Position, side: Side) -> Zone:
        if (facing := position.situation.bearing) is None:
            return super().zone(position, side)
        front, enemies = _way_on(position.table, facing), enemy_bases(position, side)
        return Zone(self.rule, front.ground, (front,), enemies, fixed_facing=True, backs_to_edge=True)

    def held_back(self, position: Position, side: Side) -> tuple[UnitId, ...]:
        return position.secrets_of(side).flankers

    def unseen(self, position: Position) -> list[Unit]:
        """Returns all that has not deployed, since the flankers would be the rest of any list that was seen."""
        if not _is_awaited(position):
            return []
        units = position.units.values()
        return [unit for unit in units if position.standing_in(unit.id).whereabouts is Whereabouts.RESERVE]

    def allows_infiltration(self, position: Position, unit: Unit) -> bool:
        return unit.id not in self.held_back(position, unit.side)

    def reinforce(self, battle: Battle) -> None:
        position, side = battle.position, battle.position.active
        if side is not position.terms.attacker or position.turn < _ARRIVAL or not in_reserve(position, side):
            return
        if position.situation.bearing is None:
            _pick_an_edge(battle, side)
        battle.then(bring_on_flankers)
        places.AFTER_REINFORCEMENTS.reach(battle)

    def progress(self, position: Position) -> str:
        if not position.turn:
            return ""
        waiting = in_reserve(position, attacker_in(position))  # none, in the enemy's view of unseen flankers
        number = f": {counted(len(waiting), 'unit')}" if waiting else ""
        if _is_awaited(position):
            return f"The flankers arrive in turn {_ARRIVAL}{number}."
        return f"The flankers have yet to come on{number}." if waiting else ""

    def objectives(self, position: Position) -> tuple[Objective, ...]:
        side, facing = position.terms.attacker, position.situation.bearing
        if not (_is_awaited(position) or (side and in_reserve(position, side))):
            return ()
        fronts = [_way_on(position.table, way) for way in _EDGES.values() if facing in (None, way)]
        label = "Flankers?" if facing is None else "Flankers"
        return tuple(
            Objective(Emblem.EDGE, tuple(f.pose.to_table(x, -f.depth) for x in (-f.half, f.half)), label)
            for f in fronts
        )


def _is_awaited(position: Position) -> bool:
    """Returns whether the flanking force has still to show itself."""
    return position.situation.bearing is None and position.turn <= _ARRIVAL and not position.result


def _edge(table: Table, facing: float) -> Pose:
    return Pose(0 if facing == _EDGES["west"] else table.width, table.depth / 2, facing)


def _way_on(table: Table, facing: float) -> Front:
    return Front(_edge(table, facing).advanced(_MARGIN), table.depth / 2 - _MARGIN, _MARGIN)


# --- Splitting the army


@step("flank_attack.split_the_army")
def split_the_army(battle: Battle) -> None:
    """Has the player move one unit at a time between his two forces, until he is content."""
    side = attacker_in(battle.position)
    parties, flankers = _parties(battle.position, side), battle.position.secrets_of(side).flankers
    battle.update(active=side)
    answer = battle.choose(_splitting(side, parties, flankers))
    if answer == _SEND:
        _renumber(battle, side, flankers)
        names = ", ".join(battle.unit(key).name for key in flankers) or "nobody"
        battle.log("BAT-21", f"{battle.name_of(side)} send part of the army round the flank.", side=side)
        battle.log("BAT-21", f"Your flanking force: {names}.", side=side, secret_to=side)
        return
    if answer == _SUGGEST:
        flankers = _suggested(parties)
    elif answer in flankers:
        recalled = {unit.id for unit in parties[answer]}
        flankers = tuple(key for key in flankers if key not in recalled)
    else:
        flankers += tuple(unit.id for unit in parties[answer])
    battle.update_secrets(side, flankers=flankers)
    battle.then(split_the_army)


def _renumber(battle: Battle, side: Side, flankers: tuple[UnitId, ...]) -> None:
    """Numbers namesakes as if the frontal force were the whole army, or the Second Clanrats would betray the First."""
    namesakes: dict[str, list[Unit]] = {}
    names = {unit.name for unit in battle.position.units.values()}
    for unit in battle.position.units.values():
        title = without_ordinal(unit.name)
        if unit.side is side and unit.name == with_ordinal(title, len(namesakes.get(title, ())) + 1):
            namesakes.setdefault(title, []).append(unit)
    for title, units in namesakes.items():
        frontal = [unit for unit in units if unit.id not in flankers]
        if 0 < len(frontal) < len(units):
            for place, unit in enumerate(sorted(units, key=lambda unit: unit.id in flankers), 1):
                is_alone = place == len(frontal) == 1 and title not in names
                name = title if is_alone else with_ordinal(title, place)
                if name != unit.name:
                    bearers = battle.unit(unit.id), battle.position.standing_in(unit.id)
                    battle.put(*(renamed(each, unit, name) for each in bearers))
                    battle.log("BAT-21", f"{unit.name_is} now called {name}.", unit.id, secret_to=side)


def _splitting(side: Side, parties: _Parties, flankers: tuple[UnitId, ...]) -> Choice:
    total, sent = _worth(parties, *parties), _worth(parties, *(key for key in parties if key in flankers))
    least = ceil(total * 2 / 3) / 2  # a third, to the half point
    # An army that cannot be split fairly goes by the suggestion.
    fair = total <= 3 * sent <= 2 * total or flankers == _suggested(parties)
    names = ", ".join(party[0].name for key, party in parties.items() if key in flankers) or "nobody"
    options = [Option(_SEND, "Send them") if fair else Option(_SUGGEST, "Choose for me")]
    for key, party in parties.items():
        verb = "Recall" if key in flankers else "Add"
        options.append(Option(key, f"{verb} {party[0].name}", f"{_worth(parties, key):,g} points"))
    return Choice(
        side=side,
        kind="flanking-force",
        rule="BAT-21",
        prompt=f"Your flanking force is {names}: {sent:,g} points. It needs {least:,g} to {total - least:,g}.",
        about="divide the army",
        options=tuple(options),
    )


def _parties(position: Position, side: Side) -> _Parties:
    parties: _Parties = {}
    for unit in sorted(in_reserve(position, side), key=lambda unit: bool(unit.attached_to)):
        parties.setdefault(unit.attached_to or unit.id, []).append(unit)
    # One who is mounted, or an engine that is pushed, stands in another unit already.
    for unit in position.units.values():
        if unit.side is side and (host := position.host_of(unit.id)):
            parties[host.attached_to or host.id].append(unit)
    return parties


def _worth(parties: _Parties, *keys: UnitId) -> float:
    """Returns their cost without unrevealed items, whose price the split would otherwise hint at."""
    return sum(unit.cost for key in keys for unit in parties[key])


def _suggested(parties: _Parties) -> tuple[UnitId, ...]:
    """Returns the swiftest third, leaving the guns and the General if it can."""

    def reluctance(key: UnitId) -> tuple[bool, float]:
        leads = any(unit.includes(Trait.GENERAL) for unit in parties[key])
        return leads or parties[key][0].category is Category.MACHINE, -movement_rate(parties[key][0])

    total = _worth(parties, *parties)
    keys: list[UnitId] = []
    for key in sorted(parties, key=reluctance):
        if 3 * _worth(parties, *keys) < total and 3 * _worth(parties, *keys, key) <= 2 * total:
            keys.append(key)
    return tuple(unit.id for key in keys for unit in parties[key])


# --- Arriving


def _pick_an_edge(battle: Battle, side: Side) -> None:
    position = battle.position

    def remoteness(name: str) -> float:
        edge = _edge(position.table, _EDGES[name])
        return fsum(edge.to_local(enemy.centre)[1] for enemy in position.troops(side.enemy))

    def hand(name: str) -> str:
        return "left" if (name == "west") == (side is Side.SOUTH) else "right"

    question = Choice(
        side=side,
        kind="flank-edge",
        rule="BAT-21",
        prompt="Your flanking force is here. By which edge does it come on?",
        about="choose a flank",
        options=tuple(
            Option(name, f"The {name} edge", f"on your army's {hand(name)}")
            for name in sorted(_EDGES, key=remoteness)
        ),
    )
    name = battle.choose(question)
    battle.update_situation(bearing=_EDGES[name])
    battle.log("BAT-21", f"The flankers of {battle.name_of(side)} appear in the {name}.", side=side)


@step("flank_attack.bring_on_flankers")
def bring_on_flankers(battle: Battle) -> None:
    side = battle.position.active
    if not (waiting := _ready_to_come_on(battle.position)):
        return
    prompt = "Place your flankers along the edge. They may then move, but not charge."
    if plan := ask_to_place(battle, side, waiting, "BAT-21", prompt):
        _come_on(battle, plan)
        battle.then(bring_on_flankers)
        return
    rest = in_reserve(battle.position, side)
    for unit in sorted(rest, key=lambda unit: (unit.category is Category.CHARACTER, follows(unit))):
        if unit in _ready_to_come_on(battle.position) and (plan := plan_automatically(battle.position, unit)):
            _come_on(battle, plan)
        else:
            battle.log("BAT-21", f"{unit.name} must wait for room.", unit.id)


def _ready_to_come_on(position: Position) -> list[Unit]:
    """Returns the flankers who may come on now. A team waits for its regiment."""
    waiting = in_reserve(position, position.active)
    ids = [unit.id for unit in waiting]
    return [unit for unit in waiting if not (follows(unit) and unit.attached_to in ids)]


def _come_on(battle: Battle, plan: Plan) -> None:
    travel_as_planned(battle, replace(plan, rule="BAT-21"))
    unit = plan.units[0]
    near = any(unit.is_within(MARCH_BLOCK, enemy) for enemy in battle.position.troops(unit.side.enemy))
    battle.change_turn(unit.id, moved=True, enemy_near=near)
    reveal(battle, unit.models, RevealOn.BATTLE_BEGINS)
