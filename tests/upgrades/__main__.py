"""Make this version's stored database: .venv/bin/python -m tests.upgrades"""

import lzma
import os
import sys
import tomllib
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from tests.upgrades.stored import FOLDER, SUFFIX

ROOT = Path(__file__).resolve().parents[2]


def main():
    os.chdir(ROOT)
    sys.path.append(str(ROOT / "scripts"))
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("TEST_ON_POSTGRESQL", None)
    django.setup()
    from tests.upgrades import club, pauses  # which need Django

    call_command("migrate", verbosity=0)
    club.found(pauses.paused_at_each_kind().values())
    compact = settings.DATA / "compact"
    connection.cursor().execute("VACUUM INTO %s", [str(compact)])

    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    FOLDER.mkdir(exist_ok=True)
    size = (FOLDER / f"{version}{SUFFIX}").write_bytes(lzma.compress(compact.read_bytes()))
    print(f"Wrote {FOLDER.relative_to(ROOT)}/{version}{SUFFIX}: {size:,} bytes.")


if __name__ == "__main__":
    main()
