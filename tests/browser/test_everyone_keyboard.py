"""A whole turn with no pointer, and what a screen reader is told of it."""

from playwright.async_api import expect

from tests.browser.everyone import a_whole_turn
from tests.table.positions import wizards_duel

_FOCUS = """() => {
    const element = document.activeElement;
    const isRinged = getComputedStyle(element.closest(".incantation") ?? element).outlineStyle !== "none";
    const { top, bottom } = element.getBoundingClientRect();
    return {
        words: element.ariaLabel ?? (element.labels?.[0] ?? element).innerText ?? "",
        isControl: element.matches("button, input, select, summary, a"),
        isSeen: element.checkVisibility() && isRinged && bottom > 0 && top < innerHeight,
        what: element.outerHTML.slice(0, 120),
    };
}"""
_LISTEN = """(narration) => {
    window.bursts = [];
    const hear = () => bursts.push([...narration.children].map((line) => line.textContent));
    new MutationObserver(hear).observe(narration, { childList: true });
}"""

# However slow the machine, no lull between orders ends the burst.
_PROLONG_BURST = """() => {
    const usual = setTimeout;
    window.setTimeout = (action, delay) => {
        if (action.name !== "narrate") return usual(action, delay);
        window.endBurst = () => ((window.setTimeout = usual), action());
    };
}"""


class Typist:
    """After every key, the focus must be on something that can be seen, with a ring round it."""

    def __init__(self, player):
        self.player, self.page = player, player.page

    async def focus(self):
        return await self.page.evaluate(_FOCUS)

    async def key(self, *keys):
        for key in keys:
            await self.player.key(key)
            focus = await self.focus()
            assert focus["isSeen"], f"after {key}, the focus is on {focus['what']}"

    async def tab_to(self, words, most=8):
        for _ in range(most):
            await self.key("Tab")
            if (focus := await self.focus())["isControl"] and words in focus["words"]:
                return
        raise AssertionError(f"{words} is more than {most} tabs away")

    async def select(self, unit):
        for _ in await self.player.units_that_can_act():
            await self.key("n")
            if await self.player.card.locator("article").get_attribute("data-card") == unit:
                return
        raise AssertionError(f"N never reaches {unit}")

    async def give_usual_answer(self):
        await expect(self.player.question.locator(".primary")).to_be_enabled()
        await self.key("f", "Enter")
        if await self.page.locator("#ending:popover-open").count():
            await self.key("Enter")

    async def go_on_until(self, kind):
        while await self.player.asked() != kind:
            await self.give_usual_answer()


async def test_a_whole_turn_is_played_by_keyboard_alone(sit_at):
    player = await sit_at(a_whole_turn())
    typist, log, narration = Typist(player), player.log, player.page.locator("#narration")
    await narration.evaluate(_LISTEN)

    await typist.select("rats")
    await typist.tab_to("Charge Spearmen")
    await typist.key("Enter")
    await expect(player.question.locator(".asked")).to_be_focused()
    await expect(narration).to_contain_text("Your move. Spearmen: charged by Clanrats")
    await typist.tab_to("Hold")
    await typist.key("Enter")
    await typist.go_on_until("moves")

    await typist.select("monks")
    await typist.key("ArrowUp", "ArrowUp", "ArrowUp", "Enter")
    await expect(narration).to_contain_text("Plague Monks")
    await typist.select("monks")
    await expect(player.card.locator("article")).to_have_attribute("data-pose", "22 13 0")
    await typist.key("ArrowUp", "Enter")
    await expect(narration).to_contain_text('advance 1"')
    await expect(narration).not_to_contain_text("Your move")  # the same question is not read out again
    await player.page.evaluate(_PROLONG_BURST)
    for _ in range(2):
        await typist.select("seer")
        await typist.key("Shift+ArrowUp", "Enter")
    await typist.go_on_until("shooting")

    await typist.select("bows")
    await typist.tab_to("Halberdiers")
    await expect(player.plan).to_contain_text("to hit")
    await typist.key("Enter")
    await expect(log).to_contain_text("Crossbowmen")
    await typist.select("cannon")
    await typist.tab_to("Fire at Swordsmen")
    await typist.key("Enter", "1", "9", "Enter")
    await expect(log).to_contain_text('a guess of 19"')

    await typist.go_on_until("blows")
    await typist.tab_to("One more at Spearman Champion")
    await typist.key("Space")
    await typist.tab_to("Strike")
    await typist.key("Enter")
    await typist.go_on_until("casting")
    await player.page.evaluate("endBurst()")
    await expect(narration).to_contain_text("Cast your spells")
    bursts = await player.page.evaluate("bursts")
    assert any("Clanrats beat Spearmen" in line for burst in bursts for line in burst), bursts
    assert max(map(len, bursts)) == 7  # five deeds, how many more, and the question

    await typist.select("seer")
    assert "Warp Lightning" in (await typist.focus())["words"]
    await typist.key("Enter", "Enter")
    await expect(player.plan).to_contain_text("with 1 Power card")
    await typist.key("Enter")
    await expect(log).to_contain_text("casts Warp Lightning")


async def test_a_spell_is_aimed_by_arrows_and_the_focus_waits_for_the_opponents_answer(gather_at):
    seer, wizard, _ = await gather_at(wizards_duel("SKS-8"))
    typist = Typist(seer)
    await typist.select("seer")
    await typist.key("Enter", "ArrowUp", "ArrowUp", "ArrowRight")
    await expect(seer.plan).to_contain_text("Vermintide")
    await typist.key("Enter")

    await wizard.catches_up_with(seer)
    await wizard.press("Dispel")
    await wizard.press("3 Power cards")
    await seer.catches_up_with(wizard)
    await expect(seer.question.locator(".asked")).to_be_focused()


async def test_the_menu_and_help_are_reached_and_left_by_keyboard(sit_at):
    player = await sit_at(a_whole_turn())
    typist, page = Typist(player), player.page
    await typist.key("o")
    await player.key("?")
    await expect(page.get_by_role("dialog", name="Help")).to_be_focused()
    await typist.key("Escape")
    await expect(player.question.locator(".asked")).to_be_focused()

    await player.key("m")
    await expect(page.locator("#menu")).to_be_focused()
    await typist.tab_to("Dice")
    await player.key("Enter")
    await expect(page.get_by_role("dialog", name="Fair dice")).to_be_focused()
    await expect(page.locator("#menu")).to_be_hidden()
    await typist.key("Escape", "l")
    await expect(page.locator("#chronicle")).to_be_focused()
