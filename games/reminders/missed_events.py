"""Sums up what has happened in a battle since a player's last order."""

from games.battles.models import Battle
from games.battles.scenes import NumberedEvent, scene_for, turns_for
from games.table.deed_wording import Weight, gist_of
from games.table.deeds import Log, Topic
from games.table.panels import Context
from rules.engine.events import EventKind
from rules.names import Side

MOST_LINES = 5


def summary_for(battle: Battle, side: Side) -> Context | None:
    """Returns the deeds that matter most, in the order in which they happened. One deed alone needs no summary."""
    log, count = _two_turns(battle, side), Battle.count_column(side)
    own = battle.log.filter(side=side).order_by("-version").values_list("version", flat=True).first() or 1
    heard = dict(battle.log.filter(version__in=(own - 1, own)).values_list("version", count))
    first = heard[own] + 1
    turns = [line.number for line in log if line.event.kind is EventKind.TURN][-2:]
    # His answers during the enemy's turn, such as to hold or to keep a card, do not shorten the account of it.
    is_turn_new = battle.active == side and len(turns) == 2 and heard.get(own - 1, 0) < turns[1]
    if is_turn_new:
        first = turns[0]
    units = scene_for(battle, (side,)).view.position.units
    deeds = [
        (deed, gist)
        for deed in Log().after(log).deeds
        if deed.standing and deed.standing[-1].number >= first and deed.topic is not Topic.TAKING_BACK
        if (gist := gist_of(deed.topic, deed.events, units)).weight
    ]
    if len(deeds) < 2:
        return None
    telling = [(deed, gist) for deed, gist in deeds if gist.weight > Weight.ORDINARY] or deeds
    kept = sorted(telling, key=lambda told: (told[0].topic is Topic.COMBAT, told[1].weight))[-MOST_LINES:]
    since = (
        battle.log.filter(**{f"{count}__gte": first}).order_by("version").values_list("version", flat=True)[0]
    )
    return {
        "battle": battle,
        "since": max(since - 1, 1),
        "title": "Their turn" if is_turn_new else "Since you moved",
        "lines": sorted(kept, key=lambda told: told[0].number),
        "more": len(telling) - len(kept),
    }


def _two_turns(battle: Battle, side: Side) -> list[NumberedEvent]:
    """Returns a side's log, from the start of the turn before the present one or earlier."""
    log = turns_for(battle, side)
    if log and sum(line.event.kind is EventKind.TURN for line in log) < 2:
        return turns_for(battle, side, log[0].number) + log
    return log
