"""Converts between a battle's database rows and the referee's `State`. Only what has changed is written."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import filterfalse, starmap, zip_longest
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from games.battles import statements
from games.battles.models import MACHINE_ROLES, Battle, BattleUnit, MachinePart
from rules import saving
from rules.analysis.story.score import running_score
from rules.engine.formats.documents import FORMAT
from rules.model.models import Fate, Model
from rules.model.position import Position
from rules.model.terrain import Table
from rules.model.units import Unit
from rules.names import ModelId, Side, UnitId
from rules.referee import State


class _Placed(NamedTuple):
    """A machine part or crewman, and where in the position he is."""

    unit: UnitId
    place: int
    model: Model


def as_text(value: object) -> str:
    return json.encode(value).decode()


# --- Reading


def read(battle: Battle) -> State:
    parts = defaultdict(list)
    for part in battle.machine_parts.order_by("place"):
        parts[part.serves_id].append(part)
    units = (_unit_from(row, parts[row.pk], battle.format) for row in battle.units.all())
    return state_with(battle, units)


def state_with(battle: Battle, units: Iterable[Unit], table: Table | None = None) -> State:
    """Returns the state in a battle's own row, with these units. Its table is read too, unless that is given."""
    data = {name: json.decode(getattr(battle, name)) for name in ("position", "question", "open_step")}
    return state_from(data, battle.format, table or saving.TABLE.decode(battle.ground, battle.format), units)


def state_from(data: saving.Data, format_number: int, table: Table, units: Iterable[Unit]) -> State:
    """Returns the state that has this position, question and open step, as plain data."""
    whole = data | {"position": data["position"] | {"units": []}}
    return saving.STATE.read(whole, format_number, table=table, units=units)


def _unit_from(row: BattleUnit, parts: list[MachinePart], format_number: int) -> Unit:
    unit = saving.UNIT.decode(row.data, format_number)
    models, lost = list(unit.models), list(unit.lost)
    for part in parts:
        unhurt = saving.MODEL.decode(part.data, format_number)
        model = replace(unhurt, wounds=part.wounds, fate=Fate(part.state))
        (models if model.fate is Fate.ALIVE else lost).insert(part.place, model)
    return replace(unit, models=tuple(models), lost=tuple(lost))


# --- Writing


def columns(before: Position | None, state: State) -> dict[str, Any]:
    """Returns what the battle's own row holds of a state. The ground is left out, if it is as it was before."""
    position, result = state.position, state.position.result
    return {
        "format": FORMAT,
        **({} if before and before.table == position.table else {"ground": as_text(position.table)}),
        "position": as_text(saving.fields_of(position, but=("table", "units"))),
        "question": as_text(state.question),
        "open_step": as_text(state.open_step and saving.open_step_to_data(state.open_step, position)),
        "south_army": position.armies[Side.SOUTH].name,
        "north_army": position.armies[Side.NORTH].name,
        "table_name": position.table.name,
        "scenario": position.terms.scenario,
        "turn": position.turn,
        "active": position.active,
        "phase": position.phase,
        **{f"{side}_points": points for side, points in running_score(position).items()},
        "awaiting": state.question.side if state.question else "",
        "winner": (result and result.winner) or "",
        "verdict": result.verdict if result else "",
    }


class UnitRows(NamedTuple):
    """The rows to write and to delete, for the units and machine parts that have changed."""

    units: list[dict[str, object]]
    parts: list[tuple[UnitId, dict[str, object]]]
    units_gone: list[UnitId]
    parts_gone: set[ModelId]

    def write(self, battle: Battle) -> None:
        own, unique = {"battle_id": battle.pk}, ("battle_id", "slug")
        ids = statements.upsert(BattleUnit, [own | row for row in self.units], unique)
        statements.upsert(
            MachinePart, [own | row | {"serves_id": ids[key]} for key, row in self.parts], unique
        )
        if self.parts_gone:
            battle.machine_parts.filter(slug__in=self.parts_gone).delete()
        if self.units_gone:
            battle.units.filter(slug__in=self.units_gone).delete()


def changed_rows(before: Position | None, after: Position) -> UnitRows:
    old = before.units if before else {}
    in_their_places = zip_longest(after.units.values(), old.values())
    changed = {place: unit for place, (unit, was) in enumerate(in_their_places) if unit and unit != was}
    gone = [unit_id for unit_id in old if unit_id not in after.units]
    old_parts = _parts_of(old[key] for key in (*(unit.id for unit in changed.values()), *gone) if key in old)
    new_parts = _parts_of(changed.values())
    moved_or_hurt = (placed for slug, placed in new_parts.items() if old_parts.get(slug) != placed)
    parts = [(placed.unit, _part_row(placed)) for placed in moved_or_hurt]
    return UnitRows(
        list(starmap(_unit_row, changed.items())), parts, gone, old_parts.keys() - new_parts.keys()
    )


def _has_own_row(model: Model) -> bool:
    return model.part.role in MACHINE_ROLES


def _parts_of(units: Iterable[Unit]) -> dict[ModelId, _Placed]:
    return {
        model.id: _Placed(unit.id, place, model)
        for unit in units
        for models in (unit.models, unit.lost)
        for place, model in enumerate(models)
        if _has_own_row(model)
    }


def _unit_row(place: int, unit: Unit) -> dict[str, object]:
    models, lost = (tuple(filterfalse(_has_own_row, group)) for group in (unit.models, unit.lost))
    return {
        "slug": unit.id,
        "place": place,
        "side": unit.side.value,
        "name": unit.name,
        "entry": unit.entry,
        "strength": unit.strength,
        "data": as_text(saving.unit_to_data(replace(unit, models=models, lost=lost))),
    }


def _part_row(placed: _Placed) -> dict[str, object]:
    model = placed.model
    return {
        "slug": model.id,
        "name": model.part.name,
        "role": model.part.role.value,
        "place": placed.place,
        "wounds": model.wounds,
        "state": model.fate.value,
        "data": as_text(replace(model, wounds=0, fate=Fate.ALIVE)),
    }
