from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.rosters.models import Army
from games.rosters.sheets import Sheet, public_sheet_of, sheet_of


@require_safe
def armies(request: HttpRequest) -> HttpResponse:
    sheets = [(army, _sheet(request, army)) for army in Army.objects.prefetch_related("units")]
    return render(request, "rosters/armies.html", {"sheets": sheets})


@require_safe
def army(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Army, slug=slug)
    return render(request, "rosters/army.html", {"army": found, "sheet": _sheet(request, found)})


def _sheet(request: HttpRequest, army: Army) -> Sheet:
    """Only the ready-made armies have no secrets. The others' are for those who may read them in the admin."""
    in_full = army.is_ready_made or request.user.has_perm("rosters.view_rosterunit")
    return (sheet_of if in_full else public_sheet_of)(army.as_roster())
