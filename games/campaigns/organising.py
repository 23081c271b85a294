"""The ways out, so that no campaign is stuck for good: resigning, and the organiser's rulings."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.battles import services as battles
from games.battles.models import Contingent
from games.campaigns.absence import PATIENCE, Attendance
from games.campaigns.books import Books, opened
from games.campaigns.models import Clash
from rules.campaigns import course, fielding
from rules.campaigns.war import Stage
from rules.names import Side
from rules.refusal import Refusal


def resign(key: str, player: Player) -> None:
    with _cutting_battles_short(key) as books:
        course.resign(books.scribe, books.realm_of(player))


def retire(key: str, organiser: Player, realm: int) -> None:
    with _cutting_battles_short(key) as books:
        _check_organiser(books, organiser)
        if not Attendance(books.campaign, books.war).may_retire(realm):
            raise Refusal(
                "", f"A realm can be retired once it has kept the war waiting {PATIENCE.days} days."
            )
        course.resign(books.scribe, realm, dismissed=True)


def settle(key: str, organiser: Player, clash: int, winner: int | None) -> None:
    with _cutting_battles_short(key) as books:
        _check_organiser(books, organiser)
        if winner in (None, books.realm_of(organiser)):
            _check_impartial(books, clash)
        course.settle(books.scribe, clash, winner)


def move_along(key: str, organiser: Player, clash: int) -> None:
    with _cutting_battles_short(key) as books:
        _check_organiser(books, organiser)
        _check_impartial(books, clash)
        course.move_along(books.scribe, clash)


def call_final(key: str, organiser: Player) -> None:
    with opened(key) as books:
        _check_organiser(books, organiser)
        course.call_time(books.scribe, "The organiser has called time")


def take_over(key: str, player: Player) -> None:
    with opened(key) as books:
        realm = books.realm_of(player)
        if not Attendance(books.campaign, books.war).may_take_over(realm):
            raise Refusal(
                "", f"A player may take over once the organiser has been away {PATIENCE.days} days."
            )
        books.campaign.organiser, books.campaign.organiser_seen = player, timezone.now()
        name = books.scribe.name_of(realm)
        books.scribe.log("", f"The organiser being away, the player of {name} took over.")


def _check_impartial(books: Books, clash: int) -> None:
    if not Attendance(books.campaign, books.war).may_rule_freely(books.war.clash_at(clash, *Stage)):
        raise Refusal(
            "", f"In your own battle, that must wait until your rival has kept you {PATIENCE.days} days."
        )


def _check_organiser(books: Books, player: Player) -> None:
    if player.pk != books.campaign.organiser_id:
        raise Refusal("", "Only the organiser can do that.")


@contextmanager
def _cutting_battles_short(key: str) -> Iterator[Books]:
    """A deed that may settle a battle that is being fought, which then ends on its table too."""
    fighting = Clash.objects.filter(campaign__key=key, stage=Stage.FIGHTING)
    with transaction.atomic():
        # Battles are locked before their campaign, as they are by the order that ends one.
        for battle in fighting.order_by("battle").values_list("battle__key", flat=True):
            battles.locked(battle)
        with opened(key) as books:
            under_way = dict(fighting.values_list("number", "battle__key"))
            yield books
        for number, battle in under_way.items():
            clash = books.war.clashes.get(number)
            if not clash:  # it is called off, and so goes on no army's record
                Contingent.objects.filter(battle__key=battle).update(army=None)
                _cut_short(battle, None)
            elif clash.has_result:
                _cut_short(battle, clash.side_of(clash.winner) if clash.winner else None)


def _cut_short(battle: str, winner: Side | None) -> None:
    battles.intervene(
        battle, winner or Side.SOUTH, "settle", lambda state, _: fielding.cut_short(state, winner)
    )
