"""What must hold whenever the referee is at rest. Each check yields a line for each thing that is wrong."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from msgspec import json
from msgspec.structs import replace

from rules.geometry.shapes import TOUCH, overlaps
from rules.names import Side
from rules.plans import plan_for
from rules.position import Position
from rules.questions import Orders
from rules.referee import Ruling, State
from rules.refusal import Refusal
from rules.saving import position_from_data, position_to_data
from rules.secrets import heard, see
from rules.terrain import Ground


def breaches(before: Position, ruling: Ruling) -> list[str]:
    state = ruling.state
    return [
        *overlapping_bases(before, state.position),
        *models_unaccounted(before, state.position),
        *dead_ends(state),
        *lost_in_saving(before, state),
        *leaks(ruling),
    ]


def overlapping_bases(before: Position, position: Position) -> Iterator[str]:
    """Only units that have changed are looked at: the rest were looked at last time."""
    depth = 3 * TOUCH
    for unit in position.on_table:
        if before.units.get(unit.id) is unit:
            continue
        if any(overlaps(a, b, depth) for a, b in combinations((unit.bases[m.id] for m in unit.standing), 2)):
            yield f"models of {unit.id} overlap each other"
        for other in position.on_table:
            near = other is not unit and other.outline.near(unit.outline, 0)
            if near and any(overlaps(a, b, depth) for a in unit.bases.values() for b in other.bases.values()):
                yield f"{unit.id} overlaps {other.id}"
        for feature in position.table.features:
            if (
                feature.ground is Ground.IMPASSABLE
                and not unit.garrison
                and any(overlaps(s, feature.shape, depth) for s in unit.footprint)
            ):
                yield f"{unit.id} stands in the {feature.name}"
        if not position.table.holds(unit.outline, depth):
            yield f"{unit.id} is over the table's edge"


def models_unaccounted(before: Position, position: Position) -> Iterator[str]:
    had, has = _census(before), _census(position)
    if had != has:
        yield f"models created {sorted(has - had)}, or vanished {sorted(had - has)}"
    wounds = {
        model.id: model.wounds for unit in before.units.values() for model in (*unit.models, *unit.lost)
    }
    gone = {model.id for unit in before.units.values() for model in unit.lost}
    for model in (model for unit in position.units.values() for model in unit.models):
        if model.id in gone or model.wounds < wounds.get(model.id, 0) or model.wounds_left < 1:
            yield f"{model.id} has come back to life, healed, or stands with no wounds left"


def lost_in_saving(before: Position, state: State) -> Iterator[str]:
    """What has changed must come back from JSON just as it was."""
    changed = {key: unit for key, unit in state.position.units.items() if before.units.get(key) is not unit}
    position = replace(state.position, units=changed)
    if position_from_data(json.decode(json.encode(position_to_data(position)))) != position:
        yield "the position does not survive being saved"


def dead_ends(state: State) -> Iterator[str]:
    question = state.question
    if question is None:
        if not state.position.result:
            yield "the battle has stopped with neither a question nor a result"
        return
    try:
        if isinstance(question, Orders):
            plan_for(state.position, question, question.default)
        else:
            question.check(question.default)
    except Refusal as refusal:
        yield f"the default answer to {question.kind} is illegal: {refusal}"


def leaks(ruling: Ruling) -> Iterator[str]:
    state = ruling.state
    for audience in (*Side, None):
        view = see(state.position, state.question, audience)
        if view.question and view.question.side is not audience:
            yield f"{audience or 'the public'} can see another's question"
        if any(event.secret_to not in (None, audience) for event in heard(ruling.events, audience)):
            yield f"{audience or 'the public'} can see another's event"


def _census(position: Position) -> Counter[str]:
    return Counter(model.id for unit in position.units.values() for model in (*unit.models, *unit.lost))
