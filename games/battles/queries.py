"""Database queries for lists of battles. None of them reads a position."""

from django.db.models import Case, F, Q, QuerySet, When
from django.utils import timezone

from games.accounts.models import Player
from games.battles.models import ABANDONED_AFTER, LARGE_COLUMNS, Battle, Visibility
from rules.names import Side

MOST_LIVE = 600


def fought_by(player: Player) -> QuerySet[Battle]:
    return Battle.objects.filter(Q(south=player) | Q(north=player))


def awaiting(player: Player) -> Q:
    """Returns a filter for the battles whose open question is this player's."""
    return Q(south=player, awaiting=Side.SOUTH) | Q(north=player, awaiting=Side.NORTH)


def battles_of(player: Player) -> QuerySet[Battle]:
    """Returns a player's battles. Those that wait on the player come first, and finished ones last."""
    south, north = (Q(**{side.value: player}) & proposed_to(side) for side in Side)
    asked = awaiting(player) | south | north
    battles = (summaries() & fought_by(player)).annotate(my_move=asked, waits_on_me=awaiting(player))
    urgency = Case(When(asked, then=0), When(awaiting="", then=2), default=1)
    return battles.order_by(urgency, "-last_order", "-pk")


def live_battles() -> QuerySet[Battle]:
    """Returns the latest public battles that are not abandoned. Counting them all would cost more than the page."""
    live = summaries().filter(~Q(awaiting=""), visibility=Visibility.PUBLIC)
    recent = live.filter(last_order__gt=timezone.now() - ABANDONED_AFTER)
    return recent.order_by("-last_order", "-pk")[:MOST_LIVE]


def battles_numbered(numbers: list[int]) -> QuerySet[Battle]:
    return summaries().filter(pk__in=numbers).order_by("-last_order", "-pk")


def finished_battles() -> QuerySet[Battle]:
    return summaries().filter(awaiting="", visibility=Visibility.PUBLIC).order_by("-last_order", "-pk")


def proposed_to(side: Side) -> Q:
    """Returns a filter for the battles in which this side has yet to answer a proposal."""
    return Q(proposal__side=side.enemy, proposal__version=F("version"), proposal__declined=False)


def summaries() -> QuerySet[Battle]:
    return Battle.objects.select_related("south", "north").defer(*LARGE_COLUMNS)
