"""An army on paper, and what it costs."""

from msgspec import Struct, field

from rules.armies.catalogue import Catalogue, Entry, look_up
from rules.units import Category


class RosterUnit(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    entry: str  # such as `empire/crossbowmen`
    name: str = ""  # if not the entry's
    models: int = 1  # troopers with their command, or teams
    options: tuple[str, ...] = ()  # equipment and command models
    files: int = 0  # its usual width; with none, troops that may skirmish do
    attached_to: str | None = field(
        default=None, name="with"
    )  # a team's regiment, or a character's usual one


class Roster(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    army: str  # its catalogue's folder
    points: int
    units: tuple[RosterUnit, ...]
    description: str = ""


def prices_for(catalogue: Catalogue, entry: Entry) -> dict[str, float]:
    """The equipment that an entry may add, and what each piece costs for one model."""
    return catalogue.equipment | entry.options if entry.category is Category.CHARACTER else entry.options


def champion_cost(unit: RosterUnit) -> float:
    """A champion is equipped as his regiment is, at the characters' prices, and is paid for as a character."""
    if "champion" not in unit.options:
        return 0
    catalogue, entry = look_up(unit.entry)
    champion = catalogue.entries["champion"]
    prices = prices_for(catalogue, champion)
    return champion.points + sum(prices.get(item, 0) for item in (*entry.equipment, *unit.options))


def cost(unit: RosterUnit) -> float:
    """BAT-14. A standard bearer or musician costs twice what a trooper does."""
    catalogue, entry = look_up(unit.entry)
    prices = prices_for(catalogue, entry)
    each = entry.points + sum(prices.get(option, 0) for option in unit.options)
    doubled = ("standard-bearer" in unit.options) + ("musician" in unit.options)
    return each * (unit.models + doubled - ("champion" in unit.options)) + champion_cost(unit)
