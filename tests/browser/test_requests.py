"""Requests that are slow, fail or come twice, and what Enter and Back do."""

import asyncio
import re

import pytest
from asgiref.sync import sync_to_async
from django.db.models import F
from django.templatetags.static import static
from playwright.async_api import expect

from games.campaigns.models import Campaign
from games.rosters.models import unguessable
from games.rosters.store import save_new
from tests.browser.conftest import session_of
from tests.browser.everyone import PHONE
from tests.browser.forms import CLAN, moving
from tests.browser.viewer import centre_of
from tests.campaigns.stored import Stored
from tests.table.positions import dwarf_warriors, halberdiers, south_to_play

_SHEET_IS_OUT_OF_HISTORY = """() => history.state &&
    new Promise((popped) => addEventListener("popstate", () => popped(), { once: true }))"""

pytestmark = pytest.mark.usefixtures("requests_may_fail")


@pytest.fixture
def army(server, south):
    return save_new(south, CLAN)


@pytest.fixture
def open_page(visit, server, south):
    session = session_of(south, server)

    async def open_page(path, **device):
        return (await visit(path, [session], **device)).page

    return open_page


@pytest.fixture
async def builder(open_page, army):
    return await open_page(f"/armies/{army.slug}/edit/?unit=rats")


@sync_to_async
def saved(army, unit="rats"):
    return type(army).objects.get(pk=army.pk).as_roster().line(unit)


async def hold_requests(page, pattern):
    """Gives the event that lets them go on."""
    released = asyncio.Event()

    async def hold(route):
        await released.wait()
        await route.continue_()

    await page.route(pattern, hold)
    return released


async def answer_with_502(page, pattern):
    await page.route(pattern, lambda route: route.fulfill(status=502, body="<title>502 Bad Gateway</title>"))


async def test_a_link_waits_for_every_click_of_a_stepper(builder, army):
    released = await hold_requests(builder, "**/edit/*")
    await builder.get_by_label("Five more").click(click_count=4)
    await builder.get_by_role("link", name="Lobby").click()
    released.set()
    await builder.wait_for_url("**/lobby/")
    assert (await saved(army)).models == 60


async def test_an_edit_that_failed_is_sent_before_the_next(builder, army):
    await builder.route("**/edit/*", lambda route: route.abort())
    await builder.get_by_label("Models").fill("12")
    await builder.keyboard.press("Enter")
    await expect(builder.get_by_role("alert")).to_contain_text("not saved yet")
    await builder.unroute_all()
    await builder.locator("[name=take][value=musician]").click()
    await expect(builder.locator("[name=drop][value=musician]")).to_be_visible()
    await expect(builder.locator("#problem")).to_be_hidden()
    await expect(builder.get_by_label("Models")).to_have_value("12")
    assert ((await saved(army)).models, (await saved(army)).options) == (12, ("musician",))


async def test_an_edit_is_sent_by_itself_once_the_server_is_back(builder, army):
    await builder.clock.install()
    await builder.reload()
    await answer_with_502(builder, "**/edit/*")
    await builder.get_by_label("Five more").click()
    await expect(builder.get_by_role("alert")).to_contain_text("not saved yet")
    await builder.unroute_all()
    await builder.clock.fast_forward(5000)
    await expect(builder.get_by_label("Models")).to_have_value("45")
    await expect(builder.locator("#problem")).to_be_hidden()
    assert (await saved(army)).models == 45


async def test_edits_are_shown_even_if_their_buttons_have_gone_meanwhile(builder, army):
    released = await hold_requests(builder, "**/edit/*")
    await builder.locator("#unit-monks").click()
    await builder.get_by_label("Five more").click(click_count=3)
    released.set()
    await expect(builder.locator("#unit-rats")).to_contain_text("55")


async def test_leaving_asks_while_an_edit_cannot_be_sent_and_it_goes_once_back_online(builder, army):
    await builder.context.set_offline(True)
    await builder.get_by_label("Five more").click()
    async with builder.expect_event("dialog") as asking:
        await builder.get_by_role("link", name="Lobby").click(no_wait_after=True)
    await (await asking.value).dismiss()
    await builder.context.set_offline(False)
    await expect(builder.get_by_label("Models")).to_have_value("45")


async def test_two_clicks_on_a_slow_form_make_one_army(open_page, south):
    page = await open_page("/armies/")
    released = await hold_requests(page, "**/copy/")
    spot = await centre_of(page.get_by_role("button", name="Start from this").first)
    for _ in range(2):
        await page.mouse.click(*spot)
    released.set()
    await page.wait_for_url("**/edit/")
    assert await south.armies.acount() == 1


async def test_a_slow_double_click_gives_one_order(sit_at):
    player = await sit_at(moving())
    await player.click_unit("halberdiers")
    await player.card.get_by_label("inches ahead").fill("1")
    before = await player.version()
    await player.card.get_by_role("button", name="Advance", exact=True).click()
    await player.at_rest()
    await player.card.get_by_role("button", name="Advance", exact=True).hover()
    await player.page.mouse.down(click_count=2)
    await player.page.mouse.up(click_count=2)
    await player.at_rest()
    assert await player.version() == before + 1


async def test_a_form_with_errors_is_shown_and_can_be_put_right(visit):
    page = (await visit("/accounts/signup/")).page
    await page.get_by_label("Username").fill("newcomer")
    await page.get_by_label("Password").fill("short")
    await page.keyboard.press("Enter")
    await expect(page.locator(".errorlist")).to_contain_text("too short")
    await expect(page.get_by_label("Username")).to_have_value("newcomer")
    await page.get_by_label("Password").fill("a long phrase 17")
    await page.keyboard.press("Enter")
    await page.wait_for_url("**/lobby/")


async def test_a_form_works_with_no_javascript(open_page, south):
    page = await open_page("/armies/", java_script_enabled=False)
    await page.get_by_role("button", name="Start from this").first.click()
    await page.wait_for_url("**/edit/")
    assert await south.armies.acount() == 1


async def test_a_refusal_is_given_in_the_servers_own_words(builder, army):
    await army.adelete()
    await builder.get_by_label("Five more").click()
    await expect(builder.get_by_role("alert")).to_contain_text("The link may be wrong")
    await expect(builder.get_by_label("Models")).to_have_value("40")


async def test_the_lobby_keeps_its_lists_and_title_through_a_502(open_page):
    page = await open_page("/lobby/")
    before = await page.title(), await page.locator(".lobby").inner_text()
    await answer_with_502(page, "**/lobby/lists/*")
    await page.locator(".lobby").dispatch_event("every")
    await expect(page.get_by_role("alert")).to_contain_text("not answering")
    assert (await page.title(), await page.locator(".lobby").inner_text()) == before
    await page.unroute_all()
    await expect(page.locator("#problem")).to_be_hidden()


async def test_a_campaign_page_outlasts_a_502_and_then_catches_up(open_page, south, north):
    war = await sync_to_async(Stored)(south, north)
    page = await open_page(war.url)
    await answer_with_502(page, f"**{war.url}")
    await sync_to_async(war.agree)()
    await page.evaluate(
        "htmx.process(document.getElementById('socket'), true)"
    )  # this process sends it no notice
    await expect(page.get_by_role("alert")).to_contain_text("not answering")
    await expect(page.get_by_role("button", name="Send the challenge")).to_be_visible()
    await page.unroute_all()
    await expect(page.get_by_role("button", name="Name the stake")).to_be_visible()


@pytest.mark.parametrize("change", [0, -1])
async def test_a_campaign_page_shows_what_a_backup_restored(open_page, south, north, change):
    war = await sync_to_async(Stored)(south, north)
    page, sockets = await open_page("/lobby/"), []
    await page.route_web_socket(
        "**/ws/**", lambda socket: (socket.connect_to_server(), sockets.append(socket))
    )
    await page.goto(war.url)
    await expect(page.locator("#latest")).not_to_have_attribute("value", "0")
    await Campaign.objects.aupdate(name="The Restored War", version=F("version") + change)
    await sockets[0].close(code=1012)
    await expect(page.get_by_role("heading", name="The Restored War")).to_be_visible()


async def test_enter_in_a_link_withdraws_nothing(open_page, army):
    army.full_key, army.opponent_key = unguessable(), unguessable()
    await army.asave()
    page, posts = await open_page(f"/armies/{army.slug}/"), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.post_data))
    await page.locator("#opponent_key").press("Enter")
    await page.locator("[name=withdraw][value=opponent_key]").press("Enter")
    await expect(page.locator("#opponent_key")).to_have_count(0)
    assert posts == ["withdraw=opponent_key"]


async def test_enter_in_a_review_keeps_the_answer_and_saves_no_army(open_page, south):
    page = await open_page("/import/")
    await page.get_by_label("Paste your list").fill("Empire\n20 Halberdiers")
    await page.get_by_role("button", name="Read the list").click()
    await page.get_by_label("Points limit").fill("750")
    await page.keyboard.press("Enter")
    await expect(page.get_by_label("Points limit")).to_have_attribute("value", "750")
    assert not await south.armies.aexists()


async def test_on_a_phone_back_closes_the_design_form_and_then_leaves(open_page, army):
    page = await open_page(f"/armies/{army.slug}/", **PHONE)
    await page.get_by_role("link", name="Edit").tap()
    for close in (page.go_back, page.get_by_role("button", name="Cancel").tap):
        await page.get_by_role("button", name="Add a unit").tap()
        await page.locator(".entry[hx-get]").tap()
        await expect(page.get_by_role("heading", name="Home-made unit")).to_be_visible()
        await close()
        await expect(page.locator("#unit-rats")).to_be_visible()
        await page.evaluate(_SHEET_IS_OUT_OF_HISTORY)
    await page.go_back()
    await expect(page.get_by_role("link", name="Edit")).to_be_visible()


async def test_the_confirm_button_keeps_its_text_through_an_update(sit_at):
    """WebKit sends no click if the text is replaced during the press. It also selects labels unless told not to."""
    player = await sit_at(moving())
    await player.click_unit("halberdiers")
    await player.click_at(await player.spot(36, 18))
    text = await player.page.locator("#confirm").evaluate_handle("(button) => button.firstChild")
    await player.key("ArrowUp")
    assert await text.evaluate("(text) => text.isConnected && text.data") == "Move here"
    assert (
        "-webkit-user-select: none"
        in await (await player.page.request.get("/static/css/table-field.css")).text()
    )


async def test_a_hidden_tab_learns_that_it_is_its_move(gather_at):
    mover, waiter, _ = await gather_at(south_to_play(halberdiers(), dwarf_warriors((36, 21))))
    await waiter.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    await mover.click_unit("halberdiers")
    await mover.click_unit("warriors")
    await expect(waiter.page).to_have_title(re.compile("Your move"))


async def test_a_page_that_back_restores_connects_again(sit_at):
    player = await sit_at(moving())
    await player.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    await expect(player.page.locator("#connection")).not_to_have_text("Live")
    await player.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    await expect(player.page.locator("#connection")).to_have_text("Live")
    before = await player.version()
    await player.give_usual_answer()
    assert await player.version() > before


async def test_a_battle_page_names_every_file_that_it_loads_at_their_version(sit_at):
    """A file that only another file names would be fetched a round trip later."""
    player = await sit_at(moving())
    loaded = await player.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    named = await player.page.locator("link, script").evaluate_all(
        "all => all.map((each) => each.href ?? each.src)"
    )
    assert any(name.endswith(static("js/sketch.js")) for name in loaded)
    assert {name for name in loaded if "/static/" in name} <= set(named)
