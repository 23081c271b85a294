"""Finds what differs between two JSON texts, as a patch that turns the first one's data into the second's.

Patches are stored, so their form cannot change:

| Patch | Means |
|---|---|
| `[value]` | Replace it with this |
| `{key: patch}` | Patch these keys of an object, or places of an array. New ones go last, and `[]` removes one |
| `[{key: patch}, keys]` | The same, and then put the object's keys in this order |

JSON Patch and JSON Merge Patch would both lose the order of keys, which is the order of a battle's units.
"""

from collections.abc import Collection
from typing import Any

from msgspec import Raw, json

Patch = Any

_OBJECT, _ARRAY = json.Decoder(dict[str, Raw]), json.Decoder(list[Raw])
_ARRAYS_OF_MORE = (b"[{", b"[[")  # an array of plain values is shorter than its patch


def diff(old: Raw, new: Raw) -> Patch:
    """Returns a patch, for encoding as JSON. Parts whose text is the same are never parsed."""
    old_start, new_start = bytes(memoryview(old)[:2]), bytes(memoryview(new)[:2])
    if old_start[:1] == new_start[:1] == b"{":
        was, now = _OBJECT.decode(old), _OBJECT.decode(new)
        keys, changes = list(now), _changes(was, now)
        is_in_order = keys == list(was) or keys == [key for key in was | now if key in now]
        return changes if is_in_order else [changes, keys]
    if old_start in _ARRAYS_OF_MORE and new_start in _ARRAYS_OF_MORE:
        return _changes(_by_place(_ARRAY.decode(old)), _by_place(_ARRAY.decode(new)))
    return [new]


def patched(old: Any, patch: Patch) -> Any:
    """Returns plain data with a decoded patch applied. It leaves `old` as it is, and shares its unchanged parts."""
    match patch:
        case [new]:
            return new
        case [changes, keys]:
            new = patched(old, changes)
            return {key: new[key] for key in keys}
    if not isinstance(old, dict):
        return list(patched(_by_place(old), patch).values())
    new = dict(old)
    for key, change in patch.items():
        if change == []:
            new.pop(key, None)
        else:
            new[key] = patched(old.get(key), change)
    return new


def keys_in(patch: Patch) -> Collection[str]:
    """Returns the keys of an object that a patch changes."""
    changes: dict[str, Patch] = patch[0] if isinstance(patch, list) else patch
    return changes.keys()


def _changes(old: dict[str, Raw], new: dict[str, Raw]) -> dict[str, Patch]:
    changes = {
        key: diff(old[key], text) if key in old else [text]
        for key, text in new.items()
        if old.get(key) != text
    }
    return changes | {key: [] for key in old if key not in new}


def _by_place(array: Collection[Any]) -> dict[str, Any]:
    return {str(place): value for place, value in enumerate(array)}
