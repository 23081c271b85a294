"""Resolves attacks that hit whatever is in a place: templates, blasts and cannonballs (TPL-1 to TPL-6)."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from math import acos, cos, dist, pi, sin

from msgspec import Struct

from rules.battle import Battle
from rules.chapters.buildings.damage import batter, structures_under
from rules.chapters.buildings.garrisons import garrison_of
from rules.chapters.harm.allocation import CROWD, locate
from rules.chapters.harm.wounds import Harm, harm, harm_unit
from rules.chapters.magic.items.rerolls import roll_for
from rules.chapters.shooting.hits import share_out
from rules.chapters.shooting.targets import stands_out
from rules.engine.events import Drawing, Mark
from rules.geometry.points import Point, Pose
from rules.geometry.shapes import Shape, centred_box, chord, hull, overlaps, shared_area, touches
from rules.geometry.tolerances import ROUNDING
from rules.hooks import Rolls, any_rolls
from rules.hooks.kinds import OnWheels
from rules.model.blows import Blow
from rules.model.items import Roll
from rules.model.models import Model
from rules.model.parts import Role
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import ModelId, UnitId
from rules.utils.grammar import counted

LARGE_ROUND = 1.5  # TPL-1: its radius
_FLAME_LENGTH, _FLAME_RADIUS = 8, 1.25  # TPL-2
WARNED_IN_TIME = 5  # CHR-12: on this or less
_LEFT_BY_A_HAIR = -0.002
_LEAST_GRAZE = 1e-4  # square inches


class Struck(Struct, frozen=True):
    unit: Unit
    model: Model

    @property
    def base(self) -> Shape:
        return self.unit.bases[self.model.id]

    @property
    def share(self) -> Shape:
        """Returns as much of its base as counts under a template (CHA-16)."""
        model = self.model
        begins = max((rule.body_begins for rule in OnWheels.of(self.unit)), default=0) if model.is_body else 0
        if not begins:
            return self.base
        middle = self.unit.pose_of(model).advanced(-begins * model.depth / 2)
        return centred_box(middle, model.width, (1 - begins) * model.depth)


def teardrop(tip: Pose) -> Shape:
    """Returns the flame template, pointing away from its tip (TPL-2)."""
    middle = _FLAME_LENGTH - _FLAME_RADIUS
    round_end = pi - acos(_FLAME_RADIUS / middle)
    angles = (round_end * n / 12 for n in range(-12, 13))
    return hull(
        [tip.at, *(tip.to_table(_FLAME_RADIUS * sin(a), middle + _FLAME_RADIUS * cos(a)) for a in angles)]
    )


def swathe(tip: Pose) -> Shape:
    """Returns all that a flame may cover, when an artillery die throws it on from here."""
    return hull(point for throw in (2, 10) for point in teardrop(tip.advanced(throw)).points)


def models_near(position: Position, area: Shape, inches: float = 0) -> Iterator[Struck]:
    """Yields every model that could be within this distance of an area, as a quick first test."""
    for unit in position.on_table:
        if unit.outline.near(area, inches) and not unit.garrison:  # BLD-4
            yield from (
                Struck(unit, model) for model in unit.models if unit.bases[model.id].near(area, inches)
            )


def line_ahead(start: Pose, length: float) -> tuple[Point, Point]:
    """Returns a line a little to the left, so that one along the join of two bases takes one of them (ART-15)."""
    return start.to_table(_LEFT_BY_A_HAIR, 0), start.to_table(_LEFT_BY_A_HAIR, length)


def models_on(position: Position, line: tuple[Point, Point]) -> list[Struck]:
    near = models_near(position, Shape(line))
    return [hit for hit in near if not hit.model.aboard and chord(hit.base, *line, 0)]


def covered(position: Position, template: Shape) -> tuple[list[Struck], list[Struck]]:
    """Returns the models under a template, and those that it only grazes (TPL-3, TPL-5)."""
    under, grazed = [], []
    for struck in models_near(position, template):
        beneath = shared_area(struck.share, template)
        if beneath >= min(struck.share.area, template.area) / 2 - ROUNDING:
            under.append(struck)
        elif beneath > _LEAST_GRAZE:
            grazed.append(struck)
    return under, grazed


def hit_on(
    battle: Battle, source: UnitId, models: Sequence[Struck], need: int, rule: str, which: str
) -> list[Struck]:
    if not models:
        return []
    dice = battle.roll("partial hit", source, len(models))
    hit = [struck for struck, die in zip(models, dice, strict=True) if die >= need]
    text = f"Models {which} are hit on {need}+: {len(hit)} of {len(models)}."
    battle.log(rule, text, source, dice=dice, need=need)
    return hit


def strike(battle: Battle, hits: Sequence[Struck], blow: Blow, rule: str) -> dict[UnitId, Harm]:
    """Deals one hit to each of these models."""
    if not hits:
        battle.log(rule, "Nobody is hit.", blow.source)
        return {}
    tally = ", ".join(_tally(hits))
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
        done[unit_id] = harm(battle, unit_id, after_warnings(battle, struck), blow, aimed=True)
    return done


def strike_or_share(
    battle: Battle,
    hits: Sequence[Struck],
    touched: Sequence[Struck],
    blow: Blow,
    rule: str,
    spared_in: Callable[[Unit], Collection[ModelId]] = lambda _: (),
) -> dict[UnitId, Harm]:
    """Deals a template's hits. Those that fall in the thick of a combat are shared by both sides (SHO-18).

    `spared_in` gives the models of a unit that its share cannot harm. It is called once for each unit with a share.
    """
    shared = in_the_thick_of_it(battle.position, touched)
    in_combat = Counter(hit.unit.id for hit in hits if hit.unit.id in shared)
    others = [hit for hit in hits if hit.unit.id not in shared]
    done = strike(battle, others, blow, rule) if others or not in_combat else {}
    shares: Counter[UnitId] = Counter()
    for target_id, number in in_combat.items():
        text = f"It falls in the midst of a combat, for {counted(number, 'hit')}."
        battle.log("SHO-18", text, blow.source)
        shares += share_out(battle, target_id, number, blow.source)
    for key, share in shares.items():
        if battle.unit(key).models:
            spared = spared_in(battle.unit(key))
            done[key] = done.get(key, Harm()) + _take_share(battle, battle.unit(key), share, blow, spared)
    return done


def _take_share(battle: Battle, unit: Unit, hits: int, blow: Blow, spared: Collection[ModelId]) -> Harm:
    """Resolves a unit's share of the hits as shooting. Any that fall on a spared model are lost."""
    if not spared:
        return harm_unit(battle, unit, hits, blow)
    struck = [model for model in locate(battle, unit, hits) if model.id not in spared]
    return harm(battle, unit.id, struck, blow) if struck else Harm()


def in_the_thick_of_it(position: Position, touched: Sequence[Struck]) -> list[UnitId]:
    """Returns the engaged units that a template touches on their fighting line, or together with their foes."""
    units = {struck.unit.id for struck in touched}
    return [
        struck.unit.id
        for struck in touched
        if not struck.unit.machine
        and any(
            foe.id in units or any(touches(struck.base, shape) for shape in foe.footprint)
            for foe in position.foes_of(struck.unit.id)
        )
    ]


def may_share_hits(position: Position, unit: Unit, hits: Sequence[Struck], touched: Sequence[Struck]) -> bool:
    """Returns whether a template's hits on the unit's foes may be shared with it (SHO-18)."""
    shared = {hit.unit.id for hit in hits}.intersection(in_the_thick_of_it(position, touched))
    return any(foe.id in shared for foe in position.foes_of(unit.id))


def may_harm_indirectly(position: Position, unit: Unit, area: Shape) -> bool:
    """Returns whether a template touches the unit's building (BLD-6), or another unit that may fall or run amok."""
    is_housed = any(garrison_of(position, each) == unit for each in structures_under(position.table, area))
    others = {hit.unit.id: hit.unit for hit in models_near(position, area) if hit.unit.id != unit.id}
    return is_housed or any_rolls(Rolls.WHEN_SHOT_AT, others.values())


def scorch(
    battle: Battle, flame: Shape, blow: Blow, covering_rule: str, hit_rule: str, *, shared: bool = False
) -> list[UnitId]:
    """Hits everything that a flame template touches. Returns the units that have lost a model to it.

    With `shared`, its hits on a combat fall on both sides (SHO-18).
    """
    under, grazed = covered(battle.position, flame)
    hits = under + hit_on(battle, blow.source, grazed, 4, covering_rule, "that the flame only touches")
    losers = units_with_losses(
        strike_or_share(battle, hits, under + grazed if shared else (), blow, hit_rule)
    )
    for feature in structures_under(battle.position.table, flame):
        batter(battle, feature, blow, fire=True)
    return losers


def units_with_losses(done: dict[UnitId, Harm]) -> list[UnitId]:
    return [key for key, result in done.items() if any(not model.is_machine for model in result.slain)]


def lookouts(unit: Unit, model: Model) -> list[Model]:
    """Returns those who may take a hit for a character: a crowd of troopers, or his chariot's crew (CHR-12)."""
    if not model.is_character:
        return []
    if model.aboard:
        crew_look_out = any(wheels.crew_look_out for wheels in OnWheels.of(unit))
        return [other for other in unit.aboard if other.part.role is Role.CREW and crew_look_out]
    in_a_crowd = unit.strength >= CROWD and not unit.machine and not stands_out(unit, model)
    return [other for other in unit.models if other.is_trooper and in_a_crowd]


def after_warnings(battle: Battle, struck: list[Struck]) -> list[Model]:
    """Returns the models that are hit, after each character's "Look out, Sir!" roll (CHR-12, TPL-6)."""
    unit, victims = struck[0].unit, [hit.model for hit in struck]
    for place, character in enumerate(list(victims)):
        if troopers := [model for model in lookouts(unit, character) if model not in victims]:
            die = roll_for(battle, character, Roll.TEST, "look out", lambda die: die <= WARNED_IN_TIME)
            text = f"Look out, Sir! The warning comes too late for {character.part.name}."
            if die <= WARNED_IN_TIME:
                victims[place] = min(troopers, key=lambda m: dist((m.x, m.y), (character.x, character.y)))
                text = f"Look out, Sir! A trooper takes the hit for {character.part.name}."
            battle.log("CHR-12", text, unit.id, dice=(die,), limit=WARNED_IN_TIME)
    return victims


def _tally(hits: Sequence[Struck]) -> Iterator[str]:
    alone = {_label(hit) for hit in hits if hit.model.aboard or hit.model.is_body or hit.model.is_machine}
    for name, number in Counter(map(_label, hits)).items():
        if name not in alone:
            yield f"{number} of {name}"
        else:
            yield name if number == 1 else f"{name} ({number})"


def _label(hit: Struck) -> str:
    if hit.model.aboard or hit.model.is_body:
        return hit.model.as_part
    return f"{hit.unit.name}'s crew" if hit.unit.machine and not hit.model.is_machine else hit.unit.name


def outline_of(shape: Shape) -> tuple[Point, ...]:
    return tuple((round(x, 2), round(y, 2)) for x, y in shape.points)


def friends_beneath(position: Position, unit: Unit, area: Shape) -> list[str]:
    return [
        friend.name
        for friend in position.friends_of(unit)
        if any(overlaps(area, shape) for shape in friend.footprint)
    ]
