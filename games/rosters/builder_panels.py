"""Works out what the builder shows: the allowances, the entries on offer, and the choices for the open unit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from django.utils.text import capfirst

from games.rosters.labels import heading_of, titles_of
from games.rosters.sheets import Particulars, Sheet, SheetLine, line_of, particulars
from rules.model.items import Item, Kind, Roll
from rules.names import Side
from rules.rosters import choices
from rules.rosters.choices import ItemOffer, OptionOffer
from rules.rosters.exporting import HEADINGS
from rules.rosters.importing.vocabulary import option_name
from rules.rosters.item_catalogue import RUNIC, item_named
from rules.rosters.legality import Fault, bounds, spending
from rules.rosters.mustering import muster
from rules.rosters.roster import Roster, RosterUnit, keepers_in
from rules.utils.grammar import numbered

_SHELVES = {
    Kind.WEAPON: "Weapons",
    Kind.ARMOUR: "Armour",
    Kind.WARD: "Wards",
    Kind.ENCHANTED: "Enchanted items",
    Kind.ARCANA: "Wizard arcana",
    Kind.BOUND: "Bound spells",
    Kind.STANDARD: "Standards",
    Kind.MACHINE: "Engineering",
    Kind.TALISMAN: "Talismans",
}


class PointsBudget(NamedTuple):
    heading: str
    spent: float
    least: float
    most: float

    @property
    def state(self) -> str:
        if self.spent > self.most:
            return "over"
        return "short" if self.spent < self.least else ""

    @property
    def target(self) -> float:
        """Returns what a full bar stands for."""
        return self.least or self.most

    @property
    def left(self) -> float:
        return abs(self.most - self.spent)


class OptionChip(NamedTuple):
    label: str
    offer: OptionOffer


class Shop(NamedTuple):
    field: str  # of the line, that holds what is bought
    heading: str
    most: int
    carried: list[tuple[str, Item]]
    shelves: list[tuple[str, list[ItemOffer]]]


class UnitChoices(NamedTuple):
    line: SheetLine
    equipment: list[OptionChip]
    command: list[OptionChip]
    hosts: list[tuple[str, str]]
    followers: list[RosterUnit]
    mounts: list[RosterUnit]
    shops: list[Shop]

    @property
    def sorts(self) -> list[tuple[str, str, int]]:
        """Returns each option that some of its models may have instead, with its name and how many do."""
        unit = self.line.source
        others = (option for option in unit.listed.by_model if option not in unit.options)
        return [(option, option_name(option), dict(unit.mixed).get(option, 0)) for option in others]

    @property
    def rolls(self) -> list[Roll]:
        """Returns what its re-roll may be kept for, if it has one."""
        return list(Roll) if any(item.luck for shop in self.shops for _, item in shop.carried) else []

    @property
    def keepers(self) -> int:
        return keepers_in(self.line.source)

    @property
    def has_files(self) -> bool:
        entry = self.line.source.listed
        return not (entry.is_single or entry.always_skirmishes)

    @property
    def usual_files(self) -> str:
        unit = muster(self.line.source, Side.SOUTH)
        return "loose" if unit.skirmishing else str(unit.files)


def budgets(sheet: Sheet) -> list[PointsBudget]:
    spent = spending(sheet.priced)
    return [
        PointsBudget(HEADINGS[category], spent[category], least, most)
        for category, (least, most) in bounds(sheet.roster).items()
    ]


def faults_by_unit(sheet: Sheet) -> dict[str | None, list[Fault]]:
    """Groups faults by line. Under `None` are those of the whole army, and of any line that cannot be shown."""
    shown = {line.source.id for line in sheet.lines}
    found = defaultdict(list)
    for fault in sheet.faults:
        found[fault.unit if fault.unit in shown else None].append(fault)
    return dict(found)


@cache
def on_offer(army: str) -> list[tuple[str, list[tuple[RosterUnit, Particulars]]]]:
    """Returns an army list's entries by heading. Monsters come last: they are many, and seldom wanted."""
    groups: dict[str, list[tuple[RosterUnit, Particulars]]] = {heading: [] for heading in HEADINGS.values()}
    for line in choices.recruits(army):
        groups[HEADINGS[line.listed.paid_from or line.listed.category]].append((line, particulars(line)))
    ordered = sorted(groups.items(), key=lambda group: group[0] == "Monsters")
    return [(heading, entries) for heading, entries in ordered if entries]


def choices_for(roster: Roster, line: RosterUnit) -> UnitChoices:
    chips = [OptionChip(_label(line, offer), offer) for offer in choices.option_offers(line)]
    return UnitChoices(
        line_of(roster, line, titles_of(roster)),
        [chip for chip in chips if chip.offer.option not in line.listed.command],
        [chip for chip in chips if chip.offer.option in line.listed.command],
        _told_apart(roster, choices.hosts_for(roster, line)),
        choices.followers_for(roster, line),
        choices.mounts_for(roster, line),
        [shop for shop in _shops(roster, line) if shop.carried or shop.shelves],
    )


def _label(line: RosterUnit, offer: OptionOffer) -> str:
    words = line.champion_title if offer.option == "champion" else option_name(offer.option)
    if offer.option in line.listed.by_model:
        return f"{words} for all"
    return f"second {words}" if offer.times > 1 else words


def _told_apart(roster: Roster, hosts: list[RosterUnit]) -> list[tuple[str, str]]:
    """Returns each host's id and name. Namesakes are numbered in the order of the list."""
    titles = titles_of(roster)
    names = numbered([heading_of(host, titles[host.id]) for host in hosts], "{} ({})")
    return [(host.id, name) for host, name in zip(hosts, names, strict=True)]


def _shops(roster: Roster, line: RosterUnit) -> Iterator[Shop]:
    entry = line.listed
    if entry.is_single:
        heading = "Magic standard" if entry.item_kinds == (Kind.STANDARD,) else "Magic items"
        heading = "Runes" if entry.machine else heading
        yield _shop(roster, line, "items", heading, entry.items)
    elif "standard-bearer" in line.options:
        yield _shop(roster, line, "items", "Magic standard", entry.items)
    if "champion" in line.options:
        most = line.catalogue.entries[line.listed.champion].items
        yield _shop(roster, line, "champion_items", f"{capfirst(line.champion_title)}'s magic item", most)


def _shop(roster: Roster, line: RosterUnit, field: str, heading: str, most: int) -> Shop:
    shelves = defaultdict(list)
    for offer in choices.item_offers(roster, line, field):
        shelves[_SHELVES[offer.item.kind] + ": runes" * offer.slug.startswith(RUNIC)].append(offer)
    carried = [(slug, item_named(slug)) for slug in getattr(line, field)]
    return Shop(field, heading, most, carried, list(shelves.items()))
