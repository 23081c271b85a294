"""Defines `Unit`: whatever moves as one, whichever homes its models have."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import repeat
from math import dist
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from rules.geometry.points import Point, Pose
from rules.geometry.shapes import Shape, box, centred_box, gap, hull, touches, within
from rules.geometry.tolerances import CLEARANCE
from rules.model.formations import FORMATIONS, Formation
from rules.model.models import Model
from rules.model.parts import RIDER, Part, Role, Trait
from rules.names import ModelId, Side, UnitId
from rules.refusal import Reason
from rules.utils.facts import Facts
from rules.utils.grammar import is_plural, singular

UNIT_FACTS: Facts["Unit"] = Facts()
MAKEUP = ("id", "category", "models", "effects")  # the fields that say who is in a unit
GROUND = (*MAKEUP, "formation_slug", "tray", "pose")  # and those that say where they stand
_of_makeup, _of_ground = UNIT_FACTS.property(*MAKEUP), UNIT_FACTS.property(*GROUND)

_PRONOUNS = {"they": ("he", "it"), "them": ("him", "it"), "their": ("his", "its")}


class Category(StrEnum):
    CHARACTER = "character"
    REGIMENT = "regiment"
    MONSTER = "monster"
    MACHINE = "machine"


class Whereabouts(StrEnum):
    RESERVE = "reserve"  # not yet deployed
    TABLE = "table"
    ALOFT = "aloft"  # flying high (FLY-5)
    PURSUING = "pursuing"  # off the table, and coming back (COM-33)
    SUSPENDED = "suspended"  # held out of play by magic, over the place where it stood
    AWAY = "away"  # out of the battle for good, but not lost (BAT-24, BAT-25)


class Trophy(Struct, frozen=True, forbid_unknown_fields=True):
    """A captured standard (CMD-3)."""

    side: Side
    name: str
    battle_standard: bool = False


class Exploit(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A character's part in the capture of a standard, or in the death of an enemy character in combat."""

    by: ModelId
    standard: str = ""
    company: str = ""  # the name of the regiment that captured it
    victim: ModelId = ""
    in_challenge: bool = False


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Special rules that a unit has for a time."""

    rule: str
    title: str
    grants: tuple[str, ...]
    until: Side | None = None  # the start of this side's next turn; with none, the end of the present turn
    spell: str = ""  # instead, for as long as the `InPlay` with this key lasts
    for_good: bool = False  # or until the rule that gave it takes it away
    lasts: str = ""  # when that will be, as in "until he gets up"

    @property
    def stops_blows(self) -> bool:
        """Returns whether it holds the unit so fast that it cannot strike (MAG-23). Frozen troops still can."""
        return Trait.HELD in self.grants and Trait.FROZEN not in self.grants

    def is_personal_to(self, model: Model) -> bool:
        """Returns whether its rules name this character, and so it goes wherever he does."""
        return any(rule.endswith(f":{model.id}") for rule in self.grants)


class ThisTurn(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a unit has done in the present player's turn."""

    spent: float = 0  # inches of its move
    extra: float = 0  # inches added to its move
    must_go: float = 0  # the distance rolled for it, if it has no choice
    falling_shot: tuple[Point, float] | None = None  # where it would land, and how far it may be steered
    awaits_direction: bool = False  # its player is being asked which way it goes
    demolishing: Point | None = None  # BLD-4
    jolted: bool = False  # CHA-4
    mended: bool = False  # its crew spent the shooting phase on a delay (ART-5)
    moved: bool = False
    marched: bool = False
    manoeuvred: bool = False  # turned or changed formation, so may not march (MOV-8)
    crossing: bool = False  # has paid for an obstacle (MOV-14)
    free_change_used: bool = False  # MOV-11
    enemy_near: bool = False  # MOV-7
    halted: Reason | None = None  # why it may move no more
    silenced: Reason | None = None  # why it may not shoot
    flew: bool = False  # FLY-1
    grounded: bool = False  # it began the turn in a wood
    charged: bool = False
    charge_length: float = 0
    returned: bool = False  # COM-33
    rallied: bool = False  # and has still to choose its new formation (MOV-28)
    began_fleeing: bool = False
    joined: tuple[UnitId, ...] = ()  # characters who came to it (CHR-5)
    have_shot: tuple[ModelId, ...] = ()


class Unit(Struct, frozen=True, omit_defaults=True, dict=True, forbid_unknown_fields=True):
    id: UnitId
    side: Side
    name: str
    entry: str
    category: Category
    cost: float
    starting_models: int
    models: tuple[Model, ...]
    formation_slug: str = field(name="formation")
    lost: tuple[Model, ...] = ()  # its own models that have left the battle
    whereabouts: Whereabouts = Whereabouts.RESERVE
    pose: Pose = Pose(0, 0, 0)  # the middle of its front edge
    files: int = 1
    tray: tuple[float, float, float] = (0, 0, 0)  # left, right and depth of a block, in its own frame
    attached_to: UnitId | None = None
    parent: UnitId | None = None  # of a detachment (EMP-5), a rider's mount (BAT-15), or where it hid
    conjured: bool = False  # by magic, during the battle
    turncoat: bool = False  # for now it is on the side that did not bring it
    fleeing: bool = False
    flees_from: Point | None = None  # what it has still to run from, in the compulsory moves
    stupefied: bool = False
    met_terror: bool = False  # PSY-15
    disordered: bool = False  # COM-13
    won_last_round: bool = False
    weapon: str = ""  # its choice for the present combat (WPN-1)
    delay: int = 0  # shooting phases to miss (ART-5)
    trophies: tuple[Trophy, ...] = ()
    broken: bool = False  # in combat, at any time in this battle
    exploits: tuple[Exploit, ...] = ()  # of its own characters, wherever they stood
    effects: tuple[Effect, ...] = ()
    battery: UnitId | None = None  # the first of the machines with which it was deployed as one (ART-7)
    this_turn: ThisTurn = ThisTurn()

    def __post_init__(self) -> None:
        if self.formation_slug not in FORMATIONS:
            raise ValueError(f"There is no formation {self.formation_slug!r}")

    def changed(self, **changes: Any) -> "Unit":
        """Returns the unit with other fields. Unlike `replace`, it keeps the facts that they do not affect."""
        return UNIT_FACTS.changed(self, changes)

    def at(self, pose: Pose) -> "Unit":
        return self if pose is self.pose else self.changed(pose=pose)

    def having(self, **done: Any) -> "Unit":
        """Returns the unit with more noted about this turn."""
        return self.now(replace(self.this_turn, **done))

    def now(self, this_turn: ThisTurn) -> "Unit":
        return self.changed(this_turn=this_turn)

    def disengaged(self) -> "Unit":
        """Returns the unit without what lasts only as long as a combat. The same object, if it has none of that."""
        if self.won_last_round or self.disordered or self.weapon:
            return self.changed(won_last_round=False, disordered=False, weapon="")
        return self

    @property
    def name_is(self) -> str:
        """Returns its name with the verb that agrees: "Clanrats are", but "Great Cannon is"."""
        return self.does("are")

    @property
    def name_has(self) -> str:
        return self.does("have")

    def as_subject_of(self, reason: str) -> str:
        """Rewords a reason to name the unit. A reason says "it", which cannot stand for Crossbowmen."""
        return re.sub(r"\bit\b", "the unit", reason, count=1) if self._is_plural else reason

    def verb(self, plural: str) -> str:
        """Makes a verb agree with its name: Clanrats "pursue", but a Doomwheel "pursues"."""
        return plural if self._is_plural else singular(plural)

    def does(self, plural: str) -> str:
        """Returns its name and a verb that agrees."""
        return f"{self.name} {self.verb(plural)}"

    def pronoun(self, plural: str) -> str:
        """Returns "they", "them" or "their", or the word for one character or one thing."""
        character, thing = _PRONOUNS[plural]
        return plural if self._is_plural else character if self.category is Category.CHARACTER else thing

    @property
    def _is_plural(self) -> bool:
        if self.category in (Category.REGIMENT, Category.CHARACTER):
            return self.category is Category.REGIMENT and (self.starting_models > 1 or is_plural(self.name))
        # A player may give one monster or machine any name, such as Ragnaros.
        return not (self.body or self.machine) and is_plural(self.name)

    def name_for(self, trooper: Model) -> str:
        """Returns its own name, and which kind of trooper is meant if it has several."""
        mixed = any(model.is_trooper and model.part.id != trooper.part.id for model in self.models)
        return f"{self.name} ({trooper.part.name})" if mixed else self.name

    # --- Who is in it

    @UNIT_FACTS.property("whereabouts", "models")
    def on_table(self) -> bool:
        return self.whereabouts is Whereabouts.TABLE and bool(self.models)

    @UNIT_FACTS.property("whereabouts", "models")
    def in_reserve(self) -> bool:
        return self.whereabouts is Whereabouts.RESERVE and bool(self.models)

    def model(self, model_id: ModelId) -> Model | None:
        return self._by_id.get(model_id)

    @_of_makeup
    def _by_id(self) -> dict[ModelId, Model]:
        return {model.id: model for model in self.models}

    def with_model(self, model: Model) -> "Unit":
        return replace(self, models=tuple(model if other.id == model.id else other for other in self.models))

    def with_models(self, models: Iterable[Model]) -> "Unit":
        """Returns the unit with these models, closed up as its formation requires."""
        return self.formation.close_up(replace(self, models=tuple(models)))

    @_of_makeup
    def notables(self) -> tuple[Model, ...]:
        """Returns all but the rank and file on foot or on steeds. Most facts need look no further than these few."""
        troopers = Role.TROOPERS
        return tuple([m for m in self.models if m.part.role is not troopers or m.part.berth is not None])

    @_of_makeup
    def standing(self) -> tuple[Model, ...]:
        """Returns the models that have a base."""
        return tuple(model for model in self.models if not model.aboard) if self.aboard else self.models

    @_of_makeup
    def body(self) -> Model | None:
        return next((model for model in self.notables if model.is_body), None)

    @_of_makeup
    def aboard(self) -> tuple[Model, ...]:
        return tuple(model for model in self.notables if model.aboard)

    @_of_makeup
    def lapping(self) -> list[Model]:
        """Returns the models that are lapping round."""
        return [model for model in self.models if model.lapping]

    @property
    def rider(self) -> Model | None:
        """Returns the rider of a monster."""
        return next((model for model in self.aboard if model.part.slot == RIDER), None)

    @_of_makeup
    def living(self) -> tuple[Model, ...]:
        """Returns the models that count as its number. A machine never does; a body is one, while anyone is aboard."""
        if not (self.body or self.machine):
            return self.standing
        manned = any(model.part.role is not Role.FITTING for model in self.aboard)
        manned |= self.category is Category.MONSTER or bool(self.guest_mount)
        return tuple(
            model for model in self.standing if not model.is_machine and (manned or not model.is_body)
        )

    @property
    def strength(self) -> int:
        return len(self.living)

    @property
    def heads(self) -> int:
        """Returns its strength as a player would count it: without an engine that it pushes."""
        return sum(not model.is_body or model in self.members for model in self.living)

    @_of_makeup
    def characters(self) -> tuple[Model, ...]:
        return tuple(model for model in self.notables if model.is_character)

    @_of_makeup
    def guests(self) -> tuple[Model, ...]:
        """Returns characters who have joined it."""
        return tuple(model for model in self.characters if model.is_hero and model.home != self.id)

    @property
    def guest_mount(self) -> Model | None:
        """Returns the monster on which a character has joined it, even if he has since fallen (CHR-3)."""
        return self.body if self.body and self.body.is_monster and self.body.home != self.id else None

    @property
    def joiners(self) -> tuple[Model, ...]:
        """Returns the models that can part from it: its guests, and any monster on which a character has joined it."""
        return (*self.guests, self.guest_mount) if self.guest_mount else self.guests

    def party_of(self, model: Model) -> tuple[Model, ...]:
        """Returns a model, and whoever is aboard it."""
        return (model, *self.aboard) if model.is_body else (model,)

    @_of_makeup
    def hosted(self) -> tuple[UnitId, ...]:
        """Returns the homes of the characters and bodies in it."""
        return tuple(model.home for model in self.notables if model.is_character or model.is_body)

    @_of_makeup
    def members(self) -> tuple[Model, ...]:
        """Returns the models that give it its nature, while any of those live: not its guests, nor what it pushes."""
        own = self.body is None or self.body.home == self.id
        visitors = (
            m
            for m in self.notables
            if m.home != self.id and (m.is_hero or m.is_body or (m.aboard and not own))
        )
        ids = {model.id for model in visitors}
        return (ids and tuple(model for model in self.models if model.id not in ids)) or self.models

    @_of_makeup
    def parts(self) -> tuple[Part, ...]:
        return tuple({(part.id, part.confers): part for part in _parts_of(self.models)}.values())

    @_of_makeup
    def rules(self) -> tuple[str, ...]:
        parts = {part.id: part for part in _parts_of(self.members)}.values()
        return tuple(dict.fromkeys((*(rule for part in parts for rule in part.rules), *self.granted)))

    @_of_makeup
    def granted(self) -> tuple[str, ...]:
        """Returns the rules that every model in it has for now, guests too."""
        conferred = (rule for part in self.parts for rule in part.confers)
        return (*(rule for effect in self.effects for rule in effect.grants), *conferred)

    def includes(self, trait: Trait) -> bool:
        """Returns whether any one model in it has this, a guest or not."""
        return any(trait in part.rules for part in self.parts)

    @property
    def owner(self) -> Side:
        return self.side.enemy if self.turncoat else self.side

    @_of_makeup
    def machine(self) -> Model | None:
        return next((model for model in self.notables if model.is_machine), None)

    @_of_makeup
    def is_obstacle(self) -> bool:
        """Returns whether others must reckon with it.

        One that is no obstacle can be shot at, but not charged. It blocks no sight, move or march, takes no orders,
        and is nobody's nearest enemy.
        """
        return Trait.NO_OBSTACLE not in self.rules

    @property
    def abandoned(self) -> bool:
        return bool(self.models) and not self.living

    @_of_makeup
    def stands(self) -> tuple[tuple[Model, ...], ...]:
        """Returns its models in the groups that never part: a team together, anyone else by himself."""
        groups: dict[str | int, list[Model]] = {}
        for model in self.standing:
            groups.setdefault(model.team or model.id, []).append(model)
        return tuple(tuple(group) for group in groups.values())

    # --- Where it is

    @UNIT_FACTS.property("formation_slug")
    def formation(self) -> Formation:
        return FORMATIONS[self.formation_slug]

    @property
    def formed(self) -> bool:
        return self.formation.formed

    @property
    def rank_bonus(self) -> int:
        """Returns its formation's bonus, unless it is fleeing or disordered (COM-12, COM-13)."""
        return self.formation.rank_bonus(self) if self.models and not (self.fleeing or self.disordered) else 0

    @property
    def skirmishing(self) -> bool:
        return self.formation.skirmishing

    @property
    def garrison(self) -> bool:
        return self.formation.garrison

    @property
    def loose(self) -> bool:
        """Returns whether its models stand apart, so that it has no front, flanks or rear."""
        return self.formation.loose

    @property
    def frontage(self) -> float:
        return self.tray[1] - self.tray[0]

    def pose_of(self, model: Model) -> Pose:
        return Pose(*self.pose.to_table(model.x, model.y), (self.pose.facing + model.facing) % 360)

    def base_of(self, model: Model) -> Shape:
        return centred_box(self.pose_of(model), model.width, model.depth)

    @_of_ground
    def bases(self) -> dict[ModelId, Shape]:
        return {model.id: self.base_of(model) for model in self.models}

    @_of_ground
    def block(self) -> Shape:
        """Returns the rectangle from which its faces and zones are taken (UNI-5); for a machine, the gun's base."""
        return self.block_at(self.pose)

    def block_at(self, pose: Pose) -> Shape:
        left, right, depth = self.tray
        return box(pose, left, right, -depth, 0)

    @_of_ground
    def footprint(self) -> tuple[Shape, ...]:
        """Returns the ground that nobody else may stand on."""
        return self.formation.footprint(self)

    @_of_ground
    def outline(self) -> Shape:
        if len(self.footprint) == 1:
            return self.footprint[0]
        return hull(point for shape in self.footprint for point in shape.points)

    @_of_ground
    def centre(self) -> Point:
        return self.outline.centre if self.loose else self.block.centre

    @_of_ground
    def centres(self) -> list[Point]:
        """Returns the middle of each model's base, in the order of `models`."""
        return [self.pose.to_table(model.x, model.y) for model in self.models]

    def distance_to(self, other: "Unit") -> float:
        """Returns the distance between the nearest bases (STA-6)."""
        return min(gap(a, b) for a in self._nearest(other) for b in other._nearest(self))

    def is_within(self, inches: float, other: "Unit") -> bool:
        if not within(self.outline, other.outline, inches):
            return False
        if len(self.footprint) == len(other.footprint) == 1:
            return True
        return any(within(a, b, inches) for a in self.footprint for b in other.footprint)

    def touches(self, other: "Unit") -> bool:
        if not self.outline.near(other.outline, CLEARANCE):
            return False
        return any(touches(a, b) for a in self.footprint for b in other.footprint)

    def _nearest(self, other: "Unit") -> list[Shape]:
        """Returns the few pieces of its footprint that could be the closest to another unit."""
        if len(self.footprint) <= 3:
            return list(self.footprint)
        if len(other.footprint) == 1:
            return sorted(self.footprint, key=lambda shape: gap(shape, other.outline))[:1]
        centres = [shape.centre for shape in other.footprint]
        return sorted(self.footprint, key=lambda shape: min(map(dist, repeat(shape.centre), centres)))[:3]


def _parts_of(models: Iterable[Model]) -> list[Part]:
    """Returns their parts in order, but only one for a run of models who share it."""
    parts: list[Part] = []
    for model in models:
        if not parts or model.part is not parts[-1]:
            parts.append(model.part)
    return parts


_FIELDS = set(Unit.__struct_fields__)

# Each of these works a function of a unit out once, and keeps the result for as long as what it may read is the same.
remembered_for_now = UNIT_FACTS.function(*_FIELDS)
remembered = UNIT_FACTS.function(*_FIELDS - {"this_turn"})
remembered_anywhere = UNIT_FACTS.function(*_FIELDS - {"this_turn", "pose", "whereabouts"})
remembered_by_makeup = UNIT_FACTS.function(*MAKEUP)
