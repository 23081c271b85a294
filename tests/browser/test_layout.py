"""The battle page is readable at forty positions from self-play, on a desktop, a tablet and a phone."""

from hashlib import sha256

import pytest
from asgiref.sync import sync_to_async

from benchmarks.staging import rehearse
from games.battles import services
from rules.analysis.standing_orders import StandingOrders
from rules.names import Side
from tests.browser.conftest import session_of
from tests.browser.everyone import PHONE, TABLET

POSITIONS = 10  # of each battle
SCREENS = {"desktop": {}, "tablet": TABLET, "phone": PHONE | {"viewport": {"width": 390, "height": 720}}}

_CATCH_UP = """(outbox) => {
    outbox.setAttribute("hx-vals", '{"action": "sync"}');
    outbox.dispatchEvent(new Event("dispatch"));
}"""
_LOOK = """async ([named, isPhone]) => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const isShown = (each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    const boxOf = (each) => each.getBoundingClientRect();
    const middleOf = (each) => (({ x, y, width, height }) => [x + width / 2, y + height / 2])(boxOf(each));
    const meet = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 0.5;
    const holds = (a, b) => Math.min(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > -0.5;
    const onTop = ([x, y]) => document.elementFromPoint(x, y);
    const field = document.getElementById("field");
    const faults = [];

    const labels = all("#labels .label .pinned > g").filter(isShown);
    const controls = all("#tools .button, #fair_play > *, #sky section, #skip, #sheet").filter(isShown);
    labels.forEach((label, n) => {
        const fault = (what) => faults.push(`the label "${label.textContent}" ${what}`);
        if (!holds(boxOf(field), boxOf(label))) fault("is cut off");
        for (const other of [...labels.slice(0, n), ...controls]) {
            if (meet(boxOf(label), boxOf(other))) fault(`overlaps "${other.id || other.textContent.trim()}"`);
        }
    });

    const models = named.flatMap((id) => all(`#unit-${id} [data-model], #troops [data-character="${id}"]`));
    for (const model of models) {
        const { e: x, f: y } = model.getScreenCTM();
        const spot = { left: x - 1, right: x + 1, top: y - 1, bottom: y + 1 };
        const top = onTop([x, y]) ?? document.body;
        const cover = field.contains(top) ? labels.find((label) => meet(boxOf(label), spot)) : top;
        const what = cover && (cover.id || cover.textContent.trim().slice(0, 30));
        if (cover) faults.push(`${model.closest(".unit").id} is under "${what}"`);
    }

    const answers = all("#question :is(.answers > .button, #allotment > .button)").filter(isShown);
    const isInReach = (answer) => answer.contains(onTop(middleOf(answer)));
    if (!answers.some(isInReach)) faults.push("no answer is in sight");
    for (const answer of answers) {
        answer.scrollIntoView({ block: "nearest" });
        if (!isInReach(answer)) faults.push(`"${answer.textContent}" is out of reach`);
    }

    const { top, width, bottom } = boxOf(field);
    const height = Math.min(bottom, boxOf(document.getElementById("sheet")).top) - top;
    const share = (width * height) / (innerWidth * innerHeight);
    if (isPhone && share < 0.6) faults.push(`the table has ${share} of the screen`);
    return { faults: [...new Set(faults)], labels: labels.length, models: models.length };
}"""


def varied(exchanges):
    """Picks the numbers of some exchanges: a late one of each kind of question, the usual kinds and then the rarest."""
    by_kind = {}
    for number, exchange in enumerate(exchanges):
        by_kind.setdefault(exchange.before.question.kind, []).append(number)
    usual = ["moves", "charge-reaction", "shooting", "blows", "casting"]
    kinds = sorted(by_kind, key=lambda kind: (kind not in usual, len(by_kind[kind])))
    return sorted(by_kind[kind][len(by_kind[kind]) * 2 // 3] for kind in kinds[:POSITIONS])


def begin(rehearsal, player):
    seed = sha256(rehearsal.seed.encode()).digest()
    battle = services.start_from(rehearsal.opening, dict.fromkeys(Side, player), seed=seed)
    for side in Side:
        battle = services.set_standing_orders(battle.key, side, StandingOrders(army={}))
    return battle


def play(battle, exchanges):
    for exchange in exchanges:
        battle = services.give_order(battle.key, tuple(Side), battle.version, exchange.order)
    return battle


@pytest.fixture
def session(server, south):
    return session_of(south, server)


@pytest.mark.parametrize("number", range(4))
async def test_nothing_overlaps_is_cut_off_or_is_out_of_reach(visit, south, session, number):
    rehearsal = rehearse(f"layout/{number}")
    battle, picked = await sync_to_async(begin)(rehearsal, south), varied(rehearsal.exchanges)
    viewers = {name: await visit(battle.get_absolute_url(), [session], **on) for name, on in SCREENS.items()}
    for viewer in viewers.values():
        await viewer.at_rest()
        if number % 2:
            await viewer.page.locator('[data-camera="turn"]').dispatch_event("click")

    faults, labels, models = [], 0, 0
    for played, place in zip([0, *picked], picked, strict=False):
        battle = await sync_to_async(play)(battle, rehearsal.exchanges[played:place])
        question = rehearsal.exchanges[place].before.question
        for name, viewer in viewers.items():
            await viewer.page.locator("#outbox").evaluate(_CATCH_UP)
            await viewer.shows_version(battle.version)
            seen = await viewer.page.evaluate(_LOOK, [question.units, name == "phone"])
            faults += [f"{name}, order {place}, {question.kind}: {fault}" for fault in seen["faults"]]
            labels, models = labels + seen["labels"], models + seen["models"]
    assert faults == []
    assert len(picked) == POSITIONS
    assert min(labels, models) > 5 * POSITIONS * len(SCREENS)
