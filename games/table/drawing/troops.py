"""Draws the units on the table. Models are drawn in their unit's frame, so a move changes one transform."""

from collections.abc import Iterator
from textwrap import wrap

from django.utils.safestring import SafeString
from msgspec import Struct

from games.table.drawing.figures import FIGURE_WIDTH, figure
from games.table.drawing.svg import Attribute, classes, joined, moved_to, number, placed, polygon, tag
from rules.analysis.advice.cards import headcount
from rules.analysis.advice.magic_cards import spells_on_models
from rules.chapters.magic.spells.catalogue import spell_named
from rules.geometry.points import Point, Pose, heading
from rules.model.formations import Formation
from rules.model.magic import InPlay
from rules.model.models import Model
from rules.model.parts import Role
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Side, UnitId
from rules.utils.caching import Memo

_DEEDS = ("charged", "marched", "moved")  # of `ThisTurn`, the most telling first
_LABEL_WIDTH, _EFFECT_WIDTH = 13, 20  # characters
_LINE = 11  # pixels
_WOUND = 0.11  # inches


class DrawnModels(Struct, frozen=True):
    """All that is drawn in a unit's own frame."""

    unit: UnitId
    models: tuple[Model, ...]
    formation: Formation
    tray: tuple[float, float, float]


class Label(Struct, frozen=True):
    name: str
    strength: int
    at: Point
    size: tuple[float, float]  # of the unit, from west to east and from south to north
    rear: str  # the table edge that is behind the unit
    pushing: str
    effects: tuple[str, ...]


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
            position.units[body.home].name if (body := unit.body) and body.home != unit.id else "",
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
    return tag(
        "g", models(_body(unit), memo), class_=classes("ghost", unit.side), transform=placed(unit.pose)
    )


def portrait(unit: Unit) -> SafeString:
    """Draws a picture of one model and any who ride it, for a unit that is off the table."""
    model = unit.standing[0]
    drawn = (_model(each, unit.id, serving=False) for each in (model, *unit.aboard))
    box = (model.x - model.width / 2, -model.y - model.depth / 2, model.width, model.depth)
    return tag("svg", *drawn, viewBox=" ".join(map(number, box)), aria_hidden="true")


def label(piece: DrawnUnit, **more: Attribute) -> SafeString:
    """Draws a unit's label at its middle. Only the browser knows its size, and so where beside the unit it fits."""
    *first, last = wrap(piece.label.name, _LABEL_WIDTH, max_lines=3, placeholder="…") or [""]
    strength = tag("tspan", f" {piece.label.strength}") if piece.label.strength else ""
    rows = [
        *((row, "") for row in first),
        (joined([last, strength]), ""),
        (piece.label.pushing, "pushing"),
        (piece.state, "state"),
        *((row, "effect") for effect in piece.label.effects for row in wrap(effect, _EFFECT_WIDTH)),
    ]
    filled = (row for row in rows if row[0])
    lines = [tag("text", text, class_=look, y=_LINE * n) for n, (text, look) in enumerate(filled, 1)]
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


def models(body: DrawnModels, memo: Memo) -> SafeString:
    if body.formation.garrison:
        return _garrison(body)
    left, right, depth = body.tray
    serving = body.formation.serves_gun
    drawn = [_bases(body, memo)]
    if body.formation.rectangular:
        drawn.insert(0, tag("rect", class_="tray", x=left, width=right - left, height=depth))
    if body.formation.formed or serving:
        point = f"M{number(left)} 0H{number((left + right) / 2 - 0.3)}l.3 -.34l.3 .34H{number(right)}"
        drawn.append(tag("path", class_="front", d=point))
    # From the rear, so that standards and heroes are not hidden by the spears behind them.
    in_order = sorted(body.models, key=lambda model: (model.aboard, model.is_body, model.y))
    return joined([*drawn, *(memo(_model, model, body.unit, serving, of=model.id) for model in in_order)])


def _garrison(body: DrawnModels) -> SafeString:
    """Draws troops in a building: their colours go round the walls, and their flag flies on the roof."""
    left, right, depth = body.tray
    walls = {"x": left, "width": right - left, "height": depth}
    flag = tag("use", href="#art-flag", transform=moved_to(((left + right) / 2, -depth / 2)))
    return joined([tag("rect", class_="held", **walls), tag("rect", class_="bunting", **walls), flag])


def _bases(body: DrawnModels, memo: Memo) -> SafeString:
    paths = {"bases": "", "bases notable": ""}
    for model in body.models:
        if not model.aboard:
            paths["bases notable" if model.is_character else "bases"] += memo(_base, model, of=model.id)
    return joined(tag("path", class_=name, d=d) for name, d in paths.items() if d)


def _base(model: Model) -> str:
    pose, x, y = Pose(model.x, model.y, model.facing), model.width / 2 - 0.03, model.depth / 2 - 0.03
    return polygon(pose.to_table(*corner) for corner in ((-x, -y), (x, -y), (x, y), (-x, y)))


def _model(model: Model, unit: UnitId, serving: bool) -> SafeString:
    turned = f"rotate({number(model.facing)})" if model.facing else ""
    scaled = f"scale({number(_drawn_width(model) / FIGURE_WIDTH, 3)})"
    guest = model.home != unit and (model.is_hero or model.is_body or model.aboard)
    return tag(
        "g",
        figure(model.part, model.duty, serving=serving and not model.is_character),
        *_wounds(model),
        transform=moved_to((model.x, model.y)) + turned + scaled,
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


def _piece(unit: Unit, status: str, charging: bool, pushing: str, spells: list[InPlay]) -> DrawnUnit:
    names = tuple(spell_named(spell.spell).name for spell in spells)
    state = _state(unit, charging) if status == "ready" else status
    return DrawnUnit(unit.id, unit.side, unit.pose, state, _body(unit), _label(unit, pushing, names))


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


def _label(unit: Unit, pushing: str, spells: tuple[str, ...]) -> Label:
    box = unit.outline
    return Label(
        unit.name,
        headcount(unit),
        ((box.west + box.east) / 2, (box.south + box.north) / 2),
        (box.east - box.west, box.north - box.south),
        "south" if heading(unit.pose.facing)[1] > 0 else "north",
        pushing,
        (*(effect.title for effect in unit.effects), *spells, *["Delayed"] * bool(unit.delay)),
    )
