"""A page takes the same number of queries, and stops growing, however much the site holds."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.filling import fill
from games.accounts.models import Player
from games.battles import queries
from games.campaigns import services as campaigns
from games.lobby import challenges
from games.replays.moments import key_moments
from games.replays.replay_view import state_at
from games.reports.writing import report_of
from games.rosters.store import save_new, save_units
from games.spectators.models import Message, Room
from rules.armies.ready_made import ready_made
from tests.abuse.routes import ROUTES
from tests.abuse.visiting import visit
from tests.abuse.world import ROSTER

LISTS = ("/", "/lobby/", "/watch/", "/campaigns/", "/armies/")


def queries_for(world, path):
    state_at.cache_clear()
    report_of.cache_clear()
    key_moments.cache_clear()
    with CaptureQueriesContext(connection) as captured:
        world.client_of("owner").get(path)
    return len(captured)


def grow(world, name):
    """More of everything that any page lists."""
    fill(120, world.owner, name)
    for number in range(2):
        player = Player.objects.create_user(f"{name}-newcomer-{number}")
        campaigns.join(world.war.key, player, f"Realm {name} {number}", "dwarfs")
        campaigns.write(world.war.key, player, "We come.")
        challenges.accept(world.challenge, player, save_new(player, ROSTER), consents=True)
        for room in Room:
            Message.objects.create(battle=world.battle, room=room, author=player, text="Hello.")
    for _ in range(13):
        save_new(world.owner, ROSTER)


def test_no_page_takes_more_queries_as_the_site_grows(world):
    world.staked()
    paths = [
        route.path.format(w=world) for route in ROUTES if "200" in route.get and "maps/" not in route.path
    ]
    paths = [path for path in paths if "for-forums" not in path]  # drawing a PNG is slow, and reads no more
    paths.remove(
        "/accounts/download/"
    )  # reads one battle at a time, to bound its memory, and has its own rate
    grow(world, "first")
    before = {path: queries_for(world, path) for path in paths}
    grow(world, "second")
    save_units(world.army, ready_made()["skaven-2000"])
    assert {path: queries_for(world, path) for path in paths} == before
    assert max(before.values()) <= 20


def test_every_list_is_paged(world):
    def lengths():
        return [visit(world, "owner", "get", path).text.count("<a ") for path in LISTS]

    grow(world, "first")
    grow(world, "second")
    before = lengths()
    grow(world, "third")
    assert all(now <= then for now, then in zip(lengths(), before, strict=True))


def test_only_the_latest_live_battles_are_counted_and_listed(world, monkeypatch):
    monkeypatch.setattr(queries, "MOST_LIVE", 13)
    fill(120, world.owner)
    for path in ("/lobby/?live=99", "/watch/?live=99"):
        page = visit(world, "stranger", "get", path).context["live"]
        assert (page.paginator.count, page.number) == (13, 2)
