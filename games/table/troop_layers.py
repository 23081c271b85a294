"""Draws the layers of the table that hold the units, whole or as the changes from an earlier position."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from games.table.drawing import troops
from games.table.drawing.labels import label
from games.table.drawing.svg import joined, tag
from games.table.fragments import into_layer
from rules.names import UnitId
from rules.utils.caching import Memo

DrawnUnits = dict[UnitId, troops.DrawnUnit]


def whole(units: DrawnUnits, memo: Memo) -> dict[str, SafeString]:
    return {
        "troops": joined(troops.troop(drawn, memo) for drawn in units.values()),
        "labels": joined(label(drawn.label) for drawn in units.values()),
    }


def changes(old: DrawnUnits, new: DrawnUnits, memo: Memo) -> Iterator[SafeString]:
    for unit in [unit for unit in old if unit not in new]:
        yield from (tag("g", id=f"{kind}-{unit}", hx_swap_oob="delete") for kind in ("unit", "label"))
    for unit, drawn in new.items():
        if (was := old.get(unit)) is drawn:
            continue
        if was is None:
            yield into_layer("troops", troops.troop(drawn, memo), "beforeend")
            yield into_layer("labels", label(drawn.label), "beforeend")
            continue
        if (was.pose, was.state) != (drawn.pose, drawn.state):
            yield troops.frame(drawn, hx_swap_oob="outerMorph")
        if was.body != drawn.body:
            yield into_layer(f"models-{unit}", troops.models(drawn.body, memo))
        if was.label != drawn.label:
            yield label(drawn.label, hx_swap_oob="outerMorph")
