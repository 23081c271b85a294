"""Draws an order on the table before it is given: where it would lead, or a cross if it is refused."""

from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.table import selected
from games.table.drawing import troops
from games.table.drawing.marks import marks, pin
from games.table.drawing.scenery import scenery
from games.table.drawing.svg import joined, line, placed, polygon, tag
from rules.chapters.terrain.pieces import features_of, half_of
from rules.engine.events import Drawing, Mark
from rules.engine.plans import Plan
from rules.engine.questions import Laying
from rules.engine.views import View
from rules.geometry.points import Pose
from rules.model.position import Position
from rules.orders import Deploy, Fire, Move, Order, PlaceTerrain
from rules.refusal import Refusal
from rules.utils.caching import Memo


def of_plan(position: Position, order: Order, plan: Plan, memo: Memo) -> SafeString:
    shifted = [
        unit
        for unit in plan.units
        if (now := position.units.get(unit.id)) is None
        or (now.pose, now.models, now.on_table) != (unit.pose, unit.models, unit.on_table)
    ]
    tracks = (
        tag("path", class_="track", d=line(mark.points), stroke_width=unit.frontage)
        for unit in plan.units
        if position.units.get(unit.id, unit).this_turn.must_go
        for mark in plan.marks
        if mark.drawing is not Drawing.SPELL
    )
    drawn = [
        tag("g", *tracks, marks(plan.marks), clip_path="url(#on-cloth)"),
        *(troops.ghost(unit, memo) for unit in shifted if unit.on_table),
    ]
    if isinstance(order, Deploy | Move) and plan.units and not plan.units[0].this_turn.awaits_direction:
        drawn.append(_handle(selected.pose_moved_by(order, plan.units[0])))
    return joined(drawn)


def _handle(pose: Pose) -> SafeString:
    grip = tag("use", href="#art-handle")
    return tag("g", grip, id="handle", transform=placed(pose), data_pose=selected.written(pose))


def crossed_out(position: Position, order: Order) -> SafeString:
    """Draws a cross for a refused order. A move keeps its handle, since another facing may be all that it needs."""
    cross = tag("use", href="#art-cross")
    if not isinstance(order, Deploy | Move):
        return pin(order.aim, cross) if isinstance(order, Fire) else SafeString()
    if not (unit := position.units.get(order.unit)):
        return pin(order.to, cross)
    usual = unit.pose.facing if unit.on_table else unit.side.forward
    return joined(
        [pin(order.to, cross), _handle(Pose(*order.to, usual if order.facing is None else order.facing))]
    )


def terrain_ghost(view: View, order: Order) -> SafeString:
    """Draws a piece of terrain that is being placed, even where it may not go, so that it can be steered."""
    question, table = view.question, view.position.table
    if not (isinstance(question, Laying) and isinstance(order, PlaceTerrain)):
        return SafeString()
    try:
        features = features_of(table, question, order)
    except Refusal:
        return SafeString()
    outline = tag("path", d="".join(polygon(each.outline) for each in features), class_="terrain-outline")
    piece = tag(
        "g",
        marks([Mark(Drawing.ZONE, tuple(half_of(table, question.side).points))]),
        tag("g", scenery(replace(table, features=features)), outline, class_="terrain-ghost"),
        clip_path="url(#on-cloth)",
    )
    handle = tag(
        "use", href="#art-handle", id="terrain-handle", transform=placed(Pose(*order.at, order.facing))
    )
    return joined([piece, handle])
