"""Makes a Mob squabble, or shoot at or charge its own side (ORC-6)."""

from functools import partial

from msgspec.structs import replace

from rules.battle import Battle, step
from rules.chapters.combat.blows import exchange_blows
from rules.chapters.movement.charge_paths import Arrival, defends_obstacle, faces_threatened, find_charge
from rules.chapters.movement.rates import charge_move
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.travel import PlannedMove, travel
from rules.chapters.shooting.methods import shooters
from rules.chapters.shooting.targets import Target
from rules.chapters.shooting.volleys import Volley, Volleys, volley_of
from rules.chapters.sight import Sight
from rules.engine.events import Drawing, EventKind, Mark
from rules.engine.paths import MoveReason
from rules.geometry.points import bearing_to
from rules.geometry.shapes import gap
from rules.hooks import SpecialRule, actions
from rules.hooks.families import forbids
from rules.model.combats import Engagement
from rules.model.models import Model
from rules.model.position import Position
from rules.model.units import Effect, Unit
from rules.names import Face, UnitId
from rules.refusal import Reason
from rules.utils.grammar import inches

RULE = "ORC-6"
_SET_BACK = (1, 0.75, 0.5, 0.25)  # inches: the first for which there is room


class Squabbling(SpecialRule, slug="squabbling"):
    """Stops the spells of a Mob that has lost its turn. Its shamans may still counter."""

    title, rule = "Squabbling", RULE

    @forbids(actions.CAST)
    def casts_nothing(self, unit: Unit, wizard: Model, position: Position) -> Reason:
        return RULE, "His Mob has lost this turn to Animosity."

    @forbids(actions.CAST_FROM_ITEM)
    def uses_no_bound_spell(self, unit: Unit, bearer: Model) -> bool:
        return True


def lose_the_turn(battle: Battle, mob_id: UnitId, doing: str, *, tell: bool = True) -> None:
    """Stops a Mob from charging, moving, shooting and casting. `doing` follows "it is"."""
    mob, reason = battle.unit(mob_id), (RULE, f"it is {doing}")
    effect = Effect(RULE, f"Animosity: {doing}", ("squabbling",))
    effects = (*(other for other in mob.effects if other.grants != effect.grants), effect)
    battle.put(replace(mob, effects=effects).having(halted=reason, silenced=reason))
    if tell:
        ring = Mark(Drawing.RING, (mob.centre,), mob.frontage / 2 + 1)
        text = f"{mob.name}: no charge, move, shot or spell this turn."
        battle.log(RULE, text, mob_id, marks=(ring,), kind=EventKind.SPECIAL, subject="squabble")


def attack_a_friend(battle: Battle, mob: Unit, neighbours: list[Unit]) -> None:
    """Has a Mob attack the nearest of these that it can. If it can attack none, it squabbles."""
    has_missiles = any(model.is_trooper for model in shooters(mob))
    attack = _shoot if has_missiles else _charge
    if not any(attack(battle, mob, victim) for victim in sorted(neighbours, key=mob.distance_to)):
        battle.log(RULE, f"{mob.name}: nobody is near enough to attack, so they squabble.", mob.id)
        lose_the_turn(battle, mob.id, "squabbling")


def _turn_on(battle: Battle, mob: Unit, victim: Unit) -> None:
    lose_the_turn(battle, mob.id, f"attacking {victim.name}", tell=False)
    text = f"{mob.does('turn')} on {victim.name}."
    battle.log(RULE, text, mob.id, units=(mob.id, victim.id), kind=EventKind.SPECIAL, subject="get-em")


def _shoot(battle: Battle, mob: Unit, victim: Unit) -> bool:
    """Shoots at a friend, and returns True, if he is in range and no terrain hides him."""
    volley_in = partial(_volley, mob.id, victim.id)
    sight = Sight(battle.position, mob, victim, all_round=True, through_troops=True)
    if not (volley_in(battle.position).shots and sight.exists()):
        return False
    _turn_on(battle, mob, victim)
    Volleys().shoot_out_of_turn(battle, mob.id, volley_in, RULE, "shoot")
    return True


def _volley(mob_id: UnitId, victim_id: UnitId, position: Position) -> Volley:
    """Returns the volley of every model in range, whatever his rank and facing."""
    mob, victim = position.units[mob_id], position.units[victim_id]
    ranges = [(m, min(gap(mob.bases[m.id], shape) for shape in victim.footprint)) for m in shooters(mob)]
    return volley_of(position, mob, Target(victim), sorted(ranges, key=lambda pair: pair[1]))


def _charge(battle: Battle, mob: Unit, victim: Unit) -> bool:
    """Charges a friend, and returns True, if he is in sight and in reach."""
    position = battle.position
    if (
        mob.garrison
        or not mob.is_within(charge_move(mob), victim)
        or not Sight(position, mob, victim).exists()
    ):
        return False
    face = faces_threatened(mob, victim)[0]
    arrival = find_charge(position, mob, victim, face)
    if not arrival or any(map(arrival.charger.touches, position.troops(mob.side.enemy))):
        return False
    arrive = partial(_make_contact, battle, arrival, face, defends_obstacle(position, victim, mob, face))
    travel(battle, PlannedMove(arrival.charger.having(moved=True), arrival.path, arrive), MoveReason.CHARGE)
    if "squabbling" not in battle.unit(mob.id).granted and battle.unit(mob.id).on_table:
        _turn_on(battle, mob, victim)  # the charge was interrupted, but the turn is lost all the same
    return True


def _make_contact(battle: Battle, arrival: Arrival, face: Face, across_obstacle: bool) -> None:
    mob, victim = arrival.charger, arrival.target
    battle.put(victim)
    _turn_on(battle, mob, victim)
    lose_the_turn(battle, victim.id, f"fighting off {mob.name}", tell=False)
    text = f"{mob.name}: {mob.verb('charge')} {inches(arrival.inches)} into {victim.name}."
    battle.log(RULE, text, mob.id, units=(mob.id, victim.id), marks=(Mark(Drawing.PATH, arrival.trail),))
    battle.then(brawl, mob.id, victim.id, face, "obstacle" if across_obstacle else "open")


@step("orcs.animosity.brawl")
def brawl(battle: Battle, mob_id: UnitId, victim_id: UnitId, face: str, ground: str) -> None:
    """Fights one round, with no result. The two are engaged only within this step, so no other rule meets them so."""
    if not all(battle.unit(key).on_table and not battle.unit(key).fleeing for key in (mob_id, victim_id)):
        return
    engagement = Engagement(mob_id, victim_id, Face(face), across_obstacle=ground == "obstacle")
    battle.update(engagements=(*battle.position.engagements, engagement))
    exchange_blows(battle, [mob_id, victim_id])
    battle.disengage(mob_id)
    mob, victim = battle.unit(mob_id), battle.unit(victim_id)
    if mob.on_table and victim.on_table:
        battle.put(_set_back(battle.position, mob, victim))
        battle.log(RULE, f"{mob.name} and {victim.name} part, with no result and no Break test.", mob_id)


def _set_back(position: Position, mob: Unit, victim: Unit) -> Unit:
    away = mob.pose.facing + 180 if mob.formed else bearing_to(victim.centre, mob.centre)
    around = Surroundings(position, mob, _SET_BACK[0])
    places = (mob.at(mob.pose.moved(away, distance)) for distance in _SET_BACK)
    return next((place for place in places if not around.obstruction(place.footprint)), mob)
