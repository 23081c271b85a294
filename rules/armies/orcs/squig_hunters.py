"""Squig Hunters, whose Squigs go wild when too few Goblins are left to drive them (ORC-16)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.armies.orcs.bouncing import bounce_wild
from rules.battle import Battle, step
from rules.chapters.harm.casualties import remove
from rules.engine.events import EventKind
from rules.hooks import Rolls, SpecialRule, actions, triggers
from rules.hooks.families import forbids, on
from rules.model.formations.unformed import Single
from rules.model.models import Fate, Model
from rules.model.parts import Trait
from rules.model.units import Category, Unit, Whereabouts
from rules.names import Phase, UnitId
from rules.refusal import Reason
from rules.rosters.naming import named_apart
from rules.utils.grammar import counted

_RULE = "ORC-16"
_IN_A_TEAM, _SQUIGS_A_TEAM = 2, 3
_WILD = ("wild-squig", Trait.IMMUNE.value, Trait.UNBREAKABLE.value, Trait.NO_GUESTS.value)


class SquigHunters(SpecialRule, slug="squig-hunters"):
    title, rule = "Squig Hunters", _RULE

    def notes(self, unit: Unit) -> list[Reason]:
        return (
            [(_RULE, f"Hunters enough for {counted(_most_squigs(unit), 'Squig')}")] if _squigs(unit) else []
        )


class Squig(SpecialRule, slug="squig"):
    title, rule = "Cave Squig", _RULE
    rolls = Rolls.IN_COMBAT | Rolls.WHEN_SHOT_AT  # they may be left with too few hunters

    @on(triggers.CASUALTIES)
    def count_hunters(self, battle: Battle, unit_id: UnitId, slain: Sequence[Model]) -> None:
        if _unherded(battle.unit(unit_id)):
            battle.then(lose_control, unit_id)

    @on(triggers.ABOUT_TO_FLEE)
    def scatter(self, battle: Battle, unit_id: UnitId) -> None:
        unit = battle.unit(unit_id)
        if len(_squigs(unit)) < len(unit.models):  # otherwise `lose_control` is on the agenda
            _go_wild(battle, unit, _squigs(unit))


class WildSquig(SpecialRule, slug="wild-squig"):
    title, rule = "Bounces at random", _RULE

    @on(triggers.PHASE_BEGINS)
    def take_no_orders(self, battle: Battle, unit_id: UnitId, phase: Phase) -> None:
        if phase is Phase.MOVEMENT:
            battle.change_turn(unit_id, halted=(_RULE, "it moves only by bouncing"))

    @on(triggers.COMPULSORY_MOVE)
    def bounce_on(self, battle: Battle, unit_id: UnitId) -> None:
        squig = battle.unit(unit_id)
        if not (squig.this_turn.moved or Trait.HELD in squig.rules):
            battle.then(bounce_off, unit_id)

    @forbids(actions.PURSUE)
    def never_pursues(self, unit: Unit) -> bool:
        return True

    @forbids(actions.CAUSE_PANIC)
    def is_not_missed(self, unit: Unit, friend: Unit) -> bool:
        return True


@step("orcs.squigs_go_wild")
def lose_control(battle: Battle, unit_id: UnitId) -> None:
    unit = battle.unit(unit_id)
    if unit.on_table and (squigs := _unherded(unit)):
        _go_wild(battle, unit, squigs)


@step("orcs.wild_squig_bounces")
def bounce_off(battle: Battle, unit_id: UnitId) -> None:
    battle.change(unit_id, whereabouts=Whereabouts.TABLE)
    bounce_wild(battle, unit_id)


def _go_wild(battle: Battle, mob: Unit, squigs: Sequence[Model]) -> None:
    """Counts these Squigs as lost, and makes each a unit of no value, which comes on to the table as it bounces."""
    text = f"{mob.name}: {counted(len(squigs), 'Squig')} {'goes' if len(squigs) == 1 else 'go'} wild."
    battle.log(_RULE, text, mob.id, kind=EventKind.SPECIAL, subject="squigs-go-wild")
    remove(battle, mob.id, squigs, Fate.FLED)
    for squig in squigs:
        key = f"{mob.id}-wild-{squig.id.rpartition('.')[2]}"
        wild = Unit(
            id=key,
            side=mob.side,
            name="Wild Squig",
            entry=mob.entry,
            category=Category.REGIMENT,
            cost=0,
            starting_models=1,
            models=(Model(f"{key}.1", key, replace(squig.part, rules=_WILD)),),
            formation_slug=Single.slug,
            pose=mob.pose_of(squig).advanced(squig.part.base[1] / 2),
            conjured=True,
        )
        battle.put(Single().arrange(named_apart(battle.position, wild)))
        battle.then(bounce_off, key)


def _squigs(unit: Unit) -> list[Model]:
    return [model for model in unit.models if "squig" in model.part.rules]


def _most_squigs(unit: Unit) -> int:
    return sum("squig-hunters" in model.part.rules for model in unit.models) // _IN_A_TEAM * _SQUIGS_A_TEAM


def _unherded(unit: Unit) -> list[Model]:
    return _squigs(unit)[_most_squigs(unit) :]
