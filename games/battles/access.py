"""Who may see a battle, and who may command in it."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from games.accounts.models import Visitor
from games.battles.models import Battle, Seats, Visibility
from rules.names import Side


def battle_for(user: Visitor, key: str) -> Battle:
    """To all but its players, a private battle is no different from one that does not exist."""
    battle = get_object_or_404(Battle.objects.select_related("south", "north"), key=key)
    if not may_watch(user, battle):
        raise Http404
    return battle


def may_watch(user: Visitor, battle: Battle) -> bool:
    return battle.visibility != Visibility.PRIVATE or bool(seats_of(user, battle))


def seated_at(user: Visitor, key: str) -> tuple[Battle, Seats]:
    """For pages that only its players have."""
    battle = battle_for(user, key)
    if not (seats := seats_of(user, battle)):
        raise Http404
    return battle, seats


def seats_of(user: Visitor, battle: Battle) -> Seats:
    holders = {Side.SOUTH: battle.south_id, Side.NORTH: battle.north_id}
    return tuple(side for side, holder in holders.items() if holder == user.pk)
