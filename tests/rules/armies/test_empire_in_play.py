"""EMP-11 to EMP-13 and EMP-16."""

import pytest

from rules.orders import Advance, ChangeFormation, Charge, Shoot, Turn
from tests.rules.combat.melee import (
    FAIL,
    MIDDLE,
    beaten,
    blue,
    fight,
    ld_tests,
    needed,
    options,
    red,
    runs,
)
from tests.rules.field import (
    COMBAT,
    MOVEMENT,
    SHOOTING,
    Field,
    north,
    south,
)

CHARGE = Charge("blue", "red")


def riders(entry):
    return Field(south("riders", f"empire/{entry}", MIDDLE, models=6, files=3))


def flagellants(**details):
    return red(entry="empire/flagellants", **details)


@pytest.mark.parametrize("entry", ["pistoliers", "horse-archers"])
def test_emp_11_fast_cavalry_turn_and_change_formation_free_even_on_the_march(entry):
    orders = Turn("riders", 180), ChangeFormation("riders", 6), Advance("riders", 16)
    assert riders(entry).play(MOVEMENT, *orders)["riders"].this_turn.spent == pytest.approx(16)


def test_emp_11_winged_lancers_are_too_well_armoured():
    played = riders("winged-lancers").play(MOVEMENT, Turn("riders", 180))
    assert played["riders"].this_turn.spent == pytest.approx(8 / 4)


def test_emp_11_horse_archers_cannot_shoot_and_then_flee():
    field = Field(blue(at=(36, 18)), north("red", "empire/horse-archers", MIDDLE, models=5, files=5))
    assert options(field.play(MOVEMENT, CHARGE), "charge-reaction") == [["hold", "stand-and-shoot", "flee"]]


def halberdiers():
    return north(
        "red", "empire/halberdiers", MIDDLE, models=5, options=["light-armour", "shield"], profile={"a": 0}
    )


def test_emp_12_a_halberdiers_shield_counts_against_missiles():
    field = Field(south("bow", "empire/archers", (36, 14), files=1), halberdiers())
    assert needed(field.play(SHOOTING, Shoot("bow", "red"), dice=[6, 6, 6]), "SHO-12") == [5]


@pytest.mark.parametrize(("weapon", "save"), [("halberd", 6), ("hand weapon", 5)])
def test_emp_12_but_not_in_close_combat_while_the_halberd_is_in_use(weapon, save):
    played = fight(blue(models=1, a=1), halberdiers()).play(
        COMBAT, dice=[6, 6, 6], answers={"weapon": weapon}
    )
    assert needed(played, "SHO-12") == [save]


def test_emp_13_flagellants_are_immune_to_psychology():
    played = Field(blue(at=(36, 18), rules=("terror",)), flagellants()).play(MOVEMENT, CHARGE)
    assert (ld_tests(played), played.status("red")) == ([], "engaged")


def test_emp_13_they_never_break_even_before_a_feared_enemy_that_outnumbers_them():
    played = beaten(flagellants(), models=20, rules=("fear",)).play(COMBAT)
    assert (ld_tests(played), played.status("red")) == ([], "engaged")


def test_emp_13_they_cannot_flee_from_a_charge():
    played = Field(blue(at=(36, 18)), flagellants()).play(MOVEMENT, CHARGE)
    assert (played.questions("charge-reaction"), played.status("red")) == ([], "engaged")


def test_emp_16_ogres_cause_fear():
    field = Field(south("blue", "empire/ogres", (36, 18), models=5), red(models=4))
    played = field.play(MOVEMENT, CHARGE, dice=FAIL + runs(12))
    assert (ld_tests(played), played.status("red")) == ([("PSY-12", "red", 7)], "fleeing")
