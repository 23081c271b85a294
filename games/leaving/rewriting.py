"""Changes the words in stored rows, whether they are plain text or part of the referee's JSON."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from msgspec import json

from games.battles.mapping import as_text

Rewrite = Callable[[str], str]

_OF_A_BATTLE = {"position", "question", "open_step", "events", "changes", "data"}
_JSON_COLUMNS = _OF_A_BATTLE | {"remainder", "happenings", "host", "result"}
# The columns and keys that hold words for people. Any other string may be an id.
_WORDING = frozenset((
    "name", "south_army", "north_army", "description", "text", "verdict", "reason", "reasons",
    "prompt", "label", "about", "wording", "displaced", "notice", "deeds", "gains", "subject",
))  # fmt: skip
_COLUMNS = _JSON_COLUMNS | _WORDING | {"fate"}  # a veteran's is a sentence, but in JSON a model's is an id


def rewrite_rows(rows: QuerySet[Any], rewrite: Rewrite) -> None:
    """Rewrites the words in these rows. It reads one at a time, since a log may be large."""
    fields = [field for field in rows.model._meta.fields if field.attname in _COLUMNS]
    for pk in list(rows.values_list("pk", flat=True)):
        row = rows.model.objects.filter(pk=pk)
        old = row.values(*(field.name for field in fields)).get()
        new = {field.name: _column(field, old[field.name], rewrite) for field in fields if old[field.name]}
        if changed := {name: value for name, value in new.items() if value != old[name]}:
            row.update(**changed)


def _column(field: Any, value: Any, rewrite: Rewrite) -> object:
    if field.name in _JSON_COLUMNS:
        data = json.decode(value)
        return value if (new := rewritten(data, rewrite)) == data else as_text(new)
    if isinstance(value, str):
        return rewrite(value)[: field.max_length]
    return rewritten(value, rewrite, field.name)


def rewritten(data: object, rewrite: Rewrite, key: str = "") -> object:
    match data:
        case dict():
            # A patch names the places of an array by their numbers.
            return {
                name: rewritten(value, rewrite, key if name.isdecimal() else name)
                for name, value in data.items()
            }
        case list() | tuple():
            return [rewritten(value, rewrite, key) for value in data]
        case str() if key in _WORDING:
            return rewrite(data)
    return data


def words_in(data: object) -> set[str]:
    """Returns every string that `rewritten` would look at."""
    found = set()

    def note(words: str) -> str:
        found.add(words)
        return words

    rewritten(data, note)
    return found
