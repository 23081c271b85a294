import csv
from typing import NamedTuple

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.audit import rulings
from games.audit.throws import checked_throws
from games.battles import access
from games.battles.models import Battle
from games.table.panels import Context
from games.web.downloads import attachment
from games.web.paging import page_of
from games.web.refusals import refusals_on_next_page
from rules.dice import fingerprint
from rules.events import Event
from rules.luck import Luck, faces_of, luck_of
from rules.names import Side

_THROWS_A_PAGE = 120
_CHART = 100  # the height of the tallest bar, in the drawing's own units


class _Bar(NamedTuple):
    face: int
    times: int
    height: int


@require_safe
@never_cache
def dice(request: HttpRequest, key: str) -> HttpResponse:
    battle = access.battle_for(request.user, key)
    entries = battle.log.only("battle", "events")
    events = [event for entry in entries for event in entry.events_for(None)]
    context: Context = {
        "battle": battle,
        "fingerprint": fingerprint(bytes.fromhex(battle.seed)),
        "sides": [_fortunes(battle, events, side) for side in Side],
    }
    return render(request, "audit/dice.html", context | (_check(request, battle) if battle.over else {}))


def _fortunes(battle: Battle, events: list[Event], side: Side) -> Context:
    faces, luck = faces_of(events, side), luck_of(events, side)
    scale = _CHART / (max(faces.values()) or 1)
    even = sum(faces.values()) / len(faces)
    return {
        "side": side,
        "army": battle.south_army if side is Side.SOUTH else battle.north_army,
        "player": battle.player(side).username,
        "thrown": sum(faces.values()),
        "bars": [_Bar(face, times, round(times * scale)) for face, times in faces.items()],
        "even": even,
        "even_height": round(even * scale),
        "kinds": luck,
        "overall": sum(luck.values(), Luck()),
    }


def _check(request: HttpRequest, battle: Battle) -> Context:
    throws = checked_throws(battle)
    return {
        "seed": battle.seed,
        "throws": page_of(request, "throws", throws, _THROWS_A_PAGE),
        "wrong": [throw for throw in throws if not throw.agrees],
        "all_on_record": len(throws) == battle.dice_thrown,
    }


@require_safe
def throws(request: HttpRequest, key: str) -> HttpResponse:
    battle = access.battle_for(request.user, key)
    if not battle.over:
        raise Http404
    response = attachment("throws.csv", "text/csv")
    table = csv.writer(response)
    table.writerow(("number", "order", "faces", "face"))
    table.writerows((t.number, t.version, t.faces, t.recorded) for t in checked_throws(battle))
    return response


@require_safe
@never_cache
def ruling(request: HttpRequest, key: str) -> HttpResponse:
    battle, seats = access.seated_at(request.user, key)
    asked = request.GET.get("version", "")
    version = int(asked) if asked.isdecimal() and len(asked) < 10 else 0
    with refusals_on_next_page(request):
        saved = rulings.file_for(battle, version, seats)
        return attachment(f"misfire-ruling-{version}.json", "application/json", msgspec.json.encode(saved))
    return redirect(battle)
