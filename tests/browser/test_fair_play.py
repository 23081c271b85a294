"""Undo, proposals, the deadline and reminders, with two players and a spectator."""

from asgiref.sync import sync_to_async
from playwright.async_api import expect

from games.battles.models import Battle
from rules.names import Side
from tests.fair_play.field import let_pass, meeting
from tests.table.positions import halberdiers, placed, south_to_play

# A headless browser shows no notifications, and takes every page to have the focus.
NOTIFICATIONS = """
document.hasFocus = () => false;
window.shown = [];
window.Notification = class {
    static permission = "default";
    static requestPermission = async () => (this.permission = "granted");
    constructor() { throw new TypeError("As on a phone, only a service worker may notify."); }
};
ServiceWorkerRegistration.prototype.showNotification = async function (heading) {
    if (this.active) shown.push(heading);
};
"""


async def advance(player, unit_id, inches):
    await player.select(unit_id)
    await player.drag(await player.model_of(unit_id), await player.model_of(unit_id, inches))
    await player.key("Enter")


async def shoot(south):
    await south.go_on_until("shooting")
    await south.select("bows")
    await south.click_unit("warriors")


async def open_fold(player, name):
    await player.press("Referee")
    await player.page.locator("#referee summary", has_text=name).click()
    return player.page.locator("#referee details[open]")


def slip(viewer):
    return viewer.page.locator("#proposal")


async def same_table(viewers, leader):
    for viewer in viewers:
        await viewer.catches_up_with(leader)
    first, *others = [await viewer.table() for viewer in viewers]
    assert all(table == first for table in others)
    return first


async def test_orders_are_undone_until_a_die_is_rolled_and_then_rewound_by_agreement(gather_at):
    south, north, spectator = viewers = await gather_at(meeting())
    undo, start = south.page.locator("#undo"), await south.table()
    await expect(undo).to_have_count(0)
    assert [("Your move" in await viewer.page.title()) for viewer in viewers] == [True, False, False]

    await advance(south, "halberdiers", 2)
    await advance(south, "bows", 1)
    assert await same_table(viewers, south) != start
    await expect(north.page.locator("#undo")).to_have_count(0)
    await south.press("Undo")
    await south.key("Control+z")
    assert await same_table(viewers, south) == start
    await expect(undo).to_have_count(0)
    await expect(spectator.log).to_contain_text("take back their last order")
    await expect(spectator.log.locator(".undone")).to_contain_text(["advance 2", "advance 1"])

    await north.page.add_init_script(NOTIFICATIONS)
    await north.page.reload()
    await north.press("Referee")
    await north.press("Notify me")
    await north.key("Escape")
    await advance(south, "halberdiers", 2)
    await shoot(south)
    await expect(undo).to_have_count(0)
    await same_table(viewers, south)
    assert [("Your move" in await viewer.page.title()) for viewer in viewers] == [False, True, False]
    await north.page.wait_for_function("() => shown.length")
    assert await north.page.evaluate("shown") == ["Your move"]

    fold = await open_fold(south, "Rewind")
    await fold.get_by_label("To the start of").select_option(label="Turn 1, movement phase: The Empire")
    await south.press("Propose to north-player")
    await expect(south.page.locator("#referee")).to_be_hidden()
    await spectator.page.reload()
    for viewer in viewers:
        await expect(slip(viewer)).to_contain_text("Halberdiers moved 2")
    await expect(slip(spectator).get_by_role("button")).to_have_count(0)
    await north.press("Accept")
    for viewer in viewers:
        await expect(viewer.log).to_contain_text("By agreement: Rewind 3 orders")
        standing = viewer.log.locator(".entry:not(.undone, [data-takes-back])")
        await expect(standing.filter(has_text="advance")).to_have_count(0)
        await expect(slip(viewer)).to_be_empty()
    assert await same_table(viewers, south) == start
    assert await south.asked() == "moves"


async def test_a_unit_is_dragged_to_its_right_place_and_a_late_player_loses(gather_at):
    south, north, spectator = viewers = await gather_at(meeting())
    start = await south.table()

    async def propose_a_place():
        fold = await open_fold(north, "place")
        await north.drag(await north.model_of("halberdiers"), await north.model_of("halberdiers", 5))
        await expect(fold).to_contain_text('Halberdiers: moved 5"')
        await north.press("Propose to south-player")
        await expect(spectator.page.locator("#proposed .ghost")).to_have_count(1)

    await propose_a_place()
    await advance(south, "bows", 1)
    await expect(slip(north)).to_contain_text("Your proposal lapsed")
    await slip(north).get_by_role("button", name="Close").click()
    await expect(slip(north)).to_be_empty()
    await propose_a_place()
    await south.press("Accept")
    await expect(south.log).to_contain_text('By agreement: Halberdiers: moved 5"')
    assert (await same_table(viewers, south))["unit-halberdiers"] != start["unit-halberdiers"]

    fold = await open_fold(north, "Deadline")
    await fold.get_by_label("For each move").select_option("60")
    await north.press("Propose to south-player")
    await south.press("Accept")
    await expect(spectator.page.get_by_role("timer")).to_contain_text("south-player: 59:")
    await expect(north.page.get_by_role("button", name="Claim")).to_be_hidden()

    await north.page.goto("about:blank")
    await sync_to_async(let_pass)(await Battle.objects.aget(), hours=2)
    await advance(south, "halberdiers", 1)
    await north.page.goto(south.page.url)
    await expect(north.log.locator(".latest .gist")).to_have_text('Halberdiers: advance 1"')
    await north.press("Claim the battle")
    await expect(spectator.page.locator("#result")).to_contain_text("The Empire are out of time")


async def test_undo_stays_clear_of_a_question_that_grows_over_the_table(sit_at):
    bows = placed("bows", "empire/crossbowmen", (36, 18), Side.NORTH, models=10, files=10)
    player = await sit_at(south_to_play(halberdiers((36, 12)), bows))
    await player.select("halberdiers")
    await player.click_unit("bows")
    await player.go_on_until("charge-reaction")
    await expect(undo := player.page.locator("#undo")).to_be_visible()
    button, dock = await undo.bounding_box(), await player.page.locator("#dock").bounding_box()
    assert button["y"] + button["height"] <= dock["y"]
