"""A whole site apart from the one in the settings: its own data folder and database, and servers on them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler

from benchmarks.server import Server
from config.environment import database_at
from games.battles import states


class Site:
    def __init__(self, folder: Path, database_url: str = "", redis_url: str = "") -> None:
        (folder / "secret-key").write_text(settings.SECRET_KEY)  # so that logins made here hold there
        self.folder, self._database = folder, database_at(database_url, folder)
        self._database["OPTIONS"].pop("pool", None)
        self.environment: dict[str, Any] = {
            "MISFIRE_DATA": str(folder),
            "DATABASE_URL": database_url,
            "REDIS_URL": redis_url,
            "MISFIRE_UNLIMITED_ADDRESSES": "127.0.0.1",
        }

    def server(self, **environment: Any) -> Server:
        return Server(**self.environment | environment)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Meanwhile this thread's queries go to the site's database."""
        usual = connections[DEFAULT_DB_ALIAS]
        connections[DEFAULT_DB_ALIAS] = ConnectionHandler({DEFAULT_DB_ALIAS: self._database})[
            DEFAULT_DB_ALIAS
        ]
        states.forget_all()
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS].close()
            connections[DEFAULT_DB_ALIAS] = usual
