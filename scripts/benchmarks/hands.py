"""Giving an order on the battle page as a person would, with the mouse and now and then a typed number."""

from msgspec import json
from playwright.async_api import Locator, Page

from rules.geometry.points import Point, Pose, along, swing
from rules.orders import Allot, Cast, Deploy, Done, Fire, Move, Order, UnitOrder, kind_of

Pixel = tuple[float, float]

# The page's own count, of what the browser tells it that a hand has done.
COUNTERS = """
window.counted = { presses: 0, keys: 0 };
addEventListener("pointerdown", (event) => (counted.presses += event.isTrusted), true);
addEventListener("keydown", (event) => (counted.keys += event.isTrusted), true);
"""
# A program clicks so fast that the page would take two clicks in one spot for a double click.
FAST_HAND = """addEventListener("DOMContentLoaded", () =>
    document.documentElement.style.setProperty("--double-click-ms", 0))"""
# Without it, the enemy's deeds are played one at a time.
AT_ONCE = "if (origin !== 'null') localStorage.pace ??= 'instant'"
_KNOB = 2.7  # inches from a ghost to the knob of its handle
_TUG = 5  # pixels: enough to begin a drag
_AT_REST = """(version) => new Promise((resolve, reject) => {
    const battle = document.getElementById("battle");
    const look = () => {
        const shown = Number(document.getElementById("version").textContent);
        if (battle.ariaBusy === "false" && shown >= version) resolve(observer.disconnect());
    };
    const observer = new MutationObserver(look);
    observer.observe(battle, { attributeFilter: ["aria-busy"] });
    setTimeout(() => reject(new Error("The server has not answered.")), 90000);
    look();
})"""
_ON_SCREEN = """(world, [x, y]) => {
    const point = new DOMPoint(x, -y).matrixTransform(world.getScreenCTM());
    return [point.x, point.y];
}"""
_HANDHOLD = """(unit) => [...unit.querySelectorAll("[data-model]")].map((model) => {
    const { e: x, f: y } = model.getScreenCTM();
    return document.elementFromPoint(x, y)?.closest(".unit") === unit ? [x, y] : null;
}).find(Boolean)"""


class Hands:
    def __init__(self, page: Page) -> None:
        self.page = page

    async def give(self, order: Order) -> None:
        if isinstance(order, Allot):
            await self._divide_blows(order)
        elif isinstance(order, Move) and not await self._carrying("offer", order).count():
            await self._move(order)
        elif isinstance(order, UnitOrder):
            await self._command(order)
        else:
            await self._answer(order)

    async def reach(self, version: int) -> None:
        await self.page.evaluate(_AT_REST, version)

    async def at_rest(self) -> None:
        await self.reach(0)

    async def click(self, control: Locator) -> None:
        await control.first.click()
        await self.at_rest()

    async def _answer(self, order: Order) -> None:
        ending = self.page.locator("#question .finish")
        if await ending.count():
            await self.click(ending)
            if isinstance(order, Done) and await self.page.locator("#ending:popover-open").count():
                await self.click(self.page.locator("#ending .anyway"))
        else:
            await self.click(self._carrying("order", order))

    async def _divide_blows(self, order: Allot) -> None:
        for number, blows in enumerate(order.blows):
            more = self.page.locator("#allotment fieldset").nth(number).locator('[data-step="1"]')
            for target, attacks in list(enumerate(blows))[1:]:
                for _ in range(attacks):
                    await self.click(more.nth(target))
        await self.click(self.page.locator("#allotment .primary"))

    async def _move(self, order: Move) -> None:
        """A drag both selects and points. A hero in a regiment, or a flyer on high, takes a click for each."""
        if held := await self._handhold(order.unit):
            await self.page.mouse.move(*held)
            await self.page.mouse.down()
            await self.page.mouse.move(held[0] + _TUG, held[1])
            await self.at_rest()
            front, to = (
                await self._pixel((await _pose(self._card_of(order.unit))).at),
                await self._pixel(order.to),
            )
            await self._let_go((held[0] + to[0] - front[0], held[1] + to[1] - front[1]))
        else:
            await self._select(order.unit)
            await self._point_at(order.to)
        await self._face(order.facing)
        await self._confirm()

    async def _face(self, facing: float | None) -> None:
        handle = self.page.locator("#handle")
        if facing is None or not await handle.count():
            return
        ghost = await _pose(handle)
        if abs(swing(ghost.facing, facing)) >= 1 or await self.page.locator("#plan .refused").count():
            await self.page.mouse.move(*await self._pixel(ghost.advanced(_KNOB).at))
            await self.page.mouse.down()
            await self._let_go(await self._pixel(along(ghost.at, facing, 6)))

    async def _command(self, order: UnitOrder) -> None:
        await self._select(order.unit)
        if isinstance(order, Cast):
            await self._cast(order)
        elif isinstance(order, Deploy):
            await self._deploy(order)
        elif isinstance(order, Fire):
            await self._point_at(order.aim)
            await self._fill(self.page.locator("#options [name=guess]"), order.guess)
            await self._confirm()
        elif await (offer := self._carrying("offer", order)).count():
            await self.click(offer)
            await self._confirm()
        else:
            form = self.page.locator(f'#card form[data-kind="{kind_of(order)}"]')
            for name in order.__struct_fields__[1:]:
                if await (field := form.locator(f"input[name={name}]")).count():
                    await self._fill(field, getattr(order, name))
            await self.click(form.locator("button"))

    async def _deploy(self, order: Deploy) -> None:
        if order.files:
            await self._fill(self.page.locator("#options [name=files]"), order.files)
        await self._point_at(order.to)
        await self._face(order.facing)
        await self._confirm()

    async def _cast(self, order: Cast) -> None:
        spell = self.page.locator(f'#options [name=spell][value$="{order.spell}"]').first
        if not await spell.is_checked():
            await self.click(spell.locator(".."))
        if (
            order.pay
            and await (payment := self.page.locator("#options select:visible")).input_value() != order.pay
        ):
            await payment.click()
            await self.page.keyboard.press("Escape")
            await self.click(payment)  # as for the option, in a list that the page cannot see into
            await payment.select_option(order.pay)
        if order.at:
            await self._point_at(order.at)
        else:
            await self.click(self._carrying("offer", Cast(order.unit, order.spell, order.target)))
        await self._confirm()

    async def _select(self, unit_id: str) -> None:
        if await self._card_of(unit_id).count():
            return
        button = self.page.locator(f'[data-select="{unit_id}"]:visible')
        if not await button.count():
            await self.click(self.page.get_by_role("button", name="Close the card"))
        await self.click(button)

    async def _point_at(self, spot: Point) -> None:
        await self.page.mouse.click(*await self._pixel(spot))
        await self.at_rest()

    async def _let_go(self, pixel: Pixel) -> None:
        await self.page.mouse.move(*pixel, steps=2)
        await self.page.mouse.up()
        await self.at_rest()

    async def _fill(self, field: Locator, number: float) -> None:
        if float(await field.input_value() or "nan") != number:
            await field.click()
            await self.page.keyboard.press("Control+A")
            await self.page.keyboard.type(f"{number:g}")
            await self.at_rest()

    async def _confirm(self) -> None:
        if await (button := self.page.locator("#confirm:visible:enabled")).count():
            await self.click(button)

    async def _handhold(self, unit_id: str) -> Pixel | None:
        unit = self.page.locator(f'[id="unit-{unit_id}"]')
        found: Pixel | None = await unit.evaluate(_HANDHOLD) if await unit.count() else None
        return found

    async def _pixel(self, spot: Point) -> Pixel:
        x, y = await self.page.locator("#world").evaluate(_ON_SCREEN, spot)
        return x, y

    def _card_of(self, unit_id: str) -> Locator:
        return self.page.locator(f'#card [data-card="{unit_id}"]')

    def _carrying(self, attribute: str, order: Order) -> Locator:
        return self.page.locator(f"[data-{attribute}='{json.encode(order).decode()}']")


async def _pose(element: Locator) -> Pose:
    return Pose(*map(float, (await element.get_attribute("data-pose") or "").split()))
