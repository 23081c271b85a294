"""The Screaming Bell and the regiment that pushes it (BELL-1 to BELL-19).

It is fought as a chariot is, with its own chart of parts.
"""

from rules.armies.skaven.bell.ringing import DICE, HUSHED, ring_out_of_turn, toll
from rules.battle import Battle
from rules.chapters.machines.chariots import Wheeled, without_engine
from rules.chapters.magic.cards import draw_card
from rules.chapters.magic.spell_wards import dispels_on_four
from rules.chapters.movement.rates import check_free, movement_rate, moves_left
from rules.chapters.movement.straight_moves import stay_in_the_fight
from rules.chapters.movement.surroundings import Surroundings
from rules.chapters.movement.terrain_effects import go, mobility_of
from rules.engine.events import Drawing, Mark
from rules.engine.plans import Plan
from rules.geometry.points import Pose, bearing_to, heading
from rules.geometry.shapes import nearest_points, touches
from rules.geometry.tolerances import NEGLIGIBLE
from rules.hooks import Rolls, actions, scores, triggers
from rules.hooks.families import forbids, modifies, on
from rules.hooks.kinds import AbsorbsHits
from rules.model.blows import Blow
from rules.model.formations.ranks import trimmed
from rules.model.joining import joined
from rules.model.magic import IncomingSpell
from rules.model.models import Model
from rules.model.parts import Part, Role
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import Phase, UnitId
from rules.refusal import Reason, Refusal
from rules.rosters.catalogue import look_up
from rules.utils.grammar import counted, inches

_FULL_TEAM = 10  # BELL-3
_HARD_ENOUGH = 6  # BELL-11


class ScreamingBell(Wheeled, AbsorbsHits, slug="screaming-bell"):
    title, rule = "Screaming Bell", "BELL-18"
    rolls = Rolls.IN_COMBAT | Rolls.WHEN_SHOT_AT
    wheeling_rule, rough_ground_rule, impact_rule, wreck_rule = "BELL-4", "BELL-5", "BELL-12", "BELL-10"
    shatters = True
    counters = (DICE, HUSHED)

    def notes(self, unit: Unit) -> list[Reason]:
        assert unit.body
        dice, pushers = unit.body.counter(DICE), len(pushers_of(unit))
        sound = f"last sounded with {counted(dice, 'die', 'dice')}" if dice else "is silent"
        pushing = ("BELL-3", f"{pushers} pushing") if pushers else ("BELL-14", "Nobody is pushing it")
        return [("BELL-18", f"The Bell {sound}"), pushing]

    @on(triggers.PHASE_BEGINS)
    def toll_or_stand(self, battle: Battle, unit_id: UnitId, phase: Phase) -> None:
        unit = battle.unit(unit_id)
        assert unit.body
        if unit.body.home != unit_id and not pushers_of(unit) and not battle.position.is_engaged(unit_id):
            leave_standing(battle, unit_id)
        if phase is Phase.START and unit.side is battle.position.active:
            battle.then(toll, unit.body.home)

    @modifies(scores.MOVEMENT)
    def movement(self, inches: float, unit: Unit, model: Model) -> float:
        """Slows a short team of pushers (BELL-3). The carriage goes as fast as anyone pushes it."""
        pushers = pushers_of(unit)
        if model.is_body:
            return float("inf") if pushers else 0
        return inches - max(_FULL_TEAM - len(pushers), 0)

    @forbids(actions.MOVE)
    def why_not_move(self, unit: Unit) -> Reason:
        if pushers := len(pushers_of(unit)):
            return "BELL-3", f"with only {counted(pushers, 'pusher')}, the Bell will not budge"
        return "BELL-14", "nobody is pushing it"

    @modifies(scores.RUNNING_DICE)
    def running_dice(self, dice: int, unit: Unit) -> int:
        return dice if pushers_of(unit) else 0

    @forbids(actions.CHARGE)
    def why_not_charge(self, unit: Unit) -> Reason | None:
        if not pushers_of(unit):
            return "BELL-14", f"{unit.name} cannot move until a regiment takes it up."
        return None

    def has_impact(self, unit: Unit) -> bool:
        """Returns whether it has pushers. A spell can carry it into an enemy without them (BELL-12)."""
        return bool(pushers_of(unit))

    def plan_being_joined(self, position: Position, unit: Unit, newcomer: Unit) -> Plan | None:
        return None if pushers_of(unit) else plan_taking_up(position, newcomer, unit)

    @forbids(actions.BE_PURSUED)
    def holds_the_enemy(self, unit: Unit, enemy: Unit) -> bool:
        """Forbids enemies who touch the Bell to pursue. Ruling: the Bell stays in the combat."""
        assert unit.body
        return unit.body in unit.living and any(
            touches(unit.bases[unit.body.id], shape) for shape in enemy.footprint
        )

    @on(triggers.ABOUT_TO_FLEE)
    def leave_the_bell(self, battle: Battle, unit_id: UnitId) -> None:
        leave_standing(battle, unit_id)

    def absorbs(self, part: Part, blow: Blow) -> bool:
        return part.role is Role.FITTING

    def after_absorbing(self, battle: Battle, unit_id: UnitId, struck: Model, hits: int, blow: Blow) -> None:
        """Rings the bell for each enemy hit that is strong enough (BELL-11)."""
        hostile = battle.unit(blow.source).side is not battle.unit(unit_id).side
        if hostile and blow.strength >= _HARD_ENOUGH:
            for _ in range(hits):
                ring_out_of_turn(battle, struck.home, blow)
        else:
            battle.log(
                "BELL-11", f"{counted(hits, 'hit')} on the bell itself, which cannot be harmed.", unit_id
            )

    @on(triggers.CARDS_DEALT)
    def draw_extra_cards(self, battle: Battle, unit_id: UnitId) -> None:
        unit = battle.unit(unit_id)
        if extra := sum(bool(model.part.level) for model in unit.aboard):
            battle.log("BELL-16", f"{self.title}: {counted(extra, 'extra card')}.", unit_id)
        for _ in range(extra):
            draw_card(battle, unit.side)

    @on(triggers.SPELL_ARRIVES)
    def dispel(self, battle: Battle, unit_id: UnitId, model: Model | None, spell: IncomingSpell) -> bool:
        if spell.friendly:
            return False  # its own side's spell is not cast against it
        at_the_bell = (model.aboard or model.is_body) if model else not pushers_of(battle.unit(unit_id))
        return at_the_bell and dispels_on_four(battle, unit_id, "BELL-17", "The blessing of the Horned Rat")

    def survives_wreck(self, model: Model) -> bool:
        """Returns whether he goes on afoot, as everyone aboard does (BELL-10)."""
        return model.part.role is not Role.FITTING

    @modifies(scores.LOST)
    def is_lost(self, lost: bool, unit: Unit, position: Position) -> bool:
        """Counts the Bell as lost if it is destroyed or has nobody aboard (BAT-16)."""
        host = position.standing_in(unit.id)
        return not (host.body and host.body.home == unit.id and host.body in host.living)


def pushers_of(unit: Unit) -> list[Model]:
    return [model for model in unit.standing if not model.is_body]


def leave_standing(battle: Battle, unit_id: UnitId) -> None:
    """Makes the Bell a unit of its own where it stands, still fighting whoever touches it."""
    regiment, bell = without_engine(battle.position, battle.unit(unit_id))
    battle.put(bell, regiment)
    stay_in_the_fight(battle, unit_id, bell.id)
    battle.log("BELL-14", f"{bell.name_is} left standing, with nobody to push it.", bell.id)


def plan_taking_up(position: Position, regiment: Unit, bell: Unit) -> Plan:
    """Plans for a regiment to take up the Bell. Ruling: it forms up round it, and moves no further that turn."""
    check_free(position, regiment)
    catalogue, entry = look_up(bell.entry)
    willing = regiment.side is bell.side and regiment.entry.partition("/")[2] in entry.attaches_to
    if not willing or not regiment.formation.rectangular or regiment.body:
        kinds = ", ".join(catalogue.entries[slug].name for slug in entry.attaches_to)
        raise Refusal("BELL-2", f"A Bell needs a formed regiment of its own, one of: {kinds}.")
    if position.is_engaged(bell.id):
        raise Refusal("BELL-14", f"{bell.name_is} in close combat: charge its attackers first.")
    gap, here, there = nearest_points(regiment.block, bell.block)
    step, budget = heading(bearing_to(here, there)), max(moves_left(regiment))
    room, _ = Surroundings(position, regiment, gap).room(regiment.block, step, gap)
    going = go(
        position.table, regiment.block, step, room, mobility_of(regiment), budget, movement_rate(regiment) / 2
    )
    if going.inches < gap - NEGLIGIBLE:
        raise Refusal("BELL-14", f"{regiment.name} cannot reach {bell.name}, {inches(gap)} away.")
    grown, emptied = joined(trimmed(regiment), bell)
    assert grown.body
    grown = grown.at(Pose(*bell.pose.to_table(-grown.body.x, 0), bell.pose.facing))
    if solid := Surroundings(position.with_units(emptied), regiment).obstruction(grown.footprint):
        raise Refusal("BELL-14", f"There is no room to form up round {bell.name}: {solid} is in the way.")
    grown = grown.having(moved=True, halted=("BELL-14", "it has just taken up the Bell"))
    marks = (Mark(Drawing.PATH, (here, there)),)
    return Plan("BELL-14", f"{regiment.name}: take up {bell.name}.", (grown, emptied), marks)
