"""Proposing, answering, warning and claiming. Each is one transaction, which holds the battle's row."""

from django.db import transaction
from django.utils import timezone

from games.agreements import changes
from games.agreements.changes import ProposedChange
from games.agreements.models import Proposal
from games.battles import allowances, downtime, notifications, services
from games.battles.models import ABANDONED_AFTER, NOTICE, Battle, Seats
from games.battles.writing import update_battle
from rules import referee
from rules.engine.events import Event
from rules.names import Side
from rules.referee import Ruling, State
from rules.refusal import Refusal

PANEL = "proposal"


def latest_proposal(battle: Battle) -> Proposal | None:
    """Returns the battle's proposal, or None if it has lapsed."""
    return Proposal.objects.filter(battle=battle, version=battle.version).first()


def change_of(proposal: Proposal) -> ProposedChange:
    return changes.PROPOSED_CHANGE.loads(proposal.motion)


@transaction.atomic
def propose(key: str, seats: Seats, version: int, change: ProposedChange) -> None:
    """Stores a proposal, or in a practice battle carries it out.

    `version` is the one that the player was looking at.
    """
    battle, side = _seated(key, seats)
    if version != battle.version:
        raise Refusal("", "The battle has moved on. Look again, and propose afresh.")
    allowances.check_detour(battle, side)
    if battle.is_practice:  # the computer agrees to anything
        changes.carry_out(battle, side, change)
        return
    wording = changes.preview(battle, change).text
    earlier = Proposal.objects.filter(battle=battle).first()
    if earlier and earlier.version == version and not earlier.declined:
        raise Refusal("", "One proposal at a time: the open one must first be answered or withdrawn.")
    # A new row has a new id, so that an answer to the last proposal cannot be taken for one to this.
    Proposal.objects.filter(battle=battle).delete()
    Proposal.objects.create(
        battle=battle,
        side=side,
        version=version,
        motion=changes.PROPOSED_CHANGE.dumps(change),
        wording=wording,
        displaced=_unread_by(side.enemy, earlier),
    )
    notifications.refresh(battle.key, PANEL)


def _unread_by(side: Side, earlier: Proposal | None) -> str:
    """Returns what a side may not yet have read, from a proposal that is about to be replaced."""
    if earlier is None:
        return ""
    if earlier.side == side:
        return f"{earlier.fate}. {earlier.wording}"
    return "" if earlier.declined else earlier.displaced


@transaction.atomic
def answer(key: str, seats: Seats, proposal_id: int, *, accept: bool) -> None:
    battle, side = _seated(key, seats)
    proposal = latest_proposal(battle)
    if not proposal or proposal.pk != proposal_id or proposal.declined:
        raise Refusal("", "That proposal is no longer open.")
    if proposal.side == side:
        raise Refusal("", "It is for your opponent to answer.")
    if accept:
        changes.carry_out(battle, side.enemy, change_of(proposal))
        proposal.delete()
    else:
        proposal.declined = True
        proposal.save(update_fields=["declined"])
    notifications.refresh(battle.key, PANEL)


@transaction.atomic
def withdraw(key: str, seats: Seats, proposal_id: int) -> None:
    battle, side = _seated(key, seats)
    Proposal.objects.filter(battle=battle, pk=proposal_id, side=side).delete()
    notifications.refresh(battle.key, PANEL)


def warn(key: str, seats: Seats) -> None:
    """Gives a slow opponent his last days to move, in a battle that has no deadline."""
    downtime.catch_up()
    with transaction.atomic():
        battle, side = _seated(key, seats)
        if battle.is_practice:
            raise Refusal("", "A warning is for a battle between two people.")
        if battle.due:
            raise Refusal("", "The clock is running already.")
        if battle.awaiting == side or not battle.may_warn:
            days = (ABANDONED_AFTER - NOTICE).days
            raise Refusal("", f"You can warn your opponent once his move has taken {days} days.")
        update_battle(battle, {"warned": timezone.now()})
        services.intervene(key, side, "warning", lambda state, _: _warning(state, side))


def claim(key: str, seats: Seats) -> None:
    """Ends a battle whose awaited player is out of time. He loses as if he had conceded."""
    downtime.catch_up()  # outside the transaction, which a refusal would roll back
    with transaction.atomic():
        battle, side = _seated(key, seats)
        if not battle.due or battle.awaiting == side or timezone.now() < battle.due:
            raise Refusal("", "You can claim the battle only when your opponent's time has run out.")
        services.intervene(key, side, "claim", lambda state, _: _out_of_time(state, side.enemy))


def _warning(state: State, side: Side) -> Ruling:
    waiting, slow = (state.position.armies[each].name for each in (side, side.enemy))
    text = (
        f"Warning: unless {slow} finish their move within {NOTICE.days} days, {waiting} may claim the battle."
    )
    return Ruling(state, (Event("", text, side),))


def _out_of_time(state: State, late: Side) -> Ruling:
    armies = state.position.armies
    verdict = f"{armies[late].name} are out of time: a victory for {armies[late.enemy].name}."
    return referee.cut_short(state, late.enemy, verdict)


def _seated(key: str, seats: Seats) -> tuple[Battle, Side]:
    battle = services.locked(key)
    if (side := battle.seat_in_use(seats)) is None:
        raise Refusal("", "You are watching this battle: only its players can settle anything.")
    return battle, side
