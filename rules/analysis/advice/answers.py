"""Picks the answer to put first.

A question's own default is what happens if nobody decides, and may be a poor choice.
"""

from contextlib import suppress
from itertools import product

from rules.analysis.advice.reacting import advised_reaction
from rules.analysis.advice.terms import Offer
from rules.chapters.machines.rolled_moves import STEERING
from rules.chapters.machines.volley_guns import fired_in_this_salvo, loaded
from rules.chapters.magic.wizards import mightiest
from rules.chapters.movement.charge_moves import RUN_ON, STOP, arrival_at
from rules.chapters.movement.reactions import charge_by
from rules.chapters.policies import topic_of_kind
from rules.engine.plans import Plan, plan_for
from rules.engine.question_kinds import question_kind
from rules.engine.questions import Choice, Option, Orders
from rules.model.position import Position
from rules.orders import Choose, Steer
from rules.refusal import Refusal

_LEAST_TURN = 15  # degrees
_BARRELS = 3  # in one turn


def advised_first(position: Position, question: Choice) -> list[Option]:
    """Returns its options with the advised one first. A kind with no advice follows its topic's first policy."""
    adviser, topic = question_kind(question.kind).adviser, topic_of_kind(question.kind)
    usual = topic.policies[0].answer(position, question) if topic else question.default
    advised = Choose(adviser(position, question) or question.offered[0]) if adviser else usual
    return sorted(question.options, key=lambda option: Choose(option.value) != advised)


def plan_of_default(position: Position, question: Orders) -> Plan:
    """Returns what comes of giving no order. A machine that must move goes straight ahead."""
    return plan_for(
        position, question, Steer(question.units[0]) if question.kind == STEERING else question.default
    )


def way_out(position: Position, question: Orders) -> Offer | None:
    """Offers the least turn that keeps clear of friends and terrain, when the default has a danger."""
    unit_id = question.units[0]
    for degrees, hand in product(range(_LEAST_TURN, 181, _LEAST_TURN), (-1, 1)):
        for verb, order in (
            ("Wheel", Steer(unit_id, degrees=hand * degrees)),
            ("Turn", Steer(unit_id, pivot=hand * degrees)),
        ):
            with suppress(Refusal):
                if not (plan := plan_for(position, question, order)).warning:
                    label = f"{verb} {degrees}° {'right' if hand > 0 else 'left'}"
                    return Offer(label, order, note=plan.brief if position.may_measure else "")
    return None


question_kind("charge-reaction").advises(advised_reaction)


@question_kind("barrels").advises
def _barrels(position: Position, question: Choice) -> str:
    return str(min(loaded(position.units[question.units[0]]), _BARRELS))


@question_kind("another-barrel").advises
def _another_barrel(position: Position, question: Choice) -> str:
    return "fire" if fired_in_this_salvo(position.units[question.units[0]]) < _BARRELS else "stop"


@question_kind("crew-fled").advises
def _crew_fled(position: Position, question: Choice) -> str:
    unit, _, runners = (position.units[key] for key in question.units)
    charge = charge_by(position, unit.id)
    in_reach = charge and position.may_measure and arrival_at(position, charge, runners)
    return RUN_ON if in_reach else STOP


@question_kind("counterer").advises
def best_counterer(position: Position, question: Choice) -> str | None:
    wizard = mightiest(position, question.side)
    return wizard.model.id if wizard else None
