"""boardgame.io, moving one unit of a position that is as large as Misfire's."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from benchmarks.viewers import Move, Plan, Table, Timing, Viewer, node, timed

VARIANTS = ("default", "deltaState", "flat-file")


def time_moves(state: bytes, variant: str, viewers: int, moves: int) -> list[Timing]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "state.json")
        file.write_bytes(state)
        command = [*node("rival.js"), str(file), variant, str(Path(folder, "store"))]
        environment = os.environ | {"NODE_ENV": "production"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                assert server.stdout
                origin = f"http://127.0.0.1:{int(server.stdout.readline())}"
                table = Table(
                    path="/socket.io/?EIO=4&transport=websocket",
                    viewers=[_viewer(origin, str(seat) if seat < 2 else None) for seat in range(viewers)],
                    orders=[_move(number) for number in range(moves)],
                )
                updated = '"patch"' if variant == "deltaState" else '"update"'
                return timed(Plan([table], seated='["sync"', updated=updated, refused='"error"'))
            finally:
                server.kill()


def _event(*arguments: object) -> str:
    """As Socket.IO frames one."""
    return f"42/battle,{json.encode(arguments).decode()}"


def _viewer(origin: str, player: str | None) -> Viewer:
    return Viewer(
        origin, replies={"0{": "40/battle,", "40/battle": _event("sync", "match", player, None, 2), "2": "3"}
    )


def _move(number: int) -> Move:
    payload = {"type": "move", "args": [number % 10, number, number], "playerID": "0"}
    return Move(0, _event("update", {"type": "MAKE_MOVE", "payload": payload}, number, "match", "0"))
