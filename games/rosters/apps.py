from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate


class RostersConfig(AppConfig):
    name = "games.rosters"

    def ready(self) -> None:
        post_migrate.connect(_stock, sender=self)


def _stock(**_: Any) -> None:
    from games.rosters.models import Army
    from games.rosters.services import stock_ready_made

    if Army._meta.db_table in connection.introspection.table_names():  # `migrate` may have been partial
        stock_ready_made()
