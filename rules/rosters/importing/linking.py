"""Decides who starts with whom: detachments, teams, characters, riders, assassins, and champions listed by
themselves.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.model.units import Category
from rules.rosters.editing import can_join
from rules.rosters.importing.findings import Answers, Line, Question
from rules.rosters.importing.vocabulary import Vocabulary, option_name
from rules.rosters.importing.words import key_of, words_in
from rules.rosters.importing.written import Host
from rules.rosters.legality import why_invalid
from rules.rosters.roster import RosterUnit, has_steed, kit_of
from rules.utils.grammar import numbered

ALONE = "alone"


def link(lines: list[Line], vocabulary: Vocabulary, answers: Answers, *, is_export: bool) -> None:
    """Attaches what the list attaches, and asks about the rest. Nothing is guessed for our own export."""
    linker = _Linker(lines, vocabulary, answers, is_export)
    for step in (linker.find_regiment, linker.find_rider, linker.promote_champions):
        for line in lines:
            step(line)


def namesakes(host: Host, units: Sequence[RosterUnit], vocabulary: Vocabulary) -> list[RosterUnit]:
    """Returns the units that a line may mean, when it says which it starts with."""
    if host.quoted:
        return [unit for unit in units if unit.title == host.name]
    slugs = vocabulary.naming(words_in(host.name), loosely=True).slugs
    listed = [unit for unit in units if unit.slug in slugs and not unit.home_made]
    return listed or [unit for unit in units if key_of(unit.title) == key_of(host.name)]


class _Linker:
    def __init__(self, lines: list[Line], vocabulary: Vocabulary, answers: Answers, is_export: bool) -> None:
        self.lines, self.vocabulary, self.answers, self.is_export = lines, vocabulary, answers, is_export

    @property
    def units(self) -> list[RosterUnit]:
        return [unit for line in self.lines for unit in line.units]

    def find_regiment(self, line: Line) -> None:
        """Attaches each unit of a line that has no host yet. A rider has one, and his mount takes him along."""
        for copy, unit in enumerate([unit for unit in line.units if not unit.attached_to]):
            if chosen := self._regiment_for(unit, line, f"host-{line.key}" + f"-{copy}" * bool(copy)):
                self._attach(unit.id, chosen)

    def _regiment_for(self, unit: RosterUnit, line: Line, key: str) -> str:
        host, needs_one = line.written.host, unit.listed.needs_regiment or _is_lone_champion(unit)
        if not (host or needs_one or (not self.is_export and (line.written.under or _may_belong(unit)))):
            return ""
        possible = _regiments_open_to(unit, self.units)
        if host:
            meant = self._named_by(host, line, possible)
            if len(meant) == 1 and meant[0] is not unit:
                return meant[0].id
            guess = []
        else:
            guess = [other for other in self._outer(line) if other in possible]
            if not (guess or needs_one or (possible and _may_belong(unit))):
                return ""
            guess = guess or (_armed_like(unit, possible) if needs_one else [])
        said = f" The list says “{host.name}”." if host and host.name else ""
        if host and not host.name and (above := self._regiment_above(line)):
            said = f" It cannot be a detachment of {above[0].title}."
        who = "it" if len({each.entry for each in line.units}) == 1 else f"the {unit.listed.name}"
        return self._ask(line, key, f"Which regiment does {who} start with?{said}", possible, guess)

    def _named_by(self, host: Host, line: Line, possible: list[RosterUnit]) -> list[RosterUnit]:
        if not host.name:
            return [other for other in self._regiment_above(line) if other in possible]
        meant = namesakes(host, self.units, self.vocabulary)
        return meant[host.number - 1 : host.number] if host.number else meant

    def _regiment_above(self, line: Line) -> list[RosterUnit]:
        """Returns the nearest regiment above that is no detachment, unless a line that may be one comes between."""
        for each in reversed(self.lines[: self.lines.index(line)]):
            regiments = [
                u for u in each.units if u.listed.category is Category.REGIMENT and not u.attached_to
            ]
            if (regiments and not each.written.host) or (each.is_open and (each.written.count or 0) > 1):
                return regiments[-1:]
        return []

    def _outer(self, line: Line) -> list[RosterUnit]:
        """Returns the units of the line that this one is indented under."""
        return [unit for each in self.lines if each.key == line.written.under for unit in each.units]

    def find_rider(self, line: Line) -> None:
        """Asks who rides a monster or an engine that is on a line of its own."""
        for copy, mount in enumerate(line.units):
            is_engine = bool(mount.listed.own_rider)
            if self.is_export or not (is_engine or mount.listed.beast):
                continue
            units = self.units
            riders = [u for u in units if not u.attached_to and not has_steed(u) and can_join(u, mount)]
            if not riders or any(unit.attached_to == mount.id for unit in units):
                continue
            inner = [unit for each in self.lines if each.written.under == line.key for unit in each.units]
            nearby = {unit.id for unit in (*self._outer(line), *inner)}
            guess = [rider for rider in riders if rider.id in nearby]
            key = f"rider-{line.key}-{copy}"
            chosen = self._ask(line, key, "Who rides it?", riders, guess or (riders if is_engine else []))
            if chosen:
                self._attach(chosen, mount.id)

    def _ask(self, line: Line, key: str, text: str, units: list[RosterUnit], guess: list[RosterUnit]) -> str:
        """Returns the id of the unit that the player has chosen, or else of the only one guessed."""
        labels = _labels(units) | {ALONE: "None of them"}
        answer = self.answers.get(key)
        if answer is None or answer not in (*labels, ""):
            answer = guess[0].id if len(guess) == 1 and not self.is_export else ""
        line.questions.append(Question(key, text, labels, answer=answer))
        return "" if answer == ALONE else answer

    def _attach(self, unit_id: str, host_id: str) -> None:
        for line in self.lines:
            line.units = [
                replace(each, attached_to=host_id) if each.id == unit_id else each for each in line.units
            ]

    def promote_champions(self, line: Line) -> None:
        for unit in list(line.units):
            if _is_lone_champion(unit) and unit.attached_to:
                _promote(line, unit, self.lines)


def _is_lone_champion(unit: RosterUnit) -> bool:
    return not unit.home_made and unit.slug in {entry.champion for entry in unit.catalogue.entries.values()}


def _may_belong(unit: RosterUnit) -> bool:
    """Returns whether it is of a kind that often belongs to a regiment, and is small enough to."""
    limits = unit.listed.attachment
    return bool(limits and unit.models <= (limits.most_models or unit.models))


def _regiments_open_to(unit: RosterUnit, units: list[RosterUnit]) -> list[RosterUnit]:
    regiments = [other for other in units if other.listed.category is Category.REGIMENT]
    if not _is_lone_champion(unit):
        return [other for other in regiments if can_join(unit, other)]
    vacant = (
        each for each in regiments if "champion" in each.listed.command and "champion" not in each.options
    )
    return [other for other in vacant if other.listed.champion == unit.slug]


def _armed_like(unit: RosterUnit, regiments: list[RosterUnit]) -> list[RosterUnit]:
    """Returns the regiments that are equipped exactly as a champion is, or all of them if none is."""
    alike = [other for other in regiments if set(kit_of(other, champion=True)) == set(unit.options)]
    return alike if alike and unit.options else regiments


def _labels(units: list[RosterUnit]) -> dict[str, str]:
    titles = zip(units, numbered([unit.title for unit in units]), strict=True)
    return {unit.id: title if unit.listed.is_single else f"{unit.models} {title}" for unit, title in titles}


def _promote(line: Line, champion: RosterUnit, lines: list[Line]) -> None:
    """Makes a line its regiment's champion. A champion is one of his regiment's options, and one more of its models."""
    for home in lines:
        for place, regiment in enumerate(home.units):
            if regiment.id != champion.attached_to or "champion" in regiment.options:
                continue
            pack = regiment.listed.pack
            more = 0 if pack and pack.team > 1 else 1  # in a team he takes another's place
            led = replace(
                regiment,
                models=regiment.models + more,
                options=(*regiment.options, "champion"),
                champion_items=champion.items,
                keepers=regiment.keepers and regiment.keepers + more,
            )
            if why_invalid(led):
                return
            home.units[place] = led
            line.units.remove(champion)
            line.merged = True
            line.notes.append(
                f"He is the {led.champion_title} of {regiment.title}, and is counted and priced with them."
            )
            if (points := line.written.points) and home.written.points:
                home.notes.append(
                    f"Our price includes the {led.champion_title}, who is listed apart at {points:g} points."
                )
            if lost := [option_name(option) for option in champion.options if option not in kit_of(led)]:
                line.notes.append(f"He is equipped as they are, so he has no {' or '.join(lost)}.")
            return
