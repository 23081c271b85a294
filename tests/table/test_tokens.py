"""What the table shows of a unit from afar: its emblem, its label, and its charge or its fight."""

import re
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string
from msgspec.structs import replace

from games.table.drawing import troops
from games.table.drawing.charges import declared_charges
from games.table.drawing.emblems import Kind, emblem, emblem_of, kind_of
from games.table.drawing.labels import label
from rules.model.units import Effect, Whereabouts
from rules.orders import Charge
from rules.utils.caching import Memo
from tests.table.positions import (
    doomwheel,
    dwarf_warriors,
    griffon,
    halberdiers,
    placed,
    pushed_bell,
    south_to_play,
    with_hero,
    without_crew,
)
from tests.table.scenes import Game


def label_among(*units):
    """The first unit's label."""
    drawn = troops.drawn_units(south_to_play(*units), Memo())[units[0].id]
    return ElementTree.fromstring(label(drawn.label))


def rows_of(drawn):
    return ["".join(row.itertext()) for row in drawn.findall("g[@class='pinned']//text")]


@pytest.fixture(scope="module")
def art():
    return set(re.findall(r'id="(art-[\w-]+)"', render_to_string("table/art/signs.svg")))


@pytest.mark.parametrize(
    ("entry", "kind"),
    {
        "empire/halberdiers": Kind.FOOT,
        "empire/knights-panther": Kind.HORSE,
        "empire/crossbowmen": Kind.SHOOTERS,
        "empire/great-cannon": Kind.GUN,
        "empire/war-wagon": Kind.CHARIOT,
        "empire/griffon": Kind.MONSTER,
        "empire/hero": Kind.HERO,
        "empire/wizard": Kind.WIZARD,
        "skaven/rat-swarm": Kind.SWARM,
        "empire/ogres": Kind.MONSTER,
        "skaven/doomwheel": Kind.CHARIOT,
    }.items(),
)
def test_each_kind_of_unit_has_its_own_sign(entry, kind, art):
    unit = placed("unit", entry, (36, 10))
    assert kind_of(unit) is kind
    assert {f"art-kind-{kind}"} <= set(re.findall(r"#(art-[\w-]+)", emblem(emblem_of(unit)))) <= art


def test_a_pack_is_known_by_its_beasts():
    assert kind_of(placed("pack", "skaven/rat-ogres", (36, 10), models=3)) is Kind.MONSTER


def test_those_who_join_a_regiment_do_not_change_its_kind():
    assert [kind_of(unit) for unit, *_ in (with_hero(halberdiers()), pushed_bell())] == [Kind.FOOT] * 2


def test_an_emblem_gives_the_models_or_else_the_wounds_that_are_left():
    wheel = doomwheel()
    hurt = wheel.with_model(replace(wheel.body, wounds=1))
    most = wheel.body.part.profile.w
    assert [emblem_of(unit).strength for unit in (halberdiers(), wheel, hurt)] == [
        "15",
        "",
        f"{most - 1}/{most}",
    ]


def test_an_emblem_points_the_way_only_where_it_may_hide_the_front():
    units = halberdiers(), halberdiers(files=15), placed("hero", "empire/hero", (36, 10))
    assert [emblem_of(unit).is_pointed for unit in units] == [False, True, True]


def test_a_name_does_not_run_into_a_count():
    gun = placed("gun", "empire/great-cannon", (36, 10), name="Great Cannon 1")
    assert rows_of(label_among(gun)) == ["Great Cannon 1 · 3 crew"]


def test_a_rider_is_named_before_his_monster():
    assert rows_of(label_among(*griffon())) == ["Hero", "on Griffon"]


def test_a_character_in_a_regiment_is_starred_and_named():
    regiment, hero = with_hero(halberdiers())
    assert rows_of(label_among(regiment, hero)) == ["Halberdiers · 16", "★ Hero"]
    ghost = ElementTree.fromstring(troops.ghost(regiment, Memo()))
    assert [star.get("data-character") for star in ghost.findall(".//use[@class='star']/..")] == ["hero"]


@pytest.mark.parametrize(
    ("unit", "titles"),
    [
        (halberdiers(), []),
        (halberdiers().having(moved=True), ["moved"]),
        (halberdiers().having(moved=True, marched=True), ["marched"]),
        (halberdiers().having(charged=True), ["charged"]),
        (halberdiers().having(have_shot=("halberdiers.1",)), ["fired"]),
        (halberdiers().changed(fleeing=True), ["fleeing"]),
        (halberdiers().changed(delay=1, effects=(Effect("MAG-23", "Held", ()),)), ["Delayed", "Held"]),
        (without_crew(placed("gun", "empire/great-cannon", (36, 10))), ["abandoned"]),
    ],
)
def test_a_state_or_an_effect_is_a_badge_with_a_title(unit, titles, art):
    badges = label_among(unit).findall(".//use[title]")
    assert [badge.findtext("title") for badge in badges] == titles
    assert {badge.get("href").removeprefix("#") for badge in badges} <= art


def test_a_charge_keeps_its_arrow_until_it_has_moved_and_then_has_swords():
    others = placed("spears", "empire/spearmen", (41, 15), models=10, files=5)
    game = Game(south_to_play(halberdiers(), others, dwarf_warriors((36, 21))))
    assert declared_charges(game.state.position, Memo()) == ""

    game.give(Charge("halberdiers", "warriors"))
    declared = game.state.position
    assert 'd="M36 -15L36 -21"' in declared_charges(declared, Memo())
    aloft = declared.units | {"halberdiers": halberdiers().changed(whereabouts=Whereabouts.ALOFT)}
    assert declared_charges(replace(declared, units=aloft), Memo()) == ""

    while not game.state.position.engagements:
        game.give(game.state.question.default)
    fought = declared_charges(game.state.position, Memo())
    assert re.findall(r"#art-(\w+)", fought) == ["fight"]
    assert re.search(r"translate\([\d.]+ -21\)", fought)
    drawn = troops.drawn_units(game.state.position, Memo())
    assert [unit for unit in drawn if "#art-burst" in label(drawn[unit].label)] == ["warriors"]
