"""CREW-1 to CREW-6."""

import pytest

from rules.orders import Fire, Shoot
from rules.refusal import Refusal
from tests.rules.field import SHOOTING, Field, north, patch, south

HIT = 5  # on the scatter die


def field(*more, bows=2, at=(36, 14), terrain=(), **gun):
    return Field(
        south("bows", "empire/crossbowmen", at, models=bows, files=bows),
        north("gun", "dwarfs/cannon", (36, 24), **gun),
        *more,
        terrain=terrain,
    )


def shoot(field, dice):
    return field.play(SHOOTING, Shoot("bows", "gun"), dice=dice)


def test_crew_1_machine_and_crew_are_one_target():
    played = shoot(field(), [4, 4, *(1, 6), 6, 6, *(1, 1)])
    assert len(played.logged("SHO-7")) == 1
    assert (played["gun"].machine.wounds, played["gun"].strength) == (1, 2)


def test_crew_2_a_machine_is_no_easier_or_harder_to_hit():
    (roll,) = shoot(field().wound("gun", "crew", 3), [1, 1]).logged("SHO-7")
    assert (roll.need, roll.reasons) == (4, ("4+ for BS 3",))


def test_crew_2_unless_its_entry_makes_it_a_large_target():
    large = field(part={"rules": ("crewed-machine", "large-target")})
    assert shoot(large, [1, 1]).logged("SHO-7")[0].need == 3


def test_crew_2_range_and_cover_still_count():
    far = field(at=(36, 4), terrain=[patch("hedge", 30, 23.5, 42, 23.8)])
    assert shoot(far, [1, 1]).logged("SHO-7")[0].need == 6


@pytest.mark.parametrize(("die", "need"), [(1, 6), (2, 6), (3, 6), (4, 6), (5, 4), (6, 4)])
def test_crew_3_one_to_four_hits_the_machine_and_five_or_six_a_crewman(die, need):
    played = shoot(field(bows=1), [4, die, 1])
    assert played.logged("CREW-3")[0].dice == (die,)
    assert played.logged("SHO-11")[0].need == need


def test_crew_4_hits_on_an_abandoned_machine_are_not_randomised():
    played = shoot(field().wound("gun", "crew", 3), [4, 4, *(6, 6)])
    assert played["gun"].machine.wounds == 2
    assert "CREW-3" not in played.rules


def test_crew_4_nor_are_hits_on_a_crew_whose_machine_is_destroyed():
    played = shoot(field().wound("gun", "machine", 3), [5, 1, 4, *(1, 1)])
    assert played["gun"].strength == 2
    assert "CREW-3" not in played.rules


def test_crew_4_a_volley_is_placed_before_the_last_crewman_falls():
    played = shoot(field().wound("gun", "crew", 2), [4, 4, *(5, 6), *(6, 6)])
    assert (played.status("gun"), played["gun"].machine.wounds) == ("abandoned", 0)


def test_crew_5_a_stone_hits_whatever_lies_beneath_it_with_no_further_roll():
    both = Field(
        south("sling", "dwarfs/small-stone-thrower", (36, 4)), north("gun", "empire/great-cannon", (36, 24))
    )
    # Aimed at the crew, it covers all three of them but less than half the gun.
    played = both.play(SHOOTING, Fire("sling", (36, 24), 23), dice=[HIT, 2, *(2, 2, 1), *(1, 1)])
    assert (played["gun"].strength, played["gun"].machine.wounds) == (1, 0)
    assert "CREW-5" in played.rules


def test_crew_5_and_the_machine_too_when_that_is_beneath():
    both = Field(
        south("sling", "dwarfs/small-stone-thrower", (36, 4)), north("gun", "empire/great-cannon", (36, 24))
    )
    played = both.play(SHOOTING, Fire("sling", (36, 24), 20.5), dice=[HIT, 2, 4, 2])
    assert (played["gun"].strength, played["gun"].machine.wounds) == (3, 2)


@pytest.mark.parametrize(("pick", "crew", "hero_wounds"), [(1, 1, 0), (2, 1, 0), (3, 2, 1)])
def test_crew_6_a_crew_hit_falls_equally_on_each_crewman_and_character(pick, crew, hero_wounds):
    manned = field(north("hero", "empire/hero"), bows=1).wound("gun", "crew", 1).join("hero", "gun")
    played = shoot(manned, [4, 5, pick, 6, *([1, 1] if crew == 1 else [])])
    assert (played["gun"].strength - 1, played["gun"].guests[0].wounds) == (crew, hero_wounds)


def test_crew_6_the_character_cannot_be_picked_out():
    manned = field(north("hero", "empire/hero", options=["warhorse"])).join("hero", "gun")
    with pytest.raises(Refusal, match="CREW-6"):
        manned.play(SHOOTING, Shoot("bows", "hero"))
