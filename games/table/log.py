"""Draws a battle's log as deeds that open to their entries, and works out how each die looks."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from msgspec import Struct

from games.battles.scenes import NumberedEvent
from games.table.combat_picture import picture_of
from games.table.deed_wording import Units, gist_of
from games.table.deeds import OF_A_RESULT, Deed, Log, Topic
from games.table.drawing.svg import joined
from games.table.fragments import into, macro
from games.table.names import name_of, named
from rules.dice import MISFIRE, Die, is_hit
from rules.engine.events import Event
from rules.model.units import Unit
from rules.utils.caching import Memo


class DieFace(Struct, frozen=True):
    look: str  # its classes in the style sheet
    text: str
    outcome: str = ""  # success or failure, where there was a score to make
    bearing: int | None = None


def log_page(log: Log, units: Units, key: str = "", fresh: Sequence[NumberedEvent] = ()) -> SafeString:
    """Draws some deeds, of whose events the `fresh` will be played.

    With a battle's key, a button for the deeds that came before them goes first.
    """
    first, drawing = log.deeds[0].number if log.deeds else 1, _Drawing(units, Memo(), fresh)
    earlier = macro("log", "earlier", key, first) if key and first > 1 else ""
    return joined([earlier, *map(drawing.deed, log.deeds)])


def log_changes(before: Log, logged: Sequence[NumberedEvent], units: Units, memo: Memo) -> SafeString:
    """Returns the swaps that add some events to a page which shows a log."""
    deeds, drawing = before.after(logged).deeds, _Drawing(units, memo, logged)
    swaps = [
        drawing.changes(was, now) for was, now in zip(before.deeds, deeds, strict=False) if was is not now
    ]
    if new := deeds[len(before.deeds) :]:
        swaps.append(into("log", joined(map(drawing.deed, new)), "beforeend"))
    return joined(swaps)


class _Drawing:
    """Draws deeds. Audiences number them differently but are told much the same, so the memo goes by their order."""

    def __init__(self, units: Units, memo: Memo, fresh: Sequence[NumberedEvent]) -> None:
        self._units, self._memo, self._fresh = units, memo, {entry.number for entry in fresh}
        self._deeds = self._entries = 0

    def deed(self, deed: Deed) -> SafeString:
        return macro("log", "deed", deed, *self._gist_and_picture(deed), self._drawn(deed.entries))

    def changes(self, was: Deed, now: Deed) -> SafeString:
        gist, picture = self._gist_and_picture(now)
        added = self._drawn(now.entries[len(was.entries) :])
        return joined(
            [
                into(f"gist-{now.number}", gist),
                into(f"picture-{now.number}", picture) if picture else "",
                into(f"entries-{now.number}", added, "beforeend") if added else "",
            ]
        )

    def _gist_and_picture(self, deed: Deed) -> tuple[SafeString, str]:
        self._deeds += 1
        return self._memo(_gist_and_picture, deed.topic, deed.events, self._units, of=self._deeds)

    def _drawn(self, entries: Sequence[NumberedEvent]) -> SafeString:
        drawn = []
        for entry in entries:
            self._entries += 1
            about = [self._units[key] for key in entry.event.units if key in self._units]
            inside = self._memo(_told, entry.event, about, of=self._entries)
            drawn.append((entry, entry.event.kind in OF_A_RESULT, inside))
        return macro("log", "entries", drawn, self._fresh)


def _gist_and_picture(topic: Topic, events: Sequence[Event], units: Units) -> tuple[SafeString, str]:
    gist = macro("log", "gist", gist_of(topic, events, units))
    if topic is not Topic.COMBAT:
        return gist, ""
    return gist, macro("log", "picture", picture_of(events, units), name_of, faces_of)


def _told(event: Event, about: list[Unit]) -> SafeString:
    return macro("log", "told", event, named(event.text, about), faces_of(event))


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
