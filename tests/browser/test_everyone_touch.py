"""Fingers on a tablet, and every shape of question on a phone."""

import time

import pytest
from playwright.async_api import expect

from tests.browser.everyone import ON_ITS_SIDE, PHONE, TABLET, a_whole_turn, bare_opening, findings, opening
from tests.browser.viewer import centre_of
from tests.table.positions import dwarf_warriors, halberdiers, placed, south_to_play

FINGER = 36  # pixels: the least for any button, though most have 44

_TOO_SMALL = """(least) => [...document.querySelectorAll("#battle :is(button:not(.link), summary, select)")]
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < least)
    .map((each) => each.outerHTML.slice(0, 100))"""


class Finger:
    def __init__(self, player):
        self.player, self.page = player, player.page

    async def tap(self, name):
        await self.page.get_by_role("button", name=name).first.tap()
        await self.player.at_rest()

    async def tap_at(self, point):
        await self.page.touchscreen.tap(*point)
        await self.player.at_rest()

    async def drag(self, *strokes):
        """Each stroke is one finger's start and end."""
        screen = await self.page.context.new_cdp_session(self.page)
        for step in range(5):
            touches = [
                {"id": finger, "x": x0 + (x1 - x0) * step / 4, "y": y0 + (y1 - y0) * step / 4}
                for finger, ((x0, y0), (x1, y1)) in enumerate(strokes)
            ]
            kind = "touchMove" if step else "touchStart"
            await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            await self.player.at_rest()
        await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        await self.player.at_rest()

    async def flick(self, start, end):
        """Makes a stroke that lasts 20 ms, and does not wait for the page."""
        screen, now = await self.page.context.new_cdp_session(self.page), time.time()
        for step, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
            x, y = (a + (b - a) * step / 4 for a, b in zip(start, end, strict=True))
            touches = [] if kind == "touchEnd" else [{"x": x, "y": y}]
            await screen.send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": touches, "timestamp": now + step / 250},
            )

    async def pinch_to_twice_the_size(self, east, north):
        (x, y), before = await self.player.spot(east, north), await self.player.pixels_to_an_inch()
        await self.drag(((x - 40, y), (x - 80, y)), ((x + 40, y), (x + 80, y)))
        assert await self.player.pixels_to_an_inch() == pytest.approx(2 * before, rel=0.02)

    async def give_usual_answer(self):
        await self.player.question.locator(".primary").tap()
        await self.player.at_rest()
        if await self.page.locator("#ending:popover-open").count():
            await self.tap("End it anyway")


async def pose_of(player):
    return [float(part) for part in (await player.card.locator("article").get_attribute("data-pose")).split()]


async def test_a_unit_is_deployed_by_dragging_its_chip(sit_at):
    player = await sit_at(opening(), **TABLET)
    await player.go_on_until("deployment")
    chip = player.question.locator(".chip").first
    unit = await chip.get_attribute("data-select")
    x, y = await centre_of(chip)
    await Finger(player).drag(((x, y), await player.spot(14, 9 if unit.startswith("s-") else 39)))
    await Finger(player).tap("Deploy here")
    await expect(player.unit(unit)).to_be_visible()
    assert await player.page.evaluate(_TOO_SMALL, FINGER) == []


async def test_a_tablet_charges_drags_wheels_pinches_and_pans(sit_at):
    player = await sit_at(a_whole_turn(), **TABLET)
    finger = Finger(player)

    await finger.tap_at(await player.model_of("rats"))
    await finger.tap_at(await player.model_of("spears"))
    await expect(player.page.locator("#odds")).to_contain_text("%")  # with no hover, a tap shows them first
    await finger.tap("Confirm")
    await finger.tap("Hold")
    assert await player.asked() == "moves"

    await finger.drag((await player.model_of("monks"), await player.model_of("monks", ahead=4)))
    handle = await player.page.locator("#handle").bounding_box()
    assert handle["width"] >= FINGER
    grip = handle["x"] + handle["width"] / 2, handle["y"] + handle["width"] / 2
    await finger.drag((grip, await player.spot(27, 24)))
    await finger.tap("Move here")
    assert (await pose_of(player))[2] == pytest.approx(26, abs=4)
    assert await player.page.evaluate(_TOO_SMALL, FINGER) == []

    before = await player.table()
    await finger.pinch_to_twice_the_size(36, 20)
    x, y = await player.spot(36, 20)
    await finger.drag(((x, y), (x + 90, y + 60)))
    assert await player.spot(36, 20) == pytest.approx((x + 90, y + 60), abs=3)
    assert await player.table() == before


async def test_a_tap_straight_after_a_flick_is_not_lost(sit_at):
    """Left alone, Chromium flings after a fast stroke, and takes the next tap only to stop the fling."""
    player = await sit_at(south_to_play(halberdiers(), dwarf_warriors()), **TABLET)
    await Finger(player).drag(
        (await player.model_of("halberdiers"), await player.model_of("halberdiers", ahead=1))
    )
    (x, y), button = await player.model_of("halberdiers"), await centre_of(player.page.locator("#confirm"))
    await Finger(player).flick((x, y), (x, y - 48))
    await Finger(player).tap_at(button)
    await expect(player.page.locator("#undo")).to_be_attached()


async def test_a_tap_straight_after_flicking_a_chip_onto_the_table_is_not_lost(sit_at):
    player = await sit_at(opening(), **TABLET)
    await player.go_on_until("deployment")
    chip = player.question.locator(".chip").first
    unit = await chip.get_attribute("data-select")
    spot = await player.spot(14, 9 if unit.startswith("s-") else 39)
    await Finger(player).drag((await centre_of(chip), spot))
    button = await centre_of(player.page.locator("#confirm"))
    await Finger(player).flick(await centre_of(chip), spot)
    await Finger(player).tap_at(button)
    await expect(player.unit(unit)).to_be_visible()


async def fits_a_phone(player):
    """Either way up, the table and the usual answer are both in sight with no scrolling."""
    page = player.page
    for size in (ON_ITS_SIDE, PHONE["viewport"]):
        await page.set_viewport_size(size)
        await expect(page.locator("#field")).to_be_in_viewport(ratio=0.99)
        await expect(player.question.locator(".primary")).to_be_in_viewport(ratio=0.9)
        assert await page.evaluate(_TOO_SMALL, FINGER) == []


async def test_every_shape_of_question_fits_a_phone_and_has_no_serious_finding(sit_at):
    player = await sit_at(a_whole_turn(), **PHONE)
    finger, faults = Finger(player), {}

    async def go_on_until(last):
        while True:
            if (kind := await player.asked()) not in faults:
                await fits_a_phone(player)
                faults[kind] = await findings(player.page, "#dock, #side, header")
            if kind == last:
                return
            await finger.give_usual_answer()

    await go_on_until("charges")
    await finger.tap("Clanrats")
    await finger.tap("Charge Spearmen")
    await finger.tap("Confirm")
    await go_on_until("casting")
    await player.page.get_by_role("radio", name="Warp Lightning").tap()
    await expect(player.card.locator("[data-spell]:visible .offer").first).to_be_in_viewport(ratio=0.99)
    await finger.tap_at(await player.model_of("halberdiers"))
    await finger.tap("Cast it")
    await go_on_until("counter")
    assert faults.keys() >= {"charge-reaction", "moves", "shooting", "challenge", "blows", "pursuit"}
    assert {kind: found for kind, found in faults.items() if found} == {}


async def test_a_phone_shows_what_an_order_would_do_and_then_what_it_did(sit_at):
    player = await sit_at(a_whole_turn(), **PHONE)
    page, finger = player.page, Finger(player)
    await player.go_on_until("moves")
    before = await player.version()
    await finger.tap("Whole line")
    await finger.tap("Flat out")
    await expect(player.plan).to_contain_text("marching")
    assert await player.version() == before
    await finger.tap("Cancel")

    await finger.tap_at(await player.model_of("cannon"))
    await expect(player.question.locator('[aria-pressed="true"]')).to_be_in_viewport(ratio=0.99)

    await player.go_on_until("shooting")
    await finger.tap("Crossbowmen")
    await finger.tap_at(await player.model_of("halberdiers"))
    await expect(page.locator("#odds")).to_contain_text("%")
    # This fails if anything covers the button.
    await page.get_by_role("button", name="Show the whole table").tap(trial=True)
    await finger.tap("Confirm")
    await expect(player.log.locator(".roll").last).to_be_in_viewport()
    await finger.tap_at(await player.model_of("bows"))
    await expect(player.card.get_by_text("Has shot")).to_be_visible()
    await expect(player.card.locator("header")).not_to_contain_text("ready")


async def test_a_card_gives_way_to_the_log_while_the_other_player_is_asked(gather_at):
    player, *_ = await gather_at(a_whole_turn(), **PHONE)
    for button in ("Clanrats", "Charge Spearmen", "Confirm"):
        await Finger(player).tap(button)
    assert await player.asked() is None
    await expect(player.log).to_be_visible()


async def test_no_label_is_cut_by_the_edge_of_a_phone(sit_at):
    corners = [(x, y) for x in (3, 69) for y in (3, 47)]
    guns = [placed(f"gun-{n}", "empire/great-cannon", at) for n, at in enumerate(corners)]
    player = await sit_at(south_to_play(*guns, dwarf_warriors()), **PHONE)
    for gun in guns:
        await expect(player.label(gun.id).locator(".pinned > g")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("position", "kind"), [(opening, "deployment"), (bare_opening, "terrain")])
async def test_setting_up_fits_a_phone_and_has_no_serious_finding(sit_at, position, kind):
    player = await sit_at(position(), seed=b"terrain 1", **PHONE)
    await player.go_on_until(kind)
    await fits_a_phone(player)
    assert await findings(player.page) == []
    await Finger(player).pinch_to_twice_the_size(36, 20)
