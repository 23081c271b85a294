"""Defines the position: everything about a battle at one moment, as an immutable value."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.geometry.points import Point
from rules.model.blows import FreshWounds
from rules.model.combats import Charge, Combat, Engagement
from rules.model.magic import Magic
from rules.model.models import Model
from rules.model.secrets import Secrets
from rules.model.terrain import Table
from rules.model.units import Unit, Whereabouts
from rules.names import ModelId, Phase, Side, UnitId
from rules.orders import Fire
from rules.refusal import Refusal
from rules.terms import Terms
from rules.utils.facts import Facts

T = TypeVar("T")
P = ParamSpec("P")

BATTERY_SPREAD = 5  # ART-7, CHA-2
POSITION_FACTS: Facts["Position"] = Facts()
_NO_SECRETS = Secrets()

_Pair = tuple[UnitId, UnitId, object]  # two units, and what was asked about them


class Step(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Work that waits on the agenda: the name of a rule, and the ids to give it."""

    name: str
    ids: tuple[str, ...] = ()


class Force(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The part of an army that comes from one army list."""

    army: str  # the list's slug
    race: str
    rules: tuple[str, ...] = ()  # the list's army-wide special rules


class Army(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    forces: tuple[Force, ...]  # the general's first
    rules: tuple[str, ...] = ()  # special rules of the whole side, such as a campaign's honours

    @property
    def main_force(self) -> Force:
        return self.forces[0]

    @property
    def all_rules(self) -> tuple[str, ...]:
        """Returns the side's own rules, and then each force's. A rule that two forces share comes once."""
        return tuple(dict.fromkeys((*self.rules, *(rule for force in self.forces for rule in force.rules))))


class ThisPhase(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    tests: tuple[tuple[UnitId, str], ...] = ()  # who has tested, and for what (PSY-3)
    shot_down: dict[UnitId, int] = {}  # PSY-9
    shot_by: dict[UnitId, Point] = {}  # where the last enemy to do it stood (PSY-10)
    broken: tuple[UnitId, ...] = ()  # have yet to run (COM-21)
    run_down: tuple[Unit, ...] = ()  # as they stood when chargers caught them (PSY-7)
    wiped_out: tuple[Unit, ...] = ()  # as they stood when the round began (COM-21)
    fresh_wounds: tuple[FreshWounds, ...] = ()
    guessing: bool = False  # guns are being laid (ART-6)
    guesses: tuple[Fire, ...] = ()  # in the order in which they were given

    def guess_of(self, unit_id: UnitId) -> Fire | None:
        return next((order for order in self.guesses if order.unit == unit_id), None)

    @property
    def down(self) -> list[ModelId]:
        """Returns the models that have lost their last Wound, but may yet regenerate."""
        return [fresh.model for fresh in self.fresh_wounds if fresh.fatal]


class Deployment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    automatic: tuple[Side, ...] = ()
    finished: tuple[Side, ...] = ()  # in the order in which they did
    unseen: bool = False  # a view has only its own side's units (BAT-18)


class Situation(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a scenario keeps track of in the open."""

    bearing: float | None = None  # the way that a column faces (BAT-22), or that flankers come on (BAT-21)
    through: tuple[UnitId, ...] = ()  # the units that count toward breaking through (BAT-24)
    finder: Side | None = None  # of the treasure (BAT-25)
    lead: int = 0  # the finder's, in marching speed
    holder: UnitId | None = None
    dropped_at: Point | None = None


class Award(Struct, frozen=True, forbid_unknown_fields=True):
    side: Side
    points: float
    reason: str
    rule: str


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    winner: Side | None
    verdict: str
    awards: tuple[Award, ...]

    def points(self, side: Side) -> float:
        return sum(award.points for award in self.awards if award.side is side)


class Position(Struct, frozen=True, omit_defaults=True, dict=True, forbid_unknown_fields=True):
    table: Table
    armies: dict[Side, Army]
    units: dict[UnitId, Unit]
    terms: Terms = Terms()
    turn: int = 0
    first: Side = Side.SOUTH
    active: Side = Side.SOUTH
    phase: Phase = Phase.DEPLOYMENT
    agenda: tuple[Step, ...] = ()
    deployment: Deployment = Deployment()
    situation: Situation = Situation()
    charges: tuple[Charge, ...] = ()
    engagements: tuple[Engagement, ...] = ()
    combats: tuple[Combat, ...] = ()
    duels: tuple[tuple[ModelId, ModelId], ...] = ()  # CHR-16
    this_phase: ThisPhase = ThisPhase()
    mourned: tuple[Side, ...] = ()  # have tested for their general's death (PSY-8)
    magic: Magic = Magic()
    secrets: dict[Side, Secrets] = {}
    dogfights: tuple[tuple[UnitId, UnitId], ...] = ()  # FLY-8
    result: Result | None = None

    def changed(self, **changes: Any) -> "Position":
        """Returns the position with other fields. Unlike `replace`, it keeps the facts that they do not affect."""
        return POSITION_FACTS.changed(self, changes)

    def with_units(self, *units: Unit) -> "Position":
        if all(self.units.get(unit.id) is unit for unit in units):
            return self
        return replace(self, units=self.units | {unit.id: unit for unit in units})

    def with_turn(self, unit_id: UnitId, **done: Any) -> "Position":
        """Returns the position with more noted about a unit's turn, which changes nothing between any other two."""
        position = self.with_units(self.units[unit_id].having(**done))
        known = self.between_units.copy()
        position.between_units.update({pair: known[pair] for pair in known if unit_id not in pair[:2]})
        return position

    @POSITION_FACTS.property("table", "units", "engagements")
    def between_units(self) -> dict[_Pair, Any]:
        """Returns the results that the decorator of this name has kept."""
        return {}

    def force_of(self, unit: Unit) -> Force:
        """Returns its owner's force that is of the unit's list, or else the general's."""
        army, list_slug = self.armies[unit.owner], unit.entry.partition("/")[0]
        return next((force for force in army.forces if force.army == list_slug), army.main_force)

    def with_army_rule(self, side: Side, slug: str) -> "Position":
        """Returns the position with a rule given to a whole army, in place of the same with any other argument."""
        army = self.armies[side]
        others = (rule for rule in army.rules if rule.partition(":")[0] != slug.partition(":")[0])
        return replace(self, armies=self.armies | {side: replace(army, rules=(*others, slug))})

    @property
    def may_measure(self) -> bool:
        """Returns whether the players may be told a distance now.

        If not, nothing may betray one, so they are asked even about enemies who are out of reach.
        """
        return not (self.terms.is_by_eye or self.this_phase.guessing)

    @POSITION_FACTS.property("units")
    def on_table(self) -> tuple[Unit, ...]:
        return tuple([unit for unit in self.units.values() if unit.on_table])

    def troops(self, side: Side) -> list[Unit]:
        """Returns a side's units that have someone alive on the table, except any that is no obstacle."""
        return [unit for unit in self.on_table if unit.side is side and unit.living and unit.is_obstacle]

    @POSITION_FACTS.property("units")
    def aloft(self) -> list[Unit]:
        absent = [unit for unit in self.units.values() if not unit.on_table and unit.models]
        return [unit for unit in absent if unit.whereabouts is Whereabouts.ALOFT]

    @property
    def commanded(self) -> list[Unit]:
        """Returns the active side's troops that can take orders: those on the table, and those flying high."""
        return self.troops(self.active) + [unit for unit in self.aloft if unit.side is self.active]

    def friends_of(self, unit: Unit) -> list[Unit]:
        return [other for other in self.troops(unit.side) if other.id != unit.id]

    def enemies_of(self, unit: Unit) -> list[Unit]:
        """Returns a unit's enemies, with abandoned machines, which can be shot at and charged."""
        return [other for other in self.on_table if other.side is not unit.side]

    def engagements_of(self, unit_id: UnitId) -> list[Engagement]:
        """Returns a unit's engagements. Attacking an abandoned machine is not one (CREW-14)."""
        return [
            engagement
            for engagement in self.engagements
            if engagement.involves(unit_id)
            and self.units[engagement.attacker].living
            and self.units[engagement.defender].living
        ]

    @property
    def retired(self) -> list[ModelId]:
        """Returns the characters who have refused a challenge in this phase (CHR-15)."""
        return [model_id for combat in self.combats for model_id in combat.retired]

    def foes_of(self, unit_id: UnitId) -> list[Unit]:
        """Returns the enemies that a unit is in combat with."""
        return [self.units[engagement.other(unit_id)] for engagement in self.engagements_of(unit_id)]

    def is_engaged(self, unit_id: UnitId) -> bool:
        return unit_id in self._engaged

    @POSITION_FACTS.property("units", "engagements")
    def _engaged(self) -> set[UnitId]:
        involved = {
            key for engagement in self.engagements for key in (engagement.attacker, engagement.defender)
        }
        return set(filter(self.engagements_of, involved))

    def is_diving(self, unit_id: UnitId) -> bool:
        """Returns whether it has declared a dive, and so is still in the air, wherever it is shown (FLY-6)."""
        return any(charge.diving and charge.unit == unit_id for charge in self.charges)

    def host_of(self, unit_id: UnitId) -> Unit | None:
        """Returns the unit in which a character, or an engine that is pushed, now stands, if that is not its own."""
        if self.units[unit_id].models:
            return None
        return self._hosts.get(unit_id)

    def standing_in(self, unit_id: UnitId) -> Unit:
        """Returns its host, or else the unit itself."""
        return self.host_of(unit_id) or self.units[unit_id]

    @POSITION_FACTS.property("units")
    def _hosts(self) -> dict[UnitId, Unit]:
        return {home: unit for unit in reversed(self.units.values()) for home in unit.hosted}

    def regiment_of(self, unit: Unit) -> Unit:
        """Returns the unit whose tests this one shares: itself, unless it is attached to a regiment."""
        regiment = self.units[unit.attached_to] if unit.attached_to else unit
        return regiment if regiment.on_table else unit

    def attached_to(self, unit_id: UnitId) -> list[Unit]:
        return [unit for unit in self.on_table if unit.attached_to == unit_id]

    def secrets_of(self, side: Side) -> Secrets:
        """Returns a side's secrets. In a view, the other side has none."""
        return self.secrets.get(side, _NO_SECRETS)

    def find(self, model_id: ModelId) -> tuple[Unit, Model] | None:
        """Returns a living model, and the unit that it stands in."""
        for unit in self.units.values():
            if model := unit.model(model_id):
                return unit, model
        return None

    def battery_of(self, unit: Unit) -> list[Unit]:
        """Returns itself, and the others that take their tests with it (ART-7, CHA-2)."""
        linked = [unit]
        others = self.battery_mates(unit)
        for member in linked:
            linked += [o for o in others if o not in linked and member.is_within(BATTERY_SPREAD, o)]
        return linked

    def battery_mates(self, unit: Unit) -> list[Unit]:
        """Returns the others that it was deployed as one with, and that still stand, however far away."""
        mates = self._batteries.get(unit.battery, []) if unit.battery and unit.living else []
        return [o for o in mates if o.side is unit.side and o.id != unit.id and not o.fleeing]

    @POSITION_FACTS.property("units")
    def _batteries(self) -> dict[UnitId, list[Unit]]:
        found: dict[UnitId, list[Unit]] = {}
        for unit in self.on_table:
            if unit.battery and unit.living and unit.is_obstacle:
                found.setdefault(unit.battery, []).append(unit)
        return found

    def named(self, unit_id: UnitId) -> Unit:
        """Returns the unit that an order names, which may be any text at all."""
        if unit_id not in self.units:
            raise Refusal("", "There is no such unit in this battle.")
        return self.units[unit_id]

    def status(self, unit_id: UnitId) -> str:
        """Returns one of ready, engaged, fleeing, abandoned and gone. A character shares his regiment's."""
        unit = self.standing_in(unit_id)
        if not unit.models:
            return "gone"
        if unit.abandoned and not unit.conjured:
            return "abandoned"
        if unit.fleeing:
            return "fleeing"
        return "engaged" if self.is_engaged(unit.id) else "ready"


_OfTwoUnits = Callable[Concatenate[Position, Unit, Unit, P], T]


def between_units(function: _OfTwoUnits[P, T]) -> _OfTwoUnits[P, T]:
    """Keeps a function's results for pairs of a position's own units.

    It may read the table, the engagements and the units, but the `this_turn` of only those two.
    """

    def recall(position: Position, one: Unit, other: Unit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        is_own = position.units.get(one.id) is one and position.units.get(other.id) is other
        known: dict[_Pair, T] = position.between_units if is_own else {}
        key = one.id, other.id, (function, *args, *kwargs.items())
        if key not in known:
            known[key] = function(position, one, other, *args, **kwargs)
        return known[key]

    return wraps(function)(recall)
