"""What each panel round the table shows of a scene. A panel is sent again only when this changes."""

from collections.abc import Callable
from dataclasses import dataclass

from games.battles.scenes import Scene
from games.table.drawing.troops import portrait
from games.table.magic import Pile, magic, pile
from games.table.victory import victory
from rules.advice import prospects
from rules.advice.cards import headcount
from rules.advice.idle import free_to_advance, left_idle, the_line
from rules.movement.rates import moves_left
from rules.names import Phase, Side, UnitId
from rules.orders import Choose, Order
from rules.policies import TERRAIN, THE_REST
from rules.position import Position
from rules.questions import Choice, Option, Orders
from rules.rulebook import scenario_of
from rules.sorcery import Card
from rules.standing import may_hurry, topic_of
from rules.story.score import for_quarters
from rules.units import Unit, Whereabouts

Context = dict[str, object]

_TURN = (Phase.START, Phase.MOVEMENT, Phase.SHOOTING, Phase.COMBAT, Phase.MAGIC)


@dataclass(frozen=True)
class Chip:
    """A button that selects a unit."""

    id: UnitId
    side: Side
    name: str
    strength: int
    whereabouts: str  # reserve, away, gone, or nothing for a unit that is in the battle


@dataclass(frozen=True)
class Answer:
    label: str
    order: Order
    note: str = ""
    card: Pile | None = None  # the one that it would play


def banner(scene: Scene) -> Context:
    view = scene.view
    position, waiting = view.position, view.waiting
    in_turn = position.phase not in (Phase.DEPLOYMENT, Phase.OVER)
    return {
        "turn": position.turn if in_turn else 0,
        "turns": position.terms.turns,
        "active": position.active,
        "active_army": position.armies[position.active].name,
        "phase": position.phase,
        "phases": _TURN if in_turn else (),
        "waiting": waiting,
        "awaited_army": waiting and position.armies[waiting.side].name,
        "awaited_player": waiting and scene.players[waiting.side],
        "prompt": view.question and view.question.prompt,
        "verdict": position.result and position.result.verdict,
    }


def question(scene: Scene) -> Context:
    position, asked = scene.view.position, scene.view.question
    if asked is None:
        return {}
    context: Context = {
        "question": asked,
        "shape": type(asked).__name__.lower(),
        "chips": [_chip(position, position.units[unit]) for unit in asked.units],
    }
    topic = topic_of(position, asked)
    context["terrain_policy"] = TERRAIN.policies[0] if topic is TERRAIN else None
    if isinstance(asked, Orders):
        return context | _ending(position, asked) | _line(position, asked)
    if isinstance(asked, Choice):
        odds = prospects.of_answers(position, asked)
        context["answers"] = [_answer(option, odds.get(option.value, "")) for option in asked.options]
    return context | {
        "topic": None if topic in (THE_REST, TERRAIN) else topic,
        "whose": position.units[asked.units[0]].name if topic and topic.by_unit else "",
        "may_hurry": may_hurry(position, asked),
    }


def _ending(position: Position, asked: Orders) -> Context:
    idle = left_idle(position, asked)
    return {"idle": idle, "idlers": [_chip(position, unit) for unit in idle.units]}


def _line(position: Position, asked: Orders) -> Context:
    free = free_to_advance(position, asked)
    paces = {
        unit.id: (round(walk, 2), round(max(walk, march), 2))
        for unit in free
        for walk, march in [moves_left(unit)]
    }
    whole = [unit.id for unit in the_line(position, asked)]
    return {"paces": paces, "whole_line": whole} if len(free) > 1 else {}


def armies(scene: Scene) -> Context:
    position = scene.view.position
    # A crew that is back at a machine leaves an empty unit behind, which is no loss.
    listed = [u for u in position.units.values() if u.models or u.lost or position.host_of(u.id)]
    return {
        "armies": [
            {
                "side": side,
                "name": position.armies[side].name,
                "player": scene.players[side],
                "chips": [_chip(position, unit) for unit in listed if unit.side is side],
            }
            for side in Side
        ]
    }


def sky(scene: Scene) -> Context:
    position = scene.view.position
    pairs = [pair for a, b in position.dogfights for pair in ((a, b), (b, a))]
    flyers = [
        {
            "id": unit.id,
            "side": unit.side,
            "name": unit.name,
            "strength": unit.strength,
            "portrait": portrait(unit),
            "foes": [position.units[foe].name for own, foe in pairs if own == unit.id],
        }
        for unit in position.aloft
    ]
    return {"flyers": flyers}


def result(scene: Scene) -> Context:
    position = scene.view.position
    if (final := position.result) is None:
        return {}
    scores = [
        {
            "side": side,
            "army": position.armies[side].name,
            "player": scene.players[side],
            "points": final.points(side),
            "awards": [award for award in final.awards if award.side is side],
            "won": final.winner is side,
        }
        for side in Side
    ]
    return {"verdict": final.verdict, "scores": scores, "key": scene.key}


def score(scene: Scene) -> Context:
    armies = scene.view.position.armies
    if not scenario_of(scene.view.position.terms).counts_points:
        return {}
    points = zip(Side, scene.score, strict=True)
    quarters = list(for_quarters(scene.view.position).values())
    return {
        "sides": [{"side": side, "army": armies[side].name, "points": won} for side, won in points],
        "quarters": quarters if any(quarters) else None,
    }


def dice(scene: Scene) -> Context:
    return {"key": scene.key, "fingerprint": scene.fingerprint, "seed": scene.seed}


def fair_play(scene: Scene) -> Context:
    """Undo, and the clock."""
    view = scene.view
    if not (scene.due and view.waiting):
        return {"may_undo": scene.may_undo}
    return {
        "may_undo": scene.may_undo,
        "key": scene.key,
        "due": scene.due,
        "awaited_player": scene.players[view.waiting.side],
        "may_claim": view.audience is view.waiting.side.enemy,
    }


def _answer(option: Option, odds: str) -> Answer:
    card = pile(Card(option.value)) if option.value in list(Card) else None
    return Answer(option.label, Choose(option.value), f"{option.note} {odds}".strip(), card)


def _chip(position: Position, unit: Unit) -> Chip:
    standing = position.host_of(unit.id) or unit
    waiting = standing.whereabouts if standing.whereabouts in (Whereabouts.RESERVE, Whereabouts.AWAY) else ""
    return Chip(unit.id, unit.side, unit.name, headcount(unit), waiting if standing.models else "gone")


# Each has a template and an element of the same name.
PANELS: dict[str, Callable[[Scene], Context]] = {
    "banner": banner,
    "question": question,
    "armies": armies,
    "magic": magic,
    "sky": sky,
    "result": result,
    "score": score,
    "victory": victory,
    "dice": dice,
    "fair_play": fair_play,
}
