import re
from datetime import timedelta
from html import unescape

import pytest

from games.battles import services
from games.battles.models import Battle
from games.battles.states import state_of
from games.lobby.models import Challenge
from games.rosters.models import Army
from rules.chapters.scenario.registry import SCENARIOS, points_for
from rules.model.terrain import Table
from rules.names import Side
from rules.orders import DeployAll
from rules.rulebook import battle_of
from rules.terms import Limit, Scenario, Terms
from tests.site.playing import BOTH, SEED, answer_until, rosters, start_battle, table

FORM = {"table": "open-downs", "turns": 4, "scoring": "battle-book", "visibility": "public", "listed": False}


def position():
    return state_of(Battle.objects.get()).position


def worth(side):
    return sum(unit.cost for unit in position().units.values() if unit.side is side)


@pytest.mark.parametrize("scenario", Scenario)
def test_every_scenario_starts_with_the_armies_that_are_ticked_and_gives_its_terms(
    browser_of, south, scenario
):
    page, player = f"/both-seats/?scenario={scenario}", browser_of(south)
    form = player.get(page).context["form"]
    battle = player.post(page, FORM | {name: form[name].value() for name in ("army", "enemy")}, follow=True)
    assert position().terms.scenario is scenario
    assert SCENARIOS[scenario].victory[:40] in battle.text
    for side in Side:
        assert 0.7 < worth(side) / points_for(position().terms, side) <= 1


def test_bat_23_the_challenger_takes_a_role_and_the_opponent_is_told_of_the_other(browser_of, south, north):
    page = "/challenges/new/?scenario=last-stand&attacker=north&points=2000"
    assert "the limit is 1,000" in browser_of(south).post(page, FORM | {"army": "empire-2000"}).text
    link = browser_of(south).post(page, FORM | {"army": "empire-1000"}).url
    assert "The opponent: attacker, 2,000 points" in browser_of(north).get(link).text
    browser_of(north).post(link, {"army": "skaven-2000"})
    assert position().terms.attacker is Side.NORTH


def test_bat_2_even_roles_are_left_to_a_roll_off(browser_of, south):
    browser_of(south).post(
        "/both-seats/?scenario=flank-attack", FORM | {"army": "empire-1000", "enemy": "skaven-1000"}
    )
    assert state_of(Battle.objects.get()).question.kind == "role"


@pytest.mark.parametrize("wish", ["scenario=siege", "scenario=%00", "attacker=north", "points=-5"])
def test_a_wish_that_makes_no_sense_gives_the_usual_battle(browser_of, south, wish):
    terms = browser_of(south).get(f"/challenges/new/?{wish}").context["form"].instance.terms
    assert (terms.scenario, terms.attacker, terms.points) == (Scenario.PITCHED_BATTLE, None, 1000)


def test_bat_27_the_rarer_terms_reach_the_invitation_and_the_battle(browser_of, south, north):
    rare = {
        "limits": ["no-flying-high"],
        "measuring": "by-eye",
        "deadline": timedelta(days=3),
        "terrain_by": "north",
    }
    link = (
        browser_of(south)
        .post("/challenges/new/", FORM | rare | {"army": "empire-1000", "table": "generated"})
        .url
    )
    invitation = browser_of(north).get(link).text
    assert all(
        words in invitation for words in ("No flying high", "By eye", "3 days", "laid by the opponent")
    )
    browser_of(north).post(link, {"army": "skaven-1000"})
    terms = position().terms
    assert (terms.limits, terms.measuring, terms.terrain_by) == (
        (Limit.NO_FLYING_HIGH,),
        "by-eye",
        Side.NORTH,
    )
    assert Battle.objects.get().deadline == timedelta(days=3)


def test_bat_26_a_players_own_army_that_breaks_the_limits_is_refused_and_not_changed(browser_of, south):
    Army.objects.filter(slug="skaven-2000").update(owner=south, slug="mine")
    response = browser_of(south).post("/challenges/new/?scenario=tournament-battle", FORM | {"army": "mine"})
    assert "Grey Seer is of level 4" in response.text
    assert not Challenge.objects.exists()


def test_bat_18_a_stored_battle_shows_nobody_else_an_army_that_deploys_unseen(browser_of, south, north):
    terms = Terms(turns=4, scenario=Scenario.SECRET_DISPOSITIONS)
    battle = services.start_from(battle_of(rosters(), Table(), terms), {Side.SOUTH: south, Side.NORTH: north})
    battle = services.give_order(battle.key, (Side.SOUTH,), battle.version, DeployAll())
    own, *others = (browser_of(who).get(battle.get_absolute_url()).text for who in (south, north, None))
    for sign in ('id="unit-s-', "Halberdiers</span>: deploy"):
        assert sign in own
        assert not any(sign in page for page in others)
    assert not any("Halberdiers: deploy" in page for page in others)  # as it reads when the unit is unknown
    assert (battle.south_points, battle.north_points) == (0, 0)  # table quarters would say where it stands


def test_another_scenario_keeps_what_was_ticked_and_is_still_on_offer(browser_of, south):
    earlier = {
        "army": "skaven-1000",
        "enemy": "empire-1000",
        "turns": 6,
        "visibility": "x",
        "measuring": "by-eye",
    }
    wish = earlier | {"limits": ["lesser-items", "x"], "points": 2000, "scenario": "flank-attack"}
    form = browser_of(south).get("/both-seats/", wish).context["form"]
    ticked = {
        name: [str(each.data["value"]) for each in form[name] if each.data["selected"]]
        for name in (*earlier, "limits")
    }
    assert ticked == {
        "army": ["skaven-2000"],
        "enemy": ["empire-2000"],
        "turns": ["6"],
        "visibility": ["public"],
        "measuring": ["by-eye"],
        "limits": ["lesser-items"],
    }


def test_both_players_can_read_a_list_as_it_has_been_cut_down(browser_of, south, north):
    page = "/challenges/new/?scenario=ambush&attacker=south&points=1000"
    browser_of(south).post(page, FORM | {"army": "empire-1000", "limits": "lesser-wizards"})
    challenge, opponent = Challenge.objects.get(), browser_of(north)
    links = re.findall(r'href="(/ready-made/[^"]+)"', opponent.get(challenge.get_absolute_url()).text)
    theirs, *own = (opponent.get(unescape(link)) for link in links)
    assert theirs.context["sheet"].roster == challenge.roster != challenge.army.as_roster()
    assert "/armies/empire-1000/" in [response.get("Location") for response in own]
    for path in ("empire-2000/667", "empire-1000/0", "nobody/1000"):
        assert opponent.get(f"/ready-made/{path}/").status_code == 404


def test_no_page_names_a_flanker_to_the_enemy_or_the_public_until_the_battle_ends(
    south, north, browser_of, client
):
    terms = Terms(turns=4, scenario=Scenario.FLANK_ATTACK, attacker=Side.SOUTH)
    players = {Side.SOUTH: south, Side.NORTH: north}
    battle = start_battle(players, rosters(), table(), terms, seed=SEED)
    battle = answer_until(battle, lambda state: state.position.turn == 2)
    position = state_of(battle).position
    flankers = [position.units[key] for key in position.secrets_of(Side.SOUTH).flankers]
    deployed = " ".join(unit.name for unit in position.on_table)
    words = [unit.id for unit in flankers] + [unit.name for unit in flankers if unit.name not in deployed]
    pages = ("", "referee/", "dice/", "report/", "replay/", "replay/1/", f"replay/1/to/{battle.version}/")

    def told(browser):
        seen = " ".join(browser.get(f"/battles/{battle.key}/{page}").text for page in pages)
        return [word for word in words if word in seen]

    assert told(browser_of(north)) == told(client) == []
    assert told(browser_of(south)) == words
    services.concede(battle.key, BOTH, Side.NORTH)
    assert told(client) == words


def test_an_invitation_to_a_flank_attack_does_not_link_the_challengers_list(south, north, browser_of):
    page = "/challenges/new/?scenario=flank-attack"
    link = browser_of(south).post(page, FORM | {"army": "empire-1000"}).url
    invitations = (browser_of(player).get(link).text for player in (south, north))
    assert ["<dt>Army</dt><dd><a " in text for text in invitations] == [True, False]
