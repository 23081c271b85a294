"""The upgrade works out from a battle's log what 0.1.0 did not store."""

from importlib import import_module

import pytest
from django.apps import apps

from games.agreements import services
from games.agreements.changes import FreeDice, SetDeadline
from games.battles.services import undo
from rules.orders import Done
from rules.refusal import Refusal
from tests.fair_play.field import ADVANCE, NORTH, fresh, give, let_pass
from tests.fair_play.test_proposals import agree
from tests.fair_play.test_undo_and_the_opponent import at_deployment, deploy_one
from tests.site.playing import asked


def upgrade():
    import_module("games.battles.migrations.0003_upgrade_battles").fill(apps, None)


def test_it_finds_the_deadline_at_each_version(battle):
    for motion in (*map(SetDeadline, (90, 8 * 24 * 60, 0, 2)), FreeDice(1, "d6"), SetDeadline(5)):
        agree(battle, motion)
    give(battle, ADVANCE, Done())
    deadlines = battle.log.order_by("version").values_list("deadline", flat=True)
    expected = list(deadlines)
    battle.log.update(deadline=None)
    upgrade()
    assert list(deadlines.all()) == expected


def test_the_30_days_are_counted_from_it(battle):
    let_pass(battle, days=365)
    upgrade()
    with pytest.raises(Refusal, match="23 days"):
        services.warn(battle.key, NORTH)


@pytest.mark.parametrize("ordered_before", [True, False])
def test_an_undo_does_not_bring_back_a_clock_from_before_it(south, north, ordered_before):
    battle = at_deployment(south, north)
    slow = asked(battle)
    let_pass(battle, days=365)
    if not ordered_before:
        upgrade()
    while asked(fresh(battle)) is slow:
        deploy_one(fresh(battle))
    if ordered_before:
        upgrade()
    undo(battle.key, (slow,), fresh(battle).version)
    with pytest.raises(Refusal, match="23 days"):
        services.warn(battle.key, (slow.enemy,))
