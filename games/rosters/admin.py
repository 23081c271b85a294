from django.contrib import admin
from django.http import HttpRequest

from games.rosters.models import Army, RosterUnit
from rules.armies.legality import faults


def _ships_with_misfire(army: Army | None) -> bool:
    return army is not None and army.is_ready_made


class RosterUnitInline(admin.TabularInline[RosterUnit, Army]):
    model = RosterUnit
    extra = 0


@admin.register(Army)
class ArmyAdmin(admin.ModelAdmin[Army]):
    """An army with no owner is offered to every player. Those that ship are restocked at each start."""

    list_display = ("name", "owner", "army_list", "points", "legal")
    list_filter = ("army_list", "points")
    list_select_related = ("owner",)
    raw_id_fields = ("owner",)
    search_fields = ("name",)
    inlines = (RosterUnitInline,)

    @admin.display(boolean=True)
    def legal(self, army: Army) -> bool:
        return not faults(army.as_roster())

    def has_change_permission(self, request: HttpRequest, obj: Army | None = None) -> bool:
        return super().has_change_permission(request, obj) and not _ships_with_misfire(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Army | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not _ships_with_misfire(obj)
