"""Updates that are held back while a deed plays, and each way in which the page catches up with them."""

import pytest
from playwright.async_api import expect

from games.live.relay import START_AFRESH
from games.web.socket_logins import LOGGED_OUT
from tests.browser.held_replies import HeldReplies
from tests.browser.test_fair_play import advance
from tests.fair_play.field import meeting

_HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_MOST_BEHIND = 60


class Watching:
    """A spectator whose clock stands still, and two moves that he has yet to be sent."""

    async def start(self, gather_at):
        self.south, _, self.viewer = await gather_at(meeting())
        self.page = self.viewer.page
        await self.page.clock.install(time=0)
        self.socket = await HeldReplies.of(self.viewer)
        await self.page.clock.pause_at(3600)
        await self.page.locator("#pace").select_option("slow", force=True)
        self.before, self.moves = await self.viewer.version(), []
        for unit in ("halberdiers", "bows"):
            await advance(self.south, unit, 1)
            self.moves.append(await self.socket.take_through("version"))
        return self

    async def play_the_first(self):
        self.socket.deliver(self.moves[0])
        await self.moments_until(self.page.locator("#skip.wanted"))

    async def hold_the_second(self):
        await self.play_the_first()
        self.socket.deliver(self.moves[1])
        await expect(self.page.locator("#battle")).to_have_attribute("aria-busy", "true")
        assert await self.viewer.version() == self.before + 1

    async def moments_until(self, shown):
        """Runs the clock for htmx's swaps, but never for long enough to end a deed."""
        for _ in range(200):
            if await shown.count():
                return
            await self.page.clock.run_for(2)
        pytest.fail(f"{shown} did not appear")

    async def has_caught_up(self):
        await self.moments_until(self.page.locator(f'#version:text-is("{self.before + 2}")'))


async def test_a_tab_that_is_hidden_catches_up(gather_at):
    watching = await Watching().start(gather_at)
    await watching.hold_the_second()
    await watching.page.evaluate(_HIDE)
    await watching.has_caught_up()


async def test_a_page_that_falls_far_behind_catches_up(gather_at):
    watching = await Watching().start(gather_at)
    await watching.hold_the_second()
    watching.socket.deliver(["<!-- nothing -->"] * (_MOST_BEHIND + 1))
    await watching.has_caught_up()


async def test_an_update_is_not_held_in_front_of_a_card_that_was_asked_for(gather_at):
    watching = await Watching().start(gather_at)
    await watching.play_the_first()
    await watching.page.mouse.click(*await watching.viewer.model_of("warriors"))
    card = await watching.socket.take_through("card")
    watching.socket.deliver([*watching.moves[1], *card])
    await watching.moments_until(watching.page.locator('#card [data-card="warriors"]'))


async def test_a_new_socket_shows_each_held_deed_once(gather_at):
    watching = await Watching().start(gather_at)
    await watching.hold_the_second()
    watching.socket.release()
    await watching.socket.close(START_AFRESH)
    await watching.page.clock.resume()
    await watching.viewer.catches_up_with(watching.south)
    await expect(watching.viewer.log.locator('[data-topic="moves"] .entry')).to_have_count(2)


async def test_no_held_update_is_shown_after_a_login_has_ended(gather_at):
    watching = await Watching().start(gather_at)
    await watching.hold_the_second()
    await watching.socket.close(LOGGED_OUT)
    await expect(watching.page.locator("#problem")).to_contain_text("You have been logged out")
    await watching.page.clock.run_for(5000)
    assert await watching.viewer.version() == watching.before + 1
    await expect(watching.page.locator("#connection")).to_contain_text("Disconnected")
    await expect(watching.page.locator("#problem")).to_contain_text("You have been logged out")
    await expect(watching.viewer.log).to_be_empty()
