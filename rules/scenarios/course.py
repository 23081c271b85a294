"""The course of a battle, from the roll for table edges to the result (BAT-2, BAT-3, BAT-8 to BAT-12)."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.armies.catalogue import army_lists
from rules.armies.muster import muster_army, secrets_of
from rules.armies.roster import Roster
from rules.battle import Battle, step
from rules.hooks import army_hooks
from rules.items import Moment
from rules.machines.batteries import form_batteries
from rules.magic.dealing import deal_spells
from rules.magic.items.brewing import drink_brews
from rules.magic.items.revealing import reveal
from rules.names import Phase, Side
from rules.position import Army, Position, Result, Step, Terms
from rules.questions import Choice, Option
from rules.scenarios.deployment import choices, deploy_choice, infiltrate
from rules.scenarios.generated_terrain import generate_terrain
from rules.scenarios.roll_offs import roll_off
from rules.scenarios.unveiling import show_everything
from rules.scenarios.victory import result_of, tally
from rules.terrain import Table
from rules.turn import SEQUENCE, begin_turn, play_phase


def battle_of(rosters: Mapping[Side, Roster], table: Table, terms: Terms) -> Position:
    """Both armies in reserve, and the battle on the agenda."""
    namesakes = rosters[Side.SOUTH].name == rosters[Side.NORTH].name
    armies = {
        side: Army(
            f"{rosters[side].name} ({side})" if namesakes else rosters[side].name,
            army_lists()[rosters[side].army].race,
        )
        for side in Side
    }
    units = {unit.id: unit for side in Side for unit in muster_army(rosters[side], side)}
    secrets = {side: secrets_of(rosters[side], side) for side in Side}
    return Position(table, armies, units, terms, secrets=secrets, agenda=(Step(open_battle.__name__),))


@step
def open_battle(battle: Battle) -> None:
    battle.log("BAT-7", "Deployment", heading=True)
    if not battle.position.terms.turns:
        (die,) = dice = battle.roll("length", "")
        battle.update(terms=replace(battle.position.terms, turns=4 + (die - 1) // 2))
        battle.log("BAT-11", f"The battle will last {battle.position.terms.turns} turns.", dice=dice)
    if battle.position.table.generated:
        battle.then(generate_terrain)
    elif battle.position.table.features:
        _pick_edges(battle)
    battle.then(deal_spells)
    for side, rule in army_hooks(battle.position):
        rule.before_deployment(battle, side)
    battle.then(open_deployment)


@step
def open_deployment(battle: Battle) -> None:
    counts = {side: len(choices(battle.position, side)) for side in Side}
    if counts[Side.SOUTH] == counts[Side.NORTH]:
        starter = roll_off(battle, "BAT-8", "to start deploying")
    else:
        starter = max(Side, key=counts.__getitem__)
        battle.log("BAT-8", f"{battle.name_of(starter)} start deploying, having more to place.", side=starter)
    battle.then(deploy_choice, starter)
    battle.then(infiltrate)
    battle.then(form_batteries)
    battle.then(take_the_field)
    battle.then(decide_first_turn)


def _pick_edges(battle: Battle) -> None:
    """BAT-3. Seats keep their names, so changing ends turns the table round instead."""
    side = roll_off(battle, "BAT-3", "for the choice of table edge")
    question = Choice(
        side=side,
        kind="table-edge",
        rule="BAT-3",
        prompt="You have the choice of table edge.",
        about="choose a table edge",
        options=(Option("keep", "Keep this edge"), Option("change", "Take the far edge")),
    )
    if battle.choose(question) == "change":
        battle.update(table=battle.position.table.turned_round())
        battle.log("BAT-3", f"{battle.name_of(side)} take the far edge.", side=side)


@step
def take_the_field(battle: Battle) -> None:
    """Items that work from the start."""
    reveal(
        battle, [model for unit in battle.position.on_table for model in unit.models], Moment.BATTLE_BEGINS
    )
    battle.then(drink_brews)
    for side, rule in army_hooks(battle.position):
        rule.after_deployment(battle, side)


@step
def decide_first_turn(battle: Battle) -> None:
    """BAT-10."""
    side = roll_off(
        battle, "BAT-10", "for the choice of first turn", favoured=battle.position.deployment.finished[0]
    )
    question = Choice(
        side=side,
        kind="first-turn",
        rule="BAT-10",
        prompt="Will you take the first turn?",
        about="choose who goes first",
        options=(Option("first", "Go first"), Option("second", "Go second")),
    )
    first = side if battle.choose(question) == "first" else side.enemy
    battle.update(first=first)
    battle.then(play_turn, first)


@step
def play_turn(battle: Battle, side_name: str) -> None:
    side, position = Side(side_name), battle.position
    turn = position.turn + (side is position.first)
    if turn > position.terms.turns:
        _finish(battle)
        return
    battle.update(turn=turn, active=side)
    battle.log("TRN-1", f"Turn {turn}: {battle.name_of(side)}", side=side, heading=True)
    battle.then(begin_turn)
    for owner, rule in army_hooks(position):
        rule.turn_begins(battle, owner)
    for phase in SEQUENCE:
        battle.then(play_phase, phase)
        battle.then(finish_if_wiped_out)
    battle.then(play_turn, side.enemy)


@step
def finish_if_wiped_out(battle: Battle) -> None:
    """BAT-11."""
    if any(
        all(not unit.living for unit in battle.position.units.values() if unit.owner is side) for side in Side
    ):
        _finish(battle)


def _finish(battle: Battle) -> None:
    battle.log("BAT-12", "The battle is over", heading=True)
    show_everything(battle)
    result = result_of(battle.position)
    for award in result.awards:
        battle.log(
            award.rule, f"{award.reason}: {award.points:g} to {battle.name_of(award.side)}.", side=award.side
        )
    battle.log("BAT-12", result.verdict, side=result.winner)
    battle.position = _ended(battle.position, result)


def concede(battle: Battle, side: Side) -> None:
    verdict = f"{battle.name_of(side)} concede: a victory for {battle.name_of(side.enemy)}."
    battle.log("BAT-11", verdict, side=side, heading=True)
    show_everything(battle)
    battle.position = _ended(battle.position, Result(side.enemy, verdict, tally(battle.position)))


def _ended(position: Position, result: Result) -> Position:
    return replace(position, result=result, phase=Phase.OVER, agenda=(), charges=(), combats=())
