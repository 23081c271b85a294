"""What a button or a preview says is what then happens."""

import re
from html import unescape

import pytest
from msgspec.structs import replace

from games.table.screens import Screen
from rules import referee
from rules.analysis.advice import odds_text, predictions
from rules.analysis.advice.offering import preview
from rules.analysis.advice.offers import advise
from rules.analysis.odds.budget import Budget
from rules.analysis.odds.fights import charge_odds, fight_odds
from rules.analysis.odds.shots import shot_odds, stand_and_shoot_odds
from rules.chapters.magic.dispelling import card_option
from rules.chapters.monsters.breath import Breath
from rules.chapters.sequence.turn import phases
from rules.chapters.shooting.phase import plan_shot
from rules.chapters.shooting.targets import Target
from rules.dice import SeededDice
from rules.engine.claims import Claim
from rules.engine.events import EventKind
from rules.model.magic import Card
from rules.model.parts import Trait
from rules.model.position import Step
from rules.model.units import Whereabouts
from rules.names import Face
from rules.orders import Charge, Choose, Done, Fire, Occupy, Shoot, Steer
from rules.rosters.item_catalogue import RUNIC
from rules.selfplay.outcomes import OUTCOMES
from rules.selfplay.promises import Promises, skewed
from rules.selfplay.rehearsals import Rehearsal
from tests.rules.engines.yard import belfry
from tests.rules.field import (
    BASE,
    COMBAT,
    MOVEMENT,
    NORTH,
    SHOOTING,
    SOUTH,
    Field,
    ScriptedDice,
    north,
    patch,
    south,
)
from tests.rules.magic.coven import mage, rival
from tests.table.scenes import Game

WHEEL = south("wheel", "skaven/doomwheel", (36, 10))
GRIFFON = south("griffon", "empire/griffon", (10, 10), whereabouts=Whereabouts.ALOFT)


def rats(make, at, **more):
    return make("rats", "skaven/clanrats", at, **{"models": 10, "files": 5} | more)


def game(*units, phase=MOVEMENT, dice=(), **more):
    """A game whose first dice are scripted."""
    position = replace(Field(*units, measuring=True, **more).position, agenda=phases(phase, phase))
    played = Game(position)
    if dice:
        played.state = referee.begin(position, ScriptedDice(dice)).state
    return played


def buttons(played):
    html = Screen(played.scene(played.state.question.side)).page([])["question"]
    texts = (re.sub(r"<[^>]+>", "", text) for text in re.findall(r"<button.*?</button>", html, re.DOTALL))
    return [" ".join(unescape(text).split()) for text in texts]


def button(played, label):
    return next(text for text in buttons(played) if text.startswith(label))


def kept(played, order, times=1):
    """Rehearses an order, and returns the tallies of its claims, of which none may be broken."""
    promises = Promises("test")
    assert [line for _ in range(times) for line in promises.broken_by(played.state, order)] == []
    assert list(skewed(promises.tallies)) == []
    return promises.tallies


def until(played, kind):
    while played.state.question.kind != kind:
        played.give(played.state.question.default)
    return played


def note(played, kind, value):
    return next(option.note for option in played.questions(kind)[0].options if option.value == value)


# --- Dives


def test_those_who_flee_from_a_dive_are_told_that_they_get_away():
    played = game(GRIFFON, rats(north, (36, 24)))
    played.give(Charge("griffon", "rats"))
    said = button(until(played, "charge-reaction"), "Flee")
    assert said == "Flee It runs 2D6 inches, and a diver cannot follow. Clanrats get away."
    assert kept(played, Choose("flee"), 10)["gets-away"].certainties == 10


def test_a_diver_is_told_that_he_will_not_catch_a_crew_and_then_leaves_their_gun_alone():
    played = game(GRIFFON, north("gun", "empire/great-cannon", (36, 24)))
    played.give(Charge("griffon", "gun"))
    until(played, "charge-reaction").give(Choose("flee"))
    assert "Griffon will not catch Great Cannon crew." in button(until(played, "crew-fled"), "Run on")
    assert kept(played, Choose("run-on"))["catches"].certainties == 1
    played.give(Choose("run-on"))
    assert not played.state.position.units["griffon"].touches(played.state.position.units["gun"])


# --- Steering


def test_heading_for_an_enemy_finds_the_course_that_meets_it():
    # Its middle is well to one side, and a wheel toward that would use up the move.
    played = game(WHEEL, rats(north, (39.5, 15.8), files=10), dice=[2, 2, 2])
    (offer,) = advise(played.scene(SOUTH).view, "wheel").offers
    assert (offer.label, offer.note) == (
        "Head for Clanrats",
        '5.8", into Clanrats. Doomwheel charges Clanrats.',
    )
    assert kept(played, offer.order)["charges-into"].certainties == 1


@pytest.mark.parametrize(
    ("others", "terrain", "kind", "said"),
    [
        ([rats(north, (36, 14))], [], "charges-into", "Doomwheel charges Clanrats."),
        ([rats(north, (36, 40))], [], "meets-nobody", "Doomwheel meets nobody."),
        ([rats(south, (36, 16))], [], "runs-over", "Doomwheel runs over your own Clanrats."),
        (
            [],
            [patch("wood", 30, 13, 42, 18)],
            "crashes",
            "Doomwheel takes D6 Strength 6 hits from the wood.",
        ),
    ],
)
def test_straight_ahead_says_what_it_meets(others, terrain, kind, said):
    played = game(WHEEL, north("far", "empire/hero", (5, 44)), *others, terrain=terrain, dice=[3, 3, 3])
    assert button(played, "Straight ahead") == f"Straight ahead {said}"
    assert kept(played, Done())[kind].certainties == 1


def test_a_machine_that_is_pointed_before_its_roll_gives_the_chance_of_a_charge():
    played = game(south("wagon", "orcs-and-goblins/pump-wagon", (36, 10)), rats(north, (36, 16.5)))
    assert button(played, "Straight ahead").endswith("charges Clanrats 58% of the time.")
    assert kept(played, Done(), 60)["charges-into"].estimates == 60


def test_friends_in_a_doomwheels_path_are_promised_no_combat():
    played = game(WHEEL, rats(south, (36, 16)), north("far", "empire/hero", (5, 44)), dice=[3, 3, 3])
    played.give(Done())
    assert button(played, "Hold") == "Hold Doomwheel runs over your own Clanrats."


@pytest.mark.parametrize(
    ("dice", "said"), [([2, 1, 1], "Clanrats get away."), ([6, 6, 6], "Clanrats cannot get away.")]
)
def test_a_flight_from_a_doomwheel_is_judged_by_what_is_left_of_its_roll(dice, said):
    played = game(WHEEL, rats(north, (36, 13.5)), dice=dice)
    played.give(Done())
    assert odds_text.of_answers(played.state.position, played.state.question)["flee"] == said
    assert kept(played, Choose("flee"), 20)["gets-away"].certainties == 20


def test_a_bell_that_is_left_standing_shields_its_fleeing_pushers_from_a_doomwheel():
    wheel = south("wheel", "skaven/doomwheel", (36, 12))
    field = belfry(wheel, north("far", "empire/hero", (5, 44)), at=(36, 20))
    position = replace(
        field.position, terms=game(WHEEL).state.position.terms, agenda=phases(MOVEMENT, MOVEMENT)
    )
    played = Game(position)
    played.state = referee.begin(position, ScriptedDice([6, 6, 6])).state
    played.give(Done())
    assert button(played, "Flee").endswith("Clanrats get away.")
    assert kept(played, Choose("flee"), 20)["gets-away"].certainties == 20


def wheel_charged_before_a_hedge(entry):
    wheel = north("wheel", "skaven/doomwheel", (36, 16))
    played = game(south("us", entry, (36, 14)), wheel, terrain=[patch("hedge", 10, 21, 62, 21.5)])
    played.give(Charge("us", "wheel"))
    return until(played, "charge-reaction")


def test_a_flight_that_may_end_in_a_crash_is_promised_no_certainty():
    state = wheel_charged_before_a_hedge("empire/griffon").state
    flee = next(option for option in state.question.options if option.value == "flee")
    (claim,) = predictions.of_option(state.position, state.question, flee, Budget(runs=30))
    assert (claim.kind, claim.trials, claim.is_certain) == ("gets-away", 30, False)


def test_a_doomwheel_that_loses_its_engineer_in_flight_and_is_then_charged_has_not_got_away():
    state = wheel_charged_before_a_hedge("empire/griffon").state
    # It passes its terror test, flees 6", and takes one hit, which kills the Engineer.
    rehearsal = Rehearsal(state, Choose("flee"), ScriptedDice([1, 1, 2, 2, 2, 1, 6, 6]))
    assert not OUTCOMES["gets-away"](rehearsal, Claim("gets-away", "wheel"))
    assert rehearsal.find(lambda stage: not stage.after.charges).after.is_engaged("wheel")


# --- Guns


def test_a_helblaster_out_of_range_says_so_and_offers_no_second_barrel():
    units = (
        south("gun", "empire/helblaster-volley-gun", (36, 5)),
        rats(north, (36, 40)),
        north("near", "empire/hero", (44, 20)),
    )
    plan = preview(game(*units, phase=SHOOTING).scene(SOUTH).view, Shoot("gun", "rats"))
    assert (plan.warning, "hits" in plan.text) == ("Out of range: every shot will miss.", False)
    assert plan.claims == (Claim("misses", "gun", "rats"),)
    played = Field(*units).play(SHOOTING, Shoot("gun", "rats"), dice=[8])
    assert played.logged("ART-22")[-1].text == "A barrel fires, but the target is out of range."
    assert played.questions("another-barrel") == []


def test_a_shot_at_a_unit_behind_another_is_previewed_as_at_that_unit():
    gun, screen = south("gun", "empire/great-cannon", (36, 5)), rats(north, (36, 15), models=20, files=10)
    hidden = north("hidden", "empire/halberdiers", (36, 25), models=5, files=5)
    plan = preview(
        game(gun, screen, hidden, phase=SHOOTING).scene(SOUTH).view, Fire("gun", hidden.centre, 15)
    )
    assert "fire toward Halberdiers, in line with Clanrats," in plan.text


# --- What a player knows of his own troops


def test_a_dwarf_is_told_his_own_flight():
    dwarfs = north("dwarfs", "dwarfs/warriors", (36, 14), models=10, files=5)
    played = Field(rats(south, (36, 10)), dwarfs).play(MOVEMENT, Charge("rats", "dwarfs"))
    assert note(played, "charge-reaction", "flee").startswith("It runs 2D6-1 inches")


def duel(entry, *items, options=()):
    ours, theirs = south("us", entry, (36, 10), options=options), north("foe", "empire/hero", (36, 10))
    field = Field(ours, theirs).engage("us", "foe").carries("us", *items).carries("foe", "sword-of-might")
    return Game(replace(field.position, agenda=phases(COMBAT, COMBAT)))


def test_a_challenge_names_the_choosers_own_secret_weapon_and_no_other():
    played = duel("empire/hero", "ogre-blade")
    assert button(played, "Challenge with").endswith("Ogre Blade: +2 Strength.")
    assert "Sword of Might" not in str(played.state.question)


def test_one_who_is_sent_to_the_rear_keeps_his_secrets():
    block = north("block", "empire/halberdiers", (36, 10), models=10, files=5)
    field = Field(hero(south, "us"), block, north("one", "empire/hero"), north("two", "empire/hero"))
    field.join("one", "block").join("two", "block").carries("one", "ogre-blade").engage("us", "block")
    played = Game(replace(field.position, agenda=phases(COMBAT, COMBAT)))
    played.give(Choose(played.state.question.offered[1]))
    assert "Ogre Blade" in str(played.state.question)
    played.give(Choose("nobody"))
    assert (played.state.question.kind, "Ogre" in str(played.state.question)) == ("retire", False)


def test_a_weapon_question_counts_his_own_secret_armour():
    def saves(*items):
        played = until(
            duel("dwarfs/general", *items, options=("double-handed-weapon", "heavy-armour", "shield")),
            "weapon",
        )
        return [int(re.search(r"(\d)\+\.$", option.note)[1]) for option in played.state.question.options]

    assert saves(f"{RUNIC}stone") == [save - 1 for save in saves(f"{RUNIC}luck")]


def test_holding_back_behind_an_obstacle_is_certain():
    field = Field(rats(south, (36, 10)), north("foe", "empire/hero", (36, 10), won_last_round=True))
    field.engage("rats", "foe", across_obstacle=True)
    position = field.position.with_units(replace(field["rats"], fleeing=True))
    played = Game(replace(position, agenda=(Step("movement.flee_on", ("rats",)),)))
    assert odds_text.of_answers(position, played.state.question)["hold-back"].endswith("holds back.")


# --- Dispelling


def test_a_dispel_counts_his_own_secret_staff():
    from_afar = rival(at=(70, 46))
    field = Field(mage(), from_afar).carries("rival", "skull-staff").holds(NORTH, "Dispel")
    assert (
        card_option(field.position, NORTH, Card.DISPEL, 1).note == "On 3+. It is dispelled 67% of the time."
    )


# --- The odds and the referee


def hero(make, unit_id, **more):
    return make(unit_id, "empire/hero", (36, 10), **more)


SURE = {"ws": 10, "s": 10, "t": 1, "w": 1, "a": 10}


@pytest.mark.parametrize(
    ("ours", "theirs", "charged", "first"),
    [
        ({"profile": {"i": 1}}, {"profile": {"i": 9}}, True, "us"),
        ({"profile": {"i": 1}}, {"profile": {"i": 9}}, False, "foe"),
        ({"profile": {"i": 9}, "options": ("double-handed-weapon",)}, {"profile": {"i": 1}}, True, "foe"),
        (
            {"profile": {"i": 9}},
            {"profile": {"i": 1}, "part": {"rules": (Trait.STRIKES_FIRST,)}},
            True,
            "foe",
        ),
        ({"profile": {"i": 5}, "won_last_round": True}, {"profile": {"i": 5}}, False, "us"),
    ],
)
def test_the_odds_and_the_referee_strike_in_one_order(ours, theirs, charged, first):
    """Whoever strikes first all but certainly slays the other."""
    us, foe = (
        hero(make, key, **each | {"profile": SURE | each["profile"]})
        for make, key, each in ((south, "us", ours), (north, "foe", theirs))
    )
    field = Field(us, foe).engage("us", "foe", rounds=int(not charged))
    assert fight_odds(field.position, first).win > 0.99
    ruling = referee.play(
        replace(field.position, agenda=phases(COMBAT, COMBAT)),
        SeededDice(b"any"),
        lambda _, asked: asked.default,
    )
    assert [event.actor for event in ruling.events if event.kind is EventKind.TO_HIT] == [first]


def test_the_odds_drop_a_flank_bonus_with_the_fifth_model():
    """The flankers do no harm, so they win only while they keep their bonus and lose nobody."""
    block = north("foe", "empire/halberdiers", (36, 10), models=5, files=1, profile={"t": 10})
    five = south("us", "empire/halberdiers", (36 + BASE / 2, 12), 270, models=5, files=5, profile={"s": 1})
    field = Field(block, five).engage("us", "foe", Face.LEFT)
    odds = fight_odds(field.position, "us")
    assert 0 < odds.win < 1
    assert (odds.draw, odds.lose) == (0, pytest.approx(1 - odds.win))


# --- Several chargers


def test_standing_and_shooting_is_judged_at_the_charger_who_can_be_shot():
    bows = north("bows", "empire/crossbowmen", (36, 20), models=10, files=10)
    near, far = south("near", "empire/hero", (33, 19)), rats(south, (38, 12))
    played = game(bows, near, far)
    played.give(Charge("near", "bows"))
    played.give(Charge("rats", "bows"))
    until(played, "charge-reaction")
    slain = kept(played, Choose("stand-and-shoot"))["slays"].said
    position = played.state.position
    assert (
        slain
        == stand_and_shoot_odds(position, position.units["bows"], position.units["rats"], Budget()).slain
    )


def test_a_charge_is_previewed_after_an_earlier_one_that_falls_short():
    short = south("short", "empire/halberdiers", (31, 12), 90, models=20, files=5)
    us, far = rats(south, (35, 8)), north("far", "empire/hero", (50, 12))
    played = game(short, us, far, north("foe", "empire/hero", (35, 16)))
    assert not preview(played.scene(SOUTH).view, Charge("rats", "foe")).warning
    played.give(Charge("short", "far"))
    assert (
        "once your earlier chargers have moved"
        in preview(played.scene(SOUTH).view, Charge("rats", "foe")).warning
    )
    assert kept(played, Charge("rats", "foe"))["reaches"].certainties == 1


def test_a_machine_that_is_lost_with_its_pilot_adds_nothing_to_the_wounds_dealt():
    field = Field(rats(south, (36, 10)), north("gyro", "dwarfs/gyrocopter", (36, 12)), measuring=True)
    played = Game(replace(field.position, agenda=phases(MOVEMENT, COMBAT)))
    dealt = kept(played, Charge("rats", "gyro"), 40)["wounds-dealt"]
    assert 0 < dealt.seen < 2 * dealt.said


def test_a_shot_forces_a_panic_test_as_often_as_it_says():
    bows = south("bows", "empire/crossbowmen", (36, 10), models=10, files=10)
    panics = kept(game(bows, rats(north, (36, 20)), phase=SHOOTING), Shoot("bows", "rats"), 60)["panics"]
    assert panics.seen > panics.said / 2 > 10


def test_a_charge_at_an_abandoned_gun_that_draws_in_its_neighbours_has_odds_of_no_fight_with_the_gun():
    gun = north("gun", "empire/great-cannon", (36, 14))
    gun = gun.with_models([gun.machine])
    front = min(y for _, y in gun.outline.points)
    played = game(rats(south, (36, 10), files=10), gun, north("foe", "empire/hero", (38.5, front)))
    assert list(kept(played, Charge("rats", "gun"))) == ["reaches"]


def test_odds_that_leave_out_blows_at_a_second_kind_of_model_promise_nothing_for_certain():
    slayers = north("foe", "dwarfs/slayers", (36, 10), models=6, files=5, options=("standard-bearer",))
    field = Field(hero(south, "us", profile=SURE | {"t": 10, "i": 10}), slayers, north("lord", "empire/hero"))
    field.join("lord", "foe").engage("us", "foe", rounds=0)
    assert 0 < fight_odds(field.position, "foe").is_broken < 1


def test_a_machine_that_sets_off_with_a_corner_in_a_wood_is_warned_whichever_way_it_turns():
    wagon, wood = south("wagon", "orcs-and-goblins/pump-wagon", (36, 10)), patch("wood", 36.8, 9.8, 44, 18)
    played = game(wagon, north("far", "empire/hero", (5, 44)), terrain=[wood])
    away = Steer("wagon", pivot=-60)
    assert (
        preview(played.scene(SOUTH).view, away).warning
        == "Pump Wagon takes D6 Strength 6 hits from the wood."
    )
    assert kept(played, away)["crashes"].certainties == 1


def test_a_chariot_that_may_lose_its_whole_crew_on_the_way_in_has_odds():
    chariot = south("chariot", "orcs-and-goblins/boar-chariot", (36, 10))
    one_of_each = {model.part.name: model for model in chariot.models}
    chariot = chariot.with_models(list(one_of_each.values()))
    y = chariot.bases[chariot.body.id].centre[1]
    wall = patch("wall", 30, y - 0.2, 42, y + 0.2)  # under its wheels, so that it crashes as it moves off
    field = Field(chariot, rats(north, (36, 13)), terrain=[wall], measuring=True)
    odds = charge_odds(field.position, Charge("chariot", "rats"))
    assert odds.goes_in > 0
    assert odds.fight.suffered > 0


def test_a_block_of_flyers_dives_on_skirmishers_who_have_no_room_before_them():
    bats = south("bats", "skaven/bat-swarm", (10, 10), models=2, files=2, whereabouts=Whereabouts.ALOFT)
    guns = north("guns", "skaven/jezzail", (36, 24), models=2)
    played = game(bats, guns, terrain=[patch("wood", 30, 20, 42, 23.5)])
    assert kept(played, Charge("bats", "guns"))["reaches"].certainties == 1


def test_a_block_of_flyers_charges_the_nearest_side_of_skirmishers():
    bats = south("bats", "skaven/bat-swarm", (36, 32), 180, models=2, files=2)
    field = Field(bats, north("guns", "skaven/jezzail", (36, 24), models=2))
    field.play(MOVEMENT, Charge("bats", "guns"))
    assert field.position.is_engaged("bats")
    assert field["bats"].centre[1] > field["guns"].centre[1]


@pytest.mark.parametrize(("is_engaged", "kinds"), [(True, []), (False, ["misses"])])
def test_sho_18_steam_that_covers_only_the_targets_foes_is_no_certain_miss(is_engaged, kinds):
    friends = south("friends", "dwarfs/warriors", (36, 19), models=20, files=5)
    field = Field(
        south("gun", "dwarfs/gyrocopter", (36, 10.9)), friends, rats(north, (36, 19)), measuring=True
    )
    if is_engaged:
        field.engage("rats", "friends")
    plan = Breath().plan_at(field.position, field["gun"], Target(field["rats"]))
    assert [claim.kind for claim in plan.claims] == kinds


def garrisoned(gun, y):
    house = patch("building", 34, y, 38, y + 4)
    house = replace(house, damage=house.wounds_left - 1)
    field = Field(gun, rats(north, (36, y + 6)), terrain=[house], active=NORTH, measuring=True)
    return field.play(MOVEMENT, Occupy("rats", (36, y + 2))).turn_of(SOUTH)


def test_bld_6_a_cannons_odds_count_those_whom_a_building_may_bury():
    field = garrisoned(south("gun", "empire/great-cannon", (36, 5)), 25)
    odds = shot_odds(field.position, Fire("gun", (36, 27), 14), runs=60)
    assert odds.any_harm > 0.2
    assert odds.slain > 1


def test_bld_6_steam_on_a_building_is_no_certain_miss_of_those_inside():
    field = garrisoned(south("gun", "dwarfs/gyrocopter", (36, 20)), 25)
    assert Breath().plan_at(field.position, field["gun"], Target(field["rats"])).claims == ()


@pytest.mark.parametrize(("y", "kinds"), [(22.5, []), (25, ["misses"])])
def test_bld_6_warpfire_that_reaches_a_building_is_no_certain_miss_of_those_inside(y, kinds):
    field = garrisoned(south("gun", "skaven/warpfire-thrower", (36, 5)), y)
    assert [
        claim.kind for claim in plan_shot(field.position, field["gun"], Shoot("gun", "rats")).claims
    ] == kinds


def test_the_odds_of_getting_away_allow_for_an_earlier_charger_who_clears_the_way():
    first = south("first", "empire/hero", (37, 13), 90)
    second = south("second", "empire/halberdiers", (36, 11), models=10, files=5, profile={"m": 6})
    played = game(first, second, north("bait", "empire/hero", (44, 13), 270), rats(north, (36, 16)))
    played.give(Charge("first", "bait"))
    played.give(Charge("second", "rats"))
    until(played, "charge-reaction").give(Choose("hold"))
    tally = kept(played, Choose("flee"), times=20)["gets-away"]
    assert tally.estimates == 20
    assert 0 < tally.seen < 20
