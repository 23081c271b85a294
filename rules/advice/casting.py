"""Advice on casting, and on the moves that spells give."""

from rules.advice.offering import nearest_first, offer_of, possible, uses_on_offer
from rules.advice.spells import spellbook
from rules.advice.terms import Advice, Gesture
from rules.events import Drawing, Mark
from rules.magic.spells.book import ANYWHERE
from rules.magic.targets import casters
from rules.orders import (
    Charge,
)
from rules.questions import Orders
from rules.secrets import View
from rules.units import Unit


def advise_casting(view: View, question: Orders, unit: Unit) -> Advice:
    """For a regiment, the spells of the wizards who stand in it."""
    position = view.position
    who = [
        caster for caster in casters(position, unit.side) if unit.id in (caster.unit.id, caster.model.home)
    ]
    book = [page for caster in who for page in spellbook(position, caster)]
    offers = [offer for _, castings in book for offer in castings]
    summary = "Pick a spell, and then its target." if offers else "It has nothing that it can cast."
    for key in dict.fromkeys(caster.model.home for caster in who):
        offers += uses_on_offer(view, position.units[key])
    return Advice(summary, offers=tuple(offers), spells=tuple(spell for spell, _ in book))


def advise_magic_move(view: View, question: Orders, unit: Unit) -> Advice:
    if unit.id not in question.units:
        return Advice()
    reach, standing_in = unit.this_turn.must_go, view.position.host_of(unit.id) or unit
    charges = (
        offer_of(view, f"Charge {e.name}", Charge(unit.id, e.id), e.id)
        for e in nearest_first(view.position, standing_in)
    )
    ring = (Mark(Drawing.RING, (standing_in.centre,), reach),) if reach < ANYWHERE else ()
    return Advice(
        "Point where the spell should put it down.", Gesture.MOVE, tuple(possible(charges)), marks=ring
    )
