"""Gives all the claims that a player is shown for an order, an option or a combat, from his view of the battle.

The page writes its odds from these, and self-play checks them. A player who may not measure gets none that would
tell him a distance.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.analysis.advice.character_claims import of_character
from rules.analysis.advice.pursuit_claims import of_pursuit
from rules.analysis.advice.spell_claims import of_casting
from rules.analysis.odds.budget import Budget, OverBudget
from rules.analysis.odds.dives import dive_odds
from rules.analysis.odds.fights import (
    ChargeOdds,
    FightOdds,
    charge_odds,
    declared_charge_odds,
    fight_odds,
    offered_charge_odds,
)
from rules.analysis.odds.fleeing import chance_to_get_away, chance_to_outrun
from rules.analysis.odds.leadership import chance_to_pass, chance_to_stand
from rules.analysis.odds.shots import ShotOdds, is_simulated, shot_odds, stand_and_shoot_odds
from rules.chapters.combat.pursuit import HOLD_BACK, is_sheltered
from rules.chapters.magic.items.revealing import as_known_to
from rules.chapters.movement.reactions import chargers_to_shoot, charges_at
from rules.chapters.shooting.methods import may_shoot
from rules.engine.claims import Claim
from rules.engine.plans import Plan
from rules.engine.questions import Choice, Option
from rules.model import combats
from rules.model.combats import Reaction
from rules.model.items import RevealOn
from rules.model.position import Position
from rules.model.units import Unit, Whereabouts
from rules.names import Phase, Side, UnitId
from rules.orders import Cast, Charge, Fire, Manoeuvre, Order, Shoot

MOST_WITH_ODDS = 12  # of a unit's offers, or of a question's options

_OF_NERVE = ("pursuit", "frenzied-charge", "redirect", "charge-reaction")  # questions whose odds count a test
_MARGINS = range(1, 6)


def of_order(position: Position, order: Order, plan: Plan, budget: Budget) -> list[Claim]:
    """Returns the claims of a legal order: its plan's, and then its odds."""
    odds = _sampled(_odds_of_order(position, order, budget), budget) if position.may_measure else []
    return [*plan.claims, *_shot_forgone(position, order, plan), *odds]


def of_option(position: Position, question: Choice, option: Option, budget: Budget) -> list[Claim]:
    """Returns the claims of an option: its own, and then its odds."""
    return [*option.claims, *_sampled(_odds_of_option(position, question, option.value, budget), budget)]


def of_options(position: Position, question: Choice, budget: Budget) -> dict[str, list[Claim]]:
    """Returns the claims of a question's options, by their values."""
    options = question.options[:MOST_WITH_ODDS]
    return {option.value: of_option(position, question, option, budget) for option in options}


def exact_odds_of_options(position: Position, question: Choice) -> dict[str, list[Claim]] | None:
    """Returns the options' claims, unless they must be simulated.

    They are kept on the position, since both the buttons and the advice read them.
    """
    kept = vars(position).get("odds of options")
    if not kept or kept[0] != question:
        try:
            kept = question, of_options(position, question, Budget(runs=0))
        except OverBudget:
            kept = question, None
        vars(position)["odds of options"] = kept
    claims: dict[str, list[Claim]] | None = kept[1]
    return claims


def of_combat(position: Position, unit: Unit, budget: Budget) -> list[Claim]:
    """Returns the claims for the next round of a unit's combat, and for the Break test that it may face."""
    if unit.fleeing or all(foe.fleeing for foe in position.foes_of(unit.id)) or position.this_phase.guessing:
        return []
    known = _with_own_nerve(position, unit.side)
    stands = (
        Claim(
            "stands", unit.id, value=chance_to_stand(known, known.units[unit.id], margin), detail=str(margin)
        )
        for margin in _MARGINS
    )
    return [*_sampled(_of_next_round(position, unit.id, budget), budget), *stands]


def _sampled(claims: Iterator[Claim], budget: Budget) -> list[Claim]:
    """Works the claims out, and marks them with the number of runs if that took a simulation."""
    budget.runs_made = 0
    return [replace(claim, trials=budget.runs_made) for claim in list(claims)]


def _with_own_nerve(position: Position, side: Side) -> Position:
    """Returns the position with the secret items applied that steady a side, or frighten its enemies."""
    return as_known_to(position, side, RevealOn.LEADERSHIP, RevealOn.FEAR)


# --- Orders


def _odds_of_order(position: Position, order: Order, budget: Budget) -> Iterator[Claim]:
    if isinstance(order, Shoot | Fire):
        shot = shot_odds(position, order, budget=budget)
        yield from (*of_character(position, order, shot), *_of_shot(order.unit, shot))
    if isinstance(order, Cast):
        yield from of_casting(position, order, budget)
    # A charge by magic needs no sight or path, and so has no ordinary odds (MAG-22).
    if not isinstance(order, Charge) or position.phase is Phase.MAGIC:
        return
    position = _with_own_nerve(position, position.units[order.unit].side)
    if position.units[order.unit].whereabouts is Whereabouts.ALOFT:
        dive = dive_odds(position, order, budget)
        yield Claim("makes-contact", order.unit, order.target, dive.contact)
        yield from _of_charge(order.unit, order.target, dive)
    elif position.units[order.target].fleeing:
        yield Claim("gets-away", order.target, value=chance_to_outrun(position, order, budget))
    else:
        yield from _of_charge(order.unit, order.target, charge_odds(position, order, budget))


def _shot_forgone(position: Position, order: Order, plan: Plan) -> Iterator[Claim]:
    """Yields the claim that a move costs a unit its shot. A line's plan has its own warning of this."""
    if isinstance(order, Manoeuvre) and plan.units and position.phase is Phase.MOVEMENT:
        moved = plan.units[0]
        if may_shoot(position.units.get(moved.id, moved)) and not may_shoot(moved):
            yield Claim("loses-shot", moved.id, detail="marching" if moved.this_turn.marched else "moving")


# --- Options


def _odds_of_option(position: Position, question: Choice, value: str, budget: Budget) -> Iterator[Claim]:
    position = _with_own_nerve(position, question.side) if question.kind in _OF_NERVE else position
    match question.kind:
        case "next-combat" if foes := position.foes_of(value):
            own = value if position.units[value].side is question.side else foes[0].id
            yield from _of_next_round(position, own, budget)
        case "pursuit" if value == HOLD_BACK:
            key = question.units[0]
            yield Claim(
                "holds-back",
                key,
                value=1 if is_sheltered(position, key) else chance_to_pass(position, position.units[key]),
            )
        case "pursuit" if position.may_measure:
            yield from of_pursuit(position, question.units[0], value, budget)
        case "frenzied-charge" | "redirect" if position.may_measure and value in question.units[1:]:
            if not position.units[value].fleeing:
                charger = question.units[0]
                yield from _of_charge(charger, value, offered_charge_odds(position, charger, value, budget))
        case "stand-and-shoot-target" if position.may_measure:
            yield from _of_standing_shot(
                position, position.units[question.units[0]], position.units[value], budget
            )
        case "charge-reaction" if position.may_measure:
            yield from _of_reaction(position, position.units[question.units[0]], Reaction(value), budget)


def _of_reaction(position: Position, unit: Unit, reaction: Reaction, budget: Budget) -> Iterator[Claim]:
    charges = charges_at(position, unit.id)
    if reaction is Reaction.HOLD:
        yield from _of_holding(position, unit, charges[:MOST_WITH_ODDS], budget)
    elif reaction is Reaction.STAND_AND_SHOOT:
        yield from _of_standing_shot(position, unit, chargers_to_shoot(position, unit)[0], budget)
    elif not unit.machine and not position.is_engaged(unit.id):
        yield Claim("gets-away", unit.id, value=chance_to_get_away(position, unit, budget))


def _of_standing_shot(position: Position, unit: Unit, charger: Unit, budget: Budget) -> Iterator[Claim]:
    if not is_simulated(unit):
        yield from _of_shot(unit.id, stand_and_shoot_odds(position, unit, charger, budget))


def _of_holding(
    position: Position, unit: Unit, charges: Iterable[combats.Charge], budget: Budget
) -> Iterator[Claim]:
    """Yields the fight against the first charger who arrives, or else that none of them will."""
    failures = []
    for charge in charges:
        charger = position.units[charge.unit]
        if charger.side is unit.side:
            yield Claim("runs-over", charger.id, unit.id)
            return
        if charge.momentum:
            position = position.with_units(charger.at(charge.momentum.at))
        odds = declared_charge_odds(position, charger.id, budget)
        if odds.fight:
            yield from _of_fight(unit.id, charger.id, odds.fight.from_the_other_side())
            return
        if charger.this_turn.must_go:
            yield Claim("charges-into", charger.id, unit.id)
        elif not odds.goes_in:
            failures.append(Claim("reaches", charger.id, unit.id, 0))
    yield from failures


# --- From odds to claims


def _of_charge(unit_id: UnitId, target_id: UnitId, odds: ChargeOdds) -> Iterator[Claim]:
    if not odds.fight:
        return
    yield Claim("too-afraid", unit_id, target_id, 1 - odds.goes_in / (1 - odds.stopped))
    yield Claim("stopped", unit_id, target_id, odds.stopped)
    yield Claim("frightens-off", unit_id, target_id, odds.scatters)
    yield from _of_fight(unit_id, target_id, odds.fight)


def _of_next_round(position: Position, unit_id: UnitId, budget: Budget) -> Iterator[Claim]:
    foe = max(position.foes_of(unit_id), key=lambda foe: foe.strength)
    yield from _of_fight(unit_id, foe.id, fight_odds(position, unit_id, foe.id, budget))


def _of_fight(unit_id: UnitId, foe_id: UnitId, odds: FightOdds) -> Iterator[Claim]:
    yield Claim("wounds-dealt", unit_id, foe_id, odds.dealt)
    yield Claim("wounds-taken", unit_id, foe_id, odds.suffered)
    yield Claim("wins", unit_id, foe_id, odds.win)
    yield Claim("breaks", unit_id, foe_id, odds.breaks_them)
    yield Claim("is-broken", unit_id, foe_id, odds.is_broken)


def _of_shot(unit_id: UnitId, odds: ShotOdds) -> Iterator[Claim]:
    yield Claim("harms", unit_id, value=odds.any_harm)
    if round(odds.wounds, 1) != round(odds.slain, 1):
        yield Claim("wounds", unit_id, value=odds.wounds)
    yield Claim("slays", unit_id, value=odds.slain)
    yield Claim("panics", unit_id, value=odds.panic)
    yield Claim("misfires", unit_id, value=odds.misfire)
    yield Claim("harms-friends", unit_id, value=odds.own_harm)
