"""Loads every rule, and sets a battle up. Rules register themselves as their modules are imported."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from rules.battle import queued
from rules.chapters.scenario.registry import scenario_of
from rules.chapters.sequence.battle import open_battle
from rules.hooks.data import load_special_rules
from rules.model.parts import Trait
from rules.model.position import Army, Force, Position
from rules.model.terrain import Table
from rules.names import Side
from rules.rosters.catalogue import HOME_MADE, army_lists
from rules.rosters.mustering import muster_army, secrets_of
from rules.rosters.naming import told_apart
from rules.rosters.roster import Roster
from rules.terms import Terms
from rules.utils.data_files import RULES

# An army's modules of these names use the whole referee, so they are loaded after it, by those who need them.
_STRATEGIES, _OUTCOMES = "computer.py", "outcomes.py"


def battle_of(rosters: Mapping[Side, Roster], table: Table, terms: Terms) -> Position:
    """Returns the opening position, with both armies in reserve and the battle on the agenda."""
    scenario = scenario_of(terms)
    rosters = told_apart(rosters, lists_are_hidden=scenario.hides_lists)
    names = {side: rosters[side].name for side in Side}
    if names[Side.SOUTH] == names[Side.NORTH]:
        names = {side: f"{name} ({side})" for side, name in names.items()}
    armies = {side: Army(names[side], (force_from(rosters[side].army),)) for side in Side}
    units = {unit.id: unit for side in Side for unit in muster_army(rosters[side], side)}
    secrets = {side: secrets_of(rosters[side], side) for side in Side}
    terms = replace(terms, turns=scenario.turns or terms.turns, attacker=_attacker(rosters, terms))
    table = replace(table, name=scenario.name, features=(), generated=True) if scenario.own_terrain else table
    return Position(table, armies, units, terms, secrets=secrets, agenda=(queued(open_battle),))


def force_from(list_slug: str) -> Force:
    catalogue = army_lists()[list_slug]
    return Force(list_slug, catalogue.race, catalogue.army_rules)


def with_forces_of_units(position: Position) -> Position:
    """Returns a position that was set out by hand, with a force for each list that a side's units come from."""
    units = sorted(position.units.values(), key=lambda unit: Trait.GENERAL not in unit.rules)
    armies = {}
    for side, army in position.armies.items():
        lists = dict.fromkeys(unit.entry.partition("/")[0] for unit in units if unit.owner is side)
        armies[side] = replace(army, forces=tuple(map(force_from, lists or [HOME_MADE])))
    return replace(position, armies=armies)


def _attacker(rosters: Mapping[Side, Roster], terms: Terms) -> Side | None:
    """Returns who attacks. If the roles are open and uneven, the larger army has the larger one."""
    scenario, (smaller, larger) = scenario_of(terms), sorted(Side, key=lambda side: rosters[side].points)
    if terms.attacker or not scenario.is_uneven or rosters[smaller].points == rosters[larger].points:
        return terms.attacker if scenario.roles else None
    return larger if scenario.roles[0].share == 1 else smaller


def load_rules() -> None:
    """Loads all that can define a step, a planner, a special rule or a scenario."""
    load_special_rules()
    for folder in ("chapters", "scenarios/book", "campaigns/honours", "armies"):
        _import(path for path in (RULES / folder).rglob("*.py") if path.name not in (_STRATEGIES, _OUTCOMES))


def load_army_strategies() -> None:
    """Loads how the computer plays each army."""
    _import((RULES / "armies").rglob(_STRATEGIES))


def load_army_outcomes() -> None:
    """Loads how self-play checks each army's own kinds of claim."""
    _import((RULES / "armies").rglob(_OUTCOMES))


def _import(paths: Iterable[Path]) -> None:
    for path in sorted(paths):
        parts = path.relative_to(RULES.parent).with_suffix("").parts
        import_module(".".join(parts).removesuffix(".__init__"))


load_rules()
