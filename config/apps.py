"""Imports, as Django starts, the modules that register signal receivers, tasks or panels."""

from importlib import import_module

from django.apps import AppConfig

_REGISTERING = {
    "web": ("actions", "socket_logins"),
    "imports": ("store",),
    "battles": ("downtime", "restoring"),
    "lobby": ("expiry",),
    "live": ("upkeep",),
    "campaigns": ("access", "musters", "seeds", "absence", "builder_limits"),
    "agreements": ("panels",),
    "reminders": ("mail",),
    "computer": ("seat",),
    "spectators": ("panels",),
}


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        for package, modules in _REGISTERING.items():
            for module in modules:
                import_module(f"games.{package}.{module}")
