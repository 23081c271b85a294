"""Picks a battle's key moments. They come from public positions and events, so every viewer has the same."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from games.battles import history
from games.battles.models import Battle
from rules.analysis.story.deeds import Act, Deed, LogStep
from rules.analysis.story.reading import DeedFinder
from rules.engine.views import see
from rules.names import Side, UnitId
from rules.utils.caching import MB, cached

MOST = 12
_TOLD = 2  # deeds of one moment

# Each follows the name of the unit. Its first word is a verb, which is made to agree.
_GAINS = {
    Act.CHARGE: "charge {whom}",
    Act.FLANK_CHARGE: "charge {whom} in the {detail}",
    Act.CAPTURE: "capture {detail}",
    Act.UNMASK: "spring from hiding",
    Act.ARRIVE: "arrive",
    Act.GET_AWAY: "get away",
    Act.RALLY: "rally",
}
_LOSSES = {
    Act.MISFIRE: "misfire",
    Act.BREAK: "break",
    Act.PANIC: "panic",
    Act.DREAD: "flee in fear",
    Act.FLEE_THE_FIELD: "flee the field",
    Act.SCATTER: "perish in flight",
    Act.RUN_DOWN: "fall in flight to {whom}",
    Act.WIPED_OUT: "fall to the last",
    Act.WRECK: "lie wrecked",
    Act.FALL: "fall",
    Act.GENERAL_FALLS: "fall and the army has no general",
}
_PHRASES = _GAINS | _LOSSES


class Moment(NamedTuple):
    version: int
    side: Side  # that it favours
    text: str
    units: tuple[UnitId, ...]
    weight: float


@cached(4 * MB, key=lambda battle, last: (battle.key, battle.revision, last))
def key_moments(battle: Battle, last: int) -> list[Moment]:
    """Returns the weightiest orders up to version `last`, oldest first. Nothing may have been taken back since."""
    found = (_moment(before, step) for before, step in pairwise(_steps(battle, last)))
    return sorted(nlargest(MOST, filter(None, found), key=lambda moment: moment.weight))


def _steps(battle: Battle, last: int) -> Iterator[LogStep]:
    standing = history.standing_versions(battle)
    for entry, state in history.states(battle):
        if entry.version > last:
            return
        if entry.version in standing:
            yield LogStep(entry.version, see(state.position, None, None).position, entry.events_for(None))


def _moment(before: LogStep, step: LogStep) -> Moment | None:
    deeds = [deed for _, deed in DeedFinder(before.position, step).deeds() if deed.act in _PHRASES]
    if not deeds:
        return None
    told = nlargest(_TOLD, deeds, key=lambda deed: deed.weight)
    side = told[0].who[0].owner
    return Moment(
        step.version,
        side if told[0].act in _GAINS else side.enemy,
        " ".join(dict.fromkeys(_sentence(deed) for deed in deeds if deed in told)),
        tuple(dict.fromkeys(unit.id for deed in told for unit in (*deed.who, *deed.whom))),
        sum(deed.weight for deed in deeds),
    )


def _sentence(deed: Deed) -> str:
    whom = " and ".join(unit.name for unit in deed.whom)
    verb, *rest = _PHRASES[deed.act].format(whom=whom, detail=deed.detail).split()
    return " ".join((deed.who[0].does(verb), *rest)) + "."
