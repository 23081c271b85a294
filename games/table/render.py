"""Renders scenes as HTML. All functions but `page` return fragments for htmx to swap in out of band."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.battles.scenes import NumberedEvent, Scene
from games.table import odds, order_previews, selected
from games.table.drawing import troops
from games.table.drawing.entries import drawn_entries
from games.table.drawing.marks import marks
from games.table.drawing.objectives import ground_marks, objective_signs
from games.table.drawing.scenery import scenery
from games.table.drawing.spells import standing_spells
from games.table.drawing.svg import joined, tag
from games.table.log import entries
from games.table.memoize import memoize_last, memoize_public
from games.table.panel_items import PanelItems
from games.table.panels import PANELS, Context
from rules.analysis.advice import offering, offers
from rules.analysis.advice.notes import changes_of_place
from rules.analysis.advice.pursuit_claims import pursuit_paths
from rules.analysis.advice.threats import sightings, threatened_by
from rules.chapters.movement.travel import hazards
from rules.engine.views import View
from rules.model.terrain import Table
from rules.names import Side, UnitId
from rules.orders import Order
from rules.refusal import Refusal

_INDENTATION = re.compile(r"\s*\n\s*")
_pieces = memoize_public(troops.pieces)


def page(scene: Scene, log: Sequence[NumberedEvent]) -> dict[str, SafeString]:
    """Returns what is inside each element of the page that follows the battle, by its id."""
    return _layers(scene.view) | _panels(scene, log)


def panel(name: str, scene: Scene) -> SafeString:
    return _template(name, PANELS[name](scene))


def whole(scene: Scene, log: Sequence[NumberedEvent]) -> str:
    layers = (_into_svg(name, svg) for name, svg in _layers(scene.view).items())
    panels = (_into(name, html) for name, html in _panels(scene, log).items())
    return joined([*layers, *panels])


def changes(
    before: Scene, after: Scene, logged: Sequence[NumberedEvent], earlier: Sequence[NumberedEvent] = ()
) -> str:
    """Renders what differs between two scenes.

    One who has changed seats is sent the log afresh, from the entries that came `earlier`.
    """
    swaps = [_into("version", str(after.version))]
    was, now = _showing(before), _showing(after)
    swaps.append(_table_changes(was.table, now.table))
    swaps += [
        _PANEL_CHANGES[name](was.panels[name], context)
        for name, context in now.panels.items()
        if context != was.panels[name]
    ]
    fresh = _fresh_entries(logged) if logged else ""
    if before.view.audience != after.view.audience:
        swaps += [_into("log", joined([log_page(earlier, after.key), fresh])), _no_selection()]
    elif fresh:
        swaps.append(_into("log", fresh, "beforeend"))
    return joined(swaps)


def selection(scene: Scene, unit_id: UnitId) -> str:
    """Renders a unit's card, what it may do, and its reach on the table. An unknown unit clears all three."""
    position = scene.view.position
    if unit_id not in position.units:
        return _no_selection()
    advice = offers.advise(scene.view, unit_id)
    standing = position.standing_in(unit_id)
    context = selected.context(scene.view, unit_id, advice) | odds.of_combat(scene, standing)
    panels = (_into(name, _template(name, context)) for name in ("card", "options"))
    return joined([*panels, _into_svg("advice", marks(advice.marks, standing.pose.facing))])


def preview(scene: Scene, order: Order) -> str:
    try:
        plan = offering.preview(scene.view, order)
    except Refusal as refused:
        context: Context = {"refusal": refused}
        drawn, outlook = order_previews.crossed_out(scene.view.position, order), SafeString()
    else:
        warnings = (plan.warning, *(text for _, text in hazards(scene.view.position, plan)))
        warning = " ".join(dict.fromkeys(filter(None, warnings)))
        sequel = " ".join((plan.outlook, *changes_of_place(scene.view.position, plan))).strip()
        context = {"plan": replace(plan, warning=warning, outlook=sequel)}
        outlook = _template("odds", odds.of_order(scene, order, plan))
        drawn = order_previews.of_plan(scene.view.position, order, plan)
    drawn = joined([drawn, order_previews.terrain_ghost(scene.view, order)])
    # Morphed, so that a ghost that is dragged is only moved, and the browser need not build its models again.
    layer = _into_svg("ghosts", drawn, "innerMorph")
    return joined([_into("plan", _template("plan", context)), _into("odds", outlook), layer])


def survey(scene: Scene, unit_id: UnitId, threats: bool) -> str:
    """Renders what one unit sees, and where the viewer's enemies can charge."""
    position, seat = scene.view.position, scene.view.audience
    unit = position.standing_in(unit_id) if unit_id in position.units else None
    enemies = [side for side in Side if threats and side is not seat]
    dangers = marks(mark for side in enemies for mark in threatened_by(position, side))
    seen = marks(sightings(position, unit)) if unit and unit.on_table else ""
    return _into_svg("survey", joined([tag("g", dangers, class_="threats"), seen]))


def receipt(number: int, scene: Scene) -> str:
    """Says which of a page's queries a reply answers, and for which version. `static/js/socket.js` reads it."""
    return f"<!--reply {number} {scene.version}-->" if number else ""


def refusal(refusal: Refusal) -> str:
    return _into("refusal", _template("plan", {"refusal": refusal}))


def log_page(log: Sequence[NumberedEvent], key: str) -> SafeString:
    """Renders some entries, after a button for those that came before them."""
    earlier = log[0].number if log and log[0].number > 1 else None
    return _template("log", {"entries": drawn_entries(entries(log)), "earlier": earlier, "key": key})


def _no_selection() -> SafeString:
    return joined([_into("card", ""), _into("options", ""), _into_svg("advice", "")])


def _layers(view: View) -> dict[str, SafeString]:
    position = view.position
    pieces = troops.pieces(position).values()
    return {
        "scenery": scenery(position.table),
        "troops": joined(map(troops.troop, pieces)),
        **_overlays(view),
        "labels": joined(map(troops.label, pieces)),
    }


def _overlays(view: View) -> dict[str, SafeString]:
    """Returns the layers that are small enough to be sent whole when they change."""
    position = view.position
    return {
        "spells": standing_spells(position),
        "zones": ground_marks(position),
        "objectives": objective_signs(position),
        "pursuits": joined(marks(path.marks, path.course) for path in pursuit_paths(view)),
    }


def _panels(scene: Scene, log: Sequence[NumberedEvent]) -> dict[str, SafeString]:
    panels = {name: panel(name, scene) for name in PANELS}
    return panels | {"log": log_page(log, scene.key), "version": SafeString(scene.version)}


class _Table(NamedTuple):
    ground: Table
    overlays: dict[str, SafeString]
    pieces: dict[UnitId, troops.DrawnUnit]


class _Showing(NamedTuple):
    table: _Table
    panels: dict[str, Context]


def _showing(scene: Scene) -> _Showing:
    """Returns what a scene shows. It is cached on the scene, the `after` of one update and the `before` of the next."""
    kept: dict[str, _Showing] = vars(scene)
    if "showing" not in kept:
        position = scene.view.position
        table = _Table(position.table, _overlays(scene.view), _pieces(position))
        kept["showing"] = _Showing(table, {name: context(scene) for name, context in PANELS.items()})
    return kept["showing"]


def _panel_changes(name: str, before: Context, after: Context) -> SafeString:
    patches = []
    for key in {**before, **after}:
        was, now = before.get(key), after.get(key)
        if isinstance(was, PanelItems) and isinstance(now, PanelItems) and now.follow_from(was):
            patches.append(now.changes_since(was))
        elif was != now:
            return _into(name, _template(name, after))
    return joined(patches)


_PANEL_CHANGES = {name: memoize_last(partial(_panel_changes, name)) for name in PANELS}


@memoize_last
def _fresh_entries(logged: Sequence[NumberedEvent]) -> SafeString:
    return drawn_entries(entries(logged), fresh=True)


@memoize_last
def _table_changes(before: _Table, after: _Table) -> SafeString:
    drawn = list(_redrawn(before, after))
    return tag("svg", *drawn) if drawn else SafeString()


def _redrawn(before: _Table, after: _Table) -> Iterator[SafeString]:
    if before.ground != after.ground:
        yield _into("scenery", scenery(after.ground), element="g")
    for name, drawn in after.overlays.items():
        if drawn != before.overlays[name]:
            yield _into(name, drawn, element="g")
    old, new = before.pieces, after.pieces
    for unit in (unit for unit in old if unit not in new):
        yield from (tag("g", id=f"{kind}-{unit}", hx_swap_oob="delete") for kind in ("unit", "label"))
    for unit, piece in new.items():
        if (was := old.get(unit)) is None:
            yield _into("troops", troops.troop(piece), "beforeend", "g")
            yield _into("labels", troops.label(piece), "beforeend", "g")
            continue
        if (was.pose, was.state) != (piece.pose, piece.state):
            yield troops.frame(piece, hx_swap_oob="outerMorph")
        if was.body != piece.body:
            yield _into(f"models-{unit}", troops.models(piece.body), element="g")
        if (was.label, was.state) != (piece.label, piece.state):
            yield troops.label(piece, hx_swap_oob="outerMorph")


def _template(name: str, context: Context) -> SafeString:
    return SafeString(_INDENTATION.sub(" ", render_to_string(f"table/{name}.html", context)).strip())


def _into(target: str, content: str, swap: str = "innerHTML", element: str = "div") -> SafeString:
    return tag(element, content, id=target, hx_swap_oob=swap)


def _into_svg(target: str, content: str, swap: str = "innerHTML") -> SafeString:
    """Wraps content to be swapped into an SVG layer.

    Without the `svg` round it, a browser would parse the content as HTML.
    """
    return tag("svg", _into(target, content, swap, "g"))
