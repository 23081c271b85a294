from random import Random

from benchmarks.kills import play_through_kills
from benchmarks.reenactment import Reenactment


def test_ten_kills_lose_no_order_repeat_none_and_change_no_die(new_site, rehearsal):
    site = new_site()
    with site.server() as server, site.opened():
        play = Reenactment(rehearsal)
        assert play_through_kills(play, server, Random(0)).total() == 10
        assert play.differences() == []
        assert play.battle.over
        assert "ERROR" not in server.errors()
