"""Writes a report's sentences from the phrases in `phrases.toml`. The same battle always gets the same words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from string import Formatter
from typing import NamedTuple

from rules.analysis.story.deeds import Act, Deed
from rules.analysis.story.summary import Honour
from rules.model.position import Position
from rules.model.units import Category, Unit
from rules.names import Side
from rules.rosters.catalogue import catalogues
from rules.rosters.naming import lists_in, people_of
from rules.utils.data_files import merged_tables
from rules.utils.grammar import counted, has_article

_OWNED_OR_NUMBERED = re.compile(r"^\S+['\u2019]s? | \d+$")
_HEAVY = 5
_TOLLS = (Act.SHOOT, Act.KILL, Act.DEADLY_SPELL)
_DONE_TO_OTHERS = (*_TOLLS, Act.MISHAP, Act.WIN)
_AGREEING = ("was", "they", "them", "their")


class Run(NamedTuple):
    """Some words, and whose they are if they are a name."""

    text: str
    side: Side | None = None


RichText = list[Run]


@cache
def phrasebook() -> dict[str, dict[str, list[str]]]:
    return merged_tables(Path(__file__).with_name("phrases.toml"), dict[str, list[str]])


def plain(passage: RichText) -> str:
    return "".join(run.text for run in passage)


def paragraph(sentences: Sequence[RichText]) -> RichText:
    return [run for sentence in sentences for run in (Run(" "), *sentence)][1:]


def citation(honour: Honour) -> tuple[str, str]:
    """Returns an honour's title, and what it is for."""
    title, reason = phrasebook()["honours"][honour.distinction]
    return title, reason.format(
        number=honour.number,
        points=counted(honour.number, "point"),
        kills=counted(honour.roll.kills, "kill"),
        price=f"{honour.roll.unit.cost:g}",
        turns=counted(honour.number, "turn"),
    )


class Narrator:
    def __init__(self, deployed: Position, seed: str) -> None:
        self._deployed, self._random = deployed, Random(seed)
        self._decks: dict[tuple[str, str], list[str]] = {}
        self._last: Deed | None = None
        self._namesakes = Counter(unit.name for unit in deployed.units.values())

    def tell(self, deed: Deed) -> RichText:
        """Returns a deed as a sentence.

        Deeds are to be told in order, since a pronoun may stand for those of the sentence before.
        """
        shade = next(shade for shade in _shades(deed, self._last) if shade in phrasebook()[deed.topic])
        self._last = deed
        return self._about(deed, shade)

    def title(self, deed: Deed) -> str:
        self._last = None
        return plain(self._about(deed, "title"))

    def say(
        self,
        topic: str,
        side: Side,
        shade: str = "plain",
        who: Sequence[Unit] = (),
        whom: Sequence[Unit] = (),
        **facts: int | str,
    ) -> RichText:
        runs: RichText = []
        phrase = self._deal(topic, shade)
        for literal, slot, form, _ in Formatter().parse(phrase):
            runs.append(Run(literal))
            if slot in ("who", "whom"):
                units = who if slot == "who" else whom
                as_crew = any(f"{slot}:{each}" in phrase for each in ("crew", "they", "them"))
                runs += _agreeing(units, form, as_crew) if form in _AGREEING else self._names(units, form)
            elif slot in ("army", "enemy"):
                named = side if slot == "army" else side.enemy
                runs += _in_a_sentence(self._deployed.armies[named].name, named)
            elif slot == "toll":
                runs += [Run(f"{_in_words(facts['number'])} of "), *self._names(whom, "members")]
            elif slot:
                runs += _in_a_sentence(_in_words(facts[slot]))
        first, *rest = (run for run in runs if run.text)
        return [first._replace(text=first.text[0].upper() + first.text[1:]), *rest]

    def _about(self, deed: Deed, shade: str) -> RichText:
        facts: dict[str, int | str] = {"number": deed.number, "cost": deed.cost, "detail": deed.detail}
        who = deed.who[:1] if shade == "title" else deed.who
        return self.say(deed.topic, who[0].owner, shade, who, deed.whom, **facts)

    def _deal(self, topic: str, shade: str) -> str:
        if not (deck := self._decks.get((topic, shade))):
            phrases = phrasebook()[topic][shade]
            deck = self._decks[topic, shade] = self._random.sample(phrases, len(phrases))
        return deck.pop()

    def _names(self, units: Sequence[Unit], form: str | None) -> RichText:
        runs, units = [], [each for unit in units for each in self._whoever_is_left(unit)]
        for place, unit in enumerate(units):
            if place:
                runs.append(Run(" and " if place == len(units) - 1 else ", "))
            runs += self._name(unit, form)
        return runs

    def _whoever_is_left(self, unit: Unit) -> list[Unit]:
        """Returns a unit, or the characters who fight on in its name if the regiment is dead."""
        if unit.guests and unit.guests == unit.models:
            return [self._deployed.units.get(guest.home, unit) for guest in unit.guests]
        return [unit]

    def _name(self, unit: Unit, form: str | None) -> RichText:
        """Names a unit in a sentence: the Clanrats, the Mortar crew; but Grimbold, and Orla's Guard."""
        first = self._deployed.units.get(unit.id, unit)
        name = first.name + " crew" * _means_crew(first, unit, form)
        if has_article(name) or _is_proper(first):
            return _in_a_sentence(name, unit.owner)
        if self._namesakes[first.name] > 1:
            name = f"{people_of(unit.owner, lists_in(self._deployed))} {name}"
        return [Run("the "), Run(name, unit.owner)]


def _in_a_sentence(name: str, side: Side | None = None) -> RichText:
    """Returns a name as it is, but with any article in lower case."""
    article, _, rest = name.partition(" ")
    return [Run(f"{article.lower()} "), Run(rest, side)] if has_article(name) else [Run(name, side)]


def _ids(units: Sequence[Unit]) -> set[str]:
    return {unit.id for unit in units}


def _shades(deed: Deed, last: Deed | None) -> Iterator[str]:
    """Yields the variants of phrase that fit a deed and the one told before it, the closest first."""
    if last and _ids(deed.who) == _ids(last.whom if last.act in _DONE_TO_OTHERS else last.who):
        yield "again"
    if last and last.act in _TOLLS and _ids(deed.who) == _ids(last.who):
        yield "also"
    if deed.act is Act.WIN and not (deed.number and deed.cost):
        yield "clean" if deed.number > 1 else "bloodless"
    if deed.act is Act.WIN and deed.number <= deed.cost:
        yield "costly"
    if deed.number >= _HEAVY:
        yield "heavy"
    if deed.number == 1:
        yield "one"
    if deed.whom and deed.whom[0].id != deed.who[0].id:
        yield "other"
    yield "plain"


def _agreeing(units: Sequence[Unit], word: str, as_crew: bool) -> RichText:
    unit, plural = units[0], "were" if word == "was" else word
    if len(units) > 1 or (as_crew and unit.machine):
        return [Run(plural)]
    return [Run(unit.verb(plural) if word == "was" else unit.pronoun(plural))]


def _means_crew(deployed: Unit, now: Unit, form: str | None) -> bool:
    if deployed.machine:
        return bool(form) or not now.machine
    return form == "members" and deployed.category is Category.MACHINE and not deployed.name.endswith("s")


def _is_proper(unit: Unit) -> bool:
    """Returns whether a name takes no article: it has an owner or a number, or a player gave it to a character."""
    is_person = unit.category is Category.CHARACTER or (unit.category is Category.MONSTER and unit.body)
    return bool(_OWNED_OR_NUMBERED.search(unit.name) or (is_person and not unit.name.endswith(_titles())))


@cache
def _titles() -> tuple[str, ...]:
    return tuple(entry.name for catalogue in catalogues().values() for entry in catalogue.entries.values())


def _in_words(fact: int | str) -> str:
    words = phrasebook()["numbers"]["words"]
    return words[fact] if isinstance(fact, int) and fact < len(words) else str(fact)
