"""Two connections, or two processes, find the same reminder due at the same moment."""

import os
import socketserver
import subprocess
from threading import Barrier, Thread

import pytest
from allauth.account.models import EmailAddress
from django.db import connection, transaction

from config.storage import bring_up_to_date
from games.battles.models import Battle
from games.reminders import mail
from games.reminders.models import Reminder, Subscription
from rules.names import Side
from tests.faults.racing import at_once, new_player
from tests.faults.waiting import eventually
from tests.server import MANAGE, PATIENCE
from tests.site.playing import start

LONG_AGO = "2000-01-01T00:00Z"
ONE_ROUND = "from games.reminders.mail import send_reminders; send_reminders()"


class Postman(socketserver.StreamRequestHandler):
    """Enough of SMTP to take a mail, and note who it is for."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb, _, rest = line.decode().strip().partition(" ")
            if verb.upper() == "RCPT":
                self.server.recipients.append(rest)
            if verb.upper() == "DATA":
                self.wfile.write(b"354 go on\r\n")
                while self.rfile.readline() not in (b".\r\n", b""):
                    pass
            self.wfile.write(b"221 bye\r\n" if verb.upper() == "QUIT" else b"250 ok\r\n")


@pytest.fixture
def post_office():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Postman) as office:
        office.recipients = []
        Thread(target=office.serve_forever).start()
        yield office
        office.shutdown()


@pytest.fixture
def site(new_site):
    """With no server of its own, and its database open."""
    site = new_site(shared=False)
    with site.opened():
        bring_up_to_date()
        yield site


def keep_someone_waiting():
    battle = start(new_player(), new_player())
    player = battle.player(Side(battle.awaiting))
    EmailAddress.objects.create(user=player, email="player@example.com", verified=True)
    Subscription.objects.create(player=player, since=LONG_AGO)
    Battle.objects.filter(pk=battle.pk).update(last_order=LONG_AGO)


def test_of_two_connections_that_find_one_reminder_due_one_sends_it(site, monkeypatch, mailoutbox):
    keep_someone_waiting()
    both_have_looked, remind = Barrier(2, timeout=PATIENCE), mail.remind
    monkeypatch.setattr(mail, "remind", lambda wait: (both_have_looked.wait(), remind(wait)))
    at_once(site, mail.send_reminders, mail.send_reminders)
    assert [message.to for message in mailoutbox] == [["player@example.com"]]


def race(site, post_office):
    """A lock lets both processes read, and holds them where they first write."""
    mailing = {
        "EMAIL_URL": f"smtp://127.0.0.1:{post_office.server_address[1]}",
        "MISFIRE_PUBLIC_URL": "http://localhost",
    }
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("LOCK TABLE reminders_reminder IN SHARE MODE")
        command = [*MANAGE, "shell", "--no-imports", "--command", ONE_ROUND]
        racers = [subprocess.Popen(command, env=os.environ | site.environment | mailing) for _ in range(2)]
        eventually(lambda: len(cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall()) == 2)
    assert [racer.wait(PATIENCE) for racer in racers] == [0, 0]


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_two_processes_send_one_mail_whether_its_claim_is_new_or_has_lapsed(site, post_office):
    keep_someone_waiting()
    race(site, post_office)
    assert post_office.recipients == ["TO:<player@example.com>"]

    Reminder.objects.update(sent=False, claimed=LONG_AGO)  # as if its process had died before sending
    race(site, post_office)
    assert post_office.recipients == ["TO:<player@example.com>"] * 2
    assert Reminder.objects.get().sent
