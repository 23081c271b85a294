"""`config/server.py` on the real daphne, autobahn and Twisted, whose internals it uses."""

import re
import subprocess
import sys
from random import Random

import pytest
from websockets.sync.client import connect

from tests.server import PATIENCE, ROOT

# It sends messages of the sizes that it is given, in both ways, and then says how many bytes it queued for each.
ECHO = """
import json, socket, sys
from daphne.server import Server
from django.conf import settings
settings.configure()
from config import server as ours

async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    sizes = json.loads((await receive())["text"])
    (protocol,) = (each for each in daphne.connections if getattr(each, "state", 0) == 3)
    protocol.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    queued, write = [], scope["extensions"][ours.writers.EXTENSION]["text"]
    for number, size in enumerate(sizes):
        text = f"{number}é" + "x" * size
        await send({"type": "websocket.send", "text": text}) if number % 2 else write(text)
        queued.append(len(protocol.transport.dataBuffer) + protocol.transport._tempDataLen)
    await send({"type": "websocket.send", "text": json.dumps(queued)})
    await receive()  # a socket that is closed is dropped after a second, whatever it has queued
    await send({"type": "websocket.close"})
    await send({"type": "websocket.send", "text": "too late"})
    write("too late")
    print("survived", flush=True)

def ready():
    ours.adapt(daphne, before_shutdown=lambda: None)
    print(daphne.listening_addresses[0][1], flush=True)

daphne = Server(application, ["tcp:0:interface=127.0.0.1"], ready_callable=ready)
daphne.run()
"""


@pytest.fixture
def echo():
    with subprocess.Popen(
        [sys.executable, "-c", ECHO], cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield f"ws://127.0.0.1:{int(process.stdout.readline())}/", process.stdout
        finally:
            process.kill()


def test_a_message_goes_at_once_and_those_that_must_wait_arrive_whole_and_in_order(echo):
    address, output = echo
    sizes = [100, 900_000, *Random(1).choices((0, 120, 125, 126, 65_530, 65_536), k=20)]
    with connect(address, proxy=None, compression=None) as page:
        page.send(str(sizes))
        *messages, queued = [page.recv(PATIENCE) for _ in range(len(sizes) + 1)]
        page.send("read")
        assert list(page) == []
    assert messages == [f"{number}é" + "x" * size for number, size in enumerate(sizes)]
    first, second = map(int, re.findall(r"\d+", queued)[:2])
    assert first == 0 < second < 900_000
    assert output.readline() == "survived\n"


def test_no_other_module_reaches_into_daphne():
    sources = (path for folder in ("config", "games", "rules") for path in (ROOT / folder).rglob("*.py"))
    imports = {
        (path.name, name)
        for path in sources
        for name in re.findall(
            r"^(?:from|import) ((?:daphne|twisted|autobahn)\S*)", path.read_text("utf-8"), re.M
        )
    }
    assert {name for file, name in imports if file != "server.py"} == {"daphne.endpoints", "daphne.server"}
