"""The stored databases, one for each version. `python -m tests.upgrades` makes this version's."""

from pathlib import Path

FOLDER = Path(__file__).parent / "databases"
SUFFIX = ".sqlite3.xz"
PASSWORD = "an old password"  # every player's
