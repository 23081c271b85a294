"""Positions and units as plain JSON data, and back. A part is written once, however many models share it."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.battle import Records
from rules.names import UnitId
from rules.parts import Part
from rules.position import Position
from rules.questions import Question
from rules.referee import OpenStep, State
from rules.units import Model, Unit

Data = dict[str, Any]

_MODEL_DEFAULTS = {f.name: f.default for f in msgspec.structs.fields(Model) if not f.required}


def unit_to_data(unit: Unit) -> Data:
    parts: dict[Part, int] = {}

    def written(model: Model) -> Data:
        fields = {name: value for name, value in asdict(model).items() if value != _MODEL_DEFAULTS.get(name)}
        return fields | {"part": parts.setdefault(model.part, len(parts))}

    models = {"models": [written(m) for m in unit.models], "lost": [written(m) for m in unit.lost]}
    data: Data = msgspec.to_builtins(replace(unit, models=(), lost=()))
    return data | dict(msgspec.to_builtins(models | {"parts": list(parts)}))


def unit_from_data(data: Data) -> Unit:
    parts = msgspec.convert(data["parts"], list[Part])

    def read(models: list[Data]) -> tuple[Model, ...]:
        return msgspec.convert(
            [model | {"part": parts[model["part"]]} for model in models], tuple[Model, ...]
        )

    bare = msgspec.convert(data | {"models": (), "lost": ()}, Unit)
    return replace(bare, models=read(data["models"]), lost=read(data["lost"]))


def units_to_data(position: Position, like: Position | None = None) -> list[tuple[UnitId, Data | None]]:
    """A list, because their order matters. A unit that is just as it is in `like` is written as null."""
    known = like.units if like else {}
    return [
        (key, None if known.get(key) is unit or known.get(key) == unit else unit_to_data(unit))
        for key, unit in position.units.items()
    ]


def position_to_data(position: Position, like: Position | None = None) -> Data:
    data: Data = msgspec.to_builtins(replace(position, units={}))
    return data | {"units": units_to_data(position, like)}


def position_from_data(data: Data, like: Position | None = None) -> Position:
    known = like.units if like else {}
    units = {unit_id: unit_from_data(unit) if unit else known[unit_id] for unit_id, unit in data["units"]}
    return replace(msgspec.convert(data | {"units": {}}, Position), units=units)


class _SavedStep(Struct):
    start: Data
    records: Records
    published: int


def open_step_to_data(open_step: OpenStep, position: Position) -> Data:
    """`position` is the one at the question, which is stored beside it."""
    start = position_to_data(open_step.start, like=position)
    return dict(msgspec.to_builtins(_SavedStep(start, open_step.records, open_step.published)))


def open_step_from_data(data: Data, position: Position) -> OpenStep:
    saved = msgspec.convert(data, _SavedStep)
    return OpenStep(position_from_data(saved.start, like=position), saved.records, saved.published)


def question_from_data(data: Data) -> Question:
    question: Question = msgspec.convert(data, Question)
    return question


def state_to_data(state: State) -> Data:
    return {
        "position": position_to_data(state.position),
        "question": msgspec.to_builtins(state.question),
        "open_step": state.open_step and open_step_to_data(state.open_step, state.position),
    }


def state_from_data(data: Data) -> State:
    position = position_from_data(data["position"])
    if data["question"] is None:
        return State(position)
    return State(
        position, question_from_data(data["question"]), open_step_from_data(data["open_step"], position)
    )
