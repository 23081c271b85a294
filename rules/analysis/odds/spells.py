"""Gives the odds of a spell that is not countered. The referee applies it, so every army's spells are covered."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rules.analysis.odds.aftermath import forces_panic, regenerated
from rules.analysis.odds.branching import odds_of
from rules.analysis.odds.budget import Budget
from rules.analysis.odds.simulation import played_out, scratch_battle, wounds_between
from rules.chapters.magic.aims import Casting
from rules.chapters.magic.casting import casting_ordered, is_hampered, mark_as_cast, take_effect
from rules.chapters.psychology.attitudes import is_in_frenzy, relies_on_friends
from rules.dice import Dice
from rules.model.position import Position
from rules.names import Side, UnitId
from rules.orders import Cast
from rules.utils.probability import uncertain

_TO_CAST = 60  # steps of the budget, for each unit


class SpellOdds(Struct, frozen=True):
    """What a casting may do. Amounts are averages, and are of the enemy."""

    wounds: float = 0
    slain: float = 0
    any_harm: float = 0  # chances, from here on
    own_harm: float = 0
    panic: float = 0  # that it makes an enemy take a Panic test
    flight: float = 0  # that it puts an enemy to flight there and then
    takes_hold: float = 0  # that it stays in play, or changes the terrain at which it is cast


def spell_odds(position: Position, order: Cast, budget: Budget | None = None) -> SpellOdds:
    """Returns the odds of a casting, once it is paid for. Refuses what the referee would."""
    casting, payment = casting_ordered(position, position.named(order.unit), order)
    cast = partial(_one_casting, position, replace(casting, total_power=payment.way.total_power))
    odds = odds_of(cast, position, budget or Budget(), _TO_CAST * (10 + len(position.units)))
    # Others who have had losses may run first, and so leave its victims with no excuse from a Panic test.
    others_may_run = odds.own_harm or any(position.this_phase.shot_down.values())
    enemies = position.troops(casting.side.enemy)
    excused = (is_in_frenzy(position, unit) or relies_on_friends(position, unit) for unit in enemies)
    if odds.slain and others_may_run and any(excused):
        return replace(odds, panic=uncertain(odds.panic))
    return odds


def _has_taken_hold(before: Position, after: Position, casting: Casting) -> bool:
    if feature := casting.target.feature:
        return feature not in after.table.features
    return any(s.spell == casting.key and s not in before.magic.in_play for s in after.magic.in_play)


def _one_casting(position: Position, casting: Casting, dice: Dice) -> SpellOdds:
    battle, enemy = scratch_battle(position, dice), casting.side.enemy
    mark_as_cast(battle, casting)
    if not is_hampered(battle, casting):
        take_effect(battle, casting)
    after = regenerated(played_out(battle.position, dice), dice)
    harm = [each for each in wounds_between(position, after) if each[2] > 0]  # a spell may heal
    theirs = [(wounds, slain) for side, _, wounds, slain in harm if side is enemy]
    return SpellOdds(
        wounds=sum(wounds for wounds, _ in theirs),
        slain=sum(slain for _, slain in theirs),
        any_harm=bool(theirs),
        own_harm=len(harm) > len(theirs),
        panic=forces_panic(position, after, enemy),
        flight=bool(_put_to_flight(after, enemy) - _put_to_flight(position, enemy)),
        takes_hold=_has_taken_hold(position, after, casting),
    )


def _put_to_flight(position: Position, side: Side) -> set[UnitId]:
    return {u.id for u in position.units.values() if u.side is side and u.this_turn.began_fleeing}
