"""Sockets by the hundred. They are held by one small Node program, as Python's would be the slowest thing measured."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Self

from msgspec import Struct, json

from benchmarks.server import ROOT


class Viewer(Struct):
    origin: str  # of its server
    cookie: str = ""
    replies: dict[str, str] = {}  # what to send when a message begins so


class Move(Struct):
    viewer: int
    text: str


class Table(Struct):
    path: str
    viewers: list[Viewer]
    orders: list[Move]


class Plan(Struct):
    tables: list[Table]
    seated: str  # somewhere in the first whole view
    updated: str  # in the opening of an update
    refused: str


class Timing(Struct):
    ms: float
    size: int  # of the largest update that any viewer was sent
    least: int  # and of the smallest


class Viewers:
    """Holds a plan's sockets open, from one round of orders to the next."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(node("viewers.js"), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ask(self._plan)
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.communicate()

    def play(self, orders: int, interval: float = 0) -> list[Timing]:
        """Gives each table's next orders, `interval` ms apart. With no interval, the tables take turns."""
        return self._ask({"orders": orders, "interval": interval})

    def _ask(self, request: object) -> list[Timing]:
        assert self._process.stdin
        assert self._process.stdout
        self._process.stdin.write(json.encode(request) + b"\n")
        self._process.stdin.flush()
        if not (answer := self._process.stdout.readline()):
            sys.exit("The viewers gave up.")
        return json.decode(answer, type=list[Timing])


def timed(plan: Plan) -> list[Timing]:
    """Gives all of a plan's orders, one at a time."""
    with Viewers(plan) as viewers:
        return viewers.play(max(len(table.orders) for table in plan.tables))


def node(script: str) -> list[str]:
    return ["node", str(_installed() / script)]


@cache
def _installed() -> Path:
    if not shutil.which("npm"):
        sys.exit("This part needs Node.js and npm.")
    folder = ROOT / "build" / "node"
    shutil.copytree(Path(__file__).parent / "node", folder, dirs_exist_ok=True)
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)
    return folder
