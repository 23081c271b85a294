import pytest
from django.db import connection, transaction
from msgspec.structs import replace

from games.battles import mapping, notifications, services
from games.battles.models import Battle, Visibility
from games.battles.scenes import log_for, scene_for
from games.battles.states import state_of
from games.workers import pubsub
from rules import referee
from rules.analysis.standing_orders import BY_POST, StandingOrders
from rules.dice import fingerprint
from rules.engine.events import Event
from rules.names import Side
from rules.orders import Choose
from rules.refusal import Refusal
from tests.site.playing import BOTH, SEED, all_rows, answer, answer_until, asked, default_order, start


def refused(complaint, service, *arguments):
    before = all_rows()
    with pytest.raises(Refusal, match=complaint):
        service(*arguments)
    return all_rows() == before


def test_an_order_raises_the_version_and_is_logged(battle):
    order = default_order(battle)
    after = services.give_order(battle.key, (asked(battle),), battle.version, order)
    entry = after.log.latest("version")
    assert after.version == entry.version == battle.version + 1
    assert (entry.side, entry.order) == (asked(battle), mapping.as_text(order))


def test_only_the_seat_that_is_asked_can_answer(battle):
    order = battle.version, default_order(battle)
    assert refused("It is for", services.give_order, battle.key, (asked(battle).enemy,), *order)
    assert refused("watching", services.give_order, battle.key, (), *order)


def test_an_illegal_order_changes_nothing(battle):
    assert refused(r"\(\w+-\d+\)", services.give_order, battle.key, BOTH, battle.version, Choose("parley"))


def test_a_repeated_order_changes_nothing(battle):
    order = default_order(battle)
    answer(battle)
    assert refused("moved on", services.give_order, battle.key, BOTH, battle.version, order)


def while_ruling(monkeypatch, interruption):
    """Something else happens between the reading of a battle and the writing of its order."""
    rule = referee.answer

    def interrupted(*arguments):
        monkeypatch.setattr(referee, "answer", rule)
        interruption()
        return rule(*arguments)

    monkeypatch.setattr(referee, "answer", interrupted)


def test_the_referee_rules_before_any_transaction_is_begun(transactional_db, battle, monkeypatch):
    within = []
    while_ruling(monkeypatch, lambda: within.append(connection.in_atomic_block))
    answer(battle)
    assert within == [False]


def test_and_so_he_does_when_a_standing_order_answers(transactional_db, battle, monkeypatch):
    for side in Side:
        services.set_standing_orders(battle.key, side, StandingOrders({}))
    battle = answer_until(battle, lambda state: state.question.kind == "keep-cards")
    within = []
    while_ruling(monkeypatch, lambda: within.append(connection.in_atomic_block))
    after = services.set_standing_orders(battle.key, asked(battle), StandingOrders(BY_POST))
    assert (within, after.version) == ([False], battle.version + 1)
    assert Battle.objects.get().standing()[asked(battle)].army == BY_POST


def test_an_order_that_is_overtaken_by_another_is_refused(battle, monkeypatch):
    while_ruling(monkeypatch, lambda: answer(battle))
    with pytest.raises(Refusal, match="moved on"):
        answer(battle)
    assert Battle.objects.get().version == battle.log.count() == battle.version + 1


def test_a_battle_that_is_made_private_while_an_order_is_weighed_is_announced_so(battle, monkeypatch):
    while_ruling(monkeypatch, lambda: Battle.objects.update(visibility=Visibility.PRIVATE))
    after = answer(battle)
    assert (after.version, after.visibility) == (battle.version + 1, Visibility.PRIVATE)


def test_an_order_is_weighed_again_if_standing_orders_change_meanwhile(battle, monkeypatch):
    waiting, by_post = asked(battle).enemy, StandingOrders(BY_POST)
    while_ruling(monkeypatch, lambda: services.set_standing_orders(battle.key, waiting, by_post))
    assert answer(battle).standing()[waiting] == by_post


def test_a_player_may_concede_out_of_turn_but_only_for_their_own_side(battle):
    waiting = asked(battle).enemy
    assert refused("Only the player", services.concede, battle.key, (waiting,), waiting.enemy)
    over = services.concede(battle.key, (waiting,), waiting)
    assert over.over
    assert over.winner == waiting.enemy
    assert refused("over", services.concede, battle.key, BOTH, waiting.enemy)
    assert refused("over", services.give_order, battle.key, BOTH, over.version, Choose("more"))


def test_an_order_is_announced_and_cached_only_once_it_commits(transactional_db, battle):
    notices = []
    pubsub.subscribe(notifications.topic_of(battle.key), lambda notice: notices.append(notice["version"]))
    before, rows = state_of(battle), all_rows()
    with transaction.atomic():
        answer(battle)
        transaction.set_rollback(True)
    assert (notices, all_rows()) == ([], rows)
    assert state_of(battle) is before
    answer(battle)
    assert notices == [battle.version + 1]


def test_the_seed_is_shown_only_when_the_battle_is_over(battle):
    during = scene_for(battle, BOTH)
    after = scene_for(services.concede(battle.key, BOTH, Side.SOUTH), ())
    assert (during.seed, after.seed) == ("", SEED.hex())
    assert during.fingerprint == after.fingerprint == fingerprint(SEED)


def test_each_battle_has_a_seed_and_a_key_of_its_own():
    one, other = Battle(), Battle()
    assert one.seed != other.seed
    assert one.key != other.key


def test_only_the_side_that_is_asked_sees_the_question(battle):
    side = asked(battle)
    questions = [scene_for(battle, seats).view.question for seats in ((side,), BOTH, (side.enemy,), ())]
    assert questions == [state_of(battle).question] * 2 + [None] * 2


def test_one_who_holds_both_seats_sits_in_whichever_is_asked(south):
    battle = start(south, south)
    for side in Side:
        battle = answer_until(battle, lambda state, side=side: state.question.side is side)
        assert scene_for(battle, BOTH).view.audience is side


def test_each_audience_has_its_own_unbroken_numbers(battle, monkeypatch):
    told = (Event("", "to all"), Event("", "to south", secret_to=Side.SOUTH), Event("", "to all again"))
    ruling = referee.answer
    monkeypatch.setattr(referee, "answer", lambda *order: replace(ruling(*order), events=told))
    opening, after = battle.heard_public, answer(battle)

    def news_for(audience):
        return [(line.number - opening, line.event.text) for line in log_for(after, audience)[opening:]]

    assert news_for(Side.SOUTH) == [(1, "to all"), (2, "to south"), (3, "to all again")]
    assert news_for(Side.NORTH) == news_for(None) == [(1, "to all"), (2, "to all again")]


def test_the_log_can_be_read_backward_a_page_at_a_time(battle):
    battle = answer_until(battle, lambda state: state.position.turn == 2)
    whole = log_for(battle, None, limit=10_000)
    paged = log_for(battle, None, limit=7)
    assert paged == whole[-7:]
    while earlier := log_for(battle, None, before=paged[0].number, limit=7):
        paged = earlier + paged
    assert paged == whole
    assert [line.number for line in whole] == list(range(1, battle.heard_public + 1))
    assert log_for(battle, None, before=10**30, limit=1) == whole[-1:]
