"""A machine's card shows each crewman, and leads to him."""

import re

import pytest
from django.utils.html import strip_tags
from msgspec.structs import replace

from games.table import render
from games.table.crew import figures
from games.table.panel_items import chip
from rules.battle import without_dice
from rules.chapters.harm.casualties import remove, slay
from rules.chapters.machines.crews import crew_of, plan_leaving, plan_taking_over
from rules.model.combats import Engagement
from rules.model.joining import joined
from rules.model.models import Fate
from rules.names import Face, Side
from rules.orders import LeaveMachine
from tests.table.positions import dwarf_warriors, placed, south_to_play, without_crew
from tests.table.scenes import Game


def battery(*others):
    """A cannon with its crew, beside a mortar whose crew are dead."""
    mortar = without_crew(placed("mortar", "empire/mortar", (33, 10)))
    return south_to_play(placed("gun", "empire/great-cannon", (30, 10)), mortar, dwarf_warriors(), *others)


def left(position, gun="gun", **state):
    machine, crew = plan_leaving(position, position.units[gun], LeaveMachine(gun)).units
    return position.with_units(machine, replace(crew, **state))


def taken_over(position, crew="gun-crew"):
    plan = plan_taking_over(position, position.units[crew], position.units["mortar"])
    return position.with_units(*plan.units)


def losing(position, unit, fate):
    battle = without_dice(position)
    remove(battle, unit, crew_of(position.units[unit])[-1:], fate)
    return battle.position


def row(position, unit):
    return [(each.state, each.unit, each.place) for each in figures(position, unit)]


def card(position, unit):
    return render.selection(Game(position).scene(Side.SOUTH), unit)


def words(html):
    return " ".join(strip_tags(html).split())


def test_the_fleeing_are_told_from_the_slain_and_a_click_leads_to_them():
    position = left(losing(battery(), "gun", Fate.SLAIN), fleeing=True)
    fleeing = ("fleeing", "gun-crew", "")
    assert row(position, "gun") == [("abandoned", "gun", ""), fleeing, fleeing, ("slain", "", "")]
    assert card(position, "gun").count('data-lights="gun-crew" data-select="gun-crew"') == 2


@pytest.mark.parametrize(("fate", "word"), [(Fate.FLED, "run off"), (Fate.RUN_DOWN, "run down")])
def test_a_lost_crewman_is_shown_with_his_fate(fate, word):
    states = [state for state, *_ in row(losing(battery(), "gun", fate), "gun")]
    assert states == ["manned", "serving", "serving", word]


def test_a_crew_in_combat_are_fighting_and_a_character_stands_beside_them():
    position = battery(placed("hero", "empire/hero", (30, 6)))
    position = position.with_units(*joined(position.units["gun"], position.units["hero"]))
    assert [state for state, *_ in row(position, "gun")][-2:] == ["serving", "with the gun"]
    position = replace(position, engagements=(Engagement("warriors", "gun", Face.FRONT),))
    assert [state for state, *_ in row(position, "gun")] == ["manned", *["fighting"] * 4]


def test_a_loose_crew_have_their_machines_points_and_lead_back_to_it():
    position = left(battery())
    html = card(position, "gun-crew")
    assert f"3 of 3 · {position.units['gun'].cost:g} points" in words(html)
    assert re.search(r'data-select="gun">.*?Great Cannon.*?abandoned', html, re.DOTALL)
    assert row(position, "gun-crew")[1:] == [("loose", "gun-crew", "")] * 3


def test_after_a_take_over_each_card_says_where_the_men_are():
    position = taken_over(left(battery()))
    away = [("abandoned", "gun", ""), *[("at another gun", "mortar", "Mortar")] * 3]
    assert row(position, "gun") == row(position, "gun-crew") == away
    assert row(position, "mortar")[1:] == [
        *[("serving", "mortar", "from Great Cannon")] * 3,
        *[("slain", "", "")] * 3,
    ]
    said = words(card(position, "gun-crew"))
    assert "3 of 3 crew" in said
    assert "They are now with Mortar." in said
    assert not re.search(r"gone|not on the table|\b0 points", said)


def test_a_crew_that_outlives_its_machine_and_takes_another_is_not_gone():
    battle = without_dice(battery())
    slay(battle, "gun", [battle.unit("gun").machine])
    position = taken_over(battle.position, "gun")
    assert row(position, "gun") == [("destroyed", "", ""), *[("at another gun", "mortar", "Mortar")] * 3]
    assert "gone" not in words(card(position, "gun"))
    assert chip(position.units["gun"], position.units["gun"], "army").whereabouts == "elsewhere"


def test_two_crews_that_leave_one_machine_have_different_names():
    position = left(battery())
    relief = replace(position.units["gun-crew"], id="relief", name="Mortar crew")
    position = taken_over(position).with_units(replace(relief, models=relief.models[:1]))
    position = position.with_units(position.units["mortar"].having(halted=None))
    assert left(position, "mortar").units["mortar-crew"].name == "Second Mortar crew"


def test_all_aboard_a_chariot_are_shown_with_their_wounds_even_after_its_wreck():
    battle = without_dice(south_to_play(placed("car", "orcs-and-goblins/boar-chariot", (30, 10))))
    slay(battle, "car", battle.unit("car").aboard[-1:])
    shown = figures(battle.position, "car")
    assert [each.state for each in shown] == ["sound", "unhurt", "unhurt", "aboard", "slain"]
    assert shown[0].wounds_left == shown[0].wounds == battle.unit("car").body.part.profile.w
    slay(battle, "car", [battle.unit("car").body])
    assert [each.state for each in figures(battle.position, "car")] == ["wrecked", *["slain"] * 4]
