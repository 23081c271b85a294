"""The views that sum up what happened since a player's last order, and that turn his reminders on and off."""

from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.mailing import needs_mail
from games.battles import access
from games.reminders.mail import signer
from games.reminders.missed_events import summary_for
from games.reminders.models import Subscription
from games.table.fragments import fragment
from games.web.visitors import player_of


@require_safe
@never_cache
def what_happened(request: HttpRequest, key: str) -> HttpResponse:
    battle, (side, *other_seat) = access.seated_at(request.user, key)
    missed = None if other_seat else summary_for(battle, side)
    return HttpResponse(fragment("missed_events", missed)) if missed else HttpResponse(status=204)


@needs_mail
@require_POST
@login_required
def subscribe(request: HttpRequest) -> HttpResponse:
    if "wanted" in request.POST:
        Subscription.objects.get_or_create(player=player_of(request))
    else:
        Subscription.objects.filter(player=player_of(request)).delete()
    return redirect("account_email")


@csrf_exempt  # mail programs post here by themselves (RFC 8058); the signature is the proof
@require_http_methods(["GET", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Stops a player's reminders. A GET only shows the button, since mail filters open links and run their scripts."""
    try:
        player_id = int(signer.unsign(token))
    except BadSignature:
        raise Http404 from None
    if done := request.method == "POST":
        Subscription.objects.filter(player_id=player_id).delete()
    return render(request, "reminders/unsubscribe.html", {"done": done})
