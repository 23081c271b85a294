"""Gives units the names that they have in a battle, where no two are alike and none ends in a number.

Namesakes in one army are "First Clanrats" and "Second Clanrats". Those in both are "Empire Crossbowmen" and "Dwarf
Crossbowmen" or, if the armies are from one list, "Southern Crossbowmen" and "Northern Crossbowmen".
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import chain, count

from msgspec.structs import replace

from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Side
from rules.rosters.catalogue import army_lists
from rules.rosters.roster import Roster
from rules.utils.grammar import ORDINALS, ordinal

_QUARTERS = {Side.SOUTH: "Southern", Side.NORTH: "Northern"}
_LAST_NUMBER = re.compile(r"(?:^|\s+)(?:no\.?\s*|#)?(\d+)\s*$", re.IGNORECASE)
_PARTS = re.compile(
    rf"(?:(the)(?: |$))?(?:({'|'.join(ORDINALS)}|\d+(?:st|nd|rd|th)) )?(.*)", re.IGNORECASE | re.DOTALL
)


def told_apart(rosters: Mapping[Side, Roster], *, lists_are_hidden: bool) -> dict[Side, Roster]:
    """Returns the rosters with their lines named for a battle. Hidden models are named only when they come out."""
    lists = {side: roster.army for side, roster in rosters.items()}
    titles = {
        side: {line.id: _number_first(line.title) for line in roster.units if not line.listed.hidden}
        for side, roster in rosters.items()
    }
    named, taken = {}, set[str]()
    for side in Side:
        shared = {_key(title) for title in titles[side.enemy].values()}
        if lists_are_hidden:
            # A name must not tell what the enemy has, so it is marked wherever he might have the same.
            unlisted = {_key(title) for title in titles[side].values()} - _listed(lists[side])
            shared = unlisted | _listed(lists[side.enemy])
        marked = {
            key: _with_people(title, side, lists) if _key(title) in shared else title
            for key, title in titles[side].items()
        }
        names = _all_different(marked, taken)
        taken |= {name.casefold() for name in names.values()}
        lines = (replace(line, name=names.get(line.id, line.name)) for line in rosters[side].units)
        named[side] = replace(rosters[side], units=tuple(lines))
    return named


def named_apart(position: Position, unit: Unit) -> Unit:
    """Returns a unit that appears during the battle, with a name that no other has."""
    # One whose models have all gone back to their homes has no more use for its name.
    others = [u for u in position.units.values() if u.id != unit.id and (u.models or u.lost or u.cost)]
    name = _number_first(unit.name)
    if any(other.owner is not unit.owner and _key(other.name) == _key(name) for other in others):
        name = _with_people(name, unit.owner, lists_in(position))
    return renamed(unit, unit, _free(name, {other.name.casefold() for other in others}))


def renamed(unit: Unit, bearer: Unit, name: str) -> Unit:
    """Returns a unit with the bearer's new name, on itself if it is the bearer, and on any model that had the old."""
    models = tuple(
        replace(model, part=replace(model.part, name=name))
        if (model.home, model.part.name) == (bearer.id, bearer.name) and not model.is_trooper
        else model
        for model in unit.models
    )
    return replace(unit, name=name if unit.id == bearer.id else unit.name, models=models)


def lists_in(position: Position) -> dict[Side, str]:
    return {side: army.main_force.army for side, army in position.armies.items()}


def people_of(side: Side, lists: Mapping[Side, str]) -> str:
    """Returns the word that tells a side's troops from the enemy's."""
    return (lists[side] != lists[side.enemy] and army_lists()[lists[side]].adjective) or _QUARTERS[side]


def with_ordinal(name: str, place: int) -> str:
    article, _, rest = _parts(name)
    return _phrase(article, ordinal(place), rest)


def without_ordinal(name: str) -> str:
    article, _, rest = _parts(name)
    return _phrase(article, rest)


def possible_titles(name: str) -> set[str]:
    """Returns what a unit that has this name in a battle may be called in its roster."""
    peoples = (*_QUARTERS.values(), *(each.adjective for each in army_lists().values()))
    article, _, rest = _parts(name)
    return {name, *(_phrase(article, rest.removeprefix(f"{people} ")) for people in peoples)}


def _all_different(titles: Mapping[str, str], taken: set[str]) -> dict[str, str]:
    """Returns the titles, with an ordinal for each that is repeated or taken."""
    counts = Counter(title.casefold() for title in titles.values())
    kept = {title for title, number in counts.items() if number == 1} - taken
    names, taken = {}, taken | kept
    for key, title in titles.items():
        names[key] = title if title.casefold() in kept else _free(with_ordinal(title, 1), taken)
        taken.add(names[key].casefold())
    return names


def _free(name: str, taken: Collection[str]) -> str:
    names = chain([name], (with_ordinal(name, place) for place in count(2)))
    return next(name for name in names if name.casefold() not in taken)


def _with_people(name: str, side: Side, lists: Mapping[Side, str]) -> str:
    article, place, rest = _parts(name)
    people = people_of(side, lists)
    is_said = rest.casefold().startswith(people.casefold())  # as in "Orc Boyz"
    return _phrase(article, place, _QUARTERS[side] if is_said else people, rest)


def _number_first(name: str) -> str:
    """Turns "Cannon 2" into "Second Cannon", since a count of models often follows a name."""
    while number := _LAST_NUMBER.search(name):
        name = with_ordinal(name[: number.start()], int(number[1]))
    return name


def _listed(list_slug: str) -> set[str]:
    return {_key(entry.name) for entry in army_lists()[list_slug].entries.values()}


def _key(name: str) -> str:
    """Returns what namesakes have in common."""
    return without_ordinal(name).casefold()


def _parts(name: str) -> tuple[str, ...]:
    """Returns a name's article, its ordinal and the rest. Any of them may be empty."""
    parts = _PARTS.fullmatch(name)
    assert parts
    return parts.groups("")


def _phrase(*words: str) -> str:
    return " ".join(filter(None, words))
