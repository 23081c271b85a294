"""The views that delete a practice battle and serve the armies' colours."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from games.battles import practice
from games.battles.access import battle_for, seated_at
from games.battles.colours import schemes_in, style_sheet
from games.battles.states import state_of
from rules.utils.data_files import army_text


# A battle's colours never change, but a new release may write them differently.
@require_safe
@cache_control(private=True, max_age=3600, stale_while_revalidate=30 * 24 * 3600)
def colours(request: HttpRequest, key: str) -> HttpResponse:
    """Serves the armies' colours as a style sheet, since the content security policy allows no styles in a page."""
    battle = battle_for(request.user, key)
    return HttpResponse(style_sheet(schemes_in(battle, state_of(battle).position)), content_type="text/css")


@require_safe
@cache_control(public=True, max_age=3600)
def army_styles(request: HttpRequest) -> HttpResponse:
    """Serves the style sheets in the armies' folders as one."""
    return HttpResponse(army_text("style.css"), content_type="text/css")


@require_http_methods(["GET", "POST"])
@login_required
def delete_practice(request: HttpRequest, key: str) -> HttpResponse:
    battle, _ = seated_at(request.user, key)
    if not battle.is_practice:
        raise Http404
    if request.method == "GET":
        return render(request, "battles/delete.html", {"battle": battle})
    practice.delete(battle)
    messages.success(request, "The battle is deleted.")
    return redirect("lobby:lobby")
