from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from games.accounts.models import Player


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ("username", "date_joined", "last_login", "is_active", "is_staff")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Without the units of his armies, which are secret, or even the number of those."""
        _, _, forbidden, protected = super().get_deleted_objects(objs, request)
        return [str(player) for player in objs], {}, forbidden, protected
