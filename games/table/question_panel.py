"""Builds the context of the panel that asks a player the open question."""

from msgspec import Struct
from msgspec.structs import replace

from games.battles.scenes import Scene
from games.table import odds
from games.table.drawing.svg import number
from games.table.magic import Pile, pile
from games.table.names import named
from games.table.panel_items import Chip, PanelItems, Remark, chip
from rules.analysis.advice.answers import advised_first, plan_of_default, way_out
from rules.analysis.advice.idle import free_to_advance, left_idle, the_line
from rules.analysis.standing_orders import may_hurry, topic_of
from rules.chapters.movement.rates import moves_left
from rules.chapters.policies import TERRAIN, THE_REST
from rules.engine.questions import Choice, Laying, Option, Orders
from rules.model.magic import Card
from rules.model.position import Position
from rules.model.units import Unit
from rules.orders import Choose, Order


class AnswerButton(Struct, frozen=True):
    label: str
    order: Order
    note: str = ""
    card: Pile | None = None  # the one that it would play


def question(scene: Scene) -> dict[str, object]:
    position, asked = scene.view.position, scene.view.question
    if asked is None:
        return {}
    shape, prompt = type(asked).__name__.lower(), named(asked.prompt, position.units.values())
    if isinstance(asked, Orders) and not isinstance(asked, Laying):
        orders = {"shape": shape, "kind": asked.kind, "prompt": prompt}
        return orders | _due(position, asked) | _ending(position, asked)
    topic = topic_of(position, asked)
    context: dict[str, object] = {
        "shape": shape,
        "question": asked,
        "prompt": prompt,
        "terrain_policy": TERRAIN.policies[0] if topic is TERRAIN else None,
        "topic": None if topic in (THE_REST, TERRAIN) else topic,
        "whose": position.units[asked.units[0]].name if topic and topic.by_unit else "",
        "may_hurry": may_hurry(position, asked),
    }
    if isinstance(asked, Choice):
        known, context["simulation_url"] = odds.of_answers(scene, asked)
        options = advised_first(position, asked)
        context["answers"] = [_answer(position, option, known.get(option.value, "")) for option in options]
    return context


def _due(position: Position, asked: Orders) -> dict[str, object]:
    free = {unit.id for unit in free_to_advance(position, asked)}
    line = {unit.id for unit in the_line(position, asked)}

    def due(unit: Unit) -> Chip:
        paces = _paces(unit) if unit.id in free else ""
        button = chip(unit, position.standing_in(unit.id), "due", paces)
        return replace(
            button, of_the_line=unit.id in line, has_moved=asked.kind == "moves" and unit.this_turn.moved
        )

    return {
        "due": PanelItems(due(position.units[key]) for key in asked.units),
        "several_may_advance": len(free) > 1,
        "has_a_line": bool(line),
    }


def _paces(unit: Unit) -> str:
    walk, march = moves_left(unit)
    return f"{number(walk)} {number(max(walk, march))}"


def _ending(position: Position, asked: Orders) -> dict[str, object]:
    idle, usual = left_idle(position, asked), plan_of_default(position, asked)
    who = idle.units[0].name if len(idle.units) == 1 else f"{len(idle.units)} units"
    forgotten = idle.units if idle.likely_forgotten else ()
    return {
        "finish": asked.finish,
        "done": asked.default,
        "outlook": usual.outlook,
        "danger": usual.warning,
        "way_out": usual.warning and way_out(position, asked),
        "could": idle.could,
        "idling": PanelItems([Remark("idling", f"{who} could still {idle.could}")] if idle.units else []),
        "forgotten": PanelItems(chip(unit, position.standing_in(unit.id), "idle") for unit in forgotten),
        "warns": bool(forgotten),
    }


def _answer(position: Position, option: Option, chances: str) -> AnswerButton:
    card = pile(Card(option.value)) if option.value in list(Card) else None
    label = named(option.label, position.units.values())
    return AnswerButton(label, Choose(option.value), f"{option.note} {chances}".strip(), card)
