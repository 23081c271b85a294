"""Publishes notices that a battle, or one of its extra panels, has changed. Relays then read it for themselves."""

from games.battles.models import Battle
from games.workers.pubsub import publish


def topic_of(key: str) -> str:
    return f"battle.{key}"


def announce(battle: Battle) -> None:
    publish(topic_of(battle.key), {"version": battle.version})


def refresh(key: str, panel: str) -> None:
    """Has one of the page's extra panels sent afresh to every viewer."""
    publish(topic_of(key), {"panel": panel})
