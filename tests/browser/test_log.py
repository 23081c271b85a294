"""Following a battle: the folded log, the pace of the enemy's deeds, and the summary of his turn."""

from playwright.async_api import expect

from rules.names import Side
from tests.browser.test_fair_play import advance, shoot
from tests.fair_play.field import meeting
from tests.table.positions import ARMIES, SKAVEN, placed, south_to_play

_LISTEN = """() => {
    window.heard = [];
    document.addEventListener("played", ({ detail }) => heard.push(detail.dataset.about));
}"""


async def stop_the_clock(viewer):
    """So that no deed ends by itself, however slow the machine."""
    await viewer.page.clock.install(time=0)
    await viewer.page.reload()
    await viewer.at_rest()
    await viewer.page.clock.pause_at(3600)


async def test_deeds_wait_their_turn_and_can_be_skipped(gather_at):
    south, _, spectator = await gather_at(meeting())
    page = spectator.page
    await stop_the_clock(spectator)
    await spectator.press("Menu")
    await page.get_by_label("Pace of play").select_option("slow")
    await spectator.key("Escape")
    await page.evaluate(_LISTEN)
    await advance(south, "halberdiers", 1)
    first = await south.version()
    await advance(south, "bows", 1)
    await advance(south, "halberdiers", 1)

    await expect(page.locator("#version")).to_have_text(str(first))
    await page.clock.run_for(100)
    await expect(page.locator("#latest")).to_have_text('Halberdiers: advance 1"')
    await expect(page.locator("#battle")).to_have_attribute("aria-busy", "true")
    assert await spectator.version() == first
    await page.get_by_role("button", name="Skip").click()
    await page.clock.resume()
    await spectator.catches_up_with(south)
    await expect(page.locator("#latest")).to_have_text("Halberdiers and Crossbowmen move")
    assert await page.evaluate("heard") == ["halberdiers"]
    assert await page.evaluate("localStorage.pace") == "slow"


async def test_the_log_folds_filters_and_reads_the_same_after_a_reload_and_a_turn_is_summed_up(gather_at):
    south, north, _ = await gather_at(meeting())
    await advance(south, "halberdiers", 2)
    await south.key("Control+z")
    await advance(south, "halberdiers", 1)
    await shoot(south)
    await north.catches_up_with(south)
    page, lines = north.page, north.log.locator(".deed:not(.undone) .gist")
    await expect(page.locator("#missed-events li")).to_contain_text(["Crossbowmen shoot Warriors"])
    await expect(north.log.locator(".undone .gist")).to_have_text('Halberdiers: advance 2"')
    await expect(north.log.locator(".playing .die").first).to_be_visible()
    live = await lines.all_text_contents()
    await page.reload()
    await expect(lines).to_have_text(live)

    await page.get_by_role("button", name="Enlarge log").click()
    await expect(page.locator("#units")).to_be_hidden()
    await page.get_by_label("Show the log of").focus()
    await page.get_by_label("Show the log of").select_option(label="Warriors")
    await expect(lines.filter(visible=True)).to_have_text([live[-1]])
    await north.log.locator(".playing > summary").click(position={"x": 5, "y": 5})
    await expect(north.log.locator(".reasons").filter(visible=True).first).to_be_visible()


async def test_the_deed_that_a_question_is_about_is_the_latest_and_a_combat_stays_open_for_its_pursuit(
    sit_at,
):
    knights = placed("knights", "empire/reiksguard-knights", (36, 14), models=10, files=5)
    bows = placed("bows", "empire/crossbowmen", (20, 14), models=10, files=5)
    prey, others, friends = (
        placed(name, f"skaven/{name}", at, Side.NORTH, models=10, files=5)
        for name, at in (("clanrats", (36, 20)), ("stormvermin", (20, 20)), ("skavenslaves", (44, 22)))
    )
    armies = ARMIES | {Side.NORTH: SKAVEN[Side.SOUTH]}
    player = await sit_at(south_to_play(knights, bows, prey, others, friends, armies=armies))
    for charger, target in (("knights", "clanrats"), ("bows", "stormvermin")):
        await player.select(charger)
        await player.click_unit(target)
    await player.go_on_until("charge-reaction")
    await expect(player.question).to_contain_text("Clanrats")
    await expect(player.page.locator("#latest")).to_contain_text("a charge at Clanrats")

    await player.go_on_until("pursuit")
    await expect(player.question).to_contain_text("running from Stormvermin")
    await expect(player.log.locator(".gist").last).to_contain_text("flee")
    await expect(player.log.locator(".picture", has_text="Crossbowmen break")).to_be_visible()
    await expect(player.page.locator("#latest")).to_contain_text("Stormvermin beat Crossbowmen")
