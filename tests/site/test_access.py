import pytest
from django.contrib.auth.models import AnonymousUser

from games.battles.access import seats_of
from games.battles.models import Visibility
from rules.names import Side
from tests.site.playing import BOTH, start


@pytest.mark.parametrize(
    ("visibility", "for_others"),
    [(Visibility.PUBLIC, 200), (Visibility.LINK, 200), (Visibility.PRIVATE, 404)],
)
def test_who_may_open_a_battle(browser_of, south, north, stranger, visibility, for_others):
    page = start(south, north, visibility).get_absolute_url()
    statuses = [browser_of(visitor).get(page).status_code for visitor in (south, north, stranger, None)]
    assert statuses == [200, 200, for_others, for_others]


def test_only_the_players_have_seats(battle, south, north, stranger):
    seats = [seats_of(visitor, battle) for visitor in (south, north, stranger, AnonymousUser())]
    assert seats == [(Side.SOUTH,), (Side.NORTH,), (), ()]


def test_one_player_may_hold_both_seats(south):
    assert seats_of(south, start(south, south)) == BOTH
