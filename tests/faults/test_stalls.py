"""A store that hangs, or a crowd that is too large, holds a server up only while it lasts."""

import os
import signal
import socket
import sys
from contextlib import ExitStack, contextmanager

import pytest
from django.db import connection, transaction

from benchmarks.clients import fetch
from benchmarks.sites import Site
from benchmarks.staging import cookie_of
from tests.faults.racing import new_player
from tests.faults.waiting import eventually
from tests.server import PATIENCE

# To daphne each second is an hour. It says when it has looked for requests to cancel.
HURRIED = """
import sys, time, types
from daphne import server
server.time = types.SimpleNamespace(time=lambda: time.time() * 3600)
look = server.Server.application_checker
server.Server.application_checker = lambda self: (look(self), print("looked", file=sys.stderr))
"""
# As on Windows, but with room for fewer sockets.
NARROW = """
import selectors
from config import server
server.MOST_CONNECTIONS = 30
select = selectors.DefaultSelector.select
def narrow(self, timeout=None):
    if len(self.get_map()) > 40:
        raise ValueError("too many file descriptors in select()")
    return select(self, timeout)
selectors.DefaultSelector.select = narrow
"""


def after(preamble):
    return (sys.executable, "-c", f"{preamble}\nfrom config.cli import main\nmain()")


def count(query):
    return connection.cursor().execute(f"SELECT count(*) FROM {query}").fetchone()[0]


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_requests_that_are_abandoned_in_a_stall_give_their_connections_back(new_site):
    site = new_site()
    with site.server(command=after(HURRIED)) as server, site.opened():
        request = f"GET /lobby/ HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie_of(new_player())}\r\n\r\n"
        with transaction.atomic():
            connection.cursor().execute("LOCK TABLE django_session")
            with ExitStack() as visitors:
                for _ in range(20):
                    visitor = visitors.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                    visitor.sendall(request.encode())
                eventually(lambda: count("pg_locks WHERE NOT granted") == 20)
            looks = server.errors().count("looked")
            eventually(lambda: server.errors().count("looked") > looks + 1)
        assert fetch(server, "/health/") == (200, "ok\n")
        assert "was killed" not in server.errors()


@contextmanager
def paused(redis):
    os.kill(redis.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(redis.pid, signal.SIGCONT)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_play_goes_on_while_redis_hangs(troubled_pair, play, redis):
    here, there = troubled_pair
    with play.players(here, here) as players, play.page(there) as spectator, paused(redis):
        play.play_to(play.version + 10, players)
        spectator.reach(play.version)
    assert play.differences() == []


def test_connections_past_what_the_loop_can_watch_are_turned_away(tmp_path):
    with Site(tmp_path).server(command=after(NARROW)) as server:
        with ExitStack() as crowd:
            for _ in range(50):
                last = crowd.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
            assert last.recv(1) == b""

        def answers():
            try:
                return fetch(server, "/health/")[0] == 200
            except ConnectionResetError:
                return False

        eventually(answers)
        assert "too many" not in server.errors()
