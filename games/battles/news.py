"""Telling every process that a battle has moved on. Relays read the rest for themselves."""

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

from games.battles.models import Battle


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found is not None, "the settings always name a channel layer"
    return found


def group_of(key: str) -> str:
    return f"battle.{key}"


def announce(battle: Battle) -> None:
    group, notice = group_of(battle.key), {"type": "battle.changed", "version": battle.version}

    def send() -> None:
        async_to_sync(layer().group_send)(group, notice)

    # Robust, because the order stands even if the notice is lost: relays also look for themselves.
    transaction.on_commit(send, robust=True)
