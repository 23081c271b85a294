"""Undoes the wounds of models that regenerate.

Their wounds are noted as they are suffered, and rolled for after the round's last blow or as the phase ends. A model
that loses its last Wound is *down* until then: it keeps its place, but neither strikes nor takes more wounds.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.combat.exploits import note_kills
from rules.chapters.harm.casualties import count_missile_losses, pool_of, slay
from rules.engine.events import EventKind, Loss
from rules.hooks import Rolls, SpecialRule
from rules.model.blows import Blow, FreshWounds
from rules.model.models import Model
from rules.model.units import Unit
from rules.names import UnitId
from rules.refusal import Reason
from rules.utils.grammar import counted

_UNDONE_ON = 4
_BURNED = "burned"  # a counter


class Regeneration(SpecialRule, slug="regeneration"):
    title, rule = "Regeneration", "REG-1"
    rolls = Rolls.IN_COMBAT | Rolls.WHEN_SHOT_AT

    def notes(self, unit: Unit) -> list[Reason]:
        burned = any(model.counter(_BURNED) for model in unit.members if not model.is_character)
        return [(self.rule, "Burned: regenerates no more")] if burned else []

    def notes_on(self, character: Model) -> list[Reason]:
        return [(self.rule, "Burned: regenerates no more")] if character.counter(_BURNED) else []


def regenerates(unit: Unit, model: Model) -> bool:
    return bool(Regeneration.of(unit, model)) and not model.counter(_BURNED)


def chance_to_last(unit: Unit, model: Model, blow: Blow) -> float:
    """Returns the chance that a wound from this blow is not undone."""
    return (_UNDONE_ON - 1) / 6 if regenerates(unit, model) and not blow.weapon.fire else 1


def burn(battle: Battle, unit_id: UnitId, victim: Model) -> None:
    """Stops a model regenerating for the rest of the battle, and with it the others of its own unit."""
    unit = battle.unit(unit_id)
    models = tuple(m.counting(_BURNED, 1) if m.home == victim.home else m for m in unit.models)
    battle.change(unit_id, models=models)
    name = battle.unit(victim.home).name
    battle.log(Regeneration.rule, f"{name}: burned, and cannot regenerate again in this battle.", unit_id)


def wound_for_now(battle: Battle, victim: Model, wounds: int, blow: Blow) -> None:
    """Deals wounds that may yet be undone. The last Wound is only noted, and leaves the model down."""
    fresh = FreshWounds(victim.id, wounds, wounds == victim.wounds_left, blow)
    battle.change_model(victim.id, lambda model: replace(model, wounds=model.wounds + wounds - fresh.fatal))
    battle.update_phase(fresh_wounds=(*battle.position.this_phase.fresh_wounds, fresh))


@step("harm.regenerate")
def regenerate(battle: Battle) -> None:
    roll_to_regenerate(battle)


def roll_to_regenerate(battle: Battle) -> Counter[UnitId]:
    """Rolls for all fresh wounds, and removes those who stay down. Returns how many each unit has undone."""
    undone: Counter[UnitId] = Counter()
    while noted := battle.position.this_phase.fresh_wounds:  # a death may wound others
        battle.update_phase(fresh_wounds=())
        pools: dict[tuple[UnitId, str], list[FreshWounds]] = {}
        for fresh in noted:
            if found := battle.position.find(fresh.model):
                pools.setdefault((found[0].id, pool_of(found[1])), []).append(fresh)
        for (unit_id, _), wounds in pools.items():
            number = _roll(battle, wounds)
            undone[unit_id] += number
            _undo(battle, wounds, number)
    return undone


def _roll(battle: Battle, wounds: Sequence[FreshWounds]) -> int:
    found = battle.position.find(wounds[0].model)
    if not found or not regenerates(*found):
        return 0
    unit, model = found
    dice = battle.roll("regenerate", unit.id, sum(fresh.number for fresh in wounds))
    undone = sum(die >= _UNDONE_ON for die in dice)
    name = unit.name_for(model) if model.is_trooper else model.part.name
    text = f"{name}: {undone} of {counted(len(dice), 'wound')} regenerated."
    kind = EventKind.HEALING if undone else EventKind.OTHER
    battle.log(Regeneration.rule, text, unit.id, dice=dice, need=_UNDONE_ON, kind=kind)
    return undone


def _undo(battle: Battle, wounds: Sequence[FreshWounds], number: int) -> None:
    """Undoes the latest wounds first, so that the rest still add up to whole casualties (SHO-15)."""
    for fresh in reversed(wounds):
        undone = min(number, fresh.number)
        number -= undone
        if not (found := battle.position.find(fresh.model)):
            continue
        unit, model = found
        if undone:
            battle.put(unit.with_model(replace(model, wounds=max(model.wounds - undone + fresh.fatal, 0))))
        elif fresh.fatal:
            _stays_down(battle, unit, model, fresh.blow)


def _stays_down(battle: Battle, unit: Unit, model: Model, blow: Blow) -> None:
    text = f"{model.part.name} does not get up again."
    battle.log(Regeneration.rule, text, unit.id, kind=EventKind.CASUALTIES, loss=Loss(slain=1))
    slain = slay(battle, unit.id, [model], by=blow.credit)
    if slain and blow.missile:
        count_missile_losses(battle, unit.id, slain, blow.source)
    if blow.striker:
        note_kills(battle, blow.striker, slain, in_challenge=blow.overkill)
