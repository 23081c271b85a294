"""The army lists as data, checked when they are loaded."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from rules.parts import Berth, HitChart, Profile, Role, Size, Steed
from rules.refusal import Refusal
from rules.units import Category
from rules.weapons import Weapon

HERE = Path(__file__).parent

Command = Literal["standard-bearer", "musician", "champion"]


class Machine(Struct, frozen=True, forbid_unknown_fields=True):
    """ART-1. The entry's own profile is the crew's."""

    weapon: str
    figure: str
    crew: int = 3
    toughness: int = 7
    wounds: int = 3
    base: tuple[float, float] = (50, 50)
    rules: tuple[str, ...] = ()


class Team(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon that two models carry. The entry's own profile is theirs."""

    rule: str  # the one that says how teams are organised
    for_each_unit: int  # the army may have one unit for every so many teams, or part of so many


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

    entry: str
    rule: str
    slot: str
    berth: Berth
    rules: tuple[str, ...] = ()  # that he has while he sits there


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """CHA-1: one model in several parts. The entry's own profile is the body's."""

    slot: str
    chart: HitChart
    impact: int  # added to D6
    riders: tuple[Rider, ...]
    seat: Seat | None = None
    pushers: int = 0  # the least number in the regiment that it must start in
    pushers_rule: str = ""


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    category: Category
    points: float  # for each model, team or machine
    profile: Profile
    figure: str
    model: str = ""  # what one of its models is called, if not `name`
    base: tuple[float, float] = (20, 20)  # in millimetres, on foot
    size: Size = Size.MAN
    race: str = ""  # if not the army's
    equipment: tuple[str, ...] = ()  # weapons, armour and steed
    options: dict[str, float] = {}  # more equipment, and its price; a character buys from the army's list
    exclusive: tuple[tuple[str, ...], ...] = ()
    command: tuple[Command, ...] = ()
    rules: tuple[str, ...] = ()
    most_units: int | None = None
    one_for_each: str = ""  # an entry, each unit of which allows one of these
    team: Team | None = None
    attaches_to: tuple[str, ...] = ()
    machine: Machine | None = None
    body: Body | None = None
    note: str = ""  # for its card: what is a stand-in, or not enforced


class Armoury(Struct, frozen=True, forbid_unknown_fields=True):
    weapons: dict[str, Weapon]
    steeds: dict[str, Steed]


class Selection(Struct, frozen=True, forbid_unknown_fields=True):
    """How an army is chosen from a list, and the ids of the list's rules that say so."""

    limits_rule: str
    size_rule: str
    champion_rule: str
    shares: dict[Category, tuple[int, int]]  # the least and most per cent of the agreed points
    least_models: int = 5  # UNI-2


class Catalogue(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    race: str
    selection: Selection
    equipment: dict[str, float]  # what characters may buy
    entries: dict[str, Entry]
    rules: tuple[str, ...] = ()  # for every model of the army's race
    weapons: dict[str, Weapon] = {}


@cache
def armoury() -> Armoury:
    return msgspec.toml.decode((HERE / "armoury.toml").read_bytes(), type=Armoury)


@cache
def catalogues() -> dict[str, Catalogue]:
    paths = sorted(HERE.glob("*/catalogue.toml"))
    return {path.parent.name: msgspec.toml.decode(path.read_bytes(), type=Catalogue) for path in paths}


def look_up(slug: str) -> tuple[Catalogue, Entry]:
    """An entry by its full name, such as `empire/crossbowmen`."""
    army, _, name = slug.partition("/")
    if army not in catalogues():
        raise Refusal("", f"There is no army list called {army!r}. There are: {', '.join(catalogues())}.")
    catalogue = catalogues()[army]
    if name not in catalogue.entries:
        raise Refusal("", f"The {army} list has no {name!r}. It has: {', '.join(catalogue.entries)}.")
    return catalogue, catalogue.entries[name]
