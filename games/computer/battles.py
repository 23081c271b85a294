"""Starting a battle against the computer, whose thought is the dearest thing that a player can ask for."""

from django.db import transaction

from games.accounts.models import Player
from games.battles import challenges, services
from games.battles.models import Battle, Challenge
from games.computer.account import computer
from games.rosters.models import Army
from rules.names import Side
from rules.refusal import Refusal
from rules.standing import StandingOrders

MOST_AT_ONCE = 10  # for one player


@transaction.atomic
def take_on(challenge: Challenge, enemy: Army) -> Battle:
    player = Player.objects.select_for_update(no_key=True).get(pk=challenge.challenger_id)
    opponent = computer()
    if Battle.objects.filter(south=player, north=opponent).exclude(awaiting="").count() >= MOST_AT_ONCE:
        raise Refusal(
            "", f"You have {MOST_AT_ONCE} battles against the computer already. Finish or concede one first."
        )
    battle = challenges.fight_at_once(challenge, enemy, opponent)
    return services.set_standing_orders(battle.key, Side.SOUTH, StandingOrders(unguarded=True))
