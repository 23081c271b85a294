"""The views of the Referee panel: previewing, making and answering proposals, warning and claiming."""

from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.agreements import changes, panels, services
from games.audit.rulings import recent_rulings
from games.battles import access
from games.battles.models import Battle
from games.battles.states import state_of
from games.table.fragments import fragment
from games.table.panels import Context
from games.table.render import refusal as refusal_notice
from rules import corrections
from rules.names import Side
from rules.refusal import Refusal

_DEADLINES = (2, 5, 15, 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)  # minutes


@require_safe
@never_cache
def referee(request: HttpRequest, key: str) -> HttpResponse:
    """Shows the panel behind the Referee button."""
    battle, seats = access.seated_at(request.user, key)
    side = battle.seat_in_use(seats)
    assert side
    context: Context = {"battle": battle, "rulings": recent_rulings(battle, side)}
    return render(
        request, "agreements/referee.html", context | ({} if battle.over else _choices(battle, side))
    )


def _choices(battle: Battle, side: Side) -> Context:
    state = state_of(battle)
    position = changes.in_public(state)
    try:
        corrections.check_moment(state)
        not_now = ""
    except Refusal as refusal:
        not_now = refusal.reason
    pools = corrections.pools(position)
    armies = [
        {
            "name": position.armies[each].name,
            "units": [unit for unit in position.on_table if unit.side is each],
            "pools": {key: pool for key, pool in pools.items() if position.units[pool.unit].side is each},
        }
        for each in (side, side.enemy)
    ]
    timed = () if battle.is_practice else _DEADLINES
    return {
        "opponent": not battle.is_practice and battle.player(side.enemy).username,
        "rewinds": changes.rewinds(battle, position),
        "not_now": not_now,
        "armies": armies,
        "statuses": corrections.STATUSES,
        "dice": changes.FREE_DICE,
        "most_dice": changes.MOST_DICE,
        "longest_purpose": changes.LONGEST_PURPOSE,
        "deadline": battle.deadline and changes.spelled(battle.deadline),
        "deadlines": {minutes: changes.spelled(timedelta(minutes=minutes)) for minutes in timed},
    }


@require_POST
def preview(request: HttpRequest, key: str) -> HttpResponse:
    battle, _ = access.seated_at(request.user, key)
    try:
        context = panels.preview_context(battle, changes.read_change(request.POST.dict()))
    except Refusal as refusal:
        context = {"refusal": refusal}
    return HttpResponse(fragment("proposal_preview", context))


@require_POST
def propose(request: HttpRequest, key: str, version: int) -> HttpResponse:
    _, seats = access.seated_at(request.user, key)
    try:
        services.propose(key, seats, version, changes.read_change(request.POST.dict()))
    except Refusal as refusal:
        return HttpResponse(fragment("proposal_preview", {"refusal": refusal}))
    return HttpResponse(headers={"HX-Trigger": "proposed"})


@require_POST
def act(request: HttpRequest, key: str, action: Callable[..., None], **arguments: int) -> HttpResponse:
    """Calls the service that the URL names. Its outcome arrives by the socket, so only a refusal is sent back."""
    _, seats = access.seated_at(request.user, key)
    try:
        action(key, seats, **arguments)
    except Refusal as refusal:
        return HttpResponse(refusal_notice(refusal))
    return HttpResponse(status=204)
