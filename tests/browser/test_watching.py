"""Sound, the camera that follows the action, a replay's graph, and the lobby on a phone."""

from itertools import pairwise

from asgiref.sync import sync_to_async
from msgspec import json
from playwright.async_api import expect

from games.battles import services
from rules.names import Phase, Side
from rules.orders import Move
from tests.browser.conftest import session_of
from tests.browser.everyone import findings
from tests.spectators.test_replay_graph import charged
from tests.table.positions import dwarf_warriors, halberdiers, placed, south_to_play

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}

# `pitch` is that of the sine wave which changes as fast as the sound does, and so tells where its energy lies.
MEASURE = """async () => {
    const { VOICES } = await import(document.querySelector('[href*="/voices."]').href);
    const [rate, measured] = [44100, {}];
    for (const [name, voice] of Object.entries(VOICES)) {
        const context = new OfflineAudioContext(1, 3 * rate, rate);
        const length = voice(context.destination);
        const wave = (await context.startRendering()).getChannelData(0);
        const energy = wave.reduce((sum, x) => sum + x * x, 0);
        const change = wave.reduce((sum, x, n) => sum + (x - (wave[n - 1] ?? 0)) ** 2, 0);
        measured[name] = {
            length,
            audible: wave.findLastIndex((x) => Math.abs(x) > 0.001) / rate,
            peak: wave.reduce((most, x) => Math.max(most, Math.abs(x)), 0),
            pitch: (rate / Math.PI) * Math.asin(Math.sqrt(change / energy) / 2),
        };
    }
    return measured;
}"""
LISTEN = """async () => {
    const { VOICES } = await import(document.querySelector('[href*="/voices."]').href);
    window.heard = [];
    for (const [name, voice] of Object.entries(VOICES)) VOICES[name] = (out) => (heard.push(name), voice(out));
}"""
GIVE = """async (order) => (await import(document.querySelector('[href*="/socket."]').href)).give(JSON.parse(order))"""
PLAY_TOGETHER = """() => new Promise((resolve) => {
    const log = document.createElement("div");
    log.innerHTML = '<p><b class="roll"></b></p>'.repeat(20);
    log.innerHTML += '<p data-kind="special"><b class="mark ring"></b><b class="chart"></b></p>';
    heard = [];
    for (const detail of log.children) document.dispatchEvent(new CustomEvent("played", { detail }));
    setTimeout(() => resolve(heard), 50);
})"""


async def move(player, unit, to):
    order = json.encode(Move(unit, to)).decode()
    await player.page.evaluate(GIVE, order)
    await player.at_rest()


async def test_each_sound_is_short_and_quiet_and_has_its_own_pitch(sit_at):
    player = await sit_at(south_to_play(halberdiers(), dwarf_warriors()))
    sounds = await player.page.evaluate(MEASURE)
    for name, sound in sounds.items():
        assert 0.05 < sound["peak"] < 0.5, name
        assert 0.2 < sound["audible"] <= sound["length"] <= (2 if name == "bell" else 1), name
    rising = [sounds[name]["pitch"] for name in ("gun", "yourMove", "dice", "lightning")]
    assert all(high > 1.5 * low for low, high in pairwise(rising))
    assert sounds["bell"]["audible"] > 1.5 * sounds["charge"]["audible"]


async def test_players_hear_one_sound_at_a_time_and_spectators_none_until_they_ask(gather_at):
    viewers = south, north, fan = await gather_at(south_to_play(halberdiers(), dwarf_warriors(at=(36, 20))))
    for viewer in viewers:
        await viewer.page.evaluate(LISTEN)
        await viewer.press("Show the whole table")
    await south.click_unit("halberdiers")
    await south.click_unit("warriors")
    await north.page.wait_for_function("() => heard.includes('yourMove')")
    await north.give_usual_answer()
    await south.page.wait_for_function("() => heard.includes('charge')")
    for viewer in (south, fan):
        await viewer.catches_up_with(north)
    assert await south.asked()  # again, in his own turn
    heard = [await viewer.page.evaluate("heard") for viewer in (south, fan)]
    assert "yourMove" not in heard[0]
    assert heard[1] == []
    assert await south.page.evaluate(PLAY_TOGETHER) == ["bell"]

    for viewer, is_on in ((fan, "true"), (north, "false")):
        await viewer.press("Sound")
        await viewer.page.reload()
        await expect(viewer.page.locator("#sound")).to_have_attribute("aria-pressed", is_on)


async def test_a_phone_follows_the_action_until_it_is_steered(gather_at):
    far = placed("far", "empire/spearmen", (64, 8), models=10, files=5)
    position = south_to_play(halberdiers(at=(8, 8)), far, dwarf_warriors(), last=Phase.MOVEMENT)
    south, north, fan = await gather_at(position, **PHONE)
    await move(south, "halberdiers", (8, 10))
    for viewer in (north, fan):
        await expect(viewer.unit("far")).not_to_be_in_viewport()
        await expect(viewer.unit("halberdiers")).to_be_in_viewport(ratio=1)

    await fan.drag((200, 300), (200, 340))
    await expect(fan.page.locator("#follow")).to_have_attribute("aria-pressed", "false")
    await move(south, "far", (64, 10))
    await expect(north.unit("far")).to_be_in_viewport(ratio=1)
    await fan.catches_up_with(south)
    await expect(fan.unit("far")).not_to_be_in_viewport()
    await fan.press("Follow the action")
    await expect(fan.unit("far")).to_be_in_viewport(ratio=1)


async def test_a_replay_jumps_by_its_graph_and_between_key_moments(visit, south, north):
    battle = await sync_to_async(charged)({Side.SOUTH: south, Side.NORTH: north})
    viewer = await visit(f"/battles/{battle.key}/replay/1/", **PHONE)
    page = viewer.page
    await expect(page.locator("#moments circle")).to_have_count(1)
    await viewer.key("n")
    await expect(page.locator("#moment")).to_contain_text("Halberdiers charge Warriors.")
    await viewer.shows_version(battle.version)
    assert await findings(page, "#reel, #tools") == []
    await page.locator("#track").tap(position={"x": 2, "y": 20})
    await expect(page.locator("#version")).to_have_text("1")
    await expect(page.locator("#moment")).to_be_empty()
    assert (await page.locator("#history").bounding_box())["height"] > 50


async def test_a_phone_has_your_move_at_the_top_of_the_lobby(visit, server, south):
    position = south_to_play(halberdiers(), dwarf_warriors())
    await sync_to_async(services.start_from)(position, dict.fromkeys(Side, south))
    viewer = await visit("/lobby/", [await sync_to_async(session_of)(south, server)], **PHONE)
    parts = viewer.page.locator("main :is(section, .heading)")
    tops = await parts.evaluate_all("parts => parts.map((part) => [part.offsetTop, part.id])")
    assert min(tops)[1] == "your-move"
