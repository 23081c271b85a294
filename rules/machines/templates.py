"""Attacks that hit whatever is in a place: templates, blasts and cannonballs (TPL-1 to TPL-6)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import acos, cos, dist, pi, sin

from msgspec import Struct

from rules.battle import Battle
from rules.events import Drawing, Mark
from rules.geometry.points import Point, Pose
from rules.geometry.shapes import Shape, hull, overlaps, shared_area
from rules.harm import Blow, Harm, harm
from rules.names import UnitId
from rules.position import Position
from rules.shooting.targets import CROWD, stands_out
from rules.units import Model, Unit

LARGE_ROUND = 1.5  # TPL-1: its radius
_FLAME_LENGTH, _FLAME_RADIUS = 8, 1.25  # TPL-2


class Struck(Struct, frozen=True):
    unit: Unit
    model: Model

    @property
    def base(self) -> Shape:
        return self.unit.bases[self.model.id]


def teardrop(tip: Pose) -> Shape:
    """TPL-2: pointing away from its tip."""
    middle = _FLAME_LENGTH - _FLAME_RADIUS
    round_end = pi - acos(_FLAME_RADIUS / middle)
    angles = (round_end * n / 12 for n in range(-12, 13))
    return hull(
        [tip.at, *(tip.to_table(_FLAME_RADIUS * sin(a), middle + _FLAME_RADIUS * cos(a)) for a in angles)]
    )


def models_near(position: Position, area: Shape, inches: float = 0) -> Iterator[Struck]:
    """A quick first sift: every model that could be within this distance of an area."""
    for unit in position.on_table:
        if unit.outline.near(area, inches):
            yield from (
                Struck(unit, model) for model in unit.models if unit.bases[model.id].near(area, inches)
            )


def covered(position: Position, template: Shape) -> tuple[list[Struck], list[Struck]]:
    """TPL-3, TPL-5: the models under a template, and those that it only grazes."""
    under, grazed = [], []
    for struck in models_near(position, template):
        share = shared_area(struck.base, template)
        if share >= min(struck.base.area, template.area) / 2 - 1e-6:
            under.append(struck)
        elif share > 1e-4:
            grazed.append(struck)
    return under, grazed


def hit_on_four(
    battle: Battle, source: UnitId, models: Sequence[Struck], rule: str, which: str
) -> list[Struck]:
    if not models:
        return []
    dice = battle.roll("partial hit", source, len(models))
    hit = [struck for struck, die in zip(models, dice, strict=True) if die >= 4]
    battle.log(rule, f"Models {which} are hit on 4+: {len(hit)} of {len(models)}.", source, dice=dice, need=4)
    return hit


def strike(battle: Battle, hits: Sequence[Struck], blow: Blow, rule: str) -> dict[UnitId, Harm]:
    """One hit on each of these models."""
    if not hits:
        battle.log(rule, "Nobody is hit.", blow.source)
        return {}
    tally = ", ".join(f"{number} of {name}" for name, number in Counter(_label(hit) for hit in hits).items())
    centres = Mark(Drawing.STRUCK, tuple(hit.base.centre for hit in hits))
    units = tuple(dict.fromkeys(hit.unit.id for hit in hits))
    battle.log(rule, f"Hit: {tally}.", blow.source, units=units, marks=(centres,))
    if any(hit.unit.machine for hit in hits):
        battle.log(
            "CREW-5", "A machine and each of its crew are hit separately, where they stand.", blow.source
        )
    done = {}
    for unit_id in units:
        struck = [hit for hit in hits if hit.unit.id == unit_id]
        done[unit_id] = harm(battle, unit_id, _after_warnings(battle, struck), blow, aimed=True)
    return done


def _after_warnings(battle: Battle, struck: list[Struck]) -> list[Model]:
    """CHR-12, TPL-6: Look out, Sir!"""
    unit, victims = struck[0].unit, [hit.model for hit in struck]
    if unit.strength < CROWD or unit.machine:
        return victims
    for place, character in enumerate(list(victims)):
        troopers = [model for model in unit.models if not model.is_character and model not in victims]
        if character.is_character and troopers and not stands_out(unit, character):
            (die,) = dice = battle.roll("look out", character.id)
            if die <= 5:
                victims[place] = min(troopers, key=lambda m: dist((m.x, m.y), (character.x, character.y)))
            outcome = "a trooper takes the hit" if die <= 5 else "too late"
            battle.log(
                "CHR-12", f"Look out, Sir! {character.part.name} is warned: {outcome}.", unit.id, dice=dice
            )
    return victims


def _label(hit: Struck) -> str:
    return f"{hit.unit.name}'s crew" if hit.unit.machine and not hit.model.is_machine else hit.unit.name


def outline_of(shape: Shape) -> tuple[Point, ...]:
    return tuple((round(x, 2), round(y, 2)) for x, y in shape.points)


def friends_beneath(position: Position, unit: Unit, area: Shape) -> list[str]:
    return [
        friend.name
        for friend in position.friends_of(unit)
        if any(overlaps(area, shape) for shape in friend.footprint)
    ]
