"""The parts of the battle page that it fetches only when they are wanted."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.models import Visitor
from games.battles import access, services
from games.battles.background import in_process
from games.battles.messages import Preview
from games.battles.scenes import scene_for
from games.battles.workers import in_worker
from games.limits.callers import caller_of
from games.limits.room import REHEARSALS
from games.table.standing import StandingOrdersForm
from rules.advice import prospects
from rules.advice.offers import preview
from rules.forecast.shots import RUNS
from rules.refusal import Refusal
from rules.secrets import View


@require_safe
@never_cache
async def rehearsed_odds(request: HttpRequest, key: str) -> HttpResponse:
    """Nothing, for an order that the visitor cannot now give."""

    def look(visitor: Visitor) -> View:
        battle = access.battle_for(visitor, key)
        return scene_for(battle, access.seats_of(visitor, battle)).view

    view = await in_worker(look, request.user)
    try:
        order = Preview(request.GET.get("order", "")).order
        plan = await in_worker(preview, view, order)
    except Refusal:
        return HttpResponse()
    with REHEARSALS.held_by(caller_of(request)):
        found = await in_process(prospects.of_order, view.position, order, plan)
    return HttpResponse(render_to_string("table/odds.html", {"prospects": found, "estimate": RUNS}))


@require_http_methods(["GET", "POST"])
@never_cache
def standing_orders(request: HttpRequest, key: str) -> HttpResponse:
    battle = access.battle_for(request.user, key)
    seats = access.seats_of(request.user, battle)
    wanted = request.GET.get("side", battle.seat_in_use(seats))
    if not (side := next((seat for seat in seats if seat == wanted), None)):
        raise Http404
    position = scene_for(battle, (side,)).view.position
    form = StandingOrdersForm(request.POST or None, position, side, battle.standing()[side])
    if saved := form.is_valid():
        battle = services.set_standing_orders(key, side, form.orders())
        form = StandingOrdersForm(None, position, side, battle.standing()[side])
    context = {"key": key, "side": side, "army": position.armies[side].name, "form": form, "saved": saved}
    return render(request, "table/standing.html", context | {"by_unit": battle.standing()[side].units})
