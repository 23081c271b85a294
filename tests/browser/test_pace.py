"""Advancing a line, standing orders, and the odds and aids."""

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from rules.chapters.sequence.turn import phases
from tests.rules.field import COMBAT, MAGIC, MOVEMENT, SHOOTING, Field, north, south


def opening(field, first, last=MAGIC):
    return replace(field.position, agenda=phases(first, last) + phases(MOVEMENT, MOVEMENT))


def block(side, key, entry, at, **more):
    return side(key, entry, at, models=15, files=5, **more)


async def inches_up(player, *units):
    table = await player.table()
    return [-float(table[f"unit-{key}"][0].split(")")[0].replace(",", " ").split()[-1]) for key in units]


async def test_a_line_is_picked_and_advanced_by_mouse_keyboard_and_taps(sit_at):
    line = [block(south, key, "empire/halberdiers", (x, 10)) for key, x in (("a", 20), ("b", 30), ("c", 40))]
    others = south("gun", "empire/mortar", (55, 10)), block(north, "rats", "skaven/clanrats", (36, 40))
    player = await sit_at(opening(Field(*line, *others, measuring=True), MOVEMENT))
    keyboard, everyone = player.page.keyboard, ("a", "b", "c", "gun")

    await player.press("End movement")
    await expect(player.page.get_by_role("alertdialog").locator(".chip")).to_have_count(3)
    await player.press("Go back")

    await keyboard.down("Shift")
    await player.drag(await player.spot(15, 14), await player.spot(35, 5))
    await player.click_unit("a")
    await player.click_unit("c")
    await keyboard.up("Shift")
    await player.drag(await player.model_of("b"), await player.model_of("b", ahead=2))
    await expect(player.page.locator(".ghost")).to_have_count(2)
    await player.press("Advance")
    assert await inches_up(player, *everyone) == pytest.approx([10, 12, 12, 10])

    await player.key("a", "ArrowDown", "Enter")  # of the whole line, only one has yet to move
    assert await inches_up(player, *everyone) == pytest.approx([13, 12, 12, 10])

    await player.press("Pick several")
    await player.click_unit("a")
    await player.click_unit("b")
    await player.press("Flat out")
    assert await inches_up(player, *everyone) == pytest.approx([18, 18, 12, 10])


async def test_standing_orders_answer_for_one_who_is_away(gather_at):
    units = (
        block(south, "a", "empire/halberdiers", (20, 20)),
        block(south, "b", "empire/halberdiers", (50, 20)),
        block(north, "left", "skaven/clanrats", (20, 26)),
        block(north, "right", "skaven/clanrats", (50, 26)),
    )
    mover, waiter, _ = await gather_at(opening(Field(*units, measuring=True), MOVEMENT))
    overheard = await mover.wiretap()
    await waiter.press("Standing orders")
    await waiter.page.get_by_text("Unit by unit").click()
    await waiter.page.get_by_label("Clanrats: when charged").last.select_option("Flee")
    await waiter.press("Play by post")
    await expect(waiter.page.get_by_text("Saved.")).to_be_visible()
    await expect(waiter.page.get_by_label("Enemy spells")).to_have_value("cards")
    await waiter.page.close()
    assert not any("Saved" in frame or "Dispel with" in frame for frame in overheard)

    for ours, theirs in (("a", "left"), ("b", "right")):
        await mover.select(ours)
        await mover.click_unit(theirs)
    await expect(mover.log).to_contain_text("Clanrats: hold.")
    await expect(mover.log).to_contain_text("Clanrats: flee.")
    assert await mover.asked()


async def test_one_click_fights_a_combat_and_another_makes_a_habit(gather_at):
    units = (
        block(south, "ours", "empire/halberdiers", (36, 20), options=["champion"]),
        block(north, "theirs", "skaven/clanrats", (36, 20), options=["champion"]),
    )
    first, second, _ = await gather_at(opening(Field(*units).engage("ours", "theirs"), COMBAT))
    await expect(first.card).to_contain_text("Stands if it loses by")
    await first.press("Fight it out")
    await second.catches_up_with(first)
    await second.press("Accept, but never issue")
    await second.press("Fight it out")
    await expect(first.log).to_contain_text("score")
    await second.press("Standing orders")
    await expect(second.page.get_by_label("Challenges")).to_have_value("accept")


async def test_a_gunner_measures_sees_his_odds_and_changes_his_guess(sit_at):
    units = south("gun", "empire/mortar", (36, 10)), block(north, "rats", "skaven/clanrats", (36, 30))
    player = await sit_at(opening(Field(*units, measuring=True), SHOOTING))
    await player.key("r")
    await player.drag(await player.spot(10, 10), await player.spot(13, 14))
    await expect(player.page.locator("#ruler")).to_have_text('5.0"')
    await player.select("gun")
    await player.key("v", "t")
    await expect(player.page.locator("#survey .sight text")).to_have_text('20"')
    await expect(player.page.locator("#survey .enemy")).to_have_count(1)

    await expect(player.card.get_by_role("button", name="Fire at Clanrats")).to_contain_text(" slain")
    await player.press("Fire at Clanrats")
    await expect(player.page.locator("#odds")).to_contain_text("Slain, on average")
    await player.page.keyboard.type("17")
    await player.key("Enter")
    await expect(player.log).to_contain_text('with a guess of 17"')


async def test_two_fingers_zoom_and_move_no_unit(sit_at):
    units = (
        block(south, "a", "empire/halberdiers", (36, 20)),
        block(north, "rats", "skaven/clanrats", (36, 40)),
    )
    player = await sit_at(opening(Field(*units), MOVEMENT))
    browser, (x, y) = await player.page.context.new_cdp_session(player.page), await player.model_of("a")

    before = await player.pixels_to_an_inch()
    for kind, apart in (("touchStart", 60), ("touchMove", 90), ("touchMove", 120)):
        touches = [{"id": 1, "x": x - (apart - 60) / 2, "y": y}, {"id": 2, "x": x + 30 + apart / 2, "y": y}]
        await browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    await browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await player.at_rest()
    assert await player.pixels_to_an_inch() == pytest.approx(2 * before, rel=0.02)
    await expect(player.page.locator(".ghost")).to_have_count(0)
