"""Looking back at a live battle, chatting, and reading the report."""

from urllib.parse import urlsplit

from asgiref.sync import sync_to_async
from playwright.async_api import expect

from games.battles import services
from games.battles.models import Battle
from rules.names import Phase, Side
from rules.orders import Move
from tests.browser.conftest import session_of
from tests.site.playing import BOTH
from tests.table.positions import dwarf_warriors, halberdiers, south_to_play


@sync_to_async
def begin(south, north):
    position = south_to_play(halberdiers(), dwarf_warriors(), last=Phase.MOVEMENT)
    return services.start_from(position, {Side.SOUTH: south, Side.NORTH: north}).key


@sync_to_async
def advance(key, to):
    services.give_order(key, BOTH, Battle.objects.get(key=key).version, Move("halberdiers", (36, to)))


async def test_a_spectator_looks_back_while_the_battle_goes_on(visit, south, north):
    key = await begin(south, north)
    await advance(key, 16)
    viewer = await visit(f"/battles/{key}/")
    await viewer.at_rest()
    page, moved = viewer.page, await viewer.table()
    place = page.locator("#place")

    await viewer.press("Menu")
    await page.get_by_role("link", name="Replay").click()
    await expect(place).to_have_text("Order 2 of 2")
    await viewer.key("ArrowLeft")
    earlier = await viewer.table()
    assert earlier != moved
    await expect(viewer.log).not_to_contain_text("advance")

    await advance(key, 17)
    await advance(key, 18)
    await expect(page.locator("#more")).to_have_text("2 new orders")
    await expect(place).to_have_text("Order 1 of 4")
    assert await viewer.table() == earlier

    await viewer.press("On one order")
    assert await viewer.table() == moved
    await viewer.click_unit("halberdiers")
    await expect(viewer.card).to_contain_text("Halberdiers")
    await viewer.press("Link to this moment")
    friend = await visit(urlsplit(await page.get_by_role("textbox").input_value()).path)
    assert await friend.table() == moved
    await viewer.key("Escape")

    await page.get_by_label("Order", exact=True).fill("1")
    await page.get_by_label("Speed").select_option("8")
    await viewer.press("Play")
    await expect(place).to_have_text("Order 4 of 4")
    await advance(key, 19)
    await expect(viewer.log.locator(".entry", has_text="advance")).to_have_count(4)
    latest = await viewer.table()
    await page.get_by_role("link", name="Return to live").click()
    await expect(page.locator("#connection")).to_have_text("Live")
    assert await viewer.table() == latest


async def test_a_replay_marks_what_was_taken_back_and_notices_the_end(visit, south, north):
    key = await begin(south, north)
    await advance(key, 16)
    viewer = await visit(f"/battles/{key}/replay/2/")
    page, mark = viewer.page, viewer.page.get_by_text("Taken back later")
    await expect(page.locator("#place")).to_have_text("Order 2 of 2")
    await expect(mark).to_be_hidden()

    await sync_to_async(services.undo)(key, BOTH, 2)
    await sync_to_async(services.concede)(key, BOTH, Side.NORTH)
    await expect(page.locator("#more")).to_have_text("The battle has ended.")
    await expect(page.locator("#place")).to_have_text("Order 2 of 4")
    await expect(page.get_by_role("link", name="Report")).to_be_visible()
    await expect(mark).to_be_visible()
    await viewer.key("ArrowRight")
    await expect(mark).to_be_hidden()


async def test_players_and_spectators_chat_apart(visit, server, south, north, stranger):
    key = await begin(south, north)
    sessions = [await sync_to_async(session_of)(who, server) for who in (south, north, stranger)]
    viewers = [await visit(f"/battles/{key}/", [session]) for session in sessions]
    host, guest, fan = (viewer.page for viewer in viewers)

    async def say(page, text):
        await page.keyboard.type(text)
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("log")).to_contain_text(text)

    await expect(host.locator("#viewers")).to_have_text("1 watching")
    for page in (fan, host):
        await page.locator("#chat-button").click()
    await say(fan, "Charge the dwarfs")
    await expect(fan.locator("#chat")).to_contain_text("The players cannot read this")
    await say(host, "<b>Good luck</b>")
    await expect(guest.locator("#chat-button .unread")).to_be_visible()
    await host.evaluate("localStorage.clear()")
    await host.reload()
    await expect(host.locator("#latest-players")).to_have_text(
        await guest.locator("#latest-players").inner_text()
    )
    await expect(host.locator("#chat-button .unread")).to_be_hidden()
    await host.locator("#chat-button").click()

    await guest.locator("#chat-button").click()
    await expect(guest.get_by_role("log")).to_have_text("south-player <b>Good luck</b>")
    await expect(guest.locator("#chat-button .unread")).to_be_hidden()
    chat = await guest.locator("#chat").bounding_box()
    table, log = [await guest.locator(part).bounding_box() for part in ("#stage", "#chronicle")]
    assert chat["x"] >= table["x"] + table["width"]
    assert chat["y"] >= log["y"] + log["height"]
    await guest.keyboard.type("And may the")
    await say(host, "Here I come")
    await viewers[0].key("Escape")
    await viewers[0].select("halberdiers")
    await viewers[0].key("ArrowUp", "Enter")
    await expect(guest.get_by_role("log")).to_contain_text("Here I come")
    await expect(guest.locator("#log")).to_contain_text("advance 1")
    await expect(guest.get_by_label("Message to the players")).to_have_value("And may the")
    await expect(guest.get_by_label("Message to the players")).to_be_focused()
    await expect(fan.get_by_role("log")).to_have_text("stranger Charge the dwarfs")

    await guest.locator("#chat summary", has_text="Spectators").click()
    await guest.get_by_role("button", name="chat off").click()
    await expect(fan.locator("#chat")).to_contain_text("A player has turned this chat off.")
    await expect(fan.get_by_label("Message to the spectators")).to_be_hidden()
    await guest.get_by_role("button", name="Allow it again").click()
    await expect(fan.get_by_label("Message to the spectators")).to_be_visible()
    await expect(guest.locator("#chat")).not_to_contain_text("Charge the dwarfs")
    await viewers[0].pick_from_menu("Concede")
    await viewers[0].press("Concede for")
    await expect(guest.get_by_role("log")).to_have_text("stranger Charge the dwarfs")
    await expect(fan.locator("#chat")).to_contain_text("the players can read this too")


async def test_the_report_is_reached_from_the_result_and_reads_the_same_once_downloaded(
    visit, south, north, tmp_path
):
    key = await begin(south, north)
    await advance(key, 19)
    await sync_to_async(services.concede)(key, BOTH, Side.NORTH)
    page = (await visit(f"/battles/{key}/")).page
    await page.get_by_role("link", name="Battle report").click()

    async def read():
        await page.wait_for_load_state()
        widths = await page.locator("article img").evaluate_all("maps => maps.map((map) => map.naturalWidth)")
        assert widths == [1440, 1440]
        return await page.locator(".chapter p:not(.standing), .ending").all_inner_texts()

    await expect(page.get_by_role("heading", name="Turn 1: The Empire")).to_be_visible()
    online = await read()
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download as one page").click()
    await (await download.value).save_as(saved := tmp_path / "report.html")
    await page.context.set_offline(True)
    await page.goto(saved.as_uri())
    assert await read() == online
