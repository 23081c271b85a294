"""Builds a unit's card: everything that a player would look up about it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.analysis.advice.crews import gun_of, machine_model, moved_on
from rules.analysis.advice.notes import Note, special_rules, state_of
from rules.chapters.harm.casualties import pool_of
from rules.chapters.harm.scores import enhanced, protected
from rules.chapters.magic.items.revealing import secret_items
from rules.chapters.magic.spells.catalogue import spell_named
from rules.chapters.movement.rates import movement_rate, movement_rate_of
from rules.chapters.psychology.leadership import leadership
from rules.engine.views import View
from rules.model.models import Model
from rules.model.parts import NO_SAVE, Profile
from rules.model.position import Position
from rules.model.secrets import Dossier
from rules.model.target_number import TargetNumber
from rules.model.units import Unit, remembered_anywhere
from rules.model.weapons import Weapon
from rules.names import UnitId
from rules.rosters.catalogue import look_up
from rules.utils.grammar import counted, inches


class Lore(Struct, frozen=True):
    name: str
    text: str
    rule: str
    secret: bool  # the enemy does not know of it
    bearer: str = ""  # where there is more than one who might be


class PartLine(Struct, frozen=True):
    name: str
    count: int  # alive; 0 for a steed
    profile: Profile
    save: str
    equipment: tuple[Note, ...]
    wounds: int  # suffered by the living
    character: UnitId | None  # a character who has joined the unit takes orders under this id


class Card(Struct, frozen=True):
    name: str
    status: str
    cost: float
    strength: str
    move: float
    leadership: int
    leadership_reasons: tuple[str, ...]
    lines: tuple[PartLine, ...]
    rules: tuple[Note, ...]
    state: tuple[Note, ...]  # what holds for it just now: moved, marched, delayed, stupefied, trophies
    magic: tuple[Lore, ...] = ()  # its spells and items, as far as the viewer knows them
    caveat: str = ""  # what in its entry is a stand-in, or not enforced


def card(view: View, unit_id: UnitId) -> Card:
    position = view.position
    named = position.named(unit_id)
    if crew := moved_on(position, named):
        return _of_crew_that_moved_on(view, named, crew)
    unit, gun = position.standing_in(unit_id), gun_of(position, named)
    is_wrecked = not unit.models and machine_model(named)
    pushed = unit.body and unit.body.home == unit_id
    models = [
        model for model in unit.models if unit is named or model.home == unit_id or (model.aboard and pushed)
    ]
    nerve = leadership(position, unit) if unit.living else TargetNumber(0)
    moves_as_one = unit is named or any(model.aboard for model in models)
    return Card(
        name=named.name,
        status="destroyed" if is_wrecked else position.status(unit_id),
        cost=(gun or named).cost,
        strength=f"with {unit.name}" if unit is not named else _strength(unit),
        move=round(movement_rate(unit) if moves_as_one else movement_rate_of(unit, models), 1),
        leadership=nerve.value,
        leadership_reasons=nerve.reasons,
        lines=tuple(_lines(unit, models or list(named.lost))),
        rules=tuple(dict.fromkeys(special_rules(unit, models))),
        magic=tuple(_magic(position, unit, models)),
        caveat="" if named.conjured else look_up(named.entry)[1].note,
        state=(*_price_note(named, gun), *state_of(view, unit, models)),
    )


def _of_crew_that_moved_on(view: View, empty: Unit, crew: list[tuple[Model, Unit]]) -> Card:
    """Returns the card of a loose crew that has taken a machine over, from that of the unit that they are in now."""
    men, now = [model for model, _ in crew], crew[0][1]
    gun = view.position.units[men[0].home]
    return replace(
        card(view, now.id),
        name=empty.name,
        cost=gun.cost,
        strength=f"{len(men)} of {gun.starting_models} crew",
        lines=tuple(_lines(now, men)),
        state=_price_note(empty, gun),
    )


def _price_note(unit: Unit, gun: Unit | None) -> tuple[Note, ...]:
    return (Note("Points include their machine", "CREW-17"),) if gun and unit.skirmishing else ()


def _strength(unit: Unit) -> str:
    if unit.conjured:
        return f"{len(unit.models)}, made by magic"
    own = [m for m in unit.living if (not m.is_character if unit.machine else m in unit.members)]
    teams = len({model.team for model in own if model.team})
    count = f"{len(own)} of {unit.starting_models}"
    count += " crew" if machine_model(unit) else f" in {counted(teams, 'team')}" if teams else ""
    return " + ".join((count, *(model.part.name for model in unit.living if model not in own)))


@remembered_anywhere
def headcount(unit: Unit) -> int:
    """Returns the number beside a unit's name, or 0 if it was always alone."""
    thinned = any(model.is_trooper and not model.aboard for model in unit.lost)
    return unit.heads if unit.heads > 1 or thinned else 0


def _lines(unit: Unit, models: list[Model]) -> Iterator[PartLine]:
    pools: dict[str, list[Model]] = {}
    for model in sorted(models, key=lambda model: model.is_character):
        pools.setdefault(pool_of(model), []).append(model)
    for first, *others in pools.values():
        part, alive = protected(unit, first.part), [model for model in (first, *others) if not model.fate]
        kit = [Note(described_weapon(weapon), weapon.rule) for weapon in part.weapons]
        kit += [Note(armour.replace("-", " "), "SHO-12") for armour in part.armour]
        save = f"{part.save().value}+" if part.save().value < NO_SAVE else "none"
        guest = first.home if first in unit.guests or (first.is_body and first.home != unit.id) else None
        yield PartLine(
            part.name,
            len(alive),
            enhanced(unit, part).profile,
            save,
            tuple(kit),
            sum(m.wounds for m in alive),
            guest,
        )
        if part.steed:
            yield PartLine(part.steed.name.capitalize(), 0, part.steed.profile, "", (), 0, None)


def described_weapon(weapon: Weapon) -> str:
    facts = [inches(weapon.range)] * bool(weapon.range) + [f"S{weapon.strength}"] * bool(weapon.strength)
    facts += [f"+{weapon.bonus} S"] * (bool(weapon.bonus) and not weapon.second_rank)
    facts += [f"{weapon.wounds.upper()} wounds"] if weapon.wounds else []
    facts += ["no save"] if weapon.no_save else [f"save {weapon.save}"] if weapon.save else []
    return f"{weapon.name} ({', '.join(facts)})" if facts else weapon.name


def _magic(position: Position, unit: Unit, models: list[Model]) -> Iterator[Lore]:
    secrets = position.secrets_of(unit.owner)
    for model in models:
        known = position.magic.known.get(model.id, ())
        bearer = "" if len(models) == 1 or model.is_trooper else model.part.name
        spied = position.secrets_of(unit.owner.enemy).learned.get(model.id, Dossier())
        for key in dict.fromkeys((*secrets.spells.get(model.id, ()), *known, *spied.spells)):
            spell = spell_named(key)
            secret = key not in (*known, *spied.spells)
            yield Lore(f"{spell.title} (power {spell.power})", spell.text, spell.rule, secret, bearer)
        shown = (*model.part.items, *(item for item in spied.items if item not in model.part.items))
        for items, secret in ((shown, False), (secret_items(position, model), True)):
            yield from (Lore(item.name, item.text, item.rule, secret, bearer) for item in items)
    for hidden in secrets.hidden:
        if hidden.host == unit.id:
            rule = look_up(hidden.unit.entry)[1].hiding_rule
            yield Lore(hidden.unit.name, "He is hidden in this unit.", rule, secret=True)
