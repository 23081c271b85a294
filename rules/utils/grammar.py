"""Provides English for the log and the pages: plurals, verbs that agree, articles and lengths."""

import re
from collections.abc import Sequence

ORDINALS = (
    *("First", "Second", "Third", "Fourth", "Fifth", "Sixth"),
    *("Seventh", "Eighth", "Ninth", "Tenth", "Eleventh", "Twelfth"),
)

_IRREGULAR = {"are": "is", "have": "has", "were": "was"}
_SUFFIX = re.compile(r" (of|on|with|from) .*| \d+$")  # what follows the noun that a name is built on


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:.10g} {noun if number == 1 else plural or noun + 's'}"


def numbered(names: Sequence[str], form: str = "{} #{}") -> list[str]:
    """Returns the names, with those that occur more than once numbered from 1."""
    return [
        form.format(name, names[:place].count(name)) if names.count(name) > 1 else name
        for place, name in enumerate(names, 1)
    ]


def ordinal(place: int) -> str:
    """Returns "First" to "Twelfth", and "13th" and so on for any other place."""
    if 0 < place <= len(ORDINALS):
        return ORDINALS[place - 1]
    endings = {} if place // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def singular(verb: str) -> str:
    """Turns a verb from what "they" do into what "it" does."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb + ("es" if verb.endswith(("ch", "sh", "s", "x", "o")) else "s")


def is_plural(name: str) -> bool:
    """Judges a name by its noun: "Harpies 2" and "Great Cannon crew" are plural, and "Pegasus" is not."""
    return bool(re.search(r"([^su]s|men|\bcrew)$", _SUFFIX.sub("", name)))


def has_article(name: str) -> bool:
    return name.lower().startswith("the ")


def with_the(name: str) -> str:
    """Puts "the" before a name, unless it has that or an owner already: the Clanrats, but Orla's Guard."""
    return name if re.match(r"\S+['\u2019]s? ", name) else f"the {name[4:] if has_article(name) else name}"


def inches(length: float) -> str:
    return f'{round(length, 1):g}"'
