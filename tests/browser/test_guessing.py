"""Laying guns where their ranges are guessed."""

import pytest
from playwright.async_api import expect

from rules.terms import Measuring
from tests.browser.test_pace import block, opening
from tests.rules.field import MOVEMENT, Field, north, south

PHONE = {"viewport": {"width": 390, "height": 780}}


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
async def test_nothing_measures_until_both_guns_have_guessed_and_then_the_bows_have_odds(sit_at, screen):
    field = Field(
        south("cannon", "empire/great-cannon", (24, 10)),
        south("mortar", "empire/mortar", (48, 10)),
        block(south, "bows", "empire/crossbowmen", (36, 12)),
        block(north, "rats", "skaven/clanrats", (36, 32)),
        measuring=Measuring.GUNS_GUESSED,
    )
    player = await sit_at(opening(field, MOVEMENT), **screen)
    page = player.page
    ruler, threats = page.locator("#ruler"), page.locator("#survey .enemy")
    await player.press("Show the whole table")
    await player.key("r", "t", "v")
    await player.drag(await player.spot(10, 10), await player.spot(13, 14))
    await expect(ruler).to_be_visible()
    await expect(threats).to_have_count(1)

    await player.go_on_until("guessing")
    await player.press("Show the whole table")
    await player.key("r")
    await expect(page.get_by_role("button", name="Ruler", include_hidden=True)).to_be_disabled()
    await expect(ruler).to_be_hidden()
    await expect(threats).to_have_count(0)
    await player.select("bows")
    await expect(page.locator("#options")).to_contain_text("may shoot when the guns have guessed")
    await expect(page.locator("#survey .mark.shot")).to_have_count(1)
    await expect(page.locator("#survey text, #advice .mark")).to_have_count(0)

    for gun, guess, verb in (("cannon", "5", "Lay the gun"), ("mortar", "47.5", "Fire!")):
        await expect(player.log).not_to_contain_text("fires, with")
        await player.select(gun)
        await player.click_unit("rats")
        await expect(player.plan).to_contain_text("fire toward Clanrats.")
        await expect(page.locator("[name=guess]")).to_have_value("")
        await expect(page.get_by_role("button", name="Type a guess")).to_be_disabled()
        await player.key("Enter")
        await page.keyboard.type(guess)
        await player.at_rest()
        await expect(page.locator("#odds .odds, #ghosts text")).to_have_count(0)
        await player.press(verb)
    await expect(player.log).to_contain_text('Great Cannon fires, with a guess of 5"')
    await expect(player.log).to_contain_text('Mortar fires, with a guess of 47.5"')

    await expect(page.get_by_role("button", name="Ruler", include_hidden=True)).to_be_enabled()
    await expect(threats).to_have_count(1)
    await player.press("Show the whole table")
    await player.select("bows")
    await expect(player.card).to_contain_text(" slain")
