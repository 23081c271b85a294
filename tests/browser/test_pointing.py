"""Pointing at the table for the other player."""

from playwright.async_api import expect

from tests.table.positions import dwarf_cannon, halberdiers, south_to_play

# A mark lasts five seconds, which a busy machine can outlast, so each is noted as it is shown.
_NOTE_MARKS = """(layer) => {
    window.marks = [];
    const note = () => [...layer.querySelectorAll(".ping, .pointer")]
        .filter((mark) => mark.checkVisibility({ visibilityProperty: true }) && mark.getBBox().width)
        .forEach((mark) => marks.push(mark));
    new MutationObserver(note).observe(layer, { childList: true });
}"""


async def is_shown(player, mark):
    await player.page.wait_for_function("(wanted) => marks.some((mark) => mark.matches(wanted))", arg=mark)


async def test_a_tap_pings_and_a_drag_draws_an_arrow_for_both_players_until_they_fade(gather_at):
    south, north, spectator = await gather_at(south_to_play(halberdiers(), dwarf_cannon()))
    for player in (south, north):
        await player.page.locator("#pointing").evaluate(_NOTE_MARKS)
    await south.key("p")
    await south.click_unit("halberdiers")
    await is_shown(north, ".ping.south")
    await expect(south.card).to_be_hidden()
    await south.drag(await south.spot(10, 10), await south.spot(20, 20))
    await is_shown(north, ".pointer.south")

    mouse = north.page.mouse
    await mouse.move(*await north.spot(50, 40))
    await mouse.down(button="right")
    await mouse.move(*await north.spot(40, 30))
    await mouse.up(button="right")
    for player in (south, north):
        await is_shown(player, ".pointer.north")
        await expect(player.page.locator("#pointing-draft")).to_be_hidden()
    await expect(spectator.page.get_by_role("button", name="Point", exact=True)).to_have_count(0)
    await expect(south.page.locator("#pointing > g")).to_have_count(0)
