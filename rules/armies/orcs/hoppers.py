"""Squig Hoppers, who bounce where their riders hope to go (ORC-17)."""

from functools import partial
from math import dist, fsum

from rules.armies.orcs.bouncing import after_bouncing, bounce, fatal_landing, model_beneath, scatter
from rules.armies.orcs.rolled_distances import CHANCES, range_marks
from rules.battle import Battle, step
from rules.chapters.movement.directions import ask_direction
from rules.chapters.movement.surroundings import has_room
from rules.engine.plans import Plan
from rules.geometry.points import Point, along, bearing_to
from rules.hooks import actions, scores, triggers
from rules.hooks.families import forbids, modifies, on
from rules.hooks.kinds import Directed
from rules.model.parts import Trait
from rules.model.position import Position
from rules.model.units import Unit
from rules.names import UnitId
from rules.refusal import Reason

_TO_A_POINT = 3  # Hoppers slain
# What a landing is worth, where biting an enemy is 1.
_ON_A_FRIEND, _LOST, _AN_INCH_AWAY = -1.5, -3, -0.02


class SquigHopper(Directed, slug="squig-hopper"):
    title, rule = "Squig Hopper", "ORC-17"

    @on(triggers.COMPULSORY_MOVE)
    def hop_on(self, battle: Battle, unit_id: UnitId) -> None:
        battle.then(hop, unit_id)

    @forbids(actions.CHARGE)
    def never_charges(self, unit: Unit) -> Reason:
        return self.rule, "A Squig Hopper never charges: he attacks by landing on a model."

    @forbids(actions.PURSUE)
    def never_pursues(self, unit: Unit) -> bool:
        return True

    @modifies(scores.VICTORY_POINTS)
    def every_third(self, points: float, unit: Unit, position: Position) -> float:
        slain = [
            other.id
            for other in position.units.values()
            if other.side is unit.side and other.entry == unit.entry and other.lost
        ]
        return int((slain.index(unit.id) + 1) % _TO_A_POINT == 0)

    def notes(self, unit: Unit) -> list[Reason]:
        return [(self.rule, 'He bounces 2D6" each turn, leaving any combat, and bites whoever he lands on.')]

    def plan_direction(self, position: Position, unit: Unit, toward: Point) -> Plan:
        bearing = bearing_to(unit.centre, toward)
        landings = [after_bouncing(unit, bearing, distance) for distance in CHANCES]
        beneath = [found[0] for landed in landings if (found := model_beneath(position, landed))]
        dangers = [f"on your own {other.name}" for other in beneath if other.side is unit.side]
        dangers += filter(None, (fatal_landing(position, landed) for landed in landings))
        enemy = next((other for other in beneath if other.side is not unit.side), None)
        turned = after_bouncing(unit, bearing, 0)
        return Plan(
            self.rule,
            f'{unit.name} will bounce 2D6" this way, or at random on a double.',
            (turned,),
            range_marks(turned),
            brief=f"Bounce at {enemy.name}" if enemy else "Bounce straight ahead",
            warning=f"He may come down {dangers[0]}." if dangers else "",
        )


@step("orcs.hoppers.hop")
def hop(battle: Battle, unit_id: UnitId) -> None:
    """Makes one bounce, and queues another if he lands on someone. The direction is named before the roll."""
    hopper = battle.unit(unit_id)
    if not hopper.on_table or Trait.HELD in hopper.rules:
        return
    aim = battle.once("aim", partial(_best_aim, battle.position, hopper))
    turned = after_bouncing(hopper, bearing_to(hopper.centre, aim), 0)
    if not battle.position.is_engaged(unit_id) and has_room(battle.position, turned):
        battle.put(turned)
    bearing = ask_direction(battle, battle.unit(unit_id), aim).pose.facing
    dice = battle.roll("bounce", unit_id, 2)
    if dice[0] == dice[1]:
        bearing = scatter(battle, hopper, "ORC-17")
    if bounce(battle, unit_id, bearing, dice, "ORC-17"):
        battle.then(hop, unit_id)


def _best_aim(position: Position, hopper: Unit) -> Point:
    """Returns the aim that is likeliest to land him on an enemy or near one, and not on a friend or in a lake."""
    enemies = sorted(
        (enemy.centre for enemy in position.troops(hopper.side.enemy)), key=partial(dist, hopper.centre)
    )

    reach = max(CHANCES) + 2 * hopper.outline.circle[2]
    near = position.changed(
        units={u.id: u for u in position.on_table if u.outline.near(hopper.outline, reach)}
    )

    def worth(landed: Unit) -> float:
        if fatal_landing(position, landed):
            return _LOST
        if beneath := model_beneath(near, landed):
            return _ON_A_FRIEND if beneath[0].side is hopper.side else 1
        return _AN_INCH_AWAY * min((dist(landed.centre, enemy) for enemy in enemies), default=0)

    def merit(bearing: float) -> float:
        return fsum(chance * worth(after_bouncing(hopper, bearing, n)) for n, chance in CHANCES.items())

    bearings = [*(bearing_to(hopper.centre, enemy) for enemy in enemies[:3]), *range(0, 360, 30)]
    return along(hopper.centre, max(bearings, key=merit), 1)
