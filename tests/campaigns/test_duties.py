"""What a campaign waits for is in the lobby, and in the mail."""

import pytest
from allauth.account.models import EmailAddress

from games.battles.models import Visibility
from games.campaigns import services
from games.reminders import mail
from games.reminders.models import Subscription
from rules.names import Side
from tests.campaigns.stored import Stored, concede
from tests.site.playing import start


@pytest.fixture
def lobby_of(browser_of):
    return lambda player: browser_of(player).get("/lobby/lists/").text


def test_the_lobby_says_what_each_player_must_do_next(south, north, stranger, lobby_of):
    war = Stored(south, north, visibility="private")
    assert "Free to challenge" in lobby_of(south)
    war.stake().muster(1)
    assert ["Your move" in lobby_of(player) for player in (south, north)] == [False, True]
    assert "To muster an army" in lobby_of(north)
    war.report(by=2)
    assert ["Your move" in lobby_of(player) for player in (south, north)] == [True, False]
    assert "To confirm a result" in lobby_of(south)
    assert war.key not in lobby_of(stranger) + lobby_of(None)


def test_one_mail_goes_for_each_thing_that_the_war_waits_for(south, north, settings, mailoutbox):
    settings.PUBLIC_URL = "http://testserver"
    EmailAddress.objects.create(user=north, email="north@example.com", verified=True)
    Subscription.objects.create(player=north, since="2000-01-01T00:00Z")
    war = Stored(south, north)

    def sent_after(minutes):
        war.let_pass(minutes=minutes)
        mail.send_reminders()
        return len(mailoutbox)

    assert sent_after(6) == 0
    services.challenge(war.key, south, 2)
    assert (sent_after(4), sent_after(2), sent_after(60)) == (0, 1, 1)
    services.write(war.key, south, "Well?")
    assert sent_after(6) == 1
    services.answer(war.key, north, war.clash.id, accepts=True)
    assert sent_after(6) == 2
    assert mailoutbox[1].subject == "Your move in The Test War"
    assert "to name a stake" in mailoutbox[1].body
    assert war.url in mailoutbox[1].body


def test_a_private_wars_battles_are_open_to_its_players_alone(south, north, stranger, browser_of, client):
    war = Stored(south, north, stranger, visibility="private").stake()
    battle, fellow = war.begin(), browser_of(stranger)
    assert fellow.get(battle.get_absolute_url()).status_code == 200
    assert fellow.get(f"/battles/{battle.key}/standing-orders/").status_code == 404
    assert client.get(battle.get_absolute_url()).status_code == 404
    assert concede(battle, Side.SOUTH).key in fellow.get(war.url).text
    unrelated = start(south, north, Visibility.PRIVATE)
    assert fellow.get(unrelated.get_absolute_url()).status_code == 404
