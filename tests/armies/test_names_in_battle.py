"""No two units of a battle share a name, and none ends in a number."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from rules.model.terrain import Table
from rules.names import Side
from rules.rosters.catalogue import catalogues
from rules.rosters.naming import named_apart
from rules.rosters.roster import Roster, RosterUnit
from rules.rulebook import battle_of
from rules.selfplay.armies import random_roster
from rules.terms import Scenario, Terms
from rules.utils.grammar import is_plural, ordinal

AWKWARD = (
    *("Guard", "guard", "Guard 1", "Guard 2", "First Guard", "Second Guard", "Southern Guard", "Dwarf Guard"),
    *(
        "The Old Guard",
        "Gun No. 2",
        "Gun 1 2",
        "42",
        "The 42",
        "Orla's Men",
        "Crossbowmen",
        "Orc Boyz",
        "Pegasus",
    ),
)


def army(slug, *lines):
    """Each line is an entry, or an entry and a name."""
    pairs = (line if isinstance(line, tuple) else (line, "") for line in lines)
    units = (RosterUnit(f"u{n}", f"{slug}/{entry}", name) for n, (entry, name) in enumerate(pairs))
    return Roster(slug, slug, 1000, tuple(units))


def opening(south, north, scenario=Scenario.PITCHED_BATTLE):
    return battle_of({Side.SOUTH: south, Side.NORTH: north}, Table(), Terms(scenario=scenario))


def names(position, side=None):
    return [unit.name for unit in position.units.values() if side in (None, unit.side)]


def test_namesakes_take_an_ordinal_within_an_army_and_their_people_across_two():
    empire = army("empire", "crossbowmen", "crossbowmen", "mortar", "mortar", "archers", "general")
    position = opening(empire, army("dwarfs", "crossbowmen", "general"))
    assert names(position) == [
        *("First Empire Crossbowmen", "Second Empire Crossbowmen", "First Mortar", "Second Mortar"),
        *("Archers", "Empire General", "Dwarf Crossbowmen", "Dwarf General"),
    ]
    assert position.units["n-u1"].models[0].part.name == "Dwarf General"


def test_in_a_mirror_match_they_take_their_table_edge_after_any_article():
    both = army("skaven", "clanrats", ("stormvermin", "The Red Guard"))
    assert names(opening(both, both)) == [
        *("Southern Clanrats", "The Southern Red Guard", "Northern Clanrats", "The Northern Red Guard")
    ]


def test_a_players_own_number_moves_to_the_front():
    guns = army("empire", ("mortar", "Gun 2"), ("mortar", "Gun No. 1"), ("mortar", "Battery 113"))
    assert names(opening(guns, army("skaven", "clanrats")), Side.SOUTH) == [
        *("Second Gun", "First Gun", "113th Battery")
    ]
    assert [ordinal(n) for n in (12, 13, 21, 22, 23)] == ["Twelfth", "13th", "21st", "22nd", "23rd"]


def test_bat_21_a_name_does_not_tell_what_the_enemy_has_hidden():
    own = army("empire", "crossbowmen", "archers", ("mortar", "Bertha"))
    foes = army("dwarfs", "crossbowmen", ("cannon", "Bertha")), army("dwarfs", "miners")
    for foe in foes:
        named = names(opening(own, foe, Scenario.FLANK_ATTACK), Side.SOUTH)
        assert named == ["Empire Crossbowmen", "Archers", "Empire Bertha"]


def test_units_that_appear_later_are_told_apart_as_they_come():
    rats = army("skaven", "clanrats", "assassin", "assassin")
    rats = replace(rats, units=(rats.units[0], *(replace(u, attached_to="u0") for u in rats.units[1:])))
    position = opening(rats, rats)
    for side in Side:
        for hidden in position.secrets_of(side).hidden:
            position = position.with_units(named_apart(position, hidden.unit))
    assert [(unit.name, unit.models[0].part.name) for unit in position.units.values()][2:] == [
        (name, name)
        for name in ("Assassin", "Second Assassin", "Northern Assassin", "Second Northern Assassin")
    ]


@pytest.mark.parametrize("seed", range(24))
def test_whatever_the_armies_every_name_is_different_and_keeps_its_grammar(seed):
    random = Random(seed)

    def with_awkward_names(roster):
        lines = (
            replace(u, name=random.choice(AWKWARD)) if random.random() < 0.5 else u for u in roster.units
        )
        return replace(roster, units=tuple(lines))

    south = random_roster(random, 2000, random.choice(list(catalogues())))
    north = south if seed % 3 == 0 else random_roster(random, 2000)
    rosters = dict(zip("sn", map(with_awkward_names, (south, north)), strict=True))
    position = opening(*rosters.values(), Scenario.FLANK_ATTACK if seed % 2 else Scenario.PITCHED_BATTLE)
    for hidden in [hidden for side in Side for hidden in position.secrets_of(side).hidden]:
        position = position.with_units(named_apart(position, hidden.unit))
    assert len({name.casefold() for name in names(position)}) == len(position.units)
    for unit in position.units.values():
        assert not re.search(r"\d$", unit.name)
        assert is_plural(unit.name) == is_plural(rosters[unit.id[0]].line(unit.id[2:]).title)
