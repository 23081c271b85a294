"""What models are: the profile and equipment that a trooper, a character, a crewman or a gun has."""

from enum import IntEnum, StrEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.events import Reckoning
from rules.weapons import Weapon


class Profile(Struct, frozen=True, array_like=True):
    """STA-1, before equipment."""

    m: float
    ws: int
    bs: int
    s: int
    t: int
    w: int
    i: int
    a: int
    ld: int


class Role(StrEnum):
    TROOPERS = "troopers"
    CHARACTER = "character"
    MACHINE = "machine"
    CREW = "crew"
    # A chariot and its like are one model in several parts (CHA-1).
    BODY = "body"  # has the base, and carries the rest
    CREATURE = "creature"
    FITTING = "fitting"


class Size(IntEnum):
    """CHR-11."""

    MAN = 1
    CAVALRY = 2
    MONSTER = 3


class Trait(StrEnum):
    """Special rules that the general chapters understand. The rest are hooks: see `rules.hooks`."""

    FEAR = "fear"
    TERROR = "terror"
    FRENZY = "frenzy"
    HATRED = "hatred"  # of every enemy; "hatred:RACE" is of one
    STUPIDITY = "stupidity"
    IMMUNE = "immune-to-psychology"
    UNBREAKABLE = "unbreakable"
    STRIKES_FIRST = "strikes-first"
    LARGE = "large-target"
    FIGHTS_AHEAD = "fights-only-ahead"  # CHA-13
    REROLLS = "rerolls-leadership"
    FEARS = "fears"  # as "fears:RACE"
    SKIRMISH = "may-skirmish"
    STURDY = "sturdy"
    WOODSMEN = "woodsmen"
    CHAMPION = "champion"
    GENERAL = "general"
    BATTLE_STANDARD = "battle-standard"


class Armour(StrEnum):
    LIGHT = "light-armour"
    HEAVY = "heavy-armour"
    SHIELD = "shield"
    BARDING = "barding"


NO_SAVE = 7
_PROTECTION = {Armour.LIGHT: 1, Armour.HEAVY: 2, Armour.SHIELD: 1, Armour.BARDING: 1}


class Steed(Struct, frozen=True):
    """STA-5: a mount of one Wound, which lives and dies with its rider."""

    name: str
    profile: Profile


Faces = tuple[str, str, str, str, str, str]


class HitChart(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """For a model of several parts: the `Part.key` that each face of a D6 hits."""

    rule: str
    shooting: Faces
    combat: Faces | None = None  # without one, attackers choose what they strike


# Where a part rides on its body's base, as fractions: from the left, to the right, from the front, to the rear.
Berth = tuple[float, float, float, float]


class Part(Struct, frozen=True, omit_defaults=True):
    name: str
    role: Role
    profile: Profile
    base: tuple[float, float]  # width and depth, in inches
    figure: str  # the silhouette by which it is drawn
    race: str = ""
    size: Size = Size.MAN
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    rules: tuple[str, ...] = ()
    steed: Steed | None = None
    hit_chart: HitChart | None = None
    slot: str = ""  # what a hit chart calls it, if not by its role
    berth: Berth | None = None  # for a part that has no base of its own (CHA-16)
    impact: int | None = None  # added to the D6 hits that a body deals on the charge (CHA-11)

    @property
    def key(self) -> str:
        return self.slot or self.role.value

    @property
    def missile_weapon(self) -> Weapon | None:
        return max((w for w in self.weapons if w.range), key=lambda weapon: weapon.range, default=None)

    def save(self, *, shield: bool = True) -> Reckoning:
        """SHO-12, SHO-14: the score needed before the blow's modifier, 7 being no save at all."""
        helps = [
            (_PROTECTION[a], a.replace("-", " ")) for a in self.armour if shield or a is not Armour.SHIELD
        ]
        helps += [(1, "mounted")] if self.steed else []
        need = max(NO_SAVE - sum(amount for amount, _ in helps), 1)
        return Reckoning(need, (f"{need}+ for {', '.join(name for _, name in helps)}",) if helps else ())

    def without(self, rule: str) -> "Part":
        return replace(self, rules=tuple(other for other in self.rules if other != rule))
