"""The home page, the lobby, the pages that set up a new battle, and a challenge's page."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import Visitor
from games.battles import queries
from games.battles.access import seats_of
from games.battles.models import Battle
from games.lobby import challenges
from games.lobby.battle_options import challenge_from_query, sizes_for, terms_from_query
from games.lobby.forms import AcceptForm, BothSeatsForm, ChallengeForm, SiegeForm
from games.lobby.models import Challenge, Reply
from games.rosters.sheets import sheet_of
from games.web.links import invitation_to
from games.web.paging import page_of
from games.web.refusals import refusals_on, refusals_on_next_page
from games.web.visitors import player_of, sign_up_first
from rules.armies.ready_made import ready_made
from rules.scenarios.limits import WORDING, limits_of
from rules.scenarios.siege import layout
from rules.scenarios.trimming import cut_down, worth_cutting_down

PAGE = 10
ON_HOME_PAGE = 4
_MOST_SHOWN = 5  # replies; the rest wait their turn


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/home.html", {"live": queries.live_battles()[:ON_HOME_PAGE]})


@require_safe
def show_lobby(request: HttpRequest, template: str = "lobby/lobby.html") -> HttpResponse:
    lists: dict[str, QuerySet[Any]] = {
        "open": challenges.open_challenges(request.user),
        "live": queries.live_battles(),
    }
    if request.user.is_authenticated:
        lists["mine"] = queries.battles_of(request.user)
    pages = {name: page_of(request, name, rows, PAGE) for name, rows in lists.items()}
    # Both lists begin with what waits on the player, which is shown apart.
    mine, waiting = pages.get("mine", ()), pages["open"]
    answered = [each for each in waiting if each.answered and each.challenger_id == request.user.pk]
    parts = {
        "my_moves": [battle for battle in mine if battle.my_move],
        "other_battles": [battle for battle in mine if not battle.my_move],
        "answered": answered,
        "other_challenges": [each for each in waiting if each not in answered],
    }
    return render(request, template, {**pages, **parts})


@sign_up_first
def new_challenge(request: HttpRequest) -> HttpResponse:
    form = ChallengeForm(request.POST or None, challenge_from_query(request), request.GET)
    if form.is_valid():
        with refusals_on(form):
            challenges.issue(form.instance)
            return redirect(form.instance)
    return render(request, "lobby/new_challenge.html", {"form": form, "sizes": sizes_for(request)})


@sign_up_first
def both_seats(request: HttpRequest) -> HttpResponse:
    form = BothSeatsForm(request.POST or None, challenge_from_query(request), request.GET)
    if form.is_valid():
        with refusals_on(form):
            enemy = form.cleaned_data["enemy"]
            return redirect(challenges.fight_at_once(form.instance, enemy, player_of(request)))
    return render(request, "lobby/both_seats.html", {"form": form, "sizes": sizes_for(request)})


@sign_up_first
def siege(request: HttpRequest) -> HttpResponse:
    if not layout().is_playable:
        raise Http404
    challenge = challenges.siege_offered_by(player_of(request))
    form = SiegeForm(request.POST or None, challenge, request.GET)
    if form.is_valid():
        with refusals_on(form):
            if "both-seats" in request.POST:
                enemy = challenge.armies_to_answer_with(request.user).get()
                return redirect(challenges.fight_at_once(challenge, enemy, challenge.challenger))
            challenges.issue(challenge)
            return redirect(challenge)
    return render(request, "lobby/siege.html", {"form": form, "siege": layout()})


@require_safe
def cut_down_list(request: HttpRequest, slug: str, points: int) -> HttpResponse:
    """Shows a ready-made army as it would be fielded."""
    whole, terms = ready_made().get(slug), terms_from_query(request)
    if not whole or (points < whole.points and slug not in worth_cutting_down(points)):
        raise Http404
    with refusals_on_next_page(request):
        if (roster := cut_down(whole, points, tuple(limits_of(terms)))) != whole:
            limits = [WORDING[limit] for limit in limits_of(terms)]
            context = {"slug": slug, "whole": whole, "sheet": sheet_of(roster), "limits": limits}
            return render(request, "lobby/cut_down.html", context)
    return redirect("rosters:army", slug)


@require_POST
@login_required
def withdraw(request: HttpRequest, key: str) -> HttpResponse:
    challenge = get_object_or_404(player_of(request).challenges, key=key)
    with refusals_on_next_page(request):
        challenges.withdraw(challenge)
        messages.success(request, "Your challenge is withdrawn.")
        return redirect("lobby:lobby")
    return redirect(challenge)


def show_challenge(request: HttpRequest, key: str) -> HttpResponse:
    """Shows the challenger the link to send, and anyone else the terms and a choice of army."""
    challenge = get_object_or_404(Challenge.objects.select_related("challenger", "army", "battle"), key=key)
    if challenge.battle:
        if seats_of(request.user, challenge.battle):
            return redirect(challenge.battle)
        return render(request, "lobby/taken.html", {"challenge": challenge})
    replies = _waiting(challenge, request.user)
    context = {"challenge": challenge, "replies": replies, "seen": _stamp(replies)}
    if challenge.challenger == request.user:
        return render(
            request, "lobby/waiting.html", context | invitation_to(request, challenge.get_absolute_url())
        )
    if replies and request.method != "POST":
        return render(request, "lobby/replied.html", context)
    return _accept(request, challenge)


def _accept(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    form = AcceptForm(request.POST or None, challenge, request.user)
    if form.is_valid():
        with refusals_on(form):
            army, consents = form.cleaned_data["army"], form.cleaned_data["consents"]
            result = challenges.accept(challenge, player_of(request), army, consents=consents)
            return redirect(result if isinstance(result, Battle) else challenge)
    declined = challenge.replies.filter(player__in=[request.user.pk], declined=True).first()
    return render(request, "lobby/accept.html", {"challenge": challenge, "form": form, "declined": declined})


def _waiting(challenge: Challenge, visitor: Visitor) -> list[Reply]:
    """Returns the replies that a visitor may see: everyone's for the challenger, and otherwise only his own."""
    replies = challenge.replies.filter(declined=False).select_related("player").order_by("pk")
    if challenge.challenger_id != visitor.pk:
        replies = replies.filter(player__in=[visitor.pk])
    return list(replies[:_MOST_SHOWN])


def _stamp(replies: list[Reply]) -> str:
    return "-".join(str(reply.pk) for reply in replies)


@require_safe
def poll_challenge(request: HttpRequest, key: str) -> HttpResponse:
    """Tells a waiting page to reload if the challenge or its replies have changed."""
    challenge = Challenge.objects.filter(key=key, battle=None).only("challenger").first()
    unchanged = challenge and _stamp(_waiting(challenge, request.user)) == request.GET.get("seen", "")
    return HttpResponse(status=204, headers={} if unchanged else {"HX-Refresh": "true"})


@require_POST
@login_required
def answer_reply(request: HttpRequest, key: str, reply_id: int) -> HttpResponse:
    challenge = get_object_or_404(player_of(request).challenges, key=key)
    with refusals_on_next_page(request):
        if "agree" in request.POST:
            return redirect(challenges.agree(challenge, reply_id))
        challenges.decline(challenge, reply_id)
    return redirect(challenge)


@require_POST
@login_required
def take_back_reply(request: HttpRequest, key: str) -> HttpResponse:
    challenge = get_object_or_404(Challenge, key=key)
    with refusals_on_next_page(request):
        challenges.take_back_reply(challenge, player_of(request))
    return redirect(challenge)
