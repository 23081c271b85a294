from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def replay(request: HttpRequest, key: str, version: int | None = None) -> HttpResponse:
    return redirect("table:battle", key)
