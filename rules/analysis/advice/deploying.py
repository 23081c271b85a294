"""Gives advice on placing a unit."""

from collections.abc import Iterator

from rules.analysis.advice.offering import offer_of, possible
from rules.analysis.advice.terms import Advice, Gesture
from rules.chapters.characters.joining import can_host, may_join
from rules.chapters.deployment.lines_of_fire import blinded_by, needs_a_view
from rules.chapters.deployment.orders import infiltrates
from rules.chapters.scenario.registry import deployment_zone
from rules.engine.events import Drawing, Mark
from rules.engine.plans import Plan
from rules.engine.questions import Orders
from rules.engine.views import View
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit
from rules.orders import Deploy


def advise_deployment(view: View, question: Orders, unit: Unit) -> Advice:
    position = view.position
    if unit.id not in question.units:
        return Advice("" if unit.on_table or not unit.models else "It cannot be placed yet.")
    hosts = [host for host in position.troops(unit.side) if may_join(unit) and can_host(host, unit)]
    otherwise = ", or on a unit to join it" if hosts else ""
    zone = deployment_zone(position, unit.side)
    marks = [Mark(Drawing.ZONE, tuple(zone.area.points))]
    if infiltrates(position, unit):
        otherwise = ", or anywhere outside the enemy's where he cannot see it"
        theirs = deployment_zone(position, unit.side.enemy).fronts
        marks += [Mark(Drawing.ARC, tuple(front.ground.points), label="The enemy's zone") for front in theirs]
    files = len(unit.stands) if unit.formed or unit.skirmishing else 0
    return Advice(
        f"Place it in your zone{otherwise}.",
        Gesture.DEPLOY,
        tuple(
            possible(
                offer_of(view, f"With {host.name}", Deploy(unit.id, host.centre), host.id) for host in hosts
            )
        ),
        marks=tuple(marks),
        most_files=min(files, zone.most_files or files),
        may_skirmish=Trait.SKIRMISH in unit.rules,
    )


def blind_guns(position: Position, plan: Plan) -> Iterator[str]:
    """Yields a warning if a unit that is being placed would be blind, and one for each friend that it would blind."""
    unit, after = plan.units[0], position.with_units(*plan.units)
    if needs_a_view(unit) and (things := blinded_by(after, unit)):
        yield f"{unit.name} would have no line of fire ahead, for {' and '.join(things)}."
    for friend in filter(needs_a_view, after.friends_of(unit)):
        if blinded_by(after, friend) and not blinded_by(position, friend):
            yield f"This would leave {friend.name} no line of fire ahead."
