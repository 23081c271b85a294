"""The computer plays both sides of a stored battle, but must give every order through the page, in Chromium."""

import asyncio
import shutil
from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256

from asgiref.sync import sync_to_async
from playwright.async_api import Browser, async_playwright

from benchmarks.figures import Run, print_table
from benchmarks.hands import COUNTERS, Hands
from benchmarks.server import Server
from benchmarks.staging import cookie_of, opening_of
from games.accounts.models import Player
from games.battles.models import Battle
from games.battles.services import start_from
from games.battles.states import state_of
from rules.computer.player import answer
from rules.names import Side
from rules.referee import State
from rules.secrets import see

BATTLES = 3
MOST_CLICKS, MOST_WAITS = 250, 2


@dataclass
class Count:
    armies: dict[Side, str]
    clicks: dict[Side, int] = field(default_factory=dict)
    keys: dict[Side, int] = field(default_factory=dict)
    orders: Counter[Side] = field(default_factory=Counter)
    turns: set[tuple[int, Side]] = field(default_factory=set)
    waits: int = 0  # questions to the player whose turn it was not


def measure(run: Run) -> None:
    seeds = [f"clicks/{run.seed}/{number}" for number in range(run.count(BATTLES))]
    with Server() as server:
        asked, by_post = (asyncio.run(_play_all(server, seeds, by_post=post)) for post in (False, True))
    for title, counts in (("As a battle begins", asked), ('After "Play by post"', by_post)):
        print_table(
            (title, "Orders", "Clicks and drags", "Keys typed", "Waiting player asked, a turn"),
            (_row(count) for count in counts),
        )
    most = max(clicks for count in (*asked, *by_post) for clicks in count.clicks.values())
    print(f"The most clicks and drags by one player: {most}. The aim is at most {MOST_CLICKS}.")
    print(f"The waiting player is asked {_waits(asked):.2f} times a turn, and with standing orders", end=" ")
    print(f"{_waits(by_post):.2f}. The aim is at most {MOST_WAITS}.")
    if most > MOST_CLICKS or _waits(by_post) > MOST_WAITS:
        raise SystemExit(1)


def _row(count: Count) -> tuple[object, ...]:
    pairs = (
        " and ".join(str(each[side]) for side in Side) for each in (count.orders, count.clicks, count.keys)
    )
    return " against ".join(count.armies.values()), *pairs, _waits([count])


def _waits(counts: list[Count]) -> float:
    return sum(count.waits for count in counts) / sum(len(count.turns) for count in counts)


async def _play_all(server: Server, seeds: list[str], *, by_post: bool) -> list[Count]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        return [await _play(browser, server, seed, by_post=by_post) for seed in seeds]


async def _play(browser: Browser, server: Server, seed: str, *, by_post: bool) -> Count:
    key, cookies = await _stage(seed, f"{seed}/{by_post}")
    hands = {side: await _sit_down(browser, server, key, cookie) for side, cookie in cookies.items()}
    for player in hands.values() if by_post else ():
        await player.set_standing_orders()
    version, state = await _look(key)
    count = Count({side: army.race.title() for side, army in state.position.armies.items()})
    while question := state.question:
        position, side = state.position, question.side
        if position.turn:
            count.turns.add((position.turn, position.active))
            count.waits += side is not position.active
        count.orders[side] += 1
        order = answer(see(position, question, side))
        await hands[side].reach(version)
        await hands[side].give(order)
        before, (version, state) = version, await _look(key)
        if version == before:
            said = await hands[side].page.locator("#refusal, #plan").all_inner_texts()
            raise RuntimeError(f"In battle {seed}, the page did not take {order}: {said}")
    for side, player in hands.items():
        count.clicks[side], count.keys[side] = await player.page.evaluate("[counted.presses, counted.keys]")
        await player.page.context.close()
    return count


async def _sit_down(browser: Browser, server: Server, key: str, cookie: str) -> Hands:
    context = await browser.new_context(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
    name, value = cookie.split("=", 1)
    await context.add_cookies([{"name": name, "value": value, "url": server.url}])
    await context.add_init_script(COUNTERS)
    hands = Hands(await context.new_page())
    await hands.page.goto(f"{server.url}/battles/{key}/")
    await hands.page.evaluate("document.body.style.opacity = 0")  # all is laid out, but need not be painted
    await hands.at_rest()
    return hands


@sync_to_async
def _stage(seed: str, name: str) -> tuple[str, dict[Side, str]]:
    players = {side: Player.objects.create_user(f"{side}-{name.replace('/', '-')}") for side in Side}
    battle = start_from(opening_of(seed), players, seed=sha256(seed.encode()).digest())
    return battle.key, {side: cookie_of(player) for side, player in players.items()}


@sync_to_async
def _look(key: str) -> tuple[int, State]:
    battle = Battle.objects.get(key=key)
    return battle.version, state_of(battle)
