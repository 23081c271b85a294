"""A slow opponent, a proposal that lapses, deleting a battle or an account, and the longest username."""

from zipfile import ZipFile

from asgiref.sync import sync_to_async
from msgspec.structs import replace
from playwright.async_api import expect

from games.accounts.models import Player
from games.battles import services
from games.battles.models import Battle
from games.lobby import challenges
from games.lobby.models import Challenge
from games.rosters.store import save_new
from games.spectators import chat
from games.spectators.models import Room
from rules.names import Side
from tests.browser.conftest import session_of
from tests.browser.everyone import PHONE
from tests.browser.test_fair_play import advance, open_fold, slip
from tests.campaigns.stored import Stored
from tests.fair_play.field import NORTH, let_pass, meeting
from tests.site.armies import LEGAL

PASSWORD = "three-warpstone-tokens"
# The elements with words of their own that end beyond the screen, unless something round them clips or scrolls.
OVERFLOWING = """() => [...document.querySelectorAll("body *")].filter((element) => {
    const words = [...element.childNodes].find((node) => node.nodeType === Node.TEXT_NODE && /WWW/.test(node.data));
    if (!words || !element.checkVisibility()) return false;
    const range = document.createRange();
    range.selectNode(words);
    let right = range.getBoundingClientRect().right;
    for (let box = element; box && !box.matches("body, main"); box = box.parentElement) {
        if (getComputedStyle(box).overflowX !== "visible") right = Math.min(right, box.getBoundingClientRect().right);
    }
    return right > document.documentElement.clientWidth + 1;
}).map((element) => `${element.parentElement.className} > ${element.localName}`)"""


async def come_back_after(viewers, **time):
    addresses = [viewer.page.url for viewer in viewers]
    for viewer in viewers:
        await viewer.page.goto("about:blank")
    await sync_to_async(let_pass)(await Battle.objects.aget(), **time)
    for viewer, address in zip(viewers, addresses, strict=True):
        await viewer.page.goto(address)
        await viewer.at_rest()


async def test_a_slow_opponent_is_warned_and_a_week_later_the_battle_is_claimed(gather_at):
    viewers = south, north, spectator = await gather_at(meeting(), **PHONE)
    await come_back_after(viewers, days=24)
    await north.press("Warn your opponent")
    await expect(south.page.locator("#warning")).to_contain_text("Finish your move by")
    await expect(north.page.get_by_role("timer")).to_contain_text("left")
    await expect(north.page.get_by_role("button", name="Claim the battle", exact=True)).to_be_hidden()
    await south.page.locator("#warning").get_by_role("button", name="Close").click()
    await expect(south.page.locator("#warning")).to_be_empty()
    await come_back_after(viewers, days=8)
    await north.press("Claim the battle")
    await expect(spectator.page.locator("#result")).to_contain_text("out of time")


async def test_the_author_of_a_proposal_is_told_that_it_has_lapsed(gather_at):
    south, north, _ = await gather_at(meeting())
    await (await open_fold(north, "Roll free dice")).get_by_role("button", name="Propose").click()
    await expect(slip(south)).to_contain_text("It lapses if the battle moves on")
    await advance(south, "halberdiers", 1)
    await expect(slip(north)).to_contain_text("Your proposal lapsed")
    await expect(slip(south)).to_be_empty()
    await slip(north).get_by_role("button", name="Close").click()
    await expect(slip(north)).to_be_empty()


async def test_a_practice_battle_is_deleted_while_it_is_open_in_another_tab(sit_at):
    table = await sit_at(meeting())
    lobby = await table.page.context.new_page()
    await lobby.goto("/lobby/")
    await lobby.get_by_role("link", name="Delete").click()
    await lobby.get_by_role("button", name="Delete the battle").click()
    await expect(lobby.locator("#mine")).to_contain_text("No battles yet")
    await expect(table.page.get_by_text("This battle has been deleted.")).to_be_visible()


async def test_a_player_downloads_his_data_and_leaves_in_the_middle_of_a_battle(visit, server, north):
    def prepare():
        leaver = Player.objects.create_user("Zebediah", password=PASSWORD)
        battle = services.start_from(meeting(), {Side.SOUTH: leaver, Side.NORTH: north})
        return battle, session_of(leaver, server), session_of(north, server)

    battle, own, theirs = await sync_to_async(prepare)()
    opponent = await visit(battle.get_absolute_url(), [theirs])
    await opponent.at_rest()
    leaver = await visit("/lobby/", [own], **PHONE)
    page = leaver.page
    await page.get_by_role("link", name="Zebediah", exact=True).click()
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download your data").click()
    assert f"battles/{battle.key}.json" in ZipFile(await (await download.value).path()).namelist()

    await page.get_by_role("link", name="Delete your account").click()
    await page.get_by_label("Your password").fill("not his password")
    await page.get_by_role("button", name="Delete my account").click()
    await expect(page.get_by_text("Incorrect password")).to_be_visible()
    await page.get_by_label("Your password").fill(PASSWORD)
    await page.get_by_role("button", name="Delete my account").click()
    await expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    await expect(opponent.page.locator("#result")).to_contain_text("Former player")
    await expect(opponent.page.locator("body")).not_to_contain_text("Zebediah")


async def test_a_long_army_name_leaves_room_for_the_prompt(sit_at):
    position = meeting()
    armies = {side: replace(army, name="Long name " * 6) for side, army in position.armies.items()}
    player = await sit_at(replace(position, armies=armies))
    prompt = player.page.locator(".call.yours > span")
    assert (await prompt.bounding_box())["height"] < 30  # one line


async def test_the_longest_username_stays_on_the_screen(visit, server, north):
    def prepare():
        player = Player.objects.create_user("W" * 150)
        live, over = (
            services.start_from(meeting(), {Side.SOUTH: player, Side.NORTH: north}) for _ in range(2)
        )
        services.concede(over.key, NORTH, Side.NORTH)
        chat.say(live, Room.PLAYERS, player, "Hello")
        challenge = Challenge(challenger=player, army=save_new(player, LEGAL), listed=True)
        challenges.issue(challenge)
        things = (live, over, challenge, Stored(player, north).row)
        paths = [thing.get_absolute_url() for thing in things]
        paths += [over.get_absolute_url() + page for page in ("report/", "replay/", "dice/")]
        return paths, session_of(player, server), session_of(north, server)

    paths, own, theirs = await sync_to_async(prepare)()
    found = {}
    for cookie, seen in ((own, ["/accounts/"]), (theirs, ["/", "/lobby/", "/watch/", "/campaigns/", *paths])):
        page = (await visit("/", [cookie])).page
        for path in seen:
            await page.goto(path)
            for width in (1200, 360):
                await page.set_viewport_size({"width": width, "height": 800})
                found[path, width] = await page.evaluate(OVERFLOWING)
    assert {place: elements for place, elements in found.items() if elements} == {}
