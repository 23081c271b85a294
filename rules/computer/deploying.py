"""Deployment. The referee's own line suits most battles: foot in the centre, guns on the hills, horse wide."""

from rules.computer.missions import decides_the_battle, open_flank
from rules.computer.trying import first_legal, plan_of
from rules.orders import Deploy, Order
from rules.questions import Orders
from rules.scenarios.placing import beside_regiment
from rules.scenarios.register import deployment_zone
from rules.secrets import View
from rules.terms import Scenario
from rules.units import Category

_ELBOW_ROOM = 1.2
_FILES = 5


def deploy(view: View, question: Orders) -> Order | None:
    """But troops that must break through line up from the end of the zone that the enemy has left more open."""
    position = view.position
    if position.terms.scenario is not Scenario.BREAK_THROUGH:
        return None
    front = deployment_zone(position, question.side).fronts[0]
    hand = open_flank(position, question.side) * (-1 if question.side.forward else 1)
    for unit in (position.units[key] for key in question.units):
        if (
            unit.attached_to
            and position.units[unit.attached_to].on_table
            and unit.category is not Category.CHARACTER
        ):
            # Leaving a team to the referee would leave him all the rest too.
            team = beside_regiment(position, unit)
            return first_legal(view, [Deploy(unit.id, team.pose.at)] if team else [])
        for inward in range(2, int(2 * front.half)) if decides_the_battle(position, unit) else ():
            spot = front.pose.to_table(hand * (front.half - inward), 0)
            order = Deploy(unit.id, spot, files=min(unit.files, _FILES))
            plan = plan_of(view, order)
            if plan and not any(plan.units[0].is_within(_ELBOW_ROOM, f) for f in position.friends_of(unit)):
                return order
    return None
