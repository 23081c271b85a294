import html
import re
import subprocess
import sys

import pytest
from msgspec import json

from games.battles import services
from games.battles.models import Battle, Visibility
from rules.dice import Die, fingerprint
from rules.events import Event
from rules.luck import Luck, faces_of, luck_of
from rules.names import Side
from tests.fair_play.field import NORTH, SOUTHS_TURN, VOLLEY, give
from tests.site.playing import SEED


def test_luck_is_what_was_made_against_what_was_needed():
    events = [
        Event("SHO-7", "", Side.SOUTH, dice=(6, 5, 5, 1, 2, 6), need=5),
        Event("PSY-4", "", Side.SOUTH, dice=(6, 2), limit=7),
        Event("MAG-9", "", Side.SOUTH, dice=(1, 1)),
        Event("DIE-1", "", Side.SOUTH, dice=(2,), die=Die.ARTILLERY),
        Event("SHO-12", "", Side.NORTH, dice=(1,), need=4),
    ]
    luck = luck_of(events, Side.SOUTH)
    assert {kind: (each.tries, each.made, each.expected) for kind, each in luck.items()} == {
        "To hit": (6, 4, pytest.approx(2)),
        "Leadership tests": (1, 0, pytest.approx(21 / 36)),
    }
    assert faces_of(events, Side.SOUTH) == {1: 3, 2: 2, 3: 0, 4: 0, 5: 2, 6: 3}


@pytest.mark.parametrize(("made", "verdict"), [(54, "about average"), (56, "lucky"), (39, "very unlucky")])
def test_the_verdict_goes_by_standard_deviations(made, verdict):
    assert Luck(100, made, 50, 25).verdict == verdict


@pytest.fixture
def finished(battle):
    """With a volley that was rewound, and another."""
    give(battle, *SOUTHS_TURN)
    services.rewind(battle.key, Side.SOUTH, 3, Event("", "Rewound."))
    give(battle, VOLLEY)
    return services.concede(battle.key, NORTH, Side.NORTH)


def test_until_the_end_there_is_luck_but_no_seed(battle, client):
    give(battle, *SOUTHS_TURN)
    page = client.get(f"/battles/{battle.key}/dice/").text
    assert "To hit" in page
    assert fingerprint(SEED) in page
    assert SEED.hex() not in page
    assert client.get(f"/battles/{battle.key}/dice/throws.csv").status_code == 404


def test_every_throw_is_checked(finished, client):
    assert finished.dice_thrown > 20
    assert (
        f"All {finished.dice_thrown} throws were worked out"
        in client.get(f"/battles/{finished.key}/dice/").text
    )


def test_a_throw_that_was_changed_or_left_out_is_found(finished, client):
    entry = finished.log.get(version=6)
    *others, (faces, face) = json.decode(entry.throws)
    for throws, complaint in (
        ([*others, (faces, face % 6 + 1)], f"The first is number {finished.dice_thrown - 1}."),
        (others, f"but has {finished.dice_thrown - 1} on record"),
    ):
        entry.throws = json.encode(throws).decode()
        entry.save()
        page = client.get(f"/battles/{finished.key}/dice/").text
        assert complaint in page
        assert "every one agrees" not in page


def test_the_recipe_on_the_page_works(finished, client, tmp_path):
    page = client.get(f"/battles/{finished.key}/dice/").text
    recipe = html.unescape(re.search(r"<pre[^>]*>(.*?)</pre>", page, re.S)[1])
    (tmp_path / "throws.csv").write_bytes(client.get(f"/battles/{finished.key}/dice/throws.csv").content)
    said = subprocess.check_output([sys.executable, "-I", "-c", recipe], cwd=tmp_path, text=True)
    assert said == f"Fingerprint: {fingerprint(SEED)}\n{finished.dice_thrown} throws agree with the seed.\n"


def test_a_private_battles_dice_are_private(finished, client):
    Battle.objects.update(visibility=Visibility.PRIVATE)
    assert {client.get(f"/battles/{finished.key}/dice/{end}").status_code for end in ("", "throws.csv")} == {
        404
    }
