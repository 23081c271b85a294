"""The battle page, and the parts of it that are fetched only when they are wanted."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.models import Visitor
from games.battles import access, services
from games.battles.models import Seats, Visibility
from games.battles.scenes import Scene, scene_for, turns_for
from games.limits.callers import caller_of
from games.limits.concurrency import SIMULATIONS
from games.limits.locks import lock_named
from games.table import odds
from games.table.deeds import Log
from games.table.drawing.scenery import GRASS
from games.table.log import log_page
from games.table.screens import Screen
from games.table.standing_orders import StandingOrdersForm
from games.web.links import address_of
from games.workers.threads import in_worker
from rules.names import Side
from rules.refusal import Refusal

_BORDER = 1.0  # inches of the room that show round the table


@require_safe
@never_cache
def show_battle(request: HttpRequest, key: str) -> HttpResponse:
    stored = access.battle_for(request.user, key)
    seats = access.seats_of(request.user, stored)
    scene = scene_for(stored, seats)
    position = scene.view.position
    context = staging(scene, seats) | {
        "inside": Screen(scene).page(turns_for(stored, scene.view.audience)),
        "measuring": not position.terms.is_by_eye,
        "seats": [(side, position.armies[side].name) for side in seats],
        "watch_link": "" if stored.visibility == Visibility.PRIVATE else address_of(request, request.path),
    }
    return render(request, "table/battle.html", context)


def staging(scene: Scene, seats: Seats) -> dict[str, object]:
    """Returns what `stage.html` needs to lay out the table."""
    position = scene.view.position
    width, depth = position.table.width + 2 * _BORDER, position.table.depth + 2 * _BORDER
    return {
        "key": scene.key,
        "table": position.table,
        "grass": GRASS,
        "view_box": f"{-width / 2:g} {-depth / 2:g} {width:g} {depth:g}",
        "middle": f"{-position.table.width / 2:g} {position.table.depth / 2:g}",
        "south": position.armies[Side.SOUTH],
        "north": position.armies[Side.NORTH],
        # One who holds both seats keeps one point of view, or the table would spin at every question.
        "turned": seats == (Side.NORTH,),
    }


@require_safe
def earlier_log(request: HttpRequest, key: str, before: int) -> HttpResponse:
    stored = access.battle_for(request.user, key)
    view = scene_for(stored, access.seats_of(request.user, stored)).view
    log = Log().after(turns_for(stored, view.audience, before))
    return HttpResponse(log_page(log, view.position.units, key))


@require_safe
@never_cache
async def simulate_odds(request: HttpRequest, key: str) -> HttpResponse:
    """Simulates the odds that a page is waiting for. It gives nothing for what the visitor cannot now do."""

    def look(visitor: Visitor) -> Scene:
        battle = access.battle_for(visitor, key)
        return scene_for(battle, access.seats_of(visitor, battle))

    caller = caller_of(request)
    with SIMULATIONS.held_by(caller):
        async with lock_named(caller.person):
            scene = await in_worker(look, request.user)
        try:
            return await odds.simulated(scene, request.GET, caller)
        except Refusal:
            return HttpResponse()


@require_http_methods(["GET", "POST"])
@never_cache
def standing_orders(request: HttpRequest, key: str) -> HttpResponse:
    battle, seats = access.seated_at(request.user, key)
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
