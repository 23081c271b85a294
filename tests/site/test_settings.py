import os
import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.environment import origin_of, secret_key_in
from tests.server import MANAGE, PATIENCE


def manage(*arguments, **environment):
    return subprocess.run(
        [*MANAGE, *arguments], env=os.environ | environment, capture_output=True, text=True, timeout=PATIENCE
    )


def test_the_secret_key_is_made_once_for_each_site_and_kept_private(tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    assert secret_key_in(here) == secret_key_in(here) != secret_key_in(there)
    assert len(secret_key_in(here)) >= 50
    assert [path.stat().st_mode & 0o777 for path in (here, *here.iterdir())] == [0o700, 0o600]


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("https://Misfire.Example:443/", "https://misfire.example"),
        ("http://misfire.example:8000", "http://misfire.example:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_a_public_url_is_written_as_browsers_write_it(given, origin):
    assert origin_of(given) == origin


@pytest.mark.parametrize(
    "given", ["misfire.example", "ftp://a.example", "http://a.example/misfire", "http://a:port", "http://*"]
)
def test_a_public_url_that_could_not_work_is_refused(given):
    with pytest.raises(ImproperlyConfigured, match="a scheme and a host"):
        origin_of(given)


@pytest.mark.parametrize(
    "setting",
    [
        {"MISFIRE_PUBLIC_URL": "misfire.example"},
        {"MISFIRE_DATA": __file__},
        {"DATABASE_URL": "what"},
        {"REDIS_URL": "what"},
    ],
)
def test_a_bad_setting_is_one_line_that_names_it(setting):
    result = manage("check", **setting)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert next(iter(setting)) in line


def test_selfplay_needs_no_database(tmp_path):
    result = manage("selfplay", "--battles", "1", MISFIRE_DATA=str(tmp_path))
    assert result.returncode == 0, result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]
