"""The `serve` command, which migrates the database and runs the site on daphne."""

import gc
import math
import os
import sys
from argparse import ArgumentParser
from threading import Timer
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.asgi import application
from config.environment import as_in_urls
from config.health import write_probe
from config.server import adapt
from config.storage import bring_up_to_date, only_server
from games.table.socket_messages import LONGEST_FRAME
from games.workers.processes import kill_processes
from games.workers.tasks import start_tasks

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}  # and the way to each from this machine
# Seconds. After each query an order waits this long for any busy thread, and Python's usual 5 ms add up.
_SWITCH_INTERVAL = 0.0002
_GRACE = 3  # seconds that work under way may take, once the server has been told to stop


def _exit_soon() -> None:
    """Ends the process even if a thread is busy, or waits on the stopped event loop. What is committed is safe."""
    timer = Timer(_GRACE, os._exit, [0])
    timer.daemon = True
    timer.start()


class Command(BaseCommand):
    help = "Bring the database up to date, and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (127.0.0.1)")
        parser.add_argument(
            "--port", type=int, default=8000, help="the port (8000); 0 takes any that is free"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not host or not 0 <= port <= 65535:
            raise CommandError("Give a host, and a port from 0 to 65535.", returncode=2)
        host = as_in_urls(host)
        if host in _EVERY_ADDRESS and not settings.PUBLIC_URL:
            self.stderr.write(
                "Other machines will be refused until MISFIRE_PUBLIC_URL gives the address they use."
            )
        local_host = _EVERY_ADDRESS.get(host, host)
        settings.ALLOWED_HOSTS.append(local_host)
        with only_server():
            bring_up_to_date()
            write_probe()
            connection.close()
            self._serve(host, port, local_host)

    def _serve(self, host: str, port: int, local_host: str) -> None:
        gc.freeze()  # or the collector would search all that has been loaded, in mid-order
        sys.setswitchinterval(_SWITCH_INTERVAL)

        def ready() -> None:
            adapt(server, before_shutdown=_exit_soon)
            start_tasks()
            self._announce([f"http://{local_host}:{bound}/" for _, bound in server.listening_addresses])

        server = Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ready_callable=ready,
            websocket_max_frame_size=LONGEST_FRAME,  # the limit on a message would bind what is sent, too
            websocket_timeout=-1,  # daphne would end a day-old socket with a code that pages take as final
            # Django never gives back the database connection of a request that daphne has cancelled.
            application_close_timeout=math.inf,
        )
        server.run()
        kill_processes()
        if not server.listening_addresses:
            raise CommandError(f"Cannot listen on {host}:{port}. Try another --port or --host.", returncode=2)

    def _announce(self, addresses: list[str]) -> None:
        for address in addresses:
            self.stdout.write(f"Misfire is at {address}")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Invitations lead to {settings.PUBLIC_URL}/")
        self.stdout.write(f"Its data is in {settings.DATA}. Ctrl+C stops it.")
        self.stdout.flush()
