"""Pointing at the table for the other player."""

from playwright.async_api import expect

from tests.table.positions import dwarf_cannon, halberdiers, south_to_play


async def test_a_tap_pings_and_a_drag_draws_an_arrow_for_both_players_until_they_fade(gather_at):
    south, north, spectator = await gather_at(south_to_play(halberdiers(), dwarf_cannon()))
    await south.key("p")
    await south.click_unit("halberdiers")
    await expect(north.page.locator("#pointing .ping.south")).to_be_visible()
    await expect(south.card).to_be_hidden()
    await south.drag(await south.spot(10, 10), await south.spot(20, 20))
    await expect(north.page.locator("#pointing .pointer.south")).to_be_visible()

    mouse = north.page.mouse
    await mouse.move(*await north.spot(50, 40))
    await mouse.down(button="right")
    await mouse.move(*await north.spot(40, 30))
    await mouse.up(button="right")
    for player in (south, north):
        await expect(player.page.locator("#pointing .pointer.north")).to_be_visible()
        await expect(player.page.locator("#pointing-draft")).to_be_hidden()
    await expect(spectator.page.get_by_role("button", name="Point", exact=True)).to_have_count(0)
    await expect(south.page.locator("#pointing > g")).to_have_count(0, timeout=15_000)
