"""Charging from on high (FLY-6, FLY-8)."""

from msgspec.structs import replace

from rules.events import Drawing, Mark
from rules.hooks import hooks
from rules.monsters.flying import check_may_descend
from rules.movement.landing import SHORT_OF_PREY, in_a_wood, put_against
from rules.names import Face
from rules.plans import Plan
from rules.position import Position, Step
from rules.refusal import Refusal
from rules.surroundings import has_room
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
    """It comes down just short of its target, and makes an ordinary charge from there."""
    check_diver(unit)
    aloft = target.whereabouts is Whereabouts.ALOFT and target.models
    if target.side is unit.side or not (aloft or target.on_table):
        raise Refusal("FLY-6", "A dive must be at an enemy on the table or in the air.")
    if aloft:
        return _plan_dogfight(unit, target)
    for face in _faces_open(position, target):
        touching = put_against(position, unit, target, face)
        if not touching or in_a_wood(position, touching):
            continue
        poised = replace(touching, pose=touching.pose.advanced(-SHORT_OF_PREY))
        if has_room(position, poised):
            return Plan(
                "FLY-6",
                f"{unit.name}: dive on {target.name}.",
                (poised,),
                (Mark(Drawing.CHARGE, (poised.centre, target.centre)),),
                sequel=Step("declare_dive", (unit.id, target.id)),
                brief="It cannot fall short.",
            )
    raise Refusal("FLY-6", f"There is no room to land against {target.name}.")


def _faces_open(position: Position, target: Unit) -> list[Face]:
    """The front, or any that is free if the front is engaged. Skirmishers have no front."""
    if target.loose:
        return list(Face)
    engaged = {
        engagement.face if engagement.defender == target.id else Face.FRONT
        for engagement in position.engagements_of(target.id)
    }
    return [face for face in Face if face not in engaged] if Face.FRONT in engaged else [Face.FRONT]


def _plan_dogfight(unit: Unit, target: Unit) -> Plan:
    return Plan(
        "FLY-8",
        f"{unit.name}: charge {target.name}, high in the air.",
        (unit.having(charged=True, halted=("FLY-8", "it is fighting in the air")),),
        sequel=Step("start_dogfight", (unit.id, target.id)),
        brief="In the air.",
    )
