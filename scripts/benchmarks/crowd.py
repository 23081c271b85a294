"""The most orders a second that a site keeps taking from a crowd, with a 95th percentile within three times idle.

Short trials find a rate to begin a long run at. A run that fails begins again at a lower rate.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from math import inf, sqrt
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Self

from msgspec import Struct, json

from benchmarks.figures import Run, percentile, print_table
from benchmarks.server import ROOT

BATTLES = 200
# Orders at each battle: to warm up, for the idle figure, in a short trial, and at most in one leg of the long run.
WARM_UP, IDLE, TRIAL, LEG = 1, 3, 2, 8
TRIALS, LEGS, MOST_LEGS = 4, 5, 10  # the last counts the legs of runs that failed too
ORDERS_IN_ALL = WARM_UP + 2 * IDLE + TRIALS * TRIAL + MOST_LEGS * LEG
LEG_SECONDS = 12
SLOWEST_TAIL = 3  # times the idle one
MOST_GROWTH = 1.1  # of memory in the long run; a battle keeps more facts and drawings as it is played
BACKING_OFF = 0.8  # of a rate, for the next run

Row = tuple[object, ...]

_PROGRAM = "import django; django.setup(); from benchmarks.crowded_site import serve_rounds; serve_rounds()"


class Crowd(Struct):
    seed: int
    battles: int
    processes: int  # one is on SQLite, and more are on PostgreSQL and Redis


class Round(Struct):
    orders: int  # at each battle
    rate: float = 0  # orders a second, or none for one at a time
    beside_thought: bool = False


class Outcome(Struct):
    times: list[float]
    megabytes: int

    @property
    def tail(self) -> float:
        return percentile(self.times, 95)


class Search:
    """Looks for one site's highest rate, a round at a time, so that sites can take turns."""

    def __init__(self, name: str, checkout: Path, crowd: Crowd) -> None:
        self.name, self._checkout, self._crowd = name, checkout, crowd
        self._held, self._failed = 0.0, inf  # in short trials
        self._rate = 0.0  # of the long run
        self._legs: list[Outcome] = []

    def __enter__(self) -> Self:
        program = f"import sys; sys.path[:0] = ['.', 'scripts']; {_PROGRAM}"
        self._site = subprocess.Popen(
            [sys.executable, "-c", program], cwd=self._checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._tell(self._crowd)  # sites are set up side by side
        return self

    def __exit__(self, *exception: object) -> None:
        self._site.communicate()

    def wait_until_ready(self) -> None:
        self._answer()

    def play(self, asked: Round) -> Outcome:
        self._tell(asked)
        return json.decode(self._answer(), type=Outcome)

    def time_when_idle(self) -> None:
        self.play(Round(WARM_UP))
        self.idle = self.play(Round(IDLE))

    def try_next_rate(self) -> Row:
        """Tries a rate between the highest that held and the lowest that failed."""
        if self._held:
            rate = min(1.4 * self._held, sqrt(self._held * self._failed))
        else:
            rate = min(700 / mean(self.idle.times), self._failed / 1.4)
        outcome = self.play(Round(TRIAL, rate))
        if outcome.tail <= SLOWEST_TAIL * self.idle.tail:
            self._held = rate
        else:
            self._failed = rate
        self._rate = BACKING_OFF * (self._held or self._failed)
        return self._row("Trial", rate, outcome)

    @property
    def has_lasted(self) -> bool:
        return len(self._legs) == LEGS

    def run_next_leg(self) -> Row:
        """Adds a leg to the long run, and judges the whole run so far."""
        rate = self._rate
        orders = min(max(round(rate * LEG_SECONDS / self._crowd.battles), 1), LEG)
        self._legs.append(self.play(Round(orders, rate)))
        whole, what = self._whole_run(), f"Leg {len(self._legs)}"
        has_grown = whole.megabytes > MOST_GROWTH * self._legs[0].megabytes
        if has_grown or whole.tail > SLOWEST_TAIL * self.idle.tail:
            self._rate, self._legs, what = BACKING_OFF * rate, [], f"{what}, failed"
        return self._row(what, rate, whole)

    def result(self) -> Row:
        idle = self.name, median(self.idle.times), self.idle.tail
        if not self._legs:
            return *idle, "None lasted", "", "", ""
        whole = self._whole_run()
        memory = f"{self._legs[0].megabytes} to {whole.megabytes}"
        rate = f"{self._rate:.0f}" + (
            "" if self.has_lasted else f", for only {len(self._legs)} of {LEGS} legs"
        )
        return *idle, rate, len(whole.times), whole.tail, memory

    def _whole_run(self) -> Outcome:
        return Outcome([ms for leg in self._legs for ms in leg.times], self._legs[-1].megabytes)

    def _row(self, what: str, rate: float, outcome: Outcome) -> Row:
        times = median(outcome.times), outcome.tail, outcome.tail / self.idle.tail
        return self.name, what, round(rate), *times, outcome.megabytes

    def _tell(self, request: object) -> None:
        assert self._site.stdin
        self._site.stdin.write(json.encode(request) + b"\n")
        self._site.stdin.flush()

    def _answer(self) -> bytes:
        assert self._site.stdout
        return self._site.stdout.readline() or sys.exit(f"{self.name} has failed.")


def measure(run: Run) -> None:
    alone = Crowd(run.seed, run.count(BATTLES), processes=1)
    with ExitStack() as stack:
        searches = [stack.enter_context(Search("One process", ROOT, alone))]
        if run.against:
            checkout = stack.enter_context(_checkout_of(run.against))
            searches.append(stack.enter_context(Search(f"One process, at {run.against}", checkout, alone)))
        find_most(searches)
        ours = searches[0]
        ratio = ours.play(Round(IDLE, beside_thought=True)).tail / ours.idle.tail
        print(
            f"Beside the computer's turns and simulated odds, the idle 95th percentile is {ratio:.2f} times as long."
        )


def find_most(searches: list[Search]) -> None:
    for search in searches:
        search.wait_until_ready()
    for search in searches:
        search.time_when_idle()
    trials = (search.try_next_rate() for _ in range(TRIALS) for search in searches)
    legs = (search.run_next_leg() for _ in range(MOST_LEGS) for search in searches if not search.has_lasted)
    print_table(
        ("Site", "Round", "Orders a second", "Median ms", "95th percentile ms", "That to idle", "MB"),
        chain(trials, legs),
    )
    idle = "Idle median ms", "Idle 95th percentile ms"
    print_table(
        ("Site", *idle, "Most orders a second", "Held for, orders", "Their 95th percentile ms", "MB"),
        (search.result() for search in searches),
    )


@contextmanager
def _checkout_of(commit: str) -> Iterator[Path]:
    """Gives a folder with another commit's code, and these benchmarks."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["git", "archive", "--output", folder / "code.zip", commit], cwd=ROOT, check=True)
        shutil.unpack_archive(folder / "code.zip", folder)
        shutil.copytree(ROOT / "scripts", folder / "scripts", dirs_exist_ok=True)
        (folder / "build").symlink_to(ROOT / "build")
        yield folder
