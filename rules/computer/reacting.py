"""Chooses how the computer's units react to a charge."""

from rules.analysis.odds.fleeing import rough_chance_to_get_away
from rules.analysis.odds.leadership import chance_to_pass
from rules.chapters.movement.rates import charge_move
from rules.chapters.movement.reactions import charges_at
from rules.computer.matchups import estimate_charge
from rules.computer.unit_values import turns_to_come, worth
from rules.engine.question_kinds import question_kind
from rules.engine.questions import Choice
from rules.engine.views import View
from rules.model.combats import Reaction
from rules.model.position import Position
from rules.model.units import Unit

_NERVE = 0.12  # how much safer flight must look, since it also gives up ground and a turn


@question_kind("charge-reaction").computer_answers
def react(view: View, question: Choice) -> str:
    position, offered = view.position, question.offered
    unit = position.units[question.units[0]]
    if Reaction.FLEE in offered and _is_safer_running(position, unit):
        return Reaction.FLEE
    return Reaction.STAND_AND_SHOOT if Reaction.STAND_AND_SHOOT in offered else offered[0]


def _is_safer_running(position: Position, unit: Unit) -> bool:
    if unit.machine or position.is_engaged(unit.id) or not turns_to_come(position, unit.side):
        return False  # a unit that is fleeing at the end is as good as dead
    survives, to_spare = 1.0, 0.0
    for charge in charges_at(position, unit.id):
        charger = position.units[charge.unit]
        if (spare := charge_move(charger) - charger.distance_to(unit)) >= 0:
            lost, won = estimate_charge(position, charger, unit, charge.face)
            survives *= 1 - lost + won * worth(position, charger) / max(worth(position, unit), 1)
            to_spare = max(to_spare, spare)
    escapes = rough_chance_to_get_away(position, unit, to_spare)
    return escapes * chance_to_pass(position, unit) > survives + _NERVE
