"""Tokens, labels, and the handling of a unit that is being placed."""

import pytest
from playwright.async_api import expect

from rules.names import Side
from tests.browser.everyone import PHONE, TABLET, opening
from tests.browser.test_everyone_touch import Finger
from tests.browser.viewer import centre_of
from tests.table.positions import dwarf_warriors, halberdiers, placed, south_to_play

LABEL_FAULTS = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }))
        .map((each) => ({ each, id: each.closest("[id]").id, box: each.getBoundingClientRect() }));
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const field = document.querySelector("#field").getBoundingClientRect();
    const isCut = ({ left, right, top, bottom }) =>
        left < field.left || right > field.right || top < field.top || bottom > field.bottom;
    const labels = shown(".label .pinned > g");
    const others = shown(`.label .pinned > g, .label .emblem, #troops [data-model] > :first-child,
        #tools .button, #fair_play > *, #sky > *`).filter(({ box }) => box.width);
    return labels.flatMap((label) => [
        ...others
            .filter(({ each, box }) => each !== label.each && meet(box, label.box))
            .map(({ id }) => `${label.id} over ${id}`),
        ...(isCut(label.box) ? [`${label.id} is cut`] : []),
    ]);
}"""


async def ghost_facing(player):
    await player.at_rest()
    return float((await player.page.locator("#handle").get_attribute("data-pose")).split()[2])


async def test_figures_appear_only_from_close_by(sit_at):
    player = await sit_at(south_to_play(halberdiers((36, 24)), dwarf_warriors()))
    figure = player.unit("halberdiers").locator("[data-model] use").first
    emblem = player.label("halberdiers").locator(".emblem")
    await expect(emblem).to_be_visible()
    await expect(figure).to_be_hidden()
    await player.select("halberdiers")
    while await player.pixels_to_an_inch() < 20:
        await player.press("Zoom in")
    await expect(figure).to_be_visible()
    await expect(emblem).to_be_hidden()


async def test_crowded_labels_give_way_except_for_a_selected_unit(sit_at):
    spots = [(x, y) for x in range(2, 27, 4) for y in range(3, 22, 3)]
    crowd = [placed(f"u{n}", "empire/halberdiers", at, models=8, files=4) for n, at in enumerate(spots)]
    player = await sit_at(south_to_play(*crowd, dwarf_warriors()), **PHONE)
    await player.page.evaluate("document.fonts.ready")  # labels are placed again once their font has come
    await player.press("Show the whole table")
    assert await player.page.evaluate(LABEL_FAULTS) == []
    name = player.label("u24").locator(".pinned > g")
    await expect(name).to_be_hidden()
    await Finger(player).tap_at(await player.model_of("u24"))
    await expect(name).to_be_visible()
    assert await player.page.evaluate(LABEL_FAULTS) == []

    x, y = await player.spot(50, 30)
    await Finger(player).drag(((x, y), (x - 70, y - 90)))
    await player.page.wait_for_function(f"() => !({LABEL_FAULTS})().length")


async def test_a_drag_keeps_its_facing_or_faces_a_unit(sit_at):
    far_off = placed("hero", "dwarfs/warriors", (57, 37), Side.NORTH, models=5, files=5)
    player = await sit_at(south_to_play(halberdiers(), far_off))
    keep = player.page.get_by_role("button", name="Keep facing")
    await expect(keep).to_be_hidden()
    await player.drag(await player.spot(36, 14), await player.spot(36.5, 17))
    await keep.click()
    assert await ghost_facing(player) == 0

    await player.key("u")
    await player.click_unit("hero")
    assert await ghost_facing(player) == pytest.approx(47, abs=2)
    await player.click_at(await player.spot(38.5, 17))
    assert await ghost_facing(player) == 42

    await player.key("q")
    await expect(player.page.locator('#facing [aria-pressed="true"]')).to_have_count(0)


@pytest.mark.parametrize("device", [TABLET, PHONE], ids=["tablet", "phone"])
async def test_a_reserve_is_deployed_by_a_sideways_drag(sit_at, device):
    player = await sit_at(opening(), **device)
    await player.go_on_until("deployment")
    chip = player.question.locator(".chip").first
    unit = await chip.get_attribute("data-select")
    (x, y), field = await centre_of(chip), await player.page.locator("#field").bounding_box()
    finger = Finger(player)
    await finger.drag(((x, y), (field["width"] * 0.9, field["y"] + field["height"] - 40)))
    await expect(player.page.locator("#dock.drafting")).to_be_visible()
    await expect(player.card.locator("article")).to_have_attribute("data-card", unit)


async def test_a_finger_scrolls_the_row_of_reserves(sit_at):
    player = await sit_at(opening(), **PHONE)
    await player.go_on_until("deployment")
    row = player.question.locator(".chips")
    x, y = await centre_of(row.locator(".chip").nth(1))
    await Finger(player).drag(((x, y), (x - 80, y)))
    assert await row.evaluate("row => row.scrollLeft") == pytest.approx(80, abs=2)
    await expect(player.page.locator("#dock.drafting")).to_have_count(0)
