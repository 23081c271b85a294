"""Renders a battle page's spectator count, and its notices of new chat messages.

A whole audience is sent the same text, whether logged in or not. So a notice has only the number of the latest
message, and each reader fetches the words for himself.
"""

from functools import partial
from typing import Any

from django.dispatch import receiver

from games.battles import notifications
from games.battles.models import Battle, Seats
from games.battles.signals import battle_ended
from games.live.extra_panels import extra_panel
from games.live.spectator_counts import spectators_at
from games.spectators import chat
from games.spectators.models import Room
from games.table.fragments import macro


@extra_panel("viewers")
def viewers(battle: Battle, seats: Seats) -> str:
    return macro("spectators", "viewers", spectators_at([battle.key])[battle.key])


def _latest_in(room: Room, battle: Battle, seats: Seats) -> str:
    if not chat.admits(room, battle, seats):
        return ""
    return macro("spectators", "latest", room, *chat.latest(battle, room))


for _room in Room:
    extra_panel(chat.panel_of(_room))(partial(_latest_in, _room))


@receiver(battle_ended)
def _let_the_players_in(battle: Battle, **_: Any) -> None:
    notifications.refresh(battle.key, chat.panel_of(Room.SPECTATORS))
