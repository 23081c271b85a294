from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def report(request: HttpRequest, key: str) -> HttpResponse:
    return redirect("table:battle", key)
