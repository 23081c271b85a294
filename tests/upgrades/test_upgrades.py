"""Databases made by earlier versions must go on working. None is ever remade."""

import lzma
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from msgspec import json

from benchmarks.sites import Site
from games.audit.checking import check_dice
from games.battles import history, mapping
from games.battles.models import Battle
from games.battles.states import state_of
from games.campaigns import store
from games.campaigns.models import Campaign
from games.lobby.models import Challenge
from games.rosters.models import Army
from rules.armies.ready_made import ready_made
from rules.engine.formats.checksums import UNKNOWN
from rules.engine.formats.documents import FIRST_FORMAT, FORMAT
from rules.engine.question_kinds import question_kinds
from rules.engine.resuming import checksums
from rules.names import Side
from rules.terms import Measuring
from tests.site.playing import answer, answer_until
from tests.upgrades.reading import read_database
from tests.upgrades.stored import FOLDER, PASSWORD, SUFFIX, kept_with, load

DATABASES = sorted(FOLDER.glob(f"*{SUFFIX}"))
# Each kind of question that no stored battle waits on, and why.
NOT_STORED = dict.fromkeys(
    (
        *("black-gem", "deck", "fists-of-gork", "mushroom", "store-power", "direction"),
        *("lightning-victim", "tankard"),
        *("correction", "vomit", "giant-attack", "giant-throw", "guessing"),
    ),
    "it is newer than the last release",
)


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
        yield request.param


def test_a_battle_is_paused_at_every_kind_of_question(unpacked):
    stored = set()
    for database in DATABASES:
        with unpacked(database):
            questions = Battle.objects.exclude(awaiting="").values_list("question", flat=True)
            stored |= {json.decode(question)["kind"] for question in questions}
    asked = set(question_kinds())
    assert {"moves", "reinforce", "veteran-blows"} <= asked
    assert asked - stored == NOT_STORED.keys(), "give a reason, until the next release stores one"


def test_it_reads_as_its_own_release_read_it(upgraded):
    expected, found = load(kept_with(upgraded, "reading")), read_database()
    for key, battle in expected.pop("battles").items():
        measuring = battle["terms"]["measuring"]  # which 0.1.0 read as a boolean
        battle["terms"]["measuring"] = {True: "free", False: "by-eye"}.get(measuring, measuring)
        assert found["battles"].pop(key) == battle
    for key in ready_made().keys() - expected["armies"].keys():  # the upgrade adds the new ones
        del found["armies"][key]
    assert found == expected | {"battles": {}}


@pytest.mark.parametrize(("stored", "way"), [(True, Measuring.FREE), (False, Measuring.BY_EYE)])
def test_challenges_and_campaigns_of_0_1_0_keep_their_measuring(unpacked, stored, way):
    with unpacked(FOLDER / f"0.1.0{SUFFIX}"):
        with connection.cursor() as cursor:
            cursor.execute("UPDATE battles_challenge SET measuring = %s", [stored])
        call_command("migrate", verbosity=0)
        assert {challenge.terms.measuring for challenge in Challenge.objects.all()} == {way}
        assert store.read(Campaign.objects.get()).charter.measuring is Measuring.FREE


def test_each_open_step_knows_the_lines_that_it_has_shown(upgraded):
    with_lines = 0
    for battle in Battle.objects.exclude(awaiting=""):
        logged = {line for entry in battle.log.all() for line in checksums(entry.all_events())}
        if battle.version == 1:  # taken from a test of the rules, without the orders that led up to it
            logged.add(UNKNOWN)
        for _, state in history.states(battle):
            with_lines += bool(state.open_step.shown)
            assert set(state.open_step.shown) <= logged
        assert mapping.read(battle).open_step.shown == state.open_step.shown
    assert with_lines > 10


def test_the_first_order_repeats_no_line_and_leaves_every_version_readable(upgraded):
    for battle in Battle.objects.exclude(awaiting=""):
        before, version = mapping.read(battle), battle.version
        battle = answer(battle)
        assert battle.format == FORMAT
        assert not set(checksums(battle.log.latest("version").all_events()[:1])) & set(before.open_step.shown)
        assert history.state_at(battle, version) == before
        assert history.state_at(battle, battle.version) == mapping.read(battle) == state_of(battle)


def test_each_side_is_charged_for_the_orders_in_its_log(upgraded):
    for battle in Battle.objects.all():
        for side in Side:
            entries = battle.log.filter(side=side)
            size = sum(len(entry.changes + entry.events) for entry in entries)
            assert battle.used(side, "orders") == len(entries)
            assert size <= battle.used(side, "bytes") <= 2 * size


def test_the_dice_check_says_what_it_cannot_check(upgraded):
    check = check_dice(battle := Battle.objects.filter(awaiting="").earliest("pk"))
    assert (len(check.throws), check.wrong_throws) == (battle.dice_thrown, [])
    page = Client().get(reverse("audit:dice", args=[battle.key])).text
    assert ("are unchecked" in page) == (battle.format == FIRST_FORMAT)


def test_everything_opens(upgraded):
    clients = {side: Client() for side in Side}
    assert all(client.login(username=side, password=PASSWORD) for side, client in clients.items())
    armies, campaigns = Army.objects.filter(owner__username=Side.SOUTH), Campaign.objects.all()
    finished = Battle.objects.filter(awaiting="")
    assert all((armies, campaigns, finished))

    addresses = [
        *map(reverse, ("lobby:lobby", "spectators:watch", "rosters:armies", "campaigns:list")),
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
