"""The rules reference page, with its search."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.reference.templatetags.rule_links import rule_entry
from rules.reference.book import chapters, unenforced
from rules.reference.charts import rules_by_id
from rules.reference.search import search


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Search the rules",
        required=False,
        max_length=100,
        widget=forms.SearchInput({"placeholder": "flank, CREW-3"}),
    )


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    query = form.cleaned_data["q"] if form.is_valid() else ""
    shown = search(query)
    context = {
        "form": form,
        "query": query,
        "contents": chapters(),
        "chapters": shown,
        "unenforced": unenforced(),
        "found": sum(len(chapter.rules) for chapter in shown),
    }
    return render(request, "reference/index.html", context)


@require_safe
def rule(request: HttpRequest, rule_id: str) -> HttpResponse:
    """Sends one rule's entry, for a page that opens it in place."""
    if rule_id not in rules_by_id():
        raise Http404
    return HttpResponse(rule_entry(rule_id))
