"""Who starts with whom: detachments, characters, hidden assassins, and champions listed by themselves."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.armies.legality import nonsense_in
from rules.armies.reading.findings import Answers, Line, Question
from rules.armies.reading.vocabulary import Vocabulary, option_name
from rules.armies.reading.words import key_of, words_in
from rules.armies.reading.written import Host
from rules.armies.roster import RosterUnit, kit_of
from rules.units import Category

ALONE = "alone"


def link(lines: list[Line], vocabulary: Vocabulary, answers: Answers) -> None:
    for line in lines:
        if line.units and (line.written.host or _needs_host(line.units[0])):
            _find_host(line, lines, vocabulary, answers)
    for line in lines:
        for unit in list(line.units):
            if _is_lone_champion(unit) and unit.attached_to:
                _promote(line, unit, lines)


def namesakes(host: Host, units: Sequence[RosterUnit], vocabulary: Vocabulary) -> list[RosterUnit]:
    """The units that a line may mean, when it says which it starts with."""
    if host.quoted:
        return [unit for unit in units if unit.title == host.name]
    slugs = vocabulary.naming(words_in(host.name), loosely=True).slugs
    listed = [unit for unit in units if unit.slug in slugs and not unit.home_made]
    return listed or [unit for unit in units if key_of(unit.title) == key_of(host.name)]


def _is_lone_champion(unit: RosterUnit) -> bool:
    return unit.slug == "champion" and not unit.home_made


def _needs_host(unit: RosterUnit) -> bool:
    return not unit.attached_to and (unit.listed.needs_regiment or _is_lone_champion(unit))


def _find_host(line: Line, lines: list[Line], vocabulary: Vocabulary, answers: Answers) -> None:
    unit, host, key = line.units[0], line.written.host, f"host-{line.number}"
    units = [other for each in lines for other in each.units]
    possible = [other for other in units if _could_join(unit, other)]
    if host is None:
        meant = possible
    elif not host.name:
        above = {other.id for each in lines[: line.number] for other in each.units}
        meant = [other for other in possible if other.id in above and not other.attached_to][-1:]
    else:
        meant = namesakes(host, units, vocabulary)
        meant = meant[host.number - 1 : host.number] if host.number else meant
    chosen = meant[0].id if len(meant) == 1 and meant[0] is not unit else ""
    if not (chosen and host):
        labels = _labels(possible) | {ALONE: "None of them"}
        chosen = answers[key] if answers.get(key) in labels else chosen
        said = f" The list says “{host.name}”." if host and host.name else ""
        line.questions.append(
            Question(key, f"Which regiment does it start with?{said}", labels, answer=chosen)
        )
    if chosen not in ("", ALONE):
        line.units = [_attached(each, chosen, line) for each in line.units]


def _attached(unit: RosterUnit, host_id: str, line: Line) -> RosterUnit:
    """The rider of a mount on the same line keeps his seat, and the mount goes with the regiment."""
    seat = unit.listed.body and any(other.attached_to == unit.id for other in line.units)
    is_meant = unit.entry == line.units[0].entry or seat
    return replace(unit, attached_to=host_id) if is_meant and not unit.attached_to else unit


def _could_join(unit: RosterUnit, other: RosterUnit) -> bool:
    if other is unit or other.listed.category is not Category.REGIMENT:
        return False
    if unit.listed.attaches_to:
        return other.slug in unit.listed.attaches_to
    if _is_lone_champion(unit):
        return "champion" in other.listed.command and "champion" not in other.options
    return other.listed.state_troops or not unit.listed.state_troops


def _labels(units: list[RosterUnit]) -> dict[str, str]:
    titles = [unit.title for unit in units]
    return {
        unit.id: f"{unit.models} {unit.title}"
        + (f" #{titles[: place + 1].count(unit.title)}" if titles.count(unit.title) > 1 else "")
        for place, unit in enumerate(units)
    }


def _promote(line: Line, champion: RosterUnit, lines: list[Line]) -> None:
    """A champion is one of his regiment's options, and one more of its models."""
    for home in lines:
        for place, regiment in enumerate(home.units):
            if regiment.id != champion.attached_to or "champion" in regiment.options:
                continue
            led = replace(
                regiment,
                models=regiment.models + 1,
                options=(*regiment.options, "champion"),
                champion_items=champion.items,
                packmasters=regiment.packmasters and regiment.packmasters + 1,
            )
            if nonsense_in(led):
                return
            home.units[place] = led
            line.units.remove(champion)
            line.merged = True
            line.notes.append(f"He is the champion of {regiment.title}, and is counted and priced with them.")
            if lost := [option_name(option) for option in champion.options if option not in kit_of(led)]:
                line.notes.append(f"He is equipped as they are, so he has no {' or '.join(lost)}.")
            return
