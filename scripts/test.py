#!/usr/bin/env python3
"""Install what the tests need and run them: python3 scripts/test.py [pytest's arguments]"""

import os
import platform
import sys

from environment import PYTHON, ROOT, hand_over, install, run
from programs import chromium, program

# The tests start these for themselves. Each program is given with Debian's package.
SERVERS = {"initdb": "postgresql", "redis-server": "redis-server", "nginx": "nginx", "openssl": "openssl"}
# A file's tests stay together, as they may share servers. The slow browser files must not be left to the end.
ON_EVERY_CORE = ("--numprocesses=auto", "--maxprocesses=8", "--dist=loadfile", "--no-loadscope-reorder")


def install_browser() -> None:
    """The tests use the Chromium on PATH, or else Playwright's own."""
    if chromium():
        return
    if _is_root_on_debian():
        _install_from_debian("chromium-headless-shell")
    else:
        run(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium")


def install_servers() -> None:
    if not (missing := [package for name, package in SERVERS.items() if not program(name)]):
        return
    if _is_root_on_debian():
        _install_from_debian(*missing)
    else:
        print(f"Tests in tests/faults will fail until you install: {', '.join(missing)}.", file=sys.stderr)


def _install_from_debian(*packages: str) -> None:
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-qq", "--no-install-recommends", *packages)


def _is_root_on_debian() -> bool:
    """As in a container, which lacks the libraries that Playwright's build needs."""
    return (
        sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    )


if __name__ == "__main__":
    os.chdir(ROOT)
    install("requirements-dev.txt")
    install_browser()
    install_servers()
    # Where PYTHONDONTWRITEBYTECODE is set, each server that a test starts would compile it all again.
    run(PYTHON, "-m", "compileall", "-q", "config", "games", "rules")
    hand_over("-m", "pytest", *ON_EVERY_CORE, *sys.argv[1:])
