from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.sessions import still_logged_in

pytestmark = pytest.mark.django_db

PASSWORD = "three-warpstone-tokens"


def test_a_name_and_a_password_are_enough_to_sign_up(client, mailoutbox):
    response = client.post("/accounts/signup/", {"username": "gunner", "password1": PASSWORD})
    assert response.url == "/lobby/"
    assert get_user(client).username == "gunner"
    assert not mailoutbox


@pytest.mark.parametrize(
    ("username", "password", "complaint"),
    [
        ("STRANGER", PASSWORD, "already exists"),
        ("<b>gunner</b>", PASSWORD, "valid username"),
        ("gunner", "short", "too short"),
        ("gunner", "password", "too common"),
    ],
)
def test_a_bad_sign_up_says_what_is_wrong(client, stranger, username, password, complaint):
    response = client.post("/accounts/signup/", {"username": username, "password1": password})
    assert complaint in response.text
    assert list(Player.objects.all()) == [stranger]


def test_logging_in_leads_back_to_the_page_that_was_wanted(client):
    Player.objects.create_user("gunner", password=PASSWORD)
    assert 'value="/both-seats/"' in client.get("/accounts/login/?next=/both-seats/").text
    form = {"login": "gunner", "password": PASSWORD, "next": "/both-seats/"}
    assert client.post("/accounts/login/", form).url == "/both-seats/"


def test_five_wrong_passwords_lock_out_even_the_right_one(client):
    Player.objects.create_user("gunner", password=PASSWORD)
    for guess in (*"abcde", PASSWORD):
        response = client.post("/accounts/login/", {"login": "gunner", "password": guess})
    assert "Too many failed login attempts" in response.text
    assert get_user(client).is_anonymous


def test_it_takes_a_post_to_log_out(browser_of, south):
    client = browser_of(south)
    assert "Leaving?" in client.get("/accounts/logout/").text
    assert get_user(client) == south
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


def test_a_password_can_be_changed(browser_of):
    player = Player.objects.create_user("gunner", password="the-old-password")
    form = {"oldpassword": "the-old-password", "password1": PASSWORD, "password2": PASSWORD}
    assert "successfully changed" in browser_of(player).post("/accounts/password/", form, follow=True).text
    player.refresh_from_db()
    assert player.check_password(PASSWORD)


@pytest.mark.parametrize(
    "change",
    [
        lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
        lambda: Session.objects.all().delete(),
        lambda: Player.objects.update(password="another"),
        lambda: Player.objects.update(is_active=False),
    ],
    ids=["expiry", "logout", "new password", "ban"],
)
def test_a_sockets_login_lasts_until(change, south, browser_of):
    key = browser_of(south).session.session_key
    assert still_logged_in(south, key)
    change()
    assert not still_logged_in(south, key)
