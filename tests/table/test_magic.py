"""Magic as a page is told of it, and as it is stored."""

import re
from functools import partial

import pytest
from msgspec.structs import replace

from games.battles import mapping, services
from games.battles.scenes import scene_for
from games.table import render
from rules import referee
from rules.analysis.advice.cards import card
from rules.analysis.advice.offers import advise
from rules.analysis.standing_orders import StandingOrders, answer_by
from rules.chapters.magic.spells.catalogue import spells
from rules.dice import SeededDice
from rules.model.secrets import Hidden, Secrets
from rules.model.units import Whereabouts
from rules.names import Side
from rules.orders import Cast, Charge
from rules.rosters.mustering import muster
from rules.rosters.roster import RosterUnit
from tests.table.positions import (
    SKAVEN,
    dwarf_warriors,
    griffon,
    halberdiers,
    placed,
    south_to_play,
    with_secrets,
    wizards_duel,
)
from tests.table.scenes import Game, whole_of


def test_a_spell_that_cannot_be_cast_says_why():
    game = Game(wizards_duel("SKS-1", "SKS-6", "SKS-10"))
    game.give(Cast("seer", "SKS-1", "halberdiers"))
    game.give(game.state.question.default)
    advice = advise(game.scene(Side.SOUTH).view, "seer")
    assert {spell.name: spell.refusal for spell in advice.spells} == {
        "Warp Lightning": "Already cast in this phase.",
        "Putrefy": "No target in range.",
        "Plague": "",
    }
    assert {offer.order.spell for offer in advice.offers} == {"SKS-10"}


def test_a_spell_has_a_name_of_its_own_in_plain_words_for_each_way_of_casting_it():
    names = [spell.name for spell in spells().values()]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch(r"[A-Za-z' ]+!?", name) for name in names)
    assert (spells()["BMS-6-hard"].name, spells()["BMS-6-hard"].title) == ("Heavy Blast", "Blast")


def test_total_power_comes_with_no_warning():
    scene = Game(wizards_duel("SKS-1")).scene(Side.SOUTH)
    shown = render.preview(scene, Cast("seer", "SKS-1", "halberdiers", pay="total-power"))
    assert "It cannot be countered." in shown
    assert "warning" not in shown


def test_a_card_marks_what_the_enemy_does_not_know():
    game = Game(wizards_duel("SKS-1", "SKS-10"))
    game.give(Cast("seer", "SKS-1", "halberdiers"))
    own, enemys = (card(game.scene(side).view, "seer") for side in Side)
    assert [(lore.name, lore.secret) for lore in own.magic] == [
        ("Warp Lightning (power 1)", False),
        ("Plague (power 3)", True),
        ("Warpstone Charm", True),
    ]
    assert enemys.magic == own.magic[:1]
    assert "4 warpstone left" in [note.text for note in enemys.state]


def conjuring_rats():
    return wizards_duel("SKS-13"), [Cast("seer", "SKS-13", "halberdiers")], "Cursed Halberdiers"


def eating_warpstone():
    position = wizards_duel("SKS-13")
    position = with_secrets(position, replace(position.secrets[Side.SOUTH], items={}), Secrets())
    return position, [Cast("seer", "SKS-13", "halberdiers", pay="warpstone-3")], "Chaos Spawn"


def hiding_an_assassin():
    rats = placed("rats", "skaven/clanrats", (36, 30), models=20, files=5)
    hidden = Hidden(muster(RosterUnit("knife", "skaven/assassin"), Side.SOUTH), "rats")
    position = south_to_play(rats, dwarf_warriors((36, 35)), armies=SKAVEN)
    return (
        with_secrets(position, Secrets(hidden=(hidden,)), Secrets()),
        [Charge("rats", "warriors")],
        "Assassin",
    )


def play_stored(position, orders, player, seed):
    """Each state as it is read back from its rows, which must be the one that the referee gave."""
    battle, dice = services.start_from(position, dict.fromkeys(Side, player), seed=seed), SeededDice(seed)
    state = referee.begin(position, dice).state
    while state.question:
        order = orders.pop(0) if orders else state.question.default
        state = referee.answer(
            state, state.question.side, order, dice, partial(answer_by, StandingOrders())
        ).state
        battle = services.give_order(battle.key, tuple(Side), battle.version, order)
        assert mapping.read(battle) == state
        yield battle, state.position


@pytest.mark.parametrize(
    ("story", "seed"),
    [(conjuring_rats, b"misfire"), (eating_warpstone, b"c"), (hiding_an_assassin, b"misfire")],
)
def test_a_unit_that_appears_in_mid_battle_is_stored_and_drawn(story, seed, south):
    position, orders, name = story()
    for battle, now in play_stored(position, orders, south, seed):
        for unit in (unit for unit in now.units.values() if unit.id not in position.units):
            scene, standing_in = scene_for(battle, ()), now.host_of(unit.id) or unit
            model = next(model for model in standing_in.models if model.home == unit.id)
            assert f'data-model="{model.id}"' in whole_of(scene, [])
            assert f"<h2>{name}</h2>" in render.selection(scene, unit.id)
            return
    pytest.fail(f"No {name} appeared.")


def test_a_fight_in_the_air_is_stored(south):
    units = (*griffon(), *griffon(side=Side.NORTH, unit_id="foe"))
    aloft = [replace(unit, whereabouts=Whereabouts.ALOFT) if unit.models else unit for unit in units]
    position = south_to_play(*aloft, halberdiers(), dwarf_warriors())
    _, now = next(play_stored(position, [Charge("griffon", "foe")], south, b"misfire"))
    assert now.dogfights == (("griffon", "foe"),)


@pytest.mark.parametrize(("spells", "foregone"), [(("SKS-1",), False), (("SKS-6",), True)])
def test_one_who_is_unguarded_is_not_asked_to_cast_when_he_cannot(spells, foregone):
    view = Game(wizards_duel(*spells)).scene(Side.SOUTH).view
    assert answer_by(StandingOrders(), view) is None
    assert answer_by(StandingOrders(unguarded=True), view) == (view.question.default if foregone else None)


def test_one_who_is_unguarded_is_asked_to_counter_only_if_he_has_a_choice():
    game, unguarded = Game(wizards_duel("SKS-1")), StandingOrders(unguarded=True)
    game.give(Cast("seer", "SKS-1", "halberdiers"))
    while game.state.question.kind != "counter":
        game.give(game.state.question.default)
    view = game.scene(Side.NORTH).view
    helpless = replace(view, question=replace(view.question, options=view.question.options[:1]))
    assert answer_by(unguarded, view) is answer_by(StandingOrders(), helpless) is None
    assert answer_by(unguarded, helpless) == view.question.default
