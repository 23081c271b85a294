"""Resolves breath attacks, and weapons that work like them (MON-8)."""

from math import ceil

from rules.battle import Battle
from rules.chapters.buildings.damage import batter, structures_under
from rules.chapters.harm.wounds import Harm
from rules.chapters.machines.templates import (
    covered,
    friends_beneath,
    hit_on,
    in_the_thick_of_it,
    may_harm_indirectly,
    may_share_hits,
    outline_of,
    strike_or_share,
    teardrop,
)
from rules.chapters.magic.items.revealing import revealing
from rules.chapters.shooting.methods import Method, armament, note_shots, shooters
from rules.chapters.shooting.targets import Target, target_named
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.plans import Plan
from rules.geometry.points import Pose, bearing_to, swing
from rules.geometry.shapes import Shape
from rules.model.blows import Blow
from rules.model.items import RevealOn
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import UnitId
from rules.orders import Fire, Shoot
from rules.refusal import Refusal
from rules.utils.grammar import counted

_ARC = 45  # degrees either side of straight ahead
_STRIDE = 0.25  # inches
_TO_HIT = 4  # TPL-3


class Breath(Method, slug="breath"):
    def plan(self, position: Position, unit: Unit, order: Shoot | Fire) -> Plan:
        weapon = armament(unit)
        if not isinstance(order, Shoot) or order.shots:
            raise Refusal(weapon.rule, f"The {weapon.name} is aimed at a target, with no guessing.")
        return self.plan_at(position, unit, target_named(position, unit, order.target))

    def plan_at(self, position: Position, unit: Unit, target: Target) -> Plan:
        """Plans the breath at a target that it may choose."""
        weapon = armament(unit)
        if not position.may_measure:
            return Plan(weapon.rule, f"{unit.name}: {weapon.name} at {target.name}.")
        flame = _flame(unit, target.unit)
        under, grazed = covered(position, flame)
        caught = sum(hit.unit.id == target.unit.id for hit in under)
        friends = friends_beneath(position, unit, flame)
        warning = f"It will fall on your own {' and '.join(friends)}." if friends else ""
        if in_the_thick_of_it(position, under + grazed):
            warning = "It is in combat: half the hits will fall on your own troops."
        plan = Plan(
            weapon.rule,
            f"{unit.name}: {weapon.name} at {target.name}. Each model under it is hit on {_TO_HIT}+.",
            marks=(Mark(Drawing.FLAME, outline_of(flame)),),
            brief=f"{counted(caught, 'model')} under it.",
            warning=warning,
        )
        is_shared = may_share_hits(position, target.unit, under, under + grazed)
        if caught or is_shared or may_harm_indirectly(position, target.unit, flame):
            return plan
        return plan.missing(position, unit, target.unit.id, "None of them is under it")

    def shoot(self, battle: Battle, order: Shoot | Fire) -> None:
        assert isinstance(order, Shoot)
        note_shots(battle, order.unit, shooters(battle.unit(order.unit)))
        target = battle.position.standing_in(order.target)
        self.aftermath(battle, order.unit, _breathe(battle, battle.unit(order.unit), target))

    def stand_and_shoot(self, battle: Battle, unit_id: UnitId, charger_id: UnitId) -> None:
        revealing(battle, battle.unit(unit_id).models, RevealOn.FIRING, effect=lambda part: part.weapons)
        unit = battle.unit(unit_id)
        charger = _come_into_range(battle.position, unit, battle.unit(charger_id))
        self.aftermath(battle, unit_id, _breathe(battle, unit, charger))

    def aftermath(self, battle: Battle, unit_id: UnitId, done: dict[UnitId, Harm]) -> None:
        """Does whatever else the breath does to the units that it has hit."""


def _come_into_range(position: Position, unit: Unit, charger: Unit) -> Unit:
    """Returns a charger at the first point of its way at which the template covers any of it (MOV-20)."""
    course, gap = bearing_to(charger.centre, unit.pose.at), unit.distance_to(charger)
    for n in range(ceil(gap / _STRIDE)):
        nearer = charger.at(charger.pose.moved(course, n * _STRIDE))
        under, _ = covered(position.with_units(nearer), _flame(unit, nearer))
        if any(hit.unit is nearer for hit in under):
            return nearer
    return charger


def _breathe(battle: Battle, unit: Unit, target: Unit) -> dict[UnitId, Harm]:
    weapon, flame = armament(unit), _flame(unit, target)
    text = f"{unit.does('loose')} {unit.pronoun('their')} {weapon.name} at {target.name}."
    mark = Mark(Drawing.FLAME, outline_of(flame))
    battle.log(weapon.rule, text, unit.id, units=(unit.id, target.id), marks=(mark,), kind=EventKind.SHOT)
    under, grazed = covered(battle.position.with_units(target), flame)
    certain = [hit for hit in under if hit.unit.machine]  # TPL-4
    others = [hit for hit in under if not hit.unit.machine]
    blow = Blow(weapon.strength, unit.id, weapon)
    hits = certain + hit_on(battle, unit.id, others, _TO_HIT, "TPL-3", "under it")
    done = strike_or_share(battle, hits, under + grazed, blow, weapon.rule)
    for feature in structures_under(battle.position.table, flame) if weapon.strength else ():
        batter(battle, feature, blow, fire=weapon.fire)
    return done


def _flame(unit: Unit, target: Unit) -> Shape:
    """Returns the template, from the middle of its front edge and as near the target's middle as its front arc
    allows.
    """
    mount = unit.guest_mount
    mouth = unit.pose_of(mount).to_table(0, mount.depth / 2) if mount else unit.pose.at
    off_centre = swing(unit.pose.facing, bearing_to(mouth, target.centre))
    return teardrop(Pose(*mouth, unit.pose.facing + max(-_ARC, min(_ARC, off_centre))))
