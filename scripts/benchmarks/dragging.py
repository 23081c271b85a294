"""Dragging a regiment in Chromium, in a small battle and in one of 600 models.

A frame's work is the processor time that the browser spends on it, in all its processes: script, layout and,
with no graphics card, painting too. Unlike the time between frames, a busy machine does not stretch it.
"""

import asyncio
from contextlib import suppress
from math import sin
from statistics import median
from typing import NamedTuple

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.figures import Run, percentile, print_table
from benchmarks.hosts import begun, models_in, played_until, south_is_to
from benchmarks.server import Server
from benchmarks.staging import cookie_of
from games.accounts.models import Player
from games.battles.models import Battle
from games.battles.scenes import scene_for
from programs import chromium
from rules.analysis.advice import offering
from rules.engine.views import View
from rules.names import Phase, Side
from rules.orders import Move
from rules.refusal import Refusal

POINTS = (500, 5000)  # a side
MOVEMENTS, ROUNDS = 60, 3

_AT_REST = '#battle[aria-busy="false"]'
_TIME_FRAMES = """() => {
    const stamps = (window.stamps = []);
    const note = (time) => window.stamps === stamps && stamps.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
}"""
_FRAME_TIMES = """() => {
    const stamps = window.stamps;
    window.stamps = null;
    return stamps.slice(1).map((time, n) => time - stamps[n]);
}"""


class Field(NamedTuple):
    key: str
    unit: str
    models: int


class Drag(NamedTuple):
    frames: list[float]  # milliseconds from each to the next
    work: float  # milliseconds for each movement of the mouse


def step_forward(view: View) -> Move:
    """Of the first regiment that has room."""
    assert view.question
    for unit in map(view.position.units.__getitem__, view.question.units):
        with suppress(Refusal):
            if len(unit.models) >= 10 and not unit.loose:
                offering.preview(view, move := Move(unit.id, (unit.pose.x, unit.pose.y + 3)))
                return move
    raise LookupError("No regiment can advance.")


def measure(run: Run) -> None:
    player = Player.objects.create_user("dragger")
    fields = [field_of(begun(points, player)) for points in POINTS]
    with Server() as server:
        drags = asyncio.run(_drag_in_turn(server, cookie_of(player), fields, run.count(ROUNDS)))
    figures = [
        (median(frames), percentile(frames, 95), median(drag.work for drag in each))
        for each in drags
        for frames in [[frame for drag in each for frame in drag.frames]]
    ]
    names = ("Frame time, median", "Frame time, 95th percentile", "The browser's work for a movement")
    print_table(
        ("Dragging", *(f"{field.models} models, ms" for field in fields), "Ratio"),
        (
            (name, float(less), float(more), more / less)
            for name, less, more in zip(names, *figures, strict=True)
        ),
    )


def field_of(battle: Battle) -> Field:
    battle = played_until(battle, south_is_to(Phase.MOVEMENT, "move"))
    view = scene_for(battle, tuple(Side)).view
    return Field(battle.key, step_forward(view).unit, models_in(view.position))


async def _drag_in_turn(server: Server, cookie: str, fields: list[Field], rounds: int) -> list[list[Drag]]:
    name, value = cookie.split("=")
    drags: list[list[Drag]] = [[] for _ in fields]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        page = await browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(120_000)
        await page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        for _ in range(rounds):
            for field, found in zip(fields, drags, strict=True):
                await page.goto(f"{server.url}/battles/{field.key}/")
                await page.wait_for_selector(_AT_REST)
                found.append(await _drag(browser, page, field.unit))
        await browser.close()
    return drags


async def handhold(page: Page, unit: str) -> tuple[float, float]:
    """Returns where on the screen one of a unit's models is."""
    box = await page.locator(f"#unit-{unit} [data-model]:not([data-character])").first.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def _drag(browser: Browser, page: Page, unit: str) -> Drag:
    x, y = await handhold(page, unit)
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(x, y - 15)
    await page.wait_for_selector("#ghosts .ghost", state="attached")
    await page.evaluate(_TIME_FRAMES)
    before = await _work_of(browser)
    for step in range(MOVEMENTS):
        await page.mouse.move(x + 10 * sin(step / 5), y - 15 - step / 2)
        await page.wait_for_selector(_AT_REST)
    work = await _work_of(browser) - before
    frames = await page.evaluate(_FRAME_TIMES)
    await page.mouse.up()
    return Drag(frames, work / MOVEMENTS)


async def _work_of(browser: Browser) -> float:
    session = await browser.new_browser_cdp_session()
    processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    return 1000 * float(sum(process["cpuTime"] for process in processes))
