"""Mailing those whose move it is. It reads the battles as they stand, so it costs an order nothing."""

import asyncio
import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from typing import NamedTuple

from allauth.account.models import EmailAddress
from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.signing import Signer
from django.db import connection
from django.db.models import Exists, F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from games.agreements.motions import DEED
from games.battles import mapping
from games.battles.background import keeps_running
from games.battles.models import Battle, LogEntry
from games.computer import account as computer
from games.reminders.models import Reminder
from rules.names import Side

QUIET = timedelta(minutes=5)  # so that nobody is mailed while he is at the table
_BETWEEN_ROUNDS = 30  # seconds

signer = Signer(salt="unsubscribe")
logger = logging.getLogger(__name__)


class _Wait(NamedTuple):
    battle_id: int
    wait: int
    address: str


@keeps_running
async def keep_reminding() -> None:
    def send() -> None:
        try:
            send_reminders()
        finally:
            connection.close()

    while settings.SENDS_MAIL:
        await sync_to_async(send, thread_sensitive=False)()  # not a socket's worker: mail can be slow
        await asyncio.sleep(_BETWEEN_ROUNDS)


def send_reminders() -> None:
    for side in Side:
        for wait in _waits(side):
            _remind(side, wait)


def _waits(side: Side) -> list[_Wait]:
    """Those for which no mail has gone, of players who have asked for one and confirmed an address."""
    orders = LogEntry.objects.filter(battle=OuterRef("pk"), side=side.enemy).order_by("-version")
    orders = orders.exclude(order=mapping.as_text({"order": DEED}))
    confirmed = EmailAddress.objects.filter(user=OuterRef(side), verified=True)
    wanted = {f"{side}__is_active": True, f"{side}__subscription__since__lte": F("last_order")}
    battles = (
        Battle.objects.filter(awaiting=side, last_order__lte=timezone.now() - QUIET, **wanted)
        .exclude(south=F("north"))
        .exclude(**{f"{side.enemy}__username": computer.NAME})  # nobody is kept waiting
        .annotate(wait=Coalesce(Subquery(orders.values("version")[:1]), 0))
        .annotate(address=Subquery(confirmed.values("email")[:1]))
        .filter(address__isnull=False)
        .exclude(Exists(Reminder.objects.filter(battle=OuterRef("pk"), side=side, wait=OuterRef("wait"))))
    )
    return [_Wait(*row) for row in battles.values_list("pk", "wait", "address")]


def _remind(side: Side, wait: _Wait) -> None:
    battles = Battle.objects.select_related("south", "north")
    if (battle := battles.filter(pk=wait.battle_id, awaiting=side).first()) is None:
        return
    reminder, ours = Reminder.objects.get_or_create(battle=battle, side=side, wait=wait.wait)
    if not ours:
        return
    try:
        _message(battle, side, wait.address).send()
    except SMTPRecipientsRefused:
        logger.warning("The mail server refuses the address of %s.", battle.player(side))
    except OSError as error:
        logger.warning("A reminder could not be sent, and will be tried again: %s", error)
        reminder.delete()


def _message(battle: Battle, side: Side, address: str) -> EmailMessage:
    player, opponent = battle.player(side), battle.player(side.enemy)
    unsubscribe = settings.PUBLIC_URL + reverse("reminders:unsubscribe", args=[signer.sign(str(player.pk))])
    context = {
        "battle": battle,
        "opponent": opponent,
        "link": settings.PUBLIC_URL + battle.get_absolute_url(),
        "unsubscribe": unsubscribe,
    }
    return EmailMessage(
        f"Your move against {opponent.username}",
        render_to_string("reminders/your_move.txt", context),
        to=[address],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
