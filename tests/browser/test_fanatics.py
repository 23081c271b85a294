"""Fanatics and Squig Hoppers, sent on their way with the mouse. The dice are fixed by the seed."""

from msgspec.structs import replace
from playwright.async_api import expect

from rules.model.position import Army
from rules.model.secrets import Hidden, Secrets
from rules.names import Side
from rules.rulebook import force_from
from tests.rules.field import north
from tests.table.positions import ARMIES, dwarf_warriors, placed, south_to_play

ORCS = Army("The Orcs", (force_from("orcs-and-goblins"),))


async def test_fanatics_are_released_into_a_charge(sit_at):
    horse = placed("horse", "empire/knights-panther", (36, 19), models=5, files=5)
    mob = placed("mob", "orcs-and-goblins/night-goblins", (36, 30), Side.NORTH, models=20, files=5)
    hidden = tuple(Hidden(north(f"loon-{n}", "orcs-and-goblins/fanatics"), "mob") for n in (1, 2))
    position = south_to_play(horse, mob, armies=ARMIES | {Side.NORTH: ORCS})
    player = await sit_at(replace(position, secrets={Side.NORTH: Secrets(hidden=hidden)}), seed=b"loon")
    await expect(player.unit("loon-1")).to_have_count(0)

    await player.select("horse")
    await player.page.mouse.move(*await player.model_of("mob"))
    await expect(player.plan).to_contain_text("may hide Fanatics")
    await player.click_unit("mob")
    await player.press("Hold")
    await player.go_on_until("direction")
    await expect(player.log).to_contain_text('halt after 3"')
    await expect(player.card.get_by_role("heading")).to_have_text("Fanatic")

    await player.click_at(await player.spot(37.5, 24))
    await expect(player.plan).to_contain_text("at Knights Panther")
    await player.press("Roll!")
    await expect(player.card.get_by_role("heading")).to_have_text("Second Fanatic")
    await player.press("Send him at Knights Panther")
    await expect(player.log).to_contain_text("smashes into Knights Panther")
    await expect(player.unit("loon-1")).to_be_visible()


async def test_a_hopper_bounces_where_he_is_pointed(sit_at):
    hopper = placed("hopper", "orcs-and-goblins/squig-hoppers", (36, 20))
    player = await sit_at(south_to_play(hopper, dwarf_warriors(), armies=ARMIES | {Side.SOUTH: ORCS}))
    await player.go_on_until("direction")
    await player.click_at(await player.spot(30, 24))
    await expect(player.plan).to_contain_text('will bounce 2D6"')
    await player.press("Roll!")
    await expect(player.log).to_contain_text("Squig Hopper bounces")
