"""Draws the units on the table. Models are drawn in their unit's frame, so a move changes one transform."""

from collections.abc import Iterator

from django.utils.safestring import SafeString
from msgspec import Struct

from games.table.drawing.emblems import emblem, emblem_of
from games.table.drawing.figures import FIGURE_WIDTH, figure
from games.table.drawing.labels import Label, label_of
from games.table.drawing.svg import Attribute, classes, joined, moved_to, number, placed, polygon, tag, turned
from rules.analysis.advice.magic_cards import spells_on_models
from rules.geometry.points import Pose
from rules.model.formations import Formation
from rules.model.magic import InPlay
from rules.model.models import Model
from rules.model.parts import Role
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Side, UnitId
from rules.utils.caching import Memo

_DEEDS = ("charged", "marched", "moved")  # of `ThisTurn`, the most telling first
_WOUND = 0.11  # inches


class DrawnModels(Struct, frozen=True):
    """All that is drawn in a unit's own frame."""

    unit: UnitId
    models: tuple[Model, ...]
    formation: Formation
    tray: tuple[float, float, float]


class DrawnUnit(Struct, frozen=True):
    """A unit as it is drawn. Two equal pieces look the same."""

    id: UnitId
    side: Side
    pose: Pose
    state: str
    body: DrawnModels
    label: Label


def drawn_units(position: Position, memo: Memo) -> dict[UnitId, DrawnUnit]:
    charging = {charge.unit for charge in position.charges}
    return {
        unit.id: memo(
            _piece,
            unit,
            position.status(unit.id),
            unit.id in charging,
            {home: position.units[home].name for home in unit.hosted if home != unit.id},
            spells_on_models(position, unit.id),
            of=unit.id,
        )
        for unit in position.on_table
    }


def troop(piece: DrawnUnit, memo: Memo) -> SafeString:
    return frame(piece, tag("g", models(piece.body, memo), id=f"models-{piece.id}"))


def frame(piece: DrawnUnit, *inside: str, **more: Attribute) -> SafeString:
    """Draws the group that places a unit. Swapping a frame in by morphing keeps the models that are inside it."""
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


def ghost(unit: Unit, memo: Memo) -> SafeString:
    sign = emblem_of(unit)
    return tag(
        "g",
        models(_body(unit), memo),
        tag("g", emblem(sign), transform=moved_to(unit.pose.to_local(sign.at)) + turned(-sign.facing)),
        class_=classes("ghost", unit.side),
        transform=placed(unit.pose),
    )


def portrait(unit: Unit) -> SafeString:
    """Draws a picture of one model and any who ride it, for a unit that is off the table."""
    model = unit.standing[0]
    drawn = (_model(each, unit.id, serving=False) for each in (model, *unit.aboard))
    box = (model.x - model.width / 2, -model.y - model.depth / 2, model.width, model.depth)
    return tag("svg", *drawn, viewBox=" ".join(map(number, box)), aria_hidden="true")


def models(body: DrawnModels, memo: Memo) -> SafeString:
    if body.formation.garrison:
        return _garrison(body)
    left, right, _ = body.tray
    serving = body.formation.serves_gun
    drawn = list(_ground(body, memo))
    if body.formation.formed or serving:
        point = f"M{number(left)} 0H{number((left + right) / 2 - 0.4)}l.4 -.42l.4 .42H{number(right)}"
        drawn.append(tag("path", class_="front", d=point))
    # From the rear, so that standards and heroes are not hidden by the spears behind them.
    in_order = sorted(body.models, key=lambda model: (model.aboard, model.is_body, model.y))
    return joined([*drawn, *(memo(_model, model, body.unit, serving, of=model.id) for model in in_order)])


def _garrison(body: DrawnModels) -> SafeString:
    """Draws troops in a building: their colours go round the walls, and their flag flies on the roof."""
    left, right, depth = body.tray
    walls = polygon(((left, 0), (right, 0), (right, -depth), (left, -depth)))
    flag = tag("use", href="#art-flag", transform=moved_to(((left + right) / 2, -depth / 2)))
    return joined([*(tag("path", class_=look, d=walls) for look in ("outline", "held", "bunting")), flag])


def _ground(body: DrawnModels, memo: Memo) -> Iterator[SafeString]:
    """Draws the outline that shows when a unit is picked out, and then its tray and its bases."""
    paths = {"bases": "", "bases notable": ""}
    for model in body.models:
        if not model.aboard:
            is_guest_body = model.is_body and model.home != body.unit
            is_notable = is_guest_body or (model.is_character and len(body.models) > 1)
            paths["bases notable" if is_notable else "bases"] += memo(_base, model, of=model.id)
    if body.formation.rectangular:
        left, right, depth = body.tray
        for look in ("outline", "tray"):
            yield tag("rect", class_=look, x=left, width=right - left, height=depth)
    else:
        yield tag("path", class_="outline", d="".join(paths.values()))
    yield from (tag("path", class_=name, d=d) for name, d in paths.items() if d)


def _base(model: Model) -> str:
    pose, x, y = Pose(model.x, model.y, model.facing), model.width / 2 - 0.03, model.depth / 2 - 0.03
    return polygon(pose.to_table(*corner) for corner in ((-x, -y), (x, -y), (x, y), (-x, y)))


def _model(model: Model, unit: UnitId, serving: bool) -> SafeString:
    """Draws a model's figure over a blank of its size, by which it is clicked when the figure is not shown."""
    scale = _drawn_width(model) / FIGURE_WIDTH
    across, down = (round(length / scale / 2) for length in (model.width, model.depth))
    guest = model.home != unit and (model.is_hero or model.is_body or model.aboard)
    return tag(
        "g",
        tag("path", d=f"M{-across} {-down}H{across}V{down}H{-across}Z"),
        figure(model.part, model.duty, serving=serving and not model.is_character),
        tag("use", href="#art-star", class_="star") if guest and model.is_character else "",
        *_wounds(model),
        transform=moved_to((model.x, model.y)) + turned(model.facing) + f"scale({number(scale, 3)})",
        data_model=model.id,
        data_character=model.home if guest else None,
    )


def _drawn_width(model: Model) -> float:
    """Returns how wide to draw a model.

    Creatures and fittings fill their berths. Anyone else aboard is his own size, if there is room.
    """
    if not model.aboard:
        return model.part.base[0]
    fills = model.part.role in (Role.CREATURE, Role.FITTING)
    return model.width if fills else min(model.width, model.part.base[0])


def _wounds(model: Model) -> Iterator[SafeString]:
    """Draws wounds in a row across a model, or for a body down its side, clear of those aboard."""
    radius = min(_WOUND * FIGURE_WIDTH / _drawn_width(model), 2.0)
    for n in range(model.wounds):
        along = 2.2 * radius * n
        x, y = (-8.5, 13 - along) if model.is_body else (along - 6, 6)
        yield tag("circle", class_="wound", cx=x, cy=y, r=radius)


def _piece(
    unit: Unit, status: str, charging: bool, guests: dict[UnitId, str], spells: list[InPlay]
) -> DrawnUnit:
    state = _state(unit, charging) if status == "ready" else status
    return DrawnUnit(unit.id, unit.side, unit.pose, state, _body(unit), label_of(unit, state, guests, spells))


def _body(unit: Unit) -> DrawnModels:
    return DrawnModels(unit.id, unit.models, unit.formation, unit.tray)


def _state(unit: Unit, charging: bool) -> str:
    if charging:
        return "charging"
    if unit.this_turn.have_shot:
        return "fired"
    if unit.garrison:
        return "garrison"
    return next((deed for deed in _DEEDS if getattr(unit.this_turn, deed)), "")
