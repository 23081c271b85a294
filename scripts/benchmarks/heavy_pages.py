"""Requests for every page whose cost grows with a battle or an army, on the largest of each."""

from collections.abc import Iterator
from random import Random
from time import process_time
from typing import NamedTuple

from benchmarks.figures import Run
from benchmarks.hosts import played_until
from benchmarks.searching import Find
from games.accounts.models import Player
from games.battles import services
from games.battles.models import Battle
from games.battles.seeds import dice_of
from games.battles.writing import encode
from games.campaigns import services as campaigns
from games.campaigns.models import Campaign
from games.imports import store as imports
from games.rosters.models import MOST_POINTS
from games.rosters.store import save_new
from games.rosters.views import PAGE
from rules.campaigns.course import MOST_REALMS
from rules.campaigns.war import Kind
from rules.names import Side
from rules.referee import Ruling
from rules.rosters import playability
from rules.rosters.catalogue import HOME_MADE
from rules.rosters.exporting import as_json, as_text
from rules.rosters.home_made import REGIMENT
from rules.rosters.importing.written import MOST_UNITS
from rules.rosters.mustering import MOST_MODELS
from rules.rosters.roster import Roster, RosterUnit, home_made_line
from tests.armies.designs import random_design

_PLAY_ON = 10  # seconds of processor time, in which a battle gains a history


class Request(NamedTuple):
    path: str
    form: dict[str, str] | None = None  # for a POST
    status: int = 200


Requests = Iterator[tuple[str, list[Request]]]  # one for each tab


def stored(find: Find, player: Player) -> Battle:
    """Gives a battle that begins at the find's state, with the player in both seats."""
    battle = Battle(south=player, north=player)
    return services.save_opening(
        services.Opening(battle, encode(battle, None, Ruling(find.state, ()), dice_of(battle)))
    )


def of_a_battle(run: Run, find: Find, player: Player, tabs: int) -> Requests:
    live = [played_until(stored(find, player), lambda state: state != find.state) for _ in range(tabs)]
    for name, path in {
        "A battle's page": "",
        "Its standing orders": "standing-orders/",
        "Its Referee": "referee/",
        "Its thumbnail": "thumbnails/1.svg",
        "Its replay": "replay/",
        "A step of that": "replay/1/to/2/",
    }.items():
        yield name, [Request(battle.get_absolute_url() + path) for battle in live]
    end = process_time() + run.count(_PLAY_ON)
    ended = played_until(stored(find, player), lambda _: process_time() > end)
    ended = ended if ended.over else services.concede(ended.key, tuple(Side), Side.NORTH)
    for name, path in {
        "Its dice, once it is over": "dice/",
        "Its report": "report/",
        "That in one file": "report/download/",
        "A map as PNG": "report/maps/0.png",
        "The report for forums": "report/for-forums/",
    }.items():
        yield name, [Request(ended.get_absolute_url() + path)] * tabs


def of_a_campaign(player: Player, tabs: int) -> Requests:
    """Gives the pages of campaigns with every realm taken, which have the largest maps."""
    wars = [Campaign(name="War", organiser=player, kind=Kind.TERRITORIES) for _ in range(tabs)]
    for war in wars:
        campaigns.found(war, "Realm", "skaven")
        for number in range(1, MOST_REALMS):
            campaigns.join(
                war.key, Player.objects.create_user(f"{war.key}-{number}"), f"Realm {number}", "empire"
            )
    yield "A campaign and its map", [Request(war.get_absolute_url()) for war in wars]


def of_armies(run: Run, player: Player, tabs: int) -> Requests:
    random = Random(run.seed)
    rosters = [horde(random, number) for number in range(tabs if run.quick else PAGE)]
    armies = [save_new(player, roster) for roster in rosters][:tabs]
    yield "The list of armies", [Request("/armies/")] * tabs
    yield "The choice of an army", [Request(f"/both-seats/?points={MOST_POINTS}")] * tabs
    for name, path in {
        "An army's page": "",
        "Its print sheet": "print/",
        "Its export": "export.txt",
        "Its builder": "edit/",
    }.items():
        yield name, [Request(army.get_absolute_url() + path) for army in armies]
    yield (
        "An edit",
        [Request(f"{army.get_absolute_url()}edit/?unit=u0", {"models": "199"}) for army in armies],
    )
    yield "A copy", [Request(f"{army.get_absolute_url()}copy/", {}, 302) for army in armies]
    texts = [write(roster) for roster, write in zip(rosters, (as_text, as_json) * tabs, strict=False)]
    yield "An import", [Request("/import/", {"text": text}, 302) for text in texts[:tabs]]
    reviews = [imports.begin(player, text).get_absolute_url() for text in texts[:tabs]]
    yield "Its review", [Request(review) for review in reviews]
    terms = {"name": "Imported", "points": str(MOST_POINTS), "save": ""}
    yield "Saving it", [Request(review, terms, 302) for review in reviews]
    # Each part of a machine has a row of its own, and a War Wagon has the most.
    wagons = tuple(RosterUnit(f"u{place}", "empire/war-wagon") for place in range(playability.MOST_UNITS))
    slug = save_new(player, Roster("Wagons", "empire", MOST_POINTS, wagons)).slug
    terms = {
        "army": slug,
        "enemy": slug,
        "table": "open-downs",
        "turns": "4",
        "scoring": "vp100",
        "visibility": "link",
    }
    yield "Starting a battle", [Request(f"/both-seats/?army={slug}", terms, 302)] * tabs


def horde(random: Random, number: int) -> Roster:
    """Gives the largest army that may be kept. No two units are alike, and half of the armies are home-made."""
    army = HOME_MADE if number % 4 > 1 else "skaven"

    def line(place: int) -> RosterUnit:
        if army == HOME_MADE:
            return home_made_line(f"u{place}", random_design(random, REGIMENT), MOST_MODELS)
        return RosterUnit(f"u{place}", "skaven/clanrats", f"Clan {number} of {place}", MOST_MODELS)

    return Roster(f"Horde {number}", army, MOST_POINTS, tuple(map(line, range(MOST_UNITS))))
