"""Choices in close combat: challenges, pursuit and the shape of the line."""

from rules.casualties import pool_of
from rules.combat.pursuit import HOLD_BACK
from rules.combat.ranks import rank_bonus
from rules.computer.matchups import frailty, prowess
from rules.computer.missions import mission_of
from rules.computer.worth import VICTORY_POINT, worth
from rules.formation import rank_count
from rules.names import ModelId
from rules.orders import Allot, Order
from rules.parts import Trait
from rules.position import Position
from rules.questions import Allotment, Choice
from rules.secrets import View

_CLEARLY_BETTER = 1.5
_WOUNDS_A_BLOW = 0.3
_A_WOUND = 40  # points, for what it does toward winning the round


def challenge(view: View, question: Choice) -> str | None:
    """Only with a champion who outmatches every enemy that could accept."""
    position = view.position
    foes = (foe for key in question.units for foe in position.foes_of(key))
    rivals = [_mettle(position, model.id) for foe in foes for model in foe.models if model.is_character]
    best = strongest(view, question)
    return best if _mettle(position, best) > _CLEARLY_BETTER * max(rivals, default=0) else None


def strongest(view: View, question: Choice) -> str:
    """To accept a challenge with, or to send to the rear when the enemy has refused one."""
    return max(question.offered, key=lambda key: _mettle(view.position, key))


def _mettle(position: Position, model_id: ModelId) -> float:
    if not (found := position.find(model_id)):
        return 0
    model = found[1]
    return prowess(model.part) * model.wounds_left * model.part.profile.t


def allot(view: View, question: Allotment) -> Order:
    """Each row's blows all go at the target from which they can expect most."""
    rows = []
    for row in question.rows:
        best = max(row.targets, key=lambda target: _worth_striking(view.position, target.value, row.attacks))
        rows.append(tuple(row.attacks * (target is best) for target in row.targets))
    return Allot(tuple(rows))


def _worth_striking(position: Position, target: str, attacks: int) -> float:
    unit_id, _, pool = target.partition("/")
    unit = position.units.get(unit_id)
    if not unit or not (models := [model for model in unit.models if pool_of(model) == pool]):
        return 0
    model = models[0]
    wounds = attacks * frailty(model.part) * _WOUNDS_A_BLOW * (0.8 if model.part.profile.ws > 4 else 1)
    scored = min(wounds, sum(each.wounds_left for each in models))
    general = VICTORY_POINT * 2 * (Trait.GENERAL in model.part.rules)
    prize = (max(position.units[model.home].cost, VICTORY_POINT) + general) * model.is_hero
    return scored * (_A_WOUND + prize / (2 * model.wounds_left))


def pursue(view: View, question: Choice) -> str:
    position = view.position
    unit, *quarries = (position.units[key] for key in question.units)
    if mission_of(position, unit).post and HOLD_BACK not in question.barred:
        return HOLD_BACK
    return max(quarries, key=lambda quarry: worth(position, quarry)).id


def redress(view: View, question: Choice) -> str | None:
    """More blows, but never at the price of a rank that counts."""
    unit = view.position.units[question.units[0]]
    return question.options[-1].value if rank_count(unit) > rank_bonus(unit) + 1 else None
