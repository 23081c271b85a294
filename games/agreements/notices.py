"""A proposal as it is shown: to its author beforehand, and then to everyone at the table."""

from django.template.loader import render_to_string

from games.agreements import motions, services
from games.agreements.motions import Motion, Rewind
from games.battles.asides import aside
from games.battles.models import Battle, Seats
from games.battles.states import state_of
from games.table.drawing import troops
from games.table.drawing.svg import joined
from games.table.panels import Context
from rules.differences import differences
from rules.names import Side
from rules.refusal import Refusal


def foreseen(battle: Battle, motion: Motion) -> Context:
    """Its words, and a ghost of each unit that it would change."""
    prospect, now = motions.prospect(battle, motion), motions.in_public(state_of(battle))
    if (then := prospect.position) is None:
        return {"prospect": prospect}
    changed = [
        unit
        for unit in then.on_table
        if not (was := now.units.get(unit.id))
        or (was.pose, was.bases) != (unit.pose, unit.bases)
        or not was.on_table
    ]
    return {
        "prospect": prospect,
        "ghosts": joined(map(troops.ghost, changed)),
        "differences": differences(now, then) if isinstance(motion, Rewind) else (),
    }


@aside(services.ASIDE)
def proposal_notice(battle: Battle, seats: Seats) -> str:
    return render_to_string("agreements/proposal.html", _proposal(battle, seats))


def _proposal(battle: Battle, seats: Seats) -> Context:
    if (proposal := services.latest_proposal(battle)) is None:
        return {}
    side = Side(proposal.side)
    context: Context = {
        "battle": battle,
        "proposal": proposal,
        "author": battle.player(side).username,
        "other": battle.player(side.enemy).username,
        "own": side in seats,
        "asked": side.enemy in seats,
    }
    if proposal.declined:
        return context if side in seats else {}
    try:
        return context | foreseen(battle, services.motion_of(proposal))
    except Refusal:  # an order has landed since the battle was read
        return {}
