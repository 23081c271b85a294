from django.contrib.sessions.models import Session
from django.db.models import Exists
from django.utils import timezone

from games.accounts.models import Player


def still_logged_in(player: Player, session_key: str | None) -> bool:
    """For a socket, which outlives a logout, a new password or a ban. It is one query, as every order pays for it."""
    session = Session.objects.filter(pk=session_key, expire_date__gt=timezone.now())
    return Player.objects.filter(
        Exists(session), pk=player.pk, password=player.password, is_active=True
    ).exists()
