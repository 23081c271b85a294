"""Databases made by earlier versions must go on working. docs/deploying.md says when one may be remade."""

import lzma
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from msgspec import json

from benchmarks.sites import Site
from games.battles import history, mapping
from games.battles.models import Battle, Challenge
from games.campaigns.models import Campaign
from games.rosters.models import Army
from rules.names import Side
from tests.site.playing import answer_until
from tests.upgrades.kinds import kinds_of_question
from tests.upgrades.stored import FOLDER, PASSWORD, SUFFIX

DATABASES = sorted(FOLDER.glob(f"*{SUFFIX}"))
NOT_STORED: dict[str, str] = {}  # each kind of question that no stored battle waits on, and why


@pytest.fixture
def unpacked(tmp_path_factory, django_db_blocker):
    @contextmanager
    def unpacked(database):
        folder = tmp_path_factory.mktemp("upgrade")
        (folder / "misfire.sqlite3").write_bytes(lzma.decompress(database.read_bytes()))
        with django_db_blocker.unblock(), Site(folder).opened():
            yield

    return unpacked


@pytest.fixture(params=DATABASES, ids=lambda path: path.name.removesuffix(SUFFIX))
def upgraded(request, unpacked):
    with unpacked(request.param):
        call_command("migrate", verbosity=0)
        yield


def test_a_battle_is_paused_at_every_kind_of_question(unpacked):
    stored = set()
    for database in DATABASES:
        with unpacked(database):
            questions = Battle.objects.exclude(awaiting="").values_list("question", flat=True)
            stored |= {json.decode(question)["kind"] for question in questions}
    asked = kinds_of_question()
    assert {"moves", "reinforce", "veteran-blows"} <= asked
    assert asked - stored == NOT_STORED.keys(), "run `python -m tests.upgrades`, or give a reason"


def test_everything_opens(upgraded):
    clients = {side: Client() for side in Side}
    assert all(client.login(username=side, password=PASSWORD) for side, client in clients.items())
    armies, campaigns = Army.objects.filter(owner__username=Side.SOUTH), Campaign.objects.all()
    finished = Battle.objects.filter(awaiting="")
    assert all((armies, campaigns, finished))

    addresses = [
        *map(reverse, ("battles:lobby", "stands:watch", "rosters:armies", "campaigns:list")),
        *(each.get_absolute_url() for each in (*armies, *campaigns, *finished, *Challenge.objects.all())),
        *(reverse("rosters:edit", args=[army.slug]) for army in armies),
        *(
            reverse(page, args=[battle.key])
            for battle in finished
            for page in ("replays:replay", "reports:report", "audit:dice")
        ),
    ]
    pages = [(clients[Side.SOUTH], address) for address in addresses]
    pages += [(clients[b.awaiting], b.get_absolute_url()) for b in Battle.objects.exclude(awaiting="")]
    assert [address for client, address in pages if client.get(address).status_code != 200] == []

    for battle in Battle.objects.all():
        *_, (_, last) = history.states(battle)
        assert last == mapping.read(battle)


def test_every_paused_battle_is_played_to_its_end(upgraded):
    campaign = Campaign.objects.get()
    results = campaign.results.count()
    for battle in Battle.objects.exclude(awaiting=""):
        assert answer_until(battle, lambda state: not state.question).verdict
    assert campaign.results.count() == results + 1
