"""How a result reaches the books: from the referee, or from a real table by both players' word."""

from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.battles.mapping import as_text
from games.battles.models import Battle
from games.battles.signals import battle_ended
from games.campaigns.books import opened
from games.campaigns.models import Clash, Proposal
from games.campaigns.musters import hosts_at
from rules.campaigns import course, fielding
from rules.campaigns.course import Tidings
from rules.campaigns.war import Stage
from rules.referee import State
from rules.refusal import Refusal


@receiver(battle_ended)
def apply_result(battle: Battle, state: State, **_: Any) -> None:
    """In the transaction that ends the battle, so that both happen or neither does."""
    fought = Clash.objects.filter(battle=battle, stage=Stage.FIGHTING)
    if not (key := fought.values_list("campaign__key", flat=True).first()):
        return
    with opened(key) as books:
        if row := fought.first():  # looked for again, now that nobody else can settle it
            clash = books.war.clashes[row.number]
            tidings = fielding.tidings_of(books.war, clash, hosts_at(row), state.position)
            course.conclude(books.scribe, clash.id, tidings)


def report(key: str, player: Player, clash: int, tidings: Tidings) -> None:
    """Of a battle on a real table. It counts once the opponent confirms it."""
    with opened(key) as books:
        realm = books.realm_of(player)
        books.war.clash_at(clash, Stage.MUSTERING, realm=realm)
        _propose(books.row_of(clash), realm, as_text(tidings))


def ask_to_take_back(key: str, player: Player, clash: int) -> None:
    with opened(key) as books:
        realm = books.realm_of(player)
        books.war.clash_at(clash, Stage.SPOILS, Stage.DONE, realm=realm)
        course.check_take_back(books.war, clash)
        _propose(books.row_of(clash), realm)


def _propose(clash: Clash, realm: int, result: str = "") -> None:
    # A new row, so that nobody confirms what he has not seen.
    Proposal.objects.filter(clash=clash).delete()
    Proposal.objects.create(clash=clash, realm=realm, result=result)


def answer(key: str, player: Player, proposal_id: int, *, agrees: bool) -> None:
    """Either player may refuse it. Only the one who did not make it may agree."""
    with opened(key) as books:
        realm = books.realm_of(player)
        proposals = Proposal.objects.filter(clash__campaign=books.campaign).select_related("clash")
        if not (proposal := proposals.filter(pk=proposal_id).first()):
            raise Refusal("", "That has been withdrawn or changed. Look again.")
        clash = books.war.clash_at(proposal.clash.number, *Stage, realm=realm)
        if agrees and realm == proposal.realm:
            raise Refusal("", "It is for your opponent to confirm.")
        proposal.delete()
        if agrees and (tidings := proposal.tidings):
            course.conclude(books.scribe, clash.id, tidings)
        elif agrees:
            course.take_back(books.scribe, clash.id)
