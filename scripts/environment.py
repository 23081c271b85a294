"""The project's own virtual environment, made on first use. This needs nothing but Python."""

from __future__ import annotations  # so that a Python that is too old gets as far as being told so

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(requirements: str) -> None:
    """Does nothing if that file, as it now reads, has been installed before."""
    wanted, receipt = (ROOT / requirements).read_text(), VENV / f"installed-{requirements}"
    if PYTHON.exists() and receipt.exists() and receipt.read_text() == wanted:
        return
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Misfire needs Python {}.{} or later.".format(*OLDEST_PYTHON))
    print(f"Installing {requirements} into {VENV} ...", file=sys.stderr)
    if not any(PYTHON.parent.glob("pip*")):
        run(sys.executable, "-m", "venv", VENV)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", ROOT / requirements)
    receipt.write_text(wanted)


def run(*command: str | Path) -> None:
    """A command that fails has said why, so its status is all that is passed on."""
    if status := subprocess.call(command):
        sys.exit(status)


def hand_over(*arguments: str | Path) -> None:
    """Become the environment's Python, so that signals reach it."""
    if os.name == "nt":  # which has no true exec
        run(PYTHON, *arguments)
    else:
        os.execv(PYTHON, (PYTHON, *arguments))


if __name__ == "__main__":
    install(sys.argv[1])
