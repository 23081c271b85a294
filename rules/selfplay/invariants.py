"""Checks what must hold whenever the referee is at rest. Each check yields a line for each thing that is wrong."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import json
from msgspec.structs import replace

from rules.chapters.movement.overlaps import overlapping_bases
from rules.engine.events import Event, EventKind
from rules.engine.plans import plan_for
from rules.engine.question_kinds import question_kinds
from rules.engine.questions import Orders
from rules.engine.views import see, visible_events
from rules.model.models import Model
from rules.model.position import Position
from rules.model.units import Unit
from rules.referee import Ruling, State
from rules.refusal import Refusal
from rules.rosters.item_catalogue import items
from rules.saving import position_from_data, position_to_data


def breaches(before: Position, ruling: Ruling) -> list[str]:
    state = ruling.state
    return [
        *overlapping_bases(before, state.position),
        *models_unaccounted(before, state.position, ruling.events),
        *broken_engagements(before, state),
        *dead_ends(state),
        *lost_in_saving(before, state),
        *leaks(before, ruling),
    ]


def models_unaccounted(before: Position, position: Position, events: Sequence[Event] = ()) -> Iterator[str]:
    had, has = _model_counts(before), _model_counts(position)
    if had != has:
        yield f"models created {sorted(has - had)}, or vanished {sorted(had - has)}"
    wounds = {model.id: model.wounds for model in _all_models(before.units.values())}
    healing = any(event.kind is EventKind.HEALING for event in events)
    gone = {model.id for unit in before.units.values() for model in unit.lost}
    for model in (model for unit in position.units.values() for model in unit.models):
        has_healed = model.wounds < wounds.get(model.id, 0)
        if model.id in gone or (has_healed and not healing) or model.wounds_left < 1:
            yield f"{model.id} has come back to life, healed, or stands with no wounds left"


def broken_engagements(before: Position, state: State) -> Iterator[str]:
    """Checks engagements.

    An engagement needs two enemies on the table, and so does a challenge. A step may be half way to ending one.
    """
    position = state.open_step.start if state.open_step else state.position
    if position.result:
        return
    for engagement in position.engagements:
        attacker, defender = pair = position.units[engagement.attacker], position.units[engagement.defender]
        if not (attacker.on_table and defender.on_table) or attacker.side is defender.side:
            yield f"{attacker.id} is engaged with {defender.id}, though they are not enemies on the table"
        elif not attacker.touches(defender) and not _may_be_apart(before, position, pair):
            yield f"{attacker.id} is engaged with {defender.id}, though they are not in contact"
    for duel in position.duels:
        if not all(map(position.find, duel)):
            yield f"the challenge between {' and '.join(duel)} has outlived one of them"


def _may_be_apart(before: Position, position: Position, pair: tuple[Unit, Unit]) -> bool:
    """Returns whether engaged units may be out of contact.

    COM-37: losses or a change of ranks may open a gap, until the next combat. Neither unit may walk away.
    """
    if any(unit.fleeing for unit in pair):
        return True
    if position.combats and not any(combat.fought for combat in position.combats):
        return False
    earlier = [before.units.get(unit.id, unit) for unit in pair]
    has_losses = any(len(was.models) != len(unit.models) for was, unit in zip(earlier, pair, strict=True))
    has_moved = any(was.pose != unit.pose for was, unit in zip(earlier, pair, strict=True))
    return has_losses or not has_moved


def lost_in_saving(before: Position, state: State) -> Iterator[str]:
    """Checks that what has changed comes back from JSON just as it was."""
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
    if question.kind not in question_kinds():
        yield f"no questions.toml declares the kind {question.kind}"
    try:
        if isinstance(question, Orders):
            plan_for(state.position, question, question.default)
        else:
            question.check(question.default)
    except Refusal as refusal:
        yield f"the default answer to {question.kind} is illegal: {refusal}"


def leaks(before: Position, ruling: Ruling) -> Iterator[str]:
    """Checks that nothing that a side keeps secret is named in what the public is shown."""
    view = see(ruling.state.position, ruling.state.question, None)
    if view.question:
        yield "the public can see a player's question"
    if view.position.deployment.unseen and (
        view.position.units
        or any(event.units and event.rule == "BAT-8" for event in visible_events(ruling.events, None))
    ):
        yield "the public can see an army that is deploying unseen"
    shown = (
        visible_events(ruling.events, None),
        view.waiting,
        view.position.secrets,
        list(view.position.units),
    )
    told = json.encode(shown).decode()
    kept = Counter(_secret_names(ruling.state.position))
    # One of two alike may have been revealed by this ruling, and then lost.
    for name in sorted(kept.keys() - (Counter(_secret_names(before)) - kept).keys()):
        is_named = name in told and _is_named(name, told, before)
        if is_named and not any(_is_openly_carried(position, name) for position in (before, view.position)):
            yield f"the public is told of {name}"


def _is_named(name: str, told: str, before: Position) -> bool:
    """Returns whether a text has this name, other than as the end of a longer name."""
    others = (*(item.name for item in items().values()), *_secret_names(before), *before.units)
    for longer in (other for other in others if other != name and other.endswith(name)):
        told = told.replace(longer, "")
    return f"{name}." in told or f'{name}"' in told


def _secret_names(position: Position) -> Iterator[str]:
    for secrets in position.secrets.values():
        yield from (item.name for carried in secrets.items.values() for item in carried)
        yield from (hidden.unit.id for hidden in secrets.hidden)


def _is_openly_carried(position: Position, name: str) -> bool:
    """Returns whether someone else openly carries the same item, such as a second scroll."""
    parts = (model.part for model in _all_models(position.units.values()))
    return any(
        any(name in item.name for item in part.items) or any(name in piece.name for piece in part.protections)
        for part in parts
    )


def _model_counts(position: Position) -> Counter[str]:
    """Counts the models. Hidden models count, and conjured ones do not."""
    hidden = (each.unit for secrets in position.secrets.values() for each in secrets.hidden)
    models = _all_models((*position.units.values(), *hidden))
    conjured = {unit.id for unit in position.units.values() if unit.conjured}
    return Counter(model.id for model in models if model.home not in conjured)


def _all_models(units: Iterable[Unit]) -> Iterator[Model]:
    """Yields the models of these units, living or lost."""
    return (model for unit in units for model in (*unit.models, *unit.lost))
