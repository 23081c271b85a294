"""Checks whether an army keeps to its list. The limits themselves are data, in each catalogue."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from msgspec import Struct

from rules.model.parts import Trait
from rules.model.units import Category
from rules.refusal import Refusal
from rules.rosters.attachments import attachment_faults
from rules.rosters.catalogue import Catalogue, Pack, armoury, army_lists
from rules.rosters.item_limits import item_faults
from rules.rosters.mustering import items_borne
from rules.rosters.roster import Roster, RosterUnit, champion_cost, cost, keepers_in
from rules.utils.caching import MB, cached
from rules.utils.grammar import counted

MOST_ITEMS = 10  # for one bearer: far more than any may have

_SHARE_NAMES = {
    Category.CHARACTER: "Characters and champions",
    Category.REGIMENT: "Regiments",
    Category.MONSTER: "Monsters",
    Category.MACHINE: "War machines",
}


class Fault(Struct, frozen=True):
    rule: str
    text: str
    unit: str | None = None  # the id of the roster's line, unless the whole army is at fault


class Breach(Struct, frozen=True):
    """A fault of points, with its figures."""

    fault: Fault
    what: str
    points: float
    limit: float


def faults(roster: Roster) -> list[Fault]:
    """Returns every limit that the army breaks. Lines that make no sense come alone, since they cannot be priced."""
    if roster.army not in army_lists():
        return [Fault("", f"There is no army list called {roster.army!r}.")]
    if senseless := list(invalid_lines(roster)):
        return senseless
    catalogue = army_lists()[roster.army]
    checks = (
        *(_points, _general, _battle_standards, _numbers_of_units, _quotas, _groupings),
        *(_sizes, _lone_champions, _attachments_and_items),
    )
    return [fault for check in checks for fault in check(roster, catalogue)]


def spending(roster: Roster) -> dict[Category, float]:
    """Returns the points paid from each allowance."""
    spent = dict.fromkeys(Category, 0.0)
    for line in roster.units:
        spent[allowance_of(roster, line)] += cost(line, roster.units) - champion_cost(line)
        spent[Category.CHARACTER] += champion_cost(line)
    return spent


def bounds(roster: Roster) -> dict[Category, tuple[float, float]]:
    """Returns the least and the most points that may be paid from each allowance."""
    shares = army_lists()[roster.army].selection.shares
    return {
        category: (roster.points * least / 100, roster.points * most / 100)
        for category, (least, most) in shares.items()
    }


def allowance_of(roster: Roster, line: RosterUnit) -> Category:
    """Returns the allowance that pays for a line. A ridden monster or chariot is paid for with its rider."""
    ridden = line.listed.is_mount and roster.lines_with(line)
    return Category.CHARACTER if ridden else line.listed.paid_from or line.listed.category


@cached(4 * MB)  # an army is judged again after each change, and most of its lines are as they were
def why_invalid(line: RosterUnit) -> Fault | None:
    """Returns why a line can be neither priced nor put on the table, if it cannot."""
    try:
        list(items_borne(line))
    except Refusal as refusal:
        return Fault(refusal.rule, refusal.reason, line.id)
    return next(_excesses(line), None)


def _excesses(line: RosterUnit) -> Iterator[Fault]:
    for option, times in Counter(line.options).items():
        if times > (most := most_of(option)):
            yield Fault(
                "", f"{line.title} may take {option!r} {counted(most, 'time')}, not {times}.", line.id
            )
    if (carried := max(len(line.items), len(line.champion_items))) > MOST_ITEMS:
        yield Fault("MAG-55", f"{line.title} cannot carry so many magic items as {carried}.", line.id)


def invalid_lines(roster: Roster) -> Iterator[Fault]:
    for line_id, uses in Counter(line.id for line in roster.units).items():
        if uses > 1:
            yield Fault("", f"{uses} units have the id {line_id!r}; each needs its own.", line_id)
    for line in roster.units:
        if fault := why_invalid(line):
            yield fault
        elif not line.home_made and not line.entry.startswith(f"{roster.army}/"):
            yield Fault("", f"{line.title} is from another army's list.", line.id)


def _points(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    return (breach.fault for breach in breaches_of_points(roster))


def breaches_of_points(roster: Roster) -> Iterator[Breach]:
    spent, selection = spending(roster), army_lists()[roster.army].selection
    if (total := sum(spent.values())) > roster.points:
        fault = Fault("BAT-7", f"The army costs {total:,g} points, and the limit is {roster.points:,}.")
        yield Breach(fault, "The army costs", total, roster.points)
    for category, (least, most) in selection.shares.items():
        what, points = f"{_SHARE_NAMES[category]} cost", spent[category]
        floor, ceiling = bounds(roster)[category]
        if points < floor:
            text = f"{what} {points:,g} points, and must cost at least {floor:,g} ({least}% of the army)."
            yield Breach(Fault(selection.limits_rule, text), what, points, floor)
        # A ceiling of the whole army is the limit on points, which is judged above.
        if most < 100 and points > ceiling:
            text = f"{what} {points:,g} points, and may cost at most {ceiling:,g} ({most}% of the army)."
            yield Breach(Fault(selection.limits_rule, text), what, points, ceiling)


def _general(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    generals = sum(Trait.GENERAL in line.listed.rules for line in roster.units)
    if generals != 1:
        names = [entry.name for entry in catalogue.entries.values() if Trait.GENERAL in entry.rules]
        ranks = {name.split()[-1] for name in names}  # each race of a list may have its own Warlord
        title = " or ".join(ranks if len(ranks) == 1 < len(names) else names)
        text = f"The army must be led by exactly one {title or 'general'}, and has {generals or 'none'}."
        yield Fault(catalogue.selection.limits_rule, text)


def _battle_standards(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    """Checks the number of battle standards, where no entry's own limit does."""
    bearers = [line for line in roster.units if Trait.BATTLE_STANDARD in line.listed.rules]
    for line in sorted(bearers, key=lambda line: bool(line.home_made))[1:]:
        if not line.listed.most_units:
            rule = "OWN-1" if line.home_made else catalogue.selection.limits_rule
            yield Fault(rule, f"The army may have only one battle standard, not {len(bearers)}.", line.id)


def _numbers_of_units(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    rule = catalogue.selection.limits_rule
    for slug, entry in catalogue.entries.items():
        if not (lines := _lines_of(roster, slug)):
            continue
        if entry.most_units is not None:
            for line in lines[entry.most_units :]:
                text = f"{entry.name}: the army may have only {entry.most_units}, and has {len(lines)}."
                yield Fault(rule, text, line.id)
        if entry.one_for_each:
            for line in lines[len(_lines_of(roster, entry.one_for_each)) :]:
                following = catalogue.entries[entry.one_for_each].name
                text = f"The army may have only one {entry.name} for each unit of {following}."
                yield Fault(rule, text, line.id)
        if entry.requires and not any(line.slug in entry.requires for line in roster.units):
            needed = " or ".join(catalogue.entries[other].name for other in entry.requires)
            text = f"The army may have {entry.name} only if it has {needed}."
            yield from (Fault(rule, text, line.id) for line in lines)
        if entry.one_for_each_other_regiment:
            others = sum(line.listed.category is Category.REGIMENT for line in roster.units) - len(lines)
            for line in lines[others:]:
                yield Fault(rule, f"Units of {entry.name} may not outnumber the other regiments.", line.id)
        if entry.most_magic_standards is not None:
            for line in [line for line in lines if line.items][entry.most_magic_standards :]:
                text = f"Only {counted(entry.most_magic_standards, 'unit')} of {entry.name} may have a magic standard."
                yield Fault("MAG-58", text, line.id)


def _quotas(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    for slug, entry in catalogue.entries.items():
        if quota := entry.quota:
            most = quota.most * sum(line.slug in quota.for_each for line in roster.units)
            others = " or ".join(catalogue.entries[other].name for other in quota.for_each)
            text = f"The army may have only {counted(quota.most, entry.name)} for each unit of {others}."
            yield from (Fault(quota.rule, text, line.id) for line in _lines_of(roster, slug)[most:])


def _groupings(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    """Checks how many units an entry's models or teams form.

    Ruling: teams with regiments count toward the number of units that the others may form.
    """
    for slug, entry in catalogue.entries.items():
        if grouping := entry.team or entry.grouping:
            lines = _lines_of(roster, slug)
            number = sum(line.models for line in lines)
            most = ceil(number / grouping.for_each_unit)
            units = [line for line in lines if not line.attached_to]
            for line in units[most:]:
                owned = counted(number, "team" if entry.team else entry.model)
                allowed = f"an army with {owned} may form {counted(most, 'unit')} of them"
                yield Fault(grouping.rule, f"{entry.name}: {allowed}, not {len(units)}.", line.id)


def _sizes(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    selection = catalogue.selection
    for line in roster.units:
        entry = line.listed
        least = entry.least_models or selection.least_models
        any_size = entry.is_single or entry.team or (entry.attachment and line.attached_to)
        # DWF-10: champions who are lines of their own count toward it.
        champions = [other for other in roster.lines_with(line) if _is_champion(other)]
        if not any_size and (models := line.models + len(champions)) < least:
            yield Fault(
                selection.size_rule, f"{line.title} must number at least {least}, not {models}.", line.id
            )
        if entry.pack and (need := _need_of_pack(line, entry.pack)):
            yield Fault(entry.pack.rule, f"{line.title} need {need}.", line.id)


def _need_of_pack(line: RosterUnit, pack: Pack) -> str:
    """Returns what a pack lacks in keepers or in beasts, if anything."""
    keepers = keepers_in(line)
    beasts, (teams, odd) = line.models - keepers, divmod(keepers, pack.team)
    if odd:
        return f"their {pack.name}s in teams of {pack.team}, and have {keepers}"
    if not beasts and not pack.least_beasts:
        return f"at least one {line.listed.model}"
    if keepers * pack.least_beasts <= beasts <= keepers * pack.most_beasts:
        return ""
    least = f"{pack.least_beasts * pack.team:g} to" if pack.least_beasts else "no more than"
    each = pack.name if pack.team == 1 else f"team of {pack.name}s"
    return f"{least} {pack.most_beasts * pack.team:g} beasts for each {each}, not {beasts} for {teams}"


def _is_champion(line: RosterUnit) -> bool:
    return Trait.CHAMPION in line.listed.rules and not line.listed.hidden


def _lone_champions(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    for line in roster.units:
        if _is_champion(line) and not line.listed.attachment:
            text = (
                f"A {line.champion_title} cannot be taken alone: add him to a regiment as one of its options."
            )
            yield Fault(catalogue.selection.champion_rule, text, line.id)


def most_of(option: str) -> int:
    """Returns how many of an option a model may have: a pistol for each hand (WPN-22)."""
    weapon = armoury().weapons.get(option)
    return 2 if weapon and weapon.sidearm else 1


def _attachments_and_items(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    for (rule, text), line in (*attachment_faults(roster, catalogue), *item_faults(roster, catalogue)):
        yield Fault(rule, text, line.id)


def _lines_of(roster: Roster, slug: str) -> list[RosterUnit]:
    """Returns the lines of this entry, or of another rank of it."""
    return [line for line in roster.units if slug in (line.slug, line.listed.rank_of)]
