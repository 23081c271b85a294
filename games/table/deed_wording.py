"""Words a deed as one line, such as "Crossbowmen shoot Clanrats: 3 slain", and judges how much it matters."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.table.deed_outcomes import flights, losses, losses_by_unit, scores
from games.table.deeds import HARM, Topic
from games.table.drawing.svg import joined
from games.table.names import name_of, named
from rules.engine.events import Event, EventKind
from rules.model.units import Unit
from rules.names import Side, UnitId

Units = Mapping[UnitId, Unit]

_MOST_NAMES = 3
_ROW_GIST = re.compile(r"[^.:]{1,25}(?=:)|.*?(?=\. |\.?$)")  # its title, or else its first sentence
_TELLING = (EventKind.RUN_DOWN, EventKind.CAPTURE, EventKind.SPECIAL)


class Weight(IntEnum):
    MINOR = 0  # bookkeeping, which is never given as the latest news
    ORDINARY = 1
    NOTABLE = 2  # harm, spells and fleeing on
    MAJOR = 3  # charges, combats and taking flight


class Gist(NamedTuple):
    words: SafeString
    weight: Weight = Weight.ORDINARY


def gist_of(topic: Topic, events: Sequence[Event], units: Units) -> Gist:
    """Returns a deed's line. A deed about a unit that is no longer in the battle keeps its events' own words."""
    is_known = all(key in units for event in events for key in event.units)
    if not is_known:
        return Gist(_own_words(events[0], units))
    return _WORDINGS.get(topic, _anything)(events, units)


def _heading(events: Sequence[Event], units: Units) -> Gist:
    return Gist(_own_words(events[0], units), Weight.MINOR)


def _cards(events: Sequence[Event], units: Units) -> Gist:
    return _heading([event for event in events[1:] if not event.units] or events, units)


def _ending(events: Sequence[Event], units: Units) -> Gist:
    verdict = next(event for event in reversed(events) if event.rule == events[0].rule)
    return Gist(_own_words(verdict, units), Weight.MAJOR)


def _tests(events: Sequence[Event], units: Units) -> Gist:
    tested = [units[key] for key in _distinct(key for event in events for key in event.units[:1])]
    names = {event.test for event in events}
    test = names.pop() if len(names) == 1 else "test"
    what = f" their {test.replace('test', 'tests', 1)}" if len(events) > 1 else f" the {test}"
    return Gist(joined([_doing(tested, "pass"), what]), Weight.MINOR)


def _rally(events: Sequence[Event], units: Units) -> Gist:
    unit = units[events[0].units[0]]
    if events[-1].succeeded:
        return Gist(_doing([unit], "rally"), Weight.NOTABLE)
    return Gist(joined([_doing([unit], "fail"), " to rally"]))


def _moves(events: Sequence[Event], units: Units) -> Gist:
    movers = _distinct(event.units[0] for event in reversed(events) if event.kind not in HARM)
    if len(movers) == 1:
        return _anything(events, units)
    return _with_outcomes(Gist(_doing([units[key] for key in movers], "move")), events, units)


def _declaration(events: Sequence[Event], units: Units) -> Gist:
    if len(events[0].units) < 2:
        return _anything(events, units)
    charger, target = (units[key] for key in events[0].units[:2])
    words = joined([_doing([charger], "declare"), " a charge at ", name_of(target)])
    reactions = [event.subject.split("-and-") for event in events if event.kind is EventKind.CHARGE_REACTION]
    if reactions and target.id not in flights(events):
        words = joined([words, ": ", name_of(target), " ", " and ".join(map(target.verb, reactions[-1]))])
        return Gist(words)
    return _with_outcomes(Gist(words), events, units)


def _charge(events: Sequence[Event], units: Units) -> Gist:
    charger, *targets = (units[key] for key in events[0].units)
    if events[0].kind is EventKind.FAILED_CHARGE:
        gist = Gist(joined([_doing([charger], "fail"), " to charge home"]), Weight.NOTABLE)
    else:
        gist = Gist(joined([_doing([charger], "charge"), " ", _listed(targets)]), Weight.MAJOR)
    return _with_outcomes(gist, events, units, targets)


def _shot(events: Sequence[Event], units: Units) -> Gist:
    shooter = units[events[0].units[0]]
    aimed_at = (key for event in events if event.units[:1] == (shooter.id,) for key in event.units[1:])
    hit = (event.units[0] for event in events if event.kind is EventKind.TO_WOUND)
    targets = [units[key] for key in _distinct((*aimed_at, *hit)) if key != shooter.id]
    if any(event.kind is EventKind.MISFIRE for event in events):
        gist = Gist(_doing([shooter], "misfire"), Weight.MAJOR)
        return _with_outcomes(gist, events, units, besides=_chart_rows(events))
    words = _against([shooter], "shoot", "", targets) if targets else _doing([shooter], "fire")
    return _with_outcomes(Gist(words), events, units, targets, otherwise="no losses")


def _spell(events: Sequence[Event], units: Units) -> Gist:
    cast = events[0]
    words = named(cast.brief, (units[key] for key in (*cast.units, cast.actor) if key in units))
    counters = [e for e in events if e.kind is EventKind.DISPEL and e.subject in ("", cast.subject)]
    if any(counter.succeeded for counter in counters):
        fate = ["dispelled"]
    else:
        fate = ["it fails"] * any(event.kind is EventKind.DRAIN for event in events)
    targets = [units[key] for key in cast.units[1:]]
    gist = Gist(words, Weight.NOTABLE)
    return _with_outcomes(gist, events, units, targets, fate, otherwise="not dispelled" if counters else "")


def _combat(events: Sequence[Event], units: Units) -> Gist:
    result = next((event for event in events if event.kind is EventKind.COMBAT_RESULT), None)
    side = (result and result.side) or next((event.side for event in events if event.side), Side.SOUTH)
    ours, theirs = (
        [units[key] for key in events[0].units if units[key].side is s] for s in (side, side.enemy)
    )
    if not result:
        return _with_outcomes(Gist(_against(ours, "fight", "", theirs), Weight.MAJOR), events, units)
    if not result.side:
        return Gist(_against(ours, "draw", " with", theirs), Weight.MAJOR)
    victory = _against(ours, "beat", "", theirs)
    if result.score is None:
        harm = losses(event for event in events if event.side is side.enemy)
        return Gist(_followed_by(victory, [harm or "none left to fight"]), Weight.MAJOR)
    if scored := scores(events):
        won, lost = scored[side].score, scored[side.enemy].score
        victory = joined([victory, " after a tie," * (won == lost), f" {won} to {lost}"])
    held = {event.units[0]: event.succeeded for event in events if event.kind is EventKind.BREAK_TEST}
    fates = [
        _doing(losers, verb)
        for verb, is_broken in (("break", True), ("hold", False))
        if (losers := [units[key] for key, passed in held.items() if (passed is False) is is_broken])
    ]
    return Gist(_followed_by(victory, fates), Weight.MAJOR)


def _anything(events: Sequence[Event], units: Units) -> Gist:
    """Words a deed by the event that tells most of it."""
    main = _most_telling(events, units)
    rest = [event for event in events if event is not main or event.loss]
    if main.flees:  # its own words say so
        rest = [event for event in rest if event.kind in HARM]
    gist = Gist(_told_by(main, events, units), _weight_of(main, events))
    rows = [row for row in _chart_rows(events) if row not in main.text]
    return _with_outcomes(gist, rest, units, [units[key] for key in main.units[-1:]], rows)


def _told_by(main: Event, events: Sequence[Event], units: Units) -> SafeString:
    if not main.units:
        return _own_words(main, units)
    unit = units[main.units[0]]
    if main.test:
        first_try = next(e for e in events if e.test and (e.kind, e.units) == (main.kind, main.units))
        flight = f" and {unit.verb('flee')}{flights(events)[unit.id]}" if main.flees else ""
        return joined(
            [_doing([unit], "pass" if main.succeeded else "fail"), f" the {first_try.test}{flight}"]
        )
    if main.kind in HARM and main.kind is not EventKind.TO_HIT:
        return named(f"{unit.name_is} hit", [unit])
    if main.flees or main.kind in (EventKind.RUN_DOWN, EventKind.CAPTURE):  # their verbs agree with the name
        return _own_words(replace(main, text=main.text.replace(f"{unit.name}:", unit.name, 1)), units)
    return _own_words(main, units)


def _weight_of(main: Event, events: Sequence[Event]) -> Weight:
    if (main.flees and main.kind) or (main.kind is EventKind.RUN_DOWN and main.succeeded):
        return Weight.MAJOR
    if main.flees or main.kind in _TELLING or main.succeeded is False or any(event.chart for event in events):
        return Weight.NOTABLE
    return Weight.ORDINARY


def _most_telling(events: Sequence[Event], units: Units) -> Event:
    """Returns the last event that names the one who acts, unless one is more telling.

    A chart or a loss ends the search, since what follows is only its result.
    """
    if not (actor := events[0].units[:1]):
        return events[0]
    own = []
    for event in events:
        if (
            event.units[:1] == actor
            and event.kind not in HARM
            and event.text.startswith(units[actor[0]].name)
        ):
            own.append(event)
        if event.chart or event.loss:
            break
    telling = [event for event in own if event.kind in _TELLING or (event.test and event.flees)]
    return (telling or own or events[:1])[-1]


def _with_outcomes(
    gist: Gist,
    events: Sequence[Event],
    units: Units,
    targets: Sequence[Unit] = (),
    besides: Sequence[str] = (),
    otherwise: str = "",
) -> Gist:
    """Adds who fell and who fled. Losses are the target's, if there is only one, unless they name another."""
    lost, fled = losses_by_unit(events), flights(events)
    plain = targets[0].id if len(targets) == 1 else None
    outcomes = [
        *besides,
        *(words if key == plain else _loss_of(units[key], words) for key, words in lost.items()),
        *(joined([_doing([units[key]], "flee"), how_far]) for key, how_far in fled.items()),
    ]
    weight = Weight.MAJOR if fled else Weight.NOTABLE if lost else Weight.MINOR
    return Gist(_followed_by(gist.words, outcomes or [otherwise] * bool(otherwise)), max(gist.weight, weight))


def _loss_of(unit: Unit, words: str) -> SafeString:
    return named(words, [unit]) if words.startswith(unit.name) else joined([name_of(unit), ", ", words])


def _chart_rows(events: Iterable[Event]) -> list[str]:
    """Returns the gist of each row that was rolled on a chart."""
    rows = (event.chart.row(sum(event.dice)) for event in events if event.chart and event.dice)
    return [found[0] for row in rows if (found := _ROW_GIST.match(row.text))]


def _own_words(event: Event, units: Units) -> SafeString:
    return named(event.text.removesuffix("."), (units[key] for key in event.units if key in units))


def _followed_by(words: SafeString, outcomes: Iterable[str]) -> SafeString:
    return joined([words, *(joined(["; " if n else ": ", each]) for n, each in enumerate(outcomes))])


def _against(ours: Sequence[Unit], verb: str, particle: str, theirs: Sequence[Unit]) -> SafeString:
    return joined([_doing(ours, verb), particle, " ", _listed(theirs)])


def _doing(units: Sequence[Unit], verb: str) -> SafeString:
    return joined([_listed(units), " ", units[0].verb(verb) if len(units) == 1 else verb])


def _listed(units: Sequence[Unit]) -> SafeString:
    names: list[str] = [name_of(unit) for unit in units]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} others"]
    links = ["", *[", "] * (len(names) - 2), " and "]
    return joined(joined(pair) for pair in zip(links, names, strict=False))


def _distinct(keys: Iterable[UnitId]) -> list[UnitId]:
    return list(dict.fromkeys(keys))


_WORDINGS: dict[Topic, Callable[[Sequence[Event], Units], Gist]] = {
    Topic.HEADING: _heading,
    Topic.ENDING: _ending,
    Topic.CARDS: _cards,
    Topic.TESTS: _tests,
    Topic.RALLY: _rally,
    Topic.MOVES: _moves,
    Topic.DECLARATION: _declaration,
    Topic.CHARGE: _charge,
    Topic.SHOT: _shot,
    Topic.SPELL: _spell,
    Topic.COMBAT: _combat,
}
