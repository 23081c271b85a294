from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import Player
from games.battles import challenges, lobby
from games.battles.access import seats_of
from games.battles.forms import AcceptForm, BothSeatsForm, ChallengeForm, SiegeForm
from games.battles.models import Challenge
from games.rosters.models import Army
from games.rosters.services import army_sizes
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
    form = ChallengeForm(request.POST or None, instance=_wished_for(request))
    if form.is_valid():
        with _refusals_on(form):
            challenges.issue(form.instance)
            return redirect(form.instance)
    return render(request, "battles/new_challenge.html", {"form": form, "sizes": army_sizes()})


@sign_up_first
def both_seats(request: HttpRequest) -> HttpResponse:
    form = BothSeatsForm(request.POST or None, instance=_wished_for(request))
    if form.is_valid():
        with _refusals_on(form):
            return redirect(challenges.fight(form.instance, _player(request), form.cleaned_data["enemy"]))
    return render(request, "battles/both_seats.html", {"form": form, "sizes": army_sizes()})


@sign_up_first
def siege(request: HttpRequest) -> HttpResponse:
    challenge = challenges.siege_offered_by(_player(request))
    form = SiegeForm(request.POST or None, instance=challenge)
    if form.is_valid():
        with _refusals_on(form):
            if "both-seats" in request.POST:
                return redirect(
                    challenges.fight(challenge, _player(request), challenge.armies_to_answer_with().get())
                )
            challenges.issue(challenge)
            return redirect(challenge)
    return render(request, "battles/siege.html", {"form": form})


def _wished_for(request: HttpRequest) -> Challenge:
    """A link may name an army or a size. Otherwise the battle is of the smallest size."""
    armies = list(Army.objects.all())
    named = (
        a for a in armies if a.slug == request.GET.get("army") or str(a.points) == request.GET.get("points")
    )
    army = next(named, armies[0])
    return Challenge(challenger=_player(request), army=army, points=army.points)


def show_challenge(request: HttpRequest, key: str) -> HttpResponse:
    """For the challenger, the link to send; for anyone else, the terms and a choice of army."""
    challenge = get_object_or_404(Challenge.objects.select_related("challenger", "army", "battle"), key=key)
    if challenge.battle:
        if seats_of(request.user, challenge.battle):
            return redirect(challenge.battle)
        return render(request, "battles/taken.html", {"challenge": challenge})
    if challenge.challenger == request.user:
        path = challenge.get_absolute_url()
        link = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
        local = urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
        context = {"challenge": challenge, "link": link, "local": local}
        return render(request, "battles/waiting.html", context)
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    form = AcceptForm(request.POST or None, challenge=challenge)
    if form.is_valid():
        with _refusals_on(form):
            return redirect(challenges.accept(challenge, _player(request), form.cleaned_data["army"]))
    return render(request, "battles/accept.html", {"challenge": challenge, "form": form})


@require_safe
def poll_challenge(request: HttpRequest, key: str) -> HttpResponse:
    """The challenger's page asks this until there is news, and then loads itself again."""
    waiting = Challenge.objects.filter(key=key, battle=None).exists()
    return HttpResponse(status=204, headers={} if waiting else {"HX-Refresh": "true"})


@require_POST
@login_required
def withdraw(request: HttpRequest, key: str) -> HttpResponse:
    challenge = get_object_or_404(_player(request).challenges, key=key)
    try:
        challenges.withdraw(challenge)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(challenge)
    messages.success(request, "Your challenge is withdrawn.")
    return redirect("battles:lobby")


def _player(request: HttpRequest) -> Player:
    """For views that have checked the login."""
    return cast(Player, request.user)


@contextmanager
def _refusals_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))
