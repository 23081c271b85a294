"""The server is killed while it deals with an order that throws dice, again and again."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from websockets import ConnectionClosed

from benchmarks.figures import Run, print_table
from benchmarks.reenactment import Players, Reenactment
from benchmarks.server import Server
from benchmarks.sites import Site
from benchmarks.staging import rehearse
from benchmarks.stores import PostgreSQL, Redis

KILLS_A_BATTLE = 10
# When a kill fell, for the order that was on its way.
BEFORE, BETWEEN, AFTER = MOMENTS = ("Before its commit", "Committed, but unseen", "After it was seen")


def measure(run: Run) -> None:
    with PostgreSQL() as postgresql, Redis() as redis:
        sites = {"SQLite": ("", ""), "PostgreSQL and Redis": (postgresql.new_database(), redis.url)}
        rows = [(name, *_tally(run, *urls)) for name, urls in sites.items()]
    print_table(("Site", "Kills", *MOMENTS, "Orders", "Differences"), rows)


def _tally(run: Run, database_url: str, redis_url: str) -> tuple[int, ...]:
    fell, orders, differences = Counter[str](), 0, list[str]()
    with TemporaryDirectory(prefix="misfire-kills-") as folder:
        site = Site(Path(folder), database_url, redis_url)
        with site.server() as server, site.opened():
            for number in range(run.count(100) // KILLS_A_BATTLE):
                seed = f"kills-{run.seed}-{number}"
                play = Reenactment(rehearse(seed))
                fell += play_through_kills(play, server, Random(seed))
                orders += len(play.cues)
                differences += (f"{seed}: {difference}" for difference in play.differences())
    for difference in differences:
        print(difference)
    return fell.total(), *(fell[moment] for moment in MOMENTS), orders, len(differences)


def play_through_kills(play: Reenactment, server: Server, random: Random) -> Counter[str]:
    """To the battle's end. Gives how many kills fell at each moment."""
    rolls = [version for version, cue in play.cues.items() if cue.throws]
    fell = Counter[str]()
    for version in sorted(random.sample(rolls, KILLS_A_BATTLE)):
        with play.players(server, server) as players:
            play.play_to(version - 1, players)
            started = perf_counter()
            play.play_to(version, players)
            usual = perf_counter() - started
            seen = _kill_during_order(play, players, server, after=random.uniform(0, 2 * usual))
        server.start()
        fell[_order_again(play, server, seen)] += 1
    with play.players(server, server) as players:
        play.play_to(play.end, players)
    return fell


def _kill_during_order(play: Reenactment, players: Players, server: Server, after: float) -> bool:
    """Whether either player saw what came of it."""
    players[play.cue.side].give(play.version, play.cue.order)
    sleep(after)
    server.kill()
    for page in players.values():
        with suppress(ConnectionClosed):
            page.reach(play.version + 1)
    return any(page.version > play.version for page in players.values())


def _order_again(play: Reenactment, server: Server, seen: bool) -> str:
    """As a player would who was not sure. It must be taken if it was lost, and refused if it was not."""
    with play.page(server, play.cue.side) as page:
        kept = page.version > play.version
        assert kept or not seen, f"the order of version {play.version} was seen, and then lost"
        page.give(play.version, play.cue.order)
        assert bool(page.refusals()) == kept, f"the order of version {play.version} was not taken just once"
        play.version += 1
        page.reach(play.version)
    return AFTER if seen else BETWEEN if kept else BEFORE
