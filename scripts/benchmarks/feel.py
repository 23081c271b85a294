"""From a press to its picture, in Chromium with a slow processor and a distant server.

A time runs from the browser's stamp on the press until the page has laid out and painted the first frame that
shows the result. Frame 1 is the first after the press. Round trips are counted in a run of their own, with the
processor at full speed and a link so slow that all the work fits within one of its round trips.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from statistics import median
from typing import NamedTuple

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.dragging import Field, field_of, handhold
from benchmarks.figures import Run, print_table
from benchmarks.hands import Hands
from benchmarks.hosts import begun
from benchmarks.latency import SlowLink
from benchmarks.server import Server
from benchmarks.staging import POINTS, cookie_of
from games.accounts.models import Player
from programs import chromium

ROUND_TRIP, SLOW_ROUND_TRIP = 0.1, 0.8  # seconds
SLOWDOWN = 4  # of the processor
ROUNDS = 3
STEP = 12  # pixels, in one movement of a drag

_AT_REST = 'document.querySelector("#battle").ariaBusy === "false"'
_NOTE_WHEN_READY = f"""window.ready = new Promise((resolve) => new MutationObserver(
    () => {_AT_REST} && resolve(performance.now())
).observe(document, {{ subtree: true, attributeFilter: ["aria-busy"] }}))"""
_FIRST_PAINT = """() => new Promise((resolve) => new PerformanceObserver((seen) => {
    for (const paint of seen.getEntriesByName("first-contentful-paint")) resolve(paint.startTime);
}).observe({ type: "paint", buffered: true }))"""
# The message is posted while a frame is prepared, and so is read as soon as that frame is painted.
_WATCH = """(type, shows) => new Promise((resolve) => addEventListener(type, ({ timeStamp }) => {
    const look = (frame) => {
        if (!shows()) return requestAnimationFrame(() => look(frame + 1));
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve([performance.now() - timeStamp, frame]);
        port2.postMessage(null);
    };
    requestAnimationFrame(() => look(1));
}, { capture: true, once: true }))"""


class Delay(NamedTuple):
    milliseconds: float
    frames: int


class Load(NamedTuple):
    milliseconds: float  # until the battle is connected, and takes orders
    first_paint: float
    requests: int
    kilobytes: float


class Readings:
    def __init__(self) -> None:
        self.delays: dict[str, list[Delay]] = defaultdict(list)
        self.loads: dict[str, list[Load]] = defaultdict(list)


def measure(run: Run) -> None:
    player = Player.objects.create_user("feeler")
    field = field_of(begun(POINTS, player))
    with Server() as server:
        usual, slow = asyncio.run(_read(server, cookie_of(player), field, run.count(ROUNDS)))
    print_table(
        (f"Among {field.models} models", "Median ms", "Frames", "Round trips"),
        (
            (name, ms, round(frames), _round_trips(slow.delays[name][0]))
            for name, delays in usual.delays.items()
            for ms, frames in [map(median, zip(*delays, strict=True))]
        ),
    )
    print_table(
        ("Opening the battle", "First paint, ms", "Ready, ms", "Round trips", "Requests", "KB"),
        (
            (name, paint, ms, _round_trips(slow.loads[name][0]), round(requests), size)
            for name, loads in usual.loads.items()
            for ms, paint, requests, size in [map(median, zip(*loads, strict=True))]
        ),
    )


def _round_trips(on_slow_link: Delay | Load) -> int:
    return int(on_slow_link.milliseconds / 1000 / SLOW_ROUND_TRIP)


async def _read(server: Server, cookie: str, field: Field, rounds: int) -> tuple[Readings, Readings]:
    usual, slow = Readings(), Readings()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])
        runs = [*[(ROUND_TRIP, SLOWDOWN, usual)] * rounds, (SLOW_ROUND_TRIP, 1, slow)]
        for round_trip, slowdown, readings in runs:
            async with SlowLink(server.port, round_trip) as link:
                page = await _slow_page(browser, link.url, cookie, slowdown)
                for name in ("With an empty cache", "Again"):
                    readings.loads[name].append(await _load(page, link, field.key))
                await _Player(page, readings).play(field.unit)
                await page.context.close()
        await browser.close()
    return usual, slow


async def _slow_page(browser: Browser, url: str, cookie: str, slowdown: int) -> Page:
    name, value = cookie.split("=")
    page = await browser.new_page(viewport={"width": 1440, "height": 900})
    page.set_default_timeout(120_000)
    await page.context.add_cookies([{"name": name, "value": value, "url": url}])
    await page.add_init_script(_NOTE_WHEN_READY)
    session = await page.context.new_cdp_session(page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page


async def _load(page: Page, link: SlowLink, key: str) -> Load:
    link.requests = link.bytes_received = 0
    await page.goto(f"{link.url}/battles/{key}/")
    ready, paint = await page.evaluate("ready"), await page.evaluate(_FIRST_PAINT)
    return Load(float(ready), float(paint), link.requests, link.bytes_received / 1000)


class _Player:
    def __init__(self, page: Page, readings: Readings) -> None:
        self._page, self._mouse, self._delays = page, page.mouse, readings.delays

    async def play(self, unit: str) -> None:
        """Selects a regiment, drags it straight up the table, confirms the move and undoes it."""
        x, y = await handhold(self._page, unit)
        await self._time(
            "pointerup",
            lambda: self._mouse.click(x, y),
            {
                "Select: the unit is marked": _has(".unit.selected"),
                "Select: its card": _has("#card [data-card]"),
            },
        )
        await self._page.keyboard.press("Escape")
        await self._rest()
        await self._drag(unit, x, y)
        await self._press("Confirm", "#confirm")
        await self._press("Undo", "#undo")

    async def _drag(self, unit: str, x: float, y: float) -> None:
        await self._mouse.down()
        await self._time(
            "pointermove",
            lambda: self._mouse.move(x, y - STEP),
            {
                "Begin a drag: the ghost": _ghost_is(unit, STEP),
                "Begin a drag: the preview": _has("#plan p"),
            },
        )
        await self._mouse.move(x, y - 2 * STEP)  # its preview is still on the way during the next movement
        await self._time(
            "pointermove",
            lambda: self._mouse.move(x, y - 3 * STEP),
            {"Drag on: the ghost": _ghost_is(unit, 3 * STEP), "Drag on: the preview": _AT_REST},
        )
        await self._mouse.up()
        await self._rest()

    async def _press(self, name: str, button: str) -> None:
        version = await self._page.locator("#version").text_content()
        has_moved = f'document.querySelector("#version").textContent !== "{version}"'
        await self._time(
            "pointerup",
            self._page.locator(button).click,
            {
                f"{name}: the press shows": f"{_has(f'{button}.sending')} || {has_moved}",
                f"{name}: the table": has_moved,
                f"{name}: the card": f"{has_moved} && {_AT_REST}",
            },
        )

    async def _time(self, event: str, act: Callable[[], Awaitable[None]], pictures: dict[str, str]) -> None:
        """Times each picture, which is a condition in JavaScript, from the next event of this type."""
        watches = ", ".join(f"watch('{event}', () => {shows})" for shows in pictures.values())
        await self._page.evaluate(
            f"() => {{ const watch = {_WATCH}; window.seen = Promise.all([{watches}]) }}"
        )
        await act()
        seen = await asyncio.wait_for(self._page.evaluate("seen"), 120)
        for name, (milliseconds, frames) in zip(pictures, seen, strict=True):
            self._delays[name].append(Delay(float(milliseconds), frames))
        await self._rest()

    async def _rest(self) -> None:
        await Hands(self._page).at_rest()
        await self._page.wait_for_function(
            "() => !document.querySelector('#troops').getAnimations({ subtree: true }).length"
        )


def _has(selector: str) -> str:
    return f'document.querySelector("{selector}")'


def _ghost_is(unit: str, pixels_ahead: int) -> str:
    middle = "(({ top, bottom }) => (top + bottom) / 2)"
    return f"""[...document.querySelectorAll(".ghost .tray")].some((tray) => Math.abs(
        {middle}({_has(f"#unit-{unit} .tray")}.getBoundingClientRect()) - {middle}(tray.getBoundingClientRect())
        - {pixels_ahead}) < 3)"""
