"""Positions and units as plain JSON data, and back. A part is written once, however many models share it."""

from collections.abc import Container
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.battle import Records
from rules.miniatures import Model
from rules.names import UnitId
from rules.parts import Part
from rules.position import Position
from rules.questions import Question
from rules.referee import OpenStep, State
from rules.units import Unit

Data = dict[str, Any]

_POSITION_DEFAULTS = {f.name: f.default for f in msgspec.structs.fields(Position)}
_BULKY = ("table", "secrets")


def unit_to_data(unit: Unit) -> Data:
    parts: dict[Part, int] = {}

    def written(model: Model) -> Model:
        place: Any = parts.setdefault(model.part, len(parts))
        return replace(model, part=place)

    numbered = replace(unit, models=tuple(map(written, unit.models)), lost=tuple(map(written, unit.lost)))
    data: Data = msgspec.to_builtins(numbered)
    return data | {"parts": msgspec.to_builtins(list(parts))}


def unit_from_data(data: Data) -> Unit:
    parts = msgspec.convert(data["parts"], list[Part])

    def read(models: list[Data]) -> tuple[Model, ...]:
        return msgspec.convert(
            [model | {"part": parts[model["part"]]} for model in models], tuple[Model, ...]
        )

    bare = msgspec.convert(data | {"models": (), "lost": ()}, Unit)
    return replace(bare, models=read(data["models"]), lost=read(data.get("lost", [])))


def units_to_data(position: Position, like: Position | None = None) -> list[tuple[UnitId, Data | None]]:
    """A list, because their order matters. A unit that is just as it is in `like` is written as null."""
    known = like.units if like else {}
    return [
        (key, None if known.get(key) is unit or known.get(key) == unit else unit_to_data(unit))
        for key, unit in position.units.items()
    ]


def fields_of(position: Position, but: Container[str]) -> Data:
    """As they are, for an encoder. Those that have their default are left out."""
    return {
        name: value
        for name, value in asdict(position).items()
        if name not in but and value != _POSITION_DEFAULTS[name]
    }


def position_to_data(position: Position, like: Position | None = None) -> Data:
    """What is bulky and seldom changes is left out, if it is just as it is in `like`."""
    shared = [name for name in _BULKY if like and getattr(like, name) == getattr(position, name)]
    data: Data = msgspec.to_builtins(fields_of(position, but=("units", *shared)))
    return data | {"units": units_to_data(position, like)} | ({"shared": shared} if shared else {})


def position_from_data(data: Data, like: Position | None = None) -> Position:
    known = like.units if like else {}
    units = {unit_id: unit_from_data(unit) if unit else known[unit_id] for unit_id, unit in data["units"]}
    shared = {name: getattr(like, name) for name in _BULKY if like and name in data.get("shared", ())}
    return replace(msgspec.convert(data | shared | {"units": {}}, Position), units=units)


class _SavedStep(Struct):
    start: Data
    records: Records
    published: int


def open_step_to_data(open_step: OpenStep, position: Position) -> Data:
    """`position` is the one at the question, which is stored beside it."""
    return {
        "start": position_to_data(open_step.start, like=position),
        "records": msgspec.to_builtins(open_step.records),
        "published": open_step.published,
    }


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
