"""The `misfire` command, which is also `manage.py`."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from config import __version__, storage
from config.environment import folder_trouble


def main() -> None:
    if "--version" in sys.argv or sys.argv[1:] == ["version"]:
        print(__version__)
        return
    gc.set_threshold(20_000)  # positions and catalogues are many small objects, with no cycles to find
    atexit.register(gc.freeze)  # or Python would search all of them for cycles as it exits
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # names may hold letters that the locale's encoding lacks
    # Not `setdefault`: a shell that is set up for some other Django project must not redirect this one.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        _ = settings.INSTALLED_APPS  # loads them, so that a bad setting is one line and not a traceback
    except ImproperlyConfigured as error:
        _fail(str(error))
    try:
        execute_from_command_line()
    except DatabaseError as error:
        if isinstance(error, OperationalError) or storage.is_damage(error):
            _fail(storage.explain(error))
        raise
    except OSError as error:
        if error.filename and Path(error.filename).parent == settings.DATA:
            _fail(folder_trouble(settings.DATA, error))
        raise


def _fail(line: str) -> NoReturn:
    print(line, file=sys.stderr)
    sys.exit(2)
