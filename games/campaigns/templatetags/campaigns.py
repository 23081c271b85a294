from typing import Any
from urllib.parse import urlencode

from django import template
from django.core.paginator import Page

from games.battles.scenes import Logged
from games.campaigns.map import banner_badge
from games.campaigns.models import Campaign, Clash
from games.table.log import Entry, entries
from rules.events import Event

register = template.Library()

register.simple_tag(banner_badge, name="banner")


@register.filter
def drawn(events: list[Event]) -> list[Entry]:
    """With their dice, as a battle's log has them."""
    return entries([Logged(number, event) for number, event in enumerate(events)])


@register.simple_tag
def campaign_of(battle_key: str) -> Campaign | None:
    clash = Clash.objects.filter(battle__key=battle_key).select_related("campaign").first()
    return clash.campaign if clash else None


@register.inclusion_tag("battles/pager.html", takes_context=True)
def pages_of(context: template.RequestContext, name: str) -> dict[str, Any]:
    page: Page[Any] = context[name]

    def link(number: int) -> str:
        return f"?{urlencode(context.request.GET.dict() | {name: number})}#{name}"

    return {"page": page, "previous": link(page.number - 1), "next": link(page.number + 1)}
