"""The crowd on two processes, with PostgreSQL and Redis. Each battle has a player and four spectators on each."""

from benchmarks.crowd import BATTLES, Crowd, Search, find_most
from benchmarks.figures import Run
from benchmarks.server import ROOT


def measure(run: Run) -> None:
    with Search("Two processes", ROOT, Crowd(run.seed, run.count(BATTLES), processes=2)) as search:
        find_most([search])
