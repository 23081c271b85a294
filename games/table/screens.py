"""Draws all that a scene puts on the battle page, whole or as the changes from an earlier scene."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.battles.scenes import NumberedEvent, Scene
from games.table import troop_layers
from games.table.deeds import Log
from games.table.drawing import troops
from games.table.drawing.charges import declared_charges
from games.table.drawing.marks import marks
from games.table.drawing.objectives import ground_marks, objective_signs
from games.table.drawing.scenery import scenery
from games.table.drawing.spells import standing_spells
from games.table.drawing.svg import joined, tag
from games.table.fragments import fragment, into, into_layer, into_svg
from games.table.log import log_changes, log_page
from games.table.panel_items import PanelItems
from games.table.panels import OWN_PANELS, SHARED_PANELS, Context
from games.table.render import no_selection
from rules.analysis.advice.pursuit_claims import pursuit_paths
from rules.engine.views import View
from rules.model.terrain import Table
from rules.utils.caching import Memo

_NO_LOG = Log()


class _Content(NamedTuple):
    panels: dict[str, Context]
    layers: dict[str, SafeString]  # those that are small enough to be sent whole when they change


class _Shared(NamedTuple):
    """What depends on no secret and no seat, and so is worked out once for every audience."""

    content: _Content
    ground: Table
    units: troop_layers.DrawnUnits


class Screen:
    def __init__(self, scene: Scene) -> None:
        self.scene, view = scene, scene.view
        public = View(None, replace(view.position, secrets={}), view.waiting, None)
        self._shared = scene.memo(_shared, replace(scene, view=public, both_seats=False, may_undo=False))
        self._own = _Content(
            {panel.__name__: panel(scene) for panel in OWN_PANELS},
            {"pursuits": joined([marks(path.marks, path.course) for path in pursuit_paths(view)])},
        )

    def page(self, log: Sequence[NumberedEvent]) -> dict[str, SafeString]:
        """Returns what is inside each element of the page that follows the battle, by its id."""
        return self._layers() | self._panels(log)

    def whole(self, log: Sequence[NumberedEvent]) -> str:
        layers = (into_svg(name, svg) for name, svg in self._layers().items())
        panels = (into(name, html) for name, html in self._panels(log).items())
        return joined([*layers, *panels])

    def changes_since(self, before: "Screen", logged: Sequence[NumberedEvent], earlier: Log = _NO_LOG) -> str:
        """Returns what differs from an earlier screen, whose log ended with the deeds that came `earlier`.

        One who has changed seats is sent those deeds afresh.
        """
        was, now, memo = before.scene, self.scene, self.scene.memo
        swaps = [memo(_version, now.version) if now.version != was.version else ""]
        swaps += (
            memo(_shared_changes, before._shared, self._shared, memo),
            _changes(before._own, self._own, memo),
        )
        units = now.view.position.units
        if was.view.audience != now.view.audience:
            swaps += into("log", log_page(earlier.after(logged), units, now.key, logged)), no_selection()
        else:
            swaps.append(log_changes(earlier, logged, units, memo))
        return joined(swaps)

    def _layers(self) -> dict[str, SafeString]:
        return {
            "scenery": scenery(self._shared.ground),
            **troop_layers.whole(self._shared.units, self.scene.memo),
            **self._shared.content.layers,
            **self._own.layers,
        }

    def _panels(self, log: Sequence[NumberedEvent]) -> dict[str, SafeString]:
        contexts = self._own.panels | self._shared.content.panels
        panels = {name: fragment(name, context) for name, context in contexts.items()}
        deeds = log_page(Log().after(log), self.scene.view.position.units, self.scene.key)
        return panels | {"log": deeds, "version": SafeString(self.scene.version)}


def _shared(scene: Scene) -> _Shared:
    position = scene.view.position
    layers = {
        "spells": standing_spells(position),
        "charges": declared_charges(position, scene.memo),
        "zones": ground_marks(position),
        "objectives": objective_signs(position),
    }
    content = _Content({panel.__name__: panel(scene) for panel in SHARED_PANELS}, layers)
    return _Shared(content, position.table, troops.drawn_units(position, scene.memo))


def _version(number: int) -> str:
    return into("version", str(number))


def _shared_changes(before: _Shared, after: _Shared, memo: Memo) -> SafeString:
    drawn = list(_table_changes(before, after, memo))
    return joined([tag("svg", *drawn) if drawn else "", _changes(before.content, after.content, memo)])


def _changes(before: _Content, after: _Content, memo: Memo) -> SafeString:
    layers = [into_svg(name, drawn) for name, drawn in after.layers.items() if drawn != before.layers[name]]
    panels = [
        memo(_panel_changes, name, before.panels[name], context, of=name)
        for name, context in after.panels.items()
        if context != before.panels[name]
    ]
    return joined([*layers, *panels])


def _panel_changes(name: str, before: Context, after: Context) -> str:
    patches = []
    for key in before | after:
        was, now = before.get(key), after.get(key)
        if was == now:
            continue
        if not (isinstance(was, PanelItems) and isinstance(now, PanelItems) and now.follow_from(was)):
            return into(name, fragment(name, after))
        patches.append(now.changes_since(was))
    return joined(patches)


def _table_changes(before: _Shared, after: _Shared, memo: Memo) -> Iterator[SafeString]:
    if before.ground != after.ground:
        yield into_layer("scenery", scenery(after.ground))
    yield from troop_layers.changes(before.units, after.units, memo)
