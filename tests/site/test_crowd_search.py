"""How the crowd benchmark settles on a rate, given a site whose limits are known."""

import pytest

from benchmarks.crowd import LEGS, MOST_LEGS, TRIAL, TRIALS, Crowd, Outcome, Search


class KnownSite(Search):
    """Takes any rate for a short trial. For longer, it lags or grows when it is given over 100 orders a second."""

    def __init__(self, lag, growth):
        super().__init__("Site", None, Crowd(seed=1, battles=200, processes=1))
        self.lag, self.growth, self.megabytes = lag, growth, 400

    def play(self, asked):
        is_overrun = asked.orders > TRIAL and asked.rate > 100
        self.megabytes += self.growth * is_overrun
        return Outcome([10.0 + self.lag * is_overrun] * 200 * asked.orders, self.megabytes)


@pytest.mark.parametrize(("lag", "growth"), [(25, 0), (0, 80)])
def test_the_rate_is_one_that_lasts_through_the_long_run(lag, growth):
    site = KnownSite(lag, growth)
    site.time_when_idle()
    for _ in range(TRIALS):
        site.try_next_rate()
    rates = [site.run_next_leg()[2] for _ in range(MOST_LEGS) if not site.has_lasted]
    assert rates[0] == 154
    assert rates[-LEGS:] == [98] * LEGS
    assert site.result()[3:6] == ("98", 6000, 10.0)
