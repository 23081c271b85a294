"""Advice on placing a unit."""

from rules.advice.offering import offer_of, possible
from rules.advice.terms import Advice, Gesture
from rules.characters.joining import can_host
from rules.events import Drawing, Mark
from rules.orders import (
    Deploy,
)
from rules.parts import Trait
from rules.questions import Orders
from rules.scenarios.placing import zone
from rules.secrets import View
from rules.units import Category, Unit


def advise_deployment(view: View, question: Orders, unit: Unit) -> Advice:
    position = view.position
    if unit.id not in question.units:
        return Advice("" if unit.on_table or not unit.models else "It cannot be placed yet.")
    hosts = [
        host for host in position.troops(unit.side) if unit.category is Category.CHARACTER and can_host(host)
    ]
    otherwise = ", or on a unit to join it" if hosts else ""
    marks = [Mark(Drawing.ZONE, tuple(zone(position.table, unit.side).points))]
    if Trait.INFILTRATES in unit.rules:
        otherwise = ", or anywhere outside the enemy's where he cannot see it"
        barred = tuple(zone(position.table, unit.side.enemy).points)
        marks.append(Mark(Drawing.ARC, barred, label="The enemy's zone"))
    return Advice(
        f"Place it in your zone{otherwise}.",
        Gesture.DEPLOY,
        tuple(
            possible(
                offer_of(view, f"With {host.name}", Deploy(unit.id, host.centre), host.id) for host in hosts
            )
        ),
        marks=tuple(marks),
        most_files=len(unit.stands) if unit.ranked or unit.skirmishing else 0,
        may_skirmish=Trait.SKIRMISH in unit.rules,
    )
