"""Gives the odds of a shot. Volleys and cannonballs are worked out, and any other shot is simulated."""

from collections.abc import Callable, Collection
from functools import cache, partial, reduce
from itertools import product
from math import fsum, prod

from msgspec import Struct
from msgspec.structs import replace

from rules import referee
from rules.analysis.odds.aftermath import army_wavers, forces_panic, may_yet_panic, regenerated
from rules.analysis.odds.budget import RUNS, Adder, Budget
from rules.analysis.odds.chances import NOTHING, Chances, at_least, average, either, perhaps, together
from rules.analysis.odds.characters import character_at, victims_of
from rules.analysis.odds.simulation import TrialDice, by_default, scratch_battle, wounds_between
from rules.analysis.odds.wounds import WoundPools, chance_undeflected, wounds_a_hit
from rules.battle import Battle
from rules.chapters.buildings.garrisons import garrison_of
from rules.chapters.harm.allocation import shielding_troopers
from rules.chapters.machines.cannons import Cannon, bounce_of, bowled_over
from rules.chapters.magic.items.revealing import reveal
from rules.chapters.psychology.attitudes import is_frenzied, relies_on_friends
from rules.chapters.psychology.panic import has_lost_a_quarter
from rules.chapters.shooting.methods import METHODS, armament, check_ready, weapon_of
from rules.chapters.shooting.pivoting import machine_trained_on
from rules.chapters.shooting.targets import Target
from rules.chapters.shooting.volleys import Volley, Volleys, aim, ordered_volley, scores_to_hit
from rules.dice import FACES, MISFIRE, Die
from rules.engine.events import EventKind
from rules.hooks import Rolls, any_rolls
from rules.model.blows import Blow
from rules.model.items import RevealOn
from rules.model.models import Model
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Side, UnitId
from rules.orders import Fire, Shoot

# Steps of the budget.
_TO_TRACE_A_BALL = 15  # for each of its paths, and each unit
_TO_READ_A_UNIT = 20  # for each outcome


class ShotOdds(Struct, frozen=True):
    """What a shot may do. Amounts are averages, and are of the enemy."""

    wounds: float = 0
    slain: float = 0
    any_harm: float = 0  # chances, from here on
    own_harm: float = 0
    panic: float = 0  # that it makes an enemy take a Panic test
    misfire: float = 0
    hits_character: float = 0  # the one at whom a gun is aimed, after any "Look out, Sir!"
    slays_character: float = 0


def is_simulated(unit: Unit) -> bool:
    """Returns whether its weapon's odds are always simulated, whatever the target."""
    weapon = weapon_of(unit)
    return not weapon or type(METHODS[weapon.method]) not in (Volleys, Cannon)


def shot_odds(
    position: Position, order: Shoot | Fire, runs: int = RUNS, budget: Budget | None = None
) -> ShotOdds:
    """Returns the odds of a shot. Refuses what the referee would."""
    unit, budget = position.named(order.unit), budget or Budget(runs)
    method = check_ready(position, unit)
    method.plan(position, unit, order)
    if is_simulated(unit):
        odds = None
    elif isinstance(order, Fire):
        odds = _cannon_odds(position, order, budget)
    else:
        odds = _volley_odds(position, unit, ordered_volley(position, order), budget)
    character = aimed_at(position, order)
    return odds or _simulate(position, unit, lambda battle: method.shoot(battle, order), budget, character)


def aimed_at(position: Position, order: Shoot | Fire) -> Model | None:
    """Returns the enemy character at whom a gun is pointed, if it is pointed at one."""
    enemy = position.units[order.unit].side.enemy
    return character_at(position, order.aim, enemy) if isinstance(order, Fire) else None


def stand_and_shoot_odds(position: Position, unit: Unit, charger: Unit, budget: Budget) -> ShotOdds:
    """Returns the odds of a volley at chargers."""
    method, volley = METHODS[armament(unit).method], aim(position, unit, Target(charger), at_chargers=True)
    return _volley_odds(position, unit, volley, budget) or _simulate(
        position, unit, lambda battle: method.stand_and_shoot(battle, unit.id, charger.id), budget
    )


def _simulate(
    position: Position,
    unit: Unit,
    shoot: Callable[[Battle], None],
    budget: Budget,
    character: Model | None = None,
) -> ShotOdds:
    models = sum(len(each.models) for each in position.on_table)
    return budget.simulate(partial(_one_shot, position, unit, shoot, character), models)


def _needs_simulation(position: Position, shooter: Unit, targets: Collection[Unit]) -> bool:
    """Returns whether a rule throws dice of its own, or a Panic test depends on more than one unit's number."""
    a_rule_rolls = any_rolls(Rolls.WHEN_SHOOTING, [shooter]) or any_rolls(Rolls.WHEN_SHOT_AT, targets)
    if a_rule_rolls or any(_shares_losses(position, t) or relies_on_friends(position, t) for t in targets):
        return True
    # PSY-20: frenzy's range depends on which skirmishers fall, and on enemies who may fall or run.
    hurt = (*targets, *(position.units[key] for key in position.this_phase.shot_down))
    friends_may_go = any(unit.side is shooter.side for unit in hurt)
    return any(is_frenzied(target) and (target.loose or friends_may_go) for target in targets)


def _shares_losses(position: Position, unit: Unit) -> bool:
    """Returns whether its losses are counted with those of a battery, a regiment or a team (PSY-9)."""
    has_hurt_team = any(team.id in position.this_phase.shot_down for team in position.attached_to(unit.id))
    return has_hurt_team or position.regiment_of(unit) is not unit or len(position.battery_of(unit)) > 1


def _volley_odds(position: Position, unit: Unit, volley: Volley, budget: Budget) -> ShotOdds | None:
    """Returns the exact odds, or None if they must be simulated."""
    pools, target = WoundPools(position), volley.target
    foes = position.foes_of(target.unit.id)
    if _needs_simulation(position, unit, (target.unit, *foes)):
        return None
    most = sum(number * (shots.weapon.repeats or 1) for shots, number in volley.shots.items())
    shields = shielding_troopers(target.unit, target.model), *map(shielding_troopers, foes)
    if any(0 < troopers < most for troopers in shields):
        return None  # CHR-9: where a hit falls depends on what the others have done
    unturned = chance_undeflected(target.unit)
    models = sum(len(each.models) for each in (target.unit, *foes))
    budget.prepare(_TO_READ_A_UNIT * models * len(volley.shots))
    hits = {}
    for shots in volley.shots:
        blow = Blow(shots.strength, unit.id, shots.weapon)
        hit = pools.hit(target.unit, blow, target.model)
        if foes:  # SHO-17
            hit = either([(hit, 0.5), *((pools.hit(foe, blow), 0.5 / len(foes)) for foe in foes)])
        hits[shots] = hit

    def chances_by(adder: Adder) -> Chances:
        total = NOTHING
        for shots, number in volley.shots.items():
            shot = NOTHING
            for _ in range(shots.weapon.repeats or 1):
                adder.spend(len(hits[shots]) * len(shot))
                shot = perhaps(together(hits[shots], shot), prod(map(at_least, scores_to_hit(shots.need))))
            total = adder.together(total, adder.repeated(perhaps(shot, unturned), number))
        return total

    return budget.work_out(_reader(pools, chances_by, unit.side), models)


def _cannon_odds(position: Position, order: Fire, budget: Budget) -> ShotOdds | None:
    """Returns the exact odds, or None if they must be simulated."""
    battle = scratch_battle(position)
    reveal(battle, battle.unit(order.unit).models, RevealOn.FIRING, RevealOn.MISFIRE)
    position, unit, weapon = battle.position, battle.unit(order.unit), armament(battle.unit(order.unit))
    pools, blow = WoundPools(position), Blow(weapon.strength, unit.id, weapon)
    muzzle, faces = machine_trained_on(unit, order.aim).pose, FACES[Die.ARTILLERY]
    ways = list(product((face for face in faces if face != MISFIRE), faces))
    budget.prepare(_TO_TRACE_A_BALL * len(ways) * len(position.units))
    paths = []
    for overshoot, bounce in ways:
        landing = muzzle.advanced(order.guess + overshoot)
        length, stopper = bounce_of(position.table, landing, bounce)
        may_fall = stopper and stopper.structure and stopper.wounds_left <= max(wounds_a_hit(weapon))
        if stopper and may_fall and garrison_of(position, stopper):
            return None  # BLD-6: the building may bury those inside
        paths.append(list(bowled_over(position, landing, length)))
    struck = {hit.model.id: hit for path in paths for hit in path}  # most lie on many of the paths
    if _needs_simulation(position, unit, {hit.unit.id: hit.unit for hit in struck.values()}.values()):
        return None
    victims = {key: victims_of(position, hit) for key, hit in struck.items()}
    harm = {
        key: either((pools.hit_on(hit.unit, model, blow), chance) for model, chance in victims[key])
        for key, hit in struck.items()
    }
    misfire = (1 / len(faces)) ** (2 if Trait.REROLLS_MISFIRE in unit.rules else 1)

    def chances_by(adder: Adder) -> Chances:
        balls = (adder.together(*(harm[hit.model.id] for hit in path)) for path in paths)
        return adder.together(perhaps(either((ball, 1 / len(ways)) for ball in balls), 1 - misfire))

    character = aimed_at(position, order)
    odds = budget.work_out(_reader(pools, chances_by, unit.side, character), sum(map(len, paths)))
    on_him = fsum(
        chance
        for path in paths
        for hit in path
        for model, chance in victims[hit.model.id]
        if character and model.id == character.id
    )
    return replace(odds, misfire=misfire, hits_character=(1 - misfire) * on_him / len(ways))


def _reader(
    pools: WoundPools, chances_by: Callable[[Adder], Chances], side: Side, character: Model | None = None
) -> Callable[[Adder], ShotOdds]:
    """Gives a function that adds up a shot's chances, and reads its odds from them."""
    position, shares = pools.position, pools.shares()

    @cache  # a ball through several units has hundreds of outcomes, but few for any one of them
    def done_to(unit_id: UnitId, outcome: int) -> ShotOdds:
        own = list(pools.pools_of(unit_id))
        unit = own[0].unit
        harm = [(unit.side, pool.models[0], pool.wounds(outcome), pool.slain(outcome)) for pool in own]
        living = {model.id for model in unit.living}
        slain = pools.fallen(unit_id, outcome)
        fallen = sum(model.id in living for model in slain)
        shaken = fallen < unit.strength and has_lost_a_quarter(position, unit, fallen)
        after = position
        if shaken or (slain and is_frenzied(unit)):
            after = position.with_units(unit.with_models(m for m in unit.models if m not in slain))
        panic = (shaken and may_yet_panic(position, after, unit_id)) or army_wavers(after, unit.side, slain)
        return _summary(side, harm, panic and unit.side is not side, character)

    def summary(outcome: int) -> ShotOdds:
        return reduce(_both, (done_to(key, outcome & bits) for key, bits in shares.items()), ShotOdds())

    def odds_by(adder: Adder) -> ShotOdds:
        chances = chances_by(adder)
        adder.spend(_TO_READ_A_UNIT * len(chances) * len(shares))
        for key, bits in shares.items():
            distinct = {outcome & bits for outcome in chances}
            adder.spend(len(distinct) * (10 * _TO_READ_A_UNIT + 3 * len(position.units[key].models)))
        return average(ShotOdds, ((summary(outcome), chance) for outcome, chance in chances.items()))

    return odds_by


def _both(one: ShotOdds, other: ShotOdds) -> ShotOdds:
    """Returns what one way of a shot does to two units."""
    return ShotOdds(
        wounds=one.wounds + other.wounds,
        slain=one.slain + other.slain,
        any_harm=one.any_harm or other.any_harm,
        own_harm=one.own_harm or other.own_harm,
        panic=one.panic or other.panic,
        slays_character=one.slays_character or other.slays_character,
    )


def _one_shot(
    position: Position, unit: Unit, shoot: Callable[[Battle], None], character: Model | None, run: int
) -> ShotOdds:
    """Returns what happens in one simulated shot."""
    dice = TrialDice(run)
    battle = scratch_battle(position, dice)
    reveal(battle, unit.models, RevealOn.FIRING)
    shoot(battle)
    ruling = referee.play(battle.position, dice, by_default)
    events, after = (*battle.events, *ruling.events), regenerated(ruling.state.position, dice)
    # What a misfire does to the shooters is told apart.
    harm = [each for each in wounds_between(position, after) if not unit.model(each[1].id)]
    panic = forces_panic(position, after, unit.side.enemy)
    return replace(
        _summary(unit.side, harm, panic, character),
        misfire=any(event.kind is EventKind.MISFIRE for event in events),
        hits_character=any(character and event.struck == character.id for event in events),
    )


def _summary(
    side: Side, harm: list[tuple[Side, Model, int, int]], panic: bool, character: Model | None
) -> ShotOdds:
    """Returns one way in which a shot may go. `harm` gives the wounds and the slain for each kind of model."""
    theirs = [(model, wounds, slain) for whose, model, wounds, slain in harm if wounds and whose is not side]
    return ShotOdds(
        wounds=sum(wounds for _, wounds, _ in theirs),
        slain=sum(slain for _, _, slain in theirs),
        any_harm=bool(theirs),
        own_harm=any(wounds and whose is side for whose, _, wounds, _ in harm),
        panic=panic,
        slays_character=any(character and slain and model.id == character.id for model, _, slain in theirs),
    )
