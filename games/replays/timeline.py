"""Finds where each turn and phase of a replay begins. Rewinds are shown too, so a phase may come twice."""

from itertools import groupby
from typing import NamedTuple

from games.battles.history import Checkpoint, phase_starts, standing_versions
from games.battles.models import Battle
from games.replays.graph import Graph, Score
from games.replays.moments import key_moments
from rules.names import Phase, Side


class TimelineTurn(NamedTuple):
    title: str
    phases: list[Checkpoint]


def timeline(battle: Battle) -> dict[str, object]:
    """Returns the context of a replay's controls.

    The key moments are slow to find, so they are a function, which only `timeline_update.html` calls.
    """
    turns, undone = chapters(battle), taken_back(battle)
    graph = Graph(battle.version)
    scores = standing_scores(battle, set(undone))
    # In a live battle they are looked for again only when the phase or the score changes, or an order is taken back.
    settled = max(turns[-1].phases[-1].version, scores[-1].version, max(undone, default=0) + 1)
    return {
        "battle": battle,
        "chapters": turns,
        "taken_back": undone,
        "graph": graph.drawn(
            [turn.phases[0] for turn in turns], scores if battle.rules.counts_points else [], undone
        ),
        "moments": lambda: graph.markers(key_moments(battle, settled)),
    }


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


def standing_scores(battle: Battle, undone: set[int]) -> list[Score]:
    """Returns the first score and each change in it, leaving out the orders that were taken back."""
    rows = battle.log.filter(version__lte=battle.version).order_by("version")
    columns = rows.values_list("version", "restores", "south_points", "north_points")
    standing = (
        Score(v, south, north) for v, restores, south, north in columns if not restores and v not in undone
    )
    return [next(same) for _, same in groupby(standing, key=lambda score: (score.south, score.north))]


def _title(battle: Battle, checkpoint: Checkpoint) -> str:
    if checkpoint.phase is Phase.OVER:
        return "The end"
    if not checkpoint.turn:
        return "Before the battle"
    return f"Turn {checkpoint.turn}: {battle.army_name(checkpoint.active)}"
