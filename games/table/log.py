"""Draws the lines of a battle's log, and works out how each die looks."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from msgspec import Struct

from games.battles.scenes import NumberedEvent
from games.table.drawing.svg import joined
from games.table.fragments import macro
from rules.dice import MISFIRE, Die, is_hit
from rules.engine.events import Event, EventKind
from rules.utils.caching import Memo

# These are also shown over the table.
_OF_A_RESULT = (EventKind.COMBAT_SCORE, EventKind.COMBAT_RESULT, EventKind.BREAK_TEST, EventKind.BROKEN)


class DieFace(Struct, frozen=True):
    look: str  # its classes in the style sheet
    text: str
    outcome: str = ""  # success or failure, where there was a score to make
    bearing: int | None = None


def log_page(log: Sequence[NumberedEvent], key: str) -> SafeString:
    """Draws some lines, after a button for those that came before them."""
    earlier = macro("log", "earlier", key, log[0].number) if log and log[0].number > 1 else ""
    return joined([earlier, log_lines(log, Memo(), fresh=False)])


def log_lines(log: Sequence[NumberedEvent], memo: Memo, *, fresh: bool) -> SafeString:
    drawn = [
        (line, line.event.kind in _OF_A_RESULT, memo(_told, line.event, of=place))
        for place, line in enumerate(log)
    ]
    return macro("log", "lines", drawn, fresh)


def _told(event: Event) -> SafeString:
    return macro("log", "told", event, faces_of(event))


def faces_of(event: Event) -> tuple[DieFace, ...]:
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
