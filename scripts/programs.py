"""Where to find the programs that tests and benchmarks start."""

from __future__ import annotations  # imported before Python's version is checked

import shutil
from pathlib import Path


def program(name: str) -> str | None:
    """Where Debian keeps its newest PostgreSQL, or else on PATH."""
    debians = sorted(Path("/usr/lib/postgresql").glob(f"[0-9][0-9]/bin/{name}"))
    return str(debians[-1]) if debians else shutil.which(name)


def chromium() -> str | None:
    """The headless shell comes first, as it spends nothing on windows that nobody sees."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")
