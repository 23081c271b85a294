"""Players with names of their own, and deeds done at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

from games.accounts.models import Player

_numbers = count()


def new_player(**details):
    return Player.objects.create_user(f"player-{next(_numbers)}", **details)


def at_once(site, *deeds):
    """Each on a connection of its own."""

    def do(deed):
        with site.opened():
            deed()

    with ThreadPoolExecutor(len(deeds)) as threads:
        list(threads.map(do, deeds))
