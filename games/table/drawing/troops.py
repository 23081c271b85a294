"""Units on the table. Models are drawn in their unit's frame, so a move changes one transform."""

from dataclasses import dataclass
from functools import lru_cache
from textwrap import wrap

from django.utils.safestring import SafeString

from games.table.drawing.figures import FIGURE_WIDTH, figure
from games.table.drawing.svg import Attribute, classes, joined, moved_to, number, placed, polygon, tag
from rules.geometry.points import Point, Pose, heading
from rules.names import Side, UnitId
from rules.position import Position
from rules.units import Formation, Model, Unit

_DEEDS = ("charged", "marched", "moved")  # of `ThisTurn`, the most telling first
_LABEL_WIDTH = 13  # characters
_LINE = 11  # pixels


@dataclass(frozen=True)
class Body:
    """All that is drawn in a unit's own frame."""

    unit: UnitId
    models: tuple[Model, ...]
    formation: Formation
    tray: tuple[float, float, float]


@dataclass(frozen=True)
class Label:
    name: str
    strength: int
    at: Point
    size: tuple[float, float]  # of the unit, from west to east and from south to north
    rear: str  # the table edge that is behind the unit


@dataclass(frozen=True)
class Piece:
    """A unit as it is drawn. Two equal pieces look the same."""

    id: UnitId
    side: Side
    pose: Pose
    state: str
    body: Body
    label: Label


def pieces(position: Position) -> dict[UnitId, Piece]:
    return {
        unit.id: Piece(unit.id, unit.side, unit.pose, _state(position, unit), _body(unit), _label(unit))
        for unit in position.on_table
    }


def troop(piece: Piece) -> SafeString:
    return frame(piece, tag("g", models(piece.body), id=f"models-{piece.id}"))


def frame(piece: Piece, *inside: str, **more: Attribute) -> SafeString:
    """Swapping a frame in by morphing keeps the models that are inside it."""
    return tag(
        "g",
        *inside,
        id=f"unit-{piece.id}",
        class_=classes("unit", piece.side, piece.state),
        data_unit=piece.id,
        transform=placed(piece.pose),
        hx_morph_skip_children=True,
        **more,
    )


def ghost(unit: Unit) -> SafeString:
    return tag("g", models(_body(unit)), class_=classes("ghost", unit.side), transform=placed(unit.pose))


def label(piece: Piece, **more: Attribute) -> SafeString:
    """Pinned to the middle of the unit. Only the browser knows its size, and so where beside the unit it fits."""
    *first, last = wrap(piece.label.name, _LABEL_WIDTH, max_lines=3, placeholder="…") or [""]
    strength = tag("tspan", f" {piece.label.strength}") if piece.label.strength > 1 else ""
    rows = [*((row,) for row in first), (last, strength)]
    lines = [tag("text", *row, y=_LINE * n) for n, row in enumerate(rows, 1)]
    if piece.state:
        lines.append(tag("text", piece.state, class_="state", y=_LINE * (len(rows) + 1)))
    return tag(
        "g",
        tag("g", tag("path"), tag("g", *lines), class_="pinned"),
        id=f"label-{piece.id}",
        class_=classes("label", piece.side, piece.state),
        transform=moved_to(piece.label.at),
        data_size=" ".join(map(number, piece.label.size)),
        data_rear=piece.label.rear,
        **more,
    )


@lru_cache(maxsize=2048)
def models(body: Body) -> SafeString:
    left, right, depth = body.tray
    has_front = body.formation in (Formation.RANKED, Formation.MACHINE)
    serving = body.formation is Formation.MACHINE
    drawn = [_bases(body)]
    if body.formation is Formation.RANKED:
        drawn.insert(0, tag("rect", class_="tray", x=left, width=right - left, height=depth))
    if has_front:
        point = f"M{number(left)} 0H{number((left + right) / 2 - 0.3)}l.3 -.34l.3 .34H{number(right)}"
        drawn.append(tag("path", class_="front", d=point))
    # From the rear, so that standards and heroes are not hidden by the spears behind them.
    drawn += [_model(model, body.unit, serving) for model in sorted(body.models, key=lambda model: model.y)]
    return joined(drawn)


def _bases(body: Body) -> SafeString:
    def outline(model: Model) -> str:
        pose, x, y = Pose(model.x, model.y, model.facing), model.width / 2 - 0.03, model.depth / 2 - 0.03
        return polygon(pose.to_table(*corner) for corner in ((-x, -y), (x, -y), (x, y), (-x, y)))

    plain = "".join(outline(model) for model in body.models if not model.is_character)
    notable = "".join(outline(model) for model in body.models if model.is_character)
    return joined(
        tag("path", class_=name, d=d) for name, d in (("bases", plain), ("bases notable", notable)) if d
    )


def _model(model: Model, unit: UnitId, serving: bool) -> SafeString:
    turned = f"rotate({number(model.facing)})" if model.facing else ""
    scaled = f"scale({number(model.part.base[0] / FIGURE_WIDTH, 3)})"
    wounds = (tag("circle", class_="wound", cx=-7 + 4 * n, cy=7, r=1.7) for n in range(model.wounds))
    return tag(
        "g",
        figure(model.part, model.duty, serving=serving and not model.is_character),
        *wounds,
        transform=moved_to((model.x, model.y)) + turned + scaled,
        data_model=model.id,
        data_character=model.home if model.is_hero and model.home != unit else None,
    )


def _body(unit: Unit) -> Body:
    return Body(unit.id, unit.models, unit.formation, unit.tray)


def _state(position: Position, unit: Unit) -> str:
    if (status := position.status(unit.id)) != "ready":
        return status
    if any(charge.unit == unit.id for charge in position.charges):
        return "charging"
    if unit.this_turn.have_shot:
        return "fired"
    return next((deed for deed in _DEEDS if getattr(unit.this_turn, deed)), "")


def _label(unit: Unit) -> Label:
    box = unit.outline
    return Label(
        unit.name,
        unit.strength,
        ((box.west + box.east) / 2, (box.south + box.north) / 2),
        (box.east - box.west, box.north - box.south),
        "south" if heading(unit.pose.facing)[1] > 0 else "north",
    )
