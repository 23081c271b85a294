"""Two players and a spectator, from sign-up to victory points."""

import re
import sys
from hashlib import sha256

import pytest
from playwright.async_api import expect

from tests.browser.viewer import centre_of
from tests.server import Server

CANNON = ("s-thunder", "s-patience")
WARPFIRE = ("n-throwers", "n-warpfire")
ASSAULT = ("s-knights", "s-halberdiers", "s-flagellants", "n-clanrats", "n-stormvermin", "n-monks")
# Face to face on a flank, so that one march brings the knights within reach of the flame.
BY_HAND = {"s-knights": (54, 11.5), "n-throwers": (54, 36.5)}


@pytest.fixture
def server(transactional_db):
    with Server(command=(sys.executable, "-m", "tests.browser.same_dice")) as running:
        yield running
        assert "Traceback" not in running.errors()


async def sign_up(visit, name):
    player = await visit("/accounts/signup/")
    await player.page.get_by_label("Username").fill(name)
    await player.page.get_by_label("Password").fill("correct horse battery")
    await player.page.get_by_role("button", name="Sign up").click()
    await expect(player.page.get_by_role("button", name="Log out")).to_be_visible()
    return player


async def choose(page, *labels):
    for label in labels:
        await page.locator("label").get_by_text(label, exact=True).click()


class Generals:
    """Both players' plan. Until each machine has fired once, they do nothing that dice could spoil."""

    def __init__(self):
        self.fired = set()

    async def act(self, player):
        match await player.asked():
            case "deployment":
                await self.deploy(player)
            case "charges":
                await self.charge(player)
            case "moves":
                await self.move(player)
            case "guessing" | "shooting":
                await self.shoot(player)
            case _:
                await player.give_usual_answer()

    @property
    def joined_battle(self):
        return self.fired == {"cannon", "warpfire"}

    async def deploy(self, player):
        for unit in BY_HAND.keys() & await player.units_that_can_act():
            chip = player.question.locator(f"[data-select={unit}]")
            await player.drag(await centre_of(chip), await player.spot(*BY_HAND[unit]))
            await player.press("Deploy here")
            await expect(player.unit(unit)).to_be_visible()
            return
        await player.press("Deploy the rest for me")

    async def charge(self, player):
        for unit in await player.units_that_can_act() if self.joined_battle else ():
            if unit in ASSAULT and await self.pick_on_someone(player, unit, ":not(.doubtful)"):
                return
        await player.give_usual_answer()

    async def move(self, player):
        movers = ASSAULT if self.joined_battle else ASSAULT[:1]
        for unit in movers:
            if await player.asked() == "moves" and unit in await player.units_that_can_act():
                await player.select(unit)
                await player.drag(await player.model_of(unit), await player.model_of(unit, ahead=10))
                if await player.page.locator("#confirm:enabled").is_visible():
                    await player.press("Move here")
        if await player.asked() == "moves":
            await player.give_usual_answer()

    async def shoot(self, player):
        for unit in await player.units_that_can_act():
            if unit in CANNON and ("cannon" not in self.fired or self.joined_battle):
                if await self.fire_cannon(player, unit):
                    self.fired.add("cannon")
                    return
            elif unit in WARPFIRE and "cannon" in self.fired and await self.pick_on_someone(player, unit):
                self.fired.add("warpfire")
                return
        await player.give_usual_answer()

    async def fire_cannon(self, player, gun):
        """At slaves, whose deaths trouble nobody."""
        await player.select(gun)
        if not await player.unit("n-slaves").count():
            return False
        await player.click_unit("n-slaves")
        await expect(player.page.get_by_label("Guess")).to_have_value("")
        await player.page.get_by_label("Guess").fill("20")
        await player.at_rest()
        if ready := await player.page.locator("#confirm").is_enabled():
            await player.press(re.compile("Fire!|Lay the gun"))
        return ready

    async def pick_on_someone(self, player, unit, only=""):
        await player.select(unit)
        for offer in await player.card.locator(f"[data-target]:not([aria-disabled]){only}").all():
            target = await offer.get_attribute("data-target")
            if await player.unit(target).count():
                await player.click_unit(target)
                if await player.page.locator("#confirm").is_visible():
                    await player.press("Confirm")
                return True
        return False


async def test_two_players_fight_a_whole_battle_while_a_third_watches(visit):
    empire, skaven = await sign_up(visit, "empire"), await sign_up(visit, "skaven")
    await empire.page.goto("/challenges/new/")
    await choose(empire.page, "The Aldenbruck Muster", "The Open Downs", "4 turns")
    await empire.page.get_by_role("button", name="Issue the challenge").click()
    await skaven.page.goto(await empire.page.locator("#invitation").input_value())
    await choose(skaven.page, "Clan Gnawspite")
    await skaven.page.get_by_role("button", name="Accept the challenge").click()

    await empire.pick_from_menu("Share")
    link = await empire.page.get_by_label("Link for spectators").input_value()
    await empire.key("Escape")
    spectator = await visit(link, reduced_motion="no-preference")
    everyone = (empire, skaven, spectator)
    for viewer in everyone:
        await viewer.at_rest()
    fingerprint = await spectator.page.locator("#dice code").text_content()
    for player, own_edge, far_edge in ((empire, 0, 48), (skaven, 48, 0)):
        assert (await player.spot(36, own_edge))[1] > (await player.spot(36, far_edge))[1]

    for player in (empire, skaven):  # the spectator sees every animation at its true speed
        await player.hurry_animations()
    generals, frames = Generals(), set()
    while not await spectator.page.locator("#result details").count():
        (player,) = [viewer for viewer in everyone if await viewer.asked()]
        assert player is not spectator
        before = await player.version()
        frames.add(tuple((await player.page.locator("#field").bounding_box()).values()))
        await generals.act(player)
        assert await player.version() > before, await player.page.locator("#refusal, #plan").all_inner_texts()
        for viewer in everyone:
            await viewer.catches_up_with(player)

    assert generals.joined_battle
    assert len(frames) == 1, "the table must hold still"
    result = await empire.page.locator("#result").inner_text()
    assert len(re.findall(r"\d+ victory points?", result)) >= 2
    for viewer in everyone:
        assert await viewer.page.locator("#result").inner_text() == result
        await expect(viewer.log).to_contain_text("fires, with a guess of")
        await expect(viewer.log.locator(viewer.words_for("WARP-3")).first).to_be_attached()

    # What the spectator was sent, change by change, is what a newcomer is sent whole.
    followed = await spectator.table()
    await spectator.page.reload()
    await spectator.at_rest()
    assert await spectator.table() == followed

    await spectator.pick_from_menu("Dice")
    seed = await spectator.page.locator("#dice code").last.inner_text()
    assert sha256(bytes.fromhex(seed)).hexdigest() == fingerprint
