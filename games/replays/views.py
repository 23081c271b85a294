"""The replay page, and the requests that step through it."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.battles.access import battle_for, seats_of
from games.battles.scenes import Scene
from games.replays.replay_view import ReplayView
from games.replays.secret_lists import disclosed
from games.replays.timeline import first_of_the_fighting, timeline
from games.table import render as table
from games.table.deeds import Log
from games.table.drawing.svg import joined
from games.table.fragments import into
from games.table.log import log_page
from games.table.screens import Screen
from games.table.views import staging


@require_safe
@never_cache
def replay(request: HttpRequest, key: str, version: int | None = None) -> HttpResponse:
    """Shows the replay page. With no version, a finished battle opens at its beginning, and a live one as it stands."""
    past = _past(request, key)
    battle = past.battle
    if version is None:
        version = first_of_the_fighting(battle) if battle.over else battle.version
    scene = past.scene(version)
    context = staging(scene, past.seats) | {
        **timeline(battle),
        "version": version,
        "inside": Screen(scene).page([]) | {"log": _log(past, scene)},
        "secrets": _secrets(past, scene),
    }
    return render(request, "replays/replay.html", context)


@require_safe
@never_cache
def step(request: HttpRequest, key: str, shown: int, version: int) -> HttpResponse:
    """Sends the changes from one version to another. Only a single step forward is animated."""
    past = _past(request, key)
    before, after = Screen(past.scene(shown)), Screen(past.scene(version))
    if version == shown + 1:
        earlier = Log().after(past.log(shown, least=1))
        swaps = [after.changes_since(before, past.lines(version, version), earlier)]
    else:
        swaps = [after.changes_since(before, []), into("log", _log(past, after.scene))]
    return HttpResponse(joined([*swaps, into("secrets", _secrets(past, after.scene))]))


@require_safe
@never_cache
def unit(request: HttpRequest, key: str, version: int) -> HttpResponse:
    return HttpResponse(table.selection(_past(request, key).scene(version), request.GET.get("id", "")))


@require_safe
@never_cache
def timeline_update(request: HttpRequest, key: str, known: int) -> HttpResponse:
    """Sends the timeline afresh, if the battle has gone beyond the last version that the page knows of."""
    battle = battle_for(request.user, key)
    if battle.version <= known:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "replays/timeline_update.html", timeline(battle))


def _past(request: HttpRequest, key: str) -> ReplayView:
    battle = battle_for(request.user, key)
    return ReplayView(battle, seats_of(request.user, battle))


def _log(past: ReplayView, scene: Scene) -> SafeString:
    return log_page(Log().after(past.log(scene.version)), scene.view.position.units)


def _secrets(past: ReplayView, scene: Scene) -> str:
    position = scene.view.position
    sides = [(side, position.armies[side].name, secrets) for side, secrets in disclosed(position)]
    return render_to_string("replays/secrets.html", {"sides": sides, "sees_all": past.sees_all})
