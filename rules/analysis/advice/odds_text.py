"""Writes the claims of an order, an option or a combat as rows of odds, or as a note for a button."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from rules.analysis.advice import predictions
from rules.analysis.advice.threats import chargers_of
from rules.analysis.odds.budget import Budget
from rules.analysis.odds.shots import is_simulated
from rules.engine.claims import Claim, claim_kinds, heading, in_words
from rules.engine.plans import Plan
from rules.engine.questions import Choice
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Side
from rules.orders import AdvanceLine, Cast, Fire, Manoeuvre, Order, Shoot, UnitOrder

_TRIALS: dict[type, str] = {Shoot: "shots", Fire: "shots", Cast: "castings"}


class Prospect(Struct, frozen=True):
    """A line such as "Win the round", "64%"."""

    what: str
    odds: str
    bad: bool = False
    claim: Claim | None = None  # what it foretells


def prospect_of(position: Position, side: Side, claim: Claim) -> Prospect:
    """Returns a claim's row in the odds that one side is shown."""
    is_theirs = position.units[claim.unit].side is not side
    return Prospect(heading(position, claim), claim.figure, claim_kinds()[claim.kind].bad != is_theirs, claim)


def needs_simulation(position: Position, order: Order) -> bool:
    """Returns whether its odds take too long to go with its preview."""
    if not isinstance(order, Shoot | Fire):
        return False
    return position.may_measure and is_simulated(position.named(order.unit))


def of_order(position: Position, order: Order, plan: Plan, budget: Budget | None = None) -> list[Prospect]:
    """Returns the odds of a legal order, without the claims that its plan has already put in words."""
    claims = _unsaid(predictions.of_order(position, order, plan, budget or Budget()), plan.claims)
    side = position.named(order.unit).side if isinstance(order, UnitOrder) else position.active
    rows = [prospect_of(position, side, claim) for claim in claims]
    if position.may_measure and isinstance(order, Manoeuvre | AdvanceLine):
        rows += _exposure(position.with_units(*plan.units), plan)
    return [*rows, *_trials(claims, _TRIALS.get(type(order), "rounds"))]


def in_brief(position: Position, order: Order, budget: Budget) -> str:
    """Returns the odds in a few words, to go beside an order that is on offer."""
    return _briefly(position, predictions.of_order(position, order, Plan("", ""), budget))


def of_combat(position: Position, unit: Unit, budget: Budget | None = None) -> list[Prospect]:
    """Returns the next round of the combat that it is in, and the Break test that it may face."""
    claims = predictions.of_combat(position, unit, budget or Budget())
    rows = [prospect_of(position, unit.side, claim) for claim in claims if claim.kind != "stands"]
    if stands := [claim for claim in claims if claim.kind == "stands"]:
        what = f"{heading(position, stands[0])} to {stands[-1].detail}"
        rows.append(Prospect(what, " · ".join(claim.figure for claim in stands)))
    return [*rows, *_trials(claims, "rounds")]


def of_answers(position: Position, question: Choice, budget: Budget | None = None) -> dict[str, str]:
    """Returns a note for each of its options that is a gamble, to follow the option's own."""
    return notes_of(position, question, predictions.of_options(position, question, budget or Budget()))


def notes_of(position: Position, question: Choice, claims: Mapping[str, list[Claim]]) -> dict[str, str]:
    """Returns the same notes, from claims that have been worked out."""
    unsaid = {
        option.value: _unsaid(claims.get(option.value, ()), option.claims) for option in question.options
    }
    return {value: note for value, each in unsaid.items() if (note := _briefly(position, each))}


def _unsaid(claims: Iterable[Claim], said: Sequence[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim not in said and not claim.goes_without_saying]


def _briefly(position: Position, claims: Iterable[Claim]) -> str:
    return in_words(position, (claim for claim in claims if not claim_kinds()[claim.kind].only_in_table))


def _trials(claims: Iterable[Claim], of: str) -> list[Prospect]:
    runs = max((claim.trials for claim in claims), default=0)
    return [Prospect("From", f"{runs} trial {of}")] if runs else []


def _exposure(after: Position, plan: Plan) -> Iterator[Prospect]:
    moved = [unit for unit in plan.units if unit.on_table and unit.living]
    if names := dict.fromkeys(enemy.name for unit in moved for enemy in chargers_of(after, unit)):
        yield Prospect("In charge reach of", ", ".join(names), bad=True)
