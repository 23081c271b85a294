"""A unit's card: everything that a player would look up about it."""

from collections.abc import Iterator

from msgspec import Struct

from rules import rulebook  # noqa: F401  (enrols the special rules)
from rules.advice.winds import ending, spells_on_models
from rules.armies.catalogue import look_up
from rules.combat.ranks import rank_bonus
from rules.events import Reckoning
from rules.harm import pool_of
from rules.hooks import character_hooks, hooks, special_rule, tether_rule
from rules.magic.items.revealing import secret_items
from rules.magic.lasting import described
from rules.magic.paying import warpstone_left
from rules.magic.spells.book import spell_named
from rules.magic.wizards import Caster, level_of
from rules.movement.rates import is_fast_cavalry, pace, pace_of
from rules.names import UnitId, counted, inches
from rules.parts import NO_SAVE, Profile, Trait
from rules.position import Position
from rules.psychology.leadership import leadership
from rules.scenarios.register import scenario_of
from rules.secrets import View
from rules.sorcery import Dossier
from rules.units import Duty, Effect, Model, Unit, Whereabouts
from rules.weapons import Weapon


class Note(Struct, frozen=True):
    text: str
    rule: str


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


_TRAITS = {
    Trait.FEAR: Note("Causes fear", "PSY-12"),
    Trait.TERROR: Note("Causes terror", "PSY-14"),
    Trait.FRENZY: Note("Frenzy", "PSY-17"),
    Trait.HATRED: Note("Hatred", "PSY-22"),
    Trait.STUPIDITY: Note("Stupidity", "PSY-24"),
    Trait.IMMUNE: Note("Immune to psychology", "PSY-1"),
    Trait.UNBREAKABLE: Note("Never breaks", "COM-19"),
    Trait.STRIKES_FIRST: Note("Strikes first", "COM-4"),
    Trait.FIGHTS_AHEAD: Note("Creatures fight only to the front", "CHA-13"),
    Trait.HATES_ALL_BUT: Note("Hatred of all but those", "PSY-22"),
    Trait.KEEPS_HATRED: Note("Hates, though fearless", "DWF-8"),
    Trait.FEARS: Note("Fear", "PSY-12"),
    Trait.REROLLS: Note("Re-rolls Leadership tests", "STA-4"),
    Trait.REROLLS_BREAK: Note("Re-rolls Break tests", "STA-4"),
    Trait.REROLLS_SCATTER: Note("Re-rolls the scatter dice", "STA-4"),
    Trait.REROLLS_MISFIRE: Note("Re-rolls a misfire", "STA-4"),
    Trait.BREAKS_ON_TEN: Note("Takes Break tests on 10", "COM-18"),
    Trait.HELD: Note("Can do nothing", "MAG-23"),
    Trait.HELPLESS: Note("Helpless in combat", "MAG-23"),
    Trait.DOUBLE_ATTACKS: Note("Double Attacks", "PSY-18"),
    Trait.EAGER: Note("Must charge and pursue", "PSY-17"),
    Trait.MUST_PURSUE: Note("Must pursue", "SKV-26"),
    Trait.OVERWHELMS: Note("Laps round even when beaten", "SKV-26"),
    Trait.AS_CHARACTER: Note("Shot at as a character, when attached", "CHR-10"),
    Trait.NO_GUESTS: Note("No character may join", "DWF-10"),
    Trait.INFILTRATES: Note("Infiltrates", "SKV-9"),
    Trait.SURE_FOOTED: Note("Not slowed by any ground", "MOV-13"),
    Trait.WADES: Note("Not slowed by water", "MOV-13"),
    Trait.RESISTS_MAGIC: Note("Resists magic", "MAG-35"),
    Trait.RUNESMITH: Note("Runesmith", "MAG-35"),
    Trait.WARPSTONE: Note("Eats warpstone", "MAG-44"),
    Trait.DAEMON: Note("Daemon", "SKV-7"),
    Trait.FLIES: Note("Flies", "FLY-1"),
    Trait.LARGE: Note("Large target", "SHO-8"),
    Trait.SKIRMISH: Note("May skirmish", "SKI-1"),
    Trait.STURDY: Note("Not slowed by armour", "DWF-6"),
    Trait.WOODSMEN: Note("Not slowed by woods", "EMP-15"),
    Trait.CHAMPION: Note("Champion", "CHR-1"),
    Trait.GENERAL: Note("General", "GEN-2"),
    Trait.BATTLE_STANDARD: Note("Battle standard", "GEN-3"),
}
_DUTIES = {Duty.STANDARD: Note("Standard", "COM-14"), Duty.MUSICIAN: Note("Musician", "CMD-5")}


def card(view: View, unit_id: UnitId) -> Card:
    position = view.position
    named = position.named(unit_id)
    unit = position.host_of(unit_id) or named
    pushed = unit.body and unit.body.home == unit_id
    models = [
        model for model in unit.models if unit is named or model.home == unit_id or (model.aboard and pushed)
    ]
    nerve = leadership(position, unit) if unit.living else Reckoning(0)
    return Card(
        name=named.name,
        status=position.status(unit_id),
        cost=named.cost,
        strength=f"with {unit.name}" if unit is not named else _strength(unit),
        move=round(
            pace(unit) if unit is named or any(m.aboard for m in models) else pace_of(unit, models), 1
        ),
        leadership=nerve.value,
        leadership_reasons=nerve.reasons,
        lines=tuple(_lines(unit, models or list(named.lost))),
        rules=tuple(dict.fromkeys(special_rules(unit, models))),
        magic=tuple(_magic(position, unit, models)),
        caveat="" if named.conjured else look_up(named.entry)[1].note,
        state=(
            *_wizardry(unit, models),
            *_of_characters(unit, models),
            *_state(position, unit, may_measure=_may_measure(view)),
        ),
    )


def _strength(unit: Unit) -> str:
    if unit.conjured:
        return f"{len(unit.models)}, made by magic"
    own = [m for m in unit.living if (not m.is_character if unit.machine else m in unit.members)]
    teams = len({model.team for model in own if model.team})
    count = f"{len(own)} of {unit.starting_models}"
    count += " crew" if unit.machine else f" in {counted(teams, 'team')}" if teams else ""
    return " + ".join((count, *(model.part.name for model in unit.living if model not in own)))


def headcount(unit: Unit) -> int:
    """The number beside a unit's name. An engine that it pushes is not one of them."""
    return sum(not model.is_body or model in unit.members for model in unit.living)


def _lines(unit: Unit, models: list[Model]) -> Iterator[PartLine]:
    pools: dict[str, list[Model]] = {}
    for model in sorted(models, key=lambda model: model.is_character):
        pools.setdefault(pool_of(model), []).append(model)
    for first, *others in pools.values():
        part, alive = first.part, [model for model in (first, *others) if not model.fate]
        kit = [Note(described_weapon(weapon), weapon.rule) for weapon in part.weapons]
        kit += [Note(armour.replace("-", " "), "SHO-12") for armour in part.armour]
        save = f"{part.save().value}+" if part.save().value < NO_SAVE else "none"
        guest = first.home if first in unit.guests or (first.is_body and first.home != unit.id) else None
        yield PartLine(
            part.name, len(alive), part.profile, save, tuple(kit), sum(m.wounds for m in alive), guest
        )
        if part.steed:
            yield PartLine(part.steed.name.capitalize(), 0, part.steed.profile, "", (), 0, None)


def described_weapon(weapon: Weapon) -> str:
    facts = [inches(weapon.range)] * bool(weapon.range) + [f"S{weapon.strength}"] * bool(weapon.strength)
    facts += [f"+{weapon.bonus} S"] * (bool(weapon.bonus) and not weapon.second_rank)
    facts += [f"{weapon.wounds.upper()} wounds"] if weapon.wounds else []
    facts += ["no save"] if weapon.no_save else [f"save {weapon.save}"] if weapon.save else []
    return f"{weapon.name} ({', '.join(facts)})" if facts else weapon.name


def special_rules(unit: Unit, models: list[Model]) -> Iterator[Note]:
    yield from (_DUTIES[model.duty] for model in models if model.duty in _DUTIES)
    for slug in dict.fromkeys(rule for model in models for rule in model.part.rules):
        name, _, whom = slug.partition(":")
        if special := special_rule(slug):
            yield Note(special.title, special.rule)
        else:
            note = _TRAITS[Trait(name)]
            yield Note(f"{note.text} of {whom.replace('-', ' ')}", note.rule) if whom else note
    if unit.ranked and models and is_fast_cavalry(unit):
        yield Note("Fast cavalry", "MOV-11")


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
            yield Lore(hidden.unit.name, "He is hidden here until the unit fights.", "SKV-11", secret=True)


def _wizardry(unit: Unit, models: list[Model]) -> Iterator[Note]:
    for wizard in (model for model in models if model.part.level):
        whose = "" if len(models) == 1 else f"{wizard.part.name}: "
        yield Note(f"{whose}Level {level_of(wizard)}", "MAG-1")
        if Trait.WARPSTONE in wizard.part.rules:
            yield Note(f"{whose}{warpstone_left(Caster(unit, wizard))} warpstone left", "MAG-44")


def _of_characters(unit: Unit, models: list[Model]) -> Iterator[Note]:
    for model, hook in character_hooks(unit):
        if model in models:
            yield from (Note(text, rule) for rule, text in hook.notes_on(model))


def _duration(position: Position, effect: Effect) -> str:
    if effect.for_good:
        return "for the rest of the battle"
    if spell := next((spell for spell in position.magic.in_play if spell.key == effect.spell), None):
        return ending(position, spell)
    return f"until the next turn of {position.armies[effect.until].name}" if effect.until else "this turn"


def _may_measure(view: View) -> bool:
    """By eye, that a unit is too near to march would tell whether its charge will reach."""
    moving = view.question is not None and view.question.kind == "moves"
    return view.position.terms.measuring or moving


def _state(position: Position, unit: Unit, *, may_measure: bool) -> Iterator[Note]:
    done = unit.this_turn
    if not unit.models:
        return
    if bonus := rank_bonus(unit):
        yield Note(f"Rank bonus +{bonus}", "COM-12")
    if foes := position.foes_of(unit.id):
        yield Note(f"Fighting {' and '.join(foe.name for foe in foes)}", "COM-2")
    if (regiment := position.regiment_of(unit)) is not unit:
        yield Note(f"Attached to {regiment.name}", tether_rule(unit))
    yield from (Note(text, rule) for hook in hooks(unit) for rule, text in hook.notes(unit))
    for effect in unit.effects:
        yield Note(f"{effect.title}, {_duration(position, effect)}", effect.rule)
    for spell in spells_on_models(position, unit.id):
        yield Note(f"{described(position, spell)}, {ending(position, spell)}", spell_named(spell.spell).rule)
    facts = (
        (unit.whereabouts is Whereabouts.ALOFT, "Flying high", "FLY-5"),
        (unit.garrison, "Holding a building", "BLD-2"),
        (len(position.battery_of(unit)) > 1, "Tests as one with its neighbours", "ART-7"),
        (done.extra, f"May move {inches(done.extra)} further", "BELL-19"),
        (unit.whereabouts is Whereabouts.PURSUING, "Off the table in pursuit", "COM-33"),
        (
            unit.whereabouts is Whereabouts.AWAY,
            "Out of the battle, but not lost",
            scenario_of(position.terms).rule,
        ),
        (unit.disordered, "Taken in flank or rear: no rank bonus", "COM-13"),
        (unit.stupefied, "Overcome by stupidity", "PSY-26"),
        (unit.delay, f"Must miss {counted(unit.delay, 'shooting phase')}", "ART-5"),
        (done.charged, "Has charged" if done.moved else "Has declared a charge", "MOV-15"),
        (done.marched, "Has marched", "MOV-8"),
        (done.moved and not done.marched and not done.charged, "Has moved", "SHO-8"),
        (done.have_shot, "Has shot", "SHO-1"),
        (
            may_measure
            and done.enemy_near
            and not (foes or unit.fleeing or done.halted or unit.body or unit.machine),
            "Too near the enemy to march",
            "MOV-7",
        ),
    )
    yield from (Note(text, rule) for holds, text, rule in facts if holds)
    yield from (Note(f"Holds {trophy.name}", "CMD-4") for trophy in unit.trophies)
