"""Whether an army keeps to its list. The limits themselves are data, in each catalogue."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from msgspec import Struct

from rules.armies.catalogue import Catalogue, Entry, armoury, catalogues, look_up
from rules.armies.muster import muster
from rules.armies.roster import Roster, RosterUnit, champion_cost, cost
from rules.names import Side, counted
from rules.parts import Trait
from rules.refusal import Refusal
from rules.units import Category

_SHARE_NAMES = {
    Category.CHARACTER: "Characters and champions",
    Category.REGIMENT: "Regiments",
    Category.MACHINE: "War machines",
}


class Fault(Struct, frozen=True):
    rule: str
    text: str
    unit: str | None = None  # the id of the roster's line, unless the whole army is at fault


def faults(roster: Roster) -> list[Fault]:
    """Every limit that the army breaks. Lines that make no sense come alone, since they cannot be priced."""
    if roster.army not in catalogues():
        return [Fault("", f"There is no army list called {roster.army!r}.")]
    if senseless := list(_senseless_lines(roster)):
        return senseless
    catalogue = catalogues()[roster.army]
    checks = _points, _general, _numbers_of_units, _units_of_teams, _lines, _attachments, _engines
    return [fault for check in checks for fault in check(roster, catalogue)]


def spending(roster: Roster) -> dict[Category, float]:
    """The points paid from each allowance."""
    spent = dict.fromkeys(Category, 0.0)
    for line in roster.units:
        spent[_entry(line).category] += cost(line) - champion_cost(line)
        spent[Category.CHARACTER] += champion_cost(line)
    return spent


def _senseless_lines(roster: Roster) -> Iterator[Fault]:
    for line_id, uses in Counter(line.id for line in roster.units).items():
        if uses > 1:
            yield Fault("", f"{uses} units have the id {line_id!r}; each needs its own.", line_id)
    for line in roster.units:
        try:
            muster(line, Side.SOUTH)
        except Refusal as refusal:
            yield Fault(refusal.rule, refusal.reason, line.id)
            continue
        if not line.entry.startswith(f"{roster.army}/"):
            yield Fault("", f"{_name(line)} is from another army's list.", line.id)


def _points(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    spent, rule = spending(roster), catalogue.selection.limits_rule
    if (total := sum(spent.values())) > roster.points:
        yield Fault("BAT-7", f"The army costs {total:g} points, and the limit is {roster.points}.")
    for category, (least, most) in catalogue.selection.shares.items():
        costs = f"{_SHARE_NAMES[category]} cost {spent[category]:g} points"
        if spent[category] < (floor := roster.points * least / 100):
            yield Fault(rule, f"{costs}, and must cost at least {floor:g} ({least}% of the army).")
        # A ceiling of the whole army is the limit on points, which is judged above.
        if most < 100 and spent[category] > (ceiling := roster.points * most / 100):
            yield Fault(rule, f"{costs}, and may cost at most {ceiling:g} ({most}% of the army).")


def _general(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    generals = sum(Trait.GENERAL in _entry(line).rules for line in roster.units)
    if generals != 1:
        title = " or ".join(e.name for e in catalogue.entries.values() if Trait.GENERAL in e.rules)
        text = f"The army must be led by exactly one {title}, and has {generals or 'none'}."
        yield Fault(catalogue.selection.limits_rule, text)


def _numbers_of_units(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    rule = catalogue.selection.limits_rule
    for slug, entry in catalogue.entries.items():
        lines = _lines_of(roster, slug)
        if entry.most_units is not None:
            for line in lines[entry.most_units :]:
                text = f"{entry.name}: the army may have only {entry.most_units}, and has {len(lines)}."
                yield Fault(rule, text, line.id)
        if entry.one_for_each:
            for line in lines[len(_lines_of(roster, entry.one_for_each)) :]:
                following = catalogue.entries[entry.one_for_each].name
                text = f"The army may have only one {entry.name} for each unit of {following}."
                yield Fault(rule, text, line.id)


def _units_of_teams(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    """Ruling: teams with regiments count toward the number of units that the others may form."""
    for slug, entry in catalogue.entries.items():
        if entry.team:
            lines = _lines_of(roster, slug)
            teams = sum(line.models for line in lines)
            most = ceil(teams / entry.team.for_each_unit)
            units = [line for line in lines if not line.attached_to]
            for line in units[most:]:
                allowed = f"an army with {counted(teams, 'team')} may form {counted(most, 'unit')} of them"
                yield Fault(entry.team.rule, f"{entry.name}: {allowed}, not {len(units)}.", line.id)


def _lines(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    selection = catalogue.selection
    for line in roster.units:
        entry = _entry(line)
        if entry.category is Category.REGIMENT and line.models < selection.least_models:
            text = f"{_name(line)} must number at least {selection.least_models}, not {line.models}."
            yield Fault(selection.size_rule, text, line.id)
        if Trait.CHAMPION in entry.rules:
            text = "A champion cannot be taken alone: add him to a regiment as one of its options."
            yield Fault(selection.champion_rule, text, line.id)
        for option, times in Counter(line.options).items():
            if times > (most := _most_of(option)):
                yield Fault(
                    "", f"{_name(line)} may take {option!r} {counted(most, 'time')}, not {times}.", line.id
                )


def _most_of(option: str) -> int:
    """WPN-22: a pistol for each hand."""
    weapon = armoury().weapons.get(option)
    return 2 if weapon and weapon.sidearm else 1


def _attachments(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    regiments = {line.id: line for line in roster.units if _entry(line).category is Category.REGIMENT}
    seats = [line.id for line in roster.units if (body := _entry(line).body) and body.seat]
    teams: Counter[tuple[str, str]] = Counter()
    for line in roster.units:
        if not line.attached_to:
            continue
        entry, host = _entry(line), regiments.get(line.attached_to)
        if entry.body or line.attached_to in seats:
            continue
        if entry.category is Category.CHARACTER:
            if not host:
                yield Fault("CHR-3", f"{_name(line)} can start only with a regiment of this army.", line.id)
        elif not (entry.team and entry.attaches_to):
            rule = entry.team.rule if entry.team else ""
            yield Fault(rule, f"{_name(line)} cannot be attached to another unit.", line.id)
        elif not host or host.entry.partition("/")[2] not in entry.attaches_to:
            hosts = " or ".join(catalogue.entries[slug].name for slug in entry.attaches_to)
            yield Fault(entry.team.rule, f"{_name(line)} can be attached only to {hosts}.", line.id)
        else:
            teams[host.id, line.entry] += line.models
            if teams[host.id, line.entry] > 1:
                yield Fault(entry.team.rule, f"{_name(host)} may have only one {entry.name} team.", line.id)


def _engines(roster: Roster, catalogue: Catalogue) -> Iterator[Fault]:
    """Each needs its own rider, if it has a seat, and its own regiment, if it is pushed."""
    lines = {line.id: line for line in roster.units}
    pushing: set[str] = set()
    for line in roster.units:
        entry = _entry(line)
        if not (body := entry.body):
            continue
        riders = [other.entry.partition("/")[2] for other in roster.units if other.attached_to == line.id]
        if body.seat and riders != [body.seat.entry]:
            rider = catalogue.entries[body.seat.entry].name
            yield Fault(
                body.seat.rule, f"{_name(line)} must be the mount of one {rider} of its own.", line.id
            )
        host = lines.get(line.attached_to or "")
        if not body.pushers:
            if line.attached_to:
                yield Fault("", f"{_name(line)} cannot be attached to another unit.", line.id)
        elif (
            not host
            or host.entry.partition("/")[2] not in entry.attaches_to
            or host.models < body.pushers
            or host.id in pushing
        ):
            kinds = ", ".join(catalogue.entries[slug].name for slug in entry.attaches_to)
            text = f"{_name(line)} must start in a regiment of its own, {body.pushers} or more strong, of: {kinds}."
            yield Fault(body.pushers_rule, text, line.id)
        else:
            pushing.add(host.id)


def _entry(line: RosterUnit) -> Entry:
    return look_up(line.entry)[1]


def _name(line: RosterUnit) -> str:
    return line.name or _entry(line).name


def _lines_of(roster: Roster, slug: str) -> list[RosterUnit]:
    return [line for line in roster.units if line.entry == f"{roster.army}/{slug}"]
