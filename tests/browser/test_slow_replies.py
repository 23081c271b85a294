"""What the battle page does while the server's replies are held back."""

import json

import pytest
from playwright.async_api import expect

from rules.armies.ready_made import ready_made
from rules.chapters.terrain.generation import BARE_TABLE
from rules.names import Side
from rules.rulebook import battle_of
from rules.scenarios.tables import tables
from rules.terms import Terms
from tests.browser.held_replies import HeldReplies
from tests.browser.viewer import centre_of
from tests.table.positions import dwarf_warriors, halberdiers, placed, south_to_play, with_hero

_POSES = """(selector) => [...document.querySelectorAll(selector)].flatMap((each) => {
    if (!each.getBoundingClientRect().width) return [];
    const { a, b, e, f } = document.getElementById("world").getScreenCTM().inverse().multiply(each.getScreenCTM());
    return [[e, -f, (Math.atan2(b, a) * 180) / Math.PI]];
})"""
_NOTE_CARDS = """(card) => {
    window.cards = [];
    new MutationObserver(() => cards.push(card.firstChild.dataset.card)).observe(card, { childList: true });
}"""


async def poses(player, selector=".ghost"):
    """East, north and facing of each such thing that is shown."""
    return await player.page.evaluate(_POSES, selector)


def at(*expected):
    return [pytest.approx(pose, abs=0.3) for pose in expected]


async def carry(player, *spots):
    """Presses at the first spot, and moves to each of the others."""
    await player.page.mouse.move(*await player.spot(*spots[0]))
    await player.page.mouse.down()
    for spot in spots[1:]:
        await move_to(player, *spot)


async def move_to(player, x, y):
    await player.page.mouse.move(*await player.spot(x, y))


@pytest.fixture
def wait_at(sit_at):
    async def wait_at(position, **options):
        player = await sit_at(position, **options)
        return player, await HeldReplies.of(player)

    return wait_at


@pytest.fixture
async def marching(wait_at):
    """The halberdiers' front is at (36, 15), and they may march 8 inches."""
    return await wait_at(south_to_play(halberdiers(), dwarf_warriors()))


async def test_a_ghost_follows_from_the_first_movement_and_no_query_waits_for_a_reply(marching):
    player, replies = marching
    await carry(player, (36, 14), (36, 15))
    assert await poses(player) == at((36, 16, 0))
    await move_to(player, 36, 18)
    assert await poses(player) == at((36, 19, 0))
    assert (await replies.sent("select"))["unit"] == "halberdiers"
    for north in (16, 19):
        assert json.loads((await replies.sent("preview"))["order"])["to"] == pytest.approx(
            [36, north], abs=0.3
        )


async def test_a_late_preview_does_not_pull_the_ghost_back(marching):
    player, replies = marching
    await carry(player, (36, 14), (36, 15))
    late = await replies.take_through("plan")
    await move_to(player, 36, 18)
    replies.deliver(late)
    await expect(player.plan).to_contain_text('advance 1"')
    assert await poses(player) == at((36, 19, 0))
    await player.page.mouse.up()
    assert await poses(player) == at((36, 19, 0))
    replies.release()
    await player.at_rest()
    assert await poses(player) == await poses(player, "#ghosts .ghost") == at((36, 19, 0))


async def test_a_refusal_on_the_way_does_not_keep_a_dropped_ghost_from_being_confirmed(marching):
    player, replies = marching
    await carry(player, (36, 14), (36, 15))
    await replies.take_through("plan")
    await player.plan.evaluate("""(plan) => plan.innerHTML = '<p class="refused">Not there.</p>'""")
    await move_to(player, 36, 18)
    await expect(player.page.locator("#confirm")).to_be_disabled()
    await player.page.mouse.up()
    await expect(player.page.locator("#confirm")).to_be_enabled()


async def test_a_move_that_stops_short_is_shown_beside_the_ghost_until_it_is_dropped(marching):
    player, replies = marching
    replies.release()
    await carry(player, (36, 14), (36, 26))
    await player.at_rest()
    await expect(player.plan).to_contain_text("stops short")
    assert await poses(player) == at((36, 23, 0), (36, 27, 0))
    await player.page.mouse.up()
    assert await poses(player) == at((36, 23, 0))


async def test_a_click_the_keys_and_the_handle_move_the_ghost(marching):
    player, _ = marching
    await player.page.mouse.click(*await player.spot(36, 14))
    await expect(player.unit("halberdiers")).to_contain_class("selected")
    await player.page.mouse.click(*await player.spot(36, 18))
    assert await poses(player) == at((36, 18, 0))
    await player.page.keyboard.press("ArrowUp")
    assert await poses(player) == at((36, 19, 0))
    await carry(player, (36, 21.7), (56, 19))
    await player.page.mouse.up()
    assert await poses(player) == at((36, 19, 90))
    await player.page.keyboard.press("q")
    assert await poses(player) == at((36, 19, 75))


async def test_a_cancelled_ghost_is_not_brought_back_by_its_preview(marching):
    player, replies = marching
    await carry(player, (36, 14), (36, 16))
    await player.page.mouse.up()
    await player.page.keyboard.press("Escape")
    await player.page.keyboard.press("Escape")  # its reply comes after the preview's
    replies.release()
    await player.at_rest()
    await expect(player.page.locator(".ghost")).to_have_count(0)
    await expect(player.plan).to_be_empty()


async def test_a_character_is_carried_out_of_his_regiment_alone(wait_at):
    player, replies = await wait_at(south_to_play(*with_hero(halberdiers()), dwarf_warriors()))
    replies.release()
    x, y = await centre_of(player.page.locator("[data-character]"))
    await player.click_unit("halberdiers")
    await player.click_at((x, y))
    replies.hold()
    await player.page.mouse.down()
    await player.page.mouse.move(x + 10, y - 50)
    assert await centre_of(player.page.locator(".ghost [data-model]")) == pytest.approx(
        (x + 10, y - 50), abs=2
    )


async def test_a_line_follows_a_drag(wait_at):
    line = [
        placed(key, "empire/halberdiers", (x, 15), models=15, files=5) for key, x in (("a", 20), ("b", 30))
    ]
    player, _ = await wait_at(south_to_play(*line, dwarf_warriors()))
    await player.page.keyboard.press("a")
    await carry(player, (20, 14), (20, 16))
    assert await poses(player) == at((20, 17, 0), (30, 17, 0))


async def test_a_reserve_is_a_token_until_the_server_has_drawn_it(wait_at):
    armies = dict.fromkeys(Side, ready_made()["empire-1000"])
    player, replies = await wait_at(battle_of(armies, tables()["open-downs"], Terms(turns=4)))
    replies.release()
    await player.go_on_until("deployment")
    replies.hold()
    chip = player.question.locator(".chip.reserve").last
    north = 9 if (await chip.get_attribute("data-select")).startswith("s-") else 39
    await chip.hover()
    await player.page.mouse.down()
    await move_to(player, 30, north)
    assert await centre_of(player.page.locator(".token")) == pytest.approx(
        await player.spot(30, north), abs=2
    )
    replies.release()
    await player.at_rest()
    replies.hold()
    await move_to(player, 40, north)
    assert [pose[:2] for pose in await poses(player)] == at((40, north))


async def test_a_piece_of_terrain_follows_a_drag(wait_at):
    start = battle_of(dict.fromkeys(Side, ready_made()["empire-1000"]), BARE_TABLE, Terms(turns=4))
    player, replies = await wait_at(start, seed=b"terrain 1")
    replies.release()
    await carry(player, (20, 12), (30, 12))
    await player.at_rest()
    piece = player.page.locator(".terrain-outline:visible")
    x, y = await centre_of(piece)
    replies.hold()
    await move_to(player, 40, 12)
    (x0, _), (x1, _) = await player.spot(30, 12), await player.spot(40, 12)
    assert await centre_of(piece) == pytest.approx((x + x1 - x0, y), abs=2)


async def test_confirm_and_undo_show_the_press_and_ask_for_the_next_card_unanswered(marching):
    player, replies = marching
    replies.release()
    await player.drag(await player.spot(36, 14), await player.spot(36, 16))
    for keys, button, north in (("Enter", "#confirm", 17), ("Control+z", "#undo", 15)):
        replies.hold()
        await player.page.keyboard.press(keys)
        await expect(player.page.locator(button)).to_contain_class("sending")
        assert (await replies.sent("select"))["unit"] == "halberdiers"
        replies.release()
        await player.at_rest()
        await expect(player.page.locator(".sending")).to_have_count(0)
        pose = await player.card.locator("article").get_attribute("data-pose")
        assert float(pose.split()[1]) == pytest.approx(north, abs=0.3)


async def test_an_offer_and_an_answer_show_the_press(wait_at):
    player, replies = await wait_at(south_to_play(halberdiers(), dwarf_warriors((36, 21))))
    replies.release()
    await player.click_unit("halberdiers")
    for button in (
        player.card.locator(".offer").first,
        player.question.get_by_role("button", name="Hold").first,
    ):
        replies.hold()
        await button.click()
        await expect(button).to_contain_class("sending")
        replies.release()
        await player.at_rest()
    await expect(player.log).to_contain_text("hold")


async def test_a_refused_order_leaves_its_form_as_it_was_typed(marching):
    player, replies = marching
    replies.release()
    await player.click_unit("halberdiers")
    await player.card.get_by_label("inches ahead").fill("30")
    await player.at_rest()
    replies.hold()
    await player.page.keyboard.press("Enter")
    await replies.sent("select")
    replies.release()
    await player.at_rest()
    await player.page.locator('[data-aid="threats"]').click()  # its reply comes after the card's
    await player.at_rest()
    await expect(player.page.locator(".sending")).to_have_count(0)
    await expect(player.card.get_by_label("inches ahead")).to_have_value("30")


async def test_the_card_of_a_unit_that_is_no_longer_selected_is_never_shown(wait_at):
    player, replies = await wait_at(
        south_to_play(halberdiers(), placed("hero", "empire/hero", (50, 15)), dwarf_warriors())
    )
    await player.page.locator("#card").evaluate(_NOTE_CARDS)
    for unit in ("halberdiers", "hero"):
        await player.page.mouse.click(*await player.model_of(unit))
        await expect(player.unit(unit)).to_contain_class("selected")
        assert (await replies.sent("select"))["unit"] == unit
    replies.release()
    await player.at_rest()
    assert await player.page.evaluate("cards") == ["hero"]
