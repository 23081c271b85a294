"""How much work a battle is for its players. The computer decides for both sides.

For the clicks, it must give every order through the page, in Chromium. For the questions, it plays in memory.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from math import dist

from asgiref.sync import sync_to_async
from msgspec import json
from msgspec.structs import replace
from playwright.async_api import Browser, async_playwright

from benchmarks.figures import Run, print_table
from benchmarks.hands import AT_ONCE, COUNTERS, FAST_HAND, Hands
from benchmarks.server import Server
from benchmarks.staging import cookie_of, opening_of
from games.accounts.models import Player
from games.battles.models import Battle, LogEntry
from games.battles.services import start_from
from games.battles.states import state_of
from programs import chromium
from rules import referee
from rules.analysis.advice.offering import preview
from rules.analysis.standing_orders import BY_POST, TAKEN_AS_READ, StandingOrders, answer_by
from rules.computer.player import answer
from rules.dice import SeededDice
from rules.engine.views import View, see
from rules.geometry.points import swing
from rules.names import Side
from rules.orders import Cast, Deploy, Fire, Move, Order, read_order
from rules.referee import State

ON_THE_PAGE, IN_MEMORY = 3, 10  # battles
MOST_CLICKS, MOST_WAITS = 250, 2
NEAR_ENOUGH, STRAIGHT_ENOUGH = 0.25, 3  # inches and degrees, since a hand is only as fine as a pixel


@dataclass
class Work:
    armies: str
    orders: Counter[Side] = field(default_factory=Counter)
    clicks: dict[Side, int] = field(default_factory=dict)
    keys: dict[Side, int] = field(default_factory=dict)
    astray: int = 0  # orders that did not come out as they were meant


def measure(run: Run) -> None:
    seeds = [f"clicks/{run.seed}/{number}" for number in range(IN_MEMORY)]
    presets = {"None": {}, "As a battle begins": TAKEN_AS_READ, "Play by post": BY_POST}
    asked = {
        name: _questions(seeds[: run.count(IN_MEMORY)], StandingOrders(army))
        for name, army in presets.items()
    }
    print_table(
        ("Standing orders", "Questions a turn", "Of the waiting player"),
        ((name, *asked[name]) for name in asked),
    )
    with Server() as server:
        battles = asyncio.run(_play_all(server, seeds[: run.count(ON_THE_PAGE)]))
    print_table(("Battle", "Orders", "Clicks and drags", "Keys typed", "Orders astray"), map(_row, battles))
    most = max(clicks for work in battles for clicks in work.clicks.values())
    if most > MOST_CLICKS or asked["Play by post"][1] > MOST_WAITS:
        raise SystemExit(f"The aim is at most {MOST_CLICKS} clicks a player, and {MOST_WAITS} waits a turn.")


def _row(work: Work) -> tuple[object, ...]:
    pairs = (" and ".join(str(each[side]) for side in Side) for each in (work.orders, work.clicks, work.keys))
    return work.armies, *pairs, work.astray


def _questions(seeds: list[str], standing: StandingOrders) -> tuple[float, float]:
    """In one player's turn, on average: all that are put to either, and those put to the other."""
    asked, waits, turns = 0, 0, set()
    for seed in seeds:
        dice = SeededDice(sha256(seed.encode()).digest())
        state = referee.begin(opening_of(seed), dice).state
        while question := state.question:
            position, side = state.position, question.side
            if position.turn:
                turns.add((seed, position.turn, position.active))
                asked, waits = asked + 1, waits + (side is not position.active)
            order = answer(see(position, question, side))
            state = referee.answer(state, side, order, dice, lambda view: answer_by(standing, view)).state
    return asked / len(turns), waits / len(turns)


async def _play_all(server: Server, seeds: list[str]) -> list[Work]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        return await asyncio.gather(*(_play(browser, server, seed) for seed in seeds))


async def _play(browser: Browser, server: Server, seed: str) -> Work:
    key, cookies = await _stage(seed)
    hands = {side: await _sit_down(browser, server, key, cookie) for side, cookie in cookies.items()}
    version, state = await _look(key)
    work = Work(" against ".join(state.position.armies[side].main_force.race.title() for side in Side))
    while question := state.question:
        view, player = see(state.position, question, question.side), hands[question.side]
        order = answer(view)
        await player.reach(version)
        await player.give(order)
        if not (given := await _given(key, version + 1)):
            said = await player.page.locator("#refusal, #plan").all_inner_texts()
            raise RuntimeError(f"In battle {seed}, the page did not take {order}: {said}")
        work.orders[question.side] += 1
        work.astray += not _as_meant(view, order, given)
        version, state = await _look(key)
    for side, player in hands.items():
        work.clicks[side], work.keys[side] = await player.page.evaluate("[counted.presses, counted.keys]")
        await player.page.context.close()
    return work


def _as_meant(view: View, meant: Order, given: Order) -> bool:
    match meant, given:
        case (Move() | Deploy()) as placing, Move(unit=unit) | Deploy(unit=unit) if unit == placing.unit:
            one, other = (preview(view, order).units[0].pose for order in (meant, given))
            return (
                dist(one.at, other.at) < NEAR_ENOUGH
                and abs(swing(one.facing, other.facing)) < STRAIGHT_ENOUGH
            )
        case Fire() as one_shot, Fire(aim=aim):
            return dist(one_shot.aim, aim) < NEAR_ENOUGH and replace(one_shot, aim=aim) == given
        case Cast() as cast, Cast(at=at, pay=pay):
            aimed = not (cast.at and at) or dist(cast.at, at) < NEAR_ENOUGH
            return aimed and replace(cast, at=at, pay=cast.pay or pay) == given
    return meant == given


async def _sit_down(browser: Browser, server: Server, key: str, cookie: str) -> Hands:
    context = await browser.new_context(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
    for script in (AT_ONCE, COUNTERS, FAST_HAND):
        await context.add_init_script(script)
    name, value = cookie.split("=", 1)
    await context.add_cookies([{"name": name, "value": value, "url": server.url}])
    hands = Hands(await context.new_page())
    await hands.page.goto(f"{server.url}/battles/{key}/")
    await hands.page.evaluate("document.body.style.opacity = 0")  # all is laid out, but need not be painted
    await hands.at_rest()
    return hands


@sync_to_async
def _stage(seed: str) -> tuple[str, dict[Side, str]]:
    players = {side: Player.objects.create_user(f"{side}-{seed.replace('/', '-')}") for side in Side}
    battle = start_from(opening_of(seed), players, seed=sha256(seed.encode()).digest())
    return battle.key, {side: cookie_of(player) for side, player in players.items()}


@sync_to_async
def _look(key: str) -> tuple[int, State]:
    battle = Battle.objects.get(key=key)
    return battle.version, state_of(battle)


@sync_to_async
def _given(key: str, version: int) -> Order | None:
    entry = LogEntry.objects.filter(battle__key=key, version=version).first()
    return read_order(json.decode(entry.order)) if entry else None
