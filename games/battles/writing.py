"""Saves a ruling: updates the battle's rows, appends its log entry, and sends the notices and signals."""

from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from games.battles import history, mapping, notifications, service_records, statements, states
from games.battles.models import Battle, LogEntry, Progress
from games.battles.signals import battle_ended, battle_moved
from rules.dice import SeededDice
from rules.engine.formats.documents import FORMAT
from rules.engine.views import visible_events
from rules.names import Side
from rules.referee import Ruling, State

_PROGRESS = [field.name for field in Progress._meta.fields]


class StaleBattle(Exception):
    """The battle has changed since it was read, and nothing has been written."""


def update_battle(battle: Battle, columns: dict[str, object]) -> None:
    """Writes columns, unless none differs. Raises `StaleBattle` if the row has changed since it was read."""
    if all(getattr(battle, name) == value for name, value in columns.items()):
        return
    if not statements.update(Battle, columns, {"id": battle.pk} | battle.stamp):
        raise StaleBattle
    for name, value in columns.items():
        setattr(battle, name, value)


class EncodedRuling(NamedTuple):
    """A ruling, ready to be written."""

    ruling: Ruling
    thrown: int
    columns: dict[str, Any]
    texts: dict[str, Any]  # of its log entry
    rows: mapping.UnitRows


def encode(battle: Battle, before: State | None, ruling: Ruling, dice: SeededDice) -> EncodedRuling:
    """Does the slow part of recording a ruling, for which nothing need be locked."""
    position, was = ruling.state.position, before.position if before and battle.format == FORMAT else None
    columns = mapping.columns(was, ruling.state)
    patched = was.units if was and not history.is_whole(battle.version + 1) else None
    texts = {
        "changes": history.patch_for(battle, patched, columns, position.units),
        "deputed": mapping.as_text(ruling.deputed),
        "events": mapping.as_text(ruling.events),
        "throws": mapping.as_text(dice.throws),
        "draws": mapping.as_text(dice.draws),
    }
    return EncodedRuling(ruling, dice.thrown, columns, texts, mapping.changed_rows(was, position))


def save_ruling(
    battle: Battle,
    encoded: EncodedRuling,
    side: Side | None = None,
    order: object = None,
    *,
    restores: int | None = None,
    waiting_since: datetime | None = None,
) -> None:
    """Writes a ruling, inside the caller's transaction."""
    ruling, state, now = encoded.ruling, encoded.ruling.state, timezone.now()
    counts = {
        Battle.count_column(audience): battle.event_count(audience)
        + len(visible_events(ruling.events, audience))
        for audience in (*Side, None)
    }
    progress = {
        "version": battle.version + 1,
        "dice_thrown": encoded.thrown,
        "last_order": now,
        "waiting_since": waiting_since or now,
        "undo_side": side if ruling.reversible else "",
    }
    columns = encoded.columns | counts | progress
    reformatted = battle.version and columns["format"] != battle.format
    texts = encoded.texts | {"order": mapping.as_text(order) if order else ""}
    size = sum(len(text.encode()) for text in texts.values())
    update_battle(battle, columns | battle.usage_after(side, size))

    if reformatted:  # every row of a battle is in the one format
        battle.units.all().delete()
    encoded.rows.write(battle)

    entry = {name: getattr(battle, name) for name in _PROGRESS} | texts
    entry |= {
        "battle_id": battle.pk,
        "version": battle.version,
        "given": now,
        "side": side or "",
        "restores": restores,
    }
    statements.insert(LogEntry, entry)
    states.remember(battle, state, LogEntry(**entry))
    notifications.announce(battle)
    battle_moved.send(Battle, battle=battle, state=state)
    if battle.over:
        service_records.add_battle(battle, state.position)
        battle_ended.send(Battle, battle=battle, state=state)
