"""A real Chromium. Where there is none these tests fail: they are never skipped."""

import pytest
from asgiref.sync import sync_to_async
from django.conf import settings
from django.test import Client
from playwright.async_api import async_playwright, expect

from benchmarks.hands import AT_ONCE, FAST_HAND
from games.battles import services
from programs import chromium
from rules.names import Side
from tests.browser.viewer import Viewer
from tests.server import Server

expect.set_options(timeout=30_000)

DESKTOP = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}
UNREACHABLE = ("WebSocket connection", "htmx: htmx:ws:error")  # said while a test has the server stopped


@pytest.fixture(scope="session")
async def browser():
    async with async_playwright() as playwright:
        # Where there is no graphics processor, imitating one costs more than drawing without it.
        running = await playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])
        yield running
        await running.close()


@pytest.fixture(scope="module")
def shared_server(django_db_setup):
    """It ends with the file, or its duties would meddle in the battles of tests that have no server."""
    with Server() as running:
        yield running


@pytest.fixture
def server(shared_server, transactional_db):
    """The database is emptied between tests. Keys and ids never come again, so nothing remembered applies."""
    before = len(shared_server.errors())
    yield shared_server
    errors = shared_server.errors()[before:]
    print(errors)
    assert "Traceback" not in errors


@pytest.fixture
def tolerated():
    """How the errors begin that a test's pages may log."""
    return list(UNREACHABLE)


@pytest.fixture
def requests_may_fail(tolerated):
    tolerated.append("Failed to load resource")


@pytest.fixture
async def visit(server, browser, tolerated):
    """Opens a page with cookies and storage of its own. None may raise an error, or break the security policy."""
    faults = []

    async def visit(path, cookies=(), **device):
        context = await browser.new_context(base_url=server.url, **DESKTOP | device)
        await context.add_init_script(FAST_HAND)
        await context.add_init_script(AT_ONCE)
        await context.add_cookies(cookies)
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        await page.goto(path)
        return Viewer(page)

    yield visit
    for context in browser.contexts:
        await context.close()
    assert [fault for fault in faults if not fault.startswith(tuple(tolerated))] == []


def session_of(player, server):
    client = Client()
    client.force_login(player)
    name = settings.SESSION_COOKIE_NAME
    return {"name": name, "value": client.cookies[name].value, "url": server.url}


@pytest.fixture
def gather_at(visit, server, south, north):
    """Starts a battle from a position, with fixed dice, and opens it for each player and for a spectator."""
    players = {Side.SOUTH: south, Side.NORTH: north}
    cookies = [*([session_of(player, server)] for player in players.values()), []]

    async def gather_at(position, seed=b"misfire", **options):
        battle = await sync_to_async(services.start_from)(position, players, seed=seed)
        viewers = [await visit(f"/battles/{battle.key}/", jar, **options) for jar in cookies]
        for viewer in viewers:
            await viewer.at_rest()
        return viewers

    return gather_at


@pytest.fixture
def sit_at(visit, server, south):
    """Starts a battle from a position, with fixed dice, and opens it for one player who holds both seats."""
    session = session_of(south, server)

    async def sit_at(position, seed=b"misfire", **options):
        battle = await sync_to_async(services.start_from)(position, dict.fromkeys(Side, south), seed=seed)
        player = await visit(f"/battles/{battle.key}/", [session], **options)
        await player.at_rest()
        return player

    return sit_at
