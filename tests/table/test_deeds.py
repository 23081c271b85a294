"""How the log's events are grouped into deeds, and how each deed is worded and pictured."""

import re
from functools import cache, partial
from html import unescape

import pytest
from msgspec.structs import replace

from games.battles.scenes import NumberedEvent, whole_turns
from games.table import render
from games.table.combat_picture import picture_of
from games.table.deed_wording import Weight, gist_of
from games.table.deeds import Log, Topic
from games.table.log import log_changes, log_page
from games.table.screens import Screen
from rules.engine.events import Chart, ChartRow, Drawing, Event, EventKind, Loss, Mark
from rules.engine.views import see, visible_events
from rules.names import Phase, Side
from rules.orders import Advance, Charge
from rules.selfplay.battles import exchanges
from rules.utils.caching import Memo
from tests.table.positions import dwarf_warriors, halberdiers, placed, south_to_play
from tests.table.scenes import Game, logged

BOWS = placed("bows", "empire/crossbowmen", (20, 10), models=10, files=10)
UNITS = {unit.id: unit for unit in (halberdiers(), BOWS, dwarf_warriors())}
SEEDS = ["0/1", "0/2", "0/5"]


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def event(text, *units, kind=EventKind.OTHER, drawing=None, **details):
    marks = (Mark(drawing, ((0, 0), (1, 1))),) if drawing else ()
    side = UNITS[units[0]].side if units else None
    return Event("SHO-7", text, **{"side": side, "units": units, "kind": kind, "marks": marks} | details)


def lines(entries, units=UNITS):
    return [words(gist_of(deed.topic, deed.events, units).words) for deed in Log().after(entries).deeds]


def move(unit):
    return event(f'{UNITS[unit].name}: advance 1".', unit, drawing=Drawing.PATH)


def hurt(unit="warriors", **loss):
    return event("Reworded.", unit, kind=EventKind.CASUALTIES, loss=Loss(**loss))


def panic(test="Panic test", **details):
    return event("Warriors: reworded.", "warriors", kind=EventKind.PANIC_TEST, test=test, **details)


SHOT = event("Crossbowmen: shoot at Warriors.", "bows", "warriors", kind=EventKind.SHOT)
PANIC = panic(succeeded=False, flees=True)
FLIGHT = (
    event('Warriors: roll 6" to flee.', "warriors", dice=(3, 3)),
    event("Warriors: reworded.", "warriors", drawing=Drawing.PATH, flees=True, distance=6),
)
SPELL = event(
    "Reworded.",
    "bows",
    "warriors",
    kind=EventKind.SPELL,
    subject="Fireball",
    brief="Wizard casts Fireball at Warriors",
)
COMBAT = event("Reworded", "halberdiers", "warriors", kind=EventKind.COMBAT, heading=True)


def result(south, north, margin):
    told = partial(event, "Reworded.", "halberdiers", "warriors")
    return (
        told(kind=EventKind.COMBAT_SCORE, score=south),
        told(kind=EventKind.COMBAT_SCORE, score=north, side=Side.NORTH),
        told(kind=EventKind.COMBAT_RESULT, score=margin),
    )


@pytest.mark.parametrize(
    ("events", "line"),
    [
        ([SHOT], "Crossbowmen shoot Warriors: no losses"),
        ([SHOT, hurt(slain=2), hurt(slain=1)], "Crossbowmen shoot Warriors: 3 slain"),
        ([SHOT, hurt(wounds=2)], "Crossbowmen shoot Warriors: 2 wounds"),
        (
            [SHOT, hurt(who="Hero", wounds=1), hurt(who="Hero", fate="slain")],
            "Crossbowmen shoot Warriors: Hero slain",
        ),
        ([SHOT, hurt(slain=1, none_left=True)], "Crossbowmen shoot Warriors: 1 slain, none left"),
        ([SHOT, hurt("halberdiers", slain=1)], "Crossbowmen shoot Warriors: Halberdiers, 1 slain"),
        ([SHOT, hurt(slain=3), PANIC, *FLIGHT], 'Crossbowmen shoot Warriors: 3 slain; Warriors flee 6"'),
        ([PANIC], "Warriors fail the Panic test and flee"),
        ([PANIC, *FLIGHT], 'Warriors fail the Panic test and flee 6"'),
        ([panic(succeeded=False), panic("re-roll", succeeded=True)], "Warriors pass the Panic test"),
        ([move("bows")], 'Crossbowmen: advance 1"'),
        ([move("bows"), move("halberdiers")], "Halberdiers and Crossbowmen move"),
        (
            [SPELL, event("They play Dispel."), event("Dispelled.", kind=EventKind.DISPEL, succeeded=True)],
            "Wizard casts Fireball at Warriors: dispelled",
        ),
        ([SPELL, event("Reworded.", kind=EventKind.DRAIN)], "Wizard casts Fireball at Warriors: it fails"),
        ([SPELL, hurt(slain=2)], "Wizard casts Fireball at Warriors: 2 slain"),
        ([COMBAT, *result(4, 2, 2)], "Halberdiers beat Warriors 4 to 2"),
        ([COMBAT, *result(2, 2, 1)], "Halberdiers beat Warriors after a tie, 2 to 2"),
        (
            [COMBAT, hurt(slain=3, of_crew=True, none_left=True), *result(3, 0, None)],
            "Halberdiers beat Warriors: 3 crew slain, none left",
        ),
    ],
)
def test_a_deed_is_one_line(events, line):
    assert lines(logged(*events)) == [line]


def test_rolls_that_concern_no_unit_each_have_a_line_with_what_the_chart_gave():
    chart = Chart("Terrain", (ChartRow(2, 12, "A wood"),))
    rolls = event("South win the roll-off.", dice=(5, 2)), event("South roll.", dice=(1, 6), chart=chart)
    assert lines(logged(*rolls)) == ["South win the roll-off", "South roll: A wood"]


def test_a_move_that_is_taken_back_leaves_its_line_but_stays_among_its_entries():
    note = NumberedEvent(3, event("They take back their last order."), takes_back=1)
    entries = [*logged(move("bows"), move("halberdiers")), note]
    assert lines(entries) == ['Crossbowmen: advance 1"', "They take back their last order"]
    assert len(Log().after(entries).deeds[0].entries) == 2


def test_a_charge_and_its_combat_are_told_under_their_phases_and_the_combat_is_pictured():
    game = Game(south_to_play(halberdiers((36, 14)), dwarf_warriors((36, 20)), BOWS))
    events = [entry.event for entry in game.give(Charge("halberdiers", "warriors"))]
    while game.state.question:
        events += (entry.event for entry in game.give(game.state.question.default))
    position, deeds = game.state.position, Log().after(logged(*events)).deeds
    assert [(deed.opens, deed.topic) for deed in deeds[:3]] == [
        (Phase.MOVEMENT, Topic.DECLARATION),
        (None, Topic.CHARGE),
        (Phase.COMBAT, Topic.COMBAT),
    ]
    declared, charged, fought, *_ = lines(logged(*events), position.units)
    assert declared == "Halberdiers declare a charge at Warriors: Warriors hold"
    assert charged == "Halberdiers charge Warriors"
    ours, theirs = picture_of(deeds[2].events, position.units).corners
    winner, loser = (ours, theirs) if ours.has_won else (theirs, ours)
    assert fought.startswith(
        f"{winner.units[0].name} beat {loser.units[0].name} {winner.score} to {loser.score}: "
    )
    for corner in (ours, theirs):
        assert sum(int(part.split()[0]) for part in corner.parts) == corner.score
        rolls = [e for e in deeds[2].events if e.kind is EventKind.TO_WOUND and e.side is corner.side]
        assert corner.blows >= corner.hits == sum(len(roll.dice) for roll in rolls)


def test_a_further_move_sends_its_own_entry_and_the_new_line():
    game = Game(south_to_play(halberdiers(), BOWS, dwarf_warriors((36, 40))))
    while game.state.question.kind != "moves":
        game.give(game.state.question.default)
    before = Log().after(game.give(Advance("halberdiers", 1)))
    second = replace(game.give(Advance("bows", 1))[0], number=2)
    html = log_changes(before, [second], game.state.position.units, Memo())
    assert re.findall(r'id="([^"]+)" hx-swap-oob', html) == ["gist-1", "entries-1"]
    assert re.findall(r'data-number="(\d+)"', html) == ["2"]


@cache
def played(seed):
    return list(exchanges(seed))


def orders_heard(seed, audience):
    count = 0
    for exchange in played(seed):
        events = visible_events(exchange.ruling.events, audience)
        yield exchange.ruling.state.position, [NumberedEvent(n, e) for n, e in enumerate(events, count + 1)]
        count += len(events)


@pytest.mark.parametrize("audience", [Side.SOUTH, None])
@pytest.mark.parametrize("seed", SEEDS)
def test_each_event_is_in_one_deed_and_a_battle_reads_the_same_live_and_reloaded(seed, audience):
    log, heard, shown = Log(), [], {}
    for position, entries in orders_heard(seed, audience):
        html = log_changes(log, entries, position.units, Memo())
        shown |= gists_in(html)
        log, heard = log.after(entries).this_turn(), heard + entries
    whole = Log().after(heard)
    assert sorted(entry.number for deed in whole.deeds for entry in deed.entries) == [e.number for e in heard]
    assert shown == gists_in(log_page(whole, position.units))

    paged, end = [], len(heard)
    while end:
        page = whole_turns((heard[max(stop - 20, 0) : stop] for stop in range(end, 0, -20)), least=5)
        paged[:0], end = Log().after(page).deeds, page[0].number - 1
    assert tuple(paged) == whole.deeds


def gists_in(html):
    found = re.findall(r'id="gist-(\d+)"[^>]*>(.*?)</(?:summary|div)>', html)
    return {number: words(gist) for number, gist in found}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_casualty_is_in_a_line_that_matters(seed):
    orders = list(orders_heard(seed, None))
    for deed in Log().after(entry for _, entries in orders for entry in entries).deeds:
        if deed.has(EventKind.CASUALTIES):
            assert gist_of(deed.topic, deed.events, orders[-1][0].units).weight >= Weight.NOTABLE


def test_events_that_do_not_give_their_phase_are_grouped_into_the_same_combats_and_spells():
    heard = [entry for _, entries in orders_heard("0/5", None) for entry in entries]
    old = [replace(entry, event=replace(entry.event, phase=None)) for entry in heard]

    def told(entries):
        return [
            deed.number for deed in Log().after(entries).deeds if deed.topic in (Topic.COMBAT, Topic.SPELL)
        ]

    assert told(old) == told(heard) != []


@pytest.mark.parametrize("seed", SEEDS)
def test_no_rule_id_is_shown_in_the_log_a_question_a_card_or_a_preview(seed):
    scene, shown = Game(played(seed)[0].before.position).scene(), []
    for number, exchange in enumerate(played(seed)):
        position, question = exchange.before.position, exchange.before.question
        shown.append(log_page(Log().after(logged(*exchange.ruling.events)), position.units))
        if number % 3 == 0:
            scene = replace(scene, view=see(position, question, question.side))
            shown += Screen(scene).page([])["question"], render.preview(scene, exchange.order)
            shown += (render.selection(scene, key) for key in question.units[:1])
    text = unescape(re.sub("<[^>]*>", " ", " ".join(shown)))
    assert set(re.findall(r".{0,50}\b[A-Z]{3,4}-\d+\b", text)) == set()
