"""Lays a roster out as an army sheet, with profiles, equipment, points and rules from the referee."""

from collections import Counter
from functools import reduce
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.text import capfirst
from msgspec.structs import astuple, replace

from games.rosters.labels import company_of, heading_of, titles_of
from rules.analysis.advice.cards import described_weapon
from rules.analysis.advice.notes import CANNOT_CAST, special_rules
from rules.chapters.combat.attacks import attacks_of, weapon_choices
from rules.chapters.magic.items.revealing import enchanted
from rules.model.items import Item
from rules.model.models import Duty
from rules.model.parts import NO_SAVE, Part, Profile, Role
from rules.model.units import Category, Unit
from rules.names import Side
from rules.reference.book import Rule
from rules.reference.charts import charts_for, rules_by_id
from rules.rosters.disclosure import without_secrets
from rules.rosters.exporting import HEADINGS
from rules.rosters.importing.vocabulary import option_name, option_names
from rules.rosters.item_catalogue import item_named
from rules.rosters.legality import Fault, allowance_of, faults, why_invalid
from rules.rosters.mustering import items_borne, without_layout
from rules.rosters.roster import Roster, RosterUnit, cost
from rules.utils.caching import MB, cached

_COLUMNS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
_NOTHING = "\N{EN DASH}"
# Figures that are there only for the referee: a bell has no Wounds that could run out, and a gun no BS.
_UNSEEN = {Role.FITTING: {"w": 0}, Role.MACHINE: {"bs": 0}}
_COMMAND = {Duty.STANDARD: "standard bearer", Duty.MUSICIAN: "musician"}


class ProfileRow(NamedTuple):
    name: str
    number: int  # 0 for a steed
    profile: tuple[str, ...]
    save: str
    wounds: int = 0

    @property
    def boxes(self) -> list[range]:
        """Returns the boxes to tick on paper: for each model, one for each Wound."""
        return [range(self.wounds)] * self.number if self.wounds else []

    @property
    def drawn_boxes(self) -> SafeString:
        """Returns the boxes as HTML. A loop in the template would take seconds for a horde."""
        return SafeString("".join(f"<span>{'<i></i>' * len(model)}</span> " for model in self.boxes))


class NamedRule(NamedTuple):
    name: str
    rule: Rule


class Particulars(NamedTuple):
    """All that can be said of a line without knowing the rest of its army."""

    unit: Unit  # with only one model of each part, and with no id or layout
    strength: int
    rows: list[ProfileRow]
    equipment: list[str]
    rules: list[NamedRule]
    items: list[Item]
    champion_items: list[Item]

    @property
    def warning(self) -> str:
        return f"{CANNOT_CAST.text}." if any(rule.name == CANNOT_CAST.text for rule in self.rules) else ""

    @property
    def further_rules(self) -> list[NamedRule]:
        """Returns the special rules that its equipment does not already name, as "level 2 wizard" does."""
        return [rule for rule in self.rules if not any(e.endswith(rule.name.lower()) for e in self.equipment)]

    @property
    def weapons(self) -> list[NamedRule]:
        borne = dict.fromkeys(weapon for model in self.unit.models for weapon in model.part.weapons)
        return [NamedRule(capfirst(weapon.name), rules_by_id()[weapon.rule]) for weapon in borne]

    @property
    def headline(self) -> list[tuple[str, str]]:
        """Returns the profile and save of its most numerous part."""
        is_regiment = self.unit.category is Category.REGIMENT
        row = max(self.rows, key=attrgetter("number")) if is_regiment else self.rows[0]
        return list(zip(_COLUMNS, (*row.profile, row.save or _NOTHING), strict=True))


class SheetLine(NamedTuple):
    source: RosterUnit
    title: str
    about: Particulars
    points: float  # with its magic items
    company: str  # whom it starts with

    @property
    def heading(self) -> str:
        return heading_of(self.source, self.title)

    @property
    def kind(self) -> str:
        """Returns its entry, as a sentence, if the player has given it another name."""
        return f"{self.source.listed.name}." if self.source.name else ""

    @property
    def price(self) -> str:
        return f"{self.points:.1f}".removesuffix(".0")

    @property
    def summary(self) -> str:
        """Returns what was chosen for it, in a line."""
        items = (item.name for item in (*self.about.items, *self.about.champion_items))
        odd = (f"{number} with {option_name(option)}" for option, number in self.source.mixed)
        chosen = ", ".join((*option_names(self.source), *odd, *items))
        sentences = (
            "Home-made." if self.source.home_made else "",
            self.kind,
            f"{capfirst(chosen)}." if chosen else "",
            self.company,
            self.about.warning,
        )
        return " ".join(filter(None, sentences))


class SheetSection(NamedTuple):
    heading: str
    lines: list[SheetLine]

    @property
    def points(self) -> float:
        return sum(line.points for line in self.lines)


class Sheet(NamedTuple):
    roster: Roster
    sections: list[SheetSection]
    faults: list[Fault]
    keeps_secrets: bool = False

    @property
    def priced(self) -> Roster:
        return _without_invalid(self.roster)

    @property
    def lines(self) -> list[SheetLine]:
        return [line for section in self.sections for line in section.lines]

    @property
    def points(self) -> float:
        return sum(section.points for section in self.sections)

    @property
    def models(self) -> int:
        return sum(line.about.strength for line in self.lines)

    @property
    def charts(self) -> list[tuple[str, Rule]]:
        return charts_for(line.about.unit for line in self.lines)

    @property
    def glossary(self) -> list[NamedRule]:
        """Returns each special rule and weapon of the army, once."""
        charted = {rule for _, rule in self.charts}
        named = {
            special.rule: special
            for line in self.lines
            for special in reversed((*line.about.rules, *line.about.weapons))  # the first names it
        }
        return sorted(
            (special for rule, special in named.items() if rule not in charted), key=attrgetter("name")
        )


def sheet_of(roster: Roster) -> Sheet:
    return Sheet(roster, _sections(roster), faults(roster))


def public_sheet_of(roster: Roster) -> Sheet:
    """Returns a sheet with no trace of magic items or assassins, even in its points or faults (MAG-62, SKV-11)."""
    # The lines are numbered afresh, since in an export a gap among the ids would betray an assassin.
    shown = without_secrets(_without_invalid(roster)).with_ids(f"unit-{number}" for number in count(1))
    vague = [Fault("", "It does not keep to its army list.")] if faults(roster) else []
    return Sheet(shown, _sections(shown), vague, keeps_secrets=True)


def _without_invalid(roster: Roster) -> Roster:
    """Returns a roster without the lines that cannot be priced. The army's faults say why each is left out."""
    return replace(roster, units=tuple(line for line in roster.units if not why_invalid(line)))


def _sections(roster: Roster) -> list[SheetSection]:
    roster = _without_invalid(roster)
    sections = {category: SheetSection(heading, []) for category, heading in HEADINGS.items()}
    titles = titles_of(roster)
    for line in roster.units:
        sections[allowance_of(roster, line)].lines.append(line_of(roster, line, titles))
    return [section for section in sections.values() if section.lines]


def line_of(roster: Roster, line: RosterUnit, titles: dict[str, str]) -> SheetLine:
    points, company = cost(line, roster.units), company_of(line, roster, titles)
    return SheetLine(line, titles[line.id], particulars(line), points, company)


def particulars(line: RosterUnit) -> Particulars:
    return _particulars(replace(line, id="", attached_to=None))


@cached(16 * MB)  # an edit leaves all the lines but one as they were, and a copy changes only their ids
def _particulars(line: RosterUnit) -> Particulars:
    unit = without_layout(line, Side.SOUTH)
    parts = {model.part: model for model in unit.models}
    armed = Counter(_with_items(line, unit))
    rows = [_row(part, number) for part, number in armed.items()]
    steeds = dict.fromkeys(part.steed for part in parts if part.steed)
    rows += [ProfileRow(capfirst(steed.name), 0, _figures(astuple(steed.profile)), "") for steed in steeds]
    kit = [
        *(f"level {part.level} wizard" for part in parts if part.level),
        *(described_weapon(weapon) for part in armed for weapon in part.weapons),
        *(armour.replace("-", " ") for part in parts for armour in part.armour),
        *(steed.name for steed in steeds),
        *([line.champion_title] if "champion" in line.options else []),
        *(name for duty, name in _COMMAND.items() if any(model.duty is duty for model in unit.models)),
    ]
    notes = dict.fromkeys(special_rules(unit, [replace(model, duty=Duty.NONE) for model in parts.values()]))
    return Particulars(
        replace(unit, models=tuple(parts.values())),
        unit.strength,
        _merged(rows),
        list(dict.fromkeys(kit)),
        [NamedRule(note.text, rules_by_id()[note.rule]) for note in notes],
        [item_named(slug) for slug in line.items],
        [item_named(slug) for slug in line.champion_items],
    )


def _with_items(line: RosterUnit, unit: Unit) -> list[Part]:
    """Returns the parts of a unit's models, as their magic items make them."""
    borne = dict(items_borne(line))
    return [reduce(enchanted, borne.get(model.id, ()), model.part) for model in unit.models]


def _row(part: Part, number: int) -> ProfileRow:
    armed = _with_magic_weapon(part)
    name = part.name if armed == part.profile else f"{part.name}, with magic weapon"
    profile = replace(armed, **_UNSEEN.get(part.role, {}))
    need = part.save().value
    return ProfileRow(name, number, _figures(astuple(profile)), f"{need}+" * (need < NO_SAVE), profile.w)


def _with_magic_weapon(part: Part) -> Profile:
    """Returns its profile as it fights with its magic weapon, if it has one."""
    weapon = weapon_choices(part)[0]
    if not weapon.magical:
        return part.profile
    (attacks, number), *_ = attacks_of(part, weapon, frenzied=False, charging=False, first_round=False)
    return replace(part.profile, ws=attacks.ws, s=attacks.strength, a=number)


def _merged(rows: list[ProfileRow]) -> list[ProfileRow]:
    """Merges rows that read the same, such as a chariot's crew, who differ only in where they stand."""
    totals = Counter[ProfileRow]()
    for row in rows:
        totals[row._replace(number=0)] += row.number
    return [row._replace(number=total) for row, total in totals.items()]


def _figures(profile: tuple[float, ...]) -> tuple[str, ...]:
    return tuple(f"{value:g}" if value else _NOTHING for value in profile)
