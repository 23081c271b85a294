"""From an offer of battle to its start."""

from django.db import transaction

from games.accounts.models import Player
from games.battles.models import Battle, Challenge
from games.battles.services import start_battle
from games.rosters.models import Army
from games.rosters.services import fielded
from rules.names import Side
from rules.position import Scoring, Terms
from rules.refusal import Refusal
from rules.scenarios.tables import tables

MOST_OPEN = 20  # for one player


def issue(challenge: Challenge) -> None:
    fielded(challenge.army)
    if challenge.challenger.challenges.filter(battle=None).count() >= MOST_OPEN:
        raise Refusal("", f"You have {MOST_OPEN} challenges waiting already. Withdraw one first.")
    challenge.save()


@transaction.atomic
def accept(challenge: Challenge, opponent: Player, army: Army) -> Battle:
    """Of two who accept at once, one is refused."""
    if not Challenge.objects.select_for_update().filter(pk=challenge.pk, battle=None).exists():
        raise Refusal("", "This challenge is no longer open.")
    challenge.battle = fight(challenge, opponent, army)
    challenge.save(update_fields=["battle"])
    return challenge.battle


def fight(challenge: Challenge, opponent: Player, army: Army) -> Battle:
    """Start a battle on a challenge's terms. The opponent may be the challenger, who then has both seats."""
    limit = challenge.army.points
    if army.points > limit:
        raise Refusal(
            "BAT-7", f"{army.name} is an army of {army.points} points, and this battle is of {limit}."
        )
    return start_battle(
        {Side.SOUTH: challenge.challenger, Side.NORTH: opponent},
        {Side.SOUTH: fielded(challenge.army), Side.NORTH: fielded(army)},
        tables()[challenge.table],
        Terms(points=limit, turns=challenge.turns, scoring=Scoring(challenge.scoring)),
        challenge.visibility,
    )


def withdraw(challenge: Challenge) -> None:
    deleted, _ = Challenge.objects.filter(pk=challenge.pk, battle=None).delete()
    if not deleted:
        raise Refusal("", "This challenge has been accepted already.")
