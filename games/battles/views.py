from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.battles import challenges, lobby
from games.battles.access import battle_for
from games.battles.forms import BothSeatsForm, ChallengeForm, SiegeForm
from games.battles.liveries import style_sheet, worn_in
from games.battles.states import state_of
from games.battles.wishes import sizes_for, wished_for
from games.rosters.access import player_of
from rules.refusal import Refusal

PAGE = 10
ON_HOME_PAGE = 4

# For the pages that a newcomer comes to. The sign-up page offers a login too.
sign_up_first = login_required(login_url="account_signup")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "battles/home.html", {"live": lobby.live_battles()[:ON_HOME_PAGE]})


@require_safe
def show_lobby(request: HttpRequest, template: str = "battles/lobby.html") -> HttpResponse:
    lists: dict[str, QuerySet[Any]] = {
        "open": lobby.open_challenges(request.user),
        "live": lobby.live_battles(),
    }
    if request.user.is_authenticated:
        lists["mine"] = lobby.battles_of(request.user)
    pages: dict[str, Page[Any]] = {
        name: Paginator(rows, PAGE).get_page(request.GET.get(name)) for name, rows in lists.items()
    }
    return render(request, template, pages)


@sign_up_first
def new_challenge(request: HttpRequest) -> HttpResponse:
    form = ChallengeForm(request.POST or None, instance=wished_for(request))
    if form.is_valid():
        with refusals_on(form):
            challenges.issue(form.instance)
            return redirect(form.instance)
    return render(request, "battles/new_challenge.html", {"form": form, "sizes": sizes_for(request)})


@sign_up_first
def both_seats(request: HttpRequest) -> HttpResponse:
    form = BothSeatsForm(request.POST or None, instance=wished_for(request))
    if form.is_valid():
        with refusals_on(form):
            enemy = form.cleaned_data["enemy"]
            return redirect(challenges.fight_at_once(form.instance, enemy, player_of(request)))
    return render(request, "battles/both_seats.html", {"form": form, "sizes": sizes_for(request)})


@sign_up_first
def siege(request: HttpRequest) -> HttpResponse:
    challenge = challenges.siege_offered_by(player_of(request))
    form = SiegeForm(request.POST or None, instance=challenge)
    if form.is_valid():
        with refusals_on(form):
            if "both-seats" in request.POST:
                enemy = challenge.armies_to_answer_with(request.user).get()
                return redirect(challenges.fight_at_once(challenge, enemy, challenge.challenger))
            challenges.issue(challenge)
            return redirect(challenge)
    return render(request, "battles/siege.html", {"form": form})


@require_safe
def colours(request: HttpRequest, key: str) -> HttpResponse:
    """A style sheet, since the content security policy allows no styles in a page."""
    battle = battle_for(request.user, key)
    return HttpResponse(style_sheet(worn_in(battle, state_of(battle).position)), content_type="text/css")


@require_POST
@login_required
def withdraw(request: HttpRequest, key: str) -> HttpResponse:
    challenge = get_object_or_404(player_of(request).challenges, key=key)
    try:
        challenges.withdraw(challenge)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(challenge)
    messages.success(request, "Your challenge is withdrawn.")
    return redirect("battles:lobby")


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))
