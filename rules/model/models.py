"""Defines single models: a trooper, a character, a gun, or one part of a chariot.

A model belongs for good to its *home*, the unit that paid for it, but stands in whichever unit it is
with now: a hero in a regiment, a crewman at another gun.
"""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.model.parts import MONSTER, Part, Role, Trait
from rules.names import ModelId, UnitId

STUPEFIED = "stupefied"  # a counter, on a character who has failed a Stupidity test of his own in a unit
_RANK_AND_FILE = (Role.TROOPERS, Role.CREW)


class Duty(StrEnum):
    NONE = ""
    LEADER = "leader"
    STANDARD = "standard"
    MUSICIAN = "musician"
    GUNNER = "gunner"
    CARRIER = "carrier"  # a team's second man


class Fate(StrEnum):
    ALIVE = ""
    SLAIN = "slain"
    RUN_DOWN = "run down"
    FLED = "fled"
    WRECKED = "wrecked"  # a fitting that went with its body


class Model(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: ModelId
    home: UnitId
    part: Part
    # The middle of its base and its facing, in its unit's frame.
    x: float = 0
    y: float = 0
    facing: float = 0
    # The room it takes: its base, or in a block the place of a whole number of troopers.
    width: float = 0
    depth: float = 0
    wounds: int = 0  # suffered
    duty: Duty = Duty.NONE
    team: int = 0  # models with the same number move as one stand
    post: tuple[int, int] | None = None  # the rank and file that a character holds during a combat
    lapping: bool = False
    moved: float = 0  # this turn, where models move one by one
    fate: Fate = Fate.ALIVE
    slain_by: UnitId = ""  # the unit that has the credit, if any has
    counters: tuple[tuple[str, int], ...] = ()  # what its special rules keep count of

    def counter(self, name: str) -> int:
        return dict(self.counters).get(name, 0) if self.counters else 0

    def counting(self, name: str, value: int) -> "Model":
        counters = dict(self.counters) | {name: int(value)}
        return replace(self, counters=tuple(sorted(pair for pair in counters.items() if pair[1])))

    @property
    def aboard(self) -> bool:
        return self.part.berth is not None

    @property
    def is_body(self) -> bool:
        return self.part.role is Role.BODY

    @property
    def is_monster(self) -> bool:
        return self.part.slot == MONSTER

    @property
    def is_trooper(self) -> bool:
        """Returns whether it is one of the rank and file, or of a crew on foot."""
        return self.part.role in _RANK_AND_FILE and self.part.berth is None

    @property
    def is_character(self) -> bool:
        return self.part.role is Role.CHARACTER

    @property
    def is_machine(self) -> bool:
        return self.part.role is Role.MACHINE

    @property
    def is_hero(self) -> bool:
        """Returns whether it is a character who comes and goes as he likes, unlike a champion (CHR-1)."""
        return self.is_character and not self.aboard and Trait.CHAMPION not in self.part.rules

    @property
    def as_part(self) -> str:
        """Returns how a sentence names a body or something aboard it: "the wheel", "the Grey Seer"."""
        person = self.part.role in (Role.CREW, Role.CHARACTER)
        return f"the {self.part.name if person else self.part.name.lower()}"

    @property
    def stupefied(self) -> bool:
        return bool(self.counters and self.counter(STUPEFIED))

    @property
    def wounds_left(self) -> int:
        return self.part.profile.w - self.wounds
