from functools import cache
from typing import Any

from django import template
from django.urls import reverse

from games.table import render
from rules.scenarios.tables import tables

register = template.Library()


@register.filter
@cache
def thumbnail(slug: str) -> str:
    """A ready-made table, drawn small."""
    return render.thumbnail(tables()[slug])


@register.inclusion_tag("battles/pager.html", takes_context=True)
def pager(context: template.RequestContext, name: str) -> dict[str, Any]:
    """Links through one of the lobby's lists, which leave the others where they are."""
    page = context[name]

    def link(number: int) -> str:
        query = context.request.GET.dict() | {name: number}
        return reverse("battles:lobby", query=query, fragment=name)

    return {"page": page, "previous": link(page.number - 1), "next": link(page.number + 1)}
