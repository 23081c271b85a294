#!/usr/bin/env python3
"""Install what the tests need and run them: python3 scripts/test.py [pytest's arguments]"""

import os
import platform
import shutil
import sys

from environment import PYTHON, ROOT, hand_over, install, run


def install_browser() -> None:
    """The tests use the Chromium on PATH, or else Playwright's own."""
    if shutil.which("chromium"):
        return
    if _is_root_on_debian():
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "--no-install-recommends", "chromium")
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def _is_root_on_debian() -> bool:
    """As in a container, which lacks the libraries that Playwright's build needs."""
    return (
        sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    )


if __name__ == "__main__":
    os.chdir(ROOT)
    install("requirements-dev.txt")
    install_browser()
    hand_over("-m", "pytest", *sys.argv[1:])
