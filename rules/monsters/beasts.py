"""Monsters: bound, ridden, and left to themselves (MON-1 to MON-6)."""

from collections.abc import Sequence

from rules.battle import Battle, step
from rules.characters.turncoats import change_sides
from rules.events import Chart, ChartRow, Reckoning
from rules.hooks import SpecialRule
from rules.machines.chariots import Carrier, lose_its_mind
from rules.monsters.instincts import (
    GUARDS,
    INSTINCT,
    INSTINCTS,
    LEAVES,
    act_on_instinct,
    instinct_of,
    shoot_on_instinct,
)
from rules.names import Phase, UnitId
from rules.parts import Trait
from rules.psychology.leadership import leadership_test
from rules.refusal import Reason, Refusal
from rules.units import Effect, Model, Unit

DESERTS = ChartRow(1, 1, "It deserts the battle.")
STRUGGLES = ChartRow(2, 5, "It struggles against its bonds, and does nothing this turn.")
HALF_HEARTED = ChartRow(6, 6, "It does nothing, except that in combat it fights with half its Attacks.")
BONDS = Chart("Bound monster", (DESERTS, STRUGGLES, HALF_HEARTED))

_BEREFT = "rider-lost"  # a counter, until the end of that phase


class Monster(Carrier, slug="monster"):
    title, rule = "Monster", "MON-1"
    wreck_rule, wrecked = "MON-6", "is slain"

    def notes(self, unit: Unit) -> list[Reason]:
        return [("MON-6", row.text)] if (row := instinct_of(unit)) else []

    def after_casualties(self, battle: Battle, unit_id: UnitId, slain: Sequence[Model]) -> None:
        if battle.unit(unit_id).aboard:
            super().after_casualties(battle, unit_id, slain)
        if (body := battle.unit(unit_id).body) and any(model.aboard for model in slain):
            battle.change_model(body.id, lambda monster: monster.counting(_BEREFT, 1))

    def phase_ends(self, battle: Battle, unit_id: UnitId, model: Model) -> None:
        position, unit = battle.position, battle.unit(unit_id)
        if model.counter(_BEREFT):
            (die,) = dice = battle.roll("reaction", unit_id)
            row = INSTINCTS.row(die)
            battle.log(
                "MON-6",
                f"{model.part.name} has lost its rider. {row.text}",
                unit_id,
                dice=dice,
                chart=INSTINCTS,
            )
            battle.change_model(
                model.id, lambda monster: monster.counting(_BEREFT, 0).counting(INSTINCT, die)
            )
            if row is GUARDS:
                lose_its_mind(battle, unit_id)
        elif (
            unit.turncoat
            and instinct_of(unit)
            and "mad" not in unit.granted
            and not position.is_engaged(unit_id)
        ):
            change_sides(battle, unit_id)  # MON-7: its quarrel with its own side is over

    def phase_begins(self, battle: Battle, unit_id: UnitId, phase: Phase) -> None:
        unit = battle.unit(unit_id)
        if phase is Phase.SHOOTING and unit.side is battle.position.active and instinct_of(unit):
            battle.then(shoot_on_instinct, unit_id)

    def check_charge(self, unit: Unit) -> None:
        if instinct_of(unit):
            raise Refusal("MON-6", f"{unit.name} obeys nobody now.")

    def compulsory_move(self, battle: Battle, unit_id: UnitId) -> None:
        if instinct_of(battle.unit(unit_id)):
            battle.then(act_on_instinct, unit_id)

    def may_pursue(self, unit: Unit) -> bool:
        return instinct_of(unit) not in (GUARDS, LEAVES)


class Bound(SpecialRule, slug="bound"):
    title, rule = "Bound monster", "MON-3"

    def phase_begins(self, battle: Battle, unit_id: UnitId, phase: Phase) -> None:
        unit = battle.unit(unit_id)
        left_to_itself = not unit.aboard and not instinct_of(unit) and not unit.fleeing
        if phase is Phase.START and unit.side is battle.position.active and left_to_itself:
            battle.then(strain_at_bonds, unit_id)


@step
def strain_at_bonds(battle: Battle, unit_id: UnitId) -> None:
    """MON-3."""
    unit = battle.unit(unit_id)
    if not unit.body:
        return
    own = Reckoning(unit.body.part.profile.ld, (f"Leadership {unit.body.part.profile.ld} of its own",))
    if leadership_test(battle, unit_id, "MON-3", "test to stay bound", own):
        return
    (die,) = dice = battle.roll("bonds", unit_id)
    row = BONDS.row(die)
    battle.log("MON-3", f"{unit.name}: {row.text}", unit_id, dice=dice, chart=BONDS)
    if row is DESERTS:
        battle.update(engagements=tuple(e for e in battle.position.engagements if not e.involves(unit_id)))
        battle.change_model(unit.body.id, lambda monster: monster.counting(INSTINCT, LEAVES.low))
        if Trait.FLIES in unit.rules:
            act_on_instinct(battle, unit_id)
        return
    fights = row is HALF_HEARTED and battle.position.is_engaged(unit_id)
    effect = Effect(
        "MON-3", "Struggling against its bonds", ("half-hearted" if fights else Trait.HELD,), unit.side
    )
    battle.change(unit_id, effects=(*unit.effects, effect))


class HalfHearted(SpecialRule, slug="half-hearted"):
    title, rule = "Half its Attacks", "MON-3"

    def attacks(self, model: Model, number: int) -> int:
        return number // 2


class Pincers(SpecialRule, slug="pincers"):
    title, rule = "Strength 10 if both attacks hit", "MON-1"

    def strength_of_blows(self, striker: Model, strength: int, toughness: int, *, hits: int) -> int:
        return 10 if hits >= 2 and hits == striker.part.profile.a else strength
