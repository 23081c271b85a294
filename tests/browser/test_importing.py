from asgiref.sync import sync_to_async
from playwright.async_api import expect

from tests.browser.conftest import session_of

LIST = """General with Sword of Justice
Knights x6 - 234 pts
Steam Tank 200 pts"""


async def test_a_pasted_list_is_settled_line_by_line_and_saved(visit, server, south):
    page = (await visit("/import/", [await sync_to_async(session_of)(south, server)])).page
    await page.get_by_label("Paste your list").fill(LIST)
    await page.get_by_role("button", name="Read the list").click()
    save, status = page.get_by_role("button", name="Save army"), page.locator(".import-bar")
    await expect(save).to_be_disabled()

    await page.get_by_label("could be any of several units").select_option("knights-panther")
    await expect(status).to_contain_text("334 points")
    await page.get_by_label("Sword of Justice").select_option("item:sword-of-might")
    await expect(status).to_contain_text("354 points")
    await page.get_by_label("has no “Steam Tank”").select_option("home-made")
    await expect(status).to_contain_text("554 points")
    await save.click()

    await page.wait_for_url("**/armies/**")
    await expect(page.locator("main")).to_contain_text("Steam Tank")
