"""What the card, the dock and the result tell a player."""

import re

import pytest

from games.table import render
from games.table.deeds import Log
from games.table.log import log_page
from games.table.screens import Screen
from rules.analysis.advice.cards import headcount
from rules.battle import without_dice
from rules.chapters.harm.wounds import harm
from rules.engine.events import Event, EventKind
from rules.model.blows import Blow
from rules.model.joining import joined
from rules.model.weapons import Weapon
from rules.names import Phase, Side
from rules.orders import Advance
from rules.rosters.mustering import muster, seated
from rules.rosters.roster import RosterUnit
from tests.rules.field import Field
from tests.table.positions import (
    SKAVEN,
    doomwheel,
    dwarf_cannon,
    dwarf_warriors,
    halberdiers,
    placed,
    pushed_bell,
    south_to_play,
    with_hero,
)
from tests.table.scenes import Game, logged, panel_of


def scene_of(*units, **options):
    return Game(south_to_play(*units, **options)).scene(Side.SOUTH)


def test_a_hopeless_charge_comes_last_and_is_marked_as_doubtful():
    scene = scene_of(halberdiers(), dwarf_warriors((46, 40)), dwarf_cannon())
    choices, _ = render.selection(scene, "halberdiers").split('class="facts"')
    offers = re.findall(r'class="button offer( doubtful)?[^>]*data-target="(\w+)"', choices)
    assert offers == [("", "gun"), (" doubtful", "warriors")]
    assert "<details" not in choices


def test_a_heros_pistol_does_not_make_his_regiment_one_that_stands_to_shoot():
    hero = muster(RosterUnit("hero", "empire/hero", options=("pistol",)), Side.SOUTH)
    played = Game(south_to_play(*joined(halberdiers(), hero), dwarf_warriors((46, 44))))
    scene = played.scene(Side.SOUTH)
    assert "Halberdiers could still move" in panel_of("question", scene)


def test_the_button_that_ends_a_phase_names_those_who_could_still_act():
    archers = placed("archers", "empire/archers", (36, 25), models=10, files=5)
    scene = scene_of(archers, halberdiers((10, 10)), dwarf_warriors(), first=Phase.SHOOTING)
    assert 'End shooting <small id="idling">Archers could still shoot' in Screen(scene).page([])["question"]


def test_the_last_of_a_regiment_or_a_crew_is_counted_but_one_who_was_always_alone_is_not():
    field = Field(halberdiers(), dwarf_cannon(), doomwheel((10, 10)), placed("hero", "empire/hero", (50, 10)))
    field.wound("halberdiers", "troopers", 14).wound("gun", "crew", 2).wound("wheel", "rats", 6)
    counts = {key: headcount(unit) for key, unit in field.position.units.items()}
    assert counts == {"halberdiers": 1, "gun": 1, "wheel": 0, "hero": 0}


def test_the_log_and_the_label_both_leave_a_pushed_bell_out_of_the_count():
    battle = without_dice(south_to_play(*pushed_bell()))
    trooper = next(model for model in battle.unit("clanrats").models if model.is_trooper)
    blow = Blow(3, "clanrats", Weapon("doom", "", always_wounds=True, no_save=True))
    harm(battle, "clanrats", [trooper], blow)
    assert headcount(battle.unit("clanrats")) == 23
    assert "Clanrats: 1 slain, 23 left." in [event.text for event in battle.events]


def test_the_card_names_a_character_whom_the_label_counts():
    scene = scene_of(*with_hero(halberdiers()), dwarf_warriors())
    assert "Halberdiers<tspan> · 16<" in Screen(scene).page([])["labels"]
    assert "15 of 15 + Hero" in render.selection(scene, "halberdiers")


def test_a_monster_that_has_joined_a_regiment_is_shown_with_it():
    griffon, rider = seated(
        placed("griffon", "empire/griffon", (30, 5)), placed("hero", "empire/hero", (40, 5))
    )
    scene = scene_of(*joined(halberdiers(), griffon), rider, dwarf_warriors())
    assert "15 of 15 + Griffon" in render.selection(scene, "halberdiers")
    assert "Griffon" in Screen(scene).page([])["labels"]
    for unit_id in ("griffon", "hero"):
        assert "Halberdiers" in render.selection(scene, unit_id)


def test_a_pushed_bell_is_not_counted_as_a_clanrat():
    page = Screen(scene_of(*pushed_bell(), dwarf_warriors(), armies=SKAVEN)).page([])
    assert "Clanrats<tspan> · 24<" in page["labels"]
    assert "<b>24</b>" in page["armies"]


def test_leadership_is_explained_only_where_it_differs_from_the_profile():
    rats = placed("rats", "skaven/clanrats", (20, 15), models=20, files=5)
    scene = scene_of(rats, dwarf_warriors(), armies=SKAVEN)
    assert re.search(
        r'class="reasons">Leadership \d of its own, \+3 for ranks', render.selection(scene, "rats")
    )
    assert 'class="reasons"' not in render.selection(scene, "warriors")


@pytest.mark.parametrize(
    ("event", "decisive"),
    [
        (Event("COM-11", "The Empire score 3.", kind=EventKind.COMBAT_SCORE), True),
        (Event("COM-18", "Break test failed.", dice=(6, 5), limit=7, kind=EventKind.BREAK_TEST), True),
        (Event("PSY-22", "Break test passed.", dice=(1, 5), limit=10, kind=EventKind.BREAK_TEST), True),
        (
            Event(
                "PSY-22", "Hatred: the misses are rolled again.", dice=(1, 5), need=4, kind=EventKind.TO_HIT
            ),
            False,
        ),
        (Event("PSY-5", "Panic test passed.", dice=(1, 5), limit=7, kind=EventKind.PANIC_TEST), False),
    ],
)
def test_scores_and_break_tests_are_picked_out_for_a_replay_to_dwell_on(event, decisive):
    assert ("decisive" in log_page(Log().after(logged(event)), {})) == decisive


def test_a_unit_that_has_moved_is_ticked_and_is_offered_what_is_left_of_its_move():
    played = Game(south_to_play(halberdiers(), dwarf_warriors((46, 44))))
    assert ' moved"' not in panel_of("question", played.scene(Side.SOUTH))
    played.give(Advance("halberdiers", 1.5))
    assert 'class="button chip south moved"' in panel_of("question", played.scene(Side.SOUTH))
    assert 'name="inches" value="2.5"' in render.selection(played.scene(Side.SOUTH), "halberdiers")
