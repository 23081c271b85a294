"""The patches in a battle's log."""

from random import Random

import pytest
from msgspec import Raw, json

from rules.utils.patches import diff, keys_in, patched

KEYS = ("a", "b", "c", "0", "1", "")


def value(random, depth=3):
    match random.randrange(4 if depth else 2):
        case 0:
            return random.choice((None, True, 0, 1.5, "", "{", "[[", [], {}))
        case 1:
            return random.choices((1, "a"), k=random.randrange(3))
        case 2:
            return [value(random, depth - 1) for _ in range(random.randrange(4))]
    return {key: value(random, depth - 1) for key in random.sample(KEYS, random.randrange(5))}


def altered(random, data):
    if random.random() < 0.15 or not isinstance(data, dict | list):
        return random.choice((data, value(random)))
    items = list(data.items() if isinstance(data, dict) else enumerate(data))
    items = [(key, altered(random, each)) for key, each in items if random.random() < 0.9]
    if random.random() < 0.3:
        items.insert(random.randrange(len(items) + 1), (random.choice(KEYS), value(random)))
    if random.random() < 0.2:
        random.shuffle(items)
    return dict(items) if isinstance(data, dict) else [each for _, each in items]


def stored_patch(old, new):
    return json.decode(json.encode(diff(Raw(json.encode(old)), Raw(json.encode(new)))))


@pytest.mark.parametrize("seed", range(4))
def test_a_patch_gives_the_new_data_in_its_order_and_leaves_the_old(seed):
    random = Random(seed)
    for _ in range(500):
        old = value(random, 4)
        new, text = altered(random, old), json.encode(old)
        assert json.encode(patched(old, stored_patch(old, new))) == json.encode(new)
        assert json.encode(old) == text


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ({"a": 1, "b": {"c": 2, "d": 3}}, {"a": 1, "b": {"c": 2, "d": 4}}, {"b": {"d": [4]}}),
        ({"a": 1, "b": 2}, {"b": 2, "c": 3}, {"c": [3], "a": []}),
        ({"a": 1, "b": 2}, {"b": 2, "a": 5}, [{"a": [5]}, ["b", "a"]]),
        (
            {"a": [{"x": 1}, {"x": 2}, {"x": 3}]},
            {"a": [{"x": 1}, {"x": 4}]},
            {"a": {"1": {"x": [4]}, "2": []}},
        ),
        ({"a": [1, 2]}, {"a": [1]}, {"a": [[1]]}),
    ],
)
def test_the_stored_form_stays_as_it_is(old, new, patch):
    assert stored_patch(old, new) == patch
    assert patched(old, patch) == new
    assert set(keys_in(patch)) == {key for key in old | new if old.get(key) != new.get(key)}
