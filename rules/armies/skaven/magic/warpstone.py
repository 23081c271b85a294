"""Lets a Skaven wizard eat warpstone in place of Power cards, at the risk of becoming a Spawn (MAG-44 to MAG-47)."""

from collections.abc import Iterator
from functools import partial
from math import dist

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.harm.casualties import destroy, slay
from rules.chapters.machines.templates import models_near, strike
from rules.chapters.magic.aims import Casting
from rules.chapters.magic.cards import hand_of
from rules.chapters.magic.items.rerolls import roll_for
from rules.chapters.magic.paying import Payment, WayToPay
from rules.chapters.magic.wizards import Caster
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.travel import PlannedMove, travel
from rules.dice import Die
from rules.engine.claims import Claim, sentence
from rules.engine.events import Drawing, Mark
from rules.engine.paths import MoveReason, Path
from rules.geometry.points import Pose
from rules.geometry.shapes import Shape, hull, overlaps
from rules.hooks import SpecialRule, triggers
from rules.hooks.families import on
from rules.model.blows import Blow
from rules.model.formations.unformed import Single
from rules.model.items import Roll
from rules.model.magic import Card
from rules.model.models import Fate, Model
from rules.model.parts import Part, Profile, Role
from rules.model.position import Position
from rules.model.units import Category, Unit, Whereabouts
from rules.model.weapons import Weapon
from rules.names import UnitId
from rules.refusal import Reason
from rules.rosters.naming import named_apart
from rules.utils.grammar import counted, inches

_EATEN = "warpstone-eaten"  # a counter


class EatsWarpstone(SpecialRule, slug="warpstone"):
    title, rule = "Eats warpstone", "MAG-44"


def _pieces_left(wizard: Model) -> int:
    return wizard.part.level - wizard.counter(_EATEN) if "warpstone" in wizard.part.rules else 0


class Warpstone(WayToPay):
    def offers(self, position: Position, caster: Caster, power: int) -> Iterator[Payment]:
        if caster.is_aloft:  # a Spawn would have nowhere to stand
            return
        short = power - hand_of(position, caster.unit.side).count(Card.POWER)
        for pieces in range(max(short, 1), min(power, _pieces_left(caster.model)) + 1):
            means, cards = f"{counted(pieces, 'piece')} of warpstone", power - pieces
            if cards:
                means = f"{counted(cards, 'Power card')} and {means}"
            risk = Claim("becomes-spawn", caster.model.home, value=pieces / 6)
            yield Payment(
                self, f"warpstone-{pieces}", means, cards, sentence(position, risk), risk.value, (risk,)
            )

    def spend(self, battle: Battle, casting: Casting, payment: Payment) -> None:
        wizard = casting.caster.model
        eaten = wizard.counter(_EATEN) + casting.spell.power - payment.cards
        battle.change_model(wizard.id, lambda model: model.counting(_EATEN, eaten))

    def backfires(self, battle: Battle, casting: Casting, payment: Payment) -> bool:
        """Takes the warp test."""
        caster, pieces = casting.caster, casting.spell.power - payment.cards
        die = roll_for(battle, caster.model, Roll.TEST, "warp test", lambda die: die > pieces)
        outcome = "passed" if die > pieces else "failed"
        text = f"Warp test, after {counted(pieces, 'piece')} of warpstone: {outcome}."
        battle.log("MAG-46", text, caster.unit.id, dice=(die,), need=pieces + 1)
        if die <= pieces:
            become_spawn(battle, caster)
        return die <= pieces

    def notes_on(self, wizard: Model) -> list[Reason]:
        note = "MAG-44", f"{_pieces_left(wizard)} warpstone left"
        return [note] if "warpstone" in wizard.part.rules else []


_BASE = 0.9843  # 25 mm
_STRIDE = 0.25  # inches, by which it goes on until it is clear
_BRUSHING = 0.1  # a model that its track overlaps by less is not crossed

# It is made a machine, which has no crew, because that too can be struck but locks nobody in combat.
_SPAWN = Part(
    "Chaos Spawn",
    Role.MACHINE,
    Profile(0, 1, 0, 4, 5, 1, 1, 0, 0),
    (_BASE, _BASE),
    "spawn",
    rules=("spawn",),
)
_TRAMPLING = Weapon("Chaos Spawn", "MAG-47", strength=4)


def become_spawn(battle: Battle, caster: Caster) -> None:
    home, place = battle.unit(caster.model.home), caster.unit.pose_of(caster.model)
    battle.log("MAG-47", f"{caster.name} dissolves into a Chaos Spawn!", caster.unit.id)
    slay(battle, caster.unit.id, [caster.model], final=True)
    key = f"{home.id}+spawn"
    spawn = Unit(
        id=key,
        side=home.side,
        name=_SPAWN.name,
        entry=home.entry,
        category=Category.MONSTER,
        cost=0,
        starting_models=0,
        models=(Model(f"{key}.1", key, _SPAWN),),
        formation_slug=Single.slug,
    )
    spawn = named_apart(battle.position, spawn)
    battle.put(Single().arrange(replace(spawn, pose=place, whereabouts=Whereabouts.TABLE, conjured=True)))
    writhe(battle, key)


class Spawn(SpecialRule, slug="spawn"):
    title, rule = "Chaos Spawn", "MAG-47"

    @on(triggers.COMPULSORY_MOVE)
    def writhe_on(self, battle: Battle, unit_id: UnitId) -> None:
        battle.then(writhe, unit_id)


@step("skaven.spawn.writhe")
def writhe(battle: Battle, unit_id: UnitId) -> None:
    """Moves the Spawn at random, and hits all whom it crosses. Ruling: it goes on until it stands clear."""
    spawn = battle.unit(unit_id)
    if not spawn.on_table:
        return
    dice, (bearing,) = battle.roll("spawn", unit_id, 2), battle.roll("arrow", unit_id, die=Die.BEARING)
    around = Surroundings(battle.position, spawn, margin=0, edges=False)
    after = spawn.at(Pose(*spawn.pose.at, bearing).advanced(sum(dice)))
    while around.obstruction(after.footprint):
        after = after.at(after.pose.advanced(_STRIDE))
    path = (Mark(Drawing.PATH, (spawn.centre, after.centre)),)
    text = f"The Chaos Spawn flounders {inches(sum(dice))}."
    arrive = partial(battle.log, "MAG-47", text, unit_id, dice=dice, marks=path)
    route = Path.straight(spawn, after, dist(spawn.centre, after.centre))
    travel(battle, PlannedMove(after, route, arrive, dice=dice), MoveReason.COMPULSORY)
    if not (after := battle.unit(unit_id)).on_table:
        return
    track = hull((*spawn.outline.points, *after.outline.points))
    crossed = [
        near
        for near in models_near(battle.position, track)
        if near.unit.id != unit_id and _is_crossed(near.base, track, spawn.outline)
    ]
    if battle.position.table.is_left_by(after.outline):
        battle.log("MAG-47", "It is gone, over the table's edge.", unit_id)
        destroy(battle, unit_id, Fate.FLED)
    if crossed:
        strike(battle, crossed, Blow(_TRAMPLING.strength, unit_id, _TRAMPLING), "MAG-47")


def _is_crossed(base: Shape, track: Shape, start: Shape) -> bool:
    """Returns whether its track crosses a base, other than one that has closed ranks into the wizard's place."""
    return overlaps(base, track, _BRUSHING) and not overlaps(base, start, _BRUSHING)
