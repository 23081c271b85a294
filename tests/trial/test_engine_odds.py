"""The engines of war over many runs, against exact odds that are worked out here from the rules."""

from fractions import Fraction
from math import comb

import pytest

from tests.rules.engines.chances import (
    ARTILLERY,
    D3,
    D6,
    NONE,
    assert_odds,
    at_least,
    at_most,
    die,
    maybe,
    read,
    then,
    total,
)
from tests.trial.files import north, order, part_of, playing, south


def ends(trial, unit, file, runs=1000):
    return [run["units"][unit["id"]] for run in trial.runs(file, runs)]


def wounds(units, part):
    return [unit["wounds"][part] for unit in units]


def having(units, status):
    return [unit["status"] == status for unit in units]


def volley(shooter, target):
    return playing("shooting", shooter, target, orders=[order("shoot", shooter, target)])


def bombardment(gun, target, guess):
    return playing("shooting", gun, target, orders=[order("fire", gun, aim=target["at"], guess=guess)])


WHEEL = south("wheel", "skaven/doomwheel")
BOWS = south("bows", "empire/crossbowmen", models=10, files=10)
MEN = north("men", "empire/halberdiers", models=20, files=5)
KNIGHTS = north("knights", "empire/knights-panther", 17, models=10, files=5)
HERO = north("hero", "empire/hero", 34)
CANNON = north("cannon", "dwarfs/cannon", 34)

# --- The Doomwheel


@pytest.mark.parametrize(("hurt", "dice"), [(0, 3), (2, 2), (5, 1)])
def test_doom_1_doom_18_how_far_it_goes(trial, hurt, dice):
    wheels = ends(trial, WHEEL, playing("movement", WHEEL | {"wounds": {"rats": hurt}}), 500)
    assert_odds((wheel["at"][1] - 14 for wheel in wheels), total(dice, D6))


def test_doom_5_it_needs_eleven_to_reach_an_enemy_over_five_inches_uphill(trial):
    hill = {"kind": "hill", "outline": [[26, 5], [46, 5], [46, 40], [26, 40]], "crest": [36, 39]}
    file = playing("movement", WHEEL, MEN | {"at": [36, 19.4]}, terrain=[hill])
    assert_odds(having(ends(trial, WHEEL, file, 500), "engaged"), maybe(at_least(11, 3)))


def test_doom_4_it_runs_into_a_wall(trial):
    wall = {"kind": "wall", "outline": [[33, 16], [39, 16], [39, 16.3], [33, 16.3]]}
    wheels = ends(trial, WHEEL, playing("movement", WHEEL, terrain=[wall]))
    assert_odds(
        wounds(wheels, "wheel"),
        at_most(3, then(D6, lambda n: total(n, maybe(Fraction(3, 6) * Fraction(2, 6))))),
    )
    assert_odds(
        wounds(wheels, "generator"), then(D6, lambda n: total(n, maybe(Fraction(1, 6) * Fraction(4, 6))))
    )


def test_doom_2_doom_11_it_runs_over_its_friends(trial):
    slaves = south("slaves", "skaven/skavenslaves", 19.5, models=20, files=5)
    seen = wounds(ends(trial, slaves, playing("movement", WHEEL, slaves), 500), "troopers")
    assert_odds(seen, then(D6, lambda n: total(n + 2, maybe(Fraction(5, 6)))))


def bolts(kills):
    """`kills` gives one bolt's chance at each Strength."""
    return then(ARTILLERY, lambda strength: total(3, maybe(kills[strength])) if strength else NONE)


WOUNDS_A_MAN = {
    2: Fraction(2, 6),
    4: Fraction(4, 6),
    6: Fraction(5, 6),
    8: Fraction(5, 6),
    10: Fraction(5, 6),
}


def test_doom_7_doom_9_lightning_at_ten_inches(trial):
    seen = wounds(ends(trial, MEN, playing("shooting", WHEEL, MEN)), "troopers")
    assert_odds(seen, bolts({s: at_least(10, 3) * chance for s, chance in WOUNDS_A_MAN.items()}))


def test_doom_10_lightning_against_a_save_of_two(trial):
    unsaved = {2: Fraction(1, 6), 4: Fraction(2, 6), 6: Fraction(4, 6), 8: 1, 10: 1}
    seen = wounds(ends(trial, KNIGHTS, playing("shooting", WHEEL, KNIGHTS)), "troopers")
    assert_odds(seen, bolts({s: unsaved[s] * chance for s, chance in WOUNDS_A_MAN.items()}))


def test_doom_14_doom_16_crossbows_against_it(trial):
    target = north("wheel", "skaven/doomwheel")
    wheels = ends(trial, target, volley(BOWS, target))
    wheel, engineer = (
        Fraction(1, 2) * Fraction(3, 6) * Fraction(1, 6),
        Fraction(1, 2) * Fraction(1, 6) * Fraction(4, 6) * Fraction(5, 6),
    )
    lives = sum(comb(10, n) * wheel**n * (1 - wheel - engineer) ** (10 - n) for n in range(3))
    assert_odds(wounds(wheels, "wheel"), at_most(3, total(10, maybe(wheel))))
    assert_odds(wounds(wheels, "engineer"), maybe(1 - lives))


# --- The Screaming Bell

RATS = south("rats", "skaven/clanrats", 8, models=12, files=6)


def bell(dice, host=RATS, **fields):
    return part_of(host, "bell", "skaven/screaming-bell", state={"bell-dice": dice}, **fields)


def test_bell_19_four_dice_crack_it_on_eighteen(trial):
    bells = ends(trial, bell(3), playing("start", RATS, bell(3)))
    assert_odds(having(bells, "gone"), maybe(at_least(18, 4)))


@pytest.mark.parametrize(
    ("last", "answer", "dice", "inches"), [(2, "strike", 3, 20), (3, "strike", 4, 33), (3, "hold", 2, 20)]
)
def test_bell_18_bell_19_it_shatters_a_cannon(trial, last, answer, dice, inches):
    rows = [((8, 9), 24, 5, D3), ((12, 13), 30, 4, D3), ((16, 17), 36, 3, D6)]
    harm = {n: maybe(at_least(need), d) for totals, reach, need, d in rows for n in totals if reach >= inches}
    file = playing("start", RATS, bell(last), CANNON | {"at": [36, 8 + inches]}, answers={"bell": answer})
    seen = wounds(ends(trial, CANNON, file), "machine")
    assert_odds(seen, at_most(3, then(total(dice, D6), lambda n: harm.get(n, NONE))))


def test_bell_19_one_die_panics_knights(trial):
    knights = ends(trial, KNIGHTS, playing("start", RATS, bell(0), KNIGHTS))
    assert_odds(having(knights, "fleeing"), maybe(Fraction(2, 6) * at_least(8, 2)))


HORDE = north("rats", "skaven/clanrats", models=12, files=6)


def test_bell_7_bell_8_crossbows_against_it(trial):
    target = bell(0, HORDE)
    bells = ends(
        trial, target, playing("shooting", BOWS, HORDE, target, orders=[order("shoot", BOWS, target)])
    )
    for part, most, chance in (
        ("seer", 4, Fraction(1, 12)),
        ("carriage", 6, Fraction(1, 18)),
        ("striker", 1, Fraction(1, 9)),
    ):
        assert_odds(wounds(bells, part), at_most(most, total(10, maybe(Fraction(4, 6) * chance))))


def test_bell_11_a_cannonball_rings_it(trial):
    """The Bell's base runs from 10" to 12.4" away."""
    gun = south("gun", "dwarfs/cannon")
    file = playing(
        "shooting", gun, HORDE, bell(1, HORDE), orders=[order("fire", gun, aim=[36, 24], guess=2.5)]
    )
    rung = (any(event["rule"] == "BELL-19" for event in run["events"]) for run in trial.runs(file, 1000))
    hits = sum(
        Fraction(1, 36) for lands in (4.5, 6.5, 8.5, 10.5) for bounce in ARTILLERY if lands + bounce > 10
    )
    assert_odds(rung, maybe(hits * Fraction(2, 6)))


# --- Teams and crews

WARPFIRE, JEZZAILS = south("team", "skaven/warpfire-thrower"), south("jezzails", "skaven/jezzail", models=3)


def test_warp_3_to_warp_10_warpfire_at_a_lone_hero(trial):
    """He is beyond a slide of 2", under those of 4" to 8", and grazed by the tip at 10"."""
    hero = HERO | {"at": [36, 24.4]}
    runs = [run["units"] for run in trial.runs(volley(WARPFIRE, hero), 1500)]
    lost = Fraction(1, 6) * (Fraction(4, 6) + Fraction(2, 6) * Fraction(35, 36))
    assert_odds((run["team"]["lost"] for run in runs), maybe(lost))
    seen = [run["hero"]["wounds"]["character"] for run in runs if not run["team"]["lost"]]
    assert_odds(seen, at_most(2, maybe(Fraction(7, 12) * Fraction(4, 6) / (1 - lost), D3)))


def test_jez_3_jezzails_against_ogres(trial):
    ogres = north("ogres", "empire/ogres", models=6, files=3)
    seen = wounds(ends(trial, ogres, volley(JEZZAILS, ogres)), "troopers")
    assert_odds(seen, total(3, maybe(Fraction(1, 2) * Fraction(1, 2), D3)))


def test_crew_3_jezzails_against_a_cannon_at_long_range(trial):
    cannons = ends(trial, CANNON, volley(JEZZAILS, CANNON))
    assert_odds(wounds(cannons, "crew"), total(3, maybe(Fraction(2, 6) * Fraction(2, 6) * Fraction(4, 6))))
    assert_odds(
        wounds(cannons, "machine"),
        at_most(3, total(3, maybe(Fraction(2, 6) * Fraction(4, 6) * Fraction(1, 6), D3))),
    )


def test_crew_4_crossbows_against_a_cannon_with_no_crew(trial):
    cannon = CANNON | {"at": [36, 24], "wounds": {"crew": 3}}
    seen = wounds(ends(trial, cannon, volley(BOWS, cannon), 500), "machine")
    assert_odds(seen, at_most(3, total(10, maybe(Fraction(1, 2) * Fraction(1, 6)))))


# --- The other machines


def test_art_21_a_bolt_through_four_ranks(trial):
    slain = NONE
    for need in (5, 4, 3, 2):
        slain = maybe(at_least(need), read(slain, lambda behind: behind + 1))
    seen = wounds(ends(trial, MEN, volley(south("gun", "dwarfs/bolt-thrower"), MEN)), "troopers")
    assert_odds(seen, maybe(Fraction(1, 2), slain))


def test_art_22_art_23_one_barrel_of_a_helblaster_at_long_range(trial):
    men = MEN | {"at": [36, 34]}
    seen = wounds(ends(trial, men, volley(south("gun", "empire/helblaster-volley-gun"), men)), "troopers")
    hits = then(ARTILLERY, lambda face: die(face // 2) if face else maybe(Fraction(1, 6), die(9 * 5)))
    assert_odds((min(n, 6) for n in seen), at_most(6, then(hits, lambda n: total(n, maybe(Fraction(4, 6))))))


def test_art_17_five_barrels_of_an_organ_gun_may_blow_it_up(trial):
    gun = south("gun", "dwarfs/organ-gun")
    guns = ends(trial, gun, bombardment(gun, HERO | {"at": [36, 44]}, 1))
    assert_odds(having(guns, "gone"), maybe((1 - Fraction(5, 6) ** 5) * Fraction(2, 6)))


@pytest.mark.parametrize(
    ("entry", "harm"),
    [("empire/mortar", maybe(Fraction(5, 6), D3)), ("empire/halfling-hot-pot", maybe(Fraction(4, 6)))],
)
def test_art_13_emp_17_a_perfect_guess_at_a_lone_hero(trial, entry, harm):
    seen = wounds(ends(trial, HERO, bombardment(south("gun", entry), HERO, 20.5)), "character")
    assert_odds(seen, at_most(2, maybe(Fraction(2, 6) * Fraction(5, 6), harm)))


def test_cha_10_a_wagon_with_no_crew(trial):
    wagon = south("wagon", "empire/war-wagon", 26, wounds={"crew": 6})
    assert_odds(having(ends(trial, wagon, playing("movement", wagon), 500), "gone"), maybe(Fraction(1, 6)))


# --- What a file may say of them


def test_wounds_are_given_and_reported_by_part(trial):
    wheel = {"wheel": 1, "rats": 3, "engineer": 1, "generator": 2}
    parts = {"carriage": 5, "seer": 2, "striker": 1}
    units = trial.units(playing("combat", WHEEL | {"wounds": wheel}, RATS, bell(0, wounds=parts)))
    assert {key: unit["wounds"] for key, unit in units.items()} == {
        "wheel": wheel,
        "rats": {"troopers": 0},
        "bell": parts,
    }
    assert (units["bell"]["status"], units["bell"]["lost"], units["bell"]["at"]) == ("ready", False, [36, 8])


@pytest.mark.parametrize(
    ("answers", "hurt", "dice"), [({}, {}, 3), ({"bell": "hold"}, {}, 1), ({}, {"striker": 1}, 1)]
)
def test_bell_18_the_state_is_the_dice_of_last_turn(trial, answers, hurt, dice):
    (run,) = trial.runs(playing("start", RATS, bell(2, wounds=hurt), answers=answers))
    assert len(next(event["dice"] for event in run["events"] if event["rule"] == "BELL-19")) == dice


@pytest.mark.parametrize(("answer", "rule"), [("loose", "DOOM-7"), ("withhold", "DOOM-6")])
def test_doom_6_the_lightning_answer(trial, answer, rule):
    (run,) = trial.runs(playing("shooting", WHEEL, answers={"lightning": answer}))
    assert run["events"][0]["rule"] == rule


def test_doom_6_withholding_with_the_engineer_dead_is_refused(trial):
    file = playing("shooting", WHEEL | {"wounds": {"engineer": 1}}, answers={"lightning": "withhold"})
    assert "DOOM-6" in trial.refusal(file)


def test_bell_18_striking_with_the_striker_dead_is_refused(trial):
    file = playing("start", RATS, bell(2, wounds={"striker": 1}), answers={"bell": "strike"})
    assert "BELL-18" in trial.refusal(file)


@pytest.mark.parametrize("state", [{"bell-dice": -1}, {"bell-dice": 10**9}, {"chimes": 1}])
def test_a_state_that_cannot_be_is_refused(trial, state):
    assert "state" in trial.refusal(playing("start", RATS, bell(0) | {"state": state}))
