"""The tasks that look after all of a process's relays: they find what notices missed, and count spectators."""

import asyncio
from contextlib import suppress
from itertools import count

from django.db import DatabaseError

from games.battles import notifications
from games.battles.models import STAMP, Battle
from games.live import spectator_counts
from games.live.relay import RELAYS
from games.workers import pubsub
from games.workers.tasks import keeps_running
from games.workers.threads import in_worker

HEARTBEAT = 20.0  # seconds; a notice may be lost, or come from a program that has no way to send one
HEADCOUNT = 2.0  # seconds between counts of the spectators


@keeps_running
async def find_missed_changes() -> None:
    with pubsub.queue_of(pubsub.MISSED) as alarms:
        while True:
            recovered = False
            with suppress(TimeoutError):
                recovered = (await asyncio.wait_for(alarms.get(), HEARTBEAT))["recovered"]
            with suppress(DatabaseError):  # which the other periodic jobs report
                await _update_stale_relays(everything=recovered)


async def _update_stale_relays(*, everything: bool) -> None:
    relays = dict(RELAYS)
    stored = await in_worker(_stored, list(relays))
    for key, relay in relays.items():
        if everything or not relay.battle or stored.get(key) != relay.battle.stamp:
            await relay.look_again(panels=everything)


def _stored(keys: list[str]) -> dict[str, dict[str, object]]:
    rows = Battle.objects.filter(key__in=keys).values_list("key", *STAMP)
    return {key: dict(zip(STAMP, stamp, strict=True)) for key, *stamp in rows}


@keeps_running
async def count_spectators() -> None:
    reported: dict[str, int] = {}
    for tick in count(1):
        await asyncio.sleep(HEADCOUNT)
        present = {key: relay.spectators for key, relay in RELAYS.items() if relay.spectators}
        is_due = tick % (HEARTBEAT // HEADCOUNT or 1) == 0  # a count lapses unless it is renewed
        for key in reported | present:
            has_changed = present.get(key) != reported.get(key)
            if has_changed or is_due:
                await in_worker(spectator_counts.report, key, present.get(key, 0))
            if has_changed:
                await in_worker(notifications.refresh, key, "viewers")
        reported = present
