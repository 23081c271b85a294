"""What each request counts against. It is refused before its view does any work."""

from collections.abc import Iterator
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.limits import rates
from games.limits.callers import TooMuch, caller_of
from games.limits.rates import Rate

# By the name of the route.
POSTS = {
    "battles:new_challenge": rates.BATTLES,
    "battles:challenge": rates.BATTLES,
    "battles:both_seats": rates.BATTLES,
    "battles:siege": rates.BATTLES,
    "computer:play": rates.BATTLES,
    "computer:play_now": rates.BATTLES,
    "rosters:new": rates.ARMIES,
    "rosters:copy": rates.ARMIES,
    "campaigns:build": rates.ARMIES,
    "imports:start": rates.IMPORTS,
    "imports:review": rates.IMPORTS,
    "campaigns:new": rates.CAMPAIGNS,
    "campaigns:campaign": rates.PROPOSALS,
    "campaigns:challenge": rates.PROPOSALS,
    "campaigns:report": rates.PROPOSALS,
    "agreements:propose": rates.PROPOSALS,
}
READINGS = {
    "table:odds": (rates.ODDS, 1),
    "battles:cut_down": (rates.DOWNLOADS, 5),
    "rosters:export": (rates.DOWNLOADS, 1),
    "reports:map": (rates.DOWNLOADS, 1),
    "reports:map_png": (rates.DOWNLOADS, 5),
    "reports:report": (rates.DOWNLOADS, 5),
    "audit:dice": (rates.DOWNLOADS, 5),
    "audit:throws": (rates.DOWNLOADS, 5),
    "audit:ruling": (rates.DOWNLOADS, 5),
    "reports:download": (rates.DOWNLOADS, 10),
    "reports:for_forums": (rates.DOWNLOADS, 50),
}


class LimitsMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        caller = caller_of(request)
        try:
            for rate, cost in _charges(request):
                rate.spend(caller, cost)
        except TooMuch as refusal:
            return _refused(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _refused(request, exception) if isinstance(exception, TooMuch) else None


def _charges(request: HttpRequest) -> Iterator[tuple[Rate, int]]:
    assert request.resolver_match
    route = request.resolver_match.view_name
    yield rates.REQUESTS, 1
    if route in READINGS:
        yield READINGS[route]
    if route in POSTS and request.method == "POST":
        yield POSTS[route], 1


def _refused(request: HttpRequest, refusal: TooMuch) -> HttpResponse:
    """A page that asked for a part of itself keeps what it has, and gains a notice."""
    in_page = "HX-Request" in request.headers
    template = "limits/notice.html" if in_page else "429.html"
    response = render(request, template, {"reason": refusal.reason}, status=HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"] = refusal.wait
    if in_page:
        response["HX-Retarget"], response["HX-Reswap"] = "body", "beforeend"
    return response
