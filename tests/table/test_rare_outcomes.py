"""Nothing is called certain or impossible while a rare turn of the rules could prove that wrong."""

from msgspec.structs import replace

from rules.analysis.advice import predictions
from rules.analysis.odds import budget, fights
from rules.analysis.odds.budget import FEWEST_RUNS, Budget
from rules.analysis.odds.fights import fight_odds, with_charge
from rules.analysis.odds.fleeing import chance_to_get_away
from rules.analysis.odds.leadership import chance_to_stand
from rules.analysis.odds.shots import shot_odds
from rules.analysis.odds.spells import spell_odds
from rules.armies.orcs.fanatics.aiming import plan_release
from rules.battle import without_dice
from rules.chapters.harm.casualties import strike_down
from rules.chapters.monsters.breath import Breath
from rules.chapters.sequence.turn import phases
from rules.chapters.shooting.phase import plan_shot
from rules.chapters.shooting.targets import Target
from rules.dice import SeededDice
from rules.engine.claims import Claim
from rules.geometry.points import Pose
from rules.model.secrets import Hidden, Secrets
from rules.orders import Cast, Fire, Shoot
from rules.selfplay import promises
from rules.selfplay.rehearsals import Rehearsal
from tests.rules.field import NORTH, SHOOTING, SOUTH, Field, north, south
from tests.rules.magic.coven import POWER, mage
from tests.table.scenes import Game

BOWS = south("bows", "empire/crossbowmen", (36, 14), models=10, files=10)
GENERAL = {"rules": ("general",)}


def claim_of(position, order, kind):
    plan = plan_shot(position, position.units[order.unit], order)
    claims = predictions.of_order(position, order, plan, Budget(FEWEST_RUNS))
    return next(claim for claim in claims if claim.kind == kind)


def after_losing(position, unit_id, number):
    battle = without_dice(position)
    strike_down(battle, unit_id, battle.unit(unit_id).models[-number:])
    return battle.position


def outcomes(position, order, kind):
    state = Game(replace(position, agenda=phases(SHOOTING, SHOOTING))).state
    rehearsals = (Rehearsal(state, order, SeededDice(b"%d" % n)) for n in range(12))
    return {promises.OUTCOMES[kind](rehearsal, Claim(kind, order.unit)) for rehearsal in rehearsals}


# --- Shots


def test_art_7_a_ball_may_panic_a_gun_of_a_battery():
    guns = [north(key, "empire/great-cannon", (x, 36), battery="guns") for key, x in (("a", 36), ("b", 41.5))]
    position = Field(south("gun", "dwarfs/cannon", (36, 10)), *guns, measuring=True).position
    assert len(position.battery_of(guns[0])) == 2
    assert not claim_of(position, Fire("gun", guns[0].pose.at, 18), "panics").is_certain


def test_psy_9_a_regiments_losses_may_bring_those_of_its_team_to_a_quarter():
    rats = north("rats", "skaven/clanrats", (36, 24), models=4, files=4)
    team = north("team", "skaven/warpfire-thrower", (40, 24), attached_to="rats")
    position = after_losing(Field(BOWS, rats, team, measuring=True).position, "team", 1)
    assert claim_of(position, Shoot("bows", "rats"), "panics").trials


def test_psy_8_the_death_of_the_shooters_own_general_is_no_panic_that_they_force():
    few = south("few", "empire/crossbowmen", (36, 14), models=4, files=4)
    ours, theirs = (
        south("ours", "empire/hero", (10, 10), part=GENERAL),
        north("theirs", "empire/hero", (60, 40), part=GENERAL),
    )
    field = Field(
        few, ours, theirs, north("foe", "empire/halberdiers", (36, 24), models=30, files=6), measuring=True
    )
    battle = without_dice(field.join("theirs", "foe").position)
    strike_down(battle, "ours", ours.models)
    assert outcomes(battle.position, Shoot("few", "foe"), "harms") == {False, True}
    assert outcomes(battle.position, Shoot("few", "foe"), "panics") == {False}


def test_chr_8_a_character_may_have_to_test_for_the_losses_of_frenzied_troops():
    monks = north("monks", "skaven/plague-monks", (36, 20), models=7, files=4)
    field = Field(BOWS, monks, north("hero", "empire/hero", (60, 40)), measuring=True)
    assert shot_odds(field.position, Shoot("bows", "monks")).panic == 0
    position = field.join("hero", "monks").position
    assert shot_odds(position, Shoot("bows", "monks"), runs=60).panic > 0
    assert True in outcomes(position, Shoot("bows", "monks"), "panics")


def test_psy_20_frenzy_is_no_certain_shield_while_the_enemy_nearby_may_run():
    monks = north("monks", "skaven/plague-monks", (36, 20), models=8, files=4)
    position, order = Field(BOWS, monks, measuring=True).position, Shoot("bows", "monks")
    assert claim_of(position, order, "panics").is_denial
    assert not claim_of(after_losing(position, "bows", 3), order, "panics").is_certain


def test_orc_21_a_giant_who_is_shot_may_fall_on_the_shooters_friends():
    giant = north("giant", "orcs-and-goblins/giants", (36, 24), profile={"w": 1, "t": 2})
    friends = [south(f"at-{x}", "empire/halberdiers", (x, 27), models=15, files=3) for x in (33, 39)]
    position = Field(BOWS, giant, *friends, measuring=True).position
    assert shot_odds(position, Shoot("bows", "giant"), runs=30).own_harm > 0


def test_orc_21_steam_on_a_giant_is_no_certain_miss_of_those_on_whom_he_may_fall():
    gun, foe = south("gun", "dwarfs/gyrocopter", (36, 10)), north("foe", "empire/hero", (36, 21))

    def kinds(*others):
        position = Field(gun, foe, *others, measuring=True).position
        return [claim.kind for claim in Breath().plan_at(position, gun, Target(foe)).claims]

    assert kinds() == ["misses"]
    assert kinds(north("giant", "orcs-and-goblins/giants", (36, 17))) == []


def test_squigs_whose_hunters_are_shot_may_bounce_into_the_shooters_friends():
    squigs = north("squigs", "orcs-and-goblins/squig-hunters", (36, 24), models=8, files=4)
    position = Field(BOWS, squigs, measuring=True).position
    assert not claim_of(position, Shoot("bows", "squigs"), "harms-friends").is_certain


def snotlings_by_a_mob():
    return (
        north("snots", "orcs-and-goblins/snotlings", (36, 24), models=3, files=3),
        north("mob", "orcs-and-goblins/goblins", (46, 24), models=5, files=5),
    )


def test_orc_18_snotlings_may_lose_the_mob_that_spares_them_a_panic_test():
    position = Field(BOWS, *snotlings_by_a_mob(), measuring=True).position
    assert not claim_of(position, Shoot("bows", "snots"), "panics").is_certain


def test_orc_18_snotlings_may_lose_the_mob_that_spares_them_a_break_test():
    us = south("us", "empire/halberdiers", (36, 24), models=10, files=5)
    position = Field(us, *snotlings_by_a_mob()).engage("us", "snots").position
    assert 0.999 < chance_to_stand(position, position.units["snots"], 3) < 1


def test_psy_20_frenzy_is_no_certain_shield_from_a_spells_losses_while_the_enemy_nearby_may_run():
    monks = north("monks", "skaven/plague-monks", (36, 20), models=4, files=4)
    field = Field(mage(4), replace(BOWS, pose=Pose(44, 14, 0)), monks, measuring=True)
    position = field.knows("mage", "BMS-4").holds(SOUTH, POWER, POWER, POWER).position
    order = Cast("mage", "BMS-4", "monks")
    assert spell_odds(position, order).panic == 0
    assert spell_odds(after_losing(position, "bows", 3), order).panic > 0


# --- Flight


def charged(charger, *others, hidden=()):
    """A slow hero, whose best run leaves him in the charger's reach."""
    field = Field(charger, north("hero", "empire/hero", (36, 14)), *others, measuring=True)
    position = replace(field.position, secrets={NORTH: Secrets(hidden=hidden)})
    position = with_charge(position, charger.id, "hero")
    return chance_to_get_away(position, position.units["hero"], Budget(FEWEST_RUNS))


def test_orc_13_fanatics_may_stop_a_charger_who_would_catch_those_who_flee():
    rider = south("rider", "empire/hero", (36, 12), profile={"m": 10, "w": 1})
    mob = north("mob", "orcs-and-goblins/night-goblins", (42, 23), models=10, files=5)
    fanatics = tuple(Hidden(north(f"loon-{n}", "orcs-and-goblins/fanatics"), "mob") for n in range(3))
    assert charged(rider, mob) == 0
    assert charged(rider, mob, hidden=fanatics) > 0


def test_psy_12_a_charger_who_must_test_his_nerve_is_not_certain_to_catch_anyone():
    rider = south("rider", "empire/hero", (36, 12), profile={"m": 10})
    troll = north("troll", "empire/hero", (36, 14), part={"rules": ("fear",)})
    position = with_charge(Field(rider, troll, measuring=True).position, "rider", "troll")
    assert not Claim("gets-away", "troll", value=chance_to_get_away(position, troll)).is_certain


def test_orc_14_a_fanatic_is_certain_to_hit_only_the_first_unit_in_his_way():
    mob = south("mob", "orcs-and-goblins/night-goblins", (36, 20), models=10, files=5)
    foes = north("near", "empire/hero", (36, 21)), north("far", "empire/hero", (36, 21.9))
    position = Field(mob, *foes, measuring=True).position
    plan = plan_release(position, mob, south("loon", "orcs-and-goblins/fanatics"), (36, 30))
    assert [(claim.value > 0.99, claim.is_certain) for claim in plan.claims] == [(True, True), (True, False)]


# --- Close combat


def test_odds_that_drop_the_rarest_outcomes_call_nothing_impossible(monkeypatch):
    us = south("us", "empire/halberdiers", (36, 20), models=20, files=5, profile={"a": 0})
    foe = north("foe", "skaven/clanrats", (36, 20), models=20, files=5)
    position = Field(us, foe).engage("us", "foe").position
    assert fight_odds(position, "us").win == 0
    for module in (budget, fights):
        monkeypatch.setattr(module, "MOST_OUTCOMES", 5)
    assert 0 < fight_odds(position, "us").win < 0.001
