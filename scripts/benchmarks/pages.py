"""Every kind of page, message and command, on a small input and on a large one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

from msgspec import json

from benchmarks import commands, dragging, filling
from benchmarks.figures import Run
from benchmarks.heavy_pages import horde
from benchmarks.hosts import begun, host_of, models_in, played_until, south_is_to
from benchmarks.scaling import Job, Jobs, Pages, Size, Staged, cold, compare, forget, taken_back
from benchmarks.staging import Rehearsal, rehearse, stored
from games.accounts.models import Player
from games.audit.rulings import recent_rulings
from games.battles import services
from games.battles.models import Battle
from games.battles.scenes import Scene, scene_for
from games.battles.states import state_of
from games.campaigns import services as campaigns
from games.campaigns.models import Campaign
from games.campaigns.store import read
from games.imports import store as imports
from games.lobby.models import Challenge
from games.rosters.models import Army
from games.rosters.store import MOST_ARMIES, save_new
from games.spectators.models import Room
from games.table import render
from games.table.screens import Screen
from rules import referee
from rules.analysis.advice import offering
from rules.campaigns.conquest import stakes_due
from rules.campaigns.course import MOST_REALMS
from rules.campaigns.war import Kind
from rules.dice import SeededDice
from rules.names import Phase, Side, UnitId
from rules.orders import Fire, Move, Order
from rules.referee import State
from rules.refusal import Refusal
from rules.rosters.exporting import as_json, as_text
from rules.rosters.roster import Roster
from rules.saving import state_to_data
from rules.selfplay.battles import Exchange

POINTS = (500, 10_000)
BATTLES = (100, 100_000)
ROUNDS = 15
_PASSWORD = "a long password"

_numbers = count()


def measure(run: Run) -> None:
    rounds = max(run.count(ROUNDS), 3)
    for jobs in (of_an_army, of_a_battle):
        small, large = (Size(f"{points:,} points", dict(jobs(points))) for points in POINTS)
        compare(small, large, rounds)
    compare(_keeper_of(host_of(1000, "skaven")), _keeper_of(horde(Random(run.seed), 0)), rounds)
    rehearsal = rehearse(f"pages/{run.seed}")
    early, late = _early_and_late(rehearsal)
    compare(early, late, rounds)
    compare(_veteran_of(1, rehearsal), _veteran_of(max(run.count(20), 2), rehearsal), rounds)
    compare(_campaign_of(2), _campaign_of(MOST_REALMS), rounds)
    compare(_collector_of(MOST_ARMIES // 10), _collector_of(MOST_ARMIES), rounds)
    _compare_sites((BATTLES[0], run.count(BATTLES[1])), rounds)
    dragging.measure(run)


def of_an_army(points: int) -> Jobs:
    player, roster = _newcomer(), host_of(points, "skaven")
    pages, army = Pages(player), save_new(player, roster)
    yield from _sheets_of(pages, army)
    for kind, write in (("text", as_text), ("JSON", as_json)):
        yield f"Import it as {kind}", cold(pages.at(imports.begin(player, write(roster)).get_absolute_url()))

    def save_import() -> Job:
        forget()
        address = imports.begin(player, f"Imported army\n{as_text(roster)}").get_absolute_url()
        return pages.at(address, {"name": "Imported", "points": points, "save": ""}, 302)

    yield "Save the import", Staged(save_import)
    yield "`import_roster`", cold(commands.on_file("import_roster", as_text(roster).encode()))
    terms = {"army": army.slug, "enemy": army.slug, "table": "open-downs", "turns": 4}
    terms |= {"scoring": "vp100", "visibility": "link"}
    yield "Start a battle", cold(pages.at(f"/both-seats/?army={army.slug}", terms, 302))
    challenge = Challenge.objects.create(challenger=player, army=army, points=points)
    yield "A challenge, to its opponent", cold(Pages(_newcomer()).at(challenge.get_absolute_url()))


def _keeper_of(roster: Roster) -> Size:
    player = _newcomer()
    models = sum(line.models for line in roster.units)
    return Size(f"{models:,} models", dict(_sheets_of(Pages(player), save_new(player, roster))))


def _sheets_of(pages: Pages, army: Army) -> Jobs:
    url = army.get_absolute_url()
    yield "An army's page", cold(pages.at(url))
    for name, part in {"Print it": "print/", "Export it": "export.txt", "The builder": "edit/"}.items():
        yield name, cold(pages.at(url + part), after=pages.at(url))
    yield "Copy it", cold(taken_back()(pages.at(f"{url}copy/", {}, 302)), after=pages.at(url))
    yield "Delete it", taken_back()(pages.at(f"{url}delete/", {}, 302))


def of_a_battle(points: int) -> Jobs:
    player = _newcomer()
    pages = Pages(player)
    yield "Deploy both armies", _on_state(begun(points, player), _deploy)
    moving = played_until(begun(points, player), south_is_to(Phase.MOVEMENT, "move"))
    view = scene_for(moving, tuple(Side)).view
    print(f"{points:,} points a side put {models_in(view.position):,} models on the table.\n")
    move = dragging.step_forward(view)
    yield "Select a regiment", _on_scene(moving, lambda scene: render.selection(scene, move.unit))
    yield "Preview its move", _on_scene(moving, lambda scene: render.preview(scene, move), move.unit)
    yield (
        "Show its sight and all threats",
        _on_scene(moving, lambda scene: render.survey(scene, move.unit, True), move.unit),
    )
    yield "Rule on its move", _on_state(moving, partial(_rule_on, move))
    yield "End the movement", _on_state(moving, partial(_rule_on, None))
    saved = state_to_data(state_of(moving)) | {"answers": [move]}
    yield "`trial` of that move", cold(commands.on_file("trial", json.encode(saved), "--runs=1"))
    shooting = played_until(begun(points, player), south_is_to(Phase.SHOOTING, "fire"))
    shot = _a_shot(scene_for(shooting, tuple(Side)))
    yield "Select a cannon", _on_scene(shooting, lambda scene: render.selection(scene, shot.unit))
    yield (
        "Preview its shot, with odds",
        _on_scene(shooting, lambda scene: render.preview(scene, shot), shot.unit),
    )
    yield from _pages_of(pages, shooting)
    ended = played_until(begun(points, player), lambda state: state.position.turn > 1)
    yield from _reports_of(pages, services.concede(ended.key, tuple(Side), Side.NORTH))


def _early_and_late(rehearsal: Rehearsal) -> Iterator[Size]:
    """The same battle, at its first move and at its last order."""
    first = next(n for n, each in enumerate(rehearsal.exchanges) if isinstance(each.order, Move))
    for number in (first, len(rehearsal.exchanges) - 1):
        live, ended = (_after(stored(rehearsal), rehearsal.exchanges[:number]) for _ in range(2))
        pages, order = Pages(live.south), rehearsal.exchanges[number].order
        ruled = recent_rulings(live, Side.SOUTH)[0].version
        give = taken_back()(partial(services.give_order, live.key, tuple(Side), live.version, order))
        ended = services.concede(ended.key, tuple(Side), Side.NORTH)
        jobs = [
            ("Take and store an order", cold(give, after=partial(_drawn, live))),
            ("A ruling's file", cold(pages.at(f"{live.get_absolute_url()}ruling/?version={ruled}"))),
        ]
        yield Size(f"Order {number + 1}", dict([*jobs, *_pages_of(pages, live), *_reports_of(pages, ended)]))


def _pages_of(pages: Pages, battle: Battle) -> Jobs:
    url, version = battle.get_absolute_url(), battle.version
    for name, part in {
        "The battle's page": "",
        "Its earlier log": f"log/{battle.heard_public}/",
        "Standing orders": "standing-orders/",
        "The Referee": "referee/",
        "Its chat": f"chat/{Room.PLAYERS}/",
        "Its dice": "dice/",
        "A thumbnail": f"thumbnails/{version}.svg",
        "Open the replay": "replay/",
        "A step of it": f"replay/{version - 1}/to/{version}/",
    }.items():
        yield name, cold(pages.at(url + part), after=partial(state_of, battle))


def _reports_of(pages: Pages, battle: Battle) -> Jobs:
    url = battle.get_absolute_url()
    yield "Check its dice", cold(pages.at(f"{url}dice/"))
    yield "Them as CSV", cold(pages.at(f"{url}dice/throws.csv"))
    yield "Write the report", cold(report := pages.at(f"{url}report/"))
    for name, part in {
        "Download it": "download/",
        "A map as PNG": "maps/0.png",
        "For forums": "for-forums/",
    }.items():
        yield name, cold(pages.at(f"{url}report/{part}"), after=report)


def _veteran_of(battles: int, rehearsal: Rehearsal) -> Size:
    player = Player.objects.create_user(f"veteran-{next(_numbers)}", password=_PASSWORD)
    for _ in range(battles):
        Battle.objects.filter(pk=_after(stored(rehearsal), rehearsal.exchanges).pk).update(south=player)
    pages = Pages(player)

    def leave() -> Job:
        forget()
        return taken_back()(Pages(player).at("/accounts/delete/", {"password": _PASSWORD}, 302))

    return Size(
        f"{battles} fought",
        {
            "Log in": Staged(
                lambda: Pages().at("/accounts/login/", {"login": player.username, "password": _PASSWORD}, 302)
            ),
            "His account": pages.at("/accounts/"),
            "Download his data": cold(pages.at("/accounts/download/")),
            "Delete his account": Staged(leave),
        },
    )


def _campaign_of(realms: int) -> Size:
    war = Campaign(name="War", organiser=_newcomer(), kind=Kind.TERRITORIES)
    campaigns.found(war, "Realm", "skaven")
    for number in range(1, realms):
        campaigns.join(war.key, rival := _newcomer(), f"Realm {number}", "empire")
    campaigns.challenge(war.key, rival, 1)
    campaigns.answer(war.key, war.organiser, 1, accepts=True)
    for number, player in ((1, war.organiser), (realms, rival)):
        state = read(war)
        lands = state.realms[number].lands[: stakes_due(state, state.clashes[1], number)]
        if lands:
            campaigns.stake(war.key, player, 1, [land.id for land in lands])
    pages, url = Pages(war.organiser), war.get_absolute_url()
    return Size(
        f"{realms} realms",
        {
            "A campaign and its map": cold(pages.at(url)),
            "Its invitation": cold(Pages(_newcomer()).at(f"/campaigns/join/{war.invitation}/")),
            "Muster an army": cold(pages.at(f"{url}battles/1/muster/")),
            "Report a result": cold(pages.at(f"{url}battles/1/report/")),
            "Write in its chronicle": cold(pages.at(url, {"words": "We march."}, 302)),
        },
    )


def _collector_of(armies: int) -> Size:
    player = _newcomer()
    for _ in range(armies):
        save_new(player, host_of(1000, "skaven"))
    pages = Pages(player)
    return Size(
        f"{armies} armies",
        {"His armies": pages.at("/armies/"), "A new challenge": pages.at("/challenges/new/")},
    )


def _compare_sites(sizes: tuple[int, int], rounds: int) -> None:
    regular = _newcomer()
    pages, keeper = Pages(regular), Pages(Player.objects.create_superuser(f"keeper-{next(_numbers)}"))
    jobs: dict[str, Job | Staged] = {
        "The home page": pages.at("/"),
        "The lobby": pages.at("/lobby/"),
        "Its last pages": pages.at("/lobby/?live=9999&open=9999&mine=9999"),
        "Watch": pages.at("/watch/"),
        "Campaigns": pages.at("/campaigns/"),
        "Armies": pages.at("/armies/"),
        "A shared army": pages.at("/armies/empire-1000/"),
        "A new challenge": pages.at("/challenges/new/"),
        "Play the computer": Pages(_newcomer()).at("/computer/now/", {}, 302),
        "Playing both seats": pages.at("/both-seats/"),
        "The siege": pages.at("/siege/"),
        "The computer's page": pages.at("/computer/"),
        "A new campaign": pages.at("/campaigns/new/"),
        "The rules": pages.at("/rules/"),
        "Search them": pages.at("/rules/?q=flank"),
        "Health": pages.at("/health/"),
        "The admin's battles": keeper.at("/admin/battles/battle/"),
        **dict(commands.of_a_site()),
    }
    with filling.copies("small", "large") as databases:
        sites = [
            Size(f"{n:,} battles", jobs, partial(filling.use, path))
            for n, path in zip(sizes, databases, strict=True)
        ]
        for battles, site in zip(sizes, sites, strict=True):
            site.enter()
            filling.fill(battles, regular)
        compare(sites[0], sites[1], min(rounds, 5))


def _newcomer() -> Player:
    return Player.objects.create_user(f"reader-{next(_numbers)}")


def _after(battle: Battle, exchanges: list[Exchange]) -> Battle:
    for exchange in exchanges:
        battle = services.give_order(battle.key, tuple(Side), battle.version, exchange.order)
    return battle


def _drawn(battle: Battle) -> Scene:
    """Returns a battle's scene, once it has been drawn as it is for a player who is about to act."""
    scene = scene_for(battle, tuple(Side))
    Screen(scene).page([])
    return scene


def _on_scene(battle: Battle, work: Callable[[Scene], object], selected: UnitId = "") -> Staged:
    def prepare() -> Job:
        forget()
        render.selection(scene := _drawn(battle), selected)
        return partial(work, scene)

    return Staged(prepare)


def _on_state(battle: Battle, work: Callable[[State], object]) -> Staged:
    return cold(lambda: work(state_of(battle)), after=partial(_drawn, battle))


def _rule_on(order: Order | None, state: State) -> None:
    assert state.question
    referee.answer(state, state.question.side, order or state.question.default, SeededDice(b"ruling"))


def _deploy(state: State) -> None:
    dice = SeededDice(b"deployment")
    while state.question and not state.position.turn:
        state = referee.answer(state, state.question.side, state.question.default, dice).state


def _a_shot(scene: Scene) -> Fire:
    assert scene.view.question
    for unit in map(scene.view.position.units.__getitem__, scene.view.question.units):
        for enemy in scene.view.position.enemies_of(unit):
            with suppress(Refusal):
                offering.preview(
                    scene.view, shot := Fire(unit.id, enemy.centre, round(unit.distance_to(enemy)) - 4)
                )
                return shot
    raise LookupError("No cannon can fire.")
