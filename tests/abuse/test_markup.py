"""What players write stays text. test_sockets.py shows the same of each frame."""

from urllib.parse import parse_qsl, urlencode

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from games.accounts.models import Player
from games.battles.models import Battle
from games.reminders import mail
from tests.abuse.markup import words_in, words_of
from tests.abuse.routes import ARMY, BATTLE, CAMPAIGN, CHALLENGE, FINISHED, ROUTES
from tests.abuse.visiting import filled, undone_afterwards, visit
from tests.abuse.world import MARK, cookie_of


@pytest.mark.parametrize("html", [MARK, f'<a title="{MARK[4:]}">', f"<a title='{MARK[9:]}'>", "&amp;lt;zq"])
def test_the_check_notices_markup_and_double_escaping(html):
    with pytest.raises(AssertionError):
        words_in(html)


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.path)
def test_the_marker_stays_text_whether_stored_sent_or_asked_for(world, route):
    if route.ready:
        route.ready(world)
    address, sent = filled(route, world)
    path, _, query = address.partition("?")
    if route.get != "405":
        words_of(visit(world, "opponent", "get", address))
        words_of(visit(world, "owner", "get", address))
    if query:
        words_of(
            visit(world, "owner", "get", f"{path}?{urlencode({name: MARK for name, _ in parse_qsl(query)})}")
        )
    for form in (sent, dict.fromkeys(sent, MARK)) if route.post != "405" else ():
        with undone_afterwards():
            words_of(world.client_of(route.poster).post(address, form, follow=True))


@pytest.mark.parametrize(
    "path",
    [
        *(
            "/lobby/",
            "/watch/",
            "/armies/",
            "/campaigns/",
            CAMPAIGN,
            CHALLENGE,
            BATTLE,
            BATTLE + "chat/players/",
        ),
        *(ARMY + part for part in ("", "print/", "edit/")),
        *(
            FINISHED + part
            for part in ("replay/", "dice/", "report/", "report/download/", "report/for-forums/")
        ),
    ],
)
def test_the_marker_is_there_to_be_read(world, path):
    assert MARK in words_of(visit(world, "owner", "get", path.format(w=world)))


def test_the_marker_is_written_on_a_map(world):
    assert "<zq>" in words_of(visit(world, "stranger", "get", FINISHED.format(w=world) + "report/maps/0.svg"))


def test_the_marker_stays_text_in_the_admin(world):
    keeper = Client()
    keeper.cookies.load(cookie_of(Player.objects.create_superuser("keeper")))
    for path in (
        "accounts/player/",
        "rosters/army/",
        "battles/battle/",
        f"battles/battle/{world.battle.pk}/change/",
    ):
        assert MARK in words_of(keeper.get(f"/admin/{path}"))


def test_mail_is_plain_text_and_no_name_adds_a_header(world, mailoutbox):
    name = f"{MARK}\nBcc: all@example.com"
    Battle.objects.update(south_army=name, north_army=name)
    world.owner_is_late()
    EmailAddress.objects.update(verified=True)
    mail.send_reminders()
    visit(world, "stranger", "post", "/accounts/password/reset/", {"email": world.address.email})
    visit(world, "opponent", "post", "/accounts/email/", {"action_add": "", "email": "new@example.com"})
    assert len(mailoutbox) == 3
    assert MARK in mailoutbox[0].body
    for letter in mailoutbox:
        assert (letter.message().get_content_type(), letter.message()["Bcc"]) == ("text/plain", None)
        assert "&lt;zq" not in letter.subject + letter.body
