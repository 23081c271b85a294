"""The management commands, as jobs to be timed."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import mkdtemp

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from benchmarks.scaling import Job, Jobs, Staged
from benchmarks.server import Server
from config import backups

_DATABASE = Path(connection.settings_dict["NAME"]).name


def on_file(name: str, content: bytes, *options: str) -> Job:
    """Returns a command's own work, without the start of its process."""
    file = _new_folder() / "input"
    file.write_bytes(content)
    return lambda: call_command(name, str(file), *options, stdout=StringIO())


def of_a_site() -> Jobs:
    """Yields whole processes, each on a copy of the database that is in use."""
    yield "`--version`", partial(_run, _new_folder(), "--version")
    yield "Any command's start", partial(_run, _new_folder(), "import_roster", "--help")
    yield "`migrate`, with nothing to do", Staged(lambda: partial(_run, _copy().parent, "migrate"))
    yield "`serve`, until it listens", Staged(lambda: partial(_serve, _copy().parent))
    yield "`backup`", Staged(lambda: partial(_run, _copy().parent, "backup", _new_folder() / "backup"))
    yield "`restore`", Staged(lambda: partial(_run, _new_folder(), "restore", _playable_copy()))


def _new_folder() -> Path:
    return Path(mkdtemp(dir=settings.DATA))


def _copy() -> Path:
    backups.back_up(file := _new_folder() / _DATABASE)
    return file


def _playable_copy() -> Path:
    """Returns a copy in which the battles that only fill lists are over, since a restore reads each live one."""
    with closing(sqlite3.connect(file := _copy())) as copy, copy:
        copy.execute("UPDATE battles_battle SET awaiting = '' WHERE position = ''")
    return file


def _serve(data: Path) -> None:
    with Server(MISFIRE_DATA=data):
        pass


def _run(data: Path, *arguments: str | Path) -> None:
    command = [sys.executable, "manage.py", *arguments]
    subprocess.run(
        command, env=os.environ | {"MISFIRE_DATA": str(data)}, stdout=subprocess.DEVNULL, check=True
    )
