from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from games.accounts.models import Player


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ("username", "date_joined", "last_login", "is_active", "is_staff")
