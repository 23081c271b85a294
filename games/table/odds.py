"""Gives the odds shown on the battle page. Those too costly to work out exactly get a URL that simulates them."""

import re

from django.http import HttpResponse, QueryDict
from django.urls import reverse
from msgspec import json

from games.battles.scenes import Scene
from games.limits.callers import Caller
from games.table.fragments import fragment
from games.table.socket_messages import Preview
from games.workers.processes import in_process_for
from rules.analysis.advice import odds_text, simulated_odds
from rules.analysis.advice.predictions import exact_odds_of_options
from rules.analysis.odds.budget import Budget, OverBudget
from rules.engine.plans import Plan
from rules.engine.questions import Choice
from rules.model.units import Unit
from rules.orders import Order

_ODDS = re.compile(r"((?:under |over )?\d+%|\b\d+D6\b|\b[Oo]ne (?:time )?in \w+|(?<!of )your own)")


def split_at_odds(note: str) -> list[str]:
    """Splits a note so that every second piece is a chance or a risk."""
    return _ODDS.split(note)


def of_order(scene: Scene, order: Order, plan: Plan) -> dict[str, object]:
    try:
        return {"prospects": odds_text.of_order(scene.view.position, order, plan, Budget(runs=0))}
    except OverBudget:
        return {"simulation_url": _address(scene, order=json.encode(order).decode())}


def of_combat(scene: Scene, unit: Unit) -> dict[str, object]:
    try:
        return {"prospects": odds_text.of_combat(scene.view.position, unit, Budget(runs=0))}
    except OverBudget:
        return {"simulation_url": _address(scene, unit=unit.id)}


def of_answers(scene: Scene, question: Choice) -> tuple[dict[str, str], str]:
    """Returns the odds of each option, or else none and their address."""
    position = scene.view.position
    if (claims := exact_odds_of_options(position, question)) is None:
        return {}, _address(scene, answers="")
    return odds_text.notes_of(position, question, claims), ""


async def simulated(scene: Scene, query: QueryDict, caller: Caller) -> HttpResponse:
    """Answers a request to one of these addresses, or a card's request for an offer's odds in `brief`."""
    view, person = scene.view, caller.person
    if query.get("version", str(scene.version)) != str(scene.version):
        return HttpResponse()
    if "answers" in query:
        notes = await in_process_for(person, simulated_odds.of_answers, view)
        return HttpResponse(fragment("answer_odds", {"notes": notes}))
    if "unit" in query:
        found = await in_process_for(person, simulated_odds.of_combat, view, query.get("unit", ""))
    else:
        order = Preview(query.get("order", "")).order
        if "brief" in query:
            brief = await in_process_for(person, simulated_odds.in_brief, view, order)
            return HttpResponse(brief, content_type="text/plain; charset=utf-8")
        found = await in_process_for(person, simulated_odds.of_order, view, order)
    return HttpResponse(fragment("odds", {"prospects": found}))


def _address(scene: Scene, **subject: str) -> str:
    return reverse("table:odds", args=[scene.key], query={**subject, "version": scene.version})
