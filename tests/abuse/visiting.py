"""One request to a route, after which the world is as it was."""

from contextlib import contextmanager

from django.core.cache import cache
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.abuse.world import every_row


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def name_of(address):
    """The name of its route, or the route itself if it has none."""
    match = resolve(address.partition("?")[0])
    return match.view_name if match.url_name else match.route


def filled(route, world):
    """Its path and its form."""
    return route.path.format(w=world), {
        name: str(value).format(w=world) for name, value in route.sent.items()
    }


def visit(world, role, method, path, sent=None):
    """The response, with an `outcome` as routes.py writes one."""
    cache.clear()  # allauth's limits
    client = world.client_of(role)
    with undone_afterwards():
        with CaptureQueriesContext(connection) as queries:
            response = client.post(path, sent) if method == "post" else client.get(path)
        wrote = any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)
        after = wrote and every_row()
    to_log_in = response.get("Location", "").startswith(("/accounts/login/", "/accounts/signup/"))
    changed = wrote and after != every_row()
    response.outcome = ("login" if to_log_in else str(response.status_code)) + "*" * changed
    return response
