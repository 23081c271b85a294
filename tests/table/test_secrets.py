"""Two battles that differ only in one side's secrets look the same to everyone else, until one is revealed."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.battles.scenes import Scene
from games.table import render
from games.table.screens import Screen
from rules import referee
from rules.analysis.advice.offering import preview
from rules.armies.ready_made import ready_made
from rules.dice import SeededDice
from rules.engine.questions import Orders
from rules.engine.views import see, visible_events
from rules.model.items import Kind, RevealOn
from rules.model.magic import Card
from rules.model.secrets import Secrets
from rules.names import Phase, Side
from rules.orders import Choose
from rules.refusal import Refusal
from rules.rosters.item_catalogue import items
from rules.rulebook import battle_of
from rules.scenarios.tables import tables
from rules.selfplay.player import RandomPlayer
from rules.terms import Terms
from tests.table.positions import dwarf_warriors, placed, south_to_play
from tests.table.scenes import PLAYERS, changes_between, logged

SLY, OTHER = Side.SOUTH, Side.NORTH
MOST_ORDERS = 220
PLENTIFUL = (Card.POWER, Card.DISPEL)


class StackedDice(SeededDice):
    """The same throws in both battles. Only the sly side's cards and spells differ.

    The other side draws no card that the sly side could: to hold one is, rightly, to know that the enemy does not.
    """

    def __init__(self, seed, luck):
        super().__init__(seed.encode())
        self._luck = Random(luck)

    def draw(self, among, purpose):
        if SLY in purpose or f"{SLY[0]}-" in purpose:
            fair = [n for n, card in enumerate(among) if card != Card.DISPEL or among.count(card) > 4]
            return self._luck.choice(fair)
        if purpose.startswith("winds"):
            return among.index(PLENTIFUL[super().draw(PLENTIFUL, purpose) and Card.DISPEL in among])
        return super().draw(among, purpose)


class World:
    def __init__(self, position, dice):
        self.dice = dice
        self.state, self.events = (ruling := referee.begin(position, dice)).state, ruling.events
        self.earlier = self.state

    def give(self, order):
        ruling = referee.answer(self.state, self.state.question.side, order, self.dice)
        self.earlier, self.state, self.events = self.state, ruling.state, ruling.events

    def view(self, audience, state=None):
        state = state or self.state
        return see(state.position, state.question, audience)

    def scene(self, audience, state=None):
        return Scene("key", 1, self.view(audience, state), PLAYERS, False, "fingerprint", "")

    def pages(self, audience, order):
        """All the HTML that this audience can get."""
        scene, log = self.scene(audience), logged(*visible_events(self.events, audience))
        return [
            Screen(scene).page(log),
            changes_between(self.scene(audience, self.earlier), scene, log),
            render.preview(scene, order),
            *(render.selection(scene, key) for key in scene.view.position.units),
        ]

    @property
    def unrevealed(self):
        secrets = self.state.position.secrets_of(SLY)
        return secrets.items, secrets.hidden


def twins(seed, item):
    """The first has the army's own items and assassins, and one more item. The second has none."""
    rosters = {SLY: ready_made()["skaven-2000"], OTHER: ready_made()["empire-1000"]}
    position = battle_of(rosters, Random(seed).choice(list(tables().values())), Terms(turns=4))
    own = position.secrets_of(SLY)
    assert own.items
    assert own.hidden
    heroes = [m.id for u in position.units.values() if u.side is SLY for m in u.models if m.is_character]
    carried = {Random(seed).choice(heroes): (item,)} | {
        key: tuple(item for item in kit if is_kept_back(item)) for key, kit in own.items.items()
    }
    return [
        World(replace(position, secrets=position.secrets | {SLY: secrets}), StackedDice(seed, luck))
        for luck, secrets in enumerate((replace(own, items=carried), Secrets()))
    ]


def is_kept_back(item):
    """Unlike those that must be shown as soon as the armies are in place."""
    return (
        {"battle-begins", "dealing"}.isdisjoint(item.revealed)
        and item.power != "brew"
        and item.kind is not Kind.STANDARD
    )


def next_order(player, rich, poor):
    """The sly side does nothing that needs a secret, since that would reveal it."""
    question = poor.state.question
    if question.side is OTHER:
        return player.answer(poor.view(OTHER))
    if question.rule.startswith("MAG"):
        return question.default if question.kind != "escape" else replace(question.default, option="die")
    order = player.answer(poor.view(SLY))
    if isinstance(question, Orders):
        try:
            preview(rich.view(SLY), order)
        except Refusal:
            return question.default
    return order


def compare(seed, item):
    """The kinds of question that were passed before a secret came out."""
    (rich, poor), player, passed = twins(seed, item), RandomPlayer(seed), []
    secrets = rich.unrevealed
    while rich.unrevealed == secrets and poor.state.question and len(passed) < MOST_ORDERS:
        order = next_order(player, rich, poor)
        for audience in (OTHER, None):
            assert rich.view(audience) == poor.view(audience)
            assert visible_events(rich.events, audience) == visible_events(poor.events, audience)
            if len(passed) % 60 == 0 or (poor.state.question.kind == "counter" and "counter" not in passed):
                assert rich.pages(audience, order) == poor.pages(audience, order)
        passed.append(poor.state.question.kind)
        rich.give(order)
        poor.give(order)
    if item.name in str(shown := [e.text for e in rich.events if "revealed" in e.text]) and is_exact(item):
        rest = [event for event in visible_events(rich.events, OTHER) if event.text not in shown]
        assert rest != visible_events(poor.events, OTHER), f"{item.name} was shown, and changed nothing"
    return passed


def is_exact(item):
    """A weapon is shown as he comes to blows, though he may fall before he strikes."""
    return RevealOn.FIGHTING not in item.revealed


@settings(max_examples=8, deadline=None, derandomize=True)
@given(
    st.integers(0, 999).map(str), st.sampled_from([item for item in items().values() if is_kept_back(item)])
)
def test_mag_62_a_secret_changes_nothing_that_others_see(seed, item):
    assert len(compare(seed, item)) > 10


def test_mag_10_the_comparison_reaches_the_magic_phase():
    passed = {kind for seed in "01234" for kind in compare(seed, items()["dispel-magic-scroll"])}
    assert {"casting", "counter", "keep-cards", "shooting"} <= passed


@pytest.mark.parametrize("word", ["Dispel Magic Scroll", "Assassin"])
def test_a_side_is_shown_its_own_secrets_and_nobody_else_is(word):
    rich, _ = twins("0", items()["dispel-magic-scroll"])
    order = rich.state.question.default
    assert word in str(rich.pages(SLY, order))
    assert word not in str(rich.pages(None, order))


@pytest.mark.parametrize("seed", "01")
def test_orc_13_hidden_fanatics_change_nothing_that_others_see(seed):
    rosters = {SLY: ready_made()["orcs-and-goblins-1000"], OTHER: ready_made()["empire-1000"]}
    position = battle_of(rosters, tables()["open-downs"], Terms(turns=4))
    hidden = position.secrets_of(SLY).hidden
    assert hidden
    rich, poor = (
        World(replace(position, secrets={SLY: Secrets(hidden=kept)}), StackedDice(seed, 0))
        for kept in (hidden, ())
    )
    player, passed = RandomPlayer(seed), []
    while rich.unrevealed[1] == hidden and poor.state.question and len(passed) < MOST_ORDERS:
        order = next_order(player, rich, poor)
        for audience in (OTHER, None):
            assert rich.view(audience) == poor.view(audience)
            assert visible_events(rich.events, audience) == visible_events(poor.events, audience)
        if len(passed) % 30 == 0:
            assert rich.pages(OTHER, order) == poor.pages(OTHER, order)
        passed.append(poor.state.question.kind)
        rich.give(order)
        poor.give(order)
    assert "moves" in passed


def test_mag_52_a_mushrooms_cards_are_seen_only_by_their_owner():
    def world(card):
        class Loaded(SeededDice):
            def draw(self, among, purpose):
                return among.index(card if purpose.startswith("shaman") else Card.POWER)

            def throw(self, faces):
                return faces[0]

        shaman = placed("shaman", "orcs-and-goblins/night-goblin-shaman", (30, 16))
        made = World(
            south_to_play(shaman, dwarf_warriors(), first=Phase.MAGIC, last=Phase.MAGIC), Loaded(b"twin")
        )
        made.give(Choose("eat"))
        return made

    one, other = world(Card.REBOUND), world(Card.DRAIN_MAGIC)
    order = one.state.question.default
    for audience in (OTHER, None):
        assert one.view(audience) == other.view(audience)
        assert one.pages(audience, order) == other.pages(audience, order)
    assert "wind rebound" in str(one.pages(SLY, order))
