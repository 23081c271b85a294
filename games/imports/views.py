from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.imports.forms import ReviewForm, SourceForm, army_choices, sealed
from games.imports.review import as_saved, read_for_review, rows_of
from games.rosters.models import LONGEST_NAME, MOST_POINTS
from games.rosters.store import save_new
from games.web.refusals import refusals_on
from games.web.visitors import player_of
from rules.armies.catalogue import army_lists
from rules.armies.home_made import kinds
from rules.armies.reading.files import MOST_BYTES
from rules.armies.reading.findings import Reading
from rules.names import counted
from rules.refusal import Refusal


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if not form.is_valid():
        return render(request, "imports/start.html", {"form": form, "most_bytes": MOST_BYTES // 1_000_000})
    reading = form.cleaned_data["reading"]
    initial = {
        "source": sealed(form.cleaned_data["source"]),
        "name": reading.roster.name[:LONGEST_NAME],
        "points": min(reading.roster.points, MOST_POINTS),
    }
    return _review_page(request, ReviewForm(initial=initial), reading)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest) -> HttpResponse:
    """Reads the list again with the player's answers, and saves it if he asks."""
    form = ReviewForm(request.POST)
    form.is_valid()
    given = form.cleaned_data
    if "source" not in given or "army" not in given:
        return redirect("imports:start")
    try:
        reading = _read_again(given, request.POST.dict())
    except Refusal as refusal:
        return _as_first_read(request, given["source"], refusal)
    if "save" in request.POST and form.is_valid():
        with refusals_on(form):
            return _save(request, reading, given)
    return _review_page(request, form, reading)


def _read_again(given: dict[str, Any], answers: dict[str, str]) -> Reading:
    """Answers about one army's units mean nothing in another's."""
    return read_for_review(
        given["source"], given["army"] or None, answers if given["army"] == given["answered_for"] else {}
    )


def _as_first_read(request: HttpRequest, source: str, refusal: Refusal) -> HttpResponse:
    """After a choice that takes the list past a limit, so that the list is not lost."""
    form = ReviewForm(request.POST.dict() | {"army": ""})
    form.add_error(None, f"{refusal.reason} It is shown as it was first read.")
    return _review_page(request, form, read_for_review(source))


def _save(request: HttpRequest, reading: Reading, given: dict[str, Any]) -> HttpResponse:
    if unsettled := sum(line.is_open for line in reading.lines):
        raise Refusal("", f"Settle {counted(unsettled, 'more line')} first: choose a unit, or leave it out.")
    army = save_new(player_of(request), as_saved(reading, given["name"], given["points"]))
    return redirect("rosters:edit", army.slug)


def _review_page(request: HttpRequest, form: ReviewForm, reading: Reading) -> HttpResponse:
    rows = rows_of(reading)
    context = {
        "form": form,
        "reading": reading,
        "found": army_lists()[reading.roster.army].name
        if reading.written.army
        else reading.written.other_army,
        "armies": army_choices(),
        "kinds": kinds(),
        "rows": rows,
        "unsettled": [row.line.number for row in rows if row.line.is_open],
        "left_out": sum(bool(q.words) and not q.answer for row in rows for q in row.line.questions),
    }
    return render(request, "imports/review.html", context)
