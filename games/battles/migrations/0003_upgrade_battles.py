"""Brings 0.1.0's battles up to date. It has a migration to itself, as PostgreSQL cannot mix it with schema changes."""

import json
import re
from collections import Counter
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone
from msgspec import Raw
from msgspec.json import encode

from rules.utils.patches import diff

_SNAPSHOT = ("ground", "position", "question", "open_step", "units")
_STRIDE = 50  # one entry in so many is whole
_AGREED = re.compile(r"By agreement: (?:No deadline from now on|A deadline of (.+) for each move)\.")
_MINUTES = {"minute": 1, "hour": 60, "day": 1440, "week": 7 * 1440, "month": 30 * 1440}
_KEPT = ("rule", "text", "units", "dice")
_AGREEMENT = '{"order":"agreement"}'


def copy_lines(apps: Any, schema_editor: object) -> None:
    """Copies from the log the lines that each open step of an unfinished battle has shown.

    Format 1 only counted them, and its upgrade needs the lines themselves to tell them from new ones.
    """
    battles = apps.get_model("battles", "Battle").objects
    for battle in battles.exclude(awaiting="").filter(format=1).iterator():
        shown: dict[int, list[object]] = {0: []}  # the step's lines at each version
        earlier_step = None
        for entry in battle.log.order_by("version").only(
            "battle", "version", "restores", "order", "events", "open_step"
        ):
            lines = shown[entry.restores or entry.version - 1]
            # An undo, free dice or a new deadline logs a line that is no part of the step.
            if not (entry.restores or (entry.order == _AGREEMENT and entry.open_step == earlier_step)):
                events = json.loads(entry.events)
                lines = lines + [{name: event[name] for name in _KEPT if name in event} for event in events]
            earlier_step, step = entry.open_step, json.loads(entry.open_step)
            shown[entry.version] = lines[-step["published"] :] if step["published"] else []
            if shown[entry.version]:
                text = json.dumps(step | {"events": shown[entry.version]})
                battle.log.filter(pk=entry.pk).update(open_step=text)
                if entry.version == battle.version:
                    battle.open_step = text
                    battle.save(update_fields=["open_step"])


def fill(apps: Any, schema_editor: object) -> None:
    """Fills in past deadlines, and starts every unfinished battle's clock afresh.

    That release kept no heartbeat, so there is no telling how long the site was down for the upgrade.
    """
    battles = apps.get_model("battles", "Battle").objects
    for battle in battles.exclude(awaiting="").only("deadline", "version", "last_order"):
        first = battles.filter(pk=battle.pk).values_list("challenge__deadline", flat=True).first()
        for version, deadline in _deadlines(battle, first).items():
            battle.log.filter(version__gte=version).update(deadline=deadline)
        _restart_clock(battle)


def _restart_clock(battle: Any) -> None:
    """Restarts it in the log too, from which an undo works out how much time its player had used."""
    battle.waiting_since = timezone.now()
    battle.save(update_fields=["waiting_since"])
    battle.log.filter(version=battle.version).update(waiting_since=battle.waiting_since)
    battle.log.filter(version=battle.version - 1).update(waiting_since=battle.last_order)


def write_patches(apps: Any, schema_editor: object) -> None:
    """Replaces each log entry's snapshot with a patch from the one before, and counts what each side has used."""
    battles = apps.get_model("battles", "Battle").objects
    emptied = dict.fromkeys((*_SNAPSHOT, "events"), "")
    for battle in battles.only("version"):
        before: dict[str, Any] = {}
        used: Counter[str] = Counter()
        for pk in list(battle.log.order_by("version").values_list("pk", flat=True)):
            entry = battle.log.get(pk=pk)
            after = _data_of(entry, before)
            old, new = Raw(encode({} if entry.version % _STRIDE == 1 else before)), Raw(encode(after))
            changes, before = encode(diff(old, new)).decode(), after
            battle.log.filter(pk=pk).update(changes=changes, compressed_events=entry.events, **emptied)
            if entry.side:
                texts = (changes, entry.order, entry.deputed, entry.events, entry.throws)
                used.update({f"{entry.side}_orders": 1, f"{entry.side}_bytes": sum(map(len, texts))})
        battles.filter(pk=battle.pk).update(**used)


def _data_of(entry: Any, before: dict[str, Any]) -> dict[str, Any]:
    """Returns an entry's whole snapshot. Its ground was empty, and a unit null, if they were as before."""
    data = before | {name: json.loads(text) for name in _SNAPSHOT if (text := getattr(entry, name))}
    return data | {"units": {key: unit or before["units"][key] for key, unit in data["units"]}}


def _deadlines(battle: Any, first: timedelta | None) -> dict[int, timedelta | None]:
    """Gives the deadline from each version at which it changed. Only the log's words recorded those."""
    changes = {1: first}
    agreements = battle.log.filter(order=_AGREEMENT).order_by("version")
    for version, events in agreements.values_list("version", "events"):
        if agreed := _AGREED.fullmatch(json.loads(events)[0]["text"]):
            parts = re.findall(rf"(\d+)\s({'|'.join(_MINUTES)})", agreed[1] or "")
            changes[version] = timedelta(minutes=sum(int(n) * _MINUTES[unit] for n, unit in parts)) or None
    return changes | {max(changes): battle.deadline}


class Migration(migrations.Migration):
    dependencies = [("battles", "0002_format_2")]

    operations = [migrations.RunPython(step) for step in (copy_lines, fill, write_patches)]
