import json
import subprocess

import pytest
from django.core.management import CommandError, call_command

from games.campaigns import selfplay
from rules.campaigns.war import Kind
from tests.server import MANAGE


def test_the_command_plays_a_campaign_to_its_winner_and_stores_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("MISFIRE_DATA", str(tmp_path))
    command = [*MANAGE, "selfplay", "--campaign", "--target", "4", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert report["faults"] == []
    assert report["finished"] == report["battles"] >= 2
    assert report["winner"]
    assert {"CAM-6", "CAM-10", "CAM-12"} <= set(report["rules_seen"])
    assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.django_db
def test_a_fault_is_reported(monkeypatch):
    monkeypatch.setattr(selfplay, "breaches_of", lambda war: ["the books are cooked"])
    report, war = selfplay.play_campaign(Kind.LINKED, 3, 1000, 4)
    assert (report.faults, war.over) == (["campaign 3: the books are cooked"], False)


@pytest.mark.parametrize("arguments", [("--points", "10"), ("--target", "3")])
def test_bad_arguments_end_it_with_status_2(arguments):
    with pytest.raises(CommandError, match="must be from") as error:
        call_command("selfplay", "--campaign", *arguments)
    assert error.value.returncode == 2
