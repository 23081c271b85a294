"""From an offer of battle to its start."""

from django.db import transaction

from games.accounts.models import Player
from games.battles.models import Battle, Challenge, Scenario
from games.battles.services import start_from
from games.rosters.models import Army
from games.rosters.services import fielded
from rules.names import Side
from rules.position import Position, Scoring, Terms
from rules.refusal import Refusal
from rules.rulebook import pitched_battle
from rules.scenarios.siege import layout, siege_of_the_guns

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
    players = {Side.SOUTH: challenge.challenger, Side.NORTH: opponent}
    return start_from(_opening(challenge, army), players, challenge.visibility)


def _opening(challenge: Challenge, army: Army) -> Position:
    scoring = Scoring(challenge.scoring)
    if challenge.is_siege:
        return siege_of_the_guns(challenge.besiegers, scoring)
    armies = {Side.SOUTH: challenge.army, Side.NORTH: army}
    for each in armies.values():
        if each.points != challenge.points:
            raise Refusal(
                "BAT-7",
                f"{each} is an army of {each.points} points, and this battle is of {challenge.points}.",
            )
    rosters = {side: fielded(each) for side, each in armies.items()}
    return pitched_battle(rosters, challenge.ground, Terms(challenge.points, challenge.turns, scoring))


def siege_offered_by(challenger: Player) -> Challenge:
    """Not yet saved. The challenger has the besiegers, unless he chooses otherwise."""
    army = Army.objects.get(slug=layout().besiegers.army)
    return Challenge(
        challenger=challenger, scenario=Scenario.SIEGE, army=army, points=army.points, turns=layout().turns
    )


def withdraw(challenge: Challenge) -> None:
    deleted, _ = Challenge.objects.filter(pk=challenge.pk, battle=None).delete()
    if not deleted:
        raise Refusal("", "This challenge has been accepted already.")
