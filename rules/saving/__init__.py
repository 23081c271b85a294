"""Converts positions and units to plain JSON data, and back. A part is written once, however many share it."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from rules.dice import Draw, Throw
from rules.engine.events import Event
from rules.engine.formats.documents import FORMAT, Document
from rules.engine.questions import Question
from rules.engine.resuming import OpenStep
from rules.model.models import Model
from rules.model.parts import Part
from rules.model.position import Position
from rules.model.terrain import Table
from rules.model.units import Unit
from rules.names import UnitId
from rules.orders import Order
from rules.referee import State
from rules.saving import validation

Data = dict[str, Any]

_POSITION_DEFAULTS = {f.name: f.default for f in msgspec.structs.fields(Position)}


def unit_to_data(unit: Unit) -> Data:
    parts: dict[Part, int] = {}
    # Most models share one object, and hashing a part is slow.
    shared = {id(model.part): model.part for model in (*unit.models, *unit.lost)}
    places: dict[int, Any] = {key: parts.setdefault(part, len(parts)) for key, part in shared.items()}

    def numbered(models: tuple[Model, ...]) -> tuple[Model, ...]:
        return tuple([replace(model, part=places[id(model.part)]) for model in models])

    data: Data = msgspec.to_builtins(replace(unit, models=numbered(unit.models), lost=numbered(unit.lost)))
    return data | {"parts": msgspec.to_builtins(list(parts))}


def _unit_from_data(data: Data) -> Unit:
    parts = msgspec.convert(data["parts"], list[Part])

    def read(models: list[Data]) -> tuple[Model, ...]:
        return msgspec.convert(
            [model | {"part": parts[model["part"]]} for model in models], tuple[Model, ...]
        )

    bare = msgspec.convert(_without(data, "parts") | {"models": (), "lost": ()}, Unit)
    validation.check_unit(bare, parts)
    return replace(bare, models=read(data["models"]), lost=read(data.get("lost", [])))


def _model_from_data(data: Data) -> Model:
    model = msgspec.convert(data, Model)
    validation.check_part(model.part)
    return model


def units_to_data(
    units: Mapping[UnitId, Unit], like: Mapping[UnitId, Unit]
) -> list[tuple[UnitId, Data | None]]:
    """Returns units as a list, because their order matters. One that is just as it is in `like` is null."""
    return [(key, None if like.get(key) == unit else unit_to_data(unit)) for key, unit in units.items()]


def fields_of(position: Position, but: Container[str] = ()) -> Data:
    """Returns a position's fields for an encoder, without those that have their default."""
    return {
        name: value
        for name, value in asdict(position).items()
        if name not in but and value != _POSITION_DEFAULTS[name]
    }


def position_to_data(position: Position, like: Position | None = None) -> Data:
    """Returns a position as data. A field that is just as it is in `like` is only listed, as shared."""
    fields, others = fields_of(position), asdict(like) if like else {}
    own = {name: value for name, value in fields.items() if value != others.get(name)}
    data: Data = msgspec.to_builtins(_without(own, "units"))
    if "units" in own:
        data["units"] = units_to_data(position.units, others.get("units", {}))
    return data | {"shared": [name for name in fields if name not in own]} if like else data


def position_from_data(data: Data, like: Position | None = None) -> Position:
    """Reads data of the present format."""
    others = asdict(like) if like else {}
    shared = {name: others[name] for name in data.get("shared", ())}
    known = others.get("units", {})
    if "units" not in shared:
        shared["units"] = {key: _unit_from_data(unit) if unit else known[key] for key, unit in data["units"]}
    position = replace(msgspec.convert(_without(data, "shared") | shared | {"units": {}}, Position), **shared)
    validation.check_position(position)
    return position


def open_step_to_data(open_step: OpenStep, position: Position) -> Data:
    """Returns a suspended step as data. `position` is the one at the question, which is stored beside it."""
    start: Any = position_to_data(open_step.start, like=position)
    data: Data = msgspec.to_builtins(replace(open_step, start=start))
    return data


def state_to_data(state: State) -> Data:
    return {
        "format": FORMAT,
        "position": position_to_data(state.position),
        "question": msgspec.to_builtins(state.question),
        "open_step": state.open_step and open_step_to_data(state.open_step, state.position),
    }


def state_from_data(data: Data) -> State:
    """Reads what `state_to_data` wrote, in this release or an earlier one."""
    return STATE.from_data(data)


def _state_from_data(data: Data, table: Table | None = None, units: Iterable[Unit] = ()) -> State:
    """Takes the position's table and units as they are given, if they were stored apart from it."""
    position = position_from_data(data["position"] | ({"table": table} if table else {})).with_units(*units)
    if data["question"] is None:
        return State(position)
    start = position_from_data(data["open_step"]["start"], like=position)
    question: Question = msgspec.convert(data["question"], Question)
    return State(position, question, msgspec.convert(data["open_step"] | {"start": start}, OpenStep))


def _without(data: Data, name: str) -> Data:
    return {key: value for key, value in data.items() if key != name}


STATE = Document("state", State, convert=_state_from_data)
UNIT = Document("unit", Unit, convert=_unit_from_data)
MODEL = Document("model", Model, convert=_model_from_data)
TABLE = Document[Table]("table", Table)
ORDERS = Document[tuple[Order, ...]]("orders", tuple[Order, ...])
EVENTS = Document[list[Event]]("events", list[Event])
THROWS = Document[list[Throw]]("throws", list[Throw])
DRAWS = Document[list[Draw]]("draws", list[Draw])
