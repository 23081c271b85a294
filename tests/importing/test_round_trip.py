"""Any legal army survives export and import."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.armies.catalogue import HOME_MADE
from rules.armies.home_made import kinds
from rules.armies.reading.lists import read
from rules.armies.ready_made import ready_made
from rules.armies.roster import Roster, RosterUnit, home_made_line, packmasters_in
from rules.armies.writing import as_json, as_text
from rules.items import Roll
from rules.selfplay.armies import random_roster
from rules.selfplay.designs import random_design

AWKWARD = [
    "Total",
    "20 Spearmen",
    'The "Reds" (attached to Hero) #2',
    "100 pts\\",
    "[b]a  b[/b]",
    "<?xml",
    "{",
]
NAMES = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1)


@st.composite
def armies(draw):
    roster = random_roster(Random(draw(st.integers(0, 10**6))), draw(st.sampled_from([1000, 2000])))
    units = [
        replace(unit, name=draw(st.just("") | NAMES), files=draw(st.integers(0, 6)))
        for unit in draw(st.permutations(roster.units))
    ]
    return replace(roster, name=draw(NAMES), description=draw(st.just("") | NAMES), units=tuple(units))


def by_place(roster):
    """Text has no ids, and always counts a pack's Packmasters."""
    places = {unit.id: str(place) for place, unit in enumerate(roster.units)}
    units = tuple(
        replace(
            unit,
            id=places[unit.id],
            attached_to=places.get(unit.attached_to),
            packmasters=packmasters_in(unit),
        )
        for unit in roster.units
    )
    return replace(roster, units=units)


def assert_survives(roster):
    assert read(as_json(roster)).roster == roster
    reading = read(as_text(roster))
    assert by_place(reading.roster) == by_place(roster)
    assert [line for line in reading.lines if line.questions or line.notes] == []
    assert reading.stated_points == reading.points


@settings(max_examples=30, deadline=None, derandomize=True, phases=[Phase.generate])
@given(armies())
def test_a_random_legal_army_survives_with_any_names_and_in_any_order(roster):
    assert_survives(roster)


@pytest.mark.parametrize("slug", ready_made())
def test_a_ready_made_army_survives(slug):
    assert_survives(ready_made()[slug])


@pytest.mark.parametrize("army", [HOME_MADE, "empire"])
def test_home_made_units_survive(army):
    random = Random(1)
    units = [home_made_line(kind, random_design(random, kind)) for kind in kinds()]
    regiment = replace(units[0], models=12, options=("standard-bearer",), items=("war-banner",), name="Reds")
    hero = replace(units[1], attached_to=regiment.id, items=("biting-blade",))
    assert_survives(Roster("Friends", army, 3000, (regiment, hero, *units[2:])))


def test_the_text_reads_as_a_forum_list():
    lines = as_text(ready_made()["skaven-2000"]).splitlines()
    assert lines[0] == '"The Host of the Thirteenth Toll": Skaven, 2000 points'
    assert "1 Warpfire Thrower (attached to Clanrats #2) - 70 pts" in lines


def test_mixed_weapons_and_what_luck_is_kept_for_survive():
    units = (
        RosterUnit("a", "dwarfs/hero", items=("rune:luck",), luck=Roll.SAVE),
        RosterUnit(
            "b",
            "dwarfs/slayers",
            models=9,
            mixed=(("double-handed-weapon", 1), ("additional-hand-weapon", 4)),
        ),
    )
    after = read(as_text(Roster("Oath", "dwarfs", 1000, units))).roster
    assert [(unit.luck, unit.mixed) for unit in after.units] == [(unit.luck, unit.mixed) for unit in units]
