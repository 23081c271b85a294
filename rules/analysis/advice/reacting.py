"""Advises a charged unit, by the odds on its buttons or, where those must be simulated, by a rule of thumb."""

from collections import Counter
from math import fsum

from rules.analysis.advice.predictions import exact_odds_of_options
from rules.analysis.odds.fleeing import rough_chance_to_get_away
from rules.analysis.odds.leadership import chance_to_pass
from rules.chapters.movement.rates import charge_move
from rules.chapters.movement.reactions import charges_at
from rules.engine.questions import Choice
from rules.model.combats import Reaction
from rules.model.position import Position
from rules.model.units import Unit

_OUTRUNS_PURSUIT = 0.4  # about how often broken troops get away
_TRIES_TO_RALLY = 2
_MARGIN = 0.2  # how much safer flight must be, since it also gives up ground and a turn
_SHOT = 0.15  # and how much more if it gives up a shot, which the odds of holding leave out


def advised_reaction(position: Position, question: Choice) -> Reaction | None:
    """Returns flight if that is clearly the likelier to save the unit, and otherwise a shot if it has one."""
    if Reaction.FLEE in question.offered and _is_safer_fleeing(position, question):
        return Reaction.FLEE
    return Reaction.STAND_AND_SHOOT if Reaction.STAND_AND_SHOOT in question.offered else None


def _is_safer_fleeing(position: Position, question: Choice) -> bool:
    unit = position.units[question.units[0]]
    is_too_late_to_rally = position.turn == position.terms.turns and position.active is not position.first
    if not position.may_measure or is_too_late_to_rally or unit.machine or position.is_engaged(unit.id):
        return False
    is_broken, gets_away = _chances(position, question, unit)
    rallies = 1 - (1 - chance_to_pass(position, unit)) ** _TRIES_TO_RALLY
    margin = _MARGIN + _SHOT * (Reaction.STAND_AND_SHOOT in question.offered)
    return gets_away * rallies > 1 - is_broken * (1 - _OUTRUNS_PURSUIT * rallies) + margin


def _chances(position: Position, question: Choice, unit: Unit) -> tuple[float, float]:
    """Returns the chances that it is broken if it holds, and that it gets away if it flees."""
    options = exact_odds_of_options(position, question) or {}
    shown = {claim.kind: claim.value for claims in options.values() for claim in claims}
    if "gets-away" in shown and shown.keys() & {"is-broken", "reaches"}:
        return shown.get("is-broken", 0), shown["gets-away"]
    theirs = to_spare = 0.0
    for charge in charges_at(position, unit.id):
        charger, rolling = position.units[charge.unit], charge.momentum
        start, move = (charger.at(rolling.at), rolling.left) if rolling else (charger, charge_move(charger))
        if (spare := move - start.distance_to(unit)) >= 0:
            theirs, to_spare = theirs + _points(position, charger), max(to_spare, spare)
    # Troops of twice the points are taken to win four times in five.
    is_broken = theirs**2 / (theirs**2 + _points(position, unit) ** 2 or 1)
    return is_broken, shown.get("gets-away", rough_chance_to_get_away(position, unit, to_spare))


def _points(position: Position, unit: Unit) -> float:
    """Returns what was paid for the models that stand in it now."""
    present = Counter(model.home for model in unit.models)
    homes = ((position.units[key], number) for key, number in present.items())
    return fsum(home.cost * number / (number + len(home.lost)) for home, number in homes)
