"""The ways out, so that no campaign is stuck for good: resigning, and the organiser's rulings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.accounts.models import Player
from games.battles import services as battles
from games.battles.models import Battle, LogEntry
from games.campaigns.books import Books, opened
from games.campaigns.models import Campaign, Clash
from rules.campaigns import course, fielding
from rules.campaigns.war import Stage
from rules.names import Side
from rules.refusal import Refusal

PATIENCE = timedelta(days=14)  # with an organiser who has gone quiet


def resign(key: str, player: Player) -> None:
    with _cutting_battles_short(key) as books:
        course.resign(books.scribe, books.realm_of(player))


def retire(key: str, organiser: Player, realm: int) -> None:
    with _cutting_battles_short(key) as books:
        _check_organiser(books, organiser)
        course.resign(books.scribe, realm, dismissed=True)


def settle(key: str, organiser: Player, clash: int, winner: int | None) -> None:
    with _cutting_battles_short(key) as books:
        _check_organiser(books, organiser)
        course.settle(books.scribe, clash, winner)


def move_along(key: str, organiser: Player, clash: int) -> None:
    with _cutting_battles_short(key) as books:
        _check_organiser(books, organiser)
        course.move_along(books.scribe, clash)


def call_final(key: str, organiser: Player) -> None:
    with opened(key) as books:
        _check_organiser(books, organiser)
        course.call_time(books.scribe, "The organiser has called time")


def take_over(key: str, player: Player) -> None:
    with opened(key) as books:
        realm = books.scribe.realm(books.realm_of(player))
        if realm.resigned or not is_neglected(books.campaign):
            raise Refusal(
                "", f"A player may take over once the organiser has been away {PATIENCE.days} days."
            )
        books.campaign.organiser, books.campaign.organiser_seen = player, timezone.now()
        books.scribe.log("", f"The organiser being away, the player of {realm.name} took over.")


def note_visit(campaign: Campaign) -> None:
    """The organiser's. Once a day is exact enough."""
    if timezone.now() - campaign.organiser_seen > timedelta(days=1):
        campaign.organiser_seen = timezone.now()
        Campaign.objects.filter(pk=campaign.pk).update(organiser_seen=campaign.organiser_seen)


def is_neglected(campaign: Campaign) -> bool:
    """The organiser has neither looked at it nor given an order in one of its battles."""
    since = timezone.now() - PATIENCE
    if campaign.over or campaign.organiser_seen > since:
        return False
    his = Q(side=Side.SOUTH, battle__south=campaign.organiser_id) | Q(
        side=Side.NORTH, battle__north=campaign.organiser_id
    )
    return not LogEntry.objects.filter(
        his, battle__in=campaign.clashes.values("battle"), given__gt=since
    ).exists()


def _check_organiser(books: Books, player: Player) -> None:
    if player.pk != books.campaign.organiser_id:
        raise Refusal("", "Only the organiser can do that.")


@contextmanager
def _cutting_battles_short(key: str) -> Iterator[Books]:
    """A deed that may settle a battle that is being fought, which then ends on its table too."""
    fighting = Clash.objects.filter(campaign__key=key, stage=Stage.FIGHTING)
    with transaction.atomic():
        # Battles are locked before their campaign, as they are by the order that ends one.
        list(
            Battle.objects.select_for_update()
            .filter(pk__in=fighting.values("battle"))
            .order_by("pk")
            .only("pk")
        )
        with opened(key) as books:
            under_way = dict(fighting.values_list("number", "battle__key"))
            yield books
        for number, battle in under_way.items():
            clash = books.war.clashes.get(number)
            if not clash or clash.has_result:
                winner = clash.side_of(clash.winner) if clash and clash.winner else None
                _cut_short(battle, winner)


def _cut_short(battle: str, winner: Side | None) -> None:
    battles.intervene(
        battle, winner or Side.SOUTH, "settle", lambda state, _: fielding.cut_short(state, winner)
    )
