"""A change to a panel does not make the browser restyle the table's thousands of elements.

One careless selector is enough for that, such as `:has(…) > :not(…)`. The test counts elements, and times nothing.
"""

import json

from tests.browser.everyone import a_whole_turn


async def test_opening_a_card_restyles_little_of_the_page(sit_at, browser):
    player = await sit_at(a_whole_turn())
    await browser.start_tracing(page=player.page, categories=["devtools.timeline"])
    await player.click_unit("rats")
    await player.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    events = json.loads(await browser.stop_tracing())["traceEvents"]
    counts = [each["args"].get("elementCount", 0) for each in events if each["name"] == "UpdateLayoutTree"]
    assert 0 < max(counts) < await player.page.locator("#field *").count() / 2
