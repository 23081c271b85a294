"""What surrounds the table: rules and names in the text, the card, the phone's sheet, hints and the result."""

import pytest
from asgiref.sync import sync_to_async
from playwright.async_api import expect

from benchmarks.staging import rehearse
from games.accounts.computer import computer
from games.battles import services
from rules.names import Side
from tests.browser.conftest import session_of
from tests.browser.everyone import PHONE, a_whole_turn, findings
from tests.browser.test_everyone_touch import Finger
from tests.browser.test_fair_play import advance, shoot
from tests.browser.test_layout import begin, play
from tests.browser.viewer import centre_of
from tests.fair_play.field import meeting
from tests.table.positions import dwarf_cannon, dwarf_warriors, halberdiers, south_to_play

_OUT_OF_SIGHT = """(elements) => elements.filter((element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    return ![top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
}).map((element) => element.textContent.trim())"""


async def all_in_sight(locator, at_least):
    """Nothing covers or clips the top or the bottom of any of them."""
    assert await locator.count() >= at_least
    assert await locator.evaluate_all(_OUT_OF_SIGHT) == []


async def charge(player):
    await player.click_unit("halberdiers")
    await player.click_unit("warriors")


def face_to_face():
    return south_to_play(halberdiers(), dwarf_warriors((36, 21)))


async def test_words_open_their_rule_in_place(sit_at):
    player = await sit_at(face_to_face())
    page, panel = player.page, player.page.get_by_role("dialog", name="Rule")
    address = page.url

    async def opens_its_rule(link):
        _, rule = (await link.get_attribute("href")).split("#")
        await link.click(position={"x": (await link.bounding_box())["width"] - 2, "y": 8})  # past any name
        await expect(panel.locator("article")).to_have_id(rule)
        await expect(panel).to_be_visible()

    await charge(player)
    await opens_its_rule(player.question.locator(".prompt a"))
    await opens_its_rule(panel.locator("a:not(.reference-id)").first)
    assert await findings(page, "#rule") == []
    await player.key("Escape")
    await expect(panel).to_be_hidden()
    await opens_its_rule(await player.unfold(page.locator(".entry a")))
    assert [each.url for each in page.context.pages] == [address]


async def test_a_name_in_the_question_lights_its_unit(sit_at):
    player = await sit_at(face_to_face())
    await charge(player)
    lit = player.page.locator("#troops .unit.lit")
    for unit in ("halberdiers", "warriors"):
        await player.question.locator(".prompt .name", has_text=unit).hover()
        await expect(lit).to_have_id(f"unit-{unit}")
    await player.page.locator("#banner").hover()
    await expect(lit).to_have_count(0)


async def test_the_sheet_is_pulled_up_and_goes_down_when_a_question_comes(gather_at):
    south, north, _ = await gather_at(face_to_face(), **PHONE)
    page, finger, grip = north.page, Finger(north), north.page.locator("#grip")

    async def is_up(expected):
        await expect(grip).to_have_attribute("aria-expanded", str(expected).lower())
        assert ((await centre_of(grip))[1] < PHONE["viewport"]["height"] / 2) is expected

    assert await findings(page) == []
    for rise in (150, -150):
        x, y = await centre_of(grip)
        await finger.drag(((x, y), (x, y - rise)))
        await is_up(rise > 0)
    await grip.tap()
    await is_up(True)
    assert await findings(page) == []

    for button in ("Halberdiers", "Charge Warriors", "Confirm"):
        await Finger(south).tap(button)
    await north.catches_up_with(south)
    assert await north.asked() == "charge-reaction"
    await is_up(False)


async def test_zooming_in_goes_to_the_selected_unit(sit_at):
    player = await sit_at(south_to_play(halberdiers((20, 12)), dwarf_warriors()))
    await player.select("halberdiers")
    await player.press("Zoom in")
    middle = await centre_of(player.page.locator("#field"))
    assert await centre_of(player.unit("halberdiers")) == pytest.approx(middle, abs=5)


async def test_a_units_orders_are_all_in_sight_on_a_desktop(sit_at):
    player = await sit_at(a_whole_turn())
    await player.go_on_until("moves")
    await player.select("monks")
    await all_in_sight(player.card.locator(".offer:not([aria-disabled]), form button"), at_least=8)


@pytest.mark.parametrize("is_turned_round", [False, True])
async def test_arrows_nudge_in_the_screens_directions_on_an_upright_phone(sit_at, is_turned_round):
    player = await sit_at(south_to_play(halberdiers(), dwarf_warriors()), **PHONE)
    if is_turned_round:
        await player.press("Tools")
        await player.press("Turn the table round")
    await player.select("halberdiers")

    async def ghost():
        east, north, _ = (await player.page.locator("#handle").get_attribute("data-pose")).split()
        return await player.spot(float(east), float(north))

    for key, (right, down) in {
        "ArrowUp": (0, -1),
        "ArrowDown": (0, 1),
        "ArrowLeft": (-1, 0),
        "ArrowRight": (1, 0),
    }.items():
        await player.key(key)
        (x, y), inch = await player.spot(36, 15), await player.pixels_to_an_inch()
        assert await ghost() == pytest.approx((x + right * inch, y + down * inch), abs=1), key
        await player.key("Escape")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
async def test_a_hint_covers_none_of_the_table(visit, server, south, device):
    players = {Side.SOUTH: south, Side.NORTH: await sync_to_async(computer)()}
    battle = await sync_to_async(services.start_from)(face_to_face(), players)
    player = await visit(
        battle.get_absolute_url(), [await sync_to_async(session_of)(south, server)], **device
    )
    await expect(hint := player.page.locator(".lesson:visible")).to_be_in_viewport(ratio=0.99)
    over, table = await hint.bounding_box(), await player.page.locator("#field").bounding_box()
    assert over["x"] >= table["x"] + table["width"] or over["y"] >= table["y"] + table["height"]


async def test_the_result_of_a_whole_battle_has_no_line_cut_off(visit, server, south):
    rehearsal = rehearse("layout/0")
    battle = await sync_to_async(lambda: play(begin(rehearsal, south), rehearsal.exchanges))()
    player = await visit(battle.get_absolute_url(), [await sync_to_async(session_of)(south, server)])
    await player.at_rest()
    await all_in_sight(player.page.locator("#result :is(h2, h3, .points, li, .button)"), at_least=15)


async def test_a_crew_and_a_combats_picture_have_no_serious_finding(sit_at):
    player = await sit_at(south_to_play(halberdiers(), dwarf_warriors((36, 21)), dwarf_cannon((60, 40))))
    await charge(player)
    await player.press("Hold")
    await player.go_on_until(None)
    await player.select("gun")
    await expect(player.card.locator(".crew li")).to_have_count(4)
    assert await findings(player.page, "#card") == []
    await player.press("Enlarge log")
    await expect(await player.unfold(player.page.locator(".picture .total"))).to_be_visible()
    assert await findings(player.page, "#history") == []


async def test_the_summary_has_no_serious_finding(gather_at):
    south, north, _ = await gather_at(meeting())
    await advance(south, "halberdiers", 1)
    await shoot(south)
    await expect(north.page.locator("#missed-events")).to_contain_text("Crossbowmen shoot Warriors")
    assert await findings(north.page, "#history") == []
