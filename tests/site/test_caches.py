"""What players can fill is bounded in bytes."""

import re
import tracemalloc
from itertools import islice
from random import Random

import pytest

from games.battles.states import size_of_state
from rules.selfplay.battles import exchanges
from rules.utils.caching import MB, Cache, Memo, cached, size_of
from tests.server import ROOT

# No entry of these can be much larger than another, so a count bounds their bytes.
OF_EVEN_SIZE = {"heading", "listing", "wounds_dealt", "_failures_of"}


def test_only_caches_of_small_entries_count_them():
    counting = set()
    for path in (path for folder in ("config", "games", "rules") for path in (ROOT / folder).rglob("*.py")):
        text = path.read_text("utf-8")
        counting.update(re.findall(r"@lru_cache.*\n\s*def (\w+)", text))
        assert "LRUCache" not in text or path.name == "caching.py", path
    assert counting == OF_EVEN_SIZE


@pytest.mark.parametrize("seed", range(3))
def test_a_cache_holds_no_more_than_its_bytes_whatever_its_keys_and_values(seed):
    random = Random(seed)
    spelled = cached(MB)(lambda text, times: [f"{text[:9]}{number}" for number in range(times)])
    tracemalloc.start()
    for _ in range(100):
        spelled(random.randbytes(random.choice((1, 50_000))).hex(), random.choice((0, 10, 1000)))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 0.7 * MB < held < 1.2 * MB


def test_a_result_is_worked_out_once_until_newer_ones_push_it_out():
    asked = []
    text_of = cached(25_000)(lambda letter: asked.append(letter) or letter * 10_000)
    assert [text_of(letter)[0] for letter in "abacab"] == list("abacab")
    assert asked == list("abcb")


def test_a_value_too_large_to_keep_still_replaces_the_old_one():
    cache = Cache(1000)
    cache.put("battle", "old", 10)
    cache.put("battle", "new", 2000)
    assert cache.get("battle") is None


def test_a_state_is_no_larger_than_its_estimate():
    for exchange in islice(exchanges("sizes/0"), 0, 100, 20):
        state = exchange.ruling.state
        assert size_of_state(state) / 4 < size_of(state) < size_of_state(state)


def test_a_memo_works_again_only_when_the_inputs_for_that_thing_differ():
    memo, asked = Memo(), []

    def total(numbers):
        asked.append(numbers)
        return sum(numbers)

    calls = (([1, 2], "a"), ([1, 2], "a"), ([5], "b"), ([1, 2], "a"), ([4], "a"), ([1, 2], "a"))
    assert [memo(total, numbers, of=thing) for numbers, thing in calls] == [3, 3, 5, 3, 4, 3]
    assert asked == [[1, 2], [5], [4], [1, 2]]
