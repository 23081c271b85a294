"""Every form and order button meets an ended login, a double click, a dropped connection and a 502.

`forms.py` says how each is used. The browser reaches the server through a proxy that makes the faults.
"""

import asyncio
import socketserver
from threading import Thread

import pytest
from asgiref.sync import sync_to_async
from django.apps import apps
from django.contrib.sessions.models import Session
from playwright.async_api import expect

from benchmarks.hands import AT_ONCE, FAST_HAND
from games.battles import services
from games.battles.models import Battle
from rules.names import Side
from tests.browser.conftest import DESKTOP, session_of
from tests.browser.forms import FORMS, ORDERS, READ_ONLY, Scene
from tests.browser.gateway import BAD_GATEWAY, DROPS, HOLDS, Gateway
from tests.browser.scanning import controls_in, every_control
from tests.browser.viewer import Viewer
from tests.faults.test_reminders import Postman
from tests.server import PATIENCE, Server

_BOOKKEEPING = ("Action", "Session", "Heartbeat", "WriteProbe")
_RECONNECT_AT_ONCE = """addEventListener("htmx:ws:before:connection", ({ detail }) =>
    Object.assign(detail.connection.config, { reconnectDelay: 30, reconnectMaxDelay: 30 }))"""
# A poll that found the action done, or a timed retry, would move the page on before the test tried again.
_NO_POLLS = "window.setInterval = () => 0"
_SEEN = """() => [location.href, document.title, ...[...document.forms].map((form) =>
    [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken").join())]"""
# However slow the machine, the next click in the same spot is the second of a double click.
_AWAIT_SECOND_CLICK = "document.documentElement.style.setProperty('--double-click-ms', 600000)"


def test_every_form_and_order_button_is_known():
    known = {each.control for each in (*FORMS, *ORDERS)} | {name for form in FORMS for name in form.also}
    assert every_control() == known | set(READ_ONLY), "teach tests/browser/forms.py"


def test_the_scan_finds_each_kind_of_control():
    template = """<form method="post" action="{% url 'a:b' key %}">
        <button {% if n > 1 %}disabled{% endif %} hx-post="/" name="c">
        <button data-order="{}"><button data-order="{}"><button type="button" popovertarget="help"></form><form>"""
    assert list(controls_in(template)) == ["a:b", "c", "order", "order 2", "form"]


@pytest.fixture(scope="module")
async def site(django_db_setup, browser):
    """The proxy, with a server behind it that sends mail and limits nobody, and one visitor whose cache is kept."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Postman) as mail:
        mail.recipients = []
        Thread(target=mail.serve_forever, daemon=True).start()
        async with Gateway() as gateway:
            settings = {
                "EMAIL_URL": f"smtp://127.0.0.1:{mail.server_address[1]}",
                "MISFIRE_PUBLIC_URL": gateway.url,
                "MISFIRE_UNLIMITED_ADDRESSES": "127.0.0.1",
            }
            with Server(**settings) as server:
                gateway.upstream = server.port
                async with await browser.new_context(base_url=gateway.url, **DESKTOP) as context:
                    for script in (AT_ONCE, FAST_HAND, _RECONNECT_AT_ONCE, _NO_POLLS):
                        await context.add_init_script(script)
                    yield gateway, context
                assert "Traceback" not in server.errors()
        mail.shutdown()


class Visitor(Viewer):
    def __init__(self, page, gateway, scene):
        super().__init__(page)
        self.gateway, self.scene, self.banner = gateway, scene, page.locator("#problem")

    async def log_in_as(self, player):
        await self.page.context.add_cookies([await sync_to_async(session_of)(player, self.gateway)])

    async def filled_in(self, text):
        return await sync_to_async(text.format)(w=self.scene)

    async def take(self, *steps):
        for step in steps:
            selector, text = (step, None) if isinstance(step, str) else step
            control = self.page.locator(selector).first
            if text is None:
                await control.click()
            elif await control.evaluate("(control) => control.matches('select')"):
                await control.select_option(text)
            else:
                await control.fill(await self.filled_in(text))
            await self.waits_for_the_table()

    async def waits_for_the_table(self):
        if await self.page.locator(
            "#battle[data-connection=live], #battle[data-connection=connecting]"
        ).count():
            await self.at_rest()

    async def aim_at(self, selector):
        """Gives the spot to click."""
        control = self.page.locator(selector).first
        await control.click(trial=True)
        box = await control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def is_told(self, words, remedy):
        await self.banner.filter(has_text=words).get_by_text(remedy, exact=True).wait_for()

    async def tries_again(self, fault):
        self.gateway.fault = fault
        self.gateway.befallen.clear()
        await self.banner.get_by_role("button", name="Try again").click()

    async def meets_the_fault(self):
        await asyncio.wait_for(self.gateway.befallen.wait(), PATIENCE)


@pytest.fixture
async def visitor(site, transactional_db):
    (gateway, context), errors = site, []
    gateway.reset()
    await context.clear_cookies()
    page = await context.new_page()
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("dialog", lambda dialog: dialog.accept())
    yield Visitor(page, gateway, await sync_to_async(Scene)())
    await page.close()
    gateway.release()
    assert errors == []


@sync_to_async
def rows():
    """Gives every row that a player's action could change. Logins are only counted, as using one extends it."""
    models = [model for model in apps.get_models() if model.__name__ not in _BOOKKEEPING]
    tables = {model._meta.label: list(model._base_manager.order_by("pk").values_list()) for model in models}
    return tables | {"logins": Session.objects.count()}


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.control)
async def test_a_form_acts_once_and_loses_nothing(visitor, form):
    page, gateway, scene = visitor.page, visitor.gateway, visitor.scene
    if form.ready:
        await sync_to_async(form.ready)(scene)
    if form.by:
        await visitor.log_in_as(await sync_to_async(getattr)(scene, form.by))
    await page.goto(await visitor.filled_in(form.path))
    *steps, last = form.steps
    if is_typed := not isinstance(last, str):
        await visitor.take(*steps, last)
    else:
        await visitor.take(*steps)
        spot = await visitor.aim_at(last)
    is_stepper = not is_typed and await page.locator(last).first.get_attribute("data-repeats") is not None
    before, cookies, gateway.actions = await rows(), await page.context.cookies(), []

    # A double click, once the login has ended.
    await page.context.clear_cookies(name="sessionid")
    gateway.fault = None if form.by else DROPS  # one who is not logged in has no login to end
    await page.evaluate(_AWAIT_SECOND_CLICK)
    await (page.keyboard.press("Tab") if is_typed else page.mouse.dblclick(*spot))
    await (visitor.is_told("logged out", "Log in") if form.by else visitor.meets_the_fault())
    seen = await page.evaluate(_SEEN)
    assert await rows() == before
    await page.context.add_cookies(cookies)

    await visitor.tries_again(DROPS)
    await visitor.is_told("cannot be reached", "Try again")
    assert (await rows(), await page.evaluate(_SEEN)) == (before, seen)

    # The server acts, but its answer is lost.
    await visitor.tries_again(BAD_GATEWAY)
    await visitor.is_told("502", "Try again")
    acted = await rows()
    assert (acted != before) == form.changes_rows
    assert "Bad Gateway" not in await page.content()
    assert page.url == seen[0]

    # Playwright subscribes in the background. A click waits behind that, but the proxy's release could overtake it.
    async with page.expect_response(lambda response: "x-action" in response.request.headers) as answered:
        await visitor.tries_again(HOLDS)
        await visitor.meets_the_fault()
        assert await rows() == acted
        loaded = asyncio.Event()
        page.on("load", lambda _: loaded.set())
        gateway.release()
    answer = await answered.value
    assert answer.ok
    if "hx-redirect" in answer.headers:
        await asyncio.wait_for(loaded.wait(), PATIENCE)
    await expect(page.locator(".sending, .htmx-request")).to_have_count(0)
    await visitor.waits_for_the_table()
    await expect(visitor.banner).to_be_hidden()

    # The second click of a double click, on whatever is there now.
    if not (is_typed or is_stepper):
        await page.mouse.click(*spot)
    assert len(set(gateway.actions)) == (2 if is_stepper else 1)


@pytest.mark.parametrize("order", ORDERS, ids=lambda order: order.control)
async def test_an_order_is_given_once_or_is_said_not_to_be(visitor, order):
    page, gateway, owner = visitor.page, visitor.gateway, visitor.scene.owner
    battle = await sync_to_async(services.start_from)(
        order.position(), dict.fromkeys(Side, owner), seed=b"misfire"
    )
    commands = []  # each message that would move the battle on
    page.on(
        "websocket",
        lambda socket: socket.on("framesent", lambda frame: '"version"' in frame and commands.append(frame)),
    )
    await visitor.log_in_as(owner)
    await page.goto(battle.get_absolute_url())
    await visitor.at_rest()
    await visitor.take(*order.first)
    if order.until:
        await visitor.go_on_until(order.until)
    *steps, last = order.steps
    is_typed = not isinstance(last, str)

    async def get_ready():
        """Gives a function that sends the order."""
        await visitor.take(*steps, *[last] * is_typed)
        spot = None if is_typed else await visitor.aim_at(last)
        await visitor.at_rest()
        return lambda: page.keyboard.press("Enter") if is_typed else page.mouse.click(*spot)

    async def stored_version():
        return (await Battle.objects.aget(pk=battle.pk)).version

    send, version = await get_ready(), await stored_version()

    # The connection drops as the order is sent, and the page then meets a 502 as it reconnects.
    gateway.cuts_sockets, gateway.fault, gateway.picks = True, BAD_GATEWAY, b"^GET /ws/"
    await send()
    await visitor.is_told("your order was answered", "Close")
    await visitor.meets_the_fault()
    if not is_typed and await page.locator(last).first.is_hidden():  # its panel has closed
        await visitor.take(*steps)
    await send()
    await visitor.is_told("order was not sent", "Close")

    await Session.objects.all().adelete()
    gateway.reset()
    await visitor.is_told("logged out", "Log in")
    await expect(page.locator("#field")).to_be_hidden()
    assert await stored_version() == version

    await visitor.log_in_as(owner)
    await page.reload()
    await visitor.at_rest()
    send = await get_ready()
    commands.clear()
    await page.evaluate(_AWAIT_SECOND_CLICK)
    await send()
    await visitor.at_rest()
    given = await stored_version()
    assert given > version
    if not is_typed:
        await send()
        await visitor.at_rest()
    assert (len(commands), await stored_version(), await visitor.version()) == (1, given, given)
