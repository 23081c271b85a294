"""Groups a log's events into deeds, such as a volley with its dice or a whole combat. Each deed is one line of the log.

An event's deed depends only on the events before it in the same turn. So a log that is read from the start of any
turn has the same deeds, whether its events come all at once or an order at a time.
"""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from games.battles.scenes import NumberedEvent
from rules.engine.events import Drawing, Event, EventKind
from rules.names import Phase, UnitId

HARM = frozenset({EventKind.TO_HIT, EventKind.TO_WOUND, EventKind.ARMOUR_SAVE, EventKind.CASUALTIES})
OF_A_RESULT = frozenset(
    {EventKind.COMBAT_SCORE, EventKind.COMBAT_RESULT, EventKind.BREAK_TEST, EventKind.BROKEN}
)
_SHOOTING = frozenset({EventKind.SHOT, EventKind.MISFIRE})
_ENDINGS = ("BAT-11", "BAT-12")  # the rules that a battle's last heading cites


class Topic(StrEnum):
    HEADING = "heading"
    MOVES = "moves"
    DECLARATION = "declaration"  # of a charge, with the reaction to it
    CHARGE = "charge"
    SHOT = "shot"
    COMBAT = "combat"
    CARDS = "cards"  # the dealing and keeping of them
    SPELL = "spell"
    TESTS = "tests"  # a run of them, all passed
    RALLY = "rally"
    TAKING_BACK = "taking-back"
    ENDING = "ending"
    OTHER = "other"


_TOPIC_OF_KIND = {
    EventKind.COMBAT: Topic.COMBAT,
    EventKind.MAGIC_PHASE: Topic.CARDS,
    EventKind.SPELL: Topic.SPELL,
    EventKind.SHOT: Topic.SHOT,
    EventKind.MISFIRE: Topic.SHOT,
    EventKind.CHARGE: Topic.CHARGE,
    EventKind.FAILED_CHARGE: Topic.CHARGE,
    EventKind.RALLY_TEST: Topic.RALLY,
    EventKind.FLY_HIGH: Topic.OTHER,
}


class Deed(Struct, frozen=True):
    topic: Topic
    entries: tuple[NumberedEvent, ...]
    standing: tuple[NumberedEvent, ...]  # those that have not been taken back
    opens: Phase | None = None  # the phase whose heading comes before it

    @property
    def number(self) -> int:
        return self.entries[0].number

    @property
    def first(self) -> Event:
        return self.entries[0].event

    @property
    def events(self) -> tuple[Event, ...]:
        """Returns what it tells of. One that was taken back whole still tells it all, and is struck out."""
        return tuple(entry.event for entry in self.standing or self.entries)

    @property
    def units(self) -> tuple[UnitId, ...]:
        return tuple(dict.fromkeys(key for entry in self.entries for key in entry.event.units))

    def has(self, kind: EventKind) -> bool:
        return any(entry.event.kind is kind for entry in self.standing)


class Log(Struct, frozen=True):
    """The deeds of a stretch of a battle, which begins with the battle or with a turn."""

    deeds: tuple[Deed, ...] = ()
    turn: int = 0  # the index of the present turn's first deed
    current: int = 0  # the index of the deed that is under way

    def after(self, entries: Iterable[NumberedEvent]) -> "Log":
        """Returns the log with more events. A deed that they leave alone is the same object."""
        grouping = _Grouping(self)
        for entry in entries:
            grouping.add(entry)
        return Log(tuple(grouping.deeds), grouping.turn, grouping.current)

    def this_turn(self) -> "Log":
        """Returns only the deeds that later events can change."""
        return Log(self.deeds[self.turn :], 0, self.current - self.turn)


class _Grouping:
    def __init__(self, log: Log) -> None:
        self.deeds, self.turn, self.current = list(log.deeds), log.turn, log.current

    def add(self, entry: NumberedEvent) -> None:
        event = entry.event
        if entry.takes_back:
            self._take_back(entry)
        elif (earlier := self._resumed_by(event)) is not None:
            self._extend(earlier, entry)
            if not event.secret_to:  # or a secret would change how the public events are grouped
                self.current = earlier
        elif self.deeds and _continues(self.deeds[self.current], event):
            self._extend(self.current, entry)
        else:
            self._begin(_topic_of(event), entry)

    def _begin(self, topic: Topic, entry: NumberedEvent) -> None:
        event, self.current = entry.event, len(self.deeds)
        if event.kind is EventKind.TURN:
            self.turn = self.current
        phase = None if topic in (Topic.HEADING, Topic.ENDING) else _headed_phase(event)
        headed = next((deed.opens for deed in reversed(self.deeds[self.turn :]) if deed.opens), None)
        self.deeds.append(Deed(topic, (entry,), (entry,), None if phase is headed else phase))

    def _extend(self, index: int, entry: NumberedEvent) -> None:
        deed = self.deeds[index]
        topic = Topic.SHOT if deed.topic is Topic.OTHER and entry.event.kind in _SHOOTING else deed.topic
        self.deeds[index] = Deed(topic, (*deed.entries, entry), (*deed.standing, entry), deed.opens)

    def _resumed_by(self, event: Event) -> int | None:
        """Returns the earlier deed that an event belongs to, though others may have come between."""
        if event.kind in OF_A_RESULT or (event.kind is EventKind.TO_HIT and event.target):
            return self._latest(Topic.COMBAT, event.units)
        if event.kind is EventKind.CHARGE_REACTION:
            return self._latest(Topic.DECLARATION, event.units)
        if event.secret_to and not event.kind and not event.dice:
            return self._latest(Topic.CARDS)
        return None

    def _latest(self, topic: Topic, units: tuple[UnitId, ...] = ()) -> int | None:
        for index in reversed(range(self.turn, len(self.deeds))):
            deed = self.deeds[index]
            if deed.topic is topic and deed.standing and (not units or set(units) & set(deed.first.units)):
                return index
        return None

    def _take_back(self, note: NumberedEvent) -> None:
        kept, latest = note.number - note.takes_back, {}
        for index, deed in enumerate(self.deeds[self.turn :], self.turn):
            standing = deed.standing
            if standing and standing[-1].number >= kept:
                standing = tuple(entry for entry in standing if entry.number < kept)
                if deed.topic not in (Topic.HEADING, Topic.TAKING_BACK):
                    self.deeds[index] = replace(deed, standing=standing)
            if standing:
                latest[standing[-1].number] = index
        self._begin(Topic.TAKING_BACK, note)
        if latest and self.deeds[latest[max(latest)]].topic in (Topic.COMBAT, Topic.SPELL, Topic.SHOT):
            self.current = latest[max(latest)]


def _headed_phase(event: Event) -> Phase | None:
    """Returns the phase that an event goes under. Events of format 1 do not give theirs, but some kinds tell."""
    if event.kind is EventKind.MAGIC_PHASE:
        return Phase.MAGIC
    if event.kind is EventKind.COMBAT and not event.phase:
        return Phase.COMBAT
    return event.phase if event.phase in (Phase.MOVEMENT, Phase.SHOOTING, Phase.COMBAT) else None


def _topic_of(event: Event) -> Topic:
    """Returns the topic of the deed that an event would begin."""
    if event.kind in _TOPIC_OF_KIND:
        return _TOPIC_OF_KIND[event.kind]
    if event.heading:
        return Topic.ENDING if event.rule in _ENDINGS else Topic.HEADING
    if event.test and event.succeeded:
        return Topic.TESTS
    drawings = {mark.drawing for mark in event.marks}
    if Drawing.CHARGE in drawings:
        return Topic.DECLARATION
    is_a_move = drawings and drawings <= {Drawing.PATH, Drawing.LOB} and _is_plain(event)
    return Topic.MOVES if is_a_move else Topic.OTHER


def _is_plain(event: Event) -> bool:
    return len(event.units) == 1 and not (event.kind or event.dice)


def _continues(deed: Deed, event: Event) -> bool:
    """Returns whether an event is part of the deed that is under way."""
    first, last, topic = deed.first, deed.standing[-1].event, _topic_of(event)
    is_later_phase = event.phase and last.phase and event.phase is not last.phase
    if event.heading or not event.rule or topic is Topic.SPELL or is_later_phase:
        return False
    match deed.topic:
        case Topic.HEADING | Topic.TAKING_BACK:
            return False
        case Topic.SPELL | Topic.ENDING:
            return True
        case Topic.COMBAT:
            return not deed.has(EventKind.COMBAT_RESULT)
        case Topic.CARDS:
            return not (event.kind or event.marks or event.chart)
        case Topic.TESTS:
            return topic is Topic.TESTS
        case Topic.RALLY:
            return topic is Topic.RALLY and event.units == first.units
        case Topic.MOVES:
            is_a_move = topic is Topic.MOVES or (_is_plain(event) and not event.marks)
            return event.kind in HARM or (is_a_move and event.side is first.side)
    if event.kind in HARM:
        return True
    if not event.units:
        return bool(last.dice and deed.units)
    who = event.units[0]
    match topic:
        case Topic.SHOT:
            return deed.topic in (Topic.SHOT, Topic.OTHER) and first.units[:1] == (who,)
        case Topic.MOVES:  # such as a flight or a pursuit, which follows its roll
            return last.units[:1] == (who,) and (bool(last.dice) or last.kind is EventKind.RUN_DOWN)
        case Topic.DECLARATION | Topic.CHARGE | Topic.RALLY:
            return False
        case Topic.TESTS if deed.topic is Topic.OTHER and not deed.has(EventKind.CASUALTIES):
            return (last.kind, last.units, last.succeeded) == (event.kind, event.units, False)  # a re-roll
    if deed.topic is Topic.DECLARATION:
        return who in first.units[1:]
    # A gun that is laid by guess names no target, so the first news of its victim may be of any kind.
    is_struck = deed.topic is Topic.SHOT and len(first.units) == 1 and event.side is not first.side
    return who in deed.units or is_struck or any(mark.drawing is Drawing.STRUCK for mark in event.marks)
