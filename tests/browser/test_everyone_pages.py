"""Every page of the site, in both themes. They are found from the URLconf, so a new one cannot be missed."""

import re

import pytest
from asgiref.sync import sync_to_async
from django.urls import URLResolver, get_resolver, reverse
from playwright.async_api import expect

from games.battles import services
from games.imports import store as imports
from games.lobby.models import Challenge
from games.reminders.mail import signer
from games.rosters.store import save_new
from rules.names import Side
from tests.browser.conftest import session_of
from tests.browser.everyone import PHONE, a_whole_turn, findings
from tests.campaigns.stored import Stored
from tests.site.armies import LEGAL, TERMS
from tests.site.playing import answer

TITLE = re.compile(rb"\s*<!doctype html>.*?<title>(.*?)</title>", re.DOTALL | re.IGNORECASE)
NIGHT, PARCHMENT = "rgb(22, 17, 13)", "rgb(243, 234, 214)"
UNFOLD = """() => {
    for (const fold of document.querySelectorAll("details")) Object.assign(fold, { name: "", open: true });
}"""
THEME_AT_FIRST = """new MutationObserver(() => {
    if (document.body) window.themeAtFirst ??= document.documentElement.dataset.theme ?? "none";
}).observe(document, { childList: true, subtree: true })"""


def routes(resolver=None, namespace=""):
    """Each named route, with the names of its arguments. The admin's pages are Django's own."""
    for route in (resolver or get_resolver()).url_patterns:
        if not isinstance(route, URLResolver):
            if route.name:
                yield namespace + route.name, list(route.pattern.regex.groupindex)
        elif route.namespace != "admin":
            yield from routes(route, f"{route.namespace}:" if route.namespace else namespace)


@pytest.fixture
def pages(server, browser_of, settings, south, north, stranger):
    """Every whole page that a player sees, and those that differ for a stranger or a visitor, by address."""
    settings.SENDS_MAIL = True
    battle = services.start_from(a_whole_turn(), {Side.SOUTH: south, Side.NORTH: north}, seed=b"misfire")
    for _ in range(3):
        battle = answer(battle)
    services.concede(battle.key, (Side.NORTH,), Side.NORTH)
    services.start_from(a_whole_turn(), {Side.SOUTH: south, Side.NORTH: north})
    practice = services.start_from(a_whole_turn(), dict.fromkeys(Side, south))
    army, war = save_new(south, LEGAL), Stored(south, north).stake()
    browser_of(south).post(reverse("lobby:new_challenge"), TERMS | {"army": army.slug})
    keys = {"lobby": Challenge.objects.get().key, "campaigns": war.key, "rosters": army.slug}
    pasted = "Empire\nGeneral with Sword of Justice\nKnights x6 - 234 pts\nSteam Tank 200 pts\nTotal: 600"
    keys["imports"] = imports.begin(south, pasted).key
    numbers = ("version", "shown", "known", "before", "number", "proposal_id", "reply_id")
    samples = {
        **dict.fromkeys(numbers, 1),
        "slug": army.slug,
        "kind": "txt",
        "rule_id": "MOV-19",
        "name": "players",
        "clash": war.clash.id,
        "invitation": war.row.invitation,
        "token": signer.sign(str(south.pk)),
        "uidb36": "1",
    }
    special = {
        "battles:delete": {"key": practice.key},
        "battles:colours": {"key": battle.key},
        "lobby:cut_down": {"slug": "empire-1000", "points": 500},
    }

    stranger.set_password("a password to change")
    stranger.save()
    clients = {player: browser_of(player) for player in (south, stranger, None)}
    found, missing, titles = {player: {} for player in clients}, set(), set()
    for name, arguments in routes():
        known = samples | {"key": keys.get(name.partition(":")[0], battle.key)} | special.get(name, {})
        path = reverse(name, kwargs={argument: known[argument] for argument in arguments})
        for player, client in clients.items():
            response = client.get(path)
            if response.status_code == 404 and player == south:
                missing.add(name)
            if response.status_code == 405:
                break
            title = response.status_code == 200 and TITLE.match(response.getvalue())
            if title and (name, title[1]) not in titles and "Content-Disposition" not in response:
                titles.add((name, title[1]))
                found[player][path] = response
    assert not missing, "these routes need samples that fit"
    found[None]["/nowhere/"] = clients[None].get("/nowhere/")
    return found


async def test_no_page_has_a_serious_finding_or_is_wider_than_a_phone(pages, visit, server):
    faults = {}
    for player, paths in pages.items():
        cookies = [await sync_to_async(session_of)(player, server)] if player else []
        page = (await visit("/", cookies, **PHONE)).page
        for path, response in paths.items():
            # As it was rendered here, since the server has no mail, and some pages answer a POST.
            rendered = {"body": response.content, "headers": dict(response.headers)}
            await page.route(server.url + path, lambda route, _, rendered=rendered: route.fulfill(**rendered))
            await page.goto(path)
            faults[path] = await findings(page)
            width = await page.evaluate("document.documentElement.scrollWidth")
            if width > PHONE["viewport"]["width"]:
                faults[path].append("wider than the screen")
    assert {path: found for path, found in faults.items() if found} == {}


async def test_the_battle_pages_panels_have_no_serious_finding(sit_at):
    player = await sit_at(a_whole_turn())
    page, faults = player.page, {}
    await player.select("rats")
    await player.press("Chat")
    await page.evaluate(UNFOLD)
    faults["the table"] = await findings(page)
    for *way, shown in (
        ("Menu", "#menu"),
        ("Help", "#help"),
        ("Standing orders", "#standing form"),
        ("Referee", "#remedies details"),
        ("How to win", "#victory-terms"),
        ("Menu", "Share", "#share"),
        ("Menu", "Dice", "#dice"),
        ("Menu", "Concede", "#concede"),
    ):
        for button in way:
            await player.press(button)
        await expect(page.locator(shown).first).to_be_visible()
        await page.evaluate(UNFOLD)
        faults[shown] = await findings(page, ":popover-open")
        await player.key("Escape")
    assert {panel: found for panel, found in faults.items() if found} == {}


async def test_a_fault_in_either_theme_is_found(visit):
    page = (await visit("/accounts/login/")).page
    await page.locator("h1").evaluate("heading => { heading.style.color = 'white' }")
    await page.locator(".brand img").evaluate("image => image.removeAttribute('alt')")
    assert [each.split(" at ")[0] for each in await findings(page)] == [
        "dark: image-alt",
        "light: color-contrast",
    ]


async def test_the_theme_follows_the_system_until_one_is_chosen_and_is_then_remembered(sit_at):
    player = await sit_at(a_whole_turn(), color_scheme="dark")
    page, body = player.page, player.page.locator("body")
    await expect(body).to_have_css("background-color", NIGHT)
    await player.press("Menu")
    await page.get_by_role("radio", name="Light theme").check()
    await expect(body).to_have_css("background-color", PARCHMENT)

    await page.add_init_script(THEME_AT_FIRST)
    await page.goto("/lobby/")
    assert await page.evaluate("themeAtFirst") == "light"
    await expect(page.get_by_role("radio", name="Light theme")).to_be_checked()
    await page.get_by_role("radio", name="System theme").check()
    await expect(body).to_have_css("background-color", NIGHT)
    await page.emulate_media(color_scheme="light")
    await expect(body).to_have_css("background-color", PARCHMENT)


async def test_on_a_phone_the_first_result_of_a_rules_search_is_in_sight(visit):
    page = (await visit("/rules/?q=misfire+chart", [], **PHONE)).page
    await expect(page.locator("main article").first).to_be_in_viewport()
