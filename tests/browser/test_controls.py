"""Each way of giving an order, and of looking at the table."""

import re

import pytest
from playwright.async_api import expect

from rules import rulebook
from rules.armies.ready_made import ready_made
from rules.model.terrain import Table
from rules.names import Phase, Side
from rules.terms import Terms
from tests.browser.viewer import centre_of
from tests.table.positions import dwarf_warriors, halberdiers, placed, south_to_play, with_hero


def moving(*units):
    return south_to_play(*units, dwarf_warriors())


def shooting(*units):
    return south_to_play(*units, first=Phase.SHOOTING)


async def place_of(player, unit):
    *_, x, y = re.findall(r"-?[\d.]+", await player.unit(unit).get_attribute("transform"))
    return pytest.approx((float(x), -float(y)), abs=0.1)


async def test_a_ghost_stops_at_the_limit_and_the_unit_moves_only_when_it_is_confirmed(sit_at):
    player = await sit_at(moving(halberdiers()))
    await player.drag(await player.model_of("halberdiers"), await player.model_of("halberdiers", ahead=14))
    await expect(player.plan).to_contain_text("stops short")
    assert await place_of(player, "halberdiers") == (36, 15)
    await player.press("Move here")
    assert await place_of(player, "halberdiers") == (36, 23)
    await expect(player.label("halberdiers")).to_contain_text("marched")
    await expect(player.unit("halberdiers").locator("[data-model]")).to_have_count(15)


async def test_a_ghost_is_turned_by_its_handle(sit_at):
    player = await sit_at(moving(placed("hero", "empire/hero", (36, 15))))
    await player.click_unit("hero")
    await player.click_at(await player.spot(36, 18))
    await player.drag(await player.spot(36, 20.7), await player.spot(46, 18))
    await player.press("Move here")
    await player.select("hero")
    *_, facing = (await player.card.locator("article").get_attribute("data-pose")).split()
    assert float(facing) == pytest.approx(90, abs=2)


async def test_a_unit_is_moved_with_the_keyboard_alone(sit_at):
    player = await sit_at(moving(halberdiers()))
    await player.question.get_by_role("button", name="Halberdiers").first.focus()
    await player.key("Enter", "ArrowUp", "ArrowUp", "Shift+ArrowUp", "Enter")
    assert await place_of(player, "halberdiers") == (36, 17.25)


async def test_exact_manoeuvres(sit_at):
    player = await sit_at(moving(halberdiers()))
    await player.click_unit("halberdiers")
    await player.card.get_by_label("inches ahead").fill("1.5")
    await player.card.get_by_role("button", name="Advance", exact=True).click()
    await player.at_rest()
    assert await place_of(player, "halberdiers") == (36, 16.5)
    await player.card.get_by_label("degrees right").fill("-20")
    await player.press("Wheel")
    await expect(player.log).to_contain_text("20°")


async def test_an_illegal_order_is_refused_with_its_rule(sit_at):
    player = await sit_at(moving(halberdiers()))
    await player.click_unit("halberdiers")
    await player.card.get_by_label("inches ahead").fill("30")
    await player.key("Enter")
    await expect(player.page.get_by_role("alert").locator(player.words_for("MOV-7"))).to_be_visible()
    assert await place_of(player, "halberdiers") == (36, 15)


async def test_one_skirmisher_is_dragged_alone(sit_at):
    player = await sit_at(moving(placed("archers", "empire/archers", (36, 15), models=5)))
    models = await player.unit("archers").locator("[data-model]").all()
    before = {await centre_of(model) for model in models}
    await player.page.keyboard.down("Shift")
    await player.drag(await player.model_of("archers"), await player.model_of("archers", ahead=-1))
    await player.page.keyboard.up("Shift")
    await player.press("Move here")
    after = [await centre_of(model) for model in models]
    assert sum(not any(spot == pytest.approx(old, abs=1) for old in before) for spot in after) == 1


async def test_a_character_is_dragged_into_a_regiment(sit_at):
    player = await sit_at(moving(halberdiers(), placed("hero", "empire/hero", (41, 15))))
    await player.drag(await player.model_of("hero"), await player.model_of("halberdiers"))
    await player.press("Confirm")
    await expect(player.unit("hero")).to_have_count(0)
    await player.select("halberdiers")
    await player.card.get_by_role("button", name="Hero").click()
    await expect(player.card.get_by_role("heading")).to_have_text("Hero")


async def test_a_character_is_dragged_out_of_his_regiment(sit_at):
    player = await sit_at(moving(*with_hero(halberdiers())))
    hero = await centre_of(player.page.locator("[data-character]"))
    await player.click_unit("halberdiers")
    await player.click_at(hero)
    await player.drag(hero, await player.spot(36, 18))
    await player.press("Move here")
    await expect(player.unit("hero")).to_be_visible()
    assert await place_of(player, "halberdiers") == (36, 15)


async def test_a_shot_is_previewed_on_hover_and_takes_two_clicks(sit_at):
    bows = placed("bows", "empire/crossbowmen", (36, 15), models=10, files=10)
    player = await sit_at(shooting(bows, dwarf_warriors()))
    await player.click_unit("bows")
    await player.page.mouse.move(*await player.model_of("warriors"))
    await expect(player.plan).to_contain_text("5+ to hit")
    await player.click_unit("warriors")
    await expect(player.log.locator(".roll").first.locator(".die")).to_have_count(10)


async def test_fire_is_divided(sit_at):
    bows = placed("bows", "empire/crossbowmen", (36, 15), models=10, files=10)
    lords = [placed(f"lord-{x}", "dwarfs/general", (x, 25), Side.NORTH) for x in (33, 39)]
    player = await sit_at(shooting(bows, *lords))
    await player.click_unit("bows")
    await player.card.get_by_label("shots").fill("3")
    await player.card.get_by_role("button", name="Divide fire").click()
    await expect(player.log.locator(".roll").first.locator(".die")).to_have_count(3)


async def test_a_guess_is_filled_in_and_can_be_changed_and_the_shot_plays_on_the_table(sit_at):
    gun = placed("cannon", "empire/great-cannon", (36, 10))
    player = await sit_at(shooting(gun, dwarf_warriors()), reduced_motion="no-preference")
    await player.click_unit("cannon")
    guess = player.page.get_by_label("Guess")
    await player.click_at(await player.spot(36, 41))
    far = float(await guess.input_value())
    await player.click_at(await player.spot(36, 31))
    assert float(await guess.input_value()) == far - 10
    await guess.fill("22.5")
    await player.press("Fire!")
    await expect(player.log).to_contain_text('a guess of 22.5"')
    await expect(player.page.locator("#effects .mark")).to_have_count(0)
    await (await player.unfold(player.page.get_by_title("Show on the table"))).click()
    await expect(player.page.locator("#effects .shot")).to_have_count(1)


async def test_the_view_zooms_pans_and_turns(sit_at):
    player = await sit_at(moving(halberdiers()))
    (left, _), (right, _) = await player.spot(0, 0), await player.spot(72, 0)
    await player.press("Zoom in")
    assert (await player.spot(72, 0))[0] - (await player.spot(0, 0))[0] == pytest.approx(1.5 * (right - left))
    x, y = await player.spot(30, 25)
    await player.drag((x, y), (x + 80, y - 40))
    assert await player.spot(30, 25) == pytest.approx((x + 80, y - 40), abs=1)
    for _ in range(3):
        await player.press("Zoom in")
    await expect(player.unit("halberdiers")).not_to_be_in_viewport()
    await player.press("Halberdiers")
    await expect(player.unit("halberdiers")).to_be_in_viewport(ratio=1)
    await player.press("Show the whole table")
    await player.press("Turn the table round")
    assert (await player.spot(0, 0))[0] == pytest.approx(right, abs=1)


async def test_the_page_goes_on_from_its_question_after_the_server_restarts(sit_at, server):
    player = await sit_at(moving(halberdiers()))
    await player.click_unit("halberdiers")
    server.kill()
    await expect(player.page.locator("#connection")).to_have_text("Reconnecting")
    server.start()
    await expect(player.page.locator("#connection")).to_have_text("Live")
    await player.at_rest()
    await player.press('Advance 4"')
    assert await place_of(player, "halberdiers") == (36, 19)


async def test_conceding_needs_a_second_click(sit_at):
    player = await sit_at(moving(halberdiers()))
    await player.pick_from_menu("Concede")
    await player.press("Fight on")
    assert await player.asked() == "moves"
    await player.pick_from_menu("Concede")
    await player.press("Concede for The Empire")
    await expect(player.page.locator("#result h2")).to_contain_text("a victory for The Dwarfs")


async def test_a_unit_is_deployed_in_the_formation_that_is_chosen(sit_at):
    rosters = dict.fromkeys(Side, ready_made()["empire-1000"])
    player = await sit_at(rulebook.battle_of(rosters, Table(), Terms(turns=4)))
    (archers,) = [unit for unit in await player.units_that_can_act() if unit.endswith("archers")]
    await player.question.get_by_role("button", name="Archers").first.click()
    await player.click_at(await player.spot(36, 24))
    await expect(player.plan).to_contain_text("inside your deployment zone")
    await player.click_at(await player.spot(36, 8 if archers.startswith("s-") else 40))
    await player.page.get_by_label("Skirmish").uncheck()
    await player.page.get_by_label("Files").fill("3")
    await player.press("Deploy here")
    tray = player.unit(archers).locator(".tray")
    assert [await tray.get_attribute(side) for side in ("width", "height")] == ["2.36", "1.57"]


async def test_a_regiment_snakes(sit_at):
    player = await sit_at(moving(halberdiers(models=6, files=1)))
    await player.click_unit("halberdiers")
    await player.page.get_by_label("Snake").check()
    await player.click_at(await player.spot(38, 17))
    await player.press("Move here")
    await expect(await player.unfold(player.words_for("MOV-12"))).to_be_visible()


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
async def test_units_glide_unless_motion_is_reduced(sit_at, motion, glides):
    player = await sit_at(moving(halberdiers()), reduced_motion=motion)
    await player.unit("halberdiers").evaluate(
        "unit => { unit.ontransitionrun = () => { unit.glided = true } }"
    )
    await player.click_unit("halberdiers")
    await player.press('Advance 4"')
    await player.page.screenshot()  # waits for a frame to be drawn
    assert await player.unit("halberdiers").evaluate("unit => unit.glided === true") is glides


async def test_a_label_does_not_go_behind_the_next_unit(sit_at):
    hero = placed("hero", "empire/hero", (36, 8.8))
    flanks = [placed(f"flank-{x}", "empire/spearmen", (x, 12), models=15, files=5) for x in (30, 42)]
    player = await sit_at(moving(halberdiers((36, 12)), hero, *flanks))
    _, label = await centre_of(player.label("halberdiers").locator(".pinned > g"))
    assert label < (await player.spot(36, 12))[1]


async def test_a_regiment_is_dragged_and_nudged_sideways_and_turned_on_the_spot(sit_at):
    player = await sit_at(moving(halberdiers()))
    await player.drag(await player.spot(36, 14), await player.spot(34.5, 14))
    await expect(player.plan).to_contain_text('turn left, advance 1.5", turn right.')
    await player.key("Escape", "ArrowRight")
    await expect(player.plan).to_contain_text('turn right, advance 1", turn left.')
    await player.key("Escape", "e")
    await expect(player.plan).to_contain_text("wheel 15° right.")
    await expect(player.plan).not_to_contain_text("stops short")
    await player.key(*"eeeee")
    await expect(player.plan).to_contain_text("Halberdiers: turn right.")
    await expect(player.plan).not_to_contain_text("stops short")
    x, y, _ = map(float, (await player.page.locator("#handle").get_attribute("data-pose")).split())
    await player.drag(await player.spot(x + 2.7, y), await player.spot(x, y - 10))
    await expect(player.plan).to_contain_text("Halberdiers: turn about.")
    await player.press("Move here")
    assert await place_of(player, "halberdiers") == (36, 12.64)
