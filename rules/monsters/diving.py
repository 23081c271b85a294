"""Charging from on high (FLY-6, FLY-8)."""

from msgspec.structs import replace

from rules.events import Drawing, Mark
from rules.hooks import hooks
from rules.monsters.flying import check_may_descend
from rules.movement.landing import put_against
from rules.names import Face
from rules.plans import Plan
from rules.position import Position, Step
from rules.refusal import Refusal
from rules.surroundings import has_room
from rules.terrain import Terrain
from rules.units import Unit, Whereabouts


def check_diver(unit: Unit) -> None:
    check_may_descend(unit)
    for hook in hooks(unit):
        hook.check_charge(unit)


def may_dive(unit: Unit) -> bool:
    try:
        check_diver(unit)
    except Refusal:
        return False
    return True


def plan_dive(position: Position, unit: Unit, target: Unit) -> Plan:
    """It comes down 1" short of its target, and makes an ordinary charge from there."""
    check_diver(unit)
    if target.side is unit.side or not target.models:
        raise Refusal("FLY-6", "A dive must be at an enemy.")
    if target.whereabouts is Whereabouts.ALOFT:
        after = unit.having(charged=True, halted=("FLY-8", "it is fighting in the air"))
        sequel = Step("start_dogfight", (unit.id, target.id))
        return Plan(
            "FLY-8",
            f"{unit.name}: charge {target.name}, high in the air.",
            (after,),
            sequel=sequel,
            brief="In the air.",
        )
    woods = [feature.shape for feature in position.table.features if feature.kind is Terrain.WOOD]
    for face in Face if target.on_table else ():
        if touching := put_against(position, unit, target, face):
            poised = replace(touching, pose=touching.pose.advanced(-1))
            if has_room(position, poised) and not any(wood.contains(touching.centre) for wood in woods):
                arrow = (Mark(Drawing.CHARGE, (poised.centre, target.centre)),)
                sequel = Step("declare_dive", (unit.id, target.id))
                return Plan(
                    "FLY-6",
                    f"{unit.name}: dive on {target.name}.",
                    (poised,),
                    arrow,
                    sequel=sequel,
                    brief="It cannot fall short.",
                )
    raise Refusal("FLY-6", f"There is no room to land against {target.name}.")
