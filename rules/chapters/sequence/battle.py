"""Runs a battle, from the roll for table edges to the result (BAT-2, BAT-3, BAT-8 to BAT-12)."""

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.combat.contact import keep_contact
from rules.chapters.deployment.sequence import infiltrate
from rules.chapters.machines.batteries import form_batteries
from rules.chapters.magic.dealing import deal_spells
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.movement.making_way import make_way
from rules.chapters.roll_offs import roll_off
from rules.chapters.scenario.base import ScenarioRules
from rules.chapters.scenario.registry import scenario_of
from rules.chapters.sequence.turn import SEQUENCE, begin_turn, play_phase
from rules.chapters.terrain.generation import clear_the_ground
from rules.chapters.victory.final_reveal import show_everything
from rules.chapters.victory.points import is_wiped_out, tally
from rules.engine.events import EventKind
from rules.engine.questions import Choice, Option
from rules.hooks import places
from rules.model.items import RevealOn
from rules.model.position import Position, Result
from rules.names import Phase, Side
from rules.utils.grammar import counted


@step("battle.open_battle")
def open_battle(battle: Battle) -> None:
    scenario = scenario_of(battle.position.terms)
    battle.log(scenario.rule, scenario.name, heading=True)
    battle.log(scenario.rule, f"{scenario.briefing} {scenario.victory}")
    if scenario.roles:
        _settle_roles(battle, scenario)
    if not battle.position.terms.turns:
        (die,) = dice = battle.roll("length", "")
        battle.update(terms=replace(battle.position.terms, turns=scenario.lengths[die - 1]))
        battle.log(
            "BAT-11", f"The battle will last {counted(battle.position.terms.turns, 'turn')}.", dice=dice
        )
    scenario.set_terrain(battle)
    battle.then(clear_the_ground)
    battle.then(deal_spells)
    places.BEFORE_DEPLOYMENT.reach(battle)
    battle.then(open_deployment)


@step("battle.open_deployment")
def open_deployment(battle: Battle) -> None:
    battle.log("BAT-7", "Deployment", heading=True)
    scenario_of(battle.position.terms).deploy(battle)
    battle.then(infiltrate)
    battle.then(form_batteries)
    battle.then(take_the_field)
    battle.then(decide_first_turn)


def _settle_roles(battle: Battle, scenario: ScenarioRules) -> None:
    """Settles which side attacks (BAT-2)."""
    if not battle.position.terms.attacker:
        side = roll_off(battle, "BAT-2", "for the choice of role")
        attacker, defender = scenario.roles
        question = Choice(
            side=side,
            kind="role",
            rule=scenario.rule,
            prompt="Which role will you take?",
            about="choose a role",
            options=(Option(side, attacker.name), Option(side.enemy, defender.name)),
        )
        battle.update(terms=replace(battle.position.terms, attacker=Side(battle.choose(question))))
    for side in Side:
        if role := scenario.role_of(battle.position.terms, side):
            battle.log(scenario.rule, f"{role.name}: {battle.name_of(side)}.", side=side)


@step("battle.take_the_field")
def take_the_field(battle: Battle) -> None:
    """Reveals the items that work from the start."""
    reveal(
        battle, [model for unit in battle.position.on_table for model in unit.models], RevealOn.BATTLE_BEGINS
    )
    places.AFTER_DEPLOYMENT.reach(battle)


@step("battle.decide_first_turn")
def decide_first_turn(battle: Battle) -> None:
    scenario = scenario_of(battle.position.terms)
    scenario.after_deployment(battle)
    first = scenario.first_turn(battle)
    battle.update(first=first)
    battle.then(play_turn, first)


@step("battle.play_turn")
def play_turn(battle: Battle, side_name: str) -> None:
    side, position = Side(side_name), battle.position
    turn = position.turn + (side is position.first)
    if turn > position.terms.turns:
        _finish(battle)
        return
    battle.update(turn=turn, active=side)
    battle.log("TRN-1", f"Turn {turn}: {battle.name_of(side)}", side=side, heading=True, kind=EventKind.TURN)
    battle.then(begin_turn)
    places.TURN_BEGINS.reach(battle)
    for phase in SEQUENCE:
        battle.then(play_phase, phase)
        battle.then(finish_if_wiped_out)
    battle.then(play_turn, side.enemy)


@step("battle.finish_if_wiped_out")
def finish_if_wiped_out(battle: Battle) -> None:
    """Ends the battle if a side has been wiped out (BAT-11)."""
    if any(is_wiped_out(battle.position, side) for side in Side):
        _finish(battle)


def after_step(battle: Battle, before: Position) -> None:
    """Checks what almost any rule can change: who is engaged, who is stood on, and the scenario's objectives."""
    keep_contact(battle, before)
    make_way(battle)
    if before.turn and not battle.position.result:
        scenario = scenario_of(before.terms)
        scenario.after_step(battle, before)
        if scenario.is_decided(battle.position):
            _finish(battle)


def _finish(battle: Battle) -> None:
    battle.log("BAT-12", "The battle is over", heading=True)
    show_everything(battle)
    result = scenario_of(battle.position.terms).result(battle.position)
    for award in result.awards:
        battle.log(
            award.rule, f"{award.reason}: {award.points:g} to {battle.name_of(award.side)}.", side=award.side
        )
    battle.log("BAT-12", result.verdict, side=result.winner)
    battle.position = _ended(battle.position, result)


def end_early(battle: Battle, winner: Side | None, verdict: str) -> None:
    battle.log("BAT-11", verdict, side=winner and winner.enemy, heading=True)
    show_everything(battle)
    battle.position = _ended(battle.position, Result(winner, verdict, tally(battle.position)))


def _ended(position: Position, result: Result) -> Position:
    position = replace(position, deployment=replace(position.deployment, unseen=False))
    return replace(position, result=result, phase=Phase.OVER, agenda=(), charges=(), combats=())
