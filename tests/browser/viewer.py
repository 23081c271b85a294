"""Someone at a battle page, who uses nothing but the mouse and the keyboard."""

import asyncio
from math import dist

from playwright.async_api import expect

from tests.server import PATIENCE

_ON_SCREEN = """(element, [x, y]) => {
    const point = new DOMPoint(x, -y).matrixTransform(element.getScreenCTM());
    return [point.x, point.y];
}"""
_UNTIL = """(battle, [selector, text]) => new Promise((resolve) => {
    const look = () => {
        const found = document.querySelector(selector);
        if (found && (text === null || found.textContent === text)) resolve(observer.disconnect());
    };
    const observer = new MutationObserver(look);
    observer.observe(battle, { attributeFilter: ["aria-busy"], childList: true, subtree: true });
    look();
})"""
_DRAWN = """(troops) => Object.fromEntries([...troops.children].map((unit) => [unit.id, [
    unit.getAttribute("transform"),
    [...unit.querySelectorAll("[data-model]")].map((model) => model.getAttribute("transform")),
    document.getElementById(`label-${unit.dataset.unit}`).textContent,
]]))"""


class Viewer:
    def __init__(self, page):
        self.page = page
        self.log = page.locator("#log")
        self.card = page.locator("#card")
        self.plan = page.locator("#plan")
        self.question = page.locator("#question")

    async def at_rest(self):
        """Until the server has answered all that the page has sent."""
        await self._until('#battle[aria-busy="false"]')

    async def _until(self, selector, text=None):
        """`expect` polls at ever longer intervals, which adds up over a battle."""
        await asyncio.wait_for(self.page.locator("#battle").evaluate(_UNTIL, [selector, text]), PATIENCE)

    async def hold_animations(self):
        """So that none ends by itself, however slow the machine."""
        await self._animate_at(0)

    async def hurry_animations(self):
        """In a long battle something is always fading, and drawing it is much of the browser's work."""
        await self._animate_at(100)

    async def _animate_at(self, rate):
        browser = await self.page.context.new_cdp_session(self.page)
        await browser.send("Animation.setPlaybackRate", {"playbackRate": rate})

    async def wiretap(self):
        """Reloads the page. The list holds its source, and grows with every frame that its socket is sent."""
        heard = []
        self.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame))
        )
        response = await self.page.reload()
        heard.append(await response.text())
        await self.at_rest()
        return heard

    async def pick_spell(self, name):
        await self.page.get_by_role("radio", name=name).check()

    async def version(self):
        return int(await self.page.locator("#version").text_content())

    async def catches_up_with(self, other):
        await self.shows_version(await other.version())

    async def shows_version(self, version):
        await self._until("#version", str(version))
        await self.at_rest()

    async def asked(self):
        """The kind of question that is open to this viewer, if any is."""
        asked = self.question.locator(".asked")
        return await asked.get_attribute("data-kind") if await asked.count() else None

    async def units_that_can_act(self):
        if named := await self.question.locator(".asked").get_attribute("data-units"):
            return named.split()
        chips = self.question.locator(".asked > .chips .chip")
        return await chips.evaluate_all("chips => chips.map((chip) => chip.dataset.select)")

    def unit(self, unit_id):
        return self.page.locator(f"#unit-{unit_id}")

    def label(self, unit_id):
        return self.page.locator(f"#label-{unit_id}")

    def words_for(self, rule):
        """The words that link to a rule, wherever they are."""
        return self.page.locator(f'a[href="/rules/#{rule}"]')

    async def unfold(self, inside):
        """Opens the first deed in the log that holds something, and gives that thing."""
        deed = self.log.locator("details.deed", has=inside).first
        if not await deed.evaluate("deed => deed.matches('[open]:not(.playing)')"):
            await deed.locator("> summary").click(position={"x": 5, "y": 5})  # clear of any name
        return deed.locator(inside).first

    async def table(self):
        """Each unit's place, models and label, by its id."""
        return await self.page.locator("#troops").evaluate(_DRAWN)

    async def spot(self, x, y):
        """Where on the screen a spot on the table is."""
        return await self.page.locator("#world").evaluate(_ON_SCREEN, [x, y])

    async def pixels_to_an_inch(self):
        return dist(await self.spot(0, 0), await self.spot(1, 0))

    async def model_of(self, unit_id, ahead=0):
        """Where on the screen a unit's rearmost model is, or a spot some inches ahead of it."""
        model = self.unit(unit_id).locator("[data-model]:not([data-character])").first
        x, y = await model.evaluate(_ON_SCREEN, [0, 0])
        (x0, y0), (x1, y1) = [await self.unit(unit_id).evaluate(_ON_SCREEN, [0, n]) for n in (0, ahead)]
        return x + x1 - x0, y + y1 - y0

    async def click_at(self, point):
        await self.page.mouse.click(*point)
        await self.at_rest()

    async def click_unit(self, unit_id):
        await self.click_at(await self.model_of(unit_id))

    async def select(self, unit_id):
        await self.key("Escape", "Escape")
        await self.click_unit(unit_id)
        await expect(self.card.locator("article")).to_have_attribute("data-card", unit_id)

    async def drag(self, start, end):
        mouse = self.page.mouse
        await mouse.move(*start)
        await mouse.down()
        await mouse.move(*end, steps=4)
        await mouse.up()
        await self.at_rest()

    async def key(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)
            await self.at_rest()

    async def press(self, name):
        await self.page.get_by_role("button", name=name).first.click()
        await self.at_rest()

    async def pick_from_menu(self, name):
        await self.press("Menu")
        await self.press(name)

    async def give_usual_answer(self):
        await self.question.locator(".primary, .finish").click()
        await self.at_rest()
        await self.insist()

    async def insist(self):
        """On ending a phase, if the page warns of units that could still act."""
        if await self.page.locator("#ending:popover-open").count():
            await self.press("End it anyway")

    async def go_on_until(self, kind):
        while await self.asked() not in (kind, None):
            await self.give_usual_answer()
        assert await self.asked() == kind


async def centre_of(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
