"""The most orders a second that a site takes from a crowd, with its 95th percentile within three times idle."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf, sqrt
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Self

from msgspec import Struct, json

from benchmarks.figures import Run, percentile, print_table
from benchmarks.server import ROOT

BATTLES = 200
# Orders at each battle: to warm up, for the idle figure, at each rate that is tried, and while memory is watched.
WARM_UP, IDLE, TRIAL, SOAK = 1, 3, 5, 8
TRIALS, SOAKS = 6, 5
ORDERS_IN_ALL = WARM_UP + 2 * IDLE + TRIALS * TRIAL + SOAKS * SOAK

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
        self.held, self.failed = 0.0, inf

    def __enter__(self) -> Self:
        program = f"import sys; sys.path[:0] = ['.', 'scripts']; {_PROGRAM}"
        self._site = subprocess.Popen(
            [sys.executable, "-c", program], cwd=self._checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._ask(self._crowd)
        self.play(Round(WARM_UP))
        self.idle = self.play(Round(IDLE))
        return self

    def __exit__(self, *exception: object) -> None:
        self._site.communicate()

    def play(self, asked: Round) -> Outcome:
        return json.decode(self._ask(asked), type=Outcome)

    def try_next_rate(self) -> tuple[object, ...]:
        """Tries a rate between the highest that held and the lowest that failed, and returns a row for the table."""
        if self.held:
            rate = min(1.4 * self.held, sqrt(self.held * self.failed))
        else:
            rate = min(700 / mean(self.idle.times), self.failed / 1.4)
        outcome = self.play(Round(TRIAL, rate))
        ratio = outcome.tail / self.idle.tail
        self.held, self.failed = (rate, self.failed) if ratio <= 3 else (self.held, rate)
        return self.name, round(rate), median(outcome.times), outcome.tail, ratio

    def _ask(self, request: object) -> bytes:
        assert self._site.stdin
        assert self._site.stdout
        self._site.stdin.write(json.encode(request) + b"\n")
        self._site.stdin.flush()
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
        soaks = [ours.play(Round(SOAK, ours.held)) for _ in range(SOAKS)]
        times = [ms for soak in soaks for ms in soak.times]
        print(
            f"Over {len(times):,} more orders at that rate, the 95th percentile was {percentile(times, 95):.1f} ms."
        )
        print(f"Resident megabytes meanwhile: {', '.join(str(soak.megabytes) for soak in soaks)}.")
        ratio = ours.play(Round(IDLE, beside_thought=True)).tail / ours.idle.tail
        print(
            f"Beside the computer's turns and simulated odds, the idle 95th percentile is {ratio:.2f} times as long."
        )


def find_most(searches: list[Search]) -> None:
    print_table(
        ("Site", "Orders a second", "Median ms", "95th percentile ms", "That to the idle figure"),
        (search.try_next_rate() for _ in range(TRIALS) for search in searches),
    )
    print_table(
        ("Site", "Idle median ms", "Idle 95th percentile ms", "Most orders a second"),
        ((each.name, median(each.idle.times), each.idle.tail, round(each.held)) for each in searches),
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
