"""A list typed by a player, or printed by another builder: which lines are units, and where each ends."""

import re
from dataclasses import dataclass, field

from rules.armies.catalogue import catalogues
from rules.armies.reading import numbers
from rules.armies.reading.aliases import common_aliases
from rules.armies.reading.armies import armies_in, army_named, likeliest_army
from rules.armies.reading.rows import Row, rows_of
from rules.armies.reading.vocabulary import Gear, Vocabulary, vocabulary_of
from rules.armies.reading.words import key_of, words_in
from rules.armies.reading.written import Host, WrittenList, WrittenUnit, check_size
from rules.parts import Profile
from rules.units import Category

_TOTAL = re.compile(
    r"(?:grand |army |points |list )?total(?: army| points| roster)?(?: cost| points| value)?", re.I
)
_NOT_A_UNIT = re.compile(
    r"sub-? ?total|total\b|created with|generated (?:by|with)|exported |https?:|\[?www\.|models in army"
    r"|(?:casting|dispel|power) (?:dice|pool)|categories:|(?:special )?rules:|profiles?:|[\d.]+ ?%",
    re.I,
)
_STAT_HEADING = re.compile(r"\bMv? WS BS St? To? Wo? In? At? Ld\b", re.I)
_TITLE = re.compile(r"\b(?:army(?! standard| general)|list|roster)\b", re.I)
_NOTES = re.compile(r"notes?:", re.I)
_COUNTED = re.compile(r"\d{1,3} ?x? (?!p(?:oin)?ts?\b)[^\W\d]", re.I)
_DETACHMENT = re.compile(r"(?:detachment|detach|det)\b(?: of)?[-.: ]*|\(detachment\)", re.I)
_UNFINISHED = re.compile(r"(?:[,&]|\b(?:and|with|of|the|w/))$", re.I)
_CARRIED_ON = re.compile(r"[;,(&]|(?:and|with|selections|options|equipment|upgrades)\b|w/", re.I)
_NAME_ENDS = re.compile(r"[,;:(\[]| - | with | w/", re.I)
_SMALLEST_ARMY = 500  # an opening line that costs this much, and is no entry, is a title


def read_typed(text: str, army: str | None) -> WrittenList:
    rows = rows_of(text)
    titled = next(filter(None, (army_named(row.text) for row in rows[:3])), None)
    told = army or titled or likeliest_army(row.text for row in rows)
    return _Typescript(told).read(rows)


@dataclass
class _Block:
    """The rows of one unit."""

    first: Row
    section: str
    rows: list[Row] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    profile: Profile | None = None
    points: float | None = None  # from a line or a column of their own
    champions: int = 0  # who have their own row in a table, and are not in its count
    home_made: str = ""

    @property
    def text(self) -> str:
        text = ""
        for part in self.parts:
            text += f" {part}" if not text or _UNFINISHED.search(text[-6:]) else f", {part}"
        return text.strip()

    @property
    def is_priced(self) -> bool:
        return self.points is not None or any(map(numbers.has_points, self.parts[:1] + self.parts[-1:]))

    def unit(self) -> WrittenUnit:
        text, detached = _DETACHMENT.subn("", self.text, count=1)
        counted = numbers.take_count(text.strip())
        words, points = numbers.take_points(counted.words)
        return WrittenUnit(
            text=" ".join(row.written for row in self.rows),
            words=words,
            count=counted.count and counted.count + self.champions,
            count_is_bare=counted.bare,
            copies=counted.copies,
            points=points if self.points is None else self.points,
            name=self.first.quoted,
            host=next((row.host for row in self.rows if row.host), Host() if detached else None),
            profile=self.profile,
            section=self.section,
            home_made=self.home_made,
        )


class _Typescript:
    def __init__(self, army: str | None) -> None:
        self.army = army if army in catalogues() else None
        self.other_army = "" if self.army else army or ""
        self.vocabulary: Vocabulary = vocabulary_of(self.army)
        self.headings = {key_of(heading) for heading in common_aliases().headings}
        self.gear_words = {key_of(word) for word in common_aliases().gear}
        self.blocks: list[_Block] = []
        self.open: _Block | None = None
        self.passed_over: list[str] = []
        self.section = self.name = self.description = ""
        self.limit: float | None = None
        self.total: float | None = None
        self.tabulated = False  # each unit is a row: name, count, characteristics, cost

    def read(self, rows: list[Row]) -> WrittenList:
        for row, following in zip(rows, [*rows[1:], None], strict=False):
            if self._is_no_unit(row):
                self.passed_over.append(row.written)
            else:
                self._take(row, following)
        return WrittenList(
            units=tuple(block.unit() for block in self.blocks),
            army=self.army,
            other_army=self.other_army,
            name=self.name,
            description=self.description,
            limit=int(self.limit) if self.limit else None,
            total=self.limit if self.tabulated and self.total is None else self.total,
            passed_over=tuple(self.passed_over),
        )

    def _is_no_unit(self, row: Row) -> bool:
        """Notes what it says of the whole army, if anything."""
        label = " ".join(re.findall(r"[^\W\d]+", re.sub(r"(?i)(?<![a-z])(?:points?|pts?)\b", "", row.text)))
        if _TOTAL.fullmatch(label):
            self.total = next(iter(numbers.sums_in(row.text)), self.total)
            self.open = None
        elif _STAT_HEADING.search(row.text):
            self.tabulated |= "##" in row.written[2:]
        elif _NOTES.match(row.text):
            self.description = row.quoted or row.text.partition(":")[2].strip()
        elif self._is_heading(label, row):
            self.section, self.open = label, None
        elif not self.blocks and self._is_title(row):
            self._take_title(row)
        else:
            return bool(_NOT_A_UNIT.match(row.text))
        return True

    def _is_heading(self, label: str, row: Row) -> bool:
        if self.vocabulary.entries.named(label) and not re.match(r"(?i)(?:lords|heroes)\b", label):
            return False
        bare = re.sub(r"(?i) (?:units?|choices?|total|subtotal)$", "", label)
        return key_of(bare) in self.headings and not row.text[0].isdigit()

    def _is_title(self, row: Row) -> bool:
        if _COUNTED.match(row.text):
            return False
        if (_TITLE.search(row.text) and not self._has_gear(row.text)) or army_named(row.text):
            return True
        if self._names_entry(row.text) or self._has_gear(row.text) or numbers.take_stats(row.text)[1]:
            return False
        if sums := numbers.sums_in(row.text):
            return max(sums) >= _SMALLEST_ARMY or bool(re.search(r"(?i)\d(?:th|rd) ed", row.text))
        return not self.section and (bool(self.army) or not self.passed_over)

    def _take_title(self, row: Row) -> None:
        sums = numbers.prices_in(row.text) or [
            n for n in numbers.sums_in(row.text) if n >= 250 and n % 50 == 0
        ]
        if re.search(r"(?i)\d \d{3} ?p", row.text):
            sums = numbers.sums_in(row.text)
        self.limit = self.limit or max(sums, default=None)
        self.name = self.name or row.quoted or re.sub(r"\s*\[[^\]]*\]", "", row.text)
        if not self.army and not self.other_army:
            self.other_army = next((a for a in armies_in(row.text) if a not in catalogues()), "")

    def _take(self, row: Row, following: Row | None) -> None:
        text, stats = numbers.take_stats(row.text)
        if self.open and row.design:
            self.open.home_made = row.design
            return
        if numbers.is_only_points(row.text) and not (row.quoted or stats):
            self._take_points(row)
            return
        block = self.open if self.open and self._continues(self.open, row, following) else self._begin(row)
        block.rows.append(row)
        if stats and self.tabulated:
            self._take_table_row(block, text, stats)
            return
        block.profile = block.profile or numbers.profile_of(stats)
        if row is block.first or not stats:  # a later row of characteristics only repeats a name
            block.parts.append(text)

    def _begin(self, row: Row) -> _Block:
        self.open = _Block(row, self.section)
        self.blocks.append(self.open)
        check_size(len(self.blocks))
        return self.open

    def _take_points(self, row: Row) -> None:
        if self.open and self.open.points is None:
            self.open.points = numbers.sums_in(row.text)[0]
            self.open.rows.append(row)
        else:
            self.passed_over.append(row.written)

    def _take_table_row(self, block: _Block, name: str, stats: list[str]) -> None:
        count, *characteristics, cost = stats
        if not block.parts:
            block.parts.append(f"{count} {name}")
            block.points = next(iter(numbers.sums_in(cost)), None)
            # Blank columns vanish, so only a full row, with its unit strength, can be trusted.
            block.profile = numbers.profile_of(characteristics[:-1])
        else:
            block.parts.append(name)
            block.champions += Gear(("champion",)) in self.vocabulary.gear.named(name)

    def _continues(self, block: _Block, row: Row, following: Row | None) -> bool:
        text, stats = numbers.take_stats(row.text)
        if self.tabulated:
            return not stats or stats[-1].startswith("[")
        if row.margin.lstrip().startswith(".") and "." not in block.first.margin:
            return True  # BattleScribe's mark of a part
        if stats and not block.profile and numbers.leading_count(text).count is None:
            return not self._names_entry(text) or self._repeats_name(block, text)
        if _CARRIED_ON.match(text) or not text:
            return not row.quoted or bool(text)
        if self._names_entry(text):
            return self._is_part_of(block, row)
        if _UNFINISHED.search(block.parts[-1][-6:]) and block.points is None:
            return True
        return self._is_equipment(block, row, following)

    def _is_part_of(self, block: _Block, row: Row) -> bool:
        """For a line that names an entry, and may yet be an option: "Spears", "Champion", "Griffon"."""
        counted = numbers.take_count(row.text)
        words = words_in(counted.words)
        naming, (gear, length) = self.vocabulary.naming(words), self.vocabulary.gear.opening(words)
        if counted.count is not None or row.quoted or (not naming.slugs and length < naming.length):
            return False
        if length > naming.length:
            return True
        entry = self.vocabulary.catalogue_entries[naming.slugs[0]] if naming.slugs else None
        if entry and gear and length == naming.length and entry.category is Category.REGIMENT:
            return not (block.is_priced and numbers.has_points(row.text)) or row.is_under(block.first)
        if not row.is_under(block.first):
            return bool(gear) and naming.slugs == ("champion",) and len(words) == length
        is_mount = bool(entry and entry.beast) and not numbers.has_points(row.text)
        return bool(gear) or is_mount or naming.slugs == ("battle-standard",)

    def _is_equipment(self, block: _Block, row: Row, following: Row | None) -> bool:
        """For a line that names no entry."""
        counted = numbers.take_count(row.text)
        if row.quoted or (counted.count or 0) > 3:
            return False
        name = words_in(_NAME_ENDS.split(numbers.take_points(counted.words)[0])[0])
        _, known = self.vocabulary.gear.opening(name)
        if known and (known == len(name) or not self.other_army):
            return True
        if re.fullmatch(r"(?i)(?:wizard |magic )?(?:level|lvl?)\.? ?\d(?: wizard)?", row.text):
            return True
        if counted.count is not None:
            return False
        if self.gear_words & {word.stem for word in name}:
            return not block.is_priced or not numbers.has_points(row.text) or row.is_under(block.first)
        awaits_points = not block.is_priced and following and numbers.is_only_points(following.text)
        return bool(awaits_points) or row.is_under(block.first)

    def _names_entry(self, text: str) -> bool:
        words = words_in(numbers.leading_count(_DETACHMENT.sub("", text, count=1)).words)
        naming = self.vocabulary.naming(words)
        is_gear = naming.length < len(words) and words[naming.length].stem == "of"  # "Sword of Justice"
        return bool(naming.length) and not (is_gear and words[0].stem in self.gear_words)

    def _repeats_name(self, block: _Block, text: str) -> bool:
        first = numbers.leading_count(block.parts[0]).words
        named, first_named = (self.vocabulary.naming(words_in(name)).slugs for name in (text, first))
        return named == first_named

    def _has_gear(self, text: str) -> bool:
        return any(gear != Gear() for gear in self.vocabulary.gear.within(words_in(text)))
