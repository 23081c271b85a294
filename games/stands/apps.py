from importlib import import_module

from django.apps import AppConfig


class StandsConfig(AppConfig):
    name = "games.stands"

    def ready(self) -> None:
        import_module("games.stands.asides")
