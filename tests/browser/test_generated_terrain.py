from math import dist

from playwright.async_api import expect

from rules.armies.ready_made import ready_made
from rules.chapters.terrain.generation import BARE_TABLE
from rules.names import Side
from rules.rulebook import battle_of
from rules.terms import Terms
from tests.browser.viewer import centre_of

HILL_FOR_THE_SOUTH = b"terrain 1"


async def test_a_piece_is_pointed_turned_and_placed_and_the_next_is_left_to_the_referee(sit_at):
    start = battle_of(dict.fromkeys(Side, ready_made()["empire-1000"]), BARE_TABLE, Terms(turns=4))
    player = await sit_at(start, seed=HILL_FOR_THE_SOUTH)
    page = player.page
    ghost = page.locator("#ghosts .terrain-outline")

    await player.click_at(await player.spot(30, 36))
    await expect(player.plan).to_contain_text("your own half")
    await expect(page.locator("#confirm")).to_be_disabled()

    await player.drag(await player.spot(30, 30), await player.spot(30, 12))
    await expect(player.plan).to_contain_text("Hill: place it here.")
    await page.get_by_label("Knoll").check()
    await expect(player.plan).to_contain_text("Knoll: place it here.")

    await player.drag(await player.spot(30, 14.7), await player.spot(40, 12))  # by its handle
    await player.key("e")
    upright = await ghost.bounding_box()
    assert upright["height"] > upright["width"]

    await player.press("Place here")
    await expect(player.log).to_contain_text("Knoll: placed by")
    await expect(ghost).to_have_count(0)
    drawn = await centre_of(page.locator("#scenery > g > g"))
    assert dist(drawn, await player.spot(30, 12)) < 15

    await player.press("Roll for a piece")
    await page.locator("#armies .chip").first.click()
    await expect(player.card).to_contain_text("General")
    await player.press("Place it for me")
    await expect(player.log.locator(".entry", has_text="placed by")).to_have_count(2)
