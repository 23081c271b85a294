"""Runs the phases of a player's turn in order (TRN-1 to TRN-3)."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.battle import Battle, queued, step
from rules.chapters.buildings.damage import burn_on
from rules.chapters.characters.joining import release_survivors
from rules.chapters.combat.phase import close_combat
from rules.chapters.combat.pursuit import pursuers_return
from rules.chapters.combat.stepping_up import off_post
from rules.chapters.harm.regeneration import regenerate
from rules.chapters.magic.in_play import prune_spells
from rules.chapters.magic.items.arcana import reveal_near_enemies
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.magic.phase import magic_phase
from rules.chapters.monsters.dogfights import dogfights
from rules.chapters.monsters.flying import is_grounded
from rules.chapters.movement.charge_moves import move_chargers
from rules.chapters.movement.charges import declare_charges
from rules.chapters.movement.moves import remaining_moves
from rules.chapters.movement.rallying import compulsory_moves, rally
from rules.chapters.movement.rates import MARCH_BLOCK
from rules.chapters.movement.reactions import answer_charges, face_pursuers
from rules.chapters.psychology.fear import face_terror, terror_nearby
from rules.chapters.psychology.panic import (
    outnumbered_by_flight,
    panic_at_casualties,
    panic_at_friends_run_down,
    panic_test,
)
from rules.chapters.psychology.stupidity import stupidity_test
from rules.chapters.scenario.registry import scenario_of
from rules.chapters.shooting.guessing import guess_ranges
from rules.chapters.shooting.phase import shooting
from rules.hooks import places, rules_in_force, rules_named, triggers
from rules.hooks.families import TurnPlace
from rules.hooks.kinds import Machine
from rules.model.formations.ranks import regrouped
from rules.model.items import RevealOn
from rules.model.position import Step, ThisPhase
from rules.model.units import ThisTurn
from rules.names import Phase


@step("turn.start_of_turn_tests")
def start_of_turn_tests(battle: Battle) -> None:
    """Takes the psychology tests that begin a turn (TRN-2). Every cause is judged before any test is rolled."""
    position = battle.position
    troops = position.troops(position.active)
    alarmed = outnumbered_by_flight(position, [unit for unit in troops if unit.fleeing])
    terrors = [
        (unit.id, terror_nearby(position, unit)) for unit in troops if position.regiment_of(unit) is unit
    ]
    for key, enemy in terrors:
        if enemy and battle.unit(key).on_table:
            face_terror(battle, key, enemy)
    for key in alarmed:
        panic_test(battle, key, "PSY-4", "friends fleeing nearby")
    for unit in troops:
        stupidity_test(battle, unit.id)


@step("turn.end_turn")
def end_turn(battle: Battle) -> None:
    for unit in battle.position.troops(battle.position.active):
        reveal(battle, unit.models, RevealOn.TURN_ENDS)
        unit = battle.unit(unit.id)
        guests = rules_named(slug for model in unit.guests for slug in model.part.rules)
        triggers.TURN_ENDS.among((*rules_in_force(unit), *guests)).fire(battle, unit)
    places.MAGIC_ENDS.reach(battle)


@step("turn.reinforcements")
def reinforcements(battle: Battle) -> None:
    scenario_of(battle.position.terms).reinforce(battle)


SEQUENCE: dict[Phase, tuple[Callable[[Battle], None] | TurnPlace, ...]] = {
    Phase.START: (burn_on, places.BEFORE_TESTS, start_of_turn_tests, places.AFTER_TESTS),
    Phase.MOVEMENT: (
        places.MOVEMENT_BEGINS,
        declare_charges,
        places.CHARGES_DECLARED,
        answer_charges,
        rally,
        places.AFTER_RALLYING,
        compulsory_moves,
        move_chargers,
        face_pursuers,
        panic_at_friends_run_down,
        places.CHARGERS_MOVED,
        pursuers_return,
        reinforcements,
        remaining_moves,
    ),
    Phase.SHOOTING: (guess_ranges, shooting),
    Phase.COMBAT: (places.COMBAT_BEGINS, dogfights, close_combat, places.COMBAT_ENDS, face_pursuers),
    Phase.MAGIC: (magic_phase, end_turn),
}


def phases(first: Phase, last: Phase) -> tuple[Step, ...]:
    """Returns the agenda for part of the active side's turn."""
    order = list(SEQUENCE)
    chosen = order[order.index(first) : order.index(last) + 1]
    return queued(begin_turn), *(queued(play_phase, phase) for phase in chosen)


@step("turn.begin_turn")
def begin_turn(battle: Battle) -> None:
    position = battle.position
    enemies = position.troops(position.active.enemy)
    for unit in position.units.values():
        moving = unit.side is position.active and unit.on_table
        fresh = ThisTurn(
            enemy_near=moving and any(unit.is_within(MARCH_BLOCK, enemy) for enemy in enemies),
            grounded=is_grounded(position, unit),
        )
        if any(model.moved for model in unit.models):
            unit = replace(unit, models=tuple(replace(model, moved=0) for model in unit.models))
        lasting = tuple(e for e in unit.effects if e.for_good or e.spell or e.until is position.active.enemy)
        if lasting != unit.effects:
            unit = unit.changed(effects=lasting)
        if unit is not position.units[unit.id] or unit.this_turn != fresh:
            battle.put(unit.now(fresh))
    scenario_of(position.terms).turn_begins(battle)


@step("turn.play_phase")
def play_phase(battle: Battle, phase: str) -> None:
    battle.update(phase=Phase(phase), this_phase=ThisPhase())
    for unit in (*battle.position.on_table, *battle.position.aloft):
        triggers.PHASE_BEGINS.fire(battle, unit, Phase(phase))
    for stage in (*SEQUENCE[Phase(phase)], regenerate, panic_at_casualties, face_pursuers, dress_ranks):
        if isinstance(stage, TurnPlace):
            stage.reach(battle)
        else:
            battle.then(stage)


@step("turn.dress_ranks")
def dress_ranks(battle: Battle) -> None:
    """Puts units that are no longer fighting back in order."""
    reveal_near_enemies(battle)
    regenerate(battle)  # those who have just panicked may have been wounded as they ran
    for unit in battle.position.on_table:
        for model in (model for model in unit.notables if not model.is_trooper):
            triggers.PHASE_ENDS.fire(battle, unit, model)
    release_survivors(battle)
    prune_spells(battle)
    for unit in battle.position.on_table:
        if not battle.position.is_engaged(unit.id):
            tidy = off_post(regrouped(unit)).disengaged()
            for rule in Machine.of(unit):
                tidy = rule.after_combat(battle.position, tidy)
            if tidy is not unit:
                battle.put(tidy)
