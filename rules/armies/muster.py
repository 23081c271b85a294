"""Turning a roster's lines into units that can take the field."""

from itertools import pairwise
from math import ceil, sqrt

from msgspec.structs import replace

from rules.armies.catalogue import Body, Catalogue, Entry, Machine, armoury, look_up
from rules.armies.roster import Roster, RosterUnit, cost, prices_for
from rules.characters.joining import joined
from rules.formation import arranged
from rules.geometry.points import MM
from rules.names import Side
from rules.parts import Armour, HitChart, Part, Profile, Role, Size, Trait
from rules.refusal import Refusal
from rules.units import Category, Duty, Formation, Model, Unit

MOST_MODELS = 200  # in one unit: far more than fit on a table's edge

_CAVALRY_BASE = (25, 50)
_CREWED = HitChart("CREW-3", ("machine", "machine", "machine", "machine", "crew", "crew"))
_DUTIES = {"standard-bearer": Duty.STANDARD, "musician": Duty.MUSICIAN}


def muster_army(roster: Roster, side: Side) -> list[Unit]:
    """Ids are prefixed with the side, so that two armies never share one, and namesakes are numbered."""
    units = []
    names = [line.name or look_up(line.entry)[1].name for line in roster.units]
    for place, (line, name) in enumerate(zip(roster.units, names, strict=True), 1):
        number = f" {names[:place].count(name)}" if names.count(name) > 1 else ""
        attached_to = line.attached_to and f"{side[0]}-{line.attached_to}"
        line = replace(line, id=f"{side[0]}-{line.id}", name=name + number, attached_to=attached_to)
        units.append(muster(line, side))
    by_id = {unit.id: unit for unit in units}
    # Riders take their seats, and then what they ride is put into its regiment.
    for category in (Category.CHARACTER, Category.MACHINE):
        for unit in (unit for unit in units if unit.category is category and unit.attached_to in by_id):
            unit, host = by_id[unit.id], by_id[str(unit.attached_to)]
            if host.body and category is Category.CHARACTER and host.category is Category.MACHINE:
                by_id[host.id], by_id[unit.id] = seated(host, unit)
            elif unit.body:
                by_id[host.id], by_id[unit.id] = joined(host, unit)
    return list(by_id.values())


def seated(engine: Unit, character: Unit) -> tuple[Unit, Unit]:
    """The engine with a character in its seat, and his own unit without him."""
    body = look_up(engine.entry)[1].body
    assert body
    assert body.seat
    (model,) = character.models
    part = replace(
        model.part, slot=body.seat.slot, berth=body.seat.berth, rules=(*model.part.rules, *body.seat.rules)
    )
    return joined(engine, replace(character, models=(replace(model, part=part),)))


def muster(line: RosterUnit, side: Side) -> Unit:
    """One unit, in reserve."""
    catalogue, entry = look_up(line.entry)
    _check(line, catalogue, entry)
    places = _places(line, catalogue, entry)
    models = tuple(
        Model(f"{line.id}.{n}", line.id, part, duty=duty, team=team)
        for n, (part, duty, team) in enumerate(places, 1)
    )
    unit = Unit(
        id=line.id,
        side=side,
        name=line.name or entry.name,
        entry=line.entry,
        category=entry.category,
        cost=cost(line),
        starting_models=sum(not (model.is_machine or model.aboard) for model in models),
        models=models,
        formation=Formation.SINGLE,
        attached_to=line.attached_to,
    )
    return arranged(
        unit, _formation(line, entry, unit), min(line.files or usual_files(line.models), line.models)
    )


def usual_files(models: int) -> int:
    return min(models, max(5, ceil(sqrt(models))))


def _check(line: RosterUnit, catalogue: Catalogue, entry: Entry) -> None:
    """Only what would make no sense on the table. Whether an army is legal is another matter."""
    on_offer = [*prices_for(catalogue, entry), *entry.command]
    for option in line.options:
        if option not in on_offer:
            raise Refusal(
                "", f"{entry.name} cannot take {option!r}. Options: {', '.join(on_offer) or 'none'}."
            )
    for group in (*entry.exclusive, (Armour.LIGHT, Armour.HEAVY)):
        if len(set(group) & set(line.options)) > 1:
            raise Refusal("", f"{entry.name} may take only one of: {', '.join(group)}.")
    kit = {*entry.equipment, *line.options}
    if not kit & armoury().steeds.keys() and (needs_steed := sorted(kit & {"lance", "barding"})):
        raise Refusal("", f"{entry.name} needs a steed to take {needs_steed[0]}.")
    most = 1 if entry.machine or entry.body or entry.category is Category.CHARACTER else MOST_MODELS
    least = max(1, sum(option in entry.command for option in line.options))
    if not least <= line.models <= most:
        allowed = str(most) if most == least else f"{least} to {most}"
        raise Refusal("", f"A unit of {entry.name} numbers {allowed}, not {line.models}.")


def _formation(line: RosterUnit, entry: Entry, unit: Unit) -> Formation:
    if entry.machine:
        return Formation.MACHINE
    if entry.category is Category.CHARACTER:
        return Formation.SINGLE
    may_skirmish = Trait.SKIRMISH in unit.rules
    always = entry.team and not may_skirmish
    return Formation.SKIRMISH if always or (may_skirmish and not line.files) else Formation.RANKED


def _places(line: RosterUnit, catalogue: Catalogue, entry: Entry) -> list[tuple[Part, Duty, int]]:
    """Each model's part, duty and team. Those who should fall first come last."""
    kit = (*entry.equipment, *(option for option in line.options if option not in entry.command))
    if entry.category is Category.CHARACTER:
        return [
            (
                replace(_part(catalogue, entry, Role.CHARACTER, kit), name=line.name or entry.name),
                Duty.NONE,
                0,
            )
        ]
    if entry.machine:
        crewman = _part(catalogue, entry, Role.CREW, kit, "crew")
        gun = replace(_machine(catalogue, entry, entry.machine), name=line.name or entry.name)
        return [(gun, Duty.NONE, 0), *[(crewman, Duty.NONE, 0)] * entry.machine.crew]
    if entry.body:
        return [(part, Duty.NONE, 0) for part in _body(catalogue, entry, entry.body)]
    if entry.team:
        crewman = _part(catalogue, entry, Role.CREW, kit)
        return [
            (crewman, duty, team)
            for team in range(1, line.models + 1)
            for duty in (Duty.GUNNER, Duty.CARRIER)
        ]
    trooper = _part(catalogue, entry, Role.TROOPERS, kit)
    places = [(trooper, duty, 0) for option, duty in _DUTIES.items() if option in line.options]
    if "champion" in line.options:
        champion = _part(catalogue, catalogue.entries["champion"], Role.CHARACTER, kit, *entry.rules)
        places.insert(0, (replace(champion, name=f"{trooper.name} Champion"), Duty.NONE, 0))
    if len(places) < line.models:
        places.insert(0, (trooper, Duty.LEADER, 0))
    return places + [(trooper, Duty.NONE, 0)] * (line.models - len(places))


def _part(catalogue: Catalogue, entry: Entry, role: Role, kit: tuple[str, ...], *rules: str) -> Part:
    weapons = armoury().weapons | catalogue.weapons
    steed = next((armoury().steeds[item] for item in kit if item in armoury().steeds), None)
    armour = [item for item in kit if item not in weapons and item not in armoury().steeds]
    return Part(
        name=entry.model or entry.name,
        role=role,
        profile=entry.profile,
        base=_in_inches(_CAVALRY_BASE if steed else entry.base),
        figure=entry.figure,
        race=entry.race or catalogue.race,
        size=Size.CAVALRY if steed else entry.size,
        weapons=tuple(weapons[item] for item in kit if item in weapons),
        armour=tuple(dict.fromkeys(Armour(item) for item in armour)),
        rules=(*entry.rules, *rules, *(() if entry.race else catalogue.rules)),
        steed=steed,
    )


def _body(catalogue: Catalogue, entry: Entry, body: Body) -> list[Part]:
    whole = _part(catalogue, entry, Role.BODY, ())
    parts = [replace(whole, slot=body.slot, hit_chart=body.chart, impact=body.impact)]
    for rider in body.riders:
        own = Entry(rider.name, entry.category, 0, rider.profile, rider.figure, rules=rider.rules)
        part, (left, right, front, rear) = _part(catalogue, own, rider.role, rider.equipment), rider.berth
        edges = [round(left + (right - left) * n / rider.count, 4) for n in range(rider.count + 1)]
        parts += [replace(part, slot=rider.slot, berth=(a, b, front, rear)) for a, b in pairwise(edges)]
    return parts


def _machine(catalogue: Catalogue, entry: Entry, machine: Machine) -> Part:
    return Part(
        name=entry.name,
        role=Role.MACHINE,
        profile=Profile(0, 0, entry.profile.bs, 0, machine.toughness, machine.wounds, 0, 0, 0),
        base=_in_inches(machine.base),
        figure=machine.figure,
        size=Size.MONSTER,
        weapons=(catalogue.weapons[machine.weapon],),
        rules=("crewed-machine", *machine.rules),
        hit_chart=_CREWED,
    )


def _in_inches(base: tuple[float, float]) -> tuple[float, float]:
    return round(base[0] * MM, 4), round(base[1] * MM, 4)
