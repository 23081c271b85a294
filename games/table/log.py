"""Works out how each die in the log looks: its face, and whether it succeeded."""

from collections.abc import Sequence

from msgspec import Struct

from games.battles.scenes import NumberedEvent
from rules.dice import MISFIRE, Die, is_hit
from rules.engine.events import Event, EventKind

_OF_A_RESULT = (EventKind.COMBAT_SCORE, EventKind.COMBAT_RESULT, EventKind.BREAK_TEST, EventKind.BROKEN)


class DieFace(Struct, frozen=True):
    look: str  # its classes in the style sheet
    text: str
    outcome: str = ""  # success or failure, where there was a score to make
    bearing: int | None = None


class DrawnEntry(Struct, frozen=True):
    number: int
    event: Event
    takes_back: int
    faces: tuple[DieFace, ...]

    @property
    def decisive(self) -> bool:
        """Returns whether it is part of a combat's result, which is also shown over the table."""
        return self.event.kind in _OF_A_RESULT


def entries(log: Sequence[NumberedEvent]) -> list[DrawnEntry]:
    return [DrawnEntry(line.number, line.event, line.takes_back, _faces(line.event)) for line in log]


def _faces(event: Event) -> tuple[DieFace, ...]:
    return tuple(_face(event, rolled) for rolled in event.dice)


def _face(event: Event, rolled: int) -> DieFace:
    match event.die:
        case Die.ARTILLERY:
            return DieFace("misfire", "Misfire") if rolled == MISFIRE else DieFace("artillery", str(rolled))
        case Die.SCATTER:
            return DieFace("scatter", "Hit" if is_hit(rolled) else "Arrow")
        case Die.BEARING:
            return DieFace("bearing", f"{rolled}°", bearing=rolled)
    passed = sum(event.dice) <= event.limit if event.limit else rolled >= event.need
    outcome = ("success" if passed else "failure") if event.need or event.limit else ""
    return DieFace(f"pips-{rolled}" if event.die is Die.D6 else event.die, str(rolled), outcome)
