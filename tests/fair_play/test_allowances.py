"""The limits on a battle's orders and on a player's storage."""

import pytest

from games.accounts.computer import computer
from games.agreements import services as agreements
from games.agreements.changes import FreeDice, Rewind
from games.battles import allowances, practice, services
from games.battles.models import Battle
from games.battles.states import state_of
from games.lobby import challenges
from games.lobby.models import Challenge
from games.rosters.after_migrate import stock_ready_made
from games.rosters.models import Army
from games.spectators import chat
from games.spectators.models import Room
from rules.chapters.terrain.generation import BARE_TABLE
from rules.engine.views import see
from rules.names import Side
from rules.orders import Advance, Choose, Done
from rules.refusal import Refusal
from rules.selfplay.player import RandomPlayer
from tests.fair_play.field import ADVANCE, NORTH, SOUTH, SOUTHS_TURN, VOLLEY, fresh, give, meeting
from tests.rules.scenarios.war_game import WarGame
from tests.site.playing import BOTH, all_rows, answer_until

INCH_BY_INCH = Advance("halberdiers", 0.05)
LIMITS = {
    "orders": {"south_orders": allowances.MOST_ORDERS},
    "bytes": {"south_bytes": allowances.MOST_BYTES},
}


def undo(battle, seats=SOUTH):
    return services.undo(battle.key, seats, fresh(battle).version)


def begin(south, north):
    return services.start_from(meeting(), {Side.SOUTH: south, Side.NORTH: north}, seed=b"allowances")


def fill_storage(player):
    battle = begin(player, player)
    Battle.objects.filter(pk=battle.pk).update(north_bytes=allowances.MOST_STORED)
    return battle


def challenge_by(player):
    stock_ready_made()
    return Challenge(challenger=player, army=Army.objects.get(slug="empire-1000"), turns=4)


def test_each_side_is_charged_for_its_own_entries_in_the_log(battle):
    opening = battle.north_bytes
    battle = undo(give(battle, ADVANCE))
    assert (battle.south_orders, battle.north_orders, battle.north_bytes) == (2, 0, opening)
    texts = battle.log.values_list("order", "deputed", "events", "throws", "draws", "changes")
    assert battle.south_bytes == sum(len("".join(each).encode()) for each in texts)


def test_order_and_undo_come_to_an_end(battle, monkeypatch):
    monkeypatch.setattr(allowances, "MOST_ORDERS", 6)
    for _ in range(3):
        undo(give(battle, INCH_BY_INCH))
    give(battle, INCH_BY_INCH)
    before = all_rows()
    with pytest.raises(Refusal, match="limit of 6 orders"):
        undo(battle)
    assert all_rows() == before


@pytest.mark.parametrize("used", LIMITS.values(), ids=LIMITS)
def test_past_a_limit_tiny_moves_and_proposals_are_refused_but_the_phase_can_be_ended(battle, used):
    Battle.objects.update(**used)
    give(battle, *[INCH_BY_INCH] * (allowances.SPARE_ORDERS + 2 * allowances.ORDERS_A_UNIT))
    with pytest.raises(Refusal, match="End this one"):
        give(battle, INCH_BY_INCH)
    for motion in (Rewind(1), FreeDice(1, "d6")):
        with pytest.raises(Refusal, match="play on to the end"):
            agreements.propose(battle.key, SOUTH, fresh(battle).version, motion)
    assert give(battle, Done(), VOLLEY).awaiting == "north"


@pytest.mark.parametrize(
    ("scenario", "terms", "circle"),
    [
        ("flank-attack", {}, {"flanking-force": "s-a"}),
        ("pitched-battle", {"table": BARE_TABLE}, {"terrain-roll": "afresh", "fresh-terrain": "yes"}),
    ],
)
def test_past_a_limit_setting_up_cannot_go_round_in_circles(south, scenario, terms, circle):
    opening = WarGame(scenario, **terms).state.open_step.start
    battle = services.start_from(opening, dict.fromkeys(Side, south), seed=b"circles")
    Battle.objects.update(south_orders=allowances.MOST_ORDERS, north_orders=allowances.MOST_ORDERS)

    def go_round():
        for _ in range(100):
            question = state_of(fresh(battle)).question
            wanted = circle.get(question.kind)
            give(battle, Choose(wanted) if wanted in getattr(question, "offered", ()) else question.default)

    with pytest.raises(Refusal, match="the first choice"):
        go_round()
    assert answer_until(fresh(battle), lambda state: state.position.turn == 1)


@pytest.mark.parametrize("used", LIMITS.values(), ids=LIMITS)
def test_one_player_cannot_use_up_the_others_allowance(battle, used):
    Battle.objects.update(**used)
    undo(give(battle, *SOUTHS_TURN, Advance("warriors", 1)), NORTH)
    agreements.propose(battle.key, NORTH, fresh(battle).version, Rewind(1))
    agreements.answer(battle.key, SOUTH, fresh(battle).proposal.pk, accept=True)
    assert fresh(battle).awaiting == "south"


def test_rewinds_cannot_make_the_computer_write_without_end(south):
    battle = give(begin(south, computer()), ADVANCE)
    Battle.objects.update(north_bytes=allowances.MOST_BYTES)
    with pytest.raises(Refusal, match="limit of 50 MB"):
        agreements.propose(battle.key, SOUTH, battle.version, Rewind(1))


@pytest.mark.parametrize("seed", ["one", "two"])
def test_a_battle_in_which_every_limit_is_reached_is_still_fought_to_its_end(battle, south, north, seed):
    Battle.objects.update(south_orders=allowances.MOST_ORDERS, north_bytes=allowances.MOST_BYTES)
    fill_storage(south), fill_storage(north)
    battle, player = fresh(battle), RandomPlayer(seed)
    while not battle.over:
        state = state_of(battle)
        order = player.answer(see(state.position, state.question, state.question.side))
        battle = services.give_order(battle.key, BOTH, battle.version, order)
    assert battle.turn == 4 or battle.winner


def test_a_player_stores_his_own_seats_and_those_of_the_computer_against_him(battle, south, north):
    begin(south, south), begin(south, computer()), begin(north, computer())
    Battle.objects.update(south_bytes=10, north_bytes=1)
    assert (allowances.stored_by(south), allowances.stored_by(north)) == (32, 12)


def test_a_player_whose_storage_is_full_starts_no_battle_until_he_deletes_one(south, north):
    large, own, theirs = fill_storage(south), challenge_by(south), challenge_by(north)
    challenges.issue(theirs)
    for attempt in (
        lambda: challenges.issue(own),
        lambda: challenges.fight_at_once(own, own.army, south),
        lambda: challenges.accept(theirs, south, own.army),
    ):
        with pytest.raises(Refusal, match="Delete some practice battles"):
            attempt()
    practice.delete(large)
    assert challenges.accept(theirs, south, own.army).north == south


def test_full_storage_leaves_each_unfinished_battle_a_small_allowance(battle, south):
    fill_storage(south)
    undo(give(battle, ADVANCE))
    Battle.objects.filter(pk=battle.pk).update(south_bytes=allowances.ASSURED_BYTES)
    with pytest.raises(Refusal, match="your limit of 1,000 MB"):
        undo(give(battle, ADVANCE))


def test_unfinished_battles_are_limited(battle, south, monkeypatch):
    monkeypatch.setattr(allowances, "MOST_UNFINISHED", 1)
    with pytest.raises(Refusal, match="Finish or concede one"):
        challenges.issue(challenge_by(south))
    services.concede(battle.key, SOUTH, Side.SOUTH)
    challenges.issue(challenge_by(south))
    assert south.challenges.count() == 1


def test_a_players_chat_is_limited_too(battle, south, north, monkeypatch):
    monkeypatch.setattr(chat, "MOST_KEPT", 1)
    for player in (south, north):
        chat.say(battle, Room.PLAYERS, player, "Hello")
    with pytest.raises(Refusal, match="limit of 1 chat"):
        chat.say(battle, Room.PLAYERS, south, "Hello again")
