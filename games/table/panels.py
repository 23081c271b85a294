"""What each panel round the table shows of a scene. A panel is sent again only when this changes."""

from collections.abc import Callable
from dataclasses import dataclass

from games.battles.scenes import Scene
from games.table.drawing.troops import portrait
from games.table.magic import Pile, magic, pile
from rules.advice.cards import headcount
from rules.names import Phase, Side, UnitId, counted
from rules.orders import Choose, Order
from rules.position import Position
from rules.questions import Choice, Option, Orders
from rules.sorcery import Card
from rules.units import Unit, Whereabouts

Context = dict[str, object]

_TURN = (Phase.START, Phase.MOVEMENT, Phase.SHOOTING, Phase.COMBAT, Phase.MAGIC)
_WHOLE_PHASES = ("charges", "moves", "shooting", "casting")  # questions that are ended for the whole army


@dataclass(frozen=True)
class Chip:
    """A button that selects a unit."""

    id: UnitId
    side: Side
    name: str
    strength: int
    whereabouts: str  # reserve, gone, or nothing for a unit that is in the battle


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
    answers = []
    if isinstance(asked, Choice):
        answers = [_answer(option) for option in asked.options]
    elif isinstance(asked, Orders):
        answers = [Answer(asked.finish, asked.default, _left_undone(asked))]
    return {
        "question": asked,
        "shape": type(asked).__name__.lower(),
        "answers": answers,
        "chips": [_chip(position, position.units[unit]) for unit in asked.units],
    }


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
    points = zip(Side, scene.score, strict=True)
    return {"sides": [{"side": side, "army": armies[side].name, "points": won} for side, won in points]}


def dice(scene: Scene) -> Context:
    return {"fingerprint": scene.fingerprint, "seed": scene.seed}


def _left_undone(asked: Orders) -> str:
    if asked.kind not in _WHOLE_PHASES or not asked.units:
        return ""
    return f"{counted(len(asked.units), 'unit')} could still act"


def _answer(option: Option) -> Answer:
    card = pile(Card(option.value)) if option.value in list(Card) else None
    return Answer(option.label, Choose(option.value), option.note, card)


def _chip(position: Position, unit: Unit) -> Chip:
    standing = position.host_of(unit.id) or unit
    waiting = "reserve" if standing.whereabouts is Whereabouts.RESERVE else ""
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
    "dice": dice,
}
