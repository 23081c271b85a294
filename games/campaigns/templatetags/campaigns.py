"""Template tags for campaigns: banners, chronicle entries and a player's duties."""

from typing import Any

from django import template
from django.db.models import Case, When

from games.accounts.models import Player
from games.campaigns.access import campaigns_with
from games.campaigns.maps.drawing import banner_badge
from games.campaigns.models import Campaign, Realm
from games.table.log import faces_of
from rules.campaigns.duties import PRESSING, Duty
from rules.rosters.catalogue import catalogues

_IN_THE_LOBBY = 10

register = template.Library()

register.simple_tag(banner_badge, name="banner")
register.filter(faces_of)


@register.inclusion_tag("campaigns/duties.html")
def duties_of(player: Player) -> dict[str, Any]:
    """Lists a player's campaign duties in the lobby, with the pressing ones first."""
    realms = Realm.objects.filter(player=player).exclude(duty=Duty.NONE, notice="").select_related("campaign")
    pressing_first = Case(When(duty__in=PRESSING, then=0), default=1)
    return {"realms": realms.order_by(pressing_first, "-campaign__last_deed")[:_IN_THE_LOBBY]}


@register.simple_tag
def campaign_of(battle_key: str) -> Campaign | None:
    return campaigns_with(battle_key).first()


@register.simple_tag
def freed_from_territory() -> str:
    """Returns the names of the units that a campaign may leave to the army list to limit."""
    entries = (entry for catalogue in catalogues().values() for entry in catalogue.entries.values())
    return " and ".join(
        ["War machines", *(f"{entry.name}s" for entry in entries if entry.needs_no_territory)]
    )
