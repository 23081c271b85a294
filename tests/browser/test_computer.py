"""A newcomer's first battle, against the computer in the real server."""

from playwright.async_api import expect

from tests.browser import test_whole_battle

server = test_whole_battle.server  # with fixed dice

HINT = "#tutorial .lesson:visible h2"


async def asked(player):
    """Waits for the computer, and gives the kind of question that the player is then asked."""
    await expect(player.question.locator(".asked")).to_be_visible()
    await player.at_rest()
    return await player.asked()


async def play_on_until(player, kind):
    while await asked(player) != kind:
        await player.give_usual_answer()


async def sign_up_and_begin(visit):
    player = await visit("/")
    page = player.page
    await page.get_by_role("button", name="Play the computer").click()
    await page.get_by_label("Username").fill("newcomer")
    await page.get_by_label("Password").fill("powder and shot")
    await page.get_by_role("main").get_by_role("button", name="Sign up").click()
    await page.get_by_role("button", name="Quick battle").click()
    await player.at_rest()
    return player


async def test_a_newcomer_is_led_to_his_first_cannon_shot_and_the_computer_outlives_a_restart(visit, server):
    player = await sign_up_and_begin(visit)
    page = player.page

    await play_on_until(player, "deployment")
    await expect(page.locator(HINT)).to_have_text("Deploy your army")
    async with page.expect_response("**/hints/deployment/"):
        await player.press("Got it")
    await page.reload()
    await player.hurry_animations()
    await asked(player)
    await expect(page.locator(HINT)).to_have_count(0)

    await player.pick_from_menu("Turn hints off")
    await expect(page.locator(".lesson")).to_have_count(0)
    await player.pick_from_menu("Turn hints on")
    await expect(page.locator(HINT)).to_have_text("Deploy your army")

    await play_on_until(player, "shooting")
    await expect(page.locator(HINT)).to_have_text("Open fire")
    gun = next(unit for unit in await player.units_that_can_act() if unit in ("s-thunder", "s-patience"))
    await player.select(gun)
    await player.press("Fire at")
    await player.page.locator("#confirm").click()
    await expect(player.log).to_contain_text("fires, with a guess")

    while await player.asked():
        await player.give_usual_answer()
    address = page.url
    await page.goto("/health/")  # or the page's own requests could find the server down
    server.restart()
    await page.goto(address)
    await play_on_until(player, "moves")
    await expect(page.locator("#banner")).to_contain_text("Turn 2")

    await player.press("Menu")
    await expect(page.locator("#hint-switch")).to_be_visible()
    await page.locator("[data-concede]").first.dispatch_event("click")
    await expect(page.locator("#result details")).to_be_attached()
    await player.press("Menu")
    await expect(page.locator("#menu")).to_be_visible()
    await expect(page.locator("#hint-switch")).to_be_hidden()
