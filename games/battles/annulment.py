"""Cancels the result of a finished battle. Its log stays as it was fought."""

from django.db.models import F
from msgspec.structs import replace

from games.battles import notifications
from games.battles.models import Annulment, Battle, Service
from rules.model.position import Position

VERDICTS = {
    Annulment.TAKEN_BACK: "The result of this battle was taken back by agreement, so it has no victor.",
    Annulment.CALLED_OFF: "This battle was called off, so it has no victor.",
}


def annul(battle: Battle, why: Annulment) -> None:
    """Leaves a battle with no victor in the lists, and takes it off its armies' service records."""
    Battle.objects.filter(pk=battle.pk).update(
        annulment=why, winner="", verdict=VERDICTS[why], revision=F("revision") + 1
    )
    Service.objects.filter(contingent__battle=battle).delete()
    notifications.announce(battle)


def with_standing_result(battle: Battle, position: Position) -> Position:
    """Returns a position of this battle as pages show it: with no victor, if its result was annulled."""
    if not (battle.annulment and position.result):
        return position
    return replace(position, result=replace(position.result, winner=None, verdict=battle.verdict))
