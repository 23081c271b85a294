"""Sockets by the hundred. They are held by one small Node program, as Python's would be the slowest thing measured."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from msgspec import Struct, json

from benchmarks.server import ROOT


class Viewer(Struct):
    cookie: str = ""
    replies: dict[str, str] = {}  # what to send when a message begins so


class Move(Struct):
    viewer: int
    text: str


class Table(Struct):
    url: str
    origin: str
    viewers: list[Viewer]
    orders: list[Move]


class Plan(Struct):
    tables: list[Table]
    seated: str  # somewhere in the first whole view
    updated: str  # in the opening of an update
    refused: str
    interval: float = 0  # ms from one order to the next at a table
    rest: float = 25  # the least ms between an update and the next order


class Timing(Struct):
    ms: float
    size: int  # of the largest update that any viewer was sent
    least: int  # and of the smallest


def timed(plan: Plan) -> list[list[Timing]]:
    """For each table, each of its orders."""
    done = subprocess.run(node("viewers.js"), input=json.encode(plan), stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit("The viewers gave up.")
    return json.decode(done.stdout, type=list[list[Timing]])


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
