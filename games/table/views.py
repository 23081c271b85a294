from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.battles import access
from games.battles.models import Seats, Visibility
from games.battles.scenes import Scene, log_for, scene_for
from games.table.drawing.scenery import GRASS
from games.table.render import log_page, page
from games.web.links import address_of
from rules.names import Side

_BORDER = 1.5  # inches of the room that show round the table


@require_safe
@never_cache
def battle(request: HttpRequest, key: str) -> HttpResponse:
    stored = access.battle_for(request.user, key)
    seats = access.seats_of(request.user, stored)
    scene = scene_for(stored, seats)
    position = scene.view.position
    context = staging(scene, seats) | {
        "inside": page(scene, log_for(stored, scene.view.audience)),
        "measuring": position.terms.measuring,
        "seats": [(side, position.armies[side].name) for side in seats],
        "watch_link": "" if stored.visibility == Visibility.PRIVATE else address_of(request, request.path),
    }
    return render(request, "table/battle.html", context)


def staging(scene: Scene, seats: Seats) -> dict[str, object]:
    """What `stage.html` needs to lay out the table."""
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
    audience = stored.seat_in_use(access.seats_of(request.user, stored))
    return HttpResponse(log_page(log_for(stored, audience, before), key))
