"""Defines what models are: the profile and equipment that a trooper, a character, a crewman or a gun has."""

from enum import IntEnum, StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from rules.model.items import Item, Protection
from rules.model.target_number import TargetNumber
from rules.model.weapons import Weapon
from rules.utils.facts import cached_property


class Profile(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A model's characteristics, before its equipment changes them (STA-1)."""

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
    """How big a model is beside those round it (CHR-11)."""

    MAN = 1
    CAVALRY = 2
    MONSTER = 3


class Trait(StrEnum):
    """Special rules that the general chapters understand. The rest are hooks: see `rules.hooks`."""

    FEAR = "fear"
    TERROR = "terror"
    FRENZY = "frenzy"
    HATRED = "hatred"  # of every enemy; "hatred:RACE" is of one
    HATES_ALL_BUT = "hates-all-but"  # as "hates-all-but:RACE"
    KEEPS_HATRED = "keeps-hatred"  # though immune to psychology
    STUPIDITY = "stupidity"
    ADDLED = "addled"  # with STUPIDITY: no immunity or frenzy spares it the test (ITM-117)
    IMMUNE = "immune-to-psychology"
    UNBREAKABLE = "unbreakable"
    STRIKES_FIRST = "strikes-first"
    LARGE = "large-target"
    FIGHTS_AHEAD = "fights-only-ahead"  # CHA-13
    FIGHTS_FROM_BEHIND = "fights-from-behind"  # over the front rank, with any weapon and on the charge too
    REROLLS = "rerolls-leadership"
    HELD = "held"  # MAG-23
    FROZEN = "frozen"  # with HELD: it still strikes back, but works no magic
    MAD = "mad"  # SKS-11
    HELPLESS = "helpless"  # struck as if it had WS 0
    DOUBLE_ATTACKS = "double-attacks"  # and no more for frenzy (PSY-18)
    EAGER = "eager"  # must charge and pursue, though not frenzied
    MUST_PURSUE = "must-pursue"
    OVERWHELMS = "overwhelms"  # SKV-26
    REROLLS_BREAK = "rerolls-break-tests"
    BREAKS_ON_TEN = "breaks-on-ten"
    REROLLS_SCATTER = "rerolls-scatter"
    REROLLS_MISFIRE = "rerolls-misfire"
    AS_CHARACTER = "shot-at-as-a-character"  # while attached to a regiment
    NO_GUESTS = "takes-no-characters"
    NO_OBSTACLE = "no-obstacle"  # see `Unit.is_obstacle`
    INFILTRATES = "infiltrates"
    SURE_FOOTED = "sure-footed"  # no ground slows it
    WADES = "wades"
    STRIDES = "crosses-obstacles"
    CLIMBS = "climbs"  # only water slows it
    ON_THE_MOVE = "on-the-move"  # shoots as if it had moved
    DAEMON = "daemon"
    FLIES = "flies"
    FLITS = "flits"  # it flies no further than its Movement (MON-11)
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
RIDER = "rider"  # the slot of a character on a monster
MONSTER = "monster"  # the slot of the monster itself
_PROTECTION = {Armour.LIGHT: 1, Armour.HEAVY: 2, Armour.SHIELD: 1, Armour.BARDING: 1}


class Steed(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """STA-5: a mount of one Wound, which lives and dies with its rider."""

    name: str
    profile: Profile
    rules: tuple[str, ...] = ()  # for its own attacks


Faces = tuple[str, str, str, str, str, str]


class HitChart(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """For a model of several parts: the `Part.key` that each face of a D6 hits."""

    rule: str
    shooting: Faces
    combat: Faces | None = None  # without one, attackers choose what they strike


# Where a part rides on its body's base, as fractions: from the left, to the right, from the front, to the rear.
Berth = tuple[float, float, float, float]


class Part(Struct, frozen=True, omit_defaults=True, dict=True, forbid_unknown_fields=True):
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
    level: int = 0  # of a wizard (MAG-1)
    deck: str = ""  # from which a wizard's spells are dealt
    protections: tuple[Protection, ...] = ()
    items: tuple[Item, ...] = ()  # those that have been revealed
    confers: tuple[str, ...] = ()  # rules for whichever unit it is with
    impact: int | None = None  # added to the D6 hits that a body deals on the charge (CHA-11)
    own_id: str = field(default="", name="id")
    rank: int = 0  # of a block, counted from 0 at the front: it stands behind troopers of a lower rank
    alternates: bool = False  # along each rank, with other parts that do

    @cached_property
    def id(self) -> str:
        """Returns what tells it from the other parts of a unit: its name, unless it was given an id."""
        return self.own_id or self.name

    @property
    def key(self) -> str:
        return self.slot or self.role.value

    @property
    def is_mounted(self) -> bool:
        return bool(self.steed) or self.slot == RIDER

    @cached_property
    def missile_weapon(self) -> Weapon | None:
        return max((w for w in self.weapons if w.range), key=lambda weapon: weapon.range, default=None)

    def save(self, *, shield: bool = True, magical_only: bool = False) -> TargetNumber:
        """Returns the score needed before the blow's modifier, 7 being no save at all (SHO-12, SHO-14)."""
        runic = any(piece.inscribed for piece in self.protections)
        worn = [
            Protection(a.replace("-", " "), _PROTECTION[a], runic, a is Armour.SHIELD) for a in self.armour
        ]
        if self.steed:
            worn.append(Protection("mounted", 1, magical=False))
        helps = [
            piece
            for piece in (*worn, *self.protections)
            if piece.amount and (shield or not piece.shield) and (piece.magical or not magical_only)
        ]
        need = max(NO_SAVE - sum(piece.amount for piece in helps), 1)
        return TargetNumber(
            need, (f"{need}+ for {', '.join(piece.name for piece in helps)}",) if helps else ()
        )

    def without(self, rule: str) -> "Part":
        return replace(self, rules=tuple(other for other in self.rules if other != rule))
