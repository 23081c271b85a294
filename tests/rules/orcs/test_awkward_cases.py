"""Orc rules where they meet other rules."""

from msgspec.structs import replace

from games.replays.secret_lists import disclosed
from rules import referee
from rules.analysis.advice.notes import special_rules
from rules.analysis.story.summary import _fate
from rules.armies.orcs.machines import Silenced
from rules.battle import Battle, without_dice
from rules.chapters.combat.blows import exchange_blows
from rules.chapters.harm.casualties import slay, take_captive
from rules.chapters.magic.cards import set_personal_cards
from rules.chapters.movement.travel import PlannedMove, travel
from rules.chapters.sequence.turn import phases
from rules.chapters.victory.final_reveal import show_everything
from rules.computer import engines
from rules.computer.gunnery import _crushed, landing_value
from rules.computer.hit_values import hit_value_of
from rules.computer.matchups import AverageBlows, Guard, wounds_dealt
from rules.dice import FACES, Die, SeededDice
from rules.engine.paths import MoveReason, Path
from rules.hooks import actions, triggers
from rules.model.magic import Card
from rules.orders import Choose
from rules.trial.report import _shown
from tests.computer.playing import play
from tests.rules.field import COMBAT, MOVEMENT, SOUTH, Field, ScriptedDice, north, south

ARMY = "orcs-and-goblins"


def why_silent(battle):
    return any(
        rule.never_fires(battle.unit("diver"), battle.position) for rule in Silenced.of(battle.unit("diver"))
    )


def diver():
    return without_dice(Field(south("diver", f"{ARMY}/doom-diver", (36, 6))).position)


def test_orc_24_it_fires_no_more_once_its_goblin_dies():
    battle = diver()
    assert not why_silent(battle)
    slay(battle, "diver", battle.unit("diver").living, by="")
    assert why_silent(battle)


def test_orc_24_it_fires_no_more_once_its_goblin_flees():
    battle = diver()
    triggers.ABOUT_TO_FLEE.fire(battle, battle.unit("diver"))
    assert why_silent(battle)


def test_orc_7_nobody_panics_for_a_wild_squig():
    herd, friends = (
        south("herd", f"{ARMY}/squig-hunters", (36, 10), models=5, files=5),
        south("mob", f"{ARMY}/goblins", (10, 10)),
    )
    battle = without_dice(Field(herd, friends).position)
    triggers.ABOUT_TO_FLEE.fire(battle, herd)
    wild = [unit for unit in battle.position.units.values() if unit.name.endswith("Wild Squig")]
    assert wild
    assert all(actions.CAUSE_PANIC.forbidden(squig, friends) for squig in wild)


def test_orc_14_a_unit_that_lands_on_two_fanatics_is_hit_by_both():
    foot = south("foot", "empire/halberdiers", (36, 10), models=20, files=5)
    loons = [north(f"loon{x}", f"{ARMY}/fanatics", (x, 19), parent="mob", cost=0) for x in (35, 37)]
    field = Field(foot, north("mob", f"{ARMY}/night-goblins", (10, 40)), *loons)
    battle = Battle(field.position, ScriptedDice([1, 6, 1, 6]), lambda _, question: question.default)
    after = replace(foot, pose=foot.pose.advanced(10)).having(flew=True)
    travel(battle, PlannedMove(after, Path.ending(after), lambda: None), MoveReason.MOVE)
    assert battle.unit("foot").strength == 18


def test_orc_21_those_crushed_in_mid_round_do_not_strike():
    dwarfs = north("dwarfs", "dwarfs/warriors", (36, 20), models=3, files=3, profile={"i": 1})
    position = Field(south("giant", f"{ARMY}/giants", (36, 20)), dwarfs).engage("giant", "dwarfs").position

    def player(_, question):
        jumps = (
            [o.value for o in question.options if o.value.startswith("jump")]
            if question.kind == "giant-attack"
            else []
        )
        return Choose(jumps[0]) if jumps else question.default

    battle = Battle(position, ScriptedDice([6, 360 if 360 in FACES[Die.BEARING] else 0, *[6] * 30]), player)
    exchange_blows(battle, ["giant", "dwarfs"])
    left = battle.unit("dwarfs").strength
    assert left < 3
    assert sum(len(e.dice) for e in battle.events if e.rule == "COM-7") == left


def test_a_boss_is_called_a_boss():
    boss = south("boss", f"{ARMY}/orc-boyz", (36, 10), models=5, options=("champion",))
    assert "Boss" in [note.text for note in special_rules(boss, list(boss.models))]


def holding(*cards):
    shaman = south("mage", f"{ARMY}/night-goblin-shaman", (36, 10))
    battle = without_dice(Field(shaman).position)
    set_personal_cards(battle, shaman.models[0], cards)
    return battle


def test_mag_11_a_replay_lists_personal_cards():
    ((_, secrets),) = disclosed(holding(Card.TOTAL_POWER).position)
    assert any("Total Power" in what for _, what in secrets)


def test_mag_11_personal_cards_are_shown_at_the_end():
    show_everything(battle := holding(Card.TOTAL_POWER))
    assert any("Total Power" in event.text for event in battle.events)


def test_mag_11_a_ruling_file_has_the_personal_cards_that_were_played_and_no_others():
    before, after = holding(Card.TOTAL_POWER, Card.POWER), holding(Card.TOTAL_POWER)
    after.update_magic(played=(Card.POWER,))
    assert _shown(before.position, after.position, SOUTH).personal_cards == {
        "mage.1": (Card.DISPEL, Card.POWER)
    }


def test_the_computer_knows_the_floor_under_a_save():
    blows, guard = (AverageBlows(6, 0, 6, -3),), Guard(3, 3, 6, 1, 0, 1, 1)
    assert wounds_dealt(blows, replace(guard, save_at_worst=4)) == wounds_dealt(blows, guard) / 2


def test_orc_22_a_bagged_model_is_reported_as_captured():
    hero = north("hero", f"{ARMY}/orc-big-boss", (36, 30))
    battle = without_dice(Field(south("giant", f"{ARMY}/giants", (36, 20)), hero).position)
    take_captive(battle, "hero", hero.models[0], "giant")
    assert _fate(battle.position, battle.unit("hero"), survives=False) == "captured"


def test_orc_24_the_computer_values_outer_hits_at_less():
    gun, ogres = (
        south("diver", f"{ARMY}/doom-diver", (36, 6)),
        north("ogres", f"{ARMY}/ogres", (36, 30), models=4, files=2),
    )
    position, spot = Field(gun, ogres).position, (ogres.centre[0] + 0.1, ogres.centre[1] + 0.1)
    assert 0 < landing_value(position, gun)(spot) < hit_value_of(position, gun).of(_crushed(position, spot))


def test_itm_101_a_giant_cannot_attack_the_wearer_of_the_collar():
    def attacks(*items):
        hero = north("hero", f"{ARMY}/orc-big-boss", (36, 20), profile={"a": 0})
        field = Field(south("giant", f"{ARMY}/giants", (36, 20)), hero).engage("giant", "hero")
        position = replace(field.carries("hero", *items).position, agenda=tuple(phases(COMBAT, COMBAT)))
        ruling = referee.play(position, SeededDice(b"collar"), lambda _, question: question.default)
        return [event for event in ruling.events if event.rule == "ORC-22"]

    assert attacks()
    assert not attacks("collar-of-zorga")


def test_orc_23_the_computer_plans_the_wagon_on_an_average_roll(monkeypatch):
    rolls, plan_of = set(), engines.plan_of

    def watched(view, order):
        rolls.add(view.position.units["wagon"].this_turn.must_go)
        return plan_of(view, order)

    monkeypatch.setattr(engines, "plan_of", watched)
    men = north("men", "empire/halberdiers", (44, 18), models=20, files=5)
    play(Field(south("wagon", f"{ARMY}/pump-wagon", (36, 14)), men), MOVEMENT, dice=ScriptedDice([6, 6]))
    assert rolls == {7}
