"""Renders a battle page's proposal, which changes without an order."""

from typing import Any

from django.dispatch import receiver

from games.agreements import changes, services
from games.agreements.changes import ProposedChange, Rewind
from games.agreements.models import Proposal
from games.battles import notifications, statements
from games.battles.models import Battle, Seats
from games.battles.signals import battle_moved
from games.battles.states import state_of
from games.live.extra_panels import extra_panel
from games.table.drawing import troops
from games.table.drawing.svg import joined
from games.table.fragments import fragment
from games.table.panels import Context
from rules.analysis.differences import differences
from rules.names import Side
from rules.refusal import Refusal
from rules.utils.caching import Memo


def preview_context(battle: Battle, change: ProposedChange) -> Context:
    """Returns the template context for a change: its words, and a ghost of each unit that it would alter."""
    preview, now = changes.preview(battle, change), changes.in_public(state_of(battle))
    if (then := preview.position) is None:
        return {"preview": preview}
    changed = [
        unit
        for unit in then.on_table
        if not (was := now.units.get(unit.id))
        or (was.pose, was.bases) != (unit.pose, unit.bases)
        or not was.on_table
    ]
    return {
        "preview": preview,
        "ghosts": joined(troops.ghost(unit, Memo()) for unit in changed),
        "differences": differences(now, then) if isinstance(change, Rewind) else (),
    }


@extra_panel(services.PANEL)
def proposal_panel(battle: Battle, seats: Seats) -> str:
    return fragment("proposal", _proposal(battle, seats))


def _proposal(battle: Battle, seats: Seats) -> Context:
    if battle.over or not (proposal := Proposal.objects.filter(battle=battle).first()):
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
    if proposal.declined or proposal.version != battle.version:
        return context | {"closed": True} if side in seats else {}
    try:
        return context | preview_context(battle, services.change_of(proposal))
    except Refusal:  # an order has landed since the battle was read
        return {}


@receiver(battle_moved)
def _report_a_lapse(battle: Battle, **_: Any) -> None:
    if statements.exists(
        Proposal, {"battle_id": battle.pk, "version": battle.version - 1, "declined": False}
    ):
        notifications.refresh(battle.key, services.PANEL)
