"""Two processes find the same reminder due at the same moment."""

import os
import socketserver
import subprocess
from threading import Thread

import pytest
from allauth.account.models import EmailAddress
from django.db import connection, transaction

from benchmarks.sites import Site
from config.storage import bring_up_to_date
from games.accounts.models import Player
from games.battles.models import Battle
from games.reminders.models import Reminder, Subscription
from rules.names import Side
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


def race(site, post_office):
    """A lock lets both processes read, and holds them where they first write."""
    mail = {
        "EMAIL_URL": f"smtp://127.0.0.1:{post_office.server_address[1]}",
        "MISFIRE_PUBLIC_URL": "http://localhost",
    }
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("LOCK TABLE reminders_reminder IN SHARE MODE")
        command = [*MANAGE, "shell", "--no-imports", "--command", ONE_ROUND]
        racers = [subprocess.Popen(command, env=os.environ | site.environment | mail) for _ in range(2)]
        eventually(lambda: len(cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall()) == 2)
    assert [racer.wait(PATIENCE) for racer in racers] == [0, 0]


def test_one_mail_goes_for_a_new_reminder_and_one_for_a_claim_that_has_lapsed(
    postgresql, post_office, tmp_path
):
    site = Site(tmp_path, postgresql.new_database())
    with site.opened():
        bring_up_to_date()
        battle = start(*(Player.objects.create_user(side) for side in Side))
        player = battle.player(Side(battle.awaiting))
        EmailAddress.objects.create(user=player, email="player@example.com", verified=True)
        Subscription.objects.create(player=player, since=LONG_AGO)
        Battle.objects.update(last_order=LONG_AGO)
        race(site, post_office)
        assert post_office.recipients == ["TO:<player@example.com>"]

        Reminder.objects.update(sent=False, claimed=LONG_AGO)  # as if its process had died before sending
        race(site, post_office)
        assert post_office.recipients == ["TO:<player@example.com>"] * 2
        assert Reminder.objects.get().sent
