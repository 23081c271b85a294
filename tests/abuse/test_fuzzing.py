"""A short, seeded run of each fuzzer. scripts/fuzz.py makes long ones."""

from itertools import islice

import pytest

from tests.abuse import fuzzing


@pytest.mark.parametrize(
    ("cases", "number"),
    [
        (lambda: fuzzing.orders("suite", each=4), 300),
        (lambda: fuzzing.trials("suite"), 200),
        (lambda: fuzzing.rosters("suite"), 200),
    ],
    ids=["orders", "trials", "rosters"],
)
def test_spoiled_input_is_taken_or_clearly_refused(cases, number):
    found = dict(fuzzing.outcomes(islice(cases(), number)))
    assert found.keys() == {"taken", "refused"}, found


def test_a_crash_and_a_hang_are_both_faults(monkeypatch):
    def spin():
        while True:
            pass

    monkeypatch.setattr(fuzzing, "HANG", 0.05)
    found = [outcome.split()[0] for outcome, _ in fuzzing.outcomes([("", {}.popitem), ("", spin)])]
    assert found == ["KeyError", "Hang"]
