"""Choices in close combat: challenges, pursuit and the shape of the line."""

from rules.combat.pursuit import HOLD_BACK
from rules.combat.ranks import rank_bonus
from rules.computer.matchups import prowess
from rules.computer.strategy import keeps_its_post
from rules.computer.worth import worth
from rules.formation import rank_count
from rules.names import ModelId
from rules.position import Position
from rules.questions import Choice
from rules.secrets import View

_CLEARLY_BETTER = 1.5


def challenge(view: View, question: Choice) -> str | None:
    """Only with a champion who outmatches every enemy that could accept."""
    position = view.position
    foes = (foe for key in question.units for foe in position.foes_of(key))
    rivals = [_mettle(position, model.id) for foe in foes for model in foe.models if model.is_character]
    best = strongest(view, question)
    return best if _mettle(position, best) > _CLEARLY_BETTER * max(rivals, default=0) else None


def strongest(view: View, question: Choice) -> str:
    """To accept a challenge with, or to send to the rear when the enemy has refused one."""
    return max((option.value for option in question.options), key=lambda key: _mettle(view.position, key))


def _mettle(position: Position, model_id: ModelId) -> float:
    if not (found := position.find(model_id)):
        return 0
    model = found[1]
    return prowess(model.part) * model.wounds_left * model.part.profile.t


def pursue(view: View, question: Choice) -> str:
    position = view.position
    unit, *quarries = (position.units[key] for key in question.units)
    if keeps_its_post(position, unit) and HOLD_BACK not in question.barred:
        return HOLD_BACK
    return max(quarries, key=lambda quarry: worth(position, quarry)).id


def redress(view: View, question: Choice) -> str | None:
    """More blows, but never at the price of a rank that counts."""
    unit = view.position.units[question.units[0]]
    return question.options[-1].value if rank_count(unit) > rank_bonus(unit) + 1 else None
