"""A process keeps a battle's latest version in memory, though others may change it at any time."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.battles import history, mapping, services, states
from games.battles.models import STANDING_ORDERS, Battle, Visibility
from games.battles.scenes import log_for, scene_for, turns_for
from games.live.extra_panels import EXTRA_PANELS
from games.live.feeds import Feed
from rules.analysis.standing_orders import BY_POST, StandingOrders
from rules.engine.views import see
from rules.names import Side
from rules.refusal import Refusal
from rules.selfplay.player import RandomPlayer
from rules.utils.caching import MB, Cache
from tests.site.playing import BOTH, answer, default_order
from tests.table.scenes import changes_between, whole_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def elsewhere(monkeypatch):
    """Calls a function as another process would, with a cache of its own."""
    cache = Cache(10 * MB)

    def calling(function, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr(states, "_latest", cache)
            return function(*arguments)

    return calling


def at_random(battle, player):
    state = states.state_of(battle)
    order = player.answer(see(state.position, state.question, state.question.side))
    return services.give_order(battle.key, BOTH, battle.version, order)


def test_an_order_reads_neither_its_battle_nor_its_units(battle):
    with CaptureQueriesContext(connection) as queries:
        answer(battle)
    assert not [query for query in queries if 'FROM "battles_' in query["sql"]]


def test_a_process_applies_anothers_orders_from_the_log(battle, elsewhere):
    player = RandomPlayer("elsewhere")
    while not battle.over:
        for _ in range(1 + battle.version % 3):
            battle = battle if battle.over else elsewhere(at_random, battle, player)
        before = states.cached(battle.key).state.position.units
        with CaptureQueriesContext(connection) as queries:
            state = states.state_of(battle)
        assert [query["sql"].split(" FROM ")[1].split()[0] for query in queries] == ['"battles_logentry"']
        assert state == mapping.read(battle) == history.state_at(battle, battle.version)
        assert list(state.position.units) == list(mapping.read(battle).position.units)
    assert any(unit is before.get(key) for key, unit in state.position.units.items())


def test_an_order_for_a_version_that_another_process_has_passed_is_refused(battle, elsewhere):
    order = default_order(battle)
    elsewhere(answer, Battle.objects.get())
    with pytest.raises(Refusal, match="moved on"):
        services.give_order(battle.key, BOTH, battle.version, order)
    assert Battle.objects.get().version == battle.version + 1


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("visibility", Visibility.PRIVATE),
        ("revision", 7),
        ("warned", timezone.now() - timedelta(days=1)),
        ("standing_orders", STANDING_ORDERS.dumps({Side.NORTH: StandingOrders(BY_POST)})),
    ],
)
def test_an_order_rests_on_what_has_changed_without_a_new_version(battle, column, value):
    order = default_order(battle)
    Battle.objects.update(**{column: value})
    assert getattr(services.give_order(battle.key, BOTH, battle.version, order), column) == value
    assert getattr(states.cached(battle.key).battle, column) == value


@pytest.mark.parametrize("seed", ["one", "two"])
def test_a_feed_with_its_memo_sends_what_would_be_drawn_afresh(battle, seed):
    audiences, feed, player = [(Side.SOUTH,), (), (Side.NORTH,)], Feed(battle.key), RandomPlayer(seed)
    feed.catch_up(audiences)
    for seats in audiences:
        feed.whole(seats)
    while not battle.over:
        seats = audiences[battle.version % 3]
        before, heard = scene_for(battle, seats), battle.event_count(*seats or [None])
        battle = at_random(battle, player)
        after = scene_for(battle, seats)
        log = log_for(battle, after.view.audience, limit=battle.event_count(after.view.audience) - heard)
        earlier = turns_for(battle, after.view.audience, before=heard + 1)
        assert feed.catch_up(audiences, battle.version)[seats] == changes_between(before, after, log, earlier)
    extras = "".join(panel(battle, seats) for panel in EXTRA_PANELS.values())
    assert feed.whole(seats) == whole_of(after, turns_for(battle, after.view.audience)) + extras
