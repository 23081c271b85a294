from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def watch(request: HttpRequest) -> HttpResponse:
    return redirect("battles:lobby")
