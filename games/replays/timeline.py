"""Finds where each turn and phase of a replay begins. Rewinds are shown too, so a phase may come twice."""

from itertools import groupby
from typing import NamedTuple

from games.battles.history import Checkpoint, phase_starts, standing_versions
from games.battles.models import Battle
from rules.names import Phase, Side


class TimelineTurn(NamedTuple):
    title: str
    phases: list[Checkpoint]


def timeline(battle: Battle) -> dict[str, object]:
    """Returns the context of `timeline.html`."""
    return {"battle": battle, "chapters": chapters(battle), "taken_back": taken_back(battle)}


def first_of_the_fighting(battle: Battle) -> int:
    return battle.log.filter(turn__gt=0).order_by("version").values_list("version", flat=True).first() or 1


def chapters(battle: Battle) -> list[TimelineTurn]:
    rows = battle.log.filter(version__lte=battle.version).order_by("version")
    passed = (
        Checkpoint(version, turn, Side(active) if turn else Side.SOUTH, Phase(phase))
        for version, turn, active, phase in rows.values_list("version", "turn", "active", "phase")
    )
    by_title = groupby(phase_starts(passed), key=lambda checkpoint: _title(battle, checkpoint))
    return [TimelineTurn(title, list(phases)) for title, phases in by_title]


def taken_back(battle: Battle) -> list[int]:
    """Returns the versions whose orders were later undone or rewound, and so are no part of the battle as it stands."""
    standing = standing_versions(battle)
    orders = battle.log.filter(version__lte=battle.version, restores=None).order_by("version")
    return [version for version in orders.values_list("version", flat=True) if version not in standing]


def _title(battle: Battle, checkpoint: Checkpoint) -> str:
    if checkpoint.phase is Phase.OVER:
        return "The end"
    if not checkpoint.turn:
        return "Before the battle"
    return f"Turn {checkpoint.turn}: {battle.army_name(checkpoint.active)}"
