"""Random legal armies."""

from random import Random

from msgspec.structs import replace

from rules.armies.catalogue import Catalogue, Entry, catalogues, look_up
from rules.armies.legality import faults
from rules.armies.roster import Roster, RosterUnit, cost, prices_for
from rules.parts import Trait
from rules.units import Category

_SHOPPING = (
    Category.REGIMENT,
    Category.REGIMENT,
    Category.MACHINE,
    Category.MACHINE,
    Category.REGIMENT,
    Category.CHARACTER,
)
_TRIES = 30


def random_roster(random: Random, points: int) -> Roster:
    army = random.choice(list(catalogues()))
    catalogue = catalogues()[army]
    general = next(slug for slug, entry in catalogue.entries.items() if Trait.GENERAL in entry.rules)
    roster = Roster(catalogue.name, army, points, ())
    # A general and enough regiments come first, since no army is legal without them.
    while faults(roster):
        roster = replace(roster, units=())
        roster = _with(roster, _line(random, catalogue, roster, general))
        while sum(map(cost, roster.units[1:])) < points / 3:
            roster = _with(
                roster, _line(random, catalogue, roster, _any(random, catalogue, Category.REGIMENT))
            )
    for _ in range(_TRIES):
        line = _line(random, catalogue, roster, _any(random, catalogue, random.choice(_SHOPPING)))
        larger, body = _with(roster, line), look_up(line.entry)[1].body
        if body and body.seat:
            larger = _with(
                larger, RosterUnit(f"{line.id}-rider", f"{army}/{body.seat.entry}", attached_to=line.id)
            )
        roster = roster if faults(larger) else larger
    return roster


def _with(roster: Roster, line: RosterUnit) -> Roster:
    return replace(roster, units=(*roster.units, line))


def _any(random: Random, catalogue: Catalogue, category: Category) -> str:
    return random.choice([slug for slug, entry in catalogue.entries.items() if entry.category is category])


def _line(random: Random, catalogue: Catalogue, roster: Roster, slug: str) -> RosterUnit:
    entry = catalogue.entries[slug]
    hosts = [line.id for line in roster.units if line.entry.partition("/")[2] in entry.attaches_to]
    host = random.choice(hosts) if hosts and random.random() < 0.7 else None
    options = [
        item
        for item in prices_for(catalogue, entry)
        if random.random() < (0.15 if entry.category is Category.CHARACTER else 0.3)
    ]
    options += [duty for duty in entry.command if random.random() < 0.5]
    models = 1 if host else _numbers(random, entry)
    return RosterUnit(
        f"{slug}-{len(roster.units)}",
        f"{roster.army}/{slug}",
        models=models,
        options=tuple(options),
        attached_to=host,
    )


def _numbers(random: Random, entry: Entry) -> int:
    if entry.team:
        return random.randint(1, 4)
    return (
        random.randint(5, max(6, min(30, int(200 / entry.points))))
        if entry.category is Category.REGIMENT
        else 1
    )
