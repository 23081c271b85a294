"""SKV-19 to SKV-21."""

import pytest

from rules.orders import Charge, Move, Shoot
from rules.refusal import Refusal
from tests.rules.combat.melee import FAIL, MIDDLE, PASS, blue, fight, ld_tests, misses, options, red
from tests.rules.field import MOVEMENT, NORTH, SHOOTING, START, Field, north, south

HIT, ARROW = 5, 1  # on the scatter die
THROW = Shoot("globes", "blue")


def globadiers(at=MIDDLE, models=1, **details):
    return north("globes", "skaven/poison-wind-globadiers", at, models=models, **details)


def attached(*others, at=MIDDLE, **turn):
    regiment = red("rats", (41, 25), entry="skaven/clanrats", models=20)
    return Field(globadiers(at, models=2, attached_to="rats"), regiment, *others, **turn)


def test_skv_19_models_under_the_gas_are_wounded_on_4_whatever_their_toughness_and_armour():
    victims = blue(at=(36, 19), t=9, options=["light-armour", "shield"])
    played = Field(globadiers(), victims, active=NORTH).play(SHOOTING, THROW, dice=[HIT, 3, 4, 1])
    assert played["blue"].strength == 4


@pytest.mark.parametrize(("die", "status"), [(5, "ready"), (6, "gone")])
def test_skv_19_a_globe_strays_d3_inches_and_hits_a_globadier_only_on_a_6(die, status):
    field = Field(globadiers(), blue(at=(36, 21.8), models=1, files=1), active=NORTH)
    assert field.play(SHOOTING, THROW, dice=[ARROW, 0, 3, die]).status("globes") == status


def test_skv_19_it_cannot_be_thrown_beyond_6_inches():
    played = Field(globadiers(), blue(at=(36, 17.9)), active=NORTH).play(SHOOTING, THROW)
    assert "throw 0 globes" in played.log


def test_skv_19_into_a_combat_it_is_aimed_at_the_rear_ranks():
    field = fight(blue(models=20), red(), globadiers((36, 17), facing=0)).turn_of(NORTH)
    played = field.play(SHOOTING, THROW, dice=[HIT, 6, 6, 6])
    assert (played["blue"].strength, played["red"].strength) == (17, 5)


def test_skv_20_they_keep_within_6_inches_of_their_regiment():
    with pytest.raises(Refusal, match='within 6"'):
        attached(active=NORTH).play(MOVEMENT, Move("globes", (30, 24)))


def test_skv_20_they_take_no_tests_of_their_own_but_flee_and_rally_with_it():
    field = attached(blue(at=(38, 18), rules=("terror",)), active=NORTH)
    assert ld_tests(field.play(START, dice=FAIL)) == [("PSY-14", "rats", 8)]
    assert field.status("globes") == "fleeing"
    assert ld_tests(field.play(MOVEMENT, dice=PASS)) == [("MOV-28", "rats", 5)]
    assert field.status("globes") == "ready"


def test_skv_20_they_can_be_shot_at_only_as_the_nearest_target():
    field = attached(south("bow", "empire/archers", (45, 17), files=1))
    with pytest.raises(Refusal, match="nearest target"):
        field.play(SHOOTING, Shoot("bow", "globes"))


def test_skv_20_when_charged_they_dodge_round_the_regiment():
    played = attached(blue(at=(35, 17))).play(MOVEMENT, Charge("blue", "globes"))
    assert (played.questions("charge-reaction"), played.status("globes")) == ([], "ready")
    assert played["globes"].centre[1] > played["rats"].centre[1]
    assert played["globes"].is_within(6, played["rats"])


def test_skv_21_a_unit_of_them_may_stand_and_shoot():
    field = Field(globadiers(), blue(at=(36, 19)))
    answers = {"charge-reaction": "stand-and-shoot"}
    played = field.play(MOVEMENT, Charge("blue", "globes"), dice=[HIT, 6, *misses(2)], answers=answers)
    assert options(played, "charge-reaction") == [["hold", "stand-and-shoot", "flee"]]
    assert played["blue"].strength == 4
