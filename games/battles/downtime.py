"""Keeps players from being charged for time in which the site was down.

Every process writes a heartbeat. Whichever finds a gap in it moves all the clocks on by that much.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Least
from django.dispatch import receiver
from django.utils import timezone

from games.battles import notifications
from games.battles.models import Battle, Heartbeat, LogEntry
from games.battles.signals import site_restored, site_resumed
from games.workers.tasks import periodic

BEAT = timedelta(seconds=10)
LONGEST_GAP = 3 * BEAT  # that a busy site may leave between two beats


@periodic(every=BEAT)
@transaction.atomic
def catch_up() -> None:
    """Writes a heartbeat, and makes up for any gap before it. Call it before judging that anyone is late."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1)
    now = timezone.now()  # after the lock, so that each gap is found once
    gap = now - heartbeat.last_beat
    heartbeat.last_beat = now
    heartbeat.save()
    if gap > LONGEST_GAP:
        _move_clocks(gap, now)
        site_resumed.send(None, downtime=gap)
    elif gap < -LONGEST_GAP:  # the machine's clock was set back, and no wait may begin in the future
        _move_clocks(timedelta(), now)


def _move_clocks(span: timedelta, now: datetime) -> None:
    """Moves no clock past `now`, since an order may have landed between the site's start and this."""

    def later(column: str) -> dict[str, Least]:
        return {column: Least(F(column) + span, Value(now))}

    live = Battle.objects.exclude(awaiting="")
    live.filter(warned__gte=F("waiting_since")).update(**later("warned"))
    live.update(**later("waiting_since"))
    # Undo reads from this entry how much time its player had used.
    latest = LogEntry.objects.filter(battle__in=live, version=F("battle__version"))
    latest.update(**later("waiting_since"))
    for battle in live.exclude(deadline=None, warned=None).only("key", "version"):
        notifications.announce(battle)


@receiver(site_restored)
def restart_clocks(**_: Any) -> None:
    """Starts every wait afresh, because a player may have moved in time after the backup was made."""
    Battle.objects.exclude(awaiting="").update(waiting_since=timezone.now(), warned=None)
