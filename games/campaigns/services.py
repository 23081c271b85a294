"""What players do in a campaign between its battles. Each function is one deed."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.campaigns.books import opened, read
from games.campaigns.models import Campaign
from rules.campaigns import conquest, course, renown
from rules.campaigns.war import GENERATED
from rules.refusal import Refusal
from rules.terms import Scenario

MOST_RUNNING = 20  # for one organiser
MOST_PASSAGES = 1000  # of one player's own words


@transaction.atomic
def found(campaign: Campaign, realm_name: str, army: str) -> None:
    """The organiser's is the first realm."""
    if Campaign.objects.filter(organiser=campaign.organiser, over=False).count() >= MOST_RUNNING:
        raise Refusal("", f"You are running {MOST_RUNNING} campaigns already. Finish one, or resign from it.")
    campaign.save()
    join(campaign.key, campaign.organiser, realm_name, army)


def join(key: str, player: Player, realm_name: str, army: str) -> None:
    with opened(key) as books:
        if books.campaign.realms.filter(player=player).exists():
            raise Refusal("", "You have a realm in this campaign already.")
        course.join(books.scribe, realm_name, army)
        books.newcomer = player.pk


def challenge(
    key: str,
    player: Player,
    rival: int,
    scenario: Scenario = Scenario.PITCHED_BATTLE,
    table: str = GENERATED,
    *,
    attacks: bool = True,
) -> None:
    with opened(key) as books:
        conquest.challenge(books.scribe, books.realm_of(player), rival, scenario, table, attacks=attacks)


def answer(key: str, player: Player, clash: int, *, accepts: bool) -> None:
    with opened(key) as books:
        (conquest.accept if accepts else conquest.decline)(books.scribe, clash, books.realm_of(player))


def stake(key: str, player: Player, clash: int, territories: Iterable[int]) -> None:
    with opened(key) as books:
        conquest.stake(books.scribe, clash, books.realm_of(player), territories)


def take_spoils(key: str, player: Player, clash: int, leaving: int) -> None:
    with opened(key) as books:
        conquest.take_spoils(books.scribe, clash, books.realm_of(player), leaving)


def give_name(key: str, player: Player, renowned: int, name: str) -> None:
    with opened(key) as books:
        renown.give_name(books.scribe, books.realm_of(player), renowned, name)


def write(key: str, player: Player, words: str) -> None:
    with opened(key) as books:
        author = books.campaign.realms.get(number=books.realm_of(player))
        if books.campaign.chronicle.filter(author=author).count() >= MOST_PASSAGES:
            raise Refusal("", f"The chronicle has room for {MOST_PASSAGES:,} passages from each player.")
        books.campaign.chronicle.create(author=author, words=words)


def erase(key: str, player: Player, passage: int) -> None:
    """A player's words may be taken out by him, or by the organiser. What happened stays."""
    with opened(key) as books:
        words = books.campaign.chronicle.exclude(author=None)
        if player.pk != books.campaign.organiser_id:
            words = words.filter(author__player=player)
        if not words.filter(pk=passage).delete()[0]:
            raise Refusal("", "Those words are gone already, or are not yours.")


def keep_time(campaign: Campaign) -> None:
    """CAM-12. There is no clock to wind: whoever first comes by after the date brings the final on."""
    if campaign.over or not campaign.final_on or timezone.localdate() < campaign.final_on:
        return
    if not read(campaign).time_is_up:
        with suppress(Refusal), opened(campaign.key) as books:  # another came by at the same moment
            course.call_time(books.scribe, "The appointed day has come")
        campaign.refresh_from_db()
