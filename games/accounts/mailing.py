"""What changes when the host has set up mail."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.accounts.models import Player

logger = logging.getLogger(__name__)


def needs_mail(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        if not settings.SENDS_MAIL:
            raise Http404
        try:
            return view(request, **parts)
        except _MailIsDownError:
            return render(request, "account/mail_is_down.html", status=503)

    return guarded


def mail_context(request: HttpRequest) -> dict[str, bool]:
    return {"sends_mail": settings.SENDS_MAIL}


class _MailIsDownError(Exception):
    pass


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.warning("A mail could not be sent: %s", error)
            raise _MailIsDownError from error

    def send_password_reset_mail(self, user: Player, email: str, context: dict[str, Any]) -> None:
        """An address that was mistyped must not hand the account to whoever owns it."""
        if EmailAddress.objects.filter(user=user, email=email, verified=True).exists():
            super().send_password_reset_mail(user, email, context)
