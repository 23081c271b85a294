"""Marks units' names in a sentence, so that each wears its side's colour and can light its unit on the table."""

import re
from collections.abc import Iterable

from django.utils.safestring import SafeString

from games.table.drawing.svg import joined, tag
from rules.model.units import Unit


def named(text: str, units: Iterable[Unit]) -> SafeString:
    """Returns text as HTML, with these units' names marked. Of two that begin alike, the longer is tried first."""
    by_name = {unit.name: unit for unit in units if unit.name and unit.name in text}
    if not by_name:
        return joined([text])
    names = "|".join(map(re.escape, sorted(by_name, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({names})(?!\w)", text)
    return joined(name_of(by_name[piece]) if n % 2 else piece for n, piece in enumerate(pieces))


def name_of(unit: Unit) -> SafeString:
    return tag("span", unit.name, class_=f"name {unit.side}", data_lights=unit.id)
