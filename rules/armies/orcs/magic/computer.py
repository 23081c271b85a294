"""Tells the computer how to place its shamans, and what Waaagh! spells are worth."""

from itertools import product
from math import dist, fsum
from statistics import fmean

from rules.analysis.odds.chances import at_least
from rules.armies.orcs.magic import blasts, blessings, items, snatching
from rules.armies.orcs.magic.mobs import REACH, large_mobs, race_of, waaagh_number
from rules.armies.orcs.magic.shamans import EAT, SAVE, Shaman, chance_to_fail
from rules.armies.orcs.magic.toughness import toughness_limit
from rules.chapters.characters.joining import parted
from rules.chapters.machines.templates import LARGE_ROUND, models_on
from rules.chapters.magic.aims import Casting
from rules.chapters.magic.wizards import able_wizards, level_of, spells_of
from rules.chapters.movement.travel import hazards
from rules.computer.fighting import allot
from rules.computer.hit_values import aimed, anywhere_in, beneath, worth_of_wounds
from rules.computer.missions import mission_of
from rules.computer.moving import OWN_MOVES
from rules.computer.place_values import PLACE_VALUES, Prospects
from rules.computer.previews import plan_of
from rules.computer.roles import is_missile_unit, reach
from rules.computer.spell_values import at_stake, harm_value, hits_value, move_value
from rules.computer.strategy import goal_of
from rules.computer.unit_values import worth
from rules.engine.question_kinds import question_kind
from rules.engine.questions import Choice
from rules.engine.views import View
from rules.geometry.points import Point, Pose, along
from rules.geometry.shapes import centred_box, disc, within
from rules.model.models import Model
from rules.model.position import Position
from rules.model.units import Unit
from rules.orders import Join, Move, Order
from rules.utils.probability import chance_between

# Shares of a shaman's worth.
_A_TURN_OF_SPELLS = 0.4
_TWO_FAILED_TESTS = 0.6  # he tests in both players' turns
_SHELTER = 0.11  # that a Mob gives him
_AMONG_SAVAGES = 0.25  # for his own card, and everyone's tattoos
_UPHEAVAL = 0.05  # that he must gain to leave a Mob
_AN_INCH_TOO_FAR = 0.005  # from the enemy, for his spells

_BEARABLE_RISK = 1 / 3  # of failing the test, on a mushroom
_SPELL_RANGE = 24  # inches
_PACE = 0.9  # of its march, for a Mob that has yet to move
_STRIDES = (0.45, 0.95)  # of his march
_ON_TARGET = 1 / 3  # a hit on the scatter die
_MISSES = [(bearing, inches) for inches in (1.5, 3.5, 5.5) for bearing in range(0, 360, 45)]


def _shamans_value(position: Position, unit: Unit, pose: Pose) -> float:
    """Values a place by the power and the danger that the Mobs near it bring to the unit's shamans."""
    total = 0.0
    for shaman in _shamans_in(unit):
        base = centred_box(Pose(*pose.to_table(shaman.x, shaman.y), pose.facing), shaman.width, shaman.depth)
        mobs = (mob for mob in large_mobs(position, unit.side) if not mob.fleeing)
        number = sum(mob.id == unit.id or within(base, mob.outline, REACH) for mob in mobs)
        total += _share_for(shaman, number) * position.units[shaman.home].cost
    return total


def _shamans_in(unit: Unit) -> list[Model]:
    return [model for model in unit.characters if level_of(model) and Shaman.of(unit, model)]


def _share_for(shaman: Model, number: int) -> float:
    """Returns the share of his worth that a Waaagh! number brings him."""
    return _A_TURN_OF_SPELLS * bool(number) - _TWO_FAILED_TESTS * chance_to_fail(shaman, number)


def _shamans_move(view: View, unit: Unit) -> list[Order] | None:
    """Moves a shaman into, out of or between Mobs. One who is alone goes only where he is better off."""
    if unit.body or mission_of(view.position, unit).dash:
        return None
    for shaman in _shamans_in(unit):
        is_alone = shaman.home == unit.id
        if (order := _better_place(view, unit, shaman)) or is_alone:
            return [order] if order else []
    return None


def _better_place(view: View, unit: Unit, shaman: Model) -> Order | None:
    """Returns the order that leaves him best off once the Mobs have moved, if any is better than staying."""
    position, cost = view.position, view.position.units[shaman.home].cost
    advancing = [mob.id for mob in position.troops(unit.side) if _will_advance(position, mob)]

    def later(*changed: Unit) -> Position:
        now = position.with_units(*changed)
        mobs = (now.units[key] for key in advancing)
        return now.with_units(*(mob.at(mob.pose.advanced(_PACE * reach(mob))) for mob in mobs))

    rest, alone = parted(position, unit, shaman) if shaman in unit.guests else (unit, unit)
    apart = later(rest, alone)
    prospects = Prospects(apart, alone)

    def by_himself(pose: Pose) -> float:
        away = min(dist(pose.at, enemy.centre) for enemy in apart.enemies_of(alone))
        out_of_range = _AN_INCH_TOO_FAR * max(away - _SPELL_RANGE, 0) * cost
        return _shamans_value(apart, alone, pose) - prospects.danger(pose) - out_of_range

    to_beat = by_himself(alone.pose) if alone is unit else (_share_in(later(), shaman) + _UPHEAVAL) * cost
    ideas: list[tuple[float, Order]] = []
    for host in position.friends_of(unit):
        # A Mob that he joins can move no further.
        is_open = host.formed and host.id not in advancing and not position.is_engaged(host.id)
        join = Join(shaman.home, host.id)
        if is_open and alone.is_within(reach(alone), host) and (plan := plan_of(view, join)):
            ideas.append((_share_in(later(*plan.units), shaman) * cost, join))
    if _share_for(shaman, 1) * cost > to_beat:  # otherwise no place in the open can be better
        for bearing, stride in product(range(0, 360, 45), _STRIDES):
            x, y = along(alone.pose.at, bearing, stride * reach(alone))
            ideas.append((by_himself(Pose(x, y, bearing)), Move(shaman.home, (round(x, 2), round(y, 2)))))
    better = (order for value, order in sorted(ideas, key=lambda idea: -idea[0]) if value > to_beat)
    return next(
        (order for order in better if (plan := plan_of(view, order)) and not hazards(position, plan)), None
    )


def _will_advance(position: Position, mob: Unit) -> bool:
    """Returns whether the computer is likely to move a Mob forward later in this phase."""
    is_busy = mob.this_turn.spent or mob.this_turn.halted or mob.fleeing or position.is_engaged(mob.id)
    if is_busy or not mob.formed or is_missile_unit(mob):
        return False
    return bool((goal := goal_of(position, mob)) and goal.urgency)


def _share_in(position: Position, shaman: Model) -> float:
    """Returns the share of his worth that a shaman has by standing in his Mob."""
    found = position.find(shaman.id)
    assert found
    mob, shaman = found
    among_kin = race_of(shaman) == race_of(mob.members[0]) == "savage-orc"
    return _share_for(shaman, waaagh_number(position, mob, shaman)) + _SHELTER + _AMONG_SAVAGES * among_kin


PLACE_VALUES.append(_shamans_value)
OWN_MOVES.append(_shamans_move)
question_kind("fists-of-gork").computer_answers(allot)
blasts.fists_of_gork.computer_values(hits_value)
blessings.hand_of_gork.computer_values(move_value)


@question_kind("mushroom").computer_answers
def mushroom(view: View, question: Choice) -> str:
    """Eats in its own phase, if he has a spell, an enemy in range, and little chance of failing his test."""
    position, unit = view.position, view.position.standing_in(question.units[0])
    shaman = next(model for model in unit.characters if model.home == question.units[0])
    in_range = any(unit.is_within(_SPELL_RANGE, enemy) for enemy in position.enemies_of(unit))
    safe = chance_to_fail(shaman, waaagh_number(position, unit, shaman)) <= _BEARABLE_RISK
    return (
        EAT
        if position.active is question.side and spells_of(position, shaman) and in_range and safe
        else SAVE
    )


@blasts.eadbutt.computer_values
def _eadbutt_value(position: Position, casting: Casting, target: Unit) -> float:
    victim = casting.target.model
    assert victim
    wins = chance_between(2, 8 - casting.caster.level + level_of(victim), 12)
    return wins * worth_of_wounds(position, target, victim, 1)


@blasts.brain_bursta.computer_values
def _bursta_value(position: Position, casting: Casting, target: Unit) -> float:
    hits = anywhere_in(position, target, 1, casting.target.model)
    fatal = ((hit, odds * at_least(toughness_limit(hit.model.part.profile.t) + 1)) for hit, odds in hits)
    return harm_value(position, casting, fatal)


@blasts.gaze_of_mork.computer_values
def _gaze_value(position: Position, casting: Casting, target: Unit) -> float:
    crossed = models_on(position, blasts.gaze_of(casting))
    return harm_value(position, casting, (hit for struck in crossed for hit in aimed(struck, 1)))


@blasts.da_krunch.computer_values
def _krunch_value(position: Position, casting: Casting, target: Unit) -> float:
    """Values it over the places where it may come down, which may be on friends."""

    def at(spot: Point) -> float:
        return harm_value(position, casting, beneath(position, disc(spot, LARGE_ROUND)))

    aim = casting.target.centre
    return _ON_TARGET * at(aim) + (1 - _ON_TARGET) * fmean(at(along(aim, *miss)) for miss in _MISSES)


@items.prodder.computer_values
def _prodder_value(position: Position, casting: Casting, target: Unit) -> float:
    hits = anywhere_in(position, target, 1, casting.target.model)
    return harm_value(position, casting, items.balls_of(position, casting) * hits)


@snatching.mork_wants_ya.computer_values
def _snatch_value(position: Position, casting: Casting, target: Unit) -> float:
    victim = casting.target.model
    assert victim
    whole = target.machine or target.body or len(target.standing) == 1
    prize = (
        worth(position, target) if whole else worth_of_wounds(position, target, victim, victim.wounds_left)
    )
    return (
        prize / 3 * chance_between(2, snatching.best_strength(target.models if whole else (victim,)) + 1, 12)
    )


@blessings.mork_save_uz.computer_values
def _shelter_value(position: Position, casting: Casting, target: Unit) -> float:
    """Values it for lifting enemy spells, and a little for keeping them off, unless it would lift a friendly one."""
    sides = [spell.side for spell in blessings.spells_on(position, target)]
    if casting.side.enemy in sides:
        return at_stake(position, target) / 4
    threatened = not sides and able_wizards(position, casting.side.enemy)
    return at_stake(position, target) / 40 if threatened else 0


@blessings.waaaaaagh.computer_values
def _roar_value(position: Position, casting: Casting, target: Unit) -> float:
    wounds = (
        at_least(level_of(wizard) + 1) * worth_of_wounds(position, unit, wizard, 1)
        for unit, wizard in blessings.deafened(position, casting)
    )
    return fsum(wounds) + fsum(at_stake(position, mob) for mob in blessings.roused(position, casting)) / 15
