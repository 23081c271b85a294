"""A campaign's records keep their own names, whatever told units apart in a battle."""

from msgspec.structs import replace

from rules.campaigns import fielding
from rules.campaigns.fielding import Host
from rules.model.models import Fate
from rules.model.position import Result
from rules.names import unit_id_of
from tests.campaigns.test_renown import HERO, after, army
from tests.campaigns.wars import BLUE, RED


def test_namesakes_are_told_apart_in_the_battle_and_not_in_its_outcome():
    war = after([HERO])
    veteran = war.realm(RED).renowned[0].name
    theirs = army(20)
    theirs = theirs.with_line(replace(theirs.line("hero"), name=veteran))
    hosts = {RED: Host(army(20, 25), {1: "hero"}), BLUE: Host(theirs)}
    position = fielding.opening(war.war, war.clash, hosts)
    assert len({unit.name for unit in position.units.values()}) == len(position.units)

    hero = position.units[unit_id_of(war.clash.side_of(RED), "hero")]
    killer = unit_id_of(war.clash.side_of(BLUE), "h20")
    slain = replace(hero, models=(), lost=(replace(hero.models[0], fate=Fate.SLAIN, slain_by=killer),))
    final = replace(position.with_units(slain), result=Result(None, "A draw.", ()))
    exploits = fielding.outcome_of(war.war, war.clash, hosts, final).exploits[RED]
    assert [exploit.name for exploit in exploits] == ["General", veteran, "Halberdiers", "Halberdiers"]
    assert exploits[1].fate == "was slain by Halberdiers"
