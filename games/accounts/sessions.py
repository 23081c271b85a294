from django.db import connection
from django.utils import timezone

from games.accounts.models import Player

# Every order pays for it, and the ORM takes many times longer to write this than the database does to answer it.
_LOGGED_IN = """
    SELECT 1 FROM django_session, accounts_player
    WHERE session_key = %s AND expire_date > %s AND id = %s AND password = %s AND is_active
"""


def still_logged_in(player: Player, session_key: str | None) -> bool:
    """For a socket, which outlives a logout, a new password or a ban."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(_LOGGED_IN, [session_key, now, player.pk, player.password])
        return cursor.fetchone() is not None
