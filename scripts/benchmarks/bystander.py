"""An ordinary battle, whose orders are timed while the server does something costly for someone else."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks.clients import Page, fetch
from benchmarks.hosts import begun, played_until, south_is_to
from benchmarks.server import Server
from benchmarks.staging import cookie_of
from games.accounts.models import Player
from games.battles.scenes import scene_for
from rules.analysis.advice.offering import offer_of
from rules.names import Phase, Side
from rules.orders import Advance

_POINTS, _INCHES = 2000, 0.01
_ROOM = 4  # inches, which a unit needs ahead of it for all its steps
_REST = 0.02  # seconds between orders
_IDLE_ORDERS = 15

_numbers = count()


class Toll(NamedTuple):
    seconds: float  # until all the work was done
    held_up: float  # milliseconds by which the slowest order exceeded the idle median
    megabytes: int  # the most that the server and its child processes grew


class Bystander:
    def __init__(self, server: Server) -> None:
        self._server, self._player = server, Player.objects.create_user(f"bystander-{next(_numbers)}")
        battle = played_until(begun(_POINTS, self._player), south_is_to(Phase.MOVEMENT, "move"))
        view = scene_for(battle, tuple(Side)).view
        blocks = (unit.id for unit in view.position.troops(Side.SOUTH) if unit.formed)
        free = [key for key in blocks if not offer_of(view, "", Advance(key, _ROOM)).refusal]
        self._orders = cycle([Advance(key, _INCHES) for key in free])
        self._odds = f"{battle.get_absolute_url()}odds/?answers="
        self.page = Page(server.url, battle.key, cookie_of(self._player))

    def start_a_worker(self) -> None:
        """The first odds on a server start a worker process, whose size is no cost of any one job."""
        fetch(self._server, self._odds)

    def beside(self, jobs: Sequence[Callable[[], object]]) -> Toll:
        """Does the jobs all at once, and meanwhile gives one order after another."""
        idle = median(self._order() for _ in range(_IDLE_ORDERS))
        sizes, slowest, start = [_megabytes(self._server.pid)], 0.0, perf_counter()
        with ThreadPoolExecutor(len(jobs)) as threads:
            running = [threads.submit(job) for job in jobs]
            while True:
                slowest = max(slowest, self._order())
                sizes.append(_megabytes(self._server.pid))
                if not wait(running, _REST).not_done:
                    break
        for job in running:
            job.result()
        return Toll(perf_counter() - start, 1000 * max(slowest - idle, 0), round(max(sizes) - sizes[0]))

    def _order(self) -> float:
        version, start = self.page.version, perf_counter()
        self.page.give(version, next(self._orders))
        self.page.reach(version + 1)
        return perf_counter() - start


def _megabytes(pid: int) -> float:
    return sum(_resident_kilobytes(pid)) / 1024


def _resident_kilobytes(pid: int) -> Iterator[int]:
    """Gives those of a process and of each of its descendants, as Linux reports them."""
    with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
        status = Path(f"/proc/{pid}/status").read_text().splitlines()
        yield from (int(line.split()[1]) for line in status if line.startswith("VmRSS"))
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _resident_kilobytes(int(child))
