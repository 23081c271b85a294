"""Turns a roster's lines into units that can take the field, and into the secrets that go with them."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from msgspec.structs import replace

from rules.model.formations import Formation
from rules.model.formations.ranks import Ranks
from rules.model.formations.unformed import Gun, Single, Skirmish
from rules.model.items import Item, Roll
from rules.model.joining import joined
from rules.model.models import Duty, Model
from rules.model.parts import Armour, HitChart, Trait
from rules.model.secrets import Hidden, Secrets
from rules.model.units import Category, Unit
from rules.names import ModelId, Side, unit_id_of
from rules.refusal import Refusal
from rules.rosters.catalogue import HOME_MADE, look_up
from rules.rosters.equipment import places
from rules.rosters.item_catalogue import item_named
from rules.rosters.roster import Roster, RosterUnit, cost, has_steed, keepers_in, options_for

MOST_MODELS = 200  # in one unit: far more than fit on a table's edge

_RIDDEN = HitChart("MON-4", ("monster", "monster", "monster", "monster", "rider", "rider"))
_SADDLE = (0.25, 0.75, 0.25, 0.75)


def muster_army(roster: Roster, side: Side) -> list[Unit]:
    """Returns all that the enemy may know of an army. It is the same whatever its magic items and its assassins."""
    lines = _fielded(roster, side, hidden=False)
    units = {line.id: muster(line, side, lines) for line in lines}
    # Riders take their seats, and then what they ride is put into its regiment.
    for category in (Category.CHARACTER, Category.MACHINE):
        for line in lines:
            if line.listed.category is category and line.attached_to in units:
                host, unit = _started_together(units[line.attached_to], units[line.id])
                units |= {host.id: host, unit.id: unit}
    return list(units.values())


def secrets_of(roster: Roster, side: Side) -> Secrets:
    """Returns what `muster_army` leaves out (MAG-62, SKV-11)."""
    lines, hidden_lines = (_fielded(roster, side, hidden=hidden) for hidden in (False, True))
    return Secrets(
        items=dict(borne for line in lines for borne in items_borne(line)),
        hidden=tuple(
            Hidden(muster(replace(line, attached_to=None), side), line.attached_to)
            for line in hidden_lines
            if line.attached_to
        ),
    )


def items_borne(line: RosterUnit) -> Iterator[tuple[ModelId, tuple[Item, ...]]]:
    """Yields who carries a line's items, in the unit that `muster` makes of it."""
    _check(line)
    models = _models(line) if line.items or line.champion_items else ()
    holders = models if line.listed.is_single else [m for m in models if m.duty is Duty.STANDARD]
    champions = [m for m in models if m.is_character and "champion" in line.options]
    for slugs, bearers, rule, text in (
        (line.items, holders, "MAG-58", "can have only a magic standard, and need a standard bearer for it"),
        (
            line.champion_items,
            champions,
            "MAG-55",
            f"cannot give an item to a {line.champion_title} without having one",
        ),
    ):
        if slugs and not bearers:
            raise Refusal(rule, f"{line.title} {text}.")
        if slugs:
            yield bearers[0].id, tuple(_kept_for(item_named(slug), line.luck) for slug in slugs)


def _kept_for(item: Item, roll: Roll | None) -> Item:
    if not (roll and item.luck):
        return item
    return replace(item, kept_for=roll, text=f"{item.text} It is kept for {roll}.")


def _fielded(roster: Roster, side: Side, *, hidden: bool) -> list[RosterUnit]:
    """Returns the lines with the ids that they have in battle."""
    return [
        replace(
            line,
            id=unit_id_of(side, line.id),
            attached_to=line.attached_to and unit_id_of(side, line.attached_to),
        )
        for line in roster.units
        if line.listed.hidden is hidden
    ]


def _started_together(host: Unit, unit: Unit) -> tuple[Unit, Unit]:
    """Returns both, once the second has joined the first, if it does so before they are deployed."""
    if unit.body:
        return joined(host, unit)
    if unit.category is Category.CHARACTER and host.body and host.category is not Category.REGIMENT:
        return seated(host, unit)
    if Trait.CHAMPION in unit.rules:  # DWF-10
        return joined(replace(host, starting_models=host.starting_models + 1), unit)
    return host, unit


def seated(mount: Unit, character: Unit) -> tuple[Unit, Unit]:
    """Returns an engine or a monster with a character in its seat, and his own unit without him."""
    entry, (model,) = look_up(mount.entry)[1], character.models
    if entry.beast and (monster := mount.body):
        rules = tuple(dict.fromkeys((*monster.part.rules, Trait.LARGE.value)))  # MON-4
        mount = mount.with_model(replace(monster, part=replace(monster.part, hit_chart=_RIDDEN, rules=rules)))
        part = replace(model.part, slot="rider", berth=_SADDLE)
        character = replace(character, parent=mount.id)  # BAT-15 asks after both are gone
    elif entry.body and (seat := entry.body.seat):
        part = replace(model.part, slot=seat.slot, berth=seat.berth, rules=(*model.part.rules, *seat.rules))
        character = character if entry.own_rider else replace(character, parent=mount.id)
    else:
        raise Refusal("CHR-3", f"{mount.name} has no seat for {character.name}.")
    return joined(mount, replace(character, models=(replace(model, part=part),)))


def muster(line: RosterUnit, side: Side, army: Sequence[RosterUnit] = ()) -> Unit:
    """Returns one unit, in reserve. Its magic items are neither on its models nor in its cost."""
    unit = without_layout(line, side, army)
    return unit.formation.arrange(unit, min(line.files or usual_files(line.models), line.models))


def without_layout(line: RosterUnit, side: Side, army: Sequence[RosterUnit] = ()) -> Unit:
    """Returns the unit before its models are given their places, which is most of the work of `muster`."""
    _check(line)
    entry, models = line.listed, _models(line)
    unit = Unit(
        id=line.id,
        side=side,
        name=line.title,
        entry=line.entry,
        category=entry.category,
        cost=cost(replace(line, items=(), champion_items=()), army),
        starting_models=sum(not (model.is_machine or model.aboard) for model in models),
        models=models,
        formation_slug=Single.slug,
        attached_to=None if entry.detachable else line.attached_to,
        parent=line.attached_to if entry.detachable else None,
    )
    return replace(unit, formation_slug=_formation(line, unit).slug)


def _models(line: RosterUnit) -> tuple[Model, ...]:
    return tuple(
        Model(f"{line.id}.{n}", line.id, part, duty=duty, team=team)
        for n, (part, duty, team) in enumerate(places(line), 1)
    )


def usual_files(models: int) -> int:
    return min(models, max(5, ceil(sqrt(models))))


def _check(line: RosterUnit) -> None:
    """Refuses what would make no sense on the table. Whether an army is legal is another matter."""
    catalogue, entry = line.catalogue, line.listed
    if line.home_made and line.entry != f"{HOME_MADE}/{line.home_made.kind}":
        raise Refusal(
            "OWN-1", f"{entry.name} is home-made, so its entry is {HOME_MADE}/{line.home_made.kind}."
        )
    if line.entry.startswith(f"{HOME_MADE}/") and not line.home_made:
        raise Refusal("OWN-1", f"This home-made {entry.name.lower()} has no name, profile or points.")
    on_offer = options_for(catalogue, entry)
    for option in line.options:
        if option not in on_offer:
            raise Refusal(
                "", f"{entry.name} cannot take {option!r}. Options: {', '.join(on_offer) or 'none'}."
            )
        if option in entry.swaps and entry.swaps[option].champion_only and "champion" not in line.options:
            raise Refusal("", f"{entry.name} need a champion to take {option!r}.")
    for group in (*entry.exclusive, (Armour.LIGHT, Armour.HEAVY)):
        if len(set(group) & set(line.options)) > 1:
            raise Refusal("", f"{entry.name} may take only one of: {', '.join(group)}.")
    if Armour.BARDING in line.options and not has_steed(line):
        raise Refusal("", f"{entry.name} needs a steed to take barding.")
    least, most = max(1, len(line.command)), 1 if entry.is_single else MOST_MODELS
    if not least <= line.models <= most:
        allowed = str(most) if most == least else f"{least} to {most}"
        raise Refusal("", f"A unit of {entry.name} numbers {allowed}, not {line.models}.")
    if line.keepers and not entry.pack:
        raise Refusal("", f"Only a pack has keepers, and {entry.name} is not one.")
    if entry.pack and not least <= keepers_in(line) <= line.models:
        allowed = f"{least} to {line.models} {entry.pack.name}s"
        raise Refusal(entry.pack.rule, f"This pack has room for {allowed}, not {line.keepers}.")
    _check_mixture(line)


def _check_mixture(line: RosterUnit) -> None:
    entry, sorts = line.listed, dict(line.mixed)
    has_repeats = len(sorts) < len(line.mixed)
    for option, number in line.mixed:
        if has_repeats or option not in entry.by_model or option in line.options or number < 1:
            raise Refusal("", f"{entry.name} cannot have {option!r} for {number} of their models.")
    if sum(sorts.values()) > (most := line.models - len(line.command)):
        raise Refusal("", f"At most {most} of these {entry.name} can be armed differently from the rest.")


def _formation(line: RosterUnit, unit: Unit) -> Formation:
    entry = line.listed
    if entry.machine:
        return Gun()
    if entry.category is Category.CHARACTER or entry.beast or (entry.body and Trait.FLIES in unit.rules):
        return Single()
    loose = entry.always_skirmishes or (Trait.SKIRMISH in unit.rules and not line.files)
    return Skirmish() if loose else Ranks()
