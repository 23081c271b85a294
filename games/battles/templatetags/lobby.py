from typing import Any

from django import template
from django.urls import reverse

from games.battles.models import tables_on_offer
from games.table import render
from rules.scenarios.siege import layout
from rules.terrain import Table

register = template.Library()


@register.filter
def table_called(slug: str) -> Table:
    return tables_on_offer()[slug]


@register.inclusion_tag("battles/thumbnail.html")
def thumbnail(table: Table) -> dict[str, Any]:
    return {"table": table, "drawn": render.thumbnail(table)}


@register.inclusion_tag("battles/siege_offer.html")
def siege_offer() -> dict[str, Any]:
    return {"table": layout().table}


@register.inclusion_tag("battles/pager.html", takes_context=True)
def pager(context: template.RequestContext, name: str, view: str = "battles:lobby") -> dict[str, Any]:
    """Links through one of a page's lists, which leave the others where they are."""
    page = context[name]

    def link(number: int) -> str:
        query = context.request.GET.dict() | {name: number}
        return reverse(view, query=query, fragment=name)

    return {"page": page, "previous": link(page.number - 1), "next": link(page.number + 1)}
