"""The Doomwheel, the Bell, the Doom Diver and buildings, worked by mouse and keyboard. The seed fixes the dice."""

import pytest
from playwright.async_api import expect

from rules.model.terrain import Build
from rules.names import Phase, Side
from tests.browser.viewer import centre_of
from tests.table.positions import (
    SKAVEN,
    doomwheel,
    dwarf_warriors,
    halberdiers,
    house,
    lone_bell,
    placed,
    pushed_bell,
    south_to_play,
)


def skaven(*units, **phases):
    return south_to_play(*units, armies=SKAVEN, **phases)


async def test_the_bell_is_rung_and_the_doomwheel_is_steered_into_combat(sit_at):
    position = skaven(doomwheel(), *pushed_bell(), dwarf_warriors((40, 20)), first=Phase.START)
    player = await sit_at(position, seed=b"doom", reduced_motion="no-preference")
    page = player.page
    await player.hold_animations()
    await expect(player.question.get_by_role("button", name="Strike the Bell")).to_contain_text(
        "cannot burst"
    )
    await player.press("Strike the Bell")
    await expect(page.locator("#effects .ring")).to_have_count(1)
    rolled = await player.log.locator(".chart [aria-current] td").text_content()
    await expect(player.log.locator(".deed:has(.chart) .gist")).to_contain_text(rolled.removesuffix("."))

    await player.go_on_until("steering")
    await expect(player.card.get_by_role("heading")).to_have_text("Doomwheel")
    await page.mouse.move(*await player.spot(30, 19))
    await expect(player.plan).to_contain_text("left")
    await player.click_at(await player.spot(39.5, 19))
    await expect(player.plan).to_contain_text("into Warriors")
    await player.press("Roll!")
    await player.go_on_until("lightning")
    await expect(player.log).to_contain_text("crashes into Warriors")
    await expect(player.label("wheel")).to_contain_text("engaged")

    await player.click_unit("clanrats")
    await player.click_at(await centre_of(page.locator("[data-character=bell]").first))
    await expect(player.card.get_by_role("heading")).to_have_text("Screaming Bell")
    await expect(player.card).to_contain_text("last sounded with 1 die")
    await player.press("Loose the lightning")
    await expect(page.locator("#effects .lightning")).to_have_count(3)


async def test_a_course_is_given_exactly_or_by_turning_the_ghost(sit_at):
    player = await sit_at(skaven(doomwheel(), dwarf_warriors()))
    await player.click_at(await player.spot(37, 25))
    await expect(player.plan).to_contain_text("right at the start")
    await player.key("e", "e")
    await expect(player.plan).to_contain_text("right after")
    await expect(player.plan).not_to_contain_text("at the start")
    await player.card.get_by_label("inches before the wheel").fill("2")
    await player.card.get_by_label("degrees right").fill("-30")
    await expect(player.plan).to_contain_text('30° left after 2"')
    await player.press("Steer")
    await player.select("wheel")
    assert (await player.card.locator("article").get_attribute("data-pose")).endswith(" 330")


@pytest.mark.parametrize(("motion", "fade"), [("no-preference", True), ("reduce", False)])
async def test_casualties_linger_unless_motion_is_reduced_and_all_of_it_can_be_skipped(sit_at, motion, fade):
    position = skaven(doomwheel(), dwarf_warriors((36, 17)), first=Phase.SHOOTING)
    player = await sit_at(position, reduced_motion=motion)
    await player.hold_animations()
    await player.press("Loose the lightning")
    slain = 10 - await player.unit("warriors").locator("[data-model]").count()
    assert slain
    await expect(player.page.locator("#effects .fallen")).to_have_count(slain * fade)
    await player.key("Escape")
    await expect(player.page.locator("#effects > *")).to_have_count(0)


async def test_a_building_is_occupied(sit_at):
    position = south_to_play(halberdiers(), dwarf_warriors(), features=(house(),))
    player = await sit_at(position)
    await player.click_unit("halberdiers")
    await player.press("Occupy the building")
    await player.key("Escape")
    await player.click_at(await player.spot(36.5, 20))
    await expect(player.card).to_contain_text("Holding a building")
    await expect(player.label("halberdiers")).to_contain_text("garrison")


async def test_a_building_is_knocked_down(sit_at):
    ogres = placed("ogres", "empire/ogres", (36.5, 18), models=3, files=3)
    hut = house(build=Build.HUT, damage=1)
    player = await sit_at(south_to_play(ogres, dwarf_warriors(), features=(hut,)), seed=b"ogres")
    await expect(player.page.locator("#scenery title")).to_contain_text("1 of 2 Wounds")
    await player.click_unit("ogres")
    await player.press("Attack the hut")
    await player.go_on_until(None)
    await expect(player.page.locator("#scenery title")).to_have_text("Ruins")


async def test_an_abandoned_bell_is_taken_up(sit_at):
    clanrats = placed("clanrats", "skaven/clanrats", (20, 10), models=20, files=5)
    player = await sit_at(skaven(*lone_bell((20, 15)), clanrats, dwarf_warriors()))
    await player.click_unit("clanrats")
    await player.press("Take up Screaming Bell")
    await expect(player.label("clanrats")).to_contain_text("Screaming Bell")
    await expect(player.unit("bell")).to_have_count(0)


async def test_a_building_is_shot_at_by_clicking_it(sit_at):
    gun = placed("gun", "dwarfs/bolt-thrower", (36, 10))
    player = await sit_at(
        south_to_play(gun, dwarf_warriors((20, 30)), features=(house(),), first=Phase.SHOOTING)
    )
    await player.click_unit("gun")
    await player.click_at(await player.spot(36.5, 20))
    await expect(player.plan).to_contain_text("building")
    await player.press("Confirm")
    await expect(player.log).to_contain_text("building")


async def test_a_falling_doom_diver_is_steered_by_a_click(sit_at):
    diver = placed("diver", "orcs-and-goblins/doom-diver", (36, 8))
    men = placed("men", "empire/halberdiers", (36, 30), Side.NORTH, models=20, files=5)
    player = await sit_at(south_to_play(diver, men, first=Phase.SHOOTING), seed=b"dive")
    await player.select("diver")
    await player.click_unit("men")
    await player.press("Fire!")
    assert await player.asked() == "correction"
    await player.click_unit("men")
    await expect(player.plan).to_contain_text("under the template")
    await player.press("Land here")
    await expect(player.log).to_contain_text("The shot is steered")
