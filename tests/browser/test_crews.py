"""The crew rules, reached from the page."""

from playwright.async_api import expect

from tests.table.positions import (
    dwarf_cannon,
    dwarf_warriors,
    halberdiers,
    placed,
    south_to_play,
    without_crew,
)


async def charge_the_gun(sit_at, gun):
    player = await sit_at(south_to_play(halberdiers(), gun, dwarf_warriors()))
    await player.click_unit("halberdiers")
    await player.click_unit("gun")
    return player


async def test_crew_9_blows_are_split_between_crew_and_machine(sit_at):
    player = await charge_the_gun(sit_at, dwarf_cannon())
    await player.go_on_until("blows")
    await expect(player.label("gun")).to_contain_text("engaged")
    row = player.question.locator("fieldset").first
    attacks = int(await row.get_attribute("data-attacks"))
    await expect(row.locator("output")).to_have_text([str(attacks), "0"])
    await player.press("One fewer at Cannon crew")
    await expect(row.locator("output")).to_have_text([str(attacks - 1), "1"])
    await player.press("Strike")
    await expect(player.log.locator(".entry", has=player.words_for("CREW-13"))).to_contain_text("1 ")


async def test_crew_10_the_charger_chooses_between_the_fleeing_crew_and_their_gun(sit_at):
    player = await charge_the_gun(sit_at, dwarf_cannon())
    await expect(player.question.get_by_role("button")).to_contain_text(["Hold", "Flee"])
    await player.press("Flee")
    await expect(player.label("gun")).to_contain_text("abandoned")
    await expect(player.page.locator(".label.fleeing")).to_contain_text("fleeing")
    await expect(player.question.get_by_role("button", name="Run on after the crew")).to_be_visible()
    await player.press("Stop and attack Cannon")
    await expect(player.log).to_contain_text("stop at Cannon to attack it")
    await expect(player.label("halberdiers")).to_contain_text("charged")


async def test_crew_14_an_abandoned_gun_is_attacked_without_a_combat(sit_at):
    player = await charge_the_gun(sit_at, without_crew(dwarf_cannon()))
    await player.go_on_until(None)
    await expect(await player.unfold(player.words_for("CREW-13"))).to_be_visible()
    await expect(player.label("halberdiers")).not_to_contain_text("engaged")


async def test_crew_15_a_crew_is_dragged_to_another_gun_and_takes_it_over(sit_at):
    served = placed("served", "empire/great-cannon", (30, 10))
    idle = without_crew(placed("idle", "empire/great-cannon", (34, 10), name="Old Faithful"))
    player = await sit_at(south_to_play(served, idle, dwarf_warriors()))
    await expect(player.label("idle")).to_contain_text("abandoned")
    await player.drag(await player.model_of("served"), await player.model_of("idle"))
    await expect(player.plan.locator(player.words_for("CREW-15"))).to_be_visible()
    await player.press("Confirm")
    await expect(player.unit("idle").locator("[data-model]")).to_have_count(4)
    await expect(player.label("idle")).to_contain_text("moved")
    await expect(player.label("served")).to_contain_text("abandoned")
