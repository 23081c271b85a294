"""A battle's two chats. No word passes between them while it lasts, so that no spectator can coach a player."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player, Visitor
from games.battles import notifications
from games.battles.access import seats_of
from games.battles.models import Battle, Seats
from games.spectators.models import LONGEST_MESSAGE, Hush, Message, Room
from rules.refusal import Refusal

PAGE = 50
MOST_MESSAGES, WINDOW = 10, timedelta(seconds=30)  # from one author, in all battles together
MOST_KEPT = 50_000  # likewise


def panel_of(room: Room) -> str:
    return f"{room}-chat"


def admits(room: Room, battle: Battle, seats: Seats) -> bool:
    """Returns whether a room is for this audience at all."""
    return bool(seats) if room is Room.PLAYERS else battle.over or not seats


def why_closed(room: Room, battle: Battle, user: Visitor) -> str:
    """Returns why a visitor may not read or write in a room, or an empty string if he may."""
    if not admits(room, battle, seats_of(user, battle)):
        if room is Room.PLAYERS:
            return "Only the two players read this chat."
        return "You can read this chat once the battle is over."
    if not user.is_authenticated:
        return "Log in to read this chat, and to join in."
    if room is Room.SPECTATORS and hushers(battle):
        return "A player has turned this chat off."
    return ""


def hushers(battle: Battle) -> list[int]:
    """Returns the ids of the players who have turned the spectators' chat off."""
    return list(Hush.objects.filter(battle=battle).values_list("player", flat=True))


def latest(battle: Battle, room: Room) -> tuple[int, int]:
    """Returns the keys of the last message and of its author."""
    return Message.objects.filter(battle=battle, room=room).values_list("pk", "author").last() or (0, 0)


def between(battle: Battle, room: Room, after: int, before: int | None) -> tuple[list[Message], bool]:
    """Returns the last page of the messages between two, oldest first, and whether there are more before it."""
    said = Message.objects.filter(battle=battle, room=room, pk__gt=after).select_related("author")
    found = list((said.filter(pk__lt=before) if before else said).order_by("-pk")[: PAGE + 1])
    return found[:PAGE][::-1], len(found) > PAGE


@transaction.atomic
def say(battle: Battle, room: Room, author: Player, text: str) -> None:
    if reason := why_closed(room, battle, author):
        raise Refusal("", reason)
    if not (text := " ".join(text.replace("\0", "").split())):
        raise Refusal("", "Type a message first.")
    if len(text) > LONGEST_MESSAGE:
        raise Refusal("", f"A message may have {LONGEST_MESSAGE} characters, and that has {len(text)}.")
    # So that messages sent at once are all counted. A full lock could deadlock with an order in his battle.
    Player.objects.select_for_update(no_key=True).get(pk=author.pk)
    if Message.objects.filter(author=author, sent__gt=timezone.now() - WINDOW).count() >= MOST_MESSAGES:
        raise Refusal("", f"That is {MOST_MESSAGES} messages in {WINDOW.seconds} seconds. Wait a little.")
    if Message.objects.filter(author=author).count() >= MOST_KEPT:
        raise Refusal("", f"You have reached your limit of {MOST_KEPT:,} chat messages.")
    Message.objects.create(battle=battle, room=room, author=author, text=text)
    notifications.refresh(battle.key, panel_of(room))


@transaction.atomic
def hush(battle: Battle, player: Player, *, wanted: bool) -> None:
    if not seats_of(player, battle):
        raise Refusal("", "Only a player can turn the spectators' chat off or on.")
    if wanted:
        Hush.objects.get_or_create(battle=battle, player=player)
    else:
        Hush.objects.filter(battle=battle, player=player).delete()
    for room in Room:
        notifications.refresh(battle.key, panel_of(room))
