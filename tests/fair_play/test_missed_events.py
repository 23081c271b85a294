from rules.orders import Advance
from tests.fair_play.field import SOUTHS_TURN, give, unit


def test_a_player_is_told_what_he_has_not_seen(battle, north, south, browser_of):
    def told(player, seen=""):
        return browser_of(player).get(f"/battles/{battle.key}/meanwhile/", {"seen": seen}).text

    assert told(north) == ""
    give(battle, *SOUTHS_TURN)
    assert "Halberdiers</span> moved 2&#34;" in told(north)
    assert f"Warriors</span> {len(unit(battle, 'warriors').lost)} model" in told(north)
    assert "Halberdiers" not in told(north, seen=2)
    assert told(north, seen=4) == told(north, seen="9" * 50) == told(south) == ""

    give(battle, Advance("warriors", 1))  # from another browser
    assert told(north, seen=1) == ""
