"""Counts victory points, and names the winner (BAT-12 to BAT-17)."""

from rules.chapters.harm.casualties import has_freed_captive
from rules.hooks import SpecialRule, rules_named, scores
from rules.model.models import Fate, Model
from rules.model.parts import Trait
from rules.model.position import Award, Position, Result
from rules.model.units import (
    Category,
    Unit,
    Whereabouts,
    remembered_anywhere,
    remembered_by_makeup,
)
from rules.names import Side, UnitId
from rules.terms import Scoring
from rules.utils.grammar import counted

FORCE = 5  # BAT-17: models enough to hold ground
_MARGINAL, _CRUSHING = 5, 20  # BAT-12: leads, for armies of 3,000 points


def tally(position: Position) -> tuple[Award, ...]:
    """Returns the score if the battle ended now."""
    unit_of_score = _unit_of_score(position)
    awards = []
    for unit in position.units.values():
        if unit.cost and is_lost(position, unit.id) and not _rider_goes_on(position, unit):
            points = unit.cost if unit_of_score > 1 else _hundreds(position, unit)
            machine = next((model for model in _own_models(position, unit) if model.is_machine), None)
            # The unit of a machine that is destroyed has taken the name of its crew.
            name = machine.part.name if machine and not unit.machine else unit.name
            reason = f"{name} {_how_lost(position, unit)}"
            if points:
                awards.append(Award(unit.side.enemy, points, reason, "CREW-17" if machine else "BAT-13"))
            if any(Trait.GENERAL in model.part.rules for model in _own_models(position, unit)):
                awards.append(Award(unit.side.enemy, unit_of_score, "The enemy general lost", "BAT-13"))
        for trophy in unit.trophies if unit.models else ():
            awards.append(
                Award(
                    unit.side,
                    unit_of_score * (1 + trophy.battle_standard),
                    f"Captured {trophy.name}",
                    "BAT-13",
                )
            )
    return (*awards, *quarters_held(position))


def quarters_held(position: Position) -> list[Award]:
    """Returns an award for each quarter of the table in which only one side has a force (BAT-17)."""
    present: dict[str, list[Side]] = {}
    for unit in filter(is_a_force, position.on_table):
        x, y = unit.centre
        half = "north" if y > position.table.depth / 2 else "south"
        quarter = f"{half}-{'east' if x > position.table.width / 2 else 'west'}"
        present.setdefault(quarter, []).append(unit.side)
    return [
        Award(sides[0], _unit_of_score(position), f"Holding the {quarter} quarter", "BAT-17")
        for quarter, sides in present.items()
        if sides[0].enemy not in sides
    ]


def _rider_goes_on(position: Position, unit: Unit) -> bool:
    """Returns whether it is a chariot whose character has outlived it (BAT-15)."""
    if unit.category is not Category.MACHINE:
        return False
    riders = [u for u in position.units.values() if u.parent == unit.id and u.category is Category.CHARACTER]
    return not all(is_lost(position, rider.id) for rider in riders)


def _unit_of_score(position: Position) -> int:
    return 100 if position.terms.scoring is Scoring.VP100 else 1


def _hundreds(position: Position, unit: Unit) -> float:
    """Returns its worth in hundreds (BAT-15). A rider lost with his monster adds what the two are worth together."""
    mount = position.units.get(unit.parent or "")
    if mount and mount.category is Category.MONSTER and is_lost(position, mount.id):
        return max((unit.cost + mount.cost) // 100, 1) - _hundreds(position, mount)
    rules = rules_named(_rules_of_the_lost(unit))
    return scores.VICTORY_POINTS.among(rules).of(max(unit.cost // 100, 1), unit, position)


def is_lost(position: Position, unit_id: UnitId) -> bool:
    """Returns whether it is destroyed, fleeing or fled, judged by its own models wherever they now stand."""
    unit = position.units[unit_id]
    standing_in = position.standing_in(unit_id)
    is_present = unit_id in _rules_by_home(standing_in)
    lost = standing_in.fleeing if is_present else not has_freed_captive(position, unit)
    rules = _own_judges(unit) if standing_in is unit else _judges(unit, standing_in)
    return scores.LOST.among(rules).of(lost, unit, position) if rules else lost


def _judges(unit: Unit, standing_in: Unit) -> list[SpecialRule]:
    """Returns the rules of its own models, living or not, that have a say in whether it is lost."""
    slugs = (*_rules_by_home(standing_in).get(unit.id, ()), *_rules_of_the_lost(unit))
    return [rule for rule in rules_named(dict.fromkeys(slugs)) if scores.LOST in rule.handlers]


@remembered_anywhere
def _own_judges(unit: Unit) -> list[SpecialRule]:
    return _judges(unit, unit)


@remembered_by_makeup
def _rules_by_home(unit: Unit) -> dict[UnitId, dict[str, None]]:
    """Returns its models' rules by home unit. This is cached, as the score is counted after every order."""
    found: dict[UnitId, dict[str, None]] = {}
    for model in unit.models:
        found.setdefault(model.home, {}).update(dict.fromkeys(model.part.rules))
    return found


@remembered_anywhere
def _rules_of_the_lost(unit: Unit) -> dict[str, None]:
    return dict.fromkeys(rule for model in unit.lost for rule in model.part.rules)


def is_wiped_out(position: Position, side: Side) -> bool:
    """Returns whether it has no model on the table, flying high or yet to arrive (BAT-11)."""
    units = (unit for unit in position.units.values() if unit.owner is side)
    return not any(unit.living and unit.whereabouts is not Whereabouts.AWAY for unit in units)


@remembered_anywhere
def is_a_force(unit: Unit) -> bool:
    """Returns whether it is a regiment that is fit to hold ground (BAT-17)."""
    return unit.category is Category.REGIMENT and unit.strength >= FORCE and not unit.fleeing


def won_by(position: Position, winner: Side, how: str) -> Result:
    """Returns a victory on a scenario's own terms. The points are counted all the same."""
    return Result(winner, f"A victory for {position.armies[winner].name}: {how}.", tally(position))


def result_of(position: Position) -> Result:
    awards = tally(position)
    south, north = (Result(None, "", awards).points(side) for side in Side)
    if south == north:
        return Result(None, f"A draw, at {counted(south, 'victory point')} each.", awards)
    winner = Side.SOUTH if south > north else Side.NORTH
    lead, size = abs(south - north) * 3000, position.terms.points * _unit_of_score(position)
    degree = "marginal" if lead <= _MARGINAL * size else "crushing" if lead >= _CRUSHING * size else "solid"
    score = f"{counted(max(south, north), 'victory point')} to {min(south, north):g}"
    return Result(winner, f"A {degree} victory for {position.armies[winner].name}, by {score}.", awards)


def _own_models(position: Position, unit: Unit) -> list[Model]:
    standing_in = position.standing_in(unit.id)
    return [*(model for model in standing_in.models if model.home == unit.id), *unit.lost]


def _how_lost(position: Position, unit: Unit) -> str:
    status = position.status(unit.id)
    if any(model.is_machine and model.fate is not Fate.FLED for model in unit.lost):
        return "destroyed"  # whatever has become of its crew
    if status in ("abandoned", "fleeing"):
        return status
    if unit.lost and unit.lost[-1].fate is Fate.FLED and not unit.models:
        return "fled"
    return "slain" if unit.category is Category.CHARACTER else "destroyed"
