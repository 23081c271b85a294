"""Builds the context of each panel round the table. A panel is sent again only when its context changes."""

from collections.abc import Callable

from games.battles.scenes import Scene
from games.table.drawing.troops import portrait
from games.table.magic import magic
from games.table.panel_items import PanelItems, chip
from games.table.question_panel import question
from rules.analysis.story.score import for_quarters
from rules.chapters.scenario.registry import scenario_of
from rules.names import Phase, Side
from rules.scenarios.limits import WORDING, limits_of

Context = dict[str, object]

_TURN = (Phase.START, Phase.MOVEMENT, Phase.SHOOTING, Phase.COMBAT, Phase.MAGIC)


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
        "guessing": position.this_phase.guessing,
        "phases": _TURN if in_turn else (),
        "waiting": waiting,
        "awaited_army": waiting and position.armies[waiting.side].name,
        "awaited_player": waiting and scene.players[waiting.side],
        "prompt": view.question and view.question.prompt,
        "verdict": position.result and position.result.verdict,
    }


def armies(scene: Scene) -> Context:
    position = scene.view.position
    chips = [
        scene.memo(chip, unit, standing, "army", of=unit.id)
        for unit in position.units.values()
        # A crew that is back at a machine leaves an empty unit behind, which is no loss.
        if (standing := position.standing_in(unit.id)).models or unit.lost
    ]
    by_side = {side.value: PanelItems([each for each in chips if each.side is side]) for side in Side}
    return {"armies": [_heading(scene, side) for side in Side], **by_side}


def _heading(scene: Scene, side: Side, **details: object) -> Context:
    """Returns the names of a side's army and player, with whatever else a panel says of that side."""
    army = scene.view.position.armies[side]
    return {"side": side, "army": army.name, "player": scene.players[side], **details}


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
    if (final := scene.view.position.result) is None:
        return {}
    awards = {side: [award for award in final.awards if award.side is side] for side in Side}
    scores = [_heading(scene, side, points=final.points(side), awards=awards[side]) for side in Side]
    return {"verdict": final.verdict, "winner": final.winner, "scores": scores, "key": scene.key}


def score(scene: Scene) -> Context:
    """Returns who plays each side and, if the scenario counts them, its victory points."""
    position = scene.view.position
    if not scenario_of(position.terms).counts_points:
        return {"sides": [_heading(scene, side) for side in Side]}
    quarters = for_quarters(position)
    scored = zip(Side, scene.score, strict=True)
    return {
        "sides": [_heading(scene, side, points=points, quarters=quarters[side]) for side, points in scored]
    }


def dice(scene: Scene) -> Context:
    return {"key": scene.key, "fingerprint": scene.fingerprint, "seed": scene.seed}


def fair_play(scene: Scene) -> Context:
    """Returns the context for the Undo button and the clock."""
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


def warning(scene: Scene) -> Context:
    """Offers a warning to the player who is kept waiting, or shows it to the one who is awaited."""
    seat, waiting = scene.view.audience, scene.view.waiting
    if waiting and scene.may_warn and seat is waiting.side.enemy:
        return {"key": scene.key}
    return {"due": scene.due} if waiting and scene.under_warning and seat is waiting.side else {}


def victory(scene: Scene) -> Context:
    """Returns the battle's victory terms, and how they stand."""
    position = scene.view.position
    terms, scenario = position.terms, scenario_of(position.terms)
    return {
        "scenario": scenario,
        "progress": scenario.progress(position),
        "limits": [WORDING[limit] for limit in limits_of(terms)],
        "sides": [_heading(scene, side, role=scenario.role_of(terms, side)) for side in Side],
    }


Panel = Callable[[Scene], Context]

# Each has a template and an element of the same name. Those that everyone shares are given no secrets.
SHARED_PANELS: tuple[Panel, ...] = (armies, sky, result, score, victory, dice)
OWN_PANELS: tuple[Panel, ...] = (banner, question, magic, fair_play, warning)
