"""Misfire installed, in an environment that has its libraries and knows nothing of the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.server import ROOT, Server


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of the checkout as it now is, less what git ignores."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), names.split("\0")):
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "source" / name)
    return tmp_path / "source"


def wheel(source):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run(
        "git", "-c", "user.name=test", "-c", "user.email=", "commit", "--no-gpg-sign", "-m", "All", cwd=source
    )
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_misfire_serves_its_pages_files_and_data(tmp_path, source, package):
    home = tmp_path / "venv"
    venv.create(home)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": home}))
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    run(programs / "python", "-m", "pip", "install", "--no-deps", "--no-build-isolation", package(source))
    data = [
        path.relative_to(source)
        for kind in ("toml", "md", "svg", "css")
        for path in source.glob(f"rules/**/*.{kind}")
    ]
    shutil.rmtree(source)
    assert data
    assert [path for path in data if not (packages / path).is_file()] == []

    with Server(command=[programs / "misfire"], cwd=tmp_path, MISFIRE_DATA=tmp_path / "data") as server:
        opener = build_opener(ProxyHandler({}))

        def fetch(path):
            with opener.open(server.url + path) as response:
                return response.read().decode(errors="replace")  # some files are fonts

        assert "Warpfire" in fetch("/armies/skaven-1000/")
        assert 'id="CREW-3"' in fetch("/rules/")
        files = re.findall(r'<(?:script|link|img)[^>]* (?:src|href)="([^"]+)"', fetch("/"))
        assert len(files) >= 4
        assert all(path.startswith(("/static/", "/army-styles.css")) and fetch(path) for path in files)
