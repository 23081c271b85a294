"""Gives the odds of a round of close combat, and of a charge and the round that follows it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from rules import orders
from rules.analysis.odds.budget import MOST_OUTCOMES, Adder, Budget
from rules.analysis.odds.chances import average
from rules.analysis.odds.leadership import chance_to_hold, chance_to_pass
from rules.analysis.odds.melee import Melee
from rules.analysis.odds.simulation import (
    TrialDice,
    played_out,
    scratch_battle,
    simulated_round,
    wounds_between,
)
from rules.analysis.odds.wounds import Pool, WoundPools, worth_of_a_wound
from rules.battle import Battle, queued
from rules.chapters.combat.break_test import BreakTest, break_test_of
from rules.chapters.combat.contact import linked_groups, restore_contact
from rules.chapters.combat.fighters import duelling
from rules.chapters.combat.phase import combat_of
from rules.chapters.combat.results import musicians_in, result_of
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.movement.charge_moves import move_charger
from rules.chapters.movement.charges import declare, in_the_way_of, plan_charge, setting_off
from rules.chapters.movement.rallying import compulsory_moves, rally
from rules.chapters.movement.straight_moves import TO_TURN_A_FLANK
from rules.chapters.psychology.attitudes import Dread
from rules.chapters.psychology.fear import dread_of
from rules.chapters.psychology.panic import charged_in_flank
from rules.dice import FACES, Dice, Die, SeededDice
from rules.engine.events import EventKind
from rules.geometry.shapes import hull, within
from rules.hooks import Rolls, any_rolls, places, triggers
from rules.model.combats import Charge
from rules.model.items import IN_A_FIGHT
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import ModelId, Phase, Side, UnitId
from rules.utils.probability import uncertain

_NEGLIGIBLE = 0.02  # the greatest chance of blows turning on another unit that exact odds may leave out

# Steps of the budget, for each model concerned.
_TO_MUSTER, _TO_CHARGE, _TO_COUNT, _PER_BREAK_TEST = 250, 150, 3, 20
_TO_READ_A_POOL = 80
_TO_LINE_UP = 30  # for each pair of models


class FightOdds(Struct, frozen=True):
    """One round, as one unit's side sees it. Amounts are averages, over everyone in the combat."""

    dealt: float = 0
    suffered: float = 0
    points_dealt: float = 0
    points_suffered: float = 0
    win: float = 0  # chances, from here on
    draw: float = 0
    lose: float = 0
    breaks_them: float = 0  # that its chief foe breaks, or is wiped out
    is_broken: float = 0  # the same, of itself

    def from_the_other_side(self) -> "FightOdds":
        amounts = self.suffered, self.dealt, self.points_suffered, self.points_dealt
        return FightOdds(*amounts, self.lose, self.draw, self.win, self.is_broken, self.breaks_them)


class ChargeOdds(Struct, frozen=True):
    goes_in: float = 0  # nothing if it is out of reach, and less than certain if it must test its nerve
    fight: FightOdds | None = None  # if the target stands
    scatters: float = 0  # the chance that fear, terror or panic puts the target to flight first
    stopped: float = 0  # the chance that something on the way ends the charge, if it sets off

    @property
    def contact(self) -> float:
        """Returns the chance that it comes to blows, if the target chooses to hold."""
        return self.goes_in * (1 - self.scatters)


class _BlowsTurn(Exception):
    """Fighters may well lose their foe and turn on another unit, which only the referee's own round follows."""


class _WatchedDice(TrialDice):
    """Trial dice that note whether any was thrown."""

    thrown = False

    def throw(self, faces: tuple[int, ...]) -> int:
        self.thrown = True
        return super().throw(faces)


def fight_odds(
    position: Position, unit_id: UnitId, foe_id: UnitId | None = None, budget: Budget | None = None
) -> FightOdds:
    """Returns the odds for a unit in combat. Its chief foe is the most numerous, unless one is named."""
    battle, group = _ready_to_fight(position, unit_id)
    budget, models = budget or Budget(), sum(len(position.units[key].models) for key in group)
    budget.prepare(_TO_MUSTER * models)
    foe_id = foe_id or max(position.foes_of(unit_id), key=lambda foe: foe.strength).id
    one_round = partial(_one_round, battle.position, group, unit_id, foe_id)
    if any_rolls(Rolls.IN_COMBAT, map(battle.unit, group)):
        return budget.simulate(one_round, models)
    melee = Melee(battle, group)
    verdicts = _Verdicts(melee.pools, group, unit_id, foe_id)
    shielding = melee.shielding_pools()

    def odds_by(adder: Adder) -> FightOdds:
        chances = melee.chances(adder)
        if fsum(p for outcome, p in chances.items() if _any_wiped_out(shielding, outcome)) > _NEGLIGIBLE:
            raise _BlowsTurn
        adder.spend(len(chances) * (_TO_READ_A_POOL * len(melee.pools.by_id) + _TO_COUNT * models))
        ways = (
            (odds, chance * share) for o, chance in chances.items() for odds, share in verdicts.of(o, adder)
        )
        odds = average(FightOdds, ways)
        is_trimmed = len(chances) >= MOST_OUTCOMES  # the rarest outcomes have been dropped
        return _hedged(odds) if is_trimmed or _may_spill_over(melee.pools, shielding, chances) else odds

    try:
        return budget.work_out(odds_by, models)
    except _BlowsTurn:
        return budget.simulate(one_round, models)


def _may_spill_over(pools: WoundPools, shielding: list[Pool], outcomes: Iterable[int]) -> bool:
    """Returns whether a pool may be wiped out with other foes at hand. The odds do not follow the blows left over."""
    parts = [pool for pool in pools.by_id.values() if len(pool.models) < len(pool.unit.models)]
    return any(_any_wiped_out(parts + shielding, outcome) for outcome in outcomes)


def _any_wiped_out(pools: Iterable[Pool], outcome: int) -> bool:
    return any(pool.struck(outcome) >= pool.wounds_left for pool in pools)


def _hedged(odds: FightOdds) -> FightOdds:
    """Returns odds that call nothing certain or impossible."""
    chances = {name: getattr(odds, name) for name in ("win", "lose", "breaks_them", "is_broken")}
    return replace(odds, **{name: uncertain(p) for name, p in chances.items()})


def _ready_to_fight(position: Position, unit_id: UnitId) -> tuple[Battle, tuple[UnitId, ...]]:
    """Returns a battle in which the items that bear on a unit's combat are revealed, and the units in that combat."""
    group = next(group for group in linked_groups(position) if unit_id in group)
    battle = scratch_battle(position)
    if not position.combats:  # the phase will begin by closing the gaps that losses have left (COM-37)
        restore_contact(battle)
        battle.update(engagements=position.engagements)
    # A player's own secret items count in his odds. A view holds no others.
    reveal(battle, (model for key in group for model in position.units[key].models), *IN_A_FIGHT)
    return battle, group


def _one_round(
    position: Position, group: tuple[UnitId, ...], unit_id: UnitId, foe_id: UnitId, run: int
) -> FightOdds:
    """Returns what happens in one simulated round."""
    after, ours = simulated_round(_combat_begun(position, run), group, run), position.units[unit_id].side
    standing = {after.units[key].side for key in group if after.units[key].living}
    winners = standing if len(standing) == 1 else {combat.winner for combat in after.combats}
    win, lose = ours in winners, ours.enemy in winners
    breaks_them, is_broken = (
        key in after.this_phase.broken or not after.units[key].living for key in (foe_id, unit_id)
    )
    return replace(
        wounds_exchanged(position, after, group, ours),
        win=win,
        draw=not (win or lose),
        lose=lose,
        breaks_them=breaks_them,
        is_broken=is_broken,
    )


def wounds_exchanged(before: Position, after: Position, group: tuple[UnitId, ...], ours: Side) -> FightOdds:
    """Returns the amounts of a round that these units have fought."""
    hurt = [each for each in wounds_between(before, after) if before.standing_in(each[1].home).id in group]
    sides = [[(model, wounds) for whose, model, wounds, _ in hurt if whose is s] for s in (ours.enemy, ours)]
    dealt, suffered = (sum(wounds for _, wounds in side) for side in sides)
    won, lost = (fsum(n * worth_of_a_wound(before, model) for model, n in side) for side in sides)
    return FightOdds(dealt, suffered, won, lost)


def _combat_begun(position: Position, run: int) -> Position:
    """Returns the position after the steps with which a combat phase opens, unless it has begun already."""
    if position.combats:
        return position
    battle = scratch_battle(replace(position, agenda=()))
    places.COMBAT_BEGINS.reach(battle)
    return played_out(battle.position, TrialDice(-1 - run))


def charge_odds(position: Position, order: orders.Charge, budget: Budget | None = None) -> ChargeOdds:
    """Returns the odds of a charge on the ground, with those declared before it. Refuses what the referee would."""
    unit, budget = position.named(order.unit), budget or Budget()
    budget.prepare(steps_to_charge(position, position.standing_in(unit.id), position.named(order.target)))
    plan_charge(position, unit, order)
    position, unit = setting_off(position, unit)
    earlier = position.changed(charges=tuple(in_the_way_of(position, unit)))
    return _charges_go_in(with_charge(earlier, unit.id, order.target), unit.id, budget)


def with_charge(position: Position, unit_id: UnitId, target_id: UnitId) -> Position:
    """Returns the position as it would be once this charge is declared."""
    battle = scratch_battle(position)
    declare(battle, unit_id, target_id)
    return battle.position


def offered_charge_odds(position: Position, unit_id: UnitId, target_id: UnitId, budget: Budget) -> ChargeOdds:
    """Returns the odds at a target that the referee offers to frenzied or redirecting chargers."""
    if not any(charge.unit == unit_id for charge in position.charges):
        position, _ = setting_off(position, position.units[unit_id])
    return declared_charge_odds(with_charge(position, unit_id, target_id), unit_id, budget)


def declared_charge_odds(position: Position, unit_id: UnitId, budget: Budget) -> ChargeOdds:
    """Returns the odds of a declared charge, with those in its way and all the others at the same target."""
    target = next(charge.target for charge in position.charges if charge.unit == unit_id)
    earlier = list(in_the_way_of(position, position.units[unit_id]))
    together = tuple(charge for charge in position.charges if charge.target == target or charge in earlier)
    return _charges_go_in(position.changed(charges=together), unit_id, budget)


def _charges_go_in(position: Position, unit_id: UnitId, budget: Budget) -> ChargeOdds:
    """Returns the odds of one declared charge. They are simulated if any charger throws dice on the way."""
    for each in position.charges:
        budget.prepare(steps_to_charge(position, position.units[each.unit], position.units[each.target]))
    locked = _chargers_moved(position, dice := _WatchedDice(0))
    if dice.thrown:
        return _simulated_charge(position, unit_id, budget, _chargers_moved)
    odds = _once_moved(position, locked, unit_id, partial(fight_odds, budget=budget))
    if not odds.fight or not (friends := _moving_first(position)):
        return odds
    # Where these friends end up may change how the charger lines up, and so who fights.
    unit, arrived = position.units[unit_id], locked.units[unit_id]
    way, fight = hull([*unit.outline.points, *arrived.outline.points]), None
    if any(within(way, friend.outline, unit.frontage) for friend in friends):
        fight = _simulated_charge(position, unit_id, budget, _friends_and_chargers_moved).fight
    return replace(odds, fight=fight or _hedged(odds.fight))


def _moving_first(position: Position) -> list[Unit]:
    """Returns the units that will rally or make a compulsory move before the declared chargers move (MOV-29)."""
    if position.phase is not Phase.MOVEMENT or any(c.momentum or c.in_pursuit for c in position.charges):
        return []
    chargers = {charge.unit for charge in position.charges}
    return [
        unit
        for unit in position.on_table
        if unit.side is position.active
        and unit.id not in chargers
        and (unit.fleeing or unit.stupefied or triggers.COMPULSORY_MOVE.concerns(unit))
    ]


def _simulated_charge(
    position: Position, unit_id: UnitId, budget: Budget, move: Callable[[Position, Dice], Position]
) -> ChargeOdds:
    runs: list[ChargeOdds] = []

    def one_run(run: int) -> FightOdds:
        moved = move(position, SeededDice(b"charge %d" % run))
        runs.append(_once_moved(position, moved, unit_id, partial(_round_after_losses, position, run)))
        return runs[-1].fight or FightOdds()

    budget.simulate(one_run, sum(len(unit.models) for unit in position.on_table))
    return _on_average(runs)


def _chargers_moved(position: Position, dice: Dice) -> Position:
    battle = scratch_battle(position, dice)
    for each in position.charges:
        move_charger(battle, each.unit)
    return battle.position


def _friends_and_chargers_moved(position: Position, dice: Dice) -> Position:
    agenda = queued(rally), queued(compulsory_moves)
    return _chargers_moved(played_out(replace(position, agenda=agenda), dice), dice)


def _round_after_losses(
    start: Position, run: int, locked: Position, unit_id: UnitId, foe_id: UnitId
) -> FightOdds:
    """Returns one simulated round, with the wounds that the charger has taken on the way added to it."""
    battle, group = _ready_to_fight(locked, unit_id)
    odds = _one_round(battle.position, group, unit_id, foe_id, run)
    hurt = [(m, n) for _, m, n, _ in wounds_between(start, locked) if start.standing_in(m.home).id == unit_id]
    return replace(
        odds,
        suffered=odds.suffered + sum(n for _, n in hurt),
        points_suffered=odds.points_suffered + fsum(n * worth_of_a_wound(start, m) for m, n in hurt),
    )


def _on_average(runs: Sequence[ChargeOdds]) -> ChargeOdds:
    """Averages simulated charges. The fight is the average of those that arrive."""
    if not (arrived := [run for run in runs if run.goes_in]):
        return ChargeOdds()
    fights = [run.fight for run in arrived if run.fight]
    return ChargeOdds(
        goes_in=fsum(run.goes_in for run in runs) / len(runs),
        fight=average(FightOdds, [(fight, 1 / len(fights)) for fight in fights]) if fights else None,
        scatters=fsum(run.scatters for run in arrived) / len(arrived),
        stopped=1 - len(arrived) / len(runs),
    )


def _once_moved(
    position: Position,
    locked: Position,
    unit_id: UnitId,
    odds_of: Callable[[Position, UnitId, UnitId], FightOdds],
) -> ChargeOdds:
    """Returns the odds of a charge, given the positions before and after the chargers move."""
    charge = next(charge for charge in position.charges if charge.unit == unit_id)
    unit, target = position.units[unit_id], position.units[charge.target]
    if not locked.units[target.id].models:
        return ChargeOdds(
            goes_in=1, fight=FightOdds(points_dealt=target.cost, win=1, breaks_them=1)
        )  # MOV-21
    if not any(e.involves(unit_id) and e.involves(target.id) for e in locked.engagements):
        return ChargeOdds()
    dares = chance_to_pass(position, unit) if dread_of(position, unit, target, charge.face) else 1
    if not (locked.units[unit_id].living and locked.units[target.id].living):
        return ChargeOdds(dares)  # there is no fight with an abandoned machine (CREW-14), or by a wreck
    fight = odds_of(locked, unit_id, target.id)
    quails = 1 - chance_to_pass(position, target)
    panics = quails if _causes_panic(position, charge) else 0
    if not (dread := dread_of(position, target, unit)):
        return ChargeOdds(dares, fight, scatters=panics)
    if dread is Dread.TERROR or unit.strength > target.strength:  # PSY-12, PSY-14
        return ChargeOdds(dares, fight, scatters=1 - (1 - quails) * (1 - panics))
    cowed = tuple(replace(e, cowed=True) if e.attacker == unit_id else e for e in locked.engagements)
    if_cowed = odds_of(replace(locked, engagements=cowed), unit_id, target.id)
    return ChargeOdds(dares, average(FightOdds, [(fight, 1 - quails), (if_cowed, quails)]), scatters=panics)


def _causes_panic(position: Position, charge: Charge) -> bool:
    """Returns whether a charge that reaches makes its target take a Panic test (PSY-6)."""
    battle = scratch_battle(replace(position, charges=(replace(charge, in_reach=True, answered=False),)))
    charged_in_flank(battle, charge.target)
    return any(event.kind is EventKind.PANIC_TEST for event in battle.events)


def steps_to_charge(position: Position, unit: Unit, target: Unit) -> int:
    """Gives the cost of planning a charge. Models that move one by one must each find a place among all the others."""
    loose = sum(len(each.models) for each in (unit, target) if each.loose)
    return _TO_CHARGE * (len(unit.models) + len(position.units)) + _TO_LINE_UP * loose**2


class _Verdicts:
    """What follows from each outcome of the blows (COM-11, COM-18)."""

    def __init__(self, pools: WoundPools, group: tuple[UnitId, ...], unit_id: UnitId, foe_id: UnitId) -> None:
        position = self._position = pools.position
        self._pools, self._units = pools, [position.units[key] for key in group]
        self._unit, self._foe = position.units[unit_id], position.units[foe_id]
        self._combat = combat_of(position, group)
        self._leads: dict[object, tuple[int, dict[int, float]]] = {}
        self._notable = {m.id for unit in self._units for m in unit.models if m.duty or not m.is_trooper}
        self._worth = cache(lambda key: worth_of_a_wound(position, pools.by_id[key].models[0]))
        self._in_duel = {key for duel in duelling(position) for party in duel for key in party}
        self._losses = cache(self._fallen_and_left)  # a fight has many outcomes, but few for any one unit
        self._less = cache(lambda key, fallen: _less(position.units[key], fallen))
        self._tests: dict[tuple[UnitId, frozenset[ModelId]], BreakTest] = {}

    def of(self, outcome: int, adder: Adder) -> Iterator[tuple[FightOdds, float]]:
        ours, theirs = self._unit.side, self._unit.side.enemy
        wounds, points, scored = (dict.fromkeys(Side, 0.0) for _ in range(3))
        for key, pool in self._pools.by_id.items():
            by, felt_by_it = pool.unit.side.enemy, pool.wounds(outcome)
            wounds[by] += felt_by_it
            points[by] += felt_by_it * self._worth(key)
            scored[by] += pool.struck(outcome) if key[1] in self._in_duel else felt_by_it
        fallen, left, shares = {}, {}, self._pools.shares()
        for unit in self._units:
            fallen[unit.id], left[unit.id] = self._losses(unit.id, outcome & shares.get(unit.id, 0))
        standing = {unit.side for unit in self._units if left[unit.id]}
        amounts = wounds[ours], wounds[theirs], points[ours], points[theirs]

        def breaks(unit: Unit, margin: int) -> float:
            if not left[unit.id]:
                return 1
            losses = unit.id, fallen[unit.id] if margin > 0 else frozenset()
            if losses not in self._tests:
                adder.spend(_PER_BREAK_TEST * (len(unit.models) + len(self._position.units)))
                self._tests[losses] = self._test_after(*losses)
            return 1 - chance_to_hold(self._tests[losses], margin, left[unit.id], left)

        if len(standing) > 1:
            bonus, if_level = self._lead_after(fallen, left, adder)
            ahead = bonus + int(scored[ours] - scored[theirs])
            leads = {ahead: 1.0} if ahead else if_level
        else:
            leads = {(ours in standing) - (theirs in standing): 1.0}
        for lead, chance in leads.items():
            fates = breaks(self._foe, lead), breaks(self._unit, -lead)
            yield FightOdds(*amounts, lead > 0, lead == 0, lead < 0, *fates), chance

    def _lead_after(
        self, fallen: dict[UnitId, frozenset[ModelId]], left: dict[UnitId, int], adder: Adder
    ) -> tuple[int, dict[int, float]]:
        """Returns its side's lead in bonuses, and the musicians' roll-off. Losses may cost a standard or a flank."""
        state = tuple((fallen[key] & self._notable, n > 0, n >= TO_TURN_A_FLANK) for key, n in left.items())
        if state not in self._leads:
            adder.spend(_PER_BREAK_TEST * sum(len(unit.models) for unit in self._units))
            units = [self._less(unit.id, fallen[unit.id]) for unit in self._units]
            sides, battle = (
                (self._unit.side, self._unit.side.enemy),
                scratch_battle(self._position.with_units(*units)),
            )
            ours, theirs = (result_of(battle, self._combat, side).value for side in sides)
            musicians = (musicians_in([unit for unit in units if unit.side is side]) for side in sides)
            self._leads[state] = ours - theirs, _roll_off(*musicians)
        return self._leads[state]

    def _fallen_and_left(self, unit_id: UnitId, outcome: int) -> tuple[frozenset[ModelId], int]:
        fallen = frozenset(model.id for model in self._pools.fallen(unit_id, outcome))
        return fallen, _strength(self._position.units[unit_id], fallen)

    def _test_after(self, unit_id: UnitId, fallen: frozenset[ModelId]) -> BreakTest:
        unit = self._less(unit_id, fallen)
        position = self._position.with_units(unit)
        return break_test_of(position, unit, position.foes_of(unit_id))


def _less(unit: Unit, fallen: frozenset[ModelId]) -> Unit:
    return unit.with_models(model for model in unit.models if model.id not in fallen) if fallen else unit


def _strength(unit: Unit, fallen: frozenset[ModelId]) -> int:
    """Returns its strength after these losses.

    A body counts only while it is manned, and whoever outlives one is left on foot.
    """
    if not fallen:
        return unit.strength
    left = replace(unit, models=tuple(model for model in unit.models if model.id not in fallen))
    return left.strength + (0 if left.body else sum(model.is_character for model in left.aboard))


def _roll_off(ours: int, theirs: int) -> dict[int, float]:
    """Returns the chance of each lead when so many musicians roll off (CMD-5). Having none is worse than any roll."""

    def best(dice: int) -> dict[int, float]:
        return {n: (n / 6) ** dice - ((n - 1) / 6) ** dice for n in FACES[Die.D6]} if dice else {0: 1}

    leads = dict.fromkeys((-1, 0, 1), 0.0)
    for (one, chance), (other, share) in product(best(ours).items(), best(theirs).items()):
        leads[(one > other) - (one < other)] += chance * share
    return {lead: chance for lead, chance in leads.items() if chance}
