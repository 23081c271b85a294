"""Works out where a Fanatic leaves his Mob, what lies in his way, and his best direction (ORC-13)."""

from functools import partial
from math import dist, floor, fsum

from rules.armies.orcs.fanatics.whirling import meetings
from rules.armies.orcs.rolled_distances import CHANCES, FURTHEST, range_marks
from rules.engine.claims import Claim, in_words
from rules.engine.plans import Plan
from rules.geometry.points import Point, along, bearing_to
from rules.geometry.shapes import gap_to_point, nearest_point
from rules.model.formations.layout import about_centre
from rules.model.position import Position
from rules.model.units import Unit
from rules.utils.probability import chance_between, uncertain

_MODELS_AIMED_AT = 12
# What a meeting is worth, where hitting an enemy is 1.
_A_FRIEND, _A_CRASH, _ANOTHER_FANATIC = -1.2, -0.3, -1


def setting_off(mob: Unit, fanatic: Unit, toward: Point) -> Unit:
    """Returns him facing a spot, from the part of the Mob's edge that is nearest to it."""
    if gap_to_point(mob.outline, toward) < fanatic.models[0].depth:
        toward = along(mob.centre, bearing_to(mob.centre, toward), mob.frontage + FURTHEST)
    _, edge = nearest_point(mob.outline, toward)
    bearing = bearing_to(edge, toward)
    return about_centre(fanatic, along(edge, bearing, fanatic.models[0].depth / 2), bearing)


def plan_release(position: Position, mob: Unit, fanatic: Unit, toward: Point) -> Plan:
    start = setting_off(mob, fanatic, toward)
    met = meetings(position, start, FURTHEST, mob.id)
    troops = [meeting.unit for meeting in met if meeting.unit and not meeting.is_fatal]
    enemies = [unit.name for unit in troops if unit.side is not fanatic.side]
    dangers = [f"He may hit your own {unit.name}." for unit in troops if unit.side is fanatic.side]
    dangers += [f"He dies if he reaches {meeting.name}." for meeting in met if meeting.is_fatal]
    way = f"at {' and '.join(enemies)}" if enemies else "this way"
    chances = (
        (each.unit, chance_between(2, floor(each.inches) + 1, FURTHEST))
        for each in met
        if each.unit in troops
    )
    claims = [
        Claim("whirls-into", fanatic.id, unit.id, uncertain(chance) if place else chance)
        for place, (unit, chance) in enumerate(chances)  # a later unit may run off with an earlier one
        if unit and position.may_measure
    ]
    return Plan(
        "ORC-13",
        f'{fanatic.name} will whirl 2D6" {way}.',
        (start,),
        range_marks(start),
        brief=f"Send him at {enemies[0]}" if enemies else "Send him straight ahead",
        outlook=in_words(position, claims),
        warning=" ".join(dangers),
        claims=tuple(claims),
    )


def best_aim(position: Position, mob: Unit, fanatic: Unit) -> Point:
    """Returns the aim that is likeliest to hit enemies, and to miss friends, terrain and other Fanatics."""

    def merit(toward: Point) -> float:
        worths = []
        for met in meetings(position, setting_off(mob, fanatic, toward), FURTHEST, mob.id):
            if not met.unit:
                worth = _A_CRASH
            elif met.is_fatal:
                worth = _ANOTHER_FANATIC
            else:
                worth = _A_FRIEND if met.unit.side is mob.side else 1
            worths += [worth * chance for roll, chance in CHANCES.items() if roll > met.inches]
        return fsum(worths)

    models = (centre for enemy in position.troops(mob.side.enemy) for centre in enemy.centres)
    aims = sorted(models, key=partial(dist, mob.centre))[:_MODELS_AIMED_AT]
    aims += [along(mob.centre, mob.pose.facing + turn, FURTHEST) for turn in range(0, 360, 15)]
    return max(aims, key=merit)
