"""A plain player to measure the computer against: it goes for the nearest enemy, and shoots and casts if it can."""

from collections.abc import Iterator

from rules.advice.offering import nearest_first
from rules.advice.offers import advise
from rules.computer.trying import first_legal
from rules.orders import Cast, Choose, Move, Order
from rules.position import Reaction
from rules.questions import Choice, Orders
from rules.secrets import View
from rules.shooting.phase import can_shoot


def answer(view: View) -> Order:
    question = view.question
    assert question, "only the side that is asked can answer"
    if isinstance(question, Choice) and any(o.value == Reaction.STAND_AND_SHOOT for o in question.options):
        return Choose(Reaction.STAND_AND_SHOOT)
    if isinstance(question, Orders):
        return first_legal(view, _ideas(view, question)) or question.default
    return question.default


def _ideas(view: View, question: Orders) -> Iterator[Order]:
    position = view.position
    for unit in (position.units[key] for key in question.units):
        if question.kind in ("charges", "shooting", "casting"):
            # Advice lists the nearest enemy first, and doubts a charge that would fall short.
            offers = (o for o in advise(view, unit.id).offers if not (o.refusal or o.doubtful))
            foes = [enemy.id for enemy in position.troops(unit.side.enemy)]
            yield from (
                o.order
                for o in offers
                if question.kind != "casting" or (isinstance(o.order, Cast) and o.target in foes)
            )
        elif question.kind in ("moves", "steering") and not (unit.this_turn.moved or unit.machine):
            if question.kind == "steering" or not can_shoot(position, unit):
                yield from (
                    Move(unit.id, e.centre, stop_short=True) for e in nearest_first(position, unit)[:1]
                )
