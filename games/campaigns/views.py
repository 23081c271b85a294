"""The list of campaigns, starting and joining one, and its page."""

from django.contrib.auth.views import redirect_to_login
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.battles.models import LARGE_COLUMNS, Visibility
from games.campaigns import absence, services
from games.campaigns.access import Visit, visit
from games.campaigns.forms import CampaignForm, RealmChallengeForm, RealmForm, WordsForm
from games.campaigns.models import Campaign, Realm
from games.campaigns.page import CampaignPage
from games.web.links import invitation_to
from games.web.paging import page_of
from games.web.refusals import refusals_on
from games.web.visitors import player_of, sign_up_first
from rules.campaigns.course import why_closed
from rules.campaigns.duties import PRESSING

PAGE = 10
PASSAGES = 20


@require_safe
def campaigns(request: HttpRequest) -> HttpResponse:
    realms = Prefetch("realms", Realm.objects.select_related("player"))
    awaited = Realm.objects.filter(campaign=OuterRef("pk"), player__in=[request.user.pk], duty__in=PRESSING)
    every = Campaign.objects.annotate(awaits_you=Exists(awaited)).prefetch_related(realms)
    every = every.order_by("over", "-last_deed")
    lists: dict[str, QuerySet[Campaign]] = {
        "mine": every.filter(realms__player__in=[request.user.pk]),
        "others": every.filter(visibility=Visibility.PUBLIC).exclude(realms__player__in=[request.user.pk]),
    }
    pages = {name: page_of(request, name, rows, PAGE) for name, rows in lists.items()}
    return render(request, "campaigns/list.html", pages)


@sign_up_first
def new(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST or None, instance=Campaign(organiser=player_of(request)))
    realm = RealmForm(request.POST or None)
    if form.is_valid() & realm.is_valid():
        with refusals_on(form):
            services.found(form.instance, realm.instance.name, realm.instance.army)
            return redirect(form.instance)
    return render(request, "campaigns/new.html", {"form": form, "realm": realm})


def join(request: HttpRequest, invitation: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign.objects.select_related("organiser"), invitation=invitation)
    if campaign.realms.filter(player__in=[request.user.pk]).exists():
        return redirect(campaign)
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    services.keep_time(campaign)
    form = RealmForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            services.join(campaign.key, player_of(request), form.instance.name, form.instance.army)
            return redirect(campaign)
    page = CampaignPage(Visit(campaign, None))
    context = {"campaign": campaign, "page": page, "realm": form, "closed": why_closed(page.war)}
    return render(request, "campaigns/join.html", context)


def campaign(request: HttpRequest, key: str) -> HttpResponse:
    """Shows a campaign's page. Words for the chronicle are posted here, so that a refusal can hand them back."""
    seen = visit(request.user, key)
    words = WordsForm(request.POST if request.method == "POST" and seen.realm else None)
    if words.is_valid():
        with refusals_on(words):
            services.write(key, player_of(request), words.cleaned_data["words"])
            return redirect(f"{seen.campaign.get_absolute_url()}#story")
    services.keep_time(seen.campaign)
    if is_organiser := seen.campaign.organiser_id == request.user.pk:
        absence.note_visit(seen.campaign)
    passages = seen.campaign.chronicle.select_related("author__player", "result__battle").defer(
        *(f"result__battle__{column}" for column in LARGE_COLUMNS)
    )
    context = {
        "campaign": seen.campaign,
        "page": CampaignPage(seen, is_organiser=is_organiser),
        "story": page_of(request, "story", passages, PASSAGES),
        "challenge": RealmChallengeForm(),
        "words": words,
    }
    if seen.realm:
        context |= invitation_to(request, reverse("campaigns:join", args=[seen.campaign.invitation]))
    return render(request, "campaigns/campaign.html", context)
