"""Defines what an army list holds, and loads each army's `catalogue.toml`."""

from functools import cache
from math import ceil
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.model.items import Kind, Protection
from rules.model.parts import Berth, HitChart, Profile, Role, Size, Steed
from rules.model.units import Category
from rules.model.weapons import Weapon
from rules.refusal import Refusal
from rules.utils.data_files import army_folders, read_toml

DATA = Path(__file__).parent / "data"  # what no one army owns
HOME_MADE = "home-made"  # in place of a list's slug, for a unit or an army that is from none
_HOME_MADE_NOTE = "Home-made: its player chose its profile, rules and points (OWN-1)."

Command = Literal["standard-bearer", "musician", "champion"]
Purpose = Literal["first-battle", "campaign", "builder"]


class Machine(Struct, frozen=True, forbid_unknown_fields=True):
    """ART-1. The entry's own profile is the crew's."""

    weapon: str
    figure: str
    crew: int = 3
    toughness: int = 7
    wounds: int = 3
    base: tuple[float, float] = (50, 50)
    rules: tuple[str, ...] = ()


class Grouping(Struct, frozen=True, forbid_unknown_fields=True):
    """The limit on how many units an entry's models or teams may form."""

    rule: str
    for_each_unit: int  # the army may have one unit for every so many, or part of so many


class Quota(Struct, frozen=True, forbid_unknown_fields=True):
    """The most of an entry that an army may have, for each unit of some others."""

    rule: str
    most: int
    for_each: tuple[str, ...]


class Guests(Struct, frozen=True, forbid_unknown_fields=True):
    """The special rule that a character needs, to start with a regiment."""

    rule: str
    need: str


class Grant(Struct, frozen=True, forbid_unknown_fields=True):
    """What a piece of equipment, such as a steed, gives to the model that has it."""

    rules: tuple[str, ...] = ()
    protections: tuple[Protection, ...] = ()


class Rider(Struct, frozen=True, forbid_unknown_fields=True):
    """A part that a body carries. Several alike share their berth side by side."""

    name: str
    role: Role
    profile: Profile
    figure: str
    berth: Berth
    slot: str = ""
    count: int = 1
    equipment: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    """A place for a character, who is a line of his own in the roster."""

    rule: str
    berth: Berth
    entry: str = ""  # who must sit there; with none, it may be empty, or hold any who may ride a monster
    slot: str = ""  # with none, he is hit as one of the crew
    rules: tuple[str, ...] = ()  # that he has while he sits there


class Extra(Struct, frozen=True, forbid_unknown_fields=True):
    """An option that adds to a body."""

    points: float
    crew: int = 0
    creatures: int = 0
    impact: int = 0


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """CHA-1: one model in several parts. The entry's profile is the body's, and its options are each crewman's."""

    slot: str
    chart: HitChart
    riders: tuple[Rider, ...]
    impact: int | None = None  # added to D6
    seat: Seat | None = None
    extras: dict[str, Extra] = {}
    pushers: int = 0  # the least number in the regiment that it must start in
    pushers_rule: str = ""
    unharmed: tuple[str, ...] = ()  # the slots whose Wounds cannot run out


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    """The keepers who drive a unit of beasts. The entry's equipment, options and command are the keepers'."""

    rule: str
    name: str
    points: float
    profile: Profile
    figure: str
    rules: tuple[str, ...]
    most_beasts: float  # for each keeper
    least_beasts: float = 1
    rank: int = (
        0  # of the block, counted from 0, in which keepers stand while there are beasts to go before them
    )
    team: int = 1  # keepers come in teams of so many
    equipment: tuple[str, ...] = ()  # that keepers have and their champion does not

    def whole_teams(self, keepers: float) -> int:
        """Returns a number of keepers, rounded up to whole teams."""
        return self.team * ceil(keepers / self.team)


class Attachment(Struct, frozen=True, forbid_unknown_fields=True):
    """The limits on units that belong to a regiment. They have no command models, and need not number five."""

    rule: str
    required: bool = False
    most_models: int | None = None  # of this entry, with one regiment
    most_units: int | None = None
    half_strength: bool = False  # it numbers at most half of what the regiment does
    hosts: str = ""  # what the list calls the regiments that may have sub-units


class Swap(Struct, frozen=True, forbid_unknown_fields=True):
    """An option that gives up one piece of equipment for others. A champion pays for what he then has."""

    old: str
    new: tuple[str, ...]
    points: float = 0  # for each trooper
    champion_only: bool = False


class Discount(Struct, frozen=True, forbid_unknown_fields=True):
    """SKV-28: one model comes at this price for each unit of these entries in the army."""

    points: float
    for_each: tuple[str, ...]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    category: Category
    points: float  # for each model, team or machine
    profile: Profile
    figure: str
    model: str = ""  # what one of its models is called, if not `name`
    base: tuple[float, float] = (20, 20)  # in millimetres, on foot
    mounted_base: tuple[float, float] | None = None  # if not the list's base for cavalry
    size: Size = Size.MAN
    race: str = ""  # if not the army's
    equipment: tuple[str, ...] = ()  # weapons, armour and steed
    options: dict[str, float] = {}  # more equipment, and its price; a character buys from the army's list
    own_options_only: bool = False  # a character who does not
    swaps: dict[str, Swap] = {}
    exclusive: tuple[tuple[str, ...], ...] = ()
    alternates: bool = False  # its kinds of trooper stand by turns along each rank
    by_model: tuple[str, ...] = ()  # options, of which each model may have a different one
    protections: tuple[Protection, ...] = ()
    unarmoured: tuple[Protection, ...] = ()  # that it has only without body armour
    command: tuple[Command, ...] = ()
    rules: tuple[str, ...] = ()
    always_skirmishes: bool = False
    note: str = ""  # for its card: what is a stand-in, or not enforced

    # Magic.
    level: int = 0
    deck: str = ""
    items: int = 0  # the most magic items; a regiment's is its standard, and a machine's its runes
    item_kinds: tuple[Kind, ...] = ()  # if not every kind

    # What it costs, and how many an army may have.
    paid_from: Category | None = None  # if not its own category
    champion: str = "champion"  # the entry that its champion comes from
    champion_extra: float = 0
    discount: Discount | None = None
    least_models: int | None = None  # if not the list's usual number
    most_units: int | None = None
    rank_of: str = ""  # an entry, toward whose `most_units` and `grouping` this one counts
    grouping: Grouping | None = None
    quota: Quota | None = None
    most_magic_standards: int | None = None
    one_for_each: str = ""  # an entry, each unit of which allows one of these
    one_for_each_other_regiment: bool = False
    requires: tuple[str, ...] = ()  # entries, of which the army must have at least one
    needs_no_territory: bool = False  # a wizard whom a campaign frees along with war machines (CAM-5)

    # Whom it may start with.
    attaches_to: tuple[str, ...] = ()
    attachment: Attachment | None = None
    sub_unit: Attachment | None = None  # it may stand apart as part of any regiment that has this field too
    hiding_rule: str = ""  # by which it starts hidden in its regiment
    rides_monsters: bool = False  # and chariots
    guests: Guests | None = None

    # What it is, if neither plain troops nor a character.
    team: Grouping | None = None  # a weapon that two models carry; the entry's profile is theirs
    machine: Machine | None = None
    body: Body | None = None
    pack: Pack | None = None
    beast: bool = False  # MON-1: a monster by itself
    alone: bool = False  # a trooper who is a unit by himself

    @property
    def is_single(self) -> bool:
        """Returns whether a line of a roster is always one of it."""
        return (
            bool(self.machine or self.body or self.beast or self.alone) or self.category is Category.CHARACTER
        )

    @property
    def is_mount(self) -> bool:
        """Returns whether a character may choose to ride it. Nobody rides a monster that is paid for as troops."""
        if self.body and self.body.seat:
            return not self.body.seat.entry
        return self.beast and not self.paid_from

    @property
    def own_rider(self) -> str:
        """Returns the entry of the character who must ride it, if one must."""
        return self.body.seat.entry if self.body and self.body.seat else ""

    @property
    def is_named_for_keepers(self) -> bool:
        """Returns whether it is a pack whose name does not say what its beasts are."""
        return bool(self.pack and self.pack.name in self.name)

    @property
    def extras(self) -> dict[str, Extra]:
        return self.body.extras if self.body else {}

    @property
    def needs_regiment(self) -> bool:
        """Returns whether it cannot start the battle by itself."""
        return bool((self.attachment and self.attachment.required) or (self.body and self.body.pushers))

    @property
    def detachable(self) -> bool:
        return self.sub_unit is not None

    @property
    def hidden(self) -> bool:
        return bool(self.hiding_rule)


class Armoury(Struct, frozen=True, forbid_unknown_fields=True):
    weapons: dict[str, Weapon]
    steeds: dict[str, Steed]


class Bestiary(Struct, frozen=True, forbid_unknown_fields=True):
    weapons: dict[str, Weapon]
    entries: dict[str, Entry]


class Selection(Struct, frozen=True, forbid_unknown_fields=True):
    """How an army is chosen from a list, and the ids of the list's rules that say so."""

    limits_rule: str
    size_rule: str
    champion_rule: str
    shares: dict[Category, tuple[int, int]]  # the least and most per cent of the agreed points
    least_models: int = 5  # UNI-2
    champion_title: str = "champion"  # the list's word for a regiment's champion


class ColourScheme(Struct, frozen=True, forbid_unknown_fields=True):
    coat: str
    trim: str
    tray: str  # under the figures, and for names on the light panels
    ink: str  # for names on the dark panels


class Catalogue(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    race: str
    selection: Selection
    equipment: dict[str, float]  # what characters may buy
    entries: dict[str, Entry]
    slug: str = ""  # by which rosters name the army, if not its folder's name
    adjective: str = ""  # as in "Dwarf Crossbowmen"
    colours: ColourScheme | None = None
    suggested_for: tuple[Purpose, ...] = ()
    rules: tuple[str, ...] = ()  # for every model of the army's race
    army_rules: tuple[str, ...] = ()  # for the army as a whole, which may act at places in the turn
    weapons: dict[str, Weapon] = {}
    counts_as: dict[str, str] = {}  # equipment that is other equipment by another name
    monsters: tuple[str, ...] = ()  # from the bestiary; once loaded, they are among its entries
    builds_items: bool = False  # it may combine properties, such as runes, into items of its own (MAG-63)
    steeds: dict[str, Steed] = {}  # besides the armoury's
    grants: dict[str, Grant] = {}  # by the piece of equipment
    cavalry_base: tuple[float, float] = (25, 50)


@cache
def armoury() -> Armoury:
    return read_toml(DATA / "armoury.toml", Armoury)


@cache
def catalogues() -> dict[str, Catalogue]:
    return {slug: _read(folder / "catalogue.toml") for slug, folder in folders().items()}


@cache
def folders() -> dict[str, Path]:
    """Returns each army's folder by its slug. They may differ, as a package's name can have no hyphen."""
    return {
        read_toml(folder / "catalogue.toml", Catalogue).slug or folder.name: folder
        for folder in army_folders()
    }


def _read(path: Path) -> Catalogue:
    catalogue, bestiary = read_toml(path, Catalogue), read_toml(DATA / "bestiary.toml", Bestiary)
    monsters = {slug: bestiary.entries[slug] for slug in catalogue.monsters}
    return replace(
        catalogue, entries=catalogue.entries | monsters, weapons=bestiary.weapons | catalogue.weapons
    )


def suggested_list(purpose: Purpose) -> str:
    """Returns the slug of the list that a form offers first."""
    return max(catalogues(), key=lambda slug: purpose in catalogues()[slug].suggested_for)


@cache
def patterns() -> Catalogue:
    """Returns an entry for each kind of home-made unit (OWN-1)."""
    own = read_toml(DATA / "home-made.toml", Catalogue)
    entries, weapons = dict(own.entries), dict(own.weapons)
    for catalogue in catalogues().values():
        weapons |= catalogue.weapons
        machines = {slug: _artillery(entry) for slug, entry in catalogue.entries.items() if entry.machine}
        entries |= {slug: entry for slug, entry in machines.items() if slug not in entries}
    marked = {slug: replace(entry, note=_HOME_MADE_NOTE) for slug, entry in entries.items()}
    return replace(own, entries=marked, weapons=weapons)


def _artillery(entry: Entry) -> Entry:
    """Returns the machine, with none of its army's prices, limits or runes."""
    return Entry(entry.name, entry.category, 0, entry.profile, "man", model="Crewman", machine=entry.machine)


@cache
def army_lists() -> dict[str, Catalogue]:
    """Returns all that a roster's `army` may name. A wholly home-made army has limits, but no entries."""
    return catalogues() | {HOME_MADE: replace(patterns(), entries={})}


@cache
def look_up(slug: str) -> tuple[Catalogue, Entry]:
    """Returns an entry by its full name, such as `empire/crossbowmen`. For a home-made unit, its pattern."""
    army, _, name = slug.partition("/")
    if army not in army_lists():
        raise Refusal("", f"There is no army list called {army!r}. There are: {', '.join(catalogues())}.")
    catalogue = patterns() if army == HOME_MADE else catalogues()[army]
    if name not in catalogue.entries:
        raise Refusal("", f"The {army} list has no {name!r}. It has: {', '.join(catalogue.entries)}.")
    return catalogue, catalogue.entries[name]
