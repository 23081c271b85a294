from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.rosters.models import Army
from games.rosters.sheets import sheet_of


@require_safe
def armies(request: HttpRequest) -> HttpResponse:
    sheets = [(army, sheet_of(army.as_roster())) for army in Army.objects.prefetch_related("units")]
    return render(request, "rosters/armies.html", {"sheets": sheets})


@require_safe
def army(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Army, slug=slug)
    return render(request, "rosters/army.html", {"army": found, "sheet": sheet_of(found.as_roster())})
